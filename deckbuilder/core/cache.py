"""This module keeps services' answers and parsed bundled files on disk.

A damaged entry is a miss, and a failed write is only noted.
"""

import datetime
import hashlib
import os
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from platformdirs import user_cache_path

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.versions import VERSION

_SECONDS_A_DAY = 86_400
_Parsed = TypeVar("_Parsed")


class Stored(msgspec.Struct):
    content: bytes
    saved: float

    @property
    def date(self) -> str:
        return datetime.date.fromtimestamp(self.saved).isoformat()

    def is_within(self, days: float) -> bool:
        return abs(time.time() - self.saved) < days * _SECONDS_A_DAY


class Cache:
    def __init__(self, folder: Path | None = None) -> None:
        chosen = folder or os.environ.get("DECKBUILDER_CACHE")
        self.folder = Path(chosen) if chosen else user_cache_path("deckbuilder", appauthor=False)
        self.write_failed = False

    def get(self, kind: str, key: str) -> Stored | None:
        try:
            entry = zlib.decompress(files.read_bytes(self._path(kind, key), limits.PICTURE_BYTES))
            return msgspec.msgpack.decode(entry, type=Stored)
        except (DeckbuilderError, zlib.error, msgspec.DecodeError):
            return None

    def put(self, kind: str, key: str, content: bytes) -> Stored:
        stored = Stored(content, time.time())
        path = self._path(kind, key)
        try:
            # Not atomically: zlib notices a torn entry, and a species has too many entries to flush each.
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.compress(msgspec.msgpack.encode(stored)))
        except OSError:
            self.write_failed = True
        return stored

    def parsed(self, inputs: list[Path], parse: Callable[[], _Parsed], kind: type[_Parsed]) -> _Parsed:
        """Return the result of `parse`, which runs again only if the release or one of its inputs changes."""
        key = " ".join([VERSION, *(hashlib.sha256(path.read_bytes()).hexdigest() for path in inputs)])
        if stored := self.get("parsed", key):
            with suppress(msgspec.DecodeError):
                return msgspec.msgpack.decode(stored.content, type=kind)
        result = parse()
        self.put("parsed", key, msgspec.msgpack.encode(result))
        return result

    def _path(self, kind: str, key: str) -> Path:
        return self.folder / kind / hashlib.sha256(key.encode("utf-8", "replace")).hexdigest()[:32]
