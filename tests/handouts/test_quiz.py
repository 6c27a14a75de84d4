"""The quiz is read back from both of its files, and its sums are worked out from what a pupil sees."""

import io
import re
import statistics
import zipfile
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree, html

from deckbuilder.core.settings import Settings
from deckbuilder.deck.items import CODING_GENES, GENOME_SIZE, lettered, own_item
from deckbuilder.handouts.job import write_handouts
from deckbuilder.languages.language import bundled_languages, bundled_phrases
from tests.handouts.conftest import bundled_deck
from tests.handouts.reading import asked, made
from tests.support import deck_of, species

LEVELS = ("lower", "upper", "university")
MASS = own_item("mass", "Mass", "g")
MAMMAL = ("Eukaryota", "Metazoa", "Vertebrata", "Mammalia")


class Shown(NamedTuple):
    text: str
    rows: list
    choices: list
    # This is the right choice, or else the least and the greatest right number.
    right: object
    feedback: str


def shown(markup, choices, right, feedback):
    def parsed(text):
        fragment = html.fragment_fromstring(text, create_parent="div")
        assert {tag.tag for tag in fragment.iter()} <= {
            "div",
            "p",
            "table",
            "thead",
            "tbody",
            "tr",
            "th",
            "td",
        }
        return fragment

    def words(text):
        return " ".join(paragraph.text_content() for paragraph in parsed(text).findall("p"))

    rows = [[cell.text_content() for cell in row] for row in parsed(markup).findall(".//tbody/tr")]
    return Shown(
        words(markup), rows, [*map(words, choices)], words(right) if choices else right, words(feedback)
    )


def from_moodle(content):
    for question in etree.fromstring(content).xpath("question[@type != 'category']"):
        (right,) = question.xpath("answer[@fraction = 100]")
        choices, answer = question.xpath("answer/text/text()"), right.findtext("text")
        if question.get("type") == "numerical":
            value, tolerance = Decimal(answer), Decimal(right.findtext("tolerance"))
            choices, answer = [], (value - tolerance, value + tolerance)
        yield shown(
            question.findtext("questiontext/text"), choices, answer, question.findtext("generalfeedback/text")
        )


def from_qti(content):
    package = zipfile.ZipFile(io.BytesIO(content))
    name = etree.fromstring(package.read("imsmanifest.xml")).find(".//{*}resource/{*}file").get("href")
    for item in etree.fromstring(package.read(name)).iter("{*}item"):
        labels = item.findall(".//{*}render_choice/*")
        choices = {label.get("ident"): label.findtext(".//{*}mattext") for label in labels}
        if choices:
            right = choices[item.findtext(".//{*}varequal")]
        else:
            right = tuple(Decimal(item.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
        text, feedback = (
            item.findtext(f"{{*}}{part}//{{*}}mattext") for part in ("presentation", "itemfeedback")
        )
        yield shown(text, list(choices.values()), right, feedback)


def quiz(deck, level="upper", **settings):
    qti, moodle = made("quiz", deck, level=level, **settings)
    questions = list(from_moodle(moodle.content))
    assert questions == list(from_qti(qti.content))
    for question in questions:
        assert not question.choices or len(set(question.choices)) == len(question.choices) > 1
    assert len({(each.text, str(each.rows)) for each in questions}) == len(questions)
    return questions


def figure(text):
    number, _, unit = text.partition(" ")
    return Decimal(number.replace(",", "")) * {"t": 10**6, "kg": 1000, "mg": Decimal("0.001")}.get(unit, 1)


def worked_out(question):
    """Return every right answer to a question on its table's figures, or None for any other question."""
    if not question.rows or re.search("wins|beat", question.text):
        return None
    table = {name: [figure(cell) for cell in cells] for name, *cells in question.rows}
    first = {name: figures[0] for name, figures in table.items()}
    high, low = max(first.values()), min(first.values())

    def refutes(pair):
        (a, a_size), (b, b_size) = (table[name] for name in pair.split(" / "))
        return (a - b) * (a_size - b_size) <= 0

    def densest():
        density = {name: genes / size for name, (size, genes) in table.items()}
        return [name for name in table if density[name] == max(density.values())]

    solvers = {
        "has the highest": lambda: [name for name in first if first[name] == high],
        "has the lowest": lambda: [name for name in first if first[name] == low],
        "the difference": lambda: high - low,
        "the median": lambda: statistics.median(first.values()),
        "how many times": lambda: [
            each for each in question.choices if 0.9 < figure(each) * low / high < 1.1
        ],
        "Which pair": lambda: list(filter(refutes, question.choices)),
        "tightly packed": densest,
        "per Mb": lambda: next(
            genes / size for name, (size, genes) in table.items() if question.text.startswith(f"{name}:")
        ),
        "for each coding gene": lambda: next(size * 10**6 / genes for size, genes in table.values()),
        "the ratio": lambda: high / low,
    }
    return next((solve() for words, solve in solvers.items() if words in question.text), None)


def assert_keys_are_right(questions):
    for question in questions:
        if (answer := worked_out(question)) is not None:
            low, high = (None, None) if question.choices else question.right
            assert answer == [question.right] if question.choices else low <= answer <= high, question


@pytest.mark.parametrize("name", ["starter", "microbes", "diseases", "plants", "sizes"])
def test_a_ready_deck_has_ten_sound_questions_at_each_level(name, tmp_path):
    deck = bundled_deck(name, tmp_path)
    for level in LEVELS:
        questions = quiz(deck, level)
        assert len(questions) >= 10 and {bool(each.choices) for each in questions} == {True, False}
        assert len({each.choices.index(each.right) for each in questions if each.choices}) > 1
        assert_keys_are_right(questions)


@pytest.mark.parametrize("level", LEVELS)
def test_small_decks_and_decks_of_own_items_have_ten(starter, dinosaurs, kinds, level):
    for deck in (dinosaurs, replace(starter, cards=starter.cards[:3]), *kinds.values()):
        questions = quiz(deck, level)
        assert len(questions) >= 10
        assert_keys_are_right(questions)
    words = str(quiz(dinosaurs, level))
    assert "Length" in words and "Mass" in words and not re.search(r"\b(genes?|genomes?|DNA)\b", words)


def test_a_deck_that_is_too_small_says_so(dinosaurs):
    for count in (1, 2):
        deck = replace(dinosaurs, cards=dinosaurs.cards[:count])
        is_short = len(quiz(deck)) < 10
        assert ("fewer than ten" in made("quiz", deck)[1].notes[0]) == is_short
        assert is_short or count > 1


def test_the_sums_are_the_worksheets_and_the_wrong_choices_are_pupils_mistakes():
    big = species("big", size=3 * 10**9, genes=20_000, chromosomes=23, lineage=MAMMAL)
    deck = deck_of(big, species("small", size=4_000_000, genes=4000, chromosomes=1, lineage=("Bacteria",)))

    def find(words, level="upper"):
        return next(each for each in quiz(deck, level) if words in each.text)

    length, ratio, pairs = map(find, ("stretched out", "how many times", "matching pairs"))
    assert (length.right, {*length.choices}) == (
        "1,020 mm",
        {"1,020 mm", "1.02 mm", "1,020,000 mm", "2,040 mm"},
    )
    assert asked(deck)["length"].answer in length.feedback
    assert ratio.right == "750" and {"0.00133", "750,000"} < {*ratio.choices}
    assert pairs.right == "23" and "46" in pairs.choices
    percent, mass = find("What percentage"), find("its mass", "university")
    assert percent.right == (Decimal("0.95"), Decimal("1.05")) and "unit is: %" in percent.text
    assert mass.right[0] < Decimal("3.1") < mass.right[1] < Decimal("3.3") and "unit is: pg" in mass.text
    assert sum(find("30-fold", "university").right) / 2 == 600_000_000


@pytest.mark.parametrize("level", LEVELS)
def test_a_trait_is_set_against_genome_size(level):
    rows = ("Elephant", 3000, 4_500_000), ("Mouse", 2700, 20), ("Newt", 20_000, 9), ("Hen", 1000, 2500)
    cards = [
        species(name.lower(), size=mb * 10**6, common_name=name, figures={"mass": Decimal(grams)})
        for name, mb, grams in rows
    ]
    deck = deck_of(*cards, items=lettered([GENOME_SIZE, CODING_GENES, MASS]))
    assert "Newt" in asked(deck, level)["own_claim"].answer
    claim = next(each for each in quiz(deck, level) if "‘Mass’" in each.text)
    assert worked_out(claim) == [claim.right]


def test_the_deck_of_sizes_is_asked_about_mass_and_lifespan_in_its_language(tmp_path):
    deck = bundled_deck("sizes", tmp_path)
    for level in LEVELS:
        assert "‘Adult mass’" in asked(deck, level)["own_claim"].text
        words = str(quiz(deck, level, language="de"))
        assert "Die Einheit ist: Jahre." in words and "years" not in words


def test_microbes_get_questions_on_microbes(starter, kinds):
    for level in ("lower", "upper"):
        for kind, key, words in (
            ("bacteria", "nucleus", "cytoplasm"),
            ("viruses", "antibiotics", "antibiotics"),
        ):
            assert key in asked(kinds[kind], level) and words in str(quiz(kinds[kind], level))
            assert key not in asked(starter, level)
    bacterium = species("b", size=4_800_000, genes=4000, lineage=("Bacteria",))
    assert "≈ 40 minutes" in asked(deck_of(bacterium))["copying"].answer


@pytest.mark.parametrize("language", sorted(set(bundled_languages()) - {"en", "en-us"}))
def test_the_quiz_is_in_the_decks_language(starter, language):
    english = bundled_phrases("en", "quiz")
    for key, phrase in bundled_phrases(language, "quiz").items():
        assert phrase.count("\n") == english[key].count("\n"), key
    for level in LEVELS:
        words = str(quiz(starter, level, language=language))
        assert not re.search(r"\b(the|which|genome size)\b|\{\w+\}", words)


def test_users_text_stays_text(dinosaurs):
    names = [
        "<b>A</b> & ]]>",
        "@@PLUGINFILE@@ $$x$$",
        "{1:SA:=a} \\(x\\)",
        "&lt;i&gt; {name}",
        'Two\nlines "\x0b"',
    ]
    cards = [replace(card, common_name=name) for card, name in zip(dinosaurs.cards, names, strict=True)]
    items = lettered([own_item("length", "<i>L</i>", "<m>"), dinosaurs.items[1]])
    deck = replace(dinosaurs, title='A/B <i> & "C"', cards=tuple(cards), items=items)
    questions = quiz(deck, "lower")
    assert set(names[:4]) < {row[0] for each in questions for row in each.rows}
    assert any("<i>L</i>: " in each.text and "unit is: <m>." in each.text for each in questions)
    moodle = etree.fromstring(made("quiz", deck)[1].content)
    assert moodle.findtext("question/category/text").startswith('$course$/top/A//B ‹i› & "C"')
    assert not re.search(r"@@|\$\$|\\\(|\{", "".join(moodle.xpath("question[name]//text()")))


def test_a_new_quiz_replaces_the_last_unless_that_was_edited(dinosaurs, tmp_path):
    folder = tmp_path / "output" / "handouts"
    for deck in (dinosaurs, replace(dinosaurs, cards=dinosaurs.cards[1:]), dinosaurs):
        write_handouts(deck, Settings(tmp_path), ["quiz", "worksheet"])
    assert not list(folder.glob("*your version*"))
    (folder / "quiz-moodle.xml").write_text("Mine")
    write_handouts(dinosaurs, Settings(tmp_path), ["quiz"])
    assert (folder / "quiz-moodle (your version).xml").read_text() == "Mine"


# Few names and few figures, so that twins and ties are common.
rows = st.tuples(
    st.sampled_from([None, "Wren", "wren", "Vole", "Newt"]),
    st.sampled_from(["Exemplum unum", "Exemplum duo"]),
    st.sampled_from([None, 300, 300, 900, 2500, 2501]),
    st.sampled_from([None, 15_000, 20_000, 20_000, 26_000]),
    st.sampled_from([None, "0.5", "20", "20", "3000"]),
)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(rows, min_size=1, max_size=7), st.sampled_from(LEVELS))
def test_no_question_names_two_cards_alike_or_rests_on_an_unknown_figure(rows, level):
    cards = [
        species(
            f"s{n}",
            1 + n % 3,
            size=mb and mb * 10**6,
            genes=genes,
            common_name=name,
            scientific_name=latin,
            figures={"mass": mass and Decimal(mass)},
            lineage=(*MAMMAL, f"Order {n % 2}", f"Genus {n}"),
        )
        for n, (name, latin, mb, genes, mass) in enumerate(rows)
    ]
    deck = deck_of(*cards, items=lettered([GENOME_SIZE, CODING_GENES, MASS]))
    questions = quiz(deck, level)
    assert_keys_are_right(questions)
    for question in questions:
        assert len({row[0].casefold() for row in question.rows}) == len(question.rows)
    on_paper = [
        f"{each.text} {each.answer} {getattr(each.task, 'rows', ())}" for each in asked(deck, level).values()
    ]
    words = " ".join([*on_paper, *(f"{each.text} {each.rows} {each.choices}" for each in questions)])
    assert not re.search(r"\bunknown\b|\bNone\b", words)
    names = [card.name for card in cards]
    for name in {name for name in names if names.count(name) > 1}:
        assert not re.search(rf"(?<!\(){name}(?! \()", words)


def test_years_keep_their_form_and_neither_they_nor_temperatures_are_divided():
    items = lettered([own_item("year", "Described"), own_item("heat", "Warmth", "°C"), MASS])
    rows = ("a", 1758, "0.2", 5), ("b", 1858, "12", 9), ("c", 1901, "37", 4000)
    cards = [
        species(id, figures=dict(zip(("year", "heat", "mass"), map(Decimal, figures), strict=True)))
        for id, *figures in rows
    ]
    questions = quiz(deck_of(*cards, items=items))
    assert [each.text.split(":")[0] for each in questions if "how many times" in each.text] == ["Mass"]
    assert "1758" in str(questions) and "1,758" not in str(questions)
    assert "Warmth: what is the difference" in str(questions) and len(questions) >= 10
    assert_keys_are_right(questions)
