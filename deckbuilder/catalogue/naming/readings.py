"""This module holds what a name was taken to mean, and words the remarks that tell the teacher so."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import shortened

_MOST_CHOICES = 8


@dataclass(frozen=True)
class Reading:
    # The scientific name, which need not be in the catalogue. None where the name can give no card.
    species: str | None
    # Why there is no card, or how the card differs from what was typed.
    remark: str | None = None
    # The name is a group's, and the species stands for it.
    is_member: bool = False


def ambiguity(name: str, choices: Sequence[str]) -> str:
    extra = len(choices) - _MOST_CHOICES
    shown = [*choices[:_MOST_CHOICES], extra > 0 and message("naming.more_choices", count=extra)]
    return message("naming.ambiguous", name=shortened(name), choices=joined(shown, "; "))


def with_own_card_advice(reason: str) -> str:
    return joined([reason, message("naming.own_card")])
