"""This module changes a teacher's own list in place. Every other cell stays exactly as it was written.

`expected` is the fingerprint of the file as the caller last saw it. A change is refused if it differs.
"""

import os
import threading
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import folded
from deckbuilder.lists.editing.draft import Draft, card_rows
from deckbuilder.lists.editing.edits import AddSpecies, Edit, RestoreCells, SetCells, checked_name
from deckbuilder.lists.editing.writing import copied_rows, delimited_bytes, write_table
from deckbuilder.lists.reading import list_files, read_table
from deckbuilder.lists.shape import STANDARD_SHAPE, ListShape
from deckbuilder.lists.structure.table import open_table

# The browser page serves several requests at once.
_WRITING = threading.Lock()


class ListChangedError(DeckbuilderError):
    """The file is no longer as the caller saw it."""

    def __init__(self, path: Path) -> None:
        super().__init__(message("list_edits.changed_meanwhile", path=path))


def fingerprint(path: Path) -> str:
    """Return a digest of the file, or of the lists in a folder. It is empty where there is no file."""
    if path.is_dir():
        return sha256("".join(map(fingerprint, list_files(path))).encode()).hexdigest()
    return sha256(files.read_bytes(path, limits.LIST_BYTES)).hexdigest() if path.exists() else ""


def can_rewrite(path: Path, shape: ListShape = STANDARD_SHAPE) -> bool:
    """Return whether the list is a text file that may be written, with one card on each line."""
    try:
        body = _open_draft(path, None, shape).table.body
    except DeckbuilderError:
        return False
    return len({line.number for line in body}) == len(body)


def edit_list(
    path: Path, edits: Sequence[Edit], expected: str | None = None, shape: ListShape = STANDARD_SHAPE
) -> RestoreCells | None:
    """Make the edits in turn and save them all or none. Return what undoes a change of cells."""
    draft = _open_draft(path, expected, shape)
    seen = sha256(draft.stored).hexdigest()
    undoing = None
    for edit in edits:
        before, draft = draft, edit.apply(draft)
        undoing = RestoreCells.undoing(edit.row, before, draft) if isinstance(edit, SetCells) else None
    # Through a link, it is the file behind it that must change.
    with _WRITING, files.replacing(path.resolve()) as stream:
        stream.write(draft.stored)
        if fingerprint(path) != seen:
            raise ListChangedError(path)
    return undoing


def add_species(path: Path, names: Iterable[str], shape: ListShape = STANDARD_SHAPE) -> tuple[str, ...]:
    """Append the names that the list lacks, and return those. A list that does not exist is made."""
    wanted: dict[str, str] = {}
    for name in map(checked_name, names):
        wanted.setdefault(folded(name), name)
    if not path.exists():
        write_table(path, [{"species": name} for name in wanted.values()])
        return tuple(wanted.values())
    draft = _open_draft(path, None, shape)
    if added := tuple(name for name in wanted.values() if not draft.has_species(name)):
        edit_list(path, [AddSpecies(name) for name in added], sha256(draft.stored).hexdigest(), shape)
    return added


def csv_copy(path: Path, expected: str | None = None, *, shape: ListShape = STANDARD_SHAPE) -> Path:
    """Copy the list's sheet to a new CSV file beside it, from where its pictures are still found."""
    table = open_table(_stored(path, expected), path, shape)
    content = delimited_bytes(copied_rows(table), ";" if table.separator == ";" else ",")
    if not card_rows(read_table(table)) <= card_rows(Draft(content, path, shape).content):
        raise DeckbuilderError(message("list_edits.copy_differs", path=path))
    with _WRITING:
        copy = files.unused_name(path.with_suffix(".csv"))
        files.write_bytes(copy, content)
    return copy


def _stored(path: Path, expected: str | None) -> bytes:
    if path.is_dir():
        raise DeckbuilderError(message("list_edits.is_folder", path=path))
    stored = files.read_bytes(path, limits.LIST_BYTES)
    if expected not in (None, sha256(stored).hexdigest()):
        raise ListChangedError(path)
    return stored


def _open_draft(path: Path, expected: str | None, shape: ListShape) -> Draft:
    draft = Draft(_stored(path, expected), path, shape)
    if not os.access(path, os.W_OK):
        raise DeckbuilderError(message("list_edits.read_only", path=path))
    return draft
