"""This module gives the questions to paste into a form. Each reads back as its column."""

from collections.abc import Mapping

from deckbuilder.deck.items import BUILT_IN_ITEMS
from deckbuilder.deck.priority import GENERATION
from deckbuilder.lists.shape import ListShape


def form_questions(shape: ListShape, wording: Mapping[str, str] | None = None) -> dict[str, str]:
    """Return the question for each column that a student fills.

    `wording` is one language's [lists.questions]. By default it is the deck's, and English fills its gaps.
    """
    if wording is None:
        own, fallback = (table.get("questions", {}) for table in shape.vocabulary.tables[:2])
        wording = fallback | own
    labels = {item.key: f"{item.label} ({item.unit})" if item.unit else item.label for item in shape.items}
    if shape.priority != GENERATION:
        labels[shape.priority.key] = f"{shape.priority.label} ({', '.join(shape.priority.levels)})"
    own = {item.key for item in shape.items if item.key in BUILT_IN_ITEMS and not item.is_built_in}
    wording = {column: question for column, question in wording.items() if column not in own}
    figures = (each.key for each in shape.compared)
    columns = ("author", "species", *figures, "fact", "picture", "picture_credit")
    return {
        column: wording.get(column) or wording.get("item", "").replace("{item}", labels.get(column, column))
        for column in columns
    }
