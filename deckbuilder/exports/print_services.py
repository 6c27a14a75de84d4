"""This module exports a PNG for each face, at the size that a card printing service asks for."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import slug
from deckbuilder.exports.drawn_faces import DrawnFaces
from deckbuilder.exports.job import ExportReport, Job
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.sizes import BLEED, CARD_SIZES, Size

DPI = 300
PIXEL = 25.4 / DPI
FOLDER = "png"


class Service(NamedTuple):
    """A print service has its own size of poker card, and may publish sizes that its bleed does not give."""

    name: str
    bleed: float
    poker: Size
    published: dict[Size, tuple[int, int]]

    def card(self, wanted: Size) -> Size:
        return self.poker if wanted == CARD_SIZES["poker"] else wanted

    def pixels(self, card: Size) -> tuple[int, int]:
        width, height = (round((side + 2 * self.bleed) / PIXEL) for side in card)
        return self.published.get(card, (width, height))


# docs/exports.md says where these figures come from.
SERVICES = {
    "makeplayingcards": Service(
        "MakePlayingCards", 36 * PIXEL, CARD_SIZES["poker"], {CARD_SIZES["poker"]: (816, 1110)}
    ),
    "thegamecrafter": Service("The Game Crafter", BLEED, CARD_SIZES["us-poker"], {}),
}
DEFAULT_SERVICE = "makeplayingcards"


def find_service(name: str) -> Service:
    if name not in SERVICES:
        raise DeckbuilderError(f'There is no print service "{name}". Choose from: {", ".join(SERVICES)}.')
    return SERVICES[name]


def face_file_name(number: int, total: int, id: str) -> str:
    """Return a file name whose number keeps the deck's order, and makes it unique and never CON or NUL."""
    return f"{number:0{max(3, len(str(total)))}}-{slug(id)[:50].strip('-') or 'card'}.png"


def export(job: Job) -> ExportReport:
    service, chosen = find_service(job.service or DEFAULT_SERVICE), Design.from_settings(job.settings)
    design = replace(chosen, size=service.card(chosen.size))
    faces, (width, height) = DrawnFaces(job, design), service.pixels(design.size)

    def contents() -> Iterator[tuple[str, bytes]]:
        drawn = faces.as_pixels(chain(faces.fronts(), [faces.back]), (width, height), service.bleed)
        for number, (face, pixels) in enumerate(drawn, 1):
            name = "back.png" if face is faces.back else face_file_name(number, faces.total, face.id)
            yield f"{FOLDER}/{name}", pixels.png(DPI)

    return job.write(
        contents(),
        FOLDER,
        message("exports.faces", count=faces.total, width=width, height=height, dpi=DPI),
        message("exports.order", service=service.name, size=str(design.size)),
    )
