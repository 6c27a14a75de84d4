"""This module defines the Design view's routes: the design's choices, a live card, changes and uploads."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from flask import Flask, Response, request

from deckbuilder.core import bundled, limits, schema
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.limits import PICTURE_ENDINGS
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import clade_of
from deckbuilder.languages.language import load_language
from deckbuilder.playroom.messages import Document, field, picture, sent
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.card.template import Template, bundled_templates
from deckbuilder.printing.faces import card_face, face_png
from deckbuilder.printing.pdf import fonts
from deckbuilder.web import design_edits, uploads
from deckbuilder.web.deck_view import change_reply
from deckbuilder.web.page_language import page_language
from deckbuilder.web.state import State
from deckbuilder.web.workshop import Workshop

_PREVIEW_DPI = 240
_FONT_ENDINGS = (".ttf", ".otf", ".ttc")
# These keys name a file, so only an upload sets them. Each has the endings that it takes.
_FILES = {
    "logo": PICTURE_ENDINGS,
    "back.picture": PICTURE_ENDINGS,
    "fonts.regular": _FONT_ENDINGS,
    "fonts.bold": _FONT_ENDINGS,
}
_COLOUR_KEY = re.compile(r"school|back\.(colour|accent)|colours\.\w+")


def add_design_routes(app: Flask, workshop: Workshop) -> None:
    @app.get("/api/design")
    def design() -> Document:
        return _design_view(workshop.state)

    @app.post("/api/design")
    def change_design() -> Document:
        asked = sent()
        with workshop.lock:
            state = workshop.latest()
            changes = _changes({key: field(asked, key, str) for key in asked}, state.design.template)
            design_edits.save_design(workshop, design_edits.own_template_path(state), changes)
        return change_reply(workshop, message("design.changed"))

    @app.post(f"/api/upload/design/<any{tuple(_FILES)}:key>")
    def upload_design_file(key: str) -> Document:
        # A logo is kept whole, where a very wide photograph would be cropped.
        file = (
            uploads.sent_picture()
            if key == "back.picture"
            else uploads.sent_file(_FILES[key], limits.FONT_BYTES)
        )
        with workshop.lock:
            path = design_edits.own_template_path(workshop.latest())
            with uploads.stored(file, path.parent) as stored:
                design_edits.save_design(workshop, path, {key: stored.name})
        return change_reply(workshop, message("design.changed"))

    @app.get("/design/<revision>/<side>.png")
    def preview(revision: str, side: str) -> Response:
        """Draw the back, or the card at a position, with the query's changes, which are not saved."""
        state = workshop.state
        deck, design = state.require_gallery().deck, state.design
        if changes := _changes(request.args, design.template):
            _, template = design_edits.changed_template(state, design_edits.own_template_path(state), changes)
            design = replace(design, template=template)
        with fonts.LOCK:
            is_front = side.isdecimal() and int(side) < len(deck.cards)
            face = card_face(deck, int(side), design) if is_front else back_face(deck.title, design)
            return picture(face_png(face, design, dpi=_PREVIEW_DPI))


def _changes(asked: Mapping[str, str], template: Template) -> design_edits.Changes:
    """Return the changes that the page's text stands for. The template's schema checks them later."""
    changes: dict[str, Any] = {}
    for key, text in asked.items():
        if _COLOUR_KEY.fullmatch(key) and re.fullmatch("#[0-9a-f]{6}", text):
            changes |= design_edits.school_colours(text, template) if key == "school" else {key: text}
        elif key in ("back.title", "fields.qr.show"):
            changes[key] = text == "true"
        elif key in ("extends", "back.pattern") or (key in _FILES and not text):
            changes[key] = text or None
        else:
            raise DeckbuilderError(message("settings.not_a_choice"))
    return changes


def _design_view(state: State) -> Document:
    """Describe the design: each key's value, the menus' choices, and the groups that the deck has."""
    template, cards = state.design.template, state.require_gallery().deck.cards
    groups = [clade_of(card) if isinstance(card, SpeciesCard) else card.type for card in cards]
    names = {"other": message("design.other_group"), **load_language(page_language()).phrases("clades")}
    patterns = schema.load("template")["properties"]["back"]["properties"]["pattern"]["enum"]
    return {
        "values": {
            "is_bundled": template.files[0].parent == bundled.TEMPLATES,
            "school": template.back.colour,
            "extends": template.base,
            "fields.qr.show": "qr" in template.layouts[None].fields,
            **{f"back.{key}": value for key, value in template.back._asdict().items()},
            **{f"colours.{key}": value for key, value in template.colours.items()},
            **template.named_files,
        },
        "choices": {
            "extends": [(name, message(f"settings.template_{name}")) for name in bundled_templates()],
            "back.pattern": [(name, message(f"design.pattern_{name}")) for name in patterns],
        },
        "endings": _FILES,
        "groups": [
            {"key": f"colours.{group}", "label": names[group], "card": groups.index(group)}
            for group in template.colours
            if group in groups
        ],
    }
