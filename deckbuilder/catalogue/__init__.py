"""This package opens the bundled species and lists. sources/README.md describes the files."""

from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from deckbuilder.catalogue.entries import Entry as Entry
from deckbuilder.catalogue.entries import Listing as Listing
from deckbuilder.catalogue.shelves import Shelf
from deckbuilder.catalogue.tables import FAMILIARITY, Tables
from deckbuilder.catalogue.traits import with_traits
from deckbuilder.core.bundled import SOURCES
from deckbuilder.deck.cards import SpeciesCard

READY_DECKS = ("starter", "favourites", "ocean", "farm", "food", "diseases", "sizes")
# These ready decks do not have the standard four items.
READY_ITEMS = {"sizes": ("adult_mass", "max_lifespan", "genome_size", "coding_genes")}
BUNDLED_LISTS = (*READY_DECKS, "animals", "plants", "microbes", "all")
_FAMILIARITIES = ("1", "2", "3")


class Catalogue:
    """A catalogue looks among the curated species first, and opens the index only for the rest."""

    def __init__(self, shelves: Iterable[Shelf]) -> None:
        self._shelves = tuple(shelves)
        self._curated = tuple(shelf for shelf in self._shelves if shelf.tables.is_curated)

    @cached_property
    def curated(self) -> "Catalogue":
        """Return this catalogue without the index."""
        return Catalogue(self._curated)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """Return the entry of every curated species. A listing is much quicker."""
        return tuple(entry for shelf in self._curated for entry in shelf.entries)

    @cached_property
    def listing(self) -> tuple[Listing, ...]:
        return tuple(listing for shelf in self._shelves for listing in shelf.listing)

    def find(self, text: str) -> tuple[Entry, ...]:
        """Return the entries with exactly this name, tax id or accession. Several make it ambiguous."""
        return next(filter(None, (shelf.find(text) for shelf in self._shelves)), ())

    def familiarity(self, scientific_name: str) -> float:
        """Return a score from 1, for a species that every child knows, to 0, for one not curated."""
        for shelf in self._curated:
            if row := shelf.tables.optional(FAMILIARITY, scientific_name):
                return int(row.choice("familiarity", _FAMILIARITIES)) / len(_FAMILIARITIES)
        return 0.0

    def traits(self, entry: Entry) -> SpeciesCard:
        """Return the entry's card with its mass and lifespan, which few decks need read."""
        return with_traits(entry.card, self._shelves[0].tables)

    def by_tax_id(self, tax_id: int) -> Entry | None:
        """Return the entry with this tax id, or whose assembly is filed under a strain with it."""
        return next(iter(self.find(str(tax_id))), None)


@cache
def load_catalogue() -> Catalogue:
    return open_catalogue(SOURCES / "catalogue")


def open_catalogue(folder: Path) -> Catalogue:
    return Catalogue(Shelf(Tables(folder, is_curated=is_curated)) for is_curated in (True, False))


def bundled_list_path(name: str) -> Path:
    """Return the file of one of the BUNDLED_LISTS."""
    return SOURCES / "lists" / f"{name}.txt"
