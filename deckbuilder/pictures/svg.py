"""This module draws any SVG as a PNG with resvg, once it is sure to open no file and lose nothing unseen."""

import base64
import io
import json
import math
import re
import subprocess
import sys
from functools import lru_cache
from pathlib import Path
from typing import Any

import fontpkg_fira_sans  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont
from lxml import etree
from PIL import Image

from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import shortened
from deckbuilder.pictures.drawings import Area
from deckbuilder.pictures.rasters import fitting_scale, prepared_raster

# Shapes are counted with every <use> expanded, since a few of them can multiply into billions.
MOST_SHAPES = 20_000
# Filters can make a small file take hours.
MOST_SECONDS = 30

_SVG = "http://www.w3.org/2000/svg"
_WORKER = Path(__file__).with_name("resvg_worker.py")
_FIRA_SANS = Path(fontpkg_fira_sans.__file__).parent / "files"
_STYLES = ("Regular", "Bold", "Italic", "BoldItalic")
_FAMILIES = ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace")
_EMBEDDED = re.compile(r"data:image/([\w.+-]+);base64,(.*)", re.IGNORECASE | re.DOTALL)
_REFERENCE = re.compile(r"""url\(\s*["']?#([^"'()\s]+)["']?\s*\)""")
# Only a short value is taken, since it is copied to wherever it is used.
_VARIABLE = re.compile(r"(--[\w-]{1,80})\s*:\s*([^;{}]{1,40})(?![^;}])")
_ARGUMENT = r"((?:[^(),]|\([^()]*\))*+)"
_COLOUR_FUNCTION = re.compile(rf"(var|light-dark)\({_ARGUMENT}(?:,{_ARGUMENT})?\)")
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_PIXELS_PER_UNIT = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_DEFAULT_PAGE = Area(0, 0, 2000, 2000)
# A drawing that fills less than this share of its page is cropped: Inkscape saves the whole A4 sheet.
_LEAST_SHARE_OF_PAGE = 0.6


class _UndrawableError(DeckbuilderError):
    """A drawing cannot be drawn. The message says why, but does not name the file."""


@lru_cache(maxsize=64)
def svg_to_png(content: bytes, where: str, font: Path | None = None) -> bytes:
    """Return the drawing on a clear background. Its text is in Fira Sans, with `font` for other letters."""
    try:
        root = _checked_tree(content, where)
        image = _cropped_image(root, _fonts_for(_letters(root), font))
    except _UndrawableError as fault:
        raise DeckbuilderError(message("pictures.undrawable", picture=where, reason=fault)) from None
    # One clear pixel marks it as a cut-out, which prints whole. An opaque picture is cropped as a photograph.
    image.putpixel((0, 0), (0, 0, 0, 0))
    image.save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _checked_tree(content: bytes, where: str) -> Any:
    """Return the SVG's root element, ready for resvg."""
    root = _parsed(content, where)
    for html in root.iter("{*}foreignObject"):
        # In a <switch>, the next choice stands in for this one.
        has_fallback = html.xpath("parent::*[local-name()='switch']") and html.getnext() is not None
        if "".join(html.itertext()).strip() and not has_fallback:
            raise _UndrawableError(message("pictures.svg_flowing_text"))
    etree.strip_elements(root, "{*}foreignObject", "{*}metadata", with_tail=False)
    _adapt_styles(root)
    for element in root.iter("{*}image", "{*}feImage", "{*}use"):
        for key in element.attrib:
            if key.endswith("href"):
                element.set(key, _checked_link(element.get(key).strip(), element.tag, where))
    _check_expanded_size(root)
    return root


def _parsed(content: bytes, where: str) -> Any:
    if len(content) > limits.SVG_BYTES:
        raise _UndrawableError(message("pictures.svg_too_large", megabytes=limits.SVG_BYTES // limits.MB))
    if b"<html" in content[:1000].lower():
        raise DeckbuilderError(message("pictures.web_page", picture=where))
    # Illustrator's files need the entities that they define themselves. libxml2 bounds their growth.
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(content.removeprefix(b"\xef\xbb\xbf").lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise _UndrawableError(message("pictures.svg_damaged", line=error.lineno)) from None
    # Written by hand, an SVG often lacks its namespace.
    for element in root.iter("{}*"):
        element.tag = f"{{{_SVG}}}{element.tag}"
    return root


def _adapt_styles(root: Any) -> None:
    """Resolve what a browser understands and resvg does not, such as the colours that draw.io writes."""
    sheets, ids = list(root.iter("{*}style")), set(root.xpath("//@id"))
    css = ";".join([*root.xpath("//@style"), *(sheet.text or "" for sheet in sheets)])
    variables = dict(reversed(_VARIABLE.findall(css)))

    def colour(call: re.Match[str]) -> str:
        return str(variables.get(call[2].strip(), call[3] or "") if call[1] == "var" else call[2])

    def adapted(text: str) -> str:
        # The functions are resolved twice, as one may hold another.
        text = _COLOUR_FUNCTION.sub(colour, _COLOUR_FUNCTION.sub(colour, text))
        # resvg would leave out a shape whose filter is missing.
        return _REFERENCE.sub(lambda reference: reference[0] if reference[1] in ids else "none", text)

    for sheet in sheets:
        sheet.text = adapted(sheet.text or "")
    for element in root.iter():
        element.attrib.update({key: adapted(value) for key, value in element.items()})


def _checked_link(link: str, tag: str, where: str) -> str:
    """Return a link to a part of the drawing or to an embedded picture. resvg would open any other."""
    if not link or (re.fullmatch(r"#[^/\\]*", link) and not tag.endswith("}image")):
        return link
    if not (embedded := _EMBEDDED.fullmatch(link)):
        raise _UndrawableError(message("pictures.svg_link", link=shortened(link)))
    try:
        content = base64.b64decode(embedded[2])
    except ValueError:
        raise _UndrawableError(message("pictures.svg_damaged_picture")) from None
    if embedded[1].lower() == "svg+xml":
        # A diagram's editor embeds each icon as an SVG of its own. resvg draws those, but not their text.
        icon = _checked_tree(content, where)
        if _letters(icon):
            raise _UndrawableError(message("pictures.svg_nested_text"))
        kind, content = "svg+xml", etree.tostring(icon)
    else:
        raster = prepared_raster(content, message("pictures.picture_inside", file=where), crop=False)
        kind, content = raster.format, raster.content
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _check_expanded_size(root: Any) -> None:
    """Refuse at once what would keep resvg busy until its time or the memory ran out."""
    # A gradient is looked up, not drawn again.
    by_id = {each.get("id"): each for each in root.iter() if not each.tag.endswith("Gradient")}
    waiting, shapes, size = [root], 0, 0
    while waiting:
        element = waiting.pop()
        written = " ".join(element.values())
        links = [link[1:] for link in element.xpath("self::*[local-name()!='a']/@*[local-name()='href']")]
        waiting += [*element, *(by_id[key] for key in links + _REFERENCE.findall(written) if key in by_id)]
        shapes, size = shapes + 1, size + len(written)
        if shapes + len(waiting) > MOST_SHAPES or size > 5 * limits.SVG_BYTES:
            raise _UndrawableError(message("pictures.svg_too_complex"))


def _letters(root: Any) -> set[str]:
    return set(re.sub(r"\s", "", "".join(root.xpath("//*[local-name()='text']//text()"))))


def _fonts_for(letters: set[str], own_font: Path | None) -> list[str]:
    """Return the font files that the text needs, unless a letter is in none of them."""
    fonts = [_FIRA_SANS / f"FiraSans-{style}.ttf" for style in _STYLES] if letters else []
    fonts += [own_font] if letters and own_font else []
    known = {chr(code) for font in fonts for code in TTFont(io.BytesIO(font.read_bytes())).getBestCmap()}
    if missing := " ".join(sorted(filter(str.isprintable, letters - known))):
        raise _UndrawableError(message("pictures.svg_letters_missing", letters=shortened(missing)))
    return list(map(str, fonts))


def _cropped_image(root: Any, fonts: list[str]) -> Image.Image:
    """Draw the whole page, or only the part with ink if most of the page is empty."""
    page = _page(root)
    image = _image(root, page, fonts)
    if (bounds := image.getbbox()) is None:
        raise _UndrawableError(message("pictures.svg_empty"))
    left, top, right, bottom = (edge * page.width / image.width for edge in bounds)
    width, height = right - left, bottom - top
    if max(width / page.width, height / page.height) >= _LEAST_SHARE_OF_PAGE:
        return image
    margin = max(width, height) / 10
    ink = Area(page.x + left - margin, page.y + top - margin, width + 2 * margin, height + 2 * margin)
    return _image(root, ink, fonts)


def _page(root: Any) -> Area:
    """Return the drawing's viewBox, or else its width and height, or else a large default."""
    sides = [float(number) for number in re.findall(_NUMBER, root.get("viewBox", ""))]
    if len(sides) != 4:
        sides = [0, 0, _pixels(root.get("width", "")), _pixels(root.get("height", ""))]
    return Area(*sides) if min(sides[2:]) > 0 and math.isfinite(sum(sides)) else _DEFAULT_PAGE


def _pixels(length: str) -> float:
    match = re.fullmatch(rf"({_NUMBER})(.*)", length.strip())
    return float(match[1]) * _PIXELS_PER_UNIT.get(match[2], 0) if match else 0


def _image(root: Any, area: Area, fonts: list[str]) -> Image.Image:
    """Draw one area of the SVG at its printing size."""
    scale = fitting_scale(area.width, area.height)
    root.set("viewBox", " ".join(map(str, area)))
    for side, units in (("width", area.width), ("height", area.height)):
        root.set(side, str(max(1, round(units * scale))))
    arguments = {
        "svg_string": etree.tostring(root, encoding="unicode"),
        "dpi": 96,
        # resvg takes "#name" for a file's name if no element has that id. No file is inside this one.
        "resources_dir": str(_WORKER),
        "skip_system_fonts": True,
        "font_files": fonts,
        **{f"{family}_family": "Fira Sans" for family in _FAMILIES},
    }
    try:
        png = subprocess.check_output(
            [sys.executable, "-P", _WORKER],
            input=json.dumps(arguments).encode(),
            stderr=subprocess.DEVNULL,
            timeout=MOST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise _UndrawableError(message("pictures.svg_too_complex")) from None
    except subprocess.CalledProcessError:
        raise _UndrawableError(message("pictures.svg_invalid")) from None
    return Image.open(io.BytesIO(png)).convert("RGBA")
