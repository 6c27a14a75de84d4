"""This module reads where species live wild, and which of those areas a country belongs to."""

from collections.abc import Mapping, Sequence
from functools import cache

from deckbuilder.catalogue.naming.words import FOLDER
from deckbuilder.core.csv_files import read_table
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message


def local_species(candidates: Sequence[str], country: str | None) -> str | None:
    """Return the first candidate that lives in the country's area, or else in the area next door."""
    areas = areas_by_country().get(country, ()) if candidates and country else ()
    return next((name for area in areas for name in candidates if area in ranges().get(name, ())), None)


def lives_in(species: Sequence[str], country: str) -> list[str]:
    """Return the species whose range holds the country's area. Iberia's own ranges are only its endemics."""
    if not (areas := areas_by_country().get(country.upper())):
        raise DeckbuilderError(message("pick.no_country", country=country))
    local = set(areas if areas[0] == "Iberia" else areas[:1])
    return [name for name in species if local.intersection(ranges().get(name, ()))]


@cache
def areas_by_country() -> Mapping[str, tuple[str, ...]]:
    """Return each country's own area, and then the area next door if it has one."""
    return {
        country: (row.text("area"), *row.parts("next_door", "|"))
        for row in read_table(FOLDER / "areas.csv", ("area", "next_door", "countries"))
        for country in row.parts("countries", " ")
    }


@cache
def ranges() -> Mapping[str, tuple[str, ...]]:
    """Return the areas in which each species lives wild, by scientific name."""
    rows = read_table(FOLDER / "ranges.csv", ("scientific_name", "areas"))
    return {row.text("scientific_name"): row.parts("areas", "|") for row in rows}
