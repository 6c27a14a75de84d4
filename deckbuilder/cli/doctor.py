"""This module defines the doctor command, which says what works on this network."""

from pathlib import Path
from typing import Annotated

import typer

from deckbuilder.cli.console import progress, say
from deckbuilder.cli.options import with_settings
from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings

commands = typer.Typer()


@commands.command()
@with_settings("offline")
def doctor(
    settings: Settings,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Save what was asked and answered, without your key, for a bug report."
        ),
    ] = None,
) -> None:
    """Ask the services questions whose answers are known, and say what works."""
    from deckbuilder.authoring.doctor import advice, broken, bug_report, examine, summary

    with progress() as shown:
        findings = examine(settings, shown)
    for line in summary(findings):
        say(line)
    if report:
        files.write_text(report, bug_report(findings, settings))
        say(f"The report is in {report}")
    if names := ", ".join(finding.name for finding in broken(findings)):
        raise DeckbuilderError(f"Not working: {names}. {advice(findings)}".strip())
