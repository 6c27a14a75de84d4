"""This module reads an OpenDocument spreadsheet (ODF 1.3 part 3, section 9).

calamine gives only stored values: it reads "3.1 Gb" as 3.1, and 340 with a footnote 1 as 3401.
"""

import re
from decimal import Decimal
from typing import IO, Any

from lxml import etree

from deckbuilder.core import limits
from deckbuilder.lists.formats.number_formats import date_cell, number_cell, rounded, rounded_cell
from deckbuilder.lists.formats.sheet import Cell, Line, Quota, Sheet, superscript

_SPACES = {"s": " ", "tab": " ", "line-break": "\n"}


def read_ods(content_xml: IO[bytes], quota: Quota) -> list[Sheet]:
    sheets: list[Sheet] = []
    styles: dict[str, dict[str, str]] = {}
    lines: list[Line] = []
    merged: dict[tuple[int, int], int] = {}
    number = 1
    tags = ("{*}style", "{*}table-row", "{*}table")
    for _, element in etree.iterparse(content_xml, tag=tags, resolve_entities=False):
        attributes = _attributes(element)
        if _name(element) == "style":
            properties = (each for child in element.iterfind("*") for each in _attributes(child).items())
            styles[attributes.get("name", "")] = dict(properties)
        elif _name(element) == "table-row":
            repeats = max(1, int(attributes.get("number-rows-repeated", 1)))
            filled, heights = _filled_cells(element, styles)
            if filled:
                merged |= {(number, index): number + rows - 1 for index, rows in heights.items() if rows > 1}
                line = quota.line(number, filled, attributes.get("visibility", "visible") != "visible")
                quota.take(line, repeats - 1)
                lines += (line._replace(number=number + offset) for offset in range(repeats))
            number += repeats
        else:
            name = attributes.get("name", "")
            hidden = styles.get(attributes.get("style-name", ""), {}).get("display") == "false"
            sheets.append(Sheet(tuple(lines), name, hidden, merged=merged))
            lines, merged, number = [], {}, 1
        element.clear()
    return sheets


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _attributes(element: Any) -> dict[str, str]:
    """Return the attributes by local name. Where two namespaces share a name, the first is the standard's."""
    return {key.rpartition("}")[2]: value for key, value in reversed(element.items())}


def _filled_cells(row: Any, styles: dict[str, dict[str, str]]) -> tuple[dict[int, Cell], dict[int, int]]:
    """Return a row's cells, and how many rows each covers, by column index."""
    filled: dict[int, Cell] = {}
    heights = {}
    index, last = 0, limits.LIST_COLUMNS
    for element in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
        attributes = _attributes(element)
        cell = _cell(attributes, "\n".join(_text(each, styles) for each in element.iterchildren("{*}p")))
        stop = index + max(1, int(attributes.get("number-columns-repeated", 1)))
        if cell.text.strip() and _name(element) == "table-cell":
            # One cell past the limit is enough to have the row refused.
            filled |= dict.fromkeys(range(min(index, last), min(stop, last + 1)), cell)
            heights[min(index, last)] = int(attributes.get("number-rows-spanned", 1))
        index = stop
    return filled, heights


def _text(element: Any, styles: dict[str, dict[str, str]]) -> str:
    attributes = _attributes(element)
    if _name(element) in _SPACES:
        return _SPACES[_name(element)] * min(int(attributes.get("c", 1)), 10)
    children = (_text(child, styles) + (child.tail or "") for child in element.iterfind("*"))
    text = (element.text or "") + "".join(children)
    position = styles.get(attributes.get("style-name", ""), {}).get("text-position", "")
    return superscript(text) if re.match("super|[1-9]", position) else text


def _cell(attributes: dict[str, str], shown: str) -> Cell:
    value_type = attributes.get("value-type")
    if value_type == "date":
        date = attributes["date-value"]
        return date_cell(date, _date_parts(shown, date[:4]))
    if value_type == "percentage":
        return _number(float(attributes["value"]) * 100, shown, "%")
    # A number format can add a unit, and an error is stored as the number 0. Only the text shows either.
    if value_type == "float" and not re.search(r"[^\W\dEe]", shown):
        return _number(float(attributes["value"]), shown)
    if not shown and value_type is None and "formula" in attributes:
        return Cell(attributes["formula"].removeprefix("of:"), "formula")
    return Cell(shown or attributes.get("string-value", ""))


def _number(value: float, shown: str, suffix: str = "") -> Cell:
    """Return the value rounded as shown. Only digits are compared, since the marks depend on the locale."""
    if re.fullmatch("0[0-9]+", shown):  # A student's number keeps its leading zeros.
        return Cell(shown, "number")
    stored, digits = number_cell(value), re.sub("[^0-9E]", "", shown)
    for places in range(min(len(digits), 16) if stored.kind == "number" else 0):
        if f"{rounded(abs(Decimal(stored.text)), places):f}".replace(".", "") == digits:
            return rounded_cell(Decimal(stored.text), places, suffix)
    return stored._replace(text=stored.text + suffix)


def _date_parts(shown: str, year: str) -> str:
    """Return which of the day, month and year the cell shows, as the letters d, m and y."""
    parts = re.findall(r"[0-9]+|[^\W\d]{3,}", shown)
    if len(parts) not in (1, 2) or len(parts[0]) == 8:
        return "dmy"
    if year in parts or parts[-1] == year[2:]:
        return "my" if len(parts) == 2 else "y"
    return "dm"
