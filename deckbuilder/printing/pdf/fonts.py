"""A PDF embeds Fira Sans, or a template's own fonts with Fira Sans as their fallback."""

import io
import threading
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import fontpkg_fira_sans  # type: ignore[import-untyped]
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from deckbuilder.core import files, limits
from deckbuilder.printing.shapes import POINT

STYLES = {
    "regular": "Regular",
    "medium": "Medium",
    "bold": "Bold",
    "italic": "Italic",
    "bold_italic": "BoldItalic",
}
# Fira Sans's capitals are this many ems high.
CAP_HEIGHT = 0.69

# A reportlab font reads its file through one cursor, so two threads must not embed it at once.
LOCK = threading.RLock()
# An embedded subset holds letters from one block of this many code points, and so each has a fixed code.
# Codes start at 1, since some readers take 0 for a missing letter.
_BLOCK = 255


class Font:
    """A font measures text. Its `name` is registered with reportlab."""

    def __init__(self, truetype: TTFont, file: Path, fallback: "Font | None" = None) -> None:
        self._truetype = truetype
        self.file = file
        self.name: str = truetype.fontName
        self._fallback = fallback
        widths = truetype.face.charWidths
        self._own = {
            chr(code): widths[code] / 1000 for code, glyph in truetype.face.charToGlyph.items() if glyph
        }
        self._advances: dict[str, float] = {**fallback._advances, **self._own} if fallback else self._own
        self._box_advance: float = truetype.face.defaultWidth / 1000
        self.ems = lru_cache(maxsize=20_000)(self._measure)

    def backed_by(self, fallback: "Font") -> "Font":
        """Return this font, borrowing the letters that it lacks from another."""
        return Font(self._truetype, self.file, fallback)

    def width(self, text: str, size: float, tracking: float = 0) -> float:
        """Return the text's width in millimetres, for a size in points."""
        return (self.ems(text) + tracking * (len(text) - 1)) * size * POINT

    def missing(self, text: str) -> list[str]:
        """Return the characters that would print as empty boxes."""
        return sorted(set(text).difference(self._advances, "\n"))

    def runs(self, text: str) -> list[tuple[str, str]]:
        """Split the text into runs, each with the name of the font that has its glyphs."""
        fallback = self._fallback
        if fallback is None:
            return [(self.name, text)]
        stretches = groupby(text, lambda letter: letter not in self._own and letter in self._advances)
        return [((fallback if borrowed else self).name, "".join(run)) for borrowed, run in stretches]

    def _measure(self, text: str) -> float:
        try:
            return sum(map(self._advances.__getitem__, text))
        except KeyError:
            return sum(self._advances.get(letter, self._box_advance) for letter in text)


def block_of(letter: str) -> int:
    return (ord(letter) - 1) // _BLOCK


def code_of(letter: str) -> int:
    return (ord(letter) - 1) % _BLOCK + 1


def encoded(text: str) -> list[tuple[int, bytes]]:
    """Split the text into runs of one block each. Return each run's block, and its letters' codes."""
    if text and text.isascii():
        return [(0, text.encode())]
    return [(block, bytes(map(code_of, run))) for block, run in groupby(text, block_of)]


def bundled_file(style: str) -> Path:
    return Path(fontpkg_fira_sans.__file__).parent / "files" / f"FiraSans-{STYLES[style]}.ttf"


@cache
def bundled_font(style: str = "regular") -> Font:
    file = bundled_file(style)
    return Font(_registered(file.stem, lambda: TTFont(file.stem, io.BytesIO(file.read_bytes()))), file)


def own_font(path: Path, style: str) -> Font:
    """Load a TrueType or OpenType font. A variable one is taken at the style's weight."""
    return _own_font(files.read_bytes(path, limits.FONT_BYTES), path, style)


@lru_cache(maxsize=8)
def _own_font(content: bytes, path: Path, style: str) -> Font:
    from deckbuilder.printing.pdf.own_fonts import FontFile

    with LOCK:
        file = FontFile(content, path, style)
        return Font(_registered(file.name, file.truetype), path, bundled_font(style))


def _registered(name: str, load: Callable[[], TTFont]) -> TTFont:
    with LOCK:
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(load())
        return pdfmetrics.getFont(name)
