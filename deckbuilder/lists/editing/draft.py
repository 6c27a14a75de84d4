"""This module holds a text list while it is edited, as rows of fields exactly as they were written."""

import codecs
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import folded
from deckbuilder.lists.editing.writing import separator_for
from deckbuilder.lists.formats import delimited
from deckbuilder.lists.formats.encodings import decode_list
from deckbuilder.lists.formats.sheet import Line
from deckbuilder.lists.formats.workbooks import is_workbook
from deckbuilder.lists.reading import read_table
from deckbuilder.lists.rows import Row, RowProblem, SpeciesList
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.structure.plain_lists import without_bullet
from deckbuilder.lists.structure.table import open_table
from deckbuilder.lists.values.names import split_comment


class Draft:
    """A draft holds a text list's bytes, which need not be on disk yet."""

    def __init__(self, stored: bytes, path: Path, shape: ListShape) -> None:
        self.stored = stored
        self.table = open_table(stored, path, shape)
        if self.table.decoded is None or is_workbook(stored):
            raise DeckbuilderError(message("list_edits.is_workbook", path=path))
        self._text, self._encoding = self.table.decoded

    @cached_property
    def content(self) -> SpeciesList:
        return read_table(self.table)

    def has_species(self, name: str) -> bool:
        entries: list[Row | RowProblem] = [*self.content.rows, *self.content.problems]
        return any(folded(each.species or "") == folded(name) for each in entries)

    def line(self, number: int) -> Line:
        """Return the line of that number, or raise an error unless it holds exactly one card."""
        lines, where = [line for line in self.table.body if line.number == number], self.table.where(number)
        if not lines:
            raise DeckbuilderError(message("list_edits.no_card", place=where))
        if len(lines) > 1:
            raise DeckbuilderError(message("list_edits.several_names", place=where))
        return lines[0]

    def raw_rows(self) -> list[list[str]]:
        return list(delimited.raw_rows(self._text, self.table.separator, self.table.path))

    def with_new_row(self, cells: Mapping[str, str], refusal: str) -> "Draft":
        """Return a draft that ends with a row of these guarded cells, which must give a card."""
        after = self.with_cells(len(self.raw_rows()) + 1, cells)
        if len(after.content.rows) <= len(self.content.rows):
            raise DeckbuilderError(refusal)
        return after

    def with_cells(self, number: int, cells: Mapping[str, str]) -> "Draft":
        """Return a draft with these guarded cells in one row, and any column or header that they need."""
        table, rows = self.table, self.raw_rows()
        rows += [[""] * (table.header.width if table.header else 1)] * (number > len(rows))
        separator, indexes = table.separator, dict(table.layout.indexes)
        new_columns = [column for column, text in cells.items() if text and column not in indexes]
        headings = rows[table.header.number - 1] if table.header else []
        if new_columns and not table.header:
            _place(headings, indexes["species"], "species")
        if new_columns and separator == delimited.NO_SEPARATOR:
            # A plain list becomes a table, in which its comments get a column.
            separator, numbers = separator_for(table.path), {line.number for line in table.body}
            for line in (each for each in table.lines if each.number in numbers):
                parts = split_comment(without_bullet(line.cells[0].text, table.shape))
                rows[line.number - 1] = [delimited.quoted(part, separator) for part in parts if part]
            headings += ["#"] * any(len(fields) > 1 for fields in rows)
        width = max([len(headings), *(len(line.cells) for line in table.body)])
        for index, column in enumerate(new_columns, width):
            indexes[column] = index
            _place(headings, index, column)
        # "Name" is read as the common name only while its cells name the species, so it is renamed.
        title = table.layout.headings.get("common_name")
        if "common_name" in cells and title and title.key == "name":
            _place(headings, indexes["common_name"], "common_name")
        for column in cells.keys() & indexes.keys():
            _place(rows[number - 1], indexes[column], delimited.quoted(cells[column], separator))
        if new_columns and not table.header:
            rows.insert(table.body[0].number - 1, headings)
        return self.with_rows(rows, number, separator)

    def with_rows(self, rows: list[list[str]], changed: int = 0, separator: str | None = None) -> "Draft":
        """Return a draft of these rows, or raise an error if any but the changed one would be read anew."""
        ending = delimited.line_end(self._text)
        lines = ((separator or self.table.separator).join(fields) + ending for fields in rows)
        text = delimited.declaration(self._text)[0] + "".join(lines)
        after = Draft(self._encoded(text), self.table.path, self.table.shape)
        if not card_rows(self.content, without=changed) <= card_rows(after.content):
            raise DeckbuilderError(message("list_edits.alters_other_rows", path=self.table.path))
        return after

    def _encoded(self, text: str) -> bytes:
        """Return the text in the file's own encoding if it reads back from that, or else in UTF-8."""
        with suppress(UnicodeEncodeError):
            encoded = text.encode(self._encoding)
            if (again := decode_list(encoded, self.table.shape.vocabulary)) and again.text == text:
                return encoded
        return codecs.BOM_UTF8 + text.encode("utf-8")


def card_rows(content: SpeciesList, without: int = 0) -> Counter[Row]:
    """Return the list's rows without their places, except for the row of that number."""
    return Counter(row.cells for row in content.rows if row.number != without)


def _place(fields: list[str], index: int, field: str) -> None:
    fields += [""] * (index + 1 - len(fields))
    fields[index] = field
