"""One list in many forms, and small builders of files."""

import csv
import io
import zipfile
from dataclasses import replace
from xml.sax.saxutils import escape

from openpyxl import Workbook
from openpyxl.xml.constants import SHEET_MAIN_NS

from deckbuilder.lists.editing.changes import edit_list
from deckbuilder.lists.editing.edits import SetCells
from deckbuilder.lists.reading import read_list
from deckbuilder.lists.rows import Row
from deckbuilder.lists.shape import ListShape

KNOWN = {
    name: names[0]
    for names in (
        *(("Felis catus", "cat"), ("Canis lupus familiaris", "dog"), ("Panthera leo", "lion")),
        *(("Gallus gallus", "chicken", "hen"), ("Zea mays", "maize"), ("Mus musculus", "mouse")),
        *(("Erithacus rubecula", "robin"), ("Rosa chinensis", "rose"), ("Equus quagga", "zebra")),
        *(("Panthera tigris", "tiger"), ("Zalophus californianus", "sea lion"), ("Oryza sativa", "rice")),
    )
    for name in map(str.lower, names)
}
SIZES = {"cat": 2_425_000_000, "E. coli": 4_641_652}
SHAPE = ListShape(species_named=lambda text: KNOWN.get(text.lower()), reference_size=SIZES.get)

GRID = [
    ["species", "fact", "first_publication", "pmid", "generation", "genome_size", "coding_genes"],
    ["Gallus gallus", 'Says "cluck"; often, too', "2004-12-09", 15592404, 1, 1053.3, 18023],
    ["Escherichia coli", "Très petite bactérie", "1997-09", "", 1, 4.641, 4290],
    ["Zea mays", "", "", "", "", "", ""],
]
ROWS = [
    Row(
        *(0, "", "species", "Gallus gallus"),
        fact='Says "cluck"; often, too',
        first_publication="2004-12-09",
        pmid="15592404",
        generation=1,
        genome_size_bp=1_053_300_000,
        coding_genes=18023,
    ),
    Row(
        *(0, "", "species", "Escherichia coli"),
        fact="Très petite bactérie",
        first_publication="1997-09",
        generation=1,
        genome_size_bp=4_641_000,
        coding_genes=4290,
    ),
    Row(0, "", "species", "Zea mays"),
]


def saved(folder, content, name="list.csv"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(folder, content, name="list.csv", **shape):
    return read_list(saved(folder, content, name), replace(SHAPE, **shape) if shape else SHAPE)


def set_cells(path, row, cells, expected=None):
    return edit_list(path, [SetCells(row, cells)], expected, SHAPE)


def placeless(species_list):
    return [replace(row, number=0, where="") for row in species_list.rows]


def names(species_list):
    return [row.species for row in species_list.rows]


def xlsx(*sheets):
    """Each sheet is a grid. A cell given as (value, format) gets that number format."""
    workbook = Workbook()
    workbook.remove(workbook.active)
    for number, grid in enumerate(sheets, 1):
        sheet = workbook.create_sheet(f"S{number}")
        for row, values in enumerate(grid, 1):
            for column, value in enumerate(values, 1):
                value, code = value if isinstance(value, tuple) else (value, "General")
                sheet.cell(row, column, None if value == "" else value).number_format = code
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xlsx_of_rows(rows):
    sheet = f'<worksheet xmlns="{SHEET_MAIN_NS}"><sheetData>{rows}</sheetData></worksheet>'
    return zipped(parts_of(xlsx([])) | {"xl/worksheets/sheet1.xml": sheet})


def ods_cell(value, repeats=1):
    kind = 'o:value-type="string"' if isinstance(value, str) else f'o:value-type="float" o:value="{value}"'
    text = f"<x:p>{escape(str(value))}</x:p>"
    return f'<t:table-cell {kind} t:number-columns-repeated="{repeats}">{text}</t:table-cell>'


def ods_row(cells, repeats=1):
    return f'<t:table-row t:number-rows-repeated="{repeats}">{cells}</t:table-row>'


def ods_of_rows(rows):
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in (("o", "office"), ("t", "table"), ("x", "text"))
    )
    body = f'<o:body><o:spreadsheet><t:table t:name="S1">{rows}</t:table></o:spreadsheet></o:body>'
    return zipped({"content.xml": f"<o:document-content {spaces}>{body}</o:document-content>"})


def ods(grid):
    return ods_of_rows("".join(ods_row("".join(map(ods_cell, row))) for row in grid))


def csv_text(*lines, separator=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(lines)
    return stream.getvalue()
