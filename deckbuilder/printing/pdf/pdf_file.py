"""This module writes a PDF, each page as it comes. reportlab cuts the fonts' subsets and writes the index.

reportlab's canvas is not used, as it would hold every picture three times over until the end.
"""

import io
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any, BinaryIO

from reportlab.pdfbase import pdfdoc, pdfmetrics, ttfonts

from deckbuilder.printing.pdf import fonts
from deckbuilder.printing.pdf.inks import Press
from deckbuilder.printing.pdf.painter import PaintedPage, Painter
from deckbuilder.printing.shapes import Page

# The second line tells other programs that the file is not text.
_HEADER = b"%%PDF-%s\n%%\xe2\xe3\xcf\xd3\n"
_PROFILE_VERSION = 8


def pdf_bytes(title: str, pages: Iterable[Page], language: str = "en", press: Press | None = None) -> bytes:
    PdfFile(target := io.BytesIO(), title, language, press).write(map(Painter(press).paint, pages))
    return target.getvalue()


class PdfFile:
    """A PDF file stores each different stream once. The same pages give the same bytes."""

    def __init__(self, target: BinaryIO, title: str, language: str, press: Press | None) -> None:
        self._document = document = pdfdoc.PDFDocument(invariant=1, compression=1, lang=language)
        self._target = target
        # This holds the object number of each stream that is written, by the stream's hash.
        self._numbers: dict[int, int] = {}
        # Version 1.4 brought transparency, but knows only the older kind of colour profile.
        is_recent = press and press.profile[_PROFILE_VERSION] >= 4
        self._position = target.write(_HEADER % (b"1.7" if is_recent else b"1.4"))
        info, catalog = document.info, document.Catalog
        info.title, info.author, info.subject, info.creator = title, "", "", "deckbuilder"
        info.digest(document.signature)
        # It comes first, so that the next print soon finds out that the file is ours.
        self._write_reportlab_object(document.Reference(info).name)
        catalog.Outlines = None
        catalog.ViewerPreferences = pdfdoc.PDFDictionary({"PrintScaling": pdfdoc.PDFName("None")})
        if press:
            _add_output_intent(document, press)

    def write(self, pages: Iterable[PaintedPage]) -> None:
        """Write each page as it comes, so that a long deck is never all in memory, and end the file."""
        letters: dict[str, set[str]] = defaultdict(set)
        parent = self._document.Reference(self._document.Pages).format(self._document).decode()
        for page in pages:
            for key, (entries, data, uses) in page.streams.items():
                if key not in self._numbers:
                    stream = b"\nstream\n", data, b"\nendstream"
                    self._numbers[key] = self._add_object(f"{entries}/Length {len(data)}", uses, *stream)
            number = self._add_object(f"/Type/Page/Parent {parent}{page.entries}", page.uses)
            self._document.Pages.addPage(f"{number} 0 R")
            for name, used in page.letters.items():
                letters[name] |= used
        with fonts.LOCK:
            for name in sorted(letters):
                _add_font(self._document, name, letters[name])
        self._write_the_rest()

    def _write_the_rest(self) -> None:
        """Write reportlab's objects, such as the fonts and the list of pages, and then the index."""
        document = self._document
        root, info = document.Reference(document.Catalog), document.Reference(document.info)
        ids: list[str] = []
        # Formatting one object can add others.
        while id := document.numberToId.get(len(ids) + 1):
            ids.append(id)
            if id not in document.idToOffset:
                self._write_reportlab_object(id)
        index = pdfdoc.PDFCrossReferenceTable()
        index.addsection(0, ids)
        trailer = pdfdoc.PDFTrailer(self._position, len(ids) + 1, Root=root, Info=info, ID=document.ID())
        self._target.write(index.format(document) + trailer.format(document))

    def _add_object(self, entries: str, uses: tuple[int, ...], *stream: bytes) -> int:
        id = self._document.Reference(pdfdoc.PDFObject()).name
        number: int = self._document.objectcounter
        entries %= tuple(self._numbers[key] for key in uses)
        self._write(id, f"{number} 0 obj\n<<{entries}>>".encode(), *stream, b"\nendobj\n")
        return number

    def _write_reportlab_object(self, id: str) -> None:
        self._write(id, pdfdoc.PDFIndirectObject(id, self._document.idToObject[id]).format(self._document))

    def _write(self, id: str, *parts: bytes) -> None:
        self._document.idToOffset[id] = self._position
        self._position += sum(map(self._target.write, parts))


def _add_font(document: Any, name: str, letters: set[str]) -> None:
    """Embed a subset of the font for each block that these letters are in."""
    face, embedded = pdfmetrics.getFont(name).face, document.idToObject[pdfdoc.BasicFonts].dict
    # Some licences allow only the whole font to be embedded.
    letters = letters | set(map(chr, face.charToGlyph)) if face._full_font else letters
    for block, members in groupby(sorted(letters), fonts.block_of):
        by_code = {fonts.code_of(letter): ord(letter) for letter in members}
        subset = [by_code.get(code, 0) for code in range(max(by_code) + 1)]
        subset_name = (ttfonts.SUBSETN(block) + b"+" + face.name + face.subfontNameX).decode("pdfdoc")
        # The map is in UTF-16, where an emoji takes two units.
        units = [int.from_bytes(chr(letter).encode("utf-16-be", "surrogatepass")) for letter in subset]
        to_unicode = ttfonts.makeToUnicodeCMap(subset_name, units)
        font = {
            "Type": "/Font",
            "Subtype": "/TrueType",
            "BaseFont": pdfdoc.PDFName(subset_name),
            "FirstChar": 0,
            "LastChar": len(subset) - 1,
            "Widths": f"[{' '.join(f'{face.getCharWidth(code):g}' for code in subset)}]",
            "FontDescriptor": face.addSubsetObjects(document, subset_name, subset),
            "ToUnicode": document.Reference(pdfdoc.PDFStream(None, to_unicode, [pdfdoc.PDFZCompress])),
        }
        embedded[f"{name}+{block}"] = document.Reference(pdfdoc.PDFDictionary(font))


def _add_output_intent(document: Any, press: Press) -> None:
    """Record in the document which press the inks are meant for."""
    profile = pdfdoc.PDFStream(pdfdoc.PDFDictionary({"N": 4}), press.profile, [pdfdoc.PDFZCompress])
    intent = {
        "Type": pdfdoc.PDFName("OutputIntent"),
        "S": pdfdoc.PDFName("GTS_PDFX"),
        "OutputConditionIdentifier": pdfdoc.PDFString("Custom"),
        "Info": pdfdoc.PDFString(press.name),
        "DestOutputProfile": document.Reference(profile),
    }
    catalog = document.Catalog
    catalog.OutputIntents = pdfdoc.PDFArray([pdfdoc.PDFDictionary(intent)])
    # reportlab writes only the keys that it lists.
    catalog.__NoDefault__ = [*catalog.__NoDefault__, "OutputIntents"]
