"""This module describes what a deck asks of its list: its columns, and what is known without a service."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import did_you_mean, folded, shortened
from deckbuilder.deck.cards import LATER_FIELDS
from deckbuilder.deck.items import GENOME_ITEMS, STANDARD_ITEMS, Item
from deckbuilder.deck.priority import GENERATION, Priority
from deckbuilder.lists.vocabulary import BUNDLED_VOCABULARY, Vocabulary

# Every list may have these columns, whatever its deck's items.
COLUMNS = (
    *("species", "common_name", "fact", "picture", "picture_credit", "first_publication", "pmid", "doi"),
    *("generation", "genome_size", "coding_genes", "chromosomes", "type", "title", "text"),
)
# These figures can be fetched, and each language has headings for them.
BUILT_IN_KEYS = (*(item.key for item in GENOME_ITEMS), GENERATION.key)


@dataclass(frozen=True, eq=False)
class ListShape:
    """A shape holds all that a deck's settings and catalogue tell the reader of its list."""

    items: tuple[Item, ...] = STANDARD_ITEMS
    priority: Priority = GENERATION
    # The [columns] table of deck.toml maps a column's key to the heading that it has in the list.
    columns: Mapping[str, str] = field(default_factory=dict)
    # This returns the scientific name that a text is known to mean. It must not ask any service.
    species_named: Callable[[str], str | None] = field(default=lambda text: None)
    # deck.toml may name a folder of photographs.
    photos: Path | None = None
    vocabulary: Vocabulary = BUNDLED_VOCABULARY
    # This returns the catalogue's genome size, in base pairs, for a name as it is listed.
    reference_size: Callable[[str], int | None] = field(default=lambda text: None)
    # This file holds `SpeciesList.passed_over` from earlier fetches, one digest a line.
    passed_over_file: Path | None = None

    @property
    def compared(self) -> tuple[Item | Priority, ...]:
        """Return the items and the ranking on which the deck's cards are played."""
        return (*self.items, self.priority)

    @cached_property
    def own_items(self) -> dict[str, Item]:
        """Return the items that a row keeps under `figures`, by key."""
        return {item.key: item for item in self.items if item not in STANDARD_ITEMS}


STANDARD_SHAPE = ListShape()


@lru_cache(maxsize=16)
def figure_fields(shape: ListShape = STANDARD_SHAPE) -> dict[str, str]:
    """Return the columns that hold a figure, each with its field in a Row and on a card."""
    return {each.key: each.field for each in (*STANDARD_SHAPE.compared, *shape.compared)}


def footer_columns(played: Iterable[Item | Priority]) -> list[str]:
    """Return the footer's and the QR code's columns, unless an own item or ranking has taken the name."""
    taken = {folded(each.key) for each in played}
    return [column for column in LATER_FIELDS if folded(column) not in taken]


def columns_of(shape: ListShape = STANDARD_SHAPE) -> tuple[str, ...]:
    """Return every column that this deck reads."""
    columns = (*COLUMNS, *figure_fields(shape), "author", "group", *footer_columns(shape.compared))
    return tuple(dict.fromkeys(columns))


def require_column(key: str, shape: ListShape, place: str) -> None:
    """Raise an error, which starts with the place, unless the deck reads a column with this key."""
    if key not in (known := columns_of(shape)):
        unknown = message("list_columns.unknown_key", key=shortened(key), suggestion=did_you_mean(key, known))
        raise DeckbuilderError(joined([place, unknown], ": "))
