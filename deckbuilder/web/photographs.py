"""This module keeps the photographs that are dropped on the page, and gives them to cards."""

from collections.abc import Collection
from pathlib import Path

from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.settings import remember
from deckbuilder.core.text import shortened
from deckbuilder.lists.editing.edits import SetCells
from deckbuilder.lists.forms.photos import CARD_PICTURES, DROPPED_PHOTOS, pictures_in
from deckbuilder.lists.values.cells import LEAVE_UNKNOWN
from deckbuilder.web import edits
from deckbuilder.web.edits import Outcome
from deckbuilder.web.state import State
from deckbuilder.web.uploads import Upload, stored
from deckbuilder.web.workshop import Workshop


def set_picture(workshop: Workshop, seen: str, row: int, upload: Upload) -> Outcome:
    with edits.holding(workshop, seen) as source:
        folder = edits.folder_of(source, workshop.state.settings.folder)
        with stored(upload, folder / CARD_PICTURES) as path:
            return _set_picture_cell(workshop, row, f"{CARD_PICTURES}/{path.name}")


def choose_picture(workshop: Workshop, seen: str, row: int, name: str) -> Outcome:
    """Give the row one of the deck's photographs, or none if the name is empty."""
    with edits.holding(workshop, seen):
        if name and name not in photographs_of(workshop.state):
            raise DeckbuilderError(message("dropping.no_such_photograph", name=shortened(name)))
        return _set_picture_cell(workshop, row, name or LEAVE_UNKNOWN)


def _set_picture_cell(workshop: Workshop, row: int, cell: str) -> Outcome:
    # A pupil's credit is part of their answer. Any other was written for the earlier picture.
    is_pupils = any(each.number == row and each.author for each in workshop.state.rows.values())
    credit = {} if is_pupils or cell == LEAVE_UNKNOWN else {"picture_credit": ""}
    return edits.apply(workshop, SetCells(row, {"picture": cell, **credit}))


def keep_photograph(workshop: Workshop, upload: Upload) -> str:
    with workshop.lock, stored(upload, _photo_folder(workshop.state)) as path:
        return path.name


def match_photographs(workshop: Workshop, names: Collection[str]) -> Outcome:
    """Fetch again, so that the photographs that were just kept find their cards."""
    with workshop.changing(message("edits.photographs_added")):
        if not workshop.state.settings.photos and _photo_folder(workshop.state).is_dir():
            remember(workshop.state.settings.folder, photos=DROPPED_PHOTOS)
        workshop.build(workshop.state.require_source().name, offline=True)
        used = {row.picture.name for row in workshop.state.rows.values() if row.picture}
        notes = workshop.state.require_source().content.photograph_notes
        said = message("dropping.photographs_matched", count=len(used.intersection(names)))
        return Outcome("", joined([said, *notes], "\n"))


def photographs_of(state: State) -> dict[str, Path]:
    """Return the photographs that a card can be given, each by the picture cell that names it."""
    if not (source := state.source):
        return {}
    folder = edits.folder_of(source, state.settings.folder)
    paths = [*pictures_in(_photo_folder(state)), *pictures_in(folder / CARD_PICTURES)]
    paths += (row.picture for row in state.rows.values() if row.picture)
    return {files.relative_name(folder, path): path for path in dict.fromkeys(paths)}


def _photo_folder(state: State) -> Path:
    return state.require_source().shape.photos or state.settings.folder / DROPPED_PHOTOS
