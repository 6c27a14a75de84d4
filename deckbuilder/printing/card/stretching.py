"""This module stretches a template's layout to fit a deck.

A template is drawn for four items. The bands that hold the items, the chromosomes and the fact take the
height that the deck needs, and the picture's band takes up the difference. Lengths are the template's own.
"""

from collections.abc import Mapping
from typing import NamedTuple

from deckbuilder.deck.items import CHROMOSOMES
from deckbuilder.printing.card.contents import Contents
from deckbuilder.printing.card.layout import DESIGN_AREA, FieldSpec, Layout
from deckbuilder.printing.shapes import Box

# A picture with no `min_height` keeps this share of the height that it was drawn with.
_LEAST_PICTURE = 0.68
# Spare room goes to the picture up to this much, then to the items.
_PICTURE_GROWTH = 5
_LINE_OF_FACT = 2.95
# Other fields keep their height.
_ELASTIC = ("picture", "classification", "items", "chromosomes", "fact")


class ItemsHeight(NamedTuple):
    """The rows can have these heights, from the bare minimum up, and the legend over them has its own."""

    floor: float
    least: float
    wanted: float
    most: float
    legend: float


class _Band(NamedTuple):
    top: float
    bottom: float
    growth: float


def stretched(layout: Layout, contents: Contents, rows: ItemsHeight, slack: float) -> Layout:
    unused = {
        "chromosomes": CHROMOSOMES not in contents.items,
        "fact": not contents.facts,
    }
    fields = dict(layout.without("author").fields)
    heights = {name: 0.0 for name in fields if unused.get(name) and _has_own_band(name, fields)}
    # The author's field serves the footer too. The card gains a line for each that its box cannot take.
    author = layout.fields.get("author")
    lines = [name for name, used in (("author", contents.authors), ("footer", contents.footers)) if used]
    gained, pitch = 0, 0.0
    if author and lines:
        is_taken = any(author.box.overlaps(field.box) for field in fields.values())
        gained, pitch = len(lines) - (not is_taken), author.box.height + 0.3
    if contents.long_fact and _has_own_band("fact", fields):
        heights["fact"] = fields["fact"].box.height + _LINE_OF_FACT
    elastic = DESIGN_AREA
    if "picture" in fields and _has_own_band("items", fields):
        elastic = fields["picture"].box
        gained = _allot_heights(fields, heights, rows, min(slack, elastic.height * 0.7), gained, pitch)
    else:
        heights.clear()
    bands = [
        _Band(fields[n].box.y, fields[n].box.bottom, h - fields[n].box.height) for n, h in heights.items()
    ]
    bands.append(_Band(elastic.y, elastic.bottom, -gained * pitch - sum(band.growth for band in bands)))
    foot = max((spec.box.bottom for spec in fields.values()), default=DESIGN_AREA.bottom)
    placed = {
        name: spec._replace(box=_moved(name, spec.box, bands))
        for name, spec in fields.items()
        if not unused.get(name) and heights.get(name) != 0
    }
    if author:
        top = max(foot - author.box.height, author.box.y) if gained else author.box.y
        for place, name in enumerate(reversed(lines)):
            # A gained line has the card's width to itself.
            full_width = DESIGN_AREA.right + DESIGN_AREA.x - 2 * author.box.x if place < gained else 0
            box = author.box._replace(y=top - place * pitch, width=max(author.box.width, full_width))
            placed[name] = author._replace(box=box)
    panels = {name: panel._replace(box=_panel_box(panel.box, bands)) for name, panel in layout.panels.items()}
    return Layout(panels, placed)


def picture_slack(layout: Layout) -> float:
    """Return how much of its height the picture can give up."""
    picture, code = layout.fields.get("picture"), layout.fields.get("qr")
    if picture is None:
        return 0
    least = picture.min_height or picture.box.height * _LEAST_PICTURE
    if code and code.box.shared_height(picture.box) > 0:
        least = max(least, code.box.height + 2)
    return max(0, picture.box.height - least)


def _allot_heights(
    fields: dict[str, FieldSpec],
    heights: dict[str, float],
    rows: ItemsHeight,
    slack: float,
    gained: int,
    pitch: float,
) -> int:
    """Fill in `heights`, giving up the least important things first. Return the lines still gained."""

    def room() -> float:
        """Return the height left for the items, if the picture keeps the one that it was drawn with."""
        freed = sum(fields[name].box.height - height for name, height in heights.items())
        return fields["items"].box.height + freed - gained * pitch

    if room() + slack < rows.least + rows.legend and _has_own_band("chromosomes", fields):
        heights["chromosomes"] = 0
    if room() + slack < rows.least + rows.legend and gained and "citation" in fields:
        del fields["citation"]
        gained -= 1
    if (short := rows.floor - room() - slack) > 0.01 and _has_own_band("fact", fields):
        left = heights.get("fact", fields["fact"].box.height) - short
        heights["fact"] = left if left >= 1.8 * _LINE_OF_FACT else 0
    generous = min(rows.most + rows.legend, room() - _PICTURE_GROWTH)
    heights["items"] = max(rows.floor, generous, min(rows.wanted + rows.legend, room() + slack))
    return gained


def _has_own_band(name: str, fields: Mapping[str, FieldSpec]) -> bool:
    others = (spec.box for other, spec in fields.items() if other != name)
    return name in fields and all(fields[name].box.shared_height(box) < 0.5 for box in others)


def _stretched_y(y: float, bands: list[_Band]) -> float:
    return y + sum(band.growth * min(1, max(0, (y - band.top) / (band.bottom - band.top))) for band in bands)


def _moved(name: str, box: Box, bands: list[_Band]) -> Box:
    picture, top, bottom = bands[-1], _stretched_y(box.y, bands), _stretched_y(box.bottom, bands)
    if name != "picture" and picture.top < box.y < (picture.top + picture.bottom) / 2:
        top = _stretched_y(picture.top, bands) + box.y - picture.top
    if name in _ELASTIC:
        return box._replace(y=top, height=max(0.1, bottom - top))
    # It keeps to the nearer edge of the picture.
    return box._replace(y=top if box.centre[1] < (picture.top + picture.bottom) / 2 else bottom - box.height)


def _panel_box(box: Box, bands: list[_Band]) -> Box:
    moved = _moved("picture", box, bands)
    return moved._replace(height=box.bottom - moved.y) if box.bottom >= DESIGN_AREA.bottom - 0.01 else moved
