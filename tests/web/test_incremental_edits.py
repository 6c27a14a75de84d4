"""An edit reuses what it knows of the other rows and cards. The result must not show that."""

import json
import random
import shutil

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from deckbuilder.authoring import build
from deckbuilder.core.settings import remember
from tests.benchmarks.sample_decks import Sample, species, write_project
from tests.commands import run_python
from tests.web.site import SIX, Site, photograph, save

NAMES = ("shark", "great white shark", "mole", "Katze", "Hund", "Smilodon fatalis")
CELLS = (
    {"chromosomes": "7"},
    {"length": "3"},
    {"length": "2.50"},
    {"length": ""},
    {"first_publication": "2004"},
    {"generation": "1"},
    {"genome_size": "unknown"},
    {"common_name": "Tier"},
)
NEW_START = """
import json, pathlib
from tests.web.test_incremental_edits import Site, shown
print(json.dumps(shown(Site.fetched(pathlib.Path.cwd()))))
"""


def shown(site):
    """Return all that a German page shows of the cards, but for the addresses and undos of this session."""
    site.client.set_cookie("deckbuilder-language", "de")
    cards = site.cards()
    for card in cards:
        card["picture"] = None
        for entry in (*card["figures"], *card["words"], card.get("paper") or {}):
            entry["undo"] = None
    return cards


def assert_as_after_a_new_start(site, copy):
    """A new process, which has never seen the deck, fetches a copy of the folder and shows it."""
    shutil.copytree(site.folder, copy)
    done = run_python(["-c", NEW_START], copy)
    assert done.returncode == 0, done.stderr
    assert shown(site) == json.loads(done.stdout)
    assert site.deck_file.read_bytes() == (copy / "output/deck.json").read_bytes()


def edit_elsewhere(site, chance):
    """Change the list or a photograph as another program would."""
    header, *lines = site.list.read_text("utf-8-sig").splitlines(keepends=True)
    changes = [
        lambda: save(site.list, "".join([header, *chance.sample(lines, len(lines))])),
        lambda: save(site.list, "".join([header, "\n", *lines[1:]])),
        lambda: save(site.list, "".join([header.replace("length", "length (mm)"), *lines])),
    ]
    for path in sorted(site.folder.glob("photos/*"))[:3]:
        changes.append(lambda path=path: path.write_bytes(photograph(chance.choice(["red", "blue"]))))
    chance.choice(changes)()


@pytest.mark.parametrize(("seed", "photos", "figures"), [(1, False, "reference"), (2, True, "typed")])
def test_after_any_edits_the_deck_and_the_page_are_those_of_a_new_start(tmp_path, seed, photos, figures):
    write_project(folder := tmp_path / "deck", Sample(12, photos), seed)
    remember(folder, figures=figures)
    site, chance = Site.fetched(folder), random.Random(seed)
    names = [*NAMES, *species(seed)[-2:]]
    chance.shuffle(names)
    for step, name in enumerate(names):
        site.edit("add", name=name)
        if step % 2:
            edit_elsewhere(site, chance)
        site.edit("cells", row=chance.choice(site.deck()["cards"])["row"], cells=chance.choice(CELLS))
        site.edit("remove", row=chance.choice(site.deck()["cards"])["row"])
        if step % 4 == 3:
            assert_as_after_a_new_start(site, tmp_path / str(step))


def test_a_cell_that_settles_the_lists_decimal_mark_changes_how_an_unchanged_row_is_read(tmp_path):
    rows, settings = "species,length\nZea mays,1.234\n", '[item.length]\nunit = "cm"\n'
    site = Site.fetched(tmp_path, {"sources/species.csv": rows, "deck.toml": settings})
    assert site.value("Maize", "length") == "1.234 cm"
    save(site.list, rows + 'Naja naja,"1,5"\n')
    assert site.value("Maize", "length") == "1,234 cm"


def test_a_deck_file_that_was_edited_between_two_edits_is_set_aside(tmp_path):
    site = Site.fetched(tmp_path, {"sources/species.csv": SIX})
    site.set_cells("Tiger", fact="Swims.")
    save(site.deck_file, edited := site.deck_file.read_text("utf-8").replace("Swims.", "Dives."))
    site.set_cells("Human", fact="Talks.")
    assert site.deck_file.with_stem("deck (your version)").read_text("utf-8") == edited
    assert site.value("Tiger", "fact") == "Swims."


def test_a_photograph_that_is_saved_during_an_edit_reaches_its_card(tmp_path, monkeypatch):
    write_project(tmp_path, Sample(3, has_photographs=True), 1)
    site, write_bytes = Site.fetched(tmp_path), build.deck_bytes
    before = site.workshop.state.deck.cards[0].picture

    def while_a_photograph_is_saved(*arguments):
        monkeypatch.setattr(build, "deck_bytes", write_bytes)
        min(tmp_path.glob("photos/*")).write_bytes(photograph())
        return write_bytes(*arguments)

    monkeypatch.setattr(build, "deck_bytes", while_a_photograph_is_saved)
    site.edit("cells", row=3, cells={"fact": "Talks."})
    site.deck()
    assert site.workshop.state.deck.cards[0].picture != before


def test_removing_a_card_draws_the_others_with_their_new_numbers(tmp_path):
    site = Site.fetched(tmp_path / "six", {"sources/species.csv": SIX})
    before = site.get(site.card("Tiger")["picture"])
    site.edit("remove", row=2)
    assert site.get(site.card("Tiger")["picture"]) != before
    assert site.card("Tiger")["row"] == 3


def test_a_picture_that_arrives_under_another_ending_is_found_though_the_list_is_unchanged(tmp_path):
    site = Site.fetched(tmp_path, {"sources/species.csv": "species,picture\nZea mays,cob\nNaja naja,\n"})
    assert not site.workshop.state.deck.cards[0].picture
    (tmp_path / "sources/cob.jpg").write_bytes(photograph())
    save(site.list, site.list.read_text())
    site.deck()
    assert site.workshop.state.deck.cards[0].picture


def test_a_copied_folder_has_its_photographs_without_decoding_them_again(tmp_path, monkeypatch):
    write_project(tmp_path / "first", Sample(3, has_photographs=True), 1)
    pictures = [card.picture for card in Site.fetched(tmp_path / "first").workshop.state.deck.cards]
    monkeypatch.delattr("deckbuilder.pictures.imported.import_picture")
    copy = Site.fetched(shutil.copytree(tmp_path / "first", tmp_path / "second"))
    assert all(pictures) and [card.picture for card in copy.workshop.state.deck.cards] == pictures


def test_unchanged_cells_are_read_again_when_a_workbook_changes_its_date_system(tmp_path):
    workbook = openpyxl.Workbook()
    for cells in (["species", "first_publication"], ["Zea mays", 38330]):
        workbook.active.append(cells)
    workbook.save(tmp_path / "species.xlsx")
    site = Site.fetched(tmp_path, list_name="species.xlsx")
    assert site.value("Maize", "first_publication") == "Dec 2004"
    workbook.epoch = CALENDAR_MAC_1904
    workbook.save(tmp_path / "species.xlsx")
    assert site.value("Maize", "first_publication") == "Dec 2008"
