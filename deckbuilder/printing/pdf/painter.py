"""This module turns pages of shapes into PDF streams. It writes nothing, so any process can paint a page."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from reportlab.lib.rl_accel import escapePDF

from deckbuilder.printing.pdf import operators
from deckbuilder.printing.pdf.fonts import Font, encoded
from deckbuilder.printing.pdf.inks import SOLID_BLACK, Press, paint
from deckbuilder.printing.pdf.streams import Stream, compressed, picture_streams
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

# reportlab makes the dictionary of fonts the first object of every file.
_FONTS = "/Font 1 0 R"
# In this graphics state, a fill leaves alone the plates that it puts no ink on.
_OVERPRINT = "/ExtGState<</Overprint<</op true/OPM 1>>>>"

# A page or a form names each stream that it shows by its place in this, which maps hashes to places.
_Shown = dict[int, int]


class PaintedPage(NamedTuple):
    """A painted page has `entries` and `uses` as a stream has. It brings the streams that are new."""

    entries: str
    uses: tuple[int, ...]
    streams: dict[int, Stream]
    # These are the letters that the painter has used so far, by the name of their font.
    letters: dict[str, set[str]]


class Painter:
    """A painter paints pages for one PDF, in the press's inks if it has one."""

    def __init__(self, press: Press | None) -> None:
        self._press = press
        # This holds the hash of the stream that each stamp and picture became.
        self._painted: dict[Stamp | int, int] = {}
        self._new_streams: dict[int, Stream] = {}
        self._letters: dict[str, set[str]] = defaultdict(set)
        self._text_operators = lru_cache(maxsize=4096)(self._show_text)

    def paint(self, page: Page) -> PaintedPage:
        paper = Box(0, 0, *(side * page.scale / POINT for side in page.size))
        entries = f"/MediaBox{_rectangle(paper)}"
        if page.bleed is not None or self._press:
            trim = paper.inset((page.bleed or 0) / POINT)
            entries += f"/BleedBox{_rectangle(paper)}/TrimBox{_rectangle(trim)}"
        # Shapes are in millimetres from the top, where PDF counts points from the bottom.
        unit, shown = page.scale / POINT, _Shown()
        content = self._within(f"{unit:.6f} 0 0 {-unit:.6f} 0 {paper.height:.4f} cm", page.shapes, shown)
        uses = self._add(compressed("", content.encode())), *shown
        streams, self._new_streams = self._new_streams, {}
        return PaintedPage(f"{entries}/Contents %d 0 R{self._resources(shown)}", uses, streams, self._letters)

    def _within(self, state: str, shapes: Iterable[Shape], shown: _Shown) -> str:
        """Return the shapes' operators, under a transformation or a clipping path that ends with them."""
        return "\n".join([f"q {state}", *[self._operators(shape, shown) for shape in shapes], "Q"])

    def _operators(self, shape: Shape, shown: _Shown) -> str:
        if isinstance(shape, Text):
            return self._text(shape)
        if isinstance(shape, Stamp):
            return _show(self._stamp(shape), shown)
        if isinstance(shape, Lines):
            return operators.lines(shape, self._press)
        if isinstance(shape, Rect):
            return operators.rect(shape, self._press)
        if isinstance(shape, Clipped):
            return self._within(operators.clip(shape.outline.box, shape.outline.radius), shape.shapes, shown)
        if isinstance(shape, Group):
            placement = operators.placement(shape.x, shape.y, shape.turn, shape.scale, shape.clip)
            return self._within(placement, shape.shapes, shown)
        if isinstance(shape, Bitmap):
            return (
                f"q {operators.picture_placement(shape.box)} {_show(self._picture(shape.content), shown)} Q"
            )
        return operators.vector(shape, self._press)

    def _text(self, text: Text) -> str:
        # This is several times quicker than a reportlab text object, which does the same.
        shown = self._text_operators(text.text, text.font, text.size)
        colour = paint(text.colour, self._press, fine=True)
        letters = (
            f"BT {colour} {text.tracking * text.size:.2f} Tc "
            f".352778 0 0 -.352778 {text.x:.2f} {text.y:.2f} Tm{shown} ET"
        )
        # Cut out of a coloured ground, black letters would get a white edge wherever a plate slips.
        return f"q /Overprint gs {letters} Q" if colour == SOLID_BLACK else letters

    def _show_text(self, text: str, font: Font, size: float) -> str:
        """Return the operators that show the text, and note its letters for the fonts' subsets."""
        shown = ""
        for name, run in font.runs(text.replace("\xa0", " ")):
            self._letters[name].update(run)
            for block, codes in encoded(run):
                shown += f"/{name}+{block} {size:.2f} Tf({escapePDF(codes)})Tj"
        return shown

    def _stamp(self, stamp: Stamp) -> int:
        if stamp not in self._painted:
            content = self._within("", stamp.shapes, shown := _Shown())
            entries = f"/Type/XObject/Subtype/Form/BBox{_rectangle(stamp.box)}{self._resources(shown)}"
            self._painted[stamp] = self._add(compressed(entries, content.encode(), tuple(shown)))
        return self._painted[stamp]

    def _picture(self, content: bytes) -> int:
        # The key is not the content itself, which would stay in memory.
        if hash(content) not in self._painted:
            keys = [self._add(stream) for stream in picture_streams(content, self._press)]
            self._painted[hash(content)] = keys[-1]
        return self._painted[hash(content)]

    def _add(self, stream: Stream) -> int:
        self._new_streams[key := hash(stream)] = stream
        return key

    def _resources(self, shown: _Shown) -> str:
        objects = "".join(f"/X{place} %d 0 R" for place in shown.values())
        return f"/Resources<<{_FONTS}{_OVERPRINT if self._press else ''}/XObject<<{objects}>>>>"


def _show(key: int, shown: _Shown) -> str:
    """Return the operator that draws a form or a picture, and add it to those that are shown."""
    return f"/X{shown.setdefault(key, len(shown))} Do"


def _rectangle(box: Box) -> str:
    return f"[{box.x:.4f} {box.y:.4f} {box.right:.4f} {box.bottom:.4f}]"
