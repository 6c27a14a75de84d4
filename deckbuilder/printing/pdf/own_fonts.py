"""This module converts a template's font to the one kind that reportlab embeds, which is static TrueType.

Other kinds are converted by fontTools, and only the letters that are used, since a font can have 60,000.
"""

import hashlib
import io
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase.ttfonts import TTFont, TTFontFile

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message

# Without a handler, remarks on harmless oddities would land in the teacher's terminal.
logging.getLogger("fontTools").addHandler(logging.NullHandler())

_WEIGHTS = {"regular": 400, "italic": 400, "medium": 500, "bold": 700, "bold_italic": 700}
# A converted curve may stray by this many ems.
_TOLERANCE = 0.001
# These bits of OpenType's fsType field say what a font's licence forbids.
_NO_EMBEDDING, _NO_SUBSETS = 0x2, 0x300


class FontFile:
    """A font file has a `name`, which another file or style shares only if its letters are the same."""

    def __init__(self, content: bytes, path: Path, style: str) -> None:
        self._content, self._path = content, path
        with self._reading():
            self._source = ttLib.TTFont(io.BytesIO(content), fontNumber=0)
            self._location = _location(self._source, style)
        self.name = hashlib.sha256(content + repr(self._location).encode()).hexdigest()[:16]

    def truetype(self) -> TTFont:
        with self._reading():
            if "glyf" in self._source and not self._location and not self._source.flavor:
                truetype = TTFont(self.name, io.BytesIO(self._content))
            else:
                self._glyphs = self._source.getGlyphSet(location=self._location or None)
                self._letters: dict[int, str] = self._source.getBestCmap()
                truetype = TTFont(self.name, self._rebuilt(self._letters, outlined=False))
                truetype.face.makeSubset = self._subset
            # Damaged outlines would otherwise show only when the PDF is saved.
            truetype.face.makeSubset(list(truetype.face.charToGlyph)[:96])
        # reportlab would take two files that share an internal name for one font.
        truetype.face.name += b"-" + self.name.encode()
        return truetype

    def _subset(self, codes: list[int]) -> bytes:
        with self._reading():
            return bytes(TTFontFile(self._rebuilt(codes, outlined=True)).makeSubset(codes))

    def _rebuilt(self, codes: Iterable[int], *, outlined: bool) -> io.BytesIO:
        """Return a TrueType font of those letters. Without outlines, it serves to measure text."""
        source, blank = self._source, TTGlyphPen(None).glyph()
        letters = {code: self._letters[code] for code in codes if code in self._letters}
        names = list(dict.fromkeys([source.getGlyphName(0), *letters.values()]))
        glyphs, widths = {}, {}
        for name in names:
            glyph = self._glyphs[name]
            # Without this table, a variable glyph learns its width by being drawn.
            must_draw = outlined or (self._location and "HVAR" not in source)
            glyphs[name], widths[name] = self._outline(glyph) if must_draw else blank, round(glyph.width)
        builder = FontBuilder(source["head"].unitsPerEm)
        builder.setupGlyphOrder(names)
        builder.setupCharacterMap(letters)
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics({name: (widths[name], glyphs[name].xMin) for name in names})
        ascent, descent = source["hhea"].ascent, source["hhea"].descent
        builder.setupHorizontalHeader(ascent=ascent, descent=descent)
        family = re.sub("[^A-Za-z0-9-]", "", source["name"].getDebugName(6) or "") or "Own"
        builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
        rights = source["OS/2"].fsType if "OS/2" in source else 0
        if rights == _NO_EMBEDDING or rights & _NO_SUBSETS:
            raise PermissionError
        builder.setupOS2(fsType=rights, sTypoAscender=ascent, sTypoDescender=descent)
        builder.setupPost(keepGlyphNames=False)
        head = builder.font["head"]
        for key in ("created", "modified", "xMin", "yMin", "xMax", "yMax"):
            setattr(head, key, getattr(source["head"], key))
        builder.font.recalcBBoxes = outlined
        builder.save(stream := io.BytesIO())
        stream.seek(0)
        return stream

    def _outline(self, glyph: Any) -> Any:
        recording, pen = DecomposingRecordingPen(self._glyphs, reverseFlipped=True), TTGlyphPen(None)
        glyph.draw(recording)
        error = _TOLERANCE * self._source["head"].unitsPerEm
        # PostScript's outlines run the other way round.
        recording.replay(Cu2QuPen(pen, error, reverse_direction="glyf" not in self._source))
        return pen.glyph()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # The parsers raise whatever a damaged table happens to cause.
            raise DeckbuilderError(message("printing.bad_font", path=self._path)) from None


def _location(source: Any, style: str) -> dict[str, float]:
    """Return where the style lies on each axis of a variable font."""
    wanted = {"wght": _WEIGHTS[style], **({"ital": 1, "slnt": -12} if "italic" in style else {})}
    return {
        axis.axisTag: min(max(wanted.get(axis.axisTag, axis.defaultValue), axis.minValue), axis.maxValue)
        for axis in (source["fvar"].axes if "fvar" in source else ())
    }
