"""Both games in a real Chromium, played to the end."""

import re
from random import Random

import pdfplumber
import pytest

from deckbuilder.deck.items import STANDARD_ITEMS
from tests.playroom.playing import AWAITS_A_PERSON, READY, expect, fix_shuffle, recorded_game, turns


def test_nature_challenge_to_the_end_on_a_shared_device(visit, site):
    page = visit(site, "play")
    page.get_by_role("button", name="Remove Franklin").click()
    page.get_by_role("button", name="Person").click()
    page.get_by_label("Name of player 1").fill("Ana")
    page.get_by_label("Name of player 2").fill("<b>Ben</b>")
    fix_shuffle(page, seed=4)
    page.get_by_role("button", name="Deal the cards").click()
    overruled = 0
    for step in turns(page):
        if step.endswith("pass"):
            assert page.locator(".screen h2").text_content().split()[-1] in ("Ana", "<b>Ben</b>")
            assert page.locator(".front").count() == 0
        if step.startswith("1-"):
            page.reload()
            expect(page.locator(AWAITS_A_PERSON)).to_have_attribute("data-step", step)
        if (overrule := page.get_by_role("button", name="Overrule with", disabled=False)).count():
            page.evaluate("""() => void (window.splash = new Promise((seen) => new MutationObserver(() => {
                const band = document.querySelector(".band"); if (band) seen(band.textContent);
            }).observe(document.body, { childList: true, subtree: true })))""")
            overrule.first.click()
            assert re.match("Overruled!.*changes the item", page.evaluate("window.splash"))
            overruled += 1
        else:
            page.locator("[data-main]").click()
    (winner,) = recorded_game(site).outcome.winners
    expect(
        page.get_by_role("heading", name=f"{['Ana', '<b>Ben</b>', 'Darwin'][winner]} wins!")
    ).to_be_visible()
    assert overruled


def test_timeline_to_the_end_on_a_phone_by_keyboard_alone(visit, site):
    page, random = visit(site, "play", width=390, height=844), Random(1)
    page.locator(READY).wait_for()
    page.get_by_role("radio", name="Nature Challenge").press("ArrowDown")
    fix_shuffle(page, seed=2)
    page.keyboard.press("Enter")
    for step in turns(page):
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.evaluate("document.getAnimations().length") == 0
        assert page.locator("#announcer").text_content().startswith(page.locator(".prompt h2").text_content())
        if step.endswith("move"):
            expect(page.get_by_role("img", name="Its figures are hidden")).to_be_visible()
            page.keyboard.press(random.choice(["ArrowUp", "ArrowDown"]))
        page.keyboard.press("Enter")
    (winner,) = recorded_game(site).outcome.winners
    expect(page.locator(".winner h2")).to_have_text(["You win!", "Darwin wins!", "Franklin wins!"][winner])


def test_the_lobbys_choices_reach_the_game(visit, site):
    page = visit(site, "play")
    page.get_by_role("radio", name="Timeline").check()
    page.get_by_label("Sort the row by").select_option("genome_size")
    page.get_by_text("House rules and bots").click()
    page.get_by_label("Bots", exact=True).select_option("strong")
    page.get_by_role("button", name="Bot", exact=True).click()
    with page.expect_request("**/api/games") as asked:
        page.get_by_role("button", name="Deal the cards").click()
    assert [seat["who"] for seat in asked.value.post_data_json["seats"]] == ["person", *["strong"] * 3]
    expect(page.locator(".axis")).to_contain_text("Genome size")


@pytest.mark.parametrize("template", ["default", "large-print"])
def test_each_item_is_tapped_where_the_pdf_prints_it(visit, site, template, tmp_path):
    for key, value in (("template", template), ("layout", "single"), ("backs", "none")):
        site.post("/api/settings", **{key: value})
    view = site.start("person", "person")
    page = visit(site, f"play?game={view['id']}", motion="no-preference")
    page.get_by_role("button", name="Show my card").click()
    expect(page.locator(f"{AWAITS_A_PERSON} .spot")).to_have_count(4)
    page.evaluate(
        "Promise.all(document.querySelector('.spotlight .sides').getAnimations().map(a => a.finished))"
    )
    card = recorded_game(site).piles[0][0].card
    (tmp_path / "deck.pdf").write_bytes(site.get("/deck.pdf"))
    face = page.locator(".spotlight .front").bounding_box()
    with pdfplumber.open(tmp_path / "deck.pdf") as pdf:
        sheet = pdf.pages[site.names().index(card.name)]
        left, top, right, bottom = sheet.trimbox
        for item in STANDARD_ITEMS:
            printed = max(
                sheet.search(rf"(?<![\d,]){item.printed(card)}(?![\d,])"),
                key=lambda hit: hit["bottom"] - hit["top"],
            )
            x = face["x"] + face["width"] * ((printed["x0"] + printed["x1"]) / 2 - left) / (right - left)
            y = face["y"] + face["height"] * ((printed["top"] + printed["bottom"]) / 2 - top) / (bottom - top)
            under = page.evaluate(
                "([x, y]) => document.elementFromPoint(x, y).closest('.spot').ariaLabel", [x, y]
            )
            assert under == f"Call {item.label}: {item.printed(card)}"
    page.keyboard.press("c")
    expect(page.locator(".screen")).to_contain_text("Player 1 calls Coding genes")
    clock = page.get_by_role("timer")
    expect(clock).not_to_have_text(clock.text_content())
