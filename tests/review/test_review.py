"""A class hands in cards through a form, and each student is told what to look at again."""

import csv
import json
from dataclasses import replace

import pytest
from openpyxl import load_workbook
from PIL import Image

import deckbuilder
from deckbuilder.authoring.build import build_deck, fetch_deck
from deckbuilder.core.settings import Settings
from deckbuilder.deck.checks import is_settled
from deckbuilder.deck.definitions import STANDARD
from deckbuilder.languages.language import bundled_languages, bundled_phrases
from deckbuilder.review.job import review_lists
from deckbuilder.review.tables import reviewed_rows
from tests.authoring.fetching import FOX
from tests.support import pdf_text

QUESTIONS = {
    "time": "Timestamp",
    "email": "Email Address",
    "author": "What is your name?",
    "species": "Which species did you research?",
    "first_publication": "When was its genome first published?",
    "generation": "Which sequencing generation was used?",
    "genome_size": "What is its genome size in Mb?",
    "coding_genes": "How many protein-coding genes does it have?",
    "chromosomes": "How many unique chromosomes does it have?",
    "picture": "Upload a photograph",
}
# By student: the column, the wrong answer made from the right card, and the slip that it is.
PLANTED = {
    1: ("chromosomes", lambda card: card.chromosomes * 2, "diploid_count"),
    4: ("chromosomes", lambda card: card.chromosomes * 2, "diploid_count"),
    7: ("chromosomes", lambda card: card.chromosomes + 3, "differs"),
    10: ("genome_size", lambda card: f"{card.genome_size_bp / 1e9:.2f}", "gigabases"),
    13: ("genome_size", lambda card: round(card.genome_size_bp * 0.9 / 1e6), "differs"),
    16: ("coding_genes", lambda card: round(card.coding_genes * 1.6), "all_genes"),
    19: ("coding_genes", lambda card: round(card.coding_genes * 0.92), "differs"),
    22: ("first_publication", lambda card: int(card.first_publication.date[:4]) + 2, "later_date"),
    25: ("first_publication", lambda card: int(card.first_publication.date[:4]) - 3, "differs"),
    28: ("generation", lambda card: card.generation % 3 + 1, "differs"),
}


def reviewed(project, *rows, **settings):
    done = review_lists(replace(project.settings, **settings), [project.write(*rows)])
    return done, reviewed_rows(done.students)


def forty_cards(folder):
    cards = build_deck(Settings(folder), "animals").deck.species
    whole = [card for card in cards if all(is_settled(card, *each) for each in STANDARD.columns.items())]
    return [card for card in whole if card.genome_size_bp > 3e8 and card.chromosomes > 9][:40]


def test_forty_students_get_forty_cards_and_slips_with_just_the_planted_mistakes(tmp_path, run):
    (tmp_path / "photos").mkdir()
    with (tmp_path / "answers.csv").open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, QUESTIONS)
        writer.writerow(QUESTIONS)
        for number, card in enumerate(forty_cards(tmp_path)):
            author = f"Student {chr(65 + number // 8)}{chr(97 + number % 8)}"
            Image.new("RGB", (90, 60), (6 * number, 90, 90)).save(
                tmp_path / f"photos/IMG_{number} - {author}.jpg"
            )
            answers = {
                "time": f"2026/10/05 9:{number + 10}:00 AM GMT+2",
                "email": f"student{number}@example.org",
                "author": author,
                "species": card.common_name if number % 2 else card.scientific_name,
                "first_publication": card.first_publication.date[: 4 if number % 2 else 7],
                "generation": card.generation,
                "genome_size": round(card.genome_size_bp * 1.03 / 1e6),
                "coding_genes": f"about {round(card.coding_genes * 0.97):,}",
                "chromosomes": card.chromosomes,
                "picture": f"https://drive.example.org/open?id={number}",
            }
            if number in PLANTED:
                answers[PLANTED[number][0]] = PLANTED[number][1](card)
            writer.writerow(answers)
    (tmp_path / "deck.toml").write_text('photos = "photos"', encoding="utf-8")

    assert run("fetch", "answers.csv").returncode == 0
    cards = deckbuilder.load(tmp_path / "output/deck.json").species
    assert len({card.author for card in cards}) == len({card.picture.path for card in cards}) == 40
    assert "example.org" not in (tmp_path / "output/deck.json").read_text("utf-8")

    done = run("review", "--json")
    rows = json.loads(done.stdout)["rows"]
    found = {row["row"] - 2: [(each["column"], each["slip"]) for each in row["findings"]] for row in rows}
    assert (done.returncode, len(rows)) == (0, 40)
    assert {number: each for number, each in found.items() if each} == {
        number: [(column, slip)] for number, (column, _, slip) in PLANTED.items()
    }
    slips = pdf_text(tmp_path / "output/review/slips.pdf")
    assert slips.count("Feedback on your card") == 40 and all(card.author in slips for card in cards)
    assert load_workbook(tmp_path / "output/review/review.xlsx").active.max_row == 41


def test_a_papers_date_and_generation_are_not_marked_against_a_release(project):
    mould = {"species": "Aaosphaeria arxii", "generation": 1}
    _, rows = reviewed(
        project,
        mould | {"author": "One", "first_publication": "2014"},
        mould | {"author": "Two", "first_publication": "2014 (release)"},
        offline=True,
    )
    found = [[each["column"] for each in row["findings"]] for row in rows]
    assert found == [[], ["first_publication", "generation"]]


def test_a_finding_has_the_contracts_fields(project):
    _, (row,) = reviewed(project, {"species": "human", "author": "Student One", "chromosomes": "46"})
    (finding,) = row["findings"]
    assert (row["row"], row["author"], row["species"]) == (2, "Student One", "Homo sapiens")
    assert (finding["column"], finding["given"], finding["reference"]) == ("chromosomes", "46", "24")
    assert "diploid" in finding["message"]
    assert not project.settings.deck_path.exists()


@pytest.mark.parametrize(
    ("column", "cell", "slip"),
    [
        ("first_publication", "2001", None),
        ("first_publication", "Feb 2001", None),
        ("first_publication", "Dec 2000", "online_date"),
        ("first_publication", "2022", "later_date"),
        ("genome_size", "3.2 Gb", None),
        ("genome_size", "3300", "differs"),
        ("genome_size", "3100 kb", "gigabases"),
        ("genome_size", "31", "wrong_unit"),
        ("chromosomes", "23", "one_sex_chromosome"),
        ("chromosomes", "lots and lots", "unread"),
    ],
)
def test_each_slip_is_named(project, column, cell, slip):
    _, (row,) = reviewed(project, {"species": "human", "author": "Student One", column: cell})
    assert [finding["slip"] for finding in row["findings"]] == ([slip] if slip else [])


def test_a_release_or_an_unknown_reference_is_never_held_against_a_student(ncbi, project):
    ncbi.world.papers.clear()
    cells = {"first_publication": "2012", "generation": 3, "coding_genes": 15_000, "genome_size": 900}
    _, (row,) = reviewed(project, {"species": "copper panda", "author": "Student One", **cells})
    assert {figure["column"]: figure["verdict"] for figure in row["figures"]} == {
        "first_publication": "cannot_tell",
        "generation": "cannot_tell",
        "coding_genes": "cannot_tell",
        "genome_size": "look_again",
        "chromosomes": "empty",
    }
    assert not ncbi.asked("Student")


def test_a_species_that_gave_no_card_still_gets_its_slip(project):
    done, (row,) = reviewed(project, {"species": "Nemo nusquam", "author": "Student One"})
    assert [finding["column"] for finding in row["findings"]] == ["species"]
    assert "No reference was found for “Nemo nusquam”. The name may" in pdf_text(done.slips)


def test_slips_are_in_the_decks_language_and_notation(project):
    done, _ = reviewed(
        project, {"species": "human", "author": "Student One", "genome_size": 3}, language="de"
    )
    assert "Noch einmal prüfen" in pdf_text(done.slips) and "Referenz: 3.099 Mb" in pdf_text(done.slips)
    assert "Piktogramme: OpenMoji" in pdf_text(done.slips) and "licenses/by-sa/4.0" in pdf_text(done.slips)


@pytest.mark.parametrize("code", [code for code in bundled_languages() if code != "en-us"])
def test_every_language_has_every_phrase(code):
    assert bundled_phrases(code, "review").keys() == bundled_phrases("en", "review").keys()


def test_a_students_text_stays_text_in_the_workbook(project):
    done, _ = reviewed(project, {"species": "human", "author": "=1+1", "chromosomes": "=2*23"})
    assert "f" not in {cell.data_type for row in load_workbook(done.workbook).active for cell in row}


def test_a_setting_prints_the_references_figures_where_they_are_sure(ncbi, project):
    ncbi.world.papers.clear()
    project.settings = replace(project.settings, figures="reference")
    cells = {"author": "Student One", "first_publication": "2012", "chromosomes": 46}
    human, fox = project.fetch(
        {"species": "human", **cells}, {"species": FOX, **cells, "author": "Student Two"}
    ).deck.species
    assert (human.first_publication.date[:4], human.chromosomes, human.author) == ("2001", 24, "Student One")
    assert (fox.first_publication.date, fox.chromosomes) == ("2012", 17)


def test_several_files_are_one_list_and_are_remembered(project):
    names = [
        project.write({"species": name, "author": f"Student {name}"}, name=f"{name}.csv")
        for name in ("dog", "cat")
    ]
    assert len(fetch_deck(project.settings, names).deck.cards) == 2
    assert len(fetch_deck(project.settings).deck.cards) == 2
    assert len(review_lists(project.settings).students) == 2


def test_a_slip_is_named_even_where_the_list_refuses_the_cell(project):
    _, rows = reviewed(
        project,
        "author,species,genome_size,chromosomes",
        "Student One,chicken,1053315467,2n = 78",
        "Student Two,dog,big,78 (diploid)",
        "Student Three,,2400,",
    )
    assert [(row["author"], [each["slip"] for each in row["findings"]]) for row in rows] == [
        ("Student One", ["wrong_unit", "diploid_count"]),
        ("Student Two", ["unread", "diploid_count"]),
        ("Student Three", [None]),
    ]


def test_a_review_without_answers_says_how_to_name_them(project):
    assert (
        "deckbuilder review answers.xlsx"
        in review_lists(project.settings.with_flags(offline=True)).notices[-1]
    )


def test_a_german_slip_cites_the_generation_by_its_address_alone(project):
    done, _ = reviewed(project, "species,generation", "chicken,2", language="de")
    assert "first project" not in pdf_text(done.slips)
    assert pdf_text(done.slips).count("doi.org") == 2
