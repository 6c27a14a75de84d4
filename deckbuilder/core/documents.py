"""This module reads and writes JSON and TOML files as plain data, within limits of size and depth."""

import json
import math
import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from deckbuilder.core import bundled, files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import english_detail, message

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def read_json(path: Path, limit: int) -> Any:
    return parse_json(files.read_text(path, limit), path)


def parse_json(text: str, path: Path) -> Any:
    # Counted before parsing, as a small file of empty brackets takes gigabytes once parsed.
    if sum(map(text.count, ",[{")) > limits.JSON_VALUES:
        raise DeckbuilderError(message("files.too_many_values", path=path, limit=limits.JSON_VALUES))
    return _parse(text, path, json.loads, "files.invalid_json")


def read_toml(path: Path) -> dict[str, Any]:
    text = files.read_text(path, limits.SETTINGS_BYTES)
    table: dict[str, Any] = _parse(text, path, tomllib.loads, "files.invalid_toml")
    return table


@cache
def read_rules(name: str) -> dict[str, Any]:
    """Return one of the bundled files in sources/rules/. Callers share the table, and must not change it."""
    return read_toml(bundled.SOURCES / "rules" / f"{name}.toml")


def json_text(document: Any) -> str:
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"


def write_json(path: Path, document: Any) -> None:
    files.write_text(path, json_text(document))


def refuse_newer_format(document: Any, newest: int, where: str) -> None:
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int | float) and version > newest:
        raise DeckbuilderError(message("files.newer_format", path=where, format=str(version), newest=newest))


def _parse(text: str, path: Path, loads: Callable[[str], Any], failure_key: str) -> Any:
    try:
        document = loads(text)
        _check_values(document, path)
    except RecursionError:
        raise _too_deep(path) from None
    except ValueError as error:
        line = re.search(r"line (\d+)", str(error))
        place = message("files.line", path=path, line=line[1]) if line else path
        detail = english_detail(f": {error}")
        raise DeckbuilderError(message(failure_key, place=place, detail=detail)) from None
    return document


def _check_values(document: Any, path: Path) -> None:
    level = [document]
    for _ in range(limits.NESTING + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, str):
                if not value.isascii() and _HALF_CHARACTER.search(value):
                    raise ValueError(f"the text {value[:40]!a} holds half a character")
            elif isinstance(value, dict):
                below += value
                below += value.values()
            elif isinstance(value, list):
                if len(value) > limits.LIST_ROWS:
                    raise DeckbuilderError(message("files.list_too_long", path=path, limit=limits.LIST_ROWS))
                below += value
            elif isinstance(value, float) and not math.isfinite(value):
                raise ValueError(f"{value} is not a number that can be used")
        if not below:
            return
        level = below
    raise _too_deep(path)


def _too_deep(path: Path) -> DeckbuilderError:
    return DeckbuilderError(message("files.too_deep", path=path, limit=limits.NESTING))
