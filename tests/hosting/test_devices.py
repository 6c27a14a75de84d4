"""A class in a real Chromium, with a browser context for each device."""

import io
import re
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from deckbuilder.game.records import read_record
from tests.game.tables import replay
from tests.hosting.school import BRISK, Caller
from tests.playroom.playing import PHONE, READY, expect

NAMES = ("Ana", "<b>Ben</b>", "Chloé", "Dev")


def projector_of(school, device):
    return device(school.address, f"teacher#{school.teacher.secret}")


def joined(school, device, name):
    page = device(school.address, f"#{school.room.join_code.code}", **PHONE)
    page.locator(READY).wait_for()
    page.keyboard.type(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=f"You are in, {name}!")).to_be_visible()
    return page


def press_on(page):
    """Presses Enter if the game is waiting for this pupil."""
    if page.locator(f"{READY} [data-main]:focus").count():
        page.keyboard.press("Enter")
    else:
        page.wait_for_timeout(20)


def test_four_devices_finish_a_game_through_a_reload_and_a_restart(school, device):
    teacher = projector_of(school, device)
    pupils = [joined(school, device, name) for name in NAMES]
    expect(teacher.get_by_role("heading", name="4 pupils have joined")).to_be_visible()
    seeded = lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": 3})  # noqa: E731
    teacher.route("**/api/class/start", seeded)
    teacher.get_by_role("button", name="Start all tables").click()
    for page in pupils:
        page.locator(".table").wait_for()
        page.keyboard.press("Shift")

    def play_until(reached):
        for page in pupils * 2_000:
            if reached(school.room.tables[0]):
                return
            press_on(page)
        pytest.fail("The game stood still.")

    play_until(lambda table: table.match.game.moves_made >= 2)
    card = pupils[1].locator(".spotlight .front img").get_attribute("alt")
    pupils[1].reload()
    expect(pupils[1].locator(".spotlight .front img")).to_have_attribute("alt", card)
    pupils[1].keyboard.press("Shift")
    play_until(lambda table: table.match.showing_result)
    school.stop()
    expect(pupils[2].get_by_role("alert")).to_contain_text("Trying again")
    school.start()
    expect(pupils[2].get_by_role("alert")).to_be_empty()
    assert school.room.tables[0].match.showing_result
    play_until(lambda table: table.is_over)

    record = read_record(school.room.tables[0].record)
    (winner,) = replay(record, school.deck).outcome.winners
    assert sorted(record["names"]) == sorted(NAMES)
    name = record["names"][winner]
    for page, own in zip(pupils, NAMES, strict=True):
        expect(page.locator(".winner h2")).to_have_text("You win!" if own == name else f"{name} wins!")
    expect(teacher.locator(".won")).to_contain_text(name)


def test_the_projector_invites_with_a_code_that_scans_and_hides_its_secret(school, device):
    zxingcpp = pytest.importorskip("zxingcpp")
    teacher, code = projector_of(school, device), school.room.join_code.code
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(teacher.locator("canvas").screenshot())))
    assert found.text == f"{school.address}#{code}"
    assert school.teacher.secret not in teacher.url + teacher.content()
    teacher.reload()
    expect(teacher.locator(".invitation")).to_contain_text(code)
    stranger = device(school.address, "teacher")
    expect(stranger.get_by_text("This page is for the teacher")).to_be_visible()
    assert code not in stranger.content()


def test_the_longest_name_stays_on_a_phones_screen(school, device):
    box = joined(school, device, "W" * 24).locator(".doorway h2").bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE["width"]


def test_an_idle_pupil_is_told_once_and_a_long_item_stays_on_the_table(open_school, device):
    school = open_school(language="fr")
    page = device(school.address, f"#{school.room.join_code.code}", **PHONE)
    page.locator(READY).wait_for()
    page.keyboard.type("Ana\n")
    page.locator(".waiting").wait_for()
    school.room.pace = replace(BRISK, turn=0, bot=60)
    school.teacher("api/class/start", {"table_size": 3, "seed": 1})
    page.get_by_role("alert").filter(has_text="un bot a joué").get_by_role("button").click()
    school.room.pace = BRISK
    page.locator(f"{READY}[data-step$=reveal]").wait_for()
    expect(page.get_by_role("alert")).to_be_empty()
    page.locator(".strip strong").evaluate("label => label.textContent = 'Longévité maximale en captivité'")
    item, felt = (page.locator(part).bounding_box() for part in (".playing-for", ".felt"))
    assert item["x"] + item["width"] <= felt["x"] + felt["width"]


def test_too_few_cards_are_refused_in_the_decks_language(open_school, device, deck):
    unknown = [replace(card, coding_genes=None) for card in deck.cards[2:]]
    school = open_school(
        deck=replace(deck, cards=(*deck.cards[:2], *unknown)), language="de", game="timeline"
    )
    school.join("Ana")
    teacher = projector_of(school, device)
    teacher.locator(f"{READY} .actions select").last.select_option("coding_genes")
    teacher.locator(".start").click()
    expect(teacher.get_by_role("alert")).to_contain_text("zu wenige Karten")


def test_the_teachers_controls_reach_a_phone_in_the_decks_language(open_school, device):
    school = open_school(language="es", pace=replace(BRISK, bot=60))
    teacher, page = projector_of(school, device), device(school.address, **PHONE)
    page.get_by_label("Tu nombre").fill("Ana")
    for code in ("AAAAA", school.room.join_code.code.lower()):
        page.get_by_label("Código").fill(code)
        page.get_by_role("button", name="Entrar").click()
        expect(
            page.get_by_text("no es el código" if code == "AAAAA" else "dentro, Ana").first
        ).to_be_visible()
    teacher.get_by_label("Jugadores por mesa").select_option("3")
    teacher.get_by_role("button", name="Empezar").click()
    expect(page.locator(".seat")).to_have_count(3)
    teacher.get_by_role("button", name="Pausar").click()
    expect(page.locator(".screen h2")).to_have_text("Pausa")
    teacher.get_by_role("button", name="Continuar").click()
    teacher.get_by_role("button", name="Ana").click()
    teacher.get_by_label("Nombre").fill("Ana B")
    teacher.get_by_role("button", name="Renombrar", exact=True).click()
    expect(page.locator(".plate.own")).to_contain_text("Ana B")
    teacher.get_by_role("button", name="Terminar").click()
    teacher.get_by_role("dialog").get_by_role("button", name="Terminar").click()
    expect(page.locator(".winner")).to_contain_text("se ha parado antes")
    teacher.get_by_role("button", name="Ana B").click()
    teacher.get_by_role("button", name="Quitar").click()
    expect(page.get_by_role("button", name="Entrar")).to_be_visible()


def screen_of(school, device, pupil):
    page = device(school.address, "static/icon.svg", width=320, height=568)
    page.evaluate("token => localStorage.setItem('key', token)", pupil.secret)
    page.goto(school.address)
    return page


def spoilt_words(page, selector):
    """The words of these elements that are broken across lines, cut short or off the screen."""
    return page.locator(selector).evaluate_all(
        """elements => elements.flatMap(element => [...element.childNodes].flatMap(node =>
          [...(node.data ?? '').matchAll(/[^\\s-]+/g)].filter(({0: word, index}) => {
            const range = new Range();
            range.setStart(node, index);
            range.setEnd(node, index + word.length);
            const [box, ...more] = range.getClientRects();
            const right = Math.min(innerWidth, element.getBoundingClientRect().right + 1);
            return more.length || box.right > right || box.bottom > innerHeight;
          }).map(([word]) => word)))"""
    )


def test_a_class_of_thirty_with_long_names_fits_the_projector_at_every_table_size(school, device):
    for number in range(30):
        school.join(f"Maximiliana Fernández {number}" if number % 5 else f"Venkatanarasimharaju{number}")
    teacher = projector_of(school, device)

    def assert_fits(once_shown):
        teacher.locator(once_shown).first.wait_for()
        assert teacher.locator("button.pupil").count() == 30
        assert spoilt_words(teacher, ".name") == []
        assert teacher.locator(".roster").evaluate("roster => roster.scrollHeight <= roster.clientHeight")
        assert (
            teacher.locator(".name").first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)")
            > 13
        )

    for size in range(2, 9):
        assert_fits(".pupils .pupil")
        game = ("nature-challenge", "timeline")[size % 2]
        school.teacher("api/class/start", {"table_size": size, "game": game})
        assert_fits(".standing")
        school.teacher("api/class/end", {})
        assert_fits(".won")
        school.teacher("api/class/clear", {})


@pytest.mark.parametrize("failing", ["js/dom.js", "css/playroom.css", "api/words"])
def test_a_phone_says_so_and_tries_again_when_a_request_fails_as_it_loads(open_school, device, failing):
    school = open_school(language="es")
    page = device(school.address, "static/icon.svg", hurry=False, **PHONE)
    page.route(f"**/{failing}", lambda route: route.abort(), times=1)
    page.goto(f"{school.address}#{school.room.join_code.code}")
    if "css" not in failing:
        expect(page.get_by_role("status")).to_contain_text("Reintentando")
    expect(page.locator(".doorway")).to_have_css("display", "grid")
    expect(page.locator("body")).to_have_css("display", "flex")
    expect(page.get_by_label("Código")).to_have_value(school.room.join_code.code)


def test_a_refused_name_a_pause_a_silent_host_and_a_new_class(school, device):
    seated, _ = school.seat(2)
    name = seated("api/seat")["name"]
    pages = [screen_of(school, device, pupil) for pupil in (seated, school.join("Ana"))]
    teacher, phone = projector_of(school, device), pages[0]

    teacher.get_by_role("button", name=name).click()
    teacher.get_by_label("Name").fill("ana")
    teacher.get_by_role("button", name="Rename", exact=True).click()
    expect(teacher.get_by_role("dialog")).to_contain_text("has that name already")
    expect(teacher.get_by_label("Name")).to_have_value("ana")
    teacher.get_by_role("button", name="Cancel").click()

    phone.get_by_role("button", name="Rules").click()
    teacher.get_by_role("button", name="Pause").click()
    for page in (teacher, *pages):
        expect(page.locator("#stage").get_by_text("Paused")).to_be_visible()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    teacher.get_by_role("button", name="Go on").click()
    expect(phone.locator(".screen")).to_have_count(0)

    school.stop()
    expect(phone.get_by_role("alert")).to_contain_text("Trying again")
    phone.wait_for_timeout(100)
    shown = phone.get_by_role("timer").inner_text()
    phone.wait_for_timeout(300)
    assert phone.get_by_role("timer").inner_text() == shown
    school.start()

    phone.evaluate("localStorage.setItem('deckbuilder game in progress 1', 'Ana')")
    teacher.get_by_role("button", name="New class").click()
    teacher.get_by_role("dialog").get_by_role("button", name="New class").click()
    expect(teacher.get_by_text("Waiting for the first pupil")).to_be_visible()
    for page in pages:
        expect(page.get_by_role("button", name="Join")).to_be_visible()
    for page in (teacher, *pages):
        held = page.content() + page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        assert not re.search(r"Student \d|\bAna\b", held)


def test_a_narrow_phone_keeps_words_whole_and_each_figure_with_its_owner(school, device):
    names = ("Maximiliana Fernández", "Bartholomew", "Konstantinos P", "Oluwadamilola", "Jo")
    pupils = [school.join(name) for name in names]
    school.teacher("api/class/start", {"table_size": 5, "seed": 1})
    pupils.sort(key=lambda pupil: pupil.view["you"])
    page = screen_of(school, device, pupils[0])
    for pupil in pupils:
        view = pupil.view
        pupil("api/seat/move", {"step": view["step"], "move": view["moves"][0]})
    page.locator(f"{READY}[data-step$=reveal]").wait_for()
    page.locator(".bubble small").first.evaluate("level => level.textContent = 'Critically endangered'")
    page.set_viewport_size({"width": 320, "height": 570})
    page.wait_for_timeout(100)
    assert spoilt_words(page, ".name, .bubble small, .bubble strong") == []
    figure, next_name = (
        page.locator(".bubble").first.bounding_box(),
        page.locator(".plate").last.bounding_box(),
    )
    assert next_name["y"] - (figure["y"] + figure["height"]) > 6


def test_timeline_on_a_phone_hints_at_no_gap_and_points_to_those_out_of_view(school, device):
    page = joined(school, device, "Ana")
    school.teacher("api/class/start", {"table_size": 1, "game": "timeline", "seed": 1})
    ana = Caller(school.address, page.evaluate("localStorage.getItem('key')"))
    random = Random(1)
    while len((view := ana.view)["row"]) < 5 or view["reveal"]:
        action = "next" if view["reveal"] else "move"
        ana(f"api/seat/{action}", {"step": view["step"], "move": random.choice(view["moves"] or [0])})
    page.locator(f"{READY}[data-step='{view['step']}']").wait_for()
    looks = "gaps => gaps.map(getComputedStyle).map(style => style.backgroundColor + style.outlineStyle)"
    assert len(set(page.locator(".gap").evaluate_all(looks))) == 1
    for end in (page.locator(".end").first, page.locator(".end").last):
        expect(end).to_have_attribute("data-more", re.compile(r"\d more gap"))
    page.locator(".end").last.click(click_count=3)
    expect(page.locator(".end").last).to_have_attribute("data-more", "")
    expect(page.locator(".gap").last).to_be_in_viewport()
