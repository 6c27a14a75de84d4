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
from deckbuilder.game.pack import PlayingCard, ids_of, pack_of
from deckbuilder.game.registry import game_named
from deckbuilder.game.rules import HouseRules, IllegalMove, not_an_item

FORMAT = 1
FOLDER = "games"
FIGURES_CHANGED = (
    "The deck's figures have changed since this game was played, so its rounds may end differently."
)
# The endings that moves alone do not show, by the field that is true. The first prevails.
_STOPS = {"round_limit": "round-limit", "stopped": "stopped", "time_up": "time-up"}


def replay(document: Any, deck: Deck, where: str = "The record") -> Game[View]:
    """Return the game as a record leaves it, checking every move. `where` names the record in messages."""
    documents.refuse_newer_format(document, FORMAT, where)
    schema.require_valid(document, "record", where)
    kind = game_named(document["game"], where)
    try:
        moves: object = msgspec.convert(document, kind.record_fields, strict=False)
    except msgspec.ValidationError as error:
        raise DeckbuilderError(f"{where} needs mending:", [str(error)]) from None
    item = document["item"] if "item" in kind.options else None
    pack = {held.card.id: held for held in pack_of(deck)}
    if problems := _deal_problems(document, kind, item, pack, deck):
        advice = "Mend its piles, or name the right deck:"
        raise DeckbuilderError(f"{where} cannot be played with this deck. {advice}", problems)
    piles = [[pack[id] for id in pile] for pile in document["piles"]]
    game = kind(piles, HouseRules(**document.get("house_rules", {})), deck=deck, item=item)
    try:
        game.replay(moves)
        for field, ending in _STOPS.items():
            if document.get(field) and ending in game.endings:
                game.stop(ending)
    except IllegalMove as error:
        cause = f" {FIGURES_CHANGED}" if figures_changed(document, game) else ""
        raise IllegalMove(f"{where}, {error}{cause}") from None
    return game


def figures_changed(document: Any, game: Game[View]) -> bool:
    """Return whether a replayed game's figures are no longer those that it was played with."""
    return document.get("figures") not in (None, _figures_digest(game))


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
    """Return a record's document, which `replay` then checks."""
    return documents.read_json(path, limits.RECORD_BYTES)


def _deal_problems(
    document: Any, kind: type[Game[View]], item: str | None, pack: Mapping[str, PlayingCard], deck: Deck
) -> list[str]:
    if item is not None and not deck.item(item):
        return [not_an_item(item, deck)]
    piles, ids, seen = document["piles"], {card.id for card in deck.cards}, set()
    problems = [problem] if (problem := kind.deal_problem(piles)) else []
    for field in ("seats", "names"):
        if document.get(field) and len(document[field]) != len(piles):
            problems.append(f"there are {len(piles)} piles but {len(document[field])} {field}")
    for seat, id in ((seat, id) for seat, pile in enumerate(piles) for id in pile):
        here = f'seat {seat}: "{shortened(id)}"'
        if id in seen:
            problems.append(f"{here} is dealt twice.")
        elif id not in ids:
            # Suggestions are slow, and a record of another deck would ask for one a card.
            problems.append(f"{here} is not in the deck.{did_you_mean(id, ids) if not problems else ''}")
        elif id not in pack:
            problems.append(f"{here} is not a Species card with a figure, and only those are dealt.")
        elif item and item not in pack[id].known:
            problems.append(f"{here} has {item} unknown, so {kind.title} leaves it out.")
        seen.add(id)
        if len(problems) >= schema.MOST_PROBLEMS:
            break
    return problems


def _figures_digest(game: Game[View]) -> str:
    """Return a digest that changes whenever a dealt card prints another figure or level."""
    figures = (
        f"{held.rank} {strength.low:f} {strength.high:f}"
        for pile in game.dealt
        for held in pile
        for strength in held.strengths.values()
    )
    return hashlib.sha256("\n".join(figures).encode()).hexdigest()[:16]
