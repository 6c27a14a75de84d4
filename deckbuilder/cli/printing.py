"""This module defines the print, calibrate, template and language commands, which put a deck on paper."""

from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

import typer

from deckbuilder.cli.console import DeckArgument, open_deck, progress, say, warn
from deckbuilder.cli.options import setting_option, with_settings
from deckbuilder.core.settings import FILE_NAME, Settings, remember
from deckbuilder.core.text import counted

commands = typer.Typer()

DEFAULT_GROUP_SIZE = 5


@commands.command("print")
@with_settings("out", "paper", "layout", "backs", "template", "language", "card_size", "bleed_mm", "cmyk")
def print_command(
    settings: Settings,
    deck: DeckArgument = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help="Reprint just these, such as human,rice,rules. Can be repeated."),
    ] = None,
    pupils: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Print a deck for each group, with distinct backs.")
    ] = None,
    group_size: Annotated[
        int | None,
        typer.Option(
            min=1, max=8, metavar="N", help="Pupils in a group.", show_default=str(DEFAULT_GROUP_SIZE)
        ),
    ] = None,
) -> None:
    """Make a PDF of the cards, ready to print and cut."""
    if group_size and not pupils:
        raise typer.BadParameter("it needs --pupils too.", param_hint="--group-size")
    cards = open_deck(settings, deck, meanwhile=_load_printing)
    from deckbuilder.printing.job import print_deck, sets_for_class

    group_size = group_size or DEFAULT_GROUP_SIZE
    sets = sets_for_class(pupils, group_size) if pupils else 1
    with progress() as report_progress:
        report = print_deck(cards, settings, only=only or (), sets=sets, progress=report_progress)
    if report.problems:
        warn(f"Look at {counted(len(report.problems), 'card')} before you print:")
    for id, problems in report.problems.items():
        for problem in problems:
            warn(f"  - {report.names[id]} ({id}): {problem}")
    decks = f" in {sets} decks, for groups of {group_size}," if sets > 1 else ""
    say(f"Wrote {report.path}: {counted(report.cards, 'card')}{decks} on {counted(report.pages, 'page')}.")
    for line in report.advice:
        say(line)


def _load_printing() -> None:
    """Load the printing code and the bundled fonts, which takes as long as reading a long deck."""
    import_module("deckbuilder.printing.job")
    from deckbuilder.printing.pdf.fonts import STYLES, bundled_font

    for style in STYLES:
        bundled_font(style)


@commands.command()
@with_settings("out", "paper")
def calibrate(
    settings: Settings,
    backs: Annotated[
        Literal["long", "short"] | None,
        typer.Option(case_sensitive=False, help="The edge that your printer flips on.", show_default="long"),
    ] = None,
    right: Annotated[float | None, setting_option("offset_x_mm", "--right")] = None,
    down: Annotated[float | None, setting_option("offset_y_mm", "--down")] = None,
) -> None:
    """Line up the backs with the fronts: print a test sheet, then save the two numbers that it shows."""
    from deckbuilder.printing.paper.calibration import print_calibration

    offsets = {key: mm for key, mm in (("offset_x_mm", right), ("offset_y_mm", down)) if mm is not None}
    if offsets:
        remember(Path(), **offsets, **({"backs": backs} if backs else {}))
    settings = settings.with_flags(backs=backs, **offsets)
    path = print_calibration(settings)
    if offsets:
        say(
            f"Saved in {FILE_NAME}: "
            f"the backs move {settings.offset_x_mm:g} mm right and {settings.offset_y_mm:g} mm down."
        )
        say(f"To check, print {path} again: the cross should fall in the ring. Then run: deckbuilder print")
        return
    edge = "short" if settings.backs == "short" else "long"
    say(f'Wrote {path}. Print it on both sides, flipping on the {edge} edge, at 100% ("Actual size").')
    say("Hold it up to the light, read the two scales, then run: deckbuilder calibrate --right MM --down MM")


@commands.command("template")
def template_command(
    name: Annotated[
        Literal["default", "photo", "low-ink", "large-print"],
        typer.Argument(help="The design to start from."),
    ] = "default",
    to: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")] = Path(
        "templates/mine.toml"
    ),
) -> None:
    """Copy a card design, to change its colours, fonts, back, logo or layout."""
    from deckbuilder.printing.card.template import copy_template

    copy_template(name, to)
    _say_how_to_use(to, "--template")


@commands.command("language")
def language_command(
    code: Annotated[str, typer.Argument(metavar="CODE", help="The language to start from.")] = "en",
    to: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")] = Path(
        "templates/languages/mine.toml"
    ),
) -> None:
    """Copy all the words that print into one file, to translate or reword."""
    from deckbuilder.languages.copying import copy_language

    copy_language(code, to)
    _say_how_to_use(to, "--language")


def _say_how_to_use(copy: Path, flag: str) -> None:
    say(f'Wrote {copy}. Edit it in any text editor, then run: deckbuilder print {flag} "{copy.as_posix()}"')
