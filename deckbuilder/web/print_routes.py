"""This module defines the routes for the print options, the previews of the sheets and the PDF."""

import io
import threading

from flask import Blueprint, Response

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.playroom.messages import Document, picture
from deckbuilder.printing.job import PrintReport, print_deck
from deckbuilder.printing.pdf import fonts
from deckbuilder.printing.pdf.pixels import page_png, page_size
from deckbuilder.web.settings_routes import settings_routes
from deckbuilder.web.wording import all_for_the_page, for_the_page
from deckbuilder.web.workshop import Workshop

PREVIEW_PAGES = 2
PREVIEW_PIXELS = 1400


def print_routes(workshop: Workshop) -> Blueprint:
    routes = Blueprint("print", __name__)
    routes.register_blueprint(settings_routes(workshop))
    latest: dict[str, tuple[bytes, PrintReport]] = {}
    printing = threading.Lock()

    def printed() -> tuple[str, bytes, PrintReport]:
        with printing:
            state = workshop.state
            if state.revision not in latest:
                latest.clear()
                deck = state.require_gallery().deck
                with workshop.working("Drawing the sheets") as progress, fonts.LOCK:
                    report = print_deck(deck, state.settings, progress=progress, stream=(pdf := io.BytesIO()))
                    latest[state.revision] = pdf.getvalue(), report
            return state.revision, *latest[state.revision]

    @routes.get("/api/print")
    def options() -> Document:
        try:
            revision, _, report = printed()
        except DeckbuilderError as error:
            return {"fault": for_the_page(error)}
        return {
            "advice": all_for_the_page(report.advice),
            "has_authors": any(row.author for row in workshop.state.rows.values()),
            "pages": report.pages,
            "previews": [f"sheets/{revision}/{page}.png" for page in range(min(PREVIEW_PAGES, report.pages))],
            "misprints": [
                f"{report.names[id]}: {each}" for id, all in report.problems.items() for each in all
            ],
        }

    @routes.get("/sheets/<revision>/<int:page>.png")
    def sheet(revision: str, page: int) -> Response:
        current, content, report = printed()
        return picture(_preview(content, page) if revision == current and page < report.pages else None)

    @routes.get("/deck.pdf")
    def download() -> Response:
        workshop.refresh()
        headers = {"Content-Disposition": "attachment; filename=deck.pdf"}
        return Response(printed()[1], mimetype="application/pdf", headers=headers)

    return routes


def _preview(content: bytes, page: int) -> bytes:
    width, height = page_size(content, page)
    scale = PREVIEW_PIXELS / max(width, height)
    return page_png(content, page, (round(width * scale), round(height * scale)))
