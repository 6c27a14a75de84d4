"""This module holds what games share: moves, outcomes, house rules and the deal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self, TypeVar

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import shortened
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import Item

MOST_PLAYERS = 8

# Each game says what its moves mean: an item's key, say, or a place in a row.
Move = str | int

# Given the number of finished rounds, the seconds played so far.
Clock = Callable[[int], float]
# What a round is assumed to take where nobody is there to take it.
SECONDS_PER_ROUND = 20

Dealt = TypeVar("Dealt")


class TooFewCards(DeckbuilderError):
    """The deck has so few cards that somebody would be dealt nothing."""


class IllegalMove(DeckbuilderError):
    """The rules refuse a move. The error's text names the rule, and the game is unchanged."""


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    # A key of the game's `endings`.
    ending: str


@dataclass(frozen=True)
class HouseRules:
    """The house rules are named as in deck.toml. Zero minutes is no time limit."""

    # A game heeds only those that its `options` name.
    impose: str = "above-current"
    lead: str = "winner"
    minutes: float = 15

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        return cls(settings.impose, settings.lead, settings.minutes)

    @property
    def time_limit(self) -> str:
        return "1 minute" if self.minutes == 1 else f"{self.minutes:g} minutes"


USUAL_RULES = HouseRules()


def not_an_item(key: Move, deck: Deck) -> str:
    return message("games.no_such_item", name=shortened(str(key)), choices=[item.key for item in deck.items])


def item_of(deck: Deck, key: str) -> Item:
    if item := deck.item(key):
        return item
    raise DeckbuilderError(not_an_item(key, deck))


def in_a_sentence(label: str) -> str:
    """Return a label for use inside a sentence: Genome size loses its capital, and GC content keeps it."""
    return label.lower() if label[1:].islower() else label


def simulated_clock(rounds: int) -> float:
    return rounds * SECONDS_PER_ROUND


def stopped_clock(rounds: int) -> float:
    return 0


def deal(cards: Sequence[Dealt], players: int, random: Random, item_label: str = "") -> list[list[Dealt]]:
    """Deal equal shuffled piles, top card first, leaving out the rest. An error names `item_label`."""
    if len(cards) < players:
        key = "games.too_few_with_item" if item_label else "games.too_few_cards"
        seated = message("counts.player", count=players)
        shortage = message(key, count=len(cards), item=item_label, players=seated)
        raise TooFewCards(
            joined([shortage, message("games.fewer_players" if len(cards) > 1 else "games.add_species")])
        )
    shuffled = list(cards)
    random.shuffle(shuffled)
    size = len(shuffled) // players
    return [shuffled[seat * size : (seat + 1) * size] for seat in range(players)]
