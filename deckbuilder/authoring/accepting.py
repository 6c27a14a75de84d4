"""This module accepts a doubted value, by writing it in the teacher's list and fetching the deck again."""

from dataclasses import replace
from pathlib import Path

from deckbuilder.authoring.build import FetchReport, fetch_deck
from deckbuilder.authoring.list_choice import choose_list, list_shape, with_ready_items
from deckbuilder.authoring.list_copies import write_own_copy
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings, remember
from deckbuilder.deck.cards import Candidate, SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.lists.editing.changes import can_rewrite, edit_list
from deckbuilder.lists.editing.edits import SetCells
from deckbuilder.lists.reading import read_list

PAPER_COLUMNS = ("pmid", "doi")


def accept(settings: Settings, deck: Deck, card: SpeciesCard, wanted: str) -> tuple[Candidate, FetchReport]:
    """Accept the card's first candidate whose column or cell is `wanted`. A bundled list is copied first."""
    candidate = _chosen(card, deck, wanted)
    chosen = choose_list(settings, None, deck)
    settings = with_ready_items(settings, chosen.made_from)
    shape = list_shape(settings)
    by_hand = f"Write {candidate.cell} in the {candidate.column} cell of {card.name}, and fetch again."
    if len(chosen.paths) > 1 or not (chosen.is_bundled or can_rewrite(chosen.path, shape)):
        raise DeckbuilderError(f"{chosen.path.name} cannot be changed safely from here. {by_hand}")
    rows = read_list(chosen.path, shape).rows
    row = next((row for row in rows if (row.species, row.author) == (card.listed_as, card.author)), None)
    if not row or candidate.column in row.typed:
        raise DeckbuilderError(f"{chosen.path.name} has changed since this deck was made. Fetch again first.")
    edits, path = [SetCells(row.number, {candidate.column: candidate.cell})], chosen.path
    if chosen.is_bundled:
        path, _ = write_own_copy(chosen.made_from, rows, shape, settings.folder, edits)
        if settings.list:
            remember(settings.folder, list=path.relative_to(settings.folder).as_posix())
    else:
        edit_list(path, edits, None, shape)
    # Only a paper has to be looked up.
    offline = settings.offline or candidate.column not in PAPER_COLUMNS
    return candidate, fetch_deck(replace(settings, offline=offline), str(Path.cwd() / path))


def _chosen(card: SpeciesCard, deck: Deck, wanted: str) -> Candidate:
    # A colleague's deck could offer any column, and a picture cell can name any file.
    columns = (*(item.key for item in deck.items), deck.priority.key, *PAPER_COLUMNS)
    offered = [each for each in card.candidates if each.column in columns]
    for each in offered:
        if wanted.lower() in (each.column, each.cell.lower()):
            return each
    choices = ", ".join(dict.fromkeys(each.column for each in offered))
    mend = f"Give --accept one of: {choices}." if choices else "To set a figure, fill its cell in your list."
    raise DeckbuilderError(f'{card.name} has no doubted value for "{wanted}". {mend}')
