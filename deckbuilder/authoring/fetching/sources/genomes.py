"""This module fills in the size, genes, chromosomes and GC content from each species' assembly at NCBI."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckbuilder.authoring.fetching.assembly_choice import choose_assemblies
from deckbuilder.authoring.fetching.drafts import ASSEMBLY_FIELDS, LENGTHS, PAPER, Draft
from deckbuilder.authoring.judging.chromosome_names import Chromosomes
from deckbuilder.authoring.judging.chromosomes import count_chromosomes
from deckbuilder.catalogue.plausibility import JUDGED_ITEMS, settled
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import Check, Source, SpeciesCard, assembly_url
from deckbuilder.deck.items import CHROMOSOMES, CODING_GENES, GC_CONTENT, GENOME_SIZE, Item
from deckbuilder.services.answers import Answer
from deckbuilder.services.genome_reports import Assembly
from deckbuilder.services.ncbi import Ncbi


def fill(drafts: Sequence[Draft], ncbi: Ncbi) -> None:
    drafts = [each for each in drafts if _needs_assembly(each)]
    if not drafts:
        return
    ncbi.web.progress(message("fetching.step_genomes"), 0, len(drafts))
    choose_assemblies(drafts, ncbi)
    ncbi.by_accession.about_all(filter(None, map(_paired_for_genes, drafts)))
    for done, draft in enumerate(drafts):
        ncbi.web.progress(message("fetching.step_chromosomes"), done, len(drafts))
        if assembly := draft.genome.first:
            _read_assembly(draft, assembly, ncbi)
        elif draft.genome.fault:
            draft.postpone(draft.genome.fault, *ASSEMBLY_FIELDS)
        else:
            for name in ASSEMBLY_FIELDS:
                draft.explain_gap(name, Check.of("no_assembly"))


def _needs_assembly(draft: Draft) -> bool:
    played = set(ASSEMBLY_FIELDS).intersection(draft.definition.columns)
    return not draft.is_stand_in and (not played <= draft.curated or draft.needs(PAPER))


def _read_assembly(draft: Draft, assembly: Assembly, ncbi: Ncbi) -> None:
    report = ncbi.molecules.about(assembly.accession) if assembly.has_chromosomes else Answer()
    chromosomes = count_chromosomes(report.records, assembly.size_bp, draft.card.ancestry, assembly.level)
    genes = _annotation(draft, assembly, ncbi)
    sources = {
        GENOME_SIZE.field: _source(assembly, draft.genome.date, _subtaxon_note(draft, assembly)),
        CODING_GENES.field: _annotation_source(assembly, genes),
        CHROMOSOMES.field: _source(assembly, report.date or draft.genome.date, chromosomes.note),
    }
    reported = replace(
        draft.card,
        genome_size_bp=assembly.size_bp,
        coding_genes=genes.first.coding_genes if genes.first else None,
        chromosomes=chromosomes.count,
        chromosome_lengths_bp=chromosomes.lengths,
        sources=sources,
        checks=(),
        candidates=(),
    )
    flags = {item: list(_doubts(draft.card, item, assembly, chromosomes)) for item in JUDGED_ITEMS}
    catalogued = {item: [item.value(draft.card)] for item in JUDGED_ITEMS if draft.card.knows(item.field)}
    judged = settled(reported, flags, catalogued)
    if not judged.genome_size_bp and draft.card.genome_size_bp:
        return  # The catalogue's figures, all of one sound assembly, are better than a mixture.
    _set_figure(draft, judged, GENOME_SIZE, Check.of("no_length", accession=assembly.accession))
    if GENOME_SIZE.field not in draft.curated or not draft.card.accession:
        draft.update("accession", assembly.accession)
    if assembly.gc_percent:
        draft.update(GC_CONTENT.field, assembly.gc_percent, sources[GENOME_SIZE.field])
    if genes.fault:
        draft.postpone(genes.fault, CODING_GENES.field)
    else:
        _set_figure(draft, judged, CODING_GENES, Check.of("no_annotation", accession=assembly.accession))
    if report.fault:
        draft.postpone(report.fault, CHROMOSOMES.field)
    else:
        _set_figure(draft, judged, CHROMOSOMES, *chromosomes.doubts)
        if judged.chromosomes and judged.chromosomes == draft.card.chromosomes:
            draft.update(LENGTHS, judged.chromosome_lengths_bp, sources[CHROMOSOMES.field])
    if sum(draft.card.chromosome_lengths_bp) > (draft.card.genome_size_bp or math.inf):
        # The size and the lengths are of two assemblies.
        draft.update(LENGTHS, ())
    is_our_choice = not draft.is_curated and draft.row.species not in assembly.accession
    if is_our_choice and any(map(draft.needs, ASSEMBLY_FIELDS)):
        draft.check(*_checks_on_choice(draft, assembly, ncbi))


def _set_figure(draft: Draft, judged: SpeciesCard, item: Item, *why_missing: Check) -> None:
    """Take the settled figure, or else offer the doubted one, or else say why NCBI has none."""
    if judged.knows(item.field):
        draft.update(item.field, item.value(judged), judged.sources[item.field])
    elif draft.is_open(item.field) and any(each.column == item.key for each in judged.candidates):
        draft.copy(item.field, judged)
    else:
        draft.explain_gap(item.field, *why_missing)


def _annotation(draft: Draft, assembly: Assembly, ncbi: Ncbi) -> Answer[Assembly]:
    """Return the record whose genes count: the assembly's own, or its annotated twin's."""
    if accession := _paired_for_genes(draft):
        twin = ncbi.by_accession.about(accession)
        if twin.fault or (twin.first and not twin.first.is_withdrawn):
            return twin
    return Answer((assembly,), draft.genome.date)


def _annotation_source(assembly: Assembly, annotation: Answer[Assembly]) -> Source:
    annotated = annotation.first or assembly
    note = message("sources.paired_annotation", accession=assembly.accession)
    return _source(annotated, annotation.date, None if annotated is assembly else note)


def _doubts(listed: SpeciesCard, item: Item, assembly: Assembly, chromosomes: Chromosomes) -> Iterator[Check]:
    """Yield what NCBI's own reports, and the curation of the catalogue's card, say against one figure."""
    # A curated doubt holds for as long as NCBI has no other assembly.
    if assembly.chain in (listed.accession or ""):
        yield from (
            Check.of("doubted", **each.parameters)
            for each in listed.checks
            if (each.code, each.column) == ("doubted", item.key)
        )
    for doubt in chromosomes.doubts:
        if item == CHROMOSOMES or doubt.code in ("copies_counted_once", "lettered_sets"):
            yield doubt
    is_karyotyped = (source := listed.sources.get(CHROMOSOMES.field)) and source.origin == "catalogue"
    if item == CHROMOSOMES and is_karyotyped and chromosomes.count != listed.chromosomes:
        yield Check.of("sources_differ", other=listed.chromosomes)
    if assembly.is_withdrawn:
        yield Check.of("withdrawn", accession=assembly.accession)
    if assembly.has_several_haplotypes:
        yield Check.of("several_sets")
    if assembly.warnings:
        yield Check.of("atypical", accession=assembly.accession, warnings=", ".join(assembly.warnings))
    if "alternate" in (assembly.type or ""):
        yield Check.of("spare_haplotype", accession=assembly.accession)


def _checks_on_choice(draft: Draft, assembly: Assembly, ncbi: Ncbi) -> list[Check]:
    if not assembly.is_reference and not assembly.is_refseq:
        return [Check.of("no_reference", "species", accession=assembly.accession)]
    is_below = assembly.tax_id != draft.card.tax_id
    below = ncbi.taxa.about(assembly.tax_id).first if assembly.tax_id and is_below else None
    # A subspecies with a name of its own is another animal to a class: the wolf must not pass for the dog.
    if (
        below
        and below.rank == "subspecies"
        and (name := assembly.common_name or "".join(below.common_names[:1]))
    ):
        return [Check.of("subspecies", "species", species=below.name, name=name)]
    return []


def _paired_for_genes(draft: Draft) -> str | None:
    """Return the paired accession of an assembly with no genes. GenBank and RefSeq annotate separately."""
    assembly = draft.genome.first
    is_wanted = assembly and not assembly.coding_genes and draft.needs("coding_genes")
    return assembly.paired_accession if assembly and is_wanted else None


def _subtaxon_note(draft: Draft, assembly: Assembly) -> str | None:
    is_below = assembly.organism and assembly.tax_id != draft.card.tax_id
    return message("sources.filed_under", organism=assembly.organism) if is_below else None


def _source(assembly: Assembly, date: str | None, note: str | None) -> Source:
    name = f"{assembly.accession} ({assembly.name})" if assembly.name else assembly.accession
    return Source("ncbi", f"NCBI Datasets, {name}", date, assembly_url(assembly.accession), note)
