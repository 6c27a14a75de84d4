"""This module fills in the first publication of a row that gives its date, its PubMed id or its DOI."""

from collections.abc import Sequence
from dataclasses import replace

from deckbuilder.authoring.fetching.drafts import PAPER, Draft, is_complete, is_filled
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import Check, Publication, Source, SpeciesCard
from deckbuilder.deck.items import ENGLISH, FIRST_PUBLICATION
from deckbuilder.lists.rows import Row
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.pubmed import Paper


def fill(drafts: Sequence[Draft], ncbi: Ncbi) -> None:
    named = [draft for draft in drafts if draft.names_paper]
    rows = [draft.row for draft in named if not _catalogue_paper(draft, ncbi)]
    ncbi.papers.about_all(row.pmid for row in rows if row.pmid)
    ncbi.papers_by_doi.about_all(row.doi.lower() for row in rows if row.doi and not row.pmid)
    for draft in named:
        if draft.row.is_release and not (draft.row.pmid or draft.row.doi):
            draft.set(PAPER, Publication(draft.row.first_publication, kind="release"), draft.teachers_source)
        elif (listed := _catalogue_paper(draft, ncbi)) and listed.first_publication:
            _set_paper(draft, listed.first_publication, listed.sources[PAPER])
        elif draft.row.pmid or draft.row.doi:
            _look_up(draft, ncbi)
        else:
            _set_paper(draft, Publication(), None)


def _catalogue_paper(draft: Draft, ncbi: Ncbi) -> SpeciesCard | None:
    """Return the catalogue's paper, if the row names it or gives the date that it prints."""
    row, listed = draft.row, draft.entry.first_project.paper if draft.entry else None
    if not (listed and (paper := listed.first_publication)):
        return None
    is_dated_online = draft.entry and not draft.entry.first_project.has_issue_date
    if is_dated_online and row.doi and ncbi.papers_by_doi.about(row.doi.lower()).records:
        return None
    if row.pmid or row.doi:
        return listed if _is_named(row, paper) else None
    return listed if (paper.date or "")[:7] == (row.first_publication or "")[:7] else None


def _look_up(draft: Draft, ncbi: Ncbi) -> None:
    """Set the paper that the row names, from PubMed or, while that is down, from the existing deck."""
    row, earlier = draft.row, draft.earlier
    answer = ncbi.papers.about(row.pmid) if row.pmid else ncbi.papers_by_doi.about((row.doi or "").lower())
    paper, read_on = Publication(pmid=row.pmid, doi=row.doi), answer.date
    if (found := answer.first) and not (is_complete(row, draft.definition) and _contradicts(row, found)):
        paper = found.publication
    elif answer.fault and earlier and (cited := _cited_before(row, earlier)):
        paper, read_on = cited
    if not paper.date and not is_filled(row, PAPER):
        if not answer.fault:
            name = f"PMID {row.pmid}" if row.pmid else message("checks.the_doi", doi=row.doi)
            draft.set(PAPER, paper, None, Check.of("paper_not_found", paper=name).settled_by(PAPER))
            return
        draft.postponed[PAPER] = str(answer.fault)
    _set_paper(draft, paper, Source("ncbi", f"PubMed, PMID {paper.pmid}", read_on, paper.url))


def _contradicts(row: Row, paper: Paper) -> bool:
    """Say whether the paper has another DOI or year than the row. A complete row then does not cite it."""
    is_same_doi = not (row.doi and paper.doi) or row.doi.lower() == paper.doi.lower()
    return not is_same_doi or (row.first_publication or "")[:4] != (paper.date or "")[:4]


def _cited_before(row: Row, earlier: SpeciesCard) -> tuple[Publication, str | None] | None:
    """Return the row's paper, if the earlier card printed or offered it, with the date of reading it."""
    cited = [(each.paper, each.source) for each in earlier.candidates]
    # A date that came from a cell is not the paper's own, and that cell may have changed since.
    if not earlier.is_typed(PAPER) or FIRST_PUBLICATION.value(earlier) == row.first_publication:
        cited.append((earlier.first_publication, earlier.sources.get(PAPER)))
    named = ((paper, source) for paper, source in cited if paper and _is_named(row, paper))
    return next(((paper, source.date if source else None) for paper, source in named), None)


def _is_named(row: Row, paper: Publication) -> bool:
    return row.pmid == paper.pmid if row.pmid else (row.doi or "").lower() == (paper.doi or "").lower()


def _set_paper(draft: Draft, paper: Publication, papers_source: Source | None) -> None:
    """Set the paper with the row's own date, if it has one, and check that the row's cells agree."""
    row = draft.row
    if is_filled(row, PAPER) or not papers_source:
        date, source = row.first_publication, draft.teachers_source
    else:
        date, source = (
            paper.date,
            replace(papers_source, note=message("sources.named_paper", where=row.where)),
        )
    settled = replace(paper, date=date, doi=paper.doi or row.doi, confirmed=not row.unconfirmed)
    checks = []
    if row.unconfirmed:
        checks.append(Check.of("marked_unconfirmed", "pmid"))
    if row.doi and paper.doi and row.doi.lower() != paper.doi.lower():
        checks.append(Check.of("two_papers", "pmid"))
    if date and paper.date and date[:4] != paper.date[:4]:
        checks.append(
            Check.of("two_dates", PAPER, given=ENGLISH.date(date), reference=ENGLISH.date(paper.date))
        )
        # One paper's date must not stand beside another's citation.
        settled = Publication(date, row.pmid, row.doi, confirmed=settled.confirmed)
    draft.set(PAPER, settled if settled != Publication() else None, source if date else None, *checks)
