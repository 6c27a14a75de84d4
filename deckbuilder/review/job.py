"""This module reviews a class's lists, and makes the files that report the marks."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from deckbuilder.authoring.build import build_deck
from deckbuilder.authoring.list_choice import list_shape
from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import Settings
from deckbuilder.history.generated import sealed, write_generated
from deckbuilder.lists.editing.class_answers import stored_identities
from deckbuilder.lists.editing.writing import table_bytes
from deckbuilder.lists.reading import read_answers
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.pdf import fonts
from deckbuilder.printing.sizes import local_paper
from deckbuilder.review.hand_ins import hand_ins
from deckbuilder.review.mark_book import FOLDER, WORKBOOK, open_mark_book
from deckbuilder.review.slips import feedback_slips
from deckbuilder.review.students import Student, students_of
from deckbuilder.review.tables import workbook_rows


@dataclass(frozen=True)
class Review:
    students: list[Student]
    workbook: Path
    slips: Path
    contents: dict[Path, bytes]
    notices: tuple[str, ...]


def review_lists(settings: Settings, names: Sequence[str] = (), progress: Progress = no_progress) -> Review:
    """Write the workbook and the slips, and leave the deck alone."""
    review = make_review(settings, names, progress)
    kept = [note for path, content in review.contents.items() for note in write_generated(path, content)]
    return replace(review, notices=(*review.notices, *kept))


def make_review(settings: Settings, names: Sequence[str], progress: Progress) -> Review:
    """Return the review with its files' contents. Only the mark book is written."""
    design, folder = Design.from_settings(settings), settings.out_folder / FOLDER
    workbook, slips = folder / WORKBOOK, folder / "slips.pdf"
    with TemporaryDirectory() as pictures:
        as_typed = replace(settings, figures="typed", pictures="pictograms")
        report = build_deck(as_typed, names, progress=progress, review_folder=Path(pictures))
        answers = read_answers(report.list_paths, list_shape(settings))[1] if report.list_paths else []
        students = students_of(hand_ins(report, answers), stored_identities(settings.folder))
        notices = [*report.notices, *([] if report.list_paths else [message("review.no_answers")])]
        if any(each.lacks_identity for each in students):
            notices.append(message("review.no_identities"))
        with open_mark_book(settings.out_folder) as book:
            # A missing or damaged workbook has nothing to read, and a damaged one is never written over.
            with suppress(DeckbuilderError):
                notices += book.take(files.read_bytes(workbook, limits.LIST_BYTES), workbook) or []
            notices += book.fill(students)
            rows = workbook_rows(students, design.language, book)
        with fonts.LOCK:
            handout = feedback_slips(students, report.deck, design, settings.paper or local_paper())
            contents = {slips: handout.pdf(design.language.code)}
    contents[workbook] = sealed(table_bytes(workbook, rows))
    return Review(students, workbook, slips, contents, (*notices, *handout.problems))
