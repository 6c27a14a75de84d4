"""What must hold in every game, whatever the deck, the players and the house rules."""

import datetime
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckbuilder.game.challenge import rules as challenge
from deckbuilder.game.challenge.rules import DECLARE
from deckbuilder.game.match import Match
from deckbuilder.game.rules import HouseRules, IllegalMove
from deckbuilder.game.setup import Setup
from deckbuilder.game.timeline import rules as timeline
from tests.game.tables import DATE, bot_matches, by_genes, finish, no_real_time, replay, varied_deck
from tests.support import deck_of, species

LESS_WINS = ("sprint", "cold")


def every_card(game):
    position = game.position()
    return sorted(
        id for place in (*position["piles"], position["pot"], position.get("row", ())) for id in place
    )


def beats_as_printed(item, one, other):
    """How a child at the table would compare the two, from the printed words alone."""
    if "unknown" in (one, other):
        return one != "unknown"
    if item != DATE:
        first, second = (float(re.sub("[^-0-9.]", "", value)) for value in (one, other))
        return first < second if item in LESS_WINS else first > second
    if one.isdigit() or other.isdigit():
        return int(one[-4:]) < int(other[-4:])
    return datetime.datetime.strptime(one, "%b %Y") < datetime.datetime.strptime(other, "%b %Y")


@given(bot_matches())
def test_cards_are_conserved_and_every_game_ends(drawn):
    _, match = drawn
    dealt = every_card(match.game)
    for _ in range(2_000):
        if match.bot_to_move:
            match.play_bot()
            assert every_card(match.game) == dealt
    assert match.game.outcome.winners


@given(bot_matches())
def test_a_seed_reproduces_a_game_and_its_record_replays(drawn):
    deck, match = drawn
    record = finish(match).record()
    assert finish(Match.start(deck, match.setup, no_real_time)).record() == record
    assert replay(json.loads(json.dumps(record)), deck).position() == match.game.position()


@given(bot_matches(), st.integers(0, 25))
def test_a_game_saved_at_any_move_goes_on_as_it_would_have(drawn, moves):
    deck, match = drawn
    while match.bot_to_move and match.game.moves_made < moves:
        match.play_bot()
    resumed = Match.resume(deck, json.loads(json.dumps(match.record())), no_real_time)
    assert resumed.game.view(resumed.game.turn) == match.game.view(match.game.turn)
    assert finish(resumed).record() == finish(match).record()


@given(bot_matches(games=["nature-challenge"]))
def test_no_view_shows_a_hidden_card(drawn):
    _, match = drawn
    game = match.game
    while match.bot_to_move and game.moves_made < 12:
        revealed = {card.id for finished in game.rounds for card in finished.cards}
        for seat in (None, *range(len(game.piles))):
            own = {game.piles[seat][0].card.id} if seat is not None and game.piles[seat] else set()
            view = game.view(seat)
            assert set(re.findall(r"id='(\w+)'", repr(view))) <= revealed | own
            assert set(re.findall(r"id='(\w+)'", repr(view._replace(rounds=())))) <= own
        match.play_bot()


@given(bot_matches(games=["timeline"]))
def test_a_timeline_view_shows_only_the_figures_of_cards_that_were_tried(drawn):
    _, match = drawn
    while match.bot_to_move and match.game.moves_made < 12:
        view = match.game.view(match.game.turn)
        assert all(item.value(view.card) is None for item in match.game.deck.items)
        tried = {placement.card.id for placement in view.placements}
        assert set(re.findall(r"id='(\w+)'", repr(view._replace(card=None)))) == tried
        match.play_bot()


@given(bot_matches(), st.integers(0, 9))
def test_an_illegal_move_changes_nothing(drawn, moves):
    _, match = drawn
    game = match.game
    while match.bot_to_move and game.moves_made < moves:
        match.play_bot()
    before = match.record(), game.position(), game.view(game.turn)
    for seat in range(-1, 9):
        for move in (
            *(item.key for item in game.deck.items),
            DECLARE,
            "",
            "weight",
            "0",
            -1,
            0,
            1,
            99,
            None,
            [0],
        ):
            if seat != game.turn or move not in game.view(game.turn).moves:
                with pytest.raises(IllegalMove) as refused:
                    game.play(seat, move)
                assert str(refused.value) == game.refusal(seat, move)
            else:
                assert game.refusal(seat, move) is None
    assert (match.record(), game.position(), game.view(game.turn)) == before


@given(bot_matches(games=["nature-challenge"]))
def test_each_round_is_won_as_the_printed_values_say(drawn):
    for finished in finish(drawn[1]).game.rounds:
        values = [drawn[0].item(finished.item).printed(card) for card in finished.cards]
        winners = [
            said.seat
            for place, said in enumerate(finished.said)
            if all(
                beats_as_printed(finished.item, values[place], v)
                for v in values[:place] + values[place + 1 :]
            )
        ]
        assert winners == ([] if finished.winner is None else [finished.winner])


@given(bot_matches(games=["timeline"]))
def test_the_row_is_sorted_as_the_printed_values_say(drawn):
    game = finish(drawn[1]).game
    values = [game.item.printed(card) for card in game.row]
    best_first = values if game.item.key in (DATE, *LESS_WINS) else values[::-1]
    for place, value in enumerate(best_first):
        assert not any(beats_as_printed(game.item.key, later, value) for later in best_first[place:])


@pytest.mark.parametrize("game", ["nature-challenge", "timeline"])
def test_bots_with_no_time_limit_are_stopped_and_the_outcome_says_why(game, monkeypatch):
    monkeypatch.setattr(challenge, "MOST_ROUNDS", 5)
    monkeypatch.setattr(timeline, "MOST_PLACEMENTS", 5)
    deck = varied_deck()
    match = finish(Match.start(deck, Setup(("random",) * 2, 1, game, HouseRules(minutes=0)), no_real_time))
    assert match.game.outcome.ending == "round-limit"
    assert replay(match.record(), deck).outcome == match.game.outcome


def test_a_real_endless_game_reaches_the_limit():
    figures = (("a", 1, 2), ("b", 2, 3), ("c", 3, 1))
    deck = deck_of(*(species(id, 1, None, None, genes, chromosomes) for id, genes, chromosomes in figures))
    record = {"format": 1, "game": "nature-challenge", "piles": [["a"], ["c", "b"]], "rounds": []}
    record |= {"seats": ["sensible"] * 2, "house_rules": {"minutes": 0, "lead": "clockwise"}}
    game = finish(Match.resume(deck, record, no_real_time)).game
    assert (game.outcome.ending, len(game.rounds)) == ("round-limit", challenge.MOST_ROUNDS)


def test_the_clock_stands_still_while_a_game_is_saved():
    now, deck = [1_000], varied_deck()
    match = Match.start(deck, Setup(("person", "strong"), 1), lambda: now[0])
    now[0] += 100
    record = match.record()
    now[0] += 86_400
    resumed = Match.resume(deck, record, lambda: now[0])
    assert resumed.seconds_left == 800
    now[0] += 800
    resumed.check_clock()
    assert resumed.game.outcome == ((0, 1), "time-up")


def test_the_clock_is_simulated_once_every_person_is_out():
    deck = deck_of(*by_genes("abcdefg", 1, 9, 2, 8, 3, 7, 4))
    record = {
        "format": 1,
        "game": "nature-challenge",
        "piles": [["a"], list("bcd"), list("efg")],
        "rounds": [],
    }
    match = Match.resume(deck, record | {"seats": ["person", "random", "random"]}, lambda: 0)
    match.play(0, "coding_genes")
    with pytest.raises(IllegalMove, match="bot plays"):
        match.play(1, DECLARE)
    assert finish(match).seconds == 20 * (len(match.game.rounds) - 1) > 0
