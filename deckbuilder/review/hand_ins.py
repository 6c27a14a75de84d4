"""A hand-in is one student's row of a list, with the marks for its figures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from deckbuilder.authoring.build import FetchReport
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.lists.editing.class_answers import asked_columns
from deckbuilder.lists.forms.answers import Answer
from deckbuilder.review.marking import Mark, Verdict, marks_for


@dataclass(frozen=True)
class HandIn:
    row_number: int
    where: str
    author: str | None
    # This is the scientific name, or the name as typed if it is not known.
    species: str
    card: SpeciesCard | None = None
    marks: tuple[Mark, ...] = ()
    # This says whether the name led to a species that has figures to compare.
    is_identified: bool = False
    # These are fetch's messages about the row.
    problems: tuple[str, ...] = ()
    answer: Answer | None = None

    @property
    def judged(self) -> list[Mark]:
        """Return the figures that count: those that have a reference, and that the form asked for."""
        asked = asked_columns(self.answer.line, self.answer.table) if self.answer else []
        return [mark for mark in self.marks if mark.reference and (mark.given or mark.subject.key in asked)]

    def marked(self, verdict: Verdict) -> list[Mark]:
        return [mark for mark in self.marks if mark.verdict == verdict]


def hand_ins(report: FetchReport, answers: Sequence[Answer]) -> tuple[HandIn, ...]:
    """Return a hand-in for each species row, whether or not it gave a card."""
    cards = {report.rows[card.id]: card for card in report.deck.species}
    problems: defaultdict[str, list[str]] = defaultdict(list)
    for problem in report.problems:
        problems[problem.where].append(problem.message)
    sent = {(each.result.where, each.result.author): each for each in answers}
    marked = []
    for row, reference in report.references.items():
        card = cards.get(row)
        named = reference or card
        doubts = [check.message for check in card.checks if check.code == "misspelt"] if card else []
        marked.append(
            HandIn(
                row.number,
                row.where,
                row.author,
                named.scientific_name if named else row.species,
                card,
                marks_for(row, card, reference, report.deck),
                reference is not None,
                (*problems.get(row.where, ()), *doubts),
                sent.get((row.where, row.author)),
            )
        )
    read = {row.where for row in report.references}
    unread = (problem for problem in report.problems if problem.where not in read)
    for each in unread:
        hand_in = HandIn(
            each.row_number, each.where, each.author, each.species or "", problems=(each.message,)
        )
        marked.append(replace(hand_in, answer=sent.get((each.where, each.author))))
    return tuple(marked)
