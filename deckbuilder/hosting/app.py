"""This is the application that a class reaches. Tokens and secrets come as `Authorization: Bearer`."""

import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from flask import Blueprint, Flask, Response, request

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import translated
from deckbuilder.core.progress import no_progress
from deckbuilder.core.settings import Settings
from deckbuilder.exports import game_file
from deckbuilder.exports.job import Job
from deckbuilder.game.rules import MOST_PLAYERS
from deckbuilder.game.setup import DEFAULT_LEVEL
from deckbuilder.hosting.admission import Refusal, digest, new_secret
from deckbuilder.hosting.classroom import Classroom
from deckbuilder.hosting.host import Host
from deckbuilder.hosting.replies import class_reply, seat_reply
from deckbuilder.playroom.card_views import words_of
from deckbuilder.playroom.choices import choices_of
from deckbuilder.playroom.gallery import png_of
from deckbuilder.playroom.messages import Document, StaleError, chosen_setup, field, picture, sent, typed_name
from deckbuilder.playroom.site import new_site, refusal
from deckbuilder.printing.pdf.qr import qr_modules

MOST_REQUEST_BYTES = 2_000
DEFAULT_TABLE_SIZE = 4

_PAGES = {"/": "pupil.html", "/teacher": "teacher.html"}
_STATUSES = {"wrong-code": 403, "too-many-tries": 429, "no-seat": 401, "not-teacher": 401}


def create_app(host: Host, settings: Settings, address: str) -> Flask:
    """Return the application, which pupils open at `address`."""
    room, language = host.room, host.room.gallery.design.language
    phrases = {key: language.text("play", key) for key in ("loading", "reconnecting")}
    app = new_site(Path(__file__).parent / "static", _PAGES, MOST_REQUEST_BYTES, **phrases)

    @app.errorhandler(Refusal)
    def refused(error: Refusal) -> tuple[Document, int]:
        words = language.text("play", f"refused_{error.reason}")
        return {"error": words, "reason": error.reason}, _STATUSES.get(error.reason, 422)

    @app.errorhandler(DeckbuilderError)
    def failed(error: DeckbuilderError) -> tuple[Document, int]:
        reply, status = refusal(error)
        return translated(reply, language.base), status

    @app.get("/api/words")
    def words() -> Document:
        return words_of(language)

    @app.get("/api/welcome")
    def welcome() -> Document:
        return {**choices_of(settings, room.gallery), "table_size": settings.players or DEFAULT_TABLE_SIZE}

    @app.get("/cards/<key>.png")
    def card_picture(key: str) -> Response:
        """Return a card's picture. Its key cannot be guessed, and is sent only to those who may see it."""
        galleries = (room.gallery, *(table.gallery for table in room.tables))
        portrait = next((gallery.by_key[key] for gallery in galleries if key in gallery.by_key), None)
        return picture(png_of(portrait) if portrait else None)

    app.register_blueprint(_pupil_routes(host))
    app.register_blueprint(_solo_routes(host, settings))
    app.register_blueprint(_teacher_routes(host, settings, address))
    return app


def _pupil_routes(host: Host) -> Blueprint:
    routes = Blueprint("pupil", __name__, url_prefix="/api")

    @routes.post("/join")
    def join() -> Document:
        asked = sent()
        code, name = field(asked, "code", str), typed_name(asked)
        device = digest(f"{request.remote_addr} {asked.get('device')}")
        with host.lock:
            host.room.join_code.check(code, device, time.monotonic())
            with host.changing() as room:
                return {"token": room.join(name, _secret())}

    @routes.get("/seat")
    def look() -> Document:
        """Return the pupil's view. Given the revision that was `seen`, wait a while for a change first."""
        with host.lock:
            pupil = host.arrive(_secret())
            if "seen" in request.args:
                host.wait_for_change(pupil, request.args["seen"])
            if pupil.id not in host.room.pupils:
                raise Refusal("no-seat")
            return seat_reply(host, pupil)

    @routes.post("/seat/<any(move, next):action>")
    def act(action: str) -> Document:
        asked = sent()
        with host.lock:
            pupil = host.arrive(_secret())
            place = host.room.place_of(pupil)
            if place is None or place[0].match.paused:
                raise StaleError("No game is being played just now.")
            (table, seat), step = place, field(asked, "step", str)
            if action == "move":
                table.move(seat, step, field(asked, "move", table.match.game.move_type))
            else:
                table.has_seen(seat, step)
                table.tick(host.room.pace)
            host.announce(table)
            return seat_reply(host, pupil)

    return routes


def _solo_routes(host: Host, settings: Settings) -> Blueprint:
    """Serve game.html, which an iPad cannot play from a file, but not during a game: it shows all figures."""
    routes, path, drawing = Blueprint("solo", __name__), f"/alone/{new_secret()}", threading.Lock()
    job = Job(host.room.gallery.deck, settings, "html", None, no_progress)
    page = cache(lambda: game_file.page(job, host.room.gallery.design, "js/play/alone.js", "'self'"))

    @routes.get("/api/alone")
    def address() -> Document:
        with host.lock:
            host.arrive(_secret())
        return {"address": path}

    @routes.get("/alone/<key>")
    def game(key: str) -> Response:
        if digest(request.path) != digest(path) or host.room.playing:
            return Response(status=302, headers={"Location": "/"})
        with drawing:
            # The page holds the rest of its own policy, which the site's would contradict.
            return Response(page(), headers={"Content-Security-Policy": "frame-ancestors 'none'"})

    return routes


def _teacher_routes(host: Host, settings: Settings, address: str) -> Blueprint:
    routes = Blueprint("teacher", __name__, url_prefix="/api/class")
    controls: dict[str, Callable[[Classroom, Document], None]] = {
        "start": lambda room, asked: room.start(chosen_setup(asked, settings, _bots(asked))),
        "pause": lambda room, asked: room.set_paused(field(asked, "paused", bool)),
        "end": lambda room, asked: room.end(),
        "clear": lambda room, asked: room.clear_tables(),
        "dismiss": lambda room, asked: room.dismiss(),
        "rename": lambda room, asked: room.rename(field(asked, "pupil", int), typed_name(asked)),
        "remove": lambda room, asked: room.remove(field(asked, "pupil", int)),
    }

    @routes.before_request
    def require_teacher() -> None:
        host.room.require_teacher(_secret())

    @routes.get("")
    def look() -> Document:
        with host.lock:
            return class_reply(host)

    @routes.get("/invitation")
    def invitation() -> Document:
        code = host.room.join_code.code
        return {"address": address, "code": code, "qr": qr_modules(f"{address}#{code}")}

    @routes.post(f"/<any({', '.join(controls)}):control>")
    def act(control: str) -> Document:
        asked = sent()
        with host.lock:
            with host.changing() as room:
                controls[control](room, asked)
            return class_reply(host)

    return routes


def _secret() -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _bots(asked: Document) -> tuple[str, ...]:
    size = field(asked, "table_size", int)
    if not 1 <= size <= MOST_PLAYERS:
        raise DeckbuilderError(f"A table seats at most {MOST_PLAYERS}, and at least one.")
    return (field(asked, "level", str) if "level" in asked else DEFAULT_LEVEL,) * size
