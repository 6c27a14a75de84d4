"""This module prints a deck to a PDF, and words the advice for whoever prints it."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import BinaryIO

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.parallel import parallel_map
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import shortened
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.lookup import find_card
from deckbuilder.history.generated import replacing_generated
from deckbuilder.languages.coverage import english_notes
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.extra_faces import credits_faces, rules_faces
from deckbuilder.printing.faces import card_face
from deckbuilder.printing.paper.imposition import Imposition, impose
from deckbuilder.printing.paper.sheets import RULER_LENGTH, sheet_pages
from deckbuilder.printing.pdf.inks import press_for
from deckbuilder.printing.pdf.painter import PaintedPage, Painter
from deckbuilder.printing.pdf.pdf_file import PdfFile
from deckbuilder.printing.shapes import Face
from deckbuilder.printing.sizes import BLEED, local_paper

FILE_NAME = "deck.pdf"
REPRINT_NAME = "reprint.pdf"
MOST_SETS = 60
MOST_CARDS = 25_000


@dataclass(frozen=True)
class PrintReport:
    """A report has `problems` and `names` by card id. The rules, credits and back have ids too."""

    path: Path
    cards: int
    sheets: int
    pages: int
    problems: dict[str, list[str]]
    names: dict[str, str]
    advice: tuple[str, ...]


def sets_for_class(pupils: int, group_size: int) -> int:
    """Return enough decks that no group is larger than asked."""
    return -(-pupils // group_size)


def print_deck(
    deck: Deck,
    settings: Settings,
    *,
    only: Sequence[str] = (),
    sets: int = 1,
    progress: Progress = no_progress,
    stream: BinaryIO | None = None,
) -> PrintReport:
    """Write the PDF, to the stream if given. `only` names cards to reprint, and `sets` makes a class set."""
    design, paper = Design.from_settings(settings), settings.paper or local_paper()
    offset = (settings.offset_x_mm, settings.offset_y_mm)
    bleed, press = BLEED if settings.bleed_mm is None else settings.bleed_mm, press_for(settings)
    plan = impose(design.size, paper, settings.layout, settings.backs, offset, bleed)
    indexes, extras = _choose(deck, design, only)
    chosen: list[int | Face] = [*indexes, *extras]
    cards, per_sheet = len(chosen), len(plan.fronts)
    _require_printable(sets, cards)
    # Every deck of a class set has its own number, and starts a new sheet.
    backs = {n: back_face(deck.title, design, n) for n in (range(1, sets + 1) if sets > 1 else [None])}
    starts = list(enumerate(product(backs, range(0, cards, per_sheet)), 1))
    sheets, painter = len(starts), Painter(press)
    faces_with_problems: dict[str, Face] = {}

    def paint_sheet(start: tuple[int, tuple[int | None, int]]) -> tuple[list[PaintedPage], list[Face]]:
        """Return a sheet's pages, and its faces that have problems, without their shapes."""
        number, (set_number, first) = start
        fronts = [
            card if isinstance(card, Face) else card_face(deck, card, design, set_number)
            for card in chosen[first : first + per_sheet]
        ]
        caption = design.language.text("sheet", "number", number=number, total=sheets)
        pages = sheet_pages(plan, design, settings.bleed_mm, fronts, backs[set_number], caption)
        faces = [*fronts, backs[set_number]] if plan.backs else fronts
        return list(map(painter.paint, pages)), [replace(face, shapes=[]) for face in faces if face.problems]

    def pages() -> Iterator[PaintedPage]:
        for number, (painted, faces) in enumerate(parallel_map(paint_sheet, starts), 1):
            if sheets > 20:
                progress(message("printing.drawing"), number, sheets)
            for face in faces:
                faces_with_problems.setdefault(face.id, face).report(*face.problems)
            yield from painted

    path, kept = settings.out_folder / (REPRINT_NAME if only else FILE_NAME), list[str]()
    with nullcontext(stream) if stream else replacing_generated(path, kept, durable=False) as target:
        PdfFile(target, design.language.deck_title(deck.title), design.language.code, press).write(pages())
    advice = [
        *kept,
        *english_notes(design.language, (deck.cards[index] for index in indexes)),
        *_advice(plan, design, settings, paper, sheets),
    ]
    if press or plan.layout == "single":
        advice.append(press.note if press else message("printing.rgb"))
    return PrintReport(
        path,
        cards * sets,
        sheets,
        sheets * (2 if plan.backs and not plan.fold else 1),
        {id: face.problems for id, face in faces_with_problems.items()},
        {id: shortened(face.name) for id, face in faces_with_problems.items()},
        tuple(advice),
    )


def _choose(deck: Deck, design: Design, only: Sequence[str]) -> tuple[list[int], list[Face]]:
    """Return the positions of the cards to print, and the rules and credits cards to follow them."""
    extras = {"rules": rules_faces(design, deck), "credits": credits_faces(deck, design)}
    if not only:
        return list(range(len(deck.cards))), [*extras["rules"], *extras["credits"]]
    positions = {card.id: index for index, card in enumerate(deck.cards)}
    indexes, faces = [], []
    for text in (name for given in only for name in _names_in(given, deck)):
        if text.lower() in extras and text not in positions:
            faces += extras[text.lower()]
        else:
            indexes.append(positions[find_card(deck, text).id])
    return indexes, faces


def _names_in(text: str, deck: Deck) -> list[str]:
    """Split the text into card names at its commas, unless the whole of it is one name."""
    whole = text.strip().casefold()
    if any(whole in (card.name.casefold(), card.id.casefold()) for card in deck.cards):
        return [text]
    return [name.strip() for name in text.split(",") if name.strip()] or [text]


def _require_printable(sets: int, cards: int) -> None:
    if not 1 <= sets <= MOST_SETS:
        raise DeckbuilderError(message("printing.too_many_sets", limit=MOST_SETS, sets=sets))
    if sets > 1 and sets * cards > MOST_CARDS:
        raise DeckbuilderError(message("printing.too_many_cards", limit=MOST_CARDS))


def _advice(plan: Imposition, design: Design, settings: Settings, paper: str, sheets: int) -> Iterator[str]:
    if plan.layout == "single":
        yield message("printing.shop_with_backs" if plan.backs else "printing.shop_fronts_only")
        yield message("printing.trim", size=str(design.size), bleed=plan.fronts[0].box.x)
        return
    if settings.bleed_mm:
        yield message("printing.outer_bleed")
    orientation = "printing.landscape" if plan.page.width > plan.page.height else "printing.portrait"
    yield message(orientation, sheets=message("counts.sheet", count=sheets), paper=paper.capitalize())
    duplex = plan.backs and not plan.fold
    yield message(f"printing.flip_{settings.backs}" if duplex else "printing.one_side")
    cutting = message("printing.fold" if plan.fold else "printing.cut")
    yield joined([message("printing.ruler", length=RULER_LENGTH), cutting])
    if duplex and (settings.offset_x_mm or settings.offset_y_mm):
        yield message("printing.backs_moved", right=settings.offset_x_mm, down=settings.offset_y_mm)
    elif duplex:
        yield message("printing.backs_may_miss")
