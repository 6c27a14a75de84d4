"""This module puts files back from the history. What they replace is recorded first, so nothing is lost."""

from collections.abc import Mapping
from pathlib import Path

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.history import log
from deckbuilder.history.generated import set_aside_if_edited
from deckbuilder.history.recording import USUAL_FILES, is_editable_output, own_path, record, settings_of


def _entry_numbered(folder: Path, number: int) -> log.Entry:
    if entry := next((each for each in log.read_log(folder) if each.number == number), None):
        return entry
    raise DeckbuilderError(message("history.no_such_version", number=number))


def _versions_at(folder: Path, entry: log.Entry) -> dict[str, str | None]:
    """Return the deck and what it was made from, as they were after the entry, with the entry's own files.

    Marks and worksheets go back only with their own entries, so that an earlier list does not undo them.
    """
    if entry.is_backup or all(is_editable_output(Path(name)) for name in entry.files):
        return dict(entry.files)
    then = log.versions_after(each for each in log.read_log(folder) if each.number <= entry.number)
    deck_files = {name: version for name, version in then.items() if not is_editable_output(Path(name))}
    return {**dict.fromkeys(USUAL_FILES), **deck_files, **entry.files}


def deck_at(folder: Path, number: int) -> Path:
    """Return the history's copy of the deck as it was after that change."""
    entry, own = _entry_numbered(folder, number), files.relative_name(folder, settings_of(folder).deck_path)
    # The entry may be about a deck that was fetched with --out.
    name = next((name for name in entry.files if Path(name).name == "deck.json"), own)
    if version := _versions_at(folder, entry).get(name):
        return log.stored_path(folder, version)
    raise DeckbuilderError(message("history.no_deck", number=number))


def restore(folder: Path, number: int, by: str) -> str:
    """Put the folder back as it was after that change, and return what to tell the teacher."""
    record(folder)
    notes = put_back(folder, _versions_at(folder, _entry_numbered(folder, number)))
    said = message("history.restored", number=number)
    if not record(folder, by, said):
        return message("history.nothing_to_restore", number=number)
    return joined([said, message("history.replaced_is_kept"), *notes, log.damage_notice(folder)])


def put_back(folder: Path, versions: Mapping[str, str | None]) -> list[str]:
    """Give the files these versions, and return a sentence about each edited one that was set aside."""
    settings, latest = settings_of(folder), log.versions_after(log.read_log(folder))
    # Everything is read first, so that a missing copy changes nothing.
    contents = {
        path: files.read_bytes(log.stored_path(folder, version), limits.PICTURE_BYTES) if version else None
        for name, version in versions.items()
        if (path := own_path(settings, name)) and (version or name in USUAL_FILES)
        if version != _version_on_disk(path)
    }
    notes = []
    # The deck goes last, since one from an earlier release is up to date if it is newer than its list.
    for path in sorted(contents, key=lambda each: each == settings.deck_path):
        # A file that the history lacks, as one saved this moment, is protected as an edited output is.
        is_recorded = _version_on_disk(path) == latest.get(files.relative_name(folder, path))
        if is_editable_output(path) or not is_recorded:
            notes += set_aside_if_edited(path)
        if (content := contents[path]) is None:
            path.unlink(missing_ok=True)
        else:
            files.write_bytes(path, content)
    return notes


def _version_on_disk(path: Path) -> str | None:
    return log.version_of(path, files.read_bytes(path, limits.PICTURE_BYTES)) if path.is_file() else None
