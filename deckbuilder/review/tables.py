"""This module turns a review into rows, for the lecturer's workbook and for programs."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from deckbuilder.core.messages import joined, message
from deckbuilder.deck.provenance import describe_source
from deckbuilder.languages.language import Language, load_language
from deckbuilder.lists.editing.writing import Value
from deckbuilder.review.hand_ins import HandIn
from deckbuilder.review.mark_book import NAME, SPECIES, MarkBook
from deckbuilder.review.marking import VERDICTS, Mark
from deckbuilder.review.students import COMMENT, MARK, NUMBER, OUT_OF, Student


def reviewed_rows(students: Sequence[Student], language: Language | None = None) -> list[dict[str, Any]]:
    """Return the rows for the page, or in English as `review --json` prints them."""
    language = language or load_language()
    return [
        {
            "row": each.row_number,
            "where": each.where,
            "author": each.author,
            "species": each.species,
            "findings": [
                *(_finding("species", each.species, text) for text in each.problems),
                *(_mark_finding(mark, language) for mark in each.marked("look_again")),
            ],
            "figures": [_figure(mark, language) for mark in each.marks],
            "code": student.code,
            **{name.lstrip("#"): student.cells[name] for name in (MARK, OUT_OF, COMMENT)},
            "ever_typed": {name.lstrip("#"): student.ever_typed.get(name, []) for name in (MARK, COMMENT)},
        }
        for student in students
        for each in student.hand_ins
    ]


def workbook_rows(students: Sequence[Student], language: Language, book: MarkBook) -> list[dict[str, Value]]:
    """Return a row for each student, and register it in the book."""
    words = partial(language.text, "review")
    names = {"author": NAME, "species": SPECIES, "mark": MARK, "out_of": OUT_OF, "your_comment": COMMENT}
    headings = {name: words(key) for key, name in names.items()}
    identifying = dict.fromkeys(heading for student in students for heading in student.identity)
    added = dict.fromkeys(name for student in students for name in student.cells if name not in headings)
    details = [_details(student.hand_ins, language) for student in students]
    ours = dict.fromkeys((*identifying, *(heading for row in details for heading in row), words("code")), "")
    for name in added:
        headings[name] = f"{name} (2)" if name in ours or name in headings.values() else name
    columns = ours | {heading: name for name, heading in headings.items()}
    rows = []
    for student, detail in zip(students, details, strict=True):
        book.register(student, columns)
        row: dict[str, Value] = {headings[NAME]: student.name}
        row |= {heading: student.identity.get(heading) for heading in identifying if not columns[heading]}
        row[headings[SPECIES]] = student.species
        for name in (MARK, OUT_OF, COMMENT, *added):
            row[headings[name]] = _as_value(student.cells.get(name, ""))
        rows.append(row | detail | {words("code"): student.code})
    return rows


def _as_value(text: str) -> Value:
    """Return a number as a number, which a gradebook can add up."""
    if not NUMBER.fullmatch(text):
        return text
    return int(text) if text.isdigit() else text if "," in text else Decimal(text)


def _details(hand_ins: Sequence[HandIn], language: Language) -> dict[str, Value]:
    """Return one student's counts, findings and figures. Several cards share each cell."""
    words, texts = partial(language.text, "review"), defaultdict(list)
    for each in hand_ins:
        advice = [f"{mark.label(language)}: {mark.advice(language)}" for mark in each.marked("look_again")]
        texts[words("comments")].append(" ".join((*each.problems, *advice)))
        texts[words("row")].append(each.where)
        for mark in each.marks:
            label = mark.label(language)
            texts[label].append(words(mark.verdict))
            texts[words("given_column", item=label)].append(mark.typed or mark.given_text(language))
            texts[words("reference_column", item=label)].append(mark.reference_text(language))
    counts = {words(verdict): sum(len(each.marked(verdict)) for each in hand_ins) for verdict in VERDICTS}
    return {**counts, **{heading: "; ".join(each) if any(each) else "" for heading, each in texts.items()}}


def _finding(
    column: str, given: str, message: str, reference: str | None = None, slip: str | None = None
) -> dict[str, str | None]:
    return {"column": column, "given": given, "reference": reference, "message": message, "slip": slip}


def _mark_finding(mark: Mark, language: Language) -> dict[str, str | None]:
    given, reference = mark.typed or mark.given_text(language), mark.reference_text(language)
    advice = joined(
        [reference and message("downloads.reference_has", value=reference), mark.advice(language)]
    )
    return _finding(mark.subject.key, given, advice, reference or None, mark.slip)


def _figure(mark: Mark, language: Language) -> dict[str, str | None]:
    return {
        "column": mark.subject.key,
        "label": mark.label(language),
        "verdict": mark.verdict,
        "given": mark.typed or mark.given_text(language) or None,
        "reference": mark.reference_text(language) or None,
        "source": describe_source(mark.source) if mark.source else None,
    }
