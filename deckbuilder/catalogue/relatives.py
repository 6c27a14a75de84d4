"""This module looks up the figures that are usual in each genus, family, order and class.

They are summarised in one small table, so that a card can be judged without reading the index.
"""

import csv
from functools import cache
from typing import NamedTuple

from deckbuilder.core.bundled import SOURCES
from deckbuilder.deck.cards import SpeciesCard

RELATIVES = "relatives.csv"
_RANKS = ("genus", "family", "order", "class")


class Norm(NamedTuple):
    """A norm holds the quartiles of one figure among the species of a taxon."""

    rank: str
    taxon: str
    low: int
    median: int
    high: int


def norm_for(card: SpeciesCard, figure: str) -> Norm | None:
    """Return the norm of the species' narrowest taxon in which enough species have this figure."""
    for rank, key in taxa_of(card).items():
        if (row := _bundled_rows().get(key)) and (quartiles := row[figure]):
            return Norm(rank, key[1], *map(int, quartiles.split()))
    return None


def taxa_of(card: SpeciesCard) -> dict[str, tuple[str, str]]:
    """Return the species' taxa by rank, narrowest first. A plant and a bird may share a genus's name."""
    genus = card.scientific_name.partition(" ")[0]
    names = {**card.classification, "genus": genus if genus in card.lineage else ""}
    return {rank: (names.get("kingdom", ""), names[rank]) for rank in _RANKS if names.get(rank)}


@cache
def _bundled_rows() -> dict[tuple[str, str], dict[str, str]]:
    # Only tools/refresh_catalogue writes the file, and checking its cells would slow every fetch.
    with (SOURCES / "catalogue" / RELATIVES).open(encoding="utf-8-sig", newline="") as stream:
        return {(row["kingdom"], row["taxon"]): row for row in csv.DictReader(stream)}
