"""This module writes the page's changes into the teacher's own list, and fetches the deck from that.

Each takes the list's fingerprint as the page saw it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckbuilder.authoring.accepting import PAPER_COLUMNS
from deckbuilder.authoring.list_choice import PROJECT_LIST
from deckbuilder.authoring.list_copies import write_own_copy
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.settings import remember
from deckbuilder.core.text import printable
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.storage import write_deck
from deckbuilder.history.log import versions_after
from deckbuilder.history.restoring import put_back
from deckbuilder.lists.editing import changes
from deckbuilder.lists.editing.edits import AddSpecies, AddTextCard, Edit, RemoveRow, RestoreCells, SetCells
from deckbuilder.lists.shape import figure_fields
from deckbuilder.lists.values.cells import LEAVE_UNKNOWN
from deckbuilder.playroom.messages import StaleError
from deckbuilder.web.deck_list import DeckList
from deckbuilder.web.state import State
from deckbuilder.web.undoing import is_reversible
from deckbuilder.web.workshop import Workshop

# Beside the figures. A picture cell could name any file, so only an upload sets it.
_WORD_COLUMNS = (
    "species",
    "common_name",
    "fact",
    "picture_credit",
    "author",
    "footer",
    "qr_url",
    "title",
    "text",
    *PAPER_COLUMNS,
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[0-9][.,][0-9]{3}(?![0-9])")


class Outcome(NamedTuple):
    said: str
    news: str | None = None


@contextmanager
def holding(workshop: Workshop, seen: str) -> Iterator[DeckList]:
    """Lock the list and yield it, or raise if it is no longer as the page saw it."""
    with workshop.lock:
        workshop.refresh()
        source = workshop.state.require_source()
        if source.fingerprint != seen:
            raise StaleError(message("editing.list_changed_meanwhile"))
        if source.fault:
            raise DeckbuilderError(source.fault)
        with workshop.changing():
            yield source


def change_rows(workshop: Workshop, seen: str, *edits: AddSpecies | AddTextCard | RemoveRow) -> Outcome:
    """Add a row, remove one, or do both at once."""
    with holding(workshop, seen) as source:
        if [RemoveRow(each.number) for each in source.content.rows] == list(edits):
            raise DeckbuilderError(message("editing.last_card"))
        return apply(workshop, *edits)


def set_cells(workshop: Workshop, seen: str, row: int, cells: Mapping[str, str]) -> Outcome:
    with holding(workshop, seen) as source:
        figures, notation = figure_fields(source.shape), workshop.state.design.language.notation
        if not cells or not set(cells) <= {*figures, *_WORD_COLUMNS}:
            raise DeckbuilderError(
                message("editing.cells_that_can_change", columns=[*figures, *_WORD_COLUMNS])
            )
        # In a list, "unknown" is a cell left empty. Typed over a figure, it says that the figure should go.
        unknown = ("unknown", "?", notation.unknown.lower())
        new = {
            column: LEAVE_UNKNOWN if column in figures and text.strip().lower() in unknown else text
            for column, text in cells.items()
        }
        old = next((each for each in source.content.rows if each.number == row), None)
        # A row names one paper, so a new pmid takes the place of an old doi, and the other way round.
        if old and not cells.keys().isdisjoint(PAPER_COLUMNS):
            new = {column: "" for column in PAPER_COLUMNS if getattr(old, column)} | new
        is_doubtful = any(map(_THOUSANDS_OR_DECIMALS.search, new.values()))
        return apply(workshop, SetCells(row, new, notation.decimal if is_doubtful else None))


def undo(workshop: Workshop, seen: str, number: int) -> Outcome:
    """Undo the latest change by putting its files back, or an earlier one to a card's cells."""
    with holding(workshop, seen) as source, workshop.changing() as entry:
        state = workshop.state
        change = next((each for each in state.changes if each.number == number), None)
        if change and is_reversible(state.history, change):
            before = versions_after(each for each in state.history if each.number < number)
            put_back(state.settings.folder, {name: before.get(name) for name in change.files})
        elif change and change.cells and (row := state.rows.get(change.card or "")):
            changes.edit_list(source.path, [RestoreCells(row.number, change.cells)], seen, source.shape)
        else:
            raise DeckbuilderError(message("editing.cannot_undo"))
        workshop.refresh(surely_changed=True, offline=True)
        entry.update(said=message("edits.undone", change=change.said), undoes=number)
        return Outcome(entry["said"])


def use_csv_copy(workshop: Workshop, seen: str) -> Outcome:
    with holding(workshop, seen) as source:
        if source.rewritable:
            raise DeckbuilderError(message("editing.needs_no_copy"))
        copy = changes.csv_copy(source.path, seen, shape=source.shape)
        name = Path(source.name).with_name(copy.name).as_posix()
        return Outcome("", joined([message("edits.list_unchanged", list=source.name), workshop.adopt(name)]))


def set_title(workshop: Workshop, text: str) -> Outcome:
    title = typed_title(text)
    with workshop.changing(message("edits.title_changed")):
        workshop.require_own_deck()
        state = workshop.state
        # With no list, no fetch would bring the title to the cards.
        if state.deck and not state.source:
            write_deck(replace(state.deck, title=title), state.settings.deck_path)
        remember(state.settings.folder, title=title)
        workshop.refresh(surely_changed=True, offline=True)
    return Outcome(message("edits.title_changed"))


def typed_title(text: str) -> str:
    if title := " ".join(printable(text).split()):
        return title
    raise DeckbuilderError(message("editing.type_title"))


def folder_of(source: DeckList, project: Path) -> Path:
    """Return the list's folder, or the one where the copy of a bundled list will be."""
    return (project / PROJECT_LIST if source.bundled else source.path).parent


def apply(workshop: Workshop, *edits: Edit) -> Outcome:
    """Make the edits as one change, inside `holding`. Only a new species or paper waits for the network."""
    before, news = workshop.state, None
    source, project = before.require_source(), before.settings.folder
    offline = not any(map(_needs_looking_up, edits))
    if source.bundled:
        path, undoing = write_own_copy(source.name, source.content.rows, source.shape, project, edits)
    else:
        path, undoing = source.path, changes.edit_list(source.path, edits, source.fingerprint, source.shape)
    saved = changes.fingerprint(path)
    if saved == source.fingerprint:
        return Outcome(message("edits.nothing_changed"))
    if source.bundled:
        news = workshop.adopt(path.relative_to(project).as_posix(), offline=offline)
    else:
        workshop.refresh(surely_changed=True, offline=offline)
    with workshop.changing() as entry:
        entry["said"] = _in_words(edits, before, workshop.state)
        if undoing and (card := workshop.state.card_at(undoing.row)):
            entry.update(card=card.id, cells=dict(undoing.cells))
        return Outcome(entry["said"], news)


def _needs_looking_up(edit: Edit) -> bool:
    names_one = isinstance(edit, SetCells) and any(map(edit.cells.get, ("species", *PAPER_COLUMNS)))
    return names_one or isinstance(edit, AddSpecies)


def _in_words(edits: Sequence[Edit], before: State, after: State) -> str:
    """Say what the edits did to the deck, which is not always what they did to the list."""
    edit, new = edits[0], next((card for card in after.cards.values() if card.id not in before.cards), None)
    new_name = new and after.name_of(new)
    if isinstance(edit, SetCells | RestoreCells):
        return _changed(before, after, edit.row)
    if isinstance(edit, RemoveRow):
        # Its author's earlier answer counts again.
        instead = new and message("edits.from_another_row", name=new_name)
        return joined([_removed(before, after, edit.row), instead])
    typed = edit.name if isinstance(edit, AddSpecies) else edit.cells["title"]
    added = message("edits.added", name=new_name) if new else message("edits.added_without_card", name=typed)
    if not isinstance(removal := edits[-1], RemoveRow):
        return added
    if new and (old := before.card_at(removal.row)) and old.id not in after.cards:
        return message("edits.swapped", new=new_name, old=before.name_of(old))
    return joined([added, _removed(before, after, removal.row)])


def _changed(before: State, after: State, row: int) -> str:
    card = before.card_at(row)
    if card and card.id in after.cards and _printed(before, card.id) == _printed(after, card.id):
        why = after.settings.figures == "reference" and message("edits.reference_prints")
        return joined([message("edits.prints_as_before", name=before.name_of(card)), why])
    return message("edits.changed", name=_name_at(before, row))


def _removed(before: State, after: State, row: int) -> str:
    card = before.card_at(row)
    if isinstance(card, SpeciesCard) and card.id in after.cards:
        return message("edits.still_in_deck", row=row, name=after.name_of(card))
    return message("edits.removed", name=_name_at(before, row))


def _name_at(state: State, row: int) -> str:
    return state.name_of(card) if (card := state.card_at(row)) else message("edits.row", row=row)


def _printed(state: State, card_id: str) -> list[object]:
    """Return all that a card shows: its text for screen readers, and the parts which that leaves out."""
    rest = (getattr(state.cards[card_id], name, None) for name in ("picture", "author", "footer", "qr_url"))
    return [state.require_gallery().front(card_id).text, *rest]
