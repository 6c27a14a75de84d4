"""This module marks each figure that a student typed against the reference's."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, get_args

from deckbuilder.authoring.fetching.drafts import PAPER, cell
from deckbuilder.deck.cards import Publication, Source, SpeciesCard
from deckbuilder.deck.checks import is_settled
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.discrepancies import Slip, likely_slip
from deckbuilder.deck.items import CHROMOSOMES, FIRST_PUBLICATION, GENOME_SIZE, Item
from deckbuilder.deck.priority import GENERATION, Priority
from deckbuilder.languages.language import Language
from deckbuilder.lists.rows import Row
from deckbuilder.lists.values.cells import CellError
from deckbuilder.lists.values.numbers import MEGABASE, parse_size, says_diploid

Verdict = Literal["look_again", "agrees", "cannot_tell", "empty"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)

# Assemblies and annotations of one species differ by about this much.
TOLERANCE = 0.05


@dataclass(frozen=True)
class Mark:
    """A mark compares two figures. `given` and `reference` are cards that hold them, where each is known."""

    subject: Item | Priority
    verdict: Verdict
    # This is the cell as it was typed.
    typed: str
    given: SpeciesCard | None = None
    reference: SpeciesCard | None = None
    slip: Slip | Literal["unread", "differs"] | None = None

    @property
    def source(self) -> Source | None:
        return self.reference.sources.get(self.subject.field) if self.reference else None

    def label(self, language: Language) -> str:
        if isinstance(self.subject, Item):
            return language.item_label(self.subject, filter(None, [self.given]))
        return language.text("review", "generation") if self.subject == GENERATION else self.subject.label

    def given_text(self, language: Language) -> str:
        return self._printed(self.given, language) or self.typed

    def reference_text(self, language: Language) -> str:
        return self._printed(self.reference, language)

    def advice(self, language: Language) -> str:
        """Return what to look at again, which is nothing for a figure with no slip."""
        key = "other_generation" if (self.subject, self.slip) == (GENERATION, "differs") else self.slip
        return language.text("review", key) if key else ""

    def _printed(self, card: SpeciesCard | None, language: Language) -> str:
        if card and isinstance(self.subject, Item):
            return self.subject.printed(card, language.notation)
        return self.subject.printed(card) if card else ""


def marks_for(
    row: Row, card: SpeciesCard | None, reference: SpeciesCard | None, deck: Deck
) -> tuple[Mark, ...]:
    """Return the row's marks. `card` is the one that the row made, and dates a paper named by its id."""
    subjects: tuple[Item | Priority, ...] = (*deck.items, deck.priority)
    return tuple(_mark(each, row, _given_figure(each, row, card), reference) for each in subjects)


def _given_figure(subject: Item | Priority, row: Row, card: SpeciesCard | None) -> SpeciesCard | None:
    value = cell(row, subject.field)
    if subject.field == PAPER:
        named = card.first_publication if card and (row.pmid or row.doi) else None
        value = Publication(value, kind="release" if row.is_release else "paper") if value else named
    given = SpeciesCard("", "").having(subject.field, value)
    return given if given.knows(subject.field) else None


def _mark(
    subject: Item | Priority, row: Row, given: SpeciesCard | None, reference: SpeciesCard | None
) -> Mark:
    # Sound sources differ widely on a mass or a lifespan, so the catalogue's is no answer to mark by.
    is_fetched = subject.is_about_genome if isinstance(subject, Item) else subject == GENERATION
    if reference and not (is_fetched and is_settled(reference, subject.field, subject.key)):
        reference = None
    mark = Mark(subject, "cannot_tell", row.typed.get(subject.key, ""), given, reference)
    if not given and subject.key in row.unread:
        return replace(mark, verdict="look_again", slip=_slip_in_unread(subject, mark.typed))
    if not given:
        return replace(mark, verdict="empty")
    if not reference:
        return mark
    if _agrees(subject, given, reference):
        return replace(mark, verdict="agrees")
    slip = likely_slip(subject, given, reference) if isinstance(subject, Item) else None
    return replace(mark, verdict="look_again", slip=slip or "differs")


def _slip_in_unread(subject: Item | Priority, typed: str) -> Slip | Literal["unread"]:
    """Name the slip in a cell that the reader refused, such as one that says 2n or gives bases for Mb."""
    if subject == CHROMOSOMES and says_diploid(typed):
        return "diploid_count"
    with suppress(CellError):
        if subject == GENOME_SIZE and parse_size(typed, column_unit=1) > MEGABASE:
            return "wrong_unit"
    return "unread"


def _agrees(subject: Item | Priority, given: SpeciesCard, reference: SpeciesCard) -> bool:
    if isinstance(subject, Priority):
        return subject.level(given) == subject.level(reference)
    if subject in (FIRST_PUBLICATION, CHROMOSOMES):
        return not subject.beats(given, reference) and not subject.beats(reference, given)
    known = float(subject.value(reference))
    return abs(float(subject.value(given)) - known) <= TOLERANCE * known
