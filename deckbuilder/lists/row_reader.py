"""This module turns one line of a table into a row.

A teacher's own list is soon mended, so a cell that cannot be read leaves its row out. In a class's list, only
that cell is left out.
"""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

from deckbuilder.core.memo import copy_with
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import folded, shortened
from deckbuilder.deck.cards import RELEASE_MARK
from deckbuilder.lists.fields import find_conventions, parse_field
from deckbuilder.lists.formats.delimited import NO_SEPARATOR
from deckbuilder.lists.formats.sheet import Cell, Line
from deckbuilder.lists.rows import Row, RowProblem, RowType
from deckbuilder.lists.shape import columns_of, figure_fields
from deckbuilder.lists.structure.header import is_note, is_species
from deckbuilder.lists.structure.table import Table
from deckbuilder.lists.values.cells import LEAVE_UNKNOWN, UNCONFIRMED, CellError, content, is_error, tidy_text
from deckbuilder.lists.values.names import is_identifier, listed_name, looks_scientific, name_pair
from deckbuilder.lists.values.numbers import upper_end
from deckbuilder.lists.values.personal import (
    is_likely_person,
    may_be_person,
    quoted_cell,
    without_addresses,
    without_emails,
)

_TEXT_CARD_COLUMNS = ("title", "text", "picture", "picture_credit")
# These print as they are, so a web address in them is only text.
_PROSE = ("fact", "text", "picture_credit", "footer")


@lru_cache(maxsize=2)
def _known_rows(*table: object) -> dict[object, Row]:
    """Return the store of rows, by line, that all versions of a table share while they are read alike."""
    return {}


class RowReader:
    """A row reader reads the lines of one table, and collects the warnings about them."""

    def __init__(self, table: Table) -> None:
        self.warnings: list[str] = []
        # These are the numbers of the rows in which a range was read as its upper end.
        self.range_rows: list[int] = []
        self._table, self._shape, self._indexes = table, table.shape, table.layout.indexes
        self._vocabulary, self._conventions = table.shape.vocabulary, find_conventions(table)
        self._fields = figure_fields(self._shape)
        self._columns = [c for c in columns_of(self._shape) if c not in ("species", "type", "title", "text")]
        # Some programs end every row with a separator, so only a row that is wider than the others is odd.
        self._least_width = min(line.width for line in table.body) if len(table.body) > 1 else 0
        # Besides the line itself, a row depends on these alone. Whatever `_read` looks at belongs here.
        layout = self._indexes, table.layout.is_class_list, [each.key for each in table.layout.columns]
        notation = table.header, table.separator, table.counts_from_1904, self._least_width, self._conventions
        self._known = _known_rows(table.shape, table.path, table.place, repr((layout, notation)))

    def read(self, line: Line, picture: Path | None) -> Row | RowProblem | None:
        """Return the line's row, or why it has none. `picture` is the file that its cell names just now.

        A line that was read before without a remark gives the very same row, unless it has moved.
        """
        key, remarks = (line.cells, line.width, picture), len(self.warnings) + len(self.range_rows)
        row = self._known.get(key) or self._read(line)
        if isinstance(row, Row) and remarks == len(self.warnings) + len(self.range_rows):
            if row.number != line.number:
                row = copy_with(row, number=line.number, where=self._table.where(line.number))
            self._known[key] = row
        return row

    def _read(self, line: Line) -> Row | RowProblem | None:
        """Read a line. A note, a total or an empty line gives None."""
        # A sentence alone in a column of text belongs to a card whose other cells are missing.
        has_text = any(line.cell(self._indexes.get(column)).text for column in ("fact", "title", "text"))
        if not has_text and is_note(line, self._shape, in_columns=len(self._indexes) > 1):
            self._warn(line, message("list_rows.taken_for_note", text=shortened(line.texts[0])))
            return None
        errors: dict[str, str] = {}
        texts = self._texts(line, errors)
        name = self._name(line, texts)
        # An unused "Name" may be all that says which species a row was meant for.
        names = (line.cell(each.index).text for each in self._table.layout.columns if each.key == "name")
        is_empty = not (name or texts.keys() - {"type", "species"} or any(names))
        if not errors and (is_empty or self._is_total(name or line.texts[0])):
            return None
        row_type, is_class_list = self._type(line, texts, name, errors), self._table.layout.is_class_list
        columns = self._columns if row_type == "species" else _TEXT_CARD_COLUMNS
        if row_type != "species":
            name, texts = "", {"title": texts.pop("species", ""), "text": texts.pop("fact", ""), **texts}
            if not texts["title"]:
                errors["type"] = message("list_rows.no_title", type=row_type)
        elif not name and "species" not in errors and (is_class_list or not errors):
            is_text_card = "title" in texts or "text" in texts
            errors["species"] = (
                message("list_rows.no_type") if is_text_card else message("list_rows.no_species")
            )
        elif self._is_authors_name(name, texts.get("author", "")):
            name, errors["species"] = "", message("list_rows.species_is_person")
        where = self._table.where(line.number)
        if shifted := self._shifted_cells_message(line):
            return RowProblem(line.number, where, shifted, name or None, texts.get("author"))
        values = self._values(line, name, {c: texts[c] for c in columns if texts.get(c)}, errors)
        if errors and not (is_class_list and name and "type" not in errors):
            return RowProblem(line.number, where, joined(errors.values()), name or None, texts.get("author"))
        for error in errors.values():
            self._warn(line, message("list_rows.cell_left_out", reason=error))
        used = (*columns, "author")
        if unused := [c for c in (*self._columns, "title", "text") if texts.get(c) and c not in used]:
            cells = [quoted_cell(column, texts[column]) for column in unused]
            self._warn(line, message("list_rows.cells_unused", cells=cells))
        identifier = next((each for each in self._identifiers(texts) if name and each != name), None)
        typed = self._typed(line)
        return Row(
            line.number, where, row_type, name, identifier=identifier, typed=typed, unread=errors, **values
        )

    def _texts(self, line: Line, errors: dict[str, str]) -> dict[str, str]:
        """Return what each filled cell says, without addresses. What cannot be read is added to `errors`."""
        texts = {}
        for column in self._indexes:
            cell = self._table.cell(line, column)
            if column == "unit" or not cell.text:
                continue
            # "Nil" and "Na" are people's names too.
            empty_words = self._vocabulary.words("nobody" if column in ("author", "surname") else "unknown")
            try:
                text = content(cell, empty_words)
            except CellError as error:
                errors[column] = error.about(quoted_cell(column, cell.text))
                continue
            if bare := self._without_addresses(line, column, text):
                texts[column] = bare
            elif text and column == "species":
                errors[column] = message("list_rows.species_is_address")
            elif is_error(cell.text.strip()):
                self._warn(line, message("list_cells.read_as_empty", cell=quoted_cell(column, cell.text)))
        if folded(texts.get("picture", "")) == LEAVE_UNKNOWN:
            del texts["picture"]
        if "author" in texts and (surname := texts.pop("surname", "")):
            texts["author"] += f" {surname}"
        if " " in texts.get("group", "") and is_likely_person(texts["group"], self._shape):
            del texts["group"]  # It is a team of pupils.
        return texts

    def _without_addresses(self, line: Line, column: str, text: str) -> str:
        bare = without_emails(text) if column in _PROSE else without_addresses(text)
        if bare == text or column == "qr_url":
            return text
        if column in ("pmid", "doi"):
            with suppress(CellError):
                return str(parse_field(column, Cell(text), self._conventions, self._table))
        if column == "picture":
            return ""  # It may name an upload, which is looked for later.
        if bare or column != "species":
            self._warn(line, message("list_rows.address_left_out", column=column))
        return bare

    def _identifiers(self, texts: dict[str, str]) -> list[str]:
        """Return the row's accession and tax id. A herbarium's accession number is neither."""
        accession, tax_id = (listed_name(texts.get(column, "")) for column in ("accession", "tax_id"))
        return [each for each in ("" if accession.isdigit() else accession, tax_id) if is_identifier(each)]

    def _name(self, line: Line, texts: dict[str, str]) -> str:
        """Return the name to look up: the species cell, or else the common name, or else an id."""
        typed = texts.get("species") or texts.get("common_name") or next(iter(self._identifiers(texts)), "")
        name, genus = listed_name(typed), texts.get("genus", "")
        if genus and "species" in texts and not is_identifier(name):
            first, _, rest = name.partition(" ")
            has_genus = rest and (folded(first) == folded(genus) or first.endswith("."))
            if not has_genus and (first.islower() or not (rest or self._shape.species_named(name))):
                return listed_name(f"{genus} {name}")
        pair = name_pair(name) or (name_pair(re.sub(", ?", ": ", name)) if "," in name else None)
        return self._name_in_pair(line, name, pair) if pair else name

    def _name_in_pair(self, line: Line, name: str, pair: tuple[str, str]) -> str:
        """Return what to look up for "lion (Ana)". The other part may be a synonym, a variety or a pupil."""
        named = self._shape.species_named
        species = list(map(named, pair))
        is_person = {each: may_be_person(each, self._shape) for each in pair}
        if not any(species) and any(is_person.values()):
            organisms = (each for each in pair if looks_scientific(each) or named(each.rpartition(" ")[2]))
            likely = [each for each in organisms if not is_person[each]]
            species = [each if each in likely else None for each in pair]
        if species[0] == species[1]:
            return name
        kept, other = pair if species[0] else pair[::-1]
        if all(species):
            self._warn(
                line, message("list_rows.two_species", text=shortened(name), one=species[0], other=species[1])
            )
            # In "Robin - lion", Robin is who chose it.
            return other if is_person[kept] and not is_person[other] else name
        if is_person[other]:
            self._warn(line, message("list_rows.part_read", text=shortened(kept)))
            return kept
        # The whole of "kiwi (fruit)" is a known name.
        if not (looks_scientific(other) or named(name)):
            self._warn(line, message("list_rows.unknown_synonym", text=shortened(other), species=kept))
        return name

    def _is_total(self, text: str) -> bool:
        """Return whether the text is a word such as "Total", alone or as in "Total: 24 species"."""
        return folded(re.sub(r"\s*:\s*[0-9].*", "", text)) in self._vocabulary.words("total")

    def _is_authors_name(self, name: str, author: str) -> bool:
        """Return whether the pupil answered with their own name, or swapped the two answers."""
        if not name or not author or self._shape.species_named(name):
            return False
        is_swapped = " " in name and is_likely_person(name, self._shape) and self._shape.species_named(author)
        return bool(is_swapped) or set(folded(name).split()) <= set(folded(author).split())

    def _type(self, line: Line, texts: dict[str, str], name: str, errors: dict[str, str]) -> RowType:
        if "type" not in texts:
            return "species"
        row_type = self._vocabulary.meanings("types").get(folded(texts["type"]))
        has_text = texts.keys() & {"title", "text"}
        # A database calls a sighting of a species an event too.
        if row_type == "species" or (row_type and (has_text or not is_species(name, self._shape))):
            return cast(RowType, row_type)
        if not name or has_text:
            errors["type"] = message("list_cells.unknown_type", cell=quoted_cell("type", texts["type"]))
        else:
            self.warnings.append(message("lists.types_unused", place=self._table.place))
        return "species"

    def _shifted_cells_message(self, line: Line) -> str:
        """Return a message if a separator typed inside a cell has shifted the later cells."""
        separator, header = self._table.separator, self._table.header
        if not header or not line.width or separator == NO_SEPARATOR:
            return ""
        width, headed = line.width, header.width
        if len(line.cells) == 1 and line.cells[0].text.count(separator) >= max(2, headed - 1):
            return message("list_rows.in_one_cell")
        if len(line.cells) > headed:
            return message("list_rows.too_many_cells", cells=width, headings=headed, separator=separator)
        # In "Lays eggs, and clucks" a space and a small letter follow the comma, as they do in no other cell.
        spaced = [at for at, cell in enumerate((*header.cells, *line.cells)) if cell.text.startswith(" ")]
        prose = {self._indexes.get(column) for column in _PROSE}
        for index, (before, cell) in enumerate(pairwise(line.cells)):
            is_first_space = spaced[:1] == [len(header.cells) + index + 1]
            if index in prose and before.text and is_first_space and cell.text[1:2].islower():
                text = shortened(without_addresses(cell.text.strip()))
                return message("list_rows.cell_goes_on", text=text, separator=separator)
        if width > max(headed, self._least_width) and len(line.texts) > 1:
            self._warn(line, message("list_rows.extra_cells", separator=separator))
        return ""

    def _values(self, line: Line, name: str, texts: dict[str, str], errors: dict[str, str]) -> dict[str, Any]:
        """Return the row's fields, by name. What cannot be read is added to `errors`."""
        unknown = {c for c in self._fields if c in texts and folded(texts[c]) == LEAVE_UNKNOWN}
        date = texts.get("first_publication", "")
        values: dict[str, Any] = {
            "left_unknown": frozenset(self._fields[column] for column in unknown),
            "unconfirmed": date.endswith(UNCONFIRMED),
            "is_release": date.endswith(RELEASE_MARK),
            "figures": {},
        }
        conventions = self._conventions
        if unit := self._vocabulary.size_unit(self._table.cell(line, "unit").text[:40].strip()):
            conventions = replace(conventions, factors={**conventions.factors, "genome_size": Fraction(unit)})
        for column in (column for column in texts if column not in unknown):
            cell = Cell(texts[column], self._table.cell(line, column).kind)
            try:
                value = parse_field(column, cell, conventions, self._table, name)
            except CellError as error:
                errors[column] = error.about(quoted_cell(column, cell.text))
                continue
            target = values["figures"] if isinstance(value, Decimal) else values
            target[self._fields.get(column, column)] = value
            if isinstance(value, Decimal) and upper_end(texts[column], self._vocabulary):
                self.range_rows.append(line.number)
        return values

    def _typed(self, line: Line) -> dict[str, str]:
        cells = {c: self._table.cell(line, c).text[:200] for c in (*self._fields, "pmid", "doi")}
        return {c: text for c, cell in cells.items() if cell and (text := without_addresses(tidy_text(cell)))}

    def _warn(self, line: Line, warning: str) -> None:
        self.warnings.append(joined([self._table.where(line.number), warning], ": "))
