"""This module reads what a page sends, checking the type of each field, and builds replies."""

import random
from typing import Any, TypeVar

import msgspec
from flask import Response, abort, request

from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import printable
from deckbuilder.game.rules import HouseRules
from deckbuilder.game.setup import Setup
from deckbuilder.playroom.choices import LONGEST_NAME

Document = dict[str, Any]
Kind = TypeVar("Kind")


class StaleError(DeckbuilderError):
    """The page acted on something that has changed since it was shown."""


def sent() -> Document:
    # A form on another site cannot send this type.
    if request.mimetype != "application/json":
        abort(415, "Send JSON.")
    try:
        return msgspec.json.decode(request.get_data(), type=Document)
    except (ValueError, RecursionError):
        abort(400, "The request is not a JSON object.")


def field(document: Any, name: str, kind: type[Kind]) -> Kind:
    try:
        value = msgspec.convert(msgspec.convert(document, Document).get(name), kind)
    except msgspec.ValidationError:
        abort(400, f"The request has no usable {name}.")
    if isinstance(value, str) and len(value) > limits.TEXT_CHARACTERS:
        raise DeckbuilderError(message("common.text_too_long", limit=limits.TEXT_CHARACTERS))
    return value


def chosen_setup(asked: Document, settings: Settings, seats: tuple[str, ...]) -> Setup:
    chosen = settings.with_flags(**{key: asked.get(key) for key in ("game", "impose", "lead", "minutes")})
    return Setup(
        seats,
        field(asked, "seed", int) if "seed" in asked else random.randrange(10**9),
        chosen.game,
        HouseRules.from_settings(chosen),
        field(asked, "item", str) if asked.get("item") else None,
    )


def typed_name(asked: object) -> str:
    return " ".join(printable(field(asked, "name", str)).split())[:LONGEST_NAME].strip()


def picture(png: bytes | None) -> Response:
    """Return a picture that the browser may cache, as its address changes whenever it does."""
    if png is None:
        abort(404, "There is no such picture to show.")
    return Response(png, mimetype="image/png", headers={"Cache-Control": "private, max-age=86400, immutable"})
