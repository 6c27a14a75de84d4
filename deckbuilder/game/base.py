"""This module defines the interface that every game has. No front end asks which game it is."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.game.pack import PlayingCard, ids_of, pack_of
from deckbuilder.game.rules import (
    USUAL_RULES,
    Clock,
    HouseRules,
    IllegalMove,
    Move,
    Outcome,
    deal,
    stopped_clock,
)


class View(Protocol):
    """A view holds all that one seat may know. Each game adds to it."""

    @property
    def card(self) -> SpeciesCard | None: ...
    @property
    def moves(self) -> tuple[Move, ...]: ...
    @property
    def turn(self) -> int | None: ...
    @property
    def pile_sizes(self) -> tuple[int, ...]: ...


OwnView = TypeVar("OwnView", bound=View, covariant=True)


class Game(ABC, Generic[OwnView]):
    """A game shows its players only `view`, because `dealt`, `piles` and `pot` hold hidden cards."""

    # Records, flags and deck.toml use this name.
    name: ClassVar[str]
    title: ClassVar[str]
    # This names the game's package, and begins the names of its scripts, style sheet and phrases.
    folder: ClassVar[str]
    fewest_players: ClassVar[int]
    move_type: ClassVar[type[Move]]
    # These may be chosen before the deal: "item", or fields of HouseRules. Front ends offer them in order.
    options: ClassVar[tuple[str, ...]] = ()
    # This TypedDict holds the fields that the game adds to a record.
    record_fields: ClassVar[type]
    # The terminal explains each way of ending with a sentence. A game adds its own to these.
    endings: ClassVar[Mapping[str, str]] = {
        "round-limit": "The bots could have played for ever, so the game was stopped and the best pile wins.",
        "stopped": "The game was stopped early, and the best pile wins.",
    }
    fewest_cards_win: ClassVar[bool] = False
    # A round takes this long on the game's clock when only bots are left.
    seconds_per_round: ClassVar[int] = 0
    # A hosted table shows a result for this many times as long as it shows a single card.
    reveal_time_factor: ClassVar[int] = 1

    def __init__(
        self,
        piles: Sequence[Iterable[PlayingCard]],
        rules: HouseRules = USUAL_RULES,
        clock: Clock = stopped_clock,
        *,
        deck: Deck,
        item: str | None = None,
    ) -> None:
        self.deck, self.rules, self.clock, self.chosen_item = deck, rules, clock, item
        self.dealt = [tuple(pile) for pile in piles]
        self.piles = [deque(pile) for pile in self.dealt]
        self.pot: list[PlayingCard] = []
        self.history: list[tuple[int, Move]] = []
        self.outcome: Outcome | None = None
        self.turn: int | None = 0
        self._begin()

    @classmethod
    def start(cls, deck: Deck, players: int, random: Random, rules: HouseRules, item: str | None) -> Self:
        return cls(deal(pack_of(deck), players, random), rules, deck=deck)

    @property
    def moves_made(self) -> int:
        return len(self.history)

    @property
    def minutes(self) -> float:
        """Return the time limit, or 0 if there is none."""
        return self.rules.minutes if "minutes" in self.options else 0

    @property
    def mid_round(self) -> bool:
        """Return whether the last move still waits for others. If not, it has a result to show."""
        return False

    @property
    @abstractmethod
    def at_move_limit(self) -> bool:
        """Return whether to stop a game between bots, which can pass the same cards round for ever."""

    @abstractmethod
    def view(self, seat: int | None) -> OwnView:
        """Return what a seat sees, or with None what an onlooker sees."""

    @abstractmethod
    def refusal(self, seat: int, move: Move) -> str | None:
        """Return the rule that forbids a move, or None if it is allowed. It may tell of that seat's card."""

    def play(self, seat: int, move: Move) -> None:
        if rule := self.refusal(seat, move):
            raise IllegalMove(rule)
        self.history.append((seat, move))
        self._apply(seat, move)

    def check_clock(self) -> None:
        """End the game if time has run out and no round is in progress."""

    def stop(self, ending: str) -> None:
        """End the game between rounds, in favour of whoever is ahead. A game that is over stays as it is."""
        if not self.outcome:
            best = (min if self.fewest_cards_win else max)(map(len, self.piles))
            self._end([seat for seat, pile in enumerate(self.piles) if len(pile) == best], ending)

    def position(self) -> dict[str, Any]:
        """Return where every card is and who has won, as `replay --json` prints it."""
        return {
            "piles": [ids_of(pile) for pile in self.piles],
            "pot": ids_of(self.pot),
            "winners": list(self.outcome.winners) if self.outcome else [],
            "ending": self.outcome.ending if self.outcome else None,
            "turn": self.turn,
        }

    @abstractmethod
    def to_record(self) -> Mapping[str, object]:
        """Return this game's own fields of a record."""

    @abstractmethod
    def replay(self, written: Any) -> None:
        """Make the moves of a record, given as the game's `record_fields`."""

    @classmethod
    def deal_problem(cls, piles: Sequence[Sequence[str]]) -> str | None:
        """Return why a record's piles cannot start this game, or None if they can."""
        return None if any(piles) else "no pile has a card"

    @abstractmethod
    def _begin(self) -> None:
        """Set up what the game keeps besides its piles."""

    @abstractmethod
    def _apply(self, seat: int, move: Move) -> None:
        """Make a legal move."""

    def _end(self, winners: Iterable[int], ending: str) -> None:
        self.outcome, self.turn = Outcome(tuple(sorted(winners)), ending), None

    def _replay_move(self, seat: int, move: Move, place: str) -> None:
        if rule := self.refusal(seat, move):
            raise IllegalMove(f"{place}: {rule[0].lower()}{rule[1:]}")
        self.play(seat, move)
