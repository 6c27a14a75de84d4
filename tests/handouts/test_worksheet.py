"""The worksheet's pages, figures and Word files."""

import io
import re
from dataclasses import replace
from decimal import Decimal
from functools import cache

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.deck.cards import TextCard
from deckbuilder.deck.priority import GENERATION
from deckbuilder.deck.storage import write_deck
from deckbuilder.handouts.job import write_handouts
from deckbuilder.handouts.worksheet.charts import axis_for
from deckbuilder.handouts.worksheet.evidence import Evidence
from deckbuilder.handouts.worksheet.levels import worksheet
from deckbuilder.handouts.worksheet.pdf import worksheet_handout
from deckbuilder.handouts.worksheet.plot import plot_drawing, plot_of
from deckbuilder.languages.language import bundled_languages
from tests.handouts.reading import asked, assert_legible, made, pen, text_of, texts_on
from tests.support import deck_of, species

LEVELS = ("lower", "upper", "university")


@pytest.fixture(scope="module")
def starter_files(starter):
    """The starter deck's worksheet files, by level."""
    return cache(lambda level: made("worksheet", starter, level=level))


def key_of(deck, level="upper", paper="a4", **settings):
    used = pen(**settings)
    sheet = worksheet(Evidence(deck, used, level), paper)
    return worksheet_handout(sheet.edition(used, answers=True), used, paper)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("template", ["default", "large-print"])
@pytest.mark.parametrize("language", bundled_languages())
def test_every_level_fits_in_every_language(starter, language, template, level):
    # Letter is the shorter paper and A4 the narrower.
    paper = "letter" if language in ("en", "es", "fr") else "a4"
    key = key_of(starter, level, paper, language=language, template=template)
    assert key.problems == []
    assert_legible(key)
    assert level != "lower" or len(key.pages) == 2


def test_answers_are_only_in_the_key(starter_files):
    sheet, key, *_ = starter_files("upper")
    assert (sheet.path.name, key.path.name, sheet.pages) == ("worksheet.pdf", "answer-key.pdf", key.pages)
    for answer in ("Largest:", "Most tightly packed:", "Followed back", "924"):
        assert answer in text_of(key) and answer not in text_of(sheet)


@pytest.mark.parametrize("level", LEVELS)
def test_pdf_and_word_have_the_same_questions_and_marks(starter, starter_files, level):
    questions = asked(starter, level).values()
    pdf, _, *documents = starter_files(level)[:4]
    marks = [int(mark) for mark in re.findall(r"\[(\d+)\]", text_of(pdf))]
    assert marks == [question.marks for question in questions] and f"/ {sum(marks)}" in text_of(pdf)
    sheet, key = (docx.Document(io.BytesIO(file.content)) for file in documents)
    for document, answers in ((sheet, False), (key, True)):
        text = "\n".join(paragraph.text for paragraph in document.paragraphs)
        assert all(f"{each.text}  [{each.marks}]" in text for each in questions)
        assert all((each.answer in text) == answers for each in questions)
        assert document.tables[0].cell(1, 0).text == "Human"
        assert len(document.inline_shapes) == (2 if level == "upper" else 1)


@pytest.mark.parametrize("level", LEVELS)
def test_the_plot_and_the_tree_are_files_of_their_own(starter, starter_files, level):
    files = {file.path.name: file for file in starter_files(level)}
    plot, tree = text_of(files["plot.pdf"]), text_of(files["tree.pdf"])
    assert "Genome size (Mb), log scale" in plot and "Maize" in plot and "Describe" not in plot
    assert all(card.name in tree for card in starter.species) and "CC BY-SA" in tree
    for name in ("plot.png", "tree.png"):
        picture = Image.open(io.BytesIO(files[name].content))
        assert picture.width > 1920 and picture.convert("L").getextrema()[0] < 80


def test_the_lower_level_starts_from_the_game_and_has_no_logarithms(starter, starter_files):
    assert list(asked(starter, "lower"))[:3] == ["game", "duel", "overrule"]
    assert not re.search(r"\blog|intron", text_of(starter_files("lower")[1]))


def test_an_edited_word_file_is_kept(dinosaurs, tmp_path):
    def write():
        report = write_handouts(dinosaurs, Settings(tmp_path, level="lower"), ["worksheet"])
        return [note for file in report.written for note in file.notes]

    assert write() == write() == []
    path = tmp_path / "output" / "handouts" / "worksheet-lower.docx"
    for number, ending in ((1, ""), (2, " 2")):
        edited = docx.Document(path)
        edited.add_paragraph(f"My question {number}")
        edited.save(path)
        assert f"worksheet-lower (your version{ending}).docx" in write()[0]
    assert (
        docx.Document(path.with_name("worksheet-lower (your version).docx")).paragraphs[-1].text
        == "My question 1"
    )


def test_no_level_replaces_anothers_files(dinosaurs, tmp_path):
    written = [
        file
        for level in LEVELS
        for file in write_handouts(
            dinosaurs, Settings(tmp_path, level=level), ["lesson", "worksheet"]
        ).written
    ]
    assert len(written) == 21 and all(file.path.read_bytes() == file.content for file in written)
    assert {"worksheet.pdf", "answer-key.pdf", "lesson.pdf", "lesson-lower.pdf"} < {
        f.path.name for f in written
    }


@pytest.mark.parametrize("level", ["upper", "university"])
def test_the_plot_shares_a_page_with_its_questions(kinds, level):
    deck = replace(kinds["viruses"], cards=kinds["viruses"].cards[:14])
    last = " ".join(text.text for text in texts_on(key_of(deck, level).pages[-1]))
    assert "Do larger genomes have more genes?" in last and "Describe how the number of genes" in last


def test_fossils_with_one_group_get_no_generations_and_no_tree(dinosaurs):
    cards = [replace(card, priority=None, lineage=("Eukaryota", "Dinosauria")) for card in dinosaurs.cards]
    deck = replace(dinosaurs, cards=tuple(cards), priority=GENERATION)
    key, lesson, rules = (
        text_of(made(name, deck)[at]) for name, at in (("worksheet", 1), ("lesson", 0), ("rules", 0))
    )
    assert "There is no tree" in key and "living species" not in key and "GEN" not in key
    assert "GEN" not in rules + text_of(made("sources", deck)[0])
    assert "Sanger" not in lesson + rules and "Player 2 answers" in rules


def test_a_teachers_text_stays_text_in_word():
    deck = deck_of(species("a", common_name="<w:b/> & \x0b{name}"))
    document = docx.Document(io.BytesIO(made("worksheet", deck)[2].content))
    assert document.tables[0].cell(1, 0).text.split() == ["<w:b/>", "&", "{name}"]


def test_the_command_names_the_flagged_figures(run, tmp_path):
    cards = species("a", common_name="Vole", size=2_700, genes=22_000), species("b"), species("c", size=10**9)
    write_deck(deck_of(*cards), tmp_path / "output" / "deck.json")
    done = run("handouts", "--only", "worksheet", "--level", "lower")
    assert done.returncode == 0 and "Vole (Genome size)" in " ".join(done.stdout.split())


def test_a_large_deck_has_the_tables_species_on_its_tree_or_beside_it(everything):
    deck = replace(everything, cards=everything.cards[::4])
    key = key_of(deck, paper="letter")
    assert_legible(key)
    tree = " ".join(text.text for page in key.pages for text in texts_on(page)).split("Who is related")[1]
    assert [card.name for card in Evidence(deck, pen(), "upper").listed if card.name not in tree] == []
    assert "stand apart from the tree:" in tree


def test_a_minimal_deck_says_what_it_leaves_out():
    key = text_of(made("worksheet", deck_of(species("only", size=None)))[1])
    assert "There is no plot" in key and "There is no tree" in key
    with pytest.raises(DeckbuilderError, match="needs Species cards"):
        made("worksheet", deck_of(TextCard("e", "event", "Flood")))


figures = st.none() | st.integers(1, 12).map(lambda power: 10**power) | st.integers(1, 10**6)
lineages = st.lists(st.sampled_from(["Eukaryota", "Bacteria", "Viruses", "Metazoa", "Mammalia"]), max_size=4)
rows = st.tuples(st.none() | st.integers(1, 3), figures, figures | st.just(0), lineages)


@settings(max_examples=30)
@given(st.lists(rows, min_size=1, max_size=7), st.sampled_from(LEVELS))
def test_any_genomes_give_a_legible_worksheet(rows, level):
    cards = [
        species(f"s{n}", generation, "2015", size, genes, n + 1, lineage=tuple(lineage))
        for n, (generation, size, genes, lineage) in enumerate(rows)
    ]
    assert_legible(key_of(deck_of(*cards), level))


amounts = st.none() | st.decimals(-1000, 10**7, places=2)


@settings(max_examples=30)
@given(st.lists(st.tuples(amounts, amounts), min_size=1, max_size=5), st.sampled_from(LEVELS))
def test_any_own_figures_give_a_legible_worksheet(dinosaurs, rows, level):
    cards = [
        replace(card, figures={"length": length, "mass": mass})
        for card, (length, mass) in zip(dinosaurs.cards, rows, strict=False)
    ]
    assert_legible(key_of(replace(dinosaurs, cards=tuple(cards)), level))


def test_a_log_axis_gives_each_power_of_ten_the_same_length():
    axis = axis_for([Decimal(10), Decimal(100_000)], 0.1)
    shares = [axis.share(10**power) for power in (1, 2, 3, 4, 5)]
    assert shares[0] > 0 and shares[-1] < 1
    assert shares == pytest.approx([shares[0] + step * (shares[1] - shares[0]) for step in range(5)])


def test_close_figures_fill_an_ordinary_axis():
    low, high = Decimal(2400), Decimal(3100)
    axis = axis_for([low, high], 0.08)
    assert not axis.is_log and axis.share(high) - axis.share(low) > 0.75


def test_the_plots_numbers_stand_by_their_own_points():
    cards = [species(f"s{n}", size=10 ** (6 + n), genes=genes) for n, genes in enumerate((90, 9000, 900))]
    data = Evidence(deck_of(*reversed(cards)), pen(), "upper")
    drawing, key = plot_drawing(data, plot_of(data))
    assert re.findall(r"(\d)\xa0([^,]+)", key) == [(str(n), card.name) for n, card in enumerate(cards, 1)]
    first, second, third = (text for text in texts_on(drawing) if text.size == 7)
    assert (first.text, second.text, third.text) == ("1", "2", "3")
    assert first.x < second.x < third.x and second.y < third.y < first.y
