"""Each of a card's items has a letter, a label, a figure and an arrow that points the winning way."""

from deckbuilder.core.messages import message
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.items import FIRST_PUBLICATION, Item
from deckbuilder.printing.card.design import Design, drawn_once
from deckbuilder.printing.card.fitting import Style, badge, place, text_height, tidied, write
from deckbuilder.printing.card.item_grid import ARROW_ROOM, GAP, Grid
from deckbuilder.printing.card.look import LABEL_SIZE, VALUE_SIZE, Look
from deckbuilder.printing.pdf.fonts import CAP_HEIGHT
from deckbuilder.printing.shapes import POINT, Box, Colour, Face, Lines, Point, Text, disc

UNCONFIRMED_MARK = "*"
# An arrow's corners and its direction are complex numbers, which run across and down the card.
_TRIANGLE = (0.48, -0.26 + 0.41j, -0.26 - 0.41j, 0.48)
_DIRECTIONS = {"higher": -1j, "lower": 1j, "older": -1}


def is_unconfirmed(card: SpeciesCard) -> bool:
    paper = card.first_publication
    return bool(paper and paper.date and not paper.confirmed)


def _winning_direction(item: Item) -> str:
    return "higher" if item.more_wins else "older" if item.better == "older" else "lower"


def _arrow(direction: str, centre: Point, size: float, colour: Colour) -> Lines:
    """Return a small solid triangle, made of three outlines one inside another."""
    origin, towards = complex(*centre), _DIRECTIONS[direction] * size
    outlines = (
        [origin + towards * (corner * scale - 0.08) for corner in _TRIANGLE] for scale in (1, 0.6, 0.2)
    )
    return Lines(
        [[(at.real, at.imag) for at in each] for each in outlines], colour, size * 0.14, rounded=True
    )


def add_items(face: Face, card: SpeciesCard, design: Design, look: Look) -> None:
    if "items" not in look.fields:
        return
    grid = design.grid(look)
    labels = tuple(design.language.item_label(item, [card]) for item in look.contents.items)
    _draw_labels(face, design, look, labels)
    for item, cell in zip(look.contents.items, grid.cells, strict=True):
        face.regions[item.key] = cell.ground
        lines = _write_value(face, item, card, cell.value, grid, design, look)
        if lines and is_unconfirmed(card) and item == FIRST_PUBLICATION:
            # It hangs in the padding, so that the figures stay aligned.
            last = lines[-1]
            mark = grid.value._replace(font=grid.label.font, size=max(7, last.size * 0.65))
            face.add(mark.text(last.x + last.width + 0.1, last.y - last.size * 0.05, UNCONFIRMED_MARK))


def _write_value(
    face: Face, item: Item, card: SpeciesCard, box: Box, grid: Grid, design: Design, look: Look
) -> list[Text]:
    notation, style, value = design.language.notation, grid.value, item.value(card)
    text, what = item.printed(card, notation), item.label.lower()
    # Figures have no descenders, so a low row holds them.
    if (lacking := text_height(1, style.size) + 0.01 - box.height) > 0:
        box = box.inset(0, -lacking / 2)
    if value is None:
        font, colour = design.template.fonts["italic"], look.palette["muted"]
        style = style._replace(font=font, colour=colour, size=style.least, least=VALUE_SIZE)
    elif grid.unit and not item.is_built_in:
        number, unit = notation.measure(value, item.unit)
        if unit:
            # The grid may have broken the item's own unit into two lines.
            unit = grid.units[item] if unit == item.unit else unit
            return _write_with_small_unit(face, what, number, style, unit, grid.unit, box)
    return write(face, what, text, style, box)


def _write_with_small_unit(
    face: Face, what: str, number: str, style: Style, unit: str, small: Style, box: Box
) -> list[Text]:
    room = max(small.width(line) for line in unit.split("\n")) + 0.01
    room = min(room, max(1, box.width - style.width(number, style.least) - 0.81))
    left = box._replace(width=max(0.1, box.width - room - 0.8))
    lines = write(face, what, number, style._replace(align="right"), left)
    beside = box._replace(x=left.right + 0.8, width=room)
    if "\n" not in unit:
        # The unit sits on the figure's baseline.
        height = text_height(1, small.size)
        beside = beside._replace(
            y=lines[-1].y - (height + CAP_HEIGHT * small.size * POINT) / 2, height=height
        )
    write(face, "unit", unit, small._replace(least=LABEL_SIZE), beside)
    return lines


@drawn_once
def _draw_labels(face: Face, design: Design, look: Look, labels: tuple[str, ...]) -> None:
    field, grid = look.fields["items"], design.grid(look)
    ruled, solid = field.spec.ruled, bool(field.fill or field.spec.ruled)
    for item, label, cell in zip(look.contents.items, labels, grid.cells, strict=True):
        ground = cell.ground
        if ruled:
            y = ground.bottom + GAP / 2
            face.add(
                Lines([((ground.x, y), (ground.right - 0.8, y))], field.line or field.label.colour, 0.15)
            )
        else:
            face.add(*field.ground(ground, min(2.1, ground.height / 2)))
        letter = field.style._replace(colour=look.palette["on-clade" if solid else "ink"])
        centre, radius, fill = cell.badge.centre, cell.badge.height / 2, look.palette["clade"]
        circle = disc(centre, radius, fill) if solid else disc(centre, radius - 0.1, None, letter.colour)
        face.add(*badge(item.letter, max(LABEL_SIZE, round(radius * 1.44 / POINT, 1)), letter, circle))
        write(face, f'label "{label}"', label, grid.label, cell.label)
        way = _winning_direction(item)
        if way != "higher" and not grid.legend:
            _draw_hint(face, design.language.text("card", way), cell.spare, design, look)
        centre = cell.value.right + ARROW_ROOM - 2, cell.value.centre[1]
        size = min(2.4, max(1.7, grid.value.size * 0.16))
        face.add(_arrow(way, centre, size, look.palette["clade-dark"]))
    if grid.legend:
        _draw_legend(face, grid.legend, design, look)


def _draw_hint(face: Face, word: str, box: Box, design: Design, look: Look) -> None:
    """Write the legend's word beside the label, on a card with no room for the legend."""
    style = Style(design.template.fonts["italic"], LABEL_SIZE, LABEL_SIZE, look.palette["clade-dark"])
    if style.width(hint := f"({tidied(word)})") <= box.width:
        face.add(*place([hint], LABEL_SIZE, style, box))


def _draw_legend(face: Face, box: Box, design: Design, look: Look) -> None:
    """Draw a legend such as "Wins: ▲ higher ◀ older", ending over the arrows."""
    colour, size = look.palette["clade-dark"], round((box.height + 0.5) / POINT / 1.25, 1)
    ways = dict.fromkeys(map(_winning_direction, look.contents.items))
    words = {key: tidied(design.language.text("card", key)) for key in ("wins", *ways)}
    style = Style(design.template.fonts["medium"], size, LABEL_SIZE, colour)
    mark = size * POINT * 0.8
    marks = len(ways) * (mark * 2.3)
    natural = sum(map(style.width, words.values()))
    style = style._replace(
        size=max(LABEL_SIZE, min(size, size * (box.width - 1.4 - marks) / max(natural, 0.1)))
    )
    x = box.right - 1.4 - marks - sum(map(style.width, words.values()))
    if x < box.x - 0.01:
        face.report(message("misprints.key_too_long"))
        return
    for key, word in words.items():
        if key in ways:
            face.add(_arrow(key, (x + mark * 1.45, box.centre[1]), mark * 0.95, colour))
            x += mark * 2.3
        face.add(*place([word], style.size, style, box._replace(x=x)))
        x += style.width(word)
