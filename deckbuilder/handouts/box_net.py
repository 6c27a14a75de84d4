"""A net is the tuck box laid flat, in millimetres from its top left corner, seen from the printed side.

                      tuck
    dust        dust  lid
    left  front right back  seam
    foot  base  foot  inner base

The base is glued, so that cards cannot drop out and a deep box still fits on one sheet.
"""

from typing import NamedTuple

from deckbuilder.printing.shapes import Box, Point
from deckbuilder.printing.sizes import Size

# Cards cut with scissors are never quite the same size.
CLEARANCE = 2
# A narrower side cannot be folded by hand.
LEAST_DEPTH = 8
# The thumb notch is this deep, and twice as wide.
_NOTCH = 8
_SEAM = 10
_TUCK = 13
_DUST = 14
# Flaps are this much short of their space, so that they do not bind.
_FLAP_GAP = 0.8


class Panel(NamedTuple):
    """A panel folds on its `parent`. Its print is turned clockwise by `turn`, to read on the closed box."""

    box: Box
    parent: str | None = None
    turn: int = 0


class Net(NamedTuple):
    """A net has the `width`, `height` and `depth` of the closed box, and its panels and outline laid flat."""

    width: float
    height: float
    depth: float
    panels: dict[str, Panel]
    outline: list[Point]

    @property
    def size(self) -> Size:
        return Size(max(x for x, _ in self.outline), max(y for _, y in self.outline))

    @property
    def folds(self) -> list[tuple[Point, Point]]:
        return [
            shared_edge(box, self.panels[parent].box) for box, parent, _ in self.panels.values() if parent
        ]


def box_net(card: Size, cards: int, thickness: float) -> Net:
    width, height = card.width + CLEARANCE, card.height + CLEARANCE
    depth = max(LEAST_DEPTH, cards * thickness + CLEARANCE)
    dust, seam = min(_DUST, depth), min(_SEAM, depth - _FLAP_GAP)
    left = Box(0, _TUCK + depth, depth, height)
    front = left._replace(x=left.right, width=width)
    right = left._replace(x=front.right)
    back = front._replace(x=right.right)
    panels = {
        "front": Panel(front),
        "left": Panel(left, "front", 90),
        "right": Panel(right, "front", 90),
        "back": Panel(back, "right"),
        "seam": Panel(back._replace(x=back.right, width=seam), "back", 90),
        "lid": Panel(back._replace(y=_TUCK, height=depth), "back", 180),
        "tuck": Panel(back._replace(y=0, height=_TUCK), "lid", 180),
        "left_dust": Panel(left._replace(y=left.y - dust, height=dust), "left"),
        "right_dust": Panel(right._replace(y=right.y - dust, height=dust), "right"),
        "left_foot": Panel(left._replace(y=left.bottom, height=dust), "left"),
        "right_foot": Panel(right._replace(y=right.bottom, height=dust), "right"),
        "base": Panel(front._replace(y=front.bottom, height=depth), "front"),
        "inner_base": Panel(back._replace(y=back.bottom, height=depth - _FLAP_GAP), "back"),
    }
    return Net(width, height, depth, panels, _outline({name: panel.box for name, panel in panels.items()}))


def shared_edge(a: Box, b: Box) -> tuple[Point, Point]:
    return (max(a.x, b.x), max(a.y, b.y)), (min(a.right, b.right), min(a.bottom, b.bottom))


def _outline(boxes: dict[str, Box]) -> list[Point]:
    """Return the one line to cut, clockwise from the top of the left side."""
    front, lid, tuck, seam, base = (boxes[name] for name in ("front", "lid", "tuck", "seam", "base"))
    notch = Box(front.centre[0] - _NOTCH, front.y, 2 * _NOTCH, _NOTCH)
    points = [
        *_tapered(boxes["left_dust"], up=True),
        *reversed(_tapered(notch, up=False)),
        *_tapered(boxes["right_dust"], up=True),
        (lid.x, lid.y),
        *_tapered(tuck.inset(_FLAP_GAP, 0), up=True),
        (lid.right, lid.y),
        (seam.x, seam.y),
        (seam.right, seam.y + 4),
        (seam.right, seam.bottom - 4),
        *_tapered(boxes["inner_base"], up=False),
        *_tapered(boxes["right_foot"], up=False),
        (base.right, base.bottom),
        (base.x, base.bottom),
        *_tapered(boxes["left_foot"], up=False),
    ]
    return [*points, points[0]]


def _tapered(flap: Box, *, up: bool) -> list[Point]:
    taper = min(2.5, flap.width / 5)
    root, tip = (flap.bottom, flap.y) if up else (flap.y, flap.bottom)
    corners = [(flap.x, root), (flap.x + taper, tip), (flap.right - taper, tip), (flap.right, root)]
    return corners if up else corners[::-1]
