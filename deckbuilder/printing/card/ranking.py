"""A circle says who may overrule. It shows a card's generation, or its level in the deck's own ranking."""

from deckbuilder.deck.priority import GENERATION, Priority
from deckbuilder.printing.card.colours import legible_on, mixed
from deckbuilder.printing.card.design import Design, drawn_once
from deckbuilder.printing.card.fitting import CAPITALS_TRACKING, fit, place, text_height, tidied, write
from deckbuilder.printing.card.look import LABEL_SIZE, Look
from deckbuilder.printing.shapes import Box, Colour, Face, Rect, disc

_RIM = 0.75


def level_colours(level: str, priority: Priority, look: Look) -> tuple[Colour, Colour]:
    """Return the fill and the ink. Lower levels run from the first generation's colour to the second's."""
    palette, highest = look.palette, len(priority.levels) - 1
    if level not in priority.levels:
        fill = palette["paper"]
    elif (place := priority.levels.index(level)) == highest:
        fill = palette["generation_3"]
    else:
        fill = mixed(palette["generation_1"], palette["generation_2"], place / max(1, highest - 1))
    return fill, legible_on(fill, palette["ink"])


@drawn_once
def add_level(face: Face, design: Design, look: Look, level: str) -> None:
    field = look.fields["generation"]
    priority, box = look.contents.priority, field.box
    fill, ink = level_colours(level, priority, look)
    is_round = box.width - box.height < 0.01
    inner, radius = box.inset(_RIM), box.height / 2 if is_round else 3.2
    face.add(Rect(box, field.fill, radius=radius), Rect(inner, fill, field.line, 0.35, radius - _RIM))
    figure = field.style._replace(colour=ink, align="centre")
    label = field.label._replace(colour=ink, align="centre", tracking=CAPITALS_TRACKING)
    if priority == GENERATION:
        face.add(*place([level], figure.size, figure, box._replace(y=box.y - box.height * 0.12)))
        word = design.language.text("card", "generation").upper()
        height = 2.6 * max(1, design.scale)
        under = Box(box.x, box.y + box.height * 0.68 - height / 2, box.width, height)
        under = under.inset(box.width * 0.13, 0)
        write(face, "generation label", word, label if len(word) < 5 else label._replace(tracking=0), under)
        return
    words = inner.inset(inner.width * 0.1 if is_round else 0.7, 0)
    words = words._replace(
        y=inner.y + inner.height * (0.14 if is_round else 0.06),
        height=inner.height * (0.6 if is_round else 0.72),
    )
    name = tidied(priority.label)
    label = label._replace(size=LABEL_SIZE, least=LABEL_SIZE, tracking=0)
    largest = max(LABEL_SIZE, round(figure.size * (0.75 if is_round else 0.52), 1))
    figure = figure._replace(size=largest, least=LABEL_SIZE)
    # All the levels have one size.
    figure = figure._replace(
        size=min(fit(tidied(each), figure, words.width, words.height).size for each in priority.levels)
    )
    lines = max(len(fit(each, figure, words.width, words.height).lines) for each in priority.levels)
    # The rules card names the ranking, so a label that does not fit can be spared.
    if label.width(name) <= words.width and text_height(lines, figure.size) + 1.9 <= words.height:
        words = words._replace(height=words.height - 1.9)
        face.add(*place([name], LABEL_SIZE, label, Box(words.x, words.bottom, words.width, 1.7)))
    write(face, "level", level, figure, words)
    _add_dots(face, level, priority, inner, ink, is_round)


def _add_dots(face: Face, level: str, priority: Priority, box: Box, ink: Colour, is_round: bool) -> None:
    """Add a dot for each level, filled up to this one, so that nobody need learn the order."""
    count = len(priority.levels)
    reached = priority.levels.index(level) + 1 if level in priority.levels else 0
    pitch = min(1.45, box.width * (0.54 if is_round else 0.8) / count)
    y = box.y + box.height * (0.82 if is_round else 0.865)
    for index in range(count):
        centre = box.centre[0] + (index - (count - 1) / 2) * pitch, y
        face.add(disc(centre, pitch * 0.33, ink if index < reached else None, ink, 0.14))
