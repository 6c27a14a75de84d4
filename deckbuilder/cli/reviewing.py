"""This module defines the commands that check a class's figures, and that forget a class."""

import json
from typing import Annotated

import typer

from deckbuilder.cli.console import JsonOption, progress, say, warn
from deckbuilder.cli.options import with_settings
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import counted

commands = typer.Typer()


@commands.command()
@with_settings("offline", "out", "paper", "template", "language")
def review(
    settings: Settings,
    lists: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="LIST",
            help="A form's export, several, or a folder of them.",
            show_default="the project's list",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check students' figures against the reference, and write a feedback slip for each."""
    from deckbuilder.review.job import review_lists
    from deckbuilder.review.tables import reviewed_rows

    with progress() as advance:
        done = review_lists(settings, lists or (), advance)
    rows = reviewed_rows(done.students)
    warn(*done.notices)
    if as_json:
        print(json.dumps({"rows": rows}, indent=2))
        return
    for row in rows:
        if row["findings"]:
            say(f"\n{row['where']}: {', '.join(filter(None, (row['author'], row['species'])))}")
        for finding in row["findings"]:
            say(f'  - {finding["column"]} "{finding["given"]}": {finding["message"]}')
    figures = [figure["verdict"] for row in rows for figure in row["figures"]]
    say(
        f"\n{counted(len(rows), 'card')} handed in. Figures that agree: {figures.count('agrees')}. "
        f"To look at again: {figures.count('look_again')}. Cannot tell: {figures.count('cannot_tell')}."
    )
    say(f"Wrote {done.workbook} for you, and {done.slips} to cut up and hand out.")


@commands.command()
@with_settings("out")
def forget(
    settings: Settings, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False
) -> None:
    """Forget this class: delete its pupils' names, answers and photographs from the deck's folder."""
    from deckbuilder.review.forgetting import find_class_data, forget_class

    found = find_class_data(settings)
    say("\n".join(found.described(settings.folder)))
    if not yes and not typer.confirm("This cannot be undone. Forget this class?"):
        say("Nothing was deleted.")
        return
    forget_class(settings, found)
    say("The class is forgotten.")
