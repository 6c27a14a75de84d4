"""The registry names every game's folder, and imports a folder's modules when they are first needed.

rules.py      GAME is the game's subclass of `Game`.
bots.py       BOTS maps a level to a class that is given the deck. A missing level plays at random.
terminal.py   SCREEN is its subclass of `TerminalScreen`.
browser.py    view_fields(game, view, before, cards) returns what it adds to a browser's view of the table.
              During a reveal, `before` is an onlooker's view from before the last move.
static/       js/play/FOLDER.js draws that view, and css/FOLDER.css styles it.
              js/twin/FOLDER.js, if there is one, plays the game in game.html.
"""

from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, Protocol

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import shortened
from deckbuilder.deck.decks import Deck
from deckbuilder.game.base import Game, View
from deckbuilder.game.rules import Move
from deckbuilder.languages.language import Language

# The first is the default, whose rules are printed in full.
FOLDERS = ("challenge", "timeline")
LEVELS = ("random", "sensible", "strong")


class Bot(Protocol):
    def choose(self, view: Any, random: Random) -> Move:
        """Return a legal move, given the view of the seat whose turn it is."""


class RandomBot:
    def choose(self, view: View, random: Random) -> Move:
        return random.choice(view.moves)


def game_module(folder: str, name: str) -> ModuleType:
    return import_module(f"{__package__}.{folder}.{name}")


def static_folder(folder: str) -> Path:
    return Path(__file__).parent / folder / "static"


_CLASSES: list[type[Game[View]]] = [game_module(folder, "rules").GAME for folder in FOLDERS]
GAMES = {game.name: game for game in _CLASSES}
DEFAULT_GAME = next(iter(GAMES))


def game_named(name: str, where: str = "") -> type[Game[View]]:
    if name not in GAMES:
        raise DeckbuilderError(
            joined([where, message("games.no_such_game", name=shortened(name), choices=list(GAMES))], ": ")
        )
    return GAMES[name]


def new_bot(game: str, level: str, deck: Deck) -> Bot:
    """Return a bot for one seat of one game."""
    bots = game_module(GAMES[game].folder, "bots").BOTS
    return bots[level](deck) if level in bots else RandomBot()


def short_rules(language: Language) -> list[tuple[str, str]]:
    """Return a heading and a paragraph for each game but the first, for the rules card and sheet."""
    words = language.phrases("rules")
    return [(words[f"{folder}_heading"], words[folder]) for folder in FOLDERS[1:]]
