"""This module defines the routes that show the deck and change its list."""

from pathlib import Path

from flask import Flask, Response, request

from deckbuilder.authoring.list_choice import PROJECT_LIST
from deckbuilder.catalogue import BUNDLED_LISTS
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.lists.editing.edits import AddSpecies, AddTextCard, RemoveRow
from deckbuilder.lists.editing.writing import delimited_bytes
from deckbuilder.lists.values.cells import guarded
from deckbuilder.playroom.gallery import png_of
from deckbuilder.playroom.messages import Document, field, picture, sent
from deckbuilder.web import dropped_lists, edits, photographs, uploads
from deckbuilder.web.card_view import CardDetails
from deckbuilder.web.deck_view import change_reply, deck_view
from deckbuilder.web.edits import Outcome
from deckbuilder.web.offers import offered_lists
from deckbuilder.web.workshop import Workshop


def add_deck_routes(app: Flask, workshop: Workshop) -> None:
    def changed(outcome: Outcome) -> Document:
        return change_reply(workshop, outcome.said, outcome.news)

    def seen() -> str:
        return field(sent(), "seen", str)

    def row() -> int:
        return field(sent(), "row", int)

    @app.get("/api/status")
    def status() -> Document:
        workshop.poll()
        return {"revision": workshop.state.revision, "activities": list(workshop.activities.copy().values())}

    @app.get("/api/deck")
    def deck() -> Document:
        return deck_view(workshop)

    @app.get("/api/card")
    def card() -> Document:
        state = workshop.state
        found = state.cards.get(request.args.get("id", ""))
        return CardDetails(found, state).view() if found else {}

    @app.get("/cards/<key>.png")
    def card_picture(key: str) -> Response:
        gallery = workshop.state.gallery
        portrait = gallery.by_key.get(key) if gallery else None
        return picture(png_of(portrait) if portrait else None)

    @app.post("/api/build")
    def build() -> Document:
        name, state, news = field(sent(), "list", str), workshop.state, None
        if name not in offered_lists(state):
            raise DeckbuilderError(state.read_only or message("cards.cannot_build_from"))
        # A bundled list in deck.toml would bring its deck back at the next fetch.
        if state.settings.list in BUNDLED_LISTS and name not in BUNDLED_LISTS:
            news = workshop.adopt(name)
        else:
            workshop.build(name)
        said = message("edits.not_built") if workshop.state.fetch_fault else message("edits.built")
        return change_reply(workshop, said, news)

    @app.post("/api/title")
    def title() -> Document:
        return changed(edits.set_title(workshop, field(sent(), "title", str)))

    @app.post("/api/list/add")
    def add() -> Document:
        name = field(sent(), "name", str)
        with workshop.lock:
            if workshop.state.deck:
                return changed(edits.change_rows(workshop, seen(), AddSpecies(name)))
            first_row = delimited_bytes([["species"], [guarded(name)]], ",")
            dropped_lists.use_list(workshop, uploads.Upload(Path(PROJECT_LIST).name, first_row))
        return changed(Outcome(message("edits.added", name=name)))

    @app.post("/api/list/add-text-card")
    def add_text_card() -> Document:
        cells = {column: field(sent(), column, str) for column in ("type", "title", "text")}
        return changed(edits.change_rows(workshop, seen(), AddTextCard(cells)))

    @app.post("/api/list/remove")
    def remove() -> Document:
        return changed(edits.change_rows(workshop, seen(), RemoveRow(row())))

    @app.post("/api/list/swap")
    def swap() -> Document:
        added = AddSpecies(field(sent(), "name", str))
        return changed(edits.change_rows(workshop, seen(), added, RemoveRow(row())))

    @app.post("/api/list/cells")
    def set_cells() -> Document:
        given = field(sent(), "cells", dict)
        cells = {column: field(given, column, str) for column in given}
        return changed(edits.set_cells(workshop, seen(), row(), cells))

    @app.post("/api/list/undo")
    def undo() -> Document:
        return changed(edits.undo(workshop, seen(), field(sent(), "change", int)))

    @app.post("/api/list/csv-copy")
    def csv_copy() -> Document:
        return changed(edits.use_csv_copy(workshop, seen()))

    @app.post("/api/upload/list")
    def upload_list() -> Document:
        return changed(dropped_lists.use_list(workshop, uploads.sent_list()))

    @app.post("/api/upload/answers")
    def upload_answers() -> Document:
        outcome = dropped_lists.add_answers(workshop, uploads.sent_list())
        return changed(outcome or Outcome("")) | {"merged": outcome is not None}

    @app.post("/api/list/picture")
    def choose_picture() -> Document:
        return changed(photographs.choose_picture(workshop, seen(), row(), field(sent(), "name", str)))

    @app.post("/api/upload/picture")
    def upload_picture() -> Document:
        seen, row = request.args.get("seen", ""), request.args.get("row", 0, int)
        return changed(photographs.set_picture(workshop, seen, row, uploads.sent_picture()))

    @app.post("/api/upload/photograph")
    def upload_photograph() -> Document:
        return {"name": photographs.keep_photograph(workshop, uploads.sent_picture())}

    @app.post("/api/photographs")
    def match_photographs() -> Document:
        return changed(photographs.match_photographs(workshop, list(map(str, field(sent(), "names", list)))))
