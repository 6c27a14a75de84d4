"""The jobs under Deck options, in a real browser."""

import pytest

from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import read_deck
from tests.web.pressing import button, change, shown
from tests.web.site import ShelfSite
from tests.web.test_browser_hurried import drop
from tests.web.test_making import CLASS

expect = pytest.importorskip("playwright.sync_api").expect


def open_options(page):
    page.get_by_role("link", name="Deck options").click()


def save(page):
    button(page.get_by_role("dialog"), "Save").click()
    expect(page.locator("dialog.form")).to_have_count(0)


def test_a_class_list_becomes_a_fair_deck_with_an_item_and_a_ranking_of_her_own(visit, folder):
    page = visit(ShelfSite(folder))
    drop(page.locator(".drop-zone"), {"3B.csv": CLASS.encode()})
    button(page, "Make the new deck").click()
    button(page, "Make Peso an item").click()
    expect(page.get_by_label("Unit")).to_have_value("kg")
    page.get_by_label("Which wins").select_option("less")
    button(page, "Move Peso up").click()
    button(page, "Remove First publication").click()
    save(page)
    button(page, "Make Status the ranking").click()
    expect(page.get_by_label("Levels")).to_have_value("LC\nVU\nEN")
    save(page)
    open_options(page)
    button(page, "Choose a fair deck").click()
    page.get_by_label("Number of cards").fill("4")
    page.get_by_label("Title, which prints").fill("Fair")
    button(page, "Make the new deck").click()
    expect(page.locator(".tile")).to_have_count(4)
    deck = read_deck(folder / "decks" / "Fair" / "output" / "deck.json")
    assert [item.key for item in deck.items] == ["genome_size", "coding_genes", "peso", "chromosomes"]
    assert deck.items[2].better == "less"
    assert all(card.author and card.priority and card.figures["peso"] for card in deck.species)


def test_the_deck_of_sizes_gets_a_footer_and_nine_levels(visit, folder):
    page = visit(ShelfSite(folder))
    button(page, "Big and small").click()
    button(page, "Balaenoptera musculus").click()
    change(page, "your own line of text", "Hall 2")
    expect(page.get_by_role("dialog")).to_contain_text("Hall 2")
    page.keyboard.press("Escape")
    open_options(page)
    button(page, "Items and ranking").click()
    page.get_by_role("group").last.get_by_role("combobox").select_option(index=1)
    page.locator(".ranking input").fill("Rarity")
    page.get_by_label("Levels").fill("\n".join("0123456789"))
    button(page.get_by_role("dialog"), "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("A ranking has 2 to 9 levels.")
    page.get_by_label("Levels").fill("\n".join("123456789"))
    save(page)
    deck = read_deck(folder / "decks" / "Big and small" / "output" / "deck.json")
    assert (deck.items[0].label, len(deck.priority.levels)) == ("Adult mass", 9)
    assert [card.footer for card in deck.species if card.footer] == ["Hall 2"]


def test_a_group_is_typed_and_a_mistake_keeps_the_form(visit, folder):
    page = visit(ShelfSite(folder), width=768)
    button(page, "A fair deck from a group").click()
    page.get_by_label("Group", exact=True).fill("owls")
    button(page, "Make the deck").click()
    expect(page.get_by_role("alert")).to_contain_text("Cannot pick 24 cards")
    page.get_by_label("Number of cards").fill("6")
    button(page, "Make the deck").click()
    expect(page.locator(".tile")).to_have_count(6)
    expect(page.get_by_role("heading", level=1)).to_have_text("Owls")


def test_columns_events_photographs_fresh_figures_and_the_brief(visit, folder):
    page = visit(ShelfSite(folder))
    drop(page.locator(".drop-zone"), {"Two.csv": b"First,Second,Fact\nkoala,tiger,A\ndog,cat,B\n"})
    button(page, "Make the new deck").click()
    page.get_by_role("dialog").get_by_label("Species", exact=True).select_option("Second")
    button(page.get_by_role("dialog"), "Make the deck").click()
    open_options(page)
    button(page, "Which column is which").click()
    page.get_by_label("Species", exact=True).select_option("First")
    save(page)
    button(page, "Add an Event card").click()
    page.get_by_label("Title", exact=True).fill("Flood")
    page.get_by_label("Text", exact=True).fill("Miss a turn.")
    save(page)
    with page.expect_response("**/api/settings"):
        page.get_by_label("Pictures").select_option("photos")
    assert load_settings(folder / "decks" / "Two").pictures == "photos"
    button(page, "Fetch fresh figures").click()
    expect(page.locator("#banners")).to_contain_text("cards changed")
    button(page, "Let the class make the deck").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Questions for the form").click()
    assert "species" in download.value.path().read_text("utf-8-sig")
    button(page, "Flood").click()
    expect(page.get_by_role("dialog")).to_contain_text("Miss a turn.")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Back to the cards").click()
    expect(page.locator(".tile")).to_have_count(3)
    assert shown(page)[:2] == ["Koala", "Dog"]


def test_the_history_compares_two_versions_and_says_what_made_the_deck(visit, site):
    site.edit("remove", row=site.card("Tiger")["row"])
    page = visit(site)
    page.get_by_role("link", name="History").click()
    catalogue = read_deck(site.folder / "output/deck.json").versions["catalogue"]
    expect(page.get_by_text(f" {catalogue}.")).to_be_visible()
    page.get_by_text("Compare two versions").click()
    expect(page.locator("details.folded")).to_contain_text("Tiger: removed")
    page.get_by_label("Earlier version").select_option(index=0)
    expect(page.locator("details.folded")).to_contain_text("have the same cards")
