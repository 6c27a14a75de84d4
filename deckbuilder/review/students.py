"""This module groups the hand-ins by student, and works out how each student is recognised later."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from deckbuilder.core.digests import digest
from deckbuilder.core.text import folded
from deckbuilder.lists.editing.class_answers import stored_id
from deckbuilder.lists.forms.answers import Answer, identity_cells, minute_sent
from deckbuilder.review.hand_ins import HandIn

# These name the teacher's cells. Any other name is the heading of a column that she added.
MARK, OUT_OF, COMMENT = "#mark", "#out_of", "#comment"
NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,8})([.,][0-9]{1,2})?")


@dataclass
class Student:
    hand_ins: list[HandIn]
    # The form's identifying cells are kept by heading. Only the workbook may show them.
    identity: Mapping[str, str] = field(repr=False)
    # No other student of the class has any of these digests.
    keys: set[str]
    # The cells start with the computed mark, and the mark book adds what the teacher typed.
    cells: dict[str, str]
    # This has every text that the teacher has typed in each cell, oldest first.
    ever_typed: dict[str, list[str]] = field(default_factory=dict)
    # The mark book knows the student's row of the workbook by this code.
    code: str = ""

    @property
    def name(self) -> str:
        return self.hand_ins[0].author or ""

    @property
    def species(self) -> str:
        return "; ".join(each.species for each in self.hand_ins if each.species)

    @property
    def lacks_identity(self) -> bool:
        """Return whether the form had an address or number, of which only a digest is left."""
        return not self.identity and any(each.answer and each.answer.identifiers for each in self.hand_ins)


def students_of(hand_ins: Iterable[HandIn], stored: Mapping[str, Mapping[str, str]]) -> list[Student]:
    """Return the students. `stored` has the identifying cells that a copy of the answers lacks, by id."""
    groups = defaultdict(list)
    for place, each in enumerate(hand_ins):
        # Rows are one student's only if an address or number says so, since two pupils may share a name.
        sender = each.answer and each.answer.identifiers and (each.answer.author, each.answer.identifiers)
        groups[sender or place].append(each)
    students = [_student(group, stored) for group in groups.values()]
    counts = Counter(key for student in students for key in student.keys)
    for student in students:
        # Nothing but their places tells identical rows apart, and those hold only until the class changes.
        position = digest((sorted(student.keys), student.hand_ins[0].where, len(students)), 12)
        student.keys = {key for key in student.keys if counts[key] == 1} or {position}
    return students


def _student(hand_ins: list[HandIn], stored: Mapping[str, Mapping[str, str]]) -> Student:
    answers, identity = [each.answer for each in hand_ins if each.answer], dict[str, str]()
    for answer in answers:
        answer_id = stored_id(answer.line, answer.table)
        identity |= stored.get(answer_id, {}) if answer_id else identity_cells(answer.line, answer.table)
    judged = [mark for each in hand_ins for mark in each.judged]
    # With nothing to judge the mark is empty, as a gradebook would take 0 for a result.
    score = str(sum(mark.verdict == "agrees" for mark in judged)) if judged else ""
    keys = {digest(parts, 12) for answer in answers for parts in _key_parts(answer)}
    return Student(hand_ins, identity, keys, {MARK: score, OUT_OF: str(len(judged)), COMMENT: ""})


def _key_parts(answer: Answer) -> Iterator[object]:
    """Yield each way to recognise the sender, so that one outlasts a correction. A name alone is none."""
    name, identifiers, species = answer.author, answer.identifiers, folded(answer.result.species or "")
    if answer_id := stored_id(answer.line, answer.table):
        yield answer_id
    if identifiers:
        yield name, identifiers
    if not (sent := minute_sent(answer.line, answer.table)):
        yield name, species, identifiers, sorted(identity_cells(answer.line, answer.table).values())
    else:
        yield name, sent, species
        # A day alone, with no time, fits too many answers to stand in for the name.
        if identifiers or sent[1]:
            yield identifiers, sent, species
        if name and not identifiers:
            yield name, sent
    yield answer.line.texts
