"""This module reads xls, xlsb and any xlsx that openpyxl cannot, with calamine in a process of its own.

On a damaged file calamine can panic or abort, which no exception handler survives.
"""

import datetime
import io
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.lists.formats.number_formats import date_cell, number_cell
from deckbuilder.lists.formats.sheet import Cell, Quota, Sheet

_SECONDS = 20


def read_binary_workbook(content: bytes, path: Path) -> list[Sheet]:
    # -P keeps a stray pickle.py in the teacher's folder from being imported.
    command = [sys.executable, "-P", "-m", __name__, str(path)]
    done = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS, check=True)
    sheets: list[Sheet] | str = pickle.loads(done.stdout)
    if isinstance(sheets, str):
        raise DeckbuilderError(sheets)
    return sheets


def _sheets(content: bytes, quota: Quota) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        lines = []
        sheet = workbook.get_sheet_by_name(about.name)
        merged = {(first[0] + 1, first[1]): last[0] + 1 for first, last in sheet.merged_cell_ranges or ()}
        for number, row in enumerate(sheet.to_python(False), 1):
            if filled := {index: _cell(value) for index, value in enumerate(row) if value != ""}:
                lines.append(quota.line(number, filled))
        hidden = about.visible != SheetVisibleEnum.Visible
        sheets.append(Sheet(tuple(lines), about.name, hidden, has_values_only=True, merged=merged))
    return sheets


def _cell(value: Any) -> Cell:
    if isinstance(value, datetime.date):
        # The format is not known here, and Excel stores "Feb 2001" as the first of the month.
        return date_cell(value.isoformat(), "my" if value.day == 1 else "dmy")
    return number_cell(value) if type(value) in (int, float) else Cell(str(value))


if __name__ == "__main__":
    try:
        pickle.dump(_sheets(sys.stdin.buffer.read(), Quota(Path(sys.argv[1]))), sys.stdout.buffer)
    except DeckbuilderError as error:
        pickle.dump(str(error), sys.stdout.buffer)
