"""This module holds the pupils, their tables, and what the teacher may do with them."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from deckbuilder.core.messages import message
from deckbuilder.core.text import folded
from deckbuilder.game.names import BOT_NAMES, PERSON
from deckbuilder.game.setup import Setup
from deckbuilder.hosting.admission import JoinCode, Refusal, digest, new_secret
from deckbuilder.hosting.hosted_table import HostedTable, Pace
from deckbuilder.hosting.lesson_clock import LessonClock
from deckbuilder.playroom.class_folder import FOLDER, forget_hosted_class
from deckbuilder.playroom.gallery import Gallery
from deckbuilder.playroom.messages import StaleError

MOST_PUPILS = 80
# A teacher's page that is still open goes on working through a few restarts.
MOST_TEACHER_KEYS = 5
LATE_REQUEST_SECONDS = 2


@dataclass
class Pupil:
    id: int
    name: str
    # The digest of their device's token.
    key: str
    heard_at: float


class Classroom:
    """A classroom holds the pupils and tables. `Host` lets only one thread use it at a time."""

    def __init__(self, gallery: Gallery, out_folder: Path, pace: Pace) -> None:
        self.gallery, self.folder, self.pace = gallery, out_folder / FOLDER, pace
        self._clock = LessonClock()
        self.now = self._clock.now
        self.join_code = JoinCode()
        self.teacher_keys: list[str] = []
        self.pupils: dict[int, Pupil] = {}
        self.tables: list[HostedTable] = []
        self.latest_id = 0

    @property
    def playing(self) -> bool:
        return not all(table.is_over for table in self.tables)

    @property
    def paused(self) -> bool:
        return any(table.match.paused for table in self.tables)

    @property
    def absent(self) -> set[int]:
        since = self.now() - self.pace.absent
        return {pupil.id for pupil in self.pupils.values() if pupil.heard_at < since}

    def new_teacher_secret(self) -> str:
        secret = new_secret()
        self.teacher_keys = [*self.teacher_keys, digest(secret)][-MOST_TEACHER_KEYS:]
        return secret

    def require_teacher(self, secret: str) -> None:
        if digest(secret) not in self.teacher_keys:
            raise Refusal("not-teacher")

    def authenticate(self, token: str) -> Pupil:
        key = digest(token)
        for pupil in self.pupils.values():
            if pupil.key == key:
                self._hear(pupil)
                return pupil
        raise Refusal("no-seat")

    def place_of(self, pupil: Pupil) -> tuple[HostedTable, int] | None:
        places = ((table, table.pupils.index(pupil.id)) for table in self.tables if pupil.id in table.pupils)
        return next(places, None)

    def join(self, name: str, earlier_token: str) -> str:
        """Add a pupil and return their token. A removed pupil gets their seat back, and others a bot's."""
        if len(self.pupils) >= MOST_PUPILS:
            raise Refusal("room-full")
        self._require_free(name)
        token = new_secret()
        self.latest_id += 1
        self.pupils[self.latest_id] = Pupil(self.latest_id, name, digest(token), self.now())
        marks = (digest(earlier_token), digest(folded(name)))
        own = [
            (table, table.reserved[mark]) for mark in marks for table in self.tables if mark in table.reserved
        ]
        free = [(table, seat) for table in self.tables for seat in table.free_seats]
        free.sort(key=lambda place: (place[1] in place[0].reserved.values(), -place[0].pupils.count(None)))
        for table, seat in (own or free)[:1]:
            table.seat(seat, self.latest_id, name)
        return token

    def rename(self, id: int, name: str) -> None:
        pupil = self._pupil(id)
        self._require_free(name, pupil)
        pupil.name = name
        if place := self.place_of(pupil):
            table, seat = place
            table.seat(seat, id, name)

    def remove(self, id: int) -> None:
        """Remove a pupil. Their seat goes to a pupil who is waiting, or else a bot keeps it for them."""
        pupil = self.pupils.pop(self._pupil(id).id)
        if place := self.place_of(pupil):
            table, seat = place
            table.seat(seat, None)
            table.reserved |= {pupil.key: seat, digest(folded(pupil.name)): seat}
            waiting = [each for each in self.pupils.values() if not self.place_of(each)]
            if waiting and seat in table.free_seats:
                first = min(waiting, key=lambda each: each.id in self.absent)
                table.seat(seat, first.id, first.name)

    def start(self, bots: Setup) -> None:
        """Seat the pupils evenly, at random, at as few tables like this one as will hold them."""
        if self.playing or not self.pupils:
            raise StaleError(message("class.under_way") if self.pupils else message("class.nobody_joined"))
        random, pupils = Random(bots.seed), list(self.pupils.values())
        random.shuffle(pupils)
        count = math.ceil(len(pupils) / len(bots.seats))
        self.tables = [
            self._deal(pupils[number::count], replace(bots, seed=random.randrange(10**9)))
            for number in range(count)
        ]

    def set_paused(self, paused: bool) -> None:
        for table in self.tables:
            table.set_paused(paused)

    def end(self) -> None:
        for table in self.tables:
            table.end()

    def clear_tables(self) -> None:
        self.end()
        self.tables = []

    def dismiss(self) -> None:
        """Forget every pupil and game, and change the code for the next class."""
        forget_hosted_class(self.folder.parent)
        self.tables, self.pupils, self.join_code = [], {}, JoinCode()

    def _hear(self, pupil: Pupil) -> None:
        """Note that a device is there. After a silence of the whole class, the others get time to return."""
        had_stopped = self._clock.run_for(self.pace.poll + LATE_REQUEST_SECONDS)
        for id in {pupil.id} | (self.pupils.keys() - self.absent if had_stopped else set()):
            self.pupils[id].heard_at = self.now()

    def _deal(self, pupils: list[Pupil], bots: Setup) -> HostedTable:
        seats = (PERSON,) * len(pupils) + bots.seats[len(pupils) :]
        names = (*(pupil.name for pupil in pupils), *BOT_NAMES[len(pupils) : len(seats)])
        setup = replace(bots, seats=seats, names=names)
        table = HostedTable.start(self.gallery, setup, self.folder, self.now)
        table.pupils[: len(pupils)] = [pupil.id for pupil in pupils]
        return table

    def _pupil(self, id: int) -> Pupil:
        if id not in self.pupils:
            raise StaleError(message("class.pupil_gone"))
        return self.pupils[id]

    def _require_free(self, name: str, owner: Pupil | None = None) -> None:
        if not folded(name):
            raise Refusal("no-name")
        if any(folded(name) == folded(each.name) for each in self.pupils.values() if each is not owner):
            raise Refusal("name-taken")
