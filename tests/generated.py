"""Writes the files that follow from the settings' declarations and from the languages' words.

Run `python -m tests.generated` after changing either. test_generated.py fails until you do.
"""

import json
import re
import textwrap
import typing
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields
from pathlib import Path
from types import NoneType, UnionType

import tomlkit

from deckbuilder.catalogue import load_catalogue
from deckbuilder.catalogue.naming.dictionary import Dictionary
from deckbuilder.catalogue.naming.homographs import other_meanings
from deckbuilder.core import limits
from deckbuilder.core.settings import FORMAT, Settings, description

ROOT = Path(__file__).parent.parent
DECLARED = [each for each in fields(Settings) if each.metadata]
JSON_TYPES = {
    str: {"type": "string", "maxLength": limits.TEXT_CHARACTERS},
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    Sequence: {"type": "array"},
    Mapping: {"type": "object"},
}
SAMPLE_OPENING = f"""\
# This project's settings. To use one, remove the # before it and change its value.
# An option typed after a command beats the setting here.
# Keep the [headings] at the end of this file below all other settings.
format = {FORMAT}
"""
# A new project reads its own list.
SET_IN_SAMPLE = {"list"}


def type_schema(annotation):
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (UnionType, typing.Union):
        return type_schema(next(each for each in arguments if each is not NoneType))
    return {"enum": list(arguments)} if origin is typing.Literal else JSON_TYPES[origin or annotation]


def default_of(setting):
    return None if setting.default in ((), MISSING) else setting.default


def description_of(setting):
    is_path = setting.metadata["constraints"].get("format") == "path"
    return description(setting.name) + (" Write a path with / in place of \\." if is_path else "")


def setting_schema(setting):
    declared, default = setting.metadata, default_of(setting)
    return {
        "description": description_of(setting),
        **type_schema(setting.type),
        **declared["constraints"],
        **({} if default is None else {"default": default}),
    }


def allowed_values(setting, quote):
    schema = setting_schema(setting)
    if "enum" in schema:
        *others, last = (f"{quote}{each}{quote}" for each in schema["enum"])
        return f" Write {', '.join(others)} or {last}."
    if "maximum" in schema:
        return f" Write a number from {schema['minimum']} to {schema['maximum']}."
    return ""


def schema_text():
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$comment": "Generated from deckbuilder/core/settings.py.",
        "title": "deck.toml",
        "description": "A project's settings. Every key is optional.",
        "type": "object",
        "additionalProperties": False,
        "properties": {
            "format": {"description": f"The version of this format, which is {FORMAT}.", "const": FORMAT},
            **{each.name: setting_schema(each) for each in DECLARED},
        },
    }
    return json.dumps(schema, indent=2) + "\n"


def sample_text():
    paragraphs = [SAMPLE_OPENING]
    for setting in DECLARED:
        explanation = textwrap.wrap(description_of(setting) + allowed_values(setting, '"'), 90)
        example = tomlkit.dumps({setting.name: setting.metadata["example"] or default_of(setting)})
        mark = "" if setting.name in SET_IN_SAMPLE else "# "
        lines = [*(f"# {line}" for line in explanation), *(mark + line for line in example.splitlines())]
        paragraphs.append("\n".join(lines) + "\n")
    return "\n".join(paragraphs)


def manual_text(manual):
    rows = ["| Key | Meaning | Default |", "|---|---|---|"]
    for setting in DECLARED:
        default = default_of(setting)
        shown = "" if default is None else f"`{json.dumps(default)}`"
        meaning = description(setting.name) + allowed_values(setting, "`")
        rows.append(f"| `{setting.name}` | {meaning} | {shown} |")
    return re.sub(r"(?m)^\| Key \|.*\n(\|.*\n)+", lambda _: "\n".join(rows) + "\n", manual)


def homographs_text():
    dictionary = Dictionary(load_catalogue(), None, None)
    english = dictionary.english
    names = {word for word, _ in english.words}
    for each in dictionary.catalogue.listing:
        names |= {each.common_name, *each.names} - {None, each.scientific_name}
    # A name of several words is never another language's by accident.
    forms = {form for name in names if " " not in name for form in (name, *english.plural_forms(name))}
    found = {english.spelling_key(form) for form in forms if other_meanings(form, dictionary)}
    return "\n".join(["word", *sorted(found)]) + "\n"


def generated_files():
    manual = ROOT / "docs" / "commands.md"
    return {
        ROOT / "schemas" / "settings.schema.json": schema_text(),
        ROOT / "templates" / "project" / "deck.toml": sample_text(),
        ROOT / "sources" / "names" / "homographs.csv": homographs_text(),
        manual: manual_text(manual.read_text(encoding="utf-8")),
    }


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
