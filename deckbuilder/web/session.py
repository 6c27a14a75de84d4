"""This module holds what lasts for one run of the page: the class that it hosts, and the request to quit."""

import threading
from contextlib import ExitStack
from ipaddress import IPv4Address

from flask import Flask

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.hosting import CLASS_PORT
from deckbuilder.hosting.addresses import Addresses, offered_interfaces
from deckbuilder.hosting.lesson import Lesson, lesson
from deckbuilder.playroom.messages import Document, field, sent
from deckbuilder.web.shelf import Shelf
from deckbuilder.web.state import State


class Session:
    """A session hosts at most one class, on a server of its own that has no route to the editor."""

    def __init__(self) -> None:
        self.quitting = threading.Event()
        self.lesson: Lesson | None = None
        self._lock, self._hosting = threading.Lock(), ExitStack()

    def start_class(self, state: State, address: str) -> None:
        if address not in (str(each.address) for each in offered_interfaces()):
            raise DeckbuilderError(message("class.network_changed"))
        deck, chosen = state.require_gallery().deck, IPv4Address(address)
        with self._lock:
            if self.lesson:
                raise DeckbuilderError(message("class.already_running"))
            hosted = lesson(deck, state.settings, Addresses(chosen, chosen, []), CLASS_PORT, or_any_port=True)
            self.lesson = self._hosting.enter_context(hosted)

    def stop_class(self) -> None:
        with self._lock:
            self.lesson = None
            self._hosting.close()


def add_session_routes(app: Flask, session: Session, shelf: Shelf) -> None:
    @app.get("/api/class")
    def class_view() -> Document:
        networks = [{"name": name, "address": str(address)} for name, address in offered_interfaces()]
        return {"networks": networks, "running": _lesson_view(session.lesson) if session.lesson else None}

    @app.post("/api/class/start")
    def start_class() -> Document:
        state = shelf.workshop(field(sent(), "deck", str)).latest()
        session.start_class(state, field(sent(), "address", str))
        return class_view()

    @app.post("/api/class/stop")
    def stop_class() -> Document:
        session.stop_class()
        return class_view()

    @app.post("/api/quit")
    def quit_serving() -> Document:
        session.quitting.set()
        return {}


def _lesson_view(hosted: Lesson) -> Document:
    gallery = hosted.room.gallery
    return {
        "title": gallery.design.language.deck_title(gallery.deck.title),
        "board": hosted.teacher_link,
        "address": hosted.pupils_link,
        "code": hosted.room.join_code.code,
        "notices": hosted.notices,
    }
