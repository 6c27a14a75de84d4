"""Text in a box shrinks and wraps down to a legible size, and what is left over is reported."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from deckbuilder.core.messages import message
from deckbuilder.core.text import shortened
from deckbuilder.printing.pdf.fonts import CAP_HEIGHT, Font
from deckbuilder.printing.shapes import ALIGNMENTS, POINT, Box, Colour, Face, Rect, Shape, Text, Value

LEADING = 1.18
# A line is this many ems from the top of a capital to the foot of a descender.
LINE_HEIGHT = 0.92
CAPITALS_TRACKING = 0.05
_STEP = 0.25
_MOST_NAMED = 5
_QUOTED_LENGTH = 30

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]"
)
_SPACES = re.compile("[^\\S\n\xa0]+")
# The scripts from Hebrew to Myanmar, and Khmer, run from the right or have letters that join or reorder.
_NEEDS_SHAPING = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff]")


class Style(Value, frozen=True, cache_hash=True):
    """Text in a style starts at `size`, and may shrink to `least`."""

    font: Font
    size: float
    least: float
    colour: Colour = "#000000"
    align: str = "left"
    tracking: float = 0

    def width(self, text: str, size: float | None = None) -> float:
        return self.font.width(text, size or self.size, self.tracking)

    def text(self, x: float, baseline: float, line: str, size: float | None = None) -> Text:
        return Text(x, baseline, line, self.font, size or self.size, self.colour, self.tracking)


class Fitted(Value, frozen=True):
    lines: Sequence[str]
    size: float
    complete: bool


@lru_cache(maxsize=1024)
def tidied(text: str) -> str:
    """Return the text with accents composed, single spaces and nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("\u202f", "\xa0")
    return "\n".join(filter(None, (_SPACES.sub(" ", line).strip() for line in visible.splitlines())))


def text_height(lines: int, size: float) -> float:
    return ((lines - 1) * LEADING + LINE_HEIGHT) * size * POINT


def sizes(largest: float, least: float) -> Iterator[float]:
    while largest > least:
        yield largest
        largest -= max(_STEP, largest // 8 * _STEP)
    yield least


@lru_cache(maxsize=256)
def _measured_words(text: str, font: Font, tracking: float) -> list[list[tuple[str, float]]]:
    """Return each paragraph's words with their widths in ems, which hold at every size."""
    return [
        [(word, font.ems(word) + tracking * len(word)) for word in paragraph.split(" ")]
        for paragraph in text.split("\n")
    ]


def wrap(text: str, font: Font, size: float, width: float, tracking: float = 0) -> list[str]:
    """Return lines no wider than `width`. A word is broken only if it is wider than that on its own."""
    room = width / (size * POINT) + tracking + 1e-6
    space = font.ems(" ") + tracking
    lines = []
    for paragraph in _measured_words(text, font, tracking):
        line: list[str] = []
        used = 0.0
        for word, needed in paragraph:
            if line and used + needed > room:
                lines.append(" ".join(line))
                line, used = [], 0
            if needed > room:
                *whole_lines, word = _hyphenated(word, font, room, tracking)
                lines += whole_lines
                needed = font.ems(word) + tracking * len(word)
            line.append(word)
            used += needed + space
        lines.append(" ".join(line))
    return lines


def fit(text: str, style: Style, width: float, height: float) -> Fitted:
    """Return the largest setting that fits, or else what fits at the least size, ending in an ellipsis."""
    if "\n" not in text and style.width(text) <= width and text_height(1, style.size) <= height:
        return Fitted([text], style.size, True)
    return _shrunk_and_wrapped(text, style, width, height)


@lru_cache(maxsize=1024)
def _shrunk_and_wrapped(text: str, style: Style, width: float, height: float) -> Fitted:
    widths = [ems for paragraph in _measured_words(text, style.font, style.tracking) for _, ems in paragraph]
    longest_word = (max(widths) - style.tracking) * POINT
    for size in sizes(min(style.size, width / max(longest_word, 1e-6)), style.least):
        lines = wrap(text, style.font, size, width, style.tracking)
        if text_height(len(lines), size) <= height + 1e-6:
            return Fitted(lines, size, True)
    room = max(1, int((height / (size * POINT) - LINE_HEIGHT) / LEADING) + 1)
    if len(lines) <= room:
        return Fitted(lines, size, False)
    last = lines[room - 1]
    while last and style.width(last + "…", size) > width:
        last = last.rpartition(" ")[0] or last[:-1]
    return Fitted([*lines[: room - 1], last.rstrip(" .,;:") + "…"], size, False)


def place(lines: Sequence[str], size: float, style: Style, box: Box, *, top: bool = False) -> list[Text]:
    """Return the lines as shapes, with their capitals centred in the box's height or starting at its top."""
    em = size * POINT
    spare = 0 if top else box.height - ((len(lines) - 1) * LEADING + CAP_HEIGHT) * em
    baseline = box.y + spare / 2 + CAP_HEIGHT * em
    share = ALIGNMENTS[style.align]
    placed = []
    for row, line in enumerate(lines):
        x = box.x + (share and share * (box.width - style.width(line, size)))
        placed.append(style.text(x, baseline + row * LEADING * em, line, size))
    return placed


def badge(text: str, size: float, style: Style, circle: Rect) -> list[Shape]:
    """Return the circle with a letter or digit in its middle."""
    return [circle, *place([text], size, style._replace(align="centre"), circle.box)]


def write(face: Face, what: str, text: str, style: Style, box: Box, *, top: bool = False) -> list[Text]:
    """Fit text onto a face, and report what goes wrong. `what` is the terminal's name for the text."""
    text = tidied(text)
    if not text:
        return []
    fitted = fit(text, style, box.width, box.height)
    if not fitted.complete:
        start, end = shortened(text, _QUOTED_LENGTH), fitted.lines[-1][-24:]
        face.report(message("misprints.too_long", what=what, text=start, size=fitted.size, end=end))
    if not text.isascii():
        face.report(*glyph_problems(what, text, style.font))
    placed = place(fitted.lines, fitted.size, style, box, top=top)
    face.shapes += placed
    return placed


def glyph_problems(what: str, text: str, font: Font) -> list[str]:
    start = shortened(text, _QUOTED_LENGTH)
    if missing := font.missing(text):
        letters = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in missing[:_MOST_NAMED])
        if len(missing) > _MOST_NAMED:
            letters = message("misprints.more_letters", letters=letters, count=len(missing) - _MOST_NAMED)
        return [message("misprints.letters_missing", letters=letters, what=what, text=start)]
    if _NEEDS_SHAPING.search(text):
        return [message("misprints.unshaped", what=what, text=start)]
    return []


def _hyphenated(word: str, font: Font, room: float, tracking: float) -> list[str]:
    pieces, start, used = [], 0, 0.0
    hyphen = font.ems("-") + tracking
    for index, letter in enumerate(word):
        needed = font.ems(letter) + tracking
        if index > start and used + needed + hyphen > room:
            piece = word[start:index]
            # Addresses must stay exact, and scripts without capitals break without a hyphen.
            hyphenated = word.isalpha() and letter.lower() != letter.upper()
            pieces.append(piece + "-" * hyphenated)
            start, used = index, 0
        used += needed
    return [*pieces, word[start:]]
