"""An edit reuses what it knows of the other rows and cards. The result must not show that."""

import random
import shutil
import subprocess
import sys

import pytest

from deckbuilder.playroom import gallery
from tests.benchmarks.sample_decks import Sample, species, write_project
from tests.web.site import SIX, Site, photograph, save

NAMES = ("shark", "great white shark", "mole", "Katze", "Hund", "Smilodon fatalis")


def fetched_by_the_command(folder, copy):
    """Return the deck that a new process, which remembers nothing, writes in a copy of the folder."""
    shutil.copytree(folder, copy)
    subprocess.run([sys.executable, "-m", "deckbuilder", "fetch", "--offline"], cwd=copy, capture_output=True)
    return (copy / "output/deck.json").read_bytes()


@pytest.mark.parametrize("seed", [1, 2])
def test_after_any_edits_the_deck_and_the_page_are_those_of_a_fresh_start(tmp_path, seed):
    write_project(folder := tmp_path / "deck", Sample(14, has_photographs=False), seed)
    site, chance = Site.fetched(folder), random.Random(seed)
    names = [*NAMES, *species(seed)[-4:]]
    chance.shuffle(names)
    for step, name in enumerate(names):
        site.edit("add", name=name)
        site.edit("remove", row=chance.choice(site.deck()["cards"])["row"])
        cells = chance.choice([{"chromosomes": "7"}, {"length": "3"}, {"first_publication": "2004"}])
        site.edit("cells", row=chance.choice(site.deck()["cards"])["row"], cells=cells)
        if step % 5 == 4:
            assert site.deck_file.read_bytes() == fetched_by_the_command(folder, tmp_path / str(step))
    shown = site.deck()["cards"]
    gallery._known_faces.cache_clear()
    assert shown == Site(folder).deck()["cards"]


def test_removing_a_card_draws_the_others_with_their_new_numbers(tmp_path):
    site = Site.fetched(tmp_path / "six", {"sources/species.csv": SIX})
    before = site.get(site.card("Tiger")["picture"])
    site.edit("remove", row=2)
    assert site.get(site.card("Tiger")["picture"]) != before
    assert site.card("Tiger")["row"] == 3


def test_a_picture_that_arrives_under_another_ending_is_found_though_the_list_is_unchanged(tmp_path):
    site = Site.fetched(tmp_path, {"sources/species.csv": "species,picture\nZea mays,cob\nNaja naja,\n"})
    assert not site.workshop.state.deck.cards[0].picture
    (tmp_path / "sources/cob.jpg").write_bytes(photograph())
    save(site.list, site.list.read_text())
    site.deck()
    assert site.workshop.state.deck.cards[0].picture


def test_a_copied_folder_has_its_photographs_without_decoding_them_again(tmp_path, monkeypatch):
    write_project(tmp_path / "first", Sample(3, has_photographs=True), 1)
    pictures = [card.picture for card in Site.fetched(tmp_path / "first").workshop.state.deck.cards]
    monkeypatch.delattr("deckbuilder.pictures.imported.import_picture")
    copy = Site.fetched(shutil.copytree(tmp_path / "first", tmp_path / "second"))
    assert all(pictures) and [card.picture for card in copy.workshop.state.deck.cards] == pictures
