"""This module renders a PDF's pages as pixels, through PDFium."""

import ctypes
import struct
import threading
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from deckbuilder.printing.sizes import Size

_INCHES_IN_A_METRE = 1000 / 25.4
# PDFium must not be used by two threads at once.
_LOCK = threading.RLock()


class Pixels(NamedTuple):
    size: tuple[int, int]
    rgb: bytearray

    def png(self, dpi: float = 300) -> bytes:
        """Return the pixels as a PNG file. `dpi` goes into its metadata, and nothing is resampled.

        Pillow is not used: its row filters take three times as long, and make flat colours no smaller.
        """
        step, rgb = 3 * self.size[0], memoryview(self.rgb)
        rows = b"\0".join([b"", *(rgb[start : start + step] for start in range(0, len(rgb), step))])
        density = round(dpi * _INCHES_IN_A_METRE)
        chunks = (
            b"IHDR" + struct.pack(">IIBBBBB", *self.size, 8, 2, 0, 0, 0),
            b"pHYs" + struct.pack(">IIB", density, density, 1),
            b"IDAT" + zlib.compress(rows, 2),
            b"IEND",
        )
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
        )


def pixel_size(millimetres: Size, dpi: float) -> tuple[int, int]:
    return round(millimetres.width / 25.4 * dpi), round(millimetres.height / 25.4 * dpi)


def page_size(content: bytes, page_index: int) -> tuple[float, float]:
    """Return the page's width and height in points."""
    with _LOCK, closing(pypdfium2.PdfDocument(content)) as document:
        width, height = document.get_page_size(page_index)
    return width, height


def page_png(content: bytes, page_index: int, size: tuple[int, int], dpi: float = 300) -> bytes:
    (rendered,) = rendered_pages(content, [page_index], size)
    return rendered.png(dpi)


def rendered_pages(content: bytes, indexes: Iterable[int], size: tuple[int, int]) -> Iterator[Pixels]:
    """Yield each page's pixels. A thread renders the next page while the caller compresses this one."""
    with _LOCK:
        document = pypdfium2.PdfDocument(content)
    try:
        with ThreadPoolExecutor(1) as thread:
            started: list[Future[Pixels]] = []
            for index in indexes:
                started.append(thread.submit(_rendered, document, index, size))
                if len(started) > 1:
                    yield started.pop(0).result()
            yield from (page.result() for page in started)
    finally:
        with _LOCK:
            document.close()


def _rendered(document: pypdfium2.PdfDocument, index: int, size: tuple[int, int]) -> Pixels:
    width, height = size
    rgb = bytearray(b"\xff") * (3 * width * height)
    buffer = (ctypes.c_ubyte * len(rgb)).from_buffer(rgb)
    with (
        _LOCK,
        closing(pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR, buffer=buffer)) as bitmap,
        closing(document[index]) as page,
    ):
        # PdfPage.render takes only a scale, and rounds the size up.
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, raw.FPDF_REVERSE_BYTE_ORDER)
    return Pixels(size, rgb)
