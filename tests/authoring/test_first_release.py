"""The first release on a card, through the whole of fetch. The stand-in's PubMed has no paper unless said."""

import json

import pytest

from deckbuilder.deck.cards import Publication
from tests.authoring.fetching import FOX
from tests.standin import faults
from tests.standin.specimens import MB

FIRST = Publication("2018-09-01", kind="release")
MOULD = "Aaosphaeria arxii"


@pytest.fixture
def world(ncbi):
    ncbi.world.papers.clear()
    return ncbi.world


def add(world, released, size=2300 * MB, name=FOX, **more):
    return world.add_assembly(
        world.taxon(name), size, prefix="GCA", reference=False, released=released, **more
    )


def offered_release(card):
    assert (card.first_publication, card.generation) == (None, None)
    (offer,) = (each for each in card.candidates if each.column == "first_publication")
    return offer


def test_with_no_paper_the_card_has_the_first_release_and_its_generation_not_todays(world, project):
    card = project.card(FOX)
    assert (card.first_publication, card.generation, card.checks) == (FIRST, 2, ())
    assert card.accession not in card.sources["first_publication"].name
    project.forget_cache()
    again = project.card(FOX, offline=True)
    assert (again.first_publication, again.generation) == (FIRST, 2)


def test_a_fragment_is_not_the_first_assembly(world, project):
    add(world, "2009-01-01", 90 * MB, technology="Sanger")
    assert project.card(FOX).first_publication == FIRST


@pytest.mark.parametrize(("released", "generation"), [("2006-03-01", 1), ("2009-03-01", None)])
def test_with_no_technology_only_an_early_release_has_a_generation(world, project, released, generation):
    add(world, released)
    card = project.card(FOX)
    assert (card.first_publication.date, card.generation) == (released, generation)


def test_an_unlisted_first_version_is_read_from_the_revision_history(world, project):
    add(world, "2011-02-03", accession="GCA_000000077.1", technology="454", is_listed=False)
    add(world, "2020-01-01", accession="GCA_000000077.2", technology="PacBio")
    card = project.card(FOX)
    assert (card.first_publication.date, card.generation) == ("2011-02-03", 2)


def test_no_generation_is_judged_while_the_revision_history_cannot_be_read(ncbi, world, project):
    add(world, "2011-02-03", accession="GCA_000000077.1", technology="454", is_listed=False)
    add(world, "2020-01-01", accession="GCA_000000077.2", technology="PacBio")
    add(world, "2012-09-01", accession="GCA_000000088.1", technology="PacBio")
    row = {"species": FOX, "first_publication": "2012-03"}
    ncbi.fail(faults.status(500), "revision_history")
    assert project.fetch(row).deck.cards[0].generation is None
    ncbi.mend()
    assert project.card(row).generation == 2


@pytest.mark.parametrize(
    ("released", "more", "reason"),
    [
        ("2015-01-01", {"accession": "GCA_999000077.2"}, "replaced a version"),
        ("2020-01-01", {"accession": "GCA_000000077.2"}, "replaced a version"),
        ("2015-01-01", {"status": "suppressed"}, "withdrawn"),
        ("2015-01-01", {"technology": "Sanger"}, "public elsewhere"),
    ],
)
def test_a_release_that_may_not_be_the_first_is_only_offered(world, project, released, more, reason):
    add(world, released, **more)
    offer = offered_release(project.card(FOX))
    assert reason in offer.reason
    assert project.card({"species": FOX, offer.column: offer.cell}).is_dated_by_release


def test_a_viruss_first_assembly_is_only_offered(world, project):
    assert "GenBank record" in offered_release(project.card("Influenza Q virus")).reason


def test_an_assembly_of_two_sets_does_not_make_a_fragment_of_the_first(world, project):
    today = world.reference_of(FOX)
    today.size, today.type = 5200 * MB, "unresolved-diploid"
    card = project.card({"species": FOX, "chromosomes": 17})
    assert (card.first_publication, card.genome_size_bp) == (FIRST, None)


def test_a_much_earlier_genome_paper_leaves_the_release_in_doubt(world, project):
    world.add_paper(f"The draft genome of {FOX}", "2012 Mar", "777")
    card = project.card(FOX)
    assert "A paper of 2012" in offered_release(card).reason
    assert card.candidates[0].cell == "777"


@pytest.mark.parametrize("first", ["1999-07-04", "2012-01-01", "2016-11-30"])
def test_the_first_of_very_many_assemblies_is_found_in_a_few_requests(ncbi, world, project, first):
    name = world.add_taxon("Vibrio creberrimus", "Bacteria").name
    for number in range(3000):
        add(world, f"{int(first[:4]) + 1 + number % 9}-{1 + number % 11:02}-05", 4 * MB, name)
    add(world, first, 4 * MB, name)
    assert project.card(name).first_publication.date == first
    assert len(ncbi.asked("all_assemblies")) <= 10


def test_the_oldest_of_a_mere_sample_is_not_the_first(ncbi, world, project):
    for _ in range(300):
        add(world, "2021-01-01")
    ncbi.datasets.ignores_filters = True
    assert "could not list" in offered_release(project.card(FOX)).reason


def test_a_typed_date_does_not_keep_the_generation_of_a_later_release(project):
    card = project.card(MOULD, offline=True)
    assert card.is_dated_by_release and card.generation == 2
    year = int(card.first_publication.date[:4])
    for typed, generation in ((year, 2), (year - 5, None)):
        card = project.card({"species": MOULD, "first_publication": typed}, offline=True)
        assert (card.first_publication, card.generation) == (Publication(str(typed)), generation)


@pytest.mark.parametrize("name", [FOX, MOULD])
def test_a_stored_weak_paper_is_corrected_and_not_lent_back(world, project, name):
    project.fetch(name, offline=name == MOULD)
    stored = json.loads(project.settings.deck_path.read_text("utf-8"))
    stored["cards"][0] |= {
        "first_publication": {"date": "2022-02", "pmid": "7", "confirmed": False},
        "generation": 3,
    }
    stored["cards"][0]["sources"]["first_publication"] = {"origin": "inferred", "name": "PubMed, PMID 7"}
    project.settings.deck_path.write_text(json.dumps(stored), "utf-8")
    project.forget_cache()
    report = project.fetch(name, offline=True)
    (card,) = report.deck.cards
    assert card.generation != 3
    assert (
        f"First publication Feb 2022 -> {'unknown' if name == FOX else 'First released'}"
        in report.changes.lines()[0]
    )


def test_a_card_that_is_kept_for_a_bad_row_loses_its_weak_paper(world, project):
    project.fetch("dog", FOX)
    stored = json.loads(project.settings.deck_path.read_text("utf-8"))
    stored["cards"][1]["first_publication"] = {"date": "2022-02", "pmid": "7", "confirmed": False}
    project.settings.deck_path.write_text(json.dumps(stored), "utf-8")
    fox = project.fetch("dog", {"species": FOX, "chromosomes": "many"}).deck.cards[1]
    assert (fox.first_publication, fox.generation, fox.candidates[0].cell) == (None, None, "7")
