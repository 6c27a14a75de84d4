"""The page shows the deck's history and restores from it, after a restart too."""

import pytest

from tests.web.site import SIX, Site, save


def versions(site):
    return site.get("/api/history")["versions"]


def test_a_removed_row_comes_back_after_a_restart(site):
    site.edit("remove", row=site.card("Tiger")["row"])
    later = Site(site.folder)
    assert later.undo()["said"] == "Undone: Tiger was removed."
    assert site.list.read_text("utf-8") == SIX and "Tiger" in later.names()
    assert Site(site.folder).deck()["undo"] is None


def test_each_change_is_one_version_that_says_what_made_it(site):
    site.set_cells("Maize", fact="A grass.")
    site.post("/api/title", title="Year 9")
    save(site.list, "species\nNaja naja\n")
    assert [(each["said"], each["by"]) for each in versions(site)[:4]] == [
        ("The deck was brought up to date.", "by the page"),
        ("Changed sources/species.csv.", "by another program"),
        ("The title was changed.", "by the page"),
        ("Maize was changed.", "by the page"),
    ]
    view = site.post("/api/history/restore", number=versions(site)[3]["number"])["deck"]
    assert (view["title"], len(view["cards"]), site.value("Maize", "fact")) == ("Genomes", 6, "A grass.")
    site.post("/api/history/restore", number=versions(site)[2]["number"])
    assert site.names() == ["Indian cobra"] and site.agrees_with_a_plain_fetch()


def test_a_change_to_a_class_is_shown_by_its_cards_and_not_by_the_stored_lines(site):
    answers = "Timestamp,Your name,Species\n2026-09-01 10:00,Anna,koala\n2026-09-01 10:01,Omar,rice\n"
    site.upload("list", "9C.csv", answers.encode())
    site.set_cells("Rice", common_name="Paddy")
    [detail] = versions(site)[0]["details"]
    assert detail == 'Paddy: common name "rice" -> "Paddy"'


def test_the_first_change_to_a_ready_deck_can_be_undone(folder):
    site = Site.fetched(folder, list_name="farm")
    names = site.names()
    site.edit("remove", row=site.deck()["cards"][0]["row"])
    assert site.undo()["deck"]["list"]["name"] == "farm" and site.names() == names


def test_a_ready_deck_that_is_restored_offers_no_other_list(folder):
    site = Site.fetched(folder, list_name="farm")
    site.edit("remove", row=site.deck()["cards"][0]["row"])
    edited, first = (each["number"] for each in versions(site)[:2])
    names = site.names()
    assert site.post("/api/history/restore", number=first)["deck"]["offers"] == ["farm"]
    site.post("/api/history/restore", number=edited)
    assert site.names() == names and site.agrees_with_a_plain_fetch()


def test_a_named_list_outside_the_folder_can_be_undone(folder):
    site = Site.fetched(folder, {"../mine.csv": SIX, "deck.toml": 'list = "../mine.csv"\n'})
    site.edit("remove", row=2)
    site.undo()
    assert (folder.parent / "mine.csv").read_text("utf-8") == SIX


def test_a_version_is_restored_in_the_browser(visit, site):
    expect = pytest.importorskip("playwright.sync_api").expect
    site.edit("remove", row=site.card("Tiger")["row"])
    page = visit(site, "#history")
    expect(page.get_by_text("Tiger: removed")).to_be_visible()
    page.get_by_role("button", name="Restore version 1").click()
    expect(page.get_by_text("Tiger: added")).to_be_visible()
    assert site.list.read_text("utf-8") == SIX


def test_any_two_versions_are_compared_by_their_cards(site):
    site.set_cells("Maize", common_name="Corn")
    site.edit("remove", row=site.card("Tiger")["row"])
    now, _, first, *_ = (each["number"] for each in versions(site))
    renamed, removed = site.post("/api/history/compare", old=first, new=now)["lines"]
    assert renamed.startswith("Corn: common name") and removed == "Tiger: removed"
    assert site.post("/api/history/compare", old=now, new=now)["lines"] == []
    assert "no change 99" in str(site.post("/api/history/compare", 422, old=99, new=now))
