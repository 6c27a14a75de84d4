"""Adult mass and maximum lifespan, as built-in items and in the ready deck."""

import json
import statistics
from decimal import Decimal
from itertools import pairwise

import pytest

import deckbuilder
from deckbuilder.catalogue import READY_ITEMS, load_catalogue
from deckbuilder.core.settings import load_settings
from deckbuilder.deck.items import ADULT_MASS, MAX_LIFESPAN
from deckbuilder.deck.storage import deck_from_document, read_deck
from deckbuilder.exports.game_data import twin_pack
from deckbuilder.fairness.duels import spread
from deckbuilder.languages.language import bundled_languages, load_language
from deckbuilder.printing.faces import all_fronts
from tests.printing.reading import TEMPLATES, design, printed
from tests.support import deck_of, pdf_text, species

BOTH = 'items = ["adult_mass", "max_lifespan", "genome_size"]\n'


def build(folder, table, settings=BOTH):
    (folder / "deck.toml").write_text(settings, encoding="utf-8")
    (folder / "list.csv").write_text(table, encoding="utf-8")
    return deckbuilder.build("list.csv", folder=folder)


def weighing(id, grams):
    return species(id, figures={"adult_mass": Decimal(grams)})


@pytest.mark.parametrize(
    ("grams", "english", "german"),
    [
        ("0.00000000000095", "0.95 pg", "0,95 pg"),
        ("0.00000006", "60 ng", "60 ng"),
        ("0.0304", "30.4 mg", "30,4 mg"),
        ("20.50", "20.5 g", "20,5 g"),
        ("999.6", "1 kg", "1 kg"),
        ("50577.9", "50.6 kg", "50,6 kg"),
        ("100000", "100 kg", "100 kg"),
        ("4500000", "4.5 t", "4,5 t"),
    ],
)
def test_a_mass_prints_in_the_unit_that_suits_it(grams, english, german):
    card = weighing("a", grams)
    assert ADULT_MASS.printed(card) == english
    assert ADULT_MASS.printed(card, load_language("de").notation) == german


def test_masses_compare_across_units_and_tie_where_they_print_alike():
    cards = [weighing(id, grams) for id, grams in zip("abcd", ("0.9", "20", "999.6", "1004"), strict=True)]
    assert [ADULT_MASS.beats(b, a) for a, b in pairwise(cards)] == [True, True, False]
    twin = twin_pack(deck_of(*cards, items=(ADULT_MASS, MAX_LIFESPAN)), load_language())
    a, b, c, d = (card["strengths"]["adult_mass"] for card in twin["cards"])
    assert a < b < c == d


def test_a_lifespan_prints_in_the_decks_language():
    notation = load_language("de").notation
    written = [MAX_LIFESPAN.written(Decimal(years), notation) for years in ("1", "122.5", "0.115")]
    assert written == ["1 Jahr", "122,5 Jahre", "6 Wochen"]


def test_a_figure_has_its_source_and_a_doubted_one_can_be_accepted(tmp_path, run):
    lion, chicken, cat = build(tmp_path, "lion\nchicken\ncat\n").deck.species
    assert (ADULT_MASS.printed(lion), MAX_LIFESPAN.printed(lion)) == ("161 kg", "28 years")
    assert lion.sources["adult_mass"].name.startswith("PHYLACINE")
    assert not chicken.knows("adult_mass") and not cat.knows("max_lifespan") and not cat.candidates
    run("fetch", "list.csv")
    assert "wild form" in " ".join(run("explain", "chicken").stdout.split())
    assert run("explain", "chicken", "--accept", "adult_mass").returncode == 0
    assert ADULT_MASS.printed(read_deck(tmp_path / "output/deck.json").species[1]) == "780 g"


def test_every_row_of_the_catalogue_is_read():
    catalogue = load_catalogue()
    cards = [catalogue.traits(entry) for entry in catalogue.entries]
    assert sum(card.knows("adult_mass") and card.knows("max_lifespan") for card in cards) > 130


@pytest.mark.parametrize(
    ("heading", "cell", "mass"),
    [
        ("adult_mass", "190000", "190 kg"),
        ("Mass (kg)", "190", "190 kg"),
        ("Body weight in lb", "420", "191 kg"),
        ("Mass", "1.5 pg", "1.5 pg"),
        ("Gewicht", "0.19 t", "190 kg"),
        ("Adult mass", "150-190 kg", "190 kg"),
    ],
)
def test_a_cell_overrides_the_mass_in_any_unit(tmp_path, heading, cell, mass):
    (lion,) = build(tmp_path, f"species,{heading},Lifespan\nlion,{cell},18 months\n").deck.species
    assert (ADULT_MASS.printed(lion), MAX_LIFESPAN.printed(lion)) == (mass, "1.5 years")
    assert lion.references["adult_mass"].printed == "161 kg"


def test_a_typed_trait_is_queried_only_beyond_what_sound_sources_differ_by(tmp_path):
    table = "species,Mass (kg),Lifespan\nLoxodonta africana,6000,48\nlion,420,280\n"
    elephant, lion = build(tmp_path, table).deck.species
    assert not elephant.checks
    assert [check.column for check in lion.checks] == ["adult_mass", "max_lifespan"]


@pytest.mark.parametrize(("cell", "fault"), [("190", "has no unit"), ("0 kg", "not above zero")])
def test_a_mass_that_cannot_be_meant_is_refused(tmp_path, cell, fault):
    (problem,) = build(tmp_path, f"species,Mass\nlion,{cell}\ntiger,\n").problems
    assert fault in str(problem)


@pytest.mark.parametrize("key", ["adult_mass", "max_lifespan", "gc_content"])
def test_the_decks_own_definition_beats_the_built_in_one(tmp_path, run, key):
    settings = f'language = "de"\n[item.{key}]\nlabel = "Mine"\nunit = "kg"\nbetter = "less"\n'
    build(tmp_path, f"species,{key}\nlion,1234.50\nhuman,\n", settings)
    run("fetch", "list.csv")
    deck = read_deck(tmp_path / "output/deck.json")
    assert [deck.items[-1].printed(card) for card in deck.species] == ["1,234.50 kg", "unknown"]
    assert (load_language("de").item_label(deck.items[-1]), deck.items[-1].more_wins) == ("Mine", False)


def test_a_stored_item_is_built_in_only_where_it_says_so():
    card = {"id": "a", "type": "species", "scientific_name": "A a", "figures": {"adult_mass": 4500}}
    own = {"key": "adult_mass", "label": "Adult mass", "unit": "g", "better": "more"}
    for entry, text in ((own, "4,500 g"), (own | {"built_in": True}, "4.5 kg"), ("adult_mass", "4.5 kg")):
        deck = deck_from_document({"format": 2, "items": [entry, "genome_size"], "cards": [card]})
        assert deck.items[0].printed(deck.species[0]) == text


def test_an_own_item_keeps_a_column_that_could_name_the_built_in_one(tmp_path):
    built = build(tmp_path, "species,Adult mass\nlion,190\n", '[item.mass]\nunit = "kg"\n')
    assert built.deck.species[0].figures == {"mass": 190}


@pytest.fixture
def sizes(tmp_path):
    return deckbuilder.build("sizes", folder=tmp_path).deck


@pytest.mark.usefixtures("sizes")
def test_a_stored_item_has_only_the_fields_of_the_format(tmp_path):
    items = json.loads((tmp_path / "output/deck.json").read_text("utf-8"))["items"]
    assert set().union(*items) == {"key", "field", "letter", "label", "better", "unit", "built_in"}


def test_the_ready_deck_is_whole_and_even_and_shows_no_trend(sizes):
    cards = sizes.species
    assert tuple(item.key for item in sizes.items) == READY_ITEMS["sizes"] and len(cards) == 24
    assert all(card.knows(item.field) for card in cards for item in sizes.items)
    assert spread(cards, sizes) <= 0.12
    columns = ([card.get(name) for card in cards] for name in ("adult_mass", "genome_size_bp"))
    ranks = ([sorted(column).index(each) for each in column] for column in columns)
    assert abs(statistics.correlation(*ranks)) < 0.15


@pytest.mark.parametrize("code", bundled_languages())
def test_the_ready_deck_prints_with_its_credit_in_every_language(sizes, code):
    for template in TEMPLATES:
        faces = all_fronts(sizes, design(language=code, template=template))
        assert [problem for face in faces for problem in face.problems] == []
    content, report = printed(sizes, language=code, template="photo", backs="none")
    assert report.problems == {}
    text = pdf_text(content)
    assert all(words in text for words in ("149 t", "AnAge", "PHYLACINE"))


def test_the_ready_decks_items_do_not_outlive_it(tmp_path, run):
    run("fetch", "sizes")
    assert "brought up to date" not in run("validate").stderr
    run("fetch", "starter")
    assert json.loads((tmp_path / "output/deck.json").read_text("utf-8"))["format"] == 1
    assert not load_settings(tmp_path).items
