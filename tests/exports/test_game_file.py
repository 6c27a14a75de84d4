"""game.html, opened from a file: address as a pupil opens it."""

import json
import re
import socket
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from deckbuilder.core.settings import Settings
from deckbuilder.deck.cards import Picture, Source, TextCard
from deckbuilder.exports import game_bundle
from deckbuilder.exports.job import export_deck
from tests.game.tables import own_deck, replay
from tests.playroom.fixtures import browser, device  # noqa: F401
from tests.playroom.playing import AWAITS_A_PERSON, PHONE, READY, expect, turns
from tests.printing.reading import bundled_deck
from tests.support import deck_of

MARKUP = "</script><!--<img src=x onerror=alert(1)> {data} &amp;"


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    """Own items and ranking, a photograph that compresses badly, and a teacher's private details."""
    folder = tmp_path_factory.mktemp("teacher.one")
    Image.frombytes("RGB", (300, 200), Random(1).randbytes(180_000)).save(folder / "private photo.png")
    own = own_deck(items=3, levels=4, size=6)
    first = replace(
        own.cards[0],
        common_name="<b>Bold</b> beetle",
        fact=MARKUP,
        picture=Picture("private photo.png", author="A. Author", licence="CC BY 4.0"),
        sources={"mass": Source("teacher", "class 7b.xlsx", note="Ask teacher.one@example.org")},
        listed_as="a private spelling",
    )
    cards = (first, *own.cards[1:], TextCard("cut", "event", "Funding cut", "Miss a turn."))
    return replace(own, title=MARKUP, cards=cards, folder=folder, made_from="../class 7b.xlsx")


@pytest.fixture(scope="module")
def file(deck):
    settings = Settings(deck.folder, language="es", lead="clockwise", minutes=5)
    return export_deck(deck, settings, "html").path


@pytest.fixture
def page(device, file):  # noqa: F811
    opened = device(file.as_uri(), **PHONE)
    opened.locator(READY).wait_for()
    return opened


def press(page, name):
    page.locator(READY).wait_for()
    page.get_by_role("button", name=name, exact=True).click()


def stored(page):
    return page.evaluate("[{...localStorage}, {...sessionStorage}, document.cookie]")


def play_by_keyboard(page):
    phases = set()
    for step in turns(page):
        phases.add(step.partition("-")[2])
        page.locator("[data-main]").last.press("Enter")
    expect(page.locator(".winner .standings")).to_be_visible()
    return phases


def test_starter_is_under_one_and_a_half_megabytes(tmp_path):
    assert export_deck(bundled_deck("starter"), Settings(tmp_path), "html").path.stat().st_size < 1_500_000


def test_nothing_private_is_in_it(deck, file):
    text = re.sub(r"base64,[\w+/=]+", "", file.read_text("utf-8"))
    private = [
        "teacher.one",
        "example.org",
        "class 7b",
        "private photo",
        "private spelling",
        str(deck.folder),
    ]
    assert [words for words in private if words in text] == []


def test_a_deck_with_nothing_to_play_says_so(tmp_path):
    report = export_deck(deck_of(TextCard("cut", "event", "Funding cut")), Settings(tmp_path), "html")
    assert "browsed but not played" in report.problems[0]


def test_a_heavy_file_is_reported(deck, tmp_path, monkeypatch):
    def is_reported():
        return any("smaller deck" in each for each in export_deck(deck, Settings(tmp_path), "html").problems)

    assert not is_reported()
    monkeypatch.setattr("deckbuilder.exports.game_file.HEAVY_BYTES", 50_000)
    assert is_reported()


def test_a_module_that_cannot_be_bundled_is_refused(monkeypatch):
    monkeypatch.setitem(game_bundle._FILES, "odd.js", b"export default 1;\n")
    with pytest.raises(ValueError, match=r"odd\.js cannot be bundled: export default"):
        game_bundle.script("odd.js")


def test_the_deck_and_credits_can_be_read_and_stay_text(page):
    expect(page.locator("h1")).to_have_text(MARKUP)
    press(page, "Cartas")
    press(page, "<b>Bold</b> beetle")
    expect(page.locator(".close-up")).to_contain_text(MARKUP)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".close-up")).to_contain_text("Mass: 2,5 kg")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Exemplum c1")).to_be_focused()
    expect(page.get_by_role("button", name="Funding cut")).to_be_visible()
    page.locator("nav").get_by_role("button", name="Créditos").click()
    for credit in ("PhyloGenome", "OpenMoji", "Fira Sans", "<b>Bold</b> beetle: A. Author, CC BY 4.0"):
        expect(page.locator(".credits")).to_contain_text(credit)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert stored(page) == [{}, {}, ""]


def test_its_policy_allows_only_what_is_inside_it(page):
    policy = page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    sources = {source for rule in policy.split("; ") for source in rule.split()[1:] if "sha256" not in source}
    assert policy.startswith("default-src 'none';")
    assert sources == {"'none'", "data:", "'script'"}


def test_its_policy_stops_a_request(browser, file):  # noqa: F811
    page = browser.new_page()
    page.goto(file.as_uri())
    with socket.create_server(("127.0.0.1", 0)) as listener:
        refused = page.evaluate(
            """address => new Promise((resolve) => {
              addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
              fetch(address, {signal: AbortSignal.timeout(5000)}).catch(() => setTimeout(resolve, 2000));
            })""",
            f"http://127.0.0.1:{listener.getsockname()[1]}/",
        )
    page.close()
    assert refused == "connect-src"


def test_two_people_and_a_bot_play_to_the_end_through_a_reload(page, deck):
    press(page, "Persona")
    page.get_by_role("textbox").first.fill("<i>Student One")
    page.get_by_role("button", name="Darwin").click()
    page.locator("[data-key=deal]").click()
    page.get_by_role("button", name="Soy <i>Student One").click()
    expect(page.locator("#stage")).to_have_attribute("data-step", "0-move")
    page.reload()
    # Whoever reloads may not be the one who was holding the card.
    expect(page.locator(AWAITS_A_PERSON)).to_have_attribute("data-step", "0-pass")
    expect(page.locator(".front")).to_have_count(0)
    (kept,) = stored(page)[0].values()
    record = json.loads(kept)["record"]
    assert record["house_rules"] == {"impose": "above-current", "lead": "clockwise", "minutes": 5}
    assert (record["seconds"] > 0, len(replay(record, deck).piles)) == (True, 3)
    assert play_by_keyboard(page) == {"pass", "move", "reveal"}
    assert stored(page) == [{}, {}, ""]


def test_a_game_waits_in_the_lobby_unless_it_is_damaged_or_of_other_figures(page):
    page.locator("[data-key=deal]").click()
    page.locator(AWAITS_A_PERSON).wait_for()
    press(page, "Nueva partida")
    press(page, "Volver a tu partida")
    page.locator(AWAITS_A_PERSON).wait_for()
    press(page, "Nueva partida")
    page.locator(".lobby").wait_for()
    ((key, kept),) = stored(page)[0].items()

    def reload_with(text):
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])
        page.reload()
        page.locator(".lobby").wait_for()

    for text in ("{", kept.replace('"digest":"', '"digest":"0')):
        reload_with(text)
        expect(page.get_by_role("button", name="Volver a tu partida")).to_have_count(0)
    reload_with(kept.replace('"rounds":[]', '"rounds":[[{"seat":0,"item":"wings"}]]'))
    press(page, "Volver a tu partida")
    expect(page.locator("#trouble")).to_contain_text("Esa partida ya no está")
    assert stored(page) == [{}, {}, ""]


def test_a_game_that_the_first_release_stored_is_resumed(page):
    page.locator("[data-key=deal]").click()
    step = page.locator(AWAITS_A_PERSON).get_attribute("data-step")
    press(page, "Nueva partida")
    page.locator(".lobby").wait_for()
    # That release kept one game, under this key and with no time.
    page.evaluate("""() => {
      const { digest, record } = JSON.parse(Object.values(localStorage)[0]);
      localStorage.clear();
      localStorage.setItem("deckbuilder game in progress", JSON.stringify({ digest, record }));
    }""")
    page.reload()
    press(page, "Volver a tu partida")
    expect(page.locator(AWAITS_A_PERSON)).to_have_attribute("data-step", step)


def test_no_other_tab_or_deck_erases_an_unfinished_game(page, file):
    def step_of(tab):
        return tab.locator(AWAITS_A_PERSON).get_attribute("data-step")

    def new_tab(address):
        tab = page.context.new_page()
        tab.goto(address)
        return tab

    page.locator("[data-key=deal]").click()
    dealt = step_of(page)
    newer = new_tab(page.url)
    press(newer, "Volver a tu partida")
    newer.locator(f"{AWAITS_A_PERSON} [data-main]").click()
    reached = newer.locator(f'{AWAITS_A_PERSON}:not([data-step="{dealt}"])').get_attribute("data-step")
    newer.close()
    # Other figures give another digest, and change nothing else that bears on storage.
    other = file.with_name("other.html")
    other.write_text(re.sub(r'("digest": ?")', r"\g<1>0", file.read_text("utf-8")), "utf-8")
    second_deck = new_tab(other.as_uri())
    second_deck.locator(f"{READY} [data-key=deal]").click()
    step_of(second_deck)
    page.reload()
    assert (step_of(page), len(stored(page)[0])) == (reached, 2)


def test_on_a_narrow_phone_deal_covers_nothing(page):
    page.set_viewport_size({"width": 320, "height": 568})
    adders, deal = (page.locator(part).bounding_box() for part in (".adders", "[data-key=deal]"))
    assert adders["y"] + adders["height"] <= deal["y"]


def test_timeline_is_played_to_the_end_in_a_frame_that_refuses_storage_and_forms(device, file):  # noqa: F811
    frame = '<iframe sandbox="allow-scripts" src="game.html" width="900" height="650"></iframe>'
    file.with_name("course.html").write_text(frame)
    inner = device(f"{file.parent.as_uri()}/", "course.html").frame_locator("iframe")
    inner.locator(READY).wait_for()
    assert (
        inner.locator("body").evaluate("() => { try { localStorage } catch { return 'refused' } }")
        == "refused"
    )
    inner.get_by_role("radio").last.check()
    inner.locator("[data-key=deal]").click()
    assert play_by_keyboard(inner) == {"move", "reveal"}


def test_where_no_script_runs_it_tells_an_ipad_what_to_do(browser, file):  # noqa: F811
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        expect(page.locator("#unable")).to_contain_text("En un iPad o iPhone")
        expect(page.locator("#unable")).to_contain_text("deckbuilder host")
