"""This module stores the history: a copy of each version of a file, and a log that only grows."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec

from deckbuilder.core import documents, files, limits
from deckbuilder.core.locks import locked
from deckbuilder.core.messages import from_json, message, translated

FOLDER = ".history"
FORMAT = 1
INDEX = "index.json"
_LOG = "log.jsonl"
_COPIES = "files"
_LOCK_WAIT_SECONDS = 60

# The name of a version's copy. A history from a colleague must not be able to name any other file.
Version = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{24}(\.[a-z0-9]{1,8})?$")]


class Entry(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="format", tag=FORMAT):
    """An entry is one change. `files` gives each changed file's new version, or None if it was deleted."""

    number: int
    time: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}")]
    by: str
    english: str = msgspec.field(name="said")
    files: dict[str, Version | None]
    # The key and values of the same words, with which the page shows them in any language.
    phrase: Any = None
    # An earlier release's backup is a version of one file, and says nothing of the rest of the folder.
    is_backup: bool = False
    # The number of the entry that this one takes back.
    undoes: int | None = None
    # For a change of cells on the page: the card's id, and what the cells held before.
    card: str | None = None
    cells: dict[str, str] | None = None

    @property
    def said(self) -> str:
        """Return the words for the change. The English stands in for a phrase that this release lacks."""
        with suppress(LookupError, ValueError, TypeError, AttributeError, RecursionError):
            if translated(words := from_json(self.phrase), "en") and isinstance(words, str):
                return words
        return self.english


def read_log(folder: Path) -> tuple[Entry, ...]:
    """Return the entries that can be read, oldest first. `damage_notice` tells of any others."""
    return tuple(filter(None, _read_lines(folder)))


def damage_notice(folder: Path) -> str:
    """Return a warning if the log has a line that cannot be read, or has lost the line that named a copy."""
    lines, copies = _read_lines(folder), folder / FOLDER / _COPIES
    named = {version for entry in filter(None, lines) for version in entry.files.values()}
    if all(lines) and named.issuperset(each.name for each in copies.glob("[0-9a-f]" * 24 + "*")):
        return ""
    return message("history.damaged", copies=copies)


def versions_after(entries: Iterable[Entry]) -> dict[str, str | None]:
    """Return the version that each file had once these changes were made."""
    return {name: version for each in entries if not each.is_backup for name, version in each.files.items()}


def copies_by_name(folder: Path) -> dict[str, list[Path]]:
    """Return the history's copies of each file, oldest first, by the file's name."""
    copies: dict[str, list[Path]] = {}
    for entry in read_log(folder):
        for name, version in entry.files.items():
            copies.setdefault(name, []).extend([stored_path(folder, version)] if version else [])
    return copies


def holding_lock(folder: Path) -> AbstractContextManager[None]:
    return locked(folder / FOLDER / "lock", _LOCK_WAIT_SECONDS, message("files.busy", path=folder / FOLDER))


def append(folder: Path, entry: Entry) -> None:
    """Add the entry to the log. The caller holds the lock, and has stored the entry's versions."""
    path = folder / FOLDER / _LOG
    with files.writing(path), path.open("a+b") as stream:
        stream.seek(max(stream.tell() - 1, 0))
        is_unfinished = stream.read() not in (b"", b"\n")
        stream.write(b"\n" * is_unfinished + _line(entry))
        stream.flush()
        os.fsync(stream.fileno())


def version_of(path: Path, content: bytes) -> str:
    """Return the name of this content's copy. It keeps the file's ending, so that it opens by hand too."""
    ending = path.suffix.lower()[1:]
    is_usable = ending.isascii() and ending.isalnum() and len(ending) <= 8
    return hashlib.sha256(content).hexdigest()[:24] + (f".{ending}" if is_usable else "")


def stored_path(folder: Path, version: str) -> Path:
    return folder / FOLDER / _COPIES / version


def store(folder: Path, path: Path) -> str:
    """Copy the file into the history, unless the same content is there, and return its version."""
    content = files.read_bytes(path, limits.PICTURE_BYTES)
    version = version_of(path, content)
    if not stored_path(folder, version).exists():
        files.write_bytes(stored_path(folder, version), content)
    return version


def erase(folder: Path, keeping: Sequence[Path] = ()) -> None:
    """Erase for good every version of all files but `keeping`, and what was said about them."""
    history = folder / FOLDER
    if not history.is_dir():
        return
    with holding_lock(folder), files.writing(history):
        kept = {files.relative_name(folder, path) for path in keeping}
        entries = [_only(entry, kept) for entry in read_log(folder)]
        files.write_bytes(history / _LOG, b"".join(_line(entry) for entry in entries if entry.files))
        (history / INDEX).unlink(missing_ok=True)
        needed = {version for entry in entries for version in entry.files.values()}
        for copy in files.inside(history, _COPIES).glob("*"):
            if copy.name not in needed:
                shutil.rmtree(copy) if copy.is_dir() else copy.unlink()


def _only(entry: Entry, names: set[str]) -> Entry:
    """Return the entry with these files alone. Its words go if another file does, as they may quote it."""
    if names.issuperset(entry.files):
        return entry
    others = {name: version for name, version in entry.files.items() if name in names}
    return msgspec.structs.replace(entry, files=others, english="", phrase=None, card=None, cells=None)


def _read_lines(folder: Path) -> list[Entry | None]:
    """Return each line's entry, or None for a line that is damaged."""
    path = folder / FOLDER / _LOG
    lines = files.read_bytes(path, limits.DECK_BYTES).splitlines() if path.is_file() else []
    return [_entry(line, path) for line in lines if line.strip()]


def _entry(line: bytes, path: Path) -> Entry | None:
    with suppress(ValueError, msgspec.MsgspecError, RecursionError):
        documents.refuse_newer_format(document := json.loads(line), FORMAT, str(path))
        return msgspec.convert(document, Entry)
    return None


def _line(entry: Entry) -> bytes:
    return json.dumps(msgspec.to_builtins(entry)).encode() + b"\n"
