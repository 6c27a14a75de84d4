"""This module searches a pool for the most even deck that has variety and familiar species."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from deckbuilder.catalogue import load_catalogue
from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.priority import Priority
from deckbuilder.fairness.duels import FAIR_SPREAD, Duels

# Counted in cards measured, not in seconds, so that a seed gives the same deck on any computer.
EFFORT = 600_000
# A swap that widens the spread by this much is taken about one time in three, at the start and at the end.
FIRST_TOLERANCE, LAST_TOLERANCE = 0.0025, 0.0009
# In spread: what a whole deck of species that nobody knows, or of cards with one gap, counts as.
UNFAMILIAR, INCOMPLETE = 0.25, 0.3
# Spread beyond this counts many times over, so that no favourite is worth an unfair deck.
_NEARLY_UNFAIR, _STEEPNESS = 0.9 * FAIR_SPREAD, 3
# More than all the other costs can add up to.
_LACK_OF_VARIETY = 3
# A list of up to this many cards gives up variety if that makes an unfair deck this much better, in spread.
_SHORT_LIST, _WORTH_OF_VARIETY = 100, 0.03


def count_gaps(card: SpeciesCard, deck: Deck) -> int:
    """Return how many of the deck's items and its ranking are unknown on the card."""
    return (deck.priority.level(card) is None) + sum(item.value(card) is None for item in deck.items)


def drawbacks(pool: Sequence[SpeciesCard], deck: Deck) -> list[float]:
    """Return, for each card, how much less it is wanted than a complete card that every child knows."""
    familiarity = load_catalogue().familiarity
    return [
        UNFAMILIAR * (1 - familiarity(card.scientific_name)) + INCOMPLETE * count_gaps(card, deck)
        for card in pool
    ]


def of_each_level(size: int, priority: Priority) -> int:
    """Return how many cards each level should have: half of an even share, or all of it in a small deck."""
    return min(size, max(12, size // 2)) // len(priority.levels)


class Variety:
    """This class says what a deck of this size should hold, as far as the pool allows.

    For 24 cards: 4 of each of three levels, 6 clades, and no more than 8 cards of one clade.
    """

    def __init__(self, pool: Sequence[SpeciesCard], size: int, priority: Priority) -> None:
        self._levels = [priority.level(card) for card in pool]
        self._clades = [clade_of(card) for card in pool]
        on_offer = Counter(self._clades).values()
        self._quotas = {
            level: min(of_each_level(size, priority), self._levels.count(level)) for level in priority.levels
        }
        self._fewest_clades = min(len(on_offer), math.ceil(size / 4), 6)
        self._most_of_a_clade = math.ceil(max(size / 3, 1.5 * size / len(on_offer)))
        while sum(min(count, self._most_of_a_clade) for count in on_offer) < min(size, len(pool)):
            self._most_of_a_clade += 1

    def shortfall(self, deck: Sequence[int]) -> int:
        """Return roughly how many swaps the deck is from having that variety. Levels count double."""
        levels = [self._levels[card] for card in deck]
        clades = Counter([self._clades[card] for card in deck]).values()
        return (
            2 * sum(max(0, quota - levels.count(wanted)) for wanted, quota in self._quotas.items())
            + max(0, self._fewest_clades - len(clades))
            + sum(max(0, count - self._most_of_a_clade) for count in clades)
        )


def most_even_deck(
    pool: Sequence[SpeciesCard],
    played_as: Deck,
    size: int,
    pinned: Collection[int],
    random: Random,
    progress: Progress = no_progress,
) -> list[int]:
    """Return the most even deck that was found, as sorted indexes into the pool.

    Even decks come in kinds, such as mostly old cards or mostly new ones, and single swaps seldom lead from
    one kind to another. So short searches start from each kind, and the best result is searched further.
    An unfair result is searched again without variety, for which a short list keeps its unbeatable cards.
    """
    search = _Search(pool, played_as, size, pinned, random)
    favoured = 2 * played_as.priority.levels
    steps = min(EFFORT // size, 200 * (size - len(pinned)) * (len(pool) - size)) // (2 * len(favoured))
    found: list[tuple[float, list[int]]] = []
    for stage in range(2 * len(favoured)):
        progress(message("pick.searching"), stage, 2 * len(favoured))
        start = search.start_favouring(favoured[stage]) if stage < len(favoured) else min(found)[1]
        found.append(search.anneal(start, steps))
    varied = min(found)[1]
    if len(pool) > _SHORT_LIST or search.duels.spread(varied) <= FAIR_SPREAD:
        return sorted(varied)
    search.needs_variety = False
    even = search.anneal(varied, len(favoured) * steps)[1]
    return sorted(even if search.plain_cost(even) < search.plain_cost(varied) - _WORTH_OF_VARIETY else varied)


class _Search:
    """This class searches by simulated annealing. Its decks list the pinned cards last."""

    def __init__(
        self, pool: Sequence[SpeciesCard], played_as: Deck, size: int, pinned: Collection[int], random: Random
    ) -> None:
        self._levels = [played_as.priority.level(card) for card in pool]
        self._pinned = pinned
        self._free = size - len(pinned)
        self._random = random
        self.duels = Duels(pool, played_as)
        self.needs_variety = True
        self._drawbacks = [cost / size for cost in drawbacks(pool, played_as)]
        self._variety = Variety(pool, size, played_as.priority)

    def start_favouring(self, level: str) -> list[int]:
        cards = [card for card in range(len(self._levels)) if card not in self._pinned]
        self._random.shuffle(cards)
        cards.sort(key=lambda card: self._levels[card] != level)
        return [*cards[: self._free], *self._pinned]

    def anneal(self, start: list[int], steps: int) -> tuple[float, list[int]]:
        """Return the lowest cost met and its deck, while accepting ever fewer swaps that raise the cost."""
        random = self._random
        deck, spare = list(start), sorted(set(range(len(self._levels))).difference(start))
        cost = self._cost(deck)
        best = (cost, start)
        for step in range(steps):
            tolerance = FIRST_TOLERANCE * (LAST_TOLERANCE / FIRST_TOLERANCE) ** (step / steps)
            ceiling = cost + tolerance * random.expovariate(1)
            out, into = random.randrange(self._free), random.randrange(len(spare))
            deck[out], spare[into] = spare[into], deck[out]
            if (tried := self._cost(deck, ceiling)) <= ceiling:
                cost = tried
                best = min(best, (cost, list(deck)))
            else:
                deck[out], spare[into] = spare[into], deck[out]
        return best

    def plain_cost(self, deck: Sequence[int]) -> float:
        """Return a deck's spread plus its cards' drawbacks."""
        return self.duels.spread(deck) + sum(self._drawbacks[card] for card in deck)

    def _cost(self, deck: Sequence[int], ceiling: float = math.inf) -> float:
        """Return a deck's cost. Its spread is not measured if the rest is already over the ceiling."""
        shortfall = self._variety.shortfall(deck) if self.needs_variety else 0
        cost = _LACK_OF_VARIETY * shortfall + sum([self._drawbacks[card] for card in deck])
        if cost > ceiling:
            return cost
        spread = self.duels.spread(deck)
        return cost + spread + _STEEPNESS * max(0, spread - _NEARLY_UNFAIR)
