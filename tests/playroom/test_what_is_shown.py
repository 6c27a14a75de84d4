"""The screens follow the deck, its language and the size of the device."""

import re
from decimal import Decimal

import pytest

from deckbuilder.deck.items import STANDARD_ITEMS, lettered, own_item
from deckbuilder.deck.priority import Priority
from deckbuilder.languages.language import bundled_languages, bundled_phrases, load_language
from deckbuilder.playroom.assets import STATIC
from tests.playroom.playing import PHONE, READY, at, expect, reached, recorded_game, turns, with_cards
from tests.web.site import Site, save

STATUS = Priority("status", "Status", ("LC", "VU", "EN", "CR"))
OWN_ITEMS = [own_item("lifespan", "Lifespan", "years"), own_item("mass", "Mass", "kg", "less")]
LONG_NAMES = ("Maximiliana Schmidt", "Maximiliana Schmitz")


def with_own_items(site, items):
    def fields(place):
        figures = {"lifespan": Decimal(10 + place), "mass": Decimal("1200.5") + place}
        return {"figures": figures, "priority": STATUS.levels[place % 4]}

    return with_cards(site, fields, items=lettered(items), priority=STATUS)


@pytest.mark.parametrize("code", bundled_languages())
def test_each_language_has_every_phrase_with_its_placeholders(code):
    def shape(phrases):
        return {key: (set(re.findall(r"{\w+}", text)), text.count("\n")) for key, text in phrases.items()}

    # American English holds only its differences.
    phrases = load_language(code).phrases("play") if code == "en-us" else bundled_phrases(code, "play")
    assert shape(phrases) == shape(bundled_phrases("en", "play"))


def test_the_scripts_name_only_phrases_that_exist():
    known = {re.sub("_(one|other)$", "", key) for key in bundled_phrases("en", "play")}
    folders = (STATIC, STATIC.parent.parent / "hosting" / "static", STATIC.parent.parent / "game")
    scripts = "".join(path.read_text("utf-8") for folder in folders for path in folder.rglob("*.js"))
    addressed = set(re.findall(r'about\(state, [\w.\[\]]+, "(\w+)"', scripts))
    named = {*re.findall(r'phrase\("(\w+)"', scripts), *addressed, *(f"{key}_you" for key in addressed)}
    assert len(named) > 50 and named <= known


def test_a_german_game_is_in_german_and_in_the_cards_notation(visit, site):
    save(site.folder / "deck.toml", 'language = "de"\n')
    view = site.act(site.start("person", "person"), "next")
    genes = f"{recorded_game(site).piles[0][0].card.coding_genes:,}".replace(",", ".")
    page = at(visit, site, view)
    assert page.locator("html").get_attribute("lang") == "de"
    assert f": {genes}." in page.locator(".front img").get_attribute("alt")
    page.keyboard.press("c")
    expect(page.locator(".screen .words p")).to_have_text(f"Person 1 wählt Codierende Gene: {genes}.")


def test_a_deck_of_two_own_items_and_a_ranking_is_played_to_the_end(visit, site):
    site = with_own_items(site, OWN_ITEMS)
    page = at(visit, site, site.start("person", "sensible"), **PHONE)
    expect(page.locator(".picks .label")).to_have_text(["Lifespan", "Mass"])
    page.get_by_role("button", name="Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        "Masslower winsStatus, from lowest to highest: LC, VU, EN"
    )
    expect(page.get_by_role("dialog")).to_contain_text("CC BY-SA 4.0, creativecommons.org/licenses/by-sa/4.0")
    page.keyboard.press("Escape")
    for _ in turns(page):
        assert not re.search("gen(eration)? ", page.locator(".table").text_content(), re.IGNORECASE)
        page.locator("[data-main]").click()
    assert recorded_game(site).outcome


@pytest.mark.parametrize("size", [PHONE, {"width": 844, "height": 390}], ids=["upright", "sideways"])
@pytest.mark.parametrize(("own", "players"), [(0, 3), (2, 6)])
def test_on_a_phone_every_item_is_in_sight_and_easy_to_tap(visit, site, size, own, players):
    save(site.folder / "deck.toml", 'language = "de"\n')
    site = with_own_items(site, [*STANDARD_ITEMS, *OWN_ITEMS[:own]])
    seats = [{"who": "person", "name": LONG_NAMES[seat % 2]} for seat in range(players)]
    view = site.post("/api/games", seats=seats, seed=1)
    page = at(visit, site, reached(site, view, lambda view: view["moves"] and view["said"]), **size)
    buttons = page.locator("#stage button").evaluate_all("""(buttons) => buttons.map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const hits = [y + 2, y + height - 2].map((down) => document.elementFromPoint(x + width / 2, down));
        return { side: Math.min(width, height), clear: hits.every((hit) => button.contains(hit)) };
    })""")
    assert len(buttons) > 4 + own and all(button["clear"] and button["side"] >= 44 for button in buttons)
    cut = "(names) => names.some((name) => name.scrollWidth > name.clientWidth)"
    assert not page.locator(".name").evaluate_all(cut)
    expect(page.locator(".name").nth(1)).to_have_text(LONG_NAMES[1])


HEADER_FITS = """(header) => [header, ...header.querySelectorAll(".clock, nav, nav > *")].every(
    (part) => part.scrollWidth <= part.clientWidth && part.offsetHeight <= header.offsetHeight)"""


def test_the_header_fits_the_narrowest_phone_in_every_language(visit, site):
    # The clock is widest when it says "Last round" or "Time is up".
    games = [site.start("person", who, minutes=0.0001) for who in ("sensible", "person")]
    page = visit(site, "play", width=320, height=560)
    for code in bundled_languages():
        save(site.folder / "deck.toml", f'language = "{code}"\n')
        for path in (f"play?game={view['id']}" for view in games):
            page.goto(page.url.rpartition("/")[0] + f"/{path}")
            page.locator(READY).wait_for()
            page.evaluate("document.fonts.ready")
            assert page.locator("header").evaluate(HEADER_FITS), (code, path)


def test_a_card_of_unknown_generation_is_told_why_it_cannot_overrule(visit, site):
    site = with_cards(site, lambda place: {"generation": None})
    view = reached(site, site.start("person", "person"), lambda view: view["moves"] and view["said"])
    words = "Generation is unknown (?) on this card, so it plays as the lowest, 1."
    expect(at(visit, site, view).locator(".prompt p")).to_have_text(words)


def test_timeline_alone_offers_the_next_card_after_a_wrong_one(visit, site):
    first = site.start("person", game="timeline")
    view = reached(site, first, lambda view: view["reveal"] and not view["reveal"]["correct"])
    expect(at(visit, site, view).locator("[data-main]")).to_have_text("Next card")


def test_time_that_runs_out_between_rounds_is_up_and_within_one_makes_it_the_last(visit, site):
    view = site.start("person", "sensible", minutes=0.0001)
    page = at(visit, site, view)
    expect(page.get_by_role("timer")).to_have_text("Last round")
    page.locator("[data-main]").click()
    expect(page.get_by_role("timer")).to_have_text("Time is up")
    # With time still left when its last card was turned over.
    view = reached(site, site.start("person", "sensible", minutes=1), lambda view: view["reveal"])
    expect(at(visit, site, view).get_by_role("timer")).to_have_text("Time is up")


def test_enter_in_a_name_box_moves_on_and_a_bot_gives_up_its_name(visit, site):
    page = visit(site, "play")
    page.get_by_role("button", name="Person").click()
    page.get_by_label("Name of player 1").focus()
    for name in ("darwin", "Ben"):
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    expect(page.locator(".chip .name > :first-child")).to_have_text(["Franklin", "Mendel"])
    assert not (site.folder / "output" / "games").exists()
    page.keyboard.press("Enter")
    expect(page.locator(".plate .name")).to_have_text(["darwin", "Ben", "Franklin", "Mendel"])


def test_a_new_time_limit_in_deck_toml_beats_what_the_tab_remembers(visit, site):
    page = visit(site, "play")
    page.get_by_label("Name of player 1").fill("Ana")
    page.get_by_role("button", name="Deal the cards").click()
    page.locator(f"{READY} .table").wait_for()
    save(site.folder / "deck.toml", "minutes = 1\n")
    page.get_by_role("button", name="New game").click()
    expect(page.get_by_label("Time limit").locator(":checked")).to_have_text("1 minute")
    expect(page.get_by_label("Name of player 1")).to_have_value("Ana")


def test_a_running_game_leads_back_to_the_deck(visit, site):
    page = visit(site, "play")
    page.get_by_role("button", name="Deal the cards").click()
    page.locator(f"{READY} .table").wait_for()
    page.get_by_role("link", name="Cards").click()
    expect(page.get_by_role("button", name="Add a species")).to_be_visible()


def test_another_tab_is_offered_the_unfinished_game_even_after_a_restart(visit, site):
    view = site.act(site.start("person", "person"), "next")
    site.act(view, "move", move="genome_size")
    site.act(site.start("random", "random"), "finish")
    page = visit(Site(site.folder), "play")
    page.get_by_role("button", name="Go back to your game").click()
    expect(page.locator("#stage")).to_have_attribute("data-step", "1-pass")
