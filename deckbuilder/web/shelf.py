"""This module keeps the shelf of decks. Each deck is one folder, and has a workshop of its own."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.settings import FILE_NAME, Settings, remember
from deckbuilder.core.shelf_label import DECKS, LABEL, Label, label_of, write_label
from deckbuilder.history.recording import record, settings_of
from deckbuilder.web.deck_copies import copy_settings, start_settings
from deckbuilder.web.deck_list import unnamed_lists
from deckbuilder.web.uploads import safe_stem
from deckbuilder.web.workshop import Workshop

# The names in the address for the served folder's own deck, and for any other that the command names.
OWN, NAMED = "_this-folder", "_named"
# Windows allows 260 characters in a whole path.
_LONGEST_NAME = 40


class Shelf:
    def __init__(self, folder: Path, deck: Path | None = None) -> None:
        real = folder.resolve()
        is_on_a_shelf = real.parent.name == DECKS and (real / LABEL).exists()
        self.folder = real.parent.parent if is_on_a_shelf else folder
        self._lock = threading.Lock()
        self._workshops: dict[str, Workshop] = {}
        # How far the making of a deck has come.
        self.step: tuple[str, int, int] | None = None
        # The deck that the page opens on, in place of the shelf.
        self.first = self._name_of(deck or real) if deck or is_on_a_shelf else None
        if self.first:
            self.set_deleted(self.first, False)
        elif deck:
            self.first = NAMED
            self._workshops[NAMED] = Workshop(deck) if _holds_deck(deck) else Workshop(folder, deck)

    def folders(self) -> dict[str, Path]:
        """Return each deck's folder by its name, the deleted ones too."""
        found = {OWN: self.folder} if _holds_deck(self.folder) else {}
        for path in sorted(self.folder.glob(f"{DECKS}/[!._]*")):
            if not path.is_symlink() and ((path / LABEL).exists() or _holds_deck(path)):
                found[path.name] = path
        return found

    def folder_of(self, name: str) -> Path:
        """Look the name up. It is never joined to a path, so it cannot lead outside the shelf."""
        if folder := self.folders().get(name):
            return folder
        raise DeckbuilderError(message("shelf.not_on_shelf"))

    def workshop(self, name: str) -> Workshop:
        """Return the deck's workshop. A deck's list is first read when that is asked for."""
        if name == self.first == NAMED:
            return self._workshops[name]
        if label_of(folder := self.folder_of(name)).deleted:
            raise DeckbuilderError(message("shelf.is_deleted"))
        with self._lock:
            if name not in self._workshops:
                self._workshops[name] = Workshop(folder)
            return self._workshops[name]

    def set_deleted(self, name: str, deleted: bool) -> None:
        if (label := label_of(folder := self.folder_of(name))).deleted != deleted:
            write_label(folder, replace(label, deleted=deleted))

    def report(self, step: str, done: int, total: int) -> None:
        self.step = step, done, total

    @contextmanager
    def making(self, title: str, like: Settings | None = None, origin: str | None = None) -> Iterator[Path]:
        """Yield a new deck's folder, which is removed again if the block fails.

        It starts with a copy of the settings that it is to be `like`, or else with the school's. What the
        block leaves there becomes the first version in the deck's history.
        """
        stem = " ".join(safe_stem(title[:_LONGEST_NAME]).split())
        with self._lock, files.writing(self.folder / DECKS):
            # Windows and macOS take two names that differ only in case for one.
            taken = {path.name.casefold() for path in self.folder.glob(f"{DECKS}/*")}
            names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
            folder = self.folder / DECKS / next(name for name in names if name.casefold() not in taken)
            folder.mkdir(parents=True)
            self._workshops.pop(folder.name, None)
        try:
            self.report(message("edits.building"), 0, 0)
            if like:
                copy_settings(like, folder)
            else:
                start_settings(settings_of(self.folder), self.folders().values(), folder)
            remember(folder, title=title)
            yield folder
            record(folder, "the shelf", message("edits.made"))
            write_label(folder, Label(origin=origin))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):
                folder.parent.rmdir()
            raise
        finally:
            self.step = None

    def _name_of(self, deck: Path) -> str | None:
        """Return the name of the deck on the shelf that has this folder or this deck file."""
        for name, folder in self.folders().items():
            if deck.exists() and deck.resolve() in map(Path.resolve, (folder, settings_of(folder).deck_path)):
                return name
        return None


def _holds_deck(folder: Path) -> bool:
    return (
        (folder / FILE_NAME).exists() or bool(unnamed_lists(folder)) or settings_of(folder).deck_path.exists()
    )
