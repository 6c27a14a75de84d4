"""This module fills in the date and generation of an uncurated species, from its history at NCBI."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from deckbuilder.authoring.fetching.drafts import PAPER, Draft
from deckbuilder.authoring.fetching.histories import (
    History,
    history_of,
    judge_dates,
    listed_assembly,
    listed_leads,
)
from deckbuilder.authoring.judging.first_paper import Lead
from deckbuilder.authoring.judging.first_paper_search import pubmed_query, shortlist, years_around
from deckbuilder.authoring.judging.first_paper_titles import Names
from deckbuilder.authoring.judging.generation import decide_generation
from deckbuilder.catalogue import Catalogue
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import Check, Publication, Source, assembly_url
from deckbuilder.deck.provenance import date_candidate
from deckbuilder.services.answers import Answer, first_fault
from deckbuilder.services.genome_reports import Assembly
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.taxonomy import Taxon

OLDEST_ASSEMBLIES_ASKED = 6
# Some assemblies link to every paper that ever used them. PubMed's ids rise with time.
OLDEST_LINKS_KEPT = 15
HITS_KEPT = 90
HITS_KEPT_AROUND_ASSEMBLY = 900
MOST_PAPERS_OFFERED = 3


@dataclass
class _Search:
    """A search holds what has been found out about one species so far."""

    draft: Draft
    taxon: Taxon
    history: History
    # PubMed's answers to the queries, and the PMIDs that were kept from them.
    answers: list[Answer[str]] = field(default_factory=list)
    found: list[str] = field(default_factory=list)
    # The PMIDs that each of the oldest assemblies links to.
    links: dict[str, Answer[str]] = field(default_factory=dict)

    @property
    def oldest_accessions(self) -> list[str]:
        return [each.accession for each in self.history.assemblies[:OLDEST_ASSEMBLIES_ASKED]]

    @property
    def pmids(self) -> list[str]:
        linked = (sorted(answer.records, key=int)[:OLDEST_LINKS_KEPT] for answer in self.links.values())
        return [*(pmid for pmids in linked for pmid in pmids), *self.found]

    @property
    def other_names(self) -> list[str]:
        taxon, today = self.taxon, self.draft.genome.first
        # Papers on a strain, or on a virus that has since been given a binomial, use another rank's name.
        above = taxon.species_above[1] if taxon.species_above and taxon.rank != "subspecies" else None
        below = today.organism if today and taxon.is_virus else None
        names = (*taxon.common_names, above, below, *taxon.synonyms, self.draft.row.common_name)
        return [name for name in dict.fromkeys(names) if name and name != taxon.name]


def fill(drafts: Sequence[Draft], catalogue: Catalogue, ncbi: Ncbi) -> None:
    for draft in drafts:
        _supersede_index(draft, ncbi)
    wanted = [(draft, draft.taxon) for draft in drafts if draft.taxon and _needs_history(draft)]
    searches = []
    for done, (draft, taxon) in enumerate(wanted):
        ncbi.web.progress(message("fetching.step_papers"), done, len(wanted))
        searches.append(_Search(draft, taxon, history_of(draft, taxon, catalogue, ncbi)))
        if not draft.names_paper:
            _search_pubmed(searches[-1], ncbi)
    undated = [search for search in searches if not search.draft.names_paper]
    # The links also say which assembly a paper describes, so they are wanted for a named paper too.
    linked = [each for each in searches if each.draft.row.pmid or each.draft.row.doi] + undated
    ncbi.linked_pmids.about_all(accession for each in linked for accession in each.oldest_accessions)
    for search in linked:
        search.links = ncbi.linked_pmids.about_all(search.oldest_accessions)
    ncbi.papers.about_all(pmid for search in undated for pmid in search.pmids)
    for search in undated:
        _fill_date(search, ncbi)
    for search in searches:
        _fill_generation(search)


def _supersede_index(draft: Draft, ncbi: Ncbi) -> None:
    """Replace the index's date and generation where the row, or an earlier search, gave another date."""
    entry, earlier, tax_id = draft.entry, draft.earlier, draft.card.tax_id
    if not entry or draft.is_curated:
        return
    paper = draft.card.first_publication
    if draft.names_paper and paper != entry.card.first_publication:
        _, listed, first = entry.first_project
        draft.set("generation", None)
        if listed and listed.generation and paper == listed.first_publication:
            draft.copy("generation", listed)
        elif paper and paper.date:
            _set_generation(draft, [listed_assembly(first)] if first and not first.doubt else [], paper.date)
    if not (earlier and tax_id and (fault := ncbi.taxa.about(tax_id).fault)):
        return
    offered = (each.source for each in earlier.candidates if each.column == PAPER)
    was_searched = any(each and each.origin == "inferred" for each in (earlier.sources.get(PAPER), *offered))
    if draft.names_paper:
        draft.postpone(fault, *filter(earlier.knows, ["generation"]))
    elif was_searched:
        draft.set("generation", None)
        draft.postponed |= {name: str(fault) for name in (PAPER, "generation") if draft.needs(name)}


def _needs_history(draft: Draft) -> bool:
    row, genome = draft.row, draft.genome
    has_typed_figure = draft.names_paper or row.genome_size_bp or row.coding_genes or row.chromosomes
    if draft.is_curated or not (has_typed_figure or genome.records or genome.fault):
        return False
    return draft.needs("generation") or (draft.needs(PAPER) and not draft.names_paper)


def _search_pubmed(search: _Search, ncbi: Ncbi) -> None:
    first, ancestry = search.history.first, search.draft.card.ancestry

    def ask(most: int, **when: Any) -> int:
        query = pubmed_query(search.taxon.name, search.other_names, ancestry=ancestry, **when)
        search.answers.append(answer := ncbi.pubmed_search.about(query))
        search.found += shortlist(answer.records, most)
        return len(answer.records)

    count = ask(HITS_KEPT, oldest_assembly=first.date if first else None)
    # A well-studied species with a late genome has many papers from before it.
    if count > HITS_KEPT and first and first.assembly.release_date:
        ask(HITS_KEPT_AROUND_ASSEMBLY, years=years_around(first.assembly.release_date))


def _leads(search: _Search, ncbi: Ncbi) -> dict[Lead, Source]:
    """Return every paper that was found, and the index's, each with its source."""
    first = search.history.first
    chain = first.assembly.chain if first else None
    linked = {pmid for key, answer in search.links.items() if key[4:13] == chain for pmid in answer.records}
    listed = listed_leads(search.draft.entry)
    leads = {}
    for answer in ncbi.papers.about_all(search.pmids).values():
        for found in answer.records:
            paper = found.publication
            is_listed = any(_is_same_paper(paper, each.paper) for each in listed)
            lead = Lead(paper, found.types, found.pmid in linked, is_listed)
            leads[lead] = Source("inferred", f"PubMed, PMID {found.pmid}", answer.date, paper.url)
    return leads if any(lead.is_listed for lead in leads) else leads | listed


def _is_same_paper(paper: Publication, other: Publication) -> bool:
    has_same_doi = paper.doi and paper.doi.lower() == (other.doi or "").lower()
    return bool(has_same_doi or (paper.pmid and paper.pmid == other.pmid))


def _fill_date(search: _Search, ncbi: Ncbi) -> None:
    """Date the card by a certain first paper, or else a certain first release. Offer the doubtful ones."""
    draft, leads = search.draft, _leads(search, ncbi)
    papers = ncbi.papers.about_all(search.pmids).values()
    if fault := search.history.fault or first_fault([*search.answers, *search.links.values(), *papers]):
        # What could not be fetched may be an earlier paper or assembly.
        draft.postpone(fault, PAPER, "generation")
        return
    names = Names(search.taxon.name, search.other_names)
    verdicts, first = judge_dates(list(leads), names, draft.card.ancestry, search.history.first)
    sources = {lead.paper: source for lead, source in leads.items()}
    before = draft.card.first_publication
    if verdicts and not verdicts[0].doubt:
        source = sources[paper := verdicts[0].paper]
        draft.set(PAPER, paper, replace(source, note=source.note or message("sources.fetched_paper")))
    else:
        offered = verdicts[:MOST_PAPERS_OFFERED]
        candidates = [date_candidate(each.paper, each.doubt or "", sources[each.paper]) for each in offered]
        draft.set(PAPER, None, candidates=candidates)
        if first:
            release = Publication(first.assembly.release_date, kind="release")
            source = _source(first.assembly.accession, search.history.read_on, message("sources.release"))
            if first.doubt:
                draft.set(PAPER, None, candidates=[*candidates, date_candidate(release, first.doubt, source)])
            else:
                draft.set(PAPER, release, source, candidates=candidates)
    # The index's generation belongs to the index's date.
    after = draft.card.first_publication
    if before and not (after and (_is_same_month(after.date, before.date) or _is_same_paper(after, before))):
        draft.set("generation", None)


def _fill_generation(search: _Search) -> None:
    draft, history, first = search.draft, search.history, search.history.first
    paper = draft.card.first_publication
    if fault := history.fault or draft.postponed.get(PAPER):
        draft.postpone(fault, "generation")
        return
    if paper and paper.kind == "release":
        if first and _is_same_month(first.assembly.release_date, paper.date):
            _set_generation(draft, [first.assembly], None, history.read_on)
    elif paper and paper.date:
        linked = {accession for accession, links in search.links.items() if paper.pmid in links.records}
        _set_generation(draft, history.assemblies, paper.date, history.read_on, linked)
    draft.explain_gap("generation", Check.of("no_generation"))


def _set_generation(
    draft: Draft,
    assemblies: Sequence[Assembly],
    paper_date: str | None,
    read_on: str | None = None,
    linked: Collection[str] = (),
) -> None:
    if decided := decide_generation(assemblies, paper_date, draft.card.ancestry, linked):
        source = _source(decided.accession, read_on or draft.teachers_source.date, decided.basis)
        draft.set("generation", decided.value, source)


def _source(accession: str | None, read_on: str | None, note: str) -> Source:
    if not accession:
        return Source("inferred", message("sources.cards_date"), read_on, None, note)
    return Source("inferred", f"NCBI Datasets, {accession}", read_on, assembly_url(accession), note)


def _is_same_month(date: str | None, other: str | None) -> bool:
    return (date or "")[:7] == (other or "")[:7]
