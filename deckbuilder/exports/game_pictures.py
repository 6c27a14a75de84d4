"""This module makes the copy of a card's picture that game.html holds."""

import io
import math

from PIL import Image

from deckbuilder.exports.game_bundle import data_address
from deckbuilder.printing.shapes import Bitmap, Box

# With this, 24 species stay under 5 MB even if each has a photograph.
MOST_PICTURE_BYTES = 100_000
_USUAL_QUALITY, _BEST_QUALITY = 75, 83
_LOWER_QUALITIES = (75, 50, 30, 5)
# Resampling is the slowest step, so a picture whose size is within this factor of the ideal keeps it.
_SIZE_TOLERANCE = 1.25


def stored_picture(bitmap: Bitmap, frame: Box, pixels_per_mm: float) -> tuple[Box, str]:
    """Return the box and the data address of the part of a picture that shows in `frame`."""
    box, picture = bitmap.box, Image.open(io.BytesIO(bitmap.content), formats=["JPEG", "PNG"])
    ideal_width = min(box.width * pixels_per_mm, picture.width)
    # A JPEG can be decoded at a half, a quarter or an eighth of its size, which is quicker.
    picture.draft(None, (math.ceil(ideal_width / _SIZE_TOLERANCE), 1))
    scale = ideal_width / picture.width
    shown, box = _cropped(picture, box, frame)
    if scale < 1 / _SIZE_TOLERANCE:
        size = math.ceil(shown.width * scale), math.ceil(shown.height * scale)
        shown, scale = shown.resize(size, Image.Resampling.HAMMING), 1
    # Fewer pixels than the ideal get a higher quality, and more a lower one. On real photographs, that
    # gives about the same sharpness in about the same number of bytes.
    first = min(_BEST_QUALITY, round(_USUAL_QUALITY * scale**1.5))
    # JPEG is several times quicker to code, but blurs a drawing and has no clear ground.
    coding = "jpeg" if picture.format == "JPEG" else "webp"
    for quality in (first, *(lower for lower in _LOWER_QUALITIES if lower < first)):
        shown.save(stream := io.BytesIO(), coding, quality=quality, method=0)
        if stream.tell() <= MOST_PICTURE_BYTES:
            break
    return box, data_address(f"image/{coding}", stream.getvalue())


def _cropped(picture: Image.Image, box: Box, frame: Box) -> tuple[Image.Image, Box]:
    """Return the whole pixels that show in `frame` when the picture fills `box`, and the box of those."""
    across, down = box.width / picture.width, box.height / picture.height
    left = max(0, math.floor((frame.x - box.x) / across))
    top = max(0, math.floor((frame.y - box.y) / down))
    right = min(picture.width, math.ceil((frame.right - box.x) / across))
    bottom = min(picture.height, math.ceil((frame.bottom - box.y) / down))
    part = picture.crop((left, top, right, bottom))
    return part, Box(box.x + left * across, box.y + top * down, part.width * across, part.height * down)
