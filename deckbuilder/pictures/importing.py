"""This module copies pictures into a deck's folder, and loads them from there for printing."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import slug
from deckbuilder.deck.cards import Picture

if TYPE_CHECKING:
    from deckbuilder.pictures.rasters import Raster

FOLDER = "pictures"

_MARKUP = re.compile(rb"(\xef\xbb\xbf)?\s*<|\xff\xfe<\0|\xfe\xff\0<")


def import_picture(source: Path | bytes, deck_folder: Path, name: str) -> str:
    """Copy a picture beside the deck, ready to print, and return its path from there."""
    if isinstance(source, Path):
        picture = _checked(files.read_bytes(source, limits.PICTURE_BYTES), str(source))
    else:
        picture = _checked(source, message("pictures.picture_for", name=name))
    relative = f"{FOLDER}/{file_name(picture, name)}"
    target = files.inside(deck_folder, relative)
    with suppress(DeckbuilderError):
        if files.read_bytes(target, limits.PICTURE_BYTES) == picture.content:
            return relative
    files.write_bytes(target, picture.content)
    return relative


def file_name(picture: "Raster", name: str) -> str:
    """Return a name that depends on the content, so that a changed picture never alters a backed-up deck."""
    digest = hashlib.sha256(picture.content).hexdigest()[:12]
    return f"{slug(name)[:40] or 'picture'}-{digest}.{picture.format.replace('jpeg', 'jpg')}"


def load_picture(folder: Path, picture: Picture, *, crop: bool = True, font: Path | None = None) -> "Raster":
    """Load and check a card's picture. A deck may name any file at all, even an SVG with text in `font`."""
    path = files.inside(folder, picture.path)
    content = files.read_bytes(path, limits.PICTURE_BYTES)
    return _checked(content, str(path), importing=False, crop=crop, font=font)


def _checked(
    content: bytes, where: str, *, importing: bool = True, crop: bool = True, font: Path | None = None
) -> "Raster":
    from deckbuilder.pictures.rasters import prepared_raster

    if _MARKUP.match(content):
        from deckbuilder.pictures.svg import svg_to_png

        content = svg_to_png(content, where, font)
    return prepared_raster(content, where, importing=importing, crop=crop)
