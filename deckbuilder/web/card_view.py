"""This module describes cards for the page.

Every reply has a summary of each card, by which the page shows, finds and sorts them. A card's details,
with each value's source and the cell that changes it, are sent only while it is open.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from deckbuilder.authoring.accepting import PAPER_COLUMNS
from deckbuilder.core.messages import Translated, joined, message, translated
from deckbuilder.core.progress import Progress
from deckbuilder.deck.cards import RELEASE_MARK, Card, Publication, Source, SpeciesCard, assembly_url
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import FIRST_PUBLICATION, Notation
from deckbuilder.deck.provenance import (
    Figure,
    candidate_view,
    citation,
    figures_of,
    source_view,
    things_to_check,
)
from deckbuilder.deck.translation import translatable
from deckbuilder.languages.language import Language
from deckbuilder.playroom.gallery import Portrait, content_digest
from deckbuilder.playroom.messages import Document
from deckbuilder.printing.card.classification import everyday_group, shown_ranks
from deckbuilder.web.page_language import page_words
from deckbuilder.web.photographs import photographs_of
from deckbuilder.web.state import State


def face_of(portrait: Portrait) -> Document:
    return {
        "text": portrait.text,
        "picture": f"cards/{portrait.key}.png",
        "misprints": portrait.problems,
    }


def typing_hints(deck: Deck, notation: Notation) -> dict[str, str]:
    """Return how to type each figure, by its column."""
    priority = deck.priority
    hints = {
        priority.key: message("editing.level_hint", levels=list(map(priority.described, priority.levels)))
    }
    for item in deck.items:
        examples = (item.printed(card, notation) for card in deck.species if item.value(card) is not None)
        hints[item.key] = joined(message("editing.figure_hint", example=each) for each in islice(examples, 1))
    return {key: joined([hint, message("editing.unknown_hint")]) for key, hint in hints.items()}


def card_summaries(state: State, progress: Progress) -> list[Document]:
    """Return each card's summary, in the page's language. Its picture and its own words are the deck's."""
    gallery, summaries, step = state.require_gallery(), list[Document](), message("exports.drawing")
    deck, language = gallery.deck, page_words(gallery.design.language)
    known = _known_summaries(deck.items, deck.priority, language, gallery.design.language)
    for card in deck.cards:
        progress(step, len(summaries), len(deck.cards))
        portrait, row, content = gallery.front(card.id), state.rows.get(card.id), content_digest(card)
        if content not in known:
            known[content] = translated(_summary(card, portrait.name, deck, language), language.base)
        face = translated(face_of(portrait), language.base) if portrait.problems else face_of(portrait)
        summaries.append(Translated(known[content], row=row and row.number, **face))
    return summaries


@lru_cache(maxsize=4)
def _known_summaries(*played_and_languages: object) -> dict[str, Document]:
    """Return the store of summaries, by their cards' content, for all decks that agree in these."""
    return {}


def _summary(card: Card, printed_name: str, deck: Deck, language: Language) -> Document:
    """Describe a card without its face and its row. Find looks through its `keywords`."""

    def clade(key: str) -> str:
        return language.phrases("clades").get(key) or message("cards.other_clade")

    if not isinstance(card, SpeciesCard):
        kind = clade(card.type)
        return {
            "id": card.id,
            "name": card.name,
            "clade": kind,
            "keywords": [printed_name, kind],
            "figures": [],
            "checks": [],
        }
    name, ranks = language.translated(card).name, (word for _, word in shown_ranks(card, language))
    keywords = [printed_name, card.scientific_name, name, clade(everyday_group(card, clade_of(card))), *ranks]
    return {
        "id": card.id,
        "name": name,
        "scientific_name": card.scientific_name,
        "lineage": card.ancestry,
        "clade": clade(clade_of(card)),
        "keywords": [*keywords, card.author] if card.author else keywords,
        # The card's place in the deck's ranking, from 1 up.
        "generation": deck.priority.rank(card) if deck.priority.level(card) else None,
        "figures": [_figure_summary(card, each, deck, language) for each in figures_of(card, deck)],
        "checks": things_to_check(card, deck),
    }


def _figure_summary(card: SpeciesCard, figure: Figure, deck: Deck, language: Language) -> Document:
    item, paper = deck.item(figure.column), card.first_publication
    return {
        "column": figure.column,
        "value": item.printed(card, language.notation) if item else figure.printed,
        "known": figure.known,
        "strength": item.strength(card).low if item and figure.known else None,
        "unconfirmed": item == FIRST_PUBLICATION and paper is not None and not paper.confirmed,
    }


class CardDetails:
    """This class describes what an opened card shows beside its summary."""

    def __init__(self, card: Card, state: State) -> None:
        self._card, self._row, self._state = card, state.rows.get(card.id), state
        self._deck, self._language = state.require_gallery().deck, page_words(state.design.language)

    def view(self) -> Document:
        card = self._card
        if isinstance(card, SpeciesCard):
            view = self._species(card)
        else:
            words = [self._words("title", card.title), self._words("text", card.text)]
            view = {"figures": [], "words": words, "candidates": [], "links": []}
        if card.picture and card.picture.credit_line:
            view["credit"] = {"text": card.picture.credit_line, "url": card.picture.url}
        if card.picture and self._row and self._row.picture:
            view["words"].append(self._words("picture_credit", card.picture.credit))
        return view | {"id": card.id, "photographs": _photographs(self._state)}

    def _species(self, card: SpeciesCard) -> Document:
        printed, words = self._state.design.language.translated(card), []
        if self._row and (card.author or not card.tax_id):
            words.append(self._words("species", self._row.species))
        words.append(self._words("common_name", printed.common_name, card.sources.get("common_name")))
        words.append(self._words("fact", printed.fact, card.sources.get("fact")))
        if card.author:
            words.append(self._words("author", card.author))
        paper = None if card.is_dated_by_release else card.first_publication
        return {
            "figures": [self._figure(card, figure) for figure in figures_of(card, self._deck)],
            "words": [*words, self._words("footer", card.footer), self._words("qr_url", card.qr_url)],
            "paper": self._paper(paper or Publication()) if FIRST_PUBLICATION in self._deck.items else None,
            "candidates": list(map(candidate_view, card.candidates)),
            "links": list(_links(card)),
        }

    def _figure(self, card: SpeciesCard, figure: Figure) -> Document:
        item, notation = self._deck.item(figure.column), self._state.design.language.notation
        # A figure is typed as the card beside it prints it, or 2.310 could be read as a thousandth of it.
        typed = item.printed(card, notation) if item else self._deck.priority.printed(card)
        if item == FIRST_PUBLICATION and card.is_dated_by_release:
            typed += RELEASE_MARK
        return _figure_summary(card, figure, self._deck, self._language) | {
            "label": self._language.item_label(item, [card]) if item else figure.label,
            # This text is read back as the same value.
            "typed": typed if figure.known else "",
            "source": source_view(figure.source),
            "own": self._row is not None and figure.column in self._row.typed,
            "undo": self._state.last_setting(card.id, figure.column),
            "reference": translatable(figure.reference.printed) if figure.reference else None,
        }

    def _words(self, column: str, text: str | None, source: Source | None = None) -> Document:
        """Describe one text cell. `own` says that it is filled, and `undo` which change last set it."""
        # An Event card's words have no other source to go back to.
        is_own = isinstance(self._card, SpeciesCard) and getattr(self._row, column, None) is not None
        return {
            "label": message(f"editing.{column}"),
            "column": column,
            "value": text or "",
            "typed": text or "",
            "source": source_view(source),
            "own": is_own,
            "undo": self._state.last_setting(self._card.id, column),
        }

    def _paper(self, paper: Publication) -> Document:
        row = self._row
        is_named = paper.title or paper.authors or paper.journal or paper.pmid or paper.doi
        cells = {"pmid": paper.pmid} if paper.pmid else {"doi": paper.doi} if paper.doi else {}
        if paper.date and (not cells or (row and row.first_publication)):
            cells[FIRST_PUBLICATION.key] = paper.date
        return {
            "citation": citation(paper) if is_named else None,
            "url": paper.url,
            "confirmed": paper.confirmed,
            "own": bool(row and (row.pmid or row.doi)),
            "undo": self._state.last_setting(self._card.id, *PAPER_COLUMNS),
            # These cells would make it the card's paper.
            "cells": cells or None,
        }


def _photographs(state: State) -> list[Document]:
    """List the photographs that a card can be given, each with the ids of the cards that have it."""
    cards = defaultdict(list)
    for card_id, row in state.rows.items():
        cards[row.picture and os.path.normpath(row.picture)].append(card_id)
    return [
        {"cell": cell, "name": path.name, "cards": cards[os.path.normpath(path)]}
        for cell, path in photographs_of(state).items()
    ]


def _links(card: SpeciesCard) -> Iterator[Document]:
    if card.tax_id:
        yield {"text": message("editing.species_at_ncbi"), "url": card.ncbi_url}
    if card.accession:
        yield {"text": message("editing.genome_at_ncbi"), "url": assembly_url(card.accession)}
