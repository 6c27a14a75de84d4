"""This module writes a PDF to a stream, each page, form and picture as it comes.

reportlab adds the fonts and the index. Its canvas would hold every picture three times over until the end.
"""

import io
import re
import zlib
from typing import Any, BinaryIO

from PIL import Image
from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.pdfutils import readJPEGInfo

from deckbuilder.printing.pdf.inks import Press
from deckbuilder.printing.shapes import Box

# The second line tells other programs that the file is not text.
_HEADER = b"%%PDF-%s\n%%\xe2\xe3\xcf\xd3\n"
_COLOUR_SPACES = {1: "Gray", 3: "RGB", 4: "CMYK"}
_PROFILE_VERSION = 8
# The name of the graphics state in which a fill leaves alone the plates that it puts no ink on.
OVERPRINT = "Overprint"
_SHOWN_OBJECT = re.compile(r"\n/X([0-9]+) Do")


def show(number: int) -> str:
    """Return the operator that draws a form or a picture. No text can imitate it, as it starts a line."""
    return f"\n/X{number} Do"


class PdfFile:
    """A PDF file is written in order. Adding a form or a picture returns its object's number."""

    def __init__(self, stream: BinaryIO, title: str, language: str, press: Press | None) -> None:
        self.document = document = pdfdoc.PDFDocument(invariant=1, compression=1, lang=language)
        self._stream = stream
        self._press = press
        # Version 1.4 brought transparency, but knows only the older kind of colour profile.
        is_recent = press and press.profile[_PROFILE_VERSION] >= 4
        self._position = stream.write(_HEADER % (b"1.7" if is_recent else b"1.4"))
        info, catalog = document.info, document.Catalog
        info.title, info.author, info.subject, info.creator = title, "", "", "deckbuilder"
        info.digest(document.signature)
        # It comes first, so that the next print soon finds out that the file is ours.
        self._write_reportlab_object(document.Reference(info).name)
        catalog.Outlines = None
        catalog.ViewerPreferences = pdfdoc.PDFDictionary({"PrintScaling": pdfdoc.PDFName("None")})
        self._pages = document.Reference(document.Pages).format(document).decode()
        self._resources = f"/Font {document.idToObjectNumberAndVersion[pdfdoc.BasicFonts][0]} 0 R"
        if press:
            self._resources += f"/ExtGState<</{OVERPRINT}<</op true/OPM 1>>>>"
            _add_output_intent(document, press)

    def add_page(self, content: str, boxes: dict[str, Box]) -> None:
        """Write a page. `boxes` are in points, by names such as MediaBox."""
        entries = "".join(f"/{name}{_rectangle(box)}" for name, box in boxes.items())
        entries += f"/Contents {self._add_content('', content)} 0 R{self._resources_of(content)}"
        number = self._add_object(f"<</Type/Page/Parent {self._pages}{entries}>>".encode())
        self.document.Pages.addPage(f"{number} 0 R")

    def add_form(self, content: str, box: Box) -> int:
        entries = f"/Type/XObject/Subtype/Form/BBox{_rectangle(box)}{self._resources_of(content)}"
        return self._add_content(entries, content)

    def add_picture(self, content: bytes) -> int:
        """Write a JPEG or PNG. An RGB JPEG goes in as it is."""
        if content.startswith(b"\xff\xd8"):
            coding = "/Filter/DCTDecode"
            if self._press:
                separated = self._press.separated(Image.open(io.BytesIO(content), formats=["JPEG"]))
                separated.save(stream := io.BytesIO(), "JPEG", quality=95)
                # A CMYK JPEG is stored as a negative.
                content, coding = stream.getvalue(), f"{coding}/Decode[1 0 1 0 1 0 1 0]"
            width, height, channels, *_ = readJPEGInfo(io.BytesIO(content))
            return self._add_image((width, height), channels, content, coding)
        pixels, coding = Image.open(io.BytesIO(content), formats=["PNG"]), "/Filter/FlateDecode"
        if pixels.mode == "RGBA":
            alpha = _deflated(pixels.getchannel("A").tobytes())
            coding += f"/SMask {self._add_image(pixels.size, 1, alpha, coding)} 0 R"
        colours = self._press.separated(pixels) if self._press else pixels.convert("RGB")
        return self._add_image(colours.size, len(colours.mode), _deflated(colours.tobytes()), coding)

    def close(self) -> None:
        """Write the fonts and the list of pages, and then the index of every object."""
        document = self.document
        for font in document.delayedFonts:
            font.addObjects(document)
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
        self._stream.write(index.format(document) + trailer.format(document))

    def _resources_of(self, content: str) -> str:
        objects = "".join(
            f"/X{number} {number} 0 R" for number in dict.fromkeys(_SHOWN_OBJECT.findall(content))
        )
        return f"/Resources<<{self._resources}/XObject<<{objects}>>>>"

    def _add_content(self, entries: str, content: str) -> int:
        return self._add_stream(f"{entries}/Filter/FlateDecode", _deflated(content.encode()))

    def _add_image(self, size: tuple[int, int], channels: int, data: bytes, coding: str) -> int:
        entries = (
            f"/Type/XObject/Subtype/Image/Width {size[0]}/Height {size[1]}"
            f"/BitsPerComponent 8/ColorSpace/Device{_COLOUR_SPACES[channels]}{coding}"
        )
        return self._add_stream(entries, data)

    def _add_stream(self, entries: str, data: bytes) -> int:
        return self._add_object(f"<<{entries}/Length {len(data)}>>\nstream\n".encode(), data, b"\nendstream")

    def _add_object(self, *parts: bytes) -> int:
        id = self.document.Reference(pdfdoc.PDFObject()).name
        number: int = self.document.objectcounter
        self._write(id, b"%d 0 obj\n" % number, *parts, b"\nendobj\n")
        return number

    def _write_reportlab_object(self, id: str) -> None:
        self._write(id, pdfdoc.PDFIndirectObject(id, self.document.idToObject[id]).format(self.document))

    def _write(self, id: str, *parts: bytes) -> None:
        self.document.idToOffset[id] = self._position
        self._position += sum(map(self._stream.write, parts))


def _deflated(content: bytes) -> bytes:
    """Compress several times more quickly than zlib's default, for files a little larger."""
    return zlib.compress(content, 2)


def _rectangle(box: Box) -> str:
    return f"[{box.x:.4f} {box.y:.4f} {box.right:.4f} {box.bottom:.4f}]"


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
