"""This module changes a deck's template for the Design view. Whatever else the file holds stays as it is."""

import math
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from deckbuilder.core import bundled, documents, files, limits
from deckbuilder.core.data_files import require_format
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.settings import remember
from deckbuilder.history.recording import watch
from deckbuilder.printing.card.colours import channels
from deckbuilder.printing.card.template import FORMAT, Template, find_template, load_template, template_from
from deckbuilder.printing.pdf import fonts
from deckbuilder.web.state import State
from deckbuilder.web.uploads import safe_stem
from deckbuilder.web.workshop import Workshop

# A change maps keys such as "back.colour" to their new values. None removes a key.
Changes = Mapping[str, Any]


def school_colours(colour: str, template: Template) -> Changes:
    """Return the changes that put a school's colour on the backs, the fronts' border and the rules."""
    changes: dict[str, Any] = dict.fromkeys(("back.colour", "colours.border", "colours.rules"), colour)
    standard = list(load_template().back.set_colours)
    # Unless she chose a class set's colours by hand, the school's comes first. The one most like it goes.
    if set(template.back.set_colours[1:]) <= set(standard):
        standard.remove(min(standard, key=lambda other: math.dist(channels(other), channels(colour))))
        changes["back.set_colours"] = [colour, *standard]
    return changes


def own_template_path(state: State) -> Path:
    """Return the deck's own template, or else a new file's path, which is named after the deck."""
    folder = state.settings.folder
    path = find_template(state.settings.template, folder)
    if path.parent == bundled.TEMPLATES:
        stem = safe_stem(state.design.language.deck_title(state.require_gallery().deck.title)[:40])
        return files.unused_name(folder / "templates" / f"{stem}.toml")
    if files.leaves_folder(files.relative_name(folder, path)):
        raise DeckbuilderError(message("design.shared_template", path=path))
    return path


def changed_template(state: State, path: Path, changes: Changes) -> tuple[str, Template]:
    """Return the changed file's text and its design, and write nothing. A faulty design is refused."""
    if path.exists():
        require_format(documents.read_toml(path), "template", FORMAT, path)
        document = tomlkit.parse(files.read_text(path, limits.SETTINGS_BYTES))
    else:
        document = tomlkit.parse(tomlkit.dumps({"format": FORMAT, "extends": state.design.template.base}))
    for key, value in changes.items():
        *parents, name = key.split(".")
        table: Any = document
        for parent in parents:
            table = table.setdefault(parent, {})
        table.pop(name, None) if value is None else table.update({name: value})
    text = tomlkit.dumps(document)
    with fonts.LOCK:
        return text, template_from(path, tomllib.loads(text))


def save_design(workshop: Workshop, path: Path, changes: Changes) -> None:
    """Write the changed template and make it the deck's, as one entry in the history."""
    folder = workshop.state.settings.folder
    text, _ = changed_template(workshop.state, path, changes)
    # The history must hold her own version first, wherever in the folder she keeps it.
    watch(folder, [path])
    with workshop.changing(message("design.changed")):
        files.write_text(path, text)
        remember(folder, template=files.relative_name(folder, path))
        workshop.refresh(surely_changed=True, offline=True)
