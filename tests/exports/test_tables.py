import csv
import shutil
import subprocess
from dataclasses import replace

import pytest
from openpyxl import load_workbook
from PIL import Image

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.core.settings import Settings, load_settings
from deckbuilder.deck.cards import Picture, Publication, TextCard
from deckbuilder.deck.storage import read_deck
from deckbuilder.exports.job import export_deck
from deckbuilder.lists.reading import read_list
from tests.support import deck_of, species

both_formats = pytest.mark.parametrize("file_format", ["csv", "xlsx"])


def export_table(deck, folder, file_format):
    return export_deck(deck, Settings(folder, out="."), file_format).path


def own(letter, *figures, **more):
    """With the id that fetch makes from its name."""
    return species(f"exemplum-{letter}lbum", *figures, scientific_name=f"Exemplum {letter}lbum", **more)


@pytest.fixture
def own_cards(tmp_path):
    Image.new("RGB", (60, 40), "green").save(tmp_path / "moss.jpg")
    return deck_of(
        own("a", date="2004-12-09", size=160_450_000_001, fact='=HYPERLINK("x";"y")'),
        own("b", None, None, size=5_386, genes=None, common_name="@home", fact="n/a"),
        own("c", date="2001", size=4_641_000, genes=0, picture=Picture("moss.jpg", "-Ana, CC0")),
        own("d", first_publication=Publication("2005-03", "123", "10.1000/a;b")),
        TextCard("2-turns", "event", "+2 turns", "Первая строка,\nδεύτερη"),
        TextCard("1-machine", "progress", "#1 machine"),
        folder=tmp_path,
    )


def fetched(path, folder):
    report = fetch_deck(Settings(folder), str(path))
    assert report.problems == ()
    return report.deck


def as_printed(deck):
    """The cards apart from where their figures came from, with each picture's pixels."""
    cards = []
    for card in deck.cards:
        if picture := card.picture:
            with Image.open(deck.folder / picture.path) as image:
                card = replace(card, picture=(image.tobytes(), picture.credit_line))
        if not isinstance(card, TextCard):
            card = replace(card, sources={}, checks=(), candidates=(), listed_as=None)
        cards.append(card)
    return cards


@both_formats
def test_the_whole_catalogue_reads_back_to_the_same_cards(tmp_path, file_format):
    deck = fetched("all", tmp_path / "first")
    again = fetched(export_table(deck, tmp_path, file_format), tmp_path / "second")
    assert len(deck.cards) > 100
    assert as_printed(again) == as_printed(deck)


@both_formats
def test_own_cards_read_back_after_the_folder_has_moved(tmp_path, own_cards, file_format):
    path = export_table(own_cards, tmp_path, file_format)
    moved = (tmp_path / "export").rename(tmp_path / "año 9") / path.name
    assert as_printed(fetched(moved, tmp_path / "second")) == as_printed(own_cards)


OWN_ITEMS = """
items = ["genome_size", "gc_content", "lifespan", "mass"]
item.lifespan = { label = "Lifespan", unit = "years", better = "more" }
item.mass = { label = "Mass", unit = "kg", better = "less" }
priority = { label = "Status", column = "status", levels = ["LC", "VU", "EN"] }
"""
OWN_LIST = """species,genome_size,gc_content,lifespan,mass,status,author,group
chicken,,41.5,8,2.50,LC,Student One,
koala,,,leave unknown,1200,VU,,
Exemplum fossile,100,40,1500,0.004,leave unknown,Student Two,mammal
"""


@pytest.mark.parametrize("file_format", ["csv", "xlsx", "json"])
def test_own_items_a_ranking_and_authors_read_back(tmp_path, file_format):
    (tmp_path / "deck.toml").write_text(OWN_ITEMS)
    (tmp_path / "list.csv").write_text(OWN_LIST)
    settings = load_settings(tmp_path)
    deck = fetch_deck(settings, str(tmp_path / "list.csv")).deck
    assert [card.author for card in deck.cards] == ["Student One", None, "Student Two"]
    assert "Mammalia" in deck.cards[2].lineage
    path = export_deck(deck, settings, file_format).path
    again = read_deck(path) if file_format == "json" else fetch_deck(settings, str(path)).deck
    assert (again.items, again.priority) == (deck.items, deck.priority)
    assert as_printed(again) == as_printed(deck)
    assert str(again.cards[0].figures["mass"]) == "2.50"


@both_formats
def test_a_guessed_paper_is_marked_as_one(tmp_path, file_format):
    deck = deck_of(own("a", first_publication=Publication("2005-03", "123", confirmed=False)), own("b"))
    guessed, settled = read_list(export_table(deck, tmp_path, file_format)).rows
    assert (guessed.first_publication, guessed.unconfirmed, settled.unconfirmed) == ("2005-03", True, False)


@both_formats
def test_a_release_reads_back_as_a_release(tmp_path, file_format):
    dates = [
        Publication("2017-09-08", kind="release"),
        Publication("2016", kind="release"),
        Publication("2017-09"),
    ]
    deck = deck_of(*(own(letter, first_publication=date) for letter, date in zip("abc", dates, strict=True)))
    again = fetched(export_table(deck, tmp_path, file_format), tmp_path / "again")
    assert [card.first_publication for card in again.cards] == dates


def test_no_cell_runs_as_a_formula(tmp_path, own_cards):
    with export_table(own_cards, tmp_path, "csv").open(encoding="utf-8-sig", newline="") as stream:
        texts = [cell for row in csv.reader(stream) for cell in row]
    cells = [cell for row in load_workbook(export_table(own_cards, tmp_path, "xlsx")).active for cell in row]
    texts += [cell.value for cell in cells if isinstance(cell.value, str)]
    assert texts.count("'+2 turns") == 2
    assert not [text for text in texts if text.startswith(tuple("=+-@\t\r"))]
    assert {cell.data_type for cell in cells} <= {"s", "n", "inlineStr"}


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@both_formats
def test_the_table_survives_being_saved_by_a_spreadsheet(tmp_path, own_cards, file_format):
    path = export_table(own_cards, tmp_path, file_format)
    profile = f"-env:UserInstallation={(tmp_path.parent / 'libreoffice').as_uri()}"
    # UTF-8, with dates and numbers recognised as eagerly as LibreOffice can.
    opening = ["--infilter=CSV:44,34,76,1,,1033,false,true"] * (file_format == "csv")
    command = [
        "soffice",
        profile,
        "--headless",
        *opening,
        "--convert-to",
        "ods",
        "--outdir",
        path.parent,
        path,
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=200)
    assert as_printed(fetched(path.with_suffix(".ods"), tmp_path / "second")) == as_printed(own_cards)


def test_the_tidy_table_has_field_names_plain_values_and_empty_unknowns(tmp_path):
    (tmp_path / "deck.toml").write_text('[item.family]\nlabel = "Litter"\n[item.span]\nlabel = "Span"\n')
    (tmp_path / "list.csv").write_text(
        'species,common_name,chromosomes,Litter,Span\nchicken,"=1+1, é",,1200,-0.50\nmaize,,,,\n', "utf-8"
    )
    deck = fetch_deck(load_settings(tmp_path), "list.csv").deck
    with export_table(deck, tmp_path, "table").open(encoding="utf-8", newline="") as stream:
        chicken, maize = csv.DictReader(stream)
    expected = {
        "id": "gallus-gallus",
        "common_name": "'=1+1, é",
        "accession": deck.cards[0].accession,
        "family": "Phasianidae",
        "first_publication": "2004-12-09",
        "genome_size_bp": str(deck.cards[0].genome_size_bp),
        "figures_family": "1200",
        "span": "-0.50",
    }
    assert expected.items() <= chicken.items()
    assert (maize["chromosomes"], maize["span"]) == ("10", "")
