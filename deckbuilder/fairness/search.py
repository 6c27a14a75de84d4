"""This module searches a pool for the most even deck that has variety and familiar species."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from deckbuilder.catalogue import load_catalogue
from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress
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


def drawback(card: SpeciesCard, deck: Deck) -> float:
    """Return how much less the card is wanted than a complete card that every child knows."""
    familiarity = load_catalogue().familiarity(card.scientific_name)
    return UNFAMILIAR * (1 - familiarity) + INCOMPLETE * count_gaps(card, deck)


def of_each_level(size: int, priority: Priority) -> int:
    """Return how many cards each level should have: half of an even share, or all of it in a small deck."""
    return min(size, max(12, size // 2)) // len(priority.levels)


class Pool(Duels):
    """A pool also judges the variety and the drawbacks of the decks of one size that are drawn from it.

    As far as the pool allows, 24 cards have 4 of each of three levels, 6 clades, and at most 8 of one clade.
    """

    def __init__(self, cards: Sequence[SpeciesCard], played_as: Deck, size: int) -> None:
        super().__init__(cards, played_as)
        self.size, self.priority = size, played_as.priority
        self.drawbacks = [drawback(card, played_as) / size for card in cards]
        self.levels = [self.priority.level(card) for card in cards]
        self._clades = [clade_of(card) for card in cards]
        quota, on_offer = of_each_level(size, self.priority), Counter(self._clades).values()
        self._quotas = {level: min(quota, self.levels.count(level)) for level in self.priority.levels}
        self._fewest_clades = min(len(on_offer), math.ceil(size / 4), 6)
        self._most_of_a_clade = math.ceil(max(size / 3, 1.5 * size / len(on_offer)))
        while sum(min(count, self._most_of_a_clade) for count in on_offer) < size:
            self._most_of_a_clade += 1

    def shortfall(self, deck: Sequence[int]) -> int:
        """Return roughly how many swaps the deck is from having that variety. Levels count double."""
        levels = [self.levels[card] for card in deck]
        clades = Counter([self._clades[card] for card in deck]).values()
        return (
            2 * sum(max(0, quota - levels.count(wanted)) for wanted, quota in self._quotas.items())
            + max(0, self._fewest_clades - len(clades))
            + sum(max(0, count - self._most_of_a_clade) for count in clades)
        )

    def cost(self, deck: Sequence[int], needs_variety: bool, ceiling: float = math.inf) -> float:
        """Return what the search lowers. The spread is not measured if the rest is over the ceiling."""
        shortfall = self.shortfall(deck) if needs_variety else 0
        cost = _LACK_OF_VARIETY * shortfall + sum([self.drawbacks[card] for card in deck])
        if cost > ceiling:
            return cost
        spread = self.spread(deck)
        return cost + spread + _STEEPNESS * max(0, spread - _NEARLY_UNFAIR)


def most_even_deck(pool: Pool, pinned: Collection[int], random: Random, progress: Progress) -> list[int]:
    """Return the most even deck that simulated annealing found, as sorted indexes into the pool.

    Even decks come in kinds, such as mostly old cards or mostly new ones, and single swaps seldom lead from
    one kind to another. So short searches start from each kind, and the best result is searched further.
    An unfair result is searched again without variety, for which a short list keeps its unbeatable cards.
    """
    everyone, free = range(len(pool.levels)), pool.size - len(pinned)

    def start_favouring(level: str) -> list[int]:
        cards = [card for card in everyone if card not in pinned]
        random.shuffle(cards)
        cards.sort(key=lambda card: pool.levels[card] != level)
        # The pinned cards come last, where no swap reaches them.
        return [*cards[:free], *pinned]

    def anneal(start: list[int], steps: int, needs_variety: bool = True) -> tuple[float, list[int]]:
        """Return the lowest cost met and its deck, while accepting ever fewer swaps that raise the cost."""
        deck, spare = list(start), sorted(set(everyone).difference(start))
        cost = pool.cost(deck, needs_variety)
        best = (cost, start)
        for step in range(steps):
            tolerance = FIRST_TOLERANCE * (LAST_TOLERANCE / FIRST_TOLERANCE) ** (step / steps)
            ceiling = cost + tolerance * random.expovariate(1)
            out, into = random.randrange(free), random.randrange(len(spare))
            deck[out], spare[into] = spare[into], deck[out]
            if (tried := pool.cost(deck, needs_variety, ceiling)) <= ceiling:
                cost = tried
                best = min(best, (cost, list(deck)))
            else:
                deck[out], spare[into] = spare[into], deck[out]
        return best

    favoured = 2 * pool.priority.levels
    steps = min(EFFORT // pool.size, 200 * free * (len(everyone) - pool.size)) // (2 * len(favoured))
    found: list[tuple[float, list[int]]] = []
    for stage in range(2 * len(favoured)):
        progress(message("pick.searching"), stage, 2 * len(favoured))
        start = start_favouring(favoured[stage]) if stage < len(favoured) else min(found)[1]
        found.append(anneal(start, steps))
    varied = min(found)[1]
    if len(everyone) > _SHORT_LIST or pool.spread(varied) <= FAIR_SPREAD:
        return sorted(varied)
    even = anneal(varied, len(favoured) * steps, needs_variety=False)[1]
    before, after = (pool.spread(deck) + sum(pool.drawbacks[c] for c in deck) for deck in (varied, even))
    return sorted(even if after < before - _WORTH_OF_VARIETY else varied)
