"""This module holds the arguments that commands share, and prints their text, tables and progress."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deckbuilder.core.progress import Progress
from deckbuilder.core.settings import Settings, load_settings
from deckbuilder.core.text import printable

if TYPE_CHECKING:
    from deckbuilder.deck.decks import Deck

DeckArgument = Annotated[
    Path | None, typer.Argument(metavar="DECK", help="The deck file.", show_default="output/deck.json")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def default_deck(settings: Settings) -> Path:
    """Return the deck in the --out folder if there is one, and else the project's deck."""
    return settings.deck_path if settings.deck_path.exists() else load_settings().deck_path


def open_deck(settings: Settings, named: Path | None, meanwhile: Callable[[], None] | None = None) -> "Deck":
    """Read the named deck, or else the default one. The project's own is first brought up to date.

    `meanwhile` is the command's other preparation, which may run while a second process reads the deck.
    """
    from deckbuilder.authoring.updating import brought_up_to_date, checked_deck
    from deckbuilder.core.parallel import result_of_fork

    check = partial(checked_deck, settings, named or default_deck(settings))
    checked = result_of_fork(check, meanwhile) if meanwhile else check()
    command = " ".join(["deckbuilder", *sys.argv[1:2]])
    with progress() as report_progress:
        current = brought_up_to_date(checked, command, report_progress)
    warn(*current.notices)
    return current.deck


def say(text: str = "") -> None:
    print(printable(text))


def warn(*lines: str) -> None:
    sys.stdout.flush()
    for line in lines:
        print(printable(line), file=sys.stderr)


def say_table(header: Sequence[str], rows: Sequence[Sequence[str]], left_columns: int = 1) -> None:
    """Print plain columns that suit any console. Those after `left_columns` are aligned right."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for row in (header, ["-" * width for width in widths], *rows):
        cells = (
            cell.ljust(width) if column < left_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        say("  ".join(cells).rstrip())


@contextmanager
def progress() -> Iterator[Progress]:
    """Yield a reporter that shows a bar in a terminal, or else a line for each step, on stderr."""
    if not sys.stderr.isatty():
        announce_once = cache(lambda step: warn(f"{step}..."))
        yield lambda step, done, total: announce_once(step)
        return

    with ExitStack() as stack:
        # Work too short to report on never waits for the bar to load.
        bar = cache(lambda: stack.enter_context(_progress_bar()))
        yield lambda step, done, total: bar()(step, done, total)


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, TextColumn
    from rich.progress import Progress as Bar

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    with Bar(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", visible=False)
        yield lambda step, done, total: bar.update(
            task, description=printable(step), completed=done, total=total, visible=True
        )


def quoted(path: Path | str) -> str:
    """Return the path in double quotes if it needs any. Every shell understands those."""
    text = path.as_posix() if isinstance(path, Path) else path
    return text if re.fullmatch(r"[\w./:-]+", text) else f'"{text}"'
