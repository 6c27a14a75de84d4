"""This module draws ornament. A back's pattern repeats a whole number of times, so neighbours join up."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

from deckbuilder.printing.shapes import Box, Colour, Lines, Point, Shape
from deckbuilder.printing.sizes import Size

_STEPS_A_TURN = 36
_RUNGS_A_TURN = 10
_MOST_BLEED = 10


def helix(
    start: Point, end: Point, turns: float, radius: float, strand: Colour, rung: Colour, weight: float
) -> list[Shape]:
    """Return a double helix seen from the side, with its strands crossing at `start`."""
    origin = complex(*start)
    along = complex(*end) - origin
    across = along / abs(along) * 1j * radius

    def at(turn: float, side: float) -> Point:
        point = origin + along * turn / turns + across * side * math.sin(turn * math.tau)
        return point.real, point.imag

    steps = round(turns * _STEPS_A_TURN)
    strands = [[at(turns * step / steps, side) for step in range(steps + 1)] for side in (1, -1)]
    rungs = [
        (at(step / _RUNGS_A_TURN, 1), at(step / _RUNGS_A_TURN, -1))
        for step in range(math.ceil(turns * _RUNGS_A_TURN))
        if step % (_RUNGS_A_TURN // 2)
    ]
    return [Lines(rungs, rung, weight * 0.75), Lines(strands, strand, weight, rounded=True)]


def _cells(card: Size, pitch: float) -> Iterator[tuple[Box, bool]]:
    """Yield the cells of a chequerboard over the card and its bleed, and whether each is a dark one."""
    columns, rows = (2 * max(1, round(side / pitch / 2)) for side in card)
    width, height = card.width / columns, card.height / rows
    beyond = math.ceil(_MOST_BLEED / min(width, height))
    for row in range(-beyond, rows + beyond):
        for column in range(-beyond, columns + beyond):
            yield Box(column * width, row * height, width, height), (row + column) % 2 == 0


@lru_cache(maxsize=8)
def _helices(card: Size, strong: Colour, faint: Colour) -> list[Shape]:
    columns, turns = round(card.width / 10.5), round(card.height / 22)
    pitch, turn = card.width / columns, card.height / turns
    shapes = []
    for column in range(-2, columns + 2):
        x, top = (column + 0.5) * pitch, -turn * (1 + column % 2 / 4)
        shapes += helix((x, top), (x, top + (turns + 2) * turn), turns + 2, pitch * 0.4, strong, faint, 0.75)
    return shapes


def _dots(card: Size, strong: Colour, faint: Colour) -> list[Shape]:
    cells = list(_cells(card, 8))
    return [
        Lines([(box.centre, box.centre) for box, dark in cells if dark == large], colour, width, rounded=True)
        for large, colour, width in ((True, strong, 5.4), (False, faint, 2.2))
    ]


def _stripes(card: Size, strong: Colour, faint: Colour) -> list[Shape]:
    cells = list(_cells(card, 7))
    return [
        Lines([((b.x, b.bottom), (b.right, b.y)) for b, dark in cells if dark == wide], colour, width, True)
        for wide, colour, width in ((True, strong, 3.2), (False, faint, 0.9))
    ]


def _chromosomes(card: Size, strong: Colour, faint: Colour) -> list[Shape]:
    arms, dots = [], []
    for box, dark in _cells(card, 8):
        x, y = box.centre
        if dark:
            bend = [(0.55 + 1.35 * (abs(step) / 5) ** 1.3, step * 0.72) for step in range(-4, 6)]
            arms += [[(x + side * dx, y + dy) for dx, dy in bend] for side in (1, -1)]
        else:
            dots.append(((x, y), (x, y)))
    return [Lines(arms, strong, 1.45, rounded=True), Lines(dots, faint, 1.4, rounded=True)]


def _waves(card: Size, strong: Colour, faint: Colour) -> list[Shape]:
    crests = [
        [
            (box.x + box.width * step / 10, box.y + (1.6 if dark else -1.6) * math.sin(math.pi * step / 10))
            for step in range(11)
        ]
        for box, dark in _cells(card, 7.5)
    ]
    echoes = [[(x, y + 2) for x, y in crest] for crest in crests]
    return [Lines(echoes, faint, 0.6, rounded=True), Lines(crests, strong, 1.5, rounded=True)]


def _squares(card: Size, strong: Colour, faint: Colour) -> list[Shape]:
    bars: dict[bool, list[tuple[Point, Point]]] = {True: [], False: []}
    for box, dark in _cells(card, 8):
        (x, y), half = box.centre, 3 if dark else 1
        bars[dark].append(((x - half, y), (x + half, y)))
    return [Lines(bars[True], strong, 6), Lines(bars[False], faint, 2)]


# Class sets take them in this order.
PATTERNS: dict[str, Callable[[Size, Colour, Colour], list[Shape]]] = {
    "helix": _helices,
    "dots": _dots,
    "stripes": _stripes,
    "chromosomes": _chromosomes,
    "waves": _waves,
    "squares": _squares,
}
