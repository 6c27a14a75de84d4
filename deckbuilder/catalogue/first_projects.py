"""This module reads a species' first paper, first release and generation from the catalogue's tables."""

from dataclasses import replace
from typing import NamedTuple

from deckbuilder.catalogue.figures import curated_source
from deckbuilder.catalogue.tables import PAPERS, RELEASES, Tables
from deckbuilder.core.csv_files import TableRow
from deckbuilder.core.messages import message
from deckbuilder.core.text import slug
from deckbuilder.deck.cards import Publication, Source, SpeciesCard, assembly_url
from deckbuilder.deck.provenance import date_candidate

_DATE = "first_publication"
_GENERATIONS = ("1", "2", "3")
_GENERATION_BASES = ("published", "date", "model")
_ONLINE_DATE = "The date is the online one."


class FirstAssembly(NamedTuple):
    accession: str
    release_date: str
    sequencing_tech: str | None
    doubt: str | None


class FirstProject(NamedTuple):
    """This is what the catalogue knows of the first project, whether or not the card prints it."""

    # A card with nothing but the date and generation that print, and the dates that are only offered.
    card: SpeciesCard
    # A card that holds nothing but the catalogue's paper and that paper's generation, with their sources.
    paper: SpeciesCard | None
    assembly: FirstAssembly | None

    @property
    def has_issue_date(self) -> bool:
        """Say whether the paper is dated by its issue, as its note tells."""
        return self.paper is not None and _ONLINE_DATE not in (self.paper.sources[_DATE].note or "")


def read_first_project(name: str, tables: Tables) -> FirstProject:
    """Date the card by a settled paper, or else by a settled release, and offer the rest as candidates."""
    card = blank = SpeciesCard(slug(name), name)
    listed, assembly = None, None
    if row := tables.optional(RELEASES, name):
        technology, doubt = row.optional("sequencing_tech"), row.optional("doubt")
        assembly = FirstAssembly(row.text("accession"), row.date("release_date"), technology, doubt)
        card = _merged(card, _release(blank, row), doubt)
    if row := tables.one(PAPERS, name) if tables.is_curated else tables.optional(PAPERS, name):
        evidence = message("sources.curated_paper" if tables.is_curated else "sources.indexed_paper")
        listed = _paper(blank, row, None if row.optional("doubt") else evidence)
        card = _merged(card, listed, row.optional("doubt"))
    return FirstProject(card, listed, assembly)


def _merged(card: SpeciesCard, dated: SpeciesCard, doubt: str | None) -> SpeciesCard:
    """Give the card the other's date and generation, or only offer the date where it is in doubt."""
    assert dated.first_publication
    if doubt:
        candidate = date_candidate(dated.first_publication, doubt, dated.sources[_DATE])
        return replace(card, candidates=(candidate, *card.candidates))
    return replace(
        card,
        first_publication=dated.first_publication,
        generation=dated.generation or card.generation,
        sources={**card.sources, **dated.sources},
    )


def _paper(card: SpeciesCard, row: TableRow, evidence: str | None) -> SpeciesCard:
    paper = Publication(
        date=row.date("issue_date"),
        pmid=row.matching("pmid", r"[0-9]{1,10}", "Write the PubMed id in digits alone."),
        doi=row.matching("doi", r"10\.[^/ ]+/\S+", "Write it as 10.1038/nature03154."),
        title=row.optional("title"),
        journal=row.text("journal"),
        first_author=row.optional("first_author"),
    )
    citation = ", ".join(filter(None, (paper.first_author, paper.journal)))
    sources = {_DATE: curated_source(row, citation, paper.url, row.optional("paper_note"), evidence)}
    if row.optional("generation"):
        basis = message(f"sources.basis_{row.choice('generation_basis', _GENERATION_BASES)}")
        platforms = message("sources.platforms", platforms=row.text("platforms"))
        sources["generation"] = curated_source(
            row, platforms, paper.url, row.optional("generation_note"), basis
        )
    return replace(card, first_publication=paper, generation=_generation(row), sources=sources)


def _release(card: SpeciesCard, row: TableRow) -> SpeciesCard:
    accession = row.text("accession")
    name = f"{row.text('ncbi_source')}, {accession}"
    note = message("sources.release")
    sources = {_DATE: Source("snapshot", name, row.date("copied_on"), assembly_url(accession), note)}
    if generation := _generation(row):
        technology = row.optional("sequencing_tech")
        basis = message(
            "sources.listed_technology" if technology else "sources.basis_date", technology=technology
        )
        sources["generation"] = replace(sources[_DATE], note=basis)
    release = Publication(row.date("release_date"), kind="release")
    return replace(card, first_publication=release, generation=generation, sources=sources)


def _generation(row: TableRow) -> int | None:
    return int(row.choice("generation", _GENERATIONS)) if row.optional("generation") else None
