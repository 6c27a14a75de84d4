"""This module defines the maintainers' command, which is run as: python -m deckbuilder.cli.maintaining"""

from pathlib import Path
from typing import Annotated

import typer

from deckbuilder.authoring.snapshot import refresh_snapshot
from deckbuilder.cli.console import progress, say, warn
from deckbuilder.core.errors import DeckbuilderError

commands = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@commands.command()
def refresh(
    species: Annotated[list[str] | None, typer.Argument(help="Only these. By default, all.")] = None,
    folder: Annotated[Path, typer.Option(help="The catalogue's folder.")] = Path("sources/catalogue"),
) -> None:
    """Refresh the catalogue's snapshot of NCBI, and its index."""
    try:
        with progress() as show:
            lines = refresh_snapshot(folder, species or (), show)
    except DeckbuilderError as error:
        warn(str(error))
        raise typer.Exit(1) from None
    say("\n".join(lines))


if __name__ == "__main__":
    commands()
