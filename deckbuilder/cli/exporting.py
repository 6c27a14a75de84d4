"""This module defines the export command, which writes the deck for other tools."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from deckbuilder.cli.console import DeckArgument, open_deck, progress, say, warn
from deckbuilder.cli.options import with_settings
from deckbuilder.core.progress import Progress
from deckbuilder.core.settings import Settings
from deckbuilder.exports.formats import FORMATS

commands = typer.Typer()

_DESIGN = ("template", "language", "card_size")

if TYPE_CHECKING:
    FormatName = str
else:
    FormatName = Literal[tuple(FORMATS)]


@commands.command()
@with_settings(*_DESIGN, "out")
def export(
    settings: Settings,
    context: typer.Context,
    deck: DeckArgument = None,
    file_format: Annotated[
        FormatName,
        typer.Option(
            "--format",
            case_sensitive=False,
            help=" ".join(f"{name}: {each.purpose}." for name, each in FORMATS.items()),
        ),
    ] = "json",
    service: Annotated[
        Literal["makeplayingcards", "thegamecrafter"] | None,
        typer.Option(
            case_sensitive=False, help="Whose sizes the PNGs have.", show_default="makeplayingcards"
        ),
    ] = None,
) -> None:
    """Write the deck for other tools, in output/export."""
    from deckbuilder.exports.job import export_deck

    if service and file_format != "png":
        raise typer.BadParameter("it needs --format png too.", param_hint="--service")
    if any(map(context.params.get, _DESIGN)) and not FORMATS[file_format].draws_cards:
        drawn = ", ".join(name for name, each in FORMATS.items() if each.draws_cards)
        warn(f"--template, --language and --card-size change only these formats: {drawn}.")
    cards = open_deck(settings, deck)
    with progress() as shown, _stopping_between_steps(shown) as advance:
        report = export_deck(cards, settings, file_format, service=service, progress=advance)
    if report.problems:
        warn("Look at these before you use the export:")
    for problem in report.problems:
        warn(f"  - {problem}")
    warn(*report.kept)
    say(f"Wrote {report.path}.")
    for line in report.advice:
        say(line)


@contextmanager
def _stopping_between_steps(report: Progress) -> Iterator[Progress]:
    """Make Ctrl-C take effect at the next report of progress, and a second one at once.

    Left to itself, it can land in a library's finalizer, where Python prints it and carries on.
    """
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield report
        return

    def stop_if_pressed() -> None:
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            raise KeyboardInterrupt

    def advance(step: str, done: int, total: int) -> None:
        stop_if_pressed()
        report(step, done, total)

    signal.signal(signal.SIGINT, lambda *_: signal.signal(signal.SIGINT, signal.default_int_handler))
    try:
        yield advance
        stop_if_pressed()
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
