"""This module takes in a list that is dropped on the page: a new list, newer answers, or marks."""

from pathlib import Path

from flask import abort, make_response, request

from deckbuilder.authoring.build import build_deck
from deckbuilder.authoring.late_answers import updated_list
from deckbuilder.authoring.list_choice import list_shape
from deckbuilder.core import files
from deckbuilder.core.messages import joined, message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import Settings, remember
from deckbuilder.core.text import first_few
from deckbuilder.lists.editing import changes, class_answers
from deckbuilder.lists.formats.workbooks import is_workbook
from deckbuilder.lists.forms.answers import identity_columns
from deckbuilder.lists.structure.table import Table, open_table
from deckbuilder.lists.structure.warnings import unclear_species
from deckbuilder.review.mark_book import open_mark_book
from deckbuilder.web.column_view import column_views
from deckbuilder.web.edits import Outcome
from deckbuilder.web.offers import SOURCES
from deckbuilder.web.uploads import Upload, stored
from deckbuilder.web.workshop import Workshop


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
