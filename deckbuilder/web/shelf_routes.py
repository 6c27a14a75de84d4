"""This module defines the routes that show the shelf, and delete and bring back its decks."""

from pathlib import Path
from urllib.parse import quote

from flask import Flask, Response, abort

from deckbuilder.authoring.list_choice import LIST_SUFFIXES, existing_deck
from deckbuilder.catalogue import READY_DECKS
from deckbuilder.catalogue.naming.regions import areas_by_country
from deckbuilder.core import files
from deckbuilder.core.digests import digest
from deckbuilder.core.limits import PICTURE_ENDINGS
from deckbuilder.core.settings import FILE_NAME
from deckbuilder.core.shelf_label import DECKS, label_of
from deckbuilder.deck.decks import Deck
from deckbuilder.history.recording import settings_of
from deckbuilder.playroom.messages import Document, field, picture, sent
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.faces import card_face, face_png
from deckbuilder.printing.pdf import fonts
from deckbuilder.web.earlier_decks import Earlier, earlier_deck, earlier_decks
from deckbuilder.web.shelf import Shelf

_CARDS_SHOWN = 3
_THUMBNAIL_DPI = 100


def address_of(name: str) -> str:
    return f"/{DECKS}/{quote(name)}/"


def add_shelf_routes(app: Flask, shelf: Shelf) -> None:
    @app.get("/api/shelf/status")
    def status() -> Document:
        return {"activities": [shelf.step] if shelf.step else []}

    @app.get("/api/shelf")
    def shelf_view() -> Document:
        folders = shelf.folders()
        opened = {label_of(folder).origin for folder in folders.values()}
        earlier = (each for each in earlier_decks(settings_of(shelf.folder)) if each.key not in opened)
        return {
            "decks": [_deck_tile(name, folder, shelf.folder) for name, folder in folders.items()],
            "earlier": [_earlier_tile(each, shelf.folder) for each in earlier],
            "ready": READY_DECKS,
            "countries": list(areas_by_country()),
            "list_endings": LIST_SUFFIXES,
            "picture_endings": PICTURE_ENDINGS,
        }

    @app.get("/api/shelf/<any(deck, earlier):kind>/<name>/<int:index>.png")
    def thumbnail(kind: str, name: str, index: int) -> Response:
        if kind == "deck":
            deck = existing_deck(settings := settings_of(shelf.folder_of(name)))
        else:
            deck = (earlier_deck(settings := settings_of(shelf.folder), name) or abort(404)).deck
        if not deck or index >= len(deck.cards):
            return picture(None)
        with fonts.LOCK:
            design = Design.from_settings(settings)
            return picture(face_png(card_face(deck, index, design), design, dpi=_THUMBNAIL_DPI))

    @app.post("/api/shelf/deleted")
    def set_deleted() -> Document:
        shelf.set_deleted(field(sent(), "name", str), field(sent(), "deleted", bool))
        return shelf_view()


def _deck_tile(name: str, folder: Path, root: Path) -> Document:
    settings = settings_of(folder)
    deck, paths = existing_deck(settings), [settings.deck_path, folder / FILE_NAME]
    return _tile(f"deck/{quote(name)}", deck, paths) | {
        "name": name,
        "address": address_of(name),
        "title": settings.title or (deck.title if deck else folder.resolve().name),
        "place": files.relative_name(root, folder),
        "deleted": label_of(folder).deleted,
    }


def _earlier_tile(earlier: Earlier, root: Path) -> Document:
    return _tile(f"earlier/{earlier.key}", earlier.deck, [earlier.path]) | {
        "name": earlier.key,
        "title": earlier.title,
        "place": files.relative_name(root, earlier.path),
        "is_list": earlier.is_list,
        "is_current": earlier.is_current,
    }


def _tile(route: str, deck: Deck | None, paths: list[Path]) -> Document:
    """Describe a deck from its stored cards alone, so that the shelf waits for no list and no fetch."""
    stamps, count = list(filter(None, map(files.stamp, paths))), len(deck.cards) if deck else 0
    return {
        "changed": max((each[0] for each in stamps), default=0) // 1_000_000,
        "count": count,
        "pictures": [
            f"/api/shelf/{route}/{at}.png?{digest(stamps)}" for at in range(min(count, _CARDS_SHOWN))
        ],
    }
