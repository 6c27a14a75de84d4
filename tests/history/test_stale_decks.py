"""A command that uses the project's deck first brings it up to date."""

import json
import os
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

import deckbuilder
from deckbuilder.core.errors import DeckbuilderError
from tests.support import REPOSITORY
from tests.web.site import photograph, save

LIST, DECK = Path("sources/species.csv"), Path("output/deck.json")
FARM = "species,fact,picture\ncat,Purrs.,cat.jpg\ndog,,\nhorse,,\nchicken,,\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(LIST, FARM)
    Path("sources/cat.jpg").write_bytes(photograph())
    deckbuilder.build()


def fact():
    return deckbuilder.load().cards[0].fact


def test_the_changed_list_is_what_prints(project, run):
    save(LIST, FARM.replace("Purrs.", "Hunts at dusk."))
    assert "species.csv has changed" in run("print").stderr
    assert "Hunts at dusk." in PdfReader("output/deck.pdf").pages[0].extract_text()
    assert "by deckbuilder print" in run("history").stdout


@pytest.mark.parametrize(
    "command",
    [
        "validate output/deck.json",
        "explain cat",
        "export",
        "handouts --only rules",
        "balance --games 2 --players 2 --json",
        "play --players 2 --bots 2",
    ],
)
def test_so_it_is_for_the_other_commands(project, run, command):
    save(LIST, FARM.replace("Purrs.", "Hunts."))
    done = run(*command.split())
    assert done.returncode == 0 and "Hunts." in DECK.read_text("utf-8") and "has changed" not in done.stdout


def test_a_new_title_picture_or_named_list_is_followed(project):
    picture = deckbuilder.load().cards[0].picture
    Path("sources/cat.jpg").write_bytes(photograph("blue"))
    assert deckbuilder.load().cards[0].picture != picture
    save(Path("deck.toml"), 'title = "Farm"\n')
    assert deckbuilder.load().title == "Farm"
    save(Path("deck.toml"), 'list = "ocean"\n')
    assert deckbuilder.load().made_from == "ocean"


def saved_long_ago(path, colour):
    Path(path).parent.mkdir(exist_ok=True, parents=True)
    Path(path).write_bytes(photograph(colour))
    os.utime(path, (when := 1e9 + len(colour), when))


@pytest.mark.parametrize(
    ("change", "changed_cards"),
    [
        (lambda: saved_long_ago("photos/dog.jpg", "yellow"), ["Dog"]),
        (lambda: saved_long_ago("photos/late/horse.jpg", "green"), ["Horse"]),
        (lambda: saved_long_ago("sources/cat.jpg", "green"), ["Cat"]),
        (lambda: Path("photos/dog.jpg").rename("photos/horse.jpg"), ["Dog", "Horse"]),
        (lambda: Path("photos/dog.jpg").unlink(), ["Dog"]),
    ],
)
def test_the_list_is_read_only_once_a_photograph_has_changed(project, monkeypatch, change, changed_cards):
    saved_long_ago("photos/dog.jpg", "blue")
    saved_long_ago("sources/cat.jpg", "red")
    save(Path("deck.toml"), 'photos = "photos"\n')
    deckbuilder.build()
    with monkeypatch.context() as patch:
        patch.delattr("deckbuilder.lists.reading.read_list")
        before = deckbuilder.load().cards
    change()
    pairs = zip(before, deckbuilder.load().cards, strict=True)
    assert [old.name for old, new in pairs if old.picture != new.picture] == changed_cards


def test_a_photograph_is_matched_again_in_a_new_language(project):
    saved_long_ago("photos/eland.jpg", "blue")
    saved_long_ago("sources/cat.jpg", "red")
    save(LIST, FARM + "Alces alces,,\n")
    save(Path("deck.toml"), 'photos = "photos"\n')
    deckbuilder.build()
    assert not deckbuilder.load().cards[-1].picture
    save(Path("deck.toml"), 'photos = "photos"\nlanguage = "nl"\n')
    assert deckbuilder.load().cards[-1].picture


def test_a_list_that_was_fetched_by_name_stays_the_decks_list(project):
    save(Path("deck.toml"), f'list = "{LIST.as_posix()}"\n')
    save(Path("other.txt"), "rice\n")
    deckbuilder.build("other.txt")
    save(Path("other.txt"), "rice\nmaize\n")
    assert [card.name for card in deckbuilder.load().cards] == ["Rice", "Maize"]


def test_an_edit_by_hand_stays_until_the_list_changes(project):
    save(DECK, DECK.read_text("utf-8").replace("Purrs.", "By hand."))
    save(LIST, FARM)
    save(Path("deck.toml"), 'title = "Farm"\n')
    assert fact() == "By hand."
    save(LIST, FARM + "rice,,\n")
    assert fact() == "Purrs." and "By hand." in Path("output/deck (your version).json").read_text("utf-8")


def test_a_list_with_errors_stops_the_command_every_time(project):
    before = DECK.read_bytes()
    save(LIST, FARM + "Zzyzx qqq,,\n")
    for _ in range(2):
        with pytest.raises(DeckbuilderError, match=r"(?s)cannot be brought up to date.*row 6"):
            deckbuilder.load()
    assert DECK.read_bytes() == before
    assert deckbuilder.build().problems and len(deckbuilder.load().cards) == 4


def test_a_deck_from_elsewhere_or_whose_list_has_gone_is_used_as_it_is(project, run):
    shutil.copytree("output", "old")
    before = DECK.read_bytes()
    save(LIST, "rice\n")
    assert run("export", "old/deck.json", "--out", "old").returncode == 0
    LIST.unlink()
    assert "used as it is" in run("validate").stderr
    assert Path("old/deck.json").read_bytes() == DECK.read_bytes() == before


def test_an_earlier_releases_deck_stays_as_it_was_until_its_list_says_something_else(tmp_path, monkeypatch):
    shutil.copytree(REPOSITORY / "tests/released/format-2", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    before = DECK.read_bytes()
    os.utime(DECK, (1e9, 1e9))
    deckbuilder.load()
    assert DECK.read_bytes() == before and "made_with" not in json.loads(before)
    save(LIST, LIST.read_text("utf-8").replace("2.50", "2.75"))
    assert str(deckbuilder.load().species[0].figures["mass"]) == "2.75"
