"""This module holds the project at one moment, as the page shows it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from deckbuilder.authoring.build import FetchReport, build_deck
from deckbuilder.authoring.inputs import FETCH_SETTINGS
from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.settings import Settings
from deckbuilder.deck.cards import Card, SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.history.log import Entry
from deckbuilder.lists.rows import Row, RowProblem
from deckbuilder.playroom.gallery import Gallery
from deckbuilder.printing.card.design import Design
from deckbuilder.web.deck_list import DeckList
from deckbuilder.web.page_language import page_words
from deckbuilder.web.undoing import is_reversible, undoable


class FetchInputs(NamedTuple):
    """These decide a fetch's result: the settings, and the versions of the pictures and the list."""

    named_list: str | None = None
    options: tuple[object, ...] = ()
    pictures: tuple[tuple[Path, files.Stamp], ...] = ()
    content: str = ""


@dataclass(frozen=True)
class State:
    """A state holds the last good version of each file, and `faults` say what is wrong with newer ones."""

    revision: str
    settings: Settings
    design: Design
    deck: Deck | None = None
    gallery: Gallery | None = None
    source: DeckList | None = None
    # Why a deck has no source.
    read_only: str | None = None
    # Whether the deck file is one that this project's fetch would not write.
    is_foreign: bool = False
    is_hand_edited: bool = False
    # Whether the list or the settings have changed since the deck was made.
    outdated: bool = False
    # The fingerprint of the list that goes with this deck, and the report if the page ran the fetch.
    fetched: tuple[str, FetchReport | None] | None = None
    fetch_fault: str | None = None
    file_faults: tuple[str, ...] = ()
    # Where a deck went that the list cannot give again.
    kept: tuple[str, ...] = ()
    history: tuple[Entry, ...] = ()
    # The name and bytes of the last list dropped. A class's unused columns are kept nowhere else.
    dropped: tuple[str, bytes] | None = None

    @property
    def faults(self) -> tuple[str, ...]:
        list_fault = self.source.fault if self.source else None
        return (*self.file_faults, *filter(None, [list_fault or self.fetch_fault]))

    @property
    def fetch_inputs(self) -> FetchInputs:
        options = tuple(getattr(self.settings, key) for key in FETCH_SETTINGS)
        versions = (self.source.picture_stamps, self.source.fingerprint) if self.source else ((), "")
        return FetchInputs(self.settings.list, options, *versions)

    @property
    def report(self) -> FetchReport | None:
        """Return the latest fetch's report, for as long as its row numbers are those of the list."""
        return self.fetched[1] if self.fetched and self._list_goes_with_deck else None

    @cached_property
    def changes(self) -> list[Entry]:
        """Return the page's changes to the list that can be undone, newest first."""
        name = files.relative_name(self.settings.folder, self.source.path) if self.source else ""
        return [
            each for each in undoable(self.history, name) if each.cells or is_reversible(self.history, each)
        ]

    def last_setting(self, card: str, *columns: str) -> int | None:
        """Return the number of the latest change that set one of these cells of the card."""
        own = (each for each in self.changes if each.card == card and each.cells)
        return next((each.number for each in own if set(each.cells or ()).intersection(columns)), None)

    @cached_property
    def rows(self) -> dict[str, Row]:
        """Return the row that made each card, by card id."""
        if self.report:
            return dict(self.report.rows)
        rows = self.source.rows_by_card(self.deck) if self.source and self.deck else {}
        # Of two rows with one name, it may be the second that gave the card.
        if self._rows_without_card(rows) and self._offline_report:
            made = self._offline_report.rows
            rows |= {id: made[id] for id in rows if id in made and made[id].species == rows[id].species}
        return rows

    @cached_property
    def problems(self) -> tuple[RowProblem, ...]:
        """Return the rows that gave no card. After another program's fetch, they are found offline."""
        if self.report or not self.source:
            return self.report.problems if self.report else ()
        reasons = {
            row.where: RowProblem(
                row.number, row.where, message("cards.row_has_no_card", name=row.species or row.title)
            )
            for row in self._rows_without_card(self.rows)
        }
        if reasons and self._offline_report:
            explained = {each.where: each for each in self._offline_report.problems if each.where in reasons}
            # The rest are explained by a list that is newer than the deck, or by a hand edit.
            reasons = explained if self.outdated or self.is_hand_edited else reasons | explained
        problems = (*self.source.content.problems, *reasons.values())
        return tuple(sorted(problems, key=lambda each: each.row_number))

    def _rows_without_card(self, rows_by_card: dict[str, Row]) -> list[Row]:
        made = {row.where for row in rows_by_card.values()}
        listed = self.source.content.rows if self.source and self._list_goes_with_deck else ()
        return [row for row in listed if row.where not in made]

    @cached_property
    def _offline_report(self) -> FetchReport | None:
        """Build the deck again without writing it, to learn what another program's fetch did."""
        with suppress(DeckbuilderError):
            return build_deck(replace(self.settings, offline=True), self.require_source().name)
        return None

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Return the deck's cards by id."""
        return {card.id: card for card in self.deck.cards} if self.deck else {}

    def card_at(self, row: int) -> Card | None:
        return next((self.cards.get(id) for id, each in self.rows.items() if each.number == row), None)

    def name_of(self, card: Card) -> str:
        """Return the card's name in the page's language."""
        words = page_words(self.design.language)
        return words.translated(card).name if isinstance(card, SpeciesCard) else card.name

    def require_gallery(self) -> Gallery:
        if self.gallery is None:
            raise DeckbuilderError(message("cards.no_deck"))
        return self.gallery

    def require_source(self) -> DeckList:
        if self.source is None:
            raise DeckbuilderError(self.read_only or message("cards.no_deck"))
        return self.source

    @property
    def _list_goes_with_deck(self) -> bool:
        return bool(self.fetched and self.source and self.fetched[0] == self.source.fingerprint)
