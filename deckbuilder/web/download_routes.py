"""This module defines the routes that offer and make the handouts and the exports."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from flask import Flask

from deckbuilder.core import schema
from deckbuilder.core.messages import message
from deckbuilder.exports import job as exporting
from deckbuilder.exports.folder import exported_files
from deckbuilder.exports.formats import FORMATS
from deckbuilder.exports.print_services import SERVICES
from deckbuilder.handouts.brief import class_files
from deckbuilder.handouts.job import HANDOUTS, handout_files
from deckbuilder.playroom.messages import Document, field, sent
from deckbuilder.printing.pdf import fonts
from deckbuilder.web.downloads import Downloads
from deckbuilder.web.workshop import Workshop

# They go together, since a lesson plan names the questions of its own level's worksheet.
_BY_LEVEL = ("lesson", "worksheet", "quiz")


def add_download_routes(app: Flask, workshop: Workshop, downloads: Downloads) -> None:
    @app.get("/api/downloads")
    def offers() -> Document:
        return {"handouts": list(_handout_offers()), "exports": list(_export_offers())}

    @app.post("/api/handouts")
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
        return {"files": downloads.hold({each.path.name: each.content for each in made}), "notes": [*notes]}

    @app.post("/api/brief")
    def brief() -> Document:
        with fonts.LOCK:
            return {"files": downloads.hold(class_files(workshop.latest().settings)), "notes": []}

    @app.post("/api/export")
    def export() -> Document:
        asked, state = sent(), workshop.latest()
        kind, deck = field(asked, "format", str), state.require_gallery().deck
        service = field(asked, "service", str) if "service" in asked else None
        with workshop.working(message("downloads.exporting")) as progress, fonts.LOCK:
            report = exporting.export_deck(deck, state.settings, kind, service=service, progress=progress)
            contents = _as_one_file(state.settings.out_folder / exporting.FOLDER, kind)
        return {"files": downloads.hold(contents), "notes": [*report.problems, *report.kept, *report.advice]}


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
