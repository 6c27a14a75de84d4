"""This module finds a table's header, and the lines that are neither header nor cards."""

import re
from collections.abc import Sequence
from functools import lru_cache

from deckbuilder.core.text import folded
from deckbuilder.lists.formats.delimited import SEPARATORS
from deckbuilder.lists.formats.sheet import HEADING_LINES, Line
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.structure.headings import read_heading
from deckbuilder.lists.values.cells import is_error
from deckbuilder.lists.values.names import is_bullet, listed_name, looks_scientific

SPECIES_KEYS = ("scientific_name", "species", "common_name", "accession", "tax_id")
_WORDS_OF_A_SENTENCE = 7
# A long line is still meant for cards if it has authors, a remark after the name, or several names.
_NAMES_AND_REMARKS = re.compile(r"[(#:&]| [-–—] |,.*,|\. .*\.")


def find_header(lines: Sequence[Line], shape: ListShape) -> Line | None:
    """Return the line near the top that has the most known headings, if it is a header."""
    top = lines[:HEADING_LINES]
    # A title such as "Species" has fewer cells than the header below it.
    header = max(top, key=lambda line: (len(heading_keys(line, shape)), len(line.texts)), default=None)
    if not header or not (keys := heading_keys(header, shape)):
        return None
    if len(keys) > 1:
        return header
    # One known word may also be a subheading among species, or a cell beside a column of them.
    place = top.index(header)
    if len(header.texts) == 1:
        above = (text for line in top[:place] if not is_aside(line) for text in line.texts)
        names_rows = not keys.isdisjoint((*SPECIES_KEYS, "name", "author"))
        return header if names_rows and not any(_is_known_species(text, shape) for text in above) else None
    neighbour = top[place + 1] if place + 1 < len(top) else top[place - 1]
    pairs = zip(header.cells, neighbour.cells, strict=False)
    others = (pair for pair in pairs if not read_heading(pair[0].text, shape))
    is_row_of_species = any(all(_is_known_species(cell.text, shape) for cell in pair) for pair in others)
    return None if is_row_of_species else header


def heading_keys(line: Line | None, shape: ListShape) -> frozenset[str]:
    """Return the keys of the columns that the line's cells name, or that deck.toml maps them to."""
    return _heading_keys(tuple(line.texts) if line else (), shape)


@lru_cache(maxsize=8 * HEADING_LINES)
def _heading_keys(texts: tuple[str, ...], shape: ListShape) -> frozenset[str]:
    if not texts or (texts[0].startswith("# ") and len(texts) < 4):
        return frozenset()
    if len(texts) == 1 and _is_bare_scientific_name(texts[0], shape):
        return frozenset()  # This spares a plain list of species the loading of every language's headings.
    keys = frozenset(heading.key for text in texts if (heading := read_heading(text, shape)))
    headings = {folded(text[:200]) for text in texts} if shape.columns else set()
    return keys | {key for key, wanted in shape.columns.items() if wanted and folded(wanted) in headings}


def _is_bare_scientific_name(text: str, shape: ListShape) -> bool:
    # A row that is not split yet is no name, and looking it up would load every language's names.
    is_one_cell = set(text).isdisjoint(SEPARATORS)
    return is_one_cell and looks_scientific(text) and bool(shape.species_named(text[:200]))


def is_species(text: str, shape: ListShape) -> bool:
    """Return whether the text is a known species' name, or has the form of a scientific one."""
    return looks_scientific(listed_name(text[:200])) or _is_known_species(text, shape)


def _is_known_species(text: str, shape: ListShape) -> bool:
    name = listed_name(text[:200])
    return not name.isdigit() and bool(shape.species_named(name))


def is_title(text: str, shape: ListShape) -> bool:
    """Return whether the text has a word such as "list" or "Year", and is not a species."""
    return shape.vocabulary.mentions(text, "title") and not _is_known_species(text, shape)


def starts_with_title(lines: Sequence[Line], shape: ListShape) -> bool:
    """Return whether the first line has a title's word, or is the only one without a bullet."""
    if len(lines) < 2 or len(lines[0].texts) > 1:
        return False
    first, *others = (line.texts[0][:200] for line in lines[:HEADING_LINES])
    has_bullet = [is_bullet(text.split()[0]) for text in (first, *others)]
    stands_apart = not has_bullet[0] and all(has_bullet[1:]) and len(others) > 1
    has_title_word = is_title(first, shape) and ":" not in first
    return has_title_word or (stands_apart and not _is_known_species(first, shape))


def is_aside(line: Line) -> bool:
    """Return whether the line is a comment, a rule, or a subheading such as "Mammals:"."""
    first, *others = line.texts or ["#"]
    if first.startswith("#"):
        # Comments are also added at a row's end, and rows are numbered #1, #2.
        return not is_error(first) and not (others and first[1:].isdigit())
    return not others and (first.endswith(":") or not any(map(str.isalnum, first[:200])))


def is_group(text: str, shape: ListShape) -> bool:
    """Return whether the text is the name of a group, such as "Mammals" or "2. Birds"."""
    return re.sub(r"^(([0-9]+|[a-z]|[ivx]+) )+", "", folded(text)) in shape.vocabulary.words("groups")


def is_note(line: Line, shape: ListShape, *, in_columns: bool) -> bool:
    """Return whether a line of one cell is a note or a subheading. `in_columns` is true in a table."""
    if len(line.texts) != 1:
        return False
    text = line.texts[0][:200]
    has_label = ":" in text and folded(text.partition(":")[0]) in shape.vocabulary.words("note")
    is_sentence = len(text.split()) >= _WORDS_OF_A_SENTENCE and text.endswith((".", "!"))
    # In a plain list an asterisk is a bullet, and two of them are italics.
    is_footnote = in_columns and text.startswith(("*", "†")) and not text.endswith("*")
    is_prose = is_footnote or (is_sentence and not _NAMES_AND_REMARKS.search(text))
    is_subheading = text.isupper() and folded(text) in shape.vocabulary.words("groups_in_capitals")
    return has_label or is_prose or is_subheading or is_group(text, shape)
