"""This package opens the bundled species and lists. sources/README.md describes the files."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path

from deckbuilder.catalogue.entries import Entry as Entry
from deckbuilder.catalogue.shelves import Shelf
from deckbuilder.catalogue.tables import FAMILIARITY, Tables
from deckbuilder.catalogue.traits import with_traits
from deckbuilder.core.bundled import SOURCES
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.text import folded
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

    @cached_property
    def curated(self) -> "Catalogue":
        """Return this catalogue without the index."""
        return Catalogue(shelf for shelf in self._shelves if shelf.tables.is_curated)

    @cached_property
    def listing(self) -> tuple[Entry, ...]:
        return tuple(entry for shelf in self._shelves for entry in shelf.listing)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """Return the curated entries once all their cards are made, or else report every row to mend."""
        problems = []
        for entry in self.curated.listing:
            try:
                _ = entry.card
            except DeckbuilderError as error:
                problems.append(error.message)
        if problems:
            raise DeckbuilderError("The catalogue has rows to mend.", dict.fromkeys(problems))
        return self.curated.listing

    def species(self, scientific_name: str) -> Entry | None:
        return next(filter(None, (shelf.species(scientific_name) for shelf in self._shelves)), None)

    def find(self, text: str) -> tuple[Entry, ...]:
        """Return the entries with exactly this name, tax id or accession. Several make it ambiguous."""
        return next(filter(None, (shelf.find(text) for shelf in self._shelves)), ())

    def familiarity(self, scientific_name: str) -> float:
        """Return a score from 1, for a species that every child knows, to 0, for one not curated."""
        for shelf in self.curated._shelves:
            if row := shelf.tables.optional(FAMILIARITY, scientific_name):
                return int(row.choice("familiarity", _FAMILIARITIES)) / len(_FAMILIARITIES)
        return 0.0

    def traits(self, entry: Entry) -> SpeciesCard:
        """Return the entry's card with its mass and lifespan, which few decks need read."""
        return with_traits(entry.card, self._shelves[0].tables)

    def by_tax_id(self, tax_id: int) -> Entry | None:
        """Return the entry with this tax id, or whose assembly is filed under a strain with it."""
        return next(iter(self.find(str(tax_id))), None)

    def within(self, taxon: str) -> list[Entry]:
        """Return the entries in the clade or the species with this scientific name."""
        return self._by_taxon.get(taxon, [])

    def clade(self, text: str) -> str | None:
        """Return NCBI's spelling of the text, if it is the scientific name of a group with species here."""
        return self._clades.get(folded(text))

    @cached_property
    def _by_taxon(self) -> dict[str, list[Entry]]:
        found = defaultdict(list)
        for each in self.listing:
            for taxon in (*each.ancestry, each.scientific_name):
                found[taxon].append(each)
        return found

    @cached_property
    def _clades(self) -> dict[str, str]:
        return {folded(name): name for name in {name for each in self.listing for name in each.ancestry}}


@cache
def load_catalogue() -> Catalogue:
    return open_catalogue(SOURCES / "catalogue")


def open_catalogue(folder: Path) -> Catalogue:
    return Catalogue(Shelf(Tables(folder, is_curated=is_curated)) for is_curated in (True, False))


def bundled_list_path(name: str) -> Path:
    """Return the file of one of the BUNDLED_LISTS."""
    return SOURCES / "lists" / f"{name}.txt"
