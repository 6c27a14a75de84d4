"""A deck's cards share one back. It has no border, so drift between a sheet's sides hardly shows."""

from deckbuilder.printing.card.colours import (
    LEGIBLE_CONTRAST,
    WHITE,
    contrast,
    deepened,
    legible_on,
    mixed,
    tint,
)
from deckbuilder.printing.card.design import Design, drawn_once
from deckbuilder.printing.card.fitting import CAPITALS_TRACKING, Style, write
from deckbuilder.printing.card.patterns import PATTERNS, helix
from deckbuilder.printing.shapes import Box, Colour, Face, Rect, Stamp, disc


def back_face(title: str, design: Design, set_number: int | None = None) -> Face:
    """Return the back. Each deck of a class set has its own number, pattern and colour."""
    back = design.template.back
    ground, pattern, lap = back.colour, back.pattern, 0
    if set_number:
        index, grounds = set_number - 1, back.set_colours
        # Once the patterns run out, they meet other colours, and their two tones change places.
        lap = index // len(PATTERNS)
        ground = grounds[index % len(grounds)]
        pattern = list(PATTERNS)[(index + lap) % len(PATTERNS)]
    ink = legible_on(ground, design.template.colours["ink"])
    whole = design.trim.inset(-design.bleed)
    face = Face("back", "The back", [Rect(whole, ground)])
    if design.template.back_picture and not set_number:
        face.add(design.template.back_picture.covering(whole))
    elif pattern in PATTERNS:
        tones = _tones(ground, ink)
        face.add(Stamp(whole, PATTERNS[pattern](design.size, *(tones[::-1] if lap % 2 else tones))))
    if back.title or set_number:
        _add_medallion(face, design, title, ground, ink, set_number)
    if logo := design.template.logo:
        width, height = design.size
        face.add(*logo.on_plate(Box(width * 0.3, height * 0.79, width * 0.4, 9 * design.scale)))
    return face


def _tones(ground: Colour, ink: Colour) -> tuple[Colour, Colour]:
    """Return a strong and a faint tone of the ground, for its pattern."""
    towards = tint(ground, 0.72) if ink == WHITE else deepened(ground, 11)
    return mixed(ground, towards, 0.42), mixed(ground, towards, 0.24)


@drawn_once
def _add_medallion(
    face: Face, design: Design, title: str, ground: Colour, ink: Colour, number: int | None
) -> None:
    accent = design.template.back.accent
    if number or contrast(accent, ground) < LEGIBLE_CONTRAST:
        accent = ink
    unit, fonts = design.scale, design.template.fonts
    x, y = centre = design.trim.centre

    def band(top: float, width: float, height: float) -> Box:
        return Box(x - width / 2 * unit, y + top * unit, width * unit, height * unit)

    face.add(
        disc(centre, 22.2 * unit, ground),
        disc(centre, 20.6 * unit, None, accent, 0.7 * unit),
        disc(centre, 19.3 * unit, None, accent, 0.2 * unit),
    )
    bold = Style(fonts["bold"], 19 * unit, 7, ink, "centre")
    if number:
        write(face, "set number", str(number), bold._replace(size=32 * unit, least=10), band(-17, 18, 11))
    else:
        ends = (x - 8.5 * unit, y - 10.6 * unit), (x + 8.5 * unit, y - 10.6 * unit)
        face.add(*helix(*ends, 1.5, 2.3 * unit, accent, mixed(accent, ground, 0.3), 0.55 * unit))
    write(face, "deck's title", design.language.deck_title(title), bold, band(-6.5, 33, 13.5))
    game = design.language.text("card", "back").upper()
    small = Style(fonts["medium"], max(6, 6.5 * unit), 6, accent, "centre", 2 * CAPITALS_TRACKING)
    write(face, "game's name", game, small, band(7.6, 21, 6.8))
