"""These are the parts of a template, as its file gives them. schemas/template.schema.json has each key."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckbuilder.printing.shapes import Box, Colour
from deckbuilder.printing.sizes import CARD_SIZES, SAFE_MARGIN

DESIGN_AREA = Box(0, 0, *CARD_SIZES["poker"]).inset(SAFE_MARGIN)

# This variant is the wide picture with its QR code shown, for a card that has an address of its own.
OWN_QR = "own_qr"

# A paint is a colour, a name in the palette, or "none".
Paint = str


class FieldSpec(NamedTuple):
    box: Box
    font: str = "regular"
    size: float = 0
    min_size: float = 0
    colour: Paint = "ink"
    align: str = "left"
    label_font: str = "regular"
    label_size: float = 6
    label_colour: Paint = "none"
    fill: Paint = "none"
    line: Paint = "none"
    radius: float = 0
    grey: bool = False
    columns: int = 1
    grows: bool = False
    ruled: bool = False
    min_height: float = 0


class Panel(NamedTuple):
    box: Box
    fill: Paint = "none"
    line: Paint = "none"
    line_width: float = 0.2
    radius: float = 0
    helix: Paint = "none"
    circle: bool = False


class Layout(NamedTuple):
    """A layout has the panels and fields that show on one variant of the card."""

    panels: Mapping[str, Panel]
    fields: Mapping[str, FieldSpec]

    def without(self, *names: str) -> "Layout":
        return self._replace(fields={name: spec for name, spec in self.fields.items() if name not in names})


class Frame(NamedTuple):
    line: Paint
    line_width: float
    radius: float


class Back(NamedTuple):
    colour: Colour
    accent: Colour
    pattern: str
    title: bool
    set_colours: Sequence[Colour]
    picture: str | None = None
