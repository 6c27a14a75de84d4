"""This module defines the init and fetch commands, which make a deck."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from deckbuilder.cli.console import progress, quoted, say, warn
from deckbuilder.cli.fetch_report import show_report
from deckbuilder.cli.options import setting_option, with_settings
from deckbuilder.core.settings import Settings, load_settings

commands = typer.Typer()


@commands.command()
def init(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The project's folder.", show_default="this folder")
    ] = Path(),
    for_class: Annotated[
        bool, typer.Option("--class", help="Add a brief for students, and questions to paste into a form.")
    ] = False,
    language: Annotated[str | None, setting_option("language")] = None,
) -> None:
    """Start a deck of your own: a deck.toml and a species list to edit."""
    from deckbuilder.authoring.project import LIST_NAME, init_project
    from deckbuilder.languages.language import load_language

    more = None
    if language:
        load_language(language, folder)  # An unknown one is refused before anything is written.
    if for_class:
        from deckbuilder.handouts.brief import class_files

        more = class_files(load_settings(folder).with_flags(language=language))
    project = init_project(folder, more, language)
    for path in project.written:
        say(f"Wrote {path}")
    for path in project.kept:
        say(f"Kept {path}, which was already there")
    if language and load_settings(folder).language != language:
        warn(f'The deck keeps its own language. To change that, put language = "{language}" in deck.toml.')
    where = "" if folder == Path() else f" in the folder {folder}"
    if for_class:
        say("Next: hand out the brief, and make a form of the questions.")
        say(f"With its answers, run{where}: deckbuilder review ANSWERS, then deckbuilder fetch ANSWERS")
        say("After a change of language or items in deck.toml, delete those two files and run this again.")
    else:
        say(f"Next: edit {folder / LIST_NAME} in a spreadsheet, then run{where}: deckbuilder fetch")


@commands.command()
@with_settings("offline", "pictures", "out")
def fetch(
    settings: Settings,
    species_list: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="LIST",
            help="A file, several files or a folder of them, or a bundled list: starter, favourites, ocean, "
            "farm, food, diseases, sizes, animals, plants, microbes, all.",
            show_default="the project's list, else starter",
        ),
    ] = None,
    refresh: Annotated[bool, typer.Option("--refresh", help="Ask NCBI again, whatever is cached.")] = False,
    no_catalogue: Annotated[
        bool,
        typer.Option("--no-catalogue", help="Work everything out from NCBI, without the bundled catalogue."),
    ] = False,
) -> None:
    """Turn a species list into a deck."""
    from deckbuilder.authoring.build import fetch_deck

    names: Sequence[str] = species_list or ()
    if names and settings.deck_path.exists():
        from deckbuilder.authoring.late_answers import lists_to_fetch

        names, notice = lists_to_fetch(settings, names)
        if notice:
            warn(notice)
    try:
        with progress() as report_progress:
            report = fetch_deck(
                settings, names, refresh=refresh, use_catalogue=not no_catalogue, progress=report_progress
            )
    except KeyboardInterrupt:
        warn("Stopped. What was fetched is cached, so the same command will carry on from here.")
        raise
    is_default = settings.deck_path == load_settings().deck_path
    elsewhere = "" if is_default else f" {quoted(settings.deck_path)} --out {quoted(settings.out_folder)}"
    show_report(report, f"deckbuilder print{elsewhere}")
    if report.problems:
        raise typer.Exit(1)
