"""A hurried teacher in a real Chromium: double presses, slow saves, Back, and dropped files."""

import re

import pytest

from tests.web.pressing import SlowSaves, button, change, shown
from tests.web.site import BIRDS, FORM, SIX, ShelfSite, Site, photograph, save

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(target, files):
    target.evaluate(DROP, [[name, list(content)] for name, content in files.items()])


def test_typing_goes_on_through_slow_saves_which_keep_their_order(visit, site):
    page = visit(site)
    saves = SlowSaves(page)
    button(page, "Zea mays").click()
    change(page, "coding genes", "30000")
    change(page, "unique chromosomes", "11")
    button(page, "Change common name").click()
    page.keyboard.press("End")
    page.keyboard.type(" on the")
    saves.let_through(2)
    expect(button(page, "Change unique chromosomes")).to_be_visible()
    page.keyboard.type(" cob")
    page.keyboard.press("Enter")
    page.keyboard.type(", hot")
    saves.let_through()
    expect(page.locator("#card-title")).to_contain_text("Maize on the cob")
    page.keyboard.press("Escape")
    button(page, "Zea mays").click()
    assert page.get_by_role("textbox", name="Common name").input_value().endswith(" on the cob, hot")
    assert [site.value("Maize on the cob", each) for each in ("coding_genes", "chromosomes")] == [
        "30,000",
        "11",
    ]


def test_a_change_that_waits_behind_a_removal_reaches_its_own_card(visit, site):
    page = visit(site)
    saves = SlowSaves(page)
    button(page, "Homo sapiens").click()
    button(page, "Remove from the deck").click()
    button(page, "Yes, remove it").click()
    button(page, "Close").click()
    button(page, "Zea mays").click()
    change(page, "fact", "Pops.")
    saves.let_through(2)
    expect(button(page, "Change fact")).to_be_visible()
    assert site.value("Maize", "fact") == "Pops." != site.value("Tiger", "fact")


def test_three_species_added_in_a_hurry_give_three_cards(visit, site):
    page = visit(site)
    saves = SlowSaves(page)
    button(page, "Add a species").click()
    for name in ("Rice", "Koala", "Chicken"):
        page.get_by_role("dialog").get_by_role("searchbox").fill(name)
        button(page, f"Add {name}", exact=True).dblclick()
    saves.let_through(3)
    expect(page.locator(".tile")).to_have_count(9)
    assert site.names()[6:] == ["Rice", "Koala", "Chicken"] and not saves.held


def test_a_double_press_neither_removes_nor_undoes_twice(visit, site):
    site.set_cells("Human", fact="Talks.")
    page = visit(site, hurry=False)
    button(page, "Panthera tigris").dblclick()
    button(page, "Remove from the deck").dblclick(delay=60)
    button(page, "Keep it").click()
    expect(button(page, "Remove from the deck")).not_to_have_attribute("aria-busy", "true")
    # The worst case: the second press falls on the answer. Time stands still, however busy the machine is.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    button(page, "Remove from the deck").press("Enter")
    page.keyboard.press("Enter")
    place = button(page, "Yes, remove it").bounding_box()
    page.mouse.click(place["x"] + 9, place["y"] + 9)
    expect(page.get_by_role("alertdialog")).to_be_visible()
    page.clock.resume()
    button(page, "Yes, remove it").click()
    expect(page.locator("#undo")).to_contain_text("Tiger was removed.")
    button(page, "Undo", exact=True).dblclick(delay=150)
    expect(page.locator("#undo")).to_contain_text("Human was changed.")
    assert "Chloé" in site.list.read_text("utf-8") and site.value("Human", "fact") == "Talks."


def test_undo_and_the_fetched_value_are_two_actions(visit, folder):
    site = Site.fetched(folder, {"sources/species.csv": "species,chromosomes\nZea mays,12\n"})
    page = visit(site)
    button(page, "Zea mays").click()
    expect(button(page, "Undo my change")).to_have_count(0)
    change(page, "unique chromosomes", "13")
    button(page, "Undo my change").click()
    expect(page.locator("#card .face")).to_have_accessible_name(re.compile("chromosomes: 12"))
    button(page, "Change unique chromosomes").click()
    button(page, "Use the fetched value, 10").click()
    expect(page.locator("#card .face")).to_have_accessible_name(re.compile("chromosomes: 10"))


def test_find_looks_through_what_the_cards_show(visit, folder):
    text = SIX + "Gallus gallus\nRattus norvegicus\n"
    page = visit(Site.fetched(folder, {"sources/species.csv": text}))
    expected = {"birds": 1, "animal": 7, "rat": 1, "Vertebrata": 6, "fly": 1, "plant": 1, "zebra": 0}
    for word, count in expected.items():
        page.get_by_label("Find").fill(word)
        assert len(shown(page)) == count, word


def test_back_closes_a_card_and_an_emptied_filter_lets_go(visit, site):
    page = visit(site)
    page.get_by_label("Clade", exact=True).select_option("Plant")
    button(page, "Zea mays").click()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    save(site.list, SIX.replace("Zea mays,Ben\n", ""))
    expect(page.locator(".tile")).to_have_count(5)
    change(page, "the title", "Year 9")
    expect(page.get_by_role("heading", name="Year 9")).to_be_visible()


def test_a_decks_own_items_sort_filter_and_balance(visit, folder):
    page = visit(Site.fetched(folder, BIRDS | {"deck.toml": "players = 3\n" + BIRDS["deck.toml"]}))
    page.get_by_label("Sort by").select_option(label="Clutch, least first")
    assert shown(page) == ["Penguin", "Pigeon", "Hen", "Duck"]
    page.get_by_label("Sort by").select_option(label="Status, highest first")
    page.get_by_label("Item", exact=True).select_option("clutch")
    page.get_by_label("From", exact=True).select_option(label="2")
    assert shown(page) == ["Duck", "Hen", "Pigeon"]
    page.get_by_label("Status", exact=True).select_option(label="VU")
    assert shown(page) == ["Duck"]
    page.get_by_role("link", name="Balance").click()
    expect(page.get_by_text("between 3 bots")).to_be_visible()
    levels = page.locator(".panel", has_text="Share of its rounds").locator("th")
    expect(levels).to_contain_text(["LC", "VU", "EN"])


def test_from_a_dropped_form_to_slips_and_handouts(visit, folder):
    page = visit(ShelfSite(folder))
    drop(page.locator(".drop-zone"), {"answers.csv": FORM.encode(), "IMG - Student One.jpg": photograph()})
    button(page, "Make the new deck").click()
    expect(page.locator("#banners")).to_contain_text(re.compile(r"is a copy.*\s1 photograph found a card"))
    button(page, "Zea mays").click()
    drop(page.get_by_role("dialog"), {"cob.jpg": photograph("yellow")})
    expect(button(page, "Change picture credit")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_text("2 cards handed in, 1 with something")).to_be_visible()
    with page.expect_download() as slips:
        page.get_by_role("link", name="Slips").click()
    page.get_by_role("link", name="Downloads").click()
    with page.expect_download() as rules:
        button(page, "Get it: Rules sheet").click()
    assert all(each.value.path().read_bytes().startswith(b"%PDF") for each in (slips, rules))
    page.get_by_role("link", name="Cards").click()
    page.get_by_role("link", name="New deck").click()
    button(page, "Farm").click()
    expect(page.locator(".tile")).to_have_count(24)


def test_a_stray_file_asks_nothing_and_costs_no_photograph(visit, site):
    page = visit(site)
    drop(page.locator("main"), {"Thumbs.db": b"x", "maize.jpg": photograph()})
    expect(page.locator("#banners .fault")).to_contain_text("Thumbs.db cannot be used.")
    expect(page.locator("#banners")).to_contain_text("1 photograph found a card.")


def test_an_open_card_shows_its_figures_in_the_cards_notation(visit, folder):
    page = visit(Site.fetched(folder, {"sources/species.csv": SIX, "deck.toml": 'language = "es"\n'}))
    button(page, "Homo sapiens").click()
    expect(page.locator("#card .figure").nth(1)).to_have_text("3.099 Mb")


def test_a_misspelt_row_is_mended_from_the_print_view(visit, folder):
    site = Site.fetched(folder, {"sources/species.csv": SIX + "Oriza sattiva,Eve\nNonsensus,\n"})
    page = visit(site, "#print")
    button(page, "Remove row 9").click()
    button(page, "Keep it").click()
    button(page, "Mend the name").click()
    page.keyboard.type("rice\n")
    expect(page.locator("#banners .caution")).to_have_count(1)
    assert site.names()[-1] == "Rice" and "rice,Eve\nNonsensus" in site.list.read_text("utf-8")


def test_removing_a_card_whose_species_was_just_changed_does_not_open_the_next(visit, folder):
    page = visit(Site.fetched(folder, {"sources/species.csv": FORM}))
    saves = SlowSaves(page)
    button(page, "Homo sapiens").click()
    change(page, "species", "Panthera tigris")
    saves.let_through()
    expect(page.locator("#card-title")).to_contain_text("Tiger")
    button(page, "Remove from the deck").click()
    button(page, "Yes, remove it").click()
    saves.let_through()
    expect(page.locator("#card")).to_be_hidden()


def test_a_slow_click_puts_back_an_earlier_mark_and_keeps_the_one_being_typed(visit, folder):
    page = visit(Site.fetched(folder, {"sources/species.csv": FORM}))
    page.get_by_role("link", name="Review").click()
    mark, earlier = page.get_by_role("textbox", name="Mark: Student One"), page.locator(".earlier button")
    for text in ("1", "2", "1", "0"):
        mark.fill(text)
        with page.expect_response("**/api/review/cell"):
            mark.blur()
    expect(earlier).to_have_text(["1", "2"])
    page.get_by_text("Put back an earlier mark").first.click()
    mark.fill("9")
    earlier.last.click(delay=400)
    expect(mark).to_have_value("2")
    expect(earlier).to_have_text(["9", "0", "1"])
