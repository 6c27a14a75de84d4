"""This module stores the lists and photographs that are dropped on the page, each under a name of its own."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from flask import abort, make_response, request
from werkzeug.exceptions import RequestEntityTooLarge

from deckbuilder.authoring.build import build_deck
from deckbuilder.authoring.late_answers import updated_list
from deckbuilder.authoring.list_choice import LIST_SUFFIXES, list_shape
from deckbuilder.authoring.list_copies import removed_if_refused
from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import Settings, remember
from deckbuilder.core.text import first_few, printable, shortened
from deckbuilder.lists.editing import changes, class_answers
from deckbuilder.lists.editing.edits import SetCells
from deckbuilder.lists.formats.workbooks import is_workbook
from deckbuilder.lists.forms.answers import identity_columns
from deckbuilder.lists.forms.photos import CARD_PICTURES, DROPPED_PHOTOS, pictures_in
from deckbuilder.lists.structure.table import Table, open_table
from deckbuilder.lists.structure.warnings import unclear_species
from deckbuilder.lists.values.cells import LEAVE_UNKNOWN
from deckbuilder.lists.values.identifiers import PICTURE_ENDINGS
from deckbuilder.pictures.importing import import_picture
from deckbuilder.printing.pdf import fonts
from deckbuilder.review.mark_book import open_mark_book
from deckbuilder.web import edits
from deckbuilder.web.column_view import column_views
from deckbuilder.web.edits import Outcome
from deckbuilder.web.offers import SOURCES
from deckbuilder.web.state import State
from deckbuilder.web.workshop import Workshop

_LONGEST_STEM_BYTES = 150


class Upload(NamedTuple):
    name: str
    content: bytes


def sent_list() -> Upload:
    return sent_file(LIST_SUFFIXES, limits.LIST_BYTES)


def sent_picture() -> Upload:
    """Return the picture's pixels alone, as they print. A phone's file also says where it was taken."""
    upload = sent_file(PICTURE_ENDINGS, limits.PICTURE_BYTES)
    with TemporaryDirectory() as scratch, fonts.LOCK:
        bare = Path(scratch, import_picture(upload.content, Path(scratch), upload.name))
        return Upload(Path(upload.name).stem + bare.suffix, bare.read_bytes())


def use_list(workshop: Workshop, upload: Upload) -> Outcome:
    """Make the upload the project's list. One that gives no card is not kept, and changes nothing."""
    with workshop.lock:
        workshop.require_own_deck()
        if outcome := add_answers(workshop, upload):
            return outcome
        with workshop.working(message("dropping.reading")) as progress:
            name, advice = store_list(workshop.state.settings, upload, progress)
        workshop.hold_dropped(upload)
        return Outcome(message("edits.built"), joined([workshop.adopt(name), advice]))


def store_list(settings: Settings, upload: Upload, progress: Progress = no_progress) -> tuple[str, str]:
    """Keep the upload in a form that the page can edit, and return its name and what to say about it."""
    if species := request.args.get("species"):
        settings = settings.with_flags(columns={**settings.columns, "species": species})
    shape, folder = list_shape(settings), settings.folder / SOURCES
    table, left_out = open_table(upload.content, folder / upload.name, shape), ""
    if len(table.layout.columns) > 1 and table.layout.indexes.keys().isdisjoint(("species", "title")):
        # The page asks which column it is, and sends the list again with that as `species`.
        abort(make_response({"error": str(unclear_species(table)), "columns": column_views(table)}, 422))
    if table.layout.is_class_list:
        upload = Upload(f"{Path(upload.name).stem}.csv", class_answers.first_copy(table))
        left_out = _columns_left_out(table)
    earlier_files = set(folder.glob("*"))
    with stored(upload, folder) as path:
        build_deck(settings, f"{SOURCES}/{path.name}", progress=progress)
        # The teacher's own workbook is elsewhere, so this one would be changed by nobody.
        editable = path if changes.can_rewrite(path, shape) else changes.csv_copy(path, shape=shape)
    if table.layout.is_class_list:
        class_answers.store_identities(settings.folder, upload.content, table)
    # A workbook may hold much else, such as photographs with their positions.
    if path != editable and path not in earlier_files:
        path.unlink()
    if species:
        remember(settings.folder, columns=settings.columns)
    return f"{SOURCES}/{editable.name}", joined([message("dropping.is_a_copy"), left_out])


def add_answers(workshop: Workshop, upload: Upload) -> Outcome | None:
    """Bring the deck's list up to date with a newer export of its form, or take a workbook's marks.

    Any other list gives None.
    """
    with workshop.lock:
        workshop.refresh()
        if outcome := _take_marks(workshop, upload):
            return outcome
        source = workshop.state.source
        if not source or source.bundled or source.fault or not source.path.is_file():
            return None
        settings = workshop.state.settings
        export = open_table(upload.content, source.path.with_name(upload.name), source.shape)
        if not (update := updated_list(settings, source.path, export)):
            return None
        workshop.hold_dropped(upload)
        with workshop.changing(update.added):
            files.write_bytes(update.path, update.content)
            if update.path == source.path:
                workshop.refresh(surely_changed=True)
                moved = ""
            else:
                moved = workshop.adopt(files.relative_name(settings.folder, update.path))
        return Outcome("", joined([update.added, update.kept, moved, _columns_left_out(export)]))


def _take_marks(workshop: Workshop, upload: Upload) -> Outcome | None:
    """Take what the teacher typed in the review's workbook. The file itself is not stored."""
    if not is_workbook(upload.content) or upload.name.endswith(".zip"):
        return None
    with open_mark_book(workshop.state.settings.out_folder) as book:
        notices = book.take(upload.content, Path(upload.name), upload.name)
    if notices is None:
        return None
    workshop.refresh(surely_changed=True)
    return Outcome("", joined([message("review.marks_taken", name=upload.name), *notices]))


def _columns_left_out(table: Table) -> str:
    names = first_few(each for each in table.layout.unused if each not in identity_columns(table))
    return message("dropping.columns_left_out", columns=names) if names else ""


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
    return edits.change_row(workshop, SetCells(row, {"picture": cell, **credit}))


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


def sent_file(endings: Collection[str], most_bytes: int) -> Upload:
    # A form on another site cannot send this type.
    if request.mimetype != "application/octet-stream":
        abort(415, "Send the file's bytes.")
    given = PureWindowsPath(printable(request.args.get("name", "")))
    if given.suffix.lower() not in endings:
        raise DeckbuilderError(
            message("settings.wrong_kind_of_file", name=shortened(given.name), endings=list(endings))
        )
    name = safe_stem(given.stem) + given.suffix.lower()
    request.max_content_length = most_bytes
    try:
        return Upload(name, request.get_data())
    except RequestEntityTooLarge:
        raise DeckbuilderError(
            message("dropping.too_large", name=name, megabytes=most_bytes // limits.MB)
        ) from None


def safe_stem(stem: str) -> str:
    """Return a file name that any system allows. Its words stay, since photographs are matched by them."""
    stem = re.sub(r"[^\w ()'’,+\u0300-\u036f-]+", " ", stem).strip(" -+_")
    stem = stem.encode()[-_LONGEST_STEM_BYTES:].decode(errors="ignore").strip() or "file"
    return f"{stem}-file" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt).", stem) else stem


@contextmanager
def stored(upload: Upload, folder: Path) -> Iterator[Path]:
    """Store the upload and yield its path. The same file dropped twice is kept once."""
    for path in files.numbered(folder / upload.name):
        if not os.path.lexists(path):
            files.write_bytes(path, upload.content)
            with removed_if_refused(path):
                yield path
            return
        if _holds(path, upload.content):
            yield path
            return


def _holds(path: Path, content: bytes) -> bool:
    with suppress(DeckbuilderError):
        return files.read_bytes(path, len(content)) == content
    return False
