"""This module defines the routes for the print options, the previews of the sheets and the PDF."""

import io
import math
import threading
from dataclasses import replace

from flask import Flask, Response, request

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.playroom.messages import Document, picture
from deckbuilder.printing.job import MOST_SETS, PrintReport, print_deck, sets_for_class
from deckbuilder.printing.paper.calibration import FOR_THE_PAGE, calibration_pdf
from deckbuilder.printing.pdf import fonts
from deckbuilder.printing.pdf.pixels import page_png, page_size
from deckbuilder.web.downloads import attachment
from deckbuilder.web.page_language import page_language
from deckbuilder.web.settings_routes import typed_number
from deckbuilder.web.workshop import Workshop

PREVIEW_PAGES = 2
PREVIEW_PIXELS = 1400
LARGEST_GROUP = 8


def add_print_routes(app: Flask, workshop: Workshop) -> None:
    latest: dict[tuple[str, int, tuple[str, ...]], tuple[bytes, PrintReport]] = {}
    printing = threading.Lock()

    def printed() -> tuple[str, bytes, PrintReport]:
        """Print the deck, or the class set or the reprint that the request's query asks for."""
        sets, only = _sets_asked(), tuple(request.args.getlist("only"))
        with printing:
            state = workshop.state
            if (key := (state.revision, sets, only)) not in latest:
                latest.clear()
                deck, pdf = state.require_gallery().deck, io.BytesIO()
                with workshop.working(message("printing.drawing")) as progress, fonts.LOCK:
                    report = print_deck(
                        deck, state.settings, only=only, sets=sets, progress=progress, stream=pdf
                    )
                latest[key] = pdf.getvalue(), report
            return state.revision, *latest[key]

    @app.get("/api/print")
    def print_summary() -> Document:
        try:
            workshop.latest()
            revision, _, report = printed()
        except DeckbuilderError as error:
            return {"fault": str(error)}
        return {
            "advice": report.advice,
            "sets": _sets_asked(),
            "pages": report.pages,
            "previews": [f"sheets/{revision}/{page}.png" for page in range(min(PREVIEW_PAGES, report.pages))],
            "misprints": [
                joined([report.names[id], each], ": ") for id, all in report.problems.items() for each in all
            ],
        }

    @app.get("/sheets/<revision>/<int:page>.png")
    def sheet(revision: str, page: int) -> Response:
        current, content, report = printed()
        return picture(_preview(content, page) if revision == current and page < report.pages else None)

    @app.get("/deck.pdf")
    def deck_pdf() -> Response:
        workshop.refresh_thoroughly()
        _, content, report = printed()
        return attachment(content, report.path.name)

    @app.get("/calibration.pdf")
    def calibration() -> Response:
        # The teacher reads this sheet, so it is in the page's language.
        settings = replace(workshop.latest().settings, language=page_language())
        with fonts.LOCK:
            return attachment(calibration_pdf(settings, FOR_THE_PAGE), "calibration.pdf")


def _sets_asked() -> int:
    if not (typed := request.args.get("pupils")):
        return 1
    pupils = typed_number(typed, message("printing.pupils"), 1, MOST_SETS * LARGEST_GROUP)
    group_size = typed_number(
        request.args.get("group_size", ""), message("printing.group_size"), 1, LARGEST_GROUP
    )
    return sets_for_class(math.ceil(pupils), math.floor(group_size))


def _preview(content: bytes, page: int) -> bytes:
    width, height = page_size(content, page)
    scale = PREVIEW_PIXELS / max(width, height)
    return page_png(content, page, (round(width * scale), round(height * scale)))
