"""Which species a row means, by region, language and id, and what its card is titled."""

from dataclasses import replace

import pytest

from deckbuilder.authoring.project import init_project
from deckbuilder.authoring.search import search_species
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import read_deck, write_deck
from deckbuilder.languages.language import load_language
from tests.authoring.fetching import OWN_FIGURES
from tests.standin.specimens import MB


def species_in(project, region, *rows, offline=True):
    project.settings = replace(project.settings, region=region)
    return [card.scientific_name for card in project.fetch(*rows, offline=offline).deck.cards]


def relist(project, text):
    """Store the deck's one card as if this text had given it."""
    deck = read_deck(project.settings.deck_path)
    write_deck(replace(deck, cards=(replace(deck.cards[0], listed_as=text),)), project.settings.deck_path)


@pytest.mark.parametrize(
    ("region", "word", "species"),
    [
        ("GB", "moles", "Talpa europaea"),
        ("uk", "newt", "Lissotriton vulgaris"),
        ("ES", "lince", "Lynx pardinus"),
        ("PT", "badger", "Meles meles"),
        ("SE", "elk", "Alces alces"),
        ("CA", "elk", "Cervus canadensis"),
        ("US", "badger", "Taxidea taxus"),
        ("US", "buzzard", "Cathartes aura"),
        ("BR", "eagle", "Harpia harpyja"),
        ("AR", "squirrel", "Sciurus carolinensis"),
        ("AU", "magpie", "Gymnorhina tibicen"),
        ("NZ", "swan", "Cygnus atratus"),
        ("IN", "elephant", "Elephas maximus"),
        ("AU", "elephant", "Loxodonta africana"),
        ("US", "Rotkehlchen", "Erithacus rubecula"),
        ("US", "European robin", "Erithacus rubecula"),
    ],
)
def test_the_region_decides_what_an_everyday_word_means(project, region, word, species):
    assert species_in(project, region, word) == [species]


def test_a_local_species_with_no_card_offers_the_others_offline_and_is_fetched_online(ncbi, project):
    project.settings = replace(project.settings, region="US")
    message = project.problem("robin", offline=True)
    assert all(words in message for words in ("Turdus migratorius", "region US", "European robin"))
    ncbi.world.add_assembly(ncbi.world.add_taxon("Turdus migratorius", "Metazoa"), 1100 * MB, 16_000, 40)
    assert project.card("robin").scientific_name == "Turdus migratorius"


def test_the_computers_country_is_the_default_and_init_writes_it_down(project, monkeypatch):
    monkeypatch.setenv("LC_ADDRESS", "en_IE.UTF-8")
    assert species_in(project, None, "mole") == ["Talpa europaea"]
    init_project(project.folder)
    assert load_settings(project.folder).region == "IE"


def test_a_region_that_is_no_country_is_refused(project):
    with pytest.raises(DeckbuilderError, match=r'deck\.toml: region cannot be "EN"'):
        species_in(project, "EN", "mole")


def test_a_row_keeps_its_species_when_the_region_changes_and_says_how_to_change_it(project):
    assert species_in(project, "US", "otter") == ["Lontra canadensis"]
    assert species_in(project, "GB", "otter", "badger") == ["Lontra canadensis", "Meles meles"]
    (line,) = (each for each in project.fetch("otter", offline=True).notices if "otter" in each)
    assert "stays Lontra canadensis" in line and "Lutra lutra" in line


def test_a_kept_species_gives_way_to_a_new_row_that_names_it(project):
    species_in(project, "GB", "bear")
    assert species_in(project, "GB", "bear", "brown bear") == ["Ursus americanus", "Ursus arctos"]
    assert not [line for line in project.fetch("bear", "brown bear", offline=True).notices if "stays" in line]


@pytest.mark.parametrize(
    ("text", "given_before"),
    [("Bison bonasus", "Bison bison"), ("Iguana iguana", "Cyclura pinguis"), ("Purperreiger", "yeast")],
)
def test_an_earlier_deck_does_not_lend_a_species_that_the_row_does_not_name(project, text, given_before):
    project.fetch(given_before, offline=True)
    relist(project, text)
    assert "not in the catalogue" in project.problem(text, offline=True)


@pytest.mark.parametrize("offline", [False, True])
def test_an_id_is_used_only_where_it_agrees_with_the_name(ncbi, project, offline):
    def row(name, tax_id):
        return {"species": name, "NCBI tax id": tax_id}

    assert project.card(row("lion", 9031), offline=offline).id == "panthera-leo"
    assert "9031 was not used" in project.problem(row("Ardea purpurea", 9031), offline=offline)
    assert project.card(row("bird", 9031), offline=offline).id == "gallus-gallus"


@pytest.mark.parametrize(
    ("common_names", "title"),
    [
        (("Zwergohreule",), None),
        (("autillo", "dusky scops owl"), "dusky scops owl"),
        (("barn owl",), None),
        (("owl",), None),
    ],
)
def test_ncbis_common_name_is_the_title_only_if_it_is_english_and_its_own(ncbi, project, common_names, title):
    taxon = ncbi.world.add_taxon("Otus fictus", "Metazoa")
    taxon.common_names = common_names
    ncbi.world.add_assembly(taxon, 1200 * MB, 16_000, 40)
    assert project.card("Otus fictus").common_name == title


def test_two_species_in_a_deck_share_no_title_but_a_typed_one_prints(project):
    deck = project.fetch("wolverine", {"species": "stoat", "common_name": "Wolverine"}, offline=True).deck
    assert [card.name for card in deck.cards] == ["Gulo gulo", "Wolverine"]


def test_a_title_is_in_the_decks_language_or_else_the_scientific_name(project):
    rows = [
        {"species": "lion", "author": "Student One"},
        {"species": "lion", "author": "Student Two"},
        "toothed Cuban cusk-eel",
        {"species": "hamerkop", "common_name": "our bird"},
    ]
    cards = map(load_language("ca").translated, project.fetch(*rows, offline=True).deck.cards)
    assert [card.name for card in cards] == ["Lleó", "Lleó", "Lucifuga dentata", "Our bird"]


@pytest.mark.parametrize(
    ("name", "is_everyday"),
    [("Dodo", True), ("Cave lion", True), ("Smilodon fatalis", False), ("Tyrannosaurus rex", False)],
)
def test_a_card_of_ones_own_knows_an_everyday_name_from_a_scientific_one(project, name, is_everyday):
    card = project.card({"species": name, **OWN_FIGURES}, offline=True)
    assert card.common_name == (name if is_everyday else None)


def test_a_teachers_own_language_reads_her_words_titles_and_plurals(project):
    language = """
        code = "it"
        name = "Italiano"
        species.canis-lupus.common_name = "lupo"
        [names]
        articles = ["il", "le", "i"]
        plurals = [["i", "o"], ["e", "a"]]
        words = { mole = ["talpa"], "Gallus gallus" = ["gallina"] }
    """
    (project.folder / "it.toml").write_text(language)
    project.settings = replace(project.settings, language="it.toml")
    found = species_in(project, "IT", "i lupi", "le talpe", "galline", "Hund")
    assert found == ["Canis lupus", "Talpa europaea", "Gallus gallus", "Canis lupus familiaris"]
    (project.folder / "it.toml").write_text(language.replace("mole =", "moles ="))
    with pytest.raises(DeckbuilderError, match='Did you mean "mole"'):
        species_in(project, "IT", "talpa")


@pytest.mark.parametrize(
    ("genus", "species"), [("Borrelia", "Borreliella burgdorferi"), ("rana", "Aquarana catesbeiana")]
)
def test_search_finds_a_species_under_its_former_genus(project, genus, species):
    assert species in [hit.scientific_name for hit in search_species(genus, project.settings).hits]


def test_a_word_for_two_species_asks_and_its_bracketed_titles_are_read_quietly(project):
    project.settings = replace(project.settings, language="nl")
    report = project.fetch("hop (plant)", "hop (vogel)", offline=True)
    assert [card.scientific_name for card in report.deck.cards] == ["Humulus lupulus", "Upupa epops"]
    assert "known name" not in " ".join(report.notices)
    with pytest.raises(DeckbuilderError, match=r"ambiguous.*Humulus lupulus.*Upupa epops"):
        project.fetch("hop", offline=True)
