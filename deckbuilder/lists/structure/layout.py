"""This module decides which column of a table is read as what, by the rules in docs/species-list.md."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from deckbuilder.core.messages import message
from deckbuilder.core.text import folded, shortened
from deckbuilder.lists.formats.sheet import HEADING_LINES, Line, column_letter
from deckbuilder.lists.shape import ListShape, columns_of, footer_columns, require_column
from deckbuilder.lists.structure.header import SPECIES_KEYS, is_species
from deckbuilder.lists.structure.headings import LONGEST_HEADING, Heading, read_heading, with_details
from deckbuilder.lists.values.names import is_bullet, listed_name, looks_scientific
from deckbuilder.lists.values.personal import has_email, is_likely_person, without_addresses

# These are no columns of a card, but they help to read its species, its size and its author.
_AUXILIARY_KEYS = ("scientific_name", "genus", "accession", "tax_id", "unit", "forename", "surname", "name")
_NCBI_HEADING = re.compile("(Assembly|Organism|Annotation) [A-Z]|BioProject|BioSample|RefSeq|GenBank|WGS")
# NCBI's tables describe one assembly and count all its genes, so these columns are not the card's.
_NOT_FROM_NCBI = ("coding_genes", "chromosomes", "generation")
# These match a name's authors, such as "(Linnaeus, 1758)" or "L.", and a year before any genome was read.
_NAMING_DETAILS = {
    "author": r"[^\W\d].*[, ]1[789][0-9]{2}\)?$|^L\.$|^\(\w+\.\)|^\(?Linnaeus",
    "first_publication": "^1([78][0-9]|9[0-6])[0-9]$",
}
# No genome has this many megabases.
_MILLIONS = re.compile(r"[0-9]{7,}|[0-9]{1,3}([., ][0-9]{3}){2,}")


@dataclass(frozen=True, eq=False)
class Column:
    """A column has its heading's text, what that names, and a sample of its cells."""

    index: int
    text: str
    heading: Heading | None
    # This maps a row's number to its text, for the column's first filled cells.
    cells: dict[int, str]

    def __str__(self) -> str:
        if self.text:
            return f'"{shortened(self.text, 40)}"'
        return message("list_columns.lettered", letter=column_letter(self.index))

    @property
    def key(self) -> str | None:
        return self.heading.key if self.heading else None

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Return whether over half of the filled cells pass the test."""
        return sum(bool(test(text)) for text in self.cells.values()) * 2 > len(self.cells)


@dataclass(frozen=True)
class Layout:
    """A layout says which of a table's columns is read as what."""

    columns: list[Column]
    # These two are by column key, and include the auxiliary columns, such as "genus" and "unit".
    indexes: dict[str, int]
    headings: dict[str, Heading]
    # These index a form's timestamps, and the e-mail addresses and numbers that say who sent an answer.
    timestamps: list[int]
    identifiers: list[int]
    # Where no column of species was found, these are the columns that might hold them.
    candidates: list[Column]

    @property
    def is_form(self) -> bool:
        return bool(self.timestamps or self.identifiers)

    @property
    def is_class_list(self) -> bool:
        return self.is_form or "author" in self.indexes

    @property
    def unused(self) -> list[Column]:
        """Return the columns that have cells, and are not read."""
        used = {*self.indexes.values(), *self.timestamps, *self.identifiers}
        return [column for column in self.columns if column.index not in used and column.cells]


def find_layout(header: Line | None, body: Sequence[Line], shape: ListShape) -> Layout:
    """Return the layout. [columns] comes first, then the headings, and then what the cells hold."""
    columns = _columns(header, body, shape)
    mapped = _mapped_columns(columns, shape)
    free = [each for each in columns if each.index not in {column.index for column in mapped.values()}]
    timestamps = [each.index for each in free if each.key == "timestamp"]
    identifiers = [
        each.index for each in free if each.key in ("email", "pupil_number") or _holds_emails(each)
    ]
    free = [each for each in free if each.index not in (*timestamps, *identifiers)]
    is_form = bool(timestamps or identifiers)

    # What pupils write on a form prints as a footer or a QR code only if the teacher asks for that by key.
    by_key_only = footer_columns(shape.compared) if is_form else []
    headed = [each for each in free if each.key not in by_key_only or each.text == each.key]
    taken = _columns_by_heading(headed, shape) | mapped
    name = taken.get("name")
    _choose_author(taken, is_form)
    species, candidates = _choose_species(taken, free, shape)
    taken.pop("species", None)
    if species:
        taken = {key: column for key, column in taken.items() if column is not species} | {"species": species}
        # Where "Common name" gives the species, a second such column holds the title that an edit has set.
        if second := next((each for each in free if each.key == "common_name" and each is not species), None):
            taken.setdefault("common_name", second)
        if name and name is not species and _names_same_species(name, species, shape):
            taken = {"common_name": name} | {key: each for key, each in taken.items() if each is not name}
    # Anywhere but just after the size, "Unit" is more likely a unit of the course.
    size, unit = taken.get("genome_size"), taken.get("unit")
    if unit and not (size and unit.index == size.index + 1):
        del taken["unit"]
    taken = {key: column for key, column in taken.items() if shape.columns.get(key) != ""}
    indexes = {key: column.index for key, column in sorted(taken.items(), key=lambda pair: pair[1].index)}
    headings = {key: column.heading for key, column in taken.items() if column.heading}
    return Layout(columns, indexes, headings, timestamps, identifiers, candidates)


def _columns(header: Line | None, body: Sequence[Line], shape: ListShape) -> list[Column]:
    """Return each column with its heading and a sample of its cells."""
    columns = []
    for index in range(max((len(line.cells) for line in (*body, *filter(None, [header]))), default=1)):
        text = " ".join(header.cell(index).text[: LONGEST_HEADING + 1].split()) if header else ""
        texts = ((line.number, line.cell(index).text[:200].strip()) for line in body[:HEADING_LINES])
        cells = {number: cell for number, cell in texts if folded(cell) and (index or not is_bullet(cell))}
        columns.append(Column(index, text, read_heading(text, shape), cells))
    is_ncbi = sum(bool(_NCBI_HEADING.match(each.text)) for each in columns) > 1
    return [_with_database_conventions(column, is_ncbi) for column in columns]


def _with_database_conventions(column: Column, is_ncbi: bool) -> Column:
    """Return the column with its sizes in base pairs where they must be, or an objection to reading it."""
    heading = column.heading
    if not heading:
        return column
    # Checklists say who named each species and when, under headings that a card's columns have too.
    pattern = _NAMING_DETAILS.get(heading.key) if column.text != "first_publication" else None
    if pattern and any(re.search(pattern, text) for text in column.cells.values()):
        objection = message("list_columns.naming_details", column=str(column))
        return replace(column, heading=heading._replace(objection=objection))
    if column.text == heading.key:
        return column
    if heading.key == "genome_size" and not heading.factor:
        are_bases = is_ncbi or (column.cells and all(map(_MILLIONS.fullmatch, column.cells.values())))
        return replace(column, heading=heading._replace(factor=Fraction(1))) if are_bases else column
    if is_ncbi and heading.key in _NOT_FROM_NCBI and "coding" not in column.text.lower():
        return replace(column, heading=heading._replace(objection=message("list_columns.of_one_assembly")))
    return column


def _holds_emails(column: Column) -> bool:
    return not column.key and column.mostly(lambda text: has_email(text) and not without_addresses(text))


def _mapped_columns(columns: list[Column], shape: ListShape) -> dict[str, Column]:
    """Return the columns that [columns] names: by the heading, by the letter, or by the first words."""
    mapped = {}
    for key, wanted in shape.columns.items():
        require_column(key, shape, "deck.toml, [columns]")
        found = [each for each in columns if folded(each.text) == folded(wanted)]
        found += [each for each in columns if column_letter(each.index) == wanted]
        found += [each for each in columns if folded(each.text).startswith(folded(wanted))]
        if folded(wanted) and found:
            heading = with_details(Heading(key), found[0].text, shape)
            # The teacher knows what the column holds, but a unit that cannot be converted still cannot.
            if not (heading.objection and key in shape.own_items):
                mapped[key] = replace(found[0], heading=heading)
    return mapped


def _columns_by_heading(columns: list[Column], shape: ListShape) -> dict[str, Column]:
    """Return the column whose heading names each key best."""
    wanted = {*columns_of(shape), *_AUXILIARY_KEYS}
    if shape.columns.get("species"):
        wanted -= {"species", "scientific_name"}
    taken: dict[str, Column] = {}
    for column in sorted(columns, key=lambda each: each.heading.rank if each.heading else 0):
        if column.heading and column.heading.key in wanted and not column.heading.objection:
            taken.setdefault(column.heading.key, column)
    return taken


def _choose_author(taken: dict[str, Column], is_form: bool) -> None:
    """Move the column of the author's name, or first name, to the key "author"."""
    name, forename, surname = (taken.pop(key, None) for key in ("name", "forename", "surname"))
    author = forename or (name if is_form or surname else None)
    if author and "author" not in taken:
        taken["author"] = author
        if last := surname or (name if forename else None):
            taken["surname"] = last
    if is_form and "group" in taken and taken["group"].text != "group":
        del taken["group"]  # On a form, a group is a team of pupils.


def _choose_species(
    taken: dict[str, Column], free: list[Column], shape: ListShape
) -> tuple[Column | None, list[Column]]:
    """Return the column of species, or else None and the columns among which nothing decides."""
    if scientific := taken.pop("scientific_name", None):
        taken.pop("genus", None)
        everyday, taken["species"] = taken.get("species"), scientific
        if everyday and not _repeats_scientific_name(everyday, scientific):
            taken.setdefault("common_name", everyday)
    others = [each for each in free if each not in taken.values()]
    if headed := next((taken[key] for key in SPECIES_KEYS if key in taken), None):
        swapped = _species_columns(others, shape) if _holds_people(headed, shape) else []
        is_swapped = swapped and not headed.mostly(lambda text: len(text.split()) < 2)
        return (None, [headed, *swapped]) if is_swapped and not shape.columns.get("species") else (headed, [])
    is_plain_list = len(free) == 1 and not free[0].text
    found = free if is_plain_list else _species_columns(others, shape)
    is_missing = shape.columns.get("species") and any(each.text for each in free)
    if len(found) == 1 and not is_missing and not _holds_people(found[0], shape):
        return found[0], []
    return None, found or [each for each in others if each.cells]


def _repeats_scientific_name(column: Column, scientific: Column) -> bool:
    """Return whether most of the column's cells only repeat words of the scientific name beside them."""
    pairs = [(text, scientific.cells.get(number, "")) for number, text in column.cells.items()]
    return sum(set(folded(a).split()) <= set(folded(b).split()) for a, b in pairs) * 2 > len(pairs)


def _names_same_species(column: Column, species: Column, shape: ListShape) -> bool:
    """Return whether most of the column's cells name the species beside them, or one where none stands."""
    meant = {number: shape.species_named(listed_name(text)) for number, text in species.cells.items()}
    named = {number: shape.species_named(listed_name(text)) for number, text in column.cells.items()}
    return sum(bool(each) and meant.get(n, each) == each for n, each in named.items()) * 2 > len(named)


def _species_columns(columns: list[Column], shape: ListShape) -> list[Column]:
    """Return the columns that mostly hold species. Known names come first, and of those the Latin."""
    found = [each for each in columns if each.mostly(lambda text: is_species(text, shape))]
    found = [each for each in found if each.mostly(lambda t: shape.species_named(listed_name(t)))] or found
    return [each for each in found if each.mostly(lambda text: looks_scientific(listed_name(text)))] or found


def _holds_people(column: Column, shape: ListShape) -> bool:
    """Return whether half of the cells look like people's names. Two unknown words may only be misspelt."""
    names = [listed_name(without_addresses(text)) for text in column.cells.values()]
    people = [name for name in names if is_likely_person(name, shape)]
    return len(people) * 2 >= len(names) and len(people) > 1 and len(" ".join(people).split()) > 2
