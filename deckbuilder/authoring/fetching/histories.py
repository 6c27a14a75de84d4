"""This module gathers a species' assemblies at NCBI, and judges its papers against the first of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckbuilder.authoring.fetching.drafts import PAPER, Draft
from deckbuilder.authoring.judging.first_paper import Lead, Verdict, doubt_about_release, judge_papers
from deckbuilder.authoring.judging.first_paper_titles import Names
from deckbuilder.authoring.judging.first_release import (
    FirstRelease,
    doubt_from_record,
    first_release,
    lacking_first_version,
    whole_assemblies,
)
from deckbuilder.catalogue import Catalogue, Entry
from deckbuilder.catalogue.first_projects import FirstAssembly
from deckbuilder.deck.cards import Source
from deckbuilder.services.answers import first_fault
from deckbuilder.services.faults import ServiceError
from deckbuilder.services.genome_reports import Assembly
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.taxonomy import Taxon

_MOST_REVISIONS_ASKED = 6


@dataclass(frozen=True)
class History:
    """A history holds a species' assemblies at NCBI, and says which of them came first."""

    # Those that are not fragments, oldest first.
    assemblies: list[Assembly]
    first: FirstRelease | None
    read_on: str | None
    # Why some of the assemblies may be missing.
    fault: ServiceError | None


def history_of(draft: Draft, taxon: Taxon, catalogue: Catalogue, ncbi: Ncbi) -> History:
    listing = ncbi.assemblies_of.about(taxon.tax_id)
    # The dog's assemblies are listed under the wolf, but are not its first project.
    entries = {each: catalogue.by_tax_id(each.tax_id or 0) for each in listing.records}
    own = [each for each, entry in entries.items() if not entry or entry.card.tax_id == taxon.tax_id]
    # Today's assembly alone says nothing of the first.
    is_sampled = not listing.records or any(each.is_sampled for each in listing.records)
    today = [replace(each, is_sampled=is_sampled) for each in draft.genome.records]
    known = {each.accession: each for each in (*today, *own)}
    updates = lacking_first_version(known.values())[:_MOST_REVISIONS_ASKED]
    revisions = ncbi.revisions.about_all(each.accession for each in updates)
    for update in updates:
        # A revision has no length of its own.
        for each in revisions[update.accession].records:
            known.setdefault(each.accession, replace(each, size_bp=update.size_bp))
    assemblies = list(known.values())
    size = today[0].size_bp if today else draft.card.genome_size_bp
    # Beside an assembly of two sets of chromosomes, a whole earlier one would pass for a fragment.
    if size and size != draft.card.genome_size_bp:
        size = min(size, draft.card.genome_size_bp or size // 2)
    first = _with_index_assembly(first_release(assemblies, size), draft.entry)
    fault = first_fault([listing, *revisions.values()])
    return History(whole_assemblies(assemblies, size), first, listing.date, fault)


def _with_index_assembly(first: FirstRelease | None, entry: Entry | None) -> FirstRelease | None:
    """Prefer the index's first assembly, or keep the index's doubt, where NCBI lists no older assembly."""
    if not (listed := entry.first_project.assembly if entry else None):
        return first
    month, listed_month = (first.assembly.release_date or "")[:7] if first else None, listed.release_date[:7]
    if listed.doubt:
        return first._replace(doubt=listed.doubt) if first and month and month >= listed_month else first
    return first if month and month <= listed_month else FirstRelease(listed_assembly(listed))


def listed_assembly(first: FirstAssembly) -> Assembly:
    return Assembly(first.accession, release_date=first.release_date, sequencing_tech=first.sequencing_tech)


def listed_leads(entry: Entry | None) -> dict[Lead, Source]:
    """Return the index's paper on the species, if it has one, with its source."""
    if not (entry and (listed := entry.first_project.paper) and listed.first_publication):
        return {}
    lead = Lead(listed.first_publication, is_listed=True, has_issue_date=entry.first_project.has_issue_date)
    return {lead: listed.sources[PAPER]}


def judge_dates(
    leads: Sequence[Lead], names: Names, ancestry: Sequence[str], first: FirstRelease | None
) -> tuple[list[Verdict], FirstRelease | None]:
    """Return the verdicts on the papers, and the first release with any doubt that they cast on it."""
    date = first.date if first else None
    verdicts = judge_papers(leads, names, ancestry, date)
    if first and date and all(each.doubt for each in verdicts):
        doubt = doubt_about_release(verdicts, date) or doubt_from_record(first.assembly, ancestry)
        first = first._replace(doubt=doubt)
    return verdicts, first
