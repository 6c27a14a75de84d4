"""This module words the warnings about a whole table: what was not read, and how to change that."""

from collections.abc import Iterator

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import closest, first_few, folded, shortened
from deckbuilder.deck.items import BUILT_IN_ITEMS
from deckbuilder.lists.formats.sheet import column_letter
from deckbuilder.lists.shape import BUILT_IN_KEYS, columns_of
from deckbuilder.lists.structure.header import is_aside, is_species, is_title
from deckbuilder.lists.structure.layout import Column
from deckbuilder.lists.structure.table import Table
from deckbuilder.lists.values.dates import orders_shown
from deckbuilder.lists.values.personal import quoted_cell

_MOST_NAMED_COLUMNS = 50


def table_warnings(table: Table) -> list[str]:
    return [*_skipped_lines(table), *_unused_columns(table), *_missing_columns(table), *_swapped_dates(table)]


def unclear_species(table: Table) -> DeckbuilderError:
    """Return the error that asks which column holds the species."""
    if len(table.layout.columns) == 1 and not table.header:
        return DeckbuilderError(message("lists.may_list_people", path=table.path))
    if not (columns := table.layout.candidates):
        return DeckbuilderError(message("list_columns.no_species", place=table.place))
    example = shortened(columns[0].text) or column_letter(columns[0].index)
    return DeckbuilderError(
        message(
            "list_columns.unclear_species", place=table.place, columns=first_few(columns, 5), example=example
        )
    )


def _skipped_lines(table: Table) -> Iterator[str]:
    """Yield a warning for each line above the header or the first card that might be a species."""
    first = table.header or next(iter(table.body), None)
    for line in (each for each in table.lines if first and each.number < first.number and not is_aside(each)):
        text, where = line.texts[0], table.where(line.number)
        if not table.header:
            yield message("lists.taken_for_title", place=where, text=shortened(text))
        elif is_species(text, table.shape) and not is_title(text, table.shape):
            yield message("lists.above_header", place=where, text=shortened(text))


def _unused_columns(table: Table) -> Iterator[str]:
    """Yield the one line that names the columns that were not read, and says how to use them."""
    records = tuple(f"{words} " for words in table.shape.vocabulary.words("form_records"))
    unused = [
        column
        for column in table.layout.unused
        if column.text != "#" and not (table.layout.is_form and f"{folded(column.text)} ".startswith(records))
    ]
    if not unused:
        return
    names = first_few(unused, _MOST_NAMED_COLUMNS)
    sentences: list[str] = [
        message("list_columns.unused", place=table.place, columns=names, count=len(unused))
    ]
    sentences += dict.fromkeys(filter(None, (_advice(column, table) for column in unused)))
    sentences.append(message("list_columns.how_to_read"))
    if not table.shape.own_items and not table.layout.is_form:
        sentences.append(message("list_columns.how_to_make_item"))
    yield joined(sentences)


def _advice(column: Column, table: Table) -> str | None:
    """Return what there is to say of one unused column in particular."""
    settled = (*table.layout.indexes, *table.shape.columns)
    unread = [key for key in columns_of(table.shape) if key not in settled]
    if column.heading and column.heading.objection:
        return column.heading.objection
    if column.key in BUILT_IN_ITEMS and column.key not in columns_of(table.shape):
        return message("list_columns.item_not_in_deck", column=str(column), key=column.key)
    if column.key == "name" and "author" in unread:
        return message("list_columns.may_be_author", column=str(column))
    # A heading that holds a key, or is part of one, says something else. It is not misspelt.
    for key in closest(column.text, unread):
        if abs(len(key) - len(column.text)) < 3 and len(key) > 5:
            return message("list_columns.misspelt", key=key, column=str(column))
    return None


def _missing_columns(table: Table) -> Iterator[str]:
    """Yield a warning for each column that deck.toml expects and the table lacks."""
    layout, shape = table.layout, table.shape
    headed = (*layout.indexes, *shape.columns, *(column.key for column in layout.columns))
    fetched = (*BUILT_IN_KEYS, *(item.key for item in shape.items if item.is_built_in))
    for each in shape.compared:
        if table.body and each.key not in (*fetched, *headed):
            yield message("list_columns.item_missing", place=table.place, item=each.label, key=each.key)
    for key, heading in shape.columns.items():
        if table.header and folded(heading) and key not in layout.indexes:
            yield message(
                "list_columns.mapped_missing", place=table.place, heading=shortened(heading), key=key
            )


def _swapped_dates(table: Table) -> Iterator[str]:
    """Yield a warning for each date that the spreadsheet may have misread.

    An American Excel takes 03/04/2005 for March 4, and betrays that by leaving 25/12/2002 as text.
    """
    cells = {line.number: line.cell(table.layout.indexes.get("first_publication")) for line in table.body}
    stored = {n: cell.text for n, cell in cells.items() if cell.kind == "date" and len(cell.text) == 10}
    typed = (cell.text for cell in cells.values() if cell.kind == "text")
    may_be_swapped = stored and max(date[8:] for date in stored.values()) <= "12"
    if may_be_swapped and orders_shown(typed, table.shape.vocabulary):
        for number, date in stored.items():
            if date[5:7] != date[8:]:
                cell = quoted_cell("first_publication", date)
                yield message("list_cells.date_swapped", place=table.where(number), cell=cell)
