"""This module fills pages with cards, and adds their cut marks and a ruler."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from deckbuilder.printing.card.colours import WHITE, legible_on
from deckbuilder.printing.card.design import BACK_BLEED, Design
from deckbuilder.printing.card.fitting import Style, write
from deckbuilder.printing.paper.imposition import EDGE, GUTTER, RULER_MARGIN, Imposition, Slot
from deckbuilder.printing.shapes import Box, Colour, Face, Group, Lines, Page, Point, Shape, Stamp

RULER_LENGTH = 50
_FRONT_BLEED = 1
_MARK_COLOUR = "#333333"
_MARK_WIDTH = 0.12
_CROSS_ARM = 1.2


def sheet_pages(
    plan: Imposition, design: Design, bleed: float | None, fronts: Sequence[Face], back: Face, caption: str
) -> Iterator[Page]:
    """Yield one sheet: a page of fronts, with their backs beside them or on the next page."""
    trimmed = plan.fronts[0].box.x if plan.layout == "single" else None
    bleed = bleed if trimmed is None else trimmed
    # Neither side may reach the fold.
    most = GUTTER / 2 - 0.4 if plan.fold else math.inf
    shapes = _in_slots(fronts, plan.fronts, min(most, _FRONT_BLEED if bleed is None else bleed))
    backs = _in_slots([back] * len(fronts), plan.backs, min(most, BACK_BLEED if bleed is None else bleed))
    if plan.fold:
        shapes, backs = shapes + backs, []
    if trimmed is None:
        shapes.append(_cut_marks(plan, len(fronts), design.template.colours["border"]))
        shapes.append(_margin_note(plan, design, caption))
    return (Page(plan.page, side, bleed=trimmed) for side in (shapes, backs) if side)


def _in_slots(faces: Sequence[Face], slots: tuple[Slot, ...], bleed: float) -> list[Shape]:
    """Return the faces placed in the first slots. Cards on a sheet touch, so only outer edges bleed."""
    filled, groups = slots[: len(faces)], list[Shape]()
    for face, (box, turned) in zip(faces, filled, strict=False):
        x, y = (box.right, box.bottom) if turned else (box.x, box.y)
        groups.append(Group(face.shapes, x, y, turn=180 * turned, clip=_with_bleed(box, filled, bleed)))
    return groups


def _margin_note(plan: Imposition, design: Design, caption: str) -> Group:
    """Return the ruler and the caption, in the top margin or else in the left one."""
    slots = plan.fronts + (plan.backs if plan.fold else ())
    top, left = min(slot.box.y for slot in slots), min(slot.box.x for slot in slots)
    is_above = top >= min(left, RULER_MARGIN)
    length = plan.page.width if is_above else plan.page.height
    note = Face("sheet", "Sheet", [ruler(14, 2)])
    style = Style(design.template.fonts["regular"], 7, 6, _MARK_COLOUR)
    write(note, "note", design.language.text("sheet", "ruler"), style, Box(16 + RULER_LENGTH, 0, 72, 2.6))
    write(note, "title", caption, style._replace(align="right"), Box(140, 0, length - 154, 2.6))
    # The note keeps to the printer's reach, and the cut marks keep to the cards, so they never meet.
    if is_above:
        return Group(note.shapes, 0, max(EDGE, top - 9))
    return Group(note.shapes, max(EDGE, left - 9), plan.page.height, turn=270)


def ruler(x: float, y: float) -> Lines:
    ticks = [((x + mm, y), (x + mm, y - (1 if mm % RULER_LENGTH else 1.8))) for mm in range(0, 51, 10)]
    return Lines([((x, y), (x + RULER_LENGTH, y)), *ticks], _MARK_COLOUR, 0.2)


@lru_cache(maxsize=8)
def _cut_marks(plan: Imposition, count: int, border: Colour) -> Stamp:
    """Return a cross at every corner, which outlives the first cut, and ticks outside the block.

    On cards with a dark border they are edged in white.
    """
    boxes = [slot.box for slot in plan.fronts[:count]]
    corners = sorted({(round(x, 3), round(y, 3)) for box in boxes for x, y in box.corners})
    xs, ys = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
    paths: list[tuple[Point, Point]] = []
    for x, y in corners:
        paths += [((x - _CROSS_ARM, y), (x + _CROSS_ARM, y)), ((x, y - _CROSS_ARM), (x, y + _CROSS_ARM))]
    reach = GUTTER / 2 if plan.fold else 4
    above, beside = (min(reach, max(2, margin - EDGE - 3.5)) for margin in (ys[0], xs[0]))
    for x in xs:
        paths += [((x, ys[0] - above), (x, ys[0])), ((x, ys[-1]), (x, ys[-1] + above))]
    for y in ys:
        paths += [((xs[0] - beside, y), (xs[0], y)), ((xs[-1], y), (xs[-1] + beside, y))]
    marks: list[Shape] = [Lines(paths, _MARK_COLOUR, _MARK_WIDTH)]
    if legible_on(border, _MARK_COLOUR) != _MARK_COLOUR:
        marks.insert(0, Lines(paths, WHITE, 4 * _MARK_WIDTH))
    if plan.fold:
        (x1, y1), (x2, y2) = plan.fold
        line = Box(x1, y1, x2 - x1, y2 - y1).inset(*((0, RULER_MARGIN) if x1 == x2 else (RULER_MARGIN, 0)))
        marks.append(Lines([((line.x, line.y), (line.right, line.bottom))], _MARK_COLOUR, 0.2, dash=1.5))
    return Stamp(Box(0, 0, *plan.page), marks)


@lru_cache(maxsize=256)
def _with_bleed(box: Box, slots: tuple[Slot, ...], bleed: float) -> Box:
    """Return the box grown on each side with no neighbour. Neighbours overlap a little, to leave no seam."""
    taken = {(round((o.x - box.x) / box.width), round((o.y - box.y) / box.height)) for o, _ in slots}
    left, top, right, bottom = (0.1 if s in taken else bleed for s in ((-1, 0), (0, -1), (1, 0), (0, 1)))
    return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)
