"""The shelf in a real browser."""

import threading

import pytest

from deckbuilder.web import new_deck_routes
from tests.web.pressing import button, change, shown
from tests.web.site import SIX, ShelfSite, photograph
from tests.web.test_browser_hurried import drop
from tests.web.test_shelf import FIRST, SECOND, colours_on_cards

expect = pytest.importorskip("playwright.sync_api").expect


def titled(page, title):
    page.get_by_label("Title, which prints").fill(title)
    page.keyboard.press("Enter")


def heading(page):
    return page.get_by_role("heading", level=1)


def test_a_second_class_dropped_on_the_first_gets_a_deck_of_its_own(visit, folder):
    shelf = ShelfSite(folder)
    page = visit(shelf)
    name = "Genomes (Responses) - Form Responses 1.csv"
    drop(page.locator(".drop-zone"), {name: FIRST.encode(), "IMG - Anna.jpg": photograph("red")})
    expect(page.get_by_label("Title, which prints")).to_have_value("Genomes")
    titled(page, "Año 7")
    expect(heading(page)).to_have_text("Año 7")
    drop(page.locator("main"), {name: SECOND.encode(), "IMG - Lena.jpg": photograph("blue")})
    titled(page, "Año 8")
    expect(heading(page)).to_have_text("Año 8")
    first, second = (colours_on_cards(shelf.open(each)) for each in shelf.tiles().values())
    assert (first, second) == ({"Koala": "red"}, {"Tiger": "blue"})
    page.get_by_role("link", name="All decks").click()
    page.get_by_role("link", name="Año 7").click()
    expect(page.locator(".tile")).to_have_count(2)
    assert shown(page) == ["Koala", "Tiger"]
    drop(page.locator("main"), {name: (FIRST + "2026-09-02 08:00,Ivo,rice,380\n").encode()})
    expect(page.locator(".tile")).to_have_count(3)
    assert len(shelf.tiles()) == 2


def test_decks_are_made_renamed_copied_deleted_and_brought_back(visit, folder):
    page = visit(ShelfSite(folder), width=390)
    button(page, "An empty deck").click()
    titled(page, "Pond")
    button(page, "Add a species").click()
    page.keyboard.type("koala")
    button(page, "Add Koala").click()
    expect(page.locator(".tile")).to_have_count(1)
    page.goto("/")
    button(page, "Rename Pond").click()
    titled(page, "Zoo")
    button(page, "Copy Zoo").click()
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("Zoo (copy)")
    page.get_by_role("link", name="All decks").click()
    titles = page.locator("#view > .shelf strong")
    button(page, "Delete Zoo", exact=True).click()
    expect(titles).to_have_text(["Zoo (copy)"])
    page.reload()
    page.get_by_text("Deleted decks (1)").click()
    button(page, "Bring back Zoo").click()
    expect(titles).to_have_text(["Zoo (copy)", "Zoo"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_two_tabs_keep_to_their_own_decks_in_every_view(visit, folder):
    shelf = ShelfSite(folder)
    one, other = (shelf.drop("six.csv", SIX, title) for title in ("One", "Other"))
    page, missing = visit(shelf, one.address[1:]), []
    page.on("response", lambda reply: reply.status == 404 and missing.append(reply.url))
    second = page.context.new_page()
    second.goto(other.address)
    button(page, "Zea mays").click()
    change(page, "coding genes", "30000")
    expect(button(page, "Change coding genes")).to_be_visible()
    assert one.value("Maize", "coding_genes") == "30,000" != other.value("Maize", "coding_genes")
    page.keyboard.press("Escape")
    for view, route in (("Print", "print"), ("Downloads", "downloads"), ("History", "history")):
        with page.expect_response(f"**{one.address}api/{route}*"):
            page.get_by_role("link", name=view).click()
    page.get_by_role("link", name="Play").click()
    button(page, "Deal").click()
    page.wait_for_url(f"**{one.address}play?game=*")
    page.wait_for_function("() => [...document.images].every((each) => each.naturalWidth)")
    assert one.get("/api/games")["unfinished"] and not other.get("/api/games")["unfinished"] and not missing
    shelf.post("/api/shelf/deleted", name="Other", deleted=True)
    expect(second.locator("#banners")).to_contain_text("This deck was deleted.")


def test_a_changed_list_that_is_dropped_again_can_stay_in_its_deck(visit, folder):
    shelf = ShelfSite(folder)
    page = visit(shelf, shelf.drop("pond.txt", "Zea mays\n", "Pond").address[1:])
    expect(page.locator(".tile")).to_have_count(1)
    drop(page.locator("main"), {"pond.txt": b"Zea mays\nOryza sativa\n"})
    button(page, "Yes, use it here").click()
    expect(page.locator(".tile")).to_have_count(2)
    assert len(shelf.tiles()) == 1


def test_a_slow_new_deck_shows_how_far_it_has_come(visit, folder, monkeypatch):
    seen, fetch_deck = threading.Event(), new_deck_routes.fetch_deck

    def slow_fetch(*arguments, progress, **options):
        progress("Finding genomes", 3, 6)
        seen.wait(30)
        return fetch_deck(*arguments, progress=progress, **options)

    monkeypatch.setattr(new_deck_routes, "fetch_deck", slow_fetch)
    page = visit(ShelfSite(folder))
    drop(page.locator(".drop-zone"), {"Six.csv": SIX.encode()})
    titled(page, "Six")
    expect(page.get_by_role("progressbar", name="Finding genomes")).to_have_attribute("value", "3")
    seen.set()
    expect(page.locator(".tile")).to_have_count(6)
    expect(page.locator("#activity")).to_be_hidden()
