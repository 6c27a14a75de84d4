"""This module tells, without reading a list, that its rows still have the same pictures.

Which file a row gets depends only on the list, the settings, and the picture files around them. Once the
list has been read, a digest of those files' names, times and sizes is stored, to vouch for the deck later.
"""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from deckbuilder.core import files, limits
from deckbuilder.core.digests import digest
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.limits import PICTURE_ENDINGS
from deckbuilder.core.settings import Settings
from deckbuilder.history.recording import CLOCK_STEP_SECONDS
from deckbuilder.languages.language import load_language

# This file is in the output folder.
SURVEY_FILE = "pictures/.surveyed"
# A list in a folder such as Downloads is sooner read than its surroundings are.
_MOST_ENTRIES = 5000


def expects_pictures(settings: Settings) -> bool:
    """Return whether a fetch is likely to find pictures, and so to make a survey worth its time."""
    return bool(settings.photos) or (settings.out_folder / SURVEY_FILE).exists()


class PictureSurvey:
    """A survey notes the picture files around a list. Take it before the list is read."""

    def __init__(self, settings: Settings, list_path: Path) -> None:
        self._file = settings.out_folder / SURVEY_FILE
        # The language decides which species a file's name means, and is not among a deck's digests.
        self._language = load_language(settings.language, settings.folder)
        roots = [list_path if list_path.is_dir() else list_path.parent]
        roots += [settings.path_of(settings.photos)] if settings.photos else []
        found = list(islice(_entries(roots, settings.out_folder), _MOST_ENTRIES))
        self._stamps = {
            name: files.stamp(Path(name)) for name in sorted(found) if name.lower().endswith(PICTURE_ENDINGS)
        }
        # A file that was only just saved could change again without its time doing so.
        ages = (abs(time.time() - stamp[0] / 1e9) for stamp in self._stamps.values() if stamp)
        self._is_reliable = len(found) < _MOST_ENTRIES and all(age > CLOCK_STEP_SECONDS for age in ages)

    def vouches_for(self, made_with: Mapping[str, str]) -> bool:
        """Return whether the files are as they were when the deck with these digests had their pictures."""
        with suppress(DeckbuilderError):
            return self._is_reliable and files.read_bytes(self._file, limits.MB) == self._digest(made_with)
        return False

    def store(self, made_with: Mapping[str, str], pictures: Iterable[Path]) -> None:
        """Store that the files give the deck these pictures, unless one of those lies outside the survey."""
        if self._is_reliable and all(os.path.abspath(each) in self._stamps for each in pictures):  # noqa: PTH100
            with suppress(DeckbuilderError):  # A folder that cannot be written must still be read.
                files.write_bytes(self._file, self._digest(made_with))

    def _digest(self, made_with: Mapping[str, str]) -> bytes:
        return digest((made_with, self._language, self._stamps)).encode()


def _entries(roots: Iterable[Path], out_folder: Path) -> Iterator[str]:
    """Yield the absolute path of all that is under the roots, but for hidden folders and the output."""
    output = os.path.abspath(out_folder)  # noqa: PTH100
    for root in map(os.path.abspath, roots):
        for place, folders, names in os.walk(root):
            folders[:] = [each for each in folders if each[0] != "." and place + os.sep + each != output]
            yield from (place + os.sep + each for each in (*folders, *names))
