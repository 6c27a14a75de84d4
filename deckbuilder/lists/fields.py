"""This module turns a cell of a known column into the value of a row's field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from deckbuilder.deck.cards import RELEASE_MARK
from deckbuilder.deck.items import ADULT_MASS, GC_CONTENT
from deckbuilder.lists.formats.sheet import Cell
from deckbuilder.lists.shape import figure_fields
from deckbuilder.lists.structure.table import Table
from deckbuilder.lists.values import dates, identifiers, numbers
from deckbuilder.lists.values.cells import UNCONFIRMED, CellError, without_footnotes


@dataclass(frozen=True)
class Conventions:
    """The conventions say how one list writes its numbers and dates."""

    # This maps a column whose heading gives a unit to the factor for its bare numbers.
    factors: Mapping[str, Fraction] = field(default_factory=dict)
    decimal_mark: str | None = None
    # No cell proves a decimal mark, but the headings' language and the separator both suit a point.
    expects_point: bool = False
    date_order: dates.Order | None = None


def find_conventions(table: Table) -> Conventions:
    """Return the conventions that the table's headings state, or that its unambiguous cells prove."""
    headings, vocabulary = table.layout.headings, table.shape.vocabulary

    def typed(*columns: str) -> list[str]:
        cells = (table.cell(line, column) for column in columns for line in table.body)
        return [without_footnotes(cell.text[:200]) for cell in cells if cell.text and cell.kind == "text"]

    marks = numbers.decimal_marks(typed("genome_size", *table.shape.own_items), vocabulary)
    marks = marks or numbers.decimal_marks(typed("coding_genes"), vocabulary, are_whole=True)
    if table.layout.is_form:
        marks = set()  # One student's decimal mark says nothing of another's.
    orders = dates.orders_shown(typed("first_publication"), vocabulary)
    orders |= {heading.date_order for heading in headings.values() if heading.date_order}
    # Spreadsheets separate cells by semicolons where the comma is the decimal mark.
    expects_comma = table.separator == ";" or any(each.decimal_mark == "," for each in headings.values())
    return Conventions(
        factors={column: heading.factor for column, heading in headings.items() if heading.factor},
        decimal_mark=next(iter(marks)) if len(marks) == 1 else None,
        expects_point=not marks and not expects_comma,
        date_order=next(iter(orders)) if len(orders) == 1 else None,
    )


def parse_field(
    column: str, cell: Cell, conventions: Conventions, table: Table, species: str = ""
) -> str | int | Decimal | Path:
    """Return the value of a cell that is not empty. The row's species may settle an ambiguous size."""
    shape = table.shape
    text = cell.text if column in ("fact", "text", "picture") else " ".join(cell.text.split())
    is_figure, vocabulary = column in figure_fields(shape), shape.vocabulary
    if cell.kind == "date" and (is_figure or column == "pmid") and column != "first_publication":
        raise CellError("list_cells.became_date")
    if column == shape.priority.key != "generation":
        return identifiers.parse_level(text, shape.priority)
    item = shape.own_items.get(column)
    if is_figure and not (item and item.unit and text.endswith(item.unit)):
        text = without_footnotes(text)
    stored_mark = "." if cell.kind == "number" else None
    expected_mark = "." if conventions.expects_point and "," not in text else None
    mark, factor = stored_mark or conventions.decimal_mark or expected_mark, conventions.factors.get(column)
    match column:
        case "genome_size":
            reference = shape.reference_size(species) if species and not mark else None
            return numbers.parse_size(text, int(factor or numbers.MEGABASE), mark, vocabulary, reference)
        case "coding_genes":
            return numbers.parse_count(text, stored_mark, vocabulary, in_thousands=bool(factor))
        case "chromosomes":
            return numbers.parse_chromosomes(text, stored_mark or conventions.decimal_mark, vocabulary)
        case "gc_content" if item == GC_CONTENT:
            return numbers.parse_percentage(text, vocabulary)
        case "first_publication":
            date = text.removesuffix(UNCONFIRMED).removesuffix(RELEASE_MARK)
            return dates.parse_date(date, vocabulary, conventions.date_order, table.counts_from_1904)
        case "generation":
            return identifiers.parse_generation(text, vocabulary)
        case "pmid":
            return identifiers.parse_pmid(text)
        case "doi":
            return identifiers.parse_doi(text)
        case "qr_url" if not item:
            return identifiers.parse_qr_url(text)
        case "picture":
            return identifiers.parse_picture(text, table.path.parent)
    if not item:
        return text
    figure = numbers.upper_end(text, vocabulary) or text
    number = numbers.read_number(figure, vocabulary)
    if item == ADULT_MASS and number and not (number.unit or factor):
        raise CellError("list_cells.mass_without_unit")
    value = numbers.parse_figure(figure, item.unit, factor or Fraction(1), mark, vocabulary)
    if item.is_built_in and value <= 0:
        raise CellError("list_cells.not_above_zero")
    return value
