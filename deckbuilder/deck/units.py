"""This module converts the units of items, and writes a figure in them as a person would."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from deckbuilder.core.documents import read_rules

_SIZES = read_rules("units")["sizes"]
# Each unit's quantity and size, by its symbol.
UNITS = {
    symbol: (quantity, Fraction(size)) for quantity, sizes in _SIZES.items() for symbol, size in sizes.items()
}
# These are in the order of a notation's `time_units`.
_TIME_SYMBOLS = ("yr", "mo", "wk", "d", "h")
_METRIC_SYMBOLS = (("t", "kg", "g", "mg", "µg", "ng", "pg"), ("km", "m", "cm", "mm", "µm"))
# Below this, a metric figure has so many zeros that a smaller unit reads better.
_SMALLEST_METRIC_FIGURE = Decimal("0.1")


def conversion(source: str | None, target: str | None) -> Fraction | None:
    """Return the factor from one unit's symbol to another's, or None unless both measure one quantity."""
    if source not in UNITS or target not in UNITS or UNITS[source][0] != UNITS[target][0]:
        return None
    return UNITS[source][1] / UNITS[target][1]


def converted(value: Decimal, factor: Fraction) -> Decimal:
    """Return the value times the factor. Only a power of ten keeps every digit, and others are rounded."""
    if factor == 1:
        return value
    product = value * factor.numerator / factor.denominator
    is_power_of_ten = re.fullmatch("(1/)?10*", str(factor))
    return Decimal(f"{product.normalize():f}") if is_power_of_ten else rounded(product)


def rounded(value: Decimal) -> Decimal:
    """Return the value to three significant figures, or as a whole number if it has more than that."""
    last_place = Decimal(1).scaleb(min(0, value.adjusted() - 2))
    return Decimal(f"{((value / last_place).to_integral_value(ROUND_HALF_UP) * last_place).normalize():f}")


def significant(value: Decimal) -> Decimal:
    """Return the value to three significant figures, however large it is."""
    return Decimal(f"{Context(3, ROUND_HALF_UP).normalize(value):f}")


def in_mass_unit(grams: Decimal) -> tuple[Decimal, str]:
    """Return a mass in the largest metric unit of which it has at least one."""
    symbols = _METRIC_SYMBOLS[0]
    unit = next((each for each in symbols if grams >= UNITS[each][1]), symbols[-1] if grams else "g")
    return converted(grams, 1 / UNITS[unit][1]), unit


def in_natural_unit(value: Decimal, unit: str, time_units: Sequence[Sequence[str]]) -> tuple[Decimal, str]:
    """Return a figure and its unit as a person would write them, such as 30 mg, 6 weeks or 1 year.

    `time_units` holds the singular and the plural of year, month, week, day and hour.
    """
    for symbols in _METRIC_SYMBOLS:
        if unit in symbols and 0 < value < _SMALLEST_METRIC_FIGURE:
            for smaller in symbols[symbols.index(unit) + 1 :]:
                if (figure := converted(value, UNITS[unit][1] / UNITS[smaller][1])) >= 1:
                    return figure, smaller
    plurals = [plural for _, plural in time_units]
    if unit not in plurals:
        return value, _singular(unit) if str(value) == "1" else unit
    place = plurals.index(unit)
    # A fraction such as 0.115 is what converting a whole number of a smaller unit gave.
    if 0 < value < 1 and len(value.as_tuple().digits) > 1 and value.as_tuple().exponent != -2:
        for smaller_place in range(place + 1, len(plurals)):
            factor = UNITS[_TIME_SYMBOLS[place]][1] / UNITS[_TIME_SYMBOLS[smaller_place]][1]
            whole = converted(value, factor).to_integral_value()
            if converted(whole, 1 / factor) == value:
                return whole, time_units[smaller_place][whole != 1]
    return value, time_units[place][str(value) != "1"]


def _singular(unit: str) -> str:
    """Return the unit without the regular plural ending of its first word, as in "eggs a year"."""
    return re.sub(r"^([a-zà-ÿ]+(?:ch|sh|x)(?=es\b)|[a-zà-ÿ]{2,}[^\Wisu](?<!ie)(?=s\b))e?s\b", r"\1", unit)
