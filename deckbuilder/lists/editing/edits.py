"""This module defines the edits of a list. Each turns one draft into the next."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import folded, shortened
from deckbuilder.deck.cards import RELEASE_MARK
from deckbuilder.deck.items import ADULT_MASS
from deckbuilder.deck.units import converted, in_mass_unit
from deckbuilder.lists.editing.draft import Draft
from deckbuilder.lists.editing.writing import Value
from deckbuilder.lists.fields import Conventions, find_conventions, parse_field
from deckbuilder.lists.formats.sheet import Cell
from deckbuilder.lists.shape import columns_of, figure_fields, require_column
from deckbuilder.lists.structure.table import Table
from deckbuilder.lists.values.cells import LEAVE_UNKNOWN, UNCONFIRMED, CellError, content, guarded, tidy_text
from deckbuilder.lists.values.names import listed_name
from deckbuilder.lists.values.numbers import MEGABASE
from deckbuilder.lists.values.personal import has_email, quoted_cell

_PAPER_COLUMNS = ("first_publication", "pmid", "doi")
_AMBIGUOUS_NUMBER = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


@dataclass(frozen=True)
class AddSpecies:
    name: str

    def apply(self, draft: Draft) -> Draft:
        name = checked_name(self.name)
        if draft.has_species(name):
            raise DeckbuilderError(message("list_edits.listed_already", name=name))
        refusal = message("list_edits.not_read_as_species", name=name)
        return draft.with_new_row({"species": guarded(name)}, refusal)


@dataclass(frozen=True)
class AddTextCard:
    """This edit adds an Event or Progress card, from its type, title and text."""

    cells: Mapping[str, str]

    def apply(self, draft: Draft) -> Draft:
        cells = {column: guarded(tidy_text(text)) for column, text in self.cells.items()}
        return draft.with_new_row(cells, message("making.text_card_refused"))


@dataclass(frozen=True)
class RemoveRow:
    """This edit removes a row, good or bad. The rows below it move up by one."""

    row: int

    def apply(self, draft: Draft) -> Draft:
        rows = draft.raw_rows()
        del rows[draft.line(self.row).number - 1]
        return draft.with_rows(rows, changed=self.row)


@dataclass(frozen=True)
class SetCells:
    """This edit sets cells by column, and adds any column that is missing. None or "" empties a cell.

    A figure is in its item's unit unless it has one, whatever the header says, and one that cannot be read is
    refused. A list without a header gains one, which moves its rows down by one.
    """

    row: int
    cells: Mapping[str, Value]
    # This is the cards' decimal mark, so that a figure can be typed as it is printed.
    decimal_mark: str | None = None

    def apply(self, draft: Draft) -> Draft:
        line = draft.line(self.row)
        row = next((row for row in draft.content.rows if row.number == self.row), None)
        given = dict(self.cells)
        # Naming a paper settles it, so a guessed one or a release must go.
        if row and (row.unconfirmed or row.is_release) and (given.get("pmid") or given.get("doi")):
            given = dict.fromkeys(_PAPER_COLUMNS) | given
        # A row whose only name is its everyday one must stay that species.
        if row and "common_name" in given and not draft.table.cell(line, "species").text.strip():
            given = {"species": row.species} | given
        cells = {column: self._cell_text(draft.table, column, value) for column, value in given.items()}
        after = draft.with_cells(self.row, cells)
        if len(after.content.problems) > len(draft.content.problems):
            known = {problem.message for problem in draft.content.problems}
            new = [problem.message for problem in after.content.problems if problem.message not in known]
            raise DeckbuilderError(
                message("list_edits.would_be_left_out", place=draft.table.where(self.row)), new
            )
        return after

    def _cell_text(self, table: Table, column: str, value: Value) -> str:
        """Return the text that gives this value in the table's column."""
        shape = table.shape
        require_column(column, shape, table.where(self.row))
        text = "" if value is None else tidy_text(str(value))
        is_figure = column in figure_fields(shape)
        if (is_figure or column in _PAPER_COLUMNS) and not text.strip("-–—"):
            return ""
        conventions = Conventions(decimal_mark=self.decimal_mark, expects_point=True)
        try:
            text = content(Cell(text if is_figure else guarded(text)), shape.vocabulary.words("unknown"))
            if column == "species":
                text = checked_name(text)
            if not text or folded(text) == LEAVE_UNKNOWN or text.endswith((UNCONFIRMED, RELEASE_MARK)):
                return guarded(text)
            parsed = parse_field(column, Cell(text), conventions, table)
        except CellError as error:
            reason = error.about(quoted_cell(column, text))
            raise DeckbuilderError(joined([table.where(self.row), reason], ": ")) from None
        if isinstance(parsed, Decimal) or column == "genome_size":
            return _figure_text(table, column, Decimal(str(parsed)))
        return guarded(str(parsed) if is_figure else text)


@dataclass(frozen=True)
class RestoreCells:
    """This edit puts back exactly what these cells held, even if it cannot be read."""

    row: int
    cells: Mapping[str, str]

    def apply(self, draft: Draft) -> Draft:
        return draft.with_cells(draft.line(self.row).number, self.cells)

    @classmethod
    def undoing(cls, row: int, before: Draft, after: Draft) -> "RestoreCells":
        """Return the edit that puts back the cells which differ. A new header has moved the row down."""
        moved = row + len(after.table.lines) - len(before.table.lines)
        old, new = before.line(row), after.line(moved)
        cells = {column: before.table.cell(old, column).text for column in columns_of(before.table.shape)}
        return cls(moved, {c: text for c, text in cells.items() if text != after.table.cell(new, c).text})


Edit = AddSpecies | AddTextCard | RemoveRow | SetCells | RestoreCells


def checked_name(text: str) -> str:
    name = listed_name(tidy_text(text))
    if not folded(name) or len(name) > limits.TEXT_CHARACTERS or has_email(name):
        raise DeckbuilderError(message("list_edits.not_a_name", text=shortened(text)))
    return name


def _figure_text(table: Table, column: str, value: Decimal) -> str:
    """Return the figure as its neighbours are written: in the column's unit, with the list's decimal mark."""
    conventions, item = find_conventions(table), table.shape.own_items.get(column)
    factor = conventions.factors.get(column) or Fraction(1 if item else MEGABASE)
    figure, unit = converted(value, 1 / factor), ""
    # The cell needs a unit of its own where the column's would round it, or where each row has another.
    if converted(figure, factor) != value or (not item and "unit" in table.layout.indexes):
        figure, unit = value, item.unit if item else "bp"
    if item == ADULT_MASS and conventions.factors.get(column, 1) == 1:
        figure, unit = in_mass_unit(value)
    text = f"{figure:f}"
    # A fourth decimal shows that the mark does not group thousands.
    if _AMBIGUOUS_NUMBER.fullmatch(text) and not (item and conventions.expects_point):
        text += "0"
    mark = conventions.decimal_mark or ("." if conventions.expects_point else ",")
    return f"{text.replace('.', mark)} {unit}".strip()
