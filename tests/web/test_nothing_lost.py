"""A change says what it did and can be undone, and no file or row goes without a word."""

import json
import re

import pytest

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.core.settings import load_settings
from tests.web.site import BIRDS, SIX, Site, save


def listing(folder, text, settings=""):
    return Site.fetched(folder, {"sources/species.csv": text, "deck.toml": settings})


def lines(site):
    return site.list.read_text("utf-8").splitlines()


def test_a_list_with_one_known_heading_gains_a_column_and_no_second_header(folder):
    site = listing(folder, "Latin name;Notes\nZea mays;tall\nHomo sapiens;us\n")
    site.set_cells("Maize", chromosomes="11")
    assert lines(site) == ["Latin name;Notes;chromosomes", "Zea mays;tall;11", "Homo sapiens;us"]


def test_undo_brings_back_the_cell_that_was_there_even_after_other_changes(folder):
    site = listing(folder, "species,coding_genes\nZea mays,\nHomo sapiens,19500\n")
    assert site.entry("Human", "coding_genes")["undo"] is None
    for count in ("19600", "19700"):
        site.set_cells("Human", coding_genes=count)
    site.edit("remove", row=2)
    for count in ("19,600", "19,500"):
        site.undo(site.entry("Human", "coding_genes")["undo"])
        assert site.value("Human", "coding_genes") == count
    assert lines(site) == ["species,coding_genes", "Homo sapiens,19500"]
    assert site.deck()["undo"] is None


def test_a_removed_row_comes_back_in_its_place_with_its_notes(site):
    assert site.edit("remove", row=site.card("Tiger")["row"])["said"] == "Tiger was removed."
    site.undo()
    assert site.list.read_text("utf-8-sig") == SIX and site.names()[2] == "Tiger"


def test_undo_follows_rows_that_a_new_header_has_moved(folder):
    site = listing(folder, "Zea mays\nHomo sapiens\nNaja naja\n")
    site.edit("remove", row=1)
    site.set_cells("Human", fact="Talks.")
    site.undo(), site.undo()
    assert site.names() == ["Maize", "Human", "Indian cobra"] and "Talks" not in site.list.read_text("utf-8")


def test_nothing_is_undone_in_a_list_that_another_program_has_rearranged(site):
    change = site.edit("add", name="Oryza sativa")["deck"]["undo"]["id"]
    save(site.list, "species\nOryza sativa\n" + "Zea mays\n" * 7)
    assert site.deck()["undo"] is None and "no longer" in site.undo(change, 422)["error"]


def test_renaming_a_row_that_has_only_an_everyday_name_keeps_its_card(folder):
    site = listing(folder, "Name;Latin name;Notes\nlion;;x\nmaize;Zea mays;y\n")
    site.set_cells("Lion", common_name="Big cat")
    assert site.card("Big cat")["scientific_name"] == "Panthera leo"
    site.undo()
    assert site.names() == ["Lion", "Maize"]


def test_rows_that_gave_no_card_stay_in_sight_after_a_restart_or_a_fetch(site):
    save(site.list, SIX + "Nonsensus maximus\n")
    (bad,) = site.deck()["bad_rows"]
    assert Site(site.folder).deck()["bad_rows"] == [bad]
    fetch_deck(load_settings(site.folder))
    assert site.deck()["bad_rows"] == [bad]


def test_a_swap_is_one_change(site):
    tiger, before = site.card("Tiger")["row"], site.files()
    site.edit("swap", 422, row=99, name="Oryza sativa")
    assert site.files() == before
    assert site.edit("swap", row=tiger, name="Oryza sativa")["said"] == "Rice took the place of Tiger."
    site.undo()
    assert site.list.read_text("utf-8-sig") == SIX


def test_a_renamed_list_that_deck_toml_names_is_offered(site):
    site.list.rename(site.folder / "year 9.csv")
    save(site.folder / "deck.toml", 'list = "year 9.csv"\n')
    later = Site(site.folder)
    assert later.deck()["offers"] == ["year 9.csv"]
    assert later.post("/api/build", list="year 9.csv")["deck"]["list"]["rewritable"]
    assert site.deck()["list"]["name"] == "year 9.csv"


@pytest.mark.parametrize("settings", ["", 'list = "starter"\n'])
def test_a_new_list_beside_a_ready_deck_is_offered(folder, settings):
    site = Site.fetched(folder, {"deck.toml": settings}, "starter")
    before = site.deck()["revision"]
    save(folder / "species.csv", SIX)
    assert site.deck()["offers"] == ["starter", "species.csv"] and site.deck()["revision"] != before
    site.post("/api/build", list="species.csv")
    assert len(site.names()) == 6 and site.agrees_with_a_plain_fetch()


@pytest.mark.parametrize(
    ("language", "typed", "value"),
    [
        ("en", "1,200 Mb", "1,200 Mb"),
        ("es", "2.310 Mb", "2,310 Mb"),
        ("de", "12,5", "12.5 Mb"),
        ("en", "2,5 Gb", "2,500 Mb"),
    ],
)
def test_a_size_is_read_as_the_card_prints_it(folder, language, typed, value):
    site = listing(folder, SIX, f'language = "{language}"\n')
    card = site.edit("cells", row=2, cells={"genome_size": typed})["deck"]["cards"][0]
    assert card["figures"][1]["value"] == value


@pytest.mark.parametrize("language", ["en", "es", "ca", "fr", "de"])
def test_what_a_box_starts_with_is_on_the_card_and_reads_back_the_same(folder, language):
    site = listing(folder, "Homo sapiens\n", f'language = "{language}"\n')
    (card,) = map(site.opened, site.deck()["cards"])
    cells = {each["column"]: each["typed"] for each in card["figures"] + card["words"]}
    assert all(text.lower() in card["text"].lower() for text in cells.values())
    answer = site.edit("cells", row=1, cells=cells)
    assert answer["deck"]["cards"][0]["text"] == card["text"] and "prints as before" in answer["said"]


def test_a_size_is_written_in_its_columns_unit(folder):
    site = listing(folder, "species,Genome size (Gb)\nZea mays,2.2\nHomo sapiens,3.1\n")
    site.set_cells("Maize", genome_size="2,400 Mb")
    assert lines(site)[1] == "Zea mays,2.4"


def test_no_change_is_announced_where_there_was_none(folder):
    site = listing(folder, "species,fact\nZea mays,Pops.\nHomo sapiens,\nZea mays,\n")
    answer = site.set_cells("Maize", fact="Pops.")
    assert answer["said"].startswith("Nothing was changed") and answer["deck"]["undo"] is None
    assert "still in the deck" in site.edit("remove", row=2)["said"]


def test_a_hand_edit_of_the_deck_is_kept_when_the_title_changes(site):
    site.set_cells("Tiger", fact="Stripy.")
    assert site.deck()["safeguard"] is None
    save(site.deck_file, site.deck_file.read_text("utf-8").replace("Stripy.", "By hand."))
    assert "edited by hand" in site.deck()["safeguard"] and site.value("Tiger", "fact") == "By hand."
    view = site.post("/api/title", title="Year 9")["deck"]
    assert view["title"] == load_settings(site.folder).title == "Year 9"
    site.set_cells("Tiger", fact="Striped.")
    assert "deck (your version).json" in site.deck()["safeguard"]
    assert "By hand." in site.deck_file.with_name("deck (your version).json").read_text("utf-8")


def test_advice_names_the_pages_menus_and_no_flag(site):
    save(site.folder / "deck.toml", 'card_size = "250x350"\npaper = "a4"\nimpose = "above-leader"\n')
    site.edit("add", name="Felidae")
    said = [site.get("/api/print")["fault"], site.post("/api/handouts", 422, name="box")["error"]]
    assert "one card a page" in said[0]
    site.post("/api/settings", layout="single")
    balance = site.post("/api/balance", players=2)
    said += [*site.get("/api/print")["advice"], balance["report"]["method"], balance["report"]["findings"]]
    assert not re.search("--|deckbuilder |impos", json.dumps([said, site.deck()["bad_rows"]]))


def test_a_decks_own_items_and_ranking_are_shown_and_changed(folder):
    site = Site.fetched(folder, BIRDS)
    assert [each["label"] for each in site.card("Hen")["figures"]] == [
        "Genome size",
        "Wingspan",
        "Clutch",
        "Status",
    ]
    assert site.card("Hen")["paper"] is None and site.card("Pigeon")["generation"] is None
    site.set_cells("Pigeon", wingspan="1,100 cm", status="vu", clutch="?")
    figures = [site.value("Pigeon", column) for column in ("wingspan", "status", "clutch")]
    assert figures == ["1,100 cm", "VU", "unknown"] and site.agrees_with_a_plain_fetch()
    assert "LC" in site.set_cells("Hen", 422, status="extinct")["error"]
    save(folder / "deck.toml", BIRDS["deck.toml"].replace(', "clutch"]', "]"))
    assert list(site.deck()["items"]) == ["genome_size", "wingspan"]


def test_after_an_online_fetch_an_edit_or_a_restart_keeps_its_figures_and_reasons(ncbi, site):
    save(site.list, SIX + "Vulpes favilla\nNonsensus maximus\n")
    before = site.deck()
    assert Site(site.folder).deck()["bad_rows"] == before["bad_rows"] != []
    after = site.set_cells("Human", fact="Talks.")["deck"]
    assert (after["bad_rows"], after["notices"]) == (before["bad_rows"], before["notices"])
    assert site.agrees_with_a_plain_fetch()


def test_a_species_with_no_genome_says_so(ncbi, site):
    hit = site.post("/api/search", text="dune cat", ncbi=True)["hits"][0]
    assert (hit["usable"], hit["genome"]) == (False, "no genome at NCBI")


def test_changing_a_cell_or_undoing_it_asks_no_service(ncbi, site, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKBUILDER_CACHE", str(tmp_path / "emptied"))
    ncbi.requests.clear()
    site.set_cells("Human", coding_genes="20000")
    site.undo()
    assert ncbi.requests == []
