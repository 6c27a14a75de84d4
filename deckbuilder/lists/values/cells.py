"""This module reads what any cell may hold: text, a sign for nothing, an error, or an escaped formula."""

import re
import unicodedata
from collections.abc import Collection

from deckbuilder.core import limits
from deckbuilder.core.messages import message
from deckbuilder.core.text import folded
from deckbuilder.lists.formats.sheet import RAISED_DIGITS, Cell
from deckbuilder.lists.vocabulary import BUNDLED_VOCABULARY

LEAVE_UNKNOWN = "leave unknown"
UNCONFIRMED = " (unconfirmed)"
FORMULA_SIGNS = tuple("=+-@＝＋－＠")

# People write dashes, and databases, R and pandas write the rest. "Nan" is somebody's name.
_EMPTY_SIGNS = re.compile(r"[-‐‑‒–—―−_?¿./…:\s]*|\\N|NA|NaN|nan|NULL")
_NOT_AVAILABLE = re.compile(r"#(N/[A-Z]|NV)", re.IGNORECASE)
_ERROR = re.compile(r"#[¡¿]?[A-ZÀ-Ü/0]{2,14}[!?]|[A-Z][a-z]{2,5}:5[0-9]{2}|#{5,}")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\ufffe\uffff]|\x1b\\[[0-9;]{0,20}m")
# Raised digits after "× 10" are a power. In square brackets, one word may be a unit, but two are a remark.
_FOOTNOTE = re.compile(
    rf"((?:^|[x×*·] ?)10[{RAISED_DIGITS}]+)| ?(?:[{RAISED_DIGITS}]+|(?<=.)[*†‡]+$"
    r"|(?<=.)\[(?:[0-9]{1,3}|[a-f]|sic|\w+\?|[^\W\d]{2,}\.? (?:[0-9]+|[^\W\d]{6,}|[a-f]))])"
)
_CONTROLS = re.compile(r"[\x00-\x09\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


class CellError(Exception):
    """A cell cannot be read. The key names a phrase in which {cell} stands for the quoted cell."""

    def __init__(self, key: str, **values: object) -> None:
        self.key, self.values = key, values

    def about(self, cell: str) -> str:
        return message(self.key, cell=cell, **self.values)


def tidy_text(text: str) -> str:
    """Return the text without control characters, or spaces at its lines' ends."""
    if text.isascii() and text.isprintable():
        return text.strip()
    lines = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).splitlines()
    return "\n".join(_CONTROLS.sub(" ", line).strip() for line in lines).strip()


def without_footnotes(text: str) -> str:
    """Return a name or figure without marks such as ¹, [2] and *."""
    return _FOOTNOTE.sub(lambda found: found[1] or "", text).strip() or text.strip()


def content(cell: Cell, empty_words: Collection[str]) -> str:
    """Return what the cell says, which is nothing for a dash or for one of the folded `empty_words`."""
    text = tidy_text(cell.text.strip()[: 2 * limits.TEXT_CHARACTERS])
    if cell.kind == "formula":
        raise CellError("list_cells.unsaved_formula")
    if _ERROR.fullmatch(text):
        raise CellError("list_cells.spreadsheet_error")
    if _is_empty(text, empty_words):
        return ""
    if text.startswith("=") and (wrapped := re.fullmatch(r'="([^"]*)"', text)):
        text = wrapped[1]
    elif text.startswith("'") and _needs_guard(text[1:]):
        text = text[1:]
    if len(text) > limits.TEXT_CHARACTERS:
        raise CellError("list_cells.too_long", limit=limits.TEXT_CHARACTERS)
    return text


def guarded(text: str) -> str:
    """Return the text behind an apostrophe if it could run as a formula, or be read as an empty cell."""
    return "'" + text if _needs_guard(text) else text


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text) or _NOT_AVAILABLE.fullmatch(text))


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("' \n")
    looks_empty = _is_empty(bare, BUNDLED_VOCABULARY.words("unknown"))
    return bool(bare) and (bare.startswith((*FORMULA_SIGNS, "#")) or looks_empty or is_error(bare))


def _is_empty(text: str, empty_words: Collection[str]) -> bool:
    if text.startswith("'") or text[:1].isdigit():
        return False
    is_sign = _EMPTY_SIGNS.fullmatch(text) or _NOT_AVAILABLE.fullmatch(text)
    return bool(is_sign) or (len(text) < 30 and folded(text) in empty_words)
