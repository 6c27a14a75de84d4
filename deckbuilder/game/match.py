"""A match is a game with its people, bots and clock. The terminal and the browser both drive one."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, Self

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.deck.decks import Deck
from deckbuilder.game import records
from deckbuilder.game.base import Game, View
from deckbuilder.game.names import PERSON, player_names
from deckbuilder.game.registry import game_named, new_bot
from deckbuilder.game.rules import IllegalMove, Move, item_of
from deckbuilder.game.setup import DEFAULT_LEVEL, Setup

# Seconds from any starting point, such as time.monotonic.
Now = Callable[[], float]


class Match:
    """A match is made with `start` or `resume`. Read its `game` freely, but make every move here."""

    def __init__(self, game: Game[View], setup: Setup, now: Now) -> None:
        self.game, self.setup, self.now = game, setup, now
        self.names = player_names(setup.seats, setup.names)
        # A bot plays for the people in these seats while they are away. The clock stays real.
        self.stood_in: set[int] = set()
        self.paused = False
        # Set by a front end while the last move's result is on screen, so that a restart shows it again.
        self.showing_result = False
        # Each seat has a bot of its own, as one may count cards.
        self._bot = cache(lambda seat, level: new_bot(game.name, level, game.deck))
        self._seconds = 0.0
        self._ticking_since: float | None = None
        self._set_clock()
        game.clock = lambda rounds: self.seconds

    @classmethod
    def start(cls, deck: Deck, setup: Setup, now: Now) -> Self:
        item = setup.item and item_of(deck, setup.item).key
        game = game_named(setup.game).start(deck, len(setup.seats), Random(setup.seed), setup.rules, item)
        return cls(game, setup, now)

    @classmethod
    def resume(cls, deck: Deck, document: Any, now: Now, where: str = "The record") -> Self:
        """Return the match exactly as it was saved, unless the deck's figures have changed since."""
        game = records.replay(document, deck, where)
        if records.figures_changed(document, game):
            raise DeckbuilderError(message("games.figures_changed", record=where))
        return cls.around(game, document, now)

    @classmethod
    def around(cls, game: Game[View], document: Any, now: Now) -> Self:
        """Return the match of a game that was replayed from this record. Unnamed seats are people's."""
        seats = tuple(document.get("seats") or [PERSON] * len(game.piles))
        seed, names = int(document.get("seed", 0)), tuple(document.get("names", ()))
        match = cls(game, Setup(seats, seed, game.name, game.rules, game.chosen_item, names), now)
        match._seconds = document.get("seconds", 0)
        match.showing_result = bool(document.get("showing_result") and game.history and not game.mid_round)
        return match

    @property
    def people_playing(self) -> tuple[int, ...]:
        """Return the seats of the people who still have a move to make in this game."""
        seats = enumerate(self.setup.seats)
        people = tuple(seat for seat, who in seats if who == PERSON and self.game.piles[seat])
        return () if self.game.outcome else people

    @property
    def bot_to_move(self) -> bool:
        return self.game.turn is not None and self._bot_plays(self.game.turn)

    @property
    def seconds(self) -> float:
        """Return the time played, which is real while a person has cards and simulated from then on."""
        return self._seconds + (0 if self._ticking_since is None else self.now() - self._ticking_since)

    @property
    def seconds_left(self) -> float | None:
        """Return the time left, or None where there is no time limit."""
        minutes = self.game.minutes
        return max(0, minutes * 60 - self.seconds) if minutes else None

    def play(self, seat: int, move: Move) -> None:
        """Make a person's move."""
        if self._bot_plays(seat):
            raise IllegalMove("A bot plays that seat.")
        self._play(seat, move)

    def play_bot(self) -> None:
        """Make the move of the bot whose turn it is."""
        if not self.bot_to_move:
            raise IllegalMove("It is not a bot's turn.")
        self._play(*self._bots_move())

    def reseat(self, seat: int, who: str, name: str = "") -> None:
        """Give a seat to a person or a bot for good, or another name to whoever has it."""
        seats, names = list(self.setup.seats), list(self.names)
        seats[seat], names[seat] = who, name
        self.setup = replace(self.setup, seats=tuple(seats), names=tuple(names))
        self.names = player_names(seats, names)
        self.stood_in.discard(seat)
        self._set_clock()

    def set_paused(self, paused: bool) -> None:
        """While the match is paused, its clock stands still and nobody may move."""
        self.paused = paused
        self._set_clock()

    def stop(self) -> None:
        """End the game now. Bots finish a round that is in progress."""
        while self.game.mid_round:
            self.game.play(*self._bots_move())
        self.game.stop("stopped")
        self.set_paused(False)

    def check_clock(self) -> None:
        """End the game if time has run out. Call this before showing a new round."""
        self.game.check_clock()
        self._set_clock()

    def view_before_last_move(self) -> View:
        """Return what an onlooker saw before the last move."""
        game = self.game
        earlier = type(game)(game.dealt, game.rules, deck=game.deck, item=game.chosen_item)
        for seat, move in game.history[:-1]:
            earlier.play(seat, move)
        return earlier.view(None)

    def record(self) -> dict[str, Any]:
        """Return everything that `resume` needs. It shows every pile, so keep it from the players."""
        seats = self.setup.seats
        return {
            **records.document_of(self.game),
            "seats": list(seats),
            # A table of bots alone gets the same names from its seats.
            **({"names": list(self.names)} if PERSON in seats or self.setup.names else {}),
            "seed": self.setup.seed,
            "seconds": round(self.seconds, 1),
            **({"showing_result": True} if self.showing_result else {}),
        }

    def _bot_plays(self, seat: int) -> bool:
        seats = self.setup.seats
        return seat in self.stood_in or (0 <= seat < len(seats) and seats[seat] != PERSON)

    def _bots_move(self) -> tuple[int, Move]:
        game, seat = self.game, self.game.turn
        assert seat is not None
        level = DEFAULT_LEVEL if self.setup.seats[seat] == PERSON else self.setup.seats[seat]
        # Seeded afresh for each move, so that a resumed game goes on as it would have.
        random = Random(f"{self.setup.seed} {game.moves_made}")
        return seat, self._bot(seat, level).choose(game.view(seat), random)

    def _play(self, seat: int, move: Move) -> None:
        if self.paused:
            raise IllegalMove("The game is paused.")
        game, people = self.game, self.people_playing
        game.play(seat, move)
        if not game.mid_round and self.stood_in.issuperset(people):
            if not people:
                self._seconds += game.seconds_per_round
                game.check_clock()
            if game.at_move_limit:
                game.stop("round-limit")
        self._set_clock()

    def _set_clock(self) -> None:
        """Start or stop the clock, which runs only while a person has cards and the game is not paused."""
        if self.paused or not self.people_playing:
            self._seconds, self._ticking_since = self.seconds, None
        elif self._ticking_since is None:
            self._ticking_since = self.now()
