"""What the bundled catalogue and lists promise, and how species are found in them."""

from collections import Counter

import pytest

from deckbuilder.catalogue import READY_DECKS, READY_ITEMS, bundled_list_path, load_catalogue
from deckbuilder.core.text import slug
from deckbuilder.deck.checks import implausible_figures
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import GC_CONTENT, STANDARD_ITEMS, lettered
from deckbuilder.deck.storage import read_deck, write_deck
from deckbuilder.fairness.duels import spread
from deckbuilder.lists.reading import read_list

CATALOGUE = load_catalogue()
CARDS = tuple(entry.card for entry in CATALOGUE.entries)
FIGURES = ("genome_size_bp", "coding_genes", "chromosomes")
DATE_COLUMNS = ("doi", "pmid", "first_publication")


def entry(name):
    (found,) = CATALOGUE.find(name)
    return found


def listed(name):
    return [entry(row.species).card for row in read_list(bundled_list_path(name)).rows]


def test_there_is_choice_in_every_generation():
    generations = Counter(card.generation for card in CARDS)
    assert len(CARDS) >= 500
    assert sum(all(getattr(card, figure) for figure in FIGURES) for card in CARDS) >= 380
    assert min(generations[generation] for generation in (1, 2, 3)) >= 100


def test_the_whole_catalogue_is_a_valid_and_plausible_deck(tmp_path):
    cards = tuple(card.having("gc_content", card.get("gc_content")) for card in CARDS)
    write_deck(Deck("All", cards, items=lettered([*STANDARD_ITEMS, GC_CONTENT])), tmp_path / "deck.json")
    assert read_deck(tmp_path / "deck.json").cards == cards
    assert [(card.id, check) for card in CARDS for check in implausible_figures(card)] == []


def test_each_entry_is_traceable():
    for card in CARDS:
        assert_traceable(card)


def assert_traceable(card):
    paper = card.first_publication
    assert card.id == slug(card.scientific_name)
    if paper and paper.kind != "release":
        assert all((paper.date, paper.journal, paper.title or paper.url, paper.confirmed))
    doubted_figures = [each.column for each in card.candidates if each.column not in DATE_COLUMNS]
    assert [each.column for each in card.checks] == doubted_figures
    assert CATALOGUE.familiarity(card.scientific_name) > 0
    for field in ("first_publication", "generation", "classification", "gc_content", *FIGURES):
        source = card.sources.get(field)
        assert bool(source) == bool(card.get(field)), field
        if source:
            assert source.date and (source.url or source.origin == "catalogue"), field
            assert (source.origin == "snapshot") == source.name.startswith("NCBI"), field


def test_each_entry_has_a_place_in_the_tree_of_life():
    for card in CARDS:
        ranked = list(card.classification.values())
        assert clade_of(card) != "other", card.id
        assert card.lineage[0] in ("Eukaryota", "Bacteria", "Archaea", "Viruses")
        assert [group for group in dict.fromkeys(card.lineage) if group in ranked] == ranked


def test_lineages_agree_with_each_other():
    above = {}
    for card in CARDS:
        for depth, group in enumerate(card.lineage):
            # A bird and a tree may share a genus name, and a subgenus that of its genus.
            key = (card.classification.get("kingdom"), group, card.lineage[:depth].count(group))
            assert above.setdefault(key, card.lineage[:depth]) == card.lineage[:depth], group


def test_each_entry_alone_answers_to_its_own_names_and_numbers():
    for found in CATALOGUE.entries:
        card = found.card
        for key in filter(None, (card.scientific_name, card.accession, card.tax_id)):
            assert CATALOGUE.find(str(key)) == (found,), key
        assert CATALOGUE.by_tax_id(found.assembly_tax_id or card.tax_id) is found


@pytest.mark.parametrize(
    ("typed", "species"),
    [
        ("e.coli", "Escherichia coli"),
        ("C. elegans", "Caenorhabditis elegans"),
        ("Crassostrea gigas", "Magallana gigas"),
        ("Canis familiaris", "Canis lupus familiaris"),
        ("GCF_000001405", "Homo sapiens"),
    ],
)
def test_what_teachers_type_is_found(typed, species):
    assert entry(typed).card.scientific_name == species


@pytest.mark.parametrize("text", ["Canis", "GCF_000001405.25", "9611", "", "?"])
def test_a_near_thing_is_not_passed_off_as_an_entry(text):
    assert CATALOGUE.find(text) == ()


@pytest.mark.parametrize(
    ("name", "date", "generation", "chromosomes"),
    [
        ("human", "2001-02-15", 1, 24),
        ("Gallus gallus", "2004-12-09", 1, 40),
        ("Drosophila melanogaster", "2000-03-24", 1, 5),
        ("Ambystoma mexicanum", "2018-02-01", 3, 14),
        ("Phascolarctos cinereus", "2018-08", 3, 9),
        ("Gadus morhua", "2011-09", 2, 23),
        ("Salmo salar", "2016-05-12", 3, 29),
        ("Latimeria chalumnae", "2013-04-18", 2, 24),
        ("Ornithorhynchus anatinus", "2008-05-08", 1, 31),
        ("Mangifera indica", "2016", 3, 20),
        ("2697049", "2020-02-20", 3, 1),
        ("Tursiops truncatus", "2011-10-12", 1, 23),
        ("Prunus dulcis", "2019-06-14", 3, 8),
        ("Citrus x limon", "2021", 3, 9),
        ("Eutrema japonicum", "2022", 3, 14),
        ("Fagus sylvatica", "2018-06", 3, 12),
    ],
)
def test_rulings(name, date, generation, chromosomes):
    card = entry(name).card
    assert (card.first_publication.date, card.generation, card.chromosomes) == (date, generation, chromosomes)


def test_species_that_share_a_paper_share_its_date():
    dates = {(paper.doi, paper.date[:7]) for card in CARDS if (paper := card.first_publication) and paper.doi}
    assert [doi for doi, count in Counter(doi for doi, _ in dates).items() if count > 1] == []


def test_a_live_fetch_may_refresh_figures_and_stand_ins_but_not_corrections():
    assert {"first_publication", "generation", "fact"} <= entry("human").curated
    assert entry("human").curated.isdisjoint(FIGURES)
    assert entry("axolotl").curated.intersection(FIGURES) == {"chromosomes"}
    assert entry("Citrullus lanatus").card.sources["coding_genes"].origin == "catalogue"
    assert "coding_genes" not in entry("Citrullus lanatus").curated
    assert {*FIGURES, "accession", "chromosome_lengths_bp"} <= entry("Musa acuminata").curated


@pytest.mark.parametrize(
    ("added", "whole", "count"),
    [
        ("Orcinus orca", "Tursiops truncatus", 23),
        ("Panthera leo", "Panthera onca", 20),
        ("Canis lupus familiaris", "Canis lupus", 40),
        ("Capra hircus", "Bos taurus", 31),
        ("Meleagris gallopavo", "Anas platyrhynchos", 41),
    ],
)
def test_no_mammal_or_bird_wins_by_the_sex_that_was_sequenced(added, whole, count):
    assert entry(added).card.chromosomes == entry(whole).card.chromosomes == count
    assert "counts both" in entry(added).card.sources["chromosomes"].note
    assert entry(whole).card.sources["chromosomes"].origin == "snapshot"


def test_an_added_sex_chromosome_has_no_length():
    orca = entry("Orcinus orca").card
    assert len(orca.chromosome_lengths_bp) == orca.chromosomes - 1


def test_a_replaced_assembly_lends_its_lengths_and_still_answers_to_its_accession():
    horse, earlier = entry("Equus caballus").card, entry("GCF_002863925.1").card
    assert (horse.accession, horse.genome_size_bp) == ("GCF_041296265.1", 2_769_438_211)
    assert (earlier.accession, earlier.genome_size_bp) == ("GCF_002863925.1", 2_506_949_475)
    assert horse.accession in horse.sources["coding_genes"].name
    assert earlier.accession in horse.sources["chromosome_lengths_bp"].name


def test_a_replaced_draft_gives_way_to_the_reference_or_is_only_offered():
    toad, moose = entry("Rhinella marina").card, entry("Alces alces").card
    assert (toad.accession, toad.genome_size_bp) == ("GCA_900303285.2", 3_473_313_001)
    assert moose.genome_size_bp is None
    assert any("GCA_059051365.1" in candidate.reason for candidate in moose.candidates)


def test_a_bin_for_unnamed_isolates_is_not_a_species():
    assert [each.scientific_name for each in CATALOGUE.listing if each.scientific_name.endswith(" sp.")] == []


def test_gc_content_has_one_decimal():
    assert all(
        30 < card.figures["gc_content"] < 52 for card in listed("starter") if "Metazoa" in card.lineage
    )
    assert str(entry("Equus caballus").card.figures["gc_content"]) == "42.9"


def test_familiar_species_score_higher():
    names = ("Felis catus", "Okapia johnstoni", "Nanoarchaeum equitans", "Mobula birostris")
    assert [round(CATALOGUE.familiarity(name), 2) for name in names] == [1, 0.67, 0.33, 0]


def test_the_arms_of_a_chromosome_are_drawn_as_one():
    assert entry("Drosophila melanogaster").card.chromosome_lengths_bp[:2] == (48_800_648, 60_189_558)


def test_starter_is_24_species_from_across_the_tree_of_life():
    starter = listed("starter")
    assert len({card.id for card in starter}) == 24
    assert Counter(card.generation for card in starter) == {1: 12, 2: 8, 3: 4}
    assert all(len(card.first_publication.date) >= len("2001-02") for card in starter)
    assert {"human", "house mouse", "giant panda"} <= {card.common_name for card in starter}
    assert {"vertebrate", "invertebrate", "plant", "fungus", "bacterium"} <= set(map(clade_of, starter))


@pytest.mark.parametrize("name", [name for name in READY_DECKS[1:] if name not in READY_ITEMS])
def test_a_ready_deck_is_24_cards_that_play_evenly(name):
    cards = listed(name)
    assert len({card.id for card in cards}) == len(cards) == 24
    assert spread(cards, Deck(name, ())) <= 0.12


@pytest.mark.parametrize("name", READY_DECKS)
def test_every_card_of_a_ready_deck_is_whole(name):
    fields = ("generation", "first_publication", *FIGURES)
    assert [(card.id, field) for card in listed(name) for field in fields if not card.get(field)] == []


def test_the_group_lists_share_out_the_catalogue():
    everything = sorted(card.id for card in CARDS)
    assert sorted(card.id for card in listed("all")) == everything
    assert (
        sorted(card.id for name in ("animals", "plants", "microbes") for card in listed(name)) == everything
    )
    assert all("Metazoa" in card.lineage for card in listed("animals"))
    assert all("Embryophyta" in card.lineage for card in listed("plants"))
    assert not any({"Metazoa", "Embryophyta"}.intersection(card.lineage) for card in listed("microbes"))
