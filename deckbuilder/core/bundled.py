"""This module locates the schemas, catalogue and templates that ship with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folders inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

SCHEMAS = _ROOT / "schemas"
SOURCES = _ROOT / "sources"
TEMPLATES = _ROOT / "templates"
LANGUAGES = TEMPLATES / "languages"
# SOURCES itself is left out, since a project that is run in a checkout keeps its own lists there.
_FOLDERS = {TEMPLATES, *(SOURCES / name for name in ("catalogue", "lists", "names", "rules"))}


def is_bundled(path: Path) -> bool:
    return not _FOLDERS.isdisjoint(path.parents)
