"""This module words the program's messages: in English for the terminal, and in any language for the page.

The phrases are in templates/languages/CODE/page/. The key "lists.no_rows" names `no_rows` in lists.toml.
A phrase has these variants: KEY_one where `count` is 1, and KEY_terminal for advice that names a command.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from string import Formatter
from typing import Any

from deckbuilder.core import bundled

# The terminal speaks English, and prefers a phrase's _terminal variant.
TERMINAL = "terminal"
_ENGLISH_DETAIL = "english"
_COMPUTED = "computed"


class Message(str):
    """This is the terminal's text of a message, which remembers how to say itself in another language.

    String operations give plain English text, so build a longer message with `message` or `joined`.
    """

    key: str
    values: Mapping[str, Any]


class Translated(dict[str, Any]):
    """This marks a part of a reply that is in the page's language already, and is not searched again."""


def message(key: str, /, **values: object) -> Message:
    """Return the phrase with its placeholders filled. A value may be another message, an error or a list."""
    made = Message(_worded(key, values, TERMINAL))
    made.key, made.values = key, values
    return made


def joined(parts: Iterable[object], separator: str = " ") -> Message:
    """Return the parts that are not empty as one message."""
    return message("", parts=[part for part in parts if part], separator=separator)


def english_detail(text: object) -> Message:
    """Return text that exists only in English, such as a library's error. Other languages leave it out."""
    return message(_ENGLISH_DETAIL, text=str(text))


def computed(words: Callable[[str], str]) -> Message:
    """Return a message whose text a function gives for each language. `as_json` keeps only its English."""
    return message(_COMPUTED, words=words)


def is_english(language: str) -> bool:
    return language == TERMINAL or language.startswith("en")


def translated(value: Any, language: str) -> Any:
    """Return a message, or a reply that holds messages, in a bundled language."""
    if isinstance(value, Message):
        return _worded(value.key, value.values, language)
    if isinstance(value, dict) and not isinstance(value, Translated):
        return {key: translated(each, language) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [translated(each, language) for each in value]
    return value


def as_json(value: object) -> Any:
    """Return a message as plain data that can be stored, with the key and values of each message in it."""
    value = str(value) if isinstance(value, Exception) else value
    if isinstance(value, Message) and value.key != _COMPUTED:
        return {"key": value.key, "values": {name: as_json(each) for name, each in value.values.items()}}
    if isinstance(value, list | tuple):
        return [as_json(each) for each in value]
    return value if isinstance(value, int | float) else str(value)


def from_json(stored: Any) -> Any:
    """Return the message that `as_json` stored. Raise KeyError if this release has no such phrase."""
    if isinstance(stored, dict):
        # A key names a file of phrases, so a stored one must not be a path.
        if not re.fullmatch(r"[\w.]*", stored["key"]):
            raise KeyError(stored["key"])
        return message(stored["key"], **{name: from_json(each) for name, each in stored["values"].items()})
    return [from_json(each) for each in stored] if isinstance(stored, list) else stored


def page_phrases(language: str) -> dict[str, str]:
    """Return every phrase of the page by its key, for the page's scripts."""
    parts = (path.stem for path in (bundled.LANGUAGES / "en" / "page").glob("*.toml"))
    return {f"{part}.{name}": phrase for part in parts for name, phrase in _phrases(language, part).items()}


def terminal_phrases(part: str) -> dict[str, str]:
    """Return one file's phrases by name, as the terminal words them."""
    return {name: phrase for name, phrase in _phrases(TERMINAL, part).items() if "_terminal" not in name}


def _worded(key: str, values: Mapping[str, Any], language: str) -> str:
    if not key:
        separator: str = values["separator"]
        texts = (_shown(part, "", language).removeprefix(separator) for part in values["parts"])
        return separator.join(filter(None, texts))
    if key == _ENGLISH_DETAIL:
        return str(values["text"]) if is_english(language) else ""
    if key == _COMPUTED:
        return str(values["words"](language))
    part, name = key.split(".")
    phrases = _phrases(language, part)
    phrase = (values.get("count") == 1 and phrases.get(f"{name}_one")) or phrases[name]
    return "".join(
        text + (_shown(values[placeholder], spec or "", language) if placeholder else "")
        for text, placeholder, spec, _ in Formatter().parse(phrase)
    )


def _shown(value: object, spec: str, language: str) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(_shown(each, spec, language) for each in value)
    if isinstance(value, int | float) and language != TERMINAL:
        common = _phrases(language, "common")
        return format(value, spec).translate({ord(","): common["thousands"], ord("."): common["decimal"]})
    return format(translated(str(value) if isinstance(value, Exception) else value, language), spec)


@cache
def _phrases(language: str, part: str) -> dict[str, str]:
    """Return one file's phrases. English stands in for those that the language leaves out."""
    if language == TERMINAL:
        english = _phrases("en", part)
        return english | {
            name.replace("_terminal", ""): english[name] for name in english if "_terminal" in name
        }
    path = bundled.LANGUAGES / language / "page" / f"{part}.toml"
    own = tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
    return own if language == "en" else _phrases("en", part) | own
