"""This module turns a workbook's stored number into the cell that its number format shows."""

import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from deckbuilder.deck.checks import EARLIEST_YEAR
from deckbuilder.lists.formats.sheet import Cell

DAYS_FROM_1900_TO_1904 = 1462
_SERIAL_ZERO = datetime(1899, 12, 30)
# Scientific notation and fractions do not match, so an id shown as 1.12E+07 keeps all its digits.
_DECIMAL_FORMAT = re.compile(
    r"(?:General|[#,]*0+|[#,]*#)(?:\.(?P<zeros>0{0,15})(?P<optional>[#?]{0,15}))?"
    r'(?P<thousands>,*)(?P<unit>(?:"[^"]*"|\\.|[ %])*)'
)
# Spreadsheets round halves up. The precision holds any float in full.
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def number_cell(value: float) -> Cell:
    # A spreadsheet keeps 15 digits; any more are noise from binary arithmetic.
    return Cell(f"{Decimal(f'{value:.15g}'):f}", "number") if math.isfinite(value) else Cell("#NUM!")


def date_of_serial(serial: float) -> datetime:
    """Return the moment, to the second, that a spreadsheet stores as this number of days."""
    return _SERIAL_ZERO + timedelta(seconds=round(serial * 86_400))


def date_cell(iso_date: str, shown: str) -> Cell:
    """Return a workbook's date, cut to the parts (d, m, y) that it shows. Any others are made up."""
    moment = datetime.fromisoformat(iso_date[:19].rstrip("Z"))
    serial = moment - _SERIAL_ZERO
    if EARLIEST_YEAR <= serial.days <= 2100:
        # A year typed into a cell formatted for dates shows as a day in 1905.
        return Cell(str(serial.days), "date")
    if "y" not in shown:
        return Cell(f"--{moment:%m-%d}", "date")
    return Cell(iso_date[: 10 if "d" in shown else 7 if "m" in shown else 4], "date", serial.seconds)


def formatted_cell(value: float, code: str, counts_from_1904: bool) -> Cell:
    """Return the cell for a value with an Excel number format (ECMA-376 part 1, section 18.8.31)."""
    if (parts := date_parts(code)) and 1 <= value < 100_000:
        # A year typed into a cell formatted for dates is the same number in either system.
        shift = DAYS_FROM_1900_TO_1904 if counts_from_1904 and value > 2100 else 0
        return date_cell(date_of_serial(value + shift).isoformat(), parts)
    stored = number_cell(value)
    if re.fullmatch("00+", code) and stored.text.isdigit():  # A student's number keeps its leading zeros.
        return Cell(stored.text.zfill(len(code)), "number")
    # Colours, padding and currency signs change no digit.
    found = _DECIMAL_FORMAT.fullmatch(re.sub(r'\[[^]]*]|[_*].|"[$£€]"|\\?[$£€]', "", code.partition(";")[0]))
    if not found or stored.kind != "number":
        return stored
    unit = re.sub(r'["\\]', "", found["unit"]).strip()
    # A format such as 0.0,, "Mb" shows a unit that the value lacks; each comma divides by 1,000.
    exponent = 2 if "%" in re.sub(r'"[^"]*"|\\.', "", found["unit"]) else -3 * len(found["thousands"])
    number = Decimal(stored.text).scaleb(exponent if unit else 0)
    suffix = unit if unit in ("", "%") else f" {unit}"
    if "General" in code:
        return Cell(f"{number:f}{suffix}", "number")
    zeros, optional = len(found["zeros"] or ""), len(found["optional"] or "")
    needed = len(f"{rounded(number, zeros + optional):f}".partition(".")[2].rstrip("0"))
    return rounded_cell(number, max(zeros, needed), suffix)


def rounded_cell(number: Decimal, places: int, suffix: str = "") -> Cell:
    """Return the number as shown to that many decimal places, unless that would show it as zero."""
    shown = rounded(number, places) or number
    return Cell(f"{shown:f}{suffix}", "number", unrounded="" if shown == number else f"{number:f}{suffix}")


def rounded(number: Decimal, places: int) -> Decimal:
    return _ROUNDING.quantize(number, Decimal(1).scaleb(-places))


@lru_cache(maxsize=256)
def date_parts(code: str) -> str:
    """Return which of the day, month and year a number format shows, as the letters d, m and y."""
    bare = re.sub(r'"[^"]*"|\\.|\[[^]]*]|_.', "", code).partition(";")[0].lower()
    return "".join(part for part in "dmy" if part in bare) if re.search("[dy]|mmm", bare) else ""
