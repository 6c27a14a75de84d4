"""Made-up cards for tests, the text of PDFs, and where the reference material is when it is present."""

from contextlib import closing
from pathlib import Path

import pypdfium2
import pytest

from deckbuilder.deck.cards import Publication, SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.printing.pdf.fonts import LOCK

REPOSITORY = Path(__file__).resolve().parent.parent
SHARED = REPOSITORY.parent / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the reference material is not beside the checkout"
)


def species(id, generation=1, date="2005-06", size=100_000_000, genes=10_000, chromosomes=10, **more):
    return SpeciesCard(
        id=id,
        scientific_name=more.pop("scientific_name", f"Exemplum {id}"),
        generation=generation,
        first_publication=more.pop("first_publication", Publication(date) if date else None),
        genome_size_bp=size,
        coding_genes=genes,
        chromosomes=chromosomes,
        **more,
    )


def deck_of(*cards, **more):
    return Deck("Test deck", tuple(cards), **more)


def page_texts(pdf):
    """The text of each page of a PDF's bytes or file. PDFium reads it many times faster than pypdf."""
    with LOCK, closing(pypdfium2.PdfDocument(pdf)) as document:
        texts = [page.get_textpage().get_text_range() for page in document]
    # PDFium has a mark of its own for a hyphen that ends a line.
    return [text.replace("\ufffe", "-\n").replace("\r\n", "\n") for text in texts]


def pdf_text(pdf):
    return " ".join(" ".join(page_texts(pdf)).split())
