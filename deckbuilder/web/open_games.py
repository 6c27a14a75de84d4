"""This module keeps the open games. One that is no longer open is taken up again from its record."""

import re
import threading
import time
from contextlib import suppress

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.game.records import FOLDER, deck_copy
from deckbuilder.game.setup import Setup
from deckbuilder.playroom.shared_table import SharedTable
from deckbuilder.web.state import State

MOST_OPEN_GAMES = 20
# How far back to look for a game that was left unfinished.
RECENT_GAMES = 5

_GAME_ID = re.compile(r"[a-z]{1,20}-[0-9a-f-]{1,40}")


class OpenGames:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # The one that has waited longest comes first.
        self.open: dict[str, SharedTable] = {}

    def start(self, state: State, setup: Setup) -> SharedTable:
        table = SharedTable.start(state.require_gallery(), setup, state.settings.out_folder, time.monotonic)
        with self._lock:
            return self._keep(table)

    def find(self, state: State, id: str) -> SharedTable | None:
        with self._lock:
            table = self.open.pop(id, None) or self._resume(state, id)
            return table and self._keep(table)

    def unfinished(self, state: State) -> str | None:
        """Return the id of the latest game that has not been played to its end."""
        with suppress(OSError):
            records = (state.settings.out_folder / FOLDER).glob("*.json")
            ours = [path for path in records if deck_copy(path).exists()]
            for record in sorted(ours, key=lambda path: -path.stat().st_mtime_ns)[:RECENT_GAMES]:
                # One that is only looked at is not kept open, or its clock would run.
                with suppress(DeckbuilderError):
                    table = self.open.get(record.stem) or self._resume(state, record.stem)
                    if table and table.phase != "over":
                        return table.id
        return None

    def _keep(self, table: SharedTable) -> SharedTable:
        self.open[table.id] = table
        if len(self.open) > MOST_OPEN_GAMES:
            del self.open[next(iter(self.open))]
        return table

    def _resume(self, state: State, id: str) -> SharedTable | None:
        record = state.settings.out_folder / FOLDER / f"{id}.json"
        if not (_GAME_ID.fullmatch(id) and record.exists() and deck_copy(record).exists()):
            return None
        return SharedTable.resume(record, state.require_gallery(), time.monotonic)
