"""This module shows and changes settings on the page. Each field follows from the setting's declaration."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Flask, request

from deckbuilder.core import files, limits, schema
from deckbuilder.core.data_files import toml_stems
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import Message, message
from deckbuilder.core.settings import Settings, description, remember
from deckbuilder.languages.language import bundled_languages, load_language
from deckbuilder.playroom.messages import Document, field, sent
from deckbuilder.printing.card.template import bundled_templates
from deckbuilder.printing.pdf.inks import Press
from deckbuilder.printing.sizes import CARD_SIZES, card_size, local_paper
from deckbuilder.web.deck_view import change_reply
from deckbuilder.web.printer import PRINTER_OFFSETS, share_offsets
from deckbuilder.web.shelf import Shelf
from deckbuilder.web.uploads import sent_file, stored
from deckbuilder.web.workshop import Workshop

# After a change to one of these, a fetch may need what the cache was never asked for.
_FETCH_ONLINE = ("region", "offline", "pictures", "contact", "figures")
_PAPER = ("paper", "layout", "backs", "card_size", *PRINTER_OFFSETS, "bleed_mm", "cmyk")
PAGE_SETTINGS = (*_FETCH_ONLINE, *_PAPER, "template", "language", "show_author", "thickness_mm")
_PROFILE_ENDINGS = (".icc", ".icm")


def add_settings_routes(app: Flask, workshop: Workshop) -> None:
    @app.get("/api/settings")
    def settings_form() -> Document:
        return {key: form_field(workshop.state.settings, key) for key in request.args.getlist("key")}

    @app.post("/api/settings")
    def change_typed_settings() -> Document:
        asked, settings = sent(), workshop.latest().settings
        values = {key: _parsed(settings, key, field(asked, key, str).strip()) for key in asked}
        return change_settings(workshop, values)

    @app.post("/api/upload/setting/cmyk")
    def upload_profile() -> Document:
        folder, upload = workshop.state.settings.folder, sent_file(_PROFILE_ENDINGS, limits.PICTURE_BYTES)
        with workshop.lock, stored(upload, folder / "templates") as path:
            # This refuses any file but a press's profile.
            Press(path)
            return change_settings(workshop, {"cmyk": files.relative_name(folder, path)})


def change_settings(workshop: Workshop, values: Mapping[str, Any]) -> Document:
    """Store the values in deck.toml as one entry of the history, and return the page's reply."""
    said = message("settings.changed", names=[_label(key) for key in values])
    with workshop.changing(said):
        remember(workshop.state.settings.folder, **values)
        workshop.refresh(surely_changed=True, offline=values.keys().isdisjoint(_FETCH_ONLINE))
    if not values.keys().isdisjoint(PRINTER_OFFSETS):
        settings = workshop.state.settings
        share_offsets(settings, Shelf(settings.folder).folders().values(), said)
    return change_reply(workshop, said)


def form_field(settings: Settings, key: str) -> Document:
    """Return what the page needs to draw a setting. Its value and its choices' values are text."""
    declared, choices = _declaration(key), _choices(settings, key)
    value = _as_text(getattr(settings, key) or local_paper() if key == "paper" else getattr(settings, key))
    kind = "file" if declared.get("format") == "path" else declared.get("type")
    return {
        "label": _label(key),
        "help": description(key),
        "kind": "choice" if choices else kind,
        "value": value,
        "choices": list({**choices, value: choices.get(value, value)}.items()) if choices else [],
        "takes_other": bool(choices) and kind == "string",
        "endings": _PROFILE_ENDINGS if key == "cmyk" else (),
    }


def _declaration(key: str) -> dict[str, Any]:
    if key not in PAGE_SETTINGS:
        raise DeckbuilderError(message("settings.not_a_choice"))
    return dict(schema.load("settings")["properties"][key])


def _label(key: str) -> Message:
    return message(f"settings.{key}")


def _as_text(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _choices(settings: Settings, key: str) -> dict[str, str]:
    """Return the names of a setting's choices, by value. The page can name no file but these."""
    declared = _declaration(key)
    if key == "language":
        names = {code: load_language(code).name for code in bundled_languages()}
        return names | _own_files(settings.folder, "templates/languages")
    if key == "card_size":
        return {name: message(f"settings.{key}_{name}", size=str(size)) for name, size in CARD_SIZES.items()}
    values = ("true", "false") if declared.get("type") == "boolean" else declared.get("enum", ())
    own = _own_files(settings.folder, "templates") if key == "template" else {}
    values = bundled_templates() if key == "template" else values
    return {value: message(f"settings.{key}_{value}") for value in values} | own


def _own_files(project: Path, folder: str) -> dict[str, str]:
    stems = toml_stems(project / folder)
    return {f"{folder}/{stem}.toml": message("settings.own_file", name=stem) for stem in stems}


def _parsed(settings: Settings, key: str, text: str) -> object:
    """Return the value that a field's text stands for. Empty text gives None, which restores the default."""
    declared, shown = _declaration(key), form_field(settings, key)
    if not text:
        return None
    if text in dict(shown["choices"]):
        return text == "true" if declared.get("type") == "boolean" else text
    if shown["kind"] == "number":
        return typed_number(text, _label(key), declared["minimum"], declared["maximum"])
    if shown["takes_other"]:
        card_size(text)
    elif shown["kind"] != "string":
        raise DeckbuilderError(message("settings.not_a_choice"))
    if schema.problems({key: text}, "settings"):
        raise DeckbuilderError(message("settings.not_usable", name=_label(key), help=description(key)))
    return text


def typed_number(text: str, label: Message, minimum: float, maximum: float) -> float:
    """Return a number that was typed with a decimal point or a decimal comma, if it is within the range."""
    with suppress(ValueError):
        if minimum <= (number := float(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))) <= maximum:
            return int(number) if number.is_integer() else number
    raise DeckbuilderError(message("settings.out_of_range", name=label, minimum=minimum, maximum=maximum))
