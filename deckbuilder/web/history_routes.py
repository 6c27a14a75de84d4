"""This module defines the routes that show the deck's history and restore from it."""

from flask import Flask, request

from deckbuilder.core.messages import message
from deckbuilder.deck.changes import compare_decks
from deckbuilder.deck.storage import read_deck
from deckbuilder.history import log, restoring, wording
from deckbuilder.playroom.messages import Document, field, sent
from deckbuilder.web.deck_view import change_reply
from deckbuilder.web.workshop import Workshop

VERSIONS_AT_ONCE = 25


def add_history_routes(app: Flask, workshop: Workshop) -> None:
    @app.get("/api/history")
    def versions() -> Document:
        folder = workshop.latest().settings.folder
        entries, before = log.read_log(folder), request.args.get("before", type=int)
        earlier = [each for each in reversed(entries) if not before or each.number < before]
        shown = [
            wording.describe(folder, entries, each, workshop.state.name_of)._asdict()
            for each in earlier[:VERSIONS_AT_ONCE]
        ]
        return {"versions": shown, "has_more": len(earlier) > len(shown), "damage": log.damage_notice(folder)}

    @app.post("/api/history/compare")
    def compare() -> Document:
        state = workshop.latest()
        paths = (restoring.deck_at(state.settings.folder, field(sent(), end, int)) for end in ("old", "new"))
        return {"lines": compare_decks(*map(read_deck, paths)).lines(state.name_of)}

    @app.post("/api/history/restore")
    def restore() -> Document:
        number = field(sent(), "number", int)
        with workshop.changing(message("history.brought_up_to_date")):
            workshop.require_own_deck()
            said = restoring.restore(workshop.state.settings.folder, number, "the page's History")
            workshop.refresh(surely_changed=True, offline=True)
        return change_reply(workshop, "", said)
