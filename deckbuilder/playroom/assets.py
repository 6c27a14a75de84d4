"""This module gathers the play screens' scripts, styles and fonts, for a server and for game.html."""

import json
from collections.abc import Collection
from importlib.resources import files as package_files
from pathlib import Path

from deckbuilder.game.base import Game, View
from deckbuilder.game.registry import static_folder

STATIC = Path(__file__).parent / "static"
# Python would ask the Windows registry, which often calls a script plain text.
MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def static_files(own_static: Path, games: Collection[type[Game[View]]]) -> dict[str, bytes]:
    """Return by name the files of the play screens, of these games and of `own_static`, as one folder."""
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for folder in (STATIC, *(static_folder(game.folder) for game in games), own_static)
        for path in folder.rglob("*")
        if path.suffix in MEDIA_TYPES
    }
    for game in games:
        files["css/games.css"] += f'@import url("{game.folder}.css");\n'.encode()
        files["js/play/games.js"] += _registration(game).encode()
    return files


def _registration(game: type[Game[View]]) -> str:
    """Return the JavaScript that adds a game to GAMES."""
    declared = {
        "words": game.folder,
        "fewestPlayers": game.fewest_players,
        "options": game.options,
        "fewestCardsWin": game.fewest_cards_win,
    }
    return (
        f'import * as {game.folder} from "./{game.folder}.js";\n'
        f'GAMES["{game.name}"] = {{ ...{json.dumps(declared)}, screen: {game.folder} }};\n'
    )


def font_bytes(style: str) -> bytes:
    return (package_files("fontpkg_fira_sans") / "files" / f"FiraSans-{style}.ttf").read_bytes()
