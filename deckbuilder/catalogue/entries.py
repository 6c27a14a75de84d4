"""This module joins one species' rows of the catalogue's tables, and makes its card."""

from dataclasses import replace
from functools import cached_property

from deckbuilder.catalogue import figures
from deckbuilder.catalogue.first_projects import FirstProject, read_first_project
from deckbuilder.catalogue.plausibility import settled
from deckbuilder.catalogue.tables import ASSEMBLIES, CORRECTIONS, SPECIES, TAXONOMY, Tables
from deckbuilder.core.csv_files import TableRow
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import RANKS, Check, Source, SpeciesCard
from deckbuilder.deck.items import STANDARD_ITEMS, Item


class Entry:
    """An entry is one species of the catalogue. Its names are read at once, and the rest on demand."""

    def __init__(self, name: str, tables: Tables, accession: str | None = None) -> None:
        """With an `accession`, the card is made from that assembly and not from the species' first."""
        self._tables, self._accession = tables, accession
        self._taxon = tables.one(TAXONOMY, name)
        self._words = words = tables.optional(SPECIES, name)
        self.scientific_name = name
        self.common_name = (words or self._taxon).optional("common_name")
        self.tax_id = self._taxon.number("tax_id")
        # This is false for a species of the index, whose date only rules have settled.
        self.is_curated = tables.is_curated
        own_names = (words.text("common_name"), *words.parts("other_names", "|")) if words else ()
        # The scientific name, then what species.csv gives: the common name, synonyms and everyday names.
        self.names = tuple(dict.fromkeys((name, *own_names)))

    @cached_property
    def ancestry(self) -> tuple[str, ...]:
        """Return every group that holds the species, widest first."""
        return self._taxon.parts("lineage", ">")

    @cached_property
    def assemblies(self) -> list[TableRow]:
        """Return the rows of the species' assemblies, with the card's own first."""
        rows = self._tables.all(ASSEMBLIES, self.scientific_name)
        return sorted(rows, key=lambda row: row.text("accession") != self._accession)

    @property
    def assembly_tax_id(self) -> int | None:
        """Return the taxon that NCBI files the assembly under, which is often a strain or a subspecies."""
        return self.assemblies[0].optional_number("assembly_tax_id") if self.assemblies else None

    @cached_property
    def first_project(self) -> FirstProject:
        return read_first_project(self.scientific_name, self._tables)

    @cached_property
    def card(self) -> SpeciesCard:
        card, flags = self.unjudged()
        return settled(card, flags, figures.second_sources(self.assemblies))

    @property
    def known_items(self) -> int:
        """Count the standard items that the card prints."""
        return sum(self.card.knows(item.field) for item in STANDARD_ITEMS)

    @cached_property
    def curated(self) -> frozenset[str]:
        """Return the card's fields that a live fetch must leave alone."""
        words = ("scientific_name", "common_name", "fact") if self._words or self.is_curated else ()
        first_project = ("first_publication", "generation") if self.is_curated else ()
        corrected = figures.kept_fields(self._tables.all(CORRECTIONS, self.scientific_name))
        return frozenset((*words, *first_project, *corrected))

    def unjudged(self) -> tuple[SpeciesCard, dict[Item, list[Check]]]:
        """Return the card with every figure that the tables give, and the doubts that they record."""
        card, taxon = self.first_project.card, self._taxon
        card = replace(card, common_name=self.common_name, tax_id=self.tax_id, lineage=self.ancestry)
        if words := self._words:
            name, note = message("sources.catalogue"), message("sources.written_by_model")
            sources = {"fact": figures.curated_source(words, name, None, note), **card.sources}
            card = replace(card, fact=words.text("fact"), sources=sources)
        ranks = {rank: group for rank in RANKS if (group := taxon.optional(rank))}
        source = Source(
            "snapshot", "NCBI Taxonomy", taxon.date("copied_on"), card.ncbi_url, taxon.optional("note")
        )
        card = card.having("classification", ranks, source)
        return figures.with_figures(
            card, self.assemblies, self._tables.all(CORRECTIONS, self.scientific_name)
        )
