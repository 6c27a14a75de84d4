"""This module defines the ranking in a card's circle, which decides who may overrule a call."""

from dataclasses import dataclass

from deckbuilder.core.messages import joined
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.translation import translatable

UNKNOWN_LEVEL = "?"


@dataclass(frozen=True)
class Priority:
    """A priority is a deck's ranking. `key` is its column in a list, and `field` its name on a card."""

    key: str
    label: str
    # Lowest first.
    levels: tuple[str, ...]
    field: str = "priority"
    # What each level stands for, where that is known.
    meanings: tuple[str, ...] = ()

    def level(self, card: SpeciesCard) -> str | None:
        level = getattr(card, self.field)
        return None if level is None else str(level)

    def printed(self, card: SpeciesCard) -> str:
        return self.level(card) or UNKNOWN_LEVEL

    def rank(self, card: SpeciesCard) -> int:
        """Return the place of the card's level, from 1 up. An unknown level plays as the lowest."""
        level = self.level(card)
        return self.levels.index(level) + 1 if level in self.levels else 1

    def described(self, level: str) -> str:
        """Return the level with what it stands for, as in "2 (short reads)"."""
        if not self.meanings:
            return level
        return joined([level, " (", translatable(self.meanings[self.levels.index(level)]), ")"], "")


GENERATION = Priority(
    "generation", "Generation", ("1", "2", "3"), "generation", ("Sanger", "short reads", "long reads")
)
