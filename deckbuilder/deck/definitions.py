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
    items = [_item(key, settings.item.get(key)) for key in keys]
    priority = _priority(settings.priority)
    if problems := [*_project_problems(keys, settings), *_clashes(items, priority)]:
        place = settings.folder / FILE_NAME
        raise DeckbuilderError(message("common.needs_mending", place=place), map(str, problems))
    return Definition(lettered(items), priority)


def stored_definition(document: Mapping[str, Any]) -> Definition:
    """Return the definition in a valid deck file. Format 1 lists its items for other tools only."""
    if document["format"] == 1:
        return STANDARD
    return Definition(lettered(map(_stored_item, document["items"])), _priority(document.get("priority")))


def stored_problems(document: Mapping[str, Any]) -> Iterator[Problem]:
    """Yield the problems with a deck file's items and ranking that the schema cannot state."""
    if document["format"] == 1:
        return
    items = list(map(_stored_item, document["items"]))
    for index, (item, written) in enumerate(zip(items, document["items"], strict=True)):
        if item.is_built_in:
            continue
        if isinstance(written, str):
            example = f'{{"key": "{written}", "label": "…", "better": "more"}}'
            yield Problem(
                ("items", index), message("deckfile.undefined_item", items=_BUILT_IN, example=example)
            )
        elif item.better not in ("more", "less"):
            yield Problem(("items", index, "better"), message("deckfile.bad_direction"))
        else:
            yield from _taken(("items", index, "key"), item.key)
    yield from _clashes(items, _priority(document.get("priority")))


def _stored_item(entry: str | Mapping[str, Any]) -> Item:
    """Return an item of a deck file. Without `built_in`, a mass or a lifespan that it defines is its own."""
    if isinstance(entry, str):
        return _item(entry, None)
    key = entry["key"]
    is_built_in = entry.get("built_in", any(item.key == key for item in GENOME_ITEMS))
    return _item(key, None if is_built_in and key in BUILT_IN_ITEMS else entry)


def _item(key: str, own: Mapping[str, Any] | None) -> Item:
    """Return the deck's own item if it defines this key, and else the built-in one."""
    if own is None:
        return BUILT_IN_ITEMS.get(key) or _item(key, {})
    label = own.get("label", key.replace("_", " ").capitalize())
    return own_item(key, label.strip(), own.get("unit", "").strip(), own.get("better", "more"))


def _priority(table: Mapping[str, Any] | None) -> Priority:
    if not table:
        return GENERATION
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


def _taken(place: tuple[str | int, ...], name: str) -> Iterator[Problem]:
    if folded(name) in RESERVED_NAMES:
        yield Problem(place, message("deckfile.name_taken", name=name))


def _clashes(items: Sequence[Item], priority: Priority) -> Iterator[Problem]:
    """Yield a problem for each key, label or level that is used twice. Columns are found by those."""
    named: list[Item | Priority] = list(items)
    if priority != GENERATION:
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
