"""This module finds species in the curated catalogue or its index, and makes a card only on demand."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

from deckbuilder.catalogue.entries import Entry, Listing, read_entry, read_listing
from deckbuilder.catalogue.tables import ASSEMBLIES, TAXONOMY, Tables
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.text import folded


class Shelf:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._entry = cache(lambda name, accession: read_entry(name, tables, accession))

    @cached_property
    def listing(self) -> tuple[Listing, ...]:
        return tuple(read_listing(name, self.tables) for name in self.tables.species)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        entries, problems = [], []
        for name in self.tables.species:
            try:
                entries.append(self._entry(name, None))
            except DeckbuilderError as error:
                problems.append(error.message)
        if problems:
            raise DeckbuilderError("The catalogue has rows to mend.", list(dict.fromkeys(problems)))
        return tuple(entries)

    def find(self, text: str) -> tuple[Entry, ...]:
        # A list of scientific names, such as a bundled one, need not wait for every key to be made.
        if self.tables.all(TAXONOMY, text):
            return (self._entry(text, None),)
        return tuple(self._entry(*found) for found in self._by_key.get(folded(text), {}).items())

    @cached_property
    def _by_key(self) -> dict[str, dict[str, str | None]]:
        """Map each name or id to its species, each with an accession if it is not the first assembly."""
        by_key: dict[str, dict[str, str | None]] = defaultdict(dict)
        for listing in self.listing:
            for key, accession in self._keys(listing):
                by_key[folded(key)].setdefault(listing.scientific_name, accession)
        return by_key

    def _keys(self, listing: Listing) -> Iterator[tuple[str, str | None]]:
        keys = [*listing.names, str(listing.tax_id)]
        genus, *rest = listing.scientific_name.split()
        # Among the thousands in the index, an initial could stand for any of several genera.
        if len(rest) == 1 and listing.is_curated:
            keys.append(f"{genus[0]}. {rest[0]}")
        rows = self.tables.all(ASSEMBLIES, listing.scientific_name)
        if rows and (tax_id := rows[0].optional("assembly_tax_id")):
            keys.append(tax_id)
        yield from ((key, None) for key in keys)
        for row in rows:
            if row.optional("genome_size_bp"):
                accession = row.text("accession")
                for key in (accession, accession.partition(".")[0]):
                    yield key, None if row is rows[0] else accession
