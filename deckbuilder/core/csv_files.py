"""This module reads and writes the bundled CSV files, as shipped or as a spreadsheet saved them."""

import csv
import datetime
import io
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.text import shortened

_SEPARATORS = ",;\t"


class TableRow(NamedTuple):
    """A row reads its cells by type, and refuses a bad one by naming the file, the row and the mend."""

    path: Path
    row_number: int
    cells: Mapping[str, str]

    @property
    def where(self) -> str:
        return f"{self.path}, row {self.row_number}"

    def cell(self, column: str) -> str:
        """Return the cell's text with single spaces. Most cells are never read, so none is tidied sooner."""
        if len(text := self.cells[column]) > limits.TEXT_CHARACTERS:
            raise DeckbuilderError(
                f"{self.where}: a cell is over {limits.TEXT_CHARACTERS:,} characters. Shorten it."
            )
        return " ".join(text.split())

    def optional(self, column: str) -> str | None:
        return self.cell(column) or None

    def text(self, column: str) -> str:
        if not (text := self.cell(column)):
            raise self.refusal(column, "Fill it in.")
        return text

    def parts(self, column: str, separator: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.cell(column).split(separator))))

    def matching(self, column: str, pattern: str, mend: str) -> str | None:
        if (text := self.optional(column)) and not re.fullmatch(pattern, text):
            raise self.refusal(column, mend)
        return text

    def choice(self, column: str, choices: Collection[str]) -> str:
        if (text := self.cell(column).lower()) not in choices:
            raise self.refusal(column, f"Write one of: {', '.join(choices)}.")
        return text

    def optional_number(self, column: str) -> int | None:
        digits = self.matching(
            column, "[1-9][0-9]{0,14}", "Write a whole number above 0 in full, in digits alone."
        )
        return int(digits) if digits else None

    def number(self, column: str) -> int:
        return self.optional_number(column) or int(self.text(column))

    def date(self, column: str) -> str:
        """Return the cell as an ISO date. The files leave out dashes, or a spreadsheet would rewrite it."""
        if found := re.fullmatch(r"([0-9]{4})(?:-?([0-9]{2}))?(?:-?([0-9]{2}))?", self.cell(column)):
            with suppress(ValueError):
                datetime.date(*map(int, found.groups("1")))
                return "-".join(filter(None, found.groups()))
        mend = "Write a date in digits alone, year first: 20041209, 200412 or 2004."
        raise self.refusal(column, f"{mend} If a spreadsheet changes it, format the cell as General.")

    def refusal(self, column: str, mend: str) -> DeckbuilderError:
        fault = f'cannot be "{shortened(text)}"' if (text := self.cell(column)) else "is empty"
        return DeckbuilderError(f"{self.where}: {column} {fault}. {mend}")


def read_table(path: Path, columns: Collection[str]) -> list[TableRow]:
    """Return the rows that are not blank. Columns may stand in any order, among extra ones."""
    text = files.read_text(path, limits.LIST_BYTES)
    separator = max(_SEPARATORS, key=text[:1000].partition("\n")[0].count)
    lines: list[list[str]] = []
    try:
        # If this fails, the lines before the fault stay in the list, and so give its row.
        lines += csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    except csv.Error:
        message = f"{path}, row {len(lines) + 1}: not readable as CSV. Look for a stray quotation mark."
        raise DeckbuilderError(message) from None
    header = [name.strip().lower() for name in lines[0]] if lines else []
    if wrong := [column for column in columns if header.count(column) != 1]:
        raise DeckbuilderError(f"{path}, row 1: these headings must each stand once: {', '.join(wrong)}.")
    rows = []
    for number, cells in enumerate(lines[1:], start=2):
        if any(map(str.strip, cells[len(header) :])):
            mend = "Put text with a comma in quotation marks."
            raise DeckbuilderError(f"{path}, row {number}: more cells than headings. {mend}")
        if any(map(str.strip, cells)):
            rows.append(TableRow(path, number, dict(zip_longest(header, cells[: len(header)], fillvalue=""))))
    return rows


def write_table(path: Path, columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> None:
    stream = io.StringIO()
    header = dict.fromkeys((*columns, *(column for row in rows for column in row)))
    writer = csv.DictWriter(stream, header, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    # The mark at the start tells Excel that this is UTF-8.
    files.write_text(path, f"\ufeff{stream.getvalue()}")
