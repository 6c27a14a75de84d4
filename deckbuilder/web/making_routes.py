"""This module defines the routes that set a deck's items, ranking and columns, and fetch fresh figures."""

from dataclasses import fields, replace
from typing import Any

from flask import Flask

from deckbuilder.authoring.list_choice import list_shape, with_ready_items
from deckbuilder.core import schema
from deckbuilder.core.messages import joined, message
from deckbuilder.core.settings import Settings, remember
from deckbuilder.core.text import folded, slug
from deckbuilder.deck.definitions import RESERVED_NAMES, project_definition
from deckbuilder.deck.items import BUILT_IN_ITEMS, Item
from deckbuilder.deck.priority import GENERATION
from deckbuilder.lists.reading import read_list
from deckbuilder.lists.shape import columns_of, footer_columns
from deckbuilder.playroom.messages import Document, field, sent
from deckbuilder.web import dropped_lists, uploads
from deckbuilder.web.column_view import list_columns
from deckbuilder.web.deck_view import change_reply
from deckbuilder.web.page_language import page_words
from deckbuilder.web.workshop import Workshop

_TEXT_COLUMNS = ("species", "common_name", "author", "fact", "picture", "picture_credit")


def add_making_routes(app: Flask, workshop: Workshop) -> None:
    @app.get("/api/definition")
    def definition() -> Document:
        state = workshop.latest()
        language = page_words(state.design.language)
        deck = project_definition(
            with_ready_items(state.settings, state.deck.made_from if state.deck else None)
        )
        items = [
            {"key": each.key, "label": language.item_label(each), "unit": each.unit, "better": each.better}
            for each in deck.items
        ]
        text_columns = (*_TEXT_COLUMNS, *footer_columns(deck.played))
        texts = [{"key": key, "label": message(f"making.{key}")} for key in text_columns]
        ranking = {"key": deck.priority.key, "label": language.priority_label(deck.priority)}
        return {
            "items": items,
            "built_in": {key: language.item_label(item) for key, item in _built_in(state.settings).items()},
            "ranking": ranking | {"levels": deck.priority.levels} if state.settings.priority else None,
            "generation": language.priority_label(GENERATION),
            "columns": list_columns(state),
            "roles": [*texts, *items, ranking],
            "limits": _limits(),
        }

    @app.post("/api/definition")
    def set_definition() -> Document:
        with workshop.lock:
            return _save(workshop, _definition_settings(sent(), workshop.latest().settings))

    @app.post("/api/columns")
    def set_columns() -> Document:
        with workshop.lock:
            chosen = {key: field(sent(), key, str) for key in sent()}
            return _save(workshop, {"columns": {**workshop.latest().settings.columns, **chosen}})

    @app.post("/api/refresh")
    def refresh() -> Document:
        with workshop.changing(said := message("making.refreshed")):
            workshop.build(workshop.state.require_source().name, refresh=True)
        if workshop.state.fetch_fault or not (report := workshop.state.report):
            return change_reply(workshop, said)
        count = len({each.id for each in report.changes.changed}) if report.changes else 0
        news = joined([message("making.cards_changed", count=count), *report.notices], "\n")
        return change_reply(workshop, said, news)


def _limits() -> Document:
    """Return how many items a card, and how many levels a ranking, may have."""
    declared = schema.load("settings")["properties"]
    lists = {"items": declared["items"], "levels": declared["priority"]["properties"]["levels"]}
    return {name: {"fewest": each["minItems"], "most": each["maxItems"]} for name, each in lists.items()}


def _built_in(settings: Settings) -> dict[str, Item]:
    """Return the built-in items whose keys deck.toml does not define."""
    return {key: item for key, item in BUILT_IN_ITEMS.items() if key not in settings.item}


def _definition_settings(asked: Document, settings: Settings) -> dict[str, Any]:
    """Return the settings for the items and ranking of the page's form."""
    items, ranking = list[str](), None
    built_in = _built_in(settings)
    old_keys = {each.key for each in project_definition(settings).played} - {*built_in, GENERATION.key}
    # An item that deck.toml defines but does not play is not on the form, and stays.
    own = {key: item for key, item in settings.item.items() if key not in old_keys}
    columns = {key: name for key, name in settings.columns.items() if key not in old_keys}

    def key_of(entry: Document) -> str:
        """Return the entry's key, which is made from the label of a new one, and note its column."""
        key, column = field(entry, "key", str), field(entry, "column", str)
        key = key or _new_key(field(entry, "label", str), [*old_keys, *own, *items])
        if column and folded(column) != folded(key):
            columns[key] = column
        return key

    for entry in field(asked, "items", list):
        items.append(key := key_of(entry))
        if key not in built_in:
            own[key] = {name: field(entry, name, str).strip() for name in ("label", "unit", "better")}
    if entry := asked.get("ranking"):
        label, levels = field(entry, "label", str).strip(), field(entry, "levels", list)
        ranking = {"label": label, "column": key_of(entry), "levels": levels}
    known = {*columns_of(), *items, ranking and ranking["column"]}
    columns = {key: name for key, name in columns.items() if key in known}
    return {"items": items, "item": own, "priority": ranking, "columns": columns}


def _new_key(label: str, used: list[str]) -> str:
    """Return a key for deck.toml that no item, column or setting has."""
    taken = {
        *RESERVED_NAMES,
        *map(folded, (*used, *columns_of(), *BUILT_IN_ITEMS, *(each.name for each in fields(Settings)))),
    }
    stem = slug(label).replace("-", "_").lstrip("0123456789_")[:30] or "item"
    keys = (stem, *(f"{stem}_{number}" for number in range(2, len(taken) + 2)))
    return next(key for key in keys if folded(key) not in taken)


def _save(workshop: Workshop, values: dict[str, Any]) -> Document:
    """Store the settings if the list can be read with them, and copy any column that they bring into use."""
    state = workshop.state
    trial = replace(state.settings, **values)
    # Unlike replace, with_flags checks each value.
    read_list(state.require_source().path, list_shape(trial.with_flags(**values)))
    uncopied = {each["name"] for each in list_columns(state) if not each["is_copied"]}
    with workshop.changing(said := message("making.changed")):
        remember(state.settings.folder, **{key: value or None for key, value in values.items()})
        # Only another column of species has anything new to look up.
        is_same = values["columns"].get("species") == state.settings.columns.get("species")
        workshop.refresh(surely_changed=True, offline=is_same)
        needed = uncopied & {each["name"] for each in list_columns(workshop.state) if each["key"]}
        if needed and state.dropped and dropped_lists.add_answers(workshop, uploads.Upload(*state.dropped)):
            needed.clear()
    news = message("making.drop_again", columns=sorted(needed)) if needed else ""
    return change_reply(workshop, said, news)
