"""This module writes NCBI's current data into the catalogue, but keeps curated rows and unknown columns."""

from itertools import product
from pathlib import Path

from deckbuilder.catalogue import Entry, open_catalogue
from deckbuilder.catalogue.figures import LENGTHS, NOTE_COLUMNS
from deckbuilder.catalogue.relatives import RELATIVES, write_norms
from deckbuilder.catalogue.tables import ASSEMBLIES, COLUMNS, CORRECTIONS, NAME, Tables
from deckbuilder.core.csv_files import write_table
from deckbuilder.deck.cards import SpeciesCard

Cells = dict[str, str]

_DATE_COLUMNS = ("release_date", "copied_on")


class SnapshotUpdate:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._parts = [Tables(folder, is_curated=is_curated) for is_curated in (True, False)]
        self._new: dict[tuple[str, str], list[Cells]] = {}

    def set_cells(self, table: str, name: str, **values: object) -> None:
        """Set cells in the species' one row of a table, and add the row if there is none."""
        cells = {column: str(value or "") for column, value in values.items()}
        cells |= {column: _digits(cells[column]) for column in _DATE_COLUMNS if column in cells}
        self._new[table, name] = [row | cells for row in self._old(table, name) or [{NAME: name}]]

    def set_figures(self, card: SpeciesCard, assembly_tax_id: int | None) -> bool:
        """Put the card's figures from NCBI in the first rows, and return whether it had any."""
        fresh = _fresh_rows(card)
        if card.accession not in fresh:
            return False
        name = card.scientific_name
        fresh[card.accession]["assembly_tax_id"] = str(assembly_tax_id or "")
        older = (_without(row, fresh.get(row["accession"], {})) for row in self._old(ASSEMBLIES, name))
        self._new[ASSEMBLIES, name] = [
            *fresh.values(),
            *(row for row in older if any(row[field] for field in NOTE_COLUMNS)),
        ]
        fetched = {field: row[field] for row in fresh.values() for field in row}
        # A correction that NCBI now agrees with stays, as the second source that may settle an odd figure.
        self._new[CORRECTIONS, name] = [
            row
            for row in self._old(CORRECTIONS, name)
            if row["live_fetch"].lower() == "keeps"
            or row["figure"].lower() not in fetched
            or (row["live_fetch"].lower() == "replaces" and row["value"] == fetched[row["figure"].lower()])
        ]
        return True

    def save(self) -> None:
        for tables, table in product(self._parts, {table for table, _ in self._new}):
            old = {name: _cells(tables, table, name) for name in tables.species}
            new = [self._new.get((table, name), rows) for name, rows in old.items()]
            if new != list(old.values()):
                write_table(tables.path(table), COLUMNS[table], [row for rows in new for row in rows])
        write_norms(map(_as_relative, open_catalogue(self._folder).listing), self._folder / RELATIVES)

    def _old(self, table: str, name: str) -> list[Cells]:
        return [row for tables in self._parts for row in _cells(tables, table, name)]


def _as_relative(entry: Entry) -> SpeciesCard:
    """Return the species with its unjudged figures, as evidence of what is usual in its groups."""
    card, flags = entry.unjudged()
    for item, (flag,) in flags.items():
        # Raw totals that err alike prove nothing: they lack a sex chromosome, or count plasmids.
        if flag.code == "doubted" or card.has_sex_chromosomes or "Eukaryota" not in card.lineage:
            card = card.having(item.field, None)
    return card


def _cells(tables: Tables, table: str, name: str) -> list[Cells]:
    return [{column: row.cell(column) for column in row.cells} for row in tables.all(table, name)]


def _fresh_rows(card: SpeciesCard) -> dict[str, Cells]:
    """Return the card's figures from NCBI as rows by accession. Its genes may have their own."""
    rows: dict[str, Cells] = {}
    for field, note_column in NOTE_COLUMNS.items():
        if (source := card.sources.get(field)) and source.origin == "ncbi":
            service, _, assembly = source.name.partition(", ")
            accession, _, bracketed = assembly.partition(" ")
            named = {NAME: card.scientific_name, "accession": accession, "assembly_name": bracketed[1:-1]}
            row = rows.setdefault(
                accession, named | {"ncbi_source": service, "copied_on": _digits(source.date)}
            )
            value = card.get(field)
            row[field] = " ".join(map(str, value)) if field == LENGTHS else str(value)
            row[note_column] = source.note or ""
    return rows


def _without(old: Cells, fresh: Cells) -> Cells:
    """Return an older row of the same assembly, with only what the fresh one lacks."""
    replaced = [column for field, note in NOTE_COLUMNS.items() if field in fresh for column in (field, note)]
    return old | dict.fromkeys([*replaced, "doubtful"] if "chromosomes" in fresh else replaced, "")


def _digits(date: str | None) -> str:
    return (date or "").replace("-", "")
