"""This module defines the history command, which shows and restores earlier versions of the deck's files."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from deckbuilder.cli.console import say, warn
from deckbuilder.core.errors import DeckbuilderError

commands = typer.Typer()

# While these run, the teacher has time to change a file herself.
_LONG_RUNNING = ("serve", "host", "play")


def record_around(context: typer.Context) -> None:
    """Record what has changed since the last command now, and what this one changes when it ends."""
    if not set(context.help_option_names).isdisjoint(sys.argv):
        return
    from deckbuilder.history.recording import OUTSIDE, record

    def record_if_possible(by: str) -> None:
        # A folder that cannot be written must still print. Whatever replaces a file reports the failure.
        with suppress(DeckbuilderError):
            record(Path(), by)

    record_if_possible(OUTSIDE)
    if context.invoked_subcommand not in _LONG_RUNNING:
        context.call_on_close(lambda: record_if_possible(f"deckbuilder {context.invoked_subcommand}"))


@commands.command()
def history(
    restore: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Put the files back as they were in version N.")
    ] = None,
    last: Annotated[int, typer.Option(min=1, metavar="N", help="How many versions to show.")] = 20,
) -> None:
    """Show every change to the list, the settings and the deck, or go back to an earlier version."""
    from deckbuilder.history import log, restoring, wording

    if restore:
        say(restoring.restore(Path(), restore, "deckbuilder history"))
        return
    entries = log.read_log(Path())
    if damage := log.damage_notice(Path()):
        warn(damage)
    if not entries:
        say("This folder has no history yet. It starts with: deckbuilder fetch")
        return
    if earlier := len(entries[:-last]):
        say(f"Earlier versions: {earlier:,}. To see them: deckbuilder history --last {len(entries)}\n")
    for entry in entries[-last:]:
        described = wording.describe(Path(), entries, entry)
        say(f"{described.number:>4}  {described.when}, {described.by}\n      {described.said}")
        for line in described.details:
            say(f"        - {line}")
    say("\nTo go back to one: deckbuilder history --restore N")
    say("To see which cards differ from its deck: deckbuilder diff N output/deck.json")
