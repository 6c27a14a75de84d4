"""Items, rankings, columns, Event cards and fair decks, made on the page."""

import os
import shutil

import pytest

from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import read_deck
from deckbuilder.fairness import search
from tests.web.site import BIRDS, ShelfSite, Site
from tests.web.test_edits import FOX
from tests.web.test_shelf import colours_on_cards

ANIMALS = ("koala", "tiger", "dog", "cat", "horse", "chicken")
PUPILS = ("Anna Rossi", "Omar Neri", "Lena Bruni", "Ivo Galli", "Mia Conti", "Leo Russo")
CLASS = "Author;Animal;Peso (kg);Status;Secret\n" + "".join(
    f"{pupil};{animal};{number},5;{('EN', 'LC', 'VU')[number % 3]};hush {pupil}\n"
    for number, (pupil, animal) in enumerate(zip(PUPILS, ANIMALS, strict=True), 1)
)


@pytest.fixture
def shelf(folder, monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 20_000)
    return ShelfSite(folder)


def accept(site, name, status=200, **changes):
    """Confirm the suggestion for an unused column, as the page's form does."""
    offer = next(each for each in site.deck()["unused_columns"] if each["name"] == name)
    form, new = site.get("/api/definition"), offer | {"key": "", "column": name} | changes
    columns = {each["key"]: each["name"] for each in form["columns"]}
    items = [each | {"column": columns.get(each["key"], "")} for each in form["items"]]
    if offer["offer"] == "item":
        return site.post("/api/definition", status, items=[*items, new], ranking=None)
    return site.post("/api/definition", status, items=items, ranking=new)


@pytest.mark.parametrize(
    ("heading", "cells", "expected"),
    [
        ("Mass (g)", "30 12 7", ("item", "Mass", "g", "more")),
        ("wingspan_cm", "30 12 7", ("item", "Wingspan", "cm", "more")),
        ("Length in m", "3-4 1.5 ?", ("item", "Length", "m", "more")),
        ("Sprint", "9.5s 12s 30s", ("item", "Sprint", "s", "less")),
        ("Popularity rank", "3 1 2", ("item", "Popularity rank", "", "less")),
        ("Diet", "meat plants meat", ("ranking", "Diet", "", "more")),
        ("Remarks", "soft fierce loyal", None),
    ],
)
def test_a_suggestion_follows_the_heading_and_the_cells(shelf, heading, cells, expected):
    rows = "".join(f"{animal},{cell}\n" for animal, cell in zip(ANIMALS, cells.split(), strict=False))
    site = shelf.drop("zoo.csv", f"species,{heading}\n{rows}", "Zoo")
    offers = [(c["offer"], c["label"], c["unit"], c["better"]) for c in site.deck()["unused_columns"]]
    assert offers == ([expected] if expected else [])
    if expected:
        accept(site, heading)
        deck = read_deck(site.deck_file)
        assert deck.cards[0].figures.get(deck.items[-1].key) or deck.cards[0].priority == "meat"
        assert (site.deck()["unused_columns"], site.deck()["bad_rows"]) == ([], [])


def test_a_class_list_gives_up_only_the_columns_that_are_accepted(shelf):
    site = shelf.drop("3B.csv", CLASS, "3B")
    assert b"1,5" not in (site.folder / "sources" / "3B.csv").read_bytes()
    accept(site, "Peso (kg)")
    accept(site, "Status")
    deck = read_deck(site.deck_file)
    assert deck.priority.levels == ("LC", "VU", "EN")
    assert [(str(card.figures["peso"]), card.priority) for card in deck.cards[:2]] == [
        ("1.5", "LC"),
        ("2.5", "VU"),
    ]
    assert not any(b"hush" in path.read_bytes() for path in site.folder.rglob("*") if path.is_file())
    assert site.agrees_with_a_plain_fetch()


def test_after_a_restart_the_class_list_is_asked_for_again(shelf):
    site = Site(shelf.drop("3B.csv", CLASS, "3B").folder)
    assert "Drop that file" in site.post("/api/columns", fact="Secret")["news"]
    site.upload("answers", "3B.csv", CLASS.encode())
    assert site.value("Koala", "fact") == "hush Anna Rossi"


@pytest.mark.parametrize("label", ["Level", "Fact", "100 m", "体重"])
def test_any_label_gives_a_usable_item(shelf, label):
    site = shelf.drop("zoo.csv", "species,Score\nkoala,3\ntiger,5\n", "Zoo")
    accept(site, "Score", label=label)
    item = read_deck(site.deck_file).items[-1]
    assert (item.label, site.value("Tiger", item.key), site.deck()["faults"]) == (label, "5", [])


def test_items_are_reordered_and_removed_and_a_refusal_changes_nothing(folder):
    site = Site.fetched(folder, BIRDS)
    size, wingspan, _ = (each | {"column": ""} for each in site.get("/api/definition")["items"])
    before = site.files()
    site.post("/api/definition", 422, items=[size], ranking=None)
    site.post("/api/definition", 422, items=[wingspan, wingspan | {"key": ""}], ranking=None)
    site.post("/api/columns", 422, nothing="clutch")
    assert site.files() == before
    site.post("/api/definition", items=[wingspan, {"key": "gc_content", "column": ""}, size], ranking=None)
    deck = read_deck(site.deck_file)
    assert [item.key for item in deck.items] == ["wingspan", "gc_content", "genome_size"]
    assert (deck.priority.key, list(load_settings(folder).item)) == ("generation", ["wingspan"])


def test_an_unclear_column_of_species_is_asked_for(shelf):
    text = "First,Second,Fact\nkoala,tiger,Furry\ndog,cat,Tame\n"
    refusal = shelf.drop("two.csv", text, "Two", 422)
    assert [each["name"] for each in refusal["columns"]] == ["First", "Second", "Fact"]
    site = shelf.drop("two.csv", text, "Two", species="Second")
    assert site.names() == ["Tiger", "Cat"]
    site.post("/api/columns", species="First")
    assert site.names() == ["Koala", "Dog"]


@pytest.mark.parametrize("text", [None, "koala\ntiger\n", CLASS])
def test_an_event_card_is_added_changed_and_removed(shelf, text):
    site = shelf.drop("list.csv", text, "Zoo") if text else shelf.make("ready", list="farm")
    species = site.names()
    site.edit("add-text-card", type="event", title="=Power cut", text="Stop, and\nmiss a turn; sorry.")
    assert site.names() == [*species, "=Power cut"]
    assert read_deck(site.deck_file).cards[-1].text.endswith("miss a turn; sorry.")
    site.set_cells("=Power cut", text="Go on.")
    assert site.value("=Power cut", "text") == "Go on."
    site.edit("remove", row=site.card("=Power cut")["row"])
    assert site.names() == species


def test_a_fair_deck_keeps_her_work_and_leaves_the_longer_deck_whole(shelf):
    site = shelf.drop("3B.csv", CLASS.replace("Omar Neri", "Anna Rossi"), "3B")
    accept(site, "Peso (kg)")
    accept(site, "Status")
    site.edit("add-text-card", type="event", title="Flood", text="Miss a turn.")
    site.add_photographs({"koala.jpg": "red", "horse.jpg": "blue"})
    before = site.files()
    fair = shelf.make("pick", name=site.name, title="Fair", cards=3, pins="koala, tiger,dog")
    assert site.files() == before
    assert fair.names() == ["Koala", "Tiger", "Dog", "Flood"]
    old, new = (read_deck(each.deck_file) for each in (site, fair))
    assert (new.items, new.priority) == (old.items, old.priority)
    assert [(c.author, c.figures, c.priority) for c in new.species] == [
        (c.author, c.figures, c.priority) for c in old.species[:3]
    ]
    assert colours_on_cards(fair) == {"Koala": "red"}
    assert not any(b"Mia Conti" in path.read_bytes() for path in fair.folder.rglob("*") if path.is_file())
    assert not list(fair.folder.rglob("horse*"))
    assert fair.agrees_with_a_plain_fetch()


def test_fresh_figures_are_asked_for_and_a_fair_deck_keeps_them_without_the_network(ncbi, shelf):
    site = shelf.drop("zoo.csv", f"species\nkoala\ntiger\n{FOX}\n", "Zoo")
    for assembly in ncbi.world.assemblies:
        assembly.size += 50_000_000 * (assembly.taxon.name == FOX)
    before = read_deck(site.deck_file).species[-1].genome_size_bp
    assert "changed" in site.post("/api/refresh")["news"]
    assert read_deck(site.deck_file).species[-1].genome_size_bp == before + 50_000_000
    shutil.rmtree(os.environ["DECKBUILDER_CACHE"])
    ncbi.requests.clear()
    fair = shelf.make("pick", name=site.name, title="Fair", cards=2, pins=FOX)
    assert (read_deck(fair.deck_file).species[-1].genome_size_bp, ncbi.requests) == (before + 50_000_000, [])


def test_undo_takes_back_a_new_item_with_the_cells_that_it_copied(shelf):
    site = shelf.drop("3B.csv", CLASS, "3B")
    accept(site, "Peso (kg)")
    site.undo()
    assert (len(site.deck()["items"]), site.deck()["unused_columns"][0]["name"]) == (4, "Peso (kg)")


def test_her_notes_go_with_the_picked_rows(shelf):
    site = shelf.drop("zoo.csv", "Animal,Notes\nkoala,soft\ntiger,fierce\ndog,loyal\n", "Zoo")
    fair = shelf.make("pick", name=site.name, title="Fair", cards=2, pins="koala, dog")
    (path,) = fair.folder.glob("sources/*")
    assert path.read_text("utf-8-sig").split() == ["species,Notes", "koala,soft", "dog,loyal"]


def test_a_group_becomes_a_deck_and_a_refused_one_leaves_nothing(shelf):
    asked = {"title": "Grass", "cards": 8, "pins": "", "country": ""}
    for group in ("nosuchthings", "../../deck.toml", ""):
        assert "no group" in shelf.post("/api/shelf/group", 422, group=group, **asked)["error"]
    assert not shelf.tiles()
    cards = read_deck(shelf.make("group", group="grasses", **asked).deck_file).species
    assert ["Poaceae" in card.ancestry for card in cards] == [True] * 8
