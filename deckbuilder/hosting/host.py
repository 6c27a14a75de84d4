"""This module shares a classroom among threads, saves it, and wakes long polls when it changes."""

import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.hosting.class_file import write_class
from deckbuilder.hosting.classroom import Classroom, Pupil
from deckbuilder.hosting.hosted_table import HostedTable

TICK_SECONDS = 0.05


class Host:
    """A host guards its `room`. Hold `lock` to use that, or any method but `running`."""

    def __init__(self, room: Classroom) -> None:
        self.room = room
        self.lock = threading.Condition()
        self.save_fault: str | None = None
        self._run_id = os.urandom(4).hex()
        self._revisions, self._room_revision = count(1), 0
        self._table_revisions: dict[str, int] = {}
        self._poll_counts = Counter[int]()
        self._closed = threading.Event()

    def revision(self, pupil: Pupil) -> str:
        """Return this run's id, and a number that rises whenever the pupil's view may have changed."""
        place = self.room.place_of(pupil)
        table_revision = self._table_revisions.get(place[0].id, 0) if place else 0
        return f"{self._run_id}-{max(self._room_revision, table_revision)}"

    def arrive(self, token: str) -> Pupil:
        """Return the pupil who holds the token. One who was away gets their seat back first."""
        pupil = self.room.authenticate(token)
        if (place := self.room.place_of(pupil)) and place[0].note_absent(self.room.absent):
            self.announce(place[0])
        return pupil

    def wait_for_change(self, pupil: Pupil, seen: str) -> None:
        """Wait until the pupil's view changes. A newer long poll ends an older one, to free its thread."""
        self._poll_counts[pupil.id] += 1
        poll_number = self._poll_counts[pupil.id]
        self.lock.notify_all()

        def is_answerable() -> bool:
            superseded = self._poll_counts[pupil.id] != poll_number
            return self.revision(pupil) != seen or superseded or self._closed.is_set()

        self.lock.wait_for(is_answerable, self.room.pace.poll)

    def announce(self, table: HostedTable) -> None:
        self._table_revisions[table.id] = next(self._revisions)
        self.lock.notify_all()

    @contextmanager
    def changing(self) -> Iterator[Classroom]:
        """Yield the room for a change that is more than a move at one table, then save and announce it."""
        yield self.room
        self._room_revision, self._table_revisions = next(self._revisions), {}
        self.save()
        self.lock.notify_all()

    def save(self) -> None:
        """Save the class. A failure is only noted, as a full disk is no reason to stop playing."""
        try:
            write_class(self.room)
            self.save_fault = None
        except DeckbuilderError as error:
            self.save_fault = message("class.not_saved", reason=error)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Keep the tables moving while the block runs, and then save them and end every long poll."""
        timer = threading.Thread(target=self._run_timer, daemon=True)
        timer.start()
        try:
            yield
        finally:
            self._closed.set()
            timer.join(5)
            with self.lock, self.changing() as room:
                for table in room.tables:
                    table.save()

    def _run_timer(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            with self.lock:
                absent = self.room.absent
                for table in self.room.tables:
                    if table.note_absent(absent) | table.tick(self.room.pace):
                        self.announce(table)
