"""This module finds the English names that mean another species in another language, such as "ape"."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from deckbuilder.catalogue.naming.dictionary import Dictionary
from deckbuilder.catalogue.naming.groups import members
from deckbuilder.catalogue.naming.readings import Reading
from deckbuilder.catalogue.naming.vocabulary import Vocabulary
from deckbuilder.catalogue.naming.words import FOLDER, Meaning
from deckbuilder.core.csv_files import read_table
from deckbuilder.core.messages import joined, message


def noting_homographs(
    reading: Reading, text: str, beside: Collection[str], dictionary: Dictionary
) -> Reading:
    """Note the other meaning of a name that was read as English, or refuse it if the list suits that one."""
    own = dictionary.vocabularies[0]
    if not reading.species or dictionary.english.spelling_key(text) not in _listed():
        return reading
    if not own.language.is_english and dictionary.everyday(text, own):
        return reading
    if not (rivals := other_meanings(text, dictionary)):
        return reading
    leads = {language: _lead_over_english(language, beside, dictionary) for language in rivals}
    best = max(leads, key=leads.__getitem__)
    values = {
        "name": text,
        "language": best.language.name,
        "other": dictionary.label(dictionary.chosen(rivals[best])),
    }
    if leads[best] > 0:
        values |= {"species": dictionary.label(reading.species), "code": best.language.code}
        return Reading(None, message("naming.homograph_unsettled", **values))
    return replace(reading, remark=joined([reading.remark, message("naming.homograph", **values)]))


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
