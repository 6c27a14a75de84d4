"""This module defines the routes that search for species and report how fair the deck is."""

import threading
from dataclasses import asdict, replace

from flask import Flask

from deckbuilder.authoring.search import Hit, search_species
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import Source, SpeciesCard
from deckbuilder.fairness.balance import balance_report
from deckbuilder.fairness.charts import report_charts
from deckbuilder.fairness.wording import document
from deckbuilder.game.rules import HouseRules
from deckbuilder.playroom.messages import Document, field, sent
from deckbuilder.web.page_language import page_words
from deckbuilder.web.state import State
from deckbuilder.web.workshop import Workshop

MOST_HITS = 60


def add_report_routes(app: Flask, workshop: Workshop) -> None:
    one_simulation = threading.Lock()

    @app.post("/api/search")
    def search() -> Document:
        text, ask_ncbi = field(sent(), "text", str), field(sent(), "ncbi", bool)
        state = workshop.state
        found = search_species(text, state.settings if ask_ncbi else replace(state.settings, offline=True))
        cards = state.deck.species if state.deck else ()
        held = {key for card in cards for key in (card.tax_id, card.scientific_name) if key}
        hits = [
            asdict(hit)
            | {
                "common_name": _common_name(hit, state),
                "in_deck": not held.isdisjoint((hit.tax_id, hit.scientific_name)),
            }
            for hit in found.hits[:MOST_HITS]
        ]
        notices = found.notices if ask_ncbi else []
        return {"hits": hits, "total": len(found.hits), "notices": notices}

    @app.post("/api/balance")
    def balance() -> Document:
        players, state = field(sent(), "players", int), workshop.state
        rules = HouseRules.from_settings(state.settings)
        deck, language = state.require_gallery().deck, state.design.language
        with one_simulation, workshop.working(message("balance.playing")) as progress:
            report = balance_report(
                deck, players, rules=rules, progress=progress, language=page_words(language)
            )
        return {"report": document(report), "charts": list(map(asdict, report_charts(report)))}


def _common_name(hit: Hit, state: State) -> str | None:
    """Return the species' name in the page's language. A hit's own is English."""
    card = SpeciesCard("", hit.scientific_name, hit.common_name, sources={"common_name": Source("ncbi", "")})
    return page_words(state.design.language).translated(card).common_name
