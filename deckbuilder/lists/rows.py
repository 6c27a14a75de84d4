"""This module defines what a species list holds once it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Literal

from deckbuilder.core.messages import joined

RowType = Literal["species", "event", "progress"]


@dataclass(frozen=True)
class Row:
    """A row holds the cells of one card. None is an empty cell, which leaves the field to be fetched."""

    # Rows are numbered as a spreadsheet shows them, from 1.
    number: int
    # Messages name the row's place so: "species.xlsx, row 7".
    where: str
    type: RowType = "species"
    # The name is tidied but otherwise as typed. It is empty on an Event or Progress row.
    species: str = ""
    common_name: str | None = None
    fact: str | None = None
    picture: Path | None = None
    picture_credit: str | None = None
    first_publication: str | None = None
    pmid: str | None = None
    doi: str | None = None
    generation: int | None = None
    genome_size_bp: int | None = None
    coding_genes: int | None = None
    chromosomes: int | None = None
    title: str | None = None
    text: str | None = None
    # These fields' cells say "leave unknown". They count as filled, and stay null.
    left_unknown: frozenset[str] = frozenset()
    # The date is followed by "(unconfirmed)": rules chose the paper, and exporting it must not settle it.
    unconfirmed: bool = False
    # The date is followed by "(release)": it is that of the first assembly, and not of a paper.
    is_release: bool = False
    # The figures that have no field above are kept by item key, with the digits that were typed.
    figures: Mapping[str, Decimal] = field(default_factory=dict, hash=False)
    # The level in the deck's own ranking is spelt as the deck spells it.
    priority: str | None = None
    author: str | None = None
    group: str | None = None
    footer: str | None = None
    qr_url: str | None = None
    # A column beside the name may give an assembly accession, or else a tax id.
    identifier: str | None = None
    # This maps the column of each filled figure, level or paper to the cell's text.
    typed: Mapping[str, str] = field(default_factory=dict, compare=False)
    # This maps a column to the reason why a student's cell was left out. Its field is None.
    unread: Mapping[str, str] = field(default_factory=dict, compare=False)

    def __hash__(self) -> int:
        # Rows are the keys of many tables, and these few fields tell them apart.
        return hash((self.number, self.species, self.author, self.title))

    @cached_property
    def cells(self) -> "Row":
        """Return the row without its place, so that it equals itself after it has moved."""
        return replace(self, number=0, where="")


@dataclass(frozen=True)
class RowProblem:
    """A row problem stands for a row that was left out. Its message says why, and how to mend it."""

    row_number: int
    where: str
    message: str
    species: str | None = None
    author: str | None = None

    def __str__(self) -> str:
        return joined([self.where, self.message], ": ")


@dataclass(frozen=True)
class SpeciesList:
    path: Path
    rows: tuple[Row, ...]
    problems: tuple[RowProblem, ...] = ()
    warnings: tuple[str, ...] = ()
    # These lines name each file that is cited by its number, where the teacher needs its name.
    file_names: tuple[str, ...] = ()
    # These warnings say which photographs and pupils were not matched, and why.
    photograph_notes: tuple[str, ...] = ()
    # Each digest stands for a photograph and a row that it fitted, though it may be another row's.
    passed_over: frozenset[str] = frozenset()
