"""This module finds exchanges with the catalogue that would make a deck more even."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckbuilder.catalogue import load_catalogue
from deckbuilder.core.text import folded
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.decks import Deck
from deckbuilder.fairness.duels import DIGITS, FAIR_SPREAD
from deckbuilder.fairness.search import Pool, count_gaps

MOST_SWAPS = 3
SMALLEST_GAIN = 0.002
# In a larger deck one card hardly matters, and `pick` is the tool.
LARGEST_DECK = 100
_CARDS_TRIED = 12


@dataclass(frozen=True)
class Swap:
    """A swap gives scientific names, as a species list takes them, and the names on the cards."""

    remove: str
    remove_name: str
    add: str
    add_name: str
    # The deck has this spread after this swap and those before it.
    spread_after: float


def catalogue_cards_for(deck: Deck) -> list[SpeciesCard]:
    """Return the catalogue's cards that have every item of the deck, and a level of its ranking."""
    return [entry.card for entry in load_catalogue().entries if not count_gaps(entry.card, deck)]


def helpful_swaps(played_as: Deck, on_offer: Sequence[SpeciesCard]) -> list[Swap]:
    """Return like-for-like swaps that cost no variety, and help both alone and after those before them."""
    cards = played_as.species
    if len(cards) > LARGEST_DECK:
        return []
    taken = {key for card in cards for key in _identities(card)}
    candidates = [*cards, *(card for card in on_offer if taken.isdisjoint(_identities(card)))]
    # A card that was written by hand may have only its name to go by.
    known = {card.scientific_name: _kind(card) for card in on_offer}
    kinds = [_kind(card) or known.get(card.scientific_name) for card in candidates]
    anything_goes = not any(kinds[: len(cards)])
    pool, original = Pool(candidates, played_as, len(cards)), list(range(len(cards)))
    deck, swaps = original, list[Swap]()
    while len(swaps) < MOST_SWAPS and (spread := pool.spread(deck)) > FAIR_SPREAD:
        rates, shortfall = pool.win_rates(deck), pool.shortfall(deck)
        # A card with an author is a pupil's work, which no swap may take away.
        unswapped = [place for place in original if deck[place] == place and not cards[place].author]
        options = [
            (after, place, new)
            for place in sorted(unswapped, key=lambda place: -abs(rates[place] - 0.5))[:_CARDS_TRIED]
            for new in range(len(cards), len(candidates))
            if (anything_goes or kinds[new] == kinds[place]) and new not in deck
            if pool.shortfall(changed := _replaced(deck, place, new)) <= shortfall
            if (after := pool.spread(changed)) <= spread - SMALLEST_GAIN
        ]
        for after, place, new in sorted(options, key=lambda option: option[0] + pool.drawbacks[option[2]]):
            if pool.spread(_replaced(original, place, new)) < pool.spread(original):
                deck, old, added = _replaced(deck, place, new), cards[place], candidates[new]
                names = old.scientific_name, old.name, added.scientific_name, added.name
                swaps.append(Swap(*names, round(after, DIGITS)))
                break
        else:
            break
    return swaps


def _kind(card: SpeciesCard) -> str | None:
    """Return the card's clade, or an animal's class, because a bird is no swap for a fish."""
    clade = clade_of(card)
    if clade in ("vertebrate", "invertebrate"):
        return card.classification.get("class") or card.classification.get("order") or clade
    return None if clade == "other" else clade


def _replaced(deck: list[int], place: int, card: int) -> list[int]:
    return [*deck[:place], card, *deck[place + 1 :]]


def _identities(card: SpeciesCard) -> set[str]:
    return {folded(str(key)) for key in (card.id, card.scientific_name, card.name, card.tax_id) if key}
