"""This module reads letters' outlines from the very font subsets that a PDF would embed."""

import io
from collections.abc import Sequence
from typing import Any

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont
from reportlab.pdfbase import pdfmetrics

from deckbuilder.printing.pdf.fonts import LOCK


def letter_outlines(font_name: str, letters: Sequence[str]) -> dict[str, Any]:
    """Return the font's units in an em, and each letter's advance and SVG path in those units."""
    with LOCK:
        subset = TTFont(io.BytesIO(pdfmetrics.getFont(font_name).face.makeSubset(list(map(ord, letters)))))
    # A subset's code for a letter is its place in the list. A letter without a glyph gets the empty box.
    names, glyphs, outlines = subset["cmap"].tables[0].cmap, subset.getGlyphSet(), {}
    for code, letter in enumerate(letters):
        glyph, pen = glyphs[names.get(code, ".notdef")], SVGPathPen(glyphs, "{:g}".format)
        glyph.draw(pen)
        outlines[letter] = glyph.width, pen.getCommands()
    return {"em": subset["head"].unitsPerEm, "letters": outlines}
