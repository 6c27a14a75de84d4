"""The lesson plan, and the brief for a class that makes its own deck."""

import io
import re
from dataclasses import replace

import pypdf
import pytest

from deckbuilder.core.documents import read_rules
from deckbuilder.core.settings import Settings
from deckbuilder.handouts.brief import BRIEF, QUESTIONS, class_files
from deckbuilder.handouts.lesson import lesson_plan
from deckbuilder.handouts.worksheet.evidence import Evidence
from deckbuilder.handouts.worksheet.levels import worksheet
from deckbuilder.languages.language import bundled_languages, load_language
from deckbuilder.lists.shape import STANDARD_SHAPE
from deckbuilder.lists.structure.headings import read_heading
from tests.handouts.reading import assert_legible, made, pen, text_of
from tests.printing.reading import design


@pytest.mark.parametrize("level", ["lower", "upper", "university"])
@pytest.mark.parametrize("language", bundled_languages())
def test_the_lesson_is_one_page(starter, language, level):
    lesson = lesson_plan(starter, design(language=language, template="large-print"), "letter", level)
    assert (len(lesson.pages), lesson.problems) == (1, [])
    assert_legible(lesson)


def test_the_timings_run_on_to_fifty_minutes(starter):
    starts, ends = zip(*re.findall(r"(\d+)–(\d+) min", text_of(made("lesson", starter)[0])), strict=True)
    assert (starts[0], ends[-1]) == ("0", "50") and starts[1:] == ends[:-1]


@pytest.mark.parametrize(
    ("cards", "advice"),
    [
        (24, "groups of 4. Cards for each player: 6."),
        (20, "10 for a class of 30"),
        (6, "Games will be short"),
        (1, "too few cards"),
    ],
)
def test_groups_follow_the_size_of_the_deck(starter, cards, advice):
    assert advice in text_of(made("lesson", replace(starter, cards=starter.cards[:cards]))[0])


@pytest.mark.parametrize(
    ("level", "aims"),
    [("upper", {"range", "paradox", "trend", "generations"}), ("university", {"cytometry", "annotation"})],
)
def test_the_questions_for_class_fit_their_twenty_minutes_and_meet_the_aims(starter, level, aims):
    lists = re.search(
        r"for now: (.*?)\. For homework: (.*?)\.", text_of(made("lesson", starter, level=level)[0])
    )
    now, later = ([int(number) - 1 for number in each.split(",")] for each in lists.groups())
    questions = worksheet(Evidence(starter, pen(), level), "a4").questions
    assert sorted(now + later) == list(range(len(questions)))
    assert 15 <= sum(questions[n].marks for n in now) <= 20 and aims <= {questions[n].key for n in now}
    assert not any("on the cards" in questions[n].text for n in later)


def test_the_lower_sheet_needs_no_homework(starter):
    assert "homework" not in text_of(made("lesson", starter, level="lower")[0])


def test_overruling_is_shown_only_where_a_card_can(starter):
    sanger = replace(starter, cards=tuple(card for card in starter.species if card.generation == 1))
    shown = ["Show how to overrule" in text_of(made("lesson", deck)[0]) for deck in (starter, sanger)]
    assert shown == [True, False]


def test_a_lesson_on_other_items_teaches_no_genomes(dinosaurs):
    assert not re.search(r"\b(genome|gene)", text_of(made("lesson", dinosaurs)[0]), re.IGNORECASE)


def brief_text(files):
    (page,) = pypdf.PdfReader(io.BytesIO(files[BRIEF])).pages
    return " ".join(page.extract_text().split())


@pytest.mark.parametrize("language", bundled_languages())
def test_the_brief_is_one_page_and_its_questions_read_back(language):
    files = class_files(Settings(language=language, paper="letter"))
    assert "Protein-coding" in brief_text(files) and "ncbi.nlm.nih.gov" in brief_text(files)
    columns = [
        read_heading(line, STANDARD_SHAPE).key for line in files[QUESTIONS].decode("utf-8-sig").splitlines()
    ]
    assert columns[:3] == ["author", "species", "first_publication"] and all(columns)


def test_the_brief_follows_the_projects_items():
    settings = Settings(
        items=["length", "mass"],
        item={"length": {"unit": "m"}, "mass": {"better": "less"}},
        priority={"label": "Period", "levels": ["Early", "Late"]},
    )
    text = brief_text(class_files(settings))
    assert "Unit: m." in text and "Mass: the lower figure wins" in text and "Early, Late" in text
    assert "NCBI" not in text


def test_students_are_not_asked_how_a_fossil_was_sequenced():
    files = class_files(Settings(items=["length", "mass"], item={"length": {}, "mass": {}}))
    assert "Sanger" not in brief_text(files) + files[QUESTIONS].decode()


def test_every_worded_question_has_marks_and_homework_names_only_those():
    rules, phrases = read_rules("lesson"), load_language().phrases("handouts")
    assert set(rules["questions"]) == {key.removeprefix("ask_") for key in phrases if key.startswith("ask_")}
    assert set(rules["homework"]) <= set(rules["questions"])
