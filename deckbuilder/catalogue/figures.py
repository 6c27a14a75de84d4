"""This module reads a species' genome figures, by laying corrections over the snapshot of its assemblies."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from deckbuilder.catalogue.plausibility import JUDGED_ITEMS
from deckbuilder.catalogue.tables import FIGURES
from deckbuilder.core.csv_files import TableRow
from deckbuilder.deck.cards import Check, Source, SpeciesCard, assembly_url
from deckbuilder.deck.items import CHROMOSOMES, CODING_GENES, Item

LENGTHS = "chromosome_lengths_bp"
# Each field that the snapshot holds, in a column of that name, and the column of its note.
NOTE_COLUMNS = {
    "genome_size_bp": "size_note",
    "coding_genes": "genes_note",
    "chromosomes": "chromosomes_note",
    "gc_content": "gc_note",
    LENGTHS: "lengths_note",
}
_LIVE_FETCH = ("keeps", "replaces", "doubted")
_LENGTH = re.compile(r"[1-9][0-9]{0,11}(\+[1-9][0-9]{0,11})*")


def with_figures(
    card: SpeciesCard, assemblies: Sequence[TableRow], corrections: Sequence[TableRow]
) -> tuple[SpeciesCard, dict[Item, list[Check]]]:
    """Return the card with every figure that the tables give, and the doubts that they record.

    The first assembly is the card's. The others lend what it lacks, under their own names, but
    another assembly's gene count is in doubt.
    """
    if assemblies:
        accession = assemblies[0].matching("accession", r"[A-Z0-9_.]+", "Write it as GCF_016699485.2.")
        card = replace(card, accession=accession)
    corrected, flags = _by_figure(corrections), {}
    for item in JUDGED_ITEMS:
        figure = item.field
        if row := corrected.get(figure):
            url = row.matching("url", r"https?://\S+", "Write a web address that starts with https://.")
            source = curated_source(row, row.text("source"), url, row.text("reason"))
            card = card.having(figure, row.number("value"), source)
            if row.choice("live_fetch", _LIVE_FETCH) == "doubted":
                flags[item] = [Check.of("doubted", reason=row.text("reason"))]
        elif row := _first_with(figure, assemblies):
            card = card.having(figure, row.number(figure), _snapshot(row, figure))
            if item == CHROMOSOMES and row.matching("doubtful", "yes", "Write yes, or nothing."):
                flags[item] = [Check.of("doubtful_total")]
            if item == CODING_GENES and not _is_same_assembly(row, assemblies[0]):
                flags[item] = [Check.of("genes_of_another_assembly")]
    return _with_lengths(_with_gc_content(card, assemblies), assemblies), flags


def second_sources(assemblies: Sequence[TableRow]) -> dict[Item, list[int]]:
    """Return each item's figures in the assemblies that are not the card's, and did not lend it that one."""
    # GenBank's and RefSeq's copies of an assembly share their digits, and are one source.
    others = [
        row for row in assemblies if row.text("accession")[4:13] != assemblies[0].text("accession")[4:13]
    ]
    return {
        item: [
            row.number(item.field)
            for row in others
            if row.optional(item.field)
            and row is not _first_with(item.field, assemblies)
            and not (item == CHROMOSOMES and row.optional("doubtful"))
        ]
        for item in JUDGED_ITEMS
    }


def kept_fields(corrections: Sequence[TableRow]) -> set[str]:
    """Return the card's fields that the corrections protect from a live fetch."""
    kept = {
        figure
        for figure, row in _by_figure(corrections).items()
        if row.choice("live_fetch", _LIVE_FETCH) == "keeps"
    }
    # No figure would then be that of a newer assembly, so the card must not name or draw one.
    return kept | {"accession", LENGTHS} if kept.issuperset(FIGURES) else kept


def curated_source(row: TableRow, name: str, url: str | None, *notes: str | None) -> Source:
    return Source("catalogue", name, row.date("curated_on"), url, " ".join(filter(None, notes)))


def _by_figure(corrections: Sequence[TableRow]) -> dict[str, TableRow]:
    found: dict[str, TableRow] = {}
    for row in corrections:
        if found.setdefault(row.choice("figure", FIGURES), row) is not row:
            raise row.refusal("figure", "An earlier row corrects it for this species. Delete one of them.")
    return found


def _is_same_assembly(row: TableRow, other: TableRow) -> bool:
    """Say whether two rows are copies of one assembly. GenBank and RefSeq may number its versions apart."""
    (number, _, version), (other_number, _, other_version) = (
        each.text("accession")[4:].partition(".") for each in (row, other)
    )
    length, other_length = (each.optional_number("genome_size_bp") or math.nan for each in (row, other))
    return number == other_number and (
        version == other_version or math.isclose(length, other_length, rel_tol=1e-4)
    )


def _with_gc_content(card: SpeciesCard, assemblies: Sequence[TableRow]) -> SpeciesCard:
    if not (row := _first_with("gc_content", assemblies)):
        return card
    row.matching("gc_content", r"[1-9][0-9]([.,][0-9])?", "Write a percentage with one decimal, as 41.5.")
    percent = Decimal(row.text("gc_content").replace(",", ".")).quantize(Decimal("0.1"))
    return card.having("gc_content", percent, _snapshot(row, "gc_content"))


def _with_lengths(card: SpeciesCard, assemblies: Sequence[TableRow]) -> SpeciesCard:
    for row in assemblies:
        written = row.parts(LENGTHS, " ")
        if not all(map(_LENGTH.fullmatch, written)):
            mend = "Write whole numbers with spaces between them, and + between the parts of one chromosome."
            raise row.refusal(LENGTHS, mend)
        lengths = tuple(sum(map(int, length.split("+"))) for length in written)
        if card.having(LENGTHS, lengths).has_fitting_lengths and sum(lengths) <= (card.genome_size_bp or 0):
            return card.having(LENGTHS, lengths, _snapshot(row, LENGTHS))
    return card


def _first_with(column: str, rows: Sequence[TableRow]) -> TableRow | None:
    return next((row for row in rows if row.optional(column)), None)


def _snapshot(row: TableRow, field: str) -> Source:
    accession = row.text("accession")
    assembly = f"{accession} ({name})" if (name := row.optional("assembly_name")) else accession
    source = f"{row.text('ncbi_source')}, {assembly}"
    url = assembly_url(accession)
    return Source("snapshot", source, row.date("copied_on"), url, row.optional(NOTE_COLUMNS[field]))
