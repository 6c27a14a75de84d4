"""This module writes a deck's handouts to files, with notes for whoever prints them."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import counted, shortened
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.sharing import shareable
from deckbuilder.handouts.box import tuck_box
from deckbuilder.handouts.lesson import lesson_plan
from deckbuilder.handouts.pages import Handout, Pen
from deckbuilder.handouts.rules_sheet import rules_sheet
from deckbuilder.handouts.sources_sheet import sources_sheet
from deckbuilder.handouts.worksheet.evidence import flagged
from deckbuilder.handouts.worksheet.levels import worksheet
from deckbuilder.handouts.worksheet.pdf import worksheet_handout
from deckbuilder.handouts.worksheet.word import worksheet_docx
from deckbuilder.history.generated import write_generated
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.pdf.inks import Press, press_for
from deckbuilder.printing.sizes import local_paper

HANDOUTS = ("box", "rules", "sources", "lesson", "worksheet")
FOLDER = "handouts"
_MOST_NAMED = 8
_BLEED_NOTE = "For a print shop: page 1 is the artwork, with {:g} mm of bleed, and page 2 is its die line."


class HandoutFile(NamedTuple):
    """A file's `problems` say what did not print as asked, such as a glyph. A .docx has no `pages`."""

    path: Path
    content: bytes
    pages: int | None
    problems: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class HandoutsReport(NamedTuple):
    """A report's `failures` say, by handout, why it could not be made or written."""

    written: tuple[HandoutFile, ...]
    failures: dict[str, str]


def write_handouts(deck: Deck, settings: Settings, only: Iterable[str] = ()) -> HandoutsReport:
    """Write all the handouts, or those named. One that fails does not stop the others."""
    design = Design.from_settings(settings)
    written, failures = [], {}
    for name in dict.fromkeys(only) or HANDOUTS:
        try:
            for made in handout_files(name, deck, settings, design):
                kept = tuple(write_generated(made.path, made.content))
                written.append(made._replace(notes=made.notes + kept))
        except DeckbuilderError as error:
            failures[name] = str(error)
    return HandoutsReport(tuple(written), failures)


def handout_files(
    name: str, deck: Deck, settings: Settings, design: Design | None = None
) -> list[HandoutFile]:
    """Return one handout's files, not yet written. The worksheet has a key, and both come as .docx too."""
    design, paper = design or Design.from_settings(settings), settings.paper or local_paper()
    deck = shareable(deck, settings.show_author)
    folder, code = settings.out_folder / FOLDER, design.language.code
    # One level's files must not replace another's.
    level = "" if settings.level == Settings.level else f"-{settings.level}"

    def pdf(
        stem: str, handout: Handout, notes: Iterable[str] = (), press: Press | None = None
    ) -> HandoutFile:
        content, pages = handout.pdf(code, press), len(handout.pages)
        return HandoutFile(folder / f"{stem}.pdf", content, pages, tuple(handout.problems), tuple(notes))

    match name:
        case "box":
            bleed, press = settings.bleed_mm or 0, press_for(settings)
            notes = filter(None, (_BLEED_NOTE.format(bleed) if bleed else "", press.note if press else ""))
            return [pdf(name, tuck_box(deck, design, paper, settings.thickness_mm, bleed), notes, press)]
        case "rules":
            return [pdf(name, rules_sheet(deck, design, paper))]
        case "sources":
            return [pdf(name, sources_sheet(deck, design, paper))]
        case "lesson":
            return [pdf(name + level, lesson_plan(deck, design, paper, settings.level))]
        case "worksheet":
            pen = Pen(design)
            sheet = worksheet(deck, pen, settings.level, paper)
            pdfs, documents = [], []
            for stem, answers in ((name + level, False), (f"answer-key{level}", True)):
                edition = sheet.edition(pen, answers=answers)
                pdfs.append(
                    pdf(stem, worksheet_handout(edition, pen, paper), () if answers else _flagged_note(deck))
                )
                documents.append(
                    HandoutFile(folder / f"{stem}.docx", worksheet_docx(edition, pen, paper), None)
                )
            return pdfs + documents
    raise DeckbuilderError(f'There is no handout "{name}". Choose from: {", ".join(HANDOUTS)}.')


def _flagged_note(deck: Deck) -> Iterator[str]:
    doubts = [
        f"{shortened(card.name)} ({each.label})" for card in deck.species for each in flagged(card, deck)
    ]
    if doubts:
        more = f" and {len(doubts) - _MOST_NAMED} more" * (len(doubts) > _MOST_NAMED)
        yield (
            f"The questions leave out {counted(len(doubts), 'figure')} that fetch flagged to check: "
            f"{', '.join(doubts[:_MOST_NAMED])}{more}. To see why: deckbuilder explain NAME"
        )
