"""The columns of a deck's own items and ranking: reading, writing and editing them."""

from dataclasses import replace
from decimal import Decimal

import pytest

from deckbuilder.deck.items import GC_CONTENT, GENOME_SIZE, lettered, own_item
from deckbuilder.deck.priority import Priority
from deckbuilder.languages.language import bundled_table
from deckbuilder.lists.editing.changes import edit_list
from deckbuilder.lists.editing.edits import SetCells
from deckbuilder.lists.editing.writing import cells_of, write_table
from deckbuilder.lists.forms.questions import form_questions
from deckbuilder.lists.reading import read_list
from tests.lists.samples import SHAPE, csv_text, placeless, saved, xlsx

BIRDS = replace(
    SHAPE,
    items=lettered(
        [
            *(GENOME_SIZE, GC_CONTENT, own_item("lifespan", "Longest life", "years")),
            *(
                own_item("mass", "Body mass", "kg"),
                own_item("size", "Size", "cm"),
                own_item("cold", "Cold", "°C"),
            ),
        ]
    ),
    priority=Priority("status", "Red List", ("LC", "VU", "EN", "CR")),
)


def read(folder, content):
    return read_list(saved(folder, content), BIRDS)


@pytest.mark.parametrize(
    ("heading", "cell", "key", "digits"),
    [
        ("lifespan", "70", "lifespan", "70"),
        ("LONGEST LIFE (years)", "12,50", "lifespan", "12.50"),
        ("What is its longest life, in years?", "about 12.5 yrs", "lifespan", "12.5"),
        ("Longest life (in the wild)", "3 años", "lifespan", "3"),
        ("Body mass (g)", "450", "mass", "0.45"),
        ("mass_g", "450", "mass", "0.45"),
        ("Body mass (g)", "2 kg", "mass", "2"),
        ("mass", "1.5 t", "mass", "1500"),
        ("mass", "1 200,5", "mass", "1200.5"),
        ("lifespan", "18 months", "lifespan", "1.5"),
        ("lifespan", "6 Wochen", "lifespan", "0.115"),
        ("Longest life (months)", "96", "lifespan", "8"),
        ("What is the animal's body mass?", "3 lb", "mass", "1.36"),
        ("Average mass", "30 mg", "mass", "0.00003"),
        ("mass", "71,428571428571", "mass", "71.4"),
        ("mass", "12 kg (approx.)", "mass", "12"),
        ("Size", "0", "size", "0"),
        ("Size (m)", "1.2", "size", "120"),
        ("cold", "-40 °C", "cold", "-40"),
        ("GC%", "41,5 %", "gc_content", "41.5"),
        ("G+C content", "41.125", "gc_content", "41.125"),
    ],
)
def test_a_figure_keeps_its_digits(tmp_path, heading, cell, key, digits):
    (row,) = read(tmp_path, csv_text(["species", heading], ["hen", cell], separator=";")).rows
    assert {key: str(value) for key, value in row.figures.items()} == {key: digits}
    assert (row.typed, row.genome_size_bp) == ({key: cell}, None)


@pytest.mark.parametrize(
    ("column", "cell", "mend"),
    [
        ("lifespan", "long", "is not a number"),
        *(("lifespan", cell, "is not a number") for cell in ("12-10", "over 10", "5 or 6", "1-2-3")),
        ("lifespan", "10+", "Write it in years"),
        ("lifespan", "6 kg", "Write it in years"),
        ("mass", "3 tons", "Write it in kg"),
        ("mass", "1,200", "could be 1200 or 1.200"),
        ("mass", "1e99", "too many digits"),
        ("gc_content", "0.41", "such as 41.5"),
        ("gc_content", "141", "such as 41.5"),
        ("status", "rare", "one of LC, VU, EN, CR"),
    ],
)
def test_a_bad_cell_is_named_with_its_place(tmp_path, column, cell, mend):
    (problem,) = read(tmp_path, f"species;{column}\nhen;{cell}\n").problems
    assert str(problem).startswith(f'list.csv, row 2: {column} "{cell}" ')
    assert mend in problem.message


@pytest.mark.parametrize(
    ("column", "cell", "upper"),
    [
        *(("mass", cell, "90") for cell in ("60-90", "60 – 90 kg", "60 to 90", "60 kg-90 kg", "bis zu 90")),
        ("mass", "800 g - 1.2 kg", "1.2"),
        ("mass", "700-1,100", "1100"),
        ("lifespan", "Up to 7 years", "7"),
        ("lifespan", "12 a 18 meses", "1.5"),
        ("cold", "-40 to -10", "-10"),
    ],
)
def test_a_range_is_its_upper_end_with_one_note(tmp_path, column, cell, upper):
    found = read(tmp_path, csv_text(["species", column], ["hen", cell], ["cat", cell], ["dog", "5"]))
    assert str(found.rows[0].figures[column]) == upper
    notes = [each for each in found.warnings if "has no column" not in each]
    assert notes == ["list.csv, rows 2, 3: each range was read as its upper end."]


def test_a_column_in_a_unit_that_cannot_be_converted_is_not_read(tmp_path):
    found = read(tmp_path, "species,Longest life (kg)\nhen,96\n")
    assert found.rows[0].figures == {}
    assert "The deck has lifespan in years" in found.warnings[0]


def test_an_own_size_does_not_take_the_genomes(tmp_path):
    (row,) = read(tmp_path, "species,What is the genome size?,What size is it?\nhen,1053,40\n").rows
    assert (row.genome_size_bp, row.figures) == (1_053_000_000, {"size": 40})


def test_levels_and_unknowns(tmp_path):
    rows = read(
        tmp_path, "species,Red List,mass\nhen,lc,\ntiger,Endangered (EN),?\nx,leave unknown,leave unknown\n"
    ).rows
    assert [row.priority for row in rows] == ["LC", "EN", None]
    assert [row.left_unknown for row in rows] == [set(), set(), {"priority", "mass"}]


def test_a_workbooks_formats_give_digits_and_percentages(tmp_path):
    (row,) = read(
        tmp_path, xlsx([["species", "mass", "gc_content"], ["hen", (2.5, "0.00"), (0.423, "0%")]])
    ).rows
    assert {key: str(value) for key, value in row.figures.items()} == {"mass": "2.50", "gc_content": "42"}


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_rows_are_written_and_read_back(tmp_path, ending):
    text = (
        "species;mass;cold;gc_content;status;author;group\nhen;1,250;-7,5;leave unknown;VU;Student One;bird\n"
    )
    found = read(tmp_path, text)
    path = tmp_path / f"new.{ending}"
    write_table(path, [cells_of(row, tmp_path, BIRDS) for row in found.rows])
    again = read_list(path, BIRDS)
    assert placeless(again) == placeless(found)
    assert (str(again.rows[0].figures["mass"]), again.rows[0].group) == ("1.250", "bird")


def test_an_edit_is_written_in_the_columns_own_unit_and_mark(tmp_path):
    path = saved(tmp_path, "species;Body mass (g);size\nhen;900;40,5\n")
    edit_list(
        path, [SetCells(2, {"mass": "1.2", "size": "1.250", "status": "en", "cold": "-3"})], shape=BIRDS
    )
    (row,) = read_list(path, BIRDS).rows
    assert (row.figures, row.priority) == (
        {"mass": Decimal("1.2"), "size": Decimal("1.25"), "cold": -3},
        "EN",
    )
    assert path.read_text().splitlines()[1].startswith("hen;1200;")


ANSWERS = {
    **{
        "author": "Student One",
        "species": "hen",
        "fact": "Clucks.",
        "picture": "a.jpg",
        "picture_credit": "Me",
    },
    **{"first_publication": "2004-12", "genome_size": "1053", "coding_genes": "18023", "chromosomes": "40"},
    **{"generation": "1", "gc_content": "42", "lifespan": "8", "mass": "2", "size": "40", "cold": "-5"},
    "status": "LC",
}


@pytest.mark.parametrize("shape", [SHAPE, BIRDS], ids=["standard", "own"])
@pytest.mark.parametrize("language", ["en", "es", "ca", "fr", "de"])
@pytest.mark.parametrize("change", ["{}", "1. {} *"], ids=["as given", "changed"])
def test_each_question_for_a_form_reads_back_as_its_column(tmp_path, shape, language, change):
    columns, questions = zip(
        *form_questions(shape, bundled_table(language, "lists")["questions"]).items(), strict=True
    )
    answer = [ANSWERS[column] for column in columns]
    asked = read_list(saved(tmp_path, csv_text(map(change.format, questions), answer)), shape)
    assert (asked.rows, asked.warnings) == (
        read_list(saved(tmp_path, csv_text(columns, answer)), shape).rows,
        (),
    )
    assert len(cells_of(asked.rows[0], tmp_path, shape)) == len(columns)


@pytest.mark.parametrize(
    ("unit", "cell", "digits"),
    [
        ("m", "89 mm", "0.089"),
        ("m", "89cm", "0.89"),
        ("g", "2 kg", "2000"),
        ("t", "9000 kg", "9"),
        ("m", "2m", "2"),
    ],
)
def test_a_unit_that_ends_like_the_items_own_is_converted(tmp_path, unit, cell, digits):
    shape = replace(SHAPE, items=lettered([GENOME_SIZE, own_item("bulk", "Bulk", unit)]))
    (row,) = read_list(saved(tmp_path, f"species,bulk\ncat,{cell}\n"), shape).rows
    assert str(row.figures["bulk"]) == digits


def test_an_own_item_without_a_column_is_mentioned(tmp_path):
    warnings = read(tmp_path, "species,mass,size,cold\ncat,4,40,1\n").warnings
    assert warnings == (
        'list.csv has no column for Longest life. Add one headed "lifespan".',
        'list.csv has no column for Red List. Add one headed "status".',
    )


@pytest.mark.parametrize(
    ("heading", "mass"),
    [
        ("Body mass g", "0.45"),
        ("Mass in grams (adult)", "0.45"),
        ("Mass in tons", "None"),
    ],
)
def test_a_headings_unit_is_never_passed_over(tmp_path, heading, mass):
    found = read(tmp_path, f"species,{heading}\ncat,450\n")
    assert str(found.rows[0].figures.get("mass")) == mass
    assert any("Convert the column" in each for each in found.warnings) == (mass == "None")


def test_a_comma_that_nothing_settles_gets_a_message_in_an_english_list_too(tmp_path):
    found = read(tmp_path, 'species,mass\nhen,"1,200"\ncat,4\n')
    assert "could be 1200 or 1.200" in str(found.problems[0])
    assert read(tmp_path, 'species,mass\nhen,"1,200"\ncat,4.5\n').rows[0].figures == {"mass": 1200}
