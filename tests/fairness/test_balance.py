import io
import json
from dataclasses import replace
from random import Random

import pdfplumber
import pytest

from deckbuilder.catalogue import load_catalogue
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.progress import no_progress
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.items import GC_CONTENT, GENOME_SIZE, lettered
from deckbuilder.deck.storage import write_deck
from deckbuilder.fairness import balance, simulation
from deckbuilder.fairness.balance import balance_report
from deckbuilder.fairness.balance_page import balance_page
from deckbuilder.fairness.swaps import catalogue_cards_for, helpful_swaps
from deckbuilder.fairness.wording import advice, document, findings, percent, verdict
from deckbuilder.game.rules import HouseRules
from tests.fairness import by_hand
from tests.game.tables import own_deck, varied_deck
from tests.support import deck_of, species

CATALOGUE = catalogue_cards_for(deck_of())
TITAN = species("titan", 3, "1990-01", 10**10, 90_000, 90)
RUNT = species("runt", 1, "2020-01", 1_000, 1, 1)


@pytest.fixture(autouse=True)
def short_catalogue(monkeypatch):
    """A made-up card is of no kind, so it would be tried against the whole catalogue for a swap."""

    def on_offer(deck):
        return catalogue_cards_for(deck)[: None if all(card.lineage for card in deck.species) else 10]

    monkeypatch.setattr(balance, "catalogue_cards_for", on_offer)


def test_figures_of_a_game_whose_every_round_is_known():
    report = balance_report(deck_of(TITAN, RUNT), games=200)
    assert [(card.id, card.win_rate) for card in report.cards] == [("titan", 1), ("runt", 0)]
    assert [(row.generation, row.win_rate) for row in report.generations] == [(1, 0), (3, 1)]
    assert (report.players, report.tie_rate, report.finished_in_time, report.median_rounds) == (2, 0, 1, 1)
    assert (report.items[0].called, report.items[0].decided, report.spread) == (1, 1, 0.5)
    assert (document(report)["unbeatable"], document(report)["hopeless"]) == (["titan"], ["runt"])
    assert verdict(report) == "This deck is lopsided."


def test_identical_cards_always_tie_and_share_the_win():
    report = balance_report(deck_of(*map(species, "abcdef")), players=3, games=10)
    assert (report.tie_rate, report.spread, report.swaps) == (1, 0, [])
    assert [row.win_rate for row in report.seats] == pytest.approx([1 / 3] * 3, abs=1e-5)
    assert (verdict(report), document(report)["playable"]) == ("This deck cannot be played.", False)
    assert "copied down a column" in next(advice(report))


def test_a_deck_that_mostly_ties_is_not_called_balanced():
    report = balance_report(
        deck_of(*map(species, "abcdefghijklmnopqrstuvwxyz"), species("odd", genes=1)), 2, 50
    )
    assert report.spread < 0.1
    assert verdict(report) in ("This deck cannot be played.", "This deck has too many ties.")


@pytest.mark.parametrize(("items", "levels"), [(2, 2), (5, 4), (6, 6)])
def test_the_report_follows_a_decks_own_items_and_ranking(items, levels):
    deck = own_deck(items, levels)
    report = balance_report(deck, 8, 20)
    assert [row.item for row in report.items] == [item.key for item in deck.items]
    assert tuple(row.level for row in report.generations) == deck.priority.levels
    assert sum(card.duel_win_rate for card in report.cards) == pytest.approx(12)
    assert report.swaps == []
    page = balance_page(report, "letter")
    content, problems = page.pdf("en"), page.problems
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        text = pdf.pages[0].extract_text()
    assert all(text.count(item.label) >= 2 for item in deck.items)
    assert (problems, "eneration" in text, "Status in brackets" in text) == ([], False, True)


def test_the_leaders_advantage_is_reported_where_there_is_one():
    report = balance_report(deck_of(species("a", genes=99_999), species("b", chromosomes=99)), games=50)
    assert any("Player 1 wins 100%" in finding for finding in findings(report))


@pytest.mark.parametrize(("minutes", "rounds"), [(1, 3), (0, 45)])
def test_games_stop_at_the_time_limit_or_else_at_the_usual_one(minutes, rounds):
    report = balance_report(varied_deck(96), 2, 5, rules=HouseRules(minutes=minutes))
    assert (report.finished_in_time, report.median_rounds) == (0, rounds)
    assert "20 seconds a round" in [*findings(report)][-1]


def test_a_seed_gives_one_result_however_many_processes_play(monkeypatch):
    def tally(seed, processes):
        return vars(
            simulation.Simulation(varied_deck(6), 3, 1_510, seed, HouseRules(minutes=1)).run(
                no_progress, processes
            )
        )

    def refuse(*arguments, **options):
        raise PermissionError

    alone = tally(7, 1)
    assert (alone["games"].total(), alone) == (1_510, tally(7, 2))
    assert alone != tally(8, 1)
    monkeypatch.setattr(simulation, "ProcessPoolExecutor", refuse)
    assert alone == tally(7, 2)


def test_too_few_cards_are_refused():
    with pytest.raises(DeckbuilderError, match="too few for 2 players"):
        balance_report(deck_of(TITAN))


@pytest.mark.parametrize("seed", range(3))
def test_each_swap_really_helps_alone_and_in_turn(seed):
    original = cards = Random(seed).sample(CATALOGUE, 24)
    swaps = helpful_swaps(deck_of(*cards), CATALOGUE)
    assert len(swaps) == 3
    named = {card.scientific_name: card for card in (*CATALOGUE, *cards)}
    for swap in swaps:
        add, remove = named[swap.add], named[swap.remove]
        assert add not in cards
        assert clade_of(add) == clade_of(remove)
        before, cards = by_hand.spread(cards), [add if card is remove else card for card in cards]
        assert before > by_hand.spread(cards) == pytest.approx(swap.spread_after, abs=1e-6)
        alone = [add if card is remove else card for card in original]
        assert by_hand.spread(alone) < by_hand.spread(original)


def test_a_rate_is_never_rounded_to_never_or_always():
    assert list(map(percent, (0, 0.004, 0.5, 0.996, 1, None))) == ["0%", "<1%", "50%", ">99%", "100%", "-"]


@pytest.mark.parametrize(("size", "players", "paper"), [(2, 2, "a4"), (41, 8, "letter"), (120, 8, "letter")])
def test_the_report_fits_one_page(size, players, paper):
    deck = replace(deck_of(*CATALOGUE[:size]), title="<b>Año & 1</b>")
    report = balance_report(deck, players, games=10)
    handout = balance_page(report, paper)
    content, problems = handout.pdf("en"), handout.problems
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        (page,) = pdf.pages
        text = " ".join(page.extract_text().split())
        assert all(
            30 < c["x0"] < c["x1"] < page.width - 30 and c["bottom"] < page.height - 30 for c in page.chars
        )
    assert problems == []
    assert all(words in text for words in (deck.title, verdict(report), *findings(report), *advice(report)))
    assert report.cards[-1].name[:20] in text


def test_json_is_all_that_goes_to_standard_output(run, tmp_path):
    deck = deck_of(*CATALOGUE[:8])
    write_deck(deck, tmp_path / "output" / "deck.json")
    done = run("balance", "--json", "--games", 20, "--players", 3, "--seed", 5, "--out", "mi clase")
    assert json.loads(done.stdout) == document(balance_report(deck, 3, 20, 5))
    assert (tmp_path / "mi clase" / "balance.pdf").read_bytes().startswith(b"%PDF")
    assert deck.cards[7].name in run("balance", "--games", 20).stdout


def test_the_report_says_how_soon_somebody_is_left_watching():
    report = balance_report(varied_deck(), 8, 50)
    assert report.median_rounds_with_everybody == 3
    assert any("out after 3 rounds, or about 1 min." in finding for finding in findings(report))
    assert not any("typically out" in finding for finding in findings(balance_report(varied_deck(), 2, 50)))


def test_the_strongest_generation_is_named_first():
    found = findings(balance_report(deck_of(TITAN, RUNT), games=5))
    assert "Generation: of the rounds that they play, cards win 100% at level 3, 0% at level 1." in found


@pytest.mark.parametrize("by_hand_only", [False, True])
def test_a_bird_is_swapped_for_a_bird_and_a_fish_for_a_fish(by_hand_only):
    classes = {card.scientific_name: card.classification.get("class") for card in CATALOGUE}
    cards = [
        card for card in CATALOGUE if classes[card.scientific_name] in ("Aves", "Actinopteri", "Insecta")
    ]
    cards = Random(0).sample(cards, 12)
    if by_hand_only:
        cards = [replace(card, classification={}, lineage=()) for card in cards]
    swaps = helpful_swaps(deck_of(*cards), CATALOGUE)
    assert swaps
    assert all(classes[swap.add] == classes[swap.remove] for swap in swaps)


def test_a_swap_has_every_item_of_the_deck():
    deck = replace(deck_of(), items=lettered([GENOME_SIZE, GC_CONTENT]))
    cards = Random(2).sample(catalogue_cards_for(deck), 16)
    swaps = balance_report(replace(deck, cards=tuple(cards)), games=1).swaps
    added = [
        entry.card
        for entry in load_catalogue().entries
        for swap in swaps
        if swap.add == entry.card.scientific_name
    ]
    assert added
    assert all(card.genome_size_bp and card.figures["gc_content"] and card.generation for card in added)


def test_a_deck_with_figures_that_the_catalogue_lacks_is_not_sent_there():
    (sentence,) = advice(balance_report(own_deck(2, 6), games=1))
    assert "no swap to offer" in sentence


def test_a_deck_that_swaps_cannot_mend_is_sent_to_pick():
    report = balance_report(deck_of(*Random(1).sample(CATALOGUE, 41)), games=5)
    assert len(report.swaps) == 3
    assert "deckbuilder pick" in [*advice(report)][-1]
