"""This module keeps the project that the page shows in step with the files on disk."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckbuilder.authoring.build import FetchReport, fetch_deck
from deckbuilder.authoring.list_choice import choose_list
from deckbuilder.authoring.updating import needs_fetch, what_changed
from deckbuilder.core import documents, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.files import Stamp, stamp
from deckbuilder.core.messages import joined, message
from deckbuilder.core.progress import Progress
from deckbuilder.core.settings import FILE_NAME, Settings, load_settings, remember
from deckbuilder.deck.storage import is_as_fetched, read_deck
from deckbuilder.history.log import read_log
from deckbuilder.history.recording import OUTSIDE, record, settings_of, watch, watched_files
from deckbuilder.languages.language import find_language, language_files
from deckbuilder.lists.editing.changes import fingerprint
from deckbuilder.playroom.gallery import Gallery
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.template import find_template
from deckbuilder.web.deck_list import PLAIN_LIST_NAMES, list_behind
from deckbuilder.web.state import FetchInputs, State
from deckbuilder.web.undoing import PAGE
from deckbuilder.web.watching import Watcher


class Workshop:
    """A workshop holds one deck. Read `state` from any thread, and change files only inside `changing`."""

    def __init__(self, folder: Path, deck_path: Path | None = None) -> None:
        self.lock = threading.RLock()
        self.activities: dict[object, tuple[str, int, int]] = {}
        self._folder = folder
        self._refreshing = threading.Thread()
        self._deck_stamp: Stamp = None
        self._built_from = FetchInputs()
        self._change: dict[str, Any] | None = None
        own_deck = settings_of(folder).deck_path
        self._other_deck = deck_path if deck_path and deck_path.resolve() != own_deck.resolve() else None
        if self._other_deck:
            read_deck(self._other_deck)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Read the files, and keep nothing of what they held before."""
        settings = Settings(self._folder)
        is_foreign = bool(self._other_deck and not self._out_of_other_deck())
        self.state = State("", settings, Design.from_settings(settings), is_foreign=is_foreign)
        self._last_fetch: FetchReport | None = None
        self._load(self.state)
        self._record(by=OUTSIDE)

    def poll(self) -> None:
        """Catch up in the background if a file has been saved."""
        is_behind = self.state.outdated and not self.state.faults
        if (self._watcher.changed_and_settled() or is_behind) and not self._refreshing.is_alive():
            self._refreshing = threading.Thread(target=self._catch_up, daemon=True)
            self._refreshing.start()

    def _catch_up(self) -> None:
        try:
            self.refresh()
        except DeckbuilderError as error:  # The history cannot be written.
            with self.lock:
                self._load(replace(self.state, fetch_fault=str(error)))

    def latest(self) -> State:
        """Return the state after any save so far, without waiting for a fetch that is under way."""
        if self.lock.acquire(blocking=False):
            try:
                self.refresh_thoroughly()
            finally:
                self.lock.release()
        return self.state

    def refresh_thoroughly(self) -> None:
        """Refresh without trusting the files' times, as befits anything that goes on paper."""
        with self.lock:
            self.refresh(surely_changed=bool(self.state.source and self.state.source.has_changed()))

    def refresh(self, *, surely_changed: bool = False, offline: bool = False) -> None:
        """Read the files again if any has changed, and fetch if the deck no longer follows from them.

        `offline` is for a change that the cache, the catalogue and the deck can answer.
        """
        with self.lock:
            if surely_changed or self._watcher.changed():
                self._load(self.state)
                if self._change is None:
                    self._record(by=OUTSIDE)
            while (source := self.state.source) and self.state.fetch_inputs != self._built_from:
                if source.fault:
                    return
                named = self.state.settings.list
                newly_named = named if named != self._built_from.named_list else None
                with self.changing(message("history.brought_up_to_date")):
                    self._fetch(newly_named or source.name, offline)
                offline = False

    def build(self, list_name: str, *, offline: bool = False, refresh: bool = False) -> None:
        """Fetch this list. A deck that it replaces is kept in the history."""
        with self.changing(message("edits.made_from", list=list_name)):
            self._last_fetch = None
            self._load(self.state)
            self.require_own_deck()
            self._fetch(list_name, offline, refresh)
            self.refresh()

    def adopt(self, name: str, *, offline: bool = False) -> str:
        """Make this the list that a plain fetch reads: the one in deck.toml, else the one in the deck."""
        with self.changing(message("edits.made_from", list=name)):
            self.require_own_deck()
            named = self.state.settings.list
            instead = named not in (None, name) and message("edits.in_place_of_list", list=named)
            if instead:
                remember(self._folder, list=name)
            self.build(name, offline=offline)
            return joined([message("edits.list_is_now", list=name), instead])

    @contextmanager
    def changing(self, said: str = "") -> Iterator[dict[str, Any]]:
        """Lock the files, and make one entry in the history of all that the block writes.

        The block may set the entry's fields in what is yielded. A block inside another adds to its entry.
        """
        with self.lock:
            if self._change is not None:
                yield self._change
                return
            record(self._folder)
            self._change = change = {"by": PAGE, "said": said}
            try:
                yield change
            finally:
                self._change = None
                self._record(**change)

    def hold_dropped(self, upload: tuple[str, bytes] | None) -> None:
        with self.lock:
            self.state = replace(self.state, dropped=upload)

    def require_own_deck(self) -> None:
        if self.state.is_foreign:
            raise DeckbuilderError(message("cards.no_list"))

    @contextmanager
    def working(self, step: str) -> Iterator[Progress]:
        """Show the step on the page, with its progress, for as long as the block runs."""
        key = object()
        self.activities[key] = (step, 0, 0)
        try:
            yield lambda step, done, total: self.activities.update({key: (step, done, total)})
        finally:
            del self.activities[key]

    def _record(self, **entry: Any) -> None:
        # A folder that cannot be written is still shown. `changing` reports that before anything is lost.
        with suppress(DeckbuilderError):
            record(self._folder, **entry)
            self.state = replace(self.state, history=read_log(self._folder))

    def _fetch(self, list_name: str, offline: bool, refresh: bool = False) -> None:
        """Fetch the list, helped by the last fetch, and make the new deck or the fault the state."""
        before, settings, source = self.state, self.state.settings, self.state.source
        self._built_from = before.fetch_inputs
        try:
            list_fingerprint = fingerprint(choose_list(settings, list_name, None).path)
            listed = source.content if source and source.is_reading_of(list_name, list_fingerprint) else None
            with self.working(message("edits.building")) as progress:
                report = fetch_deck(
                    settings.with_flags(offline=offline or None),
                    list_name,
                    refresh=refresh,
                    progress=progress,
                    last=self._last_fetch,
                    listed=listed,
                )
        except DeckbuilderError as error:
            self._load(replace(self.state, outdated=True, fetch_fault=str(error)))
            return
        self._deck_stamp, self._last_fetch = stamp(settings.deck_path), report
        # That a ready deck has been replaced is not news.
        is_news = before.is_hand_edited or not (source and source.bundled)
        kept = report.kept if report.kept and is_news else before.kept
        fresh = replace(self.state, outdated=False, fetch_fault=None, is_hand_edited=False)
        self._load(replace(fresh, fetched=(list_fingerprint, report), kept=kept), has_fresh_list=True)
        # The fetch may have read another list than the state held before it.
        pictures = self.state.fetch_inputs.pictures
        self._built_from = self._built_from._replace(pictures=pictures, content=list_fingerprint)

    def _load(self, before: State, *, has_fresh_list: bool = False) -> None:
        """Make the files' content the state, and judge any deck that another program has written."""
        # A picture that was saved during the fetch must still count as changed.
        watcher = Watcher(before.source.picture_stamps if before.source and has_fresh_list else ())
        state, deck_stamp = self._read_files(before, watcher, has_fresh_list)
        source = state.source
        replaced_by_others = deck_stamp != self._deck_stamp and state.deck is not before.deck
        if replaced_by_others:
            is_hand_edited, outdated = _judge_deck(state, self._other_deck or state.settings.deck_path)
            state = replace(
                state,
                outdated=outdated,
                fetch_fault=None,
                fetched=(source.fingerprint, None) if source else None,
                is_hand_edited=is_hand_edited,
            )
        self.state, self._watcher, self._deck_stamp = state, watcher, deck_stamp
        if replaced_by_others or not (before.source or before.fetched):
            self._built_from = FetchInputs(state.settings.list) if state.outdated else state.fetch_inputs

    def _read_files(self, before: State, watcher: Watcher, has_fresh_list: bool) -> tuple[State, Stamp]:
        settings, design, deck, faults = before.settings, before.design, before.deck, list[str]()
        watcher.note(self._folder / FILE_NAME)
        with _collecting_errors(faults):
            settings = self._settings()
        with _collecting_errors(faults):
            design = _design(settings, watcher)
        deck_path = self._other_deck or settings.deck_path
        deck_stamp = watcher.note(deck_path)
        with _collecting_errors(faults):
            if self._last_fetch and self._last_fetch.is_stored(deck_path):
                deck = self._last_fetch.deck
            elif deck or deck_stamp:
                deck = read_deck(deck_path)
        for name in PLAIN_LIST_NAMES:
            watcher.note(self._folder / name)
        source, read_only = None, list[str]()
        with _collecting_errors(read_only):
            if deck:
                self.require_own_deck()
                is_fresh = has_fresh_list and settings == before.settings
                source = list_behind(deck, settings, before.source, watcher, is_fresh)
        if source and not source.bundled:
            pictures = [row.picture for row in source.content.rows if row.picture]
            source = replace(source, picture_stamps=tuple((each, watcher.note(each)) for each in pictures))
            watch(self._folder, [source.path, *pictures])
        with _collecting_errors(faults):
            for path in watched_files(self._folder, read_log(self._folder)).values():
                watcher.note(path)
        return replace(
            before,
            revision=os.urandom(8).hex(),
            settings=settings,
            design=design,
            deck=deck,
            gallery=Gallery(deck, design) if deck else None,
            source=source,
            read_only=next(iter(read_only), None),
            file_faults=tuple(faults),
        ), deck_stamp

    def _settings(self) -> Settings:
        settings = load_settings(self._folder)
        if out := self._out_of_other_deck():
            # The list that deck.toml names is that of the project's usual deck.
            return replace(settings, out=out, list=None)
        return settings

    def _out_of_other_deck(self) -> str | None:
        """Return the --out with which fetch would write the named deck, if it lies in this project."""
        if self._other_deck and self._other_deck.name == "deck.json":
            with suppress(ValueError):
                return self._other_deck.resolve().parent.relative_to(self._folder.resolve()).as_posix()
        return None


@contextmanager
def _collecting_errors(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except DeckbuilderError as error:
        faults.append(str(error))


def _judge_deck(state: State, deck_path: Path) -> tuple[bool, bool]:
    """Return whether the deck was edited by hand, and whether it has to be fetched again."""
    is_hand_edited = outdated = False
    with suppress(DeckbuilderError):
        document = documents.read_json(deck_path, limits.DECK_BYTES)
        is_hand_edited = isinstance(document, dict) and is_as_fetched(document) is False
        if state.deck and state.source and not state.file_faults:
            outdated = needs_fetch(what_changed(state.settings, state.deck, document), document)
    return is_hand_edited, outdated


def _design(settings: Settings, watcher: Watcher) -> Design:
    own = settings.folder / "templates"
    # The folders too, for a file that is new, or that comes back after an editor has moved it aside.
    for path in (own, own / "languages", settings.folder / settings.template):
        watcher.note(path)
    watcher.note(find_template(settings.template, settings.folder))
    for path in language_files(find_language(settings.language, settings.folder)):
        watcher.note(path)
    design = Design.from_settings(settings)
    for path in design.template.files:
        watcher.note(path)
    return design
