"""Lists and photographs coming in, and handouts, exports and the review going out."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pypdf import PdfReader

from deckbuilder.core import limits
from deckbuilder.deck.storage import read_deck
from deckbuilder.exports.formats import FORMATS
from deckbuilder.handouts.job import HANDOUTS
from deckbuilder.lists.editing.writing import write_table
from deckbuilder.printing.pdf import fonts
from deckbuilder.review import job
from tests.web.site import FORM, SIX, Site, photograph, save


def pictured(site):
    return [card.name for card in read_deck(site.deck_file).cards if card.picture]


def made(site, route, **asked):
    return {each["text"]: site.get(each["url"]) for each in site.post(route, **asked)["files"]}


def test_a_dropped_list_overwrites_nothing_and_becomes_the_projects(site):
    save(site.folder / "deck.toml", 'list = "sources/species.csv"\n')
    for _ in range(2):
        view = site.upload("list", "species.csv", b"Oryza sativa\nZea mays\n")["deck"]
        assert view["list"]["name"] == "sources/species-2.csv"
    assert site.names() == ["Rice", "Maize"] and site.list.read_text("utf-8") == SIX
    assert site.agrees_with_a_plain_fetch()


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("../../up.txt", "up.txt"),
        ("C:\\x\\a|b.TXT", "a b.txt"),
        ("NUL.txt", "NUL-file.txt"),
        ("é" * 300 + ".txt", "é" * 75 + ".txt"),
    ],
    ids=range(4),
)
def test_an_uploads_name_cannot_lead_elsewhere(folder, given, kept):
    assert Site(folder).upload("list", given, b"Zea mays\n")["deck"]["list"]["name"] == f"sources/{kept}"


def test_a_refused_upload_leaves_every_file_as_it_was(site, monkeypatch):
    before, seen = site.files(), site.deck()["list"]["fingerprint"]
    assert ".xlsx" in site.upload("list", "essay.docx", b"words", 422)["error"]
    assert "No row" in site.upload("list", "a.txt", b"Nonsensus maximus\n", 422)["error"]
    assert "limit of 20 MB" in site.upload("list", "a.txt", b"x" * (limits.LIST_BYTES + 1), 422)["error"]
    assert "cat.jpg" in site.upload("photograph", "cat.jpg", b"no picture", 422)["error"]
    site.upload("picture", "cat.jpg", photograph(), 422, seen=seen, row=99)
    assert site.client.post("/api/upload/list?name=a.txt", data="Zea mays").status_code == 415
    assert site.files() == before


@pytest.mark.parametrize("list_name", [None, "starter"])
def test_a_photograph_given_to_a_card_is_printed_and_can_be_undone(folder, list_name):
    site = Site.fetched(folder, {"sources/species.csv": SIX}, list_name)
    for name, colour in (("Tiger", "orange"), ("Human", "blue")):
        seen, row = site.deck()["list"]["fingerprint"], site.card(name)["row"]
        site.upload("picture", "IMG_1.jpg", photograph(colour), seen=seen, row=row)
    assert len({card.picture.path[-16:] for card in read_deck(site.deck_file).cards if card.picture}) == 2
    site.undo()
    assert pictured(site) == ["Tiger"] and site.agrees_with_a_plain_fetch()


@pytest.mark.parametrize(
    ("text", "name"), [(SIX, "maize.jpg"), (FORM, "IMG_7 - Student Two.jpg")], ids=["species", "author"]
)
def test_photographs_find_their_cards_by_name(folder, text, name):
    site = Site.fetched(folder, {"sources/species.csv": text})
    names = [site.upload("photograph", each, photograph())["name"] for each in (name, "IMG_9.jpg")]
    news = site.post("/api/photographs", names=names)["news"]
    assert "1 photograph found" in news and "No card took IMG_9.jpg" in news
    assert pictured(site) == ["Maize"] and site.agrees_with_a_plain_fetch()


def test_the_review_finds_the_slip_and_leaves_a_marked_workbook_alone(folder):
    site = Site.fetched(folder, {"sources/species.csv": FORM, "output/review/review.xlsx": "My marks"})
    before, review = site.files(), site.post("/api/review")
    assert [[each["column"] for each in row["findings"]] for row in review["rows"]] == [["chromosomes"], []]
    workbook, slips = (site.get(each["url"]) for each in review["files"])
    assert zipfile.is_zipfile(io.BytesIO(workbook)) and before.items() <= site.files().items()
    assert "Student One" in PdfReader(io.BytesIO(slips)).pages[0].extract_text()


def test_cards_can_be_drawn_while_the_review_looks_figures_up(folder, monkeypatch):
    site, look_up, were_free = Site.fetched(folder, {"sources/species.csv": FORM}), job.build_deck, []

    def draw():
        were_free.append(fonts.LOCK.acquire(blocking=False))
        fonts.LOCK.release()

    def looking_up(*arguments, **options):
        with ThreadPoolExecutor() as another_request:
            another_request.submit(draw)
        return look_up(*arguments, **options)

    monkeypatch.setattr(job, "build_deck", looking_up)
    site.post("/api/review")
    assert were_free == [True]


def test_a_dropped_workbook_can_be_changed_at_once(folder, tmp_path_factory):
    workbook = tmp_path_factory.mktemp("downloads") / "answers.xlsx"
    write_table(workbook, [{"species": "Zea mays", "Email": "one@example.org"}])
    site = Site(folder)
    assert "sources/answers.csv" in site.upload("list", workbook.name, workbook.read_bytes())["news"]
    site.edit("add", name="koala")
    assert site.names() == ["Maize", "Koala"] and site.agrees_with_a_plain_fetch()
    holders = [Path(name).name for name, content in site.files().items() if b"example.org" in content]
    assert holders == [".students.json"]


def test_a_photograph_that_comes_before_any_deck_is_told_so(folder):
    assert "no deck yet" in Site(folder).upload("photograph", "maize.jpg", photograph(), 422)["error"]


def test_a_class_deck_prints_with_either_figures_and_with_or_without_names(folder):
    site = Site.fetched(folder, {"sources/species.csv": FORM})
    assert "press Change" in site.card("Human")["checks"][0]
    assert "Student One" in PdfReader(io.BytesIO(site.get("/deck.pdf"))).pages[0].extract_text()
    for key, value in (("figures", "reference"), ("show_author", "false")):
        site.post("/api/settings", **{key: value})
        assert site.get(f"/api/settings?key={key}")[key]["value"] == value
    assert site.value("Human", "chromosomes") == "24" and site.agrees_with_a_plain_fetch()
    assert "Student" not in PdfReader(io.BytesIO(site.get("/deck.pdf"))).pages[0].extract_text()
    assert "set to the reference" in site.set_cells("Human", chromosomes="23")["said"]


def test_a_forms_unused_columns_are_one_line_on_the_page(folder):
    form = (
        "Timestamp,Email Address,Your name,Class,Which species did you choose?,Why?,What does it eat?\n"
        "2026-10-14 09:15,one@example.org,Student One,9B,tiger,Stripes,Deer\n"
    )
    notices = Site.fetched(folder, {"sources/species.csv": form}).deck()["notices"]
    (line,) = [each for each in notices if "species.csv" in each]
    assert '"Class", "Why?", "What does it eat?" were not used' in line


def test_removing_a_later_answer_says_that_the_earlier_is_back(folder):
    form = "Your name,Student number,Species\nAl,17,Homo sapiens\nBo,18,maize\nAl,17,tiger\n"
    site = Site.fetched(folder, {"sources/species.csv": form})
    assert "Human, from another row" in site.edit("remove", row=site.card("Tiger")["row"])["said"]


def test_every_handout_and_export_that_is_offered_downloads(site):
    offers = site.get("/api/downloads")
    assert {each["ask"]["format"] for each in offers["exports"]} == set(FORMATS)
    got = {}
    for offer in offers["handouts"] + offers["exports"]:
        files = made(site, offer["route"], **offer["ask"])
        assert sum(name.endswith(".docx") for name in files) == 2 * ("level" in offer["ask"])
        got |= files
    assert all(got[f"{name}.pdf"].startswith(b"%PDF") for name in HANDOUTS if name != "quiz")
    assert {"quiz-qti.zip", "quiz-moodle.xml", "tree.png"} <= set(got)
    assert {"game.html", "student-brief.pdf", "form-questions.txt"} <= set(got)
    assert "png/back.png" in zipfile.ZipFile(io.BytesIO(got["deck-png.zip"])).namelist()
    site.get("/downloads/0/box.pdf", 404)
