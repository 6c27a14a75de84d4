"""The calibration sheet measures how far a printer's second side drifts from its first."""

from pathlib import Path
from typing import NamedTuple

from deckbuilder.core.settings import Settings
from deckbuilder.history.generated import write_generated
from deckbuilder.printing.card.colours import BLACK
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.fitting import Style, place, write
from deckbuilder.printing.paper.imposition import impose
from deckbuilder.printing.paper.sheets import ruler
from deckbuilder.printing.pdf.pdf_file import pdf_bytes
from deckbuilder.printing.shapes import Box, Face, Lines, Page, Point, disc
from deckbuilder.printing.sizes import Size, local_paper

# The scales reach as far as deck.toml lets the backs be moved.
REACH = 15
# The scales stand away from the centre, where each is crossed by one line only.
_SCALE_DISTANCE = 32


class ScaleNames(NamedTuple):
    """These are the names of the two scales, and an example of how to give their readings."""

    right: str
    down: str
    example: str


FOR_THE_COMMAND = ScaleNames("--right", "--down", "deckbuilder calibrate --right 1.5 --down -0.5")
FOR_THE_PAGE = ScaleNames("A", "B", "A = 2, B = -1")


def print_calibration(settings: Settings) -> Path:
    path = settings.out_folder / "calibration.pdf"
    write_generated(path, calibration_pdf(settings, FOR_THE_COMMAND))
    return path


def calibration_pdf(settings: Settings, names: ScaleNames) -> bytes:
    """Return the sheet, turned as the cards' sheets are, since drift depends on how paper is fed."""
    design = Design.from_settings(settings)
    page = impose(design.size, settings.paper or local_paper(), "sheet", "long").page
    sides = _front(page, design, settings), _back(page, design, settings, names)
    title = design.language.text("calibration", "title")
    return pdf_bytes(title, [Page(page, side.shapes) for side in sides], design.language.code)


def _front(page: Size, design: Design, settings: Settings) -> Face:
    language = design.language
    edge = language.text("calibration", "short_edge" if settings.backs == "short" else "long_edge")
    face = _page_with(language.text("calibration", "front", edge=edge), page, design)
    x, y = page.width / 2, page.height / 2
    face.add(Lines([((x - 45, y), (x + 45, y)), ((x, y - 45), (x, y + 45))], BLACK, 0.35))
    face.add(ruler(20, page.height - 20))
    note = Style(design.template.fonts["regular"], 9, 7)
    write(face, "note", language.text("sheet", "ruler"), note, Box(73, page.height - 23, 110, 5))
    return face


def _back(page: Size, design: Design, settings: Settings, names: ScaleNames) -> Face:
    face = _page_with(design.language.text("calibration", "back", command=names.example), page, design)
    x, y = page.width / 2, page.height / 2
    figures = Style(design.template.fonts["regular"], 7, 7, BLACK, "centre")
    ticks: list[tuple[Point, Point]] = []
    for mm in range(-REACH, REACH + 1):
        length = 3 if mm % 5 else 5
        ticks.append(((x + mm, y - _SCALE_DISTANCE), (x + mm, y - _SCALE_DISTANCE - length)))
        ticks.append(((x + _SCALE_DISTANCE, y + mm), (x + _SCALE_DISTANCE + length, y + mm)))
        if mm % 5 == 0:
            face.add(*place([str(mm)], 7, figures, Box(x + mm - 3, y - _SCALE_DISTANCE - 8.5, 6, 3)))
            face.add(*place([str(mm)], 7, figures, Box(x + _SCALE_DISTANCE + 5, y + mm - 1.5, 6, 3)))
    face.add(Lines(ticks, BLACK, 0.15))
    name = Style(design.template.fonts["bold"], 11, 11, BLACK, "centre")
    face.add(*place([names.right], 11, name, Box(x - 15, y - _SCALE_DISTANCE - 16, 30, 6)))
    face.add(*place([names.down], 11, name, Box(x + _SCALE_DISTANCE + 12, y - 3, 18, 6)))
    face.add(disc((x + settings.offset_x_mm, y + settings.offset_y_mm), 2, None, BLACK, 0.25))
    return face


def _page_with(instructions: str, page: Size, design: Design) -> Face:
    face, fonts = Face("calibration", "Calibration"), design.template.fonts
    title = design.language.text("calibration", "title")
    write(face, "title", title, Style(fonts["bold"], 18, 12), Box(20, 12, page.width - 40, 9))
    box = Box(20, 24, page.width - 40, page.height / 2 - 74)
    write(face, "instructions", instructions, Style(fonts["regular"], 12, 8), box, top=True)
    return face
