"""This module holds what a name was taken to mean, and words the remarks that tell the teacher so."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import shortened

_MOST_CHOICES = 8
_MOST_OTHERS = 4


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


def member_remark(name: str, chosen: str, others: Sequence[str], region: str | None) -> str:
    """Say which member a group's word was read as. `region` is given where it decided that."""
    key = "naming.local_member" if region else "naming.member"
    more = others and message("naming.other_members", name=name, others=others[:_MOST_OTHERS])
    return joined([message(key, name=name, species=chosen, region=region), more])


def with_own_card_advice(reason: str) -> str:
    return joined([reason, message("naming.own_card")])
