"""A template's own fonts, of every kind. Each test font has one letter, an I, which is a plain bar."""

import io

import pypdf
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image, ImageChops

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.printing.pdf.fonts import own_font
from deckbuilder.printing.pdf.pixels import page_png
from deckbuilder.printing.shapes import POINT, Text
from tests.printing.reading import one_page

GLYPHS = [".notdef", "I"]


def bar(pen):
    pen.moveTo((100, 0))
    for corner in ((100, 700), (200, 700), (200, 0)):
        pen.lineTo(corner)
    pen.closePath()
    return pen


def write_font(path, *, variable=False, rights=0):
    """The bar is 100 units thick. In the variable font it is as thick as the weight, which starts at 100."""
    builder = FontBuilder(1000, isTTF=variable)
    builder.setupGlyphOrder(GLYPHS)
    builder.setupCharacterMap({ord("I"): "I"})
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars"})
    if variable:
        builder.setupGlyf({name: bar(TTGlyphPen(None)).glyph() for name in GLYPHS})
        builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
        # The four corners, then the four points that give the glyph its room.
        moves = [(800 * moved, 0) for moved in (0, 0, 1, 1, 0, 1, 0, 0)]
        builder.setupGvar({"I": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    else:
        outlines = {name: bar(T2CharStringPen(300, None)).getCharString() for name in GLYPHS}
        builder.setupCFF("Bars", {}, outlines, {})
    builder.setupHorizontalMetrics(dict.fromkeys(GLYPHS, (300, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupOS2(fsType=rights)
    builder.setupPost()
    builder.save(path)
    return path


def printed(font, text):
    return one_page(20, 10, [Text(0, 9, text, font, 10 / POINT, "#000000")])


@pytest.mark.parametrize(
    ("variable", "style", "thickness"),
    [(False, "regular", 100), (True, "regular", 400), (True, "medium", 500), (True, "bold", 700)],
)
def test_opentype_and_variable_fonts_print_at_their_weight(tmp_path, variable, style, thickness):
    font = own_font(write_font(tmp_path / "bars.otf", variable=variable), style)
    page = Image.open(io.BytesIO(page_png(printed(font, "I"), 0, (2000, 1000))))
    assert ImageChops.invert(page).getbbox() == pytest.approx((100, 200, 100 + thickness, 900), abs=2)
    assert font.ems("I") == pytest.approx((200 + thickness) / 1000)


def test_a_converted_font_stays_text_and_gives_the_same_bytes(tmp_path):
    font = own_font(write_font(tmp_path / "bars.otf"), "regular")
    assert pypdf.PdfReader(io.BytesIO(printed(font, "Ié"))).pages[0].extract_text() == "Ié"
    assert printed(font, "Ié") == printed(font, "Ié")


def test_an_emoji_that_the_font_lacks_is_still_text(tmp_path):
    font = own_font(write_font(tmp_path / "bars.otf"), "regular")
    assert pypdf.PdfReader(io.BytesIO(printed(font, "I😀")), strict=True).pages[0].extract_text() == "I😀"


def test_a_font_that_forbids_embedding_or_is_cut_off_is_refused(tmp_path):
    (tmp_path / "cut.otf").write_bytes(write_font(tmp_path / "whole.otf").read_bytes()[:300])
    for path in (write_font(tmp_path / "closed.otf", rights=2), tmp_path / "cut.otf"):
        with pytest.raises(DeckbuilderError, match=f"{path.name} is not a font that can be embedded"):
            own_font(path, "regular")
