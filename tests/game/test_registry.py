import pytest

from deckbuilder.game.registry import GAMES, game_module
from deckbuilder.game.screens import TerminalScreen
from deckbuilder.languages.language import bundled_phrases
from deckbuilder.playroom.assets import static_files


@pytest.mark.parametrize("game", GAMES.values())
def test_a_game_has_every_part_that_the_front_ends_look_for(game, tmp_path):
    assert issubclass(game_module(game.folder, "terminal").SCREEN, TerminalScreen)
    assert callable(game_module(game.folder, "browser").view_fields)
    assert {f"js/play/{game.folder}.js", f"css/{game.folder}.css"} <= static_files(tmp_path, [game]).keys()
    phrases = {f"{game.folder}_{part}" for part in ("name", "about", "rules")}
    assert phrases | {f"ending_{ending}" for ending in game.endings} <= bundled_phrases("en", "play").keys()


def test_a_page_offers_only_the_games_that_it_is_given(tmp_path):
    script = static_files(tmp_path, [GAMES["timeline"]])["js/play/games.js"].decode()
    assert 'GAMES["timeline"]' in script and "nature-challenge" not in script
