"""A game's terminal.py and browser.py are written against the interfaces in this module."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, Protocol, TypeVar, cast

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.game.base import Game, View
from deckbuilder.game.match import Match
from deckbuilder.game.rules import Move
from deckbuilder.terminal.drawing import with_verb
from deckbuilder.terminal.screen import Screen

Shown = TypeVar("Shown", bound=Game[View])


class CardViews(Protocol):
    """A browser view gets its cards from this, with their pictures and in the deck's language."""

    def face_up(self, card: SpeciesCard) -> Mapping[str, object]: ...
    def concealed(self, card: SpeciesCard) -> Mapping[str, object]: ...
    def translated_figure(self, item: str, figure: str) -> str: ...


class TerminalScreen(ABC, Generic[Shown]):
    """A terminal screen shows one game and asks for people's moves. It never makes one."""

    def __init__(self, screen: Screen, match: Match) -> None:
        self._screen, self._match, self._names = screen, match, match.names
        self._game = cast(Shown, match.game)
        # The round or the turn whose heading was drawn last.
        self._on_screen: int | None = None

    @abstractmethod
    def welcome(self) -> None: ...

    @abstractmethod
    def before_move(self) -> None: ...

    @abstractmethod
    def ask_move(self, seat: int) -> Move: ...

    @abstractmethod
    def after_move(self) -> None:
        """Tell what the move led to, and leave people time to read it."""

    @abstractmethod
    def show_piles(self) -> None: ...

    @abstractmethod
    def retell(self) -> None:
        """Print every move so far."""

    def show_standing(self) -> None:
        """Print the piles, and who won if the game is over."""
        outcome = self._game.outcome
        self._screen.heading("Game over" if outcome else "The game is not over")
        self.show_piles()
        if outcome:
            *others, last = (self._names[seat] for seat in outcome.winners)
            shared = f"{', '.join(others)} and {last} share the win"
            result = shared if others else f"{with_verb(last, 'wins')} the game"
            self._screen.say(self._game.endings[outcome.ending])
            self._screen.say(f"*** {result}! ***", "bold green")
