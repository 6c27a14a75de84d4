"""Printable, playable genome cards for biology teachers.

The names here are the whole public API. Every submodule is private and may change.
"""

from deckbuilder.api import (
    Built,
    Differences,
    Exported,
    Found,
    Picked,
    Played,
    Printed,
    build,
    diff,
    export,
    load,
    pick,
    play,
    print_deck,
    search,
)
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.cards import SpeciesCard, TextCard
from deckbuilder.deck.decks import Deck

__all__ = [
    "Built",
    "Deck",
    "DeckbuilderError",
    "Differences",
    "Exported",
    "Found",
    "Picked",
    "Played",
    "Printed",
    "SpeciesCard",
    "TextCard",
    "build",
    "diff",
    "export",
    "load",
    "pick",
    "play",
    "print_deck",
    "search",
]
