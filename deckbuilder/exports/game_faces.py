"""This module stores faces as their shapes, for static/js/play/faces.js to draw in game.html."""

import io
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from PIL import Image

from deckbuilder.exports.game_bundle import data_address
from deckbuilder.playroom.gallery import WIDTH_PIXELS
from deckbuilder.playroom.messages import Document
from deckbuilder.printing.pdf.outlines import letter_outlines
from deckbuilder.printing.shapes import Bitmap, Box, Clipped, Face, Group, Shape, Stamp, Text, Vector

# With this, 24 species stay under 5 MB even if each has a photograph.
MOST_PICTURE_BYTES = 100_000
_QUALITIES = (75, 50, 30, 5)


class FaceStore:
    """A store is a list of parts. Each face is a part, and so is whatever several faces may share."""

    def __init__(self, card: Box) -> None:
        self._card = card
        self._parts: list[object] = []
        self._numbers: dict[Hashable, int] = {}
        self._letters: dict[str, set[str]] = defaultdict(set)

    def add(self, face: Face) -> int:
        """Store the face, and return the number of its part."""
        self._parts.append(self._encoded(Group(face.shapes, 0, 0)))
        return len(self._parts) - 1

    def document(self) -> Document:
        fonts = {name: letter_outlines(name, sorted(letters)) for name, letters in self._letters.items()}
        return {"size": self._card[2:], "parts": self._parts, "fonts": fonts}

    def _encoded(self, shape: Shape, frame: Box | None = None) -> object:
        """Return the shape as its kind and fields, or as a shared part's number. `frame` clips it."""
        match shape:
            case Stamp():
                return self._shared(shape, lambda: self._encoded(Group(shape.shapes, 0, 0)))
            case Bitmap(box) if min(box.width, box.height) <= 0:
                return self._encoded(Group([], 0, 0))
            case Bitmap(box, content):
                key = len(content), hash(content), box, frame
                return self._shared(key, lambda: ["Bitmap", *self._cropped(shape, frame or box)])
            case Vector(box, drawing):
                figures = self._shared(drawing, lambda: ["Drawing", drawing.figures])
                return ["Vector", _rounded(box), drawing.area, figures]
            case Clipped(outline, shapes):
                return ["Clipped", _rounded(outline), [self._encoded(each, outline.box) for each in shapes]]
            case Group(shapes):
                return ["Group", [self._encoded(each) for each in shapes], *_rounded(shape[1:])]
            case Text(x, y, text, font):
                runs = font.runs(text)
                for name, run in runs:
                    self._letters[name].update(run)
                return ["Text", runs, *_rounded((x, y, *shape[4:]))]
        return [type(shape).__name__, *_rounded(shape)]

    def _shared(self, key: Hashable, encode: Callable[[], object]) -> int:
        if key not in self._numbers:
            self._parts.append(encode())
            self._numbers[key] = len(self._parts) - 1
        return self._numbers[key]

    def _cropped(self, bitmap: Bitmap, frame: Box) -> tuple[object, str]:
        """Return the box and address of what shows of a picture, in no more pixels than a projector needs."""
        box, picture = bitmap.box, Image.open(io.BytesIO(bitmap.content), formats=["JPEG", "PNG"])
        left, top = max(box.x, frame.x), max(box.y, frame.y)
        shown = Box(left, top, min(box.right, frame.right) - left, min(box.bottom, frame.bottom) - top)
        per_millimetre = min(WIDTH_PIXELS / self._card.width, picture.width / box.width)
        # A JPEG is quicker to decode at a half or a quarter of its size.
        picture.draft(None, _pixels(box, per_millimetre))
        across, down = picture.width / box.width, picture.height / box.height
        x, y = (left - box.x) * across, (top - box.y) * down
        crop = x, y, x + shown.width * across, y + shown.height * down
        smaller = picture.resize(_pixels(shown, per_millimetre), Image.Resampling.HAMMING, crop)
        # JPEG is several times quicker to code, but blurs a drawing and has no clear ground.
        coding = "jpeg" if picture.format == "JPEG" else "webp"
        for quality in _QUALITIES:
            smaller.save(stream := io.BytesIO(), coding, quality=quality, method=0)
            if stream.tell() <= MOST_PICTURE_BYTES:
                break
        return _rounded(shown), data_address(f"image/{coding}", stream.getvalue())


def _pixels(box: Box, per_millimetre: float) -> tuple[int, int]:
    return max(1, round(box.width * per_millimetre)), max(1, round(box.height * per_millimetre))


def _rounded(value: Any) -> Any:
    """Return the value with every length in it rounded to a thousandth of a millimetre."""
    if isinstance(value, tuple | list):
        return [_rounded(each) for each in value]
    return round(value, 3) if isinstance(value, float) else value
