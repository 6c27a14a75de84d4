"""A class's answers and photographs on the page: what is stored, and what a newer export does."""

import datetime
import io
from pathlib import Path

import pytest
from PIL import Image

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import read_deck
from deckbuilder.pictures import rasters
from tests.lists.samples import csv_text, xlsx
from tests.web.site import Site, photograph, save

HEADER = [
    "Timestamp",
    "Email Address",
    "Student number",
    "Your name",
    "Birthday",
    "Species",
    "Fact",
    "Credit",
]
ANSWERS = [
    [
        "2026/10/01 9:00:01 AM GMT+2",
        "zq1@example.org",
        "884213",
        "Ines",
        "2012-03-04",
        "tiger",
        "Stripy",
        "Ines",
    ],
    ["2026/10/01 9:00:20 AM GMT+2", "zq2@example.org", "884214", "Omar", "2012-05-06", "maize", "Tall", ""],
    ["2026/10/01 9:02:00 AM GMT+2", "zq3@example.org", "884215", "Wen", "2012-07-08", "koala", "Sleepy", ""],
]
LATE = ["2026/10/03 1:05:00 PM GMT+2", "zq4@example.org", "884216", "Yara", "2012-09-10", "rice", "Wet", ""]


def export(*rows):
    return csv_text(HEADER, *rows).encode()


@pytest.fixture
def site(folder):
    site = Site(folder)
    site.news = site.upload("list", "9B answers.csv", export(*ANSWERS))["news"]
    return site


def drop_on(site, name, file, content):
    site.upload("picture", file, content, seen=site.deck()["list"]["fingerprint"], row=site.card(name)["row"])


def holders(site):
    return {each["name"]: each["cards"] for each in site.photographs()}


def test_only_what_the_deck_uses_is_stored_of_an_export(site):
    site.upload("answers", "newer.csv", export(*ANSWERS, LATE))
    assert b"2012-0" not in (site.folder / ".students.json").read_bytes()
    stored = b"".join(content for path, content in site.files().items() if path.name != ".students.json")
    assert site.names() == ["Tiger", "Maize", "Koala", "Rice"] and '"Birthday"' in site.news
    assert [text for text in (b"zq1", b"zq4", b"example.org", b"88421", b"2012-0") if text in stored] == []


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_newer_export_adds_its_answers_and_keeps_corrections_and_removals(site, kind):
    site.set_cells("Tiger", fact="Each has its own stripes", author="Inês")
    site.edit("remove", row=site.card("Maize")["row"])
    site.edit("add", name="Naja naja")
    rows = [ANSWERS[0], ANSWERS[1], [*ANSWERS[2][:6], "Sleeps all day", ""], LATE]
    content = export(*rows)
    if kind == "xlsx":
        times = (datetime.datetime.strptime(row[0][:-6], "%Y/%m/%d %I:%M:%S %p") for row in rows)
        content = xlsx(
            [HEADER, *([(t, "m/d/yy h:mm"), *row[1:]] for t, row in zip(times, rows, strict=True))]
        )
    for added in ("1 new answer.", "0 new answers."):
        assert added in site.upload("answers", f"newer.{kind}", content)["news"]
        assert site.names() == ["Tiger", "Koala", "Indian cobra", "Rice"]
    assert (site.value("Tiger", "fact"), site.value("Tiger", "author")) == (
        "Each has its own stripes",
        "Inês",
    )
    assert site.value("Koala", "fact") == "Sleeps all day" and site.agrees_with_a_plain_fetch()


def test_a_newer_export_can_be_undone_and_dropped_again(site):
    for _ in range(2):
        news = site.upload("answers", "newer.csv", export(*ANSWERS[1:], LATE))["news"]
        assert "1 new answer" in news and "lacks 1 earlier answer" in news and len(site.names()) == 4
        site.undo()
        assert len(site.names()) == 3


def test_a_pupil_is_recognised_in_a_later_export_though_no_address_is_stored(site):
    again = [LATE[0], *ANSWERS[1][1:5], "rice", "", ""]
    site.upload("answers", "newer.csv", export(*ANSWERS, again))
    assert site.names() == ["Tiger", "Koala", "Rice"]


def test_another_class_with_the_same_form_is_no_newer_export(site):
    before = site.files()
    other = export([LATE[0], *ANSWERS[0][1:]], LATE)
    assert not site.upload("answers", "9B answers.csv", other)["merged"] and site.files() == before


def test_namesakes_each_get_a_card_and_a_slip_even_for_one_species(folder):
    site = Site(folder)
    site.upload("list", "a.csv", b"Your name,Species\nAnna,tiger\nAnna,tiger\nAnna,rice\n")
    assert site.names() == ["Tiger", "Tiger", "Rice"] and len(site.post("/api/review")["rows"]) == 3


@pytest.mark.parametrize("ending", ["jpg", "png", "webp", "tiff", "avif"])
def test_an_upload_keeps_no_position(site, ending):
    exif, stream = Image.Exif(), io.BytesIO()
    exif[0x8825] = {1: "N", 2: (41.0, 23.0, 7.0), 18: "HOMEDATUM"}
    kind = Image.registered_extensions()[f".{ending}"]
    Image.new("RGB", (300, 200), "teal").save(stream, kind, exif=exif.tobytes(), xmp=b"<x>HOMEDATUM</x>")
    assert b"HOMEDATUM" in stream.getvalue()
    site.post(
        "/api/photographs", names=[site.upload("photograph", f"Wen.{ending}", stream.getvalue())["name"]]
    )
    drop_on(site, "Tiger", f"IMG.{ending}", stream.getvalue())
    site.undo()
    assert read_deck(site.deck_file).cards[2].picture
    assert not any(b"HOMEDATUM" in content for content in site.files().values())


def test_a_heic_upload_keeps_no_position(site):
    content = (Path(__file__).parents[1] / "pictures/turned.heic").read_bytes()
    site.post("/api/photographs", names=[site.upload("photograph", "Wen.HEIC", content)["name"]])
    drop_on(site, "Tiger", "IMG.heic", content)
    assert [bool(card.picture) for card in read_deck(site.deck_file).cards] == [True, False, True]
    stored = (path.read_bytes() for path in site.folder.rglob("*") if path.is_file())
    assert b"secret place" in content and not any(b"secret place" in each for each in stored)


@pytest.mark.parametrize("on_the_page", [True, False])
@pytest.mark.parametrize(
    ("author", "file"),
    [("Kim", "IMG - Kim.jpg"), ("Kim", "tiger - Kim.jpg"), ("Kim Roth", "a - Kim Roth.jpg")],
)
def test_a_removed_pupils_photograph_never_goes_to_a_namesake(folder, author, file, on_the_page):
    (folder / "sources/photos").mkdir(parents=True)
    (folder / "sources/photos" / file).write_bytes(photograph())
    site = Site.fetched(folder, {"sources/species.csv": f"Your name,Species\n{author},tiger\nKim,maize\n"})
    before = read_deck(site.deck_file).cards
    if on_the_page:
        site.edit("remove", row=2)
    else:
        save(site.list, "Your name,Species\nKim,maize\n")
    for _ in range(2):
        report = fetch_deck(load_settings(folder))
        assert not report.deck.cards[0].picture and "was not given to Kim (row 2)" in " ".join(report.notices)
    assert holders(site) == {file: []}
    site.edit("picture", row=2, name=f"photos/{file}")
    assert read_deck(site.deck_file).cards[0].picture
    save(site.list, f"Your name,Species\n{author},tiger\nKim,maize\n")
    assert fetch_deck(load_settings(folder)).deck.cards == before


@pytest.mark.parametrize("how", ["drop", "fetch"])
@pytest.mark.parametrize("settings", ["", 'list = "answers.csv"\n'])
def test_a_newer_export_keeps_the_corrections_to_a_list_that_was_fetched(run, folder, how, settings):
    save(folder / "deck.toml", settings)
    (folder / "answers.csv").write_bytes(export(*ANSWERS, [*LATE[:3], "Bo", "", "dog", "", ""]))
    run("fetch", "answers.csv", cwd=folder)
    site = Site(folder)
    site.set_cells("Tiger", fact="Each has its own stripes")
    site.set_cells("Dog", author="Bodil")
    site.edit("remove", row=site.card("Maize")["row"])
    drop_on(site, "Koala", "koala.jpg", photograph())
    corrected = (folder / "answers.csv").read_bytes()
    changed = [*ANSWERS[2][:6], "Sleeps all day", ""]
    newer = export(*ANSWERS[:2], changed, [*LATE[:3], "Bo", "", "dog", "", ""], LATE)
    for added in ("1 new answer.", "0 new answers."):
        if how == "drop":
            assert added in site.upload("answers", "answers (1).csv", newer)["news"]
        else:
            (folder / "answers (1).csv").write_bytes(newer)
            assert added in run("fetch", "answers (1).csv", cwd=folder).stderr
        assert site.names() == ["Tiger", "Koala", "Dog", "Rice"]
    facts = [site.value(name, "fact") for name in ("Tiger", "Koala")]
    assert facts == ["Each has its own stripes", "Sleeps all day"] and site.value("Dog", "author") == "Bodil"
    assert read_deck(site.deck_file).cards[1].picture and site.agrees_with_a_plain_fetch()
    assert (folder / "answers.csv").read_bytes() == corrected


def test_fetch_reads_a_newer_export_itself_where_no_correction_is_known(run, folder):
    for name, rows in {"a.csv": ANSWERS, "b.csv": [*ANSWERS, LATE]}.items():
        (folder / name).write_bytes(export(*rows))
        done = run("fetch", name, cwd=folder)
    assert "b.csv is read in place of a.csv" in done.stderr and "4 cards from b.csv" in done.stdout


def test_a_cards_photograph_can_be_replaced_put_back_and_removed_under_its_credit(site):
    names = [site.upload("photograph", name, photograph())["name"] for name in ("a - Ines.jpg", "Omar.jpg")]
    site.post("/api/photographs", names=names)
    tiger, maize, _ = (card["id"] for card in site.deck()["cards"])
    drop_on(site, "Tiger", "better.jpg", photograph("blue"))
    assert holders(site) == {"Omar.jpg": [maize], "a - Ines.jpg": [], "better.jpg": [tiger]}
    site.edit("picture", row=2, name="photos/a - Ines.jpg")
    assert holders(site)["a - Ines.jpg"] == [tiger] and site.card("Tiger")["credit"]["text"] == "Ines"
    site.edit("picture", row=3, name="")
    assert [bool(card.picture) for card in read_deck(site.deck_file).cards] == [True, False, False]
    site.edit("picture", 422, row=2, name="../../private.jpg")
    assert site.agrees_with_a_plain_fetch()


def test_a_photograph_is_processed_again_only_when_it_changes(site, monkeypatch):
    site.post("/api/photographs", names=[site.upload("photograph", "Wen.jpg", photograph())["name"]])
    before, imports, prepare = read_deck(site.deck_file).cards[2].picture, [], rasters.prepared_raster

    def counting(content, where, **options):
        imports.extend([where] * options["importing"])
        return prepare(content, where, **options)

    monkeypatch.setattr(rasters, "prepared_raster", counting)
    site.set_cells("Tiger", fact="New")
    assert fetch_deck(load_settings(site.folder)).deck.cards[2].picture == before and not imports
    (site.folder / "sources/photos/Wen.jpg").write_bytes(photograph("blue"))
    assert fetch_deck(load_settings(site.folder)).deck.cards[2].picture != before


def test_no_swap_is_offered_for_a_pupils_card(folder):
    species = [
        "Homo sapiens",
        "Triticum aestivum",
        "Zea mays",
        "Escherichia coli",
        "tiger",
        "Naja naja",
        "koala",
    ]
    swaps = []
    for author in ("", "Pupil"):
        text = csv_text(["species", "author"], *([name, author] for name in species))
        site = Site.fetched(folder, {"sources/species.csv": text})
        swaps.append(site.post("/api/balance", players=2)["report"]["swaps"])
    assert swaps[0] and not swaps[1]


def test_a_species_with_every_figure_filled_is_marked_and_can_be_mended(folder):
    header = [
        "Your name",
        "species",
        "first_publication",
        "generation",
        "genome_size",
        "coding_genes",
        "chromosomes",
    ]
    typed = ("Panthera tigirs", "Vulpes zerdda", "Sorex minutus")
    text = csv_text(header, *([f"P{name[0]}", name, 2013, 2, 2400, 20000, 19] for name in typed))
    site = Site.fetched(folder, {"sources/species.csv": text})
    near, far, right = (" ".join(card["checks"]) for card in site.deck()["cards"])
    assert "If it means Panthera tigris, press Change" in near and "Nothing has confirmed the name" in far
    assert "means" not in right and "spel" not in right
    assert site.value("Panthera tigirs", "species") == "Panthera tigirs"
    site.set_cells("Panthera tigirs", species="Panthera tigris")
    assert site.value("Tiger", "author") == "PP"
