"""Each student gets a feedback slip with their card, and beside it how each figure compares."""

from collections.abc import Sequence
from functools import partial

from deckbuilder.core.messages import message
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.priority import GENERATION
from deckbuilder.handouts.pages import Booklet, Handout, on_one_page, page_size
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.extra_faces import picture_credit
from deckbuilder.printing.card.fitting import place
from deckbuilder.printing.faces import card_face
from deckbuilder.printing.shapes import Box, Group, Lines, Page
from deckbuilder.review.hand_ins import HandIn
from deckbuilder.review.marking import VERDICTS, Mark
from deckbuilder.review.students import COMMENT, MARK, NUMBER, OUT_OF, Student

_SLIPS_A_PAGE = 2
_CARD_WIDTH = 58
_TEXT_INDENT = _CARD_WIDTH + 6
_VERDICT_COLOURS = {"look_again": "#b3460f", "agrees": "#1e7042"}


def feedback_slips(students: Sequence[Student], deck: Deck, design: Design, paper: str) -> Handout:
    slips = [_slip(each, student, deck, design, paper) for student in students for each in student.hand_ins]
    pages: list[Page] = []
    for number, half in enumerate(page for slip in slips for page in slip.pages):
        width, height = half.size
        if not (slot := number % _SLIPS_A_PAGE):
            cut = Lines([((5, height), (width - 5, height))], "#999999", 0.2, dash=1.5)
            pages.append(Page(page_size(paper), [cut], half.scale))
        pages[-1].shapes.append(Group(half.shapes, 0, slot * height))
    problems: list[str] = [
        message("downloads.slip_problem", name=slip.title, problem=problem)
        for slip in slips
        for problem in slip.pen.problems
    ]
    return Handout(design.language.text("review", "title"), pages, problems)


def _slip(hand_in: HandIn, student: Student, deck: Deck, design: Design, paper: str) -> Booklet:
    words = partial(design.language.text, "review")
    face = hand_in.card and card_face(deck, deck.cards.index(hand_in.card), design)
    score, out_of = student.cells[MARK], student.cells[OUT_OF]
    # A mark such as "B+" or "7/10" is out of nothing more.
    key = "mark_out_of" if NUMBER.fullmatch(score) and out_of != "0" else "mark_alone"
    if NUMBER.fullmatch(score):
        score = score.replace(".", design.language.notation.decimal)

    def fill(booklet: Booklet, size: float) -> None:
        pen = booklet.pen
        if face:
            booklet.add(pen.card(face, Box(booklet.left, booklet.y, _CARD_WIDTH, booklet.room)))
        # A student with several cards has one mark, on the first slip.
        if hand_in is student.hand_ins[0]:
            if score:
                booklet.text(
                    words(key, mark=score, total=out_of), pen.style("bold", size + 3), _TEXT_INDENT, 1.5
                )
            for line in student.cells[COMMENT].splitlines():
                booklet.text(line, pen.style(size=size + 1), _TEXT_INDENT, after=size * 0.2)
        if not hand_in.is_identified:
            booklet.text(words("not_identified", species=hand_in.species), pen.style(size=size), _TEXT_INDENT)
        for verdict in filter(hand_in.marked, VERDICTS):
            colour = _VERDICT_COLOURS.get(verdict, "muted")
            booklet.text(words(verdict), pen.style("bold", size + 2, colour), _TEXT_INDENT)
            if verdict == "cannot_tell":
                booklet.text(words("no_reference"), pen.style(size=size - 1, colour="muted"), _TEXT_INDENT)
            for mark in hand_in.marked(verdict):
                _add_mark(booklet, mark, size)
            booklet.y += size * 0.25
        if hand_in.card:
            booklet.text(
                picture_credit(hand_in.card, design), pen.style(size=6.5, colour="muted"), _TEXT_INDENT
            )

    subtitle = words("subtitle", species=hand_in.species)
    slip = on_one_page(design, paper, hand_in.author or hand_in.where, subtitle, fill, _SLIPS_A_PAGE)
    # A long comment runs on to another half page, which must not be handed to the next student.
    for page in slip.pages[1:]:
        style, box = slip.pen.style("bold", 12), Box(slip.left, slip.area.y, _CARD_WIDTH, 20)
        page.shapes.extend(place(slip.pen.lines(slip.title, style, _CARD_WIDTH), style.size, style, box))
    if len(slip.pages) > 1:
        slip.pen.problems[-1] = message("review.long_slip")
    return slip


def _add_mark(booklet: Booklet, mark: Mark, size: float) -> None:
    pen, language = booklet.pen, booklet.pen.language
    given, reference = mark.given_text(language), mark.reference_text(language)
    values = {"item": mark.label(language), "given": given, "reference": reference}
    key = "both" if given and reference else "given" if given else "reference" if reference else None
    line = language.text("review", f"line_{key}", **values) if key else values["item"]
    booklet.y += size * 0.1
    booklet.text(line, pen.style("bold" if mark.slip else "regular", size), _TEXT_INDENT)
    booklet.text(mark.advice(language), pen.style(size=size), _TEXT_INDENT)
    source = mark.source
    # A generation's source is an English sentence, where the others are names.
    is_foreign = mark.subject == GENERATION and not language.is_english
    if where := source and ". ".join(filter(None, (None if is_foreign else source.name, source.url))):
        note = language.text("review", "source", source=where)
        booklet.text(note, pen.style(size=size - 2.5, colour="muted"), _TEXT_INDENT)
