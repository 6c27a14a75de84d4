"""All the Species cards of a deck make room for the same contents, so that they share one layout."""

from decimal import Decimal

from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import STANDARD_ITEMS, TRAITS, Item
from deckbuilder.deck.priority import GENERATION, Priority
from deckbuilder.languages.rules import shows_ranking
from deckbuilder.printing.shapes import Value


class Contents(Value, frozen=True, cache_hash=True):
    items: tuple[Item, ...] = STANDARD_ITEMS
    priority: Priority = GENERATION
    # This pairs each item's key with its number that takes most room.
    longest: tuple[tuple[str, Decimal], ...] = ()
    authors: bool = False
    facts: bool = True
    levels: bool = True
    # This is set for a single card whose fact needs another line.
    long_fact: bool = False
    # No card lacks the items with these keys, so they need no room for "unknown".
    complete: frozenset[str] = frozenset()
    # This says whether some card's date is a release, which has a label of its own.
    releases: bool = False
    footers: bool = False
    # This says whether some card has an address of its own for a QR code.
    qr_urls: bool = False


STANDARD = Contents()


def contents_of(deck: Deck, show_author: bool) -> Contents:
    cards = deck.species

    def longest(item: Item) -> Decimal:
        figures = (Decimal(item.rounded(value)) for card in cards if (value := item.value(card)) is not None)
        written = item.written if item in TRAITS else "{:,f}".format
        return max(figures, key=lambda figure: len(written(figure)), default=Decimal(0))

    return Contents(
        deck.items,
        deck.priority,
        tuple((item.key, longest(item)) for item in deck.items),
        show_author and any(card.author for card in cards),
        any(card.fact for card in cards),
        shows_ranking(deck),
        complete=frozenset(i.key for i in deck.items if all(i.value(card) is not None for card in cards)),
        releases=any(card.is_dated_by_release for card in cards),
        footers=any(card.footer for card in cards),
        qr_urls=any(card.qr_url for card in cards),
    )
