"""This module stores faces as their shapes, for static/js/play/faces.js to draw in game.html."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from deckbuilder.exports.game_pictures import stored_picture
from deckbuilder.playroom.gallery import WIDTH_PIXELS
from deckbuilder.printing.pdf.outlines import letter_outlines
from deckbuilder.printing.shapes import Bitmap, Box, Clipped, Face, Group, Shape, Stamp, Text, Vector

# More threads would only wait for the layout of the next card.
_PICTURE_THREADS = 3
# A picture that waits for a thread holds its whole file in memory.
_MOST_WAITING_PICTURES = 8


class FaceStore:
    """A store is a list of parts. Each face is a part, and so is whatever several faces may share."""

    def __init__(self, card: Box) -> None:
        self._card = card
        self._threads = ThreadPoolExecutor(_PICTURE_THREADS)
        self._waiting: deque[Future[object]] = deque()
        self._parts: list[object] = []
        self._numbers: dict[Hashable, int] = {}
        self._letters: dict[str, set[str]] = defaultdict(set)

    def add(self, face: Face) -> int:
        """Store the face, and return the number of its part."""
        self._parts.append(self._encoded(Group(face.shapes, 0, 0)))
        return len(self._parts) - 1

    def document(self) -> dict[str, object]:
        fonts = {name: letter_outlines(name, sorted(letters)) for name, letters in self._letters.items()}
        parts = [part.result() if isinstance(part, Future) else part for part in self._parts]
        return {"size": (self._card.width, self._card.height), "parts": parts, "fonts": fonts}

    def _encoded(self, shape: Shape, frame: Box | None = None) -> object:
        """Return the shape as its kind and fields, or as a shared part's number. `frame` clips it."""
        match shape:
            case Stamp():
                return self._shared(shape, lambda: self._encoded(Group(shape.shapes, 0, 0)))
            case Bitmap(box) if min(box.width, box.height) <= 0:
                return self._encoded(Group([], 0, 0))
            case Bitmap(box, content):
                key = len(content), hash(content), box, frame
                return self._shared(key, lambda: self._picture_later(shape, frame or box))
            case Vector(box, drawing):
                figures = self._shared(drawing, lambda: ["Drawing", drawing.figures])
                return ["Vector", _rounded(box), drawing.area, figures]
            case Clipped(outline, shapes):
                return ["Clipped", _rounded(outline), [self._encoded(each, outline.box) for each in shapes]]
            case Group(shapes):
                return ["Group", [self._encoded(each) for each in shapes], *_rounded(shape[1:])]
            case Text(x, y, text, font, size, colour, tracking):
                runs = font.runs(text)
                for name, run in runs:
                    self._letters[name].update(run)
                return ["Text", runs, *_rounded((x, y, size, colour, tracking))]
        return [type(shape).__name__, *_rounded(shape)]

    def _shared(self, key: Hashable, encode: Callable[[], object]) -> int:
        if key not in self._numbers:
            self._parts.append(encode())
            self._numbers[key] = len(self._parts) - 1
        return self._numbers[key]

    def _picture_later(self, bitmap: Bitmap, frame: Box) -> Future[object]:
        """Have a thread make the picture's part, as Pillow works while other faces are laid out."""

        def encode() -> object:
            box, address = stored_picture(bitmap, frame, WIDTH_PIXELS / self._card.width)
            return ["Bitmap", _rounded(box), address]

        self._waiting.append(self._threads.submit(encode))
        if len(self._waiting) > _MOST_WAITING_PICTURES:
            self._waiting.popleft().result()
        return self._waiting[-1]


def _rounded(value: Any) -> Any:
    """Return the value with every length in it rounded to a thousandth of a millimetre."""
    if isinstance(value, float):
        return round(value, 3)
    return list(map(_rounded, value)) if isinstance(value, (tuple, list, Box)) else value
