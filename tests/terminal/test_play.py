import io
import json
import random
import re
import shlex
import sys
from dataclasses import replace

import pytest

from deckbuilder.cli.game_session import play_match, retell
from deckbuilder.deck.storage import write_deck
from deckbuilder.game.match import Match
from deckbuilder.game.rules import HouseRules
from deckbuilder.game.setup import Setup
from deckbuilder.terminal.screen import Screen
from tests.game.tables import own_deck, replay, varied_deck
from tests.support import deck_of, species

DECK = varied_deck()


class Keyboard(io.StringIO):
    """Types the lines, and then ends the input or raises."""

    def __init__(self, lines, then=None, is_terminal=False):
        super().__init__("".join(f"{line}\n" for line in lines))
        self.then = then
        self.isatty = lambda: is_terminal

    def readline(self):
        if not (line := super().readline()) and self.then:
            raise self.then
        return line


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    def type_in(match, lines, then=None, is_terminal=False):
        monkeypatch.setattr(sys, "stdin", Keyboard(lines, then, is_terminal))
        play_match(match, tmp_path / "game.json")
        return capsys.readouterr().out, json.loads((tmp_path / "game.json").read_bytes())

    return type_in


@pytest.fixture
def project(tmp_path):
    write_deck(DECK, tmp_path / "output" / "deck.json")


def start(*seats, deck=DECK, **options):
    return Match.start(deck, Setup(seats, 1, **options), lambda: 0)


def laid_out(*cards, **more):
    record = {"format": 1, "game": "nature-challenge", "piles": [[card.id] for card in cards], "rounds": []}
    return Match.resume(deck_of(*cards), record | more, lambda: 0)


def last_command(done):
    return shlex.split(done.stdout.splitlines()[-1])[1:]


@pytest.mark.parametrize("game", ["nature-challenge", "timeline"])
def test_bots_play_a_whole_game_unattended_and_it_replays_after_the_deck_has_changed(
    run, project, tmp_path, game
):
    arguments = ("play", "--game", game, "--players", 4, "--bots", 4, "--seed", 2)
    runs = [run(*arguments), run(*arguments, env={})]
    first, second = (tmp_path / "output" / "games").glob("*.json")
    assert ([done.returncode for done in runs], first.read_bytes()) == ([0, 0], second.read_bytes())
    (result,) = re.findall(r"\*\*\* .* \*\*\*", runs[0].stdout)
    write_deck(DECK, tmp_path / "output" / "deck.json")
    assert result in run(*last_command(runs[0])).stdout
    assert "\x1b" not in runs[0].stdout


def test_closed_input_saves_and_the_printed_command_resumes(run, tmp_path):
    write_deck(DECK, tmp_path / "mi clase" / "deck.json")
    (tmp_path / "deck.toml").write_text('impose = "above-leader"\nminutes = 5')
    saved = run("play", "--out", "mi clase", "--minutes", 9)
    (tmp_path / "mi clase" / "deck.json").unlink()
    resumed = run(*last_command(saved), typed="b\n")
    (path,) = (tmp_path / "mi clase" / "games").glob("*.json")
    record = json.loads(path.read_bytes())
    assert (saved.returncode, resumed.returncode) == (0, 0)
    assert record["seats"] == ["person", "sensible", "sensible"]
    assert record["house_rules"] == {"impose": "above-leader", "lead": "winner", "minutes": 9}
    assert record["rounds"][0][0] == {"seat": 0, "item": "genome_size"}


@pytest.mark.parametrize(
    "flags",
    [
        "--players 1",
        "--players 2 --bots 3",
        "--minutes nan",
        "--item chromosomes",
        "--resume x --seed 1",
        "--game snap",
        "--game timeline --item mass",
    ],
)
def test_wrong_usage_exits_2(run, project, tmp_path, flags):
    assert run("play", *flags.split()).returncode == 2
    assert not (tmp_path / "output" / "games").exists()


def test_names_stay_text_in_an_ascii_locale(run, tmp_path):
    cards = (replace(card, common_name="[red]ñu\x1b[2J:cat:", fact="βeta’s\r\nfact") for card in DECK.cards)
    write_deck(deck_of(*cards), tmp_path / "output" / "deck.json")
    shown = run("play", typed="a\n", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert "[red]nu?[2J:cat:" in shown
    assert "+---" in shown
    assert "\x1b" not in shown


def test_a_wrong_key_asks_again_and_a_forbidden_item_says_why(play):
    match = laid_out(species("a", 2, genes=None), species("b", 2), species("c", 3, chromosomes=50))
    shown, record = play(match, ["", "x", "", "s", "c", " B ", "", "d", "", "", "", "4"])
    shown = " ".join(shown.split())
    assert record["rounds"] == [[{"seat": 0, "item": "genome_size"}, {"seat": 2, "item": "chromosomes"}]]
    for words in (
        "not one of the choices",
        "The leader must call an item",
        "an unknown value cannot be called",
        "You cannot overrule: your generation 2 is not higher than the caller's 2",
        "You may overrule: your generation 3",
        "Player 3 OVERRULES with Unique chromosomes: 50 (generation 3)!",
        "15:00 left",
        "Player 3 wins the game!",
    ):
        assert words in shown


@pytest.mark.parametrize("leave", [[], ["q"]])
def test_a_secret_card_is_wiped_before_the_keyboard_is_passed_or_left(play, monkeypatch, leave):
    monkeypatch.setattr(Screen, "wipe", lambda screen: print("WIPED"))
    shown, _ = play(laid_out(species("alpha"), species("beta")), ["", "a", "", *leave])
    first, second, left = shown.split("WIPED")
    assert first.index("Pass the keyboard to Player 1") < first.index("alpha")
    assert second.index("Pass the keyboard to Player 2") < second.index("beta")
    assert "beta" not in first + left
    assert "alpha" not in second + left


@pytest.mark.parametrize("interruption", [None, KeyboardInterrupt])
def test_leaving_in_mid_round_keeps_the_call(play, interruption):
    match = start("person", "person", "strong")
    _, record = play(match, ["", "c"], interruption)
    assert record["open_round"] == {"calls": [{"seat": 0, "item": "coding_genes"}], "spoken": 1}
    assert Match.resume(DECK, record, lambda: 0).game.view(1) == match.game.view(1)


def test_closing_the_window_cannot_take_a_call_back(play, tmp_path):
    with pytest.raises(SystemExit):
        play(start("person", "random"), ["d"], SystemExit)
    assert json.loads((tmp_path / "game.json").read_bytes())["rounds"][0][0]["item"] == "chromosomes"


@pytest.mark.parametrize("game", ["nature-challenge", "timeline"])
def test_people_can_play_to_the_end(play, game):
    deck = varied_deck(6)
    match = start("person", "person", "random", deck=deck, game=game, rules=HouseRules(minutes=0))
    shown, record = play(match, ["1", "", "3", "s", "2", "4", "5"] * 200)
    assert "Game over" in shown
    assert replay(record, deck).position() == match.game.position()


def test_timeline_hides_the_figure_until_the_card_is_placed(play):
    match = start("person", game="timeline", item="coding_genes")
    first, second = (held.printed["coding_genes"] for held in list(match.game.piles[0])[:2])
    shown, record = play(match, ["", "0", "3", "²"])
    assert (first in shown, second in shown) == (True, False)
    assert shown.count("Type one of the numbers") == 3
    assert record["placements"] == [{"seat": 0, "position": 0}]


def test_the_rules_stay_on_screen_until_they_are_read_and_can_be_asked_for(play):
    assert "Round 1" not in play(start("person", "random"), [], is_terminal=True)[0]
    shown, _ = play(start("person", "random"), ["", "?"], is_terminal=True)
    assert shown.count("The leader calls an item") == 2


def test_the_clock_and_the_values_to_beat_stand_beside_the_prompt(play):
    cards = species("a", size=200_000_000), species("b", 2, genes=77), species("c", genes=88), species("d", 3)
    shown, _ = play(laid_out(*cards), ["", "b", "", "c", "", "", ""])
    at_the_card = " ".join(shown[shown.rindex("Player 4, your card") :].split())
    assert "15:00 left" in at_the_card.partition("Overrule with")[0]
    assert "Coding genes, more wins: you have 10,000. Player 2 has 77. Player 3 has 88." in at_the_card


def knocked_out_at_once():
    cards = species("a", genes=1), *(species(id, genes=9 + n) for n, id in enumerate("bcde"))
    return laid_out(*cards, piles=[["a"], ["b", "c"], ["d", "e"]], seats=["person", "random", "random"])


def test_the_last_person_sees_how_they_went_out_before_the_bots_race_on(play):
    shown, _ = play(knocked_out_at_once(), ["", "c"], is_terminal=True)
    assert "Player 1 has no cards left" in shown
    assert "Round 2" not in shown
    assert "Game over" in play(knocked_out_at_once(), ["", "c", ""], is_terminal=True)[0]


def test_bots_that_are_interrupted_lose_no_time_for_rounds_that_were_not_saved(play, monkeypatch):
    def interrupt_round_3(screen, words):
        if words.startswith("Round 3"):
            raise KeyboardInterrupt

    monkeypatch.setattr(Screen, "heading", interrupt_round_3)
    _, record = play(start("random", "random"), [])
    assert record["seconds"] == 20 * len(record["rounds"])


@pytest.mark.parametrize("item", ["first_publication", "genome_size"])
def test_every_gap_of_a_long_row_fits_a_small_screen_in_order(play, monkeypatch, item):
    monkeypatch.setenv("COLUMNS", "80")
    cards = (replace(card, common_name=f"California two-spot octopus {card.id}") for card in DECK.cards)
    match = start("person", deck=deck_of(*cards), game="timeline", item=item)
    while len(match.game.row) < 23:
        match.play(0, random.Random(match.game.moves_made).choice(match.game.view(match.game.turn).moves))
    shown, _ = play(match, [])
    screen = "\n".join(shown.rstrip().splitlines()[-24:])
    gaps = dict(re.findall(r"\[(\d+)\] after \S+ \S+ +(\S+ \S+)", screen))
    assert "[1] before them all" in screen
    assert [gaps[str(n)] for n in range(2, 25)] == [match.game.item.printed(card) for card in match.game.row]


@pytest.mark.parametrize(("game", "cards"), [("nature-challenge", 2), ("timeline", 1)])
def test_a_tiny_deck_plays_with_no_flags(run, tmp_path, game, cards):
    write_deck(deck_of(*DECK.cards[:cards]), tmp_path / "output" / "deck.json")
    assert "Game over" in run("play", "--game", game, typed="a\n").stdout


def test_the_screen_follows_a_decks_own_items_and_ranking(play):
    record = {"format": 1, "game": "nature-challenge", "piles": [["c0"], ["c2"]], "rounds": []}
    shown, record = play(Match.resume(own_deck(), record, lambda: 0), ["", "a", "", "f"])
    shown = " ".join(shown.split())
    assert record["rounds"] == [[{"seat": 0, "item": "mass"}, {"seat": 1, "item": "gc_content"}]]
    assert re.search(r"\[B\] Sprint [\d.]+ s \(less wins\)", shown)
    assert "Call an item (A, B, C, D, E, F)" in shown
    assert "You may overrule: your status VU is higher than the caller's LC." in shown
    assert "OVERRULES with GC content" in shown
    assert not re.search("generation|impos", shown, re.IGNORECASE)


@pytest.mark.parametrize("game", ["nature-challenge", "timeline"])
def test_a_replay_uses_the_names_that_were_on_the_screen(play, capsys, game):
    match = start("person", "strong", deck=varied_deck(6), game=game, names=("You", "Student One"))
    shown, record = play(match, ["1", "", "s", "2", "3"] * 200)
    retell(replay(record, varied_deck(6)), record)
    retold = capsys.readouterr().out
    (result,) = re.findall(r"\*\*\* (?:You win|Student One wins) the game", shown)
    assert result in retold
    assert re.search("You (call|place) ", retold)


def test_time_that_runs_out_between_rounds_promises_no_last_round(play, monkeypatch):
    now, ask = [0], Screen.ask

    def dawdle(screen, prompt):
        now[0] += 61 * ("next round" in prompt)
        return ask(screen, prompt)

    monkeypatch.setattr(Screen, "ask", dawdle)
    match = Match.start(DECK, Setup(("person", "random"), 1, rules=HouseRules(minutes=1)), lambda: now[0])
    shown, record = play(match, ["a", "", "a"])
    assert ("Time is up" in shown, "last round" in shown, len(record["rounds"])) == (True, False, 1)
