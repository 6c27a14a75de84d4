"""Class sets, reprints, calibration and the box, as the Print view asks for them."""

import io
from pathlib import Path

import pytest
from pypdf import PdfReader

from deckbuilder.core.settings import load_settings
from tests.support import page_texts
from tests.web.site import ShelfSite


def text_of(pdf):
    return "\n".join(page_texts(pdf))


def test_a_class_that_cannot_be_printed_is_told_why(site):
    assert site.get("/api/print?pupils=23&group_size=4")["sets"] == 6
    assert "from 1 to 8" in site.get("/api/print?pupils=23&group_size=0")["fault"]
    assert "Pupils in the class" in site.get("/api/print?pupils=many&group_size=4")["fault"]
    assert "1 to 60 decks" in site.get("/api/print?pupils=200&group_size=2")["fault"]


def test_a_calibration_reaches_her_other_decks_and_her_next_one(folder):
    shelf = ShelfSite(folder)
    first, second = (shelf.make("empty", title=title) for title in ("3A", "3B"))
    first.post("/api/settings", offset_x_mm="1,5", offset_y_mm="-2")
    third = shelf.make("empty", title="3C")
    for deck in (first, second, third):
        settings = load_settings(deck.folder)
        assert (settings.offset_x_mm, settings.offset_y_mm) == (1.5, -2)
    third.post("/api/settings", offset_x_mm="0")
    assert load_settings(first.folder).offset_x_mm == 0 and load_settings(first.folder).title == "3A"
    assert set(shelf.tiles()) == {"decks/3A", "decks/3B", "decks/3C"}


def test_the_test_sheet_is_in_the_pages_language_and_names_no_command(site):
    text = text_of(site.client.get("/calibration.pdf", headers={"Accept-Language": "es"}).data)
    assert "contraluz" in text and "deckbuilder" not in text and "--" not in text


def test_an_uploaded_profile_is_kept_in_the_decks_folder_and_embedded(site):
    profile = next(Path("/usr/share").glob("color/icc/ghostscript/default_cmyk.icc"), None)
    if profile is None:
        pytest.skip("Ghostscript's CMYK profile is not installed")
    site.upload("setting/cmyk", "C:\\Shop\\press.icc", profile.read_bytes())
    assert load_settings(site.folder).cmyk == "templates/press.icc"
    (intent,) = PdfReader(io.BytesIO(site.get("/deck.pdf"))).trailer["/Root"]["/OutputIntents"]
    assert intent["/DestOutputProfile"].get_data() == profile.read_bytes()
