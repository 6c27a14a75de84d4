"""The thousands of species behind the curated ones."""

import shutil
from collections import defaultdict
from statistics import median

import pytest

from deckbuilder.authoring.fetching.histories import listed_leads
from deckbuilder.authoring.judging.first_paper import doubt_about_release, judge_papers
from deckbuilder.authoring.judging.first_paper_titles import Names as TitleNames
from deckbuilder.catalogue import load_catalogue, open_catalogue
from deckbuilder.catalogue.plausibility import JUDGED_ITEMS
from deckbuilder.catalogue.tables import PAPERS, Tables
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.cards import Publication
from deckbuilder.deck.clades import clade_of
from tests.catalogue.copies import SHIPPED, copy_of

CATALOGUE = load_catalogue()
INDEXED = [each for each in CATALOGUE.listing if not each.is_curated]


def checked(made):
    return {check.column for check in made.checks}


def card(name):
    (found,) = CATALOGUE.find(name)
    assert not found.is_curated
    return found.card


def test_every_species_gives_a_classified_card_that_its_listing_describes():
    assert len(INDEXED) > 6000
    for listing in INDEXED:
        (found,) = CATALOGUE.find(listing.scientific_name)
        made = found.card
        known = (made.first_publication, made.genome_size_bp, made.coding_genes, made.chromosomes)
        assert (made.tax_id, sum(map(bool, known))) == (listing.tax_id, listing.known_items)
        assert not any(made.knows(item.field) for item in JUDGED_ITEMS if item.key in checked(made)), made.id
        assert clade_of(made) != "other", made.id
        assert found.curated <= {"scientific_name", "common_name", "fact"}, made.id


def test_no_fragment_passes_for_a_vertebrates_or_a_land_plants_genome():
    for listing in CATALOGUE.listing:
        if {"Vertebrata", "Embryophyta"}.intersection(listing.ancestry):
            made = CATALOGUE.find(listing.scientific_name)[0].card
            least_size = 200_000_000 if "Vertebrata" in listing.ancestry else 43_000_000
            assert (made.genome_size_bp or least_size) >= least_size, made.id
            assert (made.coding_genes or 10_000) >= 10_000, made.id


def test_no_assembly_is_a_sliver_of_its_relatives():
    families = defaultdict(list)
    for listing in CATALOGUE.listing:
        made = CATALOGUE.find(listing.scientific_name)[0].card
        if made.genome_size_bp and made.sources["genome_size_bp"].origin == "snapshot":
            families[made.classification.get("family", made.id)].append(made)
    for members in families.values():
        usual = median(each.genome_size_bp for each in members)
        assert len(members) < 4 or [each.id for each in members if each.genome_size_bp < usual / 12] == []


def test_the_files_are_text_and_under_ten_megabytes():
    files = [path for path in SHIPPED.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".csv"}
    assert sum(path.stat().st_size for path in files) < 10_000_000


def test_a_raw_total_is_withheld_and_one_that_a_karyotype_confirms_is_not():
    assert [check.code for check in card("Mobula birostris").checks] == ["doubtful_total"]
    assert (card("Lutra lutra").chromosomes, card("Lutra lutra").checks) == (20, ())


def test_a_mammal_of_the_index_counts_both_sex_chromosomes():
    otter = card("Enhydra lutris")
    assert otter.chromosomes == 20 and "counts both" in otter.sources["chromosomes"].note


@pytest.mark.parametrize(
    ("name", "count", "note"),
    [("Pastinaca sativa", 11, "2n = 22"), ("Allium ampeloprasum", 8, "four like sets")],
)
def test_a_plant_counts_each_kind_of_chromosome_once(name, count, note):
    plant = card(name)
    assert plant.chromosomes == count and note in plant.sources["chromosomes"].note


def test_a_listed_paper_prints_only_where_the_rules_of_a_live_fetch_settle_it():
    tables, settled = Tables(SHIPPED, is_curated=False), 0
    for name in [each for each in tables.species if tables.all(PAPERS, each)]:
        (entry,) = load_catalogue().find(name)
        first = entry.first_project.assembly
        names, date = TitleNames(name, ()), first.release_date if first and not first.doubt else None
        (verdict,) = judge_papers(listed_leads(entry), names, entry.card.ancestry, date)
        assert (entry.card.first_publication == verdict.paper) == (not verdict.doubt), name
        assert (
            any(verdict.paper.journal in each.printed for each in entry.card.candidates) or not verdict.doubt
        )
        assert not (entry.card.is_dated_by_release and doubt_about_release([verdict], date)), name
        settled += not verdict.doubt
    assert settled > 50


def test_a_release_dates_a_card_with_no_paper_and_gives_its_generation():
    mould = card("Aaosphaeria arxii")
    assert (mould.first_publication, mould.generation) == (Publication("2020-01-29", kind="release"), 2)
    assert "GCA_010015735.1" in mould.sources["first_publication"].name


@pytest.mark.parametrize(
    "name", ["Phyllostachys edulis", "Plasmodium berghei", "Enterobius vermicularis", "Thunnus albacares"]
)
def test_a_release_that_followed_an_earlier_genome_is_only_offered(name):
    made = card(name)
    assert (made.first_publication, made.generation) == (None, None)
    assert any(each.column == "first_publication" for each in made.candidates)


def test_a_paper_does_not_take_the_generation_of_another_projects_assembly():
    assert card("Setaria italica").generation == 2


def test_no_fragment_dates_a_card():
    for listing in INDEXED:
        (entry,) = CATALOGUE.find(listing.scientific_name)
        made, first = entry.card, entry.first_project.assembly
        is_fragment = any(check.code == "fragment" for check in made.checks)
        if first and not first.doubt and made.accession and is_fragment:
            assert first.accession[4:13] != made.accession[4:13], made.id


def test_no_generation_comes_before_its_instruments():
    earliest = {2: "2006", 3: "2012"}
    for listing in INDEXED:
        made = card(listing.scientific_name)
        if made.first_publication:
            assert made.first_publication.date >= earliest.get(made.generation, ""), made.id


def test_no_spider_prints_half_of_a_males_karyotype():
    spiders = [card(each.scientific_name) for each in INDEXED if "Araneae" in each.ancestry]
    assert spiders
    for spider in spiders:
        assert not spider.chromosomes or spider.sources["chromosomes"].origin == "snapshot", spider.id


@pytest.mark.parametrize(
    ("name", "field"),
    [
        ("Hydra oligactis", "chromosomes"),
        ("Hylobates moloch", "chromosomes"),
        ("Selaginella moellendorffii", "genome_size_bp"),
        ("Pollachius virens", "genome_size_bp"),
        ("Saccharomyces arboricola", "coding_genes"),
        ("Anopheles sinensis", "coding_genes"),
    ],
)
def test_a_figure_that_is_wrong_within_the_rules_bounds_is_withheld_by_its_row(name, field):
    made = card(name)
    assert not made.knows(field) and any(check.code == "doubted" for check in made.checks)


def test_a_curated_species_never_opens_the_index(tmp_path):
    shutil.rmtree(copy_of(tmp_path, "Homo sapiens") / "index")
    catalogue = open_catalogue(tmp_path)
    assert catalogue.find("9606") == catalogue.entries
    assert len(catalogue.curated.listing) == catalogue.familiarity("Homo sapiens") == 1
    with pytest.raises(DeckbuilderError, match="index"):
        catalogue.find("Lutra lutra")
