"""This module applies the one rule for a generated file that somebody has edited.

The edited file is renamed to "NAME (your version)", and the new one is written beside it. Each kind of file
shows by itself whether it is as it was written, so the rule holds in any folder and for earlier releases.
"""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from deckbuilder.core import files
from deckbuilder.core.messages import message
from deckbuilder.deck.storage import is_as_fetched
from deckbuilder.history.checksums import checksum

# The comment of a .docx or .xlsx archive. Office programs drop it when they save.
_SEAL = b"Made by deckbuilder"


def sealed(archive: bytes) -> bytes:
    """Return the Word or Excel file with the comment that shows that nobody has saved it since."""
    with zipfile.ZipFile(stream := io.BytesIO(archive), "a") as opened:
        opened.comment = _SEAL
    return stream.getvalue()


def is_edited(path: Path) -> bool:
    """Return whether the file may hold somebody's work. It does unless it shows that it is ours."""
    if path.suffix == ".pdf":
        return not _is_untouched_pdf(path)
    content = path.read_bytes()
    digest = checksum(content).encode()
    listings = (each for folder in path.parents[:2] for each in folder.glob(".*.sha256"))
    if content.endswith(_SEAL) or any(digest in each.read_bytes() for each in listings):
        return False
    with suppress(ValueError, TypeError, RecursionError):
        return not is_as_fetched(json.loads(content))
    return True


def _is_untouched_pdf(path: Path) -> bool:
    """Return whether the PDF is as it was printed, without holding what may be hundreds of megabytes."""
    with path.open("rb") as stream:
        is_ours = any(b"(deckbuilder)" in line for line in stream)
        stream.seek(max(0, path.stat().st_size - 999))
        # A viewer saves notes after the end, or else writes the file anew without reportlab's last comment.
        return is_ours and stream.read().partition(b"% ReportLab generated")[2].count(b"startxref") == 1


def set_aside_if_edited(path: Path) -> list[str]:
    """Rename the file if it is edited, and return the sentence that says so, or else no sentence."""
    with files.writing(path):
        if not path.is_file() or not is_edited(path):
            return []
        content = path.read_bytes()
        names = (f"{path.stem} (your version{f' {number}' * (number > 1)})" for number in count(1))
        choices = map(path.with_stem, names)
        kept = next(each for each in choices if not each.exists() or each.read_bytes() == content)
        files.move(path, kept)
    return [message("files.set_aside", name=path.name, new_name=kept.name)]


@contextmanager
def replacing_generated(path: Path, notes: list[str], *, durable: bool = True) -> Iterator[BinaryIO]:
    """Yield a stream for the file's new content. If an edited one is set aside, `notes` says so."""
    with files.replacing(path, durable=durable) as stream:
        yield stream
        stream.flush()
        notes += set_aside_if_edited(path)


def write_generated(path: Path, content: bytes) -> list[str]:
    """Write the file, and return a sentence about the edited one that was set aside, if there was one."""
    notes: list[str] = []
    with suppress(OSError):
        if path.is_file() and path.read_bytes() == content:
            return notes
    with replacing_generated(path, notes) as stream:
        stream.write(content)
    return notes
