"""This module splits text into rows of fields exactly as written, so that an edit keeps all the rest.

The csv module keeps no quotation marks, and lets a stray one swallow the rest of the file.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from deckbuilder.core import limits
from deckbuilder.lists.formats.sheet import EMPTY, MOST_LINES, Cell, Line, too_long, too_wide

SEPARATORS = (",", ";", "\t", "|")
# A list with one name a line has this separator, which never occurs within a line.
NO_SEPARATOR = "\n"

_BREAKS = "\r\n\u2028\u2029"
_LINE_END = f"\r\r\n|\r\n|[{_BREAKS}]"
_DECLARATION = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*(\r\n|\r|\n)', re.IGNORECASE)
# An Excel sheet has this many columns.
_MOST_FIELDS = 16_384


def declaration(text: str) -> tuple[str, str]:
    """Return a first line such as `sep=;` and the separator that it names, or two empty strings."""
    return (found[0], found[1]) if (found := _DECLARATION.match(text)) else ("", "")


def raw_rows(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    """Yield the fields of every row that a spreadsheet would show, with their quotation marks."""
    between, ends = re.escape(separator), re.escape(separator) + _BREAKS
    # A field is in quotation marks only if they close where it ends.
    field = f'(?: *+"[^"]*+(?:""[^"]*+)*+" *+(?=[{ends}]|\\Z)|[^{ends}]*)'
    further = "" if separator == NO_SEPARATOR else f"(?:{between}{field}){{0,{_MOST_FIELDS}}}"
    rows = re.compile(f"(?!\\Z)({field}{further})(?:{_LINE_END})?").finditer(text, len(declaration(text)[0]))
    for number, row in enumerate((each[1] for each in rows), 1):
        fields = re.findall(f"{between}({field})", separator + row) if '"' in row else row.split(separator)
        if len(fields) > _MOST_FIELDS:
            raise too_wide(path, number)
        if number > MOST_LINES:
            raise too_long(path)
        yield fields


def read_lines(text: str, separator: str, path: Path) -> Iterator[Line]:
    """Yield the rows that are not empty, numbered as a spreadsheet shows them."""
    for number, raw in enumerate(raw_rows(text, separator, path), 1):
        fields = list(map(_unquoted, raw)) if any(raw) else []
        while fields and not fields[-1].strip(" \t\xa0\0\x1a"):
            fields.pop()
        if len(fields) > limits.LIST_COLUMNS:
            raise too_wide(path, number)
        if fields:
            yield Line(number, tuple(Cell(field) if field else EMPTY for field in fields), len(raw))


def quoted(text: str, separator: str) -> str:
    # Any usual separator is quoted, since a spreadsheet may be set to split at several.
    needs_quotes = separator in text or any(mark in text for mark in (*SEPARATORS, '"', *_BREAKS))
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def line_end(text: str) -> str:
    return found[0] if (found := re.search(_LINE_END, text)) else "\r\n"


def _unquoted(field: str) -> str:
    bare = field.strip(" ")
    if len(bare) > 1 and bare[0] == bare[-1] == '"' and '"' not in bare[1:-1].replace('""', ""):
        return bare[1:-1].replace('""', '"')
    return field
