"""This module defines the Review view's routes, which check figures, take marks and forget the class."""

from flask import Flask

from deckbuilder.core.messages import message, translated
from deckbuilder.playroom.messages import Document, StaleError, field, sent
from deckbuilder.review.forgetting import find_class_data, forget_class
from deckbuilder.review.job import make_review
from deckbuilder.review.mark_book import open_mark_book
from deckbuilder.review.students import COMMENT, MARK
from deckbuilder.review.tables import reviewed_rows
from deckbuilder.web.deck_view import change_reply
from deckbuilder.web.downloads import Downloads
from deckbuilder.web.page_language import page_language, page_words
from deckbuilder.web.workshop import Workshop


def add_review_routes(app: Flask, workshop: Workshop, downloads: Downloads) -> None:
    @app.post("/api/review")
    def review() -> Document:
        state = workshop.latest()
        # The workbook in the deck's folder is read but not written, as the teacher may have it open.
        with workshop.working(message("downloads.checking_figures")) as progress:
            done = make_review(state.settings, [state.require_source().name], progress)
        return {
            "rows": reviewed_rows(done.students, page_words(state.design.language)),
            "files": downloads.hold({path.name: done.contents[path] for path in (done.workbook, done.slips)}),
            "notes": done.notices,
        }

    @app.post("/api/review/cell")
    def type_mark() -> Document:
        code, column, text = (field(sent(), name, str) for name in ("code", "column", "text"))
        with open_mark_book(workshop.latest().settings.out_folder) as book:
            if code not in book.rows or column not in ("mark", "comment"):
                raise StaleError(message("downloads.file_gone"))
            book.enter(code, MARK if column == "mark" else COMMENT, text)
        return {}

    @app.get("/api/forget")
    def what_would_be_forgotten() -> Document:
        settings = workshop.latest().settings
        return {"lines": find_class_data(settings).described(settings.folder)}

    @app.post("/api/forget")
    def forget() -> Document:
        with workshop.lock:
            workshop.require_own_deck()
            settings = workshop.latest().settings
            found = find_class_data(settings)
            if translated(found.described(settings.folder), page_language()) != field(sent(), "lines", list):
                raise StaleError(message("downloads.changed_meanwhile"))
            forget_class(settings, found)
            downloads.held = {}
            workshop.start_afresh()
        return change_reply(workshop, "", message("downloads.forgotten"))
