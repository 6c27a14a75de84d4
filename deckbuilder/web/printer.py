"""This module gives the printer's calibration to every deck on the shelf, since they share the printer."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings, remember
from deckbuilder.history.recording import record, settings_of
from deckbuilder.web.undoing import PAGE

PRINTER_OFFSETS = ("offset_x_mm", "offset_y_mm")


def share_offsets(calibrated: Settings, decks: Iterable[Path], said: str) -> None:
    """Store one deck's offsets in each other deck's deck.toml, with an entry in that deck's history."""
    for folder in decks:
        if _offsets(settings_of(folder)) != _offsets(calibrated):
            # A deck whose deck.toml is faulty says so when it is opened.
            with suppress(DeckbuilderError):
                record(folder)
                remember(folder, **_offsets(calibrated))
                record(folder, by=PAGE, said=said)


def known_offsets(decks: Iterable[Path]) -> dict[str, float]:
    """Return the offsets of the first deck that has any, for a new deck to start with."""
    offsets = (_offsets(settings_of(folder)) for folder in decks)
    return next((each for each in offsets if any(each.values())), {})


def _offsets(settings: Settings) -> dict[str, float]:
    return {key: getattr(settings, key) for key in PRINTER_OFFSETS}
