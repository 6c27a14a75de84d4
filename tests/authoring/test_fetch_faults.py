import datetime
import logging
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.catalogue import load_catalogue
from deckbuilder.core import cache
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.items import STANDARD_ITEMS
from deckbuilder.services.web import Timing
from tests.authoring.fetching import FOX, OWN_FIGURES, truth_of
from tests.standin import faults
from tests.standin.fixtures import retime
from tests.standin.server import Response
from tests.standin.specimens import MB, TRUTH

MIXED = ("chicken", "E. coli", FOX, "cloud giraffe", "Haloferax fabulosum")
ROUTES = (
    "esearch.*db=taxonomy",
    "efetch",
    "dataset_report",
    "sequence_reports",
    "links",
    "elink",
    "esearch.*db=pubmed",
    "esummary",
)
_sound_decks = {}


@pytest.fixture
def sound_deck(ncbi, project):
    """Fetched once a day, as a deck records the date."""
    if (today := datetime.date.today()) not in _sound_decks:
        _sound_decks[today] = project.fetch(*MIXED).deck
    project.start_afresh()
    ncbi.requests.clear()
    return _sound_decks[today]


@pytest.mark.parametrize(
    "fault",
    [
        faults.status(429, Retry_After="0"),
        faults.status(500),
        faults.status(503),
        faults.DROP,
        faults.cut_off,
        faults.half_a_document,
        faults.error_inside_a_200,
        faults.PORTAL,
    ],
    ids=["429", "500", "503", "drop", "cut off", "half", "error in a 200", "portal"],
)
def test_transient_faults_on_every_route_give_the_same_deck(ncbi, project, sound_deck, fault):
    for route in ROUTES:
        ncbi.fail(fault, route, times=2)
    report = project.fetch(*MIXED)
    assert (report.deck, report.problems, report.notices) == (sound_deck, (), ())
    assert all(len(ncbi.asked(route)) > 2 for route in ROUTES)


@pytest.mark.parametrize("quirk", [{"largest_page": 2}, {"ignores_filters": True}])
def test_paging_and_ignored_filters_give_the_same_deck(ncbi, project, sound_deck, quirk):
    vars(ncbi.datasets).update(quirk)
    assert project.fetch(*MIXED).deck == sound_deck


# Each route parses its own reply, but one piece of code reads every status.
@pytest.mark.parametrize(
    ("route", "fault"),
    [
        *((route, faults.error_inside_a_200) for route in ROUTES),
        *((route, faults.status(500)) for route in ("efetch", "dataset_report")),
    ],
)
def test_a_lasting_fault_is_reported_and_never_cached(ncbi, project, sound_deck, route, fault):
    ncbi.fail(fault, route)
    degraded = project.fetch(*MIXED)
    assert "NCBI" in degraded.notices[0]
    assert list(map(truth_of, degraded.deck.cards[:2])) == list(map(truth_of, sound_deck.cards[:2]))
    assert not any("knows no" in str(problem) or "no usable" in str(problem) for problem in degraded.problems)
    ncbi.mend()
    assert project.fetch(*MIXED).deck == sound_deck


@pytest.mark.parametrize("route", [*ROUTES, ""])
def test_a_species_that_cannot_be_fetched_keeps_its_card(ncbi, project, route):
    before = project.fetch(FOX, "cloud giraffe", "copper panda").deck
    project.forget_cache()
    ncbi.fail(faults.status(503), route)
    report = project.fetch(FOX, "cloud giraffe", "copper panda")
    assert [replace(card, checks=set(card.checks)) for card in report.deck.cards] == [
        replace(card, checks=set(card.checks)) for card in before.cards
    ]
    assert not report.problems
    assert "Kept the existing deck's figures" in report.notices[1]


@pytest.mark.parametrize("route", ["links", "all_assemblies", "esearch.*db=pubmed"])
def test_no_date_prints_on_partial_evidence(ncbi, project, route):
    ncbi.fail(faults.status(500), route)
    report = project.fetch(FOX)
    (card,) = report.deck.cards
    assert (card.first_publication, card.generation, card.genome_size_bp) == (None, None, TRUTH[FOX].size)
    assert "Fetch again" in str(report.problems[0])


def test_a_kept_card_follows_its_cells(ncbi, project):
    project.fetch({"species": FOX, "fact": "Sly.", "coding_genes": 9000, "common_name": "Reynard"})
    project.forget_cache()
    report = project.fetch({"species": FOX, "chromosomes": 18}, offline=True)
    (card,) = report.deck.cards
    assert (card.fact, card.common_name, card.coding_genes, card.chromosomes) == (None, None, None, 18)
    assert (card.genome_size_bp, card.chromosome_lengths_bp) == (TRUTH[FOX].size, ())
    assert "coding_genes" in str(report.problems[0])


def test_a_slip_in_a_cell_is_reported_and_does_not_cost_the_card(project):
    before = project.fetch("dog", "chicken", "cat").deck
    report = project.fetch("dog", {"species": "chicken", "chromosomes": "many"}, "cat")
    assert report.deck == before
    assert "row 3" in str(report.problems[0]) and "was kept" in str(report.problems[0])


@pytest.mark.parametrize("status", [400, 404])
@pytest.mark.parametrize("route", ["links", "elink", "all_assemblies", "esearch.*db=pubmed"])
def test_an_optional_route_that_is_refused_costs_a_hint_not_the_card(ncbi, project, route, status):
    ncbi.fail(faults.status(status), route)
    card = project.card(FOX)
    # With no history, nothing shows which paper is the first.
    date = None if route == "all_assemblies" else "2018-09"
    assert [item.value(card) for item in STANDARD_ITEMS] == [date, 2400 * MB, 20_100, 17]
    assert card.generation in (2, None)


@pytest.mark.parametrize("fault", [faults.status(400), faults.status(500)], ids=["400", "500"])
def test_one_species_that_spoils_a_batch_does_not_stop_the_others(ncbi, project, fault):
    ncbi.fail(fault, f"dataset_report.*{ncbi.world.taxon(FOX).tax_id}")
    report = project.fetch(*TRUTH)
    assert [problem.species for problem in report.problems] == [FOX]
    assert all(truth_of(card) == TRUTH[card.scientific_name] for card in report.deck.cards)


def test_a_taxon_that_datasets_lacks_does_not_spoil_the_batch(ncbi, project):
    ncbi.datasets.spoils_batches = True
    del ncbi.world.taxa[9031]
    chicken, fox = project.fetch("chicken", FOX).deck.cards
    assert (chicken.genome_size_bp, truth_of(fox)) == (
        load_catalogue().by_tax_id(9031).card.genome_size_bp,
        TRUTH[FOX],
    )


@pytest.mark.parametrize("fault", [faults.HANG, faults.DROP, faults.PORTAL, faults.status(503)])
def test_unreachable_ncbi_is_said_in_one_line_and_soon_left_alone(ncbi, project, monkeypatch, fault):
    if fault is faults.HANG:
        retime(monkeypatch, connect=30, reply=0.25, short_reply=0.25)
    ncbi.fail(fault)
    report = fetch_deck(project.settings)
    (notice,) = report.notices
    assert notice.startswith("NCBI could not be reached") and "\n" not in notice
    assert (len(report.deck.cards), report.problems) == (24, ())
    assert len(ncbi.requests) <= 8


def test_one_silent_host_is_waited_for_once(ncbi, project, monkeypatch):
    def then_hurry(response):
        retime(monkeypatch, connect=30, reply=0.3)
        return response

    ncbi.fail(then_hurry, "efetch")
    ncbi.fail(faults.HANG, "api.ncbi")
    assert len(fetch_deck(project.settings).deck.cards) == 24
    assert len(ncbi.asked("api.ncbi")) == 1


def test_the_cost_stays_within_the_budget_and_a_second_run_is_free(ncbi, project):
    catalogued = [entry.card.scientific_name for entry in load_catalogue().entries[:20]]
    rows = (*catalogued, *TRUTH, "Panthera umbrsoa", "dune cat")
    first = project.fetch(*rows)
    assert len(ncbi.requests) <= 10 + len(catalogued) + 6 * (len(TRUTH) + 2)
    ncbi.requests.clear()
    assert project.fetch(*rows).deck == first.deck
    assert ncbi.requests == []


def test_the_dearest_species_costs_six_requests(ncbi, project):
    """Each has its authors in its name, no reference, and hundreds of assemblies, all of them recent."""
    names = [f"Exemplum {epithet}" for epithet in ("album", "nigrum", "rubrum")]
    for name in names:
        taxon = ncbi.world.add_taxon(name, "Bacteria")
        for number in range(260):
            more = {"prefix": "GCA", "reference": False, "released": f"{2013 + number % 10}-05-05"}
            ncbi.world.add_assembly(taxon, 4 * MB, names=1, **more)
    costs = []
    for count in (1, 3):
        project.start_afresh()
        ncbi.requests.clear()
        assert len(project.fetch(*(f"{name} (Koch, 1884)" for name in names[:count])).deck.cards) == count
        costs.append(len(ncbi.asked("^[a-z.]*nih.gov")))
    assert costs[1] - costs[0] <= 2 * 6


def test_a_slow_line_is_told_how_to_get_through(ncbi, project, monkeypatch):
    retime(monkeypatch, connect=30, reply=0.1, short_reply=0.1)
    ncbi.fail(faults.slow(0.4), "efetch|dataset_report")
    assert "DECKBUILDER_TIMEOUT" in project.fetch("chicken").notices[0]
    project.start_afresh()
    monkeypatch.setenv("DECKBUILDER_TIMEOUT", "60")
    assert project.fetch("chicken").notices == ()
    monkeypatch.setenv("DECKBUILDER_TIMEOUT", "a minute")
    with pytest.raises(DeckbuilderError, match="number of seconds"):
        project.fetch("dog")


@pytest.mark.parametrize("route", ["", "efetch", "dataset_report", "sequence_reports", "esummary"])
@pytest.mark.parametrize("fault", [faults.HANG, faults.status(429, Retry_After="50"), faults.PORTAL])
def test_no_fault_troubles_a_complete_row(ncbi, project, monkeypatch, route, fault):
    if fault is faults.HANG:
        retime(monkeypatch, short_reply=0.15)
    ncbi.fail(fault, route)
    report = project.fetch(
        *({"species": name, **OWN_FIGURES, "pmid": "777"} for name in (FOX, "Lynx nebulosus"))
    )
    assert (len(report.deck.cards), report.problems, report.notices) == (2, (), ())
    assert {check.code for card in report.deck.cards for check in card.checks} <= {"far_from_reference"}
    assert len(ncbi.asked(route)) <= 4


def test_a_transient_fault_does_not_cost_a_complete_row_its_lineage(ncbi, project):
    ncbi.fail(faults.status(503), "efetch", times=2)
    assert "Canidae" in project.card({"species": FOX, **OWN_FIGURES}).lineage


def test_a_slow_service_does_not_cost_a_complete_row_its_lineage(ncbi, project, monkeypatch):
    assert Timing().short_reply > 3
    retime(monkeypatch, silent_wait=0.05)
    ncbi.fail(faults.slow(0.3), "efetch")
    steps = []
    card = project.card({"species": FOX, **OWN_FIGURES}, progress=lambda step, *_: steps.append(step))
    assert "Canidae" in card.lineage
    assert any(step.startswith("Waiting for NCBI") for step in steps)


def test_an_edited_list_fetches_only_its_new_row(ncbi, project):
    project.fetch(*MIXED)
    ncbi.requests.clear()
    project.fetch("dusk leopard", *reversed(MIXED))
    assert len(ncbi.requests) <= 10
    assert not ncbi.asked(f"9031|Vulpes|{ncbi.world.taxon(FOX).tax_id}")


def test_refresh_and_age_ask_again_and_an_old_answer_beats_none(ncbi, project, monkeypatch):
    project.card("chicken")
    assembly = ncbi.world.reference_of("Gallus gallus")
    assembly.genes = 17_000
    assert project.card("chicken").coding_genes != 17_000
    read_on = project.card("chicken", refresh=True).sources["coding_genes"].date

    monkeypatch.setattr(cache, "time", SimpleNamespace(time=lambda: time.time() + 40 * 86_400))
    assembly.genes = 17_500
    stale = project.card("chicken", offline=True)
    assert (stale.coding_genes, stale.sources["coding_genes"].date) == (17_000, read_on)
    assert project.card("chicken").coding_genes == 17_500


def test_a_corrupt_cache_is_fetched_again(ncbi, project, sound_deck):
    project.fetch(*MIXED)
    for path in filter(lambda path: path.is_file(), cache.Cache().folder.rglob("*")):
        path.write_bytes(path.read_bytes()[:-2])
    assert project.fetch(*MIXED).deck == sound_deck


def test_a_cache_that_cannot_be_written_costs_only_a_notice(ncbi, project, sound_deck):
    cache.Cache().folder.write_text("a file where the folder should be")
    report = project.fetch(*MIXED)
    assert report.deck == sound_deck
    assert "DECKBUILDER_CACHE" in report.notices[0]


def test_an_interrupted_fetch_changes_no_deck_and_resumes(ncbi, project, sound_deck):
    def interrupt(step, done, total):
        if step == "Counting chromosomes" and done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        project.fetch(*MIXED, progress=interrupt)
    assert not project.settings.deck_path.exists()
    assert project.fetch(*MIXED).deck == sound_deck
    assert len(set(map(str, ncbi.requests))) == len(ncbi.requests)


@pytest.mark.parametrize("status", [None, 400, 429, 500])
def test_the_key_reaches_ncbi_and_nothing_else(ncbi, project, monkeypatch, caplog, status):
    key = "0123secretkey"
    monkeypatch.setenv("NCBI_API_KEY", key)
    caplog.set_level(logging.DEBUG)
    project.forget_cache()
    if status:
        ncbi.fail(Response({"error": "API key invalid", "api-key": key}, status), f"api_key={key}")
    report = project.fetch(*MIXED)
    first = ncbi.requests[0]
    assert first.param("api_key") == key and first.param("tool") == "deckbuilder"
    assert not any(key in request.target for request in ncbi.requests)
    assert key not in repr(report) + caplog.text
    assert not any(key.encode() in path.read_bytes() for path in project.folder.rglob("*") if path.is_file())
    if status == 400:
        assert len(report.deck.cards) == len(MIXED) and "NCBI_API_KEY" in report.notices[0]
    else:
        assert ncbi.asked("dataset_report")[0].headers["api-key"] == key
