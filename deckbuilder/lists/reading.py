"""This module reads the rows of a list's file, of several files, or of a folder of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import first_few
from deckbuilder.lists.formats.sheet import HEADING_LINES, Line, too_long
from deckbuilder.lists.forms.answers import Answer, latest_answers
from deckbuilder.lists.forms.photos import with_photos
from deckbuilder.lists.row_reader import RowReader
from deckbuilder.lists.rows import Row, RowProblem, SpeciesList
from deckbuilder.lists.shape import STANDARD_SHAPE, ListShape
from deckbuilder.lists.structure.header import heading_keys
from deckbuilder.lists.structure.headings import read_heading
from deckbuilder.lists.structure.table import Table, open_table_file
from deckbuilder.lists.structure.warnings import table_warnings, unclear_species
from deckbuilder.lists.values.identifiers import parse_picture, pictures_by_name
from deckbuilder.lists.values.personal import is_likely_person, with_emails_hidden

_LIST_ENDINGS = (".txt", ".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".zip")


def read_list(source: Path | Sequence[Path], shape: ListShape = STANDARD_SHAPE) -> SpeciesList:
    """Return the rows of the lists, with those that cannot be read and whatever else deserves a look."""
    return read_answers(source, shape)[0]


def read_answers(source: Path | Sequence[Path], shape: ListShape) -> tuple[SpeciesList, list[Answer]]:
    """Return the list, and the answers that count. Those still have every cell, such as addresses."""
    sources = [source] if isinstance(source, Path) else source
    paths = list(dict.fromkeys(path for each in sources for path in list_files(each)))
    if not paths:
        raise DeckbuilderError(message("lists.no_list_in_folder", path=sources[0]))
    everyone: list[Answer] = []
    warnings: list[str] = []
    file_names, refused = [], []
    for number, path in enumerate(paths, 1):
        numbered = message("lists.file", number=number)
        try:
            table = open_table_file(path, shape)
            table = _checked_for_privacy(table, numbered) if len(paths) > 1 else table
            answers, remarks = _answers(table)
        except DeckbuilderError as error:
            if len(paths) == 1:
                raise
            where = message("lists.file_not_read", number=number)
            refused.append(RowProblem(0, where, with_emails_hidden(error.message)))
            continue
        everyone += answers
        # Where nothing else says whose the file is, the lecturer needs its name.
        is_signed = all(each.author and isinstance(each.result, Row) for each in answers)
        if table.place == numbered and (remarks or not is_signed):
            file_names.append(with_emails_hidden(message("lists.file_name", number=number, name=path.name)))
        warnings += remarks
        if len(everyone) > limits.LIST_ROWS:
            raise too_long(sources[0])
    answers, replaced = latest_answers(everyone)
    answers, matched, passed_over = with_photos(answers, everyone, shape)
    found = _as_list(sources[0], answers, [*warnings, *replaced, *matched])
    if not answers:
        reasons = (*found.warnings, *map(str, refused))
        raise DeckbuilderError(message("lists.no_species", path=sources[0]), reasons)
    found = replace(found, problems=(*refused, *found.problems), file_names=tuple(file_names))
    return replace(found, photograph_notes=tuple(matched), passed_over=passed_over), answers


def read_table(table: Table) -> SpeciesList:
    """Return every row of one table, including the answers that later ones replace."""
    return _as_list(table.path, *_answers(table))


def list_files(path: Path) -> list[Path]:
    """Return the file itself, or the lists in a folder. Excel's lock files start with ~."""
    if not path.is_dir():
        return [path]
    try:
        found = [each for each in path.iterdir() if each.suffix.lower() in _LIST_ENDINGS and each.is_file()]
    except OSError as error:
        raise DeckbuilderError(message("lists.folder_unreadable", path=path, reason=error.strerror)) from None
    # Sorting by the stem lets "answers (1)" follow "answers".
    return sorted(
        (each for each in found if each.name[0] not in ".~"), key=lambda each: (each.stem, each.name)
    )


def _checked_for_privacy(table: Table, numbered: str) -> Table:
    """Return one of several tables. A single row's file may bear a pupil's name, so it gets a number."""
    names = table.layout.columns[table.layout.indexes.get("species", 0)]
    if not table.header and names.mostly(lambda text: is_likely_person(text, table.shape)):
        raise unclear_species(table)
    return replace(table, place=numbered) if len(table.body) == 1 else table


def _answers(table: Table) -> tuple[list[Answer], list[str]]:
    """Return the table's rows, good and bad, and the warnings about it."""
    folder, listing = table.path.parent, cache(pictures_by_name)
    cells = (table.cell(line, "picture").text.strip() for line in table.body)
    return _read_rows(table, tuple(parse_picture(text, folder, listing) if text else None for text in cells))


@lru_cache(maxsize=2)
def _read_rows(table: Table, pictures: tuple[Path | None, ...]) -> tuple[list[Answer], list[str]]:
    """Read the rows once for each table, and again if a picture cell has come to name another file."""
    body, layout = table.body, table.layout
    if len(body) > limits.LIST_ROWS:
        raise too_long(table.path)
    if _is_transposed(table):
        raise DeckbuilderError(message("lists.transposed", path=table.path))
    if body and layout.indexes.keys().isdisjoint(("species", "title")):
        raise unclear_species(table)
    # Read under the first header, a second table's figures would take the wrong columns or units.
    end = next((at for at, line in enumerate(body) if _is_second_header(line, table)), len(body))
    reader = RowReader(table)
    results = zip(map(reader.read, body[:end], pictures), body, strict=False)
    answers = [Answer(result, table, line) for result, line in results if result]
    for line in body[end : end + 1]:
        problem = RowProblem(line.number, table.where(line.number), message("list_rows.second_table"))
        answers.append(Answer(problem, table, line))
    warnings = [*table.warnings, *table_warnings(table), *reader.warnings]
    if rows := first_few(dict.fromkeys(reader.range_rows)):
        warnings.append(message("lists.ranges", place=table.place, rows=rows, count=len(rows)))
    return answers, warnings


def _is_transposed(table: Table) -> bool:
    """Return whether the headings run down the first column, with a species in each of the others."""
    firsts = (line.cells[0] for line in table.lines[:HEADING_LINES] if len(line.texts) > 1)
    keys = heading_keys(Line(0, tuple(firsts)), table.shape) & {item.key for item in table.shape.items}
    return len(keys) > 1 and len(heading_keys(table.header, table.shape)) < 2


def _is_second_header(line: Line, table: Table) -> bool:
    """Return whether a line of the body has several headings, and one of them in the species' column."""
    text = line.cell(table.layout.indexes.get("species")).text
    return bool(table.header and read_heading(text, table.shape)) and len(heading_keys(line, table.shape)) > 1


def _as_list(path: Path, answers: Sequence[Answer], warnings: Sequence[str]) -> SpeciesList:
    # "dog, dog" on one line is one row.
    results = dict.fromkeys(answer.result for answer in answers)
    return SpeciesList(
        path,
        rows=tuple(each for each in results if isinstance(each, Row)),
        problems=tuple(each for each in results if isinstance(each, RowProblem)),
        warnings=tuple(map(with_emails_hidden, dict.fromkeys(warnings))),
    )
