"""This module receives the files that the page sends, and stores each under a name of its own."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from deckbuilder.authoring.list_choice import LIST_SUFFIXES
from deckbuilder.authoring.list_copies import removed_if_refused
from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.limits import PICTURE_ENDINGS
from deckbuilder.core.messages import message
from deckbuilder.core.text import printable, shortened
from deckbuilder.pictures.importing import import_picture
from deckbuilder.printing.pdf import fonts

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


def sent_file(endings: Collection[str], most_bytes: int) -> Upload:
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
