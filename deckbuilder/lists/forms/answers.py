"""This module decides whose answer counts, where a student has sent several."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import first_few, folded
from deckbuilder.lists.formats.sheet import Line, column_letter
from deckbuilder.lists.rows import Row, RowProblem
from deckbuilder.lists.structure.layout import Column
from deckbuilder.lists.structure.table import Table
from deckbuilder.lists.values.cells import CellError, tidy_text
from deckbuilder.lists.values.dates import Order, day_and_time, orders_shown, parse_date
from deckbuilder.lists.values.personal import has_email, without_addresses

_UNDATED = ("9999", 0)


@dataclass(frozen=True)
class Answer:
    """An answer is a row with the table and the line that it came from, which only the reading needs."""

    result: Row | RowProblem
    table: Table = field(repr=False)
    line: Line = field(repr=False)

    @property
    def author(self) -> str:
        """Return the author's name as it is compared."""
        return folded(self.result.author or "")

    @property
    def identifiers(self) -> tuple[str, ...]:
        """Return the e-mail addresses and pupil numbers in the row."""
        return identifiers_in(self.line, self.table)

    @property
    def takes_photograph(self) -> bool:
        """Return whether a file may be matched to the row. An empty upload cell says that none was sent."""
        layout = self.table.layout
        if "picture" not in layout.indexes or self.upload is not None:
            return True
        # The page adds a column of this name when one card is given a picture.
        is_question = layout.is_class_list and layout.columns[layout.indexes["picture"]].text != "picture"
        return not is_question and not folded(self.table.cell(self.line, "picture").text)

    @property
    def upload(self) -> str | None:
        """Return the file name at the end of the picture cell's web address, if it holds one."""
        text = self.line.cell(self.table.layout.indexes.get("picture")).text[:2000].strip()
        if not text or without_addresses(text) == text:
            return None
        with suppress(ValueError):
            return PurePosixPath(unquote(urlsplit(text.split(";")[0]).path)).name
        return ""


def identifiers_in(line: Line, table: Table) -> tuple[str, ...]:
    """Return a line's e-mail addresses and pupil numbers, as they are compared. "anonymous" is neither."""
    texts = (line.cell(index).text[:200].strip().casefold() for index in table.layout.identifiers)
    return tuple(text.lstrip("0") for text in texts if has_email(text) or re.search("[1-9]", text))


def identity_columns(table: Table) -> list[Column]:
    """Return the columns by which a gradebook knows a student, other than the author's whole name."""
    layout, vocabulary, found = table.layout, table.shape.vocabulary, []
    parts_of_name = [layout.indexes[key] for key in ("author", "surname") if "surname" in layout.indexes]
    unused = layout.unused
    for column in layout.columns if layout.is_class_list else ():
        words = set(folded(column.text).split()) - vocabulary.words("filler")
        is_named = column.key in ("name", "forename", "surname", "author", "group") or (
            words and words <= vocabulary.words("identifying")
        )
        if column.index in (*layout.identifiers, *parts_of_name) or (is_named and column in unused):
            found.append(column)
    return found


def identity_cells(line: Line, table: Table) -> dict[str, str]:
    """Return the line's identifying cells by heading, as they were typed."""
    cells: dict[str, str] = {}
    for column in identity_columns(table):
        heading = column.text or column_letter(column.index)
        heading += f" ({column_letter(column.index)})" if heading in cells else ""
        cells[heading] = tidy_text(line.cell(column.index).text[:200])
    return cells


def minute_sent(line: Line, table: Table) -> tuple[list[int], int] | None:
    """Return the numbers of an answer's date, and its minute, which every export of a form agrees on."""
    sent = day_and_time(line.cell(next(iter(table.layout.timestamps), None)))
    # Programs order a date's numbers differently, and Excel drops the seconds when it saves.
    return sent and (sorted(int(part[-2:]) for part in re.findall("[0-9]+", sent[0])), sent[1] // 60)


def latest_answers(answers: Sequence[Answer]) -> tuple[list[Answer], list[str]]:
    """Return the answers that no later one replaces, and a line on each of the others."""
    if not any(answer.author or answer.identifiers for answer in answers):
        return list(answers), []
    moments = _moments(answers)
    keys = list(_replacement_keys(answers, moments))
    # An answer that gives no card does not take away one that does.
    order = sorted(
        range(len(answers)), key=lambda place: (isinstance(answers[place].result, Row), moments[place])
    )
    latest = {keys[place]: place for place in order}
    kept, notes = [], []
    for place, answer in enumerate(answers):
        winner = latest[keys[place]]
        if winner == place or (moments[place], place) > (moments[winner], winner):
            kept.append(answer)
        else:
            old, later = answer.result, answers[winner].result.where
            notes.append(
                message("list_answers.replaced", place=old.where, species=old.species or "?", later=later)
            )
    return kept, [*notes, *_namesake_notes(kept)]


def _replacement_keys(answers: Sequence[Answer], moments: Sequence[tuple[str, int]]) -> Iterator[Hashable]:
    """Yield a key for each answer. Of the answers that share one, only the latest counts."""
    counts = Counter((answer.author, answer.identifiers) for answer in answers)
    occurrences: Counter[Hashable] = Counter()
    for place, answer in enumerate(answers):
        # Two pupils may share a name, or a login, but not both.
        sender, species = (answer.author, answer.identifiers), folded(answer.result.species or "")
        if not any(sender) or getattr(answer.result, "type", "species") != "species":
            yield place
        elif answer.identifiers:
            # Whoever sent most of the answers is the teacher, or a login that the class shares.
            yield sender, species if counts[sender] > max(3, len(answers) / 2) else None
        else:
            # A name alone says nothing, but two exports of one form hold the very same answer.
            sent = sender, species, moments[place]
            occurrences[answer.table.path, sent] += 1
            yield sent, occurrences[answer.table.path, sent]


def _namesake_notes(answers: Sequence[Answer]) -> Iterator[str]:
    """Yield a note on each name that a form has twice, with no address or number to say whose it is."""
    by_name = defaultdict(list)
    for answer in answers:
        if answer.author and answer.table.layout.is_form and not answer.identifiers:
            by_name[answer.author].append(answer.result)
    for first, *others in by_name.values():
        if others:
            places = joined(first_few((each.where for each in (first, *others)), 8), "; ")
            yield message("list_answers.namesakes", count=len(others) + 1, name=first.author, places=places)


def _moments(answers: Sequence[Answer]) -> list[tuple[str, int]]:
    """Return when each answer was sent. A row without a timestamp was added by hand, so it comes last."""
    stamps, vocabulary = [_timestamps(answer) for answer in answers], answers[0].table.shape.vocabulary
    days = {day for each in stamps for day, _ in each}
    shown = orders_shown(days, vocabulary)
    orders: tuple[Order, ...] = (*shown,) if len(shown) == 1 else ("day first", "month first")
    readings = []
    for order in orders:
        with suppress(CellError):
            dates = {day: parse_date(day, vocabulary, order) for day in days}
            dated = ([(dates[day], time) for day, time in each] for each in stamps)
            readings.append([max(each, default=_UNDATED) for each in dated])
    # A class answers within days, so 05/09 and 06/09 are more likely in September than a month apart.
    return min(readings, key=lambda each: len({day[:7] for day, _ in each}), default=[_UNDATED] * len(stamps))


def _timestamps(answer: Answer) -> list[tuple[str, int]]:
    cells = map(answer.line.cell, answer.table.layout.timestamps)
    return [day_and_time(cell) or (cell.text, 0) for cell in cells if re.search("[0-9]", cell.text)]
