import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.cards import TextCard
from deckbuilder.deck.storage import write_deck
from deckbuilder.game.match import Match
from deckbuilder.game.records import new_record_path
from deckbuilder.game.setup import Setup
from tests.game.tables import DATE, GENES, SIZE, finish, no_real_time, replay, varied_deck
from tests.mutations import mutated
from tests.support import deck_of, species

DECK = deck_of(
    species("a", 1, "2004-12", genes=18_000),
    species("b", 1, genes=1),
    species("c", 2, "2001-02", size=None, genes=15_000),
    species("d", 1, genes=2),
    species("e", 3, genes=24_000),
    species("f", 2, genes=3),
    TextCard("cut", "event", "Funding cut"),
)


def record(*rounds, piles=("ab", "cd", "ef"), **more):
    calls = [[{"seat": seat, "item": item} for seat, item in calls] for calls in rounds]
    return {"format": 1, "game": "nature-challenge", "piles": list(map(list, piles)), "rounds": calls, **more}


def test_a_record_of_only_the_required_fields_replays(run, tmp_path):
    write_deck(DECK, tmp_path / "output" / "deck.json")
    (tmp_path / "r.json").write_text(
        json.dumps(record([(0, GENES), (1, DATE)], piles=("ab", "cd"), time_up=True))
    )
    position = json.loads(run("replay", "r.json", "--json").stdout)
    assert (position["piles"], position["pot"], position["winners"]) == ([["b"], list("dac")], [], [1])
    assert "Seat 1 wins the game!" in run("replay", "r.json").stdout


def test_an_illegal_call_exits_1_naming_the_round_and_the_rule(run, tmp_path):
    write_deck(DECK, tmp_path / "deck.json")
    (tmp_path / "r.json").write_text(json.dumps(record([(0, GENES)], [(2, GENES), (0, SIZE)])))
    done = run("replay", "r.json", "--deck", "deck.json", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "r.json, round 2, seat 0" in done.stderr
    assert "higher generation" in done.stderr


def test_there_are_no_winners_while_the_game_goes_on():
    position = replay(record([(0, GENES), (2, GENES)], piles=("ab", "c", "ef")), DECK).position()
    assert (position["piles"], position["winners"], position["turn"]) == ([["b"], [], list("face")], [], 2)


def test_a_natural_end_stands_even_if_time_was_up_too():
    assert replay(record([(0, GENES)], piles=("a", "b"), time_up=True), DECK).outcome == ((0,), "last-player")


def test_a_record_names_its_house_rules():
    rounds, piles = [(0, GENES), (1, GENES), (2, DATE)], ("a", "e", "c")
    assert replay(
        record(rounds, piles=piles, house_rules={"impose": "above-leader"}), DECK
    ).outcome.winners == (2,)
    with pytest.raises(DeckbuilderError, match="Generation 2 is not higher than 3"):
        replay(record(rounds, piles=piles), DECK)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (record([(1, GENES)]), "round 1.* leader calls first"),
        (record([]), "round 1.* must call an item"),
        (record([(0, GENES), (2, SIZE), (1, DATE)]), "round 1, seat 1.* clockwise"),
        (record([(0, GENES), (1, DATE), (1, GENES)]), "round 1, seat 1.* once each"),
        (record([(0, GENES), (0, DATE)]), "round 1, seat 0.* once each"),
        (record([(0, GENES), (2, DATE), (2, GENES)]), "round 1, seat 2.* once each"),
        (record([(0, GENES), (1, SIZE)]), "round 1.* unknown value"),
        (record([(0, "genes")]), "round 1.* not an item"),
        (record([(0, GENES), (1, "declare")]), "round 1.* only the items"),
        (record([(0, GENES), (7, DATE)]), "round 1.* no seat 7"),
        (record([(0, GENES), (-1, DATE)]), "round 1.* no seat -1"),
        (record([(0, GENES)], [(2, GENES), (1, DATE)], piles=("ab", "c", "ef")), "round 2.* is out"),
        (record([(0, GENES), (2, GENES), (1, DATE)], piles=("ab", "", "ef")), "round 1.* is out"),
        (record([(0, GENES)], [(0, GENES)], piles=("a", "b")), "round 2.* already over"),
        (record(piles=("ab", "ca")), '"a" is dealt twice'),
        (record(piles=(["a"], ["cut"])), '"cut" is not a Species card'),
        (record(piles=("a", "z")), '"z" is not in the deck'),
        (record(piles=("", "")), "no pile has a card"),
        (record(piles=("ab",)), "2 to 8 players"),
        (record(game="snap"), "not a game. Use one of: nature-challenge, timeline"),
        (record(names=["Student One"]), "3 piles but 1 names"),
        (record(seats=["person"]), "3 piles but 1 seats"),
        (record(house_rules={"imposes": "above-leader"}), 'Did you mean "impose"'),
        (record(open_round={"calls": [{"seat": 0, "item": GENES}], "spoken": 3}), "round 1.* cannot have"),
        (
            record(open_round={"calls": [{"seat": 0, "item": GENES}], "spoken": 1}, time_up=True),
            "be finished",
        ),
        (record(format=2), "newer deckbuilder"),
        (record(game="timeline", item=SIZE, placements=[]), '"c" has genome_size unknown'),
        (
            record(game="timeline", item=GENES, placements=[{"seat": 1, "position": 0}]),
            "placement 1.* seat 0",
        ),
        (record(game="timeline", item=GENES, placements=[{"seat": 0, "position": 1}]), "no position 1"),
    ],
)
def test_a_faulty_record_is_refused_with_the_place_and_the_rule(bad, message):
    with pytest.raises(DeckbuilderError, match=message):
        replay(bad, DECK)


def test_a_saved_game_does_not_go_on_with_other_figures():
    saved = Match.start(DECK, Setup(("person", "person"), 0), lambda: 0).record()
    renamed = deck_of(*(replace(card, common_name="new") for card in DECK.species))
    assert Match.resume(renamed, saved, lambda: 0).record() == saved
    with pytest.raises(DeckbuilderError, match="figures have changed"):
        Match.resume(deck_of(*(replace(card, chromosomes=3) for card in DECK.species)), saved, lambda: 0)


def test_games_started_together_get_records_of_their_own(tmp_path):
    assert len({new_record_path(tmp_path, "timeline") for _ in range(20)}) == 20


def saved_early(game):
    match = Match.start(varied_deck(6), Setup(("strong", "random", "sensible"), 4, game), no_real_time)
    for _ in range(4):
        match.play_bot()
    return match.record()


@settings(max_examples=300)
@given(st.sampled_from(["nature-challenge", "timeline"]).map(saved_early).flatmap(mutated))
def test_any_record_gives_a_game_or_one_of_our_errors(document):
    with suppress(DeckbuilderError):
        match = finish(Match.resume(varied_deck(6), document, lambda: 0))
        assert match.game.outcome or match.people_playing


def test_a_call_that_new_figures_made_illegal_is_put_down_to_them():
    match = Match.start(DECK, Setup(("person", "person"), 0), lambda: 0)
    match.play(0, GENES)
    with pytest.raises(DeckbuilderError, match=r"round 1.* figures have changed"):
        replay(match.record(), deck_of(*(replace(card, coding_genes=None) for card in DECK.species)))


def test_timeline_says_when_unknown_figures_leave_too_few_cards():
    with pytest.raises(DeckbuilderError, match="5 Species cards with a figure for genome size"):
        Match.start(DECK, Setup(("random",) * 6, 0, "timeline", item=SIZE), no_real_time)
