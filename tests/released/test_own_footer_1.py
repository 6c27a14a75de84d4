"""Release 1.2 made this deck, whose item and ranking have the names of later columns. It never changes."""

import shutil
from pathlib import Path

import pytest

import deckbuilder


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).parent / "own-footer-1", tmp_path / "deck")


def assert_is_whole(deck):
    assert [deck.items[1].printed(card) for card in deck.species] == ["14 cm", "15.5 cm"]
    assert [deck.priority.level(card) for card in deck.species] == ["common", "rare"]
    assert {(card.footer, card.qr_url) for card in deck.species} == {(None, None)}


def test_the_stored_deck_opens_and_prints(folder):
    deck = deckbuilder.load(folder / "output/deck.json")
    assert_is_whole(deck)
    assert deckbuilder.print_deck(deck, folder=folder).problems == {}


def test_the_list_is_fetched_again(folder):
    deckbuilder.build(folder=folder)
    assert_is_whole(deckbuilder.load(folder / "output/deck.json"))


def test_the_keys_may_change_places_and_a_form_may_ask_for_them(folder):
    settings = (folder / "deck.toml").read_text()
    swapped = settings.replace("footer", "@").replace("qr_url", "footer").replace("@", "qr_url")
    (folder / "deck.toml").write_text(swapped)
    answers = "2026-10-01 9:00,lion,14,common\n2026-10-01 9:05,tiger,15.5,rare\n"
    (folder / "feet.csv").write_text(f"Timestamp,Species,Length of foot (cm),Rarity\n{answers}")
    assert_is_whole(deckbuilder.build(folder=folder).deck)
