"""This module turns a review into rows, for the lecturer's workbook and for programs."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from deckbuilder.core.messages import joined, message
from deckbuilder.deck.provenance import describe_source
from deckbuilder.languages.language import Language, load_language
from deckbuilder.lists.editing.writing import Value
from deckbuilder.review.hand_ins import HandIn
from deckbuilder.review.marking import Mark, Verdict

VERDICTS: tuple[Verdict, ...] = ("look_again", "agrees", "cannot_tell", "empty")


def reviewed_rows(hand_ins: Sequence[HandIn], language: Language | None = None) -> list[dict[str, Any]]:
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
        }
        for each in hand_ins
    ]


def workbook_rows(hand_ins: Sequence[HandIn], language: Language) -> list[dict[str, Value]]:
    words = partial(language.text, "review")
    rows = []
    for each in hand_ins:
        advice = [f"{mark.label(language)}: {mark.advice(language)}" for mark in each.marked("look_again")]
        row: dict[str, Value] = {words("author"): each.author, words("species"): each.species}
        row |= {words(verdict): len(each.marked(verdict)) for verdict in VERDICTS}
        row[words("comments")] = " ".join((*each.problems, *advice))
        for mark in each.marks:
            label = mark.label(language)
            row[label] = words(mark.verdict)
            row[words("given_column", item=label)] = mark.typed or mark.given_text(language)
            row[words("reference_column", item=label)] = mark.reference_text(language)
        rows.append(row | {words("row"): each.where})
    return rows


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
