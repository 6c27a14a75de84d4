import re
import shutil

import pytest

from deckbuilder.catalogue import load_catalogue, open_catalogue
from deckbuilder.catalogue.naming import Names
from deckbuilder.catalogue.naming.slips import slips_for
from deckbuilder.languages.language import load_language
from tests.catalogue.copies import SHIPPED

NAMES = Names(load_catalogue())


@pytest.mark.parametrize(
    ("species", "texts"),
    [
        ("Canis lupus", ["wolves", "Grey Wolf", "gray-wolf", "los lobos", "llops", "le loup", "Wölfe"]),
        ("Mus musculus", ["mice", "a baby mouse", "ratones", "ratolins", "souris", "Mäuse"]),
        ("Ovis aries", ["lambs", "ewe", "ovejas", "ovelles", "agneaux", "Schafe"]),
        ("Equus caballus", ["foal", "ponies", "chevaux", "cavalls"]),
        ("Vibrio cholerae", ["cholera", "cholera bacteria", "còlera"]),
        ("Influenza A virus", ["flu", "la gripe", "Grippe", "Alphainfluenzavirus influenzae"]),
        ("Helianthus annuus", ["dried sunflower seeds", "sunflower plant", "tournesols"]),
        ("Ailuropoda melanoleuca", ["giant pandas", "pandas gigantes", "Großer Panda"]),
        ("Gulo gulo", ["wolverine", "wolverines"]),
    ],
)
def test_plain_names_give_their_species_with_no_remark_but_their_language(species, texts):
    for text in texts:
        reading = NAMES.read(text)
        assert (text, reading.species) == (text, species)
        assert re.fullmatch(r'(".+" was read in another language \(.+\) as [^.]+\.)?', reading.remark or "")


@pytest.mark.parametrize(
    ("language", "text", "read_in"),
    [
        ("en", "Schafe", "(Deutsch) as Ovis aries (sheep)"),
        ("de", "lobo", "(Español, Português) as Canis lupus"),
        ("fr", "pinguini", "(Italiano) as Aptenodytes forsteri"),
    ],
)
def test_a_word_of_a_third_language_says_which_it_was_read_in(language, text, read_in):
    assert read_in in Names(load_catalogue(), load_language(language)).read(text).remark


@pytest.mark.parametrize("text", ["Schafe", "sheep", "lambs", "Ovis aries", "water voles"])
def test_a_word_of_the_decks_language_or_of_english_needs_no_remark(text):
    assert Names(load_catalogue(), load_language("de")).read(text).remark is None


@pytest.mark.parametrize(
    ("language", "text"), [("it", "fragola"), ("en", "strawberries"), ("de", "Erdbeere")]
)
def test_a_strawberry_is_the_garden_one(language, text):
    assert Names(load_catalogue(), load_language(language)).read(text).species == "Fragaria x ananassa"


@pytest.mark.parametrize(
    ("word", "species"),
    [
        ("shark", "Carcharodon carcharias"),
        ("rose", "Rosa chinensis"),
        ("octopuses", "Octopus bimaculoides"),
        ("orang-utan", "Pongo abelii"),
        ("oak trees", "Quercus robur"),
        ("C. sinensis", "Citrus sinensis"),
        ("cacti", "Carnegiea gigantea"),
        ("pingüinos", "Aptenodytes forsteri"),
        ("Eulen", "Tyto alba"),
        ("worms", "Caenorhabditis elegans"),
    ],
)
def test_a_group_word_gives_its_best_known_member_and_names_others(word, species):
    reading = NAMES.read(word)
    assert reading.species == species and species in reading.remark and "Others: " in reading.remark


@pytest.mark.parametrize(
    ("word", "other"),
    [("giraffe", "northern giraffe"), ("tsetse fly", "Glossina "), ("horseshoe crab", "mangrove")],
)
def test_other_members_are_named_so_that_they_can_be_told_from_the_group(word, other):
    others = NAMES.read(word).remark.partition("Others: ")[2].partition(" (deckbuilder")[0]
    assert other in others and word not in others.lower().split(", ")


def test_unrelated_meanings_ask_until_a_word_settles_it():
    assert NAMES.read("kiwis").species is None and "ambiguous" in NAMES.read("kiwis").remark
    assert NAMES.read("kiwi fruit").species == "Actinidia chinensis"
    assert NAMES.read("kiwi (bird)").species.startswith("Apteryx")


@pytest.mark.parametrize(
    "text", ["leopard fish", "spider plant", "sea potato", "horse fly", "tiger nut", "Name", "home", "", "?"]
)
def test_a_name_is_never_taken_for_one_of_its_words_or_for_a_foreign_one(text):
    assert NAMES.read(text) is None


def test_the_decks_language_comes_first():
    catalan = Names(load_catalogue(), load_language("ca"))
    assert catalan.read("ant").species == "Alces alces" != NAMES.read("ant").species
    assert catalan.read("all").species == "Allium sativum"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("elefhant", "elephant"),
        ("Homo sapeins", "Homo sapiens"),
        ("giraff", "giraffe"),
        ("axolotle", "axolotl"),
        ("zebrs", "zebra"),
        ("tigar", "tiger"),
    ],
)
def test_a_slip_of_the_fingers_is_put_right(typed, meant):
    assert NAMES.slip_for(typed) == meant


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("fox", "ox"),
        ("coot", "colt"),
        ("spine", "swine"),
        ("house", "horse"),
        ("giant squid", "giant sequoia"),
        ("common cold", "common toad"),
        ("Salmonella", "salmon"),
    ],
)
def test_another_word_is_no_slip(typed, other):
    assert slips_for(typed, [other]) == []


@pytest.mark.parametrize(
    ("language", "text", "species"),
    [
        ("en", "lions", "Panthera leo"),
        ("en", "elephants", "Loxodonta africana"),
        ("en", "broccoli", "Brassica oleracea"),
        ("en", "mustard greens", "Brassica juncea"),
        ("es", "los lobos", "Canis lupus"),
    ],
)
def test_a_word_that_the_curated_species_settle_needs_no_index(tmp_path, language, text, species):
    shutil.copytree(SHIPPED, tmp_path / "catalogue", ignore=shutil.ignore_patterns("index"))
    assert (
        Names(open_catalogue(tmp_path / "catalogue"), load_language(language)).read(text).species == species
    )


def test_no_everyday_word_or_its_plural_hides_a_species_of_the_index():
    indexed = [each.scientific_name for each in load_catalogue().listing if not each.is_curated]
    assert [name for name in indexed if NAMES.read(name).species != name] == []


def test_species_named_tells_species_from_categories_and_people():
    assert NAMES.species_named("hens") == NAMES.species_named("Gallus gallus") == "Gallus gallus"
    assert NAMES.species_named("T. rex") and NAMES.species_named("kiwi")
    assert {NAMES.species_named(text) for text in ("mammal", "Birds", "Student One", "one@example.org")} == {
        None
    }


@pytest.mark.parametrize(
    ("word", "narrowest"),
    [
        ("mammal", "Mammalia"),
        ("Vögel", "Aves"),
        ("dinosaurio", "Dinosauria"),
        ("fungi", "Fungi"),
        ("felidae", "Felidae"),
    ],
)
def test_a_group_word_classifies_no_further_than_it_says(word, narrowest):
    classification, lineage = NAMES.group_lineage(word)
    assert lineage[-1] == narrowest and classification["domain"] == "Eukaryota"
    assert set(classification.values()) <= set(lineage)


def test_a_word_for_several_clades_classifies_as_far_as_they_agree():
    assert (
        "Spermatophyta" in NAMES.group_lineage("tree")[1]
        and "Magnoliopsida" not in NAMES.group_lineage("tree")[1]
    )
    assert NAMES.group_lineage("year 9") is None


def test_a_bundled_list_and_its_comments_leave_the_index_shut():
    catalogue = load_catalogue.__wrapped__()
    names = Names(catalogue)
    assert [names.species_named(line) for line in ("# A comment", "Homo sapiens")] == [None, "Homo sapiens"]
    assert "listing" not in vars(catalogue)


@pytest.mark.parametrize(
    ("text", "species"),
    [
        ("water voles", "Arvicola amphibius"),
        ("3-spined stickleback", "Gasterosteus aculeatus"),
        ("black rhino", "Diceros bicornis"),
        ("gray seal", "Halichoerus grypus"),
        ("sandblossom", "Linanthus parryae"),
        ("Lactobacillus plantarum", "Lactiplantibacillus plantarum"),
    ],
)
def test_a_species_of_the_index_answers_to_its_everyday_and_former_names(text, species):
    assert NAMES.read(text).species == species


@pytest.mark.parametrize("name", ["Lynx lynx", "Chinchilla chinchilla", "Oryx oryx", "Mimosa sensitiva"])
def test_a_scientific_name_is_never_read_as_a_group_or_another_species(name):
    reading = NAMES.read(name)
    assert reading is None or (reading.species, reading.is_member) == (name, False)


def test_the_plural_of_a_word_is_never_suggested_for_it():
    assert NAMES.slip_among("harebell", ["harebells"]) is None
    assert NAMES.slip_among("harebel", ["harebell"]) == "harebell"


def test_a_homograph_in_an_english_list_is_english_and_says_what_else_it_means():
    reading = NAMES.read("ant", beside=["ant", "dog", "wheat", "Gallus gallus"])
    assert "Formicidae" in load_catalogue().find(reading.species)[0].card.ancestry
    assert '"ant" was read as English. In Català it means Alces alces (moose).' in reading.remark


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_homograph_in_a_list_of_its_other_language_gives_no_card(language):
    reading = Names(load_catalogue(), load_language(language)).read(
        "ant", beside=["ant", "gos", "blat", "cow"]
    )
    assert reading.species is None and 'Write language = "ca"' in reading.remark


def test_a_homograph_in_the_decks_own_language_needs_no_remark():
    reading = Names(load_catalogue(), load_language("ca"), "SE").read("ant", beside=["ant", "dog", "wheat"])
    assert reading.species == "Alces alces" and "English" not in (reading.remark or "")


def test_typed_accents_settle_a_word_that_is_ambiguous_without_them():
    names = Names(load_catalogue(), load_language("pt"), "BR")
    assert "Didelphidae" in load_catalogue().find(names.read("Gambá").species)[0].card.ancestry
    assert names.read("gamba").species is None
