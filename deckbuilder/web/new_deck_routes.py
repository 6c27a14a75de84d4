"""This module defines the routes that put a new deck on the shelf."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from flask import Flask, request

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.authoring.list_choice import DEFAULT_LIST, PROJECT_LIST, with_ready_items
from deckbuilder.catalogue import BUNDLED_LISTS, READY_DECKS
from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message, translated
from deckbuilder.core.settings import Settings, load_settings, remember
from deckbuilder.fairness.groups import is_group_name
from deckbuilder.fairness.picking import PickReport, pick_list
from deckbuilder.lists.reading import list_files
from deckbuilder.playroom.messages import Document, field, sent
from deckbuilder.web import deck_copies, dropped_lists, photographs, uploads
from deckbuilder.web.earlier_decks import copy_out, earlier_deck
from deckbuilder.web.edits import typed_title
from deckbuilder.web.offers import list_label
from deckbuilder.web.page_language import page_language
from deckbuilder.web.shelf import Shelf
from deckbuilder.web.shelf_routes import address_of
from deckbuilder.web.state import State


def add_new_deck_routes(app: Flask, shelf: Shelf) -> None:
    def build(folder: Path, list_name: str, offline: bool = False) -> None:
        settings = load_settings(folder).with_flags(offline=offline or None)
        fetch_deck(settings, list_name, is_first=True, progress=shelf.report)

    @app.post("/api/shelf/empty")
    def make_empty() -> Document:
        with shelf.making(_sent_title()) as folder:
            return _made(folder)

    @app.post("/api/shelf/ready")
    def make_ready() -> Document:
        if (name := field(sent(), "list", str)) not in READY_DECKS:
            raise DeckbuilderError(message("cards.cannot_build_from"))
        title = message("shelf.starter_title") if name == DEFAULT_LIST else list_label(name)
        with shelf.making(translated(title, page_language())) as folder:
            build(folder, name)
        return _made(folder)

    @app.post("/api/shelf/list")
    def make_from_list() -> Document:
        # The next class's export needs the same columns and items as the deck that it was dropped on.
        upload, dropped_on = uploads.sent_list(), shelf.folders().get(request.args.get("like", ""))
        like = load_settings(dropped_on) if dropped_on else None
        with shelf.making(typed_title(request.args.get("title", "")), like) as folder:
            name, advice = dropped_lists.store_list(load_settings(folder), upload, shelf.report)
            build(folder, name)
        shelf.workshop(folder.name).hold_dropped(upload)
        return _made(folder, joined([message("edits.list_is_now", list=name), advice]))

    @app.post("/api/shelf/group")
    def make_from_group() -> Document:
        with shelf.making(_sent_title()) as folder:
            settings, group = load_settings(folder), field(sent(), "group", str).strip()
            # The page may not name a file.
            if not (group.lower() in BUNDLED_LISTS or is_group_name(settings, group)):
                raise DeckbuilderError(message("pick.no_group", name=group, lists=BUNDLED_LISTS))
            name, report = _pick(shelf, settings, group, field(sent(), "country", str))
            build(folder, name)
        return _made(folder, joined([*report.source.notices, joined(report.picked.notices)], "\n"))

    @app.post("/api/shelf/pick")
    def make_from_deck() -> Document:
        workshop = shelf.workshop(field(sent(), "name", str))
        with workshop.lock, shelf.making(_sent_title(), (state := workshop.latest()).settings) as folder:
            pictures = [row.picture for row in state.rows.values() if row.picture]
            name = _copy_deck(state, pictures, folder) or state.require_source().name
            name, report = _pick(shelf, replace(load_settings(folder), offline=True), name)
            _remove_unpicked(report, folder)
            build(folder, name, offline=True)
        return _made(folder, joined([message("pick.original_kept"), joined(report.picked.notices)], "\n"))

    @app.post("/api/shelf/earlier")
    def open_earlier() -> Document:
        key, settings = field(sent(), "name", str), load_settings(shelf.folder)
        if not (earlier := earlier_deck(settings, key)):
            raise DeckbuilderError(message("shelf.file_gone"))
        with shelf.making(earlier.title, settings, origin=key) as folder:
            if name := copy_out(earlier, settings, folder):
                build(folder, name)
        old, new = (files.relative_name(shelf.folder, each) for each in (earlier.path, folder))
        return _made(folder, message("shelf.copied_out", new=new, old=old))

    @app.post("/api/shelf/copy")
    def make_copy() -> Document:
        workshop = shelf.workshop(field(sent(), "name", str))
        with workshop.lock, shelf.making(_sent_title(), (state := workshop.latest()).settings) as folder:
            if name := _copy_deck(state, photographs.photographs_of(state).values(), folder):
                build(folder, name, offline=True)
        return _made(folder)


def _sent_title() -> str:
    return typed_title(field(sent(), "title", str))


def _made(folder: Path, news: str | None = None) -> Document:
    return {"address": address_of(folder.name), "news": news}


def _copy_deck(state: State, pictures: Iterable[Path], folder: Path) -> str | None:
    """Copy a deck's list, its cards and these pictures, and return the name of the list."""
    name = state.source.name if state.source else None
    remember(folder, items=list(with_ready_items(state.settings, name).items) or None)
    if state.source and not state.source.bundled:
        name = deck_copies.copy_list(state.settings, state.source.path, pictures, folder)
    if state.deck:
        deck_copies.copy_cards(state.deck, name, folder)
    return name


def _pick(
    shelf: Shelf, settings: Settings, list_name: str, country: str | None = None
) -> tuple[str, PickReport]:
    """Write a new list of the cards that the request asks for, and return its name with the report."""
    size, pins = field(sent(), "cards", int), re.findall(r"[^,;\s][^,;]*", field(sent(), "pins", str))
    target = files.unused_name(settings.folder / PROJECT_LIST)
    report = pick_list(settings, list_name, size, target, pins, progress=shelf.report, country=country)
    return files.relative_name(settings.folder, target), report


def _remove_unpicked(report: PickReport, folder: Path) -> None:
    """Delete the new deck's copies of the longer list and of the left-out cards' photographs."""
    source = report.source
    left_out = {card.id for card in source.deck.species} - {card.id for card in report.picked.cards}
    needed = {row.picture for card, row in source.rows.items() if card not in left_out}
    lists = [file for each in source.list_paths for file in list_files(each)]
    for path in (*lists, *source.pictures):
        if path not in needed and not files.leaves_folder(files.relative_name(folder, path)):
            path.unlink(missing_ok=True)
    # The new list has the usual headings.
    remember(folder, columns=None)
