"""This module builds a browser's views of cards, items and words, which static/js/play/table.js describes."""

from collections.abc import Callable
from typing import Any

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.priority import GENERATION
from deckbuilder.languages.language import Language
from deckbuilder.playroom.gallery import Gallery, Portrait


def words_of(language: Language) -> dict[str, Any]:
    return {"code": language.code, "phrases": dict(language.phrases("play"))}


def items_of(gallery: Gallery) -> dict[str, Any]:
    label = gallery.design.language.item_label
    return {
        item.key: {"label": label(item, gallery.deck.species), "letter": item.letter, "better": item.better}
        for item in gallery.deck.items
    }


def ranking_of(gallery: Gallery) -> dict[str, Any]:
    priority, language = gallery.deck.priority, gallery.design.language
    label = language.priority_label(priority)
    short = language.text("card", "generation") if priority == GENERATION else label
    return {"label": label, "short": short, "levels": priority.levels}


class CardViewBuilder:
    """This class builds one screen's card views. `address_of` says where that screen finds a picture."""

    def __init__(self, gallery: Gallery, address_of: Callable[[Portrait], str]) -> None:
        self.gallery, self.address_of = gallery, address_of

    def face_up(self, card: SpeciesCard) -> dict[str, Any]:
        deck, language = self.gallery.deck, self.gallery.design.language
        return {
            **self.face(self.gallery.front(card.id)),
            "credit": self.gallery.credits[card.id],
            "labels": {item.key: language.item_label(item, [card]) for item in deck.items},
            "values": {item.key: item.printed(card, language.notation) for item in deck.items},
            # This is its rank, whatever the deck's ranking is.
            "generation": deck.priority.rank(card),
            "level": deck.priority.level(card),
        }

    def concealed(self, card: SpeciesCard) -> dict[str, Any]:
        return {
            **self.face(self.gallery.concealed(card)),
            "credit": self.gallery.credits[card.id],
        }

    def translated_figure(self, item: str, figure: str) -> str:
        return self.gallery.reworded[item, figure]

    def face(self, portrait: Portrait) -> dict[str, Any]:
        return {
            "name": portrait.name,
            "text": portrait.text,
            "picture": self.address_of(portrait),
            "regions": portrait.regions,
        }
