"""This module keeps the marks and comments that the teacher types, in the workbook or on the page.

Each row of a workbook ends with a code, under which the book has what the row showed. So a cell that she
changed is told from one that she left, in any language and order. No entry is ever deleted.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import multimode

import msgspec

from deckbuilder.core import files, limits
from deckbuilder.core.digests import digest
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.locks import locked
from deckbuilder.core.messages import message
from deckbuilder.core.text import first_few, folded
from deckbuilder.lists.formats.sheet import Cell, Line, column_letter
from deckbuilder.lists.formats.workbooks import read_workbook
from deckbuilder.lists.values.cells import guarded, is_error, tidy_text
from deckbuilder.review.students import MARK, NUMBER, OUT_OF, Student

FOLDER, BOOK, WORKBOOK = "review", "marks.json", "review.xlsx"
NAME, SPECIES = "#name", "#species"
_LOCK_WAIT_SECONDS = 30


class Entry(msgspec.Struct):
    """An entry is one cell as it was typed for the student who has these keys. Empty text clears it."""

    keys: set[str]
    column: str
    text: str
    # A typed mark stays out of what it was given out of.
    out_of: str


class WrittenRow(msgspec.Struct):
    """A written row is a student's row of a workbook, as it was written."""

    keys: set[str]
    # This is a digest of the name and the species, which shows whether the row still has its own code.
    label: str
    # This maps each heading to its name in `cells`, to NAME or SPECIES, or else to nothing.
    columns: dict[str, str]
    cells: dict[str, str]
    # These are the changes taken from each file that has the row, as two copies may be marked apart.
    taken: dict[str, dict[str, str]] = {}


class MarkBook(msgspec.Struct):
    entries: list[Entry] = []
    rows: dict[str, WrittenRow] = {}

    def enter(self, code: str, column: str, text: str) -> None:
        row, text = self.rows[code], tidy_text(text)
        if column == MARK and NUMBER.fullmatch(text):
            text = text.replace(",", ".")
        self.entries.append(Entry(row.keys, column, text, row.cells[OUT_OF]))

    def take(self, content: bytes, path: Path, file: str = "") -> list[str] | None:
        """Enter a workbook's changed cells, and return any notice. One with no known code gives None.

        `file` names a copy that is not the one in the output folder.
        """
        for sheet in read_workbook(content, path):
            if codes := {line: code for line in sheet.lines for code in line.texts if code in self.rows}:
                unread = [
                    number
                    for number, code, cells in self._rows_in(sheet.lines, codes)
                    if not (code and self._take_cells(code, cells, file))
                ]
                return [message("review.rows_not_read", rows=first_few(unread, 20))] if unread else []
        return None

    def _rows_in(
        self, lines: Sequence[Line], codes: dict[Line, str]
    ) -> Iterator[tuple[int, str | None, dict[str, Cell]]]:
        """Yield each row's number, its code if that is beyond doubt, and the teacher's cells by name."""
        columns = self.rows[next(iter(codes.values()))].columns
        header = max(lines, key=lambda line: len(columns.keys() & map(_text, line.cells)))
        indexes: dict[str, int] = {}
        for index in range(max(len(line.cells) for line in lines)):
            heading = _text(header.cell(index))
            if not heading or heading in map(_text, header.cells[:index]):
                heading = f"{heading} ({column_letter(index)})".strip()
            indexes[columns.get(heading, heading)] = index
        name, species, _ = (indexes.pop(each, None) for each in (NAME, SPECIES, ""))
        body = lines[lines.index(header) + 1 :]
        labels = {line: _label(_text(line.cell(name)), _text(line.cell(species))) for line in body}
        # Sorting only some columns parts the codes from their rows. A name must then fit one row alone.
        is_in_order = all(self.rows[code].label == labels.get(line) for line, code in codes.items())
        by_label, counts = {self.rows[code].label: code for code in codes.values()}, Counter(labels.values())
        for line, label in labels.items():
            code = codes.get(line) if is_in_order else by_label.get(label) if counts[label] == 1 else None
            yield line.number, code, {column: line.cell(index) for column, index in indexes.items()}

    def _take_cells(self, code: str, cells: dict[str, Cell], file: str) -> bool:
        """Enter one row's changed cells, and return whether all could be read."""
        row, is_whole, source = self.rows[code], True, digest(file)
        for column, cell in cells.items():
            # A spreadsheet turns 7/10 into a date.
            if cell.kind == "formula" or is_error(cell.text) or (cell.kind, column) == ("date", MARK):
                is_whole = False
            elif _text(cell) != (row.cells | row.taken.get(source, {})).get(column, ""):
                self.enter(code, column, _text(cell))
                row.taken.setdefault(source, {})[column] = _text(cell)
        return is_whole

    def fill(self, students: Sequence[Student]) -> list[str]:
        """Give each student the cells that were typed, and return a notice of any that fit nobody."""
        latest: dict[tuple[int | None, frozenset[str], str], Entry] = {}
        owners = {key: place for place, student in enumerate(students) for key in student.keys}
        for entry in self.entries:
            best = multimode(owners[key] for key in entry.keys if key in owners)
            owner = best[0] if len(best) == 1 else None
            latest[owner, frozenset(entry.keys if owner is None else ()), entry.column] = entry
            if owner is not None:
                # The entry then outlasts a further correction or answer.
                entry.keys = entry.keys | students[owner].keys
                students[owner].ever_typed.setdefault(entry.column, []).append(entry.text)
        typed = {key: entry for key, entry in latest.items() if entry.text}
        for (owner, _, column), entry in typed.items():
            if owner is not None:
                if column == MARK and (owner, frozenset(), OUT_OF) not in typed:
                    students[owner].cells[OUT_OF] = entry.out_of
                students[owner].cells[column] = entry.text
        absent = {keys for owner, keys, _ in typed if owner is None}
        return [message("review.marks_without_answer", count=len(absent))] if absent else []

    def register(self, student: Student, columns: dict[str, str]) -> None:
        """Remember the row that is about to be written, and give the student its code."""
        row = WrittenRow(student.keys, _label(student.name, student.species), columns, dict(student.cells))
        typed = sum(not entry.keys.isdisjoint(row.keys) for entry in self.entries)
        student.code = f"r{digest((sorted(row.keys), row.label, columns, row.cells, typed), 11)}"
        self.rows.setdefault(student.code, row)


@contextmanager
def open_mark_book(out_folder: Path) -> Iterator[MarkBook]:
    """Yield the book of an output folder, and save it if the block changes it."""
    path = out_folder / FOLDER / BOOK
    with locked(out_folder / ".marks.lock", _LOCK_WAIT_SECONDS, message("files.busy", path=path)):
        content = files.read_bytes(path, limits.DECK_BYTES) if path.exists() else b"{}"
        try:
            book, before = (msgspec.json.decode(content, type=MarkBook) for _ in range(2))
        except msgspec.MsgspecError:
            raise DeckbuilderError(message("review.damaged", path=path)) from None
        yield book
        if book != before:
            files.write_bytes(path, msgspec.json.encode(book))


def _text(cell: Cell) -> str:
    """Return the cell's text, without the apostrophe that kept it from running as a formula."""
    text = tidy_text(cell.unrounded or cell.text)
    return text[1:] if text.startswith("'") and guarded(text[1:]) == text else text


def _label(name: str, species: str) -> str:
    return digest((folded(name), folded(species)), 12)
