"""This module reads a deck's items and ranking, as deck.toml or the deck file defines them."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.schema import Problem
from deckbuilder.core.settings import FILE_NAME, Settings
from deckbuilder.core.text import did_you_mean, folded, shortened
from deckbuilder.deck.cards import RESERVED_FIELDS
from deckbuilder.deck.items import (
    BUILT_IN_ITEMS,
    GENOME_ITEMS,
    LETTERS,
    STANDARD_ITEMS,
    Item,
    lettered,
    own_item,
)
from deckbuilder.deck.priority import GENERATION, UNKNOWN_LEVEL, Priority

# A card's fields, the other columns of a species list, and the move that names no item.
RESERVED_NAMES = frozenset(
    map(folded, (*RESERVED_FIELDS, *(item.key for item in STANDARD_ITEMS)))
) | {"species", "picture credit", "pmid", "doi", "group", "type", "title", "text", "declare"}  # fmt: skip
_BUILT_IN = ", ".join(BUILT_IN_ITEMS)


@dataclass(frozen=True)
class Definition:
    items: tuple[Item, ...] = STANDARD_ITEMS
    priority: Priority = GENERATION

    @property
    def played(self) -> tuple[Item | Priority, ...]:
        return (*self.items, self.priority)

    @cached_property
    def columns(self) -> dict[str, str]:
        """Return, for each field that is played with, the column of the species list that sets it."""
        return {each.field: each.key for each in self.played}

    @cached_property
    def fetched(self) -> frozenset[str]:
        """Return the fields that are played with, and that a service can supply."""
        ranking = [GENERATION.field] if self.priority == GENERATION else []
        return frozenset((*(item.field for item in self.items if item.is_about_genome), *ranking))


STANDARD = Definition()


def project_definition(settings: Settings) -> Definition:
    """Return deck.toml's definition. With no `items` line, its own items follow the standard ones."""
    keys = settings.items or [*(item.key for item in STANDARD_ITEMS), *settings.item]
    if problems := list(_project_problems(keys, settings)):
        raise DeckbuilderError(
            message("common.needs_mending", place=settings.folder / FILE_NAME), map(str, problems)
        )
    return _definition(_project_items(keys, settings), settings.priority)


def stored_definition(document: Mapping[str, Any]) -> Definition:
    """Return the definition in a valid deck file. Format 1 lists its items for other tools only."""
    if document["format"] == 1:
        return STANDARD
    return _definition(_stored_items(document), document.get("priority"))


def stored_problems(document: Mapping[str, Any]) -> Iterator[Problem]:
    """Yield the problems with a deck file's items and ranking that the schema cannot state."""
    if document["format"] == 1:
        return
    entries = _stored_items(document)
    for index, (entry, written) in enumerate(zip(entries, document["items"], strict=True)):
        if _item(entry).is_built_in:
            continue
        if isinstance(written, str):
            example = f'{{"key": "{written}", "label": "…", "better": "more"}}'
            yield Problem(
                ("items", index), message("deckfile.undefined_item", items=_BUILT_IN, example=example)
            )
        elif entry.get("better", "more") not in ("more", "less"):
            yield Problem(("items", index, "better"), message("deckfile.bad_direction"))
        else:
            yield from _taken(("items", index, "key"), entry["key"])
    yield from _clashes(entries, document.get("priority"))


def _stored_items(document: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """Return the file's items. Without `built_in`, a mass or a lifespan that is defined is the deck's own."""
    genome_keys = [item.key for item in GENOME_ITEMS]
    return [
        {"key": entry, "built_in": True}
        if isinstance(entry, str)
        else {"built_in": entry["key"] in genome_keys, **entry}
        for entry in document["items"]
    ]


def _project_items(keys: Sequence[str], settings: Settings) -> list[Mapping[str, Any]]:
    return [{"key": key, "built_in": key not in settings.item, **settings.item.get(key, {})} for key in keys]


def _definition(entries: Sequence[Mapping[str, Any]], priority: Mapping[str, Any] | None) -> Definition:
    return Definition(lettered(map(_item, entries)), _priority(priority) if priority else GENERATION)


def _item(entry: Mapping[str, Any]) -> Item:
    key = entry["key"]
    if entry["built_in"] and key in BUILT_IN_ITEMS:
        return BUILT_IN_ITEMS[key]
    label = entry.get("label", key.replace("_", " ").capitalize()).strip()
    unit = entry.get("unit", "").strip()
    return own_item(key, label, unit, entry.get("better", "more"))


def _priority(table: Mapping[str, Any]) -> Priority:
    levels = tuple(str(level).strip() for level in table["levels"])
    return Priority(table.get("column", table["label"]), table["label"].strip(), levels)


def _project_problems(keys: Sequence[str], settings: Settings) -> Iterator[Problem]:
    if len(keys) > len(LETTERS):
        example = json.dumps(list(keys[-2:]), ensure_ascii=False)
        fault = message("deckfile.too_many_items", count=len(keys), most=len(LETTERS), example=example)
        yield Problem(("items",), fault)
    for key in keys:
        if key not in BUILT_IN_ITEMS and key not in settings.item:
            hint = did_you_mean(key, (*BUILT_IN_ITEMS, *settings.item))
            fault = message("deckfile.unknown_item", name=shortened(key))
            advice = message("deckfile.define_item", items=_BUILT_IN, name=shortened(key))
            yield Problem(("items",), joined([fault, hint, advice]))
    for key in settings.item:
        yield from _taken(("item", key), key)
    yield from _clashes(_project_items(keys, settings), settings.priority)


def _taken(place: tuple[str | int, ...], name: str) -> Iterator[Problem]:
    if folded(name) in RESERVED_NAMES:
        yield Problem(place, message("deckfile.name_taken", name=name))


def _clashes(entries: Sequence[Mapping[str, Any]], table: Mapping[str, Any] | None) -> Iterator[Problem]:
    """Yield a problem for each key, label or level that is used twice. Columns are found by those."""
    named: list[Item | Priority] = list(map(_item, entries))
    if table:
        priority = _priority(table)
        named.append(priority)
        if folded(priority.key) != priority.field:
            yield from _taken(("priority", "column"), priority.key)
        levels = {level.casefold() for level in priority.levels}
        if len(levels - {UNKNOWN_LEVEL, ""}) < len(priority.levels):
            yield Problem(("priority", "levels"), message("deckfile.level_used_twice", unknown=UNKNOWN_LEVEL))
    owners: dict[str, int] = {}
    for place, each in enumerate(named):
        names = [
            name for name in (each.key, each.label) if owners.setdefault(folded(name) or name, place) < place
        ]
        if names:
            where = "priority" if isinstance(each, Priority) else "items"
            yield Problem((where,), message("deckfile.name_used_twice", name=shortened(names[0])))
