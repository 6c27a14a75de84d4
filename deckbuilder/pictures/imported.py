"""This module remembers which file each picture was imported from, so that it is processed only once."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from deckbuilder.core import documents, files, limits
from deckbuilder.core.digests import digest
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.pictures.importing import FOLDER, import_picture

_INDEX = f"{FOLDER}/.imported.json"


class ImportedPictures:
    """This index maps digests of a file's path and times, and of its content, to its imported copy."""

    def __init__(self, deck_folder: Path) -> None:
        self._folder = deck_folder
        self._stored: dict[str, str] = {}
        with suppress(DeckbuilderError, TypeError, ValueError):
            self._stored = dict(documents.read_json(deck_folder / _INDEX, limits.DECK_BYTES))
        self._index = dict(self._stored)

    def import_into(self, folder: Path, source: Path, name: str) -> str:
        """Import a picture as `import_picture` does. An unchanged file is not decoded again."""
        key = _key(source, name)
        # A folder that was moved or copied has other paths and times, but the same content.
        keys = [key] if key in self._index else [key, _content_key(source, name)]
        copy = str(self._index.get(keys[-1], ""))
        is_kept = not files.leaves_folder(copy) and files.path_in(self._folder, copy).is_file()
        if folder != self._folder:
            return import_picture(self._folder / copy if is_kept else source, folder, name)
        self._index |= dict.fromkeys(keys, copy if is_kept else import_picture(source, folder, name))
        return self._index[key]

    def save(self) -> None:
        if self._index != self._stored:
            documents.write_json(self._folder / _INDEX, self._index)


def _content_key(source: Path, name: str) -> str:
    return digest((sha256(files.read_bytes(source, limits.PICTURE_BYTES)).hexdigest(), name), 24)


def _key(source: Path, name: str) -> str:
    facts: tuple[object, ...] = (source, name)
    with suppress(OSError, ValueError):
        status = source.stat()
        facts += (status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)
    return digest(facts, 24)
