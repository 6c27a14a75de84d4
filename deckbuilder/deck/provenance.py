"""This module says in words where each figure on a card came from."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from deckbuilder.core.messages import joined, message
from deckbuilder.deck.cards import RELEASE_MARK, Candidate, Check, Publication, Reference, Source, SpeciesCard
from deckbuilder.deck.checks import checks_on
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import (
    CHROMOSOMES,
    CODING_GENES,
    ENGLISH,
    FIRST_PUBLICATION,
    GENOME_SIZE,
    TRAITS,
    Item,
    is_about_genomes,
)
from deckbuilder.deck.priority import GENERATION, Priority
from deckbuilder.deck.translation import translatable, untranslated_detail


@dataclass(frozen=True)
class Figure:
    """This is one figure as `explain` shows it. `column` is the list's cell that would override it."""

    label: str
    column: str
    printed: str
    known: bool
    source: Source | None
    reference: Reference | None


def figures_of(card: SpeciesCard, deck: Deck) -> list[Figure]:
    """Return the card's figure for each of the deck's items, and then for its ranking."""
    level = deck.priority.level(card)
    printed: list[tuple[Item | Priority, str]] = [
        *((item, translatable(item.printed(card))) for item in deck.items),
        (deck.priority, deck.priority.described(level) if level else translatable(ENGLISH.unknown)),
    ]
    return [
        Figure(
            translatable(each.label_for([card]) if isinstance(each, Item) else each.label),
            each.key,
            text,
            card.knows(each.field),
            card.sources.get(each.field),
            card.references.get(each.field),
        )
        for each, text in printed
    ]


def describe_source(source: Source) -> str:
    """Return the source's name, with its origin and date in brackets."""
    origin = source.origin != "other" and message(f"sources.origin_{source.origin}")
    name, detail = translatable(source.name), joined([origin, source.date], ", ")
    return joined([name, " (", detail, ")"], "") if detail else name


def source_view(source: Source | None) -> dict[str, Any] | None:
    """Describe a source for the page. `detail` is its English note, where part of that is not translated."""
    if not source:
        return None
    return {
        "text": describe_source(source),
        "url": source.url,
        "note": source.note and translatable(source.note, message("sources.english_note")),
        "detail": untranslated_detail(source.note or ""),
    }


def candidate_view(candidate: Candidate) -> dict[str, Any]:
    """Describe a doubted value for the page. `detail` is as in `source_view`."""
    return asdict(candidate) | {
        "printed": citation(candidate.paper) if candidate.paper else translatable(candidate.printed),
        "reason": doubt_in_words(candidate.reason, candidate.column),
        "detail": untranslated_detail(candidate.reason),
        "source": source_view(candidate.source),
    }


def doubt_in_words(reason: str, column: str | None) -> str:
    """Return a reason as a message. Other languages give only the kind of the catalogue's own doubts."""
    doubted = (GENOME_SIZE, CODING_GENES, CHROMOSOMES, *TRAITS)
    kind = column if column in [item.key for item in doubted] else "date"
    return translatable(reason, message(f"checks.doubted_{kind}"))


def citation(paper: Publication) -> str:
    """Return the paper's author, title, journal, date and identifiers, as far as they are known."""
    date = paper.date and translatable(ENGLISH.date(paper.date))
    parts = (
        (paper.authors or "").rstrip("."),
        (paper.title or "").rstrip("."),
        joined([paper.journal, date], ", ") if date else (paper.journal or "").rstrip("."),
        paper.doi and f"doi:{paper.doi}",
        paper.pmid and f"PMID {paper.pmid}",
    )
    return joined(parts, ". ")


def date_candidate(publication: Publication, reason: str, source: Source | None) -> Candidate:
    """Offer a paper or a release to the teacher, with the cell that would put it on the card."""
    column, date = FIRST_PUBLICATION.key, publication.date or ""
    if publication.kind == "release":
        printed = message("sources.first_released", date=ENGLISH.date(date))
        return Candidate(column, date + RELEASE_MARK, printed, reason, source)
    cells = {"pmid": publication.pmid, "doi": publication.doi, column: date}
    column = next((name for name, cell in cells.items() if cell), column)
    return Candidate(column, cells[column] or "", str(citation(publication)), reason, source, publication)


def things_to_check(card: SpeciesCard, deck: Deck) -> list[str]:
    """Return a message for each of the card's checks, and for each gap that no check explains."""
    noted = checks_on(card)
    covered = {check.column for check in noted}
    return [
        doubt_in_words(check.message, check.column)
        if check.code == "doubted"
        else translatable(check.message)
        for check in (*noted, *(gap for gap in _gaps(card, deck) if gap.column not in covered))
    ]


def _gaps(card: SpeciesCard, deck: Deck) -> Iterator[Check]:
    # A deck of dinosaurs has the generation by default, and nobody could fill it.
    has_genomes = is_about_genomes(deck.items)
    for figure in figures_of(card, deck):
        if not figure.known and (has_genomes or figure.column != GENERATION.key):
            yield Check.of("unknown", figure.column, label=figure.label)
    if FIRST_PUBLICATION in deck.items and card.first_publication and not card.first_publication.confirmed:
        yield Check.of("paper_unconfirmed", "pmid")
    if card.chromosome_lengths_bp and not card.has_fitting_lengths:
        yield Check.of("lengths_do_not_match", "")
