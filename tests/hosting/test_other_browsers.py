"""The pupils' screens in Firefox and WebKit. A picture of each step is left in the test's folder."""

from dataclasses import replace

import pytest
from PIL import Image

from deckbuilder.core.settings import Settings
from deckbuilder.exports.job import export_deck
from deckbuilder.game.records import read_record
from tests.game.tables import replay
from tests.hosting.school import BRISK
from tests.playroom.engines import ENGINES, Screen
from tests.playroom.playing import READY

pytestmark = pytest.mark.browser
# Desktop windows cannot be as narrow as a phone.
PHONE, IPAD = (500, 860), (1024, 850)
WIDEST_CARD = "return Math.max(...[...document.querySelectorAll('.face')].map((face) => face.offsetWidth))"
GAMES = pytest.mark.parametrize("game", ["nature-challenge", "timeline"])


@pytest.fixture(scope="module", params=ENGINES)
def screen(request, tmp_path_factory):
    with ENGINES[request.param](tmp_path_factory.mktemp("home")) as driver:
        yield Screen(driver)


def play(screen, folder):
    phases = set()
    for step in screen.play_to_the_end():
        if (phase := step.partition("-")[2]) not in phases:
            phases.add(phase)
            # The cards are sized by container units, and collapse where those fail.
            assert screen.driver.execute_script(WIDEST_CARD) > 40
            screen.photograph(folder / f"{phase}.png")
    screen.photograph(folder / "over.png")
    assert "move" in phases
    return screen.find(".winner h2").text


@GAMES
def test_a_pupil_joins_and_plays_a_hosted_game_to_its_end(screen, open_school, tmp_path, game):
    # In Timeline a bot's result has no button, and leaves when its time is up.
    school = open_school(pace=replace(BRISK, reveal=3) if game == "timeline" else BRISK)
    screen.open(f"{school.address}#{school.room.join_code.code}", *PHONE)
    screen.find(f"{READY} input:not(.code)").send_keys("Chloé")
    screen.photograph(tmp_path / "join.png")
    screen.press(f"{READY} form .gold")
    screen.find(".waiting")
    school.teacher("api/class/start", {"table_size": 3, "seed": 1, "game": game})
    heading = play(screen, tmp_path)
    record = read_record(school.room.tables[0].record)
    winners = [record["names"][seat] for seat in replay(record, school.deck).outcome.winners]
    assert ("You win!" if winners == ["Chloé"] else winners[0]) in heading


@GAMES
def test_the_game_file_is_played_to_its_end(screen, deck, tmp_path, game):
    small = replace(deck, cards=deck.cards[:6])
    file = export_deck(small, Settings(tmp_path, game=game, players=2, minutes=4), "html").path
    screen.open(file.as_uri(), *IPAD)
    screen.find(READY)
    screen.photograph(tmp_path / "lobby.png")
    screen.press(f"{READY} [data-key=deal]")
    assert play(screen, tmp_path)


def test_the_buttons_on_a_card_let_its_figures_show(screen, deck, tmp_path):
    screen.open(export_deck(deck, Settings(tmp_path, players=2), "html").path.as_uri(), *IPAD)
    screen.press(f"{READY} [data-key=deal]")
    button = screen.find(f"{READY} button.spot:not([aria-disabled]):last-child")
    screen.photograph(tmp_path / "card.png")
    x, y, width, height = (button.rect[side] for side in ("x", "y", "width", "height"))
    middle = Image.open(tmp_path / "card.png").crop((x + 20, y + 6, x + width - 20, y + height - 6))
    darkest, _ = middle.convert("L").getextrema()
    assert darkest < 100


def test_a_waiting_pupil_opens_the_game_to_play_alone(screen, school, tmp_path):
    screen.open(f"{school.address}#{school.room.join_code.code}", *PHONE)
    screen.find(f"{READY} input:not(.code)").send_keys("Ana")
    screen.press(f"{READY} form .gold")
    screen.find(".waiting")
    screen.photograph(tmp_path / "waiting.png")
    screen.press(f"{READY} .doorway button")
    screen.press(f"{READY} [data-key=deal]")
    assert screen.until(lambda: screen.find(f"{READY} .prompt h2").text) == "You lead. Tap an item."
