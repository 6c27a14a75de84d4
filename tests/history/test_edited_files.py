"""A generated file that the teacher has edited is set aside in plain sight, and no other is."""

import openpyxl
import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import Text

import deckbuilder
from deckbuilder.core.settings import Settings
from deckbuilder.history import log
from deckbuilder.history.recording import record
from deckbuilder.history.restoring import restore
from deckbuilder.printing.job import print_deck
from deckbuilder.review.job import review_lists
from tests.web.site import FORM, save


def mark(workbook, text):
    book = openpyxl.load_workbook(workbook)
    book.active["Z2"] = text
    book.save(workbook)


def mark_in(workbook):
    return openpyxl.load_workbook(workbook).active["Z2"].value


@pytest.fixture
def review(tmp_path):
    save(tmp_path / "sources/species.csv", FORM)
    return lambda: review_lists(Settings(tmp_path))


def test_her_marks_are_beside_the_new_workbook(review):
    review()
    workbook = review().workbook
    assert sorted(path.name for path in workbook.parent.iterdir()) == [
        "marks.json",
        "review.xlsx",
        "slips.pdf",
    ]
    mark(workbook, "7/10")
    assert '"review (your version).xlsx"' in review().notices[-1]
    assert mark_in(workbook.with_name("review (your version).xlsx")) == "7/10"


def test_an_edited_export_goes_back_with_its_own_version_and_not_with_the_lists(review, tmp_path):
    (tmp_path / "output/export").mkdir(parents=True)
    workbook = review().workbook.rename(tmp_path / "output/export/deck.xlsx")
    mark(workbook, "first")
    record(tmp_path)
    mark(workbook, "second")
    second = record(tmp_path).number
    save(tmp_path / "sources/species.csv", "species\ncat\n")
    cat = record(tmp_path).number
    mark(workbook, "third")
    restore(tmp_path, cat, "a test")
    assert mark_in(workbook) == "third"
    restore(tmp_path, second, "a test")
    assert mark_in(workbook) == "second" and "cat" in (tmp_path / "sources/species.csv").read_text()
    assert mark_in(workbook.with_name("deck (your version).xlsx")) == "third"


def test_a_generated_file_that_nobody_edited_is_not_in_the_history(review, tmp_path):
    review()
    record(tmp_path)
    assert list(log.versions_after(log.read_log(tmp_path))) == ["sources/species.csv"]


@pytest.mark.parametrize("incremental", [False, True])
def test_a_pdf_with_her_notes_is_kept(tmp_path, incremental):
    save(tmp_path / "sources/species.csv", "cat\ndog\n")
    deck = deckbuilder.build(folder=tmp_path).deck
    deckbuilder.print_deck(deck, folder=tmp_path, paper="letter")
    path = deckbuilder.print_deck(deck, folder=tmp_path, paper="a4").path
    assert not list(path.parent.glob("*your version*"))
    writer = PdfWriter(path, incremental=True) if incremental else PdfWriter(clone_from=path)
    writer.add_annotation(0, Text(rect=(9, 9, 99, 99), text="Print 6"))
    writer.write(path)
    deckbuilder.print_deck(deck, folder=tmp_path)
    assert PdfReader(path.with_name("deck (your version).pdf")).pages[0].annotations


def test_a_reprint_has_a_file_of_its_own(tmp_path):
    save(tmp_path / "sources/species.csv", "cat\ndog\n")
    deck = deckbuilder.build(folder=tmp_path).deck
    whole = print_deck(deck, Settings(tmp_path)).path
    before = whole.read_bytes()
    assert print_deck(deck, Settings(tmp_path), only=["cat"]).path.name == "reprint.pdf"
    assert whole.read_bytes() == before
