"""This module starts a project, with a commented deck.toml and a species list to edit."""

import csv
import json
import locale
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from deckbuilder.catalogue.naming.regions import areas_by_country
from deckbuilder.core import bundled, files, limits, settings
from deckbuilder.core.country import computer_country
from deckbuilder.lists.editing.writing import delimited_bytes

LIST_NAME = "sources/species.csv"


class Project(NamedTuple):
    written: tuple[Path, ...]
    kept: tuple[Path, ...]


def init_project(
    folder: Path, more: Mapping[str, bytes] | None = None, language: str | None = None
) -> Project:
    """Write whichever of the two files, and of any more that are given by name, the folder lacks."""
    samples = bundled.TEMPLATES / "project"
    species = files.read_text(samples / "species.csv", limits.LIST_BYTES).splitlines()
    sample = files.read_text(samples / settings.FILE_NAME, limits.SETTINGS_BYTES)
    # Written down, so that the list means the same species on a colleague's computer.
    if (country := computer_country()) in areas_by_country():
        sample = re.sub(r"(?m)^# region = .*", f'region = "{country}"', sample)
    if language:
        sample = re.sub(r"(?m)^# language = .*", lambda _: f"language = {json.dumps(language)}", sample)
    contents = {
        folder / settings.FILE_NAME: sample.encode(),
        folder / LIST_NAME: delimited_bytes(csv.reader(species), _spreadsheet_separator()),
        **{folder / name: content for name, content in (more or {}).items()},
    }
    kept = tuple(path for path in contents if path.exists() or path.is_symlink())
    written = tuple(path for path in contents if path not in kept)
    for path in written:
        files.write_bytes(path, contents[path])
    return Project(written, kept)


def _spreadsheet_separator() -> str:
    """Return Excel's CSV separator here, which is a semicolon where the comma is the decimal mark."""
    current = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return ";" if locale.localeconv()["decimal_point"] == "," else ","
    except locale.Error:
        return ","
    finally:
        locale.setlocale(locale.LC_NUMERIC, current)
