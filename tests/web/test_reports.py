import io
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import read_deck
from deckbuilder.fairness.balance import balance_report
from deckbuilder.fairness.wording import findings
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.faces import card_face, face_png
from tests.printing.reading import deck_pdf


def test_pictures_asked_for_at_once_are_those_of_the_pdfs_renderer(site):
    deck, design = read_deck(site.deck_file), Design.from_settings(load_settings(site.folder))
    addresses = [card["picture"] for card in site.deck()["cards"]] + site.get("/api/print")["previews"]
    with ThreadPoolExecutor(8) as pool:
        pictures = list(pool.map(lambda address: site.app.test_client().get(address).data, addresses))
    sizes = [Image.open(io.BytesIO(png)).size for png in pictures]
    for index in range(len(deck.cards)):
        assert pictures[index] == face_png(card_face(deck, index, design), design, pixels=sizes[index])
    assert [height for _, height in sizes[-2:]] == [1400, 1400]


def test_the_download_is_the_pdf_that_print_makes_with_the_same_choices(site):
    chosen = {"paper": "letter", "layout": "fold", "template": "low-ink", "language": "fr"}
    for key, value in chosen.items():
        site.post("/api/settings", **{key: value})
    settings = load_settings(site.folder)
    assert {key: getattr(settings, key) for key in chosen} == chosen
    assert site.get("/deck.pdf") == deck_pdf(read_deck(site.deck_file), settings)[0]


def test_text_that_overflows_is_flagged_on_its_card_and_before_printing(site):
    site.set_cells("Tiger", fact="Stripes. " * 100)
    assert "does not fit" in site.card("Tiger")["misprints"][0] and not site.card("Human")["misprints"]
    assert site.get("/api/print")["misprints"][0].startswith("Tiger: ")


def test_a_combination_that_does_not_fit_says_so_and_can_be_changed(site):
    (site.folder / "deck.toml").write_text('card_size = "250x350"\npaper = "a4"\n')
    site.deck()
    assert "fit" in site.get("/api/print")["fault"]
    site.post("/api/settings", card_size="poker")
    assert site.get("/api/print")["pages"] == 2


def test_the_balance_report_is_that_of_the_command(site):
    report = site.post("/api/balance", players=6)["report"]
    assert report["findings"] == list(findings(balance_report(read_deck(site.deck_file), 6)))
    assert "too few" in site.post("/api/balance", 422, players=8)["error"]
