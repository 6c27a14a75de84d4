"""The bundled words agree with each other and with the catalogue."""

import csv
from collections import defaultdict

import pytest

from deckbuilder.catalogue import load_catalogue
from deckbuilder.catalogue.naming import Names
from deckbuilder.catalogue.naming.groups import members
from deckbuilder.catalogue.naming.regions import areas_by_country, ranges
from deckbuilder.catalogue.naming.vocabulary import Vocabulary
from deckbuilder.catalogue.naming.words import meanings
from deckbuilder.core import bundled
from deckbuilder.core.text import slug
from deckbuilder.languages.language import bundled_languages, bundled_table, load_language

CATALOGUE = load_catalogue()
VOCABULARIES = {code: Vocabulary(load_language(code)) for code in bundled_languages()}
with (bundled.SOURCES / "catalogue" / "species.csv").open(encoding="utf-8-sig", newline="") as stream:
    ROWS = {row["scientific_name"]: row for row in csv.DictReader(stream)}


def titles(code):
    """Return the title of each of the catalogue's species that has one in the language."""
    if code == "en":
        return {each.scientific_name: each.common_name for each in CATALOGUE.listing if each.common_name}
    species = {slug(each.scientific_name): each.scientific_name for each in CATALOGUE.listing}
    return {species[id]: title for id, title in VOCABULARIES[code].titles.items() if id in species}


def test_every_curated_species_has_its_words_and_every_row_a_species():
    assert {each.scientific_name for each in CATALOGUE.curated.listing} <= set(ROWS)
    assert set(ROWS) <= {each.scientific_name for each in CATALOGUE.listing}
    assert [
        name for name, row in ROWS.items() if not (row["common_name"] and 0 < len(row["fact"]) <= 90)
    ] == []


@pytest.mark.parametrize("code", sorted(set(VOCABULARIES) - {"en", "en-us"}))
def test_every_name_and_fact_is_translated_and_fits_a_card(code):
    species = bundled_table(code, "species")
    assert {id for id, each in species.items() if "fact" in each} == set(map(slug, ROWS))
    assert [
        id for id, each in species.items() if not each["common_name"] or len(each.get("fact", "")) > 100
    ] == []
    assert [name for name, row in ROWS.items() if species[slug(name)]["fact"] == row["fact"]] == []


@pytest.mark.parametrize("code", VOCABULARIES)
def test_no_two_species_share_a_title(code):
    bearers = defaultdict(set)
    for name, title in titles(code).items():
        bearers[VOCABULARIES[code].spelling_key(title)].add(name)
    assert {title: names for title, names in bearers.items() if len(names) > 1} == {}


@pytest.mark.parametrize("code", VOCABULARIES)
def test_the_name_that_a_card_prints_gives_that_card(code):
    names = Names(CATALOGUE, load_language(code))
    read = {(name, title): names.species_named(title) for name, title in titles(code).items()}
    assert {pair: found for pair, found in read.items() if found != pair[0]} == {}


def test_no_assembly_is_on_two_cards():
    cards = defaultdict(set)
    for path in (bundled.SOURCES / "catalogue").rglob("assemblies.csv"):
        with path.open(encoding="utf-8-sig", newline="") as table:
            for row in csv.DictReader(table):
                cards[row["accession"].replace("GCF_", "GCA_").partition(".")[0]].add(row["scientific_name"])
    assert cards and {accession: names for accession, names in cards.items() if len(names) > 1} == {}


def test_only_words_with_unrelated_meanings_stand_under_two_meanings():
    twice = {
        word.lower()
        for vocabulary in VOCABULARIES.values()
        for word, _ in vocabulary.words
        if len(vocabulary.meanings_of(word)) > 1
    }
    assert (
        " ".join(sorted(twice)) == "cedro citron gamba hop kiwi langosta llagosta louro nutria tasso thrush"
    )


@pytest.mark.parametrize("code", VOCABULARIES)
def test_a_word_that_a_title_must_explain_in_brackets_never_gives_a_card_by_itself(code):
    names = Names(CATALOGUE, load_language(code))
    words = [title.partition(" (")[0] for title in VOCABULARIES[code].titles.values() if " (" in title]
    assert [word for word in words if (reading := names.read(word)) and reading.species] == []


def test_no_everyday_word_is_hidden_by_another_species_name():
    hidden = [
        word
        for word, meaning in VOCABULARIES["en"].words
        for entry in CATALOGUE.curated.find(word)
        if meaning.taxa != (entry.card.scientific_name,) and len(word.split()) == 1
    ]
    assert hidden == []


def test_a_clade_that_is_left_out_of_a_group_is_spelt_as_ncbi_does():
    known = {name for each in CATALOGUE.listing for name in (*each.ancestry, each.scientific_name)}
    left_out = {taxon[1:] for each in meanings().values() for taxon in each.taxa if taxon.startswith("-")}
    assert left_out and left_out <= known


def test_no_group_takes_in_a_namesake_from_another_kingdom():
    """Morus is the mulberry and the gannet."""
    for meaning in (each for each in meanings().values() if each.is_group):
        inside = members(meaning, CATALOGUE)
        for taxon in meaning.taxa:
            parents = {
                each.ancestry[: each.ancestry.index(taxon)][:3] for each in inside if taxon in each.ancestry
            }
            assert len(parents) <= 1, taxon


def test_every_curated_animal_and_plant_and_every_local_species_has_a_range_in_known_areas():
    wanted = {name for each in meanings().values() for name in each.local} | {
        each.scientific_name
        for each in CATALOGUE.curated.listing
        if {"Metazoa", "Embryophyta"} & set(each.ancestry)
    }
    assert wanted - set(ranges()) == set()
    known = {area for areas in areas_by_country().values() for area in areas}
    assert {area for areas in ranges().values() for area in areas} <= known
