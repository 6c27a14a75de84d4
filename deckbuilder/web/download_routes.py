"""This module defines the routes that make handouts, exports and the review, and serve them as downloads."""

import io
import secrets
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from flask import Blueprint, Response, abort, send_file

from deckbuilder.core import schema
from deckbuilder.core.messages import message, translated
from deckbuilder.exports import job as exporting
from deckbuilder.exports.folder import exported_files
from deckbuilder.exports.formats import FORMATS
from deckbuilder.exports.print_services import SERVICES
from deckbuilder.handouts.brief import class_files
from deckbuilder.handouts.job import HANDOUTS, handout_files
from deckbuilder.playroom.messages import Document, StaleError, field, sent
from deckbuilder.printing.pdf import fonts
from deckbuilder.review.forgetting import find_class_data, forget_class
from deckbuilder.review.job import make_review
from deckbuilder.review.mark_book import open_mark_book
from deckbuilder.review.students import COMMENT, MARK
from deckbuilder.review.tables import reviewed_rows
from deckbuilder.web.deck_view import change_reply
from deckbuilder.web.page_language import page_language, page_words
from deckbuilder.web.workshop import Workshop

MOST_FILES_HELD = 40

# They go together, since a lesson plan names the questions of its own level's worksheet.
_BY_LEVEL = ("lesson", "worksheet", "quiz")


class DownloadStore:
    """This store holds the latest files that were made, each under an address of its own."""

    def __init__(self) -> None:
        self.held: dict[tuple[str, str], bytes] = {}

    def put(self, contents: Mapping[str, bytes]) -> list[Document]:
        token = secrets.token_hex(8)
        fresh = {(token, name): content for name, content in contents.items()}
        self.held = dict([*self.held.items(), *fresh.items()][-MOST_FILES_HELD:])
        return [{"text": name, "url": f"downloads/{token}/{name}"} for name in contents]


def download_routes(workshop: Workshop) -> Blueprint:
    routes, store = Blueprint("downloads", __name__), DownloadStore()

    @routes.get("/api/downloads")
    def offers() -> Document:
        return {"handouts": list(_handout_offers()), "exports": list(_export_offers())}

    @routes.post("/api/handouts")
    def handout() -> Document:
        asked, state = sent(), workshop.latest()
        deck, settings = state.require_gallery().deck, state.settings
        if "level" in asked:
            names, settings = list(_BY_LEVEL), settings.with_flags(level=field(asked, "level", str))
        else:
            names = [field(asked, "name", str)]
        with workshop.working(message("downloads.making_handout")), fonts.LOCK:
            made = [each for name in names for each in handout_files(name, deck, settings)]
        notes = dict.fromkeys(note for each in made for note in (*each.problems, *each.notes))
        return {
            "files": store.put({each.path.name: each.content for each in made}),
            "notes": list(notes),
        }

    @routes.post("/api/brief")
    def brief() -> Document:
        # Nothing is asked, but a form on another site cannot send JSON.
        sent()
        with fonts.LOCK:
            return {"files": store.put(class_files(workshop.latest().settings)), "notes": []}

    @routes.post("/api/export")
    def export() -> Document:
        asked, state = sent(), workshop.latest()
        kind, deck = field(asked, "format", str), state.require_gallery().deck
        service = field(asked, "service", str) if "service" in asked else None
        with workshop.working(message("downloads.exporting")) as progress, fonts.LOCK:
            report = exporting.export_deck(deck, state.settings, kind, service=service, progress=progress)
            contents = _as_one_file(state.settings.out_folder / exporting.FOLDER, kind)
        return {
            "files": store.put(contents),
            "notes": [*report.problems, *report.kept, *report.advice],
        }

    @routes.post("/api/review")
    def review() -> Document:
        sent()
        state = workshop.latest()
        # The workbook in the deck's folder is read but not written, as the teacher may have it open.
        with workshop.working(message("downloads.checking_figures")) as progress:
            done = make_review(state.settings, [state.require_source().name], progress)
        return {
            "rows": reviewed_rows(done.students, page_words(state.design.language)),
            "files": store.put({path.name: done.contents[path] for path in (done.workbook, done.slips)}),
            "notes": done.notices,
        }

    @routes.post("/api/review/cell")
    def type_mark() -> Document:
        code, column, text = (field(sent(), name, str) for name in ("code", "column", "text"))
        with open_mark_book(workshop.latest().settings.out_folder) as book:
            if code not in book.rows or column not in ("mark", "comment"):
                raise StaleError(message("downloads.file_gone"))
            book.enter(code, MARK if column == "mark" else COMMENT, text)
        return {}

    @routes.get("/api/forget")
    def what_would_be_forgotten() -> Document:
        settings = workshop.latest().settings
        return {"lines": find_class_data(settings).described(settings.folder)}

    @routes.post("/api/forget")
    def forget() -> Document:
        with workshop.lock:
            workshop.require_own_deck()
            settings = workshop.latest().settings
            found = find_class_data(settings)
            if translated(found.described(settings.folder), page_language()) != field(sent(), "lines", list):
                raise StaleError(message("downloads.changed_meanwhile"))
            forget_class(settings, found)
            store.held = {}
            workshop.start_afresh()
        return change_reply(workshop, "", message("downloads.forgotten"))

    @routes.get("/downloads/<token>/<name>")
    def download(token: str, name: str) -> Response:
        content = store.held.get((token, name)) or abort(404, message("downloads.file_gone"))
        return send_file(io.BytesIO(content), as_attachment=True, download_name=name)

    return routes


def _offer(label: str, about: str, route: str, **ask: str) -> Document:
    """Describe a download. The page sends `ask` to `route` to have it made."""
    return {"label": label, "about": about, "route": f"api/{route}", "ask": ask}


def _handout_offers() -> Iterator[Document]:
    for level in schema.load("settings")["properties"]["level"]["enum"]:
        yield _offer(
            message(f"downloads.lesson_{level}"), message("downloads.about_lesson"), "handouts", level=level
        )
    for name in HANDOUTS:
        if name not in _BY_LEVEL:
            yield _offer(
                message(f"downloads.{name}"), message(f"downloads.about_{name}"), "handouts", name=name
            )
    yield _offer(message("downloads.brief"), message("downloads.about_brief"), "brief")


def _export_offers() -> Iterator[Document]:
    for kind in FORMATS:
        if kind == "png":
            for key, service in SERVICES.items():
                label = message("downloads.export_png", service=service.name)
                yield _offer(label, kind, "export", format=kind, service=key)
        else:
            yield _offer(message(f"downloads.export_{kind}"), kind, "export", format=kind)


def _as_one_file(folder: Path, kind: str) -> dict[str, bytes]:
    paths = exported_files(folder, kind)
    if len(paths) == 1:
        return {paths[0].name: paths[0].read_bytes()}
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for path in paths:
            archive.write(path, path.relative_to(folder))
    return {f"deck-{kind}.zip": stream.getvalue()}
