"""This module finds, checks and merges the TOML files that templates and languages are made of."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from deckbuilder.core import documents, schema
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import did_you_mean, shortened


def toml_stems(folder: Path) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.toml"))


def find_own_file(
    name: str, folders: Sequence[Path], kind: str, bundled: Sequence[str], marker: str = ""
) -> Path:
    """Return the teacher's file of this name, or her folder of this name if it holds the `marker` file."""
    for folder in folders:
        path = folder / name
        # Unlike Path.is_file, this is false for a name that is too long.
        for file, found in ((path, path), (folder / f"{name}.toml",) * 2, (path / marker, path)):
            if os.path.isfile(file):  # noqa: PTH113
                return found
    hint = did_you_mean(name, bundled)
    raise DeckbuilderError(message(f"files.no_such_{kind}", name=shortened(name), hint=hint, choices=bundled))


def require_format(document: dict[str, Any], kind: str, newest_format: int, path: Path) -> None:
    """Refuse a teacher's file that is of a newer format, or that breaks the schema of its kind."""
    documents.refuse_newer_format(document, newest_format, str(path))
    schema.require_valid(document, kind, str(path))


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Return the base with the changes laid over it, table by table."""
    return base | {
        key: merged(base[key], value)
        if isinstance(base.get(key), dict) and isinstance(value, dict)
        else value
        for key, value in changes.items()
    }
