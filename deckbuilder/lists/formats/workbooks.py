"""This module tells workbooks and zip files from text by content, since a file's ending is often wrong."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.lists.formats.binary_workbook import read_binary_workbook
from deckbuilder.lists.formats.sheet import MOST_CELLS, Quota, Sheet, too_full

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# An empty cell has one tag, and a filled one four.
_MOST_TAGS = 3 * MOST_CELLS


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _COMPOUND_FILE))


def unzipped(content: bytes, path: Path) -> bytes:
    """Return the CSV file in a zip that holds only one, as Google Forms' download does; else the content."""
    if not content.startswith(_ZIP):
        return content
    with _reporting_damage(path):
        archive = _checked_archive(content, path)
        # macOS adds a hidden twin of each file that it zips.
        parts = [each for each in archive.infolist() if not each.filename.startswith("__MACOSX/")]
        parts = [each for each in parts if not each.is_dir()]
        if len(parts) != 1 or not parts[0].filename.lower().endswith((".csv", ".tsv", ".txt")):
            return content
        if parts[0].file_size > limits.LIST_BYTES:
            raise too_full(path)
        return archive.read(parts[0])


def read_workbook(content: bytes, path: Path) -> list[Sheet]:
    with _reporting_damage(path):
        if content.startswith(_COMPOUND_FILE):
            return read_binary_workbook(content, path)
        archive = _checked_archive(content, path)
        names = archive.namelist()
        # The libraries are slow on a huge sheet, and counting its tags first is quick.
        if sum(archive.read(name).count(b"<") for name in names if name.endswith(".xml")) > _MOST_TAGS:
            raise too_full(path)
        if "content.xml" in names:
            from deckbuilder.lists.formats.ods import read_ods

            return read_ods(archive.open("content.xml"), Quota(path))
        if "xl/workbook.xml" in names:
            from deckbuilder.lists.formats.xlsx import read_xlsx

            return read_xlsx(content, Quota(path)) or read_binary_workbook(content, path)
        if any(name.lower().startswith("xl") for name in names):
            return read_binary_workbook(content, path)
    raise DeckbuilderError(message("lists.not_a_workbook", path=path))


def _checked_archive(content: bytes, path: Path) -> ZipFile:
    archive = ZipFile(io.BytesIO(content))
    # zipfile unpacks no more than a part's stated size, if the part is stored or deflated.
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in archive.infolist()):
        raise BadZipFile
    if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_UNPACKED_BYTES:
        megabytes = limits.WORKBOOK_UNPACKED_BYTES // limits.MB
        raise DeckbuilderError(message("lists.unpacks_too_large", path=path, megabytes=megabytes))
    return archive


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except DeckbuilderError:
        raise
    except Exception:  # The parsers raise a dozen kinds of error for a damaged part.
        raise DeckbuilderError(message("lists.damaged_workbook", path=path)) from None
