"""This module finds what a deck's folder holds about a class's pupils, and deletes that for good."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, field, replace
from itertools import chain
from pathlib import Path

from deckbuilder.authoring.list_choice import (
    LIST_SUFFIXES,
    PASSED_OVER,
    choose_list,
    existing_deck,
    list_shape,
)
from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.locks import locked
from deckbuilder.core.messages import message
from deckbuilder.core.settings import FILE_NAME, Settings, remember
from deckbuilder.core.shelf_label import DECKS, label_of
from deckbuilder.core.text import folded
from deckbuilder.deck.storage import read_deck
from deckbuilder.history import log
from deckbuilder.history.recording import is_editable_output
from deckbuilder.lists.editing.class_answers import IDENTITIES
from deckbuilder.lists.forms.photos import CARD_PICTURES, DROPPED_PHOTOS, pictures_in
from deckbuilder.lists.reading import list_files, read_list, read_table
from deckbuilder.lists.rows import Row
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.structure.table import Table, open_table_file
from deckbuilder.playroom import class_folder
from deckbuilder.review.mark_book import FOLDER as REVIEW_FOLDER

# The output folder may be one that the teacher uses too, so only what deckbuilder writes there is deleted.
_OUTPUTS = (
    *("deck*.json", "deck*.pdf", "reprint*.pdf", "balance*.pdf", "export", "handouts", "review", "games"),
    *(f"pictures/*-{'[0-9a-f]' * 12}.*", "pictures/.imported.json", PASSED_OVER),
)


@dataclass(frozen=True)
class ClassData:
    """This lists a class's files. Those `outside` the deck's folder are only named."""

    lists: list[Path]
    photographs: list[Path]
    outputs: list[Path]
    outside: list[Path]
    # These lists of other classes stay.
    other_classes: list[Path] = field(default_factory=list)
    # The folded names tell this class's files from another's. With none, every class's files go.
    pupils: frozenset[str] = frozenset()

    def described(self, folder: Path) -> list[str]:
        """Return a sentence on each kind of file that will go, and on what stays."""

        def named(paths: Iterable[Path]) -> str:
            names = dict.fromkeys(files.relative_name(folder.resolve(), path) for path in paths)
            return ", ".join(names)

        count, places = len(self.photographs), (path.parent for path in self.photographs)
        outputs = (path.parent if path.parent.name == "pictures" else path for path in self.outputs)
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


def find_class_data(settings: Settings) -> ClassData:
    folder, shape, own = settings.folder.resolve(), list_shape(settings), _lists_of_deck(settings)
    nearby = (path.resolve() for path in (*folder.glob("*"), *folder.glob("sources/**/*")))
    paths = (*own, *_chosen_lists(settings), *nearby)
    tables = {path: _table(path, shape) for path in paths if path.suffix.lower() in LIST_SUFFIXES}
    classes = [path for path, table in tables.items() if table and table.layout.is_class_list]
    pupils = _deck_authors(settings.deck_path).union(*(_list_authors(tables.get(path)) for path in own))
    lists = [path for path in classes if _is_same_class(_list_authors(tables[path]), pupils)]
    is_class_deck = bool(pupils) or not set(own).isdisjoint(lists)
    if is_class_deck:
        lists += [path for path in own if path not in lists]
    elif not (lists or _had_class(settings) or (folder / IDENTITIES).exists()):
        return ClassData([], [], [], [])
    places = [shape.photos or folder / DROPPED_PHOTOS, folder / DROPPED_PHOTOS]
    places += (path.parent / CARD_PICTURES for path in lists)
    places = [each.resolve() for each in dict.fromkeys(places) if each.is_dir()]
    pictures = {path for each in places if _is_inside(each, folder) for path in pictures_in(each)}
    pictures |= {path for each in lists for path in _named_pictures(tables.get(each))}
    staying = [path for path, table in tables.items() if table and path not in lists]
    pictures -= {path for each in staying for path in _named_pictures(tables[each])}
    pictures -= _used_pictures(staying, shape) - _used_pictures(lists, shape)
    # These two folders hold the teacher's designs and her other decks.
    photographs = [
        path for path in pictures if {folder / "templates", folder / DECKS}.isdisjoint(path.parents)
    ]
    groups = [lists, sorted(photographs), list(dict.fromkeys(_outputs(settings, is_class_deck, pupils)))]
    outside = [path for path in chain(places, *groups) if not _is_inside(path, folder)]
    lists, photographs, outputs = ([path for path in each if path not in outside] for each in groups)
    named = [path for path in outside if path in tables or path.parent not in outside]
    return ClassData(
        lists, photographs, outputs, named, [each for each in classes if each in staying], pupils
    )


def forget_class(settings: Settings, found: ClassData) -> None:
    """Delete what was found, the hosted games and the class's history. It can be run again."""
    folder, hosting = settings.folder.resolve(), settings.out_folder / class_folder.FOLDER
    if hosting.is_dir() and _is_inside(hosting, folder):
        with locked(hosting / class_folder.LOCK_NAME, 0, message("forgetting.hosting")):
            class_folder.forget_hosted_class(settings.out_folder)
    if not any(astuple(found)) and not _had_class(settings):
        return
    # The deck and the lists say what belongs to the class, so they go last.
    outputs = sorted(found.outputs, key=lambda path: path.name == settings.deck_path.name)
    for path in (*found.photographs, *outputs, *found.lists):
        with files.writing(path):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)
    # A learning platform names a folder after each pupil.
    named = {folder, (list_shape(settings).photos or folder).resolve()}
    for place in {path.parent for path in found.photographs} - named:
        with suppress(OSError):
            place.rmdir()
    if settings.list and any(path.is_relative_to((folder / settings.list).resolve()) for path in found.lists):
        remember(settings.folder, list=None)
    log.erase(settings.folder, keeping=list(_kept_in_history(settings, found.pupils)))


def _lists_of_deck(settings: Settings) -> list[Path]:
    """Return the lists that the deck was made from. The list in deck.toml may be another."""
    return _chosen_lists(replace(settings, list=None) if existing_deck(settings) else settings)


def _chosen_lists(settings: Settings) -> list[Path]:
    with suppress(DeckbuilderError):
        chosen = choose_list(settings, None, existing_deck(settings))
        return [file.resolve() for path in chosen.paths for file in list_files(path) if not chosen.is_bundled]
    return []


def _had_class(settings: Settings) -> bool:
    """Return whether a backup, the history or another output folder holds a deck with authors."""
    versions = log.copies_by_name(settings.folder).get(
        files.relative_name(settings.folder, settings.deck_path), []
    )
    decks = (*settings.out_folder.glob("deck*.json"), *versions)
    return any(map(_deck_authors, decks)) or any(_other_outputs(settings, frozenset()))


def _other_outputs(settings: Settings, pupils: frozenset[str]) -> Iterator[Path]:
    """Yield each folder in which --out has put a deck of this class."""
    for path in settings.folder.glob("*/deck.json"):
        authors = _deck_authors(path)
        if authors and _is_same_class(authors, pupils) and not path.with_name(FILE_NAME).exists():
            yield path.parent.resolve()


def _outputs(settings: Settings, is_class_deck: bool, pupils: frozenset[str]) -> Iterator[Path]:
    """Yield what may have been made from a class. A deck that has since replaced the class's stays."""
    yield from settings.folder.resolve().glob(IDENTITIES)
    usual, kept = settings.out_folder.resolve(), set[Path]()
    if not is_class_deck and (deck := existing_deck(settings)):
        kept = {usual / "deck.json", *(usual / card.picture.path for card in deck.cards if card.picture)}
    if is_class_deck:
        yield usual / REVIEW_FOLDER  # The page's review may make this while the teacher is being asked.
    for out in dict.fromkeys([usual, *_other_outputs(settings, pupils)]):
        yield from (path for pattern in _OUTPUTS for path in sorted(out.glob(pattern)) if path not in kept)


def _kept_in_history(settings: Settings, pupils: frozenset[str]) -> Iterator[Path]:
    """Yield the settings, the templates, and each list of which no version was ever this class's."""
    shape = list_shape(settings)
    for name, versions in log.copies_by_name(settings.folder).items():
        path = settings.folder / name
        is_list = path.suffix.lower() in LIST_SUFFIXES and not is_editable_output(path)
        tables = (_table(version, shape) for version in versions)
        are_others = (
            each and not (each.layout.is_class_list and _is_same_class(_list_authors(each), pupils))
            for each in tables
        )
        if path.suffix == ".toml" or (is_list and path.exists() and all(are_others)):
            yield path


def _table(path: Path, shape: ListShape) -> Table | None:
    """Return the file's table if it is a species list. A register or a letter is no business of the deck."""
    with suppress(DeckbuilderError):
        table = open_table_file(path, shape)
        return table if "species" in table.layout.indexes else None
    return None


def _rows(table: Table | None) -> Sequence[Row]:
    with suppress(DeckbuilderError):
        return read_table(table).rows if table else ()
    return ()


def _named_pictures(table: Table | None) -> list[Path]:
    return [row.picture.resolve() for row in _rows(table) if row.picture and row.picture.is_file()]


def _used_pictures(lists: Iterable[Path], shape: ListShape) -> set[Path]:
    """Return the pictures that the lists' rows name or are matched with."""
    used: set[Path] = set()
    for path in lists:
        with suppress(DeckbuilderError):
            used.update(row.picture.resolve() for row in read_list(path, shape).rows if row.picture)
    return used


def _deck_authors(deck_path: Path) -> frozenset[str]:
    with suppress(DeckbuilderError):
        return frozenset(folded(card.author) for card in read_deck(deck_path).species if card.author)
    return frozenset()


def _list_authors(table: Table | None) -> frozenset[str]:
    return frozenset(folded(row.author) for row in _rows(table) if row.author)


def _is_same_class(authors: frozenset[str], pupils: frozenset[str]) -> bool:
    """Return whether most of the smaller group is in the other, or either has no name to go by."""
    return not (authors and pupils) or len(authors & pupils) * 2 > min(len(authors), len(pupils))


def _is_inside(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder)
