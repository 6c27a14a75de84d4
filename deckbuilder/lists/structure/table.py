"""This module opens any kind of list file as one table: its lines, its header and how it was written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, zip_longest
from pathlib import Path

from deckbuilder.core import files, limits
from deckbuilder.core.decoding import Decoded
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import first_few, folded, shortened
from deckbuilder.lists.formats import delimited
from deckbuilder.lists.formats.delimited import NO_SEPARATOR, SEPARATORS
from deckbuilder.lists.formats.encodings import decode_list, doubtful_words
from deckbuilder.lists.formats.sheet import EMPTY, HEADING_LINES, Cell, Line, Quota, Sheet
from deckbuilder.lists.formats.workbooks import is_workbook, read_workbook, unzipped
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.structure.header import (
    SPECIES_KEYS,
    find_header,
    heading_keys,
    is_aside,
    starts_with_title,
)
from deckbuilder.lists.structure.layout import Layout, find_layout
from deckbuilder.lists.structure.plain_lists import has_columns, names_on

_SAMPLE_CHARACTERS = 200_000
_OTHER_FORMATS = re.compile(r'\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table|[\[{]\s*[{"])', re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Table:
    """A table holds the lines of one list, and works out their header, body and layout when asked."""

    path: Path
    # Messages name the file, and the sheet where there are several.
    place: str
    lines: tuple[Line, ...]
    shape: ListShape
    warnings: tuple[str, ...] = ()
    # The text is None for a workbook, and for anything else that cannot be changed in place.
    decoded: Decoded | None = None
    separator: str = NO_SEPARATOR
    counts_from_1904: bool = False

    @cached_property
    def header(self) -> Line | None:
        return find_header(self.lines, self.shape)

    @cached_property
    def layout(self) -> Layout:
        header = self.header
        if header and (units := self._units_row):
            pairs = zip_longest(header.cells, units.cells, fillvalue=EMPTY)
            texts = (f"{a.text} ({b.text.strip('()[] ')})" if folded(b.text) else a.text for a, b in pairs)
            header = Line(header.number, tuple(map(Cell, texts)))
        return find_layout(header, self.body, self.shape)

    @cached_property
    def body(self) -> list[Line]:
        """Return the lines below the header or title that are meant as cards. Several may share a number."""
        header, shape = self.header, self.shape
        lines = [line for line in self.lines if not is_aside(line)]
        if header:
            below = (line for line in lines if line.number > header.number and line is not self._units_row)
            lines = [line for line in below if line.texts != header.texts]
        while not header and starts_with_title(lines, shape):
            del lines[0]
        if any(len(line.cells) > 1 for line in (*lines, *filter(None, [header]))):
            return lines
        names = ((line, name) for line in lines for name in names_on(line.cells[0].text, shape))
        return [Line(line.number, (line.cells[0]._replace(text=name),)) for line, name in names]

    @cached_property
    def _units_row(self) -> Line | None:
        """Return the line below the header, if it holds nothing but units."""
        line = next((each for each in self.lines if self.header and each.number > self.header.number), None)
        if line and len(line.cells) > 1 and all(_is_unit(text[:40], self.shape) for text in line.texts):
            return line
        return None

    def cell(self, line: Line, column: str) -> Cell:
        """Return the line's cell in that column. Only an own item is read as rounded by the sheet."""
        cell = line.cell(self.layout.indexes.get(column))
        keeps_all_digits = cell.unrounded and column not in self.shape.own_items
        return Cell(cell.unrounded, "number") if keeps_all_digits else cell

    def where(self, row_number: int) -> str:
        return message("lists.row", place=self.place, row=row_number)


def open_table_file(path: Path, shape: ListShape) -> Table:
    return open_table(files.read_bytes(path, limits.LIST_BYTES), path, shape)


@lru_cache(maxsize=2)
def open_table(content: bytes, path: Path, shape: ListShape) -> Table:
    """Return the table in a file's content, which may be text, a workbook or a zip. An edit asks often."""
    content = unzipped(content, path)
    table = (_open_workbook if is_workbook(content) else _open_text)(content, path, shape)
    if any(len(line.cells) > 1 for line in table.lines):
        return table
    # A spreadsheet that expects another separator opens a CSV file as one column, and saves it so.
    top = "\n".join(line.cells[0].text[:1000] for line in table.lines[:HEADING_LINES])
    if (separator := _separator(top, path, shape)) == NO_SEPARATOR:
        return table
    rows = ((line, delimited.read_lines(line.cells[0].text, separator, path)) for line in table.lines)
    lines = tuple(split._replace(number=line.number) for line, splits in rows for split in islice(splits, 1))
    inner = replace(table, lines=lines, decoded=None, separator=separator)
    return inner if inner.header else table


def _is_unit(text: str, shape: ListShape) -> bool:
    """Return whether the text suits a row of units: it is a unit, a dash, or anything in brackets."""
    vocabulary = shape.vocabulary
    is_marked = re.fullmatch(r"[(\[].*[)\]]|\W+", text) or folded(text) in vocabulary.words("units_row")
    return bool(is_marked or vocabulary.size_unit(text) or vocabulary.unit(text))


def _open_workbook(content: bytes, path: Path, shape: ListShape) -> Table:
    filled = [sheet for sheet in read_workbook(content, path) if sheet.lines]
    sheets = [sheet for sheet in filled if not sheet.hidden] or filled or [Sheet(())]
    headers = [(sheet, find_header(sheet.lines, shape)) for sheet in sheets]
    headed = [pair for pair in headers if not heading_keys(pair[1], shape).isdisjoint(SPECIES_KEYS)]
    (sheet, header), *others = headed or headers
    name = shortened(sheet.name)
    place = message("lists.sheet", file=path.name, sheet=name) if len(sheets) > 1 else path.name
    warnings = [
        message("lists.sheet_not_read", file=path.name, other=shortened(other.name), sheet=name)
        for other, _ in others
    ]
    if hidden := first_few(line.number for line in sheet.lines if line.hidden):
        warnings.append(message("lists.hidden_rows", place=place, rows=hidden))
    if sheet.has_values_only:
        warnings.append(message("lists.values_only", file=path.name))
    lines = sheet.unmerged(header_row=header.number if header else 0)
    return Table(path, place, lines, shape, tuple(warnings), counts_from_1904=sheet.counts_from_1904)


def _open_text(content: bytes, path: Path, shape: ListShape) -> Table:
    decoded = decode_list(content, shape.vocabulary, path)
    if decoded is None or _OTHER_FORMATS.match(decoded.text):
        raise DeckbuilderError(message("lists.not_a_list", path=path))
    separator = delimited.declaration(decoded.text)[1] or _separator(decoded.text, path, shape)
    lines = tuple(map(Quota(path).take, delimited.read_lines(decoded.text, separator, path)))
    words = first_few((f'"{word}"' for word in doubtful_words(decoded, shape.vocabulary)), 5)
    warning = message("lists.encoding_guessed", file=path.name, encoding=decoded.encoding, words=words)
    return Table(path, path.name, lines, shape, (warning,) if words else (), decoded, separator)


def _separator(text: str, path: Path, shape: ListShape) -> str:
    """Return the separator that gives the most known headings, or else the one that most lines have."""
    text = text[:_SAMPLE_CHARACTERS]
    samples = {
        separator: list(islice(delimited.read_lines(text, separator, path), HEADING_LINES))
        for separator in (NO_SEPARATOR, *SEPARATORS)
        if separator == NO_SEPARATOR or separator in text
    }
    ratings = {separator: _header_rating(lines, shape) for separator, lines in samples.items()}
    if max(ratings.values())[0]:
        return max(ratings, key=ratings.__getitem__)
    splitting = (s for s in reversed(samples) if s != NO_SEPARATOR and has_columns(samples[s], s, shape))
    return next(splitting, NO_SEPARATOR)


def _header_rating(lines: Sequence[Line], shape: ListShape) -> tuple[int, int]:
    """Return the number of known headings, and then a penalty for each separator left inside a heading."""
    header = find_header(lines, shape)
    left = sum(text.count(mark) for text in (header.texts if header else ()) for mark in SEPARATORS)
    return len(heading_keys(header, shape)), -left
