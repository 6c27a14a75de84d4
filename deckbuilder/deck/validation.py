"""This module finds what makes a deck invalid."""

from collections.abc import Iterator
from typing import Any

from deckbuilder.core import files, schema
from deckbuilder.core.messages import joined, message
from deckbuilder.core.schema import Problem
from deckbuilder.core.text import shortened
from deckbuilder.deck.checks import is_real_date
from deckbuilder.deck.definitions import STANDARD, Definition, stored_definition, stored_problems


def deck_problems(document: Any) -> list[str]:
    """Return the reasons to refuse a deck document, each naming its card and field."""
    found = schema.problems(document, "deck")
    cards = document.get("cards") if isinstance(document, dict) else None
    if isinstance(cards, list) and len(found) < schema.MOST_PROBLEMS:
        # The schema states the rule on unknown items too, but cannot word it as well.
        beyond = list(_problems_beyond_schema(cards))
        if not any(problem.path[0] in ("format", "items", "priority") for problem in found if problem.path):
            beyond += list(stored_problems(document)) or _unplayable(cards, stored_definition(document))
        reworded = {problem.path for problem in beyond}
        found = [problem for problem in found if problem.path not in reworded] + beyond
    found.sort(key=lambda problem: problem.path[1] if _is_in_card(problem) else -1)
    return [_naming_the_card(problem, cards) for problem in found[: schema.MOST_PROBLEMS]]


def _problems_beyond_schema(cards: list[Any]) -> Iterator[Problem]:
    first_with_id: dict[str, int] = {}
    for index, card in enumerate(cards):
        if not isinstance(card, dict):
            continue
        here = ("cards", index)
        if isinstance(card.get("id"), str) and (first := first_with_id.setdefault(card["id"], index)) < index:
            yield Problem((*here, "id"), message("deckfile.duplicate_id", number=first + 1))
        date = _field(card, "first_publication", "date")
        if isinstance(date, str) and not is_real_date(date):
            fault = message("deckfile.bad_date", date=shortened(date))
            yield Problem((*here, "first_publication", "date"), fault)
        path = _field(card, "picture", "path")
        if isinstance(path, str) and files.leaves_folder(path):
            fault = message("deckfile.picture_outside", path=shortened(path))
            yield Problem((*here, "picture", "path"), fault)


def _unplayable(cards: list[Any], own: Definition) -> Iterator[Problem]:
    names = [item.field for item in own.items]
    for index, card in enumerate(cards):
        if not isinstance(card, dict) or card.get("type") != "species":
            continue
        standard = card | {"first_publication": _field(card, "first_publication", "date")}
        figures = (
            standard.get(name) if name in STANDARD.columns else _field(card, "figures", name)
            for name in names
        )
        if all(figure is None for figure in figures):
            key = "deckfile.four_unknown" if own == STANDARD else "deckfile.all_unknown"
            yield Problem(("cards", index), message(key, fields=names))
        level, levels = card.get("priority"), own.priority.levels
        if "priority" in own.columns and isinstance(level, str) and level not in levels:
            fault = message("deckfile.bad_level", level=shortened(level), levels=levels)
            yield Problem(("cards", index, "priority"), fault)


def _field(card: dict[str, Any], group: str, name: str) -> Any:
    return card[group].get(name) if isinstance(card.get(group), dict) else None


def _is_in_card(problem: Problem) -> bool:
    return len(problem.path) > 1 and problem.path[0] == "cards"


def _naming_the_card(problem: Problem, cards: Any) -> str:
    if not _is_in_card(problem):
        return str(problem)
    index = int(problem.path[1])
    card = cards[index] if isinstance(cards[index], dict) else {}
    name = card.get("id") or card.get("scientific_name") or card.get("title")
    label = joined(
        [message("deckfile.card", number=index + 1), isinstance(name, str) and f"({shortened(name)})"]
    )
    within = Problem(problem.path[2:], problem.message)
    return joined([label, str(within)], ", " if within.path else ": ")
