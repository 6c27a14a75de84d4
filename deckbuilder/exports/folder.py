"""This module replaces an earlier export without leaving any of it behind or losing a teacher's file."""

import os
from collections.abc import Iterable
from pathlib import Path

from deckbuilder.core import files
from deckbuilder.history import checksums
from deckbuilder.history.generated import set_aside_if_edited


def replace_export(folder: Path, kind: str, contents: Iterable[tuple[str, bytes]]) -> tuple[str, ...]:
    """Write (relative name, content) pairs. Nothing earlier is touched until all of them are ready.

    Return a sentence about each edited file that was set aside.
    """
    with files.staging(folder) as staging:
        new = {}
        for name, content in contents:
            with files.writing(folder / name):
                (staging / name).parent.mkdir(exist_ok=True)
                with (staging / name).open("wb") as stream:
                    stream.write(content)
                    stream.flush()
                    os.fsync(stream.fileno())
            new[name] = checksums.checksum(content)
        return _move_in(staging, folder, folder / f".{kind}.sha256", new)


def exported_files(folder: Path, kind: str) -> list[Path]:
    """Return the files of this format's latest export."""
    return sorted(folder / name for _, name in checksums.read_listing(folder / f".{kind}.sha256"))


def _move_in(staging: Path, folder: Path, listing: Path, new: dict[str, str]) -> tuple[str, ...]:
    earlier = checksums.read_listing(listing)
    fresh = {(digest, name) for name, digest in new.items()}
    ours = earlier | fresh
    # Should this be interrupted, the next export still knows every file of both.
    checksums.write_listing(listing, ours)
    # The two kinds of table share their pictures.
    others = (path for path in folder.glob(".*.sha256") if path != listing)
    still_needed = {name for path in others for _, name in checksums.read_listing(path)}
    kept = []
    for name in sorted({name for _, name in ours}):
        target = folder / name
        if name not in new and (name in still_needed or not target.exists()):
            continue
        files.inside(folder, name)
        with files.writing(target):
            kept += set_aside_if_edited(target)
            if name in new:
                target.parent.mkdir(exist_ok=True)
                files.move(staging / name, target.resolve())
            else:
                target.unlink(missing_ok=True)
    checksums.write_listing(listing, fresh)
    return tuple(kept)
