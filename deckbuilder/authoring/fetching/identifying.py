"""This module identifies the species that each row means. The first hit is never taken on trust."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckbuilder.authoring.fetching.drafts import LENGTHS, Draft, Failure
from deckbuilder.authoring.fetching.taxon_names import (
    can_mean,
    describe,
    is_tax_id,
    offline_hint,
    read_name,
    search_taxonomy,
    search_terms,
    spelling_hint,
    taxa_with_name,
    title_of,
)
from deckbuilder.catalogue import Entry
from deckbuilder.catalogue.naming import Names, Reading, ambiguity, with_own_card_advice
from deckbuilder.catalogue.tables import FIGURES
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import folded, shortened, slug
from deckbuilder.deck.cards import Check, Source, SpeciesCard
from deckbuilder.lists.rows import Row
from deckbuilder.lists.values.names import is_identifier
from deckbuilder.services.answers import Answer
from deckbuilder.services.faults import ServiceError
from deckbuilder.services.genome_reports import ACCESSION, Assembly
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.taxonomy import Taxon

# Hints are slow, and a list with more unknown names than this is probably the wrong file.
_MOST_HINTS = 100


class Identifier:
    """An identifier starts each row's draft. `earlier` has the existing cards, by their rows' folded text."""

    def __init__(self, names: Names, ncbi: Ncbi, earlier: Mapping[str, SpeciesCard]) -> None:
        self._catalogue = names.catalogue
        self._names = names
        self._earlier = earlier
        self._ncbi = ncbi
        self._readings: dict[str, Reading] = {}
        self._misses = 0

    def identify_all(self, rows: Sequence[Row], known: Mapping[Row, Draft]) -> dict[Row, Draft | Failure]:
        """Return each row's draft. A `known` one is kept unless other rows may change its meaning."""
        self._resolve_group_words([row.species for row in rows])
        kept = {row: known[row] for row in rows if row in known and not self._read(row.species).remark}
        rows = [row for row in rows if row not in kept]
        # First gather every tax id that may matter, so that one request describes them all.
        texts = (text for row in rows for text in (row.species, row.identifier))
        accessions = [text for text in texts if text and ACCESSION.fullmatch(text)]
        tax_ids = [assembly.tax_id for assembly in self._ncbi.by_accession.records_about(accessions)]
        for done, row in enumerate(rows):
            self._ncbi.web.progress(message("fetching.step_names"), done, len(rows))
            tax_ids += (id for text in (row.species, row.identifier) if text for id in self._likely_ids(text))
        self._ncbi.taxa.records_about(tax_ids)
        return {**kept, **{row: self._identify(row) for row in rows}}

    def identify_scientific(self, rows: Sequence[Row]) -> dict[Row, Draft]:
        """Identify only the rows outside the catalogue that have a scientific name, in two requests."""
        names = {row: row.species.lower() for row in rows if self._read(row.species) == Reading(row.species)}
        names = {row: name for row, name in names.items() if not self._catalogue.find(name)}
        ids = self._ncbi.ids_by_scientific_name.about_all(names.values())
        self._ncbi.taxa.about_all(id for answer in ids.values() for id in answer.records)
        drafts = {}
        for row, name in names.items():
            taxa = self._ncbi.taxa.records_about(ids[name].records)
            if len(ids[name].records) == len(taxa) == 1 and not taxa[0].is_group:
                drafts[row] = self._from_taxon(row, taxa[0])
        return drafts

    def _resolve_group_words(self, texts: Sequence[str]) -> None:
        """Choose each group word's species. Beside "great white shark", a "shark" is another one."""
        readings = {text: read_name(text, self._names, beside=texts) for text in texts}
        self._readings |= readings
        taken = {each.species for each in readings.values() if each.species and not each.is_member}
        for text, reading in readings.items():
            if reading.is_member and reading.species in taken:
                self._readings[text] = read_name(text, self._names, taken, texts)
            if (card := self._earlier.get(folded(text))) and card.scientific_name not in taken:
                self._readings[text] = self._earlier_reading(text, card)

    def _earlier_reading(self, text: str, card: SpeciesCard) -> Reading:
        """Return the species that the text gave before, even if the region or the words have changed."""
        reading = self._read(text)
        if reading.species == card.scientific_name or not card.tax_id or is_identifier(text):
            return reading
        is_known = bool(reading.remark or self._catalogue.find(reading.species or ""))
        # NCBI is asked about any other name, as it was before.
        if not (is_known or self._catalogue.by_tax_id(card.tax_id)) or not can_mean(text, card, self._names):
            return reading
        remark = message("fetching.kept_meaning", name=text, species=self._names.label(card.scientific_name))
        if is_known and reading.species:
            remark = joined(
                [remark, message("fetching.new_meaning", species=self._names.label(reading.species))]
            )
        return Reading(card.scientific_name, remark, is_member=True)

    def _read(self, text: str) -> Reading:
        if text not in self._readings:
            self._readings[text] = read_name(text, self._names)
        return self._readings[text]

    def _likely_ids(self, text: str) -> Sequence[int | None]:
        """Return the tax ids that identifying the text will probably ask about."""
        if not (name := self._read(text).species):
            return []
        if entries := self._catalogue.find(name):
            return [id for entry in entries for id in (entry.card.tax_id, entry.assembly_tax_id)]
        if is_identifier(name):
            return [int(name)] if is_tax_id(name) else []
        answers = map(self._ncbi.ids_named.about, search_terms(name).values())
        return next((each.records for each in answers if each.records or each.fault), [])

    def _identify(self, row: Row) -> Draft | Failure:
        """Return the row's species. An id beside the name is used only where it agrees with the name."""
        named = self._by_text(row, row.species)
        if not row.identifier:
            return named
        identified, is_accession = self._by_text(row, row.identifier), ACCESSION.fullmatch(row.identifier)
        if isinstance(identified, Failure):
            # Another database's ids, in every row, are not worth a line each while NCBI cannot check them.
            if isinstance(named, Draft) and is_accession:
                named.notes.append(message("fetching.id_not_found", id=row.identifier))
            return named
        if self._id_agrees(row.species, named, identified):
            is_same = isinstance(named, Draft) and named.card.tax_id == identified.card.tax_id
            return named if is_same and not is_accession else identified
        note = message("fetching.id_disagrees", id=row.identifier, species=identified.card.scientific_name)
        if isinstance(named, Failure):
            return replace(named, message=joined([note, named.message]))
        named.notes.append(note)
        return named

    def _id_agrees(self, text: str, named: Draft | Failure, identified: Draft) -> bool:
        """Return whether an id's species is the name's, or one of several that the name can mean."""
        if isinstance(named, Draft) and not self._read(text).is_member:
            return named.card.tax_id == identified.card.tax_id
        is_namesake = bool(identified.taxon and taxa_with_name(text, [identified.taxon]))
        return is_namesake or (not is_identifier(text) and can_mean(text, identified.card, self._names))

    def _by_text(self, row: Row, text: str) -> Draft | Failure:
        reading = self._read(text)
        if not (name := reading.species):
            return Failure(reading.remark or "")
        entries = self._catalogue.find(name)
        try:
            if ACCESSION.fullmatch(text):
                return self._by_accession(row, text, entries)
            outcome = self._from_entry(row, entries[0]) if entries else self._by_taxonomy(row, name)
        except ServiceError as fault:
            return self._lookup_failure(text, reading, fault)
        if reading.remark and isinstance(outcome, Draft):
            outcome.notes.append(reading.remark)
        return outcome

    def _lookup_failure(self, text: str, reading: Reading, fault: ServiceError) -> Failure:
        """Explain that the species is not known here, and that NCBI could not be asked about it."""
        key = "fetching.not_in_catalogue" if self._catalogue.curated.listing else "fetching.not_in_cache"
        if reading.is_member:
            missing = message(key, name=reading.species, reason=fault)
            return Failure(joined([reading.remark, missing, message("fetching.other_species")]), str(fault))
        known = f" ({reading.species})" if reading.species != text else ""
        missing = message(key, name=f'"{shortened(text)}"{known}', reason=fault)
        may_be_misspelt = not known and not is_identifier(text) and self._may_hint()
        hint = may_be_misspelt and offline_hint(text, self._names, is_unchecked=True)
        advice = hint or with_own_card_advice(message("fetching.fetch_again"))
        return Failure(joined([missing, advice]), str(fault))

    def _may_hint(self) -> bool:
        self._misses += 1
        return self._misses <= _MOST_HINTS

    def _by_accession(self, row: Row, accession: str, entries: Sequence[Entry]) -> Draft | Failure:
        answer = self._ncbi.by_accession.about(accession)
        if entries:
            return _pin_assembly(self._from_entry(row, entries[0]), answer)
        assembly = answer.required()
        taxon = self._ncbi.taxa.about(assembly.tax_id).required() if assembly and assembly.tax_id else None
        if not taxon:
            return Failure(message("fetching.no_assembly", name=accession))
        # An assembly of a strain makes a card of its species. A dog or a flu virus keeps its own name.
        keeps_name = taxon.is_virus or (taxon.rank == "subspecies" and taxon.common_names)
        if taxon.species_above and not keeps_name and not self._catalogue_entry(taxon):
            taxon = self._ncbi.taxa.about(taxon.species_above[0]).required() or taxon
        return _pin_assembly(self._from_taxon(row, taxon), answer)

    def _by_taxonomy(self, row: Row, name: str) -> Draft | Failure:
        """Look up a name or a tax id that the catalogue lacks, in NCBI Taxonomy."""
        if is_tax_id(name):
            if named := self._ncbi.taxa.required_about([int(name)]):
                return self._single_species(row, named)
            return Failure(message("fetching.no_tax_id", name=name))
        if is_identifier(name):
            return Failure(message("fetching.not_an_assembly", name=name))
        named, near = search_taxonomy(name, self._ncbi)
        if named:
            return self._single_species(row, named)
        hint = self._may_hint() and spelling_hint(name, near, self._names, self._ncbi)
        advice = hint or with_own_card_advice(message("fetching.check_spelling"))
        return Failure(joined([message("fetching.unknown_name", name=shortened(name)), advice]))

    def _single_species(self, row: Row, named: Sequence[Taxon]) -> Draft | Failure:
        """Return the one species among the taxa that have the row's name, or why there is none."""
        if len(named) == 1 and named[0].is_group:
            return Failure(message("fetching.whole_group", taxon=describe(named[0]), name=named[0].name))
        species = [taxon for taxon in named if not taxon.is_group]
        # "mouse" names a species and its own genus, and only the species can be a card.
        if len(species) == 1 and all(species[0].is_within(taxon.tax_id) for taxon in named):
            draft = self._from_taxon(row, species[0])
            if len(named) > 1:
                meant = draft.card.scientific_name
                draft.check(Check.of("read_from_group", "species", typed=row.species, species=meant))
            return draft
        return Failure(ambiguity(row.species, list(map(describe, named))))

    def _catalogue_entry(self, taxon: Taxon) -> Entry | None:
        return next(filter(None, map(self._catalogue.by_tax_id, (taxon.tax_id, *taxon.merged_ids))), None)

    def _from_entry(self, row: Row, entry: Entry) -> Draft:
        draft = Draft(row, entry.card, entry, curated=entry.curated)
        if "common_name" not in entry.curated:
            # A title's source tells a deck in another language that the title is English.
            source = Source("snapshot", message("sources.index"), note=message("sources.english_title"))
            draft.set("common_name", entry.card.common_name, source)
        if entry.card.tax_id and (taxon := self._ncbi.taxa.about(entry.card.tax_id).first):
            self._classify(draft, taxon, entry.card.tax_id)
        return draft

    def _from_taxon(self, row: Row, taxon: Taxon) -> Draft:
        if entry := self._catalogue_entry(taxon):
            return self._from_entry(row, entry)
        # An exported row for "red fox" says Vulpes vulpes, and may be fetched offline.
        self._ncbi.ids_by_scientific_name.learn(taxon.name.lower(), [taxon.tax_id])
        draft = Draft(row, SpeciesCard(slug(taxon.name), taxon.name))
        self._classify(draft, taxon, int(row.species) if is_tax_id(row.species) else taxon.tax_id)
        title = title_of(taxon, row.species, self._names)
        draft.set("common_name", title, draft.card.sources.get("classification"))
        return draft

    def _classify(self, draft: Draft, taxon: Taxon, asked_as: int) -> None:
        draft.taxon = taxon
        draft.card = replace(draft.card, tax_id=taxon.tax_id)
        if taxon.classification and "classification" not in draft.curated:
            read_on = self._ncbi.taxa.about(asked_as).date
            source = Source("ncbi", "NCBI Taxonomy", read_on, draft.card.ncbi_url)
            draft.set("classification", taxon.classification, source)
            draft.set("lineage", taxon.lineage)


def _pin_assembly(draft: Draft, answer: Answer[Assembly]) -> Draft:
    """Tie the draft to the assembly that its row names, and drop the catalogue's figures of any other."""
    if assembly := answer.first:
        draft.genome = answer
        if assembly.chain not in (draft.card.accession or ""):
            draft.curated -= {"genome_size_bp", "coding_genes", "accession", LENGTHS}
            for name in set(FIGURES) - draft.curated:
                draft.set(name, None)
            draft.set(LENGTHS, ())
    return draft
