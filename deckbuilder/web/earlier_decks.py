"""This module finds the other lists and the backups in a deck's folder, and copies one out as a deck."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from deckbuilder.authoring.inputs import lists_digest
from deckbuilder.authoring.list_choice import LIST_SUFFIXES, choose_list, existing_deck, list_shape
from deckbuilder.authoring.updating import list_of_deck
from deckbuilder.core import files
from deckbuilder.core.digests import digest
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.storage import DEFAULT_TITLE, read_deck
from deckbuilder.lists.forms.photos import DROPPED_PHOTOS, pictures_in
from deckbuilder.lists.reading import list_files, read_list
from deckbuilder.pictures.importing import import_picture
from deckbuilder.printing.pdf import fonts
from deckbuilder.web import deck_copies
from deckbuilder.web.deck_list import unnamed_lists
from deckbuilder.web.offers import SOURCES


class Earlier(NamedTuple):
    path: Path
    is_list: bool
    # For a list, this is the latest backup that was made from it.
    deck: Deck | None
    # The list of the folder's own deck is offered only if that deck shows another list's photographs.
    is_current: bool = False

    @property
    def key(self) -> str:
        """Return a key that changes with the file, so that a list is offered again once it is edited."""
        return digest([self.path.name, lists_digest([self.path])])

    @property
    def title(self) -> str:
        is_titled = self.deck and (self.deck.title != DEFAULT_TITLE or not self.is_list)
        return self.deck.title if self.deck and is_titled else self.path.stem


def earlier_decks(settings: Settings) -> Iterator[Earlier]:
    """Yield each list that the folder's deck is not made from, and then each backup."""
    folder, backups, current, own = settings.folder, _backups(settings), existing_deck(settings), set[str]()
    with suppress(DeckbuilderError):
        paths = (list_of_deck(settings, current) if current else choose_list(settings, None, None)).paths
        own = {files.relative_name(folder, each) for path in paths for each in list_files(path)}
    if current and (name := _list_of(current, folder)) in own:
        first_shown = _first_shown([*backups.values(), current])
        if any(_list_of(first_shown[each], folder) != name for each in _first_shown([current])):
            yield Earlier(folder / name, True, deck_copies.without_listed_pictures(current), is_current=True)
    latest = {_list_of(deck, folder): deck_copies.without_listed_pictures(deck) for deck in backups.values()}
    names = [files.relative_name(folder, path) for path in sorted(folder.glob(f"{SOURCES}/[!.~]*"))]
    for name in dict.fromkeys([*names, *unnamed_lists(folder), *latest]):
        if name in own or name.startswith(("/", "\\")) or ".." in name.split("/"):
            continue
        if (path := folder / name).suffix.lower() in LIST_SUFFIXES and path.is_file():
            yield Earlier(path, True, latest.get(name))
    yield from (Earlier(path, False, deck) for path, deck in backups.items())


def earlier_deck(settings: Settings, key: str) -> Earlier | None:
    return next((each for each in earlier_decks(settings) if each.key == key), None)


def copy_out(earlier: Earlier, settings: Settings, folder: Path) -> str | None:
    """Fill a new deck's folder, and return the name of its list. A backup has none, and stays as it was."""
    name = None
    if earlier.is_list:
        name = deck_copies.copy_list(settings, earlier.path, _own_pictures(earlier.path, settings), folder)
    if earlier.deck:
        deck_copies.copy_cards(earlier.deck, name, folder)
    return name


def _backups(settings: Settings) -> dict[Path, Deck]:
    """Return the numbered backups that can be read, oldest first."""
    paths, found = settings.out_folder.glob("deck.backup-*.json"), {}
    for path in sorted(paths, key=lambda each: (len(each.name), each.name)):
        with suppress(DeckbuilderError):
            found[path] = read_deck(path)
    return found


def _list_of(deck: Deck, folder: Path) -> str:
    return files.relative_name(folder, deck.folder / (deck.made_from or ""))


def _first_shown(decks: list[Deck]) -> dict[str, Deck]:
    """Return the first deck to show each photograph, by the digest that ends its imported copy's name."""
    return {
        card.picture.path.rpartition("-")[2]: deck
        for deck in reversed(decks)
        for card in deck.cards
        if card.picture and not card.picture.url
    }


def _own_pictures(path: Path, settings: Settings) -> Iterator[Path]:
    """Yield the pictures that the list's cells name, and its own among the photographs that all lists shared.

    A photograph belongs to the first deck that showed it, or else to the one that was open when it came.
    """
    shape, decks = list_shape(settings), _backups(settings)
    shared = list(pictures_in(shape.photos or settings.folder / DROPPED_PHOTOS))
    for row in read_list(path, shape).rows:
        if row.picture and (row.picture not in shared or row.picture.name.encode() in path.read_bytes()):
            yield row.picture
    if current := existing_deck(settings):
        decks[settings.deck_path] = current
    first_shown = _first_shown(list(decks.values()))
    for photograph in shared:
        with suppress(DeckbuilderError), TemporaryDirectory() as scratch, fonts.LOCK:
            ending = import_picture(photograph, Path(scratch), "").rpartition("-")[2]
            came = photograph.stat().st_mtime_ns
            replaced_later = (deck for each, deck in decks.items() if each.stat().st_mtime_ns >= came)
            owner = first_shown.get(ending) or next(replaced_later, None)
            if owner and _list_of(owner, settings.folder) == files.relative_name(settings.folder, path):
                yield photograph
