"""This module has the card and paper sizes, in millimetres."""

import re
from typing import NamedTuple

from deckbuilder.core.country import computer_country
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import shortened


class Size(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        return message("printing.size", width=self.width, height=self.height)


CARD_SIZES = {
    "poker": Size(63, 88),
    "us-poker": Size(63.5, 88.9),
    "bridge": Size(57.15, 88.9),
    "tarot": Size(69.85, 120.65),
}
PAPERS = {"a4": Size(210, 297), "letter": Size(215.9, 279.4), "a3": Size(297, 420)}
SMALLEST_CARD = Size(56, 86)
LARGEST_CARD = Size(300, 420)

# Print services ask for an eighth of an inch.
BLEED = 3.175
# Only a front's border comes nearer to the cut than this.
SAFE_MARGIN = 2.5

# The territories whose paper is Letter in the Unicode locale data (CLDR).
_LETTER_COUNTRIES = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}
_NUMBER = r"([0-9]{1,4}(?:[.,][0-9]{1,4})?)"


def card_size(text: str) -> Size:
    wanted = text.strip().lower()
    if wanted in CARD_SIZES:
        return CARD_SIZES[wanted]
    match = re.fullmatch(rf"{_NUMBER}\s*(?:mm)?\s*[x×*]\s*{_NUMBER}\s*(?:mm)?", wanted)
    if not match:
        raise DeckbuilderError(message("printing.not_a_size", text=shortened(text), names=list(CARD_SIZES)))
    size = Size(*(float(number.replace(",", ".")) for number in match.groups()))
    if not all(
        low <= side <= high for low, side, high in zip(SMALLEST_CARD, size, LARGEST_CARD, strict=True)
    ):
        limits = {"smallest": str(SMALLEST_CARD), "largest": str(LARGEST_CARD)}
        raise DeckbuilderError(message("printing.size_out_of_range", size=str(size), **limits))
    return size


def local_paper() -> str:
    """Return the paper that this computer's region uses."""
    return "letter" if computer_country("LC_PAPER") in _LETTER_COUNTRIES else "a4"
