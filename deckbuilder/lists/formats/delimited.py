"""This module splits text into rows of fields exactly as written, so that an edit keeps all the rest.

The csv module keeps no quotation marks, and lets a stray one swallow the rest of the file.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from deckbuilder.core import limits
from deckbuilder.lists.formats.sheet import EMPTY, MOST_LINES, Cell, Line, too_long, too_wide

SEPARATORS = (",", ";", "\t", "|")
# A list with one name a line has this separator, which never occurs within a line.
NO_SEPARATOR = "\n"

_LINE = re.compile("([^\r\n\u2028\u2029]*)(\r\r\n|\r\n|[\r\n\u2028\u2029]|\\Z)")
_DECLARATION = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*(\r\n|\r|\n)', re.IGNORECASE)
# An Excel sheet has this many columns.
_MOST_FIELDS = 16_384


def declaration(text: str) -> tuple[str, str]:
    """Return a first line such as `sep=;` and the separator that it names, or two empty strings."""
    return (found[0], found[1]) if (found := _DECLARATION.match(text)) else ("", "")


def raw_rows(text: str, separator: str, path: Path) -> Iterator[list[str]]:
    """Yield the fields of every row that a spreadsheet would show, with their quotation marks."""
    start = len(declaration(text)[0])
    for number in range(1, MOST_LINES + 2):
        if start >= len(text):
            return
        body, ending = _line_at(text, start)
        if '"' in body:
            fields = [each[1] for each in islice(_fields_at(text, start, separator), _MOST_FIELDS + 1)]
            start += len(separator.join(fields))
            ending = _line_at(text, start)[1]
        else:
            fields = body.split(separator, _MOST_FIELDS)
            start += len(body)
        if len(fields) > _MOST_FIELDS:
            raise too_wide(path, number)
        yield fields
        start += len(ending)
    raise too_long(path)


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
    needs_quotes = separator in text or any(mark in text for mark in (*SEPARATORS, *'"\r\n\u2028\u2029'))
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def line_end(text: str) -> str:
    return _line_at(text, 0)[1] or "\r\n"


def _line_at(text: str, start: int) -> tuple[str, str]:
    line = next(_LINE.finditer(text, start))
    return line[1], line[2]


def _fields_at(text: str, start: int, separator: str) -> Iterator[re.Match[str]]:
    for field in _field_pattern(separator).finditer(text, start):
        yield field
        if not field[2]:
            return


@cache
def _field_pattern(separator: str) -> re.Pattern[str]:
    ends = re.escape(separator) + "\r\n\u2028\u2029"
    follows = "" if separator == NO_SEPARATOR else re.escape(separator)
    return re.compile(f'( *+"[^"]*+(?:""[^"]*+)*+" *+(?=[{ends}]|\\Z)|[^{ends}]*)((?:{follows})?)')


def _unquoted(field: str) -> str:
    bare = field.strip(" ")
    if len(bare) > 1 and bare[0] == bare[-1] == '"' and '"' not in bare[1:-1].replace('""', ""):
        return bare[1:-1].replace('""', '"')
    return field
