"""This module describes one card for the page, with each value's source and the cell that changes it."""

from collections.abc import Iterator
from itertools import islice

from deckbuilder.core.messages import Translated, joined, message, translated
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
from deckbuilder.lists.shape import footer_columns
from deckbuilder.playroom.gallery import Portrait
from deckbuilder.playroom.messages import Document
from deckbuilder.printing.card.classification import everyday_group, shown_ranks
from deckbuilder.web.edits import PAPER_COLUMNS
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


class CardViewer:
    """This class describes a card in `language`, the page's. Its picture and its own words are the deck's."""

    def __init__(self, card: Card, state: State, language: Language) -> None:
        self._card, self._row, self._state = card, state.rows.get(card.id), state
        self._gallery = state.require_gallery()
        self._deck, self._language = self._gallery.deck, language
        # A figure is typed as the card beside it prints it, or 2.310 could be read as a thousandth of it.
        self._notation = state.design.language.notation

    def view(self) -> Document:
        """Return the card's description, which is worked out again only if something in it has changed."""
        portrait, views = self._gallery.front(self._card.id), self._state.views
        undos = [each.number for each in self._state.changes if each.card == self._card.id]
        row, deck, language = self._row, self._deck, (self._language, self._gallery.design.language)
        inputs = self._card, row and (row.cells, row.typed), undos, deck.items, deck.priority, language
        known = views.get(self._card.id)
        if not known or known[0] != inputs:
            view = translated(self._described(portrait), self._language.base)
            known = views[self._card.id] = inputs, view
        face = translated(face_of(portrait), self._language.base)
        return Translated(known[1], row=row and row.number, **face)

    def _described(self, portrait: Portrait) -> Document:
        card = self._card
        view: Document = {
            "id": card.id,
            "name": card.name,
            "clade": self._clade(clade_of(card) if isinstance(card, SpeciesCard) else card.type),
            # The words of the card that Find looks through.
            "keywords": [portrait.name],
            "figures": [],
            "words": [],
            "checks": [],
            "candidates": [],
            "links": [],
        }
        if isinstance(card, SpeciesCard):
            self._add_species(view, card)
        else:
            view["keywords"].append(view["clade"])
            view["words"] += [
                self._words("title", card.title),
                self._words("text", card.text),
            ]
        if card.picture and card.picture.credit_line:
            view["credit"] = {"text": card.picture.credit_line, "url": card.picture.url}
        if card.picture and self._row and self._row.picture:
            view["words"].append(self._words("picture_credit", card.picture.credit))
        return view

    def _add_species(self, view: Document, card: SpeciesCard) -> None:
        deck, printed = self._deck, self._gallery.design.language.translated(card)
        view["name"] = self._language.translated(card).name
        view["scientific_name"], view["lineage"] = card.scientific_name, card.ancestry
        # The card's place in the deck's ranking, from 1 up.
        view["generation"] = deck.priority.rank(card) if deck.priority.level(card) else None
        view["keywords"] += [
            card.scientific_name,
            view["name"],
            self._clade(everyday_group(card, clade_of(card))),
            *(word for _, word in shown_ranks(card, self._language)),
        ]
        view["figures"] = [self._figure(card, figure) for figure in figures_of(card, deck)]
        if self._row and (card.author or not card.tax_id):
            view["words"].append(self._words("species", self._row.species))
        view["words"] += [
            self._words("common_name", printed.common_name, card.sources.get("common_name")),
            self._words("fact", printed.fact, card.sources.get("fact")),
        ]
        if card.author:
            view["keywords"].append(card.author)
            view["words"].append(self._words("author", card.author))
        view["words"] += [
            self._words(key, getattr(card, key)) for key in footer_columns((*deck.items, deck.priority))
        ]
        if FIRST_PUBLICATION in deck.items:
            paper = None if card.is_dated_by_release else card.first_publication
            view["paper"] = self._paper(paper or Publication())
        view["checks"] = things_to_check(card, deck)
        view["candidates"] = list(map(candidate_view, card.candidates))
        view["links"] = list(_links(card))

    def _clade(self, key: str) -> str:
        return self._language.phrases("clades").get(key) or message("cards.other_clade")

    def _figure(self, card: SpeciesCard, figure: Figure) -> Document:
        item, priority, paper = self._deck.item(figure.column), self._deck.priority, card.first_publication
        typed = item.printed(card, self._notation) if item else priority.printed(card)
        if item == FIRST_PUBLICATION and card.is_dated_by_release:
            typed += RELEASE_MARK
        return {
            "label": self._language.item_label(item, [card]) if item else figure.label,
            "column": figure.column,
            "value": item.printed(card, self._language.notation) if item else figure.printed,
            # This text is read back as the same value.
            "typed": typed if figure.known else "",
            "source": source_view(figure.source),
            "own": self._row is not None and figure.column in self._row.typed,
            "undo": self._state.last_setting(card.id, figure.column),
            "known": figure.known,
            "strength": item.strength(card).low if item and figure.known else None,
            "unconfirmed": item == FIRST_PUBLICATION and paper is not None and not paper.confirmed,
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


def _links(card: SpeciesCard) -> Iterator[Document]:
    if card.tax_id:
        yield {"text": message("editing.species_at_ncbi"), "url": card.ncbi_url}
    if card.accession:
        yield {"text": message("editing.genome_at_ncbi"), "url": assembly_url(card.accession)}
