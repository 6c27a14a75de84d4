"""This module defines the search command, which finds species for a list."""

from pathlib import Path
from typing import Annotated

import typer

from deckbuilder.cli.console import progress, quoted, say, say_table, warn
from deckbuilder.cli.fetch_report import clipped
from deckbuilder.cli.options import with_settings
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import counted, shortened

commands = typer.Typer()


@commands.command()
@with_settings("offline")
def search(
    settings: Settings,
    text: Annotated[list[str], typer.Argument(help="A name, part of one, or a group: sharks, Felidae.")],
    add: Annotated[
        bool, typer.Option("--add", help="Append those with a usable genome to the project's list.")
    ] = False,
    to: Annotated[
        Path | None, typer.Option("--to", metavar="FILE", help="Append them to this list instead.")
    ] = None,
) -> None:
    """Find species by name or by group, and see which have a genome."""
    from deckbuilder.authoring.list_choice import own_list
    from deckbuilder.authoring.search import add_hits, search_species

    wanted = " ".join(text)
    with progress() as report:
        result = search_species(wanted, settings, report)
    if not result.hits:
        raise DeckbuilderError(" ".join([f'No species matches "{shortened(wanted)}".', *result.notices]))
    rows = [
        (clipped(hit.scientific_name, 30), clipped(hit.common_name or "", 22), hit.genome, str(hit.tax_id))
        for hit in result.hits
    ]
    say_table(("Species", "Common name", "Genome", "Tax id"), rows, left_columns=3)
    say(f"\n{sum(bool(hit.usable) for hit in result.hits):,} of {len(rows):,} with a usable genome.")
    warn(*result.notices)
    hits = result.worth_adding
    which = hits[0].scientific_name if len(hits) == 1 else counted(len(hits), "species", "species")
    if not add and not to:
        if hits:
            say(f"To append {which} to your list, search again with --add.")
        return
    if not hits:
        raise DeckbuilderError(f'Nothing was added, as "{shortened(wanted)}" has no usable genome.')
    path = to or own_list(settings)
    added = add_hits(path, hits, settings)
    say(f"Added to {path}: {', '.join(added)}." if added else f"{path} already lists {which}.")
    say(f"Next: deckbuilder fetch {quoted(path)}")
