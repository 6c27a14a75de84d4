"""This module finds species by a name or an identifier, in the curated catalogue or in its index."""

from collections import defaultdict
from functools import cache, cached_property

from deckbuilder.catalogue.entries import Entry
from deckbuilder.catalogue.tables import TAXONOMY, Tables
from deckbuilder.core.text import folded


class Shelf:
    """A shelf holds the entries of one set of tables. Each of its look-ups is built when first needed."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._entry = cache(lambda name: Entry(name, tables))

    @cached_property
    def listing(self) -> tuple[Entry, ...]:
        return tuple(map(self._entry, self.tables.species))

    def species(self, scientific_name: str) -> Entry | None:
        return self._entry(scientific_name) if self.tables.all(TAXONOMY, scientific_name) else None

    def find(self, text: str) -> tuple[Entry, ...]:
        if entry := self.species(text):
            return (entry,)
        key = folded(text)
        by_id = self._by_id.get(key) if key[-1:].isdigit() else None
        return tuple((by_id or self._by_name.get(key, {})).values())

    @cached_property
    def _by_name(self) -> dict[str, dict[str, Entry]]:
        """Map each folded name to the entries that bear it, by scientific name."""
        found: dict[str, dict[str, Entry]] = defaultdict(dict)
        for entry in self.listing:
            genus, *rest = entry.scientific_name.split()
            # Among the thousands in the index, an initial could stand for any of several genera.
            abbreviated = [f"{genus[0]}. {rest[0]}"] if len(rest) == 1 and entry.is_curated else []
            for name in (*entry.names, *abbreviated):
                found[folded(name)][entry.scientific_name] = entry
        return found

    @cached_property
    def _by_id(self) -> dict[str, dict[str, Entry]]:
        """Map tax ids and folded accessions likewise. A later assembly has an entry of its own."""
        found: dict[str, dict[str, Entry]] = defaultdict(dict)
        for entry in self.listing:
            name = entry.scientific_name
            for tax_id in filter(None, (entry.tax_id, entry.assembly_tax_id)):
                found[str(tax_id)][name] = entry
            for row in (row for row in entry.assemblies if row.optional("genome_size_bp")):
                accession = row.text("accession")
                own = entry if row is entry.assemblies[0] else Entry(name, self.tables, accession)
                for key in (accession, accession.partition(".")[0]):
                    found[folded(key)].setdefault(name, own)
        return found
