"""This module puts the tuck box on paper, with its artwork and the instructions for making it."""

import math
from collections.abc import Iterator

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import is_about_genomes
from deckbuilder.handouts.box_net import CLEARANCE, Net, Panel, box_net
from deckbuilder.handouts.figures import from_each_group
from deckbuilder.handouts.pages import Booklet, Handout, Pen
from deckbuilder.pictures.pictograms import pictogram_for
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.card.colours import BLACK, WHITE, legible_on, mixed
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.faces import extra_faces
from deckbuilder.printing.paper.imposition import EDGE
from deckbuilder.printing.paper.sheets import RULER_LENGTH, ruler
from deckbuilder.printing.shapes import Box, Colour, Group, Lines, Page, Rect, Shape, disc
from deckbuilder.printing.sizes import PAPERS, Size

_STEPS = ("box_print", "box_cut", "box_fold", "box_glue", "box_close")
_GLUED = ("seam", "inner_base")
_MOST_PICTURES = 9


def tuck_box(deck: Deck, design: Design, paper: str, thickness: float, bleed: float = 0) -> Handout:
    """Return the box. With a bleed it is for a print shop, and its artwork and die line have a page each."""
    cards = len(deck.cards) + len(extra_faces(deck, design))
    net, pen = box_net(design.size, cards, thickness), Pen(design)
    width, height = net.size
    sheet = Size(width + 2 * bleed, height + 2 * bleed) if bleed else _sheet_for(net, paper)
    if sheet is None:
        fault = message(
            "printing.box_too_large",
            cards=message("counts.card", count=cards),
            thickness=thickness,
            size=str(Size(round(width), round(height))),
            paper=paper.capitalize(),
        )
        raise DeckbuilderError(joined([fault, _sheet_for(net, "a3") and message("printing.fits_a3")]))
    booklet = _instructions(deck, pen, paper, net, cards, thickness)
    shapes = list(_artwork(deck, pen, net, bleed))
    artwork = Group(shapes, (sheet.width - width) / 2, (sheet.height - height) / 2)
    handout = booklet.finish(pen.picture_credit())
    # The net goes under the instructions if there is room, and else in the middle of a page before them.
    if not bleed and paper != "a3" and sheet == booklet.size and height + 6 <= booklet.room:
        booklet.add(artwork._replace(y=booklet.y + (booklet.room - height) / 2))
    else:
        handout.pages.insert(0, Page(sheet, [artwork], bleed=bleed or None))
    if bleed:
        die_line = [Lines(net.folds, BLACK, 0.2, dash=1.4), Lines([net.outline], BLACK, 0.2)]
        handout.pages.insert(1, Page(sheet, [Group(die_line, bleed, bleed)], bleed=bleed))
    return handout


def _sheet_for(net: Net, paper: str) -> Size | None:
    """Return the paper's size, upright if that holds the net, or else on its side."""
    upright = PAPERS[paper]
    for sheet in (upright, Size(upright.height, upright.width)):
        if all(needed <= side - 2 * EDGE for needed, side in zip(net.size, sheet, strict=True)):
            return sheet
    return None


def _instructions(deck: Deck, pen: Pen, paper: str, net: Net, cards: int, thickness: float) -> Booklet:
    notation = pen.language.notation
    booklet = Booklet(pen, paper, pen.words("box_title"), pen.language.deck_title(deck.title))
    inside = " × ".join(notation.number(int(side + 0.5)) for side in (net.width, net.height, net.depth))
    sheet = f"{thickness:g}".replace(".", notation.decimal)
    body = pen.style(size=9.5)
    booklet.text(pen.words("box_size", cards=cards, thickness=sheet, size=inside), body, after=2)
    for number, step in enumerate(_STEPS, 1):
        booklet.badged(str(number), pen.words(step), body)
    line = booklet.take(7)
    # The ruler must stay true where the page is enlarged.
    booklet.add(Group([ruler(0, 0)], line.x, line.y + 4.5, scale=1 / booklet.pages[-1].scale))
    note = line.trimmed(left=RULER_LENGTH + 3)
    booklet.add(*pen.fitted(pen.language.text("sheet", "ruler"), pen.style(size=8, colour="muted"), note))
    return booklet


def _artwork(deck: Deck, pen: Pen, net: Net, bleed: float) -> Iterator[Shape]:
    ground = pen.design.template.back.colour
    ink = legible_on(ground, pen.palette["ink"])
    panels = net.panels
    walls = [panels[name].box for name in ("left", "front", "right", "back", "lid", "base")]
    yield from (Rect(box.inset(-bleed), ground, ground, 0.1) for box in walls)
    # Glue holds better on bare card.
    yield from (Rect(panels[name].box, WHITE) for name in _GLUED)
    front, face = panels["front"].box, back_face(deck.title, pen.design)
    pen.report(*face.problems)
    # Only the front's top edge is cut, and so bleeds.
    yield Group(face.shapes, front.x + CLEARANCE / 2, front.y + CLEARANCE / 2, clip=front.trimmed(top=-bleed))
    yield from _back(deck, pen, panels["back"].box, ink)
    for name in ("left", "right", "lid"):
        yield _panel_text(pen, panels[name], pen.language.deck_title(deck.title), "bold", 15, ink)
    for name in _GLUED:
        yield _panel_text(pen, panels[name], pen.words("glue").upper(), "medium", 7, "muted")
    # A print shop cuts by the die line, and needs no guides.
    if not bleed:
        yield Lines(net.folds, mixed(ground, ink, 0.55), 0.2, dash=1.4)
        # The cut is black on white, so that it shows on the ground colour too.
        yield Lines([net.outline], WHITE, 0.8, rounded=True)
        yield Lines([net.outline], BLACK, 0.3, rounded=True)


def _back(deck: Deck, pen: Pen, panel: Box, ink: Colour) -> Iterator[Shape]:
    """Yield the back panel, with a few species, what the game is, and a label for the owner's name."""
    area = panel.inset(5)
    label = Box(area.x, area.bottom - 9, area.width, 9)
    blurb = Box(area.x, label.y - 15, area.width, 13.5)
    # A small deck's base is too narrow for the credit, so it goes under the pictures.
    credit = Box(panel.x + 3, blurb.y - 8.5, panel.width - 6, 8.5)
    gallery = area._replace(height=credit.y - area.y)
    distinct = {pictogram_for(card): card for card in reversed(deck.species)}
    # The pictures fill a square, so a deck with few of them shows four, or one.
    columns = math.isqrt(min(_MOST_PICTURES, len(distinct)))
    grid = gallery.around(1, 1)
    side = grid.width / max(1, columns)
    for index, card in enumerate(from_each_group(list(distinct.values())[::-1], columns**2)):
        row, column = divmod(index, columns)
        cell = Box(grid.x + column * side, grid.y + row * side, side, side)
        yield disc(cell.centre, side * 0.47, WHITE, ink)
        yield pen.pictogram(card, cell.inset(side * 0.17))
    yield from pen.fitted(pen.picture_credit(), pen.style("regular", 6, ink), credit, "centre")
    key = "box_blurb" if is_about_genomes(deck.items) else "box_blurb_own"
    words = pen.words(key, species=pen.language.notation.number(len(deck.species)))
    owner = Box(label.x + 1.8, label.y + 0.8, label.width - 3.6, 3)
    yield from pen.fitted(words, pen.style("medium", 9, ink), blurb, "centre")
    yield Rect(label, WHITE, ink, 0.2, 1.6)
    yield from pen.fitted(pen.words("box_owner"), pen.style(size=6, colour="muted"), owner)


def _panel_text(pen: Pen, panel: Panel, text: str, font: str, size: float, colour: str) -> Group:
    """Return the text in the middle of the panel, turned as the panel asks."""
    box = panel.box
    along, across = (box.height, box.width) if panel.turn == 90 else (box.width, box.height)
    room = Box(-along / 2, -across / 2, along, across).inset(4, 1.2)
    shapes = pen.fitted(text, pen.style(font, size, colour), room, "centre")
    return Group(shapes, *box.centre, turn=panel.turn)
