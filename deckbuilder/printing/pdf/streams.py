"""A stream is a PDF object that holds a picture, or the operators of a page or a form."""

import io
import zlib
from typing import NamedTuple

from PIL import Image
from reportlab.pdfbase.pdfutils import readJPEGInfo

from deckbuilder.printing.pdf.inks import Press

_COLOUR_SPACES = {1: "Gray", 3: "RGB", 4: "CMYK"}


class Stream(NamedTuple):
    """A stream has no number until it is written, so others refer to it by its hash.

    `entries` is its dictionary, with a %d for the number of each stream in `uses`.
    """

    entries: str
    data: bytes
    uses: tuple[int, ...] = ()


def compressed(entries: str, data: bytes, uses: tuple[int, ...] = ()) -> Stream:
    """Return the data as a stream. Level 2 is several times quicker than zlib's default."""
    return Stream(f"{entries}/Filter/FlateDecode", zlib.compress(data, 2), uses)


def picture_streams(content: bytes, press: Press | None) -> list[Stream]:
    """Return a JPEG or PNG as a stream, after that of its mask if it has one. An RGB JPEG is not decoded."""
    if content.startswith(b"\xff\xd8"):
        coding = "/Filter/DCTDecode"
        if press:
            separated = press.separated(Image.open(io.BytesIO(content), formats=["JPEG"]))
            separated.save(jpeg := io.BytesIO(), "JPEG", quality=95)
            # A CMYK JPEG is stored as a negative.
            content, coding = jpeg.getvalue(), f"{coding}/Decode[1 0 1 0 1 0 1 0]"
        width, height, channels, *_ = readJPEGInfo(io.BytesIO(content))
        return [Stream(_image_entries(width, height, channels) + coding, content)]
    pixels = Image.open(io.BytesIO(content), formats=["PNG"])
    colours = press.separated(pixels) if press else pixels.convert("RGB")
    entries = _image_entries(*colours.size, len(colours.mode))
    if pixels.mode != "RGBA":
        return [compressed(entries, colours.tobytes())]
    mask = compressed(_image_entries(*pixels.size, 1), pixels.getchannel("A").tobytes())
    return [mask, compressed(f"{entries}/SMask %d 0 R", colours.tobytes(), (hash(mask),))]


def _image_entries(width: int, height: int, channels: int) -> str:
    return (
        f"/Type/XObject/Subtype/Image/Width {width}/Height {height}"
        f"/BitsPerComponent 8/ColorSpace/Device{_COLOUR_SPACES[channels]}"
    )
