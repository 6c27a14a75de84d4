"""However a class came into a deck's folder, forgetting it leaves no name or address anywhere there."""

import re
import shutil

import pytest

import deckbuilder
from deckbuilder.core.settings import load_settings
from deckbuilder.handouts.job import write_handouts
from deckbuilder.review.forgetting import find_class_data, forget_class
from deckbuilder.review.job import review_lists
from tests.lists.samples import csv_text
from tests.web.site import Site, photograph, save
from tests.web.test_privacy import holding, texts_under

HEADINGS = ["Timestamp", "Email Address", "Student number", "Your name", "Species", "Unique chromosomes"]
ROWS = [
    ["2026-10-01 9:00", "zq7@example.org", "90417733", "Zuleika Quarmby", "tiger", "19"],
    ["2026-10-01 9:01", "xv8@example.org", "90417734", "Xanthe Vosloo", "maize", "10"],
    ["2026-10-01 9:02", "wo9@example.org", "90417735", "Wystan Okonjo", "koala", "8"],
]
ANSWERS = csv_text(HEADINGS, *ROWS)
TRACES = re.compile("(?i)Zuleika|Quarmby|Xanthe|Vosloo|Wystan|Okonjo|(zq7|xv8|wo9)@|9041773")


def review(folder, *lists, out=None):
    review_lists(load_settings(folder).with_flags(out=out), lists)


def forget(folder):
    settings = load_settings(folder)
    forget_class(settings, find_class_data(settings))


def marked_on_the_page(folder):
    site = Site(folder)
    site.upload("list", "answers.csv", csv_text(HEADINGS, *ROWS[:2]).encode())
    site.upload("answers", "answers (1).csv", ANSWERS.encode())
    code = site.post("/api/review")["rows"][0]["code"]
    site.post("/api/review/cell", code=code, column="comment", text="Well done, Zuleika")
    site.edit("remove", row=3)
    site.post("/api/history/restore", number=1)


def reviewed_but_never_fetched(folder):
    save(folder.parent / "answers.csv", ANSWERS)
    review(folder, "../answers.csv")


def printed_and_reviewed_elsewhere(folder):
    save(folder / "answers.csv", ANSWERS)
    deck = deckbuilder.build("answers.csv", folder=folder).deck
    deckbuilder.print_deck(deck, folder=folder, out="for the shop")
    deckbuilder.export(deck, "csv", folder=folder, out="tables")
    review(folder, "answers.csv", out="marking")


def fetched_into_a_deeper_folder(folder):
    save(folder / "answers.csv", ANSWERS)
    deckbuilder.build("answers.csv", folder=folder, out="2026/autumn")
    deckbuilder.build("answers.csv", folder=folder)


def downloaded_twice_into_a_subfolder(folder):
    for name, rows in (("forms/answers.csv", ROWS[:2]), ("forms/answers (1).csv", ROWS)):
        save(folder / name, csv_text(HEADINGS, *rows))
        deckbuilder.build(name, folder=folder)


def handed_in_one_by_one(folder):
    save(folder / "deck.toml", 'photos = "photos"\n')
    for row in ROWS:
        save(folder / "work" / f"{row[3]}.csv", csv_text(HEADINGS, row))
        (folder / "photos" / row[3] / "Attempt 1").mkdir(parents=True)
        (folder / "photos" / row[3] / "Attempt 1" / "IMG_1.jpg").write_bytes(photograph())
    deckbuilder.build("work", folder=folder)


def picked_from(folder):
    save(folder / "answers.csv", ANSWERS)
    deckbuilder.build("answers.csv", folder=folder)
    deckbuilder.pick("answers.csv", cards=2, to="short lists/two.csv", folder=folder)


def replaced_by_a_ready_deck(folder):
    save(folder / "answers.csv", ANSWERS)
    deckbuilder.print_deck(deckbuilder.build("answers.csv", folder=folder).deck, folder=folder)
    (folder / "answers.csv").unlink()
    deckbuilder.build("ocean", folder=folder)


def killed_while_saving(folder):
    save(folder / "sources/answers.csv", ANSWERS)
    deckbuilder.build("sources/answers.csv", folder=folder)
    for path in (folder / "sources/answers.csv", folder / "output/deck.json"):
        shutil.copy(path, path.with_name(".4242-0123456789ab.part"))
    save(folder / ".4242-0123456789ab.part", '{"a0": {"Email Address": "zq7@example.org"}}')


@pytest.mark.parametrize(
    "take_in_class",
    [
        marked_on_the_page,
        reviewed_but_never_fetched,
        printed_and_reviewed_elsewhere,
        fetched_into_a_deeper_folder,
        downloaded_twice_into_a_subfolder,
        handed_in_one_by_one,
        picked_from,
        replaced_by_a_ready_deck,
        killed_while_saving,
    ],
)
def test_no_trace_of_the_class_is_left(tmp_path, take_in_class):
    (folder := tmp_path / "deck").mkdir()
    take_in_class(folder)
    assert holding(texts_under(folder), TRACES)
    forget(folder)
    assert holding(texts_under(folder), TRACES) == []


def test_the_teachers_own_files_and_another_classs_marks_stay(tmp_path):
    save(tmp_path / "9A.csv", "Your name,Species,Chromosomes\nAlberic,tiger,19\nBeatrix,rice,12\n")
    review(tmp_path, "9A.csv", out="9A")
    deckbuilder.export(
        deckbuilder.build("farm", folder=tmp_path, out="farm").deck, folder=tmp_path, out="farm"
    )
    for name in ("Year 9/handouts/cells.txt", "Year 9/review/notes.txt", "Year 9/deck.pdf"):
        save(tmp_path / name, "Her own")
    shutil.copy(tmp_path / "farm/deck.json", tmp_path / "Year 9/deck of the farm.json")
    hers = {path for path in tmp_path.rglob("*") if ".history" not in path.parts}
    printed_and_reviewed_elsewhere(tmp_path)
    forget(tmp_path)
    assert [path for path in hers if not path.exists()] == []


@pytest.mark.parametrize("has_own_deck", [False, True])
def test_the_teachers_files_stay_in_a_subfolder_that_got_the_classs_output(tmp_path, has_own_deck):
    save(tmp_path / "lists/blank.csv", "Species,Your name\nlion,\nrice,\n")
    deckbuilder.build("lists/blank.csv", folder=tmp_path)
    if has_own_deck:
        deckbuilder.build("farm", folder=tmp_path, out="Year 9")
    for name in ("handouts/cells.txt", "export/trip.csv", "review/notes.txt", "games/bingo.txt"):
        save(tmp_path / "Year 9" / name, "Her own")
    save(tmp_path / ".thesis.docx.part", "Another program's download")
    hers = [*tmp_path.glob(".*.part"), *tmp_path.glob("lists/*"), *tmp_path.glob("Year 9/**/*")]

    save(tmp_path / "answers.csv", ANSWERS)
    deck = deckbuilder.build("answers.csv", folder=tmp_path).deck
    review(tmp_path, "answers.csv", out="Year 9")
    deckbuilder.print_deck(deck, folder=tmp_path, out="Year 9")
    for kind in ("csv", "xlsx"):
        deckbuilder.export(deck, kind, folder=tmp_path, out="Year 9")
    write_handouts(deck, load_settings(tmp_path).with_flags(out="Year 9"), ["quiz"])
    table, quiz = tmp_path / "Year 9/export/deck.csv", tmp_path / "Year 9/handouts/quiz-moodle.xml"
    for edited in (table, quiz):
        edited.write_bytes(edited.read_bytes() + b"\n")
    assert TRACES.search(table.read_text("utf-8"))

    forget(tmp_path)
    assert [path for path in (*hers, quiz) if not path.exists()] == []
    assert holding(texts_under(tmp_path), TRACES) == []
