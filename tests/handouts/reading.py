"""Handouts made for real, and read back from their PDFs."""

import re
from itertools import combinations

from deckbuilder.core.settings import Settings
from deckbuilder.handouts.job import handout_files
from deckbuilder.handouts.pages import Pen
from deckbuilder.handouts.worksheet.evidence import Evidence
from deckbuilder.handouts.worksheet.levels import worksheet
from deckbuilder.printing.shapes import POINT, Box, Group, Text
from tests.printing.reading import design, overlap
from tests.support import pdf_text


def made(name, deck, **settings):
    return handout_files(name, deck, Settings(**{"paper": "a4", **settings}))


def text_of(file):
    return pdf_text(file.content)


def pen(**settings):
    return Pen(design(**settings))


def asked(deck, level="upper", **settings):
    sheet = worksheet(Evidence(deck, pen(**settings), level), "a4")
    return {question.key: question for question in sheet.questions}


def texts_on(page, x=0, y=0):
    for part in page.shapes:
        if isinstance(part, Group) and not (part.turn or part.clip):
            yield from texts_on(part, x + part.x, y + part.y)
        elif isinstance(part, Text):
            yield part._replace(x=x + part.x, y=y + part.y)


def assert_legible(handout):
    """No text is tiny, in the margin or on top of other text."""
    for page in handout.pages:
        texts = list(texts_on(page))
        boxes = [Box(t.x, t.y - 0.69 * t.size * POINT, t.width, 0.69 * t.size * POINT) for t in texts]
        for text, box in zip(texts, boxes, strict=True):
            assert text.size >= 6 and not re.search(r"\{\w+\}", text.text)
            assert min(box.x, box.y, page.size.width - box.right, page.size.height - box.bottom) >= 7, text
        for (first, a), (second, b) in combinations(zip(texts, boxes, strict=True), 2):
            assert not overlap(a, b), (first.text, second.text)
