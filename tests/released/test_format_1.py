"""A project as the first release stored it. These files and expectations never change."""

import json
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader

import deckbuilder
from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import card_document

FROZEN = Path(__file__).parent / "format-1"


@pytest.fixture(autouse=True)
def project(tmp_path):
    shutil.copytree(FROZEN, tmp_path, dirs_exist_ok=True)


def holds(whole, part):
    """A later release may add fields, but may drop or change none."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    return whole == part


def test_the_deck_opens_whole():
    stored = json.loads((FROZEN / "made/deck.json").read_bytes())
    deck = deckbuilder.load(FROZEN / "made/deck.json")
    assert (deck.title, deck.made_from) == ("Año 9", "../sources/species.csv")
    for card, original in zip(deck.cards, stored["cards"], strict=True):
        assert holds(card_document(card), original)


def test_every_setting_is_read():
    settings = load_settings(FROZEN)
    assert (settings.out, settings.offline, settings.contact) == ("made", True, "teacher@example.org")
    assert (settings.backs, settings.offset_x_mm, settings.offset_y_mm) == ("short", 1.5, -0.5)
    assert (settings.impose, settings.lead, settings.minutes) == ("above-leader", "clockwise", 5)


def test_the_list_gives_the_teachers_own_cells(tmp_path):
    built = deckbuilder.build(folder=tmp_path)
    human, hen, koala, dot, event, progress = built.deck.cards
    assert not built.problems
    assert (human.tax_id, hen.common_name, hen.fact) == (9606, "hen", "She lays the eggs.")
    assert koala.chromosomes is None
    assert (dot.generation, dot.genome_size_bp, dot.coding_genes, dot.chromosomes) == (
        3,
        1_500_000_000,
        15000,
        9,
    )
    assert (dot.first_publication.date, dot.first_publication.confirmed) == ("2021-05", False)
    assert dot.picture.credit == "Drawn in class"
    assert (event.type, event.text, progress.title) == ("event", "Skip this round.", "New sequencer")


@pytest.mark.parametrize("template", [None, "templates/copied.toml"])
def test_the_templates_and_the_language_print(tmp_path, template):
    deck = deckbuilder.load(tmp_path / "made/deck.json")
    printed = deckbuilder.print_deck(deck, folder=tmp_path, template=template)
    front = PdfReader(printed.path).pages[0]
    assert (printed.problems, round(front.mediabox.width)) == ({}, 612)
    text = " ".join(front.extract_text().split())
    for words in ("Geni codificanti", "1.500 Mb", "Power cut", "Drawn in class"):
        assert words in text


@pytest.mark.parametrize(
    ("record", "winners", "last_pile"),
    [
        ("challenge", [1], ["exemplum-fictum", "phascolarctos-cinereus", "gallus-gallus", "homo-sapiens"]),
        ("timeline", [0], ["phascolarctos-cinereus", "gallus-gallus"]),
        ("saved", [], ["exemplum-fictum", "homo-sapiens"]),
    ],
)
def test_the_records_replay(run, record, winners, last_pile):
    done = run("replay", f"games/{record}.json", "--json")
    result = json.loads(done.stdout)
    assert (result["winners"], result["piles"][-1], done.stderr) == (winners, last_pile, "")


def test_the_saved_game_goes_on(run, tmp_path):
    assert run("play", "--resume", "games/saved.json", typed="\ns\n").returncode == 0
    rounds = json.loads((tmp_path / "games/saved.json").read_bytes())["rounds"]
    assert rounds == [[{"seat": 0, "item": "genome_size"}]]
