"""A hand-in is one student's row of a list, with the marks for its figures."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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
    answer: Answer | None
    # These are fetch's messages about the row.
    problems: tuple[str, ...]
    card: SpeciesCard | None = None
    marks: tuple[Mark, ...] = ()
    # This says whether the name led to a species that has figures to compare.
    is_identified: bool = False

    @property
    def judged(self) -> list[Mark]:
        """Return the figures that count: those that have a reference, and that the form asked for."""
        asked = asked_columns(self.answer.line, self.answer.table) if self.answer else []
        return [mark for mark in self.marks if mark.reference and (mark.given or mark.subject.key in asked)]

    def marked(self, verdict: Verdict) -> list[Mark]:
        return [mark for mark in self.marks if mark.verdict == verdict]


def hand_ins(report: FetchReport, answers: Sequence[Answer]) -> Iterator[HandIn]:
    """Yield a hand-in for each species row, whether or not it gave a card."""
    cards = {report.rows[card.id]: card for card in report.deck.species}
    sent = {(each.result.where, each.result.author): each for each in answers}
    for row, reference in report.references.items():
        card, answer = cards.get(row), sent.get((row.where, row.author))
        species = named.scientific_name if (named := reference or card) else row.species
        problems = (
            *(each.message for each in report.problems if each.where == row.where),
            *(check.message for check in (card.checks if card else ()) if check.code == "misspelt"),
        )
        marks = marks_for(row, card, reference, report.deck)
        yield HandIn(
            row.number, row.where, row.author, species, answer, problems, card, marks, bool(reference)
        )
    read = {row.where for row in report.references}
    for each in report.problems:
        if each.where not in read:
            answer = sent.get((each.where, each.author))
            yield HandIn(
                each.row_number, each.where, each.author, each.species or "", answer, (each.message,)
            )
