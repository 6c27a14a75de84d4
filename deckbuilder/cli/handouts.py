"""This module defines the handouts command, which makes what goes with a deck in class."""

from typing import Annotated

import typer

from deckbuilder.cli.console import DeckArgument, open_deck, progress, say, warn
from deckbuilder.cli.options import with_settings
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import counted

commands = typer.Typer()

_PURPOSES = {
    "box.pdf": 'on thin card, at 100% ("Actual size")',
    "rules.pdf": "one for each table",
    "sources.pdf": "to keep with the deck",
    "lesson.pdf": "your plan for 50 minutes",
    "worksheet.pdf": "one for each pupil",
    "answer-key.pdf": "for you only",
    "worksheet.docx": "the same worksheet, to edit",
    "answer-key.docx": "the same key, to edit",
    "plot.pdf": "the plot alone",
    "plot.png": "the same plot, for slides",
    "tree.pdf": "the tree alone",
    "tree.png": "the same tree, for slides",
    "quiz-qti.zip": "the quiz, to import into Canvas",
    "quiz-moodle.xml": "the same quiz, to import into Moodle",
}


@commands.command()
@with_settings(
    "out", "level", "paper", "template", "language", "card_size", "thickness_mm", "bleed_mm", "cmyk"
)
def handouts(
    settings: Settings,
    deck: DeckArgument = None,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HANDOUTS",
            help="Just these, from box,rules,sources,lesson,worksheet,quiz. Can be repeated.",
        ),
    ] = None,
) -> None:
    """Make a lesson plan, a worksheet with its key, a quiz, rules, sources and a tuck box."""
    from deckbuilder.handouts.job import HANDOUTS, write_handouts

    chosen = [name.strip().lower() for given in only or () for name in given.split(",") if name.strip()]
    if unknown := [name for name in chosen if name not in HANDOUTS]:
        raise typer.BadParameter(f"{unknown[0]!r} is not one of {', '.join(HANDOUTS)}.", param_hint="--only")
    opened_deck = open_deck(settings, deck)
    with progress() as report_progress:
        report = write_handouts(opened_deck, settings, chosen, report_progress)
    for made in report.written:
        length = f"{counted(made.pages, 'page')}, " if made.pages else ""
        purpose = _PURPOSES[made.path.name.replace(f"-{settings.level}", "")]
        say(f"Wrote {made.path}: {length}{purpose}.")
        for note in made.notes:
            say(f"  - {note}")
        for problem in made.problems:
            warn(f"  - Look before you print: {problem}")
    for name, reason in report.failures.items():
        warn(f"The {name} handout was not written (any earlier one is unchanged). {reason}")
    if report.failures:
        raise typer.Exit(1)
