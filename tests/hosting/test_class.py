import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.storage import write_deck
from deckbuilder.game.records import read_record
from deckbuilder.playroom.class_folder import forget_hosted_class
from tests.game.tables import replay
from tests.hosting.school import BRISK, Caller, School
from tests.support import REPOSITORY

GAMES = ("nature-challenge", "timeline")


def refereed(school, table=0):
    return replay(read_record(school.room.tables[table].record), school.deck)


def act(pupil, view, move=None, status=200):
    action = "next" if view["phase"] == "reveal" else "move"
    move = next(iter(view["moves"]), "") if move is None else move
    return pupil(f"api/seat/{action}", {"step": view["step"], "move": move}, status).get("view")


def awaited(pupil, wanted):
    seat = pupil("api/seat")
    for _ in range(30):
        if wanted(seat["view"]):
            return seat["view"]
        seat = pupil(f"api/seat?seen={seat['revision']}")
    pytest.fail(f"It never came: {seat}")


@pytest.mark.parametrize(("pupils", "size", "people"), [(7, 3, [3, 2, 2]), (4, 4, [4]), (1, 3, [1])])
def test_pupils_are_spread_evenly_and_bots_fill_the_gaps(school, pupils, size, people):
    school.seat(pupils, table_size=size)
    tables = school.teacher("api/class")["tables"]
    assert [[seat["bot"] for seat in table["seats"]].count(False) for table in tables] == people
    assert {len(table["seats"]) for table in tables} == {size}


def test_a_start_that_cannot_be_played_gets_a_sentence_and_changes_nothing(school):
    school.teacher("api/class/start", {"table_size": 2}, 409)
    pupil = school.join("Ana")
    for setup in ({"table_size": 10**9}, {"table_size": 1}, {"table_size": 2, "level": "wizard"}):
        assert school.teacher("api/class/start", setup, 422)["error"]
    assert pupil.view is None


def test_each_device_gets_its_own_card_and_no_other(school):
    pupils, random = school.seat(3), Random(1)
    for _ in range(24):
        game, views = refereed(school), [pupil.view for pupil in pupils]
        for seat, view in enumerate(views):
            cards = game.rounds[-1].cards if view["reveal"] else filter(None, [game.view(seat).card])
            text = json.dumps(view, ensure_ascii=False)
            named = {card.id for card in school.deck.species if card.scientific_name in text}
            assert named == {card.id for card in cards}
            assert len(set(re.findall("/cards/\\w+", text))) <= 1 + len(
                view["said"] if view["reveal"] else "x"
            )
        assert "/cards/" not in json.dumps(school.teacher("api/class"))
        for pupil, view in zip(pupils, views, strict=True):
            if view["phase"] in ("move", "reveal"):
                act(pupil, view, random.choice(view["moves"] or [""]))


def test_nobody_moves_for_another_seat_or_twice(school):
    leader, other = school.seat(2)
    view = leader.view
    act(other, view, status=409)
    act(other, other.view, "genome_size", 422)
    act(leader, view)
    act(leader, view, status=409)
    assert refereed(school).moves_made == 1


def test_a_waiting_device_hears_of_a_move_at_once(open_school):
    leader, other = open_school(pace=replace(BRISK, poll=20)).seat(2)
    with ThreadPoolExecutor() as pool:
        news = pool.submit(other, f"api/seat?seen={other('api/seat')['revision']}")
        act(leader, leader.view)
        assert news.result()["view"]["phase"] == "move"


def test_a_bot_stands_in_for_a_silent_device_until_it_returns(school):
    away, other = school.seat(2)
    school.room.pupils[school.room.tables[0].pupils[0]].heard_at -= BRISK.absent + 1
    view = awaited(other, lambda view: view["phase"] == "move")
    assert view["seats"][0]["away"] and len(view["said"]) == 1
    assert not any(seat["away"] or seat["bot"] for seat in away.view["seats"])


@pytest.mark.parametrize("game", GAMES)
def test_a_pupil_who_is_there_but_never_moves_holds_nobody_up(school, game):
    idler, other = school.seat(2, game=game)
    school.room.pace = replace(BRISK, turn=0)
    awaited(other, lambda view: not view["step"].startswith("0-"))
    assert "a bot moved for you" in idler.view["fault"]
    school.room.pace = replace(BRISK, turn=0, idle_turn=0, reveal=0)
    while not other.view["outcome"]:
        awaited(other, lambda view, step=other.view["step"]: view["step"] != step or view["outcome"])
    assert list(refereed(school).outcome.winners) == idler.view["outcome"]["winners"]


def test_an_idle_pupil_gets_short_turns_until_they_press_something(school):
    (pupil,) = school.seat(1, game="timeline")
    school.room.pace = replace(BRISK, turn=0)
    view = awaited(pupil, lambda view: view["reveal"])
    school.room.pace = replace(BRISK, idle_turn=0, reveal=0)
    awaited(pupil, lambda later: later["step"] not in (view["step"], "1-move"))
    school.room.pace = replace(BRISK, idle_turn=0)
    assert act(pupil, awaited(pupil, lambda view: view["reveal"]))["phase"] == "move"
    assert not school.room.tables[0].idle


@pytest.mark.parametrize("twin", ["Ana\u200b", "A\u00adna", "Ana.", "\uff21na"])
def test_nobody_passes_for_another_by_a_mark_that_hardly_shows(school, twin):
    school.join("Ana")
    asked = {"code": school.room.join_code.code, "name": twin}
    assert Caller(school.address)("api/join", asked, 422)["reason"] == "name-taken"


def test_a_result_stays_until_all_have_seen_it_or_its_time_is_over(school):
    first, second = school.seat(2, game="timeline")
    view = act(first, act(first, first.view))
    assert (view["phase"], view["ready"], second.view["ready"]) == ("reveal", True, False)
    assert act(second, second.view)["phase"] == "wait"
    act(first, first.view)
    school.room.pace = replace(BRISK, reveal=0)
    assert awaited(second, lambda view: not view["reveal"])["step"].startswith("2-")


def test_a_pause_stops_moves_and_the_clock_and_outlasts_a_restart(school):
    leader, _ = school.seat(2)
    school.teacher("api/class/pause", {"paused": True})
    view = leader.view
    act(leader, view, status=409)
    school.restart()
    assert leader.view["paused"] and leader.view["seconds_left"] == pytest.approx(
        view["seconds_left"], abs=0.3
    )
    school.teacher("api/class/pause", {"paused": False})
    assert act(leader, leader.view)["said"]


@pytest.mark.parametrize("game", GAMES)
def test_the_teacher_ends_every_table_and_the_records_agree(school, game):
    pupils = school.seat(4, table_size=2, game=game)
    act(pupils[0], pupils[0].view)
    school.teacher("api/class/start", {"table_size": 2}, 409)
    tables = school.teacher("api/class/end", {})["tables"]
    school.restart()
    for number, table in enumerate(tables):
        winners = list(refereed(school, number).outcome.winners)
        assert table["winners"] == pupils[2 * number].view["outcome"]["winners"] == winners
    school.teacher("api/class/clear", {})
    assert pupils[0].view is None


def test_renaming_removing_and_coming_late(school):
    first, second = school.seat(2)
    ids = school.room.tables[0].pupils.copy()
    school.teacher("api/class/rename", {"pupil": ids[0], "name": "Ana"})
    school.teacher("api/class/rename", {"pupil": ids[1], "name": "ana"}, 422)
    school.teacher("api/class/remove", {"pupil": ids[1]})
    second("api/seat", status=401)
    assert [(seat["name"], seat["bot"]) for seat in first.view["seats"]] == [
        ("Ana", False),
        ("Franklin", True),
    ]
    assert school.join("Late").view["you"] == 1
    assert read_record(school.room.tables[0].record)["names"] == ["Ana", "Late"]
    code = school.room.join_code.code
    assert school.teacher("api/class/dismiss", {})["code"] != code
    first("api/seat", status=401)


def remove(school, name):
    (id,) = (pupil["id"] for pupil in school.teacher("api/class")["pupils"] if pupil["name"] == name)
    return school.teacher("api/class/remove", {"pupil": id})


def names_at(room):
    return [[seat["name"] for seat in table["seats"]] for table in room["tables"]]


@pytest.mark.parametrize("by", ["name", "device"])
def test_a_removed_pupil_gets_their_own_seat_back_and_no_bot_changes_its_name(open_school, by):
    school = open_school(pace=replace(BRISK, bot=60))
    pupil = school.seat(3, table_size=2)[2]
    before, dealt = pupil("api/seat"), names_at(school.teacher("api/class"))
    assert names_at(remove(school, before["name"]))[1] == ["Darwin", dealt[1][1]]
    school.restart()
    assert school.join("Late").view["you"] == 1
    assert names_at(remove(school, "Late"))[1] == ["Darwin", dealt[1][1]]
    if by == "name":
        pupil = school.join(before["name"].upper())
    else:
        pupil.secret = pupil("api/join", {"code": school.room.join_code.code, "name": "Ana"})["token"]
    after = pupil("api/seat")
    assert (after["table"], after["view"]["you"], after["view"]["hand"]) == (2, 0, before["view"]["hand"])


def test_a_waiting_pupil_takes_a_removed_ones_seat_but_a_result_stays(school):
    leader, other = school.seat(2)
    waiting = school.join("Ana")
    assert waiting.view is None
    remove(school, leader("api/seat")["name"])
    assert act(waiting, waiting.view)["said"]
    result, late = school.teacher("api/class/end", {})["tables"][0], school.join("Ben")
    remove(school, "Ana"), remove(school, other("api/seat")["name"])
    school.restart()
    table = school.teacher("api/class")["tables"][0]
    assert (table["seats"], table["winners"], late.view) == (result["seats"], result["winners"], None)


@pytest.mark.parametrize("seconds_a_reading", [600, 1], ids=["asleep", "off the network"])
def test_time_stands_still_while_the_host_hears_nothing(open_school, monkeypatch, seconds_a_reading):
    school = open_school(pace=replace(BRISK, absent=12))
    leader, other = school.seat(2)
    before, start = leader.view, time.monotonic()
    for passed in range(0, 601, seconds_a_reading):
        computer = SimpleNamespace(monotonic=lambda passed=passed: start + passed)
        monkeypatch.setattr("deckbuilder.hosting.lesson_clock.time", computer)
        school.teacher("api/class")
    after = other.view
    assert after["seconds_left"] == pytest.approx(before["seconds_left"], abs=4)
    assert (after["said"], [seat["away"] for seat in after["seats"]]) == ([], [False, False])


@pytest.mark.parametrize("running", [True, False])
def test_forgetting_a_class_leaves_no_name_in_any_file(school, running):
    school.seat(2)
    school.teacher("api/class/clear", {})
    school.teacher("api/class/start", {"table_size": 2})
    folder = school.settings.out_folder
    (folder / "hosting" / "class - Copy.json").write_bytes((folder / "hosting" / "class.json").read_bytes())
    (folder / "deck.pdf").write_text("Cards")
    if running:
        school.teacher("api/class/dismiss", {})
    school.stop()
    if not running:
        forget_hosted_class(folder)
    assert not [path for path in folder.rglob("*.*") if b"Student" in path.read_bytes()]
    assert (folder / "deck.pdf").exists()


def test_a_game_goes_on_with_its_own_cards_after_the_deck_has_changed(school):
    leader, _ = school.seat(2)
    before = leader.view["hand"]
    school.deck = replace(school.deck, cards=school.deck.cards[:2])
    school.restart()
    assert leader.view["hand"]["values"] == before["values"]
    assert leader.ask(leader.view["hand"]["picture"]).content.startswith(b"\x89PNG")


@pytest.mark.parametrize("damage", ["{", "[]", '{"format": 1}', None])
def test_a_damaged_or_old_class_gives_way_to_a_new_one(school, damage):
    pupil, path = school.join("Ana"), school.room.folder / "class.json"
    school.stop()
    path.write_text(damage) if damage else os.utime(path, (0, 0))
    school.start()
    pupil("api/seat", status=401)
    assert bool(school.lesson.notices) == bool(damage)


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: stored.update(code="?"),
        lambda stored: stored.update(format=2),
        lambda stored: stored["pupils"].pop(),
        lambda stored: stored["tables"][0].update(record=7),
        lambda stored: stored["tables"][0].update(record="games/gone.json"),
        lambda stored: stored["tables"][0].update(record="class.json"),
        lambda stored: stored["tables"][0].update(pupils=[1]),
        lambda stored: stored["tables"][0].update(reserved={"0" * 64: 2}),
        lambda stored: stored["tables"][0].update(pupils=[1, 1]),
    ],
)
def test_a_class_whose_parts_do_not_fit_gives_way_to_a_new_one(school, damage):
    school.seat(2)
    school.stop()
    path = school.room.folder / "class.json"
    damage(stored := json.loads(path.read_text()))
    path.write_text(json.dumps(stored))
    school.start()
    assert "a new one begins" in school.lesson.notices[0]
    assert school.join("Ana").view is None


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_the_command_resumes_after_being_killed_and_stops_on_ctrl_c(tmp_path, deck):
    write_deck(deck, tmp_path / "output" / "deck.json")
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from deckbuilder.cli import app; app.main()"
    )
    command = [sys.executable, "-c", code, "host", "--address", "127.0.0.1", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    token = ""
    for ending in (signal.SIGKILL, signal.SIGINT):
        environment = os.environ | {"PYTHONPATH": str(REPOSITORY)}
        with subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes) as process:
            try:
                said = ""
                while "Ctrl-C" not in said and (line := process.stdout.readline()):
                    said += line
                address, letters = re.search(r"open (\S+) and type the code (\w+)", said).groups()
                token = token or Caller(address)("api/join", {"code": letters, "name": "Ana"})["token"]
                assert Caller(address, token)("api/seat")["name"] == "Ana"
                process.send_signal(ending)
                last, errors = process.communicate(timeout=30)
            finally:
                process.kill()
    assert "only this computer" in said and "class of 1 pupil" in said
    assert (last.split()[0], errors, process.returncode) == ("Stopped.", "", 0)


def test_a_second_host_in_the_same_folder_is_refused_and_changes_nothing(school):
    school.join("Student 1")
    saved = (school.room.folder / "class.json").read_bytes()
    with pytest.raises(DeckbuilderError, match="already being hosted"):
        School(school.settings.folder, school.deck)
    assert (school.room.folder / "class.json").read_bytes() == saved
