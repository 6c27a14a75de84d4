"""This module writes a game down as a record, and runs a record through the engine again."""

import datetime
import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from deckbuilder.core import documents, limits, schema
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.text import did_you_mean, shortened
from deckbuilder.deck.decks import Deck
from deckbuilder.game.base import Game, View
from deckbuilder.game.pack import PlayingCard, ids_of, playing_cards
from deckbuilder.game.registry import game_named
from deckbuilder.game.rules import HouseRules, IllegalMove, not_an_item

FORMAT = 1
FOLDER = "games"
FIGURES_CHANGED = (
    "The deck's figures have changed since this game was played, so its rounds may end differently."
)
# The endings that moves alone do not show, by the field that is true. The first prevails.
_STOPS = {"round_limit": "round-limit", "stopped": "stopped", "time_up": "time-up"}


class Record:
    """A record is a saved game's document, checked against the schema. `where` names it in messages."""

    def __init__(self, document: Any, where: str = "The record") -> None:
        documents.refuse_newer_format(document, FORMAT, where)
        schema.require_valid(document, "record", where)
        self.where, self.document = where, document
        self.game = game_named(document["game"], where)
        try:
            self._moves: object = msgspec.convert(document, self.game.record_fields, strict=False)
        except msgspec.ValidationError as error:
            raise DeckbuilderError(f"{where} needs mending:", [str(error)]) from None
        self.piles: list[list[str]] = document["piles"]
        self.rules = HouseRules(**document.get("house_rules", {}))
        self.item: str | None = document["item"] if "item" in self.game.options else None
        # Both are empty in a record that does not say who played.
        self.seats: tuple[str, ...] = tuple(document.get("seats", ()))
        self.names: tuple[str, ...] = tuple(document.get("names", ()))

    def replay(self, deck: Deck) -> Game[View]:
        """Return the game as the record leaves it. Every move is checked as it was in play."""
        game = self.game(self._dealt(deck), self.rules, deck=deck, item=self.item)
        try:
            game.replay(self._moves)
            for field, ending in _STOPS.items():
                if self.document.get(field) and ending in game.endings:
                    game.stop(ending)
        except IllegalMove as error:
            cause = f" {FIGURES_CHANGED}" if self.figures_changed(game) else ""
            raise IllegalMove(f"{self.where}, {error}{cause}") from None
        return game

    def figures_changed(self, game: Game[View]) -> bool:
        """Return whether the replayed game's figures are no longer those that it was played with."""
        return self.document.get("figures") not in (None, _figures_digest(game))

    def _dealt(self, deck: Deck) -> list[list[PlayingCard]]:
        wanted = {id for pile in self.piles for id in pile}
        cards = playing_cards((card for card in deck.species if card.id in wanted), deck)
        pack = {held.card.id: held for held in cards}
        if problems := self._deal_problems(pack, deck):
            raise DeckbuilderError(
                f"{self.where} cannot be played with this deck. Mend its piles, or name the right deck:",
                problems,
            )
        return [[pack[id] for id in pile] for pile in self.piles]

    def _deal_problems(self, pack: Mapping[str, PlayingCard], deck: Deck) -> list[str]:
        if self.item is not None and not deck.item(self.item):
            return [not_an_item(self.item, deck)]
        ids, seen = {card.id for card in deck.cards}, set()
        problems = [problem] if (problem := self.game.deal_problem(self.piles)) else []
        for field, listed in (("seats", self.seats), ("names", self.names)):
            if listed and len(listed) != len(self.piles):
                problems.append(f"there are {len(self.piles)} piles but {len(listed)} {field}")
        for seat, id in ((seat, id) for seat, pile in enumerate(self.piles) for id in pile):
            here = f'seat {seat}: "{shortened(id)}"'
            if id in seen:
                problems.append(f"{here} is dealt twice.")
            elif id not in ids:
                # Suggestions are slow, and a record of another deck would ask for one a card.
                problems.append(f"{here} is not in the deck.{did_you_mean(id, ids) if not problems else ''}")
            elif id not in pack:
                problems.append(f"{here} is not a Species card with a figure, and only those are dealt.")
            elif self.item and self.item not in pack[id].known:
                problems.append(f"{here} has {self.item} unknown, so {self.game.title} leaves it out.")
            seen.add(id)
            if len(problems) >= schema.MOST_PROBLEMS:
                break
        return problems


def document_of(game: Game[View]) -> dict[str, Any]:
    """Return a record of the deal and the moves so far."""
    ending = game.outcome and game.outcome.ending
    return {
        "format": FORMAT,
        "game": game.name,
        "figures": _figures_digest(game),
        "piles": [ids_of(pile) for pile in game.dealt],
        **game.to_record(),
        **{field: True for field, stop in _STOPS.items() if stop == ending},
    }


def new_record_path(out_folder: Path, game: str) -> Path:
    """Return an unused path, even where a class starts games in one shared folder at the same moment."""
    started = datetime.datetime.now().strftime("%Y%m%d-%H%M")
    # Short, so that the command to resume fits on one line of a console.
    kind = game.rpartition("-")[2]
    while True:
        path = out_folder / FOLDER / f"{kind}-{started}-{os.urandom(3).hex()}.json"
        if not path.exists():
            return path


def deck_copy(record: Path) -> Path:
    """Return the path of a game's own copy of the deck, with which it replays whatever is edited later."""
    return record.parent / "decks" / record.name


def played_deck(record: Path, todays: Path) -> Path:
    """Return the path of the game's own deck, or today's for a record that has none."""
    return deck_copy(record) if deck_copy(record).exists() else todays


def read_record(path: Path) -> Any:
    """Return a record's document, which `Record` then checks."""
    return documents.read_json(path, limits.RECORD_BYTES)


def _figures_digest(game: Game[View]) -> str:
    """Return a digest that changes whenever a dealt card prints another figure or level."""
    figures = (
        f"{held.rank} {strength.low:f} {strength.high:f}"
        for pile in game.dealt
        for held in pile
        for strength in held.strengths.values()
    )
    return hashlib.sha256("\n".join(figures).encode()).hexdigest()[:16]
