"""This module draws pages of shapes into a PDF."""

import io
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Any, BinaryIO

from reportlab.lib.rl_accel import escapePDF
from reportlab.pdfbase import pdfmetrics

from deckbuilder.printing.pdf import fonts, operators
from deckbuilder.printing.pdf.inks import SOLID_BLACK, Press, paint
from deckbuilder.printing.pdf.pdf_file import OVERPRINT, PdfFile, show
from deckbuilder.printing.shapes import (
    POINT,
    Bitmap,
    Box,
    Clipped,
    Group,
    Lines,
    Page,
    Rect,
    Shape,
    Stamp,
    Text,
)


def pdf_bytes(title: str, pages: Iterable[Page], language: str = "en", press: Press | None = None) -> bytes:
    Painter(stream := io.BytesIO(), title, language, press).write(pages)
    return stream.getvalue()


class Painter:
    """A painter writes one PDF, in the press's inks if it has one. The same pages give the same bytes."""

    def __init__(self, stream: BinaryIO, title: str, language: str, press: Press | None) -> None:
        self._file = PdfFile(stream, title, language, press)
        self._press = press
        # These hold the number of the object that each stamp and picture was written as.
        self._stamps: dict[Stamp, int] = {}
        self._pictures: dict[tuple[int, int], int] = {}
        self._text_operators = lru_cache(maxsize=4096)(partial(_text_operators, self._file.document))

    def write(self, pages: Iterable[Page]) -> None:
        """Draw each page as it comes, so that a long deck is never all in memory, and end the file."""
        for page in pages:
            paper = Box(0, 0, *(side * page.scale / POINT for side in page.size))
            boxes = {"MediaBox": paper}
            if page.bleed is not None or self._press:
                boxes |= {"BleedBox": paper, "TrimBox": paper.inset((page.bleed or 0) / POINT)}
            # Shapes are in millimetres from the top, where PDF counts points from the bottom.
            unit = page.scale / POINT
            matrix = f"{unit:.6f} 0 0 {-unit:.6f} 0 {paper.height:.4f} cm"
            self._file.add_page(self._within(matrix, page.shapes), boxes)
        with fonts.LOCK:
            self._file.close()

    def _within(self, state: str, shapes: Iterable[Shape]) -> str:
        """Return the shapes' operators, under a transformation or a clipping path that ends with them."""
        return "\n".join([f"q {state}", *map(self._operators, shapes), "Q"])

    def _operators(self, shape: Shape) -> str:
        if isinstance(shape, Text):
            return self._text(shape)
        if isinstance(shape, Stamp):
            return self._stamp(shape)
        if isinstance(shape, Lines):
            return operators.lines(shape, self._press)
        if isinstance(shape, Rect):
            return operators.rect(shape, self._press)
        if isinstance(shape, Clipped):
            return self._within(operators.clip(shape.outline.box, shape.outline.radius), shape.shapes)
        if isinstance(shape, Group):
            return self._within(operators.placement(shape), shape.shapes)
        return self._bitmap(shape) if isinstance(shape, Bitmap) else operators.vector(shape, self._press)

    def _text(self, text: Text) -> str:
        # This is several times quicker than a reportlab text object, which does the same.
        shown = self._text_operators(text.text, text.font, text.size)
        colour = paint(text.colour, self._press, fine=True)
        letters = (
            f"BT {colour} {text.tracking * text.size:.2f} Tc "
            f".352778 0 0 -.352778 {text.x:.2f} {text.y:.2f} Tm{shown} ET"
        )
        # Cut out of a coloured ground, black letters would get a white edge wherever a plate slips.
        return f"q /{OVERPRINT} gs {letters} Q" if colour == SOLID_BLACK else letters

    def _stamp(self, stamp: Stamp) -> str:
        if stamp not in self._stamps:
            self._stamps[stamp] = self._file.add_form(self._within("", stamp.shapes), stamp.box)
        return show(self._stamps[stamp])

    def _bitmap(self, bitmap: Bitmap) -> str:
        box, content = bitmap
        # The key is not the content itself, which would stay in memory.
        key = len(content), hash(content)
        if key not in self._pictures:
            self._pictures[key] = self._file.add_picture(content)
        # An image fills the unit square with its top at y = 1, and our y runs down.
        matrix = f"{box.width:.3f} 0 0 {-box.height:.3f} {box.x:.3f} {box.bottom:.3f} cm"
        return f"q {matrix}{show(self._pictures[key])} Q"


def _text_operators(document: Any, text: str, font: fonts.Font, size: float) -> str:
    """Return the operators that show the text, in the codes that this document gives its letters."""
    shown = ""
    for name, run in font.runs(text):
        truetype = pdfmetrics.getFont(name)
        # The first subset has each printable ASCII letter at its own code, so those need no looking up.
        is_ascii = run.isascii() and run.isprintable()
        for subset, codes in [(0, run.encode())] if is_ascii else truetype.splitString(run, document):
            shown += f"{truetype.getSubsetInternalName(subset, document)} {size:.2f} Tf({escapePDF(codes)})Tj"
    return shown
