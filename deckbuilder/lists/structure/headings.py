"""This module finds the column that a heading names, and the unit or date order that it gives."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from deckbuilder.core.messages import message
from deckbuilder.core.text import folded
from deckbuilder.deck.items import ADULT_MASS, GENOME_ITEMS, TRAITS, Item
from deckbuilder.deck.priority import Priority
from deckbuilder.lists.forms.questions import form_questions
from deckbuilder.lists.shape import BUILT_IN_KEYS, ListShape, columns_of
from deckbuilder.lists.values.cells import without_footnotes
from deckbuilder.lists.values.dates import Order
from deckbuilder.lists.values.numbers import unit_factor
from deckbuilder.lists.vocabulary import Vocabulary, any_of, entries

LONGEST_HEADING = 400
# In lists.toml, this word stands for a unit such as Mb.
_BASES = "bases"


class Heading(NamedTuple):
    key: str
    # This is 0 for the column's key or label, and then counts the phrases in lists.toml. The lowest wins.
    rank: int = 0
    # The heading's language has this decimal mark.
    decimal_mark: str = "."
    # Where the heading gives a unit, this is the factor for a number with no unit of its own.
    factor: Fraction | None = None
    date_order: Order | None = None
    # An objection says why the column must not be read, although the heading names it.
    objection: str | None = None


class _Phrase(NamedTuple):
    """A phrase is one way to name a column in one language."""

    heading: Heading
    # A heading needs one word from each of these sets, and may have no others than the allowed ones.
    needed: list[set[str]]
    allowed: set[str]


@lru_cache(maxsize=8192)
def read_heading(text: str, shape: ListShape) -> Heading | None:
    """Return the column that the text names, or None if it has a word that could change its meaning."""
    if not text or len(text) > LONGEST_HEADING:
        return None
    bare = re.sub(r"^\W*[0-9]{1,2}[.)] ", "", without_footnotes(text))
    heading = _exact_headings(shape).get(folded(bare).replace(" ", ""))
    heading = heading or next(_matches(bare, shape), None)
    if heading and heading.key in ("species", "name") and "(" in bare:
        # In "Name (Latin)", the bracket says which name is meant.
        kinds = (each for each in _matches(bare.replace("(", " "), shape) if each.key.endswith("_name"))
        heading = next(kinds, heading)
    return heading and with_details(heading, bare, shape)


def with_details(heading: Heading, text: str, shape: ListShape) -> Heading:
    """Return the heading with the unit, the date order and any objection that its text gives."""
    vocabulary, key = shape.vocabulary, heading.key
    text = _without_guidance(text, vocabulary)
    words = " ".join(_words(text))
    if _names_other_figure(key, text, vocabulary):
        heading = heading._replace(objection=message(f"list_columns.other_{key}"))
    if key == "genome_size":
        unit = next((each[0] for each in vocabulary.size_units.finditer(words) if len(each[0]) > 1), "")
        return heading._replace(factor=Fraction(vocabulary.size_unit(unit) or 0) or None)
    if key == "coding_genes":
        thousands = frozenset(w for w, size in vocabulary.meanings("multiples").items() if size == "1000")
        in_thousands = re.search(rf"\b({any_of(thousands)}|x?1? ?000s?)\b", words)
        return heading._replace(factor=Fraction(1000) if in_thousands else None)
    if key == "first_publication" and vocabulary.mentions(text, "day_first"):
        return heading._replace(date_order="day first")
    if key == "first_publication" and vocabulary.mentions(text, "month_first"):
        return heading._replace(date_order=None if re.search(r"(\w)\1{3} mm", words) else "month first")
    item = shape.own_items.get(key)
    if item and folded(item.unit) and (typed := _unit_in(text, item, vocabulary)):
        factor = unit_factor(typed, item.unit, vocabulary)
        objection = message("list_columns.other_unit", key=key, item=item.label, unit=item.unit)
        return heading._replace(factor=factor, objection=None if factor else objection)
    # A bare mass is in grams only under the column's key. Under "Mass" it may as well be in kilograms.
    return heading._replace(factor=Fraction(1)) if item == ADULT_MASS and text == key else heading


def _names_other_figure(key: str, text: str, vocabulary: Vocabulary) -> bool:
    """Return whether the heading has a word such as "diploid", so that its figures are not the card's."""
    words = f" {' '.join(_words(_without_guidance(text, vocabulary)))} "
    return any(
        f" {cue} " in words for cue, column in vocabulary.meanings("other_figures").items() if column == key
    )


def _matches(text: str, shape: ListShape) -> Iterator[Heading]:
    """Yield each column that the text names as a phrase or a question."""
    vocabulary = shape.vocabulary
    # Most texts are cells, and have no word that names a column.
    if _naming_words(vocabulary, shape.compared).isdisjoint(_words(text)):
        return
    # What follows a bracket or the end of a sentence only explains the heading.
    main, *rest = re.split(r"(?<=.)[(\[?]|(?<=\w{5})\. ", _without_guidance(text, vocabulary), maxsplit=1)
    words, bracketed = (_words_with_bases(part, vocabulary) for part in (main, "".join(rest)))
    words |= bracketed & {_BASES}
    # Beside a bare heading, though, a bracket may change a figure's meaning, as in "Generation (years)".
    qualifiers = set() if "?" in text else {word for word in bracketed if not word.isdigit()}
    for heading, needed, allowed in _phrases(vocabulary, shape.compared):
        if not all(words & choices for choices in needed):
            continue
        others = words - allowed - (bracketed & {_BASES})
        if heading.key in BUILT_IN_KEYS:
            others |= qualifiers - allowed
        if heading.key in shape.own_items:
            others = {word for word in others if not vocabulary.unit(word)}
        # "Non-coding genes" is matched too, so that the warning can say why it is not read.
        if not others or _names_other_figure(heading.key, text, vocabulary):
            yield heading


@lru_cache(maxsize=16)
def _exact_headings(shape: ListShape) -> dict[str, Heading]:
    """Return the keys, the labels and the form's own questions, folded and without spaces."""
    headings = {}
    for table in reversed(shape.vocabulary.tables):
        for key, question in form_questions(shape, table.get("questions", {})).items():
            headings[question] = Heading(key, 0, table.get("decimal_mark", "."))
    headings |= {key: Heading(key) for key in (*columns_of(shape), "scientific_name")}
    headings |= {each.label: Heading(each.key) for each in (*GENOME_ITEMS, *shape.compared)}
    return {folded(text).replace(" ", ""): heading for text, heading in headings.items() if folded(text)}


@lru_cache(maxsize=16)
def _phrases(vocabulary: Vocabulary, compared: tuple[Item | Priority, ...]) -> list[_Phrase]:
    """Return every language's phrases, after those that the deck's own keys and labels make."""
    own: list[_Phrase] = []
    standard: list[_Phrase] = []
    for table in vocabulary.tables:
        mark, extras = table.get("decimal_mark", "."), table.get("extras", {})
        fillers = set(entries(table.get("words", {}).get("filler", "")))
        for each in (each for each in (*compared, *TRAITS) if each.key not in BUILT_IN_KEYS):
            unit = _words(each.unit) if isinstance(each, Item) else []
            allowed = {*fillers, *entries(extras.get("item", "")), *entries(extras.get(each.key, "")), *unit}
            for words in filter(None, (_words(each.label), _words(each.key))):
                own.append(_Phrase(Heading(each.key, 1, mark), [{w} for w in words], {*allowed, *words}))
        for key, text in table.get("headings", {}).items():
            # In a deck without the built-in item, "Weight" may be that of a seed or a brain.
            if any(key == item.key and item not in compared for item in TRAITS):
                continue
            allowed = fillers.union(entries(extras.get(key, "")), [_BASES] if key == "genome_size" else [])
            for rank, wording in enumerate(filter(str.strip, text.split(",")), 1):
                needed = [set(folded(word).split()) for word in wording.split()]
                standard.append(_Phrase(Heading(key, rank, mark), needed, allowed.union(*needed)))
    return own + standard


@lru_cache(maxsize=16)
def _naming_words(vocabulary: Vocabulary, compared: tuple[Item | Priority, ...]) -> set[str]:
    return {
        word for phrase in _phrases(vocabulary, compared) for choices in phrase.needed for word in choices
    }


def _words(text: str) -> list[str]:
    """Return the folded words of a heading. Databases join them, as in scientificName."""
    return folded(re.sub(r"['’]s\b|['’]|(?<=[a-z]{2})(?=[A-Z])", " ", text)).split()


def _words_with_bases(text: str, vocabulary: Vocabulary) -> set[str]:
    """Return the words of a heading, with one word for any unit such as Mb or "million bases"."""
    joined = " ".join(_words(text))
    return set(vocabulary.size_units.sub(lambda unit: _BASES if unit["bases"] else unit[0], joined).split())


def _without_guidance(text: str, vocabulary: Vocabulary) -> str:
    """Return the heading up to any example, or any advice on what not to write."""
    phrases = any_of(vocabulary.words("guidance")).replace(r"\ ", r"\W+")
    return re.split(rf"(?i)(?<=.)\b{phrases}\b", text, maxsplit=1)[0]


def _unit_in(text: str, item: Item, vocabulary: Vocabulary) -> str | None:
    """Return the unit in an own item's heading, as in "Mass (g)" or "Mass in grams"."""
    if f" {folded(item.unit)} " in f" {' '.join(_words(text))} ":
        return item.unit
    name = {*_words(item.label), *_words(item.key)}
    for part in re.split(r"[(\[\])?,;.]", text):
        words = [word for word in _words(part) if word not in name]
        # A filler such as "any" or "in" is a unit only where it stands alone, or is a last letter.
        others = [
            w for w in words if w not in vocabulary.words("filler") or w == words[-1][0] or [w] == words
        ]
        # "km/h" is two words.
        if unit := next(filter(vocabulary.unit, (" ".join(words[-2:]), *reversed(others))), None):
            return unit
    return None
