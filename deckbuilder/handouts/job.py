"""This module writes a deck's handouts to files, with notes for whoever prints them."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import first_few, shortened
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import Item
from deckbuilder.deck.sharing import shareable
from deckbuilder.handouts.box import tuck_box
from deckbuilder.handouts.lesson import lesson_plan
from deckbuilder.handouts.pages import Handout, Pen
from deckbuilder.handouts.quiz import ENOUGH_QUESTIONS, quiz_files, quiz_questions
from deckbuilder.handouts.rules_sheet import rules_sheet
from deckbuilder.handouts.sources_sheet import sources_sheet
from deckbuilder.handouts.worksheet.evidence import Evidence
from deckbuilder.handouts.worksheet.levels import figures_alone, worksheet
from deckbuilder.handouts.worksheet.pdf import figure_handout, worksheet_handout
from deckbuilder.handouts.worksheet.word import worksheet_docx
from deckbuilder.history.checksums import checksum, read_listing, write_listing
from deckbuilder.history.generated import write_generated
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.pdf.inks import Press, press_for
from deckbuilder.printing.sizes import local_paper

HANDOUTS = ("box", "rules", "sources", "lesson", "worksheet", "quiz")
FOLDER = "handouts"
_MOST_NAMED = 8


class HandoutFile(NamedTuple):
    """A file's `problems` say what did not print as asked, such as a glyph. Only a PDF has `pages`."""

    path: Path
    content: bytes
    pages: int | None = None
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class HandoutsReport(NamedTuple):
    """A report's `failures` say, by handout, why it could not be made or written."""

    written: tuple[HandoutFile, ...]
    failures: dict[str, str]


def write_handouts(
    deck: Deck, settings: Settings, only: Iterable[str] = (), progress: Progress = no_progress
) -> HandoutsReport:
    """Write all the handouts, or those named. One that fails does not stop the others."""
    design = Design.from_settings(settings)
    written, failures, names = [], {}, dict.fromkeys(only) or HANDOUTS
    for done, name in enumerate(names):
        progress("Making the handouts", done, len(names))
        try:
            for made in handout_files(name, deck, settings, design):
                kept = tuple(write_generated(made.path, made.content))
                _record_checksum(made)
                written.append(made._replace(notes=made.notes + kept))
        except DeckbuilderError as error:
            failures[name] = str(error)
    return HandoutsReport(tuple(written), failures)


def _record_checksum(made: HandoutFile) -> None:
    """Note that the file is ours, if its format cannot show that. Else it would be set aside as edited."""
    if made.path.suffix not in (".pdf", ".docx"):
        listing = made.path.with_name(".handouts.sha256")
        others = {(digest, name) for digest, name in read_listing(listing) if name != made.path.name}
        write_listing(listing, others | {(checksum(made.content), made.path.name)})


def handout_files(
    name: str, deck: Deck, settings: Settings, design: Design | None = None
) -> list[HandoutFile]:
    """Return one handout's files, not yet written. The worksheet comes with its key, plot and tree."""
    design, paper = design or Design.from_settings(settings), settings.paper or local_paper()
    deck = shareable(deck, settings.show_author)
    folder, code, pen = settings.out_folder / FOLDER, design.language.code, Pen(design)
    # One level's sheets must not replace another's. The quiz is imported once, and its names are fixed.
    level = "" if settings.level == Settings.level else f"-{settings.level}"

    def pdf(
        stem: str, handout: Handout, notes: Iterable[str] = (), press: Press | None = None
    ) -> HandoutFile:
        path, content, problems = folder / f"{stem}.pdf", handout.pdf(code, press), tuple(handout.problems)
        return HandoutFile(path, content, len(handout.pages), problems, tuple(filter(None, notes)))

    match name:
        case "box":
            bleed, press = settings.bleed_mm or 0, press_for(settings)
            notes = (message("handouts.bleed", bleed=bleed) if bleed else "", press.note if press else "")
            return [pdf(name, tuck_box(deck, design, paper, settings.thickness_mm, bleed), notes, press)]
        case "rules":
            return [pdf(name, rules_sheet(deck, design, paper))]
        case "sources":
            return [pdf(name, sources_sheet(deck, design, paper))]
        case "lesson":
            return [pdf(name + level, lesson_plan(deck, design, paper, settings.level))]
        case "worksheet":
            data = Evidence(deck, pen, settings.level)
            sheet, doubts = worksheet(data, paper), _flagged_note(data)
            pdfs, others = [], []
            for stem, answers in ((name + level, False), (f"answer-key{level}", True)):
                edition = sheet.edition(pen, answers=answers)
                pdfs.append(pdf(stem, worksheet_handout(edition, pen, paper), () if answers else doubts))
                others.append(HandoutFile(folder / f"{stem}.docx", worksheet_docx(edition, pen, paper)))
            for stem, blocks in figures_alone(deck, pen := Pen(design)):
                figure = figure_handout(blocks, pen, sheet.subtitle)
                others += pdf(stem, figure), HandoutFile(folder / f"{stem}.png", figure.png())
            return pdfs + others
        case "quiz":
            questions = quiz_questions(data := Evidence(deck, pen, settings.level))
            ages = design.language.text("lesson", f"level_{settings.level}")
            qti, moodle = quiz_files(questions, f"{design.language.deck_title(deck.title)} · {ages}", pen)
            is_short = len(questions) < ENOUGH_QUESTIONS
            length = message("handouts.short_quiz" if is_short else "handouts.quiz", count=len(questions))
            return [
                HandoutFile(folder / "quiz-qti.zip", qti),
                HandoutFile(folder / "quiz-moodle.xml", moodle, notes=(length, *_flagged_note(data))),
            ]
    raise DeckbuilderError(message("handouts.unknown", name=name, choices=HANDOUTS))


def _flagged_note(data: Evidence) -> tuple[str, ...]:
    ranking = data.pen.language.priority_label(data.deck.priority)
    doubts = [
        f"{shortened(card.name)} ({data.pen.language.item_label(c) if isinstance(c, Item) else ranking})"
        for card in data.cards
        for c in data.doubted[card.id]
    ]
    named = first_few(doubts, _MOST_NAMED)
    return (message("handouts.flagged", count=len(doubts), figures=named),) if doubts else ()
