"""This module draws a deck's faces as pictures, with the code that draws the PDF."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from deckbuilder.core.files import path_in, stamp
from deckbuilder.core.memo import per_object
from deckbuilder.core.messages import joined, message
from deckbuilder.deck.cards import Card, SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.sharing import shareable
from deckbuilder.game.pack import without_figures
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.extra_faces import picture_credit
from deckbuilder.printing.faces import card_face, concealed_face, extra_faces, face_png
from deckbuilder.printing.pdf import fonts
from deckbuilder.printing.shapes import Face, Text

# Sharp when one card fills the height of a projector.
WIDTH_PIXELS = 744
PICTURES_KEPT = 300
_LOOKS_KEPT = 16
# A picture's key says nothing about its card, and none outlives the program that drew it.
_SECRET = os.urandom(16)


@dataclass(frozen=True)
class Portrait:
    """A portrait is the picture of one face. Its key changes whenever the picture would."""

    key: str
    name: str = field(compare=False)
    # The text alternative.
    text: str = field(compare=False)
    problems: tuple[str, ...] = field(compare=False)
    # Where each item is: left, top, width and height, as shares of the card.
    regions: dict[str, list[float]] = field(compare=False)
    lay_out: Callable[[], Face] = field(compare=False)
    design: Design = field(compare=False)

    def face(self) -> Face:
        return _laid_out(self.lay_out)


@lru_cache(maxsize=PICTURES_KEPT)
def png_of(portrait: Portrait) -> bytes:
    width, height = portrait.design.size
    pixels = WIDTH_PIXELS, round(WIDTH_PIXELS * height / width)
    # Faces share fonts, drawings and PDFium, none of which can serve two threads at once.
    with fonts.LOCK:
        return face_png(portrait.face(), portrait.design, pixels=pixels)


class Gallery:
    def __init__(self, deck: Deck, design: Design) -> None:
        self.deck, self.design = deck, design
        self.by_key: dict[str, Portrait] = {}
        self._indexes = {card.id: index for index, card in enumerate(deck.cards)}
        self._fronts: dict[str, Portrait] = {}
        self._concealed: dict[str, Portrait] = {}
        # The template's own file is in its fingerprint. The others are fonts and pictures.
        self._files = list(map(stamp, design.template.files[1:]))

    @cached_property
    def _look(self) -> str:
        """Return a digest of all that a face depends on, besides its own card and number."""
        return _digest(
            self.design.fingerprint, self._files, self.design.contents(self.deck), self.deck.folder
        )

    def front(self, card_id: str) -> Portrait:
        if card_id not in self._fronts:
            index = self._indexes[card_id]
            card = self.deck.cards[index]
            picture = card.picture and stamp(path_in(self.deck.folder, card.picture.path))
            self._fronts[card_id] = self._portrait(
                (content_digest(card), picture),
                lambda: self._in_words(self._as_printed(card)),
                lambda: card_face(self.deck, index, self.design),
                f"{index + 1}/{len(self.deck.cards)}",
            )
        return self._fronts[card_id]

    def concealed(self, card: SpeciesCard) -> Portrait:
        """Return the card's picture with a question mark in place of each figure."""
        if card.id not in self._concealed:
            card = without_figures(card)
            shown, hidden = self._as_printed(card), self.design.language.text("play", "figures_hidden")
            self._concealed[card.id] = self._portrait(
                ("concealed", repr(card)),
                lambda: (shown.name, f"{_names(shown)}. {hidden}"),
                lambda: concealed_face(self.deck, card, self.design),
            )
        return self._concealed[card.id]

    @cached_property
    def back(self) -> Portrait:
        title = self.deck.title
        name = message("common.card_back")
        words = name, joined([name, title], ": ")
        return self._portrait(("back", title), lambda: words, lambda: back_face(title, self.design))

    @cached_property
    def extras(self) -> list[Portrait]:
        """Return the rules and credits cards."""
        with fonts.LOCK:
            return [self._extra(face) for face in extra_faces(self.deck, self.design)]

    @cached_property
    def credits(self) -> dict[str, str]:
        """Return each card's picture credit as the players may see it, by card id."""
        cards = shareable(self.deck, self.design.show_author).species
        return {card.id: picture_credit(card, self.design) for card in cards}

    @cached_property
    def reworded(self) -> dict[tuple[str, str], str]:
        """Return each figure as these cards print it, by its item and the engine's English for it."""
        notation = self.design.language.notation
        return {
            (item.key, item.printed(card)): item.printed(card, notation)
            for item in self.deck.items
            for card in self.deck.species
        }

    def _as_printed(self, card: Card) -> Card:
        return self.design.language.translated(card) if isinstance(card, SpeciesCard) else card

    def _in_words(self, card: Card) -> tuple[str, str]:
        if not isinstance(card, SpeciesCard):
            kind = self.design.language.phrases("clades").get(card.type, card.type.title())
            return card.name, f"{kind}: {card.title}. {card.text}".strip()
        language, priority = self.design.language, self.deck.priority
        rank = f"{language.priority_label(priority)} {priority.printed(card)}"
        figures = " ".join(
            f"{language.item_label(item, [card])}: {item.printed(card, language.notation)}."
            for item in self.deck.items
        )
        return card.name, f"{_names(card)}. {rank}. {figures} {card.fact or ''}".strip()

    def _extra(self, face: Face) -> Portrait:
        words = " ".join(shape.text for shape in face.shapes if isinstance(shape, Text))
        return self._portrait((face.id, words), lambda: (face.name, words or face.name), lambda: face)

    def _portrait(
        self,
        content: object,
        words: Callable[[], tuple[str, str]],
        lay_out: Callable[[], Face],
        number: str = "",
    ) -> Portrait:
        """Return the portrait of a face. `words` gives its name and its text alternative."""
        # Another number of the same length moves nothing, so adding a card does not lay out the others.
        known, layout = _known_descriptions(self._look), (content, len(number))
        if layout not in known:
            face = _laid_out(lay_out)
            known[layout] = _Description(*words(), tuple(face.problems), _regions(face, *self.design.size))
        key = _digest(self._look, content, number)
        return self.by_key.setdefault(key, Portrait(key, *known[layout], lay_out, self.design))


@per_object
def content_digest(card: Card) -> str:
    """Return a digest of the card without the details of its sources, which cite a row that may move."""
    origins = {name: source.origin for name, source in getattr(card, "sources", {}).items()}
    fields = [origins if name == "sources" else getattr(card, name) for name in card.__dataclass_fields__]
    return hashlib.blake2s(ascii(fields).encode()).hexdigest()


@lru_cache(maxsize=1)
def _laid_out(lay_out: Callable[[], Face]) -> Face:
    """Return the face. The latest is remembered, as a new portrait is often drawn straight away."""
    with fonts.LOCK:
        return lay_out()


class _Description(NamedTuple):
    """A description holds those fields of a portrait that are slow to work out."""

    name: str
    text: str
    problems: tuple[str, ...]
    regions: dict[str, list[float]]


@lru_cache(maxsize=_LOOKS_KEPT)
def _known_descriptions(look: str) -> dict[object, _Description]:
    """Return the store that all galleries with this look share, so an edit lays out only what changed."""
    return {}


def _regions(face: Face, width: float, height: float) -> dict[str, list[float]]:
    return {
        key: [box.x / width, box.y / height, box.width / width, box.height / height]
        for key, box in face.regions.items()
    }


def _digest(*parts: object) -> str:
    return hashlib.blake2s(ascii(parts).encode(), key=_SECRET, digest_size=12).hexdigest()


def _names(card: Card) -> str:
    if isinstance(card, SpeciesCard) and card.has_two_names:
        return f"{card.name} ({card.scientific_name})"
    return card.name
