"""This module describes the entries of the history in words, for the page and the command alike."""

import difflib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import at_most, shortened
from deckbuilder.deck.cards import Card
from deckbuilder.deck.changes import compare_decks
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.storage import read_deck
from deckbuilder.history import log
from deckbuilder.history.recording import EARLIER_RELEASE, OUTSIDE, PYTHON

_MOST_DETAILS = 5
_TEXT_ENDINGS = (".csv", ".tsv", ".txt", ".toml")
# The phrase for each `by` that the log stores. Any other is a command.
_AUTHORS = {
    OUTSIDE: "history.by_another_program",
    PYTHON: "history.by_python",
    EARLIER_RELEASE: "history.by_earlier_release",
    **dict.fromkeys(("the page", "the page's History", "the shelf"), "history.by_page"),
}


class Description(NamedTuple):
    number: int
    when: str
    by: str
    said: str
    details: list[str]


def describe(
    folder: Path,
    entries: Sequence[log.Entry],
    entry: log.Entry,
    name_of: Callable[[Card], str] = attrgetter("name"),
) -> Description:
    """Describe one of the entries. Its details are worked out from the copies, so the log need not quote."""
    before = log.versions_after(each for each in entries if each.number < entry.number)
    details: list[str] = []
    # Changed cards are easier to read than a list's lines, which are shown only if no card changed.
    for name in sorted(entry.files, key=lambda each: not each.endswith(".json")):
        old, new = (each and log.stored_path(folder, each) for each in (before.get(name), entry.files[name]))
        with suppress(DeckbuilderError):
            if new and new.suffix == ".json":
                details = details or _changed_cards(read_deck(old) if old else None, read_deck(new), name_of)
            elif old and new and new.suffix in _TEXT_ENDINGS:
                details = details or list(_changed_lines(old, new))
    is_found = entry.by == OUTSIDE and not any(map(before.get, entry.files))
    by = message(
        "history.found" if is_found else _AUTHORS.get(entry.by, "history.by_command"), command=entry.by
    )
    when = entry.time[:16].replace("T", " ")
    return Description(
        entry.number, when, by, entry.said or _files_in_words(entry, before), at_most(details, _MOST_DETAILS)
    )


def _files_in_words(entry: log.Entry, before: dict[str, str | None]) -> str:
    by_key: dict[str, list[str]] = {}
    for name, version in entry.files.items():
        key = "history.deleted" if not version else "history.changed" if before.get(name) else "history.saved"
        by_key.setdefault(key, []).append(name)
    return joined(
        message(
            key,
            names=message("history.and_more", names=names[:3], count=len(names) - 3) if names[3:] else names,
        )
        for key, names in by_key.items()
    )


def _changed_cards(earlier: Deck | None, deck: Deck, name_of: Callable[[Card], str]) -> list[str]:
    """Return a line for each card that changed, or one line about a deck from another list."""
    if earlier and earlier.made_from == deck.made_from:
        return compare_decks(earlier, deck).lines(name_of)
    key, source = "history.deck_from" if deck.made_from else "history.deck", Path(deck.made_from or "")
    return [message(key, title=shortened(deck.title), count=len(deck.cards), list=source.name)]


def _changed_lines(old: Path, new: Path) -> Iterator[str]:
    was, now = (files.read_text(each, limits.LIST_BYTES).splitlines() for each in (old, new))
    for kind, start, end, new_start, new_end in difflib.SequenceMatcher(None, was, now).get_opcodes():
        if kind != "equal":
            keys = ("was", "now") if kind == "replace" else ("removed", "added")
            for key, lines in zip(keys, (was[start:end], now[new_start:new_end]), strict=True):
                yield from (message(f"history.line_{key}", line=shortened(line, 100)) for line in lines)
