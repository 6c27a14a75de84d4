"""This module reads and writes the catalogue's CSV files, as shipped or as a spreadsheet saved them."""

import csv
import io
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.text import shortened
from deckbuilder.deck.checks import is_real_date

_SEPARATORS = ",;\t"
_NUMBER = re.compile(r"[1-9][0-9]{0,14}")


@dataclass(frozen=True)
class TableRow:
    """A row reads its cells by type, and refuses a bad one by naming the file, the row and the mend."""

    where: str
    cells: Mapping[str, str]

    def optional(self, column: str) -> str | None:
        return self.cells[column] or None

    def text(self, column: str) -> str:
        if not self.cells[column]:
            raise self.refusal(column, "Fill it in.")
        return self.cells[column]

    def parts(self, column: str, separator: str) -> tuple[str, ...]:
        return tuple(filter(None, (part.strip() for part in self.cells[column].split(separator))))

    def matching(self, column: str, pattern: str, mend: str) -> str | None:
        if self.cells[column] and not re.fullmatch(pattern, self.cells[column]):
            raise self.refusal(column, mend)
        return self.optional(column)

    def choice(self, column: str, choices: Collection[str]) -> str:
        if self.cells[column].lower() not in choices:
            raise self.refusal(column, f"Write one of: {', '.join(choices)}.")
        return self.cells[column].lower()

    def number(self, column: str) -> int:
        if not _NUMBER.fullmatch(self.cells[column]):
            raise self.refusal(column, "Write a whole number above 0 in full, in digits alone.")
        return int(self.cells[column])

    def optional_number(self, column: str) -> int | None:
        return self.number(column) if self.cells[column] else None

    def date(self, column: str) -> str:
        """Return the cell as an ISO date. The files leave out dashes, or a spreadsheet would rewrite it."""
        found = re.fullmatch(r"([0-9]{4})(?:-?([0-9]{2}))?(?:-?([0-9]{2}))?", self.cells[column])
        date = "-".join(filter(None, found.groups())) if found else ""
        if not is_real_date(date):
            mend = "Write a date in digits alone, year first: 20041209, 200412 or 2004."
            raise self.refusal(column, f"{mend} If a spreadsheet changes it, format the cell as General.")
        return date

    def refusal(self, column: str, mend: str) -> DeckbuilderError:
        cell = self.cells[column]
        fault = f'cannot be "{shortened(cell)}"' if cell else "is empty"
        return DeckbuilderError(f"{self.where}: {column} {fault}. {mend}")


def read_table(path: Path, columns: Collection[str]) -> list[TableRow]:
    """Return the rows that are not blank. Columns may stand in any order, among extra ones."""
    text = files.read_text(path, limits.LIST_BYTES)
    separator = max(_SEPARATORS, key=text.partition("\n")[0].count)
    lines: list[list[str]] = []
    try:
        for line in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True):
            lines.append([cell and " ".join(cell.split()) for cell in line])
    except csv.Error:
        message = f"{path}, row {len(lines) + 1}: not readable as CSV. Look for a stray quotation mark."
        raise DeckbuilderError(message) from None
    header = [name.lower() for name in lines[0]] if lines else []
    if wrong := [column for column in columns if header.count(column) != 1]:
        raise DeckbuilderError(f"{path}, row 1: these headings must each stand once: {', '.join(wrong)}.")
    numbered = enumerate(lines[1:], start=2)
    return [_row(f"{path}, row {number}", header, cells) for number, cells in numbered if any(cells)]


def write_table(path: Path, columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> None:
    # The mark at the start tells Excel that this is UTF-8.
    stream = io.StringIO()
    stream.write("\ufeff")
    header = dict.fromkeys((*columns, *(column for row in rows for column in row)))
    writer = csv.DictWriter(stream, header, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    files.write_text(path, stream.getvalue())


def _row(where: str, header: list[str], cells: list[str]) -> TableRow:
    if any(cells[len(header) :]):
        raise DeckbuilderError(
            f"{where}: more cells than headings. Put text with a comma in quotation marks."
        )
    if max(map(len, cells)) > limits.TEXT_CHARACTERS:
        raise DeckbuilderError(f"{where}: a cell is over {limits.TEXT_CHARACTERS:,} characters. Shorten it.")
    return TableRow(where, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False)))
