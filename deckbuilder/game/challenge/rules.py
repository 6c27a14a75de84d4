"""This module holds the rules of Nature Challenge. docs/rules.md has them in words."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import ClassVar, NamedTuple, NotRequired, TypedDict

from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.game.base import Game
from deckbuilder.game.rules import (
    SECONDS_PER_ROUND,
    HouseRules,
    IllegalMove,
    Move,
    in_a_sentence,
    not_an_item,
)

MOST_ROUNDS = 1_000
# A move is an item's key, or else this: say your value for the current item, and do not overrule.
DECLARE = "declare"


class Announcement(NamedTuple):
    """An announcement is what one player said. Only a card that sets an item gives away its rank."""

    seat: int
    item: str
    value: str
    rank: int | None


class Round(NamedTuple):
    """A finished round has `cards` and `said` in speaking order. With no winner the cards joined the pot."""

    said: tuple[Announcement, ...]
    cards: tuple[SpeciesCard, ...]
    item: str
    winner: int | None
    pot_taken: int


class ChallengeView(NamedTuple):
    """This is all that one seat may know. A drawn card counts in its pile until the round is settled."""

    card: SpeciesCard | None
    moves: tuple[Move, ...]
    turn: int | None
    item: str | None
    # This is the rank that a card must exceed to overrule, or 0 before the leader's call.
    bar: int
    said: tuple[Announcement, ...]
    speakers: tuple[int, ...]
    pile_sizes: tuple[int, ...]
    pot_size: int
    rounds: tuple[Round, ...]
    rules: HouseRules


class Call(TypedDict):
    seat: int
    item: str


class OpenRound(TypedDict):
    calls: list[Call]
    spoken: int  # This many players have spoken so far.


class RecordFields(TypedDict):
    rounds: list[list[Call]]
    open_round: NotRequired[OpenRound]


class NatureChallenge(Game[ChallengeView]):
    name = "nature-challenge"
    title = "Nature Challenge"
    folder = "challenge"
    fewest_players = 2
    move_type = str
    options = ("minutes", "impose", "lead")
    record_fields = RecordFields
    endings: ClassVar = {
        **Game.endings,
        "last-player": "Nobody else has any cards.",
        "everyone-out": "The last cards tied, so nobody has any left.",
        "time-up": "Time is up, and the largest pile wins.",
    }
    seconds_per_round = SECONDS_PER_ROUND
    reveal_time_factor = 2

    def _begin(self) -> None:
        self.rounds: tuple[Round, ...] = ()
        self.said: tuple[Announcement, ...] = ()
        self._speakers: tuple[int, ...] = ()
        self._moves: tuple[Move, ...] = ()
        self._begin_round(0)

    @property
    def mid_round(self) -> bool:
        return bool(self.said)

    @property
    def at_move_limit(self) -> bool:
        return not self.rules.minutes and len(self.rounds) >= MOST_ROUNDS

    def view(self, seat: int | None) -> ChallengeView:
        """Return a seat's view. Only the leader holds a card until the first call is made."""
        drawn = self._speakers if self.said else self._speakers[:1]
        return ChallengeView(
            self.piles[seat][0].card if seat is not None and seat in drawn else None,
            self._moves if seat == self.turn else (),
            self.turn,
            self.said[-1].item if self.said else None,
            self._rank_to_beat,
            self.said,
            self._speakers,
            self._pile_sizes,
            len(self.pot),
            self.rounds,
            self.rules,
        )

    def refusal(self, seat: int, move: Move) -> str | None:
        if seat != self.turn:
            return self._why_not_this_seat(seat)
        if move in self._moves:
            return None
        if move == DECLARE:
            return "The leader must call an item."
        if not (item := self.deck.item(str(move))):
            return not_an_item(move, self.deck)
        rank, priority = self.piles[seat][0].rank, self.deck.priority
        if rank <= self._rank_to_beat:
            whose = "the leader's card" if self._above_leader else "the card that set the current item"
            own, to_beat = priority.levels[rank - 1], priority.levels[self._rank_to_beat - 1]
            return (
                f"To overrule, a card needs a higher {in_a_sentence(priority.label)} than {whose}. "
                f"{priority.label} {own} is not higher than {to_beat}."
            )
        return f"{item.label} is unknown on this card, and an unknown value cannot be called."

    def _apply(self, seat: int, move: Move) -> None:
        held = self.piles[seat][0]
        item, rank = (self.said[-1].item, None) if move == DECLARE else (str(move), held.rank)
        if rank is not None and not (self.said and self._above_leader):
            self._rank_to_beat = rank
        self.said += (Announcement(seat, item, held.printed[item], rank),)
        if len(self.said) == len(self._speakers):
            self._settle(item)
        else:
            self.turn = self._speakers[len(self.said)]
            held = self.piles[self.turn][0]
            self._moves = (DECLARE, *held.known) if held.rank > self._rank_to_beat else (DECLARE,)

    def check_clock(self) -> None:
        minutes = self.rules.minutes
        if minutes and not self.said and self.clock(len(self.rounds)) >= minutes * 60:
            self.stop("time-up")

    def stop(self, ending: str) -> None:
        if self.said:
            raise IllegalMove(f"round {len(self.rounds) + 1}: it must be finished before the game ends.")
        super().stop(ending)

    def to_record(self) -> dict[str, object]:
        unfinished = OpenRound(calls=_calls(self.said), spoken=len(self.said))
        return {
            "house_rules": asdict(self.rules),
            "rounds": [_calls(finished.said) for finished in self.rounds],
            **({"open_round": unfinished} if self.said else {}),
            "time_up": self.outcome is not None and self.outcome.ending in ("time-up", "round-limit"),
        }

    def replay(self, written: RecordFields) -> None:
        for calls in written["rounds"]:
            self._replay_round(calls, len(self._speakers))
        if unfinished := written.get("open_round"):
            place = f"round {len(self.rounds) + 1}"
            spoken = unfinished["spoken"]
            self._replay_round(unfinished["calls"], spoken)
            if len(self.said) != spoken:
                raise IllegalMove(f"{place}: {spoken} players cannot have spoken in this open round.")

    def _replay_round(self, calls: list[Call], speakers: int) -> None:
        """Play the calls. Those of the first `speakers` players who made none only said their value."""
        number, order = len(self.rounds) + 1, self._speakers
        if self.outcome:
            raise IllegalMove(f"round {number}: the game was already over, and no round can follow its end.")
        if not calls:
            raise IllegalMove(f"round {number}: the leader, seat {order[0]}, must call an item.")
        spoken = 0
        for call in calls:
            seat = call["seat"]
            place = f"round {number}, seat {seat} calls {shortened(call['item'])}"
            if seat in order[:spoken]:
                raise IllegalMove(
                    f"{place}: players speak once each, clockwise, and this seat's turn has passed."
                )
            if spoken == len(order):
                raise IllegalMove(f"{place}: this seat is out or not at the table, so it cannot call.")
            if call["item"] == DECLARE:
                raise IllegalMove(
                    f"{place}: a record lists only the items that were called, by the leader or to overrule."
                )
            while spoken and seat in order[spoken + 1 :]:
                self.play(order[spoken], DECLARE)
                spoken += 1
            self._replay_move(seat, call["item"], place)
            spoken += 1
        for seat in order[spoken:speakers]:
            self.play(seat, DECLARE)

    @property
    def _above_leader(self) -> bool:
        return self.rules.impose == "above-leader"

    def _settle(self, item: str) -> None:
        speakers = self._speakers
        played = [self.piles[seat].popleft() for seat in speakers]
        strengths = [held.strengths[item] for held in played]
        # Ties are not transitive (a year ties with all its months), so try the best card against each.
        best = strengths.index(max(strengths))
        winner = speakers[best] if all(map(strengths.pop(best).beats, strengths)) else None
        pot_taken = 0 if winner is None else len(self.pot)
        self.rounds += (Round(self.said, tuple([held.card for held in played]), item, winner, pot_taken),)
        self.pot += played
        if winner is not None:
            self._take_pot(winner)
        if self.rules.lead == "clockwise":
            self._begin_round(speakers[0] + 1)
        else:
            self._begin_round(speakers[0] if winner is None else winner)
        self.check_clock()

    def _take_pot(self, seat: int) -> None:
        self.piles[seat] += self.pot
        self.pot = []

    def _begin_round(self, preferred_leader: int) -> None:
        piles = self.piles
        clockwise = (*range(preferred_leader, len(piles)), *range(preferred_leader))
        speakers = tuple([seat for seat in clockwise if piles[seat]])
        if len(speakers) == 1:
            self._take_pot(speakers[0])
        self.said = ()
        self._rank_to_beat = 0
        self._pile_sizes = tuple(map(len, piles))
        if len(speakers) > 1:
            self._speakers = speakers
            self.turn = speakers[0]
            self._moves = piles[self.turn][0].known
        else:
            self._end(speakers or self._speakers, "last-player" if speakers else "everyone-out")

    def _end(self, winners: Iterable[int], ending: str) -> None:
        super()._end(winners, ending)
        self._speakers = ()
        self._moves = ()

    def _why_not_this_seat(self, seat: int) -> str:
        if self.outcome:
            return "The game is already over."
        if not 0 <= seat < len(self.piles):
            return f"There is no seat {seat}. The seats are 0 to {len(self.piles) - 1}."
        if seat not in self._speakers:
            return "A player with no cards is out, and cannot call."
        if not self.said:
            return f"The leader calls first, and seat {self.turn} leads this round."
        if seat in self._speakers[: len(self.said)]:
            return "Players speak once each, clockwise from the leader, and this seat's turn has passed."
        return f"Players speak clockwise from the leader, and it is the turn of seat {self.turn}."


def _calls(said: Iterable[Announcement]) -> list[Call]:
    return [Call(seat=each.seat, item=each.item) for each in said if each.rank is not None]


GAME = NatureChallenge
