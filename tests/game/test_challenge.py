"""Nature Challenge against games worked out by hand."""

from random import Random

import pytest

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.game.challenge.rules import DECLARE
from deckbuilder.game.rules import IllegalMove, deal, simulated_clock
from tests.game.tables import CHROMOSOMES, DATE, GENES, SIZE, by_genes, challenge, pile_ids, speak
from tests.support import species


def test_the_rulebooks_example_move_for_move():
    game = challenge(
        [species("a", 1, "2004-12", genes=18_000), species("x")],
        [species("b", 2, "2001-02", genes=15_000), species("y")],
        [species("c", 3, "2018-02", genes=24_000), species("z")],
    )
    assert (game.turn, game.view(game.turn).moves) == (0, (DATE, SIZE, GENES, CHROMOSOMES))
    game.play(0, GENES)
    assert (game.turn, game.view(1).said) == (1, ((0, GENES, "18,000", 1),))
    game.play(1, DATE)
    assert (game.turn, game.view(2).item, game.view(2).said[1]) == (2, DATE, (1, DATE, "Feb 2001", 2))
    game.play(2, GENES)
    assert (game.rounds[0].item, game.rounds[0].winner) == (GENES, 2)
    assert (pile_ids(game), game.turn) == (["x", "y", "zabc"], 2)


def test_the_deal_is_even_and_leaves_the_rest_out():
    piles = deal(range(11), 3, Random(1))
    assert [len(pile) for pile in piles] == [3, 3, 3]
    assert len({card for pile in piles for card in pile}) == 9
    with pytest.raises(DeckbuilderError, match=r"2 Species cards .* too few for 3 players"):
        deal(range(2), 3, Random(1))


@pytest.mark.parametrize("impose", ["above-current", "above-leader"])
@pytest.mark.parametrize("leader", [None, 1, 2, 3])
@pytest.mark.parametrize("follower", [None, 1, 2, 3])
def test_imposing_takes_a_strictly_higher_generation(impose, leader, follower):
    game = challenge([species("a", leader)], [species("b", follower)], impose=impose)
    game.play(0, GENES)
    assert (SIZE in game.view(game.turn).moves) == ((follower or 1) > (leader or 1))


@pytest.mark.parametrize("second", [2, 3])
def test_the_two_readings_differ_once_an_item_has_been_imposed(second):
    piles = [species("a", 1)], [species("b", second)], [species("c", 2, chromosomes=50)]
    usual, literal = challenge(*piles), challenge(*piles, impose="above-leader")
    for game in (usual, literal):
        game.play(0, GENES)
        game.play(1, SIZE)
    with pytest.raises(IllegalMove, match=f"Generation 2 is not higher than {second}"):
        usual.play(2, CHROMOSOMES)
    literal.play(2, CHROMOSOMES)
    assert literal.outcome.winners == (2,)


def test_naming_the_current_item_holds_it_and_only_saying_the_value_does_not():
    for move, may_follow in ((GENES, False), (DECLARE, True)):
        game = challenge([species("a", 1)], [species("b", 3)], [species("c", 2)])
        game.play(0, GENES)
        game.play(1, move)
        assert (SIZE in game.view(game.turn).moves) == may_follow
        assert game.view(2).said[1].rank == (None if may_follow else 3)


def test_a_card_that_spoke_before_the_item_changed_can_still_win():
    game = challenge([species("a", 1, chromosomes=40)], [species("b", 2)])
    speak(game, GENES, CHROMOSOMES)
    assert game.outcome == ((0,), "last-player")


@pytest.mark.parametrize(
    ("dates", "winner"),
    [
        (["2005-01", "2005", "2005-06"], None),
        (["2005-01", "2005-06", "2006"], 0),
        (["2005-12", "2005", "2007"], None),
        (["2005-01", "2004", "2005"], 1),
        (["2005-06-01", "2005-06-30", "2009"], None),
        (["2020", None, None], 0),
    ],
)
def test_the_winner_must_beat_every_other_date(dates, winner):
    game = challenge(*([species(id, date=date)] for id, date in zip("abc", dates, strict=True)))
    speak(game, DATE)
    assert game.rounds[0].winner == winner


def test_an_unknown_value_cannot_be_called_and_loses_even_to_zero():
    game = challenge([species("a", genes=0)], [species("b", 2, genes=None)])
    game.play(0, GENES)
    with pytest.raises(IllegalMove, match="unknown value cannot be called"):
        game.play(1, GENES)
    game.play(1, DECLARE)
    assert (game.rounds[0].said[1].value, game.outcome.winners) == ("unknown", (0,))


def test_the_pot_goes_under_the_pile_oldest_first_and_ahead_of_the_round():
    game = challenge(by_genes("abcde", 1, 5, 5, 9, 1), by_genes("vwxyz", 2, 5, 5, 1, 1))
    for _ in range(3):
        speak(game, GENES)
    assert ([held.card.id for held in game.pot], game.turn) == (list("wbxc"), 1)
    speak(game, GENES)
    assert (pile_ids(game), game.pot, game.rounds[-1].pot_taken) == (["ewbxcyd", "zav"], [], 4)


def test_after_a_tie_a_leader_who_is_out_passes_the_lead_clockwise():
    game = challenge(by_genes("a", 5), by_genes("b", 5), by_genes("cd", 1, 1), by_genes("ef", 1, 1))
    speak(game, GENES)
    assert game.view(None).speakers == (2, 3)


def test_the_last_player_with_cards_takes_the_pot():
    game = challenge(by_genes("a", 5), by_genes("bc", 5, 1))
    speak(game, GENES)
    assert (pile_ids(game), game.pot, game.outcome) == (["", "cab"], [], ((1,), "last-player"))


def test_when_nobody_has_cards_the_last_rounds_players_share_the_win():
    game = challenge(by_genes("a", 1), by_genes("bc", 5, 7), by_genes("de", 5, 7))
    speak(game, GENES)
    speak(game, GENES)
    assert (game.outcome, len(game.pot), game.turn) == (((1, 2), "everyone-out"), 5, None)


def test_the_lead_can_pass_clockwise_whoever_wins():
    game = challenge(by_genes("abc", 9, 5, 1), by_genes("d", 1), by_genes("efg", 1, 5, 1), lead="clockwise")
    speak(game, GENES)
    assert game.turn == 2
    speak(game, GENES)
    assert game.turn == 0


def test_the_round_in_progress_is_finished_when_time_runs_out():
    now = [899]
    game = challenge(by_genes("ab", 1, 1), by_genes("cd", 2, 1), clock=lambda rounds: now[0])
    game.check_clock()
    game.play(0, GENES)
    now[0] = 900
    game.check_clock()
    assert game.outcome is None
    game.play(1, DECLARE)
    assert game.outcome == ((1,), "time-up")


def test_at_time_up_the_pot_counts_for_nobody_and_equal_piles_share():
    piles = by_genes("ab", 5, 1), by_genes("cd", 5, 1), by_genes("e", 1)
    game = challenge(*piles, clock=simulated_clock, minutes=0.25)
    speak(game, GENES)
    assert (game.outcome, len(game.pot)) == (((0, 1), "time-up"), 3)


def test_zero_minutes_is_no_time_limit():
    game = challenge(by_genes("ab", 1, 1), by_genes("cd", 2, 1), clock=lambda rounds: 10**6, minutes=0)
    speak(game, GENES)
    assert game.outcome is None


def test_the_others_draw_only_after_the_leaders_call():
    game = challenge([species("a")], [species("b")], [species("c")])
    assert [game.view(seat).card for seat in (1, 2, None)] == [None] * 3
    game.play(0, GENES)
    assert [game.view(seat).card.id for seat in range(3)] == list("abc")
    assert (game.view(2).moves, game.view(None).card) == ((), None)
