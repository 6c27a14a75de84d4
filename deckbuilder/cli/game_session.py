"""This module runs a match in a terminal, saving it as it goes, and retells a recorded one."""

from pathlib import Path
from typing import Any

from deckbuilder.core.documents import write_json
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.game.base import Game, View
from deckbuilder.game.match import Match
from deckbuilder.game.registry import game_module
from deckbuilder.game.screens import TerminalScreen
from deckbuilder.terminal.screen import QuitRequested, Screen


def play_match(match: Match, path: Path) -> bool:
    """Play until the game ends (True) or the players leave (False). Either way it is saved."""
    screen, game = Screen(), match.game
    table = _game_screen(screen, match)
    match.showing_result = False
    # Ctrl-C can land in the middle of a move, so what gets saved is always taken between moves.
    write_json(path, checkpoint := match.record())
    try:
        table.welcome()
        if match.people_playing:
            screen.say("Type your choice and press Enter. Q saves the game and stops.", "dim")
            screen.hold("Press Enter to start.")
        match.check_clock()
        while game.turn is not None:
            watched = bool(match.people_playing)
            table.before_move()
            if match.bot_to_move:
                if watched:
                    screen.let_bot_think()
                match.play_bot()
            else:
                match.play(game.turn, table.ask_move(game.turn))
            if watched:
                _save_move(checkpoint := match.record(), path, screen)
            table.after_move()
            if watched and not (match.people_playing or game.outcome):
                screen.hold("Only bots are left. Press Enter to see who wins.")
            match.check_clock()
    except (QuitRequested, KeyboardInterrupt):
        screen.say()
        # Thinking time counts. What bots played alone since the checkpoint is played again.
        if match.people_playing:
            checkpoint["seconds"] = round(match.seconds, 1)
        write_json(path, checkpoint)
        return False
    write_json(path, match.record())
    table.show_standing()
    return True


def retell(game: Game[View], document: Any) -> None:
    """Print every move of a replayed game, and where it stands. A record need not say who played."""
    match = Match.around(game, document, lambda: 0)
    if not (document.get("seats") or document.get("names")):
        match.names = tuple(f"Seat {seat}" for seat in range(len(game.piles)))
    table = _game_screen(Screen(), match)
    table.retell()
    table.show_standing()


def _save_move(record: dict[str, Any], path: Path, screen: Screen) -> None:
    """Save before anyone sees what a move led to, so that closing the window cannot take it back."""
    try:
        write_json(path, record)
    except DeckbuilderError as error:
        screen.say(f"The game goes on, but this move is not saved yet. {error}", "dim")


def _game_screen(screen: Screen, match: Match) -> TerminalScreen[Any]:
    table: TerminalScreen[Any] = game_module(match.game.folder, "terminal").SCREEN(screen, match)
    return table
