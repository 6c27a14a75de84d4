import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckbuilder.game.match import Match
from deckbuilder.game.names import BOT_NAMES, LONGEST_NAME, player_names
from deckbuilder.game.registry import GAMES
from deckbuilder.game.rules import HouseRules, IllegalMove
from deckbuilder.game.setup import Setup
from tests.game.tables import GENES, finish, varied_deck

DECK = varied_deck()


class Clock:
    seconds = 0

    def __call__(self):
        return self.seconds


def start(*seats, clock=None, **options):
    return Match.start(DECK, Setup(seats, 1, **options), clock or Clock())


def restarted(match):
    return Match.resume(DECK, match.record(), Clock())


def move(match):
    match.play(match.game.turn, match.game.view(match.game.turn).moves[0])


def test_people_choose_their_names_first():
    seats = ("strong", "person", "person", "person", "random")
    names = player_names(seats, ("", "darwin", "", " Darwin ", "Darwin"))
    assert names == ("Mendel", "darwin", "Player 3", "Darwin 2", "Franklin")


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["person", "random"]), st.sampled_from(["", "Player 2", "x" * 99, *BOT_NAMES])
        ),
        min_size=1,
        max_size=8,
    )
)
def test_no_two_seats_share_a_name_and_names_stay_as_they_are(table):
    seats, typed = zip(*table, strict=True)
    names = player_names(seats, typed)
    assert len(set(names)) == len(seats)
    assert all(0 < len(name) <= LONGEST_NAME for name in names)
    assert player_names(seats, names) == names


@pytest.mark.parametrize("game", GAMES)
def test_a_restart_keeps_the_names_the_clock_and_a_result_on_show(game):
    clock = Clock()
    match = start("person", "person", clock=clock, game=game, names=("Student One", ""))
    while not match.game.moves_made or match.game.mid_round:
        before = match.game.view(None)
        move(match)
    clock.seconds, match.showing_result = 42, True
    again = restarted(match)
    assert (again.names, again.seconds, again.showing_result) == (("Student One", "Player 2"), 42, True)
    assert again.view_before_last_move() == before


def test_a_record_without_names_gets_those_of_a_new_game():
    record = start("person", "random", "strong").record()
    assert (
        record.pop("names")
        == list(Match.resume(DECK, record, Clock()).names)
        == ["Player 1", "Darwin", "Franklin"]
    )


def test_a_pause_stops_the_clock_and_the_moves():
    clock = Clock()
    match = start("person", "person", clock=clock)
    clock.seconds = 10
    match.set_paused(True)
    clock.seconds = 5_000
    match.check_clock()
    with pytest.raises(IllegalMove, match="paused"):
        move(match)
    match.set_paused(False)
    clock.seconds += 5
    move(match)
    assert match.seconds == 15


def test_time_is_up_only_when_no_round_is_left_to_finish():
    clock = Clock()
    between, within = (start("person", "person", clock=clock) for _ in range(2))
    within.play(0, GENES)
    clock.seconds = 900
    assert (between.game.mid_round, within.game.mid_round) == (False, True)
    assert between.seconds_left == within.seconds_left == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_plays_a_seat_until_it_is_handed_back(game):
    match = start("person", "person", game=game)
    match.stood_in.add(0)
    with pytest.raises(IllegalMove, match="A bot plays that seat"):
        move(match)
    while match.bot_to_move:
        match.play_bot()
    match.stood_in.discard(0)
    while match.game.turn != 0:
        move(match)
    move(match)
    assert (match.seconds, restarted(match).setup.seats) == (0, ("person", "person"))


def test_stand_ins_do_not_play_for_ever():
    match = start("person", "person", rules=HouseRules(minutes=0))
    match.stood_in.add(0)
    match.stood_in.add(1)
    assert len(finish(match).game.rounds) <= 1_000
    assert match.game.outcome


def test_a_latecomer_takes_a_bots_seat_and_starts_the_clock():
    clock = Clock()
    match = start("random", "random", clock=clock)
    clock.seconds = 100
    match.reseat(0, "person", "Franklin")
    clock.seconds = 103
    assert (match.bot_to_move, match.seconds, restarted(match).names) == (False, 3, ("Franklin", "Darwin"))


@pytest.mark.parametrize("game", GAMES)
def test_a_stopped_game_stays_over_with_the_same_winners(game):
    match = start("person", "person", "person", game=game)
    move(match)
    match.set_paused(True)
    match.stop()
    assert (match.game.outcome.ending, match.game.mid_round) == ("stopped", False)
    assert restarted(match).game.position() == match.game.position()
