"""The game to play alone, which `host` offers to devices that cannot open a file."""

from tests.hosting.school import Caller
from tests.playroom.playing import PHONE, READY, expect, turns


def test_only_a_pupil_gets_it_and_only_between_games(school):
    stranger, pupil = Caller(school.address), school.join("Ana")
    stranger("api/alone", status=401)
    path, name = pupil("api/alone")["address"].lstrip("/"), school.deck.species[0].scientific_name
    assert stranger.ask("alone/other").url == school.address
    assert name in pupil.ask(path).text
    school.teacher("api/class/start", {"table_size": 2})
    assert pupil.ask(path).url == school.address


def test_a_waiting_pupil_plays_alone_in_the_decks_language_and_comes_back(open_school, device):
    school = open_school(language="es", game="timeline", players=2)
    page = device(school.address, f"#{school.room.join_code.code}", **PHONE)
    page.locator(READY).wait_for()
    page.keyboard.type("Ana\n")
    page.locator(f"{READY}:has(.waiting)").get_by_role("button", name="Jugar por mi cuenta").click()
    page.locator(f"{READY} [data-key=deal]").click(timeout=120_000)
    for _ in turns(page):
        page.locator("[data-main]").last.press("Enter")
    expect(page.locator(".winner .standings")).to_be_visible()
    assert not school.room.tables
    page.go_back()
    expect(page.get_by_role("heading", name="dentro, Ana")).to_be_visible()


def test_a_pupil_who_plays_alone_is_brought_back_when_the_class_starts(school, device):
    page = device(school.address, f"#{school.room.join_code.code}", **PHONE)
    page.locator(READY).wait_for()
    page.keyboard.type("Ana\n")
    page.locator(f"{READY}:has(.waiting)").get_by_role("button", name="Play on my own").click()
    page.locator(f"{READY} [data-key=deal]").click(timeout=120_000)
    school.teacher("api/class/start", {"table_size": 2})
    expect(page.get_by_text("Table 1", exact=True)).to_be_attached()
    assert page.url == school.address
