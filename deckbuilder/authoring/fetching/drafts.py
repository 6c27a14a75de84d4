"""This module holds a card while its sources fill it in."""

import datetime
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from deckbuilder.catalogue import Entry
from deckbuilder.catalogue.tables import FIGURES
from deckbuilder.core.memo import copy_with, per_object
from deckbuilder.deck.cards import RESERVED_FIELDS, Candidate, Check, Source, SpeciesCard
from deckbuilder.deck.definitions import STANDARD, Definition
from deckbuilder.deck.items import GC_CONTENT
from deckbuilder.lists.rows import Row
from deckbuilder.lists.values.names import is_identifier
from deckbuilder.services.answers import Answer
from deckbuilder.services.genome_reports import Assembly
from deckbuilder.services.taxonomy import Taxon

ASSEMBLY_FIELDS = (*FIGURES, GC_CONTENT.field)
LENGTHS = "chromosome_lengths_bp"
PAPER = "first_publication"
# The column of the species list that sets each field that a service can supply.
_FETCHABLE = {**STANDARD.columns, GC_CONTENT.field: GC_CONTENT.key}


@dataclass(frozen=True)
class Failure:
    """A failure says why a row gave no card. `fault` is set where a service is to blame, not the row."""

    message: str
    fault: str | None = None


@dataclass(eq=False)
class Draft:
    """A draft is one row's card in the making. It starts as the catalogue's card, if there is one."""

    row: Row
    card: SpeciesCard
    entry: Entry | None = None
    taxon: Taxon | None = None
    # The assembly that the row names, and later the one that was chosen.
    genome: Answer[Assembly] = field(default_factory=Answer)
    curated: frozenset[str] = frozenset()
    # Fields that a service's fault kept from being settled, with the reason.
    postponed: dict[str, str] = field(default_factory=dict)
    # The existing deck's card for this species, and whether it made up for a postponed field.
    earlier: SpeciesCard | None = None
    has_kept_figures: bool = False
    # The species could not be looked up.
    is_stand_in: bool = False
    definition: Definition = STANDARD
    # How the row was understood, for the report.
    notes: list[str] = field(default_factory=list)
    # What the draft gave once every source had been asked.
    outcome: SpeciesCard | Failure | None = None

    @property
    def is_curated(self) -> bool:
        return PAPER in self.curated

    @property
    def names_paper(self) -> bool:
        return bool(self.row.pmid or self.row.doi) or is_filled(self.row, PAPER)

    def needs(self, name: str) -> bool:
        played = self.definition.fetched
        # The generation rests on the paper.
        is_wanted = name in played or (name == PAPER and self.needs("generation"))
        return is_wanted and name not in self.curated and not is_filled(self.row, name)

    def column(self, name: str) -> str:
        return self.definition.columns.get(name) or _FETCHABLE.get(name, name)

    def is_about(self, remark: Check | Candidate, *names: str) -> bool:
        """Say whether a check or a candidate concerns one of these fields."""
        columns = [*map(self.column, names), *(("pmid", "doi") if PAPER in names else ())]
        return remark.column in columns

    def set(
        self,
        name: str,
        value: Any,
        source: Source | None = None,
        *checks: Check,
        candidates: Sequence[Candidate] = (),
    ) -> None:
        """Replace the field, even a curated one, together with its source, its checks and its candidates."""
        self.card = replace(
            self.card.having(name, value, source),
            checks=(*(each for each in self.card.checks if not self.is_about(each, name)), *checks),
            candidates=(
                *(each for each in self.card.candidates if not self.is_about(each, name)),
                *candidates,
            ),
        )

    def update(self, name: str, value: Any, source: Source | None = None) -> None:
        """Set a field from a service, unless it is curated."""
        if name not in self.curated:
            self.set(name, value, source)

    def explain_gap(self, name: str, *reasons: Check) -> None:
        """Say why a service has no figure, unless the card has one, or a doubted one, from elsewhere."""
        if self.is_open(name) and not self.offers(name):
            self.set(name, None, None, *(each.settled_by(self.column(name)) for each in reasons))

    def is_open(self, name: str) -> bool:
        return name not in self.curated and not self.card.knows(name)

    def offers(self, name: str) -> bool:
        return any(self.is_about(each, name) for each in self.card.candidates)

    def copy(self, name: str, card: SpeciesCard) -> None:
        """Take the field from another card, with its source, its checks and its candidates."""
        checks = (each for each in card.checks if self.is_about(each, name))
        candidates = [each for each in card.candidates if self.is_about(each, name)]
        self.set(name, card.get(name), card.sources.get(name), *checks, candidates=candidates)

    def check(self, *checks: Check) -> None:
        self.card = replace(self.card, checks=(*self.card.checks, *checks))

    def postpone(self, reason: object, *names: str) -> None:
        """Record that a fault kept these fields from being fetched, unless the catalogue has them."""
        for name in names:
            if self.needs(name) and not (self.entry and self.card.knows(name)):
                self.postponed[name] = str(reason)

    @property
    def teachers_source(self) -> Source:
        return Source("teacher", str(self.row.where), datetime.date.today().isoformat())

    def moved_to(self, row: Row) -> "Draft":
        """Return the resolved draft for the same cells in another row, which its typed figures then cite."""
        if not isinstance(card := self.outcome, SpeciesCard):
            return copy_with(self, row=row)
        where = str(row.where)
        sources = {
            name: copy_with(source, name=where) if source.origin == "teacher" else source
            for name, source in card.sources.items()
        }
        return copy_with(self, row=row, outcome=copy_with(card, sources=sources))


def cell(row: Row, name: str) -> Any:
    """Return what the row gives for a field of its card."""
    return getattr(row, name) if name in RESERVED_FIELDS else row.figures.get(name)


def is_filled(row: Row, name: str) -> bool:
    return cell(row, name) is not None or name in row.left_unknown


def emptied(row: Row, names: Collection[str] = _FETCHABLE) -> Row:
    """Return the row without its cells for these fields, so that they are fetched."""
    cells: dict[str, Any] = dict.fromkeys(name for name in names if name in STANDARD.columns)
    if PAPER in names:
        cells |= {"pmid": None, "doi": None, "unconfirmed": False, "is_release": False}
    figures = {key: figure for key, figure in row.figures.items() if key not in names}
    return replace(row, figures=figures, left_unknown=row.left_unknown.difference(names), **cells)


@per_object
def is_complete(row: Row, definition: Definition) -> bool:
    """Say whether the row needs no service: it has a figure, and leaves no item for a service to supply."""
    items = [item.field for item in definition.items]
    fetchable = definition.fetched if definition == STANDARD else definition.fetched.intersection(items)
    is_enough = all(is_filled(row, name) for name in fetchable) and any(
        is_filled(row, name) for name in items
    )
    # A tax id or an accession still has to be turned into a name.
    return is_enough and not is_identifier(row.species)
