"""This module reads one language's names for species, and how they inflect."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import TypeVar

from deckbuilder.catalogue.naming.words import Meaning, meanings, species_meaning
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import did_you_mean, folded, shortened
from deckbuilder.languages.language import Language, Table

_MOST_WORDS = 5
_T = TypeVar("_T")


class Vocabulary:
    """A vocabulary holds the [names] table of a language, and the titles of its [species] table."""

    def __init__(self, language: Language) -> None:
        self.language = language

    @cached_property
    def table(self) -> Table:
        return self.language.vocabulary("names")

    @cached_property
    def words(self) -> list[tuple[str, Meaning]]:
        """Return each everyday word, with its meaning."""
        listed = self.table.get("words", {})
        return [(word, self._meaning(key)) for key, words in listed.items() for word in words]

    @cached_property
    def titles(self) -> dict[str, str]:
        """Return the names that this language's cards print, by card id."""
        phrases = self.language.phrases("species").items()
        return {key.partition(".")[0]: title for key, title in phrases if key.endswith(".common_name")}

    def meanings_of(self, text: str) -> list[Meaning]:
        """Return the meanings of an everyday word. A word with several is ambiguous."""
        found = self._meanings.get(self.spelling_key(text), [])
        if len(found) < 2 or text.isascii():
            return found
        # Accents may be left out, but typed ones tell gambá, an opossum, from gamba, a prawn.
        return [meaning for word, meaning in self.words if word.casefold() == text.casefold()] or found

    def spelling_key(self, name: str) -> str:
        """Return a key that is the same for "grey mole-rat" and "Gray molerat"."""
        spellings = self.table.get("spellings", {})
        return "".join(spellings.get(word, word) for word in folded(name).split()).replace("œ", "oe")

    def by_spelling(self, named: Iterable[tuple[str | None, _T]]) -> Mapping[str, list[_T]]:
        """Return the values by the spelling key of their names."""
        found: dict[str, list[_T]] = defaultdict(list)
        for name, value in named:
            if name and value not in (known := found[self.spelling_key(name)]):
                known.append(value)
        return dict(found)

    def base_forms(self, text: str) -> Iterator[str]:
        """Yield what the text may be the plural of, without its articles. Most forms are no word at all."""
        articles = "|".join(map(re.escape, self.table.get("articles", ())))
        words = folded(re.sub(rf"(?i)^(?:(?:{articles})[ '’])+", "", text)).split()
        if len(words) <= _MOST_WORDS:
            yield from map(" ".join, itertools.product(*map(self._singulars, words)))

    def plural_forms(self, text: str) -> list[str]:
        """Return what the plural of the text may be."""
        name, endings = folded(text), self.table.get("plurals", ())
        return [name.removesuffix(one) + plural for plural, one in endings if name.endswith(one)]

    def _singulars(self, word: str) -> list[str]:
        endings = self.table.get("plurals", ())
        return [word, *(word.removesuffix(plural) + one for plural, one in endings if word.endswith(plural))]

    def _meaning(self, key: str) -> Meaning:
        if key[:1].isupper():
            return species_meaning(key)
        if key not in meanings():
            fault = message("naming.unknown_meaning", language=self.language.name, key=shortened(key))
            mend = did_you_mean(key, meanings()) or message("naming.write_scientific_name")
            raise DeckbuilderError(joined([fault, mend]))
        return meanings()[key]

    @cached_property
    def _meanings(self) -> Mapping[str, list[Meaning]]:
        return self.by_spelling(self.words)

    @cached_property
    def ids_by_title(self) -> Mapping[str, list[str]]:
        """Return the ids of the cards that print each title, by its spelling key."""
        return self.by_spelling((title, id) for id, title in self.titles.items())


# Indexing a language's words is slow, so all readers of names share the result.
vocabulary_of = lru_cache(maxsize=32)(Vocabulary)
