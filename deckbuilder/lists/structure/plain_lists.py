"""This module reads a plain list, whose lines may hold several names, a label before them, or a bullet."""

import re
from collections.abc import Sequence

from deckbuilder.lists.formats.sheet import Line
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.structure.header import is_aside, is_group
from deckbuilder.lists.values.names import is_bullet, listed_name, looks_scientific, split_comment
from deckbuilder.lists.values.personal import may_be_person
from deckbuilder.lists.vocabulary import any_of

_LONGEST_LINE = 2_000
# The comma in "Homo sapiens Linnaeus, 1758" separates nothing.
_CITATION_COMMA = re.compile(r"\([^()]{0,200}\)|, (1[789]|20)[0-9]{2}\b")


def names_on(line: str, shape: ListShape) -> list[str]:
    """Return each name on the line. A line with a single name is returned whole, without any bullet."""
    if len(line) > _LONGEST_LINE:
        return [line]
    if "\v" in line:
        return [name for part in line.split("\v") if part.strip() for name in names_on(part, shape)]
    line = without_bullet(line, shape)
    if labelled := re.fullmatch(r"([^(]+?)(?::| [-–—]) (.+)", line):
        label, rest = labelled.groups()
        # The number in "Total: 24" or "tiger - 3" is a count. As a tax id it would give a bacterium.
        if re.fullmatch(r"[0-9]{1,3}", rest.strip()):
            return [label]
        names = _several_names(rest, shape)
        if is_group(label, shape) or any(shape.species_named(listed_name(name)) for name in names):
            return names or [rest]
        # In "chicken: lays eggs, has feathers", the label is the name.
        if names:
            return names if ":" in line and not _species_of(label, shape) else [line]
    return _several_names(line, shape) or [line]


def without_bullet(line: str, shape: ListShape) -> str:
    if not (start := re.fullmatch(r"(?s)\s*(\S{1,9})(\s+)(.*\S)\s*", line)) or not is_bullet(start[1]):
        return line
    # "A. koala" is lettered, but "E. coli" and "E. zebra" are abbreviated.
    species = shape.species_named(start[3])
    is_lettered = species and species[0] != start[1][0] and not shape.species_named(line)
    return start[3] if "\t" in start[2] or is_lettered or looks_scientific(start[3]) else line


def has_columns(lines: Sequence[Line], separator: str, shape: ListShape) -> bool:
    """Return whether most lines of a file without a header have several cells, rather than several names."""
    rows = [separator.join(cell.text for cell in line.cells)[:1000] for line in lines if not is_aside(line)]
    rows = [_CITATION_COMMA.sub("", without_bullet(row, shape).partition(" #")[0]) for row in rows]
    if sum(separator in row for row in rows) * 2 <= len(rows) or (len(rows) == 1 and separator != "\t"):
        return False
    names = [names_on(row, shape) for row in rows]
    species = sum(len({_species_of(name, shape) for name in each} - {None}) for each in names)
    lists = sum(len(each) > 1 for each in names)
    # A table's rows are equally long, and have one species each.
    are_even = len(rows) > 1 and len({len(_parts(row, shape)) for row in rows}) == 1
    return lists * 2 < len(rows) or (are_even and (species <= len(rows) or lists < len(rows)))


def _species_of(name: str, shape: ListShape) -> str | None:
    return shape.species_named(name) or (name if looks_scientific(name) else None)


def _parts(text: str, shape: ListShape) -> list[str]:
    """Split the text at commas, slashes and "and", except within brackets."""
    joiner = any_of(shape.vocabulary.words("and") | {"&", "/"})
    return re.split(rf"\s*(?:[,;\t]\s*(?:{joiner} )?|\s{joiner}\s)\s*(?![^()]*\))", text)


def _several_names(text: str, shape: ListShape) -> list[str]:
    """Return the names in "human, dog and koala", but none for "Ana, koala" or "Zea mays, maize"."""
    parts = [part for part in _parts(split_comment(text)[0].strip(), shape) if part.strip(" .")]
    if len(parts) < 2 or shape.species_named(text):
        return []
    if not re.search(r"\b[A-Z]\w{0,4}\.$", parts[-1]):
        parts[-1] = parts[-1].rstrip(".")
    names = list(map(listed_name, parts))
    unknown = [name for name in names if not _species_of(name, shape)]
    if any(not re.fullmatch(r"[^\d.()@/]{3,}", name) or len(name.split()) > 4 for name in unknown):
        return []
    known = len({_species_of(name, shape) for name in names} - {None})
    if any(may_be_person(name, shape) for name in unknown):
        return parts if known > 1 and all(name[:1].isupper() for name in names) else []
    return parts if known > 1 or (known + len(unknown) > 1 and bool(re.search("[,;]", text))) else []
