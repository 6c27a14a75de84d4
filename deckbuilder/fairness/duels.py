"""This module measures fairness exactly, by playing every card against every other for one round.

The card of higher rank calls its item that beats most cards of the deck (among equals, the first
on the card). Equal ranks call half each, and a tie counts half. The standard deviation of the
cards' win rates is the deck's spread: 0 is perfectly even.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from operator import and_, or_

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import Strength

FAIR_SPREAD = 0.10
# A report rounds its rates and spreads to this many decimal places.
DIGITS = 6


class Duels:
    """This class measures any deck drawn from a pool, given as indexes into it.

    A search measures tens of thousands of decks, so a set of cards is a whole number with a bit for each.
    """

    def __init__(self, pool: Sequence[SpeciesCard], played_as: Deck) -> None:
        items = played_as.items
        self._items = len(items)
        strengths = [[item.strength(card) for card in pool] for item in items]
        # A card loses to those that it would beat if the item were turned upside down.
        inverted = [[Strength(-each.high, -each.low) for each in column] for column in strengths]
        self._beats = list(zip(*map(_beaten_sets, strengths), strict=True))
        self._loses_to = list(zip(*map(_beaten_sets, inverted), strict=True))
        self._known = [[n for n, item in enumerate(items) if item.value(card) is not None] for card in pool]
        self._ranks = [played_as.priority.rank(card) for card in pool]
        self._all_ranks = set(self._ranks)

    def win_rates(self, deck: Sequence[int]) -> list[float]:
        if len(deck) < 2:
            return [0.5] * len(deck)
        members = dict.fromkeys(self._all_ranks, 0)
        for card in deck:
            members[self._ranks[card]] |= 1 << card
        everyone = sum(members.values())
        below = {own: sum(cards for other, cards in members.items() if other < own) for own in members}
        calls = [self._best_item(card, everyone) for card in deck]
        callers = [0] * self._items
        for card, item in zip(deck, calls, strict=True):
            callers[item] |= 1 << card

        rates = []
        for card, item in zip(deck, calls, strict=True):
            beats, loses_to = self._beats[card], self._loses_to[card]
            lower, equal = below[self._ranks[card]], members[self._ranks[card]]
            higher = everyone - lower - equal
            # On the others' calls. Each card calls one item, so a sum is a union.
            won, lost = sum(map(and_, beats, callers)), sum(map(and_, loses_to, callers))
            full = (beats[item] & lower | won & higher).bit_count()
            full -= (loses_to[item] & lower | lost & higher).bit_count()
            shared = (beats[item] & equal).bit_count() + (won & equal).bit_count()
            shared -= (loses_to[item] & equal).bit_count() + (lost & equal).bit_count()
            rates.append(0.5 + (full + shared / 2) / (2 * (len(deck) - 1)))
        return rates

    def spread(self, deck: Sequence[int]) -> float:
        # Each duel hands out one win, so the mean is exactly a half.
        return math.sqrt(sum([(rate - 0.5) ** 2 for rate in self.win_rates(deck)]) / len(deck))

    def _best_item(self, card: int, deck: int) -> int:
        best, most = 0, -1
        for item in self._known[card]:
            if (beaten := (self._beats[card][item] & deck).bit_count()) > most:
                best, most = item, beaten
        return best


def win_rates(cards: Sequence[SpeciesCard], played_as: Deck) -> list[float]:
    return Duels(cards, played_as).win_rates(range(len(cards)))


def spread(cards: Sequence[SpeciesCard], played_as: Deck) -> float:
    return Duels(cards, played_as).spread(range(len(cards)))


def _beaten_sets(strengths: Sequence[Strength]) -> list[int]:
    """Return, for each strength, the set of those that it beats."""
    rising = sorted(range(len(strengths)), key=lambda card: strengths[card].high)
    weakest = list(accumulate((1 << card for card in rising), or_, initial=0))
    highs = [strengths[card].high for card in rising]
    return [weakest[bisect_left(highs, own.low)] for own in strengths]
