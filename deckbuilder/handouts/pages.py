"""Handout pages follow the cards' design. They have a banner, flowing text and a footer."""

import math
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from typing import NamedTuple

from deckbuilder.core.messages import message
from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import clade_of
from deckbuilder.pictures.pictograms import pictogram_for
from deckbuilder.printing.card.artwork import PALE_INK, pictogram_stamp
from deckbuilder.printing.card.colours import mixed
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.fitting import (
    LEADING,
    Style,
    badge,
    fit,
    glyph_problems,
    place,
    sizes,
    tidied,
    wrap,
)
from deckbuilder.printing.card.patterns import helix
from deckbuilder.printing.pdf.inks import Press
from deckbuilder.printing.pdf.pdf_file import pdf_bytes
from deckbuilder.printing.shapes import POINT, Box, Clipped, Face, Group, Lines, Page, Rect, Shape, disc
from deckbuilder.printing.sizes import PAPERS, Size

MARGIN = 14
BODY_SIZE = 10
SMALLEST_SIZE = 6
_COLUMN_GAP = 7
_LARGEST_TYPE = 11
_SMALLEST_TYPE = 7
_BANNER_HEIGHT = 20
_FOOTER_HEIGHT = 5
# A heading needs this much room under it, or it starts the next page.
_UNDER_HEADING = 17.5
# The default design's rules cards are set in this size. A template that enlarges them enlarges handouts too.
_RULES_CARD_SIZE = 9
_MOST_ZOOM = 1.3
_PICTURE_DPI = 240


class Handout(NamedTuple):
    title: str
    pages: list[Page]
    problems: list[str]

    def pdf(self, language_code: str, press: Press | None = None) -> bytes:
        return pdf_bytes(self.title, self.pages, language_code, press)

    def png(self) -> bytes:
        """Return the first page as a picture."""
        # The import is late, so that only pictures load PDFium.
        from deckbuilder.printing.pdf.pixels import page_png, pixel_size

        return page_png(self.pdf("en"), 0, pixel_size(self.pages[0].size, _PICTURE_DPI), _PICTURE_DPI)


class Pen:
    """A pen has the template's fonts and colours and the language's words, and lists what failed to print."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self.language = design.language
        self.palette = design.template.palette("rules")
        self.saves_ink = design.template.saves_ink
        self.grey_pictures = design.template.grey_pictograms
        rules_text = design.template.layouts["rules_card"].fields.get("text")
        self.zoom = min(_MOST_ZOOM, max(1, rules_text.size / _RULES_CARD_SIZE)) if rules_text else 1
        self.faint = mixed(self.palette["muted"], "#ffffff", 0.6)
        self.tint = None if self.saves_ink else self.palette["clade-pale"]
        log = Face("", "")
        self.problems, self.report = log.problems, log.report

    def words(self, key: str, /, **values: object) -> str:
        return self.language.text("handouts", key, **values)

    def style(self, font: str = "regular", size: float = BODY_SIZE, colour: str = "ink") -> Style:
        size = max(SMALLEST_SIZE, size * self.zoom)
        return Style(self.design.template.fonts[font], size, SMALLEST_SIZE, self.palette.get(colour, colour))

    def lines(self, text: str, style: Style, width: float) -> list[str]:
        text = tidied(text)
        self._check_glyphs(text, style)
        return wrap(text, style.font, style.size, width) if text else []

    def fitted(self, text: str, style: Style, box: Box, align: str = "left") -> list[Shape]:
        """Return text in the middle of the box's height, shrunk if need be."""
        text, style = tidied(text), style._replace(align=align)
        if not text:
            return []
        setting = fit(text, style, box.width, box.height)
        if not setting.complete:
            self.report(message("handouts.cut_short", text=shortened(text, 40)))
        self._check_glyphs(text, style)
        return [*place(setting.lines, setting.size, style, box)]

    def pictogram(self, card: SpeciesCard, box: Box) -> Group:
        # It is drawn at one size and scaled, so that a PDF stores each picture once.
        unit = Box(0, 0, 20, 20)
        square = box.around(1, 1)
        palette = self.design.template.palette(clade_of(card))
        colour = PALE_INK if self.grey_pictures else palette["clade-strong"]
        stamp = pictogram_stamp(pictogram_for(card), unit, colour, self.grey_pictures)
        return Group([stamp], square.x, square.y, scale=square.width / unit.width)

    def species(self, card: SpeciesCard, size: float, box: Box) -> list[Shape]:
        """Return the species' pictogram, with its name beside it."""
        style = self.style("medium" if card.common_name else "italic", size)
        picture = self.pictogram(card, box._replace(width=box.height).inset(box.height / 12))
        return [picture, *self.fitted(card.name, style, box.trimmed(left=box.height + 1))]

    def card(self, face: Face, room: Box) -> Group:
        """Return the face without its bleed, as large as fits in the room."""
        box = room.around(*self.design.size)
        return Group(face.shapes, box.x, box.y, scale=box.width / self.design.size.width, clip=box)

    def _check_glyphs(self, text: str, style: Style) -> None:
        """Report missing glyphs word by word, so that a name is reported once however often it occurs."""
        for word in () if text.isascii() else text.split():
            bare = shortened(word.strip(",.:;?()"), 30)
            self.report(*glyph_problems(f'word "{bare}"', word, style.font))

    def picture_credit(self) -> str:
        return self.words("grey_picture_credit" if self.grey_pictures else "picture_credit")


class Booklet:
    """A booklet fills pages from the top. `y` is the next free line, which starts at `left`."""

    def __init__(self, pen: Pen, paper: str, title: str, subtitle: str, to_a_sheet: int = 1) -> None:
        self.pen, self.title = pen, title
        width, height = page_size(paper)
        self.size, self._scale = Size(width, height / to_a_sheet), PAPERS[paper].height / height
        self.area = Box(0, 0, *self.size).inset(MARGIN)
        self.bottom = self.area.bottom - _FOOTER_HEIGHT
        self.pages: list[Page] = []
        self.left, self.width = self.area.x, self.area.width
        self.new_page()
        self._add_banner(subtitle)

    @property
    def room(self) -> float:
        return self.bottom - self.y

    def add(self, *content: Shape) -> None:
        self.pages[-1].shapes += content

    def new_page(self) -> None:
        self.pages.append(Page(self.size, scale=self._scale))
        self.y = self.area.y

    def columns(self, count: int) -> Iterator["Booklet"]:
        """Yield a narrower booklet for each column in turn, and then carry on under the longest."""
        top, pitch = self.y, (self.width + _COLUMN_GAP) / count
        for index in range(count):
            column = copy(self)
            column.left, column.width, column.y = self.left + index * pitch, pitch - _COLUMN_GAP, top
            yield column
            self.y = max(self.y, column.y)

    def keep(self, height: float) -> None:
        """Start a new page unless this height fits here, or would not fit on a fresh page either."""
        if self.room < height <= self.bottom - self.area.y:
            self.new_page()

    def trial(self) -> "Booklet":
        """Return a copy with an endless page, on which to measure something before it is added."""
        trial = copy(self)
        trial.pages, trial.bottom = [Page(self.size)], math.inf
        return trial

    def take(self, height: float) -> Box:
        self.keep(height)
        self.y += height
        return Box(self.left, self.y - height, self.width, height)

    def height_of(self, text: str, style: Style, indent: float = 0) -> float:
        return len(self.pen.lines(text, style, self.width - indent)) * line_pitch(style)

    def text(self, text: str, style: Style, indent: float = 0, after: float = 0, spare: float = 0) -> None:
        """Add a paragraph, keeping `spare` millimetres clear on its right."""
        for line in self.pen.lines(text, style, self.width - indent - spare):
            box = self.take(line_pitch(style))
            self.add(*place([line], style.size, style, box.trimmed(left=indent)))
        self.y += after

    def heading(self, text: str) -> None:
        style = self.pen.style("bold", 12, "clade-dark")
        self.keep(3 + self.height_of(text, style) + _UNDER_HEADING)
        self.y += 3 * (self.y > self.area.y)
        self.text(text, style, after=0.4)
        self.rule(0)
        self.y += 2.1

    def rule(self, above: float, indent: float = 0) -> None:
        """Add a line across the column, with this much room above it."""
        box = self.take(above).trimmed(left=indent)
        self.add(Lines([((box.x, box.bottom), (box.right, box.bottom))], self.pen.faint, 0.25))

    def term(self, name: str, text: str, size: float, indent: float) -> None:
        """Add a paragraph with a word in bold in the margin beside it."""
        plain, bold = self.pen.style(size=size), self.pen.style("bold", size, "clade-dark")
        spare = self.width - indent + 2
        self.keep(max(self.height_of(name, bold, spare), self.height_of(text, plain, indent)))
        top = self.y
        self.text(name, bold, spare=spare)
        bottom, self.y = self.y, top
        self.text(text, plain, indent)
        self.y = max(self.y, bottom) + size * POINT * 0.35

    def bullets(self, texts: Iterable[str], size: float) -> None:
        for text in texts:
            self.term("•", text, size, indent=4)

    def badged(self, label: str, text: str, style: Style, spare: float = 0) -> None:
        """Add a paragraph behind a letter or number in a circle."""
        pen, palette = self.pen, self.pen.palette
        fill, ink = ("#ffffff", "ink") if pen.saves_ink else (palette["clade"], "on-clade")
        radius, indent = style.size * POINT * 0.68, badge_indent(style)
        self.keep(self.height_of(text, style, indent + spare))
        circle = disc(
            (self.left + radius, self.y + line_pitch(style) / 2), radius, fill, palette["clade-dark"], 0.25
        )
        self.add(
            *badge(label, max(SMALLEST_SIZE, radius * 1.2 / POINT), pen.style("bold", colour=ink), circle)
        )
        self.text(text, style, indent, after=style.size * POINT * 0.35, spare=spare)

    def finish(self, footer: str) -> Handout:
        style = self.pen.style(size=6.5, colour="muted")
        box = Box(self.area.x, self.area.bottom - 3, self.area.width, 6)
        for number, page in enumerate(self.pages, 1):
            page.shapes += self.pen.fitted(footer, style, box._replace(width=box.width - 16))
            if len(self.pages) > 1:
                page.shapes += self.pen.fitted(f"{number} / {len(self.pages)}", style, box, "right")
        return Handout(self.title, self.pages, self.pen.problems)

    def _add_banner(self, subtitle: str) -> None:
        pen, palette = self.pen, self.pen.palette
        box = self.take(_BANNER_HEIGHT)
        ink = palette["ink" if pen.saves_ink else "on-clade"]
        ground = Rect(box, None if pen.saves_ink else palette["clade"], palette["clade"], 0.3, 2.6)
        strand = ink if pen.saves_ink else pen.design.template.back.accent
        rung = mixed(strand, ground.fill or "#ffffff", 0.45)
        self.add(ground)
        if logo := pen.design.template.logo:
            self.add(*logo.on_plate(Box(box.right - 38, box.y + 3.5, 33, box.height - 7)))
        else:
            ends = (box.right - 40, box.bottom + 3), (box.right + 6, box.y + 1)
            self.add(Clipped(ground, helix(*ends, 2, 4.6, strand, rung, 0.45 if pen.saves_ink else 0.8)))
        words = Box(box.x + 6, box.y + 3, box.width - 50, 8.6)
        self.add(*pen.fitted(self.title, pen.style("bold", 20, ink), words))
        under = words._replace(y=words.bottom, height=6)
        self.add(*pen.fitted(subtitle, pen.style(size=10.5, colour=ink), under))
        self.y += 3


def page_size(paper: str) -> Size:
    """Return the size that is laid out. A3 is A4 enlarged, as a photocopier would do it."""
    return PAPERS["a4" if paper == "a3" else paper]


def on_one_page(
    design: Design,
    paper: str,
    title: str,
    subtitle: str,
    fill: Callable[[Booklet, float], None],
    to_a_sheet: int = 1,
) -> Booklet:
    """Return a booklet filled in the largest type that keeps to one page."""
    for size in sizes(_LARGEST_TYPE, _SMALLEST_TYPE):
        booklet = Booklet(Pen(design), paper, title, subtitle, to_a_sheet)
        fill(booklet, size / booklet.pen.zoom**0.5)
        if len(booklet.pages) == 1:
            return booklet
    booklet.pen.report(message("handouts.over_one_page"))
    return booklet


def line_pitch(style: Style) -> float:
    return style.size * POINT * (LEADING + 0.08)


def badge_indent(style: Style) -> float:
    return style.size * POINT * 1.95
