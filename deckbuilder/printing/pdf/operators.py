"""This module writes shapes in PDF's own operators, which is several times quicker than reportlab."""

from functools import lru_cache
from itertools import chain

from deckbuilder.pictures.drawings import Drawing, Figure
from deckbuilder.printing.pdf.inks import Press, paint
from deckbuilder.printing.shapes import Box, Lines, Rect, Vector

# A Bézier handle stops this share of the radius short of the corner that a quarter circle rounds.
_HANDLE = 1 - 0.5523


def lines(shape: Lines, press: Press | None) -> str:
    # Filling in all the numbers at once is the quickest way to format them.
    blanks = " ".join(["%.2f %.2f m" + " %.2f %.2f l" * (len(path) - 1) for path in shape.paths])
    paths = blanks % tuple(chain.from_iterable(chain.from_iterable(shape.paths)))
    colour = paint(shape.colour, press, stroke=True, fine=True)
    ends, dash = int(shape.rounded), shape.dash or ""
    return f"q {colour} {shape.width:.3f} w {ends} J {ends} j [{dash}] 0 d {paths} S Q"


@lru_cache(maxsize=1024)
def rect(shape: Rect, press: Press | None) -> str:
    fill = f"{paint(shape.fill, press)} " if shape.fill else ""
    line = (
        f"{paint(shape.line, press, stroke=True, fine=True)} {shape.line_width:.3f} w " if shape.line else ""
    )
    action = "B" if fill and line else "f" if fill else "S" if line else "n"
    return f"{fill}{line}{_outline(shape.box, shape.radius)} {action}"


def vector(shape: Vector, press: Press | None) -> str:
    box, area = shape.box, shape.drawing.area
    scale = box.width / area.width
    x, y = box.x - area.x * scale, box.y - area.y * scale
    return f"q {scale:.8f} 0 0 {scale:.8f} {x:.4f} {y:.4f} cm {_figures(shape.drawing, press)} Q"


@lru_cache(maxsize=256)
def clip(box: Box, radius: float = 0) -> str:
    return f"{_outline(box, radius)} W n"


@lru_cache(maxsize=256)
def placement(x: float, y: float, degrees: int, scale: float, clipped_to: Box | None) -> str:
    turn = 1j ** (degrees // 90) * scale
    matrix = f"{turn.real:f} {turn.imag:f} {-turn.imag:f} {turn.real:f} {x:.3f} {y:.3f} cm"
    return f"{clip(clipped_to)} {matrix}" if clipped_to else matrix


def picture_placement(box: Box) -> str:
    # A picture fills the unit square with its top at y = 1, and our y runs down.
    return f"{box.width:.3f} 0 0 {-box.height:.3f} {box.x:.3f} {box.bottom:.3f} cm"


@lru_cache(maxsize=64)
def _figures(drawing: Drawing, press: Press | None) -> str:
    return "\n".join(_figure(figure, press) for figure in drawing.figures)


def _figure(figure: Figure, press: Press | None) -> str:
    fill = paint(figure.fill, press) if figure.fill else ""
    stroke = paint(figure.stroke, press, stroke=True) if figure.stroke else ""
    return f"q {fill} {stroke} {figure.operators} Q"


def _outline(box: Box, radius: float) -> str:
    left, top, width, height = box
    if radius <= 0:
        return f"{left:.3f} {top:.3f} {width:.3f} {height:.3f} re"
    right, bottom = box.right, box.bottom
    r = min(radius, width / 2, height / 2)
    h = r * _HANDLE
    steps = (
        (left + r, top, "m"),
        (right - r, top, "l"),
        (right - h, top, right, top + h, right, top + r, "c"),
        (right, bottom - r, "l"),
        (right, bottom - h, right - h, bottom, right - r, bottom, "c"),
        (left + r, bottom, "l"),
        (left + h, bottom, left, bottom - h, left, bottom - r, "c"),
        (left, top + r, "l"),
        (left, top + h, left + h, top, left + r, top, "c h"),
    )
    return " ".join(part if isinstance(part, str) else f"{part:.2f}" for step in steps for part in step)
