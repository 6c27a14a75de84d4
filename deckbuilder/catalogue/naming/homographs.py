"""This module finds the English names that mean another species in another language, such as "ape"."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from deckbuilder.catalogue.naming.dictionary import Dictionary
from deckbuilder.catalogue.naming.groups import members
from deckbuilder.catalogue.naming.vocabulary import Vocabulary
from deckbuilder.catalogue.naming.words import FOLDER, Meaning
from deckbuilder.core.csv_files import read_table
from deckbuilder.languages.language import Language


@dataclass(frozen=True)
class RivalReading:
    language: Language
    species: str
    # The list's other names are more often in this language than in English.
    suits_the_list: bool


def rival_reading(text: str, beside: Collection[str], dictionary: Dictionary) -> RivalReading | None:
    """Return the likeliest other meaning of a name that was read as English, if it has one."""
    if dictionary.english.spelling_key(text) not in _listed():
        return None
    own = dictionary.vocabularies[0]
    if not own.language.is_english and dictionary.everyday(text, own):
        return None
    if not (rivals := other_meanings(text, dictionary)):
        return None
    leads = {language: _lead_over_english(language, beside, dictionary) for language in rivals}
    best = max(leads, key=leads.__getitem__)
    return RivalReading(best.language, dictionary.chosen(rivals[best]), leads[best] > 0)


def other_meanings(text: str, dictionary: Dictionary) -> dict[Vocabulary, Meaning]:
    """Return by language the text's meanings that share no species with its English one."""
    found = {other: each for other in dictionary.other_languages for each in dictionary.everyday(text, other)}
    english = {name for each in dictionary.meanings(text) for name in _species(each, dictionary)}
    return {other: each for other, each in found.items() if english.isdisjoint(_species(each, dictionary))}


def _species(meaning: Meaning, dictionary: Dictionary) -> set[str]:
    inside = (each.scientific_name for each in members(meaning, dictionary.catalogue))
    return {dictionary.best_known(meaning), *meaning.local, *inside}


def _lead_over_english(language: Vocabulary, texts: Collection[str], dictionary: Dictionary) -> int:
    everyday = [text for text in texts if not dictionary.catalogue.within(text.capitalize())]
    foreign, english = (
        sum(bool(dictionary.everyday(text, each)) for text in everyday)
        for each in (language, dictionary.english)
    )
    return foreign - english


@cache
def _listed() -> frozenset[str]:
    """Return the homographs' spelling keys. Finding them afresh would load every language for every list."""
    return frozenset(row.text("word") for row in read_table(FOLDER / "homographs.csv", ("word",)))
