"""This module builds game.html's data about a deck, which static/js/play/exported.js describes.

Only what the cards show goes in: nothing says where the deck, its list or its pictures came from.
"""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import count
from typing import Any

from deckbuilder.core.messages import joined, message
from deckbuilder.deck.cards import Card, SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.exports.game_bundle import OFFERED_GAMES
from deckbuilder.exports.game_faces import FaceStore
from deckbuilder.exports.job import Job
from deckbuilder.game.pack import best_items, pack_of
from deckbuilder.game.registry import DEFAULT_GAME
from deckbuilder.languages.language import Language
from deckbuilder.playroom.card_views import CardViewBuilder, ranking_of, words_of
from deckbuilder.playroom.choices import choices_of, suggested_seats
from deckbuilder.playroom.gallery import Gallery
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.extra_faces import credit_paragraphs


def game_data(job: Job, design: Design) -> dict[str, Any]:
    deck, language = job.deck, design.language
    gallery, pack = Gallery(deck, design), twin_pack(deck, language)
    playing = {held.card.id for held in pack_of(deck)}
    if not playing:
        job.problems.append(message("exports.no_figures"))
    faces = FaceStore(design.trim)
    views = CardViewBuilder(gallery, lambda portrait: str(faces.add(portrait.face())))

    def shown(number: int, card: Card) -> dict[str, Any]:
        job.progress(message("exports.drawing"), number, len(deck.cards))
        front = gallery.front(card.id)
        job.problems.extend(joined([front.name, f"({card.id}):", problem]) for problem in front.problems)
        if not isinstance(card, SpeciesCard):
            return {"id": card.id, "front": views.face(front), "concealed": None, "notes": []}
        return {
            "id": card.id,
            "front": views.face_up(card),
            "concealed": views.concealed(card) if card.id in playing else None,
            "notes": list(_notes(card, language)),
        }

    words, choices = words_of(language), choices_of(job.settings, gallery)
    words["phrases"] |= language.phrases("onefile")
    return {
        "words": words,
        "lobby": {
            **choices,
            "game": choices["game"] if choices["game"] in OFFERED_GAMES else DEFAULT_GAME,
            "deck": {**choices["deck"], "back": views.address_of(gallery.back)},
            "rules": asdict(choices["rules"]),
            "seats": suggested_seats(job.settings, len(playing)),
        },
        "ranking": ranking_of(gallery),
        "aspect": design.size.width / design.size.height,
        "pack": pack,
        "digest": hashlib.sha256(json.dumps(pack).encode()).hexdigest()[:16],
        "cards": [
            *map(shown, count(1), deck.cards),
            *(
                {"id": None, "front": views.face(face), "concealed": None, "notes": []}
                for face in gallery.extras
            ),
        ],
        "credits": [
            {"text": paragraph.text, "heading": paragraph.kind == "heading"}
            for paragraph in credit_paragraphs(deck, design)
        ],
        "faces": faces.document(),
    }


def twin_pack(deck: Deck, language: Language) -> dict[str, Any]:
    """Return the cards as the twin plays them, with everything already rounded and printed."""
    pack = pack_of(deck)
    best = best_items(pack)
    # Only their order counts, and JSON has no infinity for the strength of an unknown figure.
    bounds = sorted({bound for held in pack for strength in held.strengths.values() for bound in strength})
    places = {bound: place for place, bound in enumerate(bounds)}
    return {
        "more_wins": {item.key: item.more_wins for item in deck.items},
        "cards": [
            {
                "id": held.card.id,
                "rank": held.rank,
                "strengths": {
                    key: [places[low], places[high]] for key, (low, high) in held.strengths.items()
                },
                "printed": {item.key: item.printed(held.card, language.notation) for item in deck.items},
                "known": held.known,
                "best": best[held.card.id],
                "ancestry": held.card.ancestry,
            }
            for held in pack
        ],
    }


def _notes(card: SpeciesCard, language: Language) -> Iterator[str]:
    if (paper := card.first_publication) and paper.url:
        citation = ", ".join(filter(None, (paper.authors, paper.journal, paper.url)))
        yield language.text("onefile", "paper" if paper.confirmed else "unconfirmed_paper", citation=citation)
    if card.accession:
        yield language.text("onefile", "assembly", accession=card.accession)
