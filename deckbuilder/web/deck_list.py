"""This module finds and reads the species list behind a deck, where the page may trust it."""

import os
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from deckbuilder.authoring.list_choice import (
    LIST_SUFFIXES,
    PROJECT_LIST,
    choose_list,
    list_shape,
    with_ready_items,
)
from deckbuilder.catalogue import BUNDLED_LISTS, bundled_list_path
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.files import Stamp
from deckbuilder.core.messages import message
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.lists.editing import changes
from deckbuilder.lists.reading import read_list
from deckbuilder.lists.rows import Row, SpeciesList
from deckbuilder.lists.shape import ListShape
from deckbuilder.web.watching import Watcher

# Files that are plainly meant as the project's list, the usual one first.
PLAIN_LIST_NAMES = dict.fromkeys(
    [PROJECT_LIST, *(f"{folder}species{suffix}" for folder in ("sources/", "") for suffix in LIST_SUFFIXES)]
).keys()


@dataclass(frozen=True)
class DeckList:
    """A deck's list has the `name` that fetch takes. Its row numbers hold while `fingerprint` does."""

    name: str
    path: Path
    bundled: bool
    fingerprint: str
    shape: ListShape
    content: SpeciesList
    rewritable: bool
    # Why the file cannot be read just now.
    fault: str | None = None
    picture_stamps: tuple[tuple[Path, Stamp], ...] = ()

    def is_reading_of(self, name: str, fingerprint: str) -> bool:
        """Return whether `content` was read from this version of this list."""
        return not self.fault and (self.name, self.fingerprint) == (name, fingerprint)

    def has_changed(self) -> bool:
        """Read the list again, to find what file times do not show, such as a photograph that is new."""
        with suppress(DeckbuilderError):
            now = changes.fingerprint(self.path), read_list(self.path, self.shape)
            return now != (self.fingerprint, self.content)
        return False

    def rows_by_card(self, deck: Deck) -> dict[str, Row]:
        """Return, by card id, the first free row that has each card's name."""
        waiting: dict[tuple[str, str | None], list[Row]] = {}
        # A row with a bad cell keeps its earlier card, on which the cell can be mended.
        bad = (
            Row(each.row_number, each.where, species=each.species)
            for each in self.content.problems
            if each.species
        )
        for row in (*self.content.rows, *bad):
            waiting.setdefault((row.type, row.species or row.title or row.type.title()), []).append(row)
        found = {}
        for card in deck.cards:
            key = ("species", card.listed_as) if isinstance(card, SpeciesCard) else (card.type, card.title)
            if rows := waiting.get(key):
                found[card.id] = rows.pop(0)
        return found


def list_behind(
    deck: Deck, settings: Settings, known: DeckList | None, watcher: Watcher, is_fresh: bool
) -> DeckList:
    """Return the deck's list, or raise if it is not surely this deck's and this teacher's.

    A colleague's deck could name any file, so `made_from` alone is never enough. The `known` list is not read
    again if it `is_fresh`, which means that it was read for this change, and if its file is the same.
    """
    if not deck.made_from:
        raise DeckbuilderError(message("cards.no_list"))
    read = partial(_read, known if is_fresh else None, settings)
    if deck.made_from in BUNDLED_LISTS:
        return read(deck.made_from, bundled_list_path(deck.made_from), bundled=True)
    with suppress(OSError, ValueError, RuntimeError):
        # Compared as text first, since even looking for \\server\file would be a request on Windows.
        wanted = _absolute(settings.out_folder / deck.made_from)
        if (
            settings.list
            and (named := named_list(settings))
            and wanted in (_absolute(named), named.resolve())
        ):
            watcher.note(named)
            return read(settings.list, named)
        if name := _name_in_project(wanted, settings.folder):
            path = settings.folder / name
            watcher.note(path)
            found = read(name, path)
            # Once it has gone and deck.toml names another, it was renamed, not caught in mid-save.
            is_renamed = not path.exists() and named_list(settings)
            is_usual = found.fault and name == PROJECT_LIST
            was_trusted = known is not None and known.path == path
            if not is_renamed and (was_trusted or is_usual or found.rows_by_card(deck)):
                return found
    raise DeckbuilderError(message("cards.foreign_list", list=shortened(deck.made_from, 120)))


def named_list(settings: Settings) -> Path | None:
    """Return the list that deck.toml names, if it names one that exists."""
    try:
        return choose_list(settings, settings.list, None).path if settings.list else None
    except DeckbuilderError:
        return None


def unnamed_lists(project: Path) -> list[str]:
    return [name for name in PLAIN_LIST_NAMES if (project / name).is_file()]


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100 (Path.resolve would touch the file)


def _name_in_project(path: Path, project: Path) -> str | None:
    if not path.is_relative_to(_absolute(project)):
        return None
    real = path.resolve()
    inside = real.is_relative_to(project.resolve()) and (
        real.suffix.lower() in LIST_SUFFIXES or real.is_dir()
    )
    return path.relative_to(_absolute(project)).as_posix() if inside else None


def _read(
    known: DeckList | None, settings: Settings, name: str, path: Path, bundled: bool = False
) -> DeckList:
    fingerprint, shape = "", list_shape(with_ready_items(settings, name if bundled else None))
    try:
        fingerprint = changes.fingerprint(path)
        # A fetch remembers the photographs that were passed over, which changes the next reading.
        if known and known.is_reading_of(name, fingerprint) and not known.content.passed_over:
            return known
        content, rewritable = read_list(path, shape), bundled or changes.can_rewrite(path, shape)
        return DeckList(name, path, bundled, fingerprint, shape, content, rewritable)
    except DeckbuilderError as error:
        return DeckList(name, path, bundled, fingerprint, shape, SpeciesList(path, ()), False, str(error))
