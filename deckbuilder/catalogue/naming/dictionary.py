"""This module looks a name up among the catalogue's names, then everyday words, then their base forms."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache

from deckbuilder.catalogue import Catalogue, Entry
from deckbuilder.catalogue.naming.groups import leading_members, members
from deckbuilder.catalogue.naming.regions import local_species
from deckbuilder.catalogue.naming.vocabulary import Vocabulary, vocabulary_of
from deckbuilder.catalogue.naming.words import WITHOUT_GENOME, Kind, Meaning, species_meaning
from deckbuilder.core.text import folded, slug
from deckbuilder.languages.language import Language, bundled_languages, load_language


class Dictionary:
    """A dictionary finds what a name means. The language settles "citron", and the region "robin"."""

    def __init__(
        self, catalogue: Catalogue, language: Language | None = None, region: str | None = None
    ) -> None:
        self.catalogue = catalogue
        self.region = region
        # The catalogue's own names are English, so every deck reads English after its own language.
        english = load_language()
        self.english = vocabulary_of(english)
        own = [vocabulary_of(language)] if language and language != english else []
        self.vocabularies = [*own, self.english]
        self.meanings = lru_cache(maxsize=8192)(self._meanings)

    def _meanings(self, text: str) -> list[Meaning]:
        """Return what the text means. Several meanings make it ambiguous."""
        return next(filter(None, self._attempts(text)), [])

    def everyday(self, text: str, vocabulary: Vocabulary) -> list[Meaning]:
        """Return the text's meanings in one language, as it is typed or else by its base forms."""
        return self.word(text, vocabulary) or self.inflected(text, vocabulary)

    def word(self, text: str, vocabulary: Vocabulary) -> list[Meaning]:
        """Return the text's meanings as a word or a title. English has the curated names as its titles."""
        key = vocabulary.spelling_key(text)
        if vocabulary is not self.english:
            titled = vocabulary.ids_by_title.get(key, ())
            return vocabulary.meanings_of(text) or list(map(self._with_id, titled))
        own = [species_meaning(entry.scientific_name) for entry in self.catalogue.curated.find(text)]
        if len(own) == 1:
            return own
        return vocabulary.meanings_of(text) or own or self._curated_names.get(key, [])

    def in_index(self, text: str) -> list[Meaning]:
        """Return the species that the text names in the whole catalogue, which opens the index."""
        own = [species_meaning(entry.scientific_name) for entry in self.catalogue.find(text)]
        return own or self._index_names.get(self.english.spelling_key(text), [])

    def inflected(self, text: str, vocabulary: Vocabulary) -> list[Meaning]:
        return next(filter(None, (self.word(form, vocabulary) for form in vocabulary.base_forms(text))), [])

    def chosen(self, meaning: Meaning) -> str:
        """Return the scientific name that stands for the meaning in this region."""
        return local_species(meaning.local, self.region) or self.best_known(meaning)

    def best_known(self, meaning: Meaning) -> str:
        if not meaning.is_group:
            return " x ".join(meaning.taxa) or "an imaginary creature"
        leading = leading_members(meaning, self.catalogue)
        return leading[0].scientific_name if leading else meaning.best_known[0]

    def title(self, species: Entry) -> str | None:
        """Return the species' name in the deck's language, if it has one."""
        own = self.vocabularies[0]
        english = species.common_name if own.language.is_english else None
        return own.titles.get(slug(species.scientific_name), english)

    def label(self, scientific_name: str) -> str:
        """Return the species' scientific name, with its name in the deck's language in brackets."""
        title = (species := self.catalogue.species(scientific_name)) and self.title(species)
        return f"{scientific_name} ({title})" if title else scientific_name

    def _attempts(self, text: str) -> Iterator[list[Meaning]]:
        """Yield the readings from the surest to the loosest. Each loads more than the one before."""
        for vocabulary in self.vocabularies:
            yield self.everyday(text, vocabulary)
        yield self.in_index(text)
        if not any(text.lower() in each.table.get("false_friends", ()) for each in self.vocabularies):
            yield self._in_other_languages(text, self.word)
            yield self._in_other_languages(text, self.inflected)
        for form in (*self.english.base_forms(text), *self.english.plural_forms(text)):
            yield self._index_names.get(self.english.spelling_key(form), [])
        yield self._with_its_group(text)

    def _with_id(self, card_id: str) -> Meaning:
        """Return the species of a card id, which is its scientific name in lower case."""
        entries = self.catalogue.find(card_id)
        return species_meaning(entries[0].scientific_name if entries else folded(card_id).capitalize())

    def _with_its_group(self, text: str) -> list[Meaning]:
        """Read "oak tree" as an oak and "pumpkin seed" as a pumpkin, but never "tiger shark" as a tiger."""
        name, _, last = text.rpartition(" ")
        # A repeated word, as in Lynx lynx, is a scientific name.
        if not name or folded(name) == folded(last):
            return []
        groups = [each for each in self.inflected(last, self.english) if each.is_group]
        if any(form in self.english.table["plant_parts"] for form in self.english.base_forms(last)):
            groups = [Meaning(Kind.GROUP, ("Embryophyta",))]
        inside = {member.scientific_name for group in groups for member in members(group, self.catalogue)}
        named = self.inflected(name, self.english) if inside else []
        return [each for each in named if each.kind not in WITHOUT_GENOME and self.best_known(each) in inside]

    def _in_other_languages(
        self, text: str, look_up: Callable[[str, Vocabulary], list[Meaning]]
    ) -> list[Meaning]:
        """Return one meaning for each species, since languages that lead to one species agree."""
        found: dict[str, Meaning] = {}
        for other in self.other_languages:
            for meaning in look_up(text, other):
                first = found.get(species := self.chosen(meaning), meaning)
                found[species] = replace(first, other_languages=(*first.other_languages, other.language.name))
        return list(found.values())

    @cached_property
    def other_languages(self) -> list[Vocabulary]:
        return [
            vocabulary_of(each) for each in map(load_language, bundled_languages()) if not each.is_english
        ]

    @cached_property
    def _curated_names(self) -> Mapping[str, list[Meaning]]:
        listing = self.catalogue.curated.listing
        return self.english.by_spelling(
            (name, species_meaning(each.scientific_name)) for each in listing for name in each.names
        )

    @cached_property
    def _index_names(self) -> Mapping[str, list[Meaning]]:
        index = (each for each in self.catalogue.listing if not each.is_curated)
        return self.english.by_spelling(
            (each.common_name, species_meaning(each.scientific_name)) for each in index
        )
