"""This module decides which list a fetch reads."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from deckbuilder.authoring.fetching.taxon_names import read_name
from deckbuilder.catalogue import BUNDLED_LISTS, READY_ITEMS, bundled_list_path, load_catalogue
from deckbuilder.catalogue.naming import Names, project_names
from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import did_you_mean, shortened
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.definitions import Definition, project_definition
from deckbuilder.deck.storage import read_deck
from deckbuilder.languages.language import Language, load_language
from deckbuilder.lists.reading import read_list
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.vocabulary import Vocabulary

PROJECT_LIST = "sources/species.csv"
DEFAULT_LIST = "starter"
# This file is in the output folder.
PASSED_OVER = "pictures/.passed-over.txt"

LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".zip")
# Between the names of several lists in a deck's made_from. Windows allows it in no file's name.
_LIST_SEPARATOR = " | "

ListNames = str | Sequence[str] | None


@dataclass(frozen=True)
class ChosenList:
    """A chosen list is one file or folder, or several that are read as one."""

    paths: tuple[Path, ...]
    # What the deck records: a bundled list's name, or the path from the deck's folder.
    made_from: str

    @property
    def path(self) -> Path:
        return self.paths[0]

    @property
    def is_bundled(self) -> bool:
        return self.made_from in BUNDLED_LISTS

    def names(self, settings: Settings) -> list[str]:
        """Return the names with which fetch reads these lists again."""
        if self.is_bundled:
            return [self.made_from]
        return [files.relative_name(settings.folder, each) for each in self.paths]


def with_ready_items(settings: Settings, list_name: str | None) -> Settings:
    """Return the settings with the items of the ready deck of that name, unless deck.toml lists items."""
    if settings.items or list_name not in READY_ITEMS:
        return settings
    return replace(settings, items=list(dict.fromkeys((*READY_ITEMS[list_name], *settings.item))))


def list_shape(settings: Settings) -> ListShape:
    """Return what the project expects of its list."""
    definition, columns = project_definition(settings), tuple(settings.columns.items())
    photos = settings.path_of(settings.photos) if settings.photos else None
    language = load_language(settings.language, settings.folder)
    return _shape(definition, columns, project_names(settings), language, photos, settings.out_folder)


@lru_cache(maxsize=4)
def _vocabulary(language: Language) -> Vocabulary:
    """Return the same vocabulary for all decks in a language, so that its words are gathered once."""
    return Vocabulary(language)


@lru_cache(maxsize=4)
def _shape(
    definition: Definition,
    columns: tuple[tuple[str, str], ...],
    names: Names,
    language: Language,
    photos: Path | None,
    out_folder: Path,
) -> ListShape:
    """Return the same shape for the same settings, as whatever has been read is remembered by its shape."""

    def reference_size(name: str) -> int | None:
        entries = load_catalogue().find(read_name(name, names).species or "")
        return entries[0].card.genome_size_bp if entries else None

    return ListShape(
        definition.items,
        definition.priority,
        dict(columns),
        names.species_named,
        photos,
        _vocabulary(language),
        reference_size,
        out_folder / PASSED_OVER,
    )


def existing_deck(settings: Settings) -> Deck | None:
    """Return the project's deck, or None if it is missing or cannot be read."""
    try:
        return read_deck(settings.deck_path)
    except DeckbuilderError:
        return None


def choose_list(settings: Settings, names: ListNames, existing: Deck | None) -> ChosenList:
    """Return the named lists, or else deck.toml's, the existing deck's, the project's or the starter list."""
    names = names or settings.list
    if not names and existing and existing.made_from:
        is_single_file = os.path.exists(settings.out_folder / existing.made_from)  # noqa: PTH110
        recorded = [existing.made_from] if is_single_file else existing.made_from.split(_LIST_SEPARATOR)
        found = dict(_recorded_list(settings, existing, name) for name in recorded)
    else:
        names = names or (PROJECT_LIST if (settings.folder / PROJECT_LIST).exists() else DEFAULT_LIST)
        found = dict(_named_list(settings, name) for name in ([names] if isinstance(names, str) else names))
    return ChosenList(tuple(found), _LIST_SEPARATOR.join(found.values()))


def own_list(settings: Settings) -> Path:
    """Return the list to add species to, which need not exist yet and is never a bundled one."""
    if settings.list and settings.list.lower() not in BUNDLED_LISTS:
        return settings.path_of(settings.list)
    chosen = choose_list(settings, None, existing_deck(settings))
    return settings.folder / PROJECT_LIST if chosen.is_bundled else chosen.path


def _named_list(settings: Settings, name: str) -> tuple[Path, str]:
    """Return the list's path, and the name by which a deck records it."""
    path = settings.path_of(name)
    if name.lower() in BUNDLED_LISTS and not path.is_file():
        return bundled_list_path(name.lower()), name.lower()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        advice = {"hint": did_you_mean(name, BUNDLED_LISTS), "choices": list(BUNDLED_LISTS)}
        raise DeckbuilderError(message("building.no_such_list", name=shortened(name, 200), **advice))
    return path, _from_deck_folder(settings, path)


def _recorded_list(settings: Settings, deck: Deck, made_from: str) -> tuple[Path, str]:
    if made_from in BUNDLED_LISTS:
        return bundled_list_path(made_from), made_from
    with suppress(OSError, ValueError, RuntimeError, DeckbuilderError):
        path = Path(os.path.normpath(settings.out_folder / made_from))
        if not path.exists():
            path = settings.out_folder / made_from
        if path.exists() and _is_the_decks_own(settings, deck, path):
            return path, _from_deck_folder(settings, path)
    raise DeckbuilderError(
        message("building.list_moved", deck=settings.deck_path, list=shortened(made_from, 200))
    )


def _is_the_decks_own(settings: Settings, deck: Deck, path: Path) -> bool:
    """Return whether the file is this deck's list. A colleague's deck could name a private file."""
    real = path.resolve()
    is_list = real.suffix.lower() in LIST_SUFFIXES
    if real.is_relative_to(settings.folder.resolve()) and is_list:
        return True
    listed = {card.listed_as for card in deck.species}
    return (is_list or not real.suffix) and any(
        row.species in listed for row in read_list(path, list_shape(settings)).rows
    )


def _from_deck_folder(settings: Settings, path: Path) -> str:
    relative = files.relative_name(settings.out_folder.resolve(), path.resolve())
    return f"./{relative}" if relative in BUNDLED_LISTS else relative
