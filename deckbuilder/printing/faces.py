"""This module lays out a deck's faces, for sheets, exports and previews alike."""

from collections.abc import Iterator

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.extra_faces import credits_faces, rules_faces
from deckbuilder.printing.card.fronts import species_face, text_face
from deckbuilder.printing.pdf.pdf_file import pdf_bytes
from deckbuilder.printing.shapes import Face, Group, Page
from deckbuilder.printing.sizes import Size


def card_face(deck: Deck, index: int, design: Design, set_number: int | None = None) -> Face:
    """Return the front of `deck.cards[index]`."""
    card = deck.cards[index]
    number = f"#{set_number} · {index + 1}" if set_number else f"{index + 1}/{len(deck.cards)}"
    if isinstance(card, SpeciesCard):
        return species_face(card, design, deck.folder, number, design.contents(deck))
    return text_face(card, design, deck.folder, number)


def concealed_face(deck: Deck, card: SpeciesCard, design: Design) -> Face:
    """Return the front of a card that was stripped of its figures, with a question mark for each."""
    return species_face(card, design.with_question_marks, deck.folder, "", design.contents(deck))


def extra_faces(deck: Deck, design: Design) -> list[Face]:
    return [*rules_faces(design, deck), *credits_faces(deck, design)]


def all_fronts(deck: Deck, design: Design) -> Iterator[Face]:
    """Yield the front of every card, and then the rules and the credits."""
    for index in range(len(deck.cards)):
        yield card_face(deck, index, design)
    yield from extra_faces(deck, design)


def face_page(face: Face, design: Design, bleed: float = 0) -> Page:
    """Return a page the size of the card, with a bleed (at most the design's) around it."""
    size = Size(*(side + 2 * bleed for side in design.size))
    return Page(size, [Group(face.shapes, bleed, bleed)], bleed=bleed)


def face_png(
    face: Face, design: Design, bleed: float = 0, dpi: float = 300, pixels: tuple[int, int] | None = None
) -> bytes:
    """Return the face as a PNG. `pixels` sets its exact size, which otherwise follows from `dpi`."""
    # The import is late, so that printing does not load PDFium.
    from deckbuilder.printing.pdf.pixels import page_png, pixel_size

    page = face_page(face, design, bleed)
    return page_png(pdf_bytes(face.name, [page]), 0, pixels or pixel_size(page.size, dpi), dpi)
