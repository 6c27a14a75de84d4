import os
import threading
import time

import pytest

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.core.settings import load_settings
from tests.web.site import SIX, Site, photograph, save

TEMPLATE = 'format = 1\ndescription = "Mine"\n[colours]\nmammal = "{}"\n'


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def test_asking_for_the_status_is_enough_to_follow_a_saved_list(site):
    save(site.list, SIX + "Oryza sativa\n")
    wait_for(lambda: site.get("/api/status") and len(site.get("/api/deck")["cards"]) == 7)
    assert site.agrees_with_a_plain_fetch()


def test_nothing_is_written_while_nothing_changes(site):
    before, revision = site.files(), site.deck()["revision"]
    assert Site(site.folder).deck()["list"]["outdated"] is False
    assert (site.deck()["revision"], site.files()) == (revision, before)


def test_a_broken_file_shows_its_message_and_keeps_the_last_good_deck(site):
    names = site.names()
    settings = site.folder / "deck.toml"
    save(settings, "")
    cases = [(site.list, ""), (site.deck_file, '{"format": 1, "ca'), (settings, 'title = "Ha')]
    for path, broken in cases:
        good = path.read_text("utf-8")
        save(path, broken)
        (fault,) = site.deck()["faults"]
        assert path.name in fault and site.names() == names
        assert site.get(site.card("Human")["picture"]).startswith(b"\x89PNG")
        save(path, good)
        assert site.deck()["faults"] == [] and site.names() == names


def test_a_list_that_gives_no_card_keeps_the_deck_until_it_is_mended(site):
    save(site.list, "species\nNonsensus maximus\n")
    assert "No row" in site.deck()["faults"][0] and len(site.names()) == 6
    save(site.list, "species\nOryza sativa\n")
    assert (site.deck()["faults"], site.names()) == ([], ["Rice"])


def test_deck_toml_changes_the_title_the_language_and_the_list(site):
    save(site.folder / "deck.toml", 'title = "Year 9"\nlanguage = "es"\n')
    assert site.deck()["title"] == "Year 9" and "Tigre" in site.card("Tiger")["text"]
    save(site.folder / "deck.toml", 'list = "starter"\n')
    assert len(site.names()) == 24 and site.agrees_with_a_plain_fetch()


def test_a_saved_template_redraws_the_cards(site):
    path = site.folder / "templates" / "mine.toml"
    save(path, TEMPLATE.format("#ff0000"))
    site.post("/api/settings", template="templates/mine.toml")
    red = site.card("Human")["picture"]
    red_png = site.get(red)
    save(path, TEMPLATE.format("reddish"))
    assert "mine.toml" in site.deck()["faults"][0] and site.card("Human")["picture"] == red
    path.unlink()
    assert "no template" in site.deck()["faults"][0]
    save(path, TEMPLATE.format("#0000ff"))
    assert site.get(site.card("Human")["picture"]) != red_png


def test_an_edit_redraws_only_its_own_card(site):
    before = [card["picture"] for card in site.deck()["cards"]]
    after = [card["picture"] for card in site.set_cells("Human", fact="Talks.")["deck"]["cards"]]
    assert after[0] != before[0] and after[1:] == before[1:]


def test_a_fetch_on_the_command_line_is_followed_and_not_undone(site):
    fetch_deck(load_settings(site.folder), "starter")
    written = site.deck_file.read_bytes()
    assert site.deck()["list"]["name"] == "starter" and site.deck_file.read_bytes() == written


def test_a_list_saved_before_the_page_opened_is_taken_up(site):
    save(site.list, SIX + "Oryza sativa\n")
    view = Site(site.folder).deck()
    assert not view["list"]["outdated"] and len(view["cards"]) == 7


def test_a_slow_fetch_shows_progress_and_a_save_during_it_is_not_missed(ncbi, site):
    answer = threading.Event()
    ncbi.fail(lambda response: answer.wait(60) and response, times=1)
    save(site.list, SIX + "Vulpes vulpes\n")
    ((step, _, _),) = wait_for(lambda: [each for each in site.get("/api/status")["activities"] if each[2]])
    assert step and len(site.get("/api/deck")["cards"]) == 6
    assert site.start("person", "sensible")["phase"] == "move"
    save(site.list, SIX + "Vulpes vulpes\nOryza sativa\n")
    answer.set()
    assert len(site.names()) == 8 and site.get("/api/status")["activities"] == []


def test_saving_a_list_unchanged_changes_nothing(site):
    deck = site.deck_file.stat().st_mtime_ns
    save(site.list, SIX)
    assert not site.deck()["list"]["outdated"] and site.deck_file.stat().st_mtime_ns == deck


@pytest.mark.parametrize(("cell", "file"), [("", "photos/Zea mays.jpg"), ("cob", "sources/cob.jpg")])
@pytest.mark.parametrize("address", ["/deck.pdf", "/api/print"])
def test_a_photograph_that_was_added_to_the_folder_is_printed(folder, cell, file, address):
    (folder / "photos").mkdir()
    files = {"sources/species.csv": f"species,picture\nZea mays,{cell}\n", "deck.toml": 'photos = "photos"'}
    site = Site.fetched(folder, files)
    (folder / file).write_bytes(photograph())
    site.get(address)
    revision = site.workshop.state.revision
    assert b"DCTDecode" in site.get("/deck.pdf") and site.workshop.state.revision == revision


def test_a_save_that_leaves_the_lists_time_and_size_as_they_were_is_printed(site):
    site.set_cells("Tiger", chromosomes="11")
    before = site.list.stat()
    site.list.write_bytes(site.list.read_bytes().replace(b",11", b",12"))
    os.utime(site.list, ns=(before.st_atime_ns, before.st_mtime_ns))
    site.get("/deck.pdf")
    assert site.value("Tiger", "chromosomes") == "12"


def test_after_another_programs_fetch_a_card_is_not_given_to_an_earlier_row_that_made_none(folder):
    rows = "Your name,species,length\nStudent One,Zea mays,\nStudent Two,Zea mays,250\n"
    settings = 'items = ["length", "width"]\n[item.length]\nunit = "cm"\n[item.width]\nunit = "cm"\n'
    site = Site.fetched(folder, {"sources/species.csv": rows, "deck.toml": settings})
    assert [each["row"] for each in site.deck()["bad_rows"]] == [2]
    site.set_cells("Maize", length="300")
    assert site.list.read_text("utf-8") == rows.replace("250", "300")
