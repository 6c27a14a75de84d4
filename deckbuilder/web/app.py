"""This module assembles the teacher's application from the shelf, each deck's page and the play screens."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from flask import Flask, Response, redirect, request
from flask.typing import ResponseReturnValue

from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.shelf_label import DECKS
from deckbuilder.history.recording import settings_of
from deckbuilder.lists.editing.changes import ListChangedError
from deckbuilder.playroom.messages import Document, StaleError
from deckbuilder.playroom.server import serving
from deckbuilder.playroom.site import new_site, refusal
from deckbuilder.web import guards
from deckbuilder.web.deck_routes import add_deck_routes
from deckbuilder.web.design_routes import add_design_routes
from deckbuilder.web.doctor_routes import add_doctor_routes, names_service_fault
from deckbuilder.web.download_routes import add_download_routes
from deckbuilder.web.downloads import Downloads
from deckbuilder.web.history_routes import add_history_routes
from deckbuilder.web.making_routes import add_making_routes
from deckbuilder.web.new_deck_routes import add_new_deck_routes
from deckbuilder.web.page_language import render_page, speak_page_language
from deckbuilder.web.play_routes import play_routes
from deckbuilder.web.print_routes import add_print_routes
from deckbuilder.web.report_routes import add_report_routes
from deckbuilder.web.review_routes import add_review_routes
from deckbuilder.web.session import Session, add_session_routes
from deckbuilder.web.settings_routes import add_settings_routes
from deckbuilder.web.shelf import Shelf
from deckbuilder.web.shelf_routes import add_shelf_routes
from deckbuilder.web.workshop import Workshop

# A browser opens six connections, and a slow request may outlive the page that made it.
_THREADS = 24
_STATIC = Path(__file__).parent / "static"


def create_shelf_app(shelf: Shelf, session: Session) -> Flask:
    """Return the shelf's application, which passes each request under /decks/NAME/ to that deck's own."""
    app, app_of, lock = _guarded_site("shelf.html", {}), cache(create_app), threading.Lock()
    add_shelf_routes(app, shelf)
    add_new_deck_routes(app, shelf)
    add_session_routes(app, session, shelf)
    add_doctor_routes(app, lambda: settings_of(shelf.folder))

    @app.route(f"/{DECKS}/<name>/", methods=["GET", "POST"])
    @app.route(f"/{DECKS}/<name>/<path:rest>", methods=["GET", "POST"])
    def deck(name: str, rest: str = "") -> ResponseReturnValue:
        try:
            workshop = shelf.workshop(name)
        except DeckbuilderError:
            if rest in ("", "play"):
                return redirect("/")
            raise
        with lock:
            deck_app = app_of(workshop)
        # WSGI holds a path's bytes as Latin-1.
        path = f"/{rest}".encode().decode("latin-1")
        return Response.from_app(deck_app, {**request.environ, "PATH_INFO": path})

    return app


def create_app(workshop: Workshop) -> Flask:
    """Return one deck's application. It gives its addresses relative to its page."""
    app = _guarded_site("deck.html", {"/play": "play.html"})
    app.register_blueprint(play_routes(workshop))
    add_deck_routes(app, workshop)
    add_making_routes(app, workshop)
    add_settings_routes(app, workshop)
    add_design_routes(app, workshop)
    add_history_routes(app, workshop)
    add_report_routes(app, workshop)
    add_print_routes(app, workshop)
    downloads = Downloads()
    app.add_url_rule("/downloads/<token>/<name>", view_func=downloads.send)
    add_download_routes(app, workshop, downloads)
    add_review_routes(app, workshop, downloads)
    add_doctor_routes(app, lambda: workshop.state.settings)
    return app


@contextmanager
def serving_page(app: Flask, listener: socket.socket) -> Iterator[str]:
    """Serve the application for as long as the block runs, and yield its address."""
    with serving(app, listener, _THREADS, limits.PICTURE_BYTES):
        yield "http://{}:{}/".format(*listener.getsockname())


def _guarded_site(template: str, static_pages: dict[str, str]) -> Flask:
    app = new_site(_STATIC, static_pages, guards.MOST_REQUEST_BYTES)
    app.template_folder = _STATIC
    app.add_url_rule("/", "page", lambda: render_page(template))
    app.before_request(guards.refuse_other_sites)
    speak_page_language(app)
    app.register_error_handler(DeckbuilderError, _refusal)
    return app


def _refusal(error: DeckbuilderError) -> tuple[Document, int]:
    kind = StaleError if isinstance(error, StaleError | ListChangedError) else DeckbuilderError
    reply, status = refusal(kind(str(error)))
    return reply | {"service_fault": names_service_fault(error)}, status
