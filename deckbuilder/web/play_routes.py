"""This module defines the routes that start a game at a shared screen, show it and make its moves."""

from dataclasses import replace

from flask import Blueprint, Response, abort

from deckbuilder.game.names import PERSON
from deckbuilder.game.setup import Setup
from deckbuilder.playroom.card_views import words_of
from deckbuilder.playroom.choices import choices_of, suggested_seats
from deckbuilder.playroom.gallery import png_of
from deckbuilder.playroom.messages import Document, chosen_setup, field, picture, sent, typed_name
from deckbuilder.playroom.shared_table import SharedTable
from deckbuilder.web.open_games import OpenGames
from deckbuilder.web.state import State
from deckbuilder.web.workshop import Workshop


def play_routes(workshop: Workshop) -> Blueprint:
    routes = Blueprint("play", __name__)
    tables = OpenGames()

    def table_of(id: str) -> SharedTable:
        return tables.find(workshop.state, id) or abort(404, "That game is no longer here. Start a new one.")

    @routes.get("/api/words")
    def words() -> Document:
        return words_of(workshop.latest().design.language)

    @routes.get("/api/games")
    def lobby() -> Document:
        state = workshop.latest()
        choices = choices_of(state.settings, state.gallery)
        seats = suggested_seats(state.settings, len(state.gallery.deck.species) if state.gallery else 0)
        return {**choices, "seats": seats, "unfinished": tables.unfinished(state)}

    @routes.post("/api/games")
    def start() -> Document:
        asked, state = sent(), workshop.latest()
        table = tables.start(state, _setup(asked, state))
        with table.lock:
            return table.view()

    @routes.get("/api/games/<id>")
    def look(id: str) -> Document:
        table = table_of(id)
        with table.lock:
            # Or a restart would give back the time since the last move.
            if table.match.people_playing and table.match.seconds_left is not None:
                table.save()
            return table.view()

    @routes.post("/api/games/<id>/<any(move, next, finish):action>")
    def act(id: str, action: str) -> Document:
        asked, table = sent(), table_of(id)
        step = field(asked, "step", str)
        with table.lock:
            if action == "move":
                table.move(step, field(asked, "move", table.match.game.move_type))
            elif action == "next":
                table.go_on(step)
            else:
                table.finish(step)
            return table.view()

    @routes.get("/api/games/<id>/cards/<key>.png")
    def card_picture(id: str, key: str) -> Response:
        table = table_of(id)
        with table.lock:
            portrait = table.visible_pictures.get(key)
        return picture(png_of(portrait) if portrait else None)

    return routes


def _setup(asked: Document, state: State) -> Setup:
    players, text = field(asked, "seats", list), state.design.language.text
    seats = tuple(field(player, "who", str) for player in players)
    nameless = "you" if seats.count(PERSON) == 1 else "player"
    names = tuple(
        (typed_name(player) or text("play", nameless, number=number)) if who == PERSON else ""
        for number, (who, player) in enumerate(zip(seats, players, strict=True), 1)
    )
    return replace(chosen_setup(asked, state.settings, seats), names=names)
