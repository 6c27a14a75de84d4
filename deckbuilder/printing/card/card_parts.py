"""This module draws the parts that Species, Event and Progress cards have in common."""

from pathlib import Path

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import Card, Picture
from deckbuilder.pictures.pictograms import pictogram_for
from deckbuilder.printing.card.artwork import PALE_INK, Artwork, load_artwork, pictogram_stamp
from deckbuilder.printing.card.design import Design, drawn_once
from deckbuilder.printing.card.fitting import CAPITALS_TRACKING, fit, place, text_height, write
from deckbuilder.printing.card.look import Field, Look, clear_of
from deckbuilder.printing.card.patterns import helix
from deckbuilder.printing.shapes import Box, Face, disc

# This is a third of what a printer can show.
_LEAST_DPI = 100
_LARGEST_PICTOGRAM = (37, 31)


def own_picture(face: Face, card: Card, design: Design, folder: Path) -> Artwork | None:
    if card.picture is None:
        return None
    try:
        return load_artwork(folder, card.picture.path, design.template.fonts["regular"])
    except DeckbuilderError as error:
        face.report(message("misprints.picture_unusable", reason=error))
        return None


def write_field(face: Face, look: Look, name: str, text: str, what: str = "") -> None:
    if field := look.fields.get(name):
        write(face, what or name.replace("_", " "), text, field.style, field.box)


def add_number(face: Face, look: Look, number: str) -> Box | None:
    """Write the card's number, and return its box, which a deck of thousands widens."""
    if (field := look.fields.get("number")) is None:
        return None
    width = max(field.box.width, field.style.width(number, field.style.least) + 0.01)
    write(face, "number", number, field.style, box := field.box.aligned(width, field.style.align))
    return box


@drawn_once
def add_ornament(face: Face, design: Design, look: Look, box: Box) -> None:
    """Add a pale helix, where this card has nothing to say and others do."""
    colour, (_, y) = look.palette["clade-soft"], box.centre
    radius, ends = min(2.2, box.height * 0.28), box.inset(box.width * 0.06, 0)
    turns = max(1, round(ends.width / radius / 3)) / 2
    face.add(*helix((ends.x, y), (ends.right, y), turns, radius, colour, colour, 0.4))


def add_picture(
    face: Face, card: Card, design: Design, look: Look, field: Field, artwork: Artwork | None
) -> None:
    if artwork and artwork.is_photograph:
        _add_photograph(face, artwork, field)
        return
    box = field.box
    # A photograph can spare a corner, but a drawing and its caption must show whole.
    for overlay in filter(None, map(look.fields.get, ("qr", "logo"))):
        # In a low box it moves aside, as the clade's tag lies above.
        box = clear_of(box, overlay.box, may_shorten=box.height > 0.75 * box.width)
    tag = look.fields.get("clade")
    if "qr" in look.fields and tag and tag.box.overlaps(box) and tag.box.right > box.centre[0]:
        # Beside a QR code, its top would lie under the clade's tag.
        box = box.trimmed(top=max(0, tag.box.bottom - box.y - box.height * 0.05))
    if field.fill or field.line:
        face.add(disc(box.centre, min(box.width, box.height) / 2 - 0.4, field.fill, field.line))
    room = box.inset(max(1.2, (box.width - box.height * 1.45) / 2), box.height * 0.07)
    silhouette = card.picture if card.picture and card.picture.is_silhouette else None
    if artwork and not silhouette:
        face.add(artwork.whole(room))
        return
    if artwork and silhouette:
        room = room._replace(height=_add_credit(face, silhouette, field._replace(box=box)).y - room.y)
    # Any larger, and a pictogram's outline looks clumsy.
    width, height = (side * design.scale for side in _LARGEST_PICTOGRAM)
    room = room.inset(max(0, room.width - width) / 2, max(0, room.height - min(height, room.width * 1.1)) / 2)
    colour = PALE_INK if field.spec.grey else look.palette["clade-strong"]
    if artwork:
        face.add(artwork.tinted(colour).whole(room.inset(room.height * 0.04)))
    else:
        pictogram = pictogram_for(card)
        room = room.inset(room.height * 0.06) if pictogram.is_emblem else room
        face.add(pictogram_stamp(pictogram, room, colour, field.spec.grey))


@drawn_once
def add_tag(face: Face, design: Design, look: Look, group: str) -> None:
    """Name the clade or card type in a word, since not everybody can tell the colours apart."""
    if (field := look.fields.get("clade")) is None:
        return
    word = design.language.text("clades", group).upper()
    style, box = field.style._replace(tracking=CAPITALS_TRACKING), field.box
    padding = box.height * 0.42 if field.fill or field.line else 0
    fitted = fit(word, style, box.width - 2 * padding, box.height)
    width = min(box.width, max(style.width(line, fitted.size) for line in fitted.lines) + 2 * padding + 0.01)
    pill = box.aligned(width, style.align)
    face.add(*field.ground(pill, box.height / 2))
    write(face, "clade", word, style, pill.inset(padding, 0))


def add_logo(face: Face, design: Design, look: Look) -> None:
    if (logo := design.template.logo) and (field := look.fields.get("logo")):
        plate = field.box.inset(0.4).around(logo.width, logo.height).inset(-0.4)
        face.add(*field.ground(plate, 0.8), logo.whole(plate.inset(0.4)))


def _add_photograph(face: Face, photograph: Artwork, field: Field) -> None:
    box = field.box
    face.add(photograph.covering(box, field.spec.radius))
    if min(photograph.width / box.width, photograph.height / box.height) * 25.4 < _LEAST_DPI:
        face.report(message("misprints.picture_blurred", width=photograph.width, height=photograph.height))


def _add_credit(face: Face, picture: Picture, field: Field) -> Box:
    """Write a silhouette's author and licence at the foot of the field, and return the box that they take."""
    style = field.label._replace(align="centre", size=field.label.least)
    box = field.box.inset(field.box.width * 0.03, 0.5)
    author = picture.author if picture.author and not style.font.missing(picture.author) else "PhyloPic"
    lines = [", ".join(filter(None, (author, picture.licence)))]
    if style.width(lines[0]) > box.width:
        # The credits card and the sources sheet give the whole of a name that is cut short here.
        lines = [fit(author, style, box.width, text_height(1, style.size)).lines[0], picture.licence or ""]
    height = text_height(len(lines), style.size)
    box = box._replace(y=box.bottom - height, height=height)
    face.add(*place(lines, style.size, style, box))
    return box
