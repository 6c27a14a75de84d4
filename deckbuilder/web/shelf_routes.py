"""This module defines the routes that show the shelf, and make, copy, delete and bring back its decks."""

from pathlib import Path
from urllib.parse import quote

from flask import Blueprint, Response, abort, request

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.authoring.list_choice import DEFAULT_LIST, LIST_SUFFIXES, existing_deck
from deckbuilder.catalogue import READY_DECKS
from deckbuilder.core.digests import digest
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message, translated
from deckbuilder.core.settings import FILE_NAME, load_settings
from deckbuilder.core.shelf_label import DECKS, label_of
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.storage import DEFAULT_TITLE
from deckbuilder.history.log import name_of
from deckbuilder.history.recording import settings_of
from deckbuilder.languages.language import load_language
from deckbuilder.lists.values.identifiers import PICTURE_ENDINGS
from deckbuilder.playroom.messages import Document, field, picture, sent
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.faces import card_face, face_png
from deckbuilder.printing.pdf import fonts
from deckbuilder.web import deck_copies, uploads
from deckbuilder.web.earlier_decks import Earlier, copy_out, earlier_decks
from deckbuilder.web.edits import typed_title
from deckbuilder.web.offers import list_label
from deckbuilder.web.page_language import page_language
from deckbuilder.web.shelf import Shelf
from deckbuilder.web.watching import stamp

_CARDS_SHOWN = 3
_THUMBNAIL_DPI = 100


def address_of(name: str) -> str:
    return f"/{DECKS}/{quote(name)}/"


def shelf_routes(shelf: Shelf) -> Blueprint:
    routes = Blueprint("shelf", __name__, url_prefix="/api/shelf")

    def earlier_deck(key: str) -> Earlier | None:
        return next((each for each in earlier_decks(settings_of(shelf.folder)) if each.key == key), None)

    def made(folder: Path, news: str | None = None) -> Document:
        return {"address": address_of(folder.name), "news": news}

    @routes.get("")
    def view() -> Document:
        folders = shelf.folders()
        opened = {label_of(folder).origin for folder in folders.values()}
        earlier = (each for each in earlier_decks(settings_of(shelf.folder)) if each.key not in opened)
        return {
            "decks": [_deck_tile(name, folder, shelf.folder) for name, folder in folders.items()],
            "earlier": [_earlier_tile(each, shelf.folder) for each in earlier],
            "ready": READY_DECKS,
            "list_endings": LIST_SUFFIXES,
            "picture_endings": PICTURE_ENDINGS,
        }

    @routes.get("/<any(deck, earlier):kind>/<name>/<int:index>.png")
    def thumbnail(kind: str, name: str, index: int) -> Response:
        settings = settings_of(shelf.folder_of(name) if kind == "deck" else shelf.folder)
        deck = existing_deck(settings) if kind == "deck" else (earlier_deck(name) or abort(404)).deck
        if not deck or index >= len(deck.cards):
            return picture(None)
        with fonts.LOCK:
            design = Design.from_settings(settings)
            return picture(face_png(card_face(deck, index, design), design, dpi=_THUMBNAIL_DPI))

    @routes.post("/empty")
    def make_empty() -> Document:
        with shelf.making(typed_title(field(sent(), "title", str))) as folder:
            deck_copies.start_settings(settings_of(shelf.folder), folder)
        return made(folder)

    @routes.post("/ready")
    def make_ready() -> Document:
        if (name := field(sent(), "list", str)) not in READY_DECKS:
            raise DeckbuilderError(message("cards.cannot_build_from"))
        title = load_language(page_language()).deck_title(DEFAULT_TITLE)
        with shelf.making(
            title if name == DEFAULT_LIST else translated(list_label(name), page_language())
        ) as folder:
            deck_copies.start_settings(settings_of(shelf.folder), folder)
            _build(folder, name)
        return made(folder)

    @routes.post("/list")
    def make_from_list() -> Document:
        upload = uploads.sent_list()
        with shelf.making(typed_title(request.args.get("title", ""))) as folder:
            # The next class's export needs the same columns and items as the deck that it was dropped on.
            if (like := request.args.get("like", "")) in shelf.folders():
                deck_copies.copy_settings(load_settings(shelf.folder_of(like)), folder)
            else:
                deck_copies.start_settings(settings_of(shelf.folder), folder)
            name, advice = uploads.store_list(load_settings(folder), upload)
            _build(folder, name)
        return made(folder, joined([message("edits.list_is_now", list=name), advice]))

    @routes.post("/earlier")
    def open_earlier() -> Document:
        key = field(sent(), "name", str)
        if not (earlier := earlier_deck(key)):
            raise DeckbuilderError(message("shelf.file_gone"))
        with shelf.making(earlier.title, key) as folder:
            if name := copy_out(earlier, load_settings(shelf.folder), folder):
                _build(folder, name)
        old, new = (name_of(shelf.folder, each) for each in (earlier.path, folder))
        return made(folder, message("shelf.copied_out", new=new, old=old))

    @routes.post("/copy")
    def copy() -> Document:
        workshop = shelf.workshop(field(sent(), "name", str))
        with workshop.lock, shelf.making(typed_title(field(sent(), "title", str))) as folder:
            state = workshop.latest()
            deck_copies.copy_settings(state.settings, folder)
            name = state.source.name if state.source else None
            if state.source and not state.source.bundled:
                pictures = uploads.photographs_of(state).values()
                name = deck_copies.copy_list(state.settings, state.source.path, pictures, folder)
            if state.deck:
                deck_copies.copy_cards(state.deck, name, folder)
            if name:
                _build(folder, name, offline=True)
        return made(folder)

    @routes.post("/deleted")
    def set_deleted() -> Document:
        shelf.set_deleted(field(sent(), "name", str), field(sent(), "deleted", bool))
        return view()

    return routes


def _build(folder: Path, list_name: str, offline: bool = False) -> None:
    fetch_deck(load_settings(folder).with_flags(offline=offline or None), list_name, is_first=True)


def _deck_tile(name: str, folder: Path, root: Path) -> Document:
    settings = settings_of(folder)
    deck, paths = existing_deck(settings), [settings.deck_path, folder / FILE_NAME]
    return _tile(f"deck/{quote(name)}", deck, paths) | {
        "name": name,
        "address": address_of(name),
        "title": settings.title or (deck.title if deck else folder.resolve().name),
        "place": name_of(root, folder),
        "deleted": label_of(folder).deleted,
    }


def _earlier_tile(earlier: Earlier, root: Path) -> Document:
    return _tile(f"earlier/{earlier.key}", earlier.deck, [earlier.path]) | {
        "name": earlier.key,
        "title": earlier.title,
        "place": name_of(root, earlier.path),
        "is_list": earlier.is_list,
        "is_current": earlier.is_current,
    }


def _tile(route: str, deck: Deck | None, paths: list[Path]) -> Document:
    """Describe a deck from its stored cards alone, so that the shelf waits for no list and no fetch."""
    stamps, count = list(filter(None, map(stamp, paths))), len(deck.cards) if deck else 0
    return {
        "changed": max((each[0] for each in stamps), default=0) // 1_000_000,
        "count": count,
        "pictures": [
            f"/api/shelf/{route}/{at}.png?{digest(stamps)}" for at in range(min(count, _CARDS_SHOWN))
        ],
    }
