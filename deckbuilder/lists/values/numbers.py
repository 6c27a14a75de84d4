"""This module parses sizes, counts and own items' figures, with any decimal mark or thousands separator."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from deckbuilder.core.text import folded
from deckbuilder.deck import units
from deckbuilder.lists.values.cells import CellError
from deckbuilder.lists.vocabulary import BUNDLED_VOCABULARY, Vocabulary

MEGABASE = 10**6
# These two are the deck format's own bounds.
_LARGEST_SIZE = 10**15
_LARGEST_COUNT = 10**9
_MOST_DIGITS = 20
# The two readings of 4,641 differ a thousandfold, so at most one is this near the catalogue's size.
_NEAR_REFERENCE = 3
_PLAIN_INTEGER = re.compile("[0-9]{1,20}")
_NUMBER = re.compile(
    r"(?:[~≈∼']|(?P<before>[^\W\d]+)\b\.?)? ?(?:\+|(?P<minus>[-−–] ?))?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’_ ]*[0-9])?)\.?"
    r"(?:(?: ?e| ?[x×*·] ?10 ?(?:\^|\*\*))(?P<exponent>[-+]?[0-9]{1,3}))? ?"
    r"(?P<unit>[^0-9]*?(?:(?<=m)[23])?)(?: ?\((?P<after>[^0-9()]+)\))?",
    re.IGNORECASE,
)


class Number(NamedTuple):
    digits: str
    # This maps each decimal mark with which the digits make sense to the value that it gives.
    readings: dict[str, Decimal]
    unit: str

    def value(self, decimal_mark: str | None) -> Decimal:
        """Return the number's only value, or else the one that the decimal mark gives."""
        least, most = min(self.readings.values(), key=abs), max(self.readings.values(), key=abs)
        if least != most and not decimal_mark:
            raise CellError(
                "list_cells.ambiguous_number", most=f"{most:f}", least=f"{least:f}", digits=self.digits
            )
        return self.readings.get(decimal_mark or "", most)


@lru_cache(maxsize=4096)
def read_number(text: str, vocabulary: Vocabulary) -> Number | None:
    """Return the one number in the text with its unit. A word such as "about" may stand beside it."""
    if _PLAIN_INTEGER.fullmatch(text):
        return Number(text, dict.fromkeys(".,", Decimal(text)), "")
    raised = re.sub("10(?=[⁰¹²³⁴-⁹])", "10^", text[:100])
    found = _NUMBER.fullmatch(" ".join(unicodedata.normalize("NFKC", raised).split()))
    if not found or len(text) > 100:
        return None
    after = "" if folded(found["after"] or "") in vocabulary.words("about") else found["after"] or ""
    if found["before"] and folded(found["before"]) not in vocabulary.words("about"):
        return None
    readings = {}
    for mark, other in (".,", ",."):
        whole, _, decimals = found["digits"].partition(mark)
        grouping = "[ '’_]" if found["exponent"] else f"[{other} '’_]"
        thousands = rf"[1-9][0-9]{{0,2}}(?:{grouping}[0-9]{{3}})+"
        lakhs = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
        if re.fullmatch(f"[0-9]*|{thousands}|{lakhs}", whole) and re.fullmatch("[0-9]*", decimals):
            digits = ("-" if found["minus"] else "") + (re.sub("[^0-9]", "", whole) or "0")
            readings[mark] = Decimal(f"{digits}.{decimals}e{found['exponent'] or 0}")
    return Number(found["digits"], readings, f"{found['unit']} {after}".strip()) if readings else None


def decimal_marks(texts: Iterable[str], vocabulary: Vocabulary, are_whole: bool = False) -> set[str]:
    """Return the decimal marks that these texts prove. Among whole numbers, 18.023 proves a comma."""
    marks: set[str] = set()
    for number in filter(None, (read_number(text, vocabulary) for text in texts)):
        possible = set(number.readings)
        if len(set(number.readings.values())) > 1 and (are_whole or vocabulary.size_unit(number.unit) == 1):
            possible -= set(number.digits)
        marks |= possible if len(possible) == 1 else set()
    return marks


def parse_size(
    text: str,
    column_unit: int = MEGABASE,
    decimal_mark: str | None = None,
    vocabulary: Vocabulary = BUNDLED_VOCABULARY,
    reference: int | None = None,
) -> int:
    """Return a genome's size in base pairs. `column_unit` applies where the text has no unit.

    Without a decimal mark, a number such as 4,641 is read only if one reading is near the `reference`.
    """
    if not (number := read_number(text, vocabulary)):
        raise CellError("list_cells.not_a_size")
    unit = vocabulary.size_unit(number.unit) if number.unit else column_unit
    if unit is None:
        raise CellError("list_cells.unknown_size_unit")
    if reference and not decimal_mark:
        ratios = {mark: unit * value / reference for mark, value in number.readings.items()}
        decimal_mark = next((m for m in ratios if 1 / _NEAR_REFERENCE < ratios[m] < _NEAR_REFERENCE), None)
    # Base pairs have no decimals, and no genome reaches 1,000 Gb.
    values = number.readings.values()
    size = unit * (max(values) if unit == 1 else min(values) if unit == 10**9 else number.value(decimal_mark))
    if size > _LARGEST_SIZE:
        raise CellError("list_cells.size_too_large")
    if size < 1 or (unit == 1 and size % 1):
        raise CellError("list_cells.impossible_size")
    return int(size.to_integral_value(ROUND_HALF_UP))


def parse_count(text: str, decimal_mark: str | None, vocabulary: Vocabulary, in_thousands: bool) -> int:
    """Return a whole number. `in_thousands` is true under a heading such as "Genes (x1000)"."""
    number = read_number(text, vocabulary)
    words = (folded(number.unit) or number.unit).split() if number else []
    nouns = vocabulary.words("counted")
    multiples = [vocabulary.meanings("multiples").get(word) for word in words if word not in nouns]
    if not number or multiples not in ([], ["1000"]):
        raise CellError("list_cells.not_a_count")
    value = number.readings.get(decimal_mark or "", max(number.readings.values()))
    # No genome has a million genes, so 17000 under "(thousands)" is written in full.
    if multiples or (in_thousands and min(number.readings.values()) < 1000):
        value = min(number.readings.values()) * 1000
    if not 0 <= value <= _LARGEST_COUNT or value % 1:
        raise CellError("list_cells.not_a_count")
    return int(value)


def says_diploid(text: str) -> bool:
    return bool(re.search(r"2 ?n\b|diploid", text, re.IGNORECASE))


def parse_chromosomes(text: str, decimal_mark: str | None, vocabulary: Vocabulary) -> int:
    if says_diploid(text):
        raise CellError("list_cells.diploid_count")
    if count := parse_count(re.sub("^[nN] ?= ?", "", text), decimal_mark, vocabulary, in_thousands=False):
        return count
    raise CellError("list_cells.not_a_count")


def upper_end(text: str, vocabulary: Vocabulary) -> str | None:
    """Return the upper end of a range such as "130-220 kg" or "up to 18", or None for any other text."""
    for gap in () if read_number(text, vocabulary) else re.finditer(r"[-–—]|\s(?=[-−0-9])", text[:100]):
        words, upper = text[: gap.start()].split(), text[gap.end() :].strip()
        # Where a space is the gap, the last one or two words before it must say "to" or "up to".
        lengths = (
            n for n in (2, 1) if words[-n:] and folded(" ".join(words[-n:])) in vocabulary.words("up_to")
        )
        length = next(lengths, None) if gap[0].isspace() else 0
        if length is None or not (high := read_number(upper, vocabulary)):
            continue
        lower = " ".join(words[: len(words) - length])
        if length and not lower:
            return upper
        if low := read_number(lower, vocabulary):
            start = min(low.readings.values())
            if low.unit not in ("", high.unit) or start <= min(high.readings.values()):
                return upper
            # A range rises, so the mark in 400-1,000 can only group thousands.
            return f"{most:f} {high.unit}" if start <= (most := max(high.readings.values())) else None
    return None


def unit_factor(typed: str, wanted: str, vocabulary: Vocabulary) -> Fraction | None:
    """Return the factor from a typed unit to an item's unit, or None where they cannot be converted."""
    if (folded(typed) or typed).removesuffix("s") == (folded(wanted) or wanted).removesuffix("s"):
        return Fraction(1)
    return units.conversion(vocabulary.unit(typed), vocabulary.unit(wanted))


def parse_figure(
    text: str, unit: str, column_factor: Fraction, decimal_mark: str | None, vocabulary: Vocabulary
) -> Decimal:
    """Return a figure of the deck's own in its item's unit, with the digits that were typed."""
    # The item's own unit may hold digits, as in "eggs per 100 days". The last m of "mm" is not that unit.
    bare = re.sub(rf"(?<![^\W\d]){re.escape(unit)}$", "", text) if re.search(r"\d", unit) else text
    if not (number := read_number(bare, vocabulary)):
        raise CellError("list_cells.not_a_number")
    has_own_unit = number.unit or bare != text
    factor = unit_factor(number.unit or unit, unit, vocabulary) if has_own_unit else column_factor
    if factor is None:
        raise CellError("list_cells.other_unit", unit=unit) if unit else CellError("list_cells.has_unit")
    value = units.converted(number.value(decimal_mark), factor)
    # Nobody types 190.509021962969. It is what a formula left.
    if len(value.as_tuple().digits) > 6 and re.search(r"\.[0-9]{5}", f"{value:f}"):
        value = units.rounded(value)
    if abs(value) >= _LARGEST_SIZE or len(f"{value:f}") > _MOST_DIGITS:
        raise CellError("list_cells.too_many_digits")
    return Decimal(f"{value + 0:f}")


def parse_percentage(text: str, vocabulary: Vocabulary) -> Decimal:
    value = parse_figure(text, "%", Fraction(1), "," if "," in text else ".", vocabulary)
    if not 1 <= value <= 100:
        raise CellError("list_cells.not_a_percentage")
    return value
