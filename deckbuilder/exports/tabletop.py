"""This module exports a saved object for Tabletop Simulator, with its sheets of faces."""

import hashlib
import io
import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from deckbuilder.core.messages import message
from deckbuilder.exports.drawn_faces import DrawnFaces
from deckbuilder.exports.job import ExportReport, Job
from deckbuilder.exports.print_services import PIXEL
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.shapes import Face
from deckbuilder.printing.sizes import Size

FOLDER = "tts"
MOST_PIXELS = 4096
MOST_COLUMNS, MOST_ROWS = 10, 7
# The last cell holds the back: a sheet imported by hand shows that cell for a hidden card.
MOST_ON_A_SHEET = MOST_COLUMNS * MOST_ROWS - 1

_SAVED_OBJECT = f"{FOLDER}/deck.json"
# Face down on the table.
_TRANSFORM = {
    **{"posX": 0, "posY": 1, "posZ": 0},
    **{"rotX": 0, "rotY": 180, "rotZ": 180},
    **{"scaleX": 1, "scaleY": 1, "scaleZ": 1},
}
# The game reads [b] and the like in a name as markup.
_NO_MARKUP = str.maketrans("[]", "()")


class Grid(NamedTuple):
    columns: int
    rows: int
    cell: tuple[int, int]

    def corner(self, index: int) -> tuple[int, int]:
        row, column = divmod(index, self.columns)
        return column * self.cell[0], row * self.cell[1]


def grid_for(cards: int, size: Size) -> Grid:
    """Return the sharpest grid for the cards and a back, up to 300 dpi and at least two cells each way."""
    grids = []
    for columns in range(2, MOST_COLUMNS + 1):
        rows = max(2, -(-(cards + 1) // columns))
        if rows <= MOST_ROWS:
            scale = min(1 / PIXEL, MOST_PIXELS // columns / size.width, MOST_PIXELS // rows / size.height)
            grids.append(Grid(columns, rows, (round(size.width * scale), round(size.height * scale))))
    return max(grids, key=lambda grid: (grid.cell, -grid.columns * grid.rows))


def export(job: Job) -> ExportReport:
    return job.write(
        _contents(job, Design.from_settings(job.settings)),
        _SAVED_OBJECT,
        message("exports.tabletop"),
        message("exports.tabletop_upload"),
    )


def _contents(job: Job, design: Design) -> Iterator[tuple[str, bytes]]:
    drawn, folder = DrawnFaces(job, design), job.folder
    fronts, (width, height) = drawn.fronts(), (round(side / PIXEL) for side in design.size)
    ((_, back),) = drawn.as_pixels([drawn.back], (width, height))
    back_name, content = _named("back", back.png())
    yield back_name, content
    sheets: dict[str, Any] = {}
    cards = []
    while faces := list(islice(fronts, MOST_ON_A_SHEET)):
        number, grid = len(sheets) + 1, grid_for(len(faces), design.size)
        name, content = _named(f"sheet-{number}", _sheet(faces, drawn, grid))
        yield name, content
        sheets[str(number)] = {
            "FaceURL": _address(folder / name),
            "BackURL": _address(folder / back_name),
            "NumWidth": grid.columns,
            "NumHeight": grid.rows,
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        cards += [
            {**_object("Card", face.name), "CardID": number * 100 + cell} for cell, face in enumerate(faces)
        ]
    deck = {
        **_object("DeckCustom", job.deck.title),
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": sheets,
        "ContainedObjects": cards,
    }
    yield _SAVED_OBJECT, (json.dumps({"ObjectStates": [deck]}, indent=2) + "\n").encode()


def _object(kind: str, name: str) -> dict[str, Any]:
    return {"Name": kind, "Nickname": name.translate(_NO_MARKUP), "Transform": _TRANSFORM}


def _sheet(faces: list[Face], drawn: DrawnFaces, grid: Grid) -> bytes:
    sheet = Image.new("RGB", (grid.columns * grid.cell[0], grid.rows * grid.cell[1]), "white")
    cells = (*range(len(faces)), grid.columns * grid.rows - 1)
    for cell, (_, pixels) in zip(cells, drawn.as_pixels([*faces, drawn.back], grid.cell), strict=True):
        sheet.paste(Image.frombytes("RGB", pixels.size, pixels.rgb), grid.corner(cell))
    stream = io.BytesIO()
    sheet.save(stream, "PNG", compress_level=4)
    return stream.getvalue()


def _named(stem: str, content: bytes) -> tuple[str, bytes]:
    """Name a picture by its content, because the game keeps showing what it first saw at an address."""
    return f"{FOLDER}/{stem}-{hashlib.sha256(content).hexdigest()[:8]}.png", content


def _address(path: Path) -> str:
    """Return the whole path, with no percent signs, as the game writes one itself."""
    return "file:///" + path.resolve().as_posix().removeprefix("/")
