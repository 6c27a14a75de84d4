"""This module writes a species list that reads back unchanged, and in which no cell runs as a formula."""

import codecs
import errno
import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.cards import RELEASE_MARK
from deckbuilder.deck.items import ENGLISH
from deckbuilder.lists.formats.delimited import quoted
from deckbuilder.lists.formats.sheet import Cell
from deckbuilder.lists.rows import Row
from deckbuilder.lists.shape import STANDARD_SHAPE, ListShape, columns_of, figure_fields
from deckbuilder.lists.structure.table import Table
from deckbuilder.lists.values.cells import FORMULA_SIGNS, LEAVE_UNKNOWN, UNCONFIRMED, guarded, tidy_text

Value = str | int | Decimal | None

_EXACT_SIZE = re.compile("([0-9]+) bp")
_WIDEST_COLUMN = 60


def write_table(path: Path, rows: Sequence[Mapping[str, Value]]) -> None:
    files.write_bytes(path, table_bytes(path, rows))


def table_bytes(path: Path, rows: Sequence[Mapping[str, Value]]) -> bytes:
    """Return the rows, whose keys are column names, in the format that the path's ending names.

    Columns come in the order in which the rows name them. A text file of names alone has no header.
    """
    columns = list(dict.fromkeys(column for row in rows for column in row)) or ["species"]
    grid = [[row.get(column) for column in columns] for row in rows]
    suffix = path.suffix.lower()
    if suffix in (".xls", ".xlsb", ".xlsm", ".ods", ".numbers"):
        raise DeckbuilderError(f"Cannot write {path}. Use a name that ends in .csv, .tsv, .txt or .xlsx.")
    if suffix == ".xlsx":
        with files.writing(path):
            return _workbook(columns, grid)
    if suffix in (".csv", ".tsv") or columns != ["species"]:
        lines = [list(map(_as_text, columns, values)) for values in grid]
        return delimited_bytes([list(map(guarded, columns)), *lines], separator_for(path))
    return "".join(guarded(tidy_text(str(name or ""))) + "\n" for (name,) in grid).encode()


def cells_of(row: Row, folder: Path, shape: ListShape = STANDARD_SHAPE) -> dict[str, Value]:
    """Return the filled cells that give this row again, in a list kept in that folder."""
    cells: dict[str, Value] = {}
    fields = figure_fields(shape)
    for column in columns_of(shape):
        field = fields.get(column, column)
        value = row.figures.get(column) if column in shape.own_items else getattr(row, field)
        value = LEAVE_UNKNOWN if field in row.left_unknown else value
        if isinstance(value, Path):
            value = files.relative_name(folder, value)
        elif column == "genome_size" and isinstance(value, int):
            value = f"{value} bp"
        elif column == "first_publication" and row.unconfirmed:
            value = f"{value}{UNCONFIRMED}"
        elif column == "first_publication" and row.is_release:
            value = f"{value}{RELEASE_MARK}"
        if value not in (None, "") and (column, value) != ("type", "species"):
            cells[column] = value
    return cells


def separator_for(path: Path) -> str:
    return "," if path.suffix.lower() == ".csv" else "\t"


def copied_rows(table: Table) -> list[list[str]]:
    """Return every cell as text for a CSV copy, with each row at its own number or soon after."""
    columns = {index: column for column, index in table.layout.indexes.items()}
    # A line of several names becomes a row for each.
    names = Counter(line.number for line in table.body)
    lines = [line for line in table.lines if names[line.number] < 2]
    lines += [line for line in table.body if names[line.number] > 1]
    rows: list[list[str]] = []
    for line in sorted(lines, key=lambda each: each.number):
        rows += [[]] * (min(line.number, limits.LIST_ROWS) - 1 - len(rows))
        cells = (table.cell(line, columns[i]) if i in columns else cell for i, cell in enumerate(line.cells))
        rows.append(list(map(copied_text, cells)))
    return rows


def copied_text(cell: Cell) -> str:
    """Return the text that reads back from a CSV file as this cell does."""
    text = tidy_text(cell.text)
    if cell.kind == "date":
        return f"{text} {timedelta(seconds=cell.seconds)}" if cell.seconds else _pubmed_date(text)
    if cell.kind == "number":
        return re.sub(r"\.[0-9]{3}(?![0-9])", r"\g<0>0", text)  # As text, 4.641 could be thousands.
    # A lone dash must go on meaning nothing, and cannot run.
    return guarded(text) if text.startswith(FORMULA_SIGNS) and text.strip("-") else text


def delimited_bytes(lines: Iterable[Sequence[str]], separator: str) -> bytes:
    """Return a file of already guarded cells, with the byte-order mark by which Excel knows UTF-8."""
    text = "".join(separator.join(quoted(cell, separator) for cell in line) + "\r\n" for line in lines)
    return codecs.BOM_UTF8 + text.encode("utf-8", "replace")


def _pubmed_date(text: str) -> str:
    """Return an ISO date as PubMed writes it, 2004 Dec 9. Excel would save the ISO form as 09/12/2004."""
    date = re.fullmatch("([0-9]{4})-(0[1-9]|1[0-2])(?:-0?([0-9]+))?", text)
    return f"{date[1]} {ENGLISH.months[int(date[2]) - 1]} {date[3] or ''}".strip() if date else text


def _as_text(column: str, value: Value) -> str:
    if isinstance(value, Decimal):
        return f"{value:f}"
    text = "" if value is None else tidy_text(str(value))
    return guarded(_pubmed_date(text) if column == "first_publication" else text)


def _workbook(columns: list[str], grid: list[list[Value]]) -> bytes:
    from lxml.etree import SerialisationError
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook = Workbook()
    sheet = workbook.active
    sheet.title = "Species"
    sheet.freeze_panes = "B2"
    for number, column in enumerate(columns, 1):
        values = [_as_stored(column, row[number - 1]) for row in grid]
        for row_number, value in enumerate([guarded(column), *values], 1):
            cell = sheet.cell(row_number, number, value)
            if isinstance(value, str):
                # Excel leaves a cell in the text format alone, but shows a long one as ####.
                cell.number_format = "@" if len(value) < 256 else "General"
            elif isinstance(value, Decimal) and column != "genome_size":
                places = len(f"{value:f}".partition(".")[2])
                cell.number_format = "0." + "0" * places if places else "0"
        heading = sheet.cell(1, number)
        heading.font = Font(bold=True)
        longest = max(len(str(value or "")) for value in (column, *values))
        sheet.column_dimensions[heading.column_letter].width = min(longest + 2, _WIDEST_COLUMN)
    stream = io.BytesIO()
    try:
        workbook.save(stream)
    except SerialisationError:  # openpyxl writes each sheet to a temporary file first.
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from None
    return stream.getvalue()


def _as_stored(column: str, value: Value) -> Value:
    if not isinstance(value, str):
        return value
    if column == "genome_size" and (size := _EXACT_SIZE.fullmatch(value)):
        return Decimal(size[1]).scaleb(-6)  # A number of Mb sorts, and is still exact.
    # In a workbook, _x0041_ is an escape for A.
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", guarded(tidy_text(value))) or None
