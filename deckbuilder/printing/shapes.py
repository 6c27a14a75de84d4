"""Faces and pages are made of shapes. Lengths are millimetres from the top left, and type sizes are points.

Faces are laid out as shapes before anything is drawn, so that their geometry can be checked as numbers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import astuple, replace

from deckbuilder.pictures.drawings import Drawing
from deckbuilder.printing.sizes import Size

if TYPE_CHECKING:
    from deckbuilder.printing.pdf.fonts import Font

POINT = 25.4 / 72
# Each alignment leaves this share of the spare width on the left.
ALIGNMENTS = {"left": 0, "centre": 0.5, "right": 1}

Colour = str
Point = tuple[float, float]


class Value(Struct, frozen=True, gc=False):
    """A value unpacks and is copied like a named tuple, but is several times quicker to make and to read."""

    def __iter__(self) -> Iterator[Any]:
        return iter(astuple(self))

    def _replace(self, **changes: Any) -> Self:
        return replace(self, **changes)


class Box(Value, frozen=True):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> list[Point]:
        return [(x, y) for x in (self.x, self.right) for y in (self.y, self.bottom)]

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def trimmed(self, *, left: float = 0, top: float = 0) -> "Box":
        return Box(self.x + left, self.y + top, self.width - left, self.height - top)

    def aligned(self, width: float, align: str) -> "Box":
        """Return a box of this width, with its left, centre or right where this one has it."""
        return Box(self.x + (self.width - width) * ALIGNMENTS[align], self.y, width, self.height)

    def shared_height(self, other: "Box") -> float:
        return min(self.bottom, other.bottom) - max(self.y, other.y)

    def overlaps(self, other: "Box") -> bool:
        return min(self.right, other.right) - max(self.x, other.x) > 0.01 and self.shared_height(other) > 0.01

    def around(self, width: float, height: float, *, cover: bool = False) -> "Box":
        """Return a centred box in these proportions, the largest that fits or the least that covers."""
        scale = (max if cover else min)(self.width / width, self.height / height)
        return self.inset((self.width - width * scale) / 2, (self.height - height * scale) / 2)


class Rect(NamedTuple):
    box: Box
    fill: Colour | None = None
    line: Colour | None = None
    line_width: float = 0.2
    radius: float = 0


class Lines(NamedTuple):
    paths: Sequence[Sequence[Point]]
    colour: Colour
    width: float
    rounded: bool = False
    dash: float = 0


class Text(Value, frozen=True):
    """A line of text is placed by the left end of its baseline. `tracking` is letter spacing in ems."""

    x: float
    y: float
    text: str
    font: "Font"
    size: float
    colour: Colour
    tracking: float = 0

    @property
    def width(self) -> float:
        return self.font.width(self.text, self.size, self.tracking)


class Bitmap(NamedTuple):
    """A bitmap is a JPEG or PNG file's bytes, stretched over the box."""

    box: Box
    content: bytes


class Vector(NamedTuple):
    """A vector is a drawing, scaled to the box."""

    box: Box
    drawing: Drawing


class Clipped(NamedTuple):
    outline: Rect
    shapes: Sequence["Shape"]


@dataclass(frozen=True, eq=False)
class Stamp:
    """A stamp is opaque art that repeats. A PDF stores it once, however often it is placed."""

    box: Box
    shapes: Sequence["Shape"]


class Group(NamedTuple):
    """A group has its own origin, about which it is scaled and turned clockwise. `clip` is not moved."""

    shapes: Sequence["Shape"]
    x: float
    y: float
    turn: int = 0
    scale: float = 1
    clip: Box | None = None


Shape = Rect | Lines | Text | Bitmap | Vector | Clipped | Stamp | Group


@dataclass
class Page:
    """A page prints enlarged by `scale`. A print shop cuts `bleed` off each of its edges."""

    size: Size
    shapes: list[Shape] = field(default_factory=list)
    scale: float = 1
    bleed: float | None = None


@dataclass
class Face:
    """A face is one side of a card, with what did not print as asked. `regions` locates each item, by key."""

    id: str
    name: str
    shapes: list[Shape] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    regions: dict[str, Box] = field(default_factory=dict)

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def report(self, *problems: str) -> None:
        for problem in problems:
            if problem not in self.problems:
                self.problems.append(problem)


def disc(
    centre: Point, radius: float, fill: Colour | None, line: Colour | None = None, line_width: float = 0.2
) -> Rect:
    x, y = centre
    return Rect(Box(x - radius, y - radius, 2 * radius, 2 * radius), fill, line, line_width, radius)
