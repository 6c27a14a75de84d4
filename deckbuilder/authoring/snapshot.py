"""This module brings the catalogue's copy of NCBI up to date, choosing and counting as a live fetch does."""

from collections.abc import Sequence
from pathlib import Path

from deckbuilder.authoring.fetching.drafts import Draft
from deckbuilder.authoring.fetching.histories import History, history_of, judge_dates, listed_leads
from deckbuilder.authoring.fetching.sources import genomes
from deckbuilder.authoring.judging.first_paper_titles import Names
from deckbuilder.authoring.judging.generation import decide_generation
from deckbuilder.catalogue import Catalogue, Entry, open_catalogue
from deckbuilder.catalogue.tables import PAPERS, RELEASES, TAXONOMY
from deckbuilder.catalogue.updating import SnapshotUpdate
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.progress import Progress
from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import RANKS
from deckbuilder.deck.changes import compare_decks
from deckbuilder.deck.decks import Deck
from deckbuilder.lists.rows import Row
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.web import Web


def refresh_snapshot(folder: Path, names: Sequence[str], progress: Progress) -> list[str]:
    """Refresh the named species, or else all, and return the lines of a report."""
    catalogue = open_catalogue(folder)
    drafts = [
        Draft(Row(0, str(folder), species=entry.card.scientific_name), entry.card, entry)
        for entry in _chosen(catalogue, names)
    ]
    update = SnapshotUpdate(folder)
    with Web(progress=progress) as web:
        ncbi = Ncbi(web)
        taxa = ncbi.taxa.about_all(filter(None, (draft.card.tax_id for draft in drafts)))
        if ncbi.faults and not any(answer.records for answer in taxa.values()):
            raise DeckbuilderError(f"NCBI could not be asked, so nothing was changed: {ncbi.faults[0]}")
        for draft in drafts:
            answer = taxa[draft.card.tax_id or 0]
            if (taxon := answer.first) and answer.date:
                # The scientific name stays, because decks and lists hold it.
                cells = dict.fromkeys((*RANKS, "note"), "") | taxon.classification
                cells |= {"lineage": " > ".join(taxon.lineage), "copied_on": answer.date}
                update.set_cells(TAXONOMY, draft.card.scientific_name, tax_id=taxon.tax_id, **cells)
        # Where every figure is a correction, the catalogue keeps its assembly on purpose.
        unpinned = [draft for draft in drafts if draft.entry and "accession" not in draft.entry.curated]
        genomes.fill(unpinned, ncbi)
        for draft in drafts:
            if (taxon := taxa[draft.card.tax_id or 0].first) and draft.entry and not draft.entry.is_curated:
                _refresh_first_project(draft, history_of(draft, taxon, catalogue, ncbi), update)
    kept = []
    for draft in drafts:
        if not ((assembly := draft.genome.first) and update.set_figures(draft.card, assembly.tax_id)):
            kept.append(f"{draft.card.scientific_name} keeps its figures: {_reason_for_keeping(draft)}.")
    update.save()
    old, new = (
        Deck("", tuple(entry.card for entry in _chosen(each, names)))
        for each in (catalogue, open_catalogue(folder))
    )
    total = f"Refreshed {len(drafts) - len(kept):,} species, and kept {len(kept):,}."
    return [*kept, *compare_decks(old, new).lines(), total]


def _refresh_first_project(draft: Draft, history: History, update: SnapshotUpdate) -> None:
    """Record an index species' first release, and judge its listed paper against that."""
    name, ancestry, read_on = draft.card.scientific_name, draft.card.ancestry, history.read_on
    verdicts, first = judge_dates(list(listed_leads(draft.entry)), Names(name, ()), ancestry, history.first)
    if history.fault or not (read_on and first and first.assembly in history.assemblies):
        return
    oldest = first.assembly
    decided = decide_generation([oldest], None, ancestry)
    update.set_cells(
        RELEASES,
        name,
        release_date=oldest.release_date,
        accession=oldest.accession,
        # The table gives a technology only where that settled the generation.
        sequencing_tech=decided and decided.accession and oldest.sequencing_tech,
        generation=decided and decided.value,
        doubt=first.doubt,
        ncbi_source="NCBI Datasets",
        copied_on=read_on,
    )
    for verdict in verdicts:
        update.set_cells(PAPERS, name, doubt=verdict.doubt)


def _chosen(catalogue: Catalogue, names: Sequence[str]) -> list[Entry]:
    entries = {}
    for name in names or [each.scientific_name for each in catalogue.listing]:
        found = catalogue.find(name)
        if len(found) != 1:
            raise DeckbuilderError(
                f'"{shortened(name)}" is not one species of the catalogue. Give its scientific name.'
            )
        entries[found[0].card.id] = found[0]
    return list(entries.values())


def _reason_for_keeping(draft: Draft) -> str:
    if draft.entry and "accession" in draft.entry.curated:
        return "its corrections keep its assembly"
    if draft.genome.fault:
        return f"NCBI could not be asked ({draft.genome.fault})"
    return "NCBI's assembly is less sound" if draft.genome.first else "NCBI has no usable assembly"
