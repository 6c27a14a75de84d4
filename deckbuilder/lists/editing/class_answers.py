"""This module copies what a deck uses of a class's answers, and updates that copy from a newer export.

The copy has no unused cell, and a salted digest in place of each pupil's addresses and numbers. Its last
line holds the salt and the id of every answer that was ever copied, so that a removed one stays away. Each
row ends with its id and a digest of each cell as it was exported, which tells a correction from a newer cell.
"""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from deckbuilder.core import files, limits
from deckbuilder.core.digests import digest
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import folded
from deckbuilder.lists.editing.draft import Draft, card_rows
from deckbuilder.lists.editing.writing import copied_rows, copied_text, delimited_bytes
from deckbuilder.lists.formats.sheet import Line
from deckbuilder.lists.forms.answers import identifiers_in, identity_cells, minute_sent
from deckbuilder.lists.reading import read_table
from deckbuilder.lists.structure.table import Table, open_table
from deckbuilder.lists.values.cells import guarded
from deckbuilder.lists.values.personal import without_emails

# This file has the addresses and numbers that the copies lack, for the review's workbook alone. As it is
# hidden, neither the history nor a copy of the deck takes it.
IDENTITIES = ".students.json"
_RECORD = "# Leave this line and the # column. They recognise a newer export of these answers:"
_MARK_HEADING = "#"
_SENDER_HEADING = "pupil number"


class Merged(NamedTuple):
    content: bytes
    added: int
    # This counts the earlier answers that the export lacks.
    missing: int


def first_copy(export: Table) -> bytes:
    """Return a CSV file of the export's used cells. Columns keep their places, as deck.toml may name one."""
    original, layout = read_table(export), export.layout
    header = [guarded(without_emails(column.text)) for column in layout.columns]
    for key, index in _columns(export).items():
        header[index] = _SENDER_HEADING if index in layout.identifiers else header[index] or key
    columns = _columns(export) | {_MARK_HEADING: len(header)}
    rows = [[*header, _MARK_HEADING]]
    content = _with_answers(rows, columns, export, os.urandom(8).hex(), [], export.separator).content
    if card_rows(original) != card_rows(Draft(content, export.path, export.shape).content):
        refusal = message("list_edits.class_copy_differs", file=export.path.name)
        raise DeckbuilderError(refusal, map(str, original.problems))
    return content


def is_copy(table: Table) -> bool:
    return _record_of(table) is not None


def stored_id(line: Line, table: Table) -> str:
    """Return the id of a copy's answer. A row that was added by hand has none, and nor has an export's."""
    index = next((each.index for each in table.layout.columns if each.text == _MARK_HEADING), None)
    return found[0] if (found := re.match("a[0-9a-f]{10}", line.cell(index).text)) else ""


def asked_columns(line: Line, table: Table) -> list[str]:
    """Return the columns that a student could fill. In a copy, those after the ids were added later."""
    headings = [each.text for each in table.layout.columns]
    end = headings.index(_MARK_HEADING) if stored_id(line, table) else len(headings)
    return [key for key, index in table.layout.indexes.items() if index < end]


def stored_identities(folder: Path) -> dict[str, dict[str, str]]:
    """Return the identifying cells of each answer that was copied, by the answer's id."""
    path = folder / IDENTITIES
    content = files.read_bytes(path, limits.DECK_BYTES) if path.exists() else b"{}"
    try:
        return msgspec.json.decode(content, type=dict[str, dict[str, str]])
    except msgspec.MsgspecError:
        raise DeckbuilderError(message("review.damaged", path=path)) from None


def store_identities(folder: Path, copy: bytes, export: Table) -> None:
    """Keep the export's identifying cells, under the ids that its answers have in the copy."""
    salt = copy.decode().rpartition(_RECORD)[2].split()[0]
    cells = {answer_id: identity_cells(line, export) for answer_id, line in _identified(export, salt)}
    if any(cells.values()) and not is_copy(export):
        files.write_bytes(folder / IDENTITIES, msgspec.json.encode(stored_identities(folder) | cells))


def is_newer_export(export: Table, earlier: Table) -> bool:
    """Return whether both files are a form's own exports, and the first has most of the other's answers."""
    if not all(each.layout.timestamps and not is_copy(each) for each in (export, earlier)):
        return False
    new, old = (dict(_identified(each, "")).keys() for each in (export, earlier))
    return len(new & old) * 2 > len(old)


def corrected_copy(corrected: Table, versions: Iterable[Table]) -> Table:
    """Return a copy of an export that was corrected in place, as if the corrections were made in the copy.

    Whatever answer or cell one of its earlier `versions` had is not new in a later export.
    """
    copy = open_table(first_copy(corrected), corrected.path.with_suffix(".csv"), corrected.shape)
    *rows, record = copied_rows(copy)
    salt, *known = record[0].removeprefix(_RECORD).split()
    rows_by_id = dict(zip(known, rows[1:], strict=True))
    for version in versions:
        for answer_id, line in _identified(version, salt):
            row = rows_by_id.setdefault(answer_id, [""])
            digests = (_cell_digest(salt, *cell) for cell in _used_cells(version, line, salt))
            row[-1] = " ".join(dict.fromkeys([*row[-1].split(), *digests]))
    content = delimited_bytes([*rows, [" ".join([_RECORD, salt, *rows_by_id])]], copy.separator)
    return open_table(content, copy.path, copy.shape)


def merged(copy: Table, export: Table) -> Merged | None:
    """Return the copy with the export's new answers, or None unless the export has most of the old ones."""
    record = _record_of(copy)
    marks = next((each.index for each in copy.layout.columns if each.text == _MARK_HEADING), None)
    if not (record and copy.header and export.layout.is_class_list) or marks is None:
        return None
    salt, *known = " ".join(record.texts).removeprefix(_RECORD).split() or [""]
    if len({answer_id for answer_id, _ in _identified(export, salt)}.intersection(known)) * 2 <= len(known):
        return None
    read_table(export)  # This refuses an export that cannot be read.
    rows = [row for row in copied_rows(copy) if not (row and row[0].startswith(_RECORD))]
    header, columns = rows[copy.header.number - 1], _columns(copy) | {_MARK_HEADING: marks}
    header += [""] * (len(copy.layout.columns) - len(header))
    for key, index in _columns(export).items():
        if key not in columns:
            columns[key] = len(header)
            is_sender = index in export.layout.identifiers
            header.append(_SENDER_HEADING if is_sender else guarded(export.layout.columns[index].text) or key)
    return _with_answers(rows, columns, export, salt, known, copy.separator)


def _with_answers(
    rows: list[list[str]], columns: dict[str, int], export: Table, salt: str, known: list[str], separator: str
) -> Merged:
    """Add a row for each answer that is not known, and take each cell that has changed in the export."""
    marks, width = columns[_MARK_HEADING], max(columns.values()) + 1
    for row in filter(None, rows):
        row += [""] * (width - len(row))
    by_id, seen = {row[marks].partition(" ")[0]: row for row in rows if row}, dict.fromkeys(known)
    lines = dict(_identified(export, salt))
    for answer_id, line in lines.items():
        if answer_id not in seen:
            seen[answer_id] = None
            rows.append(by_id.setdefault(answer_id, [""] * width))
        if answer_id in by_id:
            row, digests = by_id[answer_id], []
            for key, text in _used_cells(export, line, salt):
                digests.append(_cell_digest(salt, key, text))
                if text and digests[-1] not in row[marks].split():
                    row[columns[key]] = text
            row[marks] = " ".join([answer_id, *digests])
    record = " ".join([_RECORD, salt, *seen])
    content = delimited_bytes([*rows, [record]], ";" if separator == ";" else ",")
    return Merged(content, len(seen) - len(known), len(seen) - len(lines))


def _record_of(table: Table) -> Line | None:
    return next((line for line in table.lines if line.cell(0).text.startswith(_RECORD)), None)


def _cell_digest(salt: str, key: str, text: str) -> str:
    return _digest(salt, key, folded(text))[:6]


def _columns(table: Table) -> dict[str, int]:
    """Return the index of each used column, by a key that is the same in every export of a form."""
    layout = table.layout
    timestamps = {f"timestamp {number}": index for number, index in enumerate(layout.timestamps)}
    return layout.indexes | timestamps | dict(zip([_SENDER_HEADING], layout.identifiers, strict=False))


def _used_cells(table: Table, line: Line, salt: str) -> Iterator[tuple[str, str]]:
    for key, index in _columns(table).items():
        if key == _SENDER_HEADING:
            identifiers = identifiers_in(line, table)
            # The 1 makes sure of a digit, by which a pupil's number is known.
            yield key, f"p1{_digest(salt, *identifiers)}" if identifiers else ""
        else:
            cell = table.cell(line, key) if key in table.layout.indexes else line.cell(index)
            yield key, copied_text(cell._replace(text=without_emails(cell.text)))


def _identified(export: Table, salt: str) -> Iterator[tuple[str, Line]]:
    """Yield each line with an id that stays the same in later exports, whatever their file format."""
    occurrences: Counter[str] = Counter()
    for line in export.body:
        author, species = (folded(export.cell(line, key).text) for key in ("author", "species"))
        when = minute_sent(line, export)
        key = _digest(salt, author or species, when or species, identifiers_in(line, export))
        occurrences[key] += 1
        yield f"a{_digest(key, occurrences[key])}", line


def _digest(*parts: object) -> str:
    return digest(parts, 10)
