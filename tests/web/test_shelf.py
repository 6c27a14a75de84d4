"""The shelf: making, copying, deleting and opening decks, each in a folder of its own."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

import deckbuilder
from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import read_deck
from deckbuilder.history.log import read_log
from tests.web.site import BIRDS, SIX, ShelfSite, Site, photograph, save

RELEASED = Path(__file__).parent.parent / "released"
HEADING = "Timestamp,Your name,Which species did you choose?,Genome size (Mb)\n"
FIRST = HEADING + "2026-09-01 10:00,Anna,koala,3100\n2026-09-01 10:01,Omar,tiger,2400\n"
SECOND = HEADING + "2026-09-08 11:00,Anna,Zea mays,2100\n2026-09-08 11:02,Lena,tiger,2300\n"
COLOURS = ("red", "blue", "green", "yellow", "gray")


@pytest.fixture
def shelf(folder):
    return ShelfSite(folder)


def colour_of(path):
    with Image.open(path) as image:
        seen = image.convert("RGB").getpixel((5, 5))
    known = {name: Image.new("RGB", (1, 1), name).getpixel((0, 0)) for name in COLOURS}
    return min(known, key=lambda name: sum(abs(a - b) for a, b in zip(known[name], seen, strict=True)))


def colours_on_cards(site):
    deck = read_deck(site.deck_file)
    return {card.name: colour_of(deck.folder / card.picture.path) for card in deck.cards if card.picture}


def colours_in_folder(site):
    return {colour_of(path) for path in site.folder.rglob("*.jpg")}


def test_a_second_class_gets_none_of_the_first_classs_photographs(shelf):
    first = shelf.drop("answers.csv", FIRST, "7C")
    first.add_photographs({"IMG_5 - Anna.jpg": "red", "tiger.jpg": "blue"})
    before = first.files()
    assert not first.upload("answers", "answers.csv", SECOND.encode())["merged"]
    second = shelf.drop("answers.csv", SECOND, "7D", like=first.name)
    assert colours_in_folder(second) == set() and second.deck()["undo"] is None
    second.add_photographs({"IMG_5 - Anna.jpg": "green"})
    assert colours_on_cards(second) == {"Maize": "green"}
    assert colours_on_cards(first) == {"Koala": "red", "Tiger": "blue"}
    assert {path: content for path, content in first.files().items() if path.name != "index.json"} == {
        path: content for path, content in before.items() if path.name != "index.json"
    }


def test_an_older_deck_keeps_its_title_settings_games_and_downloads(shelf):
    old = shelf.drop("six.csv", SIX, "Year 8")
    old.post("/api/settings", language="es")
    game, (download,) = old.start("person", "person"), old.post("/api/export", format="csv")["files"]
    new = shelf.make("ready", list="ocean")
    assert new.get("/api/settings?key=language")["language"]["value"] == "en"
    assert new.get("/api/games")["unfinished"] is None
    for address in (download["url"], game["back"], f"/api/games/{game['id']}"):
        assert old.get(address) and new.get(address, 404)
    later = ShelfSite(shelf.folder)
    assert [each["title"] for each in later.tiles().values()] == ["Ocean", "Year 8"]
    again = later.open(later.tiles()["decks/Year 8"])
    assert again.get("/api/settings?key=language")["language"]["value"] == "es"
    assert again.get("/api/games")["unfinished"] == game["id"] and again.agrees_with_a_plain_fetch()


def test_showing_the_shelf_reads_no_list_and_writes_nothing(shelf, monkeypatch):
    shelf.drop("six.csv", SIX, "Six")
    monkeypatch.setattr("deckbuilder.web.shelf.Workshop", None)
    later = ShelfSite(shelf.folder)
    before, (tile,) = later.files(), later.tiles().values()
    assert (tile["count"], len({later.get(each) for each in tile["pictures"]})) == (6, 3)
    assert later.files() == before


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../../up", "up"),
        ("C:\\9B: what? *", "C 9B what"),
        ("nul", "nul-file"),
        ("Año 9.", "Año 9"),
        ("_this-folder", "this-folder"),
        ("生物 #1 100%", "生物 1 100"),
        ("x" * 300, "x" * 40),
    ],
    ids=range(7),
)
def test_any_title_gives_a_safe_folder_on_the_shelf(shelf, title, name):
    assert shelf.make("empty", title=title).deck()["title"] == title
    assert shelf.make("empty", title=title.upper()).name == f"{name.upper()} 2".replace("-FILE", "-file")
    assert (shelf.folder / "decks" / name).is_dir() and len(list(shelf.folder.iterdir())) == 1


def test_a_name_from_the_browser_cannot_lead_off_the_shelf(shelf):
    shelf.make("empty", title="Mine")
    before = Site.fetched(shelf.folder.parent / "private", {"sources/species.csv": SIX}).files()
    for name in ("..", "../../private", "..\\..\\private", str(shelf.folder.parent / "private"), "_named"):
        shelf.post("/api/shelf/deleted", 422, name=name, deleted=True)
        shelf.post("/api/shelf/copy", 422, name=name, title="Copy")
        shelf.post("/api/shelf/earlier", 422, name=name)
        address = f"/decks/{name.replace('/', '%2F')}/api/deck"
        assert shelf.client.get(address, follow_redirects=True).status_code in (404, 422)
    assert all(path.read_bytes() == content for path, content in before.items())
    assert list(shelf.tiles()) == ["decks/Mine"]


def test_another_site_may_link_to_a_deck_and_do_nothing_else(shelf):
    deck, foreign = shelf.make("empty", title="Mine"), {"Sec-Fetch-Site": "cross-site"}
    assert deck.client.get("", headers=foreign).status_code == 200
    assert deck.client.get("api/deck", headers=foreign).status_code == 403
    assert shelf.client.get("/api/shelf", headers=foreign).status_code == 403


def test_a_list_that_gives_no_card_leaves_no_folder(shelf):
    assert "No row" in shelf.drop("a.txt", "Nonsensus maximus\n", "A", 422)["error"]
    shelf.post("/api/shelf/empty", 422, title="  ")
    shelf.post("/api/shelf/ready", 422, list="deck.toml")
    assert not list(shelf.folder.iterdir())


def test_an_empty_deck_takes_a_first_species_and_the_schools_settings(shelf):
    save(shelf.folder / "deck.toml", 'paper = "letter"\noffset_x_mm = 1.5\n' + BIRDS["deck.toml"])
    deck = shelf.make("empty", title="Ours")
    for name in ("koala", "Zea mays"):
        deck.edit("add", name=name)
    settings = load_settings(deck.folder)
    assert (settings.paper, settings.offset_x_mm, settings.items) == ("letter", 1.5, ())
    assert deck.names() == ["Koala", "Maize"] and deck.agrees_with_a_plain_fetch()


def test_a_deleted_deck_takes_no_change_and_comes_back_whole(shelf):
    deck = shelf.drop("six.csv", SIX, "Six")
    deck.set_cells("Human", fact="Typed by me.")
    shelf.post("/api/shelf/deleted", name="Six", deleted=True)
    assert "was deleted" in deck.post("/api/title", 422, title="Lost")["error"]
    assert deck.client.get("").location == "/"
    assert shelf.make("empty", title="Six").address != deck.address
    later = ShelfSite(shelf.folder)
    assert later.tiles()["decks/Six"]["deleted"]
    later.post("/api/shelf/deleted", name="Six", deleted=False)
    back = later.open(later.tiles()["decks/Six"])
    assert back.value("Human", "fact") == "Typed by me." and back.deck()["undo"]


@pytest.mark.parametrize("place", ["sources", "../elsewhere"])
def test_a_copy_needs_no_file_of_its_original(folder, place):
    settings = f'list = "{place}/birds.csv"\nphotos = "{place}/shots"\ntemplate = "mine.toml"\n'
    template = (RELEASED / "format-1/templates/short.toml").read_text("utf-8")
    (folder / place / "shots").mkdir(parents=True)
    (folder / place / "shots/duck.jpg").write_bytes(photograph("blue"))
    texts = {"deck.toml": settings + BIRDS["deck.toml"], f"{place}/birds.csv": BIRDS["sources/species.csv"]}
    shelf = ShelfSite.fetched(folder, {**texts, "mine.toml": template, "Private/letter.txt": "Dear"})
    original = shelf.open(shelf.tiles()["."])
    seen, row = original.deck()["list"]["fingerprint"], original.card("Hen")["row"]
    original.upload("picture", "hen.jpg", photograph("red"), seen=seen, row=row)
    copy = shelf.make("copy", name=original.name, title="Birds again")
    copy.set_cells("Duck", wingspan="95")
    assert original.value("Duck", "wingspan") == "90 cm" and not list(copy.folder.rglob("letter.txt"))
    shutil.rmtree(folder / place)
    (folder / "mine.toml").unlink()
    assert copy.agrees_with_a_plain_fetch() and not copy.deck()["faults"] and not copy.deck()["safeguard"]
    assert colours_on_cards(copy) == {"Hen": "red", "Duck": "blue"} and copy.deck()["title"] == "Birds again"


def test_commands_work_in_a_decks_folder(shelf, run):
    deck = shelf.make("copy", name=shelf.make("ready", list="farm").name, title="Farm two")
    assert run("print", cwd=deck.folder).returncode == 0 and (deck.folder / "output/deck.pdf").exists()
    assert "go into its folder" in run("print", cwd=shelf.folder).stderr


def test_serve_opens_a_named_deck_directly(shelf, tmp_path):
    deck = shelf.drop("six.csv", SIX, "Six")
    assert shelf.shelf.first is None
    for site in (ShelfSite(shelf.folder, deck.deck_file), ShelfSite(shelf.folder, deck.folder)):
        assert site.shelf.first == "Six"
    inside = ShelfSite(deck.folder)
    assert inside.shelf.first == "Six" and list(inside.tiles()) == ["decks/Six"]
    shutil.copy(deck.deck_file, theirs := tmp_path / "theirs.json")
    other = ShelfSite(shelf.folder, theirs)
    assert other.get(f"/decks/{other.shelf.first}/api/deck")["read_only"]


def test_a_deck_with_broken_files_is_shown_and_says_what_is_wrong(shelf):
    deck = shelf.drop("six.csv", SIX, "Six")
    save(deck.folder / "deck.toml", "title = ")
    save(deck.deck_file, "{")
    later = ShelfSite(shelf.folder)
    assert "deck.toml" in later.open(later.tiles()["decks/Six"]).deck()["faults"][0]


@pytest.fixture
def shared(folder):
    """The folder in which an earlier release's page made three lists' decks, with photographs."""
    shutil.copytree(RELEASED / "shared-folder", folder, dirs_exist_ok=True)
    return ShelfSite(folder)


def test_each_list_of_a_shared_folder_opens_with_only_its_own_photographs(shared):
    before, earlier = shared.files(), shared.tiles("earlier")
    lists = [place for place, each in earlier.items() if each["is_list"]]
    assert lists == ["sources/9A.csv", "sources/9B.csv"] and shared.tiles()["."]["title"] == "Garden"
    first, second = (shared.make("earlier", name=earlier[place]["name"]) for place in lists)
    assert colours_on_cards(first) == {"Tiger": "red", "Maize": "blue", "Koala": "gray"}
    assert colours_on_cards(second) == {"Chicken": "green"} and colours_in_folder(second) == {"green"}
    assert [each.deck()["title"] for each in (first, second)] == ["Class 9A", "Class 9B"]
    assert first.agrees_with_a_plain_fetch() and not first.deck()["safeguard"]
    assert all(path.read_bytes() == content for path, content in before.items())
    assert not set(lists) & set(shared.tiles("earlier"))
    save(shared.folder / lists[0], FIRST)
    assert lists[0] in shared.tiles("earlier")


def test_the_list_in_deck_toml_is_on_the_shelf_if_the_deck_was_made_from_another(folder):
    Site.fetched(folder, {"sources/Year 9.csv": "species\nlion\ntiger\n", "sources/species.csv": SIX})
    save(folder / "deck.toml", 'list = "sources/species.csv"\n')
    deckbuilder.build(folder / "sources/Year 9.csv", folder=folder)
    assert list(ShelfSite(folder).tiles("earlier")) == ["sources/species.csv"]


def test_a_new_decks_first_version_is_the_whole_deck(shared):
    deck = shared.make("earlier", name=shared.tiles("earlier")["sources/9A.csv"]["name"])
    [first] = read_log(deck.folder)
    assert {"deck.toml", "sources/9A.csv", "output/deck.json"} < set(first.files)
    assert sum(name.endswith(".jpg") for name in first.files) == 3
    assert len(deck.get("/api/history")["versions"]) == 1


def test_a_deck_that_took_another_lists_photographs_is_offered_without_them(shared):
    shutil.copy(shared.folder / "output/deck.backup-7.json", shared.folder / "output/deck.json")
    assert colours_on_cards(shared.open(shared.tiles()["."])) == {"Rice": "red", "Chicken": "green"}
    tile = shared.tiles("earlier")["sources/9B.csv"]
    assert tile["is_current"]
    assert colours_on_cards(shared.make("earlier", name=tile["name"])) == {"Chicken": "green"}


def test_forgetting_a_class_says_where_its_original_stays_and_touches_no_other_deck(shared):
    first, second = (
        shared.make("earlier", name=shared.tiles("earlier")[f"sources/{name}.csv"]["name"])
        for name in ("9A", "9B")
    )
    lines = first.get("/api/forget")["lines"]
    assert str(shared.folder) in lines[-1]
    first.post("/api/forget", lines=lines)
    own = shared.open(shared.tiles()["."])
    for _ in ("9B", "9A"):
        own.post("/api/forget", lines=own.get("/api/forget")["lines"])
    assert not shared.tiles("earlier") and not colours_in_folder(first)
    assert colours_on_cards(second) == {"Chicken": "green"} and second.agrees_with_a_plain_fetch()


def test_each_backup_of_a_shared_folder_opens_as_it_was(shared):
    backups = {place: each for place, each in shared.tiles("earlier").items() if not each["is_list"]}
    assert len(backups) == len(list(shared.folder.glob("output/deck.backup-*"))) > 1
    for place, tile in backups.items():
        assert shared.get(tile["pictures"][0]).startswith(b"\x89PNG")
        deck = shared.make("earlier", name=tile["name"])
        assert read_deck(deck.deck_file).cards == read_deck(shared.folder / place).cards
    deck.post("/api/title", title="Kept")
    assert deck.deck()["title"] == "Kept" and deck.get("/deck.pdf").startswith(b"%PDF")


def test_a_shared_folders_own_deck_can_be_deleted_and_its_commands_go_on(shared, run):
    assert shared.open(shared.tiles()["."]).names() == ["Maize", "Rice"]
    shared.post("/api/shelf/deleted", name="_this-folder", deleted=True)
    assert run("print", cwd=shared.folder).returncode == 0


def test_a_released_label_is_read(shelf):
    shutil.copytree(RELEASED / "shelf-1", shelf.folder, dirs_exist_ok=True)
    assert shelf.tiles()["decks/Spare"]["deleted"]
    shelf.post("/api/shelf/deleted", name="Spare", deleted=False)
    assert json.loads((shelf.folder / "decks/Spare/.shelf.json").read_bytes())["origin"]
