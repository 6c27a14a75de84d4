import json

import pytest
from pypdf import PdfReader

import deckbuilder


def test_build_load_print_and_play(tmp_path, run):
    (tmp_path / "mine.txt").write_text("human\nchicken\nmaize\ngiant panda\nNot a species\n")
    built = deckbuilder.build("mine.txt", folder=tmp_path, offline=True)
    assert [card.chromosomes for card in built.deck.species] == [24, 40, 10, 22]
    assert len(built.problems) == 1
    assert "row 5" in built.problems[0]
    assert deckbuilder.load(built.path) == built.deck

    printed = deckbuilder.print_deck(built.deck, folder=tmp_path, paper="letter", backs="none")
    (page,) = PdfReader(printed.path).pages
    assert (round(page.mediabox.width), printed.sheets, printed.problems) == (612, 1, {})
    assert "Gallus gallus" in page.extract_text()

    for game in ("nature-challenge", "timeline"):
        played = deckbuilder.play(built.deck, players=2, seed=3, game=game)
        assert played == deckbuilder.play(built.deck, players=2, seed=3, game=game)
        (tmp_path / "game.json").write_text(json.dumps(played.record))
        assert tuple(json.loads(run("replay", "game.json", "--json").stdout)["winners"]) == played.winners


def test_mistakes_raise_our_error(tmp_path):
    deck = deckbuilder.build(folder=tmp_path).deck
    with pytest.raises(deckbuilder.DeckbuilderError, match='"a4", "letter"'):
        deckbuilder.print_deck(deck, folder=tmp_path, paper="a5")
    with pytest.raises(deckbuilder.DeckbuilderError, match="players"):
        deckbuilder.play(deck, players=9)
    with pytest.raises(deckbuilder.DeckbuilderError, match="no deck"):
        deckbuilder.load(tmp_path / "missing.json")


def test_the_public_names_stay():
    released = "Built Deck DeckbuilderError Played Printed SpeciesCard TextCard build load play print_deck"
    assert set(released.split()) <= set(deckbuilder.__all__)


def test_an_analysis_starts_from_names(tmp_path):
    found = deckbuilder.search("Felidae", folder=tmp_path)
    assert ("Felis catus", 9685, True) in [(each.scientific_name, each.tax_id, each.usable) for each in found]
    names = ["human", 9031, "maize", "giant panda", "E. coli"]
    whole = deckbuilder.build(iter(names), folder=tmp_path).deck
    assert [card.chromosomes for card in whole.species] == [24, 40, 10, 22, 1]

    picked = deckbuilder.pick(names, cards=3, pin=["maize"], folder=tmp_path)
    fewer = deckbuilder.build(picked.path, folder=tmp_path).deck
    assert [card.id for card in fewer.species] == [card.id for card in picked.species]
    differences = deckbuilder.diff(whole, fewer)
    assert (differences.added, len(differences.removed)) == ((), 2) and "zea-mays" not in differences.removed


def test_an_exported_deck_says_which_versions_made_it(tmp_path, run):
    deck = deckbuilder.build(["human", "maize"], folder=tmp_path).deck
    versions = deckbuilder.load(deckbuilder.export(deck, folder=tmp_path).path).versions
    assert run("--version").stdout.split() == ["deckbuilder", versions["deckbuilder"]]
    assert len(versions["catalogue"]) == 8


@pytest.mark.parametrize(
    "call",
    [
        lambda **more: deckbuilder.build([], **more),
        lambda **more: deckbuilder.export(deckbuilder.build(**more).deck, "png", service="nobody", **more),
    ],
)
def test_an_empty_list_or_an_unknown_service_raises_our_error(tmp_path, call):
    with pytest.raises(deckbuilder.DeckbuilderError):
        call(folder=tmp_path)


def test_pick_takes_a_region_and_one_name_to_pin(tmp_path):
    picked = deckbuilder.pick("mammals", cards=4, region="AU", pin="koala", folder=tmp_path)
    assert "Phascolarctos cinereus" in [card.scientific_name for card in picked.species]
    assert "live wild in the area that holds AU" in " ".join(picked.notices)


def test_a_newer_export_keeps_the_corrections_as_with_fetch(tmp_path):
    early = "Timestamp,Your name,Species\n2026-10-01 9:00,Kim,tiger\n2026-10-01 9:05,Noor,maize\n"
    (tmp_path / "late.csv").write_text(early + "2026-10-02 8:00,Ravi,koala\n")
    for text in (early, early.replace("maize", "Oryza sativa")):
        (tmp_path / "early.csv").write_text(text)
        deckbuilder.build("early.csv", folder=tmp_path)
    built = deckbuilder.build("late.csv", folder=tmp_path)
    assert [card.name for card in built.deck.species] == ["Tiger", "Rice", "Koala"]
    assert "1 new answer" in built.notices[0]
