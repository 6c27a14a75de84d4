"""This module builds a deck from a species list, and reports how that went."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path

from deckbuilder.authoring import inputs
from deckbuilder.authoring.fetching.assembling import Assembled, Assembler
from deckbuilder.authoring.fetching.drafts import Draft, emptied
from deckbuilder.authoring.fetching.photos import add_photos, with_pictures
from deckbuilder.authoring.list_choice import (
    PROJECT_LIST,
    ListNames,
    choose_list,
    existing_deck,
    list_shape,
    with_ready_items,
)
from deckbuilder.authoring.picture_survey import PictureSurvey, expects_pictures
from deckbuilder.catalogue import Catalogue, load_catalogue
from deckbuilder.catalogue.naming import project_names
from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.locks import locked
from deckbuilder.core.memo import per_object
from deckbuilder.core.messages import joined, message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.schema import MOST_PROBLEMS
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import shortened
from deckbuilder.core.versions import own_versions
from deckbuilder.deck.cards import Card, Check, Picture, SpeciesCard
from deckbuilder.deck.changes import Changes, compare_decks
from deckbuilder.deck.checks import checks_on, is_settled
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.definitions import Definition, project_definition
from deckbuilder.deck.storage import DEFAULT_TITLE, deck_bytes
from deckbuilder.history.generated import write_generated
from deckbuilder.history.recording import record_file, watch
from deckbuilder.lists.forms.photos import remember_passed_over
from deckbuilder.lists.reading import list_files, read_list
from deckbuilder.lists.rows import Row, RowProblem, SpeciesList
from deckbuilder.pictures.imported import ImportedPictures
from deckbuilder.services.account import EUTILS_HOST
from deckbuilder.services.faults import UnreachableError
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.web import Web

# A list that is saved during every one of these is being worked on.
_MOST_READINGS = 3
_LOCK_WAIT_SECONDS = 30


@dataclass(frozen=True)
class FetchReport:
    deck: Deck
    deck_path: Path
    # Empty for a bundled list.
    list_paths: tuple[Path, ...]
    # The row that made each card, by card id.
    rows: Mapping[str, Row]
    # Rows that gave no card, or not the card that they ask for. Any of these means exit status 1.
    problems: tuple[RowProblem, ...] = ()
    # A line each: the network, the cache, an unknown column.
    notices: tuple[str, ...] = ()
    # The history's number for the deck that was replaced, and what to say about where that went.
    earlier: int | None = None
    kept: tuple[str, ...] = ()
    # Every row that could be read, with or without a card.
    listed: tuple[Row, ...] = ()
    # The deck that the same list gave before.
    replaced: Deck | None = None
    # The next fetch need not look these rows up again, if it has the same reader of names, items and date.
    drafts: Sequence[Draft] = ()
    basis: tuple[object, ...] = ()
    # What was written to the deck's file.
    content: bytes | None = None
    # For review: each species row, with the card that it would give had no figure been typed.
    references: Mapping[Row, SpeciesCard | None] = field(default_factory=dict)

    @cached_property
    def changes(self) -> Changes | None:
        return compare_decks(self.replaced, self.deck) if self.replaced else None

    @property
    def pictures(self) -> list[Path]:
        return [row.picture for row in self.listed if row.picture]

    @property
    def list_path(self) -> Path | None:
        return next(iter(self.list_paths), None)

    def is_stored(self, path: Path) -> bool:
        """Return whether the file holds just what this fetch wrote, so that it need not be parsed."""
        with suppress(DeckbuilderError):
            return path == self.deck_path and files.read_bytes(path, limits.DECK_BYTES) == self.content
        return False

    def to_check(self) -> Iterator[tuple[SpeciesCard, Row, list[Check]]]:
        """Yield each card that deserves a look, with its row and its checks."""
        return (
            (card, self.rows[card.id], checks) for card in self.deck.species if (checks := checks_on(card))
        )


def build_deck(
    settings: Settings,
    list_name: ListNames = None,
    *,
    progress: Progress = no_progress,
    review_folder: Path | None = None,
) -> FetchReport:
    """Make the cards of a list, and write nothing but the cache.

    With `review_folder`, each card comes with its reference, and the list's pictures are put in that folder.
    """
    with Web(offline=settings.offline, progress=progress) as web:
        return _Builder(settings, list_name, web).build(review_folder, is_review=bool(review_folder))


def fetch_deck(
    settings: Settings,
    list_name: ListNames = None,
    *,
    refresh: bool = False,
    use_catalogue: bool = True,
    needs_every_row: bool = False,
    is_first: bool = False,
    last: FetchReport | None = None,
    listed: SpeciesList | None = None,
    progress: Progress = no_progress,
) -> FetchReport:
    """Build the deck and write it. If too few rows give a card, raise and leave the existing deck.

    With `is_first`, an existing deck only lends its figures to a new one, and is not kept in the history.
    The rows that the `last` fetch settled, and that have not changed since, are not looked up again.
    `listed` is the list's content, where the caller has just read it.
    """
    with Web(offline=settings.offline, refresh=refresh, progress=progress) as web:
        builder = _Builder(settings, list_name, web, use_catalogue, last)
        chosen, notices = builder.chosen, tuple[str, ...]()
        # The page passes `listed`, and has its own way to notice a changed picture.
        wants_survey = not (listed or chosen.is_bundled) and expects_pictures(settings)
        for attempt in range(1, _MOST_READINGS + 1):
            saved = inputs.lists_digest(chosen.paths)
            survey = PictureSurvey(settings, chosen.path) if wants_survey else None
            report = builder.build(settings.out_folder, listed)
            if inputs.lists_digest(chosen.paths) == saved:
                break
            listed = None
            key = "building.read_again" if attempt < _MOST_READINGS else "building.saved_meanwhile"
            notices = (message(key, list=chosen.path.name),)
    if not (list_name or settings.list) and chosen.is_bundled and (settings.folder / PROJECT_LIST).exists():
        notices += (f"Your own list was not used. To use it, run: deckbuilder fetch {PROJECT_LIST}",)
    if needs_every_row and report.problems:
        advice = "Mend these rows, or run deckbuilder fetch to go on without them:"
        raise DeckbuilderError(advice, map(str, report.problems[:MOST_PROBLEMS]))
    lists = [each for path in report.list_paths for each in list_files(path)]
    watch(settings.folder, [settings.deck_path, *lists, *report.pictures])
    made_with = inputs.made_with(settings, "" if chosen.is_bundled else saved, report.listed)
    if survey:
        survey.store(made_with, report.pictures)
    if is_first:
        settings.deck_path.unlink(missing_ok=True)
    content = deck_bytes(report.deck, settings.deck_path, made_with)
    return _write_deck(replace(report, notices=(*report.notices, *notices)), content, settings, last)


def _write_deck(
    report: FetchReport, content: bytes, settings: Settings, last: FetchReport | None
) -> FetchReport:
    """Write the deck, once the history holds the old one. Another fetch may have only just written that."""
    path, kept = settings.deck_path, list[str]()
    with locked(path.with_name(f".{path.stem}.lock"), _LOCK_WAIT_SECONDS, message("files.busy", path=path)):
        earlier = record_file(settings.folder, path).number if path.is_file() else None
        if last and last.is_stored(path):
            old: Deck | None = last.deck
            if content != last.content:
                files.write_bytes(path, content)
        else:
            old, kept = existing_deck(settings), write_generated(path, content)
    is_same_list = old is not None and old.made_from == report.deck.made_from
    if is_same_list and kept:
        kept.append(message("building.change_the_list"))
    elif old and not is_same_list:
        kept.append(message("building.other_deck_kept", number=earlier))
    replaced = old if is_same_list else None
    return replace(report, content=content, earlier=earlier, kept=tuple(kept), replaced=replaced)


class _Builder:
    """A builder makes a deck from the chosen list, helped by the existing deck and the last fetch."""

    def __init__(
        self,
        settings: Settings,
        list_name: ListNames,
        web: Web,
        use_catalogue: bool = True,
        last: FetchReport | None = None,
    ) -> None:
        self._web, self._use_catalogue = web, use_catalogue
        # Another program's deck may have figures that the last fetch lacked, so then every row is looked up.
        self._last = last if last and last.is_stored(settings.deck_path) else None
        self._existing = self._last.deck if self._last else existing_deck(settings)
        self.chosen = choose_list(settings, list_name, self._existing)
        self._settings = with_ready_items(settings, self.chosen.made_from)

    def build(
        self, folder: Path | None, listed: SpeciesList | None = None, is_review: bool = False
    ) -> FetchReport:
        """Make the cards. They get their pictures only if there is a folder to put those in."""
        settings, chosen, existing, last = self._settings, self.chosen, self._existing, self._last
        definition, shape, ncbi = project_definition(settings), list_shape(settings), Ncbi(self._web)
        listed = listed or read_list(chosen.paths, shape)
        names = project_names(settings, load_catalogue() if self._use_catalogue else Catalogue(()))
        basis = names, definition, date.today()
        assembler = Assembler(
            names, ncbi, existing, definition, last.drafts if last and last.basis == basis else ()
        )
        references = assembler.references(listed.rows) if is_review or settings.figures == "reference" else {}
        if settings.figures == "reference":
            rows = (
                _without_settled_figures(row, card, definition) if (card := references.get(row)) else row
                for row in listed.rows
            )
            listed = replace(listed, rows=tuple(rows))
        is_same_list = existing is not None and existing.made_from == chosen.made_from and not is_review
        assembled = assembler.assemble(listed, is_same_list)
        if not assembled.cards and not is_review:
            problems = [*listed.warnings, *map(str, assembled.problems[:MOST_PROBLEMS])]
            raise DeckbuilderError(message("building.no_cards", list=chosen.path.name), problems)
        notices = [*_service_notices(ncbi, assembled, self._use_catalogue), *listed.file_names]
        notices += (*listed.warnings, *assembled.notes)
        cards = tuple(assembled.cards.values())
        if folder:
            if not is_review:
                remember_passed_over(listed.passed_over, shape)
            cards = with_pictures(cards, self._own_pictures(assembled, folder))
            cards = self._with_fetched_pictures(cards, folder, is_review, notices)
        title, folder = settings.title or DEFAULT_TITLE, folder or settings.out_folder
        return FetchReport(
            Deck(
                title, cards, chosen.made_from, folder, definition.items, definition.priority, own_versions()
            ),
            settings.deck_path,
            () if chosen.is_bundled else chosen.paths,
            {card.id: row for row, card in assembled.cards.items()},
            tuple(sorted(assembled.problems, key=lambda problem: problem.row_number)),
            tuple(notices),
            listed=listed.rows,
            references=references,
            drafts=assembler.settled,
            basis=basis,
        )

    def _own_pictures(self, assembled: Assembled, folder: Path) -> dict[str, Picture]:
        """Import the rows' pictures, and return them by card id. One that fails is its row's problem."""
        imported, pictures = ImportedPictures(self._settings.out_folder), {}
        step = message("fetching.step_photographs")
        for done, (row, card) in enumerate(assembled.cards.items()):
            if row.picture:
                self._web.progress(step, done, len(assembled.cards))
                try:
                    pictures[card.id] = Picture(
                        imported.import_into(folder, row.picture, card.id), row.picture_credit
                    )
                except DeckbuilderError as error:
                    assembled.refuse(row, joined([error, message("building.pictogram_meanwhile")]))
        imported.save()
        return pictures

    def _with_fetched_pictures(
        self, cards: tuple[Card, ...], folder: Path, is_review: bool, notices: list[str]
    ) -> tuple[Card, ...]:
        """Give photographs and silhouettes to the cards that lack a picture, and add to `notices`."""
        web, earlier, is_recent = self._web, self._existing.cards if self._existing else (), bool(self._last)
        if self._settings.pictures == "photos":
            cards, remarks = add_photos(cards, web, folder, self._settings.contact, earlier, is_recent)
            notices += remarks
        # Every species of a bundled list has a pictogram.
        if not is_review and not self.chosen.is_bundled:
            from deckbuilder.authoring.fetching.silhouettes import add_silhouettes

            cards, remarks = add_silhouettes(
                cards, web, folder, earlier, keeps_gaps=is_recent and web.offline
            )
            notices += remarks
        return cards


@per_object
def _without_settled_figures(row: Row, reference: SpeciesCard, definition: Definition) -> Row:
    """Return the row with its figures emptied wherever the reference has one beyond doubt."""
    settled = [name for name, column in definition.columns.items() if is_settled(reference, name, column)]
    return emptied(row, [name for name in settled if not reference.is_typed(name)])


def _service_notices(ncbi: Ncbi, assembled: Assembled, use_catalogue: bool) -> Iterator[str]:
    web, faults = ncbi.web, ncbi.faults
    # The page always uses the catalogue, so only the terminal's phrases name `sources`.
    sources = "the cache and the bundled catalogue" if use_catalogue else "the cache"
    slow = web.timed_out and message("building.slow_line")
    if faults and web.offline:
        yield message("building.offline", sources=sources)
    elif faults and not web.has_answered(EUTILS_HOST):
        yield joined([message("building.ncbi_unreachable", reason=faults[0], sources=sources), slow])
    elif faults:
        worst = next((fault for fault in faults if isinstance(fault, UnreachableError)), faults[0])
        yield joined([message("building.ncbi_answered_in_part", reason=worst, sources=sources), slow])
    if kept := assembled.kept:
        names = shortened(", ".join(row.species for row in kept), 200)
        yield message("building.figures_kept", count=len(kept), names=names)
    if ncbi.account.key_refused:
        yield message("building.key_refused")
    if web.cache.write_failed:
        yield message("building.cache_unwritable", folder=web.cache.folder)
