"""The Design and Print views in a real Chromium, with each PDF read back."""

import io

import pytest
from PIL import Image
from pypdf import PdfReader

from deckbuilder.core.settings import load_settings
from deckbuilder.printing.pdf.pixels import page_png
from tests.web.pressing import button
from tests.web.site import photograph

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def deck_pdf(page):
    return downloaded(page, page.get_by_role("link", name="Download the PDF"))


def texts(pdf):
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def commonest_colour(pdf, page):
    picture = Image.open(io.BytesIO(page_png(pdf, page, (210, 297)))).convert("RGB")
    colours = [each for each in picture.getcolors(210 * 297) if each[1] != (255, 255, 255)]
    return "#" + bytes(max(colours)[1]).hex()


def test_her_schools_colour_and_logo_print_on_class_sets_and_she_can_go_back(visit, site):
    page = visit(site, "#design", locale="en-GB")
    back = page.get_by_role("img", name="The back")
    page.get_by_label("Your school’s colour", exact=True).evaluate(
        "picker => { picker.value = '#008040'; picker.dispatchEvent(new Event('input')); }"
    )
    page.wait_for_function(
        "back => back.src.includes('008040') && back.naturalWidth", arg=back.element_handle()
    )
    assert not (site.folder / "templates").exists()
    page.get_by_label("Your school’s colour: code").fill(" 8A1538")
    page.keyboard.press("Enter")
    logo = page.get_by_role("group", name="Logo")
    logo.locator("input").set_input_files({"name": "crest.jpg", "mimeType": "", "buffer": photograph()})
    expect(logo).to_contain_text("crest.jpg")
    page.get_by_role("link", name="Print").click()
    page.get_by_text("Class sets").click()
    page.get_by_label("Pupils in a group").fill("4")
    page.get_by_label("Pupils in the class").fill("10")
    pdf = deck_pdf(page)
    assert ["#3 · 6" in text for text in texts(pdf)[::2]] == [False, False, True]
    assert commonest_colour(pdf, 1) == "#8a1538" != commonest_colour(pdf, 3)
    assert PdfReader(io.BytesIO(pdf)).pages[1].images
    page.get_by_role("link", name="Design").click()
    button(page, "Go back to the plain design").click()
    expect(page.get_by_label("Your school’s colour: code")).to_have_value("#14284b")
    assert load_settings(site.folder).template == "default"


def test_the_tabs_fit_in_one_row_on_a_tablet_with_long_names(visit, site):
    tabs = visit(site, "#design", width=768).locator("nav a")
    names = ["Karten", "Gestaltung", "Drucken", "Ausgewogenheit", "Überprüfung", "Herunterladen"]
    names += ["Verlauf", "Klasse", "Spielen"]
    tabs.evaluate_all("(tabs, names) => tabs.forEach((tab, at) => { tab.textContent = names[at]; })", names)
    boxes = [tab.bounding_box() for tab in tabs.all()]
    assert len({box["y"] for box in boxes}) == 1 and boxes[-1]["x"] + boxes[-1]["width"] <= 768


def test_a_reprint_in_a_size_of_her_own_for_a_print_shop(visit, site):
    page = visit(site, "#print")
    page.get_by_text("Only some cards").click()
    page.get_by_role("checkbox", name="Tiger").check()
    page.get_by_label("Card size").select_option(label="Something else…")
    page.keyboard.type("20x20\n")
    expect(page.get_by_text("Choose a size from 56 x 86 mm")).to_be_visible()
    page.get_by_label("For another size").fill("62 x 100")
    page.keyboard.press("Enter")
    # What lies below moves up when the box closes.
    expect(page.get_by_label("For another size")).to_be_hidden()
    page.get_by_text("For a print shop", exact=True).click()
    button(page, "Put one card on each page").click()
    page.get_by_label("Bleed").fill("2,5")
    pdf = deck_pdf(page)
    front, back = PdfReader(io.BytesIO(pdf)).pages
    assert "Panthera tigris" in front.extract_text()
    assert [round(side * 25.4 / 72, 1) for side in back.mediabox[2:]] == [67, 105]


def test_calibration_step_by_step_and_a_box_for_thick_cards(visit, site):
    page = visit(site, "#print")
    page.get_by_text("Line up the backs", exact=True).click()
    assert "A = 2" in texts(downloaded(page, page.get_by_role("link", name="Get the test sheet")))[1]
    page.get_by_label("Scale A").fill("1,5")
    page.get_by_label("Scale B").fill("-2")
    page.keyboard.press("Enter")
    expect(page.get_by_text("moved 1.5 mm right and -2 mm down")).to_be_visible()
    page.get_by_text("A box for the deck").click()
    page.get_by_label("Thickness").fill("0.8")
    assert "0.8 mm" in "".join(texts(downloaded(page, button(page, "Get it: Box"))))
