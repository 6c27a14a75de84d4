"""This module describes a list's columns for the page, and suggests an item or a ranking for unused ones."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message, translated
from deckbuilder.core.settings import LONGEST_LEVEL, MOST_LEVELS
from deckbuilder.core.text import folded
from deckbuilder.deck.items import BUILT_IN_ITEMS
from deckbuilder.languages.language import bundled_languages
from deckbuilder.lists.editing.class_answers import is_copy
from deckbuilder.lists.formats.sheet import column_letter
from deckbuilder.lists.forms.answers import identity_columns
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.structure.layout import Column
from deckbuilder.lists.structure.table import Table, open_table, open_table_file
from deckbuilder.lists.values.numbers import read_number, upper_end
from deckbuilder.playroom.messages import Document
from deckbuilder.web.state import State

# These are the Red List's categories, from the least threatened up.
_RED_LIST = ("LC", "NT", "VU", "EN", "CR", "EW", "EX")


def list_columns(state: State, only_unused: bool = False) -> list[Document]:
    """Describe the columns of the deck's own list. The copy of a class's list lacks its unused cells."""
    if not (source := state.source) or source.bundled:
        return []
    with suppress(DeckbuilderError):
        table = open_table_file(source.path, source.shape)
        views = column_views(table, only_unused)
        if not (state.dropped and is_copy(table)):
            return views
        name, content = state.dropped
        uncopied = _dropped_columns(content, source.path.with_name(name), source.shape)
        return [each if each["sample"] else uncopied.get(each["name"], each) for each in views]
    return []


@lru_cache(maxsize=1)
def _dropped_columns(content: bytes, path: Path, shape: ListShape) -> dict[str, Document]:
    """Describe the columns of the list that was dropped, by name."""
    views = column_views(open_table(content, path, shape))
    return {each["name"]: each | {"is_copied": not each["sample"]} for each in views}


def column_views(table: Table, only_unused: bool = False) -> list[Document]:
    """Describe each column but a form's records of who answered and when. [columns] takes its `name`."""
    layout, keys = table.layout, {index: key for key, index in table.layout.indexes.items()}
    headings = Counter(folded(column.text) for column in layout.columns)
    left_out = (*layout.timestamps, *layout.identifiers, *(keys if only_unused else ()))
    # A student's class or number is for the review's workbook alone.
    private = [each for each in identity_columns(table) if layout.is_form and not each.key]
    return [
        {
            "name": column.text
            if folded(column.text) and headings[folded(column.text)] == 1
            else column_letter(column.index),
            "key": keys.get(column.index),
            "sample": list(column.cells.values())[:3],
            "is_copied": bool(column.cells),
            **_suggestion(column, table),
            **({"sample": ["…"], "offer": None, "levels": [], "unit": ""} if column in private else {}),
        }
        for column in layout.columns
        if column.index not in left_out and column.text != "#"
    ]


def _suggestion(column: Column, table: Table) -> Document:
    """Return the item or ranking that a column could be. `offer` says which, if its cells suit either."""
    vocabulary = table.shape.vocabulary
    texts = (" ".join(line.cell(column.index).text[:200].split()) for line in table.body)
    cells = [text for text in texts if folded(text) and folded(text) not in vocabulary.words("unknown")]
    figures = (read_number(upper_end(text, vocabulary) or text, vocabulary) for text in cells)
    units = Counter(figure.unit for figure in figures if figure)
    label, unit = _label_and_unit(column.text, table)
    unit = unit or next((each for each, _ in units.most_common() if each), "")
    levels = list({text.casefold(): text for text in cells}.values())
    if {level.upper() for level in levels} <= set(_RED_LIST):
        levels = [each for each in _RED_LIST if each.casefold() in map(str.casefold, levels)]
    is_ranking = 1 < len(levels) <= MOST_LEVELS and len(levels) < len(cells)
    offer = None
    if units.total() * 2 > len(cells):
        offer, levels = "item", sorted(levels, key=lambda level: (len(level), level))
    elif is_ranking and max(map(len, levels)) <= LONGEST_LEVEL:
        offer = "ranking"
    is_less = vocabulary.unit(unit) == "s" or not _less_wins_words().isdisjoint(folded(label).split())
    return {
        "offer": offer if label and (not column.heading or not column.heading.objection) else None,
        "built_in": column.key if column.key in BUILT_IN_ITEMS else None,
        "label": (label[:1].upper() + label[1:])[:40],
        "unit": unit[:20],
        "better": "less" if is_less else "more",
        "levels": levels[: MOST_LEVELS + 1],
    }


def _label_and_unit(heading: str, table: Table) -> tuple[str, str]:
    """Split a heading such as "Mass (kg)", "Mass in kg" or "mass_kg"."""
    heading, vocabulary = heading.replace("_", " "), table.shape.vocabulary
    if bracketed := re.fullmatch(r"(.+?)\s*[(\[](.*)[)\]]\W*", heading):
        return bracketed[1], bracketed[2].strip()
    *words, last = heading.rstrip("?:").split() or [""]
    if not (words and vocabulary.unit(last)):
        return heading, ""
    if len(words) > 1 and folded(words[-1]) in vocabulary.words("filler"):
        words.pop()
    return " ".join(words).rstrip(" ,/"), last


@cache
def _less_wins_words() -> frozenset[str]:
    phrases = (translated(message("making.less_wins_words"), code) for code in bundled_languages())
    return frozenset(folded(" ".join(phrases)).split())
