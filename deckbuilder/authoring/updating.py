"""This module brings the project's deck up to date with its list and settings, before a command uses it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from deckbuilder.authoring import inputs
from deckbuilder.core import documents, limits
from deckbuilder.core.digests import digest
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import FILE_NAME, Settings, load_settings
from deckbuilder.core.text import at_most
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.storage import deck_from_document, is_as_fetched, read_deck
from deckbuilder.history.recording import record, settings_of

if TYPE_CHECKING:
    from deckbuilder.authoring.list_choice import ChosenList

_MOST_CHANGES = 10


class CurrentDeck(NamedTuple):
    deck: Deck
    notices: tuple[str, ...] = ()


class OutdatedDeck(NamedTuple):
    """An outdated deck has the name of what has `changed`, and the settings and lists to fetch it with."""

    changed: str
    settings: Settings
    names: Sequence[str] | None


def current_deck(settings: Settings, path: Path, by: str, progress: Progress = no_progress) -> CurrentDeck:
    """Read the deck. If it is the project's own and is out of date, fetch it again first."""
    return brought_up_to_date(checked_deck(settings, path), by, progress)


def checked_deck(settings: Settings, path: Path) -> CurrentDeck | OutdatedDeck:
    """Read the deck and find out whether it needs a fetch. Doing this twice does no harm."""
    stored = settings_of(settings.folder)
    own = next((each for each in (stored, settings) if each.deck_path.resolve() == path.resolve()), None)
    if not own or not path.is_file():
        return CurrentDeck(read_deck(path))
    document = documents.read_json(path, limits.DECK_BYTES)
    deck, made_with = deck_from_document(document, str(path), path.parent), _made_with(document)
    # A deck in another --out folder may be another project's.
    if own is not stored and made_with.get("out") != digest(Path(own.out).as_posix()):
        return CurrentDeck(deck)
    # A deck.toml that needs mending is reported here.
    settings = load_settings(settings.folder).with_flags(out=own.out, offline=settings.offline)
    try:
        changed = what_changed(settings, deck, document)
    except DeckbuilderError as error:
        return CurrentDeck(deck, (f"The deck is used as it is. {error}",))
    if changed and not needs_fetch(changed, document):
        advice = "To make the deck from the list again, run: deckbuilder fetch"
        return CurrentDeck(deck, (f"{path} was edited by hand, so it does not follow {FILE_NAME}. {advice}",))
    if not changed:
        return CurrentDeck(deck)
    settings = settings.with_flags(pictures=made_with.get("pictures"))
    names = None if _names_another_list(settings, made_with) else list_of_deck(settings, deck).names(settings)
    return OutdatedDeck(changed, settings, names)


def brought_up_to_date(checked: CurrentDeck | OutdatedDeck, by: str, progress: Progress) -> CurrentDeck:
    """Fetch an outdated deck again, and record in the history which command did it."""
    if isinstance(checked, CurrentDeck):
        return checked
    from deckbuilder.authoring.build import fetch_deck

    changed, settings, names = checked
    record(settings.folder)
    try:
        report = fetch_deck(settings, names, progress=progress, needs_every_row=True)
    except DeckbuilderError as error:
        reason = f"{changed} has changed, and the deck cannot be brought up to date. {error.message}"
        raise DeckbuilderError(reason, error.problems) from None
    record(settings.folder, by, message("history.brought_up_to_date"))
    details = [
        f"  - {line}" for line in at_most(report.changes.lines() if report.changes else (), _MOST_CHANGES)
    ]
    said = f"{changed} has changed, so the deck was brought up to date."
    return CurrentDeck(report.deck, (said, *details, *report.notices, *report.kept))


def needs_fetch(changed: str | None, document: dict[str, Any]) -> bool:
    """Return whether the change calls for a fetch. A deck edited by hand does not follow the settings."""
    return bool(changed) and not (changed == FILE_NAME and is_as_fetched(document) is False)


def what_changed(settings: Settings, deck: Deck, document: dict[str, Any]) -> str | None:
    """Name what has changed since the deck was fetched, or return None. Raise if its list has gone."""
    if not deck.made_from:
        return None
    if not (made_with := _made_with(document)):
        return _changed_since_earlier_release(settings, deck)
    if _names_another_list(settings, made_with):
        return FILE_NAME
    # A bundled list has no digest. Most lists are found unchanged without loading the code that reads them.
    path, is_local = settings.out_folder / deck.made_from, not deck.made_from.startswith(("/", "\\"))
    if (lists := made_with.get("lists")) and not (is_local and inputs.lists_digest([path]) == lists):
        chosen = list_of_deck(settings, deck)
        if inputs.lists_digest(chosen.paths) != lists:
            return chosen.path.name
        path = chosen.path
    if made_with.get("settings") != inputs.settings_digest(settings):
        return FILE_NAME
    has_pictures = lists and (made_with.get("own_pictures") or settings.photos)
    return "A picture" if has_pictures and _has_other_pictures(settings, deck, path, made_with) else None


def _has_other_pictures(settings: Settings, deck: Deck, list_path: Path, made_with: dict[str, str]) -> bool:
    """Return whether the unchanged list now gives its rows other pictures, or one of them has changed."""
    from deckbuilder.authoring.picture_survey import PictureSurvey

    if (survey := PictureSurvey(settings, list_path)).vouches_for(made_with):
        return False
    from deckbuilder.authoring.list_choice import list_shape
    from deckbuilder.lists.reading import read_list

    rows = read_list(list_of_deck(settings, deck).paths, list_shape(settings)).rows
    digests = inputs.picture_digests(settings.folder, rows)
    if any(made_with.get(key, each) != each for key, each in digests.items()):
        return True
    survey.store(made_with, (row.picture for row in rows if row.picture))
    return False


def _made_with(document: dict[str, Any]) -> dict[str, str]:
    return made_with if isinstance(made_with := document.get("made_with"), dict) else {}


def _names_another_list(settings: Settings, made_with: dict[str, str]) -> bool:
    return bool(settings.list and made_with) and made_with.get("named_list") != digest(settings.list)


def list_of_deck(settings: Settings, deck: Deck) -> "ChosenList":
    """Return the list that the deck was made from, which need not be the one that deck.toml names."""
    from deckbuilder.authoring.list_choice import choose_list

    with suppress(DeckbuilderError):
        if (named := choose_list(settings, None, deck)).made_from == deck.made_from:
            return named
    return choose_list(replace(settings, list=None), None, deck)


def _changed_since_earlier_release(settings: Settings, deck: Deck) -> str | None:
    """Judge a deck that has no digests. A file must be newer than it, and must now say something else."""
    made = settings.deck_path.stat().st_mtime_ns
    paths = [settings.folder / FILE_NAME]
    # Only a bundled list, which a teacher cannot change, is recorded as a bare word.
    if not str(deck.made_from).isalpha():
        paths[:0] = list_of_deck(settings, deck).paths
    newer = [path for path in paths if path.exists() and path.stat().st_mtime_ns > made]
    if not newer:
        return None
    from deckbuilder.authoring.build import build_deck

    with suppress(DeckbuilderError):
        report = build_deck(replace(settings, offline=True), list_of_deck(settings, deck).names(settings))
        # The rows that failed when the deck was made matter only once the list has been saved again.
        has_bad_rows = report.problems and newer[0].name != FILE_NAME
        pictured = {id: row.picture_credit for id, row in report.rows.items() if row.picture}
        is_same = _typed_parts(report.deck) == _typed_parts(deck) and pictured == _own_pictures(deck)
        if is_same and not has_bad_rows:
            return None
    return newer[0].name


def _own_pictures(deck: Deck) -> dict[str, str | None]:
    """Return the credit of each card's picture that came from the list, by card id."""
    return {card.id: card.picture.credit for card in deck.cards if card.picture and not card.picture.url}


def _typed_parts(deck: Deck) -> list[object]:
    """Return what the list and the settings put in the deck, without anything that was looked up."""
    parts: list[object] = [deck.title, deck.items, deck.priority]
    for card in deck.cards:
        if isinstance(card, SpeciesCard):
            typed = {each.field: each.printed(card) for each in deck.items if card.is_typed(each.field)}
            words = [getattr(card, key) for key in ("common_name", "fact") if card.is_typed(key)]
            level = card.is_typed(deck.priority.field) and deck.priority.level(card)
            parts.append((card.listed_as, card.author, typed, words, level))
        else:
            parts.append((card.type, card.title, card.text))
    return parts
