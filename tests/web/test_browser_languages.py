"""The page in another language than English.

Each tab of a deck is read by itself. To check another screen, open it in one of these tests and `read` it.
"""

import pytest

from deckbuilder.catalogue import load_catalogue
from deckbuilder.core.messages import page_phrases
from deckbuilder.core.settings import load_settings
from tests.web import pseudo_language
from tests.web.pseudo_language import CODE, Reader
from tests.web.site import ShelfSite, photograph
from tests.web.test_browser_hurried import drop

expect = pytest.importorskip("playwright.sync_api").expect

SPECIES = ("Homo sapiens", "Zea mays", "Panthera tigris", "Danaus plexippus", "Naja naja", "Gallus gallus")
CLASS_LIST = "author,species,genome_size,colore\n" + "".join(
    f"Ana {number},{name},{number * 900},rosso\n" for number, name in enumerate((*SPECIES, "Qqq zzz"), 1)
)


@pytest.fixture
def reader(visit, folder, tmp_path, monkeypatch):
    """An empty shelf in the pseudo-language. The test fails if any screen that it reads has English."""
    pseudo_language.install(tmp_path / "languages", monkeypatch)
    page = visit(ShelfSite(folder))
    with page.expect_navigation():
        page.select_option("#language", CODE)
    cards = [load_catalogue().find(name)[0].card for name in (*SPECIES, "koala")]
    latin = [name for card in cards for name in (card.scientific_name, *card.ancestry)]
    sources = [each.name for card in cards for key, each in card.sources.items() if key != "generation"]
    reader = Reader(page, " ".join([CLASS_LIST, "Classe", folder.name, *latin]), sources)
    yield reader
    assert not reader.english, "\n".join(f"{screen}: {text}" for text, screen in reader.english.items())


def drop_class_list(reader):
    page = reader.page
    drop(page.locator(".drop-zone"), {"Classe.csv": CLASS_LIST.encode(), "Qqq.jpg": photograph()})
    expect(page.locator("#question")).to_be_visible()
    reader.read("the new deck's title")
    page.keyboard.press("Enter")
    expect(page.locator(".tile")).to_have_count(len(SPECIES))


def test_the_shelf_has_no_english(reader):
    page = reader.page
    expect(page.locator(".drop-zone")).to_be_visible()
    reader.read("the empty shelf")
    drop(page.locator("main"), {"Qqq.exe": b""})
    reader.read("a refused file")
    reader.button("pick.from_group").click()
    reader.read("a deck from a group")
    page.keyboard.press("Escape")
    reader.button("shelf.empty_deck").click()
    page.keyboard.type("Classe\n")
    expect(reader.button("cards.add_species")).to_be_visible()
    reader.read("an empty deck")
    page.goto("/")
    reader.button("shelf.copy").click()
    reader.read("the shelf")
    reader.button("page.cancel").click()
    reader.button("shelf.delete").click()
    reader.read("a deleted deck")


def test_the_cards_and_their_dialogs_have_no_english(reader):
    page = reader.page
    drop_class_list(reader)
    reader.read("cards")
    for number in range(len(SPECIES)):
        page.locator(".tile").nth(number).click()
        reader.read("a card")
        page.keyboard.press("Escape")
    page.locator(".tile").first.click()
    page.locator('[data-key="change genome_size"]').click()
    for typed in ("qqq", "3000"):
        page.locator('[data-key="typing genome_size"]').fill(typed)
        page.keyboard.press("Enter")
        reader.read("an edit")
    reader.button("editing.remove_from_deck").click()
    reader.read("a removal")
    reader.button("editing.yes_remove").click()
    # The dialog has a button of its own whose name starts with the same word.
    page.locator("dialog[open]").wait_for(state="detached")
    reader.button("page.undo").click()
    reader.read("undo")
    reader.button("cards.add_species").click()
    page.keyboard.type("koala\n")
    expect(page.locator(".hits li").first).to_be_visible()
    reader.read("a search")
    page.keyboard.press("Escape")
    page.goto(page.url.partition("#")[0] + "#history")
    reader.read("history")


def test_no_tab_has_english(reader):
    drop_class_list(reader)
    for tab in reader.page.locator('nav a[href^="#"]').all():
        tab.click()
        reader.read(tab.get_attribute("href"))


def test_the_rarer_choices_have_no_english(reader):
    drop_class_list(reader)
    reader.page.locator('a[href="#options"]').click()
    reader.read("options")
    for key in ("making.items", "making.columns", "making.add_event"):
        reader.button(key).click()
        reader.read(key)
        reader.page.keyboard.press("Escape")


def test_a_class_is_forgotten_with_no_english(reader):
    drop_class_list(reader)
    reader.page.locator('nav a[href="#review"]').click()
    reader.button("downloads.forget_class").click()
    expect(reader.page.locator("#question")).to_be_visible()
    reader.read("forgetting")
    reader.page.locator("#question .primary").click()
    expect(reader.page.locator("#banners")).to_contain_text(page_phrases(CODE)["downloads.forgotten"])


def test_the_notes_on_downloads_have_no_english(reader):
    drop_class_list(reader)
    reader.page.locator('nav a[href="#downloads"]').click()
    for key in ("lesson_lower", "box", "export_csv", "export_html", "export_scorm", "export_tts"):
        offer = reader.page.locator(".offers li", has_text=page_phrases(CODE)[f"downloads.{key}"]).first
        offer.get_by_role("button").click()
        expect(offer.locator(".made")).not_to_be_empty()
    reader.read("downloads")


def test_the_page_and_a_new_deck_follow_the_browser_until_she_chooses(folder, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setattr("deckbuilder.core.country._system_locale", str)
    shelf = ShelfSite(folder)
    shelf.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "fr-CA,fr;q=0.9,en;q=0.8"
    deck = shelf.drop("classe.txt", "citron\ntigre\n", "Classe")
    settings = load_settings(deck.folder)
    assert (settings.language, settings.region) == ("fr", "CA")
    assert deck.names() == ["Citronnier", "Tigre"]
    shelf.client.set_cookie("deckbuilder-language", "de")
    tiger = deck.card("Tiger")
    assert '<html lang="de">' in shelf.client.get("/").text
    assert tiger["clade"] == "Säugetier" and tiger["text"].startswith("Tigre")
