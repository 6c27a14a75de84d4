"""This module defines how each item prints, and how two cards compare on it.

Both come from the same rounded value, so a table and a screen always agree.
"""

import dataclasses
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.units import in_mass_unit, in_natural_unit, significant


@dataclass(frozen=True)
class Notation:
    """A notation says how a language writes figures. The defaults are English."""

    months: tuple[str, ...] = (
        *("Jan", "Feb", "Mar", "Apr", "May", "Jun"),
        *("Jul", "Aug", "Sep", "Oct", "Nov", "Dec"),
    )
    thousands: str = ","
    decimal: str = "."
    megabases: str = "Mb"
    unknown: str = "unknown"
    time_units: str = "year/years, month/months, week/weeks, day/days, hour/hours"

    @property
    def years(self) -> str:
        return self.time_units.split(",")[0].split("/")[1].strip()

    def number(self, value: int | Decimal) -> str:
        whole, point, fraction = format(value, "," if isinstance(value, int) else ",f").partition(".")
        return whole.replace(",", self.thousands) + (point and self.decimal) + fraction

    def measure(self, value: Decimal, unit: str) -> tuple[str, str]:
        """Return the number and the unit that print for a figure of the deck's own."""
        # A teacher's units are not translated, so they may be English in any deck.
        words = self.time_units if unit in re.split("[/, ]+", self.time_units) else ENGLISH.time_units
        time_units = [pair.strip().split("/") for pair in words.split(",")]
        # Four digits with no unit, or with "year" for one, may be a year, which nobody writes as 1,891.
        if re.fullmatch("[0-9]{4}", f"{value:f}") and unit in ("", "AD", "CE", time_units[0][0]):
            return f"{value:f}", "" if unit == time_units[0][0] else unit
        value, unit = in_natural_unit(value, unit, time_units)
        return self.number(value), unit

    def size(self, base_pairs: int) -> str:
        return f"{self.number(printed_megabases(base_pairs))} {self.megabases}"

    def date(self, iso_date: str) -> str:
        year, month = _year_and_month(iso_date)
        return f"{self.months[month - 1]} {year}" if month else str(year)


ENGLISH = Notation()


class Strength(NamedTuple):
    """A strength is a span, as a year alone covers twelve months. It beats only what lies wholly below."""

    low: float
    high: float

    def beats(self, other: "Strength") -> bool:
        return self.low > other.high


UNKNOWN = Strength(-math.inf, -math.inf)
_RELEASE_LABELS = {"first_release": "First released", "publication_or_release": "Publication or release"}


@dataclass(frozen=True)
class Item:
    """An item is a number for which more or less is better.

    `key` names it in calls, records and species lists; `field` on a card and in its sources.
    """

    key: str
    field: str
    # Its place on the card, which differs from deck to deck.
    letter: str = dataclasses.field(compare=False)
    label: str
    better: Literal["more", "less", "larger", "older"]
    unit: str

    # A deck's own item may have a built-in one's key, so the key does not tell them apart.
    is_built_in = is_about_genome = False

    @property
    def more_wins(self) -> bool:
        return self.better in ("more", "larger")

    @property
    def printed_unit(self) -> str:
        """Return the unit that `printed` puts after the number, in English."""
        return self.unit

    def label_key(self, cards: Iterable[SpeciesCard]) -> str:
        """Return the key, in a language's files, of the words that are true of these cards' figures."""
        return self.key

    def label_for(self, cards: Iterable[SpeciesCard]) -> str:
        """Return the English label that is true of these cards' figures."""
        return self.label

    def value(self, card: SpeciesCard) -> Any:
        """Return the card's stored figure, or None where it is unknown."""
        return card.get(self.field)

    def printed(self, card: SpeciesCard, notation: Notation = ENGLISH) -> str:
        value = self.value(card)
        return notation.unknown if value is None else self.written(value, notation)

    def written(self, value: Any, notation: Notation = ENGLISH) -> str:
        return " ".join(notation.measure(Decimal(value), self.unit)).rstrip()

    def rounded(self, value: Any) -> int | Decimal:
        """Return the number that prints for a stored figure."""
        return Decimal(value)

    def strength(self, card: SpeciesCard) -> Strength:
        value = self.value(card)
        return UNKNOWN if value is None else self._strength(value)

    def beats(self, card: SpeciesCard, other: SpeciesCard) -> bool:
        return self.strength(card).beats(self.strength(other))

    def _strength(self, value: Any) -> Strength:
        figure = float(self.rounded(value)) * (1 if self.more_wins else -1)
        return Strength(figure, figure)


class _Mass(Item):
    is_built_in = True

    def written(self, value: Any, notation: Notation = ENGLISH) -> str:
        figure, unit = in_mass_unit(self.rounded(value))
        return f"{notation.number(figure)} {unit}"

    def rounded(self, value: Any) -> Decimal:
        return significant(Decimal(value))


class _Lifespan(Item):
    is_built_in = True

    def written(self, value: Any, notation: Notation = ENGLISH) -> str:
        return " ".join(notation.measure(Decimal(value), notation.years))


class _GenomeItem(Item):
    is_built_in = is_about_genome = True

    def written(self, value: Any, notation: Notation = ENGLISH) -> str:
        return f"{notation.number(self.rounded(value))} {self.printed_unit}".rstrip()


class _Percentage(_GenomeItem):
    def rounded(self, value: Any) -> Decimal:
        return Decimal(value).quantize(Decimal("0.1"), ROUND_HALF_UP)


class _Count(_GenomeItem):
    printed_unit = ""


class _Size(_GenomeItem):
    printed_unit = ENGLISH.megabases

    def written(self, value: Any, notation: Notation = ENGLISH) -> str:
        return notation.size(value)

    def rounded(self, value: Any) -> Decimal:
        return printed_megabases(value)


class _PublicationDate(_Count):
    def label_key(self, cards: Iterable[SpeciesCard]) -> str:
        releases = [card.is_dated_by_release for card in cards if self.value(card)]
        if not any(releases):
            return self.key
        return "first_release" if all(releases) else "publication_or_release"

    def label_for(self, cards: Iterable[SpeciesCard]) -> str:
        return _RELEASE_LABELS.get(self.label_key(cards), self.label)

    def value(self, card: SpeciesCard) -> Any:
        return card.first_publication.date if card.first_publication else None

    def written(self, value: Any, notation: Notation = ENGLISH) -> str:
        return notation.date(value)

    def rounded(self, value: Any) -> int:
        return _year_and_month(value)[0]

    def _strength(self, value: Any) -> Strength:
        year, month = _year_and_month(value)
        return Strength(-(year * 12 + (month or 12)), -(year * 12 + (month or 1)))


FIRST_PUBLICATION = _PublicationDate(
    "first_publication", "first_publication", "A", "First publication", "older", "date"
)
GENOME_SIZE = _Size("genome_size", "genome_size_bp", "B", "Genome size", "larger", "base pairs")
CODING_GENES = _Count("coding_genes", "coding_genes", "C", "Coding genes", "more", "genes")
CHROMOSOMES = _Count("chromosomes", "chromosomes", "D", "Unique chromosomes", "more", "chromosomes")
GC_CONTENT = _Percentage("gc_content", "gc_content", "E", "GC content", "more", "%")
ADULT_MASS = _Mass("adult_mass", "adult_mass", "", "Adult mass", "more", "g")
MAX_LIFESPAN = _Lifespan("max_lifespan", "max_lifespan", "", "Maximum lifespan", "more", "years")

STANDARD_ITEMS: tuple[Item, ...] = (FIRST_PUBLICATION, GENOME_SIZE, CODING_GENES, CHROMOSOMES)
GENOME_ITEMS = (*STANDARD_ITEMS, GC_CONTENT)
TRAITS = (ADULT_MASS, MAX_LIFESPAN)
BUILT_IN_ITEMS = {item.key: item for item in (*GENOME_ITEMS, *TRAITS)}
LETTERS = "ABCDEF"


def own_item(key: str, label: str, unit: str = "", better: Literal["more", "less"] = "more") -> Item:
    return Item(key, key, "", label, better, unit)


def is_about_genomes(items: Iterable[Item]) -> bool:
    return any(item.is_about_genome for item in items)


def lettered(items: Iterable[Item]) -> tuple[Item, ...]:
    """Return the items with the letters of their places on the card."""
    return tuple(replace(item, letter=LETTERS[place]) for place, item in enumerate(items))


@lru_cache(maxsize=4096)
def printed_megabases(base_pairs: int) -> Decimal:
    """Return the size as it prints: whole Mb from 100 up, and three significant figures below."""
    rounded = Decimal(base_pairs).scaleb(-6)
    # Twice, since rounding up can add a digit: 9.996 prints as 10.0.
    for _ in range(2):
        rounded = rounded.quantize(Decimal(1).scaleb(min(0, rounded.adjusted() - 2)), ROUND_HALF_UP)
    return rounded


def _year_and_month(iso_date: str) -> tuple[int, int | None]:
    return int(iso_date[:4]), int(iso_date[5:7]) if len(iso_date) > 4 else None
