"""This module finds what a deck's folder holds about a class's pupils, and deletes that for good."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from deckbuilder.authoring.list_choice import LIST_SUFFIXES, choose_list, existing_deck, list_shape
from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.locks import locked
from deckbuilder.core.messages import message
from deckbuilder.core.settings import Settings, remember
from deckbuilder.core.shelf_label import DECKS, label_of
from deckbuilder.core.text import folded
from deckbuilder.history import log
from deckbuilder.history.recording import is_editable_output, watched_files
from deckbuilder.lists.editing.class_answers import IDENTITIES
from deckbuilder.lists.forms.photos import CARD_PICTURES, DROPPED_PHOTOS, pictures_in
from deckbuilder.lists.reading import list_files, read_list, read_table
from deckbuilder.lists.rows import Row
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.structure.table import open_table_file
from deckbuilder.playroom import class_folder
from deckbuilder.review.class_outputs import Names, class_outputs, deck_authors, had_class, is_same_class

# These hold a file for each card, so only the folder is named.
_PICTURE_FOLDERS = ("pictures", "png", "tts")


class ClassData(NamedTuple):
    """This lists a class's files. Those `outside` the deck's folder are only named."""

    # The pupils' names tell this class's files from another's. With none, every class's files go.
    pupils: Names = frozenset()
    lists: Sequence[Path] = ()
    photographs: Sequence[Path] = ()
    outputs: Sequence[Path] = ()
    outside: Sequence[Path] = ()
    # These lists of other classes stay.
    other_classes: Sequence[Path] = ()

    def described(self, folder: Path) -> list[str]:
        """Return a sentence on each kind of file that will go, and on what stays."""

        def named(paths: Iterable[Path]) -> str:
            return ", ".join(dict.fromkeys(files.relative_name(folder.resolve(), path) for path in paths))

        count, places = len(self.photographs), (path.parent for path in self.photographs)
        outputs = (path.parent if path.parent.name in _PICTURE_FOLDERS else path for path in self.outputs)
        lines = {
            message("forgetting.answers", files=named(self.lists)): self.lists,
            message("forgetting.photographs", count=count, files=named(places)): self.photographs,
            message("forgetting.outputs", files=named(outputs)): self.outputs,
            message("forgetting.games"): True,
            message("forgetting.other_classes", files=named(self.other_classes)): self.other_classes,
            message("forgetting.outside", files=self.outside): self.outside,
            message("forgetting.origin", folder=folder.resolve().parent.parent): label_of(folder).origin,
        }
        return [line for line, applies in lines.items() if applies]


class _SpeciesList(NamedTuple):
    is_class: bool
    authors: Names
    # These are the pictures that its cells name.
    pictures: set[Path]

    def is_of(self, pupils: Names) -> bool:
        return self.is_class and is_same_class(self.authors, pupils)


def find_class_data(settings: Settings) -> ClassData:
    """Return the files of the deck's class. A folder that has never had a class gives none."""
    folder, shape = settings.folder.resolve(), list_shape(settings)
    # The list in deck.toml may be another than the one that the deck was made from.
    own = _chosen_lists(replace(settings, list=None) if existing_deck(settings) else settings)
    found = {path: each for path in (*own, *_possible_lists(settings)) if (each := _read(path, shape))}
    pupils = deck_authors(settings.deck_path).union(*(found[path].authors for path in own if path in found))
    lists = [path for path, each in found.items() if each.is_of(pupils)]
    is_class_deck = bool(pupils) or not set(own).isdisjoint(lists)
    if is_class_deck:
        lists += [path for path in own if path not in lists]
    elif not (lists or had_class(settings)):
        return ClassData()
    staying = [path for path in found if path not in lists]

    places = [shape.photos or folder / DROPPED_PHOTOS, folder / DROPPED_PHOTOS]
    places += (path.parent / CARD_PICTURES for path in lists)
    places = [each.resolve() for each in dict.fromkeys(places) if each.is_dir()]
    pictures = {path for each in places if _is_inside(each, folder) for path in pictures_in(each)}
    pictures.update(*(found[path].pictures for path in lists if path in found))
    pictures.difference_update(*(found[path].pictures for path in staying))
    pictures -= _used_pictures(staying, shape) - _used_pictures(lists, shape)
    # These two folders hold the teacher's designs and her other decks.
    photographs = [
        path for path in sorted(pictures) if {folder / "templates", folder / DECKS}.isdisjoint(path.parents)
    ]

    outputs = [*folder.glob(IDENTITIES), *class_outputs(settings, pupils, is_class_deck)]
    groups = lists, photographs, outputs
    outside = [path for path in chain(places, *groups) if not _is_inside(path, folder)]
    lists, photographs, outputs = ([path for path in each if path not in outside] for each in groups)
    named = [path for path in outside if path in found or path.parent not in outside]
    other_classes = [path for path in staying if found[path].is_class]
    return ClassData(pupils, lists, photographs, outputs, named, other_classes)


def forget_class(settings: Settings, found: ClassData) -> None:
    """Delete what was found, the hosted games and the class's history. It can be run again."""
    folder, hosting = settings.folder.resolve(), settings.out_folder / class_folder.FOLDER
    if hosting.is_dir() and _is_inside(hosting, folder):
        with locked(hosting / class_folder.LOCK_NAME, 0, message("forgetting.hosting")):
            class_folder.forget_hosted_class(settings.out_folder)
    if not any(found) and not had_class(settings):
        return
    # The deck and the lists say what belongs to the class, so they go last.
    outputs = sorted(found.outputs, key=lambda path: path.name == settings.deck_path.name)
    paths = (*found.photographs, *outputs, *found.lists)
    # A save that was cut short leaves its draft beside the file.
    places = {folder, *(path.parent for path in paths)}
    drafts = [draft for place in places for draft in place.glob(files.DRAFTS)]
    for path in (*drafts, *paths):
        with files.writing(path):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)
    _remove_emptied_folders(found.photographs, {folder, (list_shape(settings).photos or folder).resolve()})
    if settings.list and any(path.is_relative_to((folder / settings.list).resolve()) for path in found.lists):
        remember(settings.folder, list=None)
    log.erase(settings.folder, keeping=list(_kept_in_history(settings, found.pupils)))


def _remove_emptied_folders(deleted: Iterable[Path], kept: set[Path]) -> None:
    """Remove the folders that held only these files, as a learning platform names one after each pupil."""
    for place in sorted({parent for path in deleted for parent in path.parents} - kept, reverse=True):
        with suppress(OSError):
            place.rmdir()


def _chosen_lists(settings: Settings) -> list[Path]:
    with suppress(DeckbuilderError):
        chosen = choose_list(settings, None, existing_deck(settings))
        return [file.resolve() for path in chosen.paths for file in list_files(path) if not chosen.is_bundled]
    return []


def _possible_lists(settings: Settings) -> list[Path]:
    """Return the files in the usual places, and those elsewhere in the folder that a command has used."""
    folder = settings.folder
    watched = watched_files(folder, log.read_log(folder))
    used = (path for name, path in watched.items() if not name.startswith(f"{DECKS}/"))
    paths = (*_chosen_lists(settings), *folder.glob("*"), *folder.glob("sources/**/*"), *used)
    return list(dict.fromkeys(path.resolve() for path in paths if not is_editable_output(path)))


def _kept_in_history(settings: Settings, pupils: Names) -> Iterator[Path]:
    """Yield the settings, the templates, and each list of which no version was ever this class's."""
    shape = list_shape(settings)
    for name, versions in log.copies_by_name(settings.folder).items():
        path = settings.folder / name
        is_list = path.suffix.lower() in LIST_SUFFIXES and not is_editable_output(path)
        are_others = ((each := _read(version, shape)) and not each.is_of(pupils) for version in versions)
        if path.suffix == ".toml" or (is_list and path.exists() and all(are_others)):
            yield path


def _read(path: Path, shape: ListShape) -> _SpeciesList | None:
    """Read the file if it is a species list. A register or a letter is no business of the deck."""
    table, rows = None, tuple[Row, ...]()
    with suppress(DeckbuilderError):
        if path.suffix.lower() in LIST_SUFFIXES:
            table = open_table_file(path, shape)
            rows = read_table(table).rows
    if not table or "species" not in table.layout.indexes:
        return None
    layout = table.layout
    # A sheet whose column for names is still empty is the teacher's own.
    has_names = any(each.cells for each in layout.columns if each.index == layout.indexes.get("author"))
    return _SpeciesList(
        layout.is_form or has_names,
        frozenset(folded(row.author) for row in rows if row.author),
        {row.picture.resolve() for row in rows if row.picture and row.picture.is_file()},
    )


def _used_pictures(lists: Iterable[Path], shape: ListShape) -> set[Path]:
    """Return the pictures that the lists' rows name or are matched with."""
    used: set[Path] = set()
    for path in lists:
        with suppress(DeckbuilderError):
            used.update(row.picture.resolve() for row in read_list(path, shape).rows if row.picture)
    return used


def _is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder)
