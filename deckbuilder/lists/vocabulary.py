"""This module provides the words with which lists are read. They come from each language's lists.toml."""

import re
from functools import cache, cached_property

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import did_you_mean, folded
from deckbuilder.deck.units import UNITS
from deckbuilder.languages.language import Language, Table, bundled_table, load_language

# A teacher's language may name columns of the deck's own in these tables.
_OPEN_TABLES = ("headings", "extras", "questions")


def entries(text: str) -> list[str]:
    """Return the folded entries of a comma-separated value in lists.toml."""
    return list(filter(None, map(folded, text.split(","))))


@cache
def any_of(phrases: frozenset[str]) -> str:
    """Return a regular expression that matches any of the phrases, and tries the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(phrases, key=len, reverse=True)))})"


class Vocabulary:
    """A vocabulary has the words of the bundled languages and the deck's own, and loads them late."""

    def __init__(self, language: Language | None = None) -> None:
        self._language = language
        self._words: dict[str, frozenset[str]] = {}
        self._meanings: dict[str, dict[str, str]] = {}
        if language:
            _require_known_entries(language)

    @cached_property
    def tables(self) -> list[Table]:
        """Return each language's table: first the deck's, then English, then the others."""
        own, *others = (self._language or load_language()).vocabularies("lists").items()
        return [table for _, table in (own, *sorted(others, key=lambda pair: pair[0] != "en"))]

    @property
    def is_western_european(self) -> bool:
        return bool(self._language and self._language.vocabulary("lists").get("western_european"))

    @property
    def letters(self) -> str:
        """Return the letters beyond ASCII that are usual in the deck's language, or else in English."""
        return str(next(table["letters"] for table in self.tables if "letters" in table))

    def words(self, name: str) -> frozenset[str]:
        """Return the folded entries of one key under [lists.words], from all languages."""
        if name not in self._words:
            texts = (table.get("words", {}).get(name, "") for table in self.tables)
            self._words[name] = frozenset(entries(",".join(texts)))
        return self._words[name]

    def meanings(self, name: str) -> dict[str, str]:
        """Return the key of each entry in a table such as [lists.months], from all languages."""
        if name not in self._meanings:
            pairs = (pair for table in reversed(self.tables) for pair in table.get(name, {}).items())
            self._meanings[name] = {entry: key for key, text in pairs for entry in entries(text)}
        return self._meanings[name]

    @cached_property
    def months(self) -> dict[str, str]:
        """Return each month's number by its name, including the short names that the cards print."""
        printed = self._language.notation.months if self._language else ()
        return self.meanings("months") | {folded(name): str(number) for number, name in enumerate(printed, 1)}

    def mentions(self, text: str, name: str) -> bool:
        """Return whether the text holds one of the entries of that key under [lists.words]."""
        padded = f" {folded(text[:400])} "
        return any(f" {phrase} " in padded for phrase in self.words(name))

    def unit(self, text: str) -> str | None:
        """Return the symbol of the unit that the text spells, or "other" for one that is never converted."""
        symbols, name = self._unit_symbols, folded(text)
        # "ms" is not the plural of "m".
        return symbols.get(name) or (symbols.get(name.removesuffix("s")) if len(name) > 2 else None)

    def size_unit(self, text: str) -> int | None:
        """Return the number of base pairs in a unit such as Mb, Gpb or "million bases"."""
        found = self.size_units.fullmatch(folded(text))
        if not found or text in ("m", "g"):  # Metres and grams measure the animal, not its genome.
            return None
        return int(self.meanings("multiples").get(found["multiple"], 1))

    @cached_property
    def size_units(self) -> re.Pattern[str]:
        """Return the pattern of a genome size's unit in folded text."""
        multiple = any_of(frozenset(self.meanings("multiples")))
        of, bases = any_of(self.words("of")), any_of(self.words("bases"))
        return re.compile(rf"\b(?=\w)(?P<multiple>{multiple})?(?P<bases>(?: {of})? ?{bases})?\b(?<=\w)")

    @cached_property
    def _unit_symbols(self) -> dict[str, str]:
        return self.meanings("units") | {folded(symbol): symbol for symbol in UNITS}


def _require_known_entries(language: Language) -> None:
    """Raise an error if a teacher's language has an entry that the English one lacks, or that is not text."""
    problems = []
    for name, part in language.own_vocabularies.get("lists", {}).items():
        english = bundled_table("en", "lists")
        if not isinstance(part, type(english.get(name))):
            suggestion = did_you_mean(name, english)
            problems.append(message("lists.entry_unknown", entry=f"lists.{name}", suggestion=suggestion))
            continue
        for key, text in part.items() if isinstance(part, dict) else ():
            entry = f"lists.{name}.{key}"
            if key not in english[name] and name not in _OPEN_TABLES:
                suggestion = did_you_mean(key, english[name])
                problems.append(message("lists.entry_unknown", entry=entry, suggestion=suggestion))
            elif not isinstance(text, str):
                problems.append(message("lists.entry_not_text", entry=entry))
    if problems:
        raise DeckbuilderError(message("common.needs_mending", place=language.name), problems)


BUNDLED_VOCABULARY = Vocabulary()
