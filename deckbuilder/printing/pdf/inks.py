"""A PDF's colours are given in RGB, or in the four inks of a print shop's press."""

import io
from functools import lru_cache
from pathlib import Path

from PIL import Image

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.settings import Settings
from deckbuilder.printing.shapes import Colour

# Lettering and lines pass for grey if their channels differ by no more, as the designs' blue-black does.
_NEARLY_GREY = 32
# Any grey this dark is solid black ink, since a screen of dots would fray small letters.
_NEARLY_BLACK = 64
SOLID_BLACK = "0.000 0.000 0.000 1.000 k"


class Press:
    """A press has a shop's ICC profile, and converts sRGB colours as the profile describes."""

    def __init__(self, path: Path) -> None:
        from PIL import ImageCms

        self.profile = files.read_bytes(path, limits.PICTURE_BYTES)
        srgb, intent = ImageCms.createProfile("sRGB"), ImageCms.Intent.RELATIVE_COLORIMETRIC
        flags = ImageCms.Flags.BLACKPOINTCOMPENSATION
        try:
            shop = ImageCms.ImageCmsProfile(io.BytesIO(self.profile))
            self._to_inks = ImageCms.buildTransform(srgb, shop, "RGB", "CMYK", intent, flags)
            to_screen = ImageCms.buildTransform(shop, srgb, "CMYK", "RGB", intent, flags)
            self.name = " ".join((shop.profile.profile_description or path.stem).split())
        except (OSError, ValueError, ImageCms.PyCMSError):
            raise DeckbuilderError(message("printing.not_a_profile", path=path)) from None
        self.note = message("printing.cmyk", name=self.name)
        tints = Image.frombytes("CMYK", (256, 1), b"".join(bytes((0, 0, 0, black)) for black in range(256)))
        self._lightness_of_tints = to_screen.apply(tints).convert("L").tobytes()

    def separated(self, image: Image.Image) -> Image.Image:
        return self._to_inks.apply(image.convert("RGB"))

    def inks(self, colour: Colour, fine: bool) -> bytes:
        """Return cyan, magenta, yellow and black, of 255. Greys take black alone, so no plate can miss."""
        pixel = Image.new("RGB", (1, 1), colour)
        channels = pixel.tobytes()
        if max(channels) - min(channels) > (_NEARLY_GREY if fine else 0):
            return self.separated(pixel).tobytes()
        (grey,) = pixel.convert("L").tobytes()
        nearest = min(range(256), key=lambda black: abs(self._lightness_of_tints[black] - grey))
        return bytes((0, 0, 0, 255 if grey <= _NEARLY_BLACK else nearest))


def press_for(settings: Settings) -> Press | None:
    """Return the press that the settings name, or None to leave the colours in RGB."""
    return Press(settings.folder / settings.cmyk) if settings.cmyk else None


@lru_cache(maxsize=4096)
def paint(colour: Colour, press: Press | None, *, stroke: bool = False, fine: bool = False) -> str:
    """Return the operator that chooses a colour. `fine` is for lettering and lines."""
    values, operator = (press.inks(colour, fine), "k") if press else (bytes.fromhex(colour[1:]), "rg")
    return " ".join([*(f"{value / 255:.3f}" for value in values), operator.upper() if stroke else operator])
