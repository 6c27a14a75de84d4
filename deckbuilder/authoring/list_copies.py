"""This module makes the teacher's own copy of a bundled list, which is itself never changed."""

import itertools
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from deckbuilder.authoring.list_choice import PROJECT_LIST
from deckbuilder.catalogue import READY_ITEMS
from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import remember
from deckbuilder.lists.editing.changes import edit_list
from deckbuilder.lists.editing.edits import AddSpecies, AddTextCard, Edit, RestoreCells
from deckbuilder.lists.editing.writing import write_table
from deckbuilder.lists.rows import Row
from deckbuilder.lists.shape import ListShape


def write_own_copy(
    name: str, rows: Sequence[Row], shape: ListShape, project: Path, edits: Sequence[Edit]
) -> tuple[Path, RestoreCells | None]:
    """Write the rows, edited, under a new name. Return it, and what undoes a change of cells.

    A ready deck's items go into deck.toml, since the copy's name no longer implies them.
    """
    usual = project / PROJECT_LIST
    names = itertools.chain([usual], files.numbered(usual.with_name(f"my-{name}.csv")))
    path = next(each for each in names if not os.path.lexists(each))
    numbers = {each.number: number for number, each in enumerate(rows, 2)}
    moved = [
        each if isinstance(each, AddSpecies | AddTextCard) else replace(each, row=numbers.get(each.row, 0))
        for each in edits
    ]
    write_table(path, [{"species": each.species} for each in rows])
    with removed_if_refused(path):
        undoing = edit_list(path, moved, None, shape)
        if name in READY_ITEMS:
            remember(project, items=[item.key for item in shape.items])
    return path, undoing


@contextmanager
def removed_if_refused(new_file: Path) -> Iterator[None]:
    try:
        yield
    except DeckbuilderError:
        new_file.unlink(missing_ok=True)
        raise
