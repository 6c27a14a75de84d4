"""This module encodes QR codes with reportlab."""

from functools import lru_cache


@lru_cache(maxsize=1024)
def qr_modules(text: str) -> tuple[tuple[bool, ...], ...]:
    """Return the rows of the smallest code that holds the text, true where they are dark."""
    from reportlab.graphics.barcode import qrencoder

    code = qrencoder.QRCode(None, qrencoder.QRErrorCorrectLevel.L)
    code.addData(text)
    code.make()
    return tuple(tuple(map(bool, row)) for row in code.modules)
