"""This module chooses which of NCBI's assemblies stands for a species."""

from collections.abc import Iterable

from deckbuilder.authoring.fetching.drafts import Draft
from deckbuilder.services.answers import Answer
from deckbuilder.services.datasets import SAMPLE_SIZE
from deckbuilder.services.genome_reports import ACCESSION, Assembly
from deckbuilder.services.ncbi import Ncbi

_LEVELS = ("Complete Genome", "Chromosome", "Scaffold", "Contig")


def is_usable(assembly: Assembly) -> bool:
    is_leftover = "alternate" in (assembly.type or "") or "partial" in assembly.warnings
    return bool(assembly.size_bp) and not assembly.is_withdrawn and not is_leftover


def best_assembly(assemblies: Iterable[Assembly], tax_id: int | None, known: str = "") -> Assembly | None:
    """Return the best usable assembly. `known`, the catalogue's accession, decides between references."""

    def preference(each: Assembly) -> tuple[int, ...]:
        return (
            each.status != "previous",
            each.is_reference,
            each.chain in known,
            # A search for the wolf also returns the dog.
            each.is_reference and each.tax_id == tax_id,
            not each.warnings,
            not each.has_several_haplotypes,
            each.is_refseq,
            each.tax_id == tax_id,
            each.coding_genes is not None,
            -_LEVELS.index(each.level if each.level in _LEVELS else "Contig"),
            # Among a microbe's equals, the first to be deposited is the classic strain.
            -int(each.chain),
            each.version,
        )

    return max(filter(is_usable, assemblies), key=preference, default=None)


def choose_assemblies(drafts: list[Draft], ncbi: Ncbi) -> None:
    """Set each draft's `genome`: one assembly, none, or the fault that kept it from being known."""
    unsettled = [draft for draft in drafts if not draft.genome.records]
    ncbi.references.about_all(tax_id for draft in unsettled for tax_id in _tax_ids(draft))
    for draft in unsettled:
        draft.genome = _best_of(draft, ncbi.references.about_all(_tax_ids(draft)).values())
    # NCBI marks no reference for many viruses, and for some other species.
    unmarked = [draft for draft in unsettled if not (draft.genome.records or draft.genome.fault)]
    ncbi.by_accession.about_all(filter(None, map(_catalogued_assembly, unmarked)))
    for draft in unmarked:
        if accession := _catalogued_assembly(draft):
            draft.genome = _best_of(draft, [ncbi.by_accession.about(accession)])
    open_choices = {draft: id for draft in unsettled if _lacks_reference(draft) and (id := draft.card.tax_id)}
    listings = ncbi.assemblies_of.about_all(open_choices.values())
    refseq = ncbi.refseq_of.about_all(id for id, listing in listings.items() if _sample_lacks_refseq(listing))
    for draft, tax_id in open_choices.items():
        _choose_without_reference(draft, listings[tax_id], refseq.get(tax_id, Answer()))


def _lacks_reference(draft: Draft) -> bool:
    """Say whether to look through all of a species' assemblies. The catalogue's own choice stands."""
    chosen = draft.genome.first
    if draft.entry:
        return not (chosen or draft.entry.is_curated)
    return not (chosen and chosen.is_reference)


def _sample_lacks_refseq(listing: Answer[Assembly]) -> bool:
    seen = listing.records
    return len(seen) >= SAMPLE_SIZE and not any(each.is_refseq and is_usable(each) for each in seen)


def _choose_without_reference(draft: Draft, *answers: Answer[Assembly]) -> None:
    best = _best_of(draft, (draft.genome, *answers))
    # While the list of references cannot be had, only a reference is worth settling for.
    if not draft.genome.fault or (best.first and best.first.is_reference):
        draft.genome = best


def _best_of(draft: Draft, answers: Iterable[Answer[Assembly]]) -> Answer[Assembly]:
    answers = list(answers)
    dates = {assembly: answer.date for answer in answers for assembly in answer.records}
    dates = {assembly: date for assembly, date in dates.items() if _is_right_strain(draft, assembly)}
    if best := best_assembly(dates, draft.card.tax_id, draft.card.accession or ""):
        return Answer((best,), dates[best])
    return Answer(fault=next((answer.fault for answer in answers if answer.fault), None))


def _is_right_strain(draft: Draft, assembly: Assembly) -> bool:
    """Say whether the assembly may stand for the card. A microbe's strains differ, so it keeps its own."""
    if not (entry := draft.entry) or "Eukaryota" in draft.card.ancestry:
        return True
    is_listed = assembly.chain in (entry.card.accession or "")
    if entry.assembly_tax_id in (None, entry.card.tax_id):
        return is_listed or not entry.is_curated
    return is_listed or assembly.tax_id == entry.assembly_tax_id


def _tax_ids(draft: Draft) -> list[int]:
    return [id for id in (draft.card.tax_id, draft.entry and draft.entry.assembly_tax_id) if id]


def _catalogued_assembly(draft: Draft) -> str | None:
    accession = draft.card.accession or ""
    return accession if ACCESSION.fullmatch(accession) else None
