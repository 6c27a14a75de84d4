"""Reading what was printed: the shapes of a face, and real PDFs."""

import io
import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from ctypes import c_float
from functools import cache

import pypdf
import pypdfium2
import zxingcpp
from pypdfium2 import raw

from deckbuilder.catalogue import bundled_list_path, load_catalogue
from deckbuilder.core.settings import Settings
from deckbuilder.deck.decks import Deck
from deckbuilder.languages.language import bundled_languages
from deckbuilder.lists.reading import read_list
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.faces import card_face
from deckbuilder.printing.job import print_deck
from deckbuilder.printing.pdf.pdf_file import pdf_bytes
from deckbuilder.printing.shapes import POINT, Box, Clipped, Page, Stamp, Text, Vector
from deckbuilder.printing.sizes import Size
from tests.support import deck_of

TEMPLATES = ("default", "low-ink", "large-print", "photo")
# American English holds only its differences.
LANGUAGES = [code for code in bundled_languages() if code != "en-us"]


@cache
def bundled_deck(name):
    rows = read_list(bundled_list_path(name)).rows
    return Deck("Genomes", tuple(load_catalogue().find(row.species)[0].card for row in rows))


def design(**settings):
    return Design.from_settings(Settings(**settings))


def face_of(card, folder=None, **settings):
    deck = deck_of(card, folder=folder) if folder else deck_of(card)
    return card_face(deck, 0, design(**settings))


def flattened(shapes):
    for shape in shapes:
        if isinstance(shape, Stamp | Clipped):
            yield from flattened(shape.shapes)
        else:
            yield shape


def of_kind(face, kind):
    return [shape for shape in flattened(face.shapes) if isinstance(shape, kind)]


def words(face):
    return " ".join(text.text for text in of_kind(face, Text))


def ink_box(text):
    """From the top of a capital to the baseline, or to the foot of a descender."""
    em = text.size * POINT
    depth = 0.2 if set(text.text) & set("gjpqy,(/") else 0
    return Box(text.x, text.y - 0.69 * em, text.width, (0.69 + depth) * em)


def overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 0.01 and min(a.bottom, b.bottom) - max(a.y, b.y) > 0.01


def is_within(box, area):
    return box.x >= area.x and box.y >= area.y and box.right <= area.right and box.bottom <= area.bottom


def assert_legible(face, chosen):
    # An eighth of an inch, the widest margin that a print service asks for.
    safe, texts = chosen.trim.inset(3.175), of_kind(face, Text)
    boxes = sorted(((ink_box(text), text.text) for text in texts), key=lambda pair: pair[0].y)
    assert face.problems == [], (face.id, face.problems)
    assert min(text.size for text in texts) >= 6
    assert [text for box, text in boxes if not is_within(box, safe)] == [], face.id
    assert all(is_within(picture.box, safe) for picture in of_kind(face, Vector)), face.id
    for index, (box, text) in enumerate(boxes, 1):
        level = itertools.takewhile(lambda other, box=box: other[0].y < box.bottom, boxes[index:])
        assert [other for near, other in level if overlap(box, near)] == [], (face.id, text)


def catalogued(id):
    return next(card for card in bundled_deck("all").cards if card.id == id)


def deck_pdf(deck, settings, **choices):
    """A second thread keeps printing in one process, as on Windows. Forking all of pytest is slow."""
    stream = io.BytesIO()
    with ThreadPoolExecutor() as threads:
        report = threads.submit(print_deck, deck, settings, stream=stream, **choices).result()
    return stream.getvalue(), report


def printed(deck, only=(), sets=1, **settings):
    return deck_pdf(deck, Settings(**{"paper": "a4", **settings}), only=only, sets=sets)


def one_page(width, height, shapes, press=None):
    return pdf_bytes("Test", [Page(Size(width, height), list(shapes))], press=press)


def pages(content):
    return pypdf.PdfReader(io.BytesIO(content)).pages


def rasters(content, pixels_per_mm):
    document = pypdfium2.PdfDocument(content)
    images = [page.render(scale=pixels_per_mm * POINT).to_pil().convert("RGB") for page in document]
    document.close()
    return images


def scanned_codes(content):
    """The texts of the QR codes on the first page, as scanned at 300 dpi."""
    with closing(pypdfium2.PdfDocument(content)) as document:
        scan = document[0].render(scale=300 / 72, grayscale=True).to_pil()
    return {code.text for code in zxingcpp.read_barcodes(scan, zxingcpp.BarcodeFormat.QRCode)}


def strokes(content):
    """The first page's separate straight lines, as (left, top, width, height) in millimetres."""
    lines = []
    with closing(pypdfium2.PdfDocument(content)) as document:
        page = document[0]
        for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=2):
            matrix = path.get_matrix()
            if path.container:
                matrix = matrix.multiply(path.container.get_matrix())
            ends = [matrix.on_point(*point) for point in _line_ends(path)]
            for (x0, y0), (x1, y1) in zip(ends[::2], ends[1::2], strict=False):
                box = min(x0, x1), page.get_height() - max(y0, y1), abs(x1 - x0), abs(y1 - y0)
                lines.append([side * POINT for side in box])
    return lines


def _line_ends(path):
    """The points of a path that is made of separate straight lines, and none of any other path."""
    points, x, y = [], c_float(), c_float()
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        expected = raw.FPDF_SEGMENT_LINETO if index % 2 else raw.FPDF_SEGMENT_MOVETO
        if raw.FPDFPathSegment_GetType(segment) != expected:
            return []
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        points.append((x.value, y.value))
    return points


def placed_faces(page):
    """Each face on a page, read from its content: the paper position of its own top left corner in
    millimetres from the page's top left, whether it is upside down, and the art that it starts with."""
    height, stack, matrix, found = float(page.mediabox.height), [], pypdf.Transformation(), []
    for operands, operator in page.get_contents().operations:
        if operator == b"q":
            stack.append(matrix)
        elif operator == b"Q":
            matrix = stack.pop()
        elif operator == b"cm":
            matrix = pypdf.Transformation(tuple(map(float, operands))).transform(matrix)
            if len(stack) == 2 and operands[0] != 0:
                x, y = matrix.apply_on((0, 0))
                found.append([x * POINT, (height - y) * POINT, operands[0] < 0, None])
        elif operator == b"Do" and len(stack) == 2 and found and found[-1][3] is None:
            found[-1][3] = page["/Resources"]["/XObject"].raw_get(operands[0]).idnum
    return [face for face in found if face[3]]
