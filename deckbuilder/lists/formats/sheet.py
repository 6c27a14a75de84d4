"""This module defines the grid of cells that every kind of file is turned into, and the limits on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message

# A text file may have as many lines as an Excel sheet has rows, since Excel often saves empty ones too.
MOST_LINES = 1_048_576
# This leaves room for a title and a header above a list of the greatest length.
HEADING_LINES = 200
MOST_CELLS = 50 * limits.LIST_ROWS
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


class Cell(NamedTuple):
    """A cell holds text as the sheet shows it. A number has a decimal point and no grouping.

    A date is ISO, or --MM-DD if it shows no year. The kind "formula" means that no result was saved.
    """

    text: str
    kind: Literal["text", "number", "date", "formula"] = "text"
    # These are the seconds since midnight, where a date has a time too.
    seconds: int = 0
    # This is the stored number, where the sheet shows it rounded.
    unrounded: str = ""


EMPTY = Cell("")


class Line(NamedTuple):
    """A line is a row that is not empty, up to its last filled cell."""

    number: int
    cells: tuple[Cell, ...]
    # In a text file, this is the number of fields, with any empty ones at the end.
    width: int = 0
    hidden: bool = False

    def cell(self, index: int | None) -> Cell:
        return self.cells[index] if index is not None and index < len(self.cells) else EMPTY

    @property
    def texts(self) -> list[str]:
        return [text for cell in self.cells if (text := cell.text.strip())]


@dataclass(frozen=True)
class Sheet:
    """A sheet is one worksheet of a workbook."""

    lines: tuple[Line, ...]
    name: str = ""
    hidden: bool = False
    # This is true if only the values could be read, and not their number formats.
    has_values_only: bool = False
    # This maps the first row and the column index of each vertically merged cell to its last row.
    merged: Mapping[tuple[int, int], int] = field(default_factory=dict)
    counts_from_1904: bool = False  # The workbook uses Excel's 1904 date system.

    def unmerged(self, header_row: int) -> tuple[Line, ...]:
        """Return the lines, with each merged cell below the header repeated in the rows it covers."""
        lines = []
        covering: dict[int, tuple[int, Cell]] = {}
        for line in self.lines:
            covering = {index: each for index, each in covering.items() if line.number <= each[0]}
            width = max(len(line.cells), max(covering, default=0) + 1)
            cells = (covering[index][1] if index in covering else line.cell(index) for index in range(width))
            lines.append(Line(line.number, tuple(cells)) if covering else line)
            for index, cell in enumerate(line.cells if self.merged and line.number > header_row else ()):
                if cell.text and (last := self.merged.get((line.number, index))):
                    covering[index] = (last, cell)
        return tuple(lines)


class Quota:
    """A quota counts a file's rows as they are read, so that a huge file is refused early."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rows = self.cells = self.characters = 0

    def line(self, number: int, filled: Mapping[int, Cell], hidden: bool = False) -> Line:
        """Return the line that has these cells at these indexes, and count it."""
        if max(filled) >= limits.LIST_COLUMNS:
            raise too_wide(self.path, number)
        cells = tuple(filled.get(index, EMPTY) for index in range(max(filled) + 1))
        return self.take(Line(number, cells, hidden=hidden))

    def take(self, line: Line, times: int = 1) -> Line:
        """Count the line against the limits, and return it."""
        # A workbook can repeat a long text for next to nothing, so the file's size is no guide.
        self.rows += times
        self.cells += times * len(line.cells)
        self.characters += times * sum(len(cell.text) for cell in line.cells)
        if self.rows > limits.LIST_ROWS + HEADING_LINES:
            raise too_long(self.path)
        if self.cells > MOST_CELLS or self.characters > limits.LIST_BYTES:
            raise too_full(self.path)
        return line


def too_long(path: Path) -> DeckbuilderError:
    return DeckbuilderError(message("lists.too_long", path=path, limit=limits.LIST_ROWS))


def too_full(path: Path) -> DeckbuilderError:
    megabytes = limits.LIST_BYTES // limits.MB
    return DeckbuilderError(message("lists.too_full", path=path, cells=MOST_CELLS, megabytes=megabytes))


def too_wide(path: Path, row_number: int) -> DeckbuilderError:
    return DeckbuilderError(message("lists.too_wide", path=path, row=row_number, limit=limits.LIST_COLUMNS))


def superscript(text: str) -> str:
    """Return a workbook's superscript as raised digits, so that they do not join the number before them."""
    return text.translate(str.maketrans("0123456789", RAISED_DIGITS))


def column_letter(index: int) -> str:
    first, last = divmod(index, 26)
    return (column_letter(first - 1) if first else "") + chr(ord("A") + last)
