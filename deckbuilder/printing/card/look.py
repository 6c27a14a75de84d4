"""A look is a layout made concrete: on a card of one size, in one clade's colours, for one deck."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from deckbuilder.printing.card.contents import Contents
from deckbuilder.printing.card.fitting import Style
from deckbuilder.printing.card.layout import FieldSpec
from deckbuilder.printing.shapes import Box, Colour, Rect, Shape, Stamp, Value

LABEL_SIZE = 6
TEXT_SIZE = 7
VALUE_SIZE = 10

# A logo or a QR code lies over a photograph of which it hides less than this share.
_MOST_HIDDEN = 0.12
_WIDEST_LEVEL = 21
_MOST_DOTS_IN_CIRCLE = 6
_GAP = 0.6
_MAY_SHORTEN = ("classification", "picture")


class Field(Value, frozen=True):
    """A field has a `style` for its main text, and a `label` style for the small words that go with it."""

    box: Box
    style: Style
    label: Style
    fill: Colour | None
    line: Colour | None
    spec: FieldSpec

    def ground(self, box: Box, radius: float) -> list[Shape]:
        return [Rect(box, self.fill, self.line, 0.2, radius)] if self.fill or self.line else []


@dataclass(frozen=True, eq=False)
class Look:
    palette: Mapping[str, Colour]
    fields: Mapping[str, Field]
    background: Stamp
    contents: Contents
    variant: str | None

    def grown(self, name: str, other: str) -> Field:
        """Return the field spread over the other one, which is empty, if the template allows that."""
        own = self.fields[name]
        if not own.spec.grows or other not in self.fields:
            return own
        a, b = own.box, self.fields[other].box
        top = min(a.y, b.y)
        box = a._replace(y=top, height=max(a.bottom, b.bottom) - top)
        # A name keeps its width, which may have been cut back for a logo.
        if name != "name":
            box = box._replace(x=min(a.x, b.x), width=max(a.right, b.right) - min(a.x, b.x))
        for overlay in filter(None, map(self.fields.get, ("qr", "logo"))):
            # The picture makes its own room, as that depends on what it shows.
            if name != "picture" and box.overlaps(overlay.box):
                return own
        return own._replace(box=box)


def without_overlaps(fields: dict[str, Field], contents: Contents) -> dict[str, Field]:
    """Return the fields, each cut back where a widened circle, a logo or a QR code would cover it."""
    if circle := fields.get("generation"):
        box = _level_box(circle, contents)
        fields["generation"] = circle._replace(box=box)
        if (widened := box.width - box.height) > 0.01:
            if (logo := fields.get("logo")) and logo.box.overlaps(box):
                fields["logo"] = logo._replace(box=logo.box._replace(x=max(3, logo.box.x - widened)))
            _cut_back(fields, box, ("name", "scientific_name", "clade"))
    for overlay in ("qr", "logo"):
        if overlay in fields:
            _cut_back(fields, fields[overlay].box, tuple(fields.keys() - {overlay, "qr", "generation"}))
    return fields


def covered_fields(boxes: Mapping[str, Box]) -> Iterator[tuple[str, str]]:
    """Yield the names of a logo or a QR code and of each field under it that cannot make room."""
    boxes = dict(boxes)
    for overlay in ("qr", "logo"):
        if (taken := boxes.get(overlay)) is None:
            continue
        for name, box in boxes.items():
            if name == overlay or (name == "picture" and _area(taken) < _area(box) * _MOST_HIDDEN):
                continue
            if name not in ("qr", "generation"):
                boxes[name] = clear_of(box, taken, may_shorten=name in _MAY_SHORTEN)
            if boxes[name].overlaps(taken.inset(_GAP)):
                yield overlay, name


def _level_box(field: Field, contents: Contents) -> Box:
    """Return a circle in the box's top right corner, widened to the left for many levels, or for words."""
    side = min(field.box.width, field.box.height)
    longest = max(field.style.width(level, 8) for level in contents.priority.levels)
    is_round = longest < side * 0.68 and len(contents.priority.levels) <= _MOST_DOTS_IN_CIRCLE
    width = side if is_round else max(side + 2, min(longest + 3, _WIDEST_LEVEL * side / 11.6))
    words = (word for level in contents.priority.levels for word in level.split())
    width = max(width, min(2.4 * side, max((field.style.width(w, LABEL_SIZE) for w in words), default=0) + 3))
    return Box(field.box.right - width, field.box.y, width, side)


def _cut_back(fields: dict[str, Field], taken: Box, names: tuple[str, ...]) -> None:
    for name in fields.keys() & names:
        box = fields[name].box
        if name != "picture" or _area(taken) >= _area(box) * _MOST_HIDDEN:
            clear = clear_of(box, taken, may_shorten=name in _MAY_SHORTEN)
            fields[name] = fields[name]._replace(box=clear)


def clear_of(box: Box, taken: Box, may_shorten: bool) -> Box:
    """Return the box's largest part beside or above `taken`, or all of it if too little would be left."""
    if not box.overlaps(taken):
        return box
    sides = [
        box._replace(width=taken.x - _GAP - box.x),
        box._replace(x=taken.right + _GAP, width=box.right - taken.right - _GAP),
    ]
    if may_shorten:
        sides.append(box._replace(height=taken.y - _GAP - box.y))
    return largest if _area(largest := max(sides, key=_area)) >= _area(box) / 4 else box


def _area(box: Box) -> float:
    return box.width * box.height
