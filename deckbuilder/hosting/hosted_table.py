"""A hosted table gives each person a device. It keeps its own pace, so that nobody can hold it up."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from deckbuilder.game.match import Match
from deckbuilder.game.names import BOT_NAMES, PERSON
from deckbuilder.game.rules import IllegalMove, Move
from deckbuilder.game.setup import DEFAULT_LEVEL
from deckbuilder.playroom.gallery import Gallery
from deckbuilder.playroom.table import Phase, Table


@dataclass(frozen=True)
class Pace:
    """The pace says how many seconds a hosted table waits for each thing."""

    bot: float = 1.6
    # A single card is shown for this long, or until everybody has seen it.
    reveal: float = 4
    # These say how long a long poll waits for a change, and how long a silent device counts as present.
    poll: float = 4
    absent: float = 12
    # How long a pupil may think before a bot moves for them, and how long if they have pressed nothing since.
    turn: float = 60
    idle_turn: float = 10
    # The most that the clock can gain where the program is killed.
    clock_saved: float = 2


class HostedTable(Table):
    def __init__(self, match: Match, gallery: Gallery, record: Path) -> None:
        super().__init__(match, gallery, record)
        # Each seat's pupil, by id. A bot's seat has none.
        self.pupils: list[int | None] = [None] * len(match.setup.seats)
        # The seats that bots keep for removed pupils, by the digests of each one's token and name.
        self.reserved: dict[str, int] = {}
        # The seats that let a turn run out, and have pressed nothing since.
        self.idle: set[int] = set()
        # The seats that have seen the result on the table, and wait for the others.
        self.ready: set[int] = set()
        self._since = self._saved = match.now()

    @property
    def is_over(self) -> bool:
        return self.match.game.outcome is not None and not self.match.showing_result

    @property
    def free_seats(self) -> list[int]:
        """Return the bots' seats that are still in the game, with the largest pile first."""
        game = self.match.game
        free = [seat for seat, pupil in enumerate(self.pupils) if pupil is None and game.piles[seat]]
        return [] if game.outcome else sorted(free, key=lambda seat: -len(game.piles[seat]))

    def phase(self, seat: int) -> Phase:
        return self.common_phase or ("move" if self.match.game.turn == seat else "wait")

    def move(self, seat: int, step: str, move: Move) -> None:
        self.play(step, self.phase(seat), move)
        self.idle.discard(seat)
        self._restart_wait()

    def has_seen(self, seat: int, step: str) -> None:
        self.require(step, self.phase(seat))
        if not self.match.showing_result:
            raise IllegalMove("There is no result on the table.")
        self.ready.add(seat)
        self.idle.discard(seat)

    def seat(self, seat: int, pupil: int | None, name: str = "") -> None:
        """Give a seat to a pupil, or with None to a bot. Its turn, if it has one, begins again."""
        self.pupils[seat] = pupil
        self.reserved = {mark: each for mark, each in self.reserved.items() if each != seat}
        self.idle.discard(seat)
        if seat == self.match.game.turn and not self.match.showing_result:
            self._restart_wait()
        if pupil is not None:
            self.match.reseat(seat, PERSON, name)
        elif not self.match.game.outcome:
            # A seat's bot always has the same name, and a game that is decided keeps its players.
            name = "" if BOT_NAMES[seat] in self.match.names else BOT_NAMES[seat]
            self.match.reseat(seat, DEFAULT_LEVEL, name)
        self.save()

    def note_absent(self, absent: Container[int | None]) -> bool:
        """Let bots stand in for exactly these pupils, and return whether that changed anything."""
        away = {seat for seat, pupil in enumerate(self.pupils) if pupil in absent}
        if self.is_over or away == self.match.stood_in:
            return False
        self.match.stood_in = away
        return True

    def set_paused(self, paused: bool) -> None:
        if not self.is_over:
            self.match.set_paused(paused)
            self._restart_wait()
            self.save()

    def end(self) -> None:
        self.match.stop()
        self.end_reveal()

    def tick(self, pace: Pace) -> bool:
        """Do whatever is due, and return whether anything was."""
        match, waited = self.match, self.match.now() - self._since
        if match.paused or self.is_over:
            return False
        if self.match.showing_result:
            here = {seat for seat, pupil in enumerate(self.pupils) if pupil is not None} - match.stood_in
            limit = pace.reveal * match.game.reveal_time_factor
            due, act = waited >= limit or (bool(here) and here <= self.ready), self.end_reveal
        elif not match.people_playing:
            may_return = any(match.game.piles[seat] for seat in self.reserved.values())
            due, act = not may_return or waited >= pace.turn, self.let_bots_finish
        elif match.bot_to_move:
            due, act = waited >= pace.bot, self.play_bot
        else:
            limit = pace.idle_turn if match.game.turn in self.idle else pace.turn
            due, act = waited >= limit, self._move_for_pupil
        if due:
            act()
            self._restart_wait()
        elif match.seconds_left and self.match.now() - self._saved >= pace.clock_saved:
            self.save()
        return due

    def save(self) -> None:
        super().save()
        self._saved = self.match.now()

    def _move_for_pupil(self) -> None:
        seat = self.match.game.turn
        assert seat is not None
        self.match.stood_in.add(seat)
        self.play_bot()
        self.match.stood_in.discard(seat)
        self.idle.add(seat)

    def _restart_wait(self) -> None:
        self._since, self.ready = self.match.now(), set()
