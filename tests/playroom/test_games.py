import json
import time
from random import Random

import pytest

from deckbuilder.deck.items import STANDARD_ITEMS
from deckbuilder.deck.storage import read_deck
from deckbuilder.game.records import read_record
from deckbuilder.game.rules import HouseRules
from deckbuilder.game.setup import Setup
from deckbuilder.playroom.shared_table import SharedTable
from deckbuilder.web.open_games import MOST_OPEN_GAMES, OpenGames
from tests.game.tables import replay
from tests.web.site import Site, save

GAMES = ("nature-challenge", "timeline")


def replayed(site, view):
    """The game as the referee knows it, from its record and its own copy of the deck."""
    games, name = site.folder / "output" / "games", f"{view['id']}.json"
    return replay(read_record(games / name), read_deck(games / "decks" / name))


def named_in(view, site):
    text = json.dumps(view, ensure_ascii=False)
    return {
        card.id
        for card in read_deck(site.deck_file).species
        if any(word in text for word in (card.id, card.scientific_name, card.name))
    }


def without_clock(view):
    return view | {"seconds_left": None}


@pytest.mark.parametrize("seats", [("person", "sensible", "strong"), ("person", "random", "person")])
@pytest.mark.parametrize("seed", range(3))
def test_a_card_is_sent_only_to_its_holder_or_once_it_is_turned_over(site, seats, seed):
    phases = set()
    for view, _ in zip(site.views(site.start(*seats, seed=seed), Random(seed)), range(60), strict=False):
        game, phase = replayed(site, view), view["phase"]
        phases.add(phase)
        alone = seats.count("person") == 1
        holder = game.turn if phase == "move" else 0 if alone and phase == "bot" else None
        cards = game.rounds[-1].cards if phase == "reveal" else filter(None, [game.view(holder).card])
        assert named_in(view, site) == {card.id for card in cards}
    assert {"move", "reveal"} <= phases and ("pass" in phases) == (not alone)


def test_a_cards_picture_goes_when_the_device_is_passed_on(site):
    waiting = site.start("person", "person")
    assert (waiting["phase"], waiting["hand"], waiting["moves"]) == ("pass", None, [])
    site.act(waiting, "move", 422, move="genome_size")
    holding = site.act(waiting, "next")
    picture = holding["hand"]["picture"]
    assert site.get(picture).startswith(b"\x89PNG")
    for card in site.deck()["cards"]:
        address = f"/api/games/{holding['id']}{card['picture']}"
        site.get(address, 200 if address == picture else 404)
    assert site.act(holding, "move", move="genome_size")["hand"] is None
    site.get(picture, 404)


def test_the_timeline_card_in_hand_shows_no_figure(site):
    view = site.start("person", game="timeline")
    card = replayed(site, view).piles[0][0].card
    hand = json.dumps(view["hand"] | {"regions": None, "picture": None}, ensure_ascii=False)
    assert named_in(view, site) == {card.id}
    assert not any(item.printed(card) in hand for item in STANDARD_ITEMS) and card.fact not in hand
    site.get(f"/api/games/{view['id']}{site.card(card.name)['picture']}", 404)
    # Nor does its picture: other figures give the very same one.
    concealed = site.get(view["hand"]["picture"])
    other = {"first_publication": "1999", "genome_size": "5", "coding_genes": "77", "chromosomes": "3"}
    site.set_cells(card.name, fact="New.", generation=str(card.generation % 3 + 1), **other)
    assert site.get(site.start("person", game="timeline")["hand"]["picture"]) == concealed


@pytest.mark.parametrize("game", GAMES)
def test_a_stale_repeated_or_illegal_move_changes_nothing(site, game):
    view = site.start("person", "sensible", game=game)
    before = site.files()
    for move, status in (
        (("declare", 422), ("wings", 422), (7, 400)) if game != "timeline" else ((1, 422), (True, 400))
    ):
        site.act(view, "move", status, move=move)
    site.act(view, "next", 422)
    site.act(view, "finish", 422)
    site.act(view | {"step": "5-move"}, "move", 409, move=view["moves"][0])
    assert site.files() == before
    after = site.act(view, "move", move=view["moves"][0])
    site.act(view, "move", 409, move=view["moves"][0])
    site.act(after, "move", 422, move=view["moves"][0])
    assert without_clock(site.get(f"/api/games/{view['id']}")) == without_clock(after)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_outlives_an_edit_and_its_record_replays(site, game, run):
    first = site.start("person", "sensible", game=game, minutes=0)
    save(site.list, "species\nOryza sativa\n")
    assert site.names() == ["Rice"]
    *_, last = site.views(first, Random(2))
    site.get(last["back"])
    _, record, _ = last["outcome"]["replay"].split('"')
    position = json.loads(run("replay", record, "--json").stdout)
    assert position["winners"] == last["outcome"]["winners"]
    assert list(map(len, position["piles"])) == [seat["cards"] for seat in last["seats"]]


def test_a_placed_card_leaves_its_pile_at_once(site):
    view = site.act(site.start("person", game="timeline"), "move", move=0)
    assert (view["phase"], len(view["row"]), view["seats"][0]["cards"]) == ("reveal", 1, 5)


def test_a_game_is_taken_up_again_after_the_server_restarts(site):
    view = site.start("person", "sensible", "strong")
    view = site.act(view, "move", move="coding_genes")
    assert without_clock(Site(site.folder).get(f"/api/games/{view['id']}")) == without_clock(view)
    site.get("/api/games/timeline-20200101-0000-abcdef", 404)


def test_the_number_of_open_games_is_bounded_and_none_is_lost(site):
    tables, state = OpenGames(), site.workshop.state
    started = [tables.start(state, Setup(("person",) * 2, seed)) for seed in range(MOST_OPEN_GAMES + 3)]
    first = started[0].id
    assert len(tables.open) == MOST_OPEN_GAMES and first not in tables.open
    assert tables.find(state, first).match.record()["piles"] == started[0].match.record()["piles"]
    assert len(tables.open) == MOST_OPEN_GAMES


def test_the_clock_ends_the_game_after_the_round_in_progress(site):
    now = [time.monotonic()]
    setup = Setup(("person", "sensible"), 1, rules=HouseRules(minutes=2))
    table = SharedTable.start(site.workshop.state.gallery, setup, site.folder / "output", lambda: now[0])
    now[0] += 45
    assert table.view()["seconds_left"] == pytest.approx(75)
    now[0] += 100
    table.move(table.view()["step"], "genome_size")
    table.go_on(table.view()["step"])
    assert table.phase == "reveal"
    table.go_on(table.view()["step"])
    assert table.view()["outcome"]["ending"] == "time-up"


def test_a_game_left_to_the_bots_can_be_skipped(site):
    view = site.act(site.start("random", "strong"), "finish")
    assert view["outcome"]["winners"] == list(replayed(site, view).outcome.winners)


def test_a_game_that_cannot_be_recorded_says_so_and_goes_on(site):
    save(site.folder / "output" / "games", "A file in the folder's place")
    view = site.start("person", "sensible")
    assert "not being recorded" in view["fault"]
    assert site.act(view, "move", move="genome_size")["phase"] == "bot"


def test_the_suggested_table_fits_a_deck_of_two_cards(folder):
    site = Site.fetched(folder, {"sources/species.csv": "species\nZea mays\nHomo sapiens\n"})
    assert len(site.start(*site.get("/api/games")["seats"])["seats"]) == 2


def test_a_setup_that_cannot_be_played_gets_a_sentence(site):
    assert "2 to 8" in site.start("person", status=422)["error"]
    assert "too few" in site.start(*["person"] * 7, status=422)["error"]
    assert "at least 0" in site.start("person", "person", status=422, minutes=-1)["error"]


@pytest.mark.parametrize("game", GAMES)
def test_a_restart_keeps_the_names_and_the_result_on_show(site, game):
    seats = [{"who": "person", "name": name} for name in ("Ana", "Darwin")] + [{"who": "strong", "name": ""}]
    first = site.post("/api/games", seats=seats, game=game, seed=1)
    view = next(view for view in site.views(first, Random(1)) if view["reveal"])
    assert [seat["name"] for seat in view["seats"]] == ["Ana", "Darwin", "Franklin"]
    assert without_clock(Site(site.folder).get(f"/api/games/{view['id']}")) == without_clock(view)


def test_a_restart_gives_back_no_time_that_the_screen_has_seen_go(site):
    id = site.start("person", "sensible")["id"]
    time.sleep(0.5)
    left = site.get(f"/api/games/{id}")["seconds_left"]
    assert Site(site.folder).get(f"/api/games/{id}")["seconds_left"] < left + 0.25


def test_replay_names_the_bot_that_won_as_the_screen_did(site, run):
    games = (
        list(site.views(site.start("person", "strong", "strong", seed=n), Random(n)))[-1] for n in range(9)
    )
    last = next(view for view in games if view["outcome"]["winners"] in ([1], [2]))
    _, record, _ = last["outcome"]["replay"].split('"')
    name = last["seats"][last["outcome"]["winners"][0]]["name"]
    assert f"{name} wins" in "".join(run("replay", record).stdout.splitlines()[-4:])
