"""This module finds species by name or by clade, and says which have a genome to make a card of."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from deckbuilder.authoring.fetching.assembly_choice import best_assembly
from deckbuilder.authoring.fetching.taxon_names import (
    describe,
    is_tax_id,
    read_name,
    search_taxonomy,
    spelling_hint,
)
from deckbuilder.authoring.list_choice import list_shape
from deckbuilder.catalogue import Catalogue, Entry, load_catalogue
from deckbuilder.catalogue.naming import project_names
from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import folded
from deckbuilder.deck.items import ENGLISH
from deckbuilder.deck.translation import translatable
from deckbuilder.lists.editing.changes import add_species
from deckbuilder.lists.reading import read_list
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.values.names import name_forms, tidy_name
from deckbuilder.lists.values.personal import has_email
from deckbuilder.services.answers import Answer
from deckbuilder.services.datasets import SAMPLE_SIZE
from deckbuilder.services.faults import ServiceError
from deckbuilder.services.genome_reports import ACCESSION, Assembly, Suggestion
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.taxonomy import MOST_SPECIES_OF_A_GROUP, Taxon
from deckbuilder.services.web import Web

_UNNAMED = re.compile(r"\b(sp|cf|aff)\.| x |^[a-z]")
# More of the index than this would bury the curated species.
_MOST_INDEX_HITS = 60


@dataclass(frozen=True)
class Hit:
    scientific_name: str
    common_name: str | None
    tax_id: int | None
    # None where NCBI could not be asked.
    usable: bool | None
    # A few words on the genome, such as "2,425 Mb, no gene count".
    genome: str
    # What to write in a list: the scientific name, or the tax id where a namesake shares it.
    list_name: str
    # Whatever else a list may call it.
    names: tuple[str, ...] = ()
    # Whether the text is this species' own name, not its clade's or a part of one.
    is_exact_match: bool = False


@dataclass(frozen=True)
class SearchResult:
    # Exact matches first, then those with a usable genome.
    hits: tuple[Hit, ...]
    notices: tuple[str, ...] = ()

    @property
    def worth_adding(self) -> tuple[Hit, ...]:
        """Return the usable hits, and only exact matches if there are any: "cat" is not the catfish."""
        exact = [hit for hit in self.hits if hit.is_exact_match]
        return tuple(hit for hit in exact or self.hits if hit.usable)


def search_species(text: str, settings: Settings, progress: Progress = no_progress) -> SearchResult:
    text = tidy_name(text[: limits.TEXT_CHARACTERS])
    if not folded(text):
        raise DeckbuilderError(message("search.no_text"))
    if has_email(text):
        raise DeckbuilderError(message("search.email"))
    catalogue = load_catalogue()
    names = project_names(settings)
    reading = read_name(text, names)
    wanted = text if reading.is_member else reading.species or text
    with Web(offline=settings.offline, progress=progress) as web:
        ncbi = Ncbi(web)
        named = _named_taxa(wanted, ncbi)
        groups = [taxon for taxon in named if taxon.is_group]
        listed = [*names.search(text), *(each for group in groups for each in _members(catalogue, group))]
        shown, notices = _names_to_show(listed)
        exact = {entry.card.tax_id for entry in catalogue.find(wanted)}
        exact |= {taxon.tax_id for taxon in named}
        found = [
            *(taxon for taxon in named if not taxon.is_group),
            *(taxon for group in groups for taxon in _species_of(group, ncbi)),
            *(() if groups else _with_similar_names(text, ncbi)),
        ]
        entries = (catalogue.find(name)[0] for name in shown)
        hits = [*map(_catalogue_hit, entries), *_ncbi_hits(found, exact, catalogue, ncbi)]
        names_one_species = not groups and not reading.is_member
        by_id = {
            hit.tax_id: replace(hit, is_exact_match=names_one_species and hit.tax_id in exact) for hit in hits
        }
        notices += _notices(text, groups, ncbi)
        if not hits and (hint := reading.remark or spelling_hint(text, (), names, ncbi)):
            notices.append(hint)
    ranked = sorted(
        by_id.values(), key=lambda hit: (not hit.is_exact_match, not hit.usable, hit.scientific_name)
    )
    return SearchResult(tuple(ranked), tuple(notices))


def add_hits(path: Path, hits: Iterable[Hit], settings: Settings) -> tuple[str, ...]:
    """Append the species that the list does not have under any of their names, and return those."""
    shape = list_shape(settings)
    typed = _listed_names(path, shape)
    listed = {folded(name) for name in (*typed, *map(shape.species_named, typed)) if name}
    new = [hit.list_name for hit in hits if listed.isdisjoint(map(folded, hit.names))]
    return add_species(path, new, shape=shape)


def _listed_names(path: Path, shape: ListShape) -> list[str]:
    try:
        return [form for row in read_list(path, shape).rows for form in name_forms(row.species)]
    except DeckbuilderError:
        return []  # A new or empty list. If it is unreadable, adding to it says so.


def _named_taxa(text: str, ncbi: Ncbi) -> list[Taxon]:
    if is_tax_id(text):
        return ncbi.taxa.records_about([int(text)])
    if ACCESSION.fullmatch(text):
        return _taxa_of(ncbi.by_accession.about(text), ncbi)
    try:
        return search_taxonomy(text, ncbi)[0]
    except ServiceError:
        return []  # A notice reports the fault.


def _members(catalogue: Catalogue, group: Taxon) -> list[Entry]:
    return [each for each in catalogue.listing if {group.name, *group.lineage[:1]} <= set(each.ancestry)]


def _names_to_show(listed: Sequence[Entry]) -> tuple[list[str], list[str]]:
    """Return the scientific names to show, and a notice if some were left out."""
    curated = [each.scientific_name for each in listed if each.is_curated]
    others = {each.scientific_name for each in listed}.difference(curated)
    if not curated or len(others) <= _MOST_INDEX_HITS:
        return [*curated, *others], []
    return curated, [message("search.more_in_catalogue", count=len(others))]


def _species_of(group: Taxon, ncbi: Ncbi) -> list[Taxon]:
    """Return a group's species. Those with a reference genome are added, as a sample may miss them."""
    sequenced = _taxa_of(ncbi.references_within.about(group.tax_id), ncbi)
    ids = [taxon.species_above[0] if taxon.species_above else taxon.tax_id for taxon in sequenced]
    others = ncbi.taxa.records_about(ncbi.species_within.about(group.tax_id).records)
    species = [*ncbi.taxa.records_about(ids), *(each for each in others if not _UNNAMED.search(each.name))]
    return [taxon for taxon in species if taxon.is_within(group.tax_id) and not taxon.is_group]


def _with_similar_names(text: str, ncbi: Ncbi) -> list[Taxon]:
    if text.isdecimal() or ACCESSION.fullmatch(text):
        return []
    taxa = _taxa_of(ncbi.suggestions.about(text), ncbi)
    return [taxon for taxon in taxa if not taxon.is_group and not _UNNAMED.search(taxon.name)]


def _taxa_of(answer: Answer[Assembly] | Answer[Suggestion], ncbi: Ncbi) -> list[Taxon]:
    return ncbi.taxa.records_about(each.tax_id for each in answer.records)


def _catalogue_hit(entry: Entry) -> Hit:
    card = entry.card
    size = _size(card.genome_size_bp) if card.genome_size_bp else message("search.unknown_size")
    names = (*entry.names, *filter(None, (str(card.tax_id), card.accession)))
    return Hit(
        scientific_name=card.scientific_name,
        common_name=card.common_name,
        tax_id=card.tax_id,
        usable=True,
        genome=message("search.in_catalogue", size=size),
        list_name=card.scientific_name,
        names=names,
    )


def _ncbi_hits(taxa: Sequence[Taxon], exact: set[int | None], catalogue: Catalogue, ncbi: Ncbi) -> list[Hit]:
    """Return a hit for each taxon, from the catalogue if it is there."""
    entries = {taxon: catalogue.by_tax_id(taxon.tax_id) for taxon in taxa}
    ncbi.references.about_all(taxon.tax_id for taxon, entry in entries.items() if not entry)
    namesakes = Counter(taxon.name for taxon in entries)
    hits = [_catalogue_hit(entry) for entry in entries.values() if entry]
    for taxon in (taxon for taxon, entry in entries.items() if not entry):
        usable, genome = _genome_status(taxon.tax_id, taxon.tax_id in exact, ncbi)
        list_name = taxon.name if namesakes[taxon.name] == 1 else str(taxon.tax_id)
        tax_ids = map(str, (taxon.tax_id, *taxon.merged_ids))
        names = (list_name, *taxon.common_names, *taxon.synonyms, *tax_ids)
        common_name = next(iter(taxon.common_names), None)
        hits.append(Hit(taxon.name, common_name, taxon.tax_id, usable, genome, list_name, names))
    return hits


def _genome_status(tax_id: int, is_exact_match: bool, ncbi: Ncbi) -> tuple[bool | None, str]:
    """Return a Hit's `usable` and `genome`. Only an exact match is worth a look beyond the references."""
    answer = ncbi.references.about(tax_id)
    if is_exact_match and not answer.records and not answer.fault:
        answer = ncbi.assemblies_of.about(tax_id)
    if answer.fault:
        return None, message("search.not_known")
    if not (assembly := best_assembly(answer.records, tax_id)):
        return False, message("search.no_genome" if is_exact_match else "search.no_reference")
    size = _size(assembly.size_bp or 0)
    if assembly.has_chromosomes:
        return True, size if assembly.coding_genes else message("search.no_genes", size=size)
    key = "search.no_chromosomes" if assembly.coding_genes else "search.no_genes_or_chromosomes"
    return True, message(key, size=size)


def _size(base_pairs: int) -> str:
    return translatable(ENGLISH.size(base_pairs))


def _notices(text: str, groups: Sequence[Taxon], ncbi: Ncbi) -> list[str]:
    notices: list[str] = []
    if ncbi.faults:
        notices.append(
            message("search.offline" if ncbi.web.offline else "search.not_asked", reason=ncbi.faults[0])
        )
    if len(groups) > 1:
        notices.append(
            message("search.several_groups", name=text, groups=joined(map(describe, groups), "; "))
        )
    for group in groups:
        sequenced = ncbi.references_within.about(group.tax_id).records
        species = ncbi.species_within.about(group.tax_id).records
        if len(sequenced) >= SAMPLE_SIZE or len(species) >= MOST_SPECIES_OF_A_GROUP:
            notices.append(message("search.more_in_group", group=group.name))
    return notices
