"""This module defines the routes that search for species and report how fair the deck is."""

import threading
from dataclasses import asdict, replace

from flask import Blueprint

from deckbuilder.authoring.search import search_species
from deckbuilder.catalogue import load_catalogue
from deckbuilder.core.messages import message
from deckbuilder.fairness.balance import balance_report
from deckbuilder.fairness.charts import report_charts
from deckbuilder.fairness.report import BalanceReport
from deckbuilder.game.rules import HouseRules
from deckbuilder.playroom.messages import Document, field, sent
from deckbuilder.web.page_language import page_words
from deckbuilder.web.state import State
from deckbuilder.web.workshop import Workshop

MOST_HITS = 60


def report_routes(workshop: Workshop) -> Blueprint:
    routes = Blueprint("reports", __name__)
    one_simulation = threading.Lock()

    @routes.post("/api/search")
    def search() -> Document:
        text, ask_ncbi = field(sent(), "text", str), field(sent(), "ncbi", bool)
        state = workshop.state
        found = search_species(text, state.settings if ask_ncbi else replace(state.settings, offline=True))
        cards = state.deck.species if state.deck else ()
        held = {key for card in cards for key in (card.tax_id, card.scientific_name) if key}
        hits = [
            {
                **asdict(hit),
                "in_deck": hit.tax_id in held or hit.scientific_name in held,
            }
            for hit in found.hits[:MOST_HITS]
        ]
        notices = found.notices if ask_ncbi else []
        return {"hits": hits, "total": len(found.hits), "notices": notices}

    @routes.post("/api/balance")
    def balance() -> Document:
        players, state = field(sent(), "players", int), workshop.state
        rules = HouseRules.from_settings(state.settings)
        with one_simulation, workshop.working(message("balance.playing")) as progress:
            report = balance_report(state.require_gallery().deck, players, rules=rules, progress=progress)
        report = _in_page_language(report, state)
        return {"report": report.document(), "charts": list(map(asdict, report_charts(report)))}

    return routes


def _in_page_language(report: BalanceReport, state: State) -> BalanceReport:
    """Return the report with the page's words for the items, and the names that the cards print."""
    deck, language = state.require_gallery().deck, page_words(state.design.language)
    labels = {item.key: language.item_label(item, deck.species) for item in deck.items}
    added = [load_catalogue().find(swap.add)[0].card for swap in report.swaps]
    cards = list(map(state.design.language.translated, (*deck.species, *added)))
    names = {key: card.name for card in cards for key in (card.id, card.scientific_name)}
    return replace(
        report,
        priority=language.priority_label(deck.priority),
        items=tuple(replace(row, label=labels[row.item]) for row in report.items),
        cards=tuple(replace(card, name=names[card.id]) for card in report.cards),
        swaps=tuple(
            replace(each, remove_name=names[each.remove], add_name=names[each.add]) for each in report.swaps
        ),
    )
