"""This module summarises the figures that are usual in each genus, family, order and class.

They are summarised in one small table, so that a card can be judged without reading the index.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckbuilder.catalogue.tables import FIGURES
from deckbuilder.core.bundled import SOURCES
from deckbuilder.core.csv_files import TableRow, read_table, write_table
from deckbuilder.deck.cards import SpeciesCard

RELATIVES = "relatives.csv"
_COLUMNS = ("kingdom", "taxon", *FIGURES)
_RANKS = ("genus", "family", "order", "class")
_FEWEST_SPECIES = 4


class Norm(NamedTuple):
    """A norm holds the quartiles of one figure among the species of a taxon."""

    rank: str
    taxon: str
    low: int
    median: int
    high: int


def norms_for(card: SpeciesCard) -> dict[str, Norm]:
    """Return each figure's norm, in the species' narrowest taxon in which enough species have it."""
    return {
        figure: Norm(rank, key[1], *map(int, quartiles.split()))
        for rank, key in reversed(_taxa(card).items())
        if (row := _bundled_rows().get(key))
        for figure in FIGURES
        if (quartiles := row.cell(figure))
    }


def write_norms(cards: Iterable[SpeciesCard], path: Path) -> None:
    values: defaultdict[tuple[str, str], defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for card in cards:
        for key in _taxa(card).values():
            for figure in filter(card.knows, FIGURES):
                values[key][figure].append(card.get(figure))
    rows = []
    for (kingdom, taxon), figures in sorted(values.items()):
        if cells := {
            name: _quartiles(each) for name, each in figures.items() if len(each) >= _FEWEST_SPECIES
        }:
            rows.append({"kingdom": kingdom, "taxon": taxon, **cells})
    write_table(path, _COLUMNS, rows)


def _quartiles(values: list[int]) -> str:
    ranked, quarter = sorted(values), len(values) // 4
    return f"{ranked[quarter]} {ranked[(len(values) - 1) // 2]} {ranked[-1 - quarter]}"


def _taxa(card: SpeciesCard) -> dict[str, tuple[str, str]]:
    """Return the species' taxa by rank, narrowest first. A plant and a bird may share a genus's name."""
    genus = card.scientific_name.partition(" ")[0]
    names = {**card.classification, "genus": genus if genus in card.lineage else ""}
    return {rank: (names.get("kingdom", ""), names[rank]) for rank in _RANKS if names.get(rank)}


@cache
def _bundled_rows() -> dict[tuple[str, str], TableRow]:
    rows = read_table(SOURCES / "catalogue" / RELATIVES, _COLUMNS)
    return {(row.cell("kingdom"), row.cell("taxon")): row for row in rows}
