"""This module finds what has changed in a deck's folder, and records it in the history."""

import json
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import Message, as_json, message
from deckbuilder.core.settings import FILE_NAME, Settings, load_settings
from deckbuilder.deck.storage import read_deck
from deckbuilder.history import log
from deckbuilder.history.generated import is_edited

# An entry is `by` one of these, or else by the page or a command.
OUTSIDE, PYTHON, EARLIER_RELEASE = "another program", "a Python program", "an earlier release"
# These are always looked for, so an entry that lacks one shows that it did not exist yet.
USUAL_FILES = (FILE_NAME, "sources/species.csv")

# In the output folder, files that match these are kept once somebody has edited them.
_EDITABLE = ("review/*.xlsx", "handouts/*.docx", "export/*.csv", "export/*.xlsx", "export/*.json")
_OLD_BACKUP = re.compile(r"\.backup-([0-9]+)(?=\.\w+$)")
# Some disks keep times to 2 s, so a file that is younger than this could change again unnoticed.
CLOCK_STEP_SECONDS = 2

# By file name: its time, size and version when it was last read. The version is None if nobody edited it.
_Index = dict[str, tuple[int, int, str | None]]


def record(folder: Path, by: str = OUTSIDE, said: str = "", **details: Any) -> log.Entry | None:
    """Make one entry of whatever has changed since the last, and return it. `details` are its fields."""
    entries = log.read_log(folder)
    # Any folder may have templates, so those alone do not start a history.
    signs_of_a_deck = (log.FOLDER, *USUAL_FILES, Settings().deck_path)
    if not any((folder / name).exists() for name in signs_of_a_deck):
        return None
    if not entries and by == OUTSIDE:
        _watch_list_of_older_deck(folder)
    if not (changed := _changed_files(folder, entries)):
        return None
    with log.holding_lock(folder):
        # Another program may have recorded the change in the meantime.
        if (latest := log.read_log(folder) or _record_old_backups(folder)) != entries:
            changed = _changed_files(folder, latest)
        return _append(folder, latest, changed, by, said, **details) if changed else None


def record_file(folder: Path, path: Path) -> log.Entry:
    """Return the latest entry that holds the file as it is now, and make one if there is none."""
    name = files.relative_name(folder, path)
    with log.holding_lock(folder):
        entries = log.read_log(folder) or _record_old_backups(folder)
        latest = next((each for each in reversed(entries) if name in each.files), None)
        if latest and not latest.is_backup and latest.files[name] == log.store(folder, path):
            return latest
        return _append(folder, entries, {name: path}, OUTSIDE, "")


def watch(folder: Path, paths: Iterable[Path]) -> None:
    """Keep these lists and pictures from now on, if they belong to the folder."""
    index, settings = _read_index(folder), settings_of(folder)
    names = (files.relative_name(folder, path) for path in paths)
    if new := {name: (0, 0, None) for name in names if name not in index and own_path(settings, name)}:
        _write_index(folder, index | new)


def watched_files(folder: Path, entries: Iterable[log.Entry]) -> dict[str, Path]:
    """Return the files that the history looks at, by name. One is read only if `own_path` allows it too."""
    settings = settings_of(folder)
    named = (settings.template, settings.language, settings.list or "")
    found = [
        settings.deck_path,
        *(folder / name for name in named if Path(name).suffix),
        *folder.glob("templates/*.toml"),
        *folder.glob("templates/languages/**/*.toml"),
        *(path for pattern in _EDITABLE for path in settings.out_folder.glob(pattern)),
    ]
    recorded = log.versions_after(entries)
    names = [
        *USUAL_FILES,
        *(files.relative_name(folder, path) for path in found),
        *recorded,
        *_read_index(folder),
    ]
    return {
        name: path
        for name in dict.fromkeys(names)
        if (path := own_path(settings, name) if files.leaves_folder(name) else files.path_in(folder, name))
    }


def own_path(settings: Settings, name: str) -> Path | None:
    """Return the named file if it is in the folder, or else is the deck or text list that deck.toml names.

    A colleague's log could name any file, so nothing else is read or restored, and no hidden file is.
    """
    if "/." not in f"/{name}".replace("\\", "/"):
        with suppress(DeckbuilderError):
            return files.inside(settings.folder, name)
    named = [settings.deck_path]
    if settings.list and settings.list.lower().endswith((".csv", ".tsv", ".txt")):
        named.append(settings.path_of(settings.list))
    return next((path for path in named if files.relative_name(settings.folder, path) == name), None)


def is_editable_output(path: Path) -> bool:
    return any(map(path.match, _EDITABLE))


def settings_of(folder: Path) -> Settings:
    """Return the folder's settings, or the defaults. A broken deck.toml needs its history most of all."""
    try:
        return load_settings(folder)
    except DeckbuilderError:
        return Settings(folder)


def current_versions(folder: Path, paths: Iterable[Path]) -> list[str | None]:
    """Return the version of each file as it is now, whether or not the history keeps that file."""
    return list(_versions(folder, {files.relative_name(folder, path): path for path in paths}).values())


def _watch_list_of_older_deck(folder: Path) -> None:
    """Watch the list of a deck that is older than its history. Any later fetch names its own list."""
    settings = settings_of(folder)
    with suppress(DeckbuilderError):
        if made_from := read_deck(settings.deck_path).made_from:
            watch(folder, [settings.out_folder / made_from])


def _changed_files(folder: Path, entries: tuple[log.Entry, ...]) -> dict[str, Path]:
    """Return the files that differ from their latest versions, or have been deleted."""
    latest, index, settings = log.versions_after(entries), _read_index(folder), settings_of(folder)
    # Following links is slow, so it is left for the few files that are not as they were recorded.
    paths = {
        name: own
        for name, path in watched_files(folder, entries).items()
        if index.get(name) != (*(files.stamp(path) or ())[:2], latest.get(name))
        and (own := own_path(settings, name))
    }
    return {
        name: paths[name]
        for name, version in _versions(folder, paths).items()
        if version != latest.get(name) and (version or not paths[name].exists())
    }


def _versions(folder: Path, paths: dict[str, Path]) -> dict[str, str | None]:
    """Return each file's version. Only a file whose time or size is new is read."""
    index, fresh = _read_index(folder), _Index()
    versions: dict[str, str | None] = dict.fromkeys(paths)
    for name, path in paths.items():
        # A file that is missing, open elsewhere or too large to be used is looked at again next time.
        with suppress(OSError, ValueError, DeckbuilderError):
            status = path.stat()
            stamp = (status.st_mtime_ns, status.st_size)
            if index.get(name, ())[:2] == stamp:
                versions[name] = index[name][2]
                continue
            versions[name] = _version(path)
            if time.time() - status.st_mtime > CLOCK_STEP_SECONDS:
                fresh[name] = (*stamp, versions[name])
    if fresh:
        _write_index(folder, _read_index(folder) | fresh)
    return versions


def _version(path: Path) -> str | None:
    # The review's workbook has pupils' addresses. An edited one is set aside, and never written over.
    if path.match("review/*.xlsx"):
        return None
    content = files.read_bytes(path, limits.PICTURE_BYTES)
    is_generated = is_editable_output(path) and not is_edited(path)
    return None if is_generated else log.version_of(path, content)


def _append(
    folder: Path, entries: tuple[log.Entry, ...], paths: dict[str, Path], by: str, said: str, **details: Any
) -> log.Entry:
    versions = {name: log.store(folder, path) if path.is_file() else None for name, path in paths.items()}
    number, when = entries[-1].number + 1 if entries else 1, details.pop("time", time.time())
    local_time = datetime.fromtimestamp(when).astimezone().isoformat(timespec="seconds")
    phrase = as_json(said) if isinstance(said, Message) else None
    # msgspec takes no subclass of str.
    log.append(folder, entry := log.Entry(number, local_time, by, said[:], versions, phrase, **details))
    return entry


def _record_old_backups(folder: Path) -> tuple[log.Entry, ...]:
    """Start the log with the numbered backups of earlier releases, which stay where they are."""
    backups = (
        (path.stat().st_mtime, int(number[1]), path)
        for place in {folder, folder / "sources", settings_of(folder).out_folder}
        for path in place.glob("*.backup-*.*")
        if (number := _OLD_BACKUP.search(path.name)) and path.is_file()
    )
    for when, _, path in sorted(backups):
        name = files.relative_name(folder, path)
        original, said = {_OLD_BACKUP.sub("", name): path}, message("history.backup", name=name)
        with suppress(DeckbuilderError):
            _append(folder, log.read_log(folder), original, EARLIER_RELEASE, said, is_backup=True, time=when)
    return log.read_log(folder)


def _read_index(folder: Path) -> _Index:
    try:
        return msgspec.json.decode((folder / log.FOLDER / log.INDEX).read_bytes(), type=_Index)
    except (OSError, msgspec.MsgspecError):
        return {}


def _write_index(folder: Path, index: _Index) -> None:
    # A folder that cannot be written must still be read.
    with suppress(DeckbuilderError):
        files.write_text(folder / log.FOLDER / log.INDEX, json.dumps(index, ensure_ascii=False))
