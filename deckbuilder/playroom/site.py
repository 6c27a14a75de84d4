"""This module gives an application the play screens' files, safe headers, and errors as sentences."""

from html import escape
from itertools import product
from pathlib import Path

from flask import Flask, Response, abort
from werkzeug.exceptions import HTTPException

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.game.registry import GAMES
from deckbuilder.game.rules import TooFewCards
from deckbuilder.playroom.assets import MEDIA_TYPES, font_bytes, static_files
from deckbuilder.playroom.messages import Document, StaleError

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def new_site(own_static: Path, pages: dict[str, str], most_request_bytes: int, **phrases: str) -> Flask:
    """Return an application that serves the static files. `pages` maps an address to one of them.

    The `phrases` fill each $placeholder of a page, for what it must say before any script has loaded.
    """
    # A name is looked up, never joined to a folder, so none can lead elsewhere.
    files = static_files(own_static, GAMES.values())
    for name, (key, text) in product(pages.values(), phrases.items()):
        files[name] = files[name].replace(f"${key}".encode(), escape(text).encode())

    def static(name: str) -> Response:
        return Response(files.get(name) or abort(404), mimetype=MEDIA_TYPES[Path(name).suffix])

    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = most_request_bytes
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.after_request(_add_headers)
    app.register_error_handler(DeckbuilderError, refusal)
    app.register_error_handler(HTTPException, _http_refusal)
    for address, name in pages.items():
        app.add_url_rule(address, address, static, defaults={"name": name})
    app.add_url_rule("/static/<path:name>", "static_file", static)
    app.add_url_rule("/fonts/FiraSans-<any(Regular, Italic, Medium, Bold):style>.ttf", "font", _font)
    return app


def refusal(error: DeckbuilderError) -> tuple[Document, int]:
    """Return an error's reply. One that a player can cause names its `phrase`, for other languages."""
    phrase = {"phrase": "too_few_cards"} if isinstance(error, TooFewCards) else {}
    return {"error": str(error), **phrase}, 409 if isinstance(error, StaleError) else 422


def _font(style: str) -> Response:
    return Response(font_bytes(style), mimetype="font/ttf", headers={"Cache-Control": "max-age=86400"})


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _http_refusal(error: HTTPException) -> tuple[Document, int]:
    own_words = {
        413: message("common.too_much_sent"),
        500: message("common.went_wrong"),
    }
    status = error.code or 500
    return {"error": own_words.get(status, error.description)}, status
