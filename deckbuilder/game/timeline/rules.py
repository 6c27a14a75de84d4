"""This module holds the rules of Timeline. docs/rules.md has them in words."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self, TypedDict

from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import STANDARD_ITEMS, Item, Strength
from deckbuilder.game.base import Game
from deckbuilder.game.pack import pack_of, without_figures
from deckbuilder.game.rules import HouseRules, Move, deal, in_a_sentence, item_of

MOST_PLACEMENTS = 2_000
_ROW_ENDS = {"older": ("oldest", "newest"), "larger": ("smallest", "largest"), "more": ("fewest", "most")}


class Placement(NamedTuple):
    """A placement is a card that was tried in a gap, with its figure now revealed."""

    seat: int
    card: SpeciesCard
    position: int
    correct: bool


class TimelineView(NamedTuple):
    """This is all that a seat may know. `card` is the one to be placed, with every figure removed."""

    card: SpeciesCard | None
    moves: tuple[Move, ...]
    turn: int | None
    item: str
    row: tuple[SpeciesCard, ...]
    pile_sizes: tuple[int, ...]
    placements: tuple[Placement, ...]


class RecordedPlacement(TypedDict):
    seat: int
    position: int


class RecordFields(TypedDict):
    item: str
    placements: list[RecordedPlacement]


def row_ends(item: Item) -> tuple[str, str]:
    """Return words for the start and the end of the row, which rises whichever way the item wins."""
    return _ROW_ENDS[item.better] if item in STANDARD_ITEMS else ("lowest", "highest")


def correct_places(row: Sequence[Strength], own: Strength, item: Item) -> range:
    """Return the gaps that leave no card of the row strictly on the wrong side. There is always one."""
    weaker = [index for index, other in enumerate(row) if own.beats(other)]
    stronger = [index for index, other in enumerate(row) if other.beats(own)]
    before, after = (weaker, stronger) if item.more_wins else (stronger, weaker)
    return range(max(before, default=-1) + 1, min(after, default=len(row)) + 1)


class Timeline(Game[TimelineView]):
    name = "timeline"
    title = "Timeline"
    folder = "timeline"
    fewest_players = 1
    move_type = int
    options = ("item",)
    record_fields = RecordFields
    endings: ClassVar = {**Game.endings, "all-placed": "The first to place all their cards wins."}
    fewest_cards_win = True

    @classmethod
    def start(cls, deck: Deck, players: int, random: Random, rules: HouseRules, item: str | None) -> Self:
        """Deal the cards that have the item. By default it is the first of those that most cards have."""
        pack = pack_of(deck)
        known = {each.key: [held for held in pack if each.key in held.known] for each in deck.items}
        item = item or max(known, key=lambda key: len(known[key]))
        label = in_a_sentence(item_of(deck, item).label)
        return cls(deal(known[item], players, random, label), rules, deck=deck, item=item)

    @classmethod
    def deal_problem(cls, piles: Sequence[Sequence[str]]) -> str | None:
        return None if all(piles) else "every player must start with a card"

    def _begin(self) -> None:
        self.item = item_of(self.deck, str(self.chosen_item))
        self.row: tuple[SpeciesCard, ...] = ()
        self.placements: tuple[Placement, ...] = ()
        self._strengths: list[Strength] = []

    @property
    def at_move_limit(self) -> bool:
        return self.moves_made >= MOST_PLACEMENTS

    def view(self, seat: int | None) -> TimelineView:
        """Return a seat's view. Everybody sees which species is to be placed."""
        return TimelineView(
            None if self.turn is None else without_figures(self.piles[self.turn][0].card),
            tuple(range(len(self.row) + 1)) if seat == self.turn and not self.outcome else (),
            self.turn,
            self.item.key,
            self.row,
            tuple(map(len, self.piles)),
            self.placements,
        )

    def refusal(self, seat: int, move: Move) -> str | None:
        """Return the rule that forbids a move, if any. A wrong guess is allowed."""
        if self.outcome:
            return "The game is already over."
        if seat != self.turn:
            return f"Only a wrong card passes the turn, and it is the turn of seat {self.turn}."
        if type(move) is not int or not 0 <= move <= len(self.row):
            return f"The row has no position {shortened(str(move))}. Its positions are 0 to {len(self.row)}."
        return None

    def _apply(self, seat: int, move: Move) -> None:
        position, pile = int(move), self.piles[seat]
        card, strength = pile[0].card, pile[0].strengths[self.item.key]
        correct = position in correct_places(self._strengths, strength, self.item)
        self.placements += (Placement(seat, card, position, correct),)
        if correct:
            pile.popleft()
            self._strengths.insert(position, strength)
            self.row = (*self.row[:position], card, *self.row[position:])
            if not pile:
                self.stop("all-placed")
        else:
            pile.rotate(-1)
            self.turn = (seat + 1) % len(self.piles)

    def position(self) -> dict[str, Any]:
        return super().position() | {"row": [card.id for card in self.row]}

    def to_record(self) -> dict[str, object]:
        tries = [RecordedPlacement(seat=tried.seat, position=tried.position) for tried in self.placements]
        return {"item": self.item.key, "placements": tries}

    def replay(self, written: RecordFields) -> None:
        for number, tried in enumerate(written["placements"], 1):
            self._replay_move(tried["seat"], tried["position"], f"placement {number}, seat {tried['seat']}")


GAME = Timeline
