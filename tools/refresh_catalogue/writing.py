"""This module writes the catalogue's CSV files, and the table of each taxon's usual figures."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from deckbuilder.catalogue.relatives import taxa_of
from deckbuilder.catalogue.tables import FIGURES
from deckbuilder.core import files
from deckbuilder.deck.cards import SpeciesCard

_FEWEST_SPECIES = 4


def write_table(path: Path, columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> None:
    # The mark at the start tells Excel that this is UTF-8.
    stream = io.StringIO()
    stream.write("\ufeff")
    header = dict.fromkeys((*columns, *(column for row in rows for column in row)))
    writer = csv.DictWriter(stream, header, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    files.write_text(path, stream.getvalue())


def write_norms(cards: Iterable[SpeciesCard], path: Path) -> None:
    values: defaultdict[tuple[str, str], defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for card in cards:
        for key in taxa_of(card).values():
            for figure in filter(card.knows, FIGURES):
                values[key][figure].append(card.get(figure))
    rows = []
    for (kingdom, taxon), figures in sorted(values.items()):
        if cells := {
            name: _quartiles(each) for name, each in figures.items() if len(each) >= _FEWEST_SPECIES
        }:
            rows.append({"kingdom": kingdom, "taxon": taxon, **cells})
    write_table(path, ("kingdom", "taxon", *FIGURES), rows)


def _quartiles(values: list[int]) -> str:
    ranked, quarter = sorted(values), len(values) // 4
    return f"{ranked[quarter]} {ranked[(len(values) - 1) // 2]} {ranked[-1 - quarter]}"
