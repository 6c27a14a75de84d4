"""The JavaScript engine of game.html, run in Chromium and held to the Python one."""

import json
from collections import Counter
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path
from random import Random

import pytest

from deckbuilder.core.settings import Settings
from deckbuilder.exports import game_bundle, game_data
from deckbuilder.exports.job import Job
from deckbuilder.game.challenge.rules import MOST_ROUNDS
from deckbuilder.game.match import Match
from deckbuilder.game.names import PERSON
from deckbuilder.game.registry import LEVELS, game_named, new_bot
from deckbuilder.game.rules import HouseRules
from deckbuilder.game.timeline.rules import MOST_PLACEMENTS
from deckbuilder.playroom.gallery import Gallery
from deckbuilder.playroom.shared_table import SharedTable
from deckbuilder.printing.card.design import Design
from tests.game.tables import STATUSES, deck_with, own_card, replay, varied_deck
from tests.playroom.fixtures import browser  # noqa: F401
from tests.support import deck_of, species

GAMES = 1200
CHALLENGE, TIMELINE = "nature-challenge", "timeline"
HOUSE_RULES = [
    HouseRules(*rules)
    for rules in product(("above-current", "above-leader"), ("winner", "clockwise"), (0, 0.5, 2, 15))
]
SECONDS_PER_STEP = 3
# The screens read none of these from a game at one device. Pictures are compared in test_game_file.py.
UNUSED = {"id", "picture", "back", "fault", "paused", "ready", "away", "replay"}


def standard_deck(random):
    """Few values, some of which differ and print alike, so that ties are common."""
    columns = (
        [1, 2, 3, None],
        [None, "2005", "2005-01", "2005-06-01", "2005-06-30", "2005-12", "2004", "2006-01"],
        [None, 5386, 12_060_000, 12_140_000, 99_960_000, 100_400_000, 100_500_000],
        [None, 0, 5, 6],
        [1, 2, 3],
    )
    cards = [
        species(f"c{n}", *map(random.choice, columns), lineage=("Eukaryota", random.choice("ABC")))
        for n in range(random.randint(9, 16))
    ]
    return deck_of(*cards, species("blank", None, None, None, None, None))


def own_deck(random):
    items, levels = random.randint(2, 6), random.randint(2, 9)
    columns = [[*STATUSES[:levels], None], [1, 2, 3], *[[None, -1, 0, 2.5, 2.54]] * 5]
    cards = [own_card(f"c{n}", *map(random.choice, columns)) for n in range(random.randint(9, 16))]
    return deck_with(cards, items, levels)


DECKS = [make(Random(seed)) for seed in range(6) for make in (standard_deck, own_deck)]
SETTINGS = Settings(language="de")
DESIGN = Design.from_settings(SETTINGS)


def case(seed):
    """Some games are watched step by step, so their bots are those that leave nothing to chance."""
    random, watched = Random(seed), seed % 41 == 0
    game, deck = TIMELINE if seed % 4 == 0 else CHALLENGE, random.randrange(len(DECKS))
    item = random.choice(["", *(item.key for item in DECKS[deck].items)]) if game == TIMELINE else ""
    cards = sum(DECKS[deck].item(item).value(card) is not None for card in DECKS[deck].species) if item else 8
    bots = LEVELS if not watched else ("sensible",) if game == CHALLENGE else ()
    kinds = bots if bots and random.random() < 0.3 else (PERSON, PERSON, *bots)
    players = random.randint(game_named(game).fewest_players, min(8, cards))
    seats = [{"who": random.choice(kinds), "name": f"Student {n}"} for n in range(players)]
    setup = {"game": game, "item": item, "seats": seats, **asdict(random.choice(HOUSE_RULES))}
    return {"deck": deck, "seed": seed, "watched": watched, "setup": setup}


def endless_case(seed, game, seats):
    """Bots on their own, with a large deck and no time limit."""
    seats = [{"who": who, "name": f"Bot {n}"} for n, who in enumerate(seats)]
    setup = {"game": game, "item": "", "seats": seats, **asdict(HouseRules(lead="clockwise", minutes=0))}
    return {"deck": len(DECKS), "seed": seed, "watched": False, "setup": setup}


CASES = [
    *map(case, range(GAMES)),
    endless_case(GAMES, CHALLENGE, ["sensible"] * 2),
    endless_case(GAMES + 1, TIMELINE, ["random"]),
]
DECKS.append(deck_of(*(replace(card, generation=1) for card in varied_deck(96).cards)))


@pytest.fixture(scope="module")
def played(browser):  # noqa: F811
    """Each case with its deck, and the twin's record, last position and steps."""
    jobs = [Job(deck, SETTINGS, "html", None, lambda *_: None) for deck in DECKS]
    decks = [game_data.game_data(job, DESIGN) for job in jobs]
    page = browser.new_page()
    page.add_script_tag(content=game_bundle.script("js/play/local-venue.js"))
    page.add_script_tag(path=Path(__file__).with_name("twin.js"))
    answer = page.evaluate(
        "text => playGames(Object.assign({}, ...Object.values(modules)), text)",
        json.dumps({"decks": decks, "cases": CASES}),
    )
    page.close()
    games = [asked | result for asked, result in zip(CASES, json.loads(answer), strict=True)]
    return [game | {"replayed": replay(game["record"], DECKS[game["deck"]])} for game in games]


def as_dealt(game, now=lambda: 0):
    """The Python engine's match before the first move."""
    kept = ("format", "game", "piles", "seats", "names", "item", "house_rules")
    record = {key: value for key, value in game["record"].items() if key in kept}
    moves = "rounds" if record["game"] == CHALLENGE else "placements"
    return Match.resume(DECKS[game["deck"]], record | {moves: []}, now)


def used(view):
    if isinstance(view, dict):
        return {key: used(value) for key, value in view.items() if key not in UNUSED}
    if isinstance(view, list | tuple):
        return list(map(used, view))
    return asdict(view) if isinstance(view, HouseRules) else view


def test_replay_accepts_every_record_with_the_same_piles_and_winners(played):
    for game in played:
        assert game["replayed"].position() == game["position"], game["seed"]
    assert sum(bool(game["position"]["winners"]) for game in played) >= 1000


def test_the_games_cover_ties_unknowns_own_items_and_every_house_rule(played):
    challenges = [game["replayed"] for game in played if game["record"]["game"] == CHALLENGE]
    seen = Counter(game["position"]["ending"] for game in played)
    for game in challenges:
        for finished in game.rounds[:20]:
            item = game.deck.item(finished.item)
            seen["tie"] += finished.winner is None
            seen["pot taken"] += finished.pot_taken > 0
            seen["unknown"] += any(item.value(card) is None for card in finished.cards)
            seen["overruled"] += any(said.rank is not None for said in finished.said[1:])
            seen["own item on which less wins"] += item.better == "less"
    endings = {"last-player", "everyone-out", "time-up", "round-limit", "all-placed"}
    assert endings <= set(seen)
    assert min(count for what, count in seen.items() if what and what not in endings) > 100
    assert {game.rules for game in challenges} == set(HOUSE_RULES)


def test_bots_alone_are_stopped_where_python_stops_them(played):
    challenge, timeline = (game["replayed"] for game in played[GAMES:])
    assert (len(challenge.rounds), len(timeline.placements)) == (MOST_ROUNDS, MOST_PLACEMENTS)


def test_deals_are_equal_and_of_the_same_cards_on_the_same_item(played):
    for game in played:
        ours, setup = game["replayed"], game["setup"]
        theirs = type(ours).start(ours.deck, len(ours.dealt), Random(0), ours.rules, setup["item"] or None)
        assert list(map(len, ours.dealt)) == list(map(len, theirs.dealt)), game["seed"]
        assert ours.chosen_item == theirs.chosen_item
    assert len({str(game["record"]["piles"]) for game in played}) > 0.98 * GAMES


def test_every_step_of_a_game_looks_as_it_does_at_the_python_table(played, tmp_path, monkeypatch):
    monkeypatch.setattr(SharedTable, "save", lambda table: None)
    galleries, phases = [Gallery(deck, DESIGN) for deck in DECKS], set()
    for game in (game for game in played if game["watched"]):
        clock = [0]
        match = as_dealt(game, lambda clock=clock: clock[0])
        table = SharedTable(match, galleries[game["deck"]], tmp_path / "game.json")
        for step in game["steps"]:
            view = table.view()
            assert used(step["view"]) == used(view), (game["seed"], view["step"])
            phases.add(view["phase"])
            clock[0] += SECONDS_PER_STEP
            if step["action"] == "move":
                table.move(view["step"], step["move"])
            elif view["phase"] != "over":
                (table.finish if step["action"] == "finish" else table.go_on)(view["step"])
    assert phases == {"move", "bot", "pass", "reveal", "over"}


def test_bots_choose_as_the_python_ones_do(played):
    """Where a bot guesses, the twin's move must be one that the Python bot makes with some luck or other."""
    agreed = Counter()
    for game in played[:300]:
        ended, fresh, seats = game["replayed"], as_dealt(game).game, game["record"]["seats"]
        bots = [new_bot(fresh.name, who, fresh.deck) for who in seats]
        for seat, move in ended.history[:60]:
            if seats[seat] in ("sensible", "strong") and len(fresh.view(fresh.turn).moves) > 1:
                view, luck = fresh.view(seat), Random(1)
                tries = range(200 if fresh.name == TIMELINE else 1)
                agreed[
                    fresh.name, seats[seat], any(bots[seat].choose(view, luck) == move for _ in tries)
                ] += 1
            fresh.play(seat, move)
    # Between moves that are exactly as likely to win, Python's rounding errors decide.
    assert agreed.pop((CHALLENGE, "strong", False), 0) < 0.01 * agreed[CHALLENGE, "strong", True]
    assert set(agreed) == set(product((CHALLENGE, TIMELINE), ("sensible", "strong"), [True]))
