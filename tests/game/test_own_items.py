from dataclasses import replace

import pytest

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.game.challenge.rules import DECLARE
from deckbuilder.game.match import Match
from deckbuilder.game.registry import GAMES
from deckbuilder.game.setup import Setup
from deckbuilder.game.timeline.rules import row_ends
from tests.benchmarks.bots import share_of_wins
from tests.game.tables import challenge, deck_with, finish, no_real_time, own_card, own_deck, replay, speak


def round_of(*cards):
    return challenge(*([card] for card in cards), deck=deck_with(cards, items=2))


def test_less_wins_where_less_is_better_and_unknown_still_loses():
    game = round_of(own_card("a", "LC", 1, 9.5), own_card("b", "LC", 1, None), own_card("c", "LC", 1, 9.25))
    speak(game, "sprint")
    assert game.outcome.winners == (2,)


def test_an_own_ranking_decides_who_overrules_and_unknown_plays_as_the_lowest():
    game = round_of(
        *(own_card(f"c{n}", level, 1, 1) for n, level in enumerate(["LC", None, "CR", "EN", "EW"]))
    )
    game.play(0, "mass")
    assert game.view(game.turn).moves == (DECLARE,)
    game.play(1, DECLARE)
    game.play(2, "sprint")
    assert game.refusal(3, "mass").endswith("Status EN is not higher than CR.")
    game.play(3, DECLARE)
    assert game.view(game.turn).moves == (DECLARE, "mass", "sprint")
    assert game.refusal(4, "genome_size").endswith("Use one of: mass, sprint.")


def test_timelines_row_rises_on_an_item_where_less_wins():
    setup = Setup(("strong",), 0, "timeline", item="sprint")
    game = finish(Match.start(own_deck(size=8), setup, no_real_time)).game
    assert [card.figures["sprint"] for card in game.row] == [n + 0.5 for n in range(8)]
    assert row_ends(game.item) == ("lowest", "highest")


@pytest.mark.parametrize("game", GAMES)
def test_a_card_with_nothing_to_call_is_not_dealt(game):
    deck = deck_with([own_card("a", "LC", 1), own_card("b", "LC", 2), own_card("blank", "LC", None)])
    for seed in range(5):
        record = Match.start(deck, Setup(("random", "random"), seed, game), no_real_time).record()
        assert sorted(record["piles"]) == [["a"], ["b"]]


def test_an_item_that_the_deck_lacks_is_refused_with_those_that_it_has():
    deck, setup = own_deck(items=2), Setup(("random",), 0, "timeline", item="mass")
    with pytest.raises(DeckbuilderError, match=r'"eggs" is not an item .* mass, sprint'):
        Match.start(deck, replace(setup, item="eggs"), no_real_time)
    with pytest.raises(DeckbuilderError, match=r'"eggs" is not an item .* mass, sprint'):
        replay(Match.start(deck, setup, no_real_time).record() | {"item": "eggs"}, deck)


@pytest.mark.parametrize(("items", "levels"), [(2, 2), (6, 9)])
@pytest.mark.parametrize("bots", [("sensible", "random"), ("strong", "sensible")])
def test_each_level_of_bot_beats_the_one_below(items, levels, bots):
    share, margin = share_of_wins(own_deck(items, levels), "nature-challenge", bots, games=80)
    assert share - margin > 0.5
