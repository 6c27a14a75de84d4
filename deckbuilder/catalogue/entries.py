"""This module joins one species' rows of the catalogue: briefly for a listing, or in full for a card."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from deckbuilder.catalogue.csv_files import TableRow
from deckbuilder.catalogue.figures import curated_source, kept_fields, with_figures
from deckbuilder.catalogue.first_projects import FirstProject, with_first_project
from deckbuilder.catalogue.tables import ASSEMBLIES, CORRECTIONS, SPECIES, TAXONOMY, Tables
from deckbuilder.core.messages import message
from deckbuilder.core.text import slug
from deckbuilder.deck.cards import RANKS, Source, SpeciesCard
from deckbuilder.deck.items import STANDARD_ITEMS

_WORDS = frozenset({"scientific_name", "common_name", "fact"})
_FIRST_PROJECT = frozenset({"first_publication", "generation"})


@dataclass(frozen=True)
class Listing:
    """A listing holds enough to choose a species by, without making its card."""

    scientific_name: str
    common_name: str | None
    tax_id: int
    is_curated: bool
    # Every group that holds the species, widest first.
    ancestry: tuple[str, ...]
    # The scientific name, then what species.csv gives: the common name, synonyms and everyday names.
    names: tuple[str, ...]
    tables: Tables = field(compare=False, repr=False)

    @cached_property
    def known_items(self) -> int:
        """Count the standard items that the card prints. This makes the card, to agree with it."""
        card = read_entry(self.scientific_name, self.tables).card
        return sum(card.knows(item.field) for item in STANDARD_ITEMS)


@dataclass(frozen=True)
class Entry:
    card: SpeciesCard
    # The card's fields that a live fetch must leave alone.
    curated: frozenset[str]
    # The taxon that NCBI files the assembly under, often a strain or subspecies of the card's.
    assembly_tax_id: int | None
    # These are the same names as `Listing.names`.
    names: tuple[str, ...]
    # False for a species of the index, whose date only rules have settled.
    is_curated: bool
    first_project: FirstProject


def read_listing(name: str, tables: Tables) -> Listing:
    taxon, words = tables.one(TAXONOMY, name), tables.optional(SPECIES, name)
    own_names = (words.text("common_name"), *words.parts("other_names", "|")) if words else ()
    return Listing(
        scientific_name=name,
        common_name=(words or taxon).optional("common_name"),
        tax_id=taxon.number("tax_id"),
        is_curated=tables.is_curated,
        ancestry=taxon.parts("lineage", ">"),
        names=tuple(dict.fromkeys((name, *own_names))),
        tables=tables,
    )


def read_entry(name: str, tables: Tables, accession: str | None = None) -> Entry:
    """Return the species' entry. With `accession`, its card is made from that assembly."""
    listing = read_listing(name, tables)
    card = SpeciesCard(slug(name), name, listing.common_name, tax_id=listing.tax_id, lineage=listing.ancestry)
    curated: set[str] = set()
    if words := tables.optional(SPECIES, name):
        source = curated_source(
            words, message("sources.catalogue"), None, message("sources.written_by_model")
        )
        card = replace(card, fact=words.text("fact"), sources={"fact": source})
        curated |= _WORDS
    if tables.is_curated:
        curated |= _WORDS | _FIRST_PROJECT
    card, first_project = with_first_project(card, tables)
    card = with_classification(card, tables.one(TAXONOMY, name))
    assemblies = sorted(tables.all(ASSEMBLIES, name), key=lambda row: row.text("accession") != accession)
    corrections = tables.all(CORRECTIONS, name)
    return Entry(
        card=with_figures(card, assemblies, corrections),
        curated=frozenset(curated | kept_fields(corrections)),
        assembly_tax_id=assemblies[0].optional_number("assembly_tax_id") if assemblies else None,
        names=listing.names,
        is_curated=tables.is_curated,
        first_project=first_project,
    )


def with_classification(card: SpeciesCard, row: TableRow) -> SpeciesCard:
    classification = {rank: name for rank in RANKS if (name := row.optional(rank))}
    source = Source("snapshot", "NCBI Taxonomy", row.date("copied_on"), card.ncbi_url, row.optional("note"))
    return replace(card, classification=classification, sources={**card.sources, "classification": source})
