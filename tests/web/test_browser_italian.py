"""An Italian teacher goes from a typed list to a hosted game in a real Chromium, and meets no English."""

import re

import pytest

from deckbuilder.core.messages import page_phrases
from deckbuilder.deck.storage import read_deck
from deckbuilder.fairness import duels
from tests.web.pressing import button
from tests.web.site import ShelfSite
from tests.web.test_browser_paper import commonest_colour, downloaded, texts

expect = pytest.importorskip("playwright.sync_api").expect

ANSWERS = """\
il cane; 30|gatto; 4,5|l'ape; 0,0001|le galline; 2,5|il cavallo; 500|la mucca; 700|i maiali; 150|\
leone; 190|la tigre; 220|l’elefante; 5.000|girafa; 1.200|delfini; 200|lo squalo; 1.000|il polpo; 5|\
le fragole; 0,02|pomodoro; 0,1|il girasole; 1|una farfalla; 0,0005|coccinella; |Il Lupo; 40|volpe; 7|\
orso bruno; 250|pinguino; 30|tartaruga; 3|conilio; 2|unicorno; 300|la rana; 0,03|gli scoiattoli; 0,3|\
ulivo; circa 800|pesce rosso; 0,1|il criceto; 120 g|aquila; 5"""
PUPILS = [
    f"{name} {surname}"
    for surname in ("Rossi", "D'Amico", "Greco", "Conti")
    for name in ("Giulia", "Niccolò", "Sofia", "Marco", "Emma", "Luca", "Sara", "Pietro")
]
ROWS = [f"{pupil}; {answer}" for pupil, answer in zip(PUPILS, ANSWERS.split("|"), strict=True)]
TYPED = "\n".join(["Alunno; Animale o pianta; Peso (kg)", *ROWS])
ENGLISH_OR_COMMAND = re.compile(
    r"\b(the|and|of|is|to|your|with|cards?|row|not)\b|deckbuilder (host|fetch|print|pick)| --[a-z]", re.I
)


def assert_italian(*screens):
    for text in screens:
        assert not ENGLISH_OR_COMMAND.search(text.replace("The Game Crafter", "")), text


def read(page):
    assert_italian(page.locator("body").inner_text())


@pytest.fixture
def shelf(folder, monkeypatch):
    monkeypatch.setattr("deckbuilder.web.session.CLASS_PORT", 0)
    shelf = ShelfSite(folder)
    yield shelf
    shelf.session.stop_class()


def test_a_typed_list_becomes_a_fair_deck_that_is_printed_as_class_sets_and_hosted(visit, device, shelf):
    page, words = visit(shelf, locale="it-IT"), page_phrases("it")

    def press(key):
        read(page)
        page.get_by_role("button", name=words[key]).last.click()

    def open_tab(name):
        read(page)
        page.locator(f'nav a[href="#{name}"]').click()

    press("dropping.type_list")
    page.get_by_role("dialog").get_by_role("textbox").fill(TYPED)
    press("shelf.make_deck")
    page.get_by_label(words["shelf.title_label"]).fill("Terza B")
    press("dropping.make_new_deck")
    expect(page.locator(".tile")).to_have_count(30)
    expect(page.locator("#banners")).to_contain_text("«coniglio»")
    page.get_by_role("button", name=words["editing.mend_name"]).first.click()
    page.keyboard.type("coniglio\n")
    expect(page.locator(".tile")).to_have_count(31)
    for name in ("Ape domestica", "Polpo comune"):
        expect(button(page, name)).to_be_visible()

    # She asks for the fair deck first, and is reminded of her column.
    open_tab("balance")
    press("pick.from_deck")
    page.get_by_role("dialog").get_by_role("button", name="Peso").click()
    expect(page.get_by_label(words["making.unit"])).to_have_value("kg")
    press("page.save")
    expect(page.locator("#view")).to_contain_text("Peso")
    press("pick.from_deck")
    page.get_by_label(words["shelf.title_label"]).fill("Torneo")
    press("dropping.make_new_deck")
    expect(page.locator(".tile")).to_have_count(16)
    expect(page.locator("#view")).not_to_contain_text("#")
    deck = read_deck(shelf.folder / "decks" / "Torneo" / "output" / "deck.json")
    assert duels.spread(deck.species, deck) < 0.125
    assert deck.items[-1].label == "Peso" and all(card.author in PUPILS for card in deck.species)

    open_tab("design")
    page.get_by_label(re.compile("scuola: codice")).fill("8A1538")
    with page.expect_response("**/api/design"):
        page.keyboard.press("Enter")
    open_tab("print")
    page.get_by_text("Set per la classe").click()
    page.get_by_label(words["printing.pupils"]).fill("10")
    pdf = downloaded(page, page.get_by_role("link", name="Scarica il PDF"))
    printed = " ".join(texts(pdf))
    assert "#2 · 16" in printed and "Peso" in printed and "Come si gioca" in printed
    assert commonest_colour(pdf, 1) == "#8a1538"
    assert_italian(printed)
    open_tab("downloads")
    page.locator(".offers li", has_text=words["downloads.lesson_lower"]).get_by_role("button").click()
    expect(page.get_by_role("link", name="Soluzioni (pdf)")).to_be_visible()
    read(page)

    page.get_by_role("link", name=words["class.heading"]).click()
    with page.expect_popup() as opened:
        press("class.start")
    expect(page.get_by_role("link", name=words["class.show_board"])).to_be_visible()
    board, running = opened.value, shelf.get("/api/class")["running"]
    pupil = device(running["address"], locale="it-IT", width=420)
    pupil.get_by_label("Codice").fill(running["code"])
    pupil.get_by_label("Il tuo nome").fill("Niccolò")
    button(pupil, "Entra").click()
    button(board, "Avvia tutti i tavoli").click()
    pupil.locator("button[data-main]").first.click()
    expect(pupil.locator("body")).to_contain_text("Mano 2")
    for screen in (page, board, pupil):
        read(screen)
