"""This module makes digests of a deck's inputs, to tell quickly whether the deck is up to date."""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from deckbuilder.core.digests import digest
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.history.recording import current_versions, settings_of

if TYPE_CHECKING:
    from deckbuilder.lists.rows import Row

# The settings that decide what a fetch writes. The others take effect when the deck is drawn.
FETCH_SETTINGS = ("title", "region", "pictures", "photos", "figures", "items", "item", "priority", "columns")


def made_with(settings: Settings, lists: str, rows: "Sequence[Row]") -> dict[str, str]:
    """Return the deck's `made_with`. `lists` is the `lists_digest` from before the lists were read."""
    stored = settings_of(settings.folder)
    return {
        "lists": lists,
        **picture_digests(settings.folder, rows),
        "settings": settings_digest(stored),
        "named_list": digest(stored.list),
        # These two options hold until the next fetch. They are not settings that have changed.
        "out": digest(Path(settings.out).as_posix()),
        **({"pictures": settings.pictures} if settings.pictures != stored.pictures else {}),
    }


def settings_digest(settings: Settings) -> str:
    return digest([getattr(settings, key) for key in FETCH_SETTINGS])


def lists_digest(paths: Iterable[Path]) -> str:
    """Return a digest of the lists' content, which is the same on every computer."""
    found = []
    for path in paths:
        if path.is_dir():
            from deckbuilder.lists.reading import list_files

            found.append(lists_digest(list_files(path)))
        elif path.is_file():
            with suppress(OSError, DeckbuilderError), path.open("rb") as stream:
                found.append(hashlib.file_digest(stream, "sha256").hexdigest())
    return digest(found)


def picture_digests(folder: Path, rows: "Sequence[Row]") -> dict[str, str]:
    """Return a digest of the rows' pictures, and one of which rows have them. Older decks lack the second."""
    versions = current_versions(folder, dict.fromkeys(row.picture for row in rows if row.picture))
    pictured = [place for place, row in enumerate(rows) if row.picture]
    return (
        {"own_pictures": digest(versions), "pictured_rows": digest(pictured)}
        if versions
        else {"own_pictures": ""}
    )
