"""A worksheet is a list of blocks. The PDF, the Word document and the quiz are each a view of them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.handouts.pages import Pen
from deckbuilder.printing.shapes import Page

# This fits between the margins of A4 and of Letter.
FIGURE_WIDTH = 180
# Each blank at the top of a pupil's sheet is so many characters long.
_BLANKS = {"name": 28, "class": 8, "date": 10, "marks": 4}


class Prose(NamedTuple):
    kind: Literal["heading", "paragraph", "note", "answer"]
    text: str
    key_only: bool = False


class Table(NamedTuple):
    """A table lists `cards`, or else is for pupils to complete from the column numbered `given` on."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    given: int
    cards: Sequence[SpeciesCard] = ()

    def unanswered(self) -> "Table":
        empty = [""] * (len(self.header) - self.given)
        return self._replace(rows=[[*row[: self.given], *empty] for row in self.rows])

    @property
    def shares(self) -> list[float]:
        """Return each column's share of the width, by its longest cell or the longest word of its heading."""
        columns = zip(self.header, *self.rows, strict=True)
        widths = [min(32, max(map(len, (*heading.split(), *cells)))) + 4 for heading, *cells in columns]
        return [width / sum(widths) for width in widths]


class Figure(NamedTuple):
    """A figure has a `description` for screen readers. `blank` is the drawing for pupils to finish."""

    drawing: Page
    description: str
    blank: Page | None = None

    def unanswered(self) -> "Figure":
        return self._replace(drawing=self.blank or self.drawing)


class Choice(NamedTuple):
    """A choice has the `text` of the right answer, and the mistakes that pupils make."""

    text: str
    wrong: Sequence[str]


class Amount(NamedTuple):
    """An amount prints as `text` in the key. A typed number is right within `tolerance` of `value`."""

    text: str
    value: Decimal
    tolerance: Decimal = Decimal(0)
    unit: str = ""


class QuizPart(NamedTuple):
    """A quiz part is a piece of a question that a computer can mark. `table` has the figures it needs."""

    text: str
    answer: Choice | Amount
    table: Table | None


class Question(NamedTuple):
    key: str
    text: str
    answer: str
    marks: int
    # This many lines are ruled for the pupil's answer.
    lines: int
    parts: Sequence[QuizPart] = ()
    # This is the table or the chart that pupils complete.
    task: Table | Figure | None = None

    def with_longer_answer(self, *sentences: str) -> "Question":
        return self._replace(answer=" ".join((self.answer, *sentences)))

    def with_table(self, table: Table) -> "Question":
        return self._replace(task=table, marks=self.marks + len(table.rows))

    def unanswered(self) -> "Question":
        return self._replace(answer="", task=self.task and self.task.unanswered())


Block = Prose | Table | Figure | Question


def is_heading(block: Block | None) -> bool:
    return isinstance(block, Prose) and block.kind == "heading"


class Worksheet(NamedTuple):
    title: str
    key_title: str
    subtitle: str
    blocks: Sequence[Block]

    @property
    def questions(self) -> list[Question]:
        return [block for block in self.blocks if isinstance(block, Question)]

    def edition(self, pen: Pen, *, answers: bool) -> "Worksheet":
        """Return the key or the pupils' sheet, as it is printed."""
        words, marks = pen.words, sum(question.marks for question in self.questions)
        if answers:
            opening = Prose("answer", f"{words('key_note')} {words('key_marks', total=marks)}")
            return self._replace(title=self.key_title, blocks=[opening, *self.blocks])
        blanks = "   ".join(f"{words(key)} {'_' * length}" for key, length in _BLANKS.items())
        blocks = [
            block.unanswered() if isinstance(block, Question) else block
            for block in self.blocks
            if not (isinstance(block, Prose) and block.key_only)
        ]
        return self._replace(blocks=[Prose("paragraph", f"{blanks} / {marks}"), *blocks])
