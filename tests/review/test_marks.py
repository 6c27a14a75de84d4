"""Each student has a mark that joins to a gradebook, and what the teacher types stays with that student."""

import datetime
import io
import json
import shutil
import subprocess

import pytest
from openpyxl import load_workbook

from deckbuilder.core.settings import Settings, load_settings
from deckbuilder.exports.formats import FORMATS
from deckbuilder.review.job import review_lists
from tests.lists.samples import csv_text, xlsx
from tests.support import pdf_text
from tests.web.site import ShelfSite, Site, save
from tests.web.test_privacy import holding, make_outputs, texts_under

HEADER = [
    *("Timestamp", "Email Address", "Student number", "Which class are you in?", "Your name", "Species"),
    *("Genome size (Mb)", "Unique chromosomes"),
]
ANA = ["2026/10/01 9:00:01", "zq1@example.org", "0088421", "9Q west", "Ana", "human", "3100", "24"]
BEN = ["2026/10/01 9:05:00", "zq2@example.org", "0088422", "9Q west", "Ben", "human", "3100", "46"]
OTHER_ANA = ["2026/10/01 9:07:00", "zq3@example.org", "0088423", "9Q west", "Ana", "human", "3", ""]
LATE = ["2026/10/03 13:05:00", "zq4@example.org", "0088424", "9Q west", "Yara", "Nemo nusquam", "5", "5"]
BEN_AGAIN = ["2026/10/04 8:00:00", *BEN[1:7], "24"]
PRIVATE = r"zq[1-4]@|008842|9Q west"


def rows_of(workbook):
    header, *rows = load_workbook(io.BytesIO(workbook)).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def marks(workbook, columns=("Author", "Mark", "Out of", "Your comment")):
    return [tuple(row[column] for column in columns) for row in rows_of(workbook)]


def edited(workbook, changes, reverse=range(0)):
    """Type in the rows with these places, and then turn the given columns upside down."""
    book, stream = load_workbook(io.BytesIO(workbook)), io.BytesIO()
    sheet = book.active
    for place, cells in changes.items():
        for heading, value in cells.items():
            headings = [cell.value for cell in sheet[1]]
            column = [*headings, heading].index(heading) + 1
            sheet.cell(1, column).value, sheet.cell(place + 2, column).value = heading, value
    for cells in (each for index, each in enumerate(sheet.iter_cols(min_row=2)) if index in reverse):
        for cell, value in zip(cells, [each.value for each in cells][::-1], strict=True):
            cell.value = value
    book.save(stream)
    return stream.getvalue()


class Desk:
    """A teacher who runs the command."""

    def __init__(self, folder):
        self.folder, self.path = folder, folder / "output/review/review.xlsx"

    def review(self, *rows, header=HEADER, **settings):
        save(self.folder / "answers.csv", csv_text(header, *rows))
        done = review_lists(Settings(self.folder, offline=True, **settings), ["answers.csv"])
        self.notices, self.slips = " ".join(done.notices), pdf_text(done.slips.read_bytes())
        return self.path.read_bytes()

    def type(self, changes, **more):
        self.path.write_bytes(edited(self.path.read_bytes(), changes, **more))


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def page_files(site):
    return [site.get(each["url"]) for each in site.post("/api/review")["files"]]


def test_a_mark_is_out_of_what_was_asked_and_has_a_reference(desk):
    workbook = desk.review(ANA, BEN, OTHER_ANA, LATE, ["2026/10/05 8:00:00", *BEN[1:5], "", "3100", ""])
    assert marks(
        workbook, ("Student number", "Which class are you in?", "Email Address", "Mark", "Out of")
    ) == [
        ("0088421", "9Q west", "zq1@example.org", 2, 2),
        ("0088422", "9Q west", "zq2@example.org", 1, 2),
        ("0088423", "9Q west", "zq3@example.org", 0, 2),
        ("0088424", "9Q west", "zq4@example.org", None, 0),
    ]
    assert desk.slips.count("Mark: ") == 3


def test_microsofts_columns_and_a_padded_number_are_kept(tmp_path):
    header = ["ID", "Start time", "Email", "Name", "Your name", "Student ID", "Birthday", "Species"]
    sent = (datetime.datetime(2026, 10, 1, 9), "m/d/yy h:mm")
    row = [1, sent, "zq1@example.org", "Ana Puig", "Annie", (4211, "000000"), "3 May", "human"]
    (tmp_path / "answers.xlsx").write_bytes(xlsx([header, row]))
    (found,) = rows_of(review_lists(Settings(tmp_path), ["answers.xlsx"]).workbook.read_bytes())
    assert list(found.values())[:6] == ["Annie", "1", "zq1@example.org", "Ana Puig", "004211", "Homo sapiens"]


@pytest.mark.parametrize("program", ["openpyxl", "soffice"])
def test_typed_cells_outlast_sorting_late_answers_removals_and_another_language(desk, program, tmp_path):
    desk.review(ANA, BEN, OTHER_ANA)
    typed = {1: {"Your comment": "- Bien vu, Ben"}, 2: {"Mark": 1.5, "Your comment": "Units!", "Effort": "B"}}
    desk.type(typed, reverse=range(99))
    if program == "soffice":
        shutil.which(program) or pytest.skip("LibreOffice is not installed.")
        profile = f"-env:UserInstallation={(tmp_path.parent / 'libreoffice').as_uri()}"
        subprocess.run([program, profile, "--convert-to", "xlsx", desk.path], cwd=tmp_path, check=True)
        shutil.move(tmp_path / "review.xlsx", desk.path)
    desk.review(LATE, OTHER_ANA, BEN, BEN_AGAIN, language="de")
    assert "Punkte: 1,5 von 2 Units!" in desk.slips and "Punkte: 2 von 2 - Bien vu, Ben" in desk.slips
    workbook = desk.review(ANA, BEN_AGAIN)
    assert marks(workbook) == [("Ana", 2, 2, None), ("Ben", 2, 2, "'- Bien vu, Ben")]
    assert "You marked a student" in desk.notices and "Units!" not in desk.slips
    renamed = [*OTHER_ANA[:4], "Anna", *OTHER_ANA[5:]]
    assert marks(desk.review(renamed), ("Author", "Mark", "Effort")) == [("Anna", 1.5, "B")]
    desk.type({0: {"Mark": None}})
    assert marks(desk.review(renamed)) == [("Anna", 0, 2, "Units!")]


@pytest.mark.parametrize("timed", [False, True])
def test_a_namesake_never_inherits_a_mark(desk, timed):
    rows = [[ANA[0], "Ana", "human"], [BEN[0], "Ana", "maize"], [LATE[0], "Ana", "maize"]]
    header, rows = ["Timestamp", "Your name", "Species"][not timed :], [row[not timed :] for row in rows]
    desk.review(*rows, header=header)
    desk.type({0: {"Mark": 7}, 1: {"Mark": 8}})
    assert marks(desk.review(*rows, header=header), ["Mark"]) == [(7,), (8,), (None,)]
    assert marks(desk.review(rows[2], header=header), ["Mark"]) == [(None,)]


def test_a_sort_that_leaves_the_codes_behind_gives_nobody_anothers_mark(desk):
    desk.review(BEN, ANA, OTHER_ANA)
    desk.type({0: {"Mark": 9}, 1: {"Mark": 8}}, reverse=range(10))
    assert marks(desk.review(BEN, ANA, OTHER_ANA), ["Mark"]) == [(9,), (2,), (0,)]
    assert "not read in full: 2, 3" in desk.notices and "(your version)" in desk.notices


def test_a_mark_that_became_a_date_is_not_printed(desk):
    desk.review(ANA)
    desk.type({0: {"Mark": datetime.date(2026, 7, 10), "Your comment": "Good"}})
    assert marks(desk.review(ANA)) == [("Ana", 2, 2, "Good")] and "not read in full: 2" in desk.notices


def test_each_part_of_a_long_slip_names_its_student(desk):
    desk.review(BEN)
    desk.type({0: {"Your comment": "Check the units. " * 150}})
    desk.review(BEN)
    assert desk.slips.count("units.") == 150 and "shorten your comment" in desk.notices
    assert "Ben" in desk.slips.rpartition("units.")[2]


def test_an_edited_workbook_of_an_earlier_release_is_set_aside_whole(desk):
    desk.path.parent.mkdir(parents=True)
    desk.path.write_bytes(
        old := xlsx([["Author", "Species", "Agrees", "Mark"], ["Ana", "Homo sapiens", 2, 7]])
    )
    desk.review(ANA)
    assert desk.path.with_name("review (your version).xlsx").read_bytes() == old


def test_the_command_leaves_the_identifying_cells_in_the_workbook_alone(run, tmp_path):
    save(tmp_path / "answers.csv", csv_text(HEADER, ANA, BEN, BEN_AGAIN, LATE))
    (folder := tmp_path / "deck").mkdir()
    said = [
        run(*each, "../answers.csv", cwd=folder) for each in (["fetch"], ["review", "--json"], ["review"])
    ]
    assert json.loads(said[1].stdout)["rows"][0]["mark"] == "2"
    texts = texts_under(folder) | {"said": "".join(each.stdout + each.stderr for each in said)}
    assert holding(texts, PRIVATE) == ["output/review/review.xlsx"]


def test_the_pages_workbook_has_them_after_a_restart_and_nothing_else_does(tmp_path):
    site = Site(tmp_path)
    replies = [site.upload("list", "a.csv", csv_text(HEADER, ANA, BEN).encode())]
    replies.append(site.upload("answers", "b.csv", csv_text(HEADER, ANA, BEN, OTHER_ANA).encode()))
    site = Site(tmp_path)
    workbook, _ = page_files(site)
    assert marks(workbook, ["Student number"]) == [("0088421",), ("0088422",), ("0088423",)]
    replies.append(site.upload("answers", "review.xlsx", edited(workbook, {0: {"Mark": 1}})))
    screens = make_outputs(site, FORMATS)
    Desk(tmp_path).type({1: {"Mark": 0}})
    replies += [site.deck(), site.post("/api/review")]
    replies += (site.get(f"/api/{name}") for name in ("history", "definition", "forget"))
    texts = texts_under(tmp_path) | screens | {"replies": json.dumps(replies)}
    assert holding(texts, PRIVATE) == [".students.json", "output/review/review.xlsx"]
    site.post("/api/forget", lines=replies[-1]["lines"])
    assert holding(texts_under(tmp_path), f"{PRIVATE}|marks.json") == []


def test_a_copy_without_the_addresses_says_how_to_get_them(tmp_path):
    site = ShelfSite(tmp_path).drop("a.csv", export := csv_text(HEADER, ANA, BEN), "9B")
    (site.folder / ".students.json").unlink()
    assert "Drop the form’s export" in site.post("/api/review")["notes"][-1]
    site.upload("answers", "a.csv", export.encode())
    assert marks(page_files(site)[0], ["Email Address"]) == [("zq1@example.org",), ("zq2@example.org",)]


def test_marks_from_the_page_and_from_two_downloads_add_up(tmp_path):
    site = Site(tmp_path)
    site.upload("list", "a.csv", csv_text(HEADER, ANA, BEN, OTHER_ANA).encode())
    question = site.get("/api/forget")
    workbook, _ = page_files(site)
    assert site.get("/api/forget") == question
    code = site.post("/api/review")["rows"][2]["code"]
    site.post("/api/review/cell", code=code, column="mark", text="0,5")
    site.post("/api/review/cell", 409, code="nobody", column="mark", text="1")
    site.upload("answers", "review.xlsx", edited(workbook, {0: {"Mark": 1}, 2: {"Your comment": "For Ben"}}))
    site.upload("answers", "review.xlsx", edited(workbook, {0: {"Mark": 1}}))
    site.upload("answers", "review (1).xlsx", edited(workbook, {1: {"Your comment": "For Ben"}}))
    site.edit("cells", row=4, cells={"author": "Anna", "species": "Pan troglodytes"})
    site.edit("cells", row=2, cells={"generation": "1"})
    site.edit("remove", row=2)
    workbook, slips = page_files(site)
    assert marks(workbook) == [("Ben", 1, 2, "For Ben"), ("Anna", 0.5, 2, None)]
    assert "Mark: 1 out of 2 For Ben" in pdf_text(slips)
    site.undo()
    assert marks(page_files(site)[0])[0] == ("Ana", 1, 2, None)


def test_marks_follow_her_own_export_into_its_updated_copy(run, desk):
    desk.review(ANA, BEN, LATE)
    run("fetch", "answers.csv")
    desk.type({1: {"Mark": 9}})
    save(desk.folder / "answers.csv", csv_text(HEADER, [*ANA[:4], "Anna", *ANA[5:]], BEN, LATE))
    save(desk.folder / "newer.csv", csv_text(HEADER, ANA, BEN, LATE, OTHER_ANA))
    assert "(updated)" in (fetched := run("fetch", "newer.csv")).stdout + fetched.stderr
    found = marks(review_lists(Settings(desk.folder)).workbook.read_bytes(), ["Student number", "Mark"])
    assert found[:2] == [("0088421", 2), ("0088422", 9)]


def test_init_writes_the_language_and_a_brief_in_it(run, tmp_path):
    assert run("init", "--class", "--language", "xx").returncode and not list(tmp_path.glob("*.toml"))
    assert run("init", "--class", "--language", "de").returncode == 0
    assert load_settings(tmp_path).language == "de"
    assert "Welche Art" in (tmp_path / "form-questions.txt").read_text("utf-8")
    assert "keeps its own language" in run("init", "--language", "fr").stderr
