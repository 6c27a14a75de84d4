"""This module defines a deck: its cards, and the items and the ranking that they are played on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from deckbuilder.deck.cards import Card, SpeciesCard
from deckbuilder.deck.items import STANDARD_ITEMS, Item
from deckbuilder.deck.priority import GENERATION, Priority


@dataclass(frozen=True)
class Deck:
    title: str
    cards: tuple[Card, ...]
    # A bundled list's name, or a list's path relative to the deck's folder.
    made_from: str | None = None
    # Where the pictures are. Not stored in the file.
    folder: Path = field(default=Path(), compare=False)
    items: tuple[Item, ...] = STANDARD_ITEMS
    priority: Priority = GENERATION
    # The versions of deckbuilder and of its catalogue that made the deck, where it records them.
    versions: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def species(self) -> tuple[SpeciesCard, ...]:
        return tuple(card for card in self.cards if isinstance(card, SpeciesCard))

    @property
    def is_standard(self) -> bool:
        return self.items == STANDARD_ITEMS and self.priority == GENERATION

    def item(self, key: str) -> Item | None:
        return next((item for item in self.items if item.key == key), None)
