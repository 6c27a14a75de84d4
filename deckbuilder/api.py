"""These are the public functions. They take the commands' options, and raise where one would exit 1."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from deckbuilder.core.settings import Settings, load_settings
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.changes import Change, compare_decks
from deckbuilder.deck.decks import Deck
from deckbuilder.history.recording import PYTHON, record, settings_of

# A list is a file, a bundled list's name, or the names and tax ids themselves.
SpeciesList = str | Path | Iterable[str | int]


@dataclass(frozen=True)
class Built:
    """`problems` are the rows that failed. The other rows are in the deck, which was written."""

    deck: Deck
    path: Path
    problems: tuple[str, ...]
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Printed:
    """`problems` says, by card id, what did not fit or could not be drawn."""

    path: Path
    sheets: int
    problems: dict[str, list[str]]


@dataclass(frozen=True)
class Played:
    """`record`, saved as JSON, is what `deckbuilder replay` reads."""

    winners: tuple[int, ...]
    record: dict[str, Any]


@dataclass(frozen=True)
class Found:
    """This is one species of a search. `usable` says whether it has a genome, where that is known."""

    scientific_name: str
    common_name: str | None
    tax_id: int | None
    usable: bool | None


@dataclass(frozen=True)
class Picked:
    """`path` is the list that was written, and `spread` is how uneven its cards are."""

    species: tuple[SpeciesCard, ...]
    path: Path
    spread: float
    notices: tuple[str, ...]


@dataclass(frozen=True)
class Differences:
    """Cards are named by id. Each change has an `id`, a `field`, and its `old` and `new` values."""

    added: tuple[str, ...]
    removed: tuple[str, ...]
    changed: tuple[Change, ...]


@dataclass(frozen=True)
class Exported:
    path: Path
    problems: tuple[str, ...]


def search(text: str, *, folder: str | Path = ".", offline: bool | None = None) -> tuple[Found, ...]:
    """Do what `deckbuilder search` does. A text that matches nothing gives an empty result."""
    from deckbuilder.authoring.search import search_species

    hits = search_species(text, load_settings(Path(folder)).with_flags(offline=offline)).hits
    return tuple(Found(hit.scientific_name, hit.common_name, hit.tax_id, hit.usable) for hit in hits)


def pick(
    species_list: SpeciesList = "all",
    *,
    cards: int = 24,
    to: str | Path = "sources/picked.csv",
    pin: Sequence[str] = (),
    region: str | None = None,
    seed: int = 0,
    folder: str | Path = ".",
    offline: bool | None = None,
) -> Picked:
    """Do what `deckbuilder pick` does in the folder. `species_list` may name a group, such as beetles."""
    from deckbuilder.fairness.picking import pick_list

    settings = load_settings(Path(folder)).with_flags(offline=offline)
    record(settings.folder)
    name, target = _list_name(species_list, settings), settings.folder / to
    pins = [pin] if isinstance(pin, str) else pin
    report = pick_list(settings, name, cards, target, pins, seed, country=region)
    record(settings.folder, PYTHON)
    picked = report.picked
    return Picked(picked.cards, target, picked.spread, (*picked.notices, *report.source.notices))


def build(
    species_list: SpeciesList | None = None,
    *,
    folder: str | Path = ".",
    out: str | Path | None = None,
    offline: bool | None = None,
    refresh: bool = False,
) -> Built:
    """Do what `deckbuilder fetch` does in the folder."""
    from deckbuilder.authoring.build import fetch_deck
    from deckbuilder.authoring.late_answers import lists_to_fetch

    settings = load_settings(Path(folder)).with_flags(out=out, offline=offline)
    record(settings.folder)
    named = [] if species_list is None else [_list_name(species_list, settings)]
    names, notice = lists_to_fetch(settings, named)
    report = fetch_deck(settings, names, refresh=refresh)
    record(settings.folder, PYTHON)
    notices = filter(None, (notice, *report.notices, *report.kept))
    return Built(report.deck, report.deck_path, tuple(map(str, report.problems)), tuple(notices))


def load(path: str | Path = "output/deck.json") -> Deck:
    """Read and validate a deck. The current folder's own deck is first brought up to date with its list."""
    from deckbuilder.authoring.updating import current_deck

    return current_deck(settings_of(Path()), Path(path), PYTHON).deck


def print_deck(
    deck: Deck,
    *,
    folder: str | Path = ".",
    out: str | Path | None = None,
    paper: str | None = None,
    layout: str | None = None,
    backs: str | None = None,
    card_size: str | None = None,
    template: str | Path | None = None,
    language: str | None = None,
) -> Printed:
    """Do what `deckbuilder print` does in the folder."""
    from deckbuilder.printing import job

    settings = load_settings(Path(folder)).with_flags(
        out=out,
        paper=paper,
        layout=layout,
        backs=backs,
        card_size=card_size,
        template=template,
        language=language,
    )
    report = job.print_deck(deck, settings)
    return Printed(report.path, report.sheets, report.problems)


def diff(old: Deck, new: Deck) -> Differences:
    """Do what `deckbuilder diff` does. A change to the whole deck, such as its title, has None for its id."""
    changes = compare_decks(old, new)
    added, removed = (tuple(card.id for card in cards) for cards in (changes.added, changes.removed))
    return Differences(added, removed, changes.changed)


def export(
    deck: Deck,
    format: str = "json",
    *,
    folder: str | Path = ".",
    out: str | Path | None = None,
    service: str | None = None,
    card_size: str | None = None,
    template: str | Path | None = None,
    language: str | None = None,
) -> Exported:
    """Do what `deckbuilder export` does in the folder."""
    from deckbuilder.exports.job import export_deck

    settings = load_settings(Path(folder))
    settings = settings.with_flags(out=out, card_size=card_size, template=template, language=language)
    report = export_deck(deck, settings, format, service=service)
    return Exported(report.path, report.problems)


def play(deck: Deck, *, players: int = 4, seed: int = 0, game: str = "nature-challenge") -> Played:
    """Let bots play a whole game. The same seed gives the same game, and nothing is written."""
    from deckbuilder.game.match import Match
    from deckbuilder.game.setup import Setup

    settings = Settings().with_flags(players=players, bots=players, game=game)
    match = Match.start(deck, Setup.from_settings(settings, seed), time.monotonic)
    while (outcome := match.game.outcome) is None:
        match.play_bot()
    return Played(tuple(outcome.winners), match.record())


def _list_name(species_list: SpeciesList, settings: Settings) -> str:
    """Return the list's name. Names are first saved as a list, so that the deck can be fetched again."""
    from deckbuilder.history.generated import write_generated
    from deckbuilder.lists.editing.writing import table_bytes

    if isinstance(species_list, str | Path):
        return str(species_list)
    path = (settings.out_folder / "names.csv").absolute()
    write_generated(path, table_bytes(path, [{"species": str(name)} for name in species_list]))
    return str(path)
