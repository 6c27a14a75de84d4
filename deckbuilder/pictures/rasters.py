"""This module turns any picture made of pixels into one that prints well."""

import io
import re
import warnings
from contextlib import suppress
from functools import cache
from typing import Literal, NamedTuple

from PIL import Image, ImageMath, ImageOps, UnidentifiedImageError

from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message

# At 300 dpi this is 76 mm, the width of a tarot card with its bleed. Each template clips what it needs.
SHORT_SIDE = 900
LONG_SIDE = 2 * SHORT_SIDE

# Pillow reads many more, some by starting other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_DRAWING_FORMATS = ("PNG", "GIF", "BMP")
# Their decoders hold several copies of a picture. This keeps each under 1 GB, yet admits a phone's.
_MOST_PIXELS = dict.fromkeys(("WEBP", "AVIF", "HEIF", "TIFF"), 52_000_000)
_MOST_PIXELS_AT_ONCE = 30_000_000
_JPEG_QUALITY = 90
# Every PDF reader shows an 8-bit grey or colour frame that is baseline, extended or progressive.
_JPEG_FRAME = re.compile(b"\xff[\xc0-\xc2]\0[\x0b\x11]\x08(..)(..)", re.DOTALL)
# Besides the frame, these segments hold its tables and say how its colours are coded. Others are metadata.
_JPEG_CODING = re.compile(b"\xff[\xc0-\xc2\xc4\xdb\xdd\xe0\xee]")
_JPEG_START, _JPEG_SCAN = b"\xff\xd8", b"\xff\xda"
_JPEG_END = re.compile(b"\xff\xd9")
_TWELVE_BITS, _SIXTEEN_BITS = 4095, 65535
_PNG_START, _PNG_END = b"\x89PNG\r\n\x1a\n", b"\0\0\0\0IEND\xaeB`\x82"
_PNG_BIT_DEPTH = 24
# A drawing has few colours, and JPEG would blur its lines.
_MOST_COLOURS_OF_A_DRAWING = 4096


class Raster(NamedTuple):
    """A raster is a file of upright 8-bit sRGB pixels, of a size fit to print and with no metadata."""

    content: bytes
    format: Literal["jpeg", "png"]
    width: int
    height: int
    transparent: bool = False


def fitting_scale(width: float, height: float) -> float:
    return min(SHORT_SIDE / min(width, height), LONG_SIDE / max(width, height))


def prepared_raster(content: bytes, where: str, *, importing: bool = True, crop: bool = True) -> Raster:
    """Return the picture ready to print. A JPEG that is so already is decoded only when `importing`."""
    bare_size = _size_of_bare_jpeg(content)
    if bare_size and not importing:
        return Raster(content, "jpeg", *bare_size)
    try:
        with warnings.catch_warnings(action="ignore"):
            original = _opened(content, where)
            if bare_size:
                original.load()
                return Raster(content, "jpeg", *bare_size)
            # A JPEG can be decoded at a fraction of its size, in a fraction of the memory.
            original.draft(None, (SHORT_SIDE, SHORT_SIDE))
            image = _within(_eight_bit(original), crop)
            image.info = original.info
            image = _in_srgb(ImageOps.exif_transpose(image), original.info.get("icc_profile"))
            image.info = {}
    except Image.DecompressionBombError:
        raise _too_many_pixels(where, limits.PICTURE_PIXELS) from None
    except MemoryError:
        raise DeckbuilderError(message("pictures.out_of_memory", picture=where)) from None
    except DeckbuilderError:
        raise
    except Exception as error:
        # Pillow's decoders raise errors of almost any type for a damaged file.
        unknown = isinstance(error, UnidentifiedImageError)
        raise DeckbuilderError(_why_unreadable(content, where, unknown)) from None
    stream, transparent = io.BytesIO(), image.mode == "RGBA"
    if transparent or (original.format in _DRAWING_FORMATS and image.getcolors(_MOST_COLOURS_OF_A_DRAWING)):
        # Coding a PNG again would take most of the time of every print.
        if (image.mode, image.size) == (original.mode, original.size) and _is_bare_png(content):
            return Raster(content, "png", *image.size, transparent)
        image.save(stream, "PNG", compress_level=3)
        return Raster(stream.getvalue(), "png", *image.size, transparent)
    image.save(stream, "JPEG", quality=_JPEG_QUALITY)
    return Raster(stream.getvalue(), "jpeg", *image.size)


def silhouette_png(content: bytes, colour: str = "black") -> bytes:
    """Return the shape of a cut-out in one colour, on a clear ground. Any other file raises ValueError."""
    try:
        image = Image.open(io.BytesIO(prepared_raster(content, "The silhouette").content))
    except DeckbuilderError as error:
        raise ValueError(error.message) from None
    if image.mode != "RGBA" or not image.getbbox():
        raise ValueError("The silhouette is blank, or has no clear ground.")
    shape = Image.new("RGBA", image.size, colour)
    shape.putalpha(image.getchannel("A"))
    shape.save(stream := io.BytesIO(), "PNG", compress_level=3)
    return stream.getvalue()


def _opened(content: bytes, where: str) -> Image.Image:
    formats = _phone_formats() if content[4:8] == b"ftyp" else _FORMATS
    image = Image.open(io.BytesIO(content), formats=formats)
    most = _MOST_PIXELS.get(image.format or "", limits.PICTURE_PIXELS)
    if image.width * image.height > most:
        raise _too_many_pixels(where, most)
    return image


@cache
def _phone_formats() -> tuple[str, ...]:
    from pi_heif.as_plugin import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return "AVIF", "HEIF"


def _size_of_bare_jpeg(content: bytes) -> tuple[int, int] | None:
    """Return the size of a whole, small JPEG with no metadata, which can go into a PDF undecoded."""
    position, size = len(_JPEG_START), (0, 0)
    while _JPEG_CODING.match(content, position):
        if frame := _JPEG_FRAME.match(content, position):
            size = int.from_bytes(frame[2]), int.from_bytes(frame[1])
        # A segment has two bytes for its kind, and then its length.
        position += 2 + int.from_bytes(content[position + 2 : position + 4])
    if not (content.startswith(_JPEG_START) and content.startswith(_JPEG_SCAN, position) and all(size)):
        return None
    # The end mark cannot occur inside coded pixels. A cut-off file has none, and a phone adds video after it.
    end = _JPEG_END.search(content)
    return size if end and end.end() == len(content) and fitting_scale(*size) >= 1 else None


def _is_bare_png(content: bytes) -> bool:
    """Return whether the file is a PNG of 8-bit pixels and nothing else, like those written here."""
    if not content.startswith(_PNG_START) or content[_PNG_BIT_DEPTH] != 8:
        return False
    position = len(_PNG_START)
    while content[position + 4 : position + 8] in (b"IHDR", b"IDAT"):
        # Besides its data, a chunk has four bytes each for its length, its kind and its checksum.
        position += 12 + int.from_bytes(content[position : position + 4])
    return content[position:] == _PNG_END


def _eight_bit(image: Image.Image) -> Image.Image:
    """Convert the image to 8 bits a channel, with an alpha channel only if part of it is clear."""
    is_tiff = image.format == "TIFF"
    is_deep_colour = is_tiff and any("RGB;16" in str(tile.args) for tile in image.tile)  # type: ignore[attr-defined]
    image.load()
    if (excess := image.width * image.height / _MOST_PIXELS_AT_ONCE) > 1:
        # Only this way of shrinking makes no copy of the whole picture.
        image = ImageOps.scale(image, excess**-0.5, Image.Resampling.NEAREST)
    if image.mode == "F" or image.mode.startswith("I"):
        return _eight_bit_grey(image, is_measurement=is_tiff)
    if is_deep_colour:
        # A 12-bit camera fills only the darkest sixteenth of the range.
        brightest = max(1, *(most for _, most in image.getextrema()))  # type: ignore[misc]
        return image.point(lambda value: value * 255 // brightest)
    if image.has_transparency_data:
        image = image.convert("RGBA")
        return image.convert("RGB") if image.getchannel("A").getextrema()[0] == 255 else image
    return image if image.mode in ("L", "CMYK") else image.convert("RGB")


def _eight_bit_grey(greys: Image.Image, is_measurement: bool) -> Image.Image:
    """Scale the greys to 8 bits. An instrument's have no fixed white, so its brightest becomes white."""
    numbers = (greys if greys.mode == "F" else greys.convert("I")).convert("F")
    # Infinity, and what is not a number, count as nought.
    finite = ImageMath.lambda_eval(
        lambda x: x["convert"](x["equal"](x["v"] - x["v"], 0) * 255, "L"), v=numbers
    )
    numbers = Image.composite(numbers, Image.new("F", numbers.size), finite)
    least, most = (float(value) for value in numbers.getextrema())  # type: ignore[arg-type]
    black, white = min(0, least), most
    if least == most or (most > _TWELVE_BITS and not is_measurement):
        white = 1 if most <= 1 else max(most, _SIXTEEN_BITS)
    scale = 255 / (white - black)
    return numbers.point(lambda value: (value - black) * scale + 0.5).convert("L")


def _within(image: Image.Image, crop: bool) -> Image.Image:
    """Shrink the image to its printing size. A panorama loses its ends, but a cut-out is kept whole."""
    width, height = image.size
    if crop and image.mode != "RGBA":
        longest = min(width, height) * LONG_SIDE // SHORT_SIDE
        width, height = min(width, longest), min(height, longest)
    left, top = (image.width - width) // 2, (image.height - height) // 2
    scale = min(1, fitting_scale(width, height))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    box = (left, top, left + width, top + height)
    return image.resize(size, Image.Resampling.LANCZOS, box, reducing_gap=3)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert the image to sRGB. Phones use wider colour spaces, which look dull if read as that."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert(mode)


def _too_many_pixels(where: str, most: int) -> DeckbuilderError:
    return DeckbuilderError(message("pictures.too_many_pixels", picture=where, millions=most // 10**6))


def _why_unreadable(content: bytes, where: str, unknown: bool) -> str:
    known = content.startswith((_JPEG_START, b"\x89PNG", b"RIFF")) or content[8:11] in (b"hei", b"avi")
    if known or not unknown:
        return message("pictures.damaged", picture=where)
    if content.startswith((b"II", b"MM")):
        return message("pictures.unreadable_tiff", picture=where)
    return message("pictures.unknown_format", picture=where)
