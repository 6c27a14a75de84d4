import csv
import json

import pytest

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.catalogue import bundled_list_path
from deckbuilder.core.settings import Settings, load_settings
from deckbuilder.lists.editing.writing import write_table
from tests.web.site import BIRDS, SIX, Site, save

FOX = "Vulpes favilla"


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_an_empty_folder_is_offered_the_starter_deck(folder):
    site = Site(folder)
    assert (site.deck()["offers"], site.deck()["faults"]) == (["starter"], [])
    assert len(site.post("/api/build", list="starter")["deck"]["cards"]) == 24
    assert site.agrees_with_a_plain_fetch()


@pytest.mark.parametrize("name", ["sources/species.csv", "sources/species.xlsx", "species.csv"])
def test_a_list_that_was_never_fetched_is_offered_first(folder, name):
    write_table(folder / name, [{"species": "Zea mays"}])
    site = Site(folder)
    assert site.deck()["offers"] == [name, "starter"]
    site.post("/api/build", list=name)
    assert site.names() == ["Maize"] and site.agrees_with_a_plain_fetch()


def test_typing_unknown_takes_a_figure_off_the_card(site):
    site.set_cells("Human", chromosomes="Unknown", first_publication="?")
    assert site.value("Human", "chromosomes") == site.value("Human", "first_publication") == "unknown"
    assert site.agrees_with_a_plain_fetch()


def test_a_date_alone_is_not_shown_as_a_paper(site):
    site.set_cells("Human", first_publication="Mar 1990")
    assert site.card("Human")["paper"]["citation"] is None


def test_edits_keep_the_lists_other_rows_and_columns(site):
    site.set_cells("Tiger", coding_genes="12,345", fact="=Stripy, and <b>big</b>")
    site.edit("add", name="Oryza sativa")
    site.edit("remove", row=site.card("Maize")["row"])
    assert site.names() == ["Human", "Tiger", "Monarch butterfly", "Indian cobra", "Clownfish", "Rice"]
    assert (site.value("Tiger", "coding_genes"), site.value("Tiger", "fact")) == (
        "12,345",
        "=Stripy, and <b>big</b>",
    )
    assert [row["who chose it"] or "" for row in rows_of(site.list)] == ["Ana", "Chloé", "", "Dev", "", ""]
    assert site.agrees_with_a_plain_fetch()


def test_emptying_a_cell_brings_the_fetched_figure_back(site):
    fetched = site.value("Human", "genome_size")
    site.set_cells("Human", genome_size="2 Gb")
    assert (site.value("Human", "genome_size"), site.card("Human")["figures"][1]["own"]) == ("2,000 Mb", True)
    site.set_cells("Human", genome_size="")
    assert site.value("Human", "genome_size") == fetched


@pytest.mark.parametrize("list_name", [None, "starter"])
def test_a_bad_value_is_refused_before_any_file_is_touched(folder, list_name):
    site = Site.fetched(folder, {"sources/species.csv": SIX}, list_name)
    before = site.files()
    assert "such as" in site.set_cells("Human", 422, genome_size="lots")["error"]
    for cells in ({"generation": "4"}, {"first_publication": "03/04/2005"}, {"coding_genes": "9" * 30}):
        site.set_cells("Human", 422, **cells)
    site.edit("remove", 422, row=500)
    site.edit("add", 422, name="Homo sapiens")
    assert site.files() == before


def test_a_change_made_on_disk_meanwhile_is_never_overwritten(site):
    seen = site.deck()["list"]["fingerprint"]
    reordered = "species\nZea mays\nHomo sapiens\n"
    save(site.list, reordered)
    site.post("/api/list/remove", 409, seen=seen, row=2)
    assert site.list.read_text("utf-8") == reordered
    assert site.names() == ["Maize", "Human"]


def test_the_last_card_stays(folder):
    site = Site.fetched(folder, {"sources/species.csv": "species\nZea mays\n"})
    assert "at least one card" in site.edit("remove", 422, row=2)["error"]


@pytest.mark.parametrize(
    ("files", "copy"),
    [
        ({}, "sources/species.csv"),
        ({"sources/species.csv": SIX}, "sources/my-starter.csv"),
        ({"sources/species.csv": SIX, "sources/my-starter.csv": SIX}, "sources/my-starter-2.csv"),
        ({"deck.toml": '# Mine\nlist = "starter"\n'}, "sources/species.csv"),
    ],
)
def test_the_first_edit_of_a_bundled_list_makes_the_teachers_own_copy(folder, files, copy):
    site, bundled = Site.fetched(folder, files, "starter"), bundled_list_path("starter").read_bytes()
    names = site.names()
    assert copy in site.set_cells("Tiger", chromosomes="7")["news"]
    site.edit("remove", row=site.card("Human")["row"])
    assert site.deck()["list"]["name"] == copy
    assert (site.names(), site.value("Tiger", "chromosomes")) == ([n for n in names if n != "Human"], "7")
    assert site.agrees_with_a_plain_fetch()
    assert bundled_list_path("starter").read_bytes() == bundled
    for name, text in files.items():
        assert (folder / name).read_text("utf-8") == text.replace('"starter"', f'"{copy}"')


def test_a_workbook_is_left_alone_and_a_csv_copy_is_offered(folder):
    write_table(
        folder / "class.xlsx", [{"species": "Zea mays", "fact": "Pops."}, {"species": "Homo sapiens"}]
    )
    site = Site.fetched(folder, {"deck.toml": 'list = "class.xlsx"\n'})
    workbook = (folder / "class.xlsx").read_bytes()
    assert not site.deck()["list"]["rewritable"]
    assert "CSV copy" in site.set_cells("Human", 422, fact="Talks.")["error"]
    site.edit("csv-copy")
    site.set_cells("Human", fact="Talks.")
    assert [row["fact"] for row in rows_of(folder / "class.csv")] == ["Pops.", "Talks."]
    assert (folder / "class.xlsx").read_bytes() == workbook
    assert site.agrees_with_a_plain_fetch()


def test_an_event_card_can_be_changed(folder):
    site = Site.fetched(
        folder, {"sources/species.csv": "species,type,title,text\nZea mays\n,event,Flood,Swim.\n"}
    )
    site.set_cells("Flood", text="Miss a turn.")
    assert site.value("Flood", "text") == "Miss a turn."


def test_a_row_that_gives_no_card_is_shown_and_can_be_removed(site):
    (bad,) = site.edit("add", name="Nonsensus maximus")["deck"]["bad_rows"]
    assert "row 8" in bad["message"]
    assert site.edit("remove", row=bad["row"])["deck"]["bad_rows"] == []
    assert site.list.read_text("utf-8") == SIX


def test_a_species_found_at_ncbi_is_added_and_a_doubted_paper_takes_the_place_of_its_release(ncbi, site):
    next(each for each in ncbi.world.assemblies if each.taxon.name == FOX).released = "2012-01-01"
    ncbi.requests.clear()
    assert site.post("/api/search", text=FOX, ncbi=False)["hits"] == [] == ncbi.requests
    hit = site.post("/api/search", text=FOX, ncbi=True)["hits"][0]
    fox = site.opened(site.edit("add", name=hit["list_name"])["deck"]["cards"][-1])
    date, offer = fox["figures"][0], fox["candidates"][0]
    assert (date["label"], date["typed"], fox["paper"]["cells"]) == (
        "First released",
        "Jan 2012 (release)",
        None,
    )
    site.set_cells(fox["name"], first_publication="Feb 2012 (release)")
    assert site.card(fox["name"])["figures"][0]["typed"] == "Feb 2012 (release)"
    site.set_cells(fox["name"], **{offer["column"]: offer["cell"]})
    date = site.card(fox["name"])["figures"][0]
    assert (date["label"], date["value"]) == ("First publication", "Sep 2018")
    assert site.post("/api/search", text=FOX, ncbi=True)["hits"][0]["in_deck"]


def test_a_doi_takes_the_place_of_a_pmid(folder):
    site = Site.fetched(folder, {"sources/species.csv": "species,pmid\nHomo sapiens,11237011\n"})
    site.set_cells("Human", doi="10.1038/35057062")
    assert rows_of(site.list) == [{"species": "Homo sapiens", "pmid": "", "doi": "10.1038/35057062"}]


@pytest.mark.parametrize(
    "made_from", [None, "../../private.csv", "{outside}", "../notes.txt", "../link.csv", "../deck.toml"]
)
def test_a_colleagues_deck_is_read_only_and_never_replaced(site, tmp_path, made_from):
    outside = tmp_path / "private.csv"
    save(outside, SIX + "Top secret\n")
    save(site.folder / "notes.txt", "Top secret\n")
    if made_from == "../link.csv":
        try:
            (site.folder / "link.csv").symlink_to(outside)
        except OSError:
            pytest.skip("links cannot be made here")
    theirs = json.loads(site.deck_file.read_bytes())
    del theirs["made_from"]
    save(
        site.deck_file,
        json.dumps(
            theirs | ({"made_from": made_from.format(outside=outside.as_posix())} if made_from else {})
        ),
    )
    save(site.list, SIX + "Oryza sativa\n")
    save(site.folder / "deck.toml", 'title = "Mine"\nlist = "sources/species.csv"\n')
    before = site.files()
    for each in (site, Site(site.folder)):
        view = each.deck()
        assert view["read_only"] and view["list"] is None and "Top secret" not in json.dumps(view)
        each.set_cells("Human", 422, fact="Mine now.")
        each.post("/api/build", 422, list="starter")
        assert each.get("/deck.pdf").startswith(b"%PDF")
    assert site.files() == before and outside.read_text("utf-8") == SIX + "Top secret\n"


def test_a_list_outside_the_project_is_the_teachers_if_deck_toml_names_it(folder, tmp_path):
    save(tmp_path / "class.csv", SIX)
    site = Site.fetched(folder, {"deck.toml": 'list = "../class.csv"\n'})
    site.set_cells("Human", fact="Talks.")
    assert rows_of(tmp_path / "class.csv")[0]["fact"] == "Talks."


def test_a_deck_named_on_the_command_line_is_changed_only_inside_the_project(site, tmp_path):
    save(site.folder / "plants.txt", "Zea mays\n")
    fetch_deck(load_settings(site.folder).with_flags(out="year 9"), "plants.txt")
    fetch_deck(Settings(tmp_path), "starter")
    usual = site.deck_file.read_bytes()
    own = Site(site.folder, site.folder / "year 9" / "deck.json")
    own.edit("add", name="Oryza sativa")
    assert own.names() == ["Maize", "Rice"] and site.deck_file.read_bytes() == usual
    theirs = Site(site.folder, tmp_path / "output" / "deck.json")
    assert "not changed" in theirs.edit("add", 422, name="Felis catus")["error"]


def test_a_bad_cell_typed_elsewhere_can_be_mended_on_its_card(site):
    save(site.list, "species,coding_genes\nHomo sapiens,lots\nZea mays,\n")
    assert "row 2" in site.deck()["bad_rows"][0]["message"]
    assert site.set_cells("Human", coding_genes="20000")["deck"]["bad_rows"] == []
    assert site.card("Human")["row"] == 2 and site.value("Human", "coding_genes") == "20,000"


def test_edits_in_a_row_give_the_deck_and_the_page_that_a_new_start_gives(folder):
    site = Site.fetched(folder, BIRDS)
    for name, cells in [
        ("Hen", {"wingspan": "2.5"}),
        ("Hen", {"wingspan": "2.50"}),
        ("Duck", {"fact": "Swims."}),
        ("Penguin", {"species": "Panthera tigris"}),
        ("Hen", {"status": "EN"}),
    ]:
        site.set_cells(name, **cells)
    site.edit("remove", row=site.card("Pigeon")["row"])
    assert site.value("Hen", "wingspan") == "2.50 cm"
    assert site.cards() == Site(folder).cards()
    assert site.agrees_with_a_plain_fetch()
