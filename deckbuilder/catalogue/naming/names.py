"""This module answers the program's questions about a typed name: its species, its group, and its slips."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from deckbuilder.catalogue import Entry
from deckbuilder.catalogue.naming.dictionary import Dictionary
from deckbuilder.catalogue.naming.groups import leading_members, members, ranked_members, shared_lineage
from deckbuilder.catalogue.naming.homographs import noting_homographs
from deckbuilder.catalogue.naming.readings import Reading, ambiguity, with_own_card_advice
from deckbuilder.catalogue.naming.regions import local_species
from deckbuilder.catalogue.naming.slips import slips_for
from deckbuilder.catalogue.naming.words import WITHOUT_GENOME, Kind, Meaning
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import folded
from deckbuilder.deck.cards import SpeciesCard

_MOST_WORDS_IN_A_NAME = 8
_MOST_OTHERS = 4


class Names(Dictionary):
    """This class reads the names of one deck, by what the dictionary finds that they mean."""

    def read(self, text: str, taken: Collection[str] = (), beside: Collection[str] = ()) -> Reading | None:
        """Return what the text means, or None for a name that only NCBI might know.

        A group word gives way to species that the list has `taken`, if another is well known too. The names
        `beside` it in the list show whether an English word may be meant in another language.
        """
        if not (found := self.meanings(text)):
            return None
        reading = self._reading(text, found, taken)
        if reading.species and (languages := sorted({*found[0].other_languages})):
            note = message(
                "naming.other_language", name=text, languages=languages, species=self.label(reading.species)
            )
            return replace(reading, remark=joined([note, reading.remark]))
        return noting_homographs(reading, text, beside, self)

    def _reading(self, text: str, found: Sequence[Meaning], taken: Collection[str]) -> Reading:
        if len(found) > 1:
            choices = [self.label(self.chosen(each)) for each in found]
            return Reading(None, ambiguity(text, choices))
        (meaning,) = found
        if meaning.kind in WITHOUT_GENOME:
            reason = message(f"naming.{meaning.kind}", name=text, parents=" × ".join(meaning.taxa))
            return Reading(None, with_own_card_advice(reason))
        if meaning.is_group:
            return self._read_group(text, meaning, taken)
        (species,) = meaning.taxa
        if meaning.kind == Kind.VARIETY:
            return Reading(species, message("naming.variety", name=text, species=self.label(species)))
        return Reading(species)

    def species_named(self, text: str) -> str | None:
        """Return a key that all names of one species share, or None for a category or for no name."""
        # A comment or a sentence is turned away before it can make the whole index load.
        if not text[:1].isalnum() or len(text.split()) > _MOST_WORDS_IN_A_NAME:
            return None
        found = [each for each in self.meanings(text) if each.kind != Kind.CATEGORY]
        if len(found) == 1 and found[0].kind not in WITHOUT_GENOME:
            return self.chosen(found[0])
        return folded(text) if found else None

    def can_mean(self, text: str, card: SpeciesCard) -> bool:
        """Return whether the text is a name of the card's species, or of a group that holds it."""
        title = None if card.is_typed("common_name") else card.common_name
        if folded(text) in (folded(name) for name in (card.scientific_name, title) if name):
            return True
        return any(each.includes({*card.ancestry, card.scientific_name}) for each in self._with_genome(text))

    def suits_as_title(self, name: str, scientific_name: str) -> bool:
        """Return whether one of NCBI's common names is English, and means no other species."""
        if known := self.word(name, self.english) or self.in_index(name):
            return [self.chosen(each) for each in known] == [scientific_name]
        return self.ends_in_known_noun(name)

    def ends_in_known_noun(self, name: str) -> bool:
        """Return whether a known name ends in the same word, as "sea lion" does for "cave lion"."""
        return folded(name).rpartition(" ")[2] in self._nouns

    def slip_for(self, text: str) -> str | None:
        """Return the known name that an unknown one may be a mistyping of."""
        slip = self.slip_among(text, self._spellings)
        return self._spellings[slip] if slip else None

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Return every known name, best known first, with the name that a mistyping of it is put right to."""
        listing, curated = self.catalogue.listing, self.catalogue.curated.listing
        names = [name for each in curated for name in each.names]
        for vocabulary in self.vocabularies:
            names += [*(word for word, _ in vocabulary.words), *vocabulary.titles.values()]
        names += (name for each in listing for name in (each.scientific_name, each.common_name) if name)
        # "E. colli" is put right in full.
        binomials = (each.scientific_name for each in curated)
        in_full = {f"{name[0]}. {name.partition(' ')[2]}": name for name in binomials}
        return {name: name for name in names} | in_full

    def slip_among(self, text: str, names: Iterable[str]) -> str | None:
        """Return the name that the text is likeliest to be a mistyping of. A word's plural is no slip."""
        same = {
            form for each in self.vocabularies for form in (*each.base_forms(text), *each.plural_forms(text))
        }
        return next((name for name in slips_for(text, names) if folded(name) not in same), None)

    def group_in(self, text: str) -> str | None:
        """Return the group to search instead: a clade such as Felidae, or the "owl" of "snowy owl"."""
        last = folded(text).rpartition(" ")[2]
        is_group = any(
            each.is_group and members(each, self.catalogue) for each in self.english.meanings_of(last)
        )
        return self.catalogue.clade(text) or (last if is_group else None)

    def group_lineage(self, text: str) -> tuple[dict[str, str], tuple[str, ...]] | None:
        """Return the classification and lineage that all of a group share, for a word such as mammal."""
        found = self._clade(text) or self.meanings(text)
        if len(found) != 1 or not (shared := shared_lineage(found[0], self.catalogue)):
            return None
        ranks = members(found[0], self.catalogue)[0].card.classification
        return {rank: name for rank, name in ranks.items() if name in shared}, shared

    def search(self, text: str) -> list[Entry]:
        """Return the species that the text names, a group's members, and species with the text in a name."""
        found = [*self._with_genome(text), *self._clade(text)]
        species = [
            member for each in found for member in (*self._local(each), *ranked_members(each, self.catalogue))
        ]
        species += self._once_in_genus(text)
        if not any(each.is_group for each in found) and (wanted := folded(text)):
            # "rat" starts a word in "naked mole-rat"; its place in "Carassius auratus" is an accident.
            species = [*species, *self._with_in_name(f" {wanted}")] or self._with_in_name(wanted)
        return list(dict.fromkeys(species))

    def members_of(self, text: str) -> list[str]:
        """Return the scientific name of every species in the group that a word or a clade's name means."""
        groups = [each for each in self.meanings(text) if each.is_group] or self._clade(text)
        found = (member for each in groups for member in ranked_members(each, self.catalogue))
        return [member.scientific_name for member in dict.fromkeys(found)]

    def _read_group(self, text: str, group: Meaning, taken: Collection[str]) -> Reading:
        species = self.chosen(group)
        offered = leading_members(group, self.catalogue)
        if species in taken or len(offered) == 1 or not self.catalogue.curated.species(species):
            offered = [*ranked_members(group, self.catalogue), *self._local(group)]
        titles = {each.scientific_name: self.title(each) or each.scientific_name for each in offered}
        if species in taken:
            free = [name for name in titles if name not in taken]
            local = local_species([name for name in group.local if name in free], self.region)
            species = local or next((name for name in free if name in group.best_known), species)
        titles.pop(species, None)
        # A title that is the word itself would tell the reader nothing.
        others = [name if folded(title) == folded(text) else title for name, title in titles.items()]
        is_local = group.local and local_species([species], self.region)
        key = "naming.local_member" if is_local else "naming.member"
        remark = message(key, name=text, species=self.label(species), region=self.region)
        more = others and message("naming.other_members", name=text, others=others[:_MOST_OTHERS])
        return Reading(species, joined([remark, more]), is_member=True)

    def _with_genome(self, text: str) -> list[Meaning]:
        """Return those of the text's meanings that can have a genome."""
        return [each for each in self.meanings(text) if each.kind not in WITHOUT_GENOME]

    def _local(self, meaning: Meaning) -> list[Entry]:
        return list(filter(None, map(self.catalogue.species, meaning.local)))

    def _clade(self, text: str) -> list[Meaning]:
        return [Meaning(Kind.GROUP, (clade,))] if (clade := self.catalogue.clade(text)) else []

    def _once_in_genus(self, text: str) -> list[Entry]:
        """Return the species with another scientific name in this genus, such as Borrelia burgdorferi."""
        named = [(name, each.scientific_name) for each in self.catalogue.listing for name in each.names[1:]]
        named += ((word, each.taxa[0]) for word, each in self.english.words if each.kind == Kind.SPECIES)
        found = (species for name, species in named if name.startswith(f"{text.capitalize()} "))
        return list(filter(None, map(self.catalogue.species, found)))

    def _with_in_name(self, part: str) -> list[Entry]:
        return [
            each
            for each in self.catalogue.listing
            if any(part in f" {folded(name)}" for name in (each.scientific_name, each.common_name or ""))
        ]

    @cached_property
    def _nouns(self) -> set[str]:
        """Return the last word of every title, and every everyday word that is a single word."""
        names = [each.common_name or "" for each in self.catalogue.listing]
        for each in self.vocabularies:
            names += [*each.titles.values(), *(word for word, _ in each.words if " " not in word)]
        return {folded(name).rpartition(" ")[2] for name in names if name}
