"""This module parses dates as people and spreadsheets write them, and keeps their precision."""

import datetime
import re
from collections.abc import Iterable
from typing import Literal

from deckbuilder.core.text import folded
from deckbuilder.deck.checks import EARLIEST_YEAR, is_real_date
from deckbuilder.lists.formats.number_formats import DAYS_FROM_1900_TO_1904, date_of_serial
from deckbuilder.lists.formats.sheet import Cell
from deckbuilder.lists.values.cells import CellError
from deckbuilder.lists.vocabulary import Vocabulary

Order = Literal["day first", "month first"]

_TIME = re.compile(r"[T, ]+[0-9]{1,2}:[0-9]{2}[0-9:.]*( ?[ap]\.? ?m\.?)? ?(Z|UTC|GMT)?([-+][0-9:]+)?$", re.I)
# These serial dates run from 1970 to 2064. Any other number of five digits is more likely a slip.
_SERIALS = range(25_569, 60_000)
_CLOCK = re.compile(
    r"(?i)(?<=[0-9])[T, ]+([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?[.0-9]* ?(?:([ap])\.? ?m\b)?"
)


def day_and_time(cell: Cell) -> tuple[str, int] | None:
    """Return the date in a timestamp, as it is written, and the seconds since midnight."""
    if cell.seconds:
        return cell.text, cell.seconds
    if serial := re.fullmatch("([45][0-9]{4})[.,]([0-9]{4,})", cell.text):
        return serial[1], round(float(f"0.{serial[2]}") * 86_400)
    if not (clock := _CLOCK.search(cell.text[:60])):
        return None
    hours = int(clock[1]) % 12 + 12 * (clock[4].lower() == "p") if clock[4] else int(clock[1])
    return cell.text[: clock.start()], hours * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)


def orders_shown(texts: Iterable[str], vocabulary: Vocabulary) -> set[Order]:
    """Return the orders of day and month that these dates prove."""
    orders: set[Order] = set()
    for parts in (_parts(text, vocabulary) for text in texts):
        if len(parts) == 3 and "".join(parts).isdigit() and len(parts[0]) <= 2 and len(parts[1]) <= 2:
            first, second = int(parts[0]), int(parts[1])
            if second <= 12 < first <= 31:
                orders.add("day first")
            elif first <= 12 < second <= 31:
                orders.add("month first")
    return orders


def parse_date(text: str, vocabulary: Vocabulary, order: Order | None, counts_from_1904: bool = False) -> str:
    """Return the date as YYYY, YYYY-MM or YYYY-MM-DD. `order` settles one such as 03/04/2005."""
    if re.fullmatch("--[0-9]{2}-[0-9]{2}", text):
        raise CellError("list_cells.year_made_up")
    parts = _parts(_number_as_date(text, counts_from_1904), vocabulary)
    words = [part for part in parts if not part.isdigit()]
    if not parts or len(parts) > 3 or len(words) > 1 or any(len(p) > 4 for p in parts if p.isdigit()):
        raise CellError("list_cells.not_a_date")
    order = next(iter(orders_shown([text], vocabulary)), order)
    year, *rest = _with_month_name(parts, words[0], vocabulary) if words else _in_figures(parts, text, order)
    date = "-".join([_full_year(year), *(f"{int(part):02}" for part in rest)])
    if not is_real_date(date):
        raise CellError("list_cells.not_a_date")
    return date


def _parts(text: str, vocabulary: Vocabulary) -> list[str]:
    """Return the numbers and words of a date, without its time of day and its filler words."""
    parts = re.findall("[0-9]+|[^0-9 ]+", folded(re.sub("['’]", " ", _TIME.sub("", text[:100]))))
    fillers, about = vocabulary.words("date_filler"), vocabulary.words("about")
    return [part for part in parts if part not in fillers and part not in about]


def _number_as_date(text: str, counts_from_1904: bool) -> str:
    """Undo what a spreadsheet does to a date or year that it holds as a number."""
    if year := re.fullmatch(r"([12])[.,' \xa0\u202f]?([09][0-9]{2})(?:[.,](?:0|00+))?", text):
        return year[1] + year[2]
    if serial := re.fullmatch(r"([0-9]{2})[,. ]?([0-9]{3})(?:[.,][0-9]+)?", text):
        days = int(serial[1] + serial[2]) + DAYS_FROM_1900_TO_1904 * counts_from_1904
        return date_of_serial(days).date().isoformat() if days in _SERIALS else text
    if packed := re.fullmatch("((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})?", text):
        return "-".join(filter(None, packed.groups()))
    if re.fullmatch("[0-9]{4}[.,]1", text):
        raise CellError("list_cells.january_or_october")
    return text


def _with_month_name(parts: list[str], word: str, vocabulary: Vocabulary) -> list[str]:
    """Return the year, the month and any day of a date whose month is a word."""
    names = vocabulary.months
    months = {names[name] for name in names if name == word or (len(word) > 2 and name.startswith(word))}
    if len(months) != 1:
        raise CellError("list_cells.not_a_date")
    numbers = [part for part in parts if part != word]
    # Excel writes a month and year as Feb-01, and a day and month as 01-Feb.
    if not numbers or (len(parts) == 2 and parts[1] == word and len(numbers[0]) < 4):
        raise CellError("list_cells.no_year")
    year = numbers.pop(0 if len(numbers[0]) == 4 else -1)
    return [year, *months, *numbers]


def _in_figures(parts: list[str], text: str, order: Order | None) -> list[str]:
    """Return the year, the month and any day of a date that has numbers only."""
    if len(parts[0]) == 4:
        return parts
    if len(parts) < 3:
        if len(parts[-1]) < 4:
            raise CellError("list_cells.no_year")
        return parts[::-1]
    first, second, year = parts
    # Nobody who writes 03.04.2005 with full stops puts the month first.
    if order is None and re.search(r"[0-9]\. ?[0-9]+\.", text):
        order = "day first"
    if order is None and int(first) != int(second) and 0 < int(first) <= 12 and 0 < int(second) <= 12:
        one, other = (f"{_full_year(year)}-{m:0>2}-{d:0>2}" for m, d in ((second, first), (first, second)))
        raise CellError("list_cells.ambiguous_date", one=one, other=other)
    return [year, first, second] if order == "month first" else [year, second, first]


def _full_year(year: str) -> str:
    if len(year) == 4:
        return year
    if len(year) == 2:
        for full in (1900 + int(year), 2000 + int(year)):
            if EARLIEST_YEAR <= full <= datetime.date.today().year + 1:
                return str(full)
    raise CellError("list_cells.no_year")
