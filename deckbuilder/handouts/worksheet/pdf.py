"""This module lays the worksheet or its key out as pages."""

from collections.abc import Sequence
from itertools import takewhile

from deckbuilder.handouts.pages import MARGIN, Booklet, Handout, Pen, badge_indent, line_pitch
from deckbuilder.handouts.worksheet.blocks import Block, Figure, Prose, Question, Table, Worksheet, is_heading
from deckbuilder.printing.card.fitting import Style
from deckbuilder.printing.shapes import Box, Group, Page, Rect

# These leave room for handwriting.
_LINE = 7.5
GRID_ROW = 6.5
_TABLE_ROW = 4.7
_HEADER_ROW = 8
_MARKS_WIDTH = 8


def worksheet_handout(sheet: Worksheet, pen: Pen, paper: str) -> Handout:
    booklet = Booklet(pen, paper, sheet.title, sheet.subtitle)
    booklet.y += 3

    def keep_together(blocks: Sequence[Block]) -> None:
        trial = booklet.trial()
        for block in blocks:
            _add_block(trial, block, sheet.questions)
        booklet.keep(trial.y - booklet.y)

    for place, block in enumerate(sheet.blocks):
        if is_heading(block):
            section = [block, *takewhile(lambda each: not is_heading(each), sheet.blocks[place + 1 :])]
            # So that nobody has to turn the page between a figure and its questions.
            if any(isinstance(each, Figure) for each in section):
                keep_together(section)
            keep_together(section[:2])
        elif isinstance(block, Question):
            keep_together([block])
        _add_block(booklet, block, sheet.questions)
    return booklet.finish(f"{sheet.title} · {pen.picture_credit()}")


def figure_handout(blocks: Sequence[Block], pen: Pen, title: str) -> Handout:
    """Return a figure with its heading and notes, on a page that is only as long as they are."""
    booklet = Booklet(pen, "a4", "", "").trial()
    booklet.y = MARGIN
    for block in blocks:
        _add_block(booklet, block)
    page = Page(booklet.size._replace(height=booklet.y + MARGIN), booklet.pages[0].shapes)
    return Handout(title, [page], pen.problems)


def prose_styles(pen: Pen) -> dict[str, Style]:
    return {
        "paragraph": pen.style(size=9.5),
        "note": pen.style(size=8, colour="muted"),
        "answer": pen.style("italic", 9.5, "clade-dark" if pen.saves_ink else "event"),
    }


def _add_block(booklet: Booklet, block: Block, questions: Sequence[Question] = ()) -> None:
    match block:
        case Prose("heading", text):
            booklet.heading(text)
        case Prose(kind, text):
            booklet.text(text, prose_styles(booklet.pen)[kind], after=1.5)
        case Table():
            _add_table(booklet, block)
        case Figure(drawing):
            box = booklet.take(drawing.size.height + 1).aligned(drawing.size.width, "centre")
            booklet.add(Group(drawing.shapes, box.x, box.y))
        case Question():
            _add_question(booklet, block, questions.index(block) + 1)


def _add_table(booklet: Booklet, table: Table) -> None:
    pen = booklet.pen
    for number, texts in enumerate((table.header, *table.rows)):
        height = _HEADER_ROW if not number else _TABLE_ROW if table.cards else GRID_ROW
        row = booklet.take(height * pen.zoom)
        for column, (text, share) in enumerate(zip(texts, table.shares, strict=True)):
            cell, row = row._replace(width=share * booklet.width), row.trimmed(left=share * booklet.width)
            style = pen.style(size=8.5) if column < table.given else prose_styles(pen)["answer"]
            style = style if number else pen.style("bold", 8, "clade-dark")
            booklet.add(Rect(cell, None if number else pen.tint, pen.faint, 0.15))
            if table.cards and number and not column:
                booklet.add(*pen.species(table.cards[number - 1], 8.5, cell.inset(1, 0)))
            else:
                booklet.add(*pen.fitted(text, style, cell.inset(1.5, 0), "right" if column else "left"))
    booklet.y += 2


def _add_question(booklet: Booklet, question: Question, number: int) -> None:
    pen, body = booklet.pen, booklet.pen.style()
    booklet.y += 1.5
    line = Box(booklet.left, booklet.y, booklet.width, line_pitch(body))
    booklet.add(*pen.fitted(f"[{question.marks}]", pen.style("medium", 9, "muted"), line, "right"))
    booklet.badged(str(number), question.text, body, spare=_MARKS_WIDTH)
    if question.task:
        _add_block(booklet, question.task)
    # An answer takes at least the room of its lines, so that the pupils' sheet is no longer than the key.
    end = booklet.y + question.lines * _LINE
    booklet.text(question.answer, prose_styles(pen)["answer"], badge_indent(body))
    for _ in range(0 if question.answer else question.lines):
        booklet.rule(_LINE, badge_indent(body))
    booklet.y = max(booklet.y, end) + 2.5
