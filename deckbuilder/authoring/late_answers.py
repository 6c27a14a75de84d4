"""This module adds the answers of a form's newer export to the deck's list, and keeps its corrections."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckbuilder.authoring.list_choice import choose_list, existing_deck, list_shape
from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.settings import Settings, remember
from deckbuilder.history import log
from deckbuilder.lists.editing import class_answers
from deckbuilder.lists.structure.table import Table, open_table_file


class Update(NamedTuple):
    """An update is the list with its new answers, the file that it belongs in, and what to say."""

    path: Path
    content: bytes
    added: str
    kept: str


def updated_list(settings: Settings, path: Path, export: Table) -> Update | None:
    """Return the list at `path` with the export's new answers, or None if it is no newer export of those.

    The page's copy is updated in place. The teacher's own file stays, and gets an updated copy beside it.
    """
    stored, moved = open_table_file(path, export.shape), ""
    earlier = stored
    if not class_answers.is_copy(stored):
        if not class_answers.is_newer_export(export, stored):
            return None
        stored = class_answers.corrected_copy(stored, _earlier_versions(settings, stored))
        moved = message("building.export_unchanged", list=path.name)
        path = files.unused_name(path.with_name(f"{path.stem} (updated).csv"))
    if not (merged := class_answers.merged(stored, export)):
        return None
    for table in (earlier, export):
        class_answers.store_identities(settings.folder, merged.content, table)
    missing = merged.missing and message("building.answers_missing", count=merged.missing)
    # In the teacher's own file, an answer whose name she mended looks like a missing one.
    kept = joined([message("building.corrections_kept"), moved or missing])
    added = message("building.new_answers", list=export.path.name, count=merged.added)
    return Update(path, merged.content, added, kept)


def lists_to_fetch(settings: Settings, names: Sequence[str]) -> tuple[Sequence[str], str]:
    """Return the lists to fetch, and a notice. A newer export is first added to the deck's corrected list."""
    if not (tables := _earlier_and_named(settings, names)):
        return names, ""
    stored, export = tables
    is_corrected = class_answers.is_copy(stored) or _earlier_versions(settings, stored)
    if not (is_corrected and (update := updated_list(settings, stored.path, export))):
        notice = (
            f"{names[0]} is read in place of {stored.path.name}. Any correction in that file stays there."
        )
        return names, notice * class_answers.is_newer_export(export, stored)
    files.write_bytes(update.path, update.content)
    name = files.relative_name(settings.folder, update.path)
    if settings.list and settings.path_of(settings.list).resolve() == stored.path.resolve():
        remember(settings.folder, list=name)
    return [name], f"{update.added} {update.kept} Your list is {name}."


def _earlier_and_named(settings: Settings, names: Sequence[str]) -> tuple[Table, Table] | None:
    """Return the deck's one list and the named one, if that is another file and a form's own export."""
    if len(names) != 1 or not settings.path_of(names[0]).is_file() or not (deck := existing_deck(settings)):
        return None
    # Fetch itself reports a file that cannot be read.
    with suppress(DeckbuilderError):
        earlier, named = choose_list(replace(settings, list=None), None, deck), settings.path_of(names[0])
        if deck.made_from and len(earlier.paths) == 1 and earlier.path.resolve() != named.resolve():
            export = open_table_file(named, list_shape(settings))
            if export.layout.timestamps and not class_answers.is_copy(export):
                return open_table_file(earlier.path, export.shape), export
    return None


def _earlier_versions(settings: Settings, stored: Table) -> list[Table]:
    """Return the history's other versions of this form's export."""
    copies = log.copies_by_name(settings.folder).get(files.relative_name(settings.folder, stored.path), [])
    current, versions = log.version_of(stored.path, files.read_bytes(stored.path, limits.LIST_BYTES)), []
    for copy in (each for each in dict.fromkeys(copies) if each.name != current):
        with suppress(DeckbuilderError):
            versions.append(open_table_file(copy, stored.shape))
    # A file of this name may once have held another class.
    return [each for each in versions if class_answers.is_newer_export(each, stored)]
