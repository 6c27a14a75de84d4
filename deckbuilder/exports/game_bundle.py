"""This module bundles the play screens as one script and one style sheet, as a local page loads no module."""

import base64
import io
import posixpath
import re
from functools import cache
from pathlib import Path

from fontTools import subset

from deckbuilder.game.registry import GAMES, static_folder
from deckbuilder.playroom import assets

# Only a game with a JavaScript twin of its rules can be played without a server.
OFFERED_GAMES = {
    name: game
    for name, game in GAMES.items()
    if (static_folder(game.folder) / "js" / "twin" / f"{game.folder}.js").exists()
}
_FILES = assets.static_files(Path(__file__).parent / "static", OFFERED_GAMES.values())

_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|const|class) (\w+))", re.MULTILINE)
_ANY_OTHER_FORM = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'@import url\("([^"]+)"\);')
_ADDRESS = re.compile(r'url\("/fonts/FiraSans-(\w+)\.ttf"\)|url\("(\.[^"]+\.svg)"\)')
# These letters are for the names that pupils type. Other letters come from the device's fonts.
_LATIN = frozenset(map(chr, range(0x20, 0x180)))


def script(entry: str) -> str:
    """Return a script that defines `modules`: the exports of `entry` and its imports, by file name."""
    wrapped: dict[str, str] = {}

    def add(name: str) -> None:
        def imported(match: re.Match[str]) -> str:
            other = _beside(name, match[3])
            if other not in wrapped:
                add(other)
            return f'const {match[1] or match[2].replace(" as ", ": ")} = modules["{other}"];'

        source = _IMPORT.sub(imported, _read(name))
        exports, body = ", ".join(_EXPORT.findall(source)), _EXPORT.sub("", source)
        if other_form := _ANY_OTHER_FORM.search(body):
            raise ValueError(f"{name} cannot be bundled: {other_form[0]}")
        wrapped[name] = f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    add(entry)
    return f'"use strict";\nconst modules = {{}};\n{"".join(wrapped.values())}'


def styles(name: str, text: str) -> str:
    """Return a style sheet with its pictures embedded, and as much of each font as `text` needs."""
    # The text is megabytes long, and nearly all ASCII, which every subset has anyway.
    text = re.sub("[ -~]+", "", text)

    def embedded(match: re.Match[str]) -> str:
        if match[1]:
            return f'url("{data_address("font/woff", _font(match[1], _LATIN.union(text)))}")'
        return f'url("{data_address("image/svg+xml", _read(_beside(name, match[2])).encode())}")'

    sheet = _ADDRESS.sub(embedded, _read(name))
    return _STYLE_IMPORT.sub(lambda match: styles(_beside(name, match[1]), text), sheet)


def data_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def _read(name: str) -> str:
    # A checkout on Windows may have its own line ends, which a browser would change before hashing.
    return _FILES[name].decode().replace("\r\n", "\n")


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


@cache
def _font(style: str, characters: frozenset[str]) -> bytes:
    # Every name is kept, as the copyright and the licence are among them.
    options = subset.Options(flavor="woff", hinting=False, name_IDs=["*"], layout_features=["tnum"])
    font = subset.load_font(io.BytesIO(assets.font_bytes(style)), options, dontLoadGlyphNames=True)
    # The layout tables would take most of the time. Only the bold clock uses one, for digits of equal width.
    for table in ("GPOS", "GDEF") if style == "Bold" else ("GPOS", "GDEF", "GSUB"):
        del font[table]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    subsetter.subset(font)
    subset.save_font(font, stream := io.BytesIO(), options)
    return stream.getvalue()
