"""Imposition says where cards go on paper, in millimetres from a page's top left corner."""

from dataclasses import dataclass
from typing import NamedTuple

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.printing.shapes import Box, Point
from deckbuilder.printing.sizes import BLEED, PAPERS, Size

# Home printers cannot reach the last 4 to 6 mm of a sheet.
EDGE = 6
# One pair of margins is wider, to hold the ruler.
RULER_MARGIN = 11
GUTTER = 6


class Slot(NamedTuple):
    """A slot has a card's trimmed box, and says whether the face in it is upside down."""

    box: Box
    turned: bool = False


@dataclass(frozen=True)
class Imposition:
    """An imposition has one sheet's slots. `backs[n]`, if backs print, lies behind `fronts[n]`."""

    layout: str
    page: Size
    fronts: tuple[Slot, ...]
    backs: tuple[Slot, ...]
    fold: tuple[Point, Point] | None = None


def impose(
    card: Size, paper: str, layout: str, backs: str, offset: Point = (0, 0), bleed: float = BLEED
) -> Imposition:
    if layout == "single":
        slots = (Slot(Box(bleed, bleed, *card)),)
        page = Size(card.width + 2 * bleed, card.height + 2 * bleed)
        return Imposition(layout, page, slots, () if backs == "none" else slots)
    if layout == "fold" and backs == "none":
        raise DeckbuilderError(message("printing.fold_needs_backs"))
    best = _fullest(card, paper, layout, backs, offset)
    if not best.fronts:
        larger = paper != "a3" and _fullest(card, "a3", layout, backs, offset).fronts
        fault = message("printing.card_too_large", size=str(card), paper=paper.capitalize(), layout=layout)
        raise DeckbuilderError(joined([fault, larger and message("printing.fits_a3")]))
    return best


def _fullest(card: Size, paper: str, layout: str, backs: str, offset: Point) -> Imposition:
    """Return the arrangement that holds most cards, in portrait where that does as well."""
    upright = PAPERS[paper]
    areas = [
        (page, Box(0, 0, *page).inset(*margins))
        for page in (upright, Size(upright.height, upright.width))
        for margins in ((EDGE, RULER_MARGIN), (RULER_MARGIN, EDGE))
    ]
    if layout == "fold":
        choices = [_folded(card, page, area, sideways) for page, area in areas for sideways in (True, False)]
    else:
        choices = [_duplex(card, page, area, backs, offset) for page, area in areas]
    return max(choices, key=lambda choice: len(choice.fronts))


def _duplex(card: Size, page: Size, area: Box, flip: str, offset: Point) -> Imposition:
    fronts = _grid(card, area, 0.5, 0.5)
    # The long edge of a landscape page is its top, so the two flips swap there.
    sideways = (flip == "long") == (page.height > page.width)
    backs = () if flip == "none" else tuple(_mirrored(slot, page, sideways, offset) for slot in fronts)
    return Imposition("sheet", page, fronts, backs)


def _folded(card: Size, page: Size, area: Box, sideways: bool) -> Imposition:
    x, y = area.centre
    if sideways:
        fronts = _grid(card, area._replace(width=(area.width - GUTTER) / 2), 1, 0.5)
        fold = ((x, 0.0), (x, page.height))
    else:
        fronts = _grid(card, area._replace(height=(area.height - GUTTER) / 2), 0.5, 1)
        fold = ((0.0, y), (page.width, y))
    return Imposition("fold", page, fronts, tuple(_mirrored(slot, page, sideways) for slot in fronts), fold)


def _grid(card: Size, area: Box, share_left: float, share_above: float) -> tuple[Slot, ...]:
    """Return as many touching slots as the area holds, with these shares of the spare room before them."""
    columns, rows = int(area.width // card.width), int(area.height // card.height)
    left = area.x + (area.width - columns * card.width) * share_left
    top = area.y + (area.height - rows * card.height) * share_above
    return tuple(
        Slot(Box(left + column * card.width, top + row * card.height, *card))
        for row in range(rows)
        for column in range(columns)
    )


def _mirrored(slot: Slot, page: Size, sideways: bool, offset: Point = (0, 0)) -> Slot:
    box = slot.box
    x, y = (page.width - box.right, box.y) if sideways else (box.x, page.height - box.bottom)
    return Slot(box._replace(x=x + offset[0], y=y + offset[1]), turned=not sideways)
