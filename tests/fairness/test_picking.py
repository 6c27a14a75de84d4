import csv
import statistics
from collections import Counter
from dataclasses import replace

import pytest

from deckbuilder.authoring.build import build_deck
from deckbuilder.catalogue import load_catalogue
from deckbuilder.catalogue.naming.regions import ranges
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings, load_settings
from deckbuilder.deck.clades import clade_of
from deckbuilder.fairness import search
from deckbuilder.fairness.picking import pick_cards, pick_list
from deckbuilder.lists.reading import read_list
from tests.fairness import by_hand
from tests.game.tables import own_deck, varied_deck
from tests.support import deck_of, species

EVERYTHING = deck_of(*(entry.card for entry in load_catalogue().entries))
OWN_LIST = """\
species,fact,picture,generation,first_publication,genome_size,coding_genes,chromosomes,type,title,text
Homo sapiens,"=That’s us, año",photos/us.png,,,,19999,,,,
Draco classis,,,2,2012-03,1234.5,20000,9,,,
chicken,,,,,,,,,,
maize,,,,,,,,,,
,,,,,,,,event,Funding cut,Miss a turn.
"""
OWN_ITEMS = """\
items = ["mass", "sprint"]
item.mass = {label = "Mass", unit = "kg", better = "more"}
item.sprint = {label = "Sprint", unit = "s", better = "less"}
priority = {label = "Status", column = "status", levels = ["LC", "VU", "EN"]}
"""
BIRDS = """\
species,Mass,sprint,status,author,group,Notes
Avis prima,1.250,9.5,LC,Student One,bird,in the second case
Avis secunda,0.5,12,VU,Student Two,bird,on loan
Avis tertia,1200,30,EN,,bird,
"""


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "own.csv").write_text(OWN_LIST, encoding="utf-8")
    return Settings(tmp_path, offline=True)


def familiarity(cards):
    return statistics.mean(load_catalogue().familiarity(card.scientific_name) for card in cards)


def test_24_cards_from_all_are_fair_varied_familiar_and_nearly_without_gaps(run, tmp_path):
    done = run("pick", "all", "--cards", 24, "--to", "fair.txt", "--seed", 11, "--offline")
    cards = build_deck(Settings(tmp_path, offline=True), "fair.txt").deck.species
    assert (done.returncode, len(cards)) == (0, 24)
    assert by_hand.spread(cards) <= 0.10
    assert f"{by_hand.spread(cards):.3f}" in done.stdout
    generations, clades = Counter(card.generation for card in cards), Counter(map(clade_of, cards))
    assert min(generations[number] for number in (1, 2, 3)) >= 4
    assert len(clades) >= 6
    assert max(clades.values()) <= 8
    assert familiarity(cards) > familiarity(EVERYTHING.cards) + 0.1
    assert sum(search.count_gaps(card, EVERYTHING) > 0 for card in cards) <= 2


@pytest.mark.parametrize(("items", "levels"), [(2, 2), (6, 6)])
def test_a_choice_follows_the_decks_own_items_and_ranking(brief_search, items, levels):
    deck = own_deck(items, levels, size=96)
    picked = pick_cards(deck, 24)
    assert by_hand.spread(picked.cards, deck) == pytest.approx(picked.spread)
    assert picked.spread < picked.notices[0].values["random"]
    counts = Counter(card.priority for card in picked.cards)
    assert min(counts[level] for level in deck.priority.levels) >= 12 // levels


def test_a_choice_of_cards_that_all_tie_is_not_passed_as_fair():
    assert "most rounds would tie" in pick_cards(deck_of(*map(species, "abcdef")), 4).notices[-1]


def test_pins_stay_and_a_seed_repeats(brief_search, settings):
    def pick(*pins):
        return pick_list(settings, "all", 12, settings.folder / "new.txt", pins, seed=3).picked

    picked = pick("cow", "9606", "Homo sapiens", "axolotl")
    assert {"bos-taurus", "homo-sapiens", "ambystoma-mexicanum"} < {card.id for card in picked.cards}
    assert len(picked.cards) == 12
    assert picked == pick("cow", "9606", "axolotl")


def test_a_pin_finds_a_group_s_word_whatever_its_article(tmp_path):
    (tmp_path / "classe.txt").write_text("l’elefante\nil cane\ni delfini\nil gatto\n", encoding="utf-8")
    settings = Settings(tmp_path, offline=True, language="it")
    cards = pick_list(settings, "classe.txt", 2, tmp_path / "new.txt", ["elefante", "delfino"]).picked.cards
    assert [card.listed_as for card in cards] == ["l’elefante", "i delfini"]


def test_a_list_that_cannot_give_the_variety_says_so(brief_search):
    deck = deck_of(*(card for card in EVERYTHING.cards if card.generation != 3))
    assert "Fewer than 4 cards have each of these levels in the circle: 3." in pick_cards(deck, 24).notices[1]


def test_a_short_list_leaves_out_unbeatable_cards_that_only_variety_would_keep(tmp_path):
    names = "dog cat chicken horse cow pig lion tiger wolf fox rabbit tomato olive rice mouse rat sheep goat"
    giants = ["Carassius auratus", "Helianthus annuus", "Rana temporaria", "Ambystoma mexicanum"]
    (tmp_path / "class.txt").write_text("\n".join([*names.split(), *giants]), encoding="utf-8")
    picked = pick_cards(build_deck(Settings(tmp_path, offline=True), "class.txt").deck, 12)
    assert picked.spread < 0.15 and sum(card.scientific_name in giants for card in picked.cards) <= 1


def test_the_few_cards_of_a_generation_are_found_in_a_huge_list(brief_search):
    many = [replace(card, generation=1) for card in varied_deck(2_400).cards]
    deck = deck_of(*many, *(species(f"rare{n}", 2 + n % 2) for n in range(8)))
    assert sum(card.id.startswith("rare") for card in pick_cards(deck, 24).cards) == 8


@pytest.mark.parametrize(
    ("size", "pins", "message"),
    [
        (900, [], "Cannot pick 900 cards from"),
        (2, ["human", "dog", "cat"], "3 cards are pinned"),
        (24, ["axolotll"], 'has no card called "axolotll". Did you mean'),
        (24, ["frog"], "fits several"),
    ],
)
def test_an_impossible_request_is_refused(settings, size, pins, message):
    with pytest.raises(DeckbuilderError, match=message):
        pick_list(settings, "all", size, settings.folder / "new.txt", pins)


@pytest.mark.parametrize("name", ["new.csv", "año 1/new.xlsx", "new.txt"])
def test_the_teachers_own_cells_and_cards_are_kept(settings, tmp_path, name):
    def meaning(row):
        return replace(row, number=0, where="", picture=row.picture and row.picture.resolve())

    pick_list(settings, "own.csv", 2, tmp_path / name, ["human", "Draco classis"])
    before, after = (list(map(meaning, read_list(tmp_path / path).rows)) for path in ("own.csv", name))
    assert after == [before[0], before[1], before[4]]


@pytest.mark.parametrize("name", ["new.csv", "new.xlsx"])
def test_a_lists_own_columns_are_kept(tmp_path, name):
    (tmp_path / "deck.toml").write_text(OWN_ITEMS, encoding="utf-8")
    (tmp_path / "birds.csv").write_text(BIRDS, encoding="utf-8")
    settings = load_settings(tmp_path).with_flags(offline=True)
    picked = pick_list(settings, "birds.csv", 2, tmp_path / name, ["Avis prima", "Avis tertia"]).picked
    again = build_deck(settings, name).deck.species
    assert [(str(card.figures["mass"]), card.priority, card.author) for card in again] == [
        ("1.250", "LC", "Student One"),
        ("1200", "EN", None),
    ]
    assert [(card.figures, card.classification) for card in again] == [
        (card.figures, card.classification) for card in picked.cards
    ]
    if name.endswith(".csv"):
        rows = csv.DictReader((tmp_path / name).read_text(encoding="utf-8-sig").splitlines())
        assert [row["Notes"] for row in rows] == ["in the second case", ""]


def test_an_existing_file_is_never_lost(settings, tmp_path):
    target = tmp_path / "new.csv"
    target.write_text("my work")
    assert pick_list(settings, "own.csv", 3, target).kept
    assert (tmp_path / "new (your version).csv").read_text() == "my work"
    assert not pick_list(settings, "own.csv", 3, target).kept
    assert "new (your version 2).csv" in pick_list(settings, "own.csv", 2, target).kept[0]
    with pytest.raises(DeckbuilderError, match="is the list to pick from"):
        pick_list(settings, "own.csv", 2, tmp_path / "own.csv")
    assert (tmp_path / "own.csv").read_text(encoding="utf-8") == OWN_LIST


def test_a_bad_row_does_not_stop_the_others(run, tmp_path):
    (tmp_path / "list.txt").write_text("human\ndog\nNosuchus beastus\nmaize\n")
    done = run("pick", "list.txt", "--cards", 2, "--to", "new.txt")
    assert (done.returncode, len(read_list(tmp_path / "new.txt").rows)) == (1, 2)
    assert "Nosuchus beastus" in done.stderr


@pytest.mark.parametrize(
    ("size", "pins", "remedy"),
    [(24, ["homo-sapiens", "ambystoma-mexicanum"], "Axolotl is pinned"), (100, [], "Pick fewer cards")],
)
def test_an_uneven_choice_says_what_to_change(brief_search, size, pins, remedy):
    assert remedy in pick_cards(EVERYTHING, size, pins).notices[-1]


def picked_from(group, size, settings, **options):
    report = pick_list(settings, group, size, settings.folder / "theme.csv", **options)
    cards = build_deck(settings, "theme.csv").deck.species
    assert cards == report.picked.cards
    return cards, report.source


@pytest.mark.parametrize(
    ("group", "language", "clade"),
    [
        ("beetles", "en", "Coleoptera"),
        ("poaceae", "en", "Poaceae"),
        ("gramineas", "es", "Poaceae"),
        ("coleotteri", "it", "Coleoptera"),
    ],
)
def test_every_member_of_a_group_is_considered(brief_search, settings, group, language, clade):
    cards, source = picked_from(group, 24, replace(settings, language=language))
    members = [each for each in load_catalogue().listing if clade in each.ancestry]
    assert f"has {len(members)} species" in source.notices[0]
    with_figures = {each.scientific_name for each in members if each.known_items}
    assert with_figures == {card.scientific_name for card in source.deck.species}
    assert len(cards) == 24
    chosen, everyone = (
        statistics.mean(search.count_gaps(card, source.deck) for card in each)
        for each in (cards, source.deck.species)
    )
    assert chosen < everyone - 0.4
    left_out = [card for card in source.deck.species if card not in cards]
    assert not any(all(card.knows(item.field) for item in source.deck.items) for card in left_out)


def test_a_group_with_enough_whole_cards_gives_no_other_unless_pinned(brief_search, settings):
    cards, source = picked_from("mammals", 12, settings, pins=["narwhal"])
    with_gaps = {card.scientific_name for card in cards if search.count_gaps(card, source.deck)}
    assert with_gaps <= {"Monodon monoceros"} < {card.scientific_name for card in cards}


def test_only_a_region_that_is_asked_for_narrows_a_group(brief_search, settings):
    british = replace(settings, region="GB")
    _, everywhere = picked_from("birds", 8, british)
    cards, local = picked_from("birds", 8, british, country="au")
    assert len(everywhere.deck.cards) > 500 > len(local.deck.cards)
    assert all("Australia" in ranges()[card.scientific_name] for card in cards)
    assert f"{len(local.deck.cards)} of those live wild in the area that holds AU" in local.notices[1]


@pytest.mark.parametrize(
    ("group", "country", "cause"),
    [
        ("nosuchthings", None, "no list or group"),
        ("koala", None, "no list or group"),
        ("owls", None, "Cannot pick 24 cards from"),
        ("bacteria", "GB", "a range for 0 of them"),
        ("birds", "ZZ", "not a known country"),
    ],
)
def test_a_group_that_cannot_give_a_deck_is_refused(settings, group, country, cause):
    with pytest.raises(DeckbuilderError, match=cause):
        pick_list(settings, group, 24, settings.folder / "theme.csv", country=country)
    assert not (settings.folder / "theme.csv").exists()
