"""A deck with a built-in mass, a footer, a QR address and nine levels. These files never change."""

import shutil
from pathlib import Path

import pytest

import deckbuilder


@pytest.mark.parametrize("is_fetched", [False, True])
def test_the_deck_and_its_list_open_whole(tmp_path, is_fetched):
    shutil.copytree(Path(__file__).parent / "museum-1", tmp_path, dirs_exist_ok=True)
    stored = deckbuilder.load(tmp_path / "output/deck.json")
    deck = deckbuilder.build(folder=tmp_path).deck if is_fetched else stored
    lion, tiger = deck.species
    assert (lion.footer, lion.qr_url) == ("Hall 2, case 14", "https://example.org/lion")
    assert [item.printed(tiger) for item in deck.items[:2]] == ["200 kg", "30 months"]
    assert (len(deck.priority.levels), deck.priority.rank(tiger)) == (9, 6)
    assert deckbuilder.print_deck(deck, folder=tmp_path).problems == {}
