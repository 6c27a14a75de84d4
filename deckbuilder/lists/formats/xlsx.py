"""This module reads an Excel workbook with openpyxl.

It uses the streaming parser under `load_workbook`. The read-only mode drops hidden rows and merged
cells, and the full mode builds every cell before a limit could be checked.
"""

import io
import warnings
from typing import Any

from openpyxl.cell.rich_text import CellRichText
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from deckbuilder.lists.formats.number_formats import date_cell, date_parts, formatted_cell
from deckbuilder.lists.formats.sheet import Cell, Quota, Sheet, superscript

# openpyxl lacks the date formats that are built into East Asian editions of Excel.
_BUILT_IN_FORMATS = BUILTIN_FORMATS | dict.fromkeys((*range(27, 32), *range(50, 59)), "yyyy-mm-dd")


class _SheetParser(WorkSheetParser):  # type: ignore[misc]
    """This is openpyxl's parser, changed to mark a formula that has no saved result."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
            cell.update(value=f"={element.findtext(FORMULA_TAG)}", data_type="f")
        return cell


def read_xlsx(content: bytes, quota: Quota) -> list[Sheet]:
    """Return the worksheets, or none for a dialect that openpyxl does not know, such as Strict Open XML."""
    # openpyxl warns of each feature that it would lose on saving.
    with warnings.catch_warnings(action="ignore"):
        reader = ExcelReader(io.BytesIO(content), keep_links=False, rich_text=True)
        try:
            reader.read_manifest()
            reader.read_strings()
            reader.read_workbook()
            apply_stylesheet(reader.archive, reader.wb)
        except (TypeError, ValueError):
            return []
        entries = {relation.target: entry for entry, relation in reader.parser.find_sheets()}
        return [_sheet(reader, part, entry, quota) for part, entry in entries.items()]


def _sheet(reader: Any, part: str, entry: Any, quota: Quota) -> Sheet:
    counts_from_1904 = reader.wb.epoch == MAC_EPOCH
    formats = _BUILT_IN_FORMATS | dict(enumerate(reader.wb._number_formats, BUILTIN_FORMATS_MAX_SIZE))
    codes = {
        index: formats.get(style.numFmtId, "")[:255] for index, style in enumerate(reader.wb._cell_styles)
    }
    parser = _SheetParser(reader.archive.open(part), reader.shared_strings, data_only=True, rich_text=True)
    lines = []
    for number, row in parser.parse():
        cells = (
            (each["column"] - 1, _cell(each, codes.get(each["style_id"], ""), counts_from_1904))
            for each in row
            if each["value"] is not None
        )
        is_hidden = parser.row_dimensions.pop(str(number), {}).get("hidden") in ("1", "true")
        if filled := {index: cell for index, cell in cells if cell.text.strip()}:
            lines.append(quota.line(number, filled, is_hidden))
    spans = parser.merged_cells.mergeCell if parser.merged_cells else ()
    merged = {(span.min_row, span.min_col - 1): span.max_row for span in spans}
    hidden = entry.state not in (None, "visible")
    return Sheet(tuple(lines), entry.name, hidden, merged=merged, counts_from_1904=counts_from_1904)


def _cell(parsed: dict[str, Any], code: str, counts_from_1904: bool) -> Cell:
    value = parsed["value"]
    match parsed["data_type"]:
        case "n":
            return formatted_cell(float(value), code, counts_from_1904)
        case "d":
            return date_cell(value.isoformat(), date_parts(code) or "dmy")
        case "b":
            return Cell(str(value).upper())
        case "f":
            return Cell(value, "formula")
    runs = value if isinstance(value, CellRichText) else [value]
    return Cell(
        unescape("".join(superscript(str(run)) if _is_superscript(run) else str(run) for run in runs))
    )


def _is_superscript(run: Any) -> bool:
    return not isinstance(run, str) and run.font.vertAlign == "superscript"
