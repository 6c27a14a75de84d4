"""This module reads what everyday words can mean in any language, from sources/names/words.csv."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from deckbuilder.core import bundled
from deckbuilder.core.csv_files import read_table

FOLDER = bundled.SOURCES / "names"


class Kind(StrEnum):
    SPECIES = "species"
    # A breed or a crop, which has the card of its species. A microbe's strain needs a card of its own.
    VARIETY = "variety"
    GROUP = "group"
    # A group so wide that a list may sort its species by it, such as mammal or tree.
    CATEGORY = "category"
    EXTINCT = "extinct"
    IMAGINARY = "imaginary"
    CROSS = "cross"


WITHOUT_GENOME = (Kind.EXTINCT, Kind.IMAGINARY, Kind.CROSS)


@dataclass(frozen=True)
class Meaning:
    kind: Kind
    # A species, a cross's parents, or the clades of a group. A clade after "-" is left out of the group.
    taxa: tuple[str, ...]
    best_known: tuple[str, ...] = ()
    # The word means the first of these species that lives in the teacher's region.
    local: tuple[str, ...] = ()
    # The names of the languages that gave this meaning, where the deck's own and English gave none.
    other_languages: tuple[str, ...] = ()

    @property
    def is_group(self) -> bool:
        return self.kind in (Kind.GROUP, Kind.CATEGORY)

    def includes(self, taxa: set[str]) -> bool:
        """Return whether the meaning covers a species, given as its name and the clades that hold it."""
        is_left_out = any(f"-{taxon}" in self.taxa for taxon in taxa)
        return not is_left_out and not taxa.isdisjoint((*self.taxa, *self.best_known, *self.local))


def species_meaning(scientific_name: str) -> Meaning:
    return Meaning(Kind.SPECIES, (scientific_name,))


@cache
def meanings() -> Mapping[str, Meaning]:
    """Return each meaning by the key that the languages' names.toml files give their words under."""
    lists = ("taxa", "best_known", "local")
    return {
        row.text("meaning"): Meaning(
            Kind(row.choice("kind", tuple(Kind))), *(row.parts(column, "|") for column in lists)
        )
        for row in read_table(FOLDER / "words.csv", ("meaning", "kind", *lists))
    }
