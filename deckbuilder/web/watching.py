"""This module notices that another program has saved a file. It polls, which works on a network drive too."""

import time
from collections.abc import Iterable
from pathlib import Path

from deckbuilder.core.files import Stamp, stamp

# A program may save in several steps, so a file is left alone until it has been still for this long.
SETTLING_SECONDS = 0.3


class Watcher:
    def __init__(self, seen: Iterable[tuple[Path, Stamp]] = ()) -> None:
        self._seen = dict(seen)
        self._latest: dict[Path, Stamp] = {}
        self._still_since = 0.0

    def note(self, path: Path) -> Stamp:
        """Call this before reading the file, so that a save in the meantime counts as a change."""
        if path not in self._seen:
            self._seen[path] = stamp(path)
        return self._seen[path]

    def changed(self) -> bool:
        return self._now() != self._seen

    def changed_and_settled(self) -> bool:
        now = self._now()
        if now != self._latest:
            self._latest, self._still_since = now, time.monotonic()
        return now != self._seen and time.monotonic() - self._still_since >= SETTLING_SECONDS

    def _now(self) -> dict[Path, Stamp]:
        return {path: stamp(path) for path in list(self._seen)}
