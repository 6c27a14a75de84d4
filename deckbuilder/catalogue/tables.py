"""This module reads each catalogue table when it is first needed, and joins them on the scientific name."""

from collections import defaultdict
from pathlib import Path

from deckbuilder.core.csv_files import TableRow, read_table
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.text import did_you_mean
from deckbuilder.deck.cards import RANKS

SPECIES = "species.csv"
FAMILIARITY = "familiarity.csv"
PAPERS = "first_papers.csv"
CORRECTIONS = "corrections.csv"
TRAITS = "traits.csv"
TAXONOMY = "ncbi/taxonomy.csv"
ASSEMBLIES = "ncbi/assemblies.csv"
RELEASES = "ncbi/first_releases.csv"
# The folder of the index, which has its own copy of each table but the names, familiarity and traits.
INDEX = "index"

NAME = "scientific_name"
FIGURES = ("genome_size_bp", "coding_genes", "chromosomes")
COLUMNS = {
    SPECIES: (NAME, "common_name", "other_names", "fact", "curated_on"),
    FAMILIARITY: (NAME, "familiarity"),
    PAPERS: (
        *(NAME, "issue_date", "first_author", "journal", "title", "doi", "pmid", "paper_note"),
        *("generation", "platforms", "generation_basis", "generation_note", "curated_on", "doubt"),
    ),
    RELEASES: (
        *(NAME, "release_date", "accession", "sequencing_tech", "generation", "doubt"),
        *("ncbi_source", "copied_on"),
    ),
    CORRECTIONS: (NAME, "figure", "value", "live_fetch", "reason", "source", "url", "curated_on"),
    TRAITS: (NAME, "item", "value", "source", "note", "doubt", "curated_on"),
    TAXONOMY: (NAME, "tax_id", "common_name", *RANKS, "copied_on", "note", "lineage"),
    ASSEMBLIES: (
        *(NAME, "accession", "assembly_name", "assembly_tax_id", *FIGURES, "doubtful", "gc_content"),
        *("ncbi_source", "copied_on", "size_note", "genes_note", "chromosomes_note", "gc_note"),
        *("lengths_note", "chromosome_lengths_bp"),
    ),
}


class Tables:
    """These are the tables of a catalogue's curated species, or of its index."""

    def __init__(self, folder: Path, *, is_curated: bool) -> None:
        self.is_curated = is_curated
        self._folder = folder
        self._read: dict[str, dict[str, list[TableRow]]] = {}

    def path(self, table: str) -> Path:
        is_shared = self.is_curated or table in (SPECIES, FAMILIARITY, TRAITS)
        return self._folder / table if is_shared else self._folder / INDEX / table

    @property
    def species(self) -> tuple[str, ...]:
        return tuple(self._by_name(TAXONOMY))

    def all(self, table: str, name: str) -> list[TableRow]:
        return self._by_name(table).get(name, [])

    def optional(self, table: str, name: str) -> TableRow | None:
        rows = self.all(table, name)
        if len(rows) > 1:
            raise DeckbuilderError(f"{rows[1].where}: {name} has a row already. Delete one of them.")
        return rows[0] if rows else None

    def one(self, table: str, name: str) -> TableRow:
        if row := self.optional(table, name):
            return row
        raise DeckbuilderError(f"{self.path(table)} has no row for {name}. Add one.")

    def _by_name(self, table: str) -> dict[str, list[TableRow]]:
        if table not in self._read:
            rows = defaultdict(list)
            for row in read_table(self.path(table), COLUMNS[table]):
                rows[row.text(NAME)].append(row)
            if table in (PAPERS, CORRECTIONS, ASSEMBLIES):
                self._refuse_unknown_species(rows)
            self._read[table] = dict(rows)
        return self._read[table]

    def _refuse_unknown_species(self, rows: dict[str, list[TableRow]]) -> None:
        """Refuse a row for a species that the taxonomy lacks, which would otherwise be ignored."""
        for name in rows:
            if not self.all(TAXONOMY, name):
                mend = f"Spell it as in {TAXONOMY}.{did_you_mean(name, self.species)}"
                raise rows[name][0].refusal(NAME, mend)
