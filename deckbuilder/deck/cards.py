"""This module defines what a deck holds. Field names are the deck file's, and None always means unknown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Literal, Self

from deckbuilder.core.messages import message

Origin = Literal["teacher", "catalogue", "ncbi", "snapshot", "inferred", "other"]

# In a species list, this follows a date that is a release and not a paper's.
RELEASE_MARK = " (release)"
RANKS = ("domain", "kingdom", "phylum", "class", "order", "family")
# A picture from one of these pages is a silhouette, which prints in the card's colour.
SILHOUETTE_PAGES = "https://www.phylopic.org/images/"
# The parts of a licence's name, and of its address: conditions, version and any country.
_CREATIVE_COMMONS = re.compile(r"cc-(by(?:-nc)?(?:-sa|-nd)?)-(\d\.\d)(?:-([a-z]{2,3}))?")


@dataclass(frozen=True)
class Source:
    """A source says where one figure came from, and on which date it was read there."""

    origin: Origin
    name: str
    date: str | None = None
    url: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class Reference:
    """A reference is the figure that a cell of the list overrode."""

    printed: str
    source: Source | None = None


@dataclass(frozen=True)
class Candidate:
    """A candidate is a doubted value, which the card leaves out. The teacher may accept it into her list."""

    # Accepting writes `cell` in this column of the species list.
    column: str
    cell: str
    # The value as the teacher is shown it, and why it is in doubt.
    printed: str
    reason: str
    source: Source | None = None
    # The paper that a pmid or doi cell names, so that accepting it needs no network.
    paper: "Publication | None" = None


@dataclass(frozen=True)
class Publication:
    """This is the first paper on a genome or, where none is settled, the release of its first assembly."""

    date: str | None = None
    pmid: str | None = None
    doi: str | None = None
    title: str | None = None
    journal: str | None = None
    first_author: str | None = None
    # False where rules chose the paper on weak evidence. Only a stored deck or an exported list says so.
    confirmed: bool = True
    kind: Literal["paper", "release"] = "paper"

    @property
    def authors(self) -> str | None:
        """Return the first author with "et al." in place of PubMed's initials. A consortium is unchanged."""
        return self.first_author and re.sub(r" [A-Z]{1,3}$", " et al.", self.first_author)

    @property
    def url(self) -> str | None:
        if self.doi:
            return doi_url(self.doi)
        return f"https://pubmed.ncbi.nlm.nih.gov/{self.pmid}/" if self.pmid else None


@dataclass(frozen=True)
class Picture:
    path: str
    credit: str | None = None
    author: str | None = None
    licence: str | None = None
    url: str | None = None

    @property
    def credit_line(self) -> str | None:
        """Return the credit, or else the author and the licence with its address."""
        return self.credit or ", ".join(filter(None, (self.author, self.licence, self.licence_url))) or None

    @property
    def licence_url(self) -> str | None:
        """Return the address of a Creative Commons licence, which asks to be given with each credit."""
        named = _CREATIVE_COMMONS.fullmatch((self.licence or "").lower().replace(" ", "-"))
        return named and f"https://creativecommons.org/licenses/{'/'.join(filter(None, named.groups()))}/"

    @property
    def is_silhouette(self) -> bool:
        return (self.url or "").startswith(SILHOUETTE_PAGES)


@dataclass(frozen=True)
class Check:
    """A check is something for the teacher to look at, with the list's column that settles it."""

    message: str
    column: str | None = None
    # A name in templates/languages/en/page/checks.toml. An older deck's checks have none.
    code: str | None = None
    parameters: Mapping[str, str] = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, code: str, column: str | None = None, /, **parameters: object) -> Self:
        texts = {name: str(value) for name, value in parameters.items()}
        return cls(str(message(f"checks.{code}", column=column, **parameters)), column, code, texts)

    def settled_by(self, column: str) -> Self:
        mend = message("checks.fill_the_cell", column=column)
        return replace(self, message=f"{self.message} {mend}", column=column)


@dataclass(frozen=True)
class SpeciesCard:
    id: str
    scientific_name: str
    common_name: str | None = None
    generation: int | None = None
    first_publication: Publication | None = None
    genome_size_bp: int | None = None
    coding_genes: int | None = None
    chromosomes: int | None = None
    fact: str | None = None
    tax_id: int | None = None
    accession: str | None = None
    classification: Mapping[str, str] = field(default_factory=dict)
    lineage: tuple[str, ...] = ()
    chromosome_lengths_bp: tuple[int, ...] = ()
    picture: Picture | None = None
    sources: Mapping[str, Source] = field(default_factory=dict)
    checks: tuple[Check, ...] = ()
    listed_as: str | None = None
    # By item key: the figures that have no field above. A Decimal keeps the digits that were typed.
    figures: Mapping[str, Decimal | None] = field(default_factory=dict)
    # The card's level in the deck's own ranking.
    priority: str | None = None
    author: str | None = None
    # By field name, where the card prints a typed figure that differs.
    references: Mapping[str, Reference] = field(default_factory=dict)
    # Within a column, the likeliest comes first.
    candidates: tuple[Candidate, ...] = ()
    # A line of the owner's own text, and where the card's QR code leads.
    footer: str | None = None
    qr_url: str | None = None

    def get(self, name: str) -> Any:
        """Return the value of a field, or of a further figure."""
        return getattr(self, name) if name in RESERVED_FIELDS else self.figures.get(name)

    def knows(self, name: str) -> bool:
        value = self.get(name)
        return (value.date if isinstance(value, Publication) else value) is not None

    def is_typed(self, name: str) -> bool:
        return name in self.sources and self.sources[name].origin == "teacher"

    def having(self, name: str, value: Any, source: Source | None = None) -> Self:
        """Return the card with this value and source in a field or further figure. A gap has no source."""
        sources = {key: each for key, each in self.sources.items() if key != name}
        if source and value not in (None, ()):
            sources[name] = source
        if name in RESERVED_FIELDS:
            return replace(self, sources=sources, **{name: value})
        return replace(self, sources=sources, figures={**self.figures, name: value})

    @property
    def name(self) -> str:
        """Return the card's title: its common name with a capital, or else its scientific name."""
        name = (self.common_name or "").strip() or self.scientific_name
        return name[:1].upper() + name[1:]

    @property
    def has_two_names(self) -> bool:
        """Say whether the card has a common name that differs from its scientific name."""
        return (self.common_name or self.scientific_name).casefold() != self.scientific_name.casefold()

    @property
    def ancestry(self) -> tuple[str, ...]:
        """Return every group that is known to hold the species, widest first."""
        ranked = [self.classification[rank] for rank in RANKS if rank in self.classification]
        if not self.lineage:
            return tuple(ranked)
        return (*(name for name in ranked[:1] if name not in self.lineage), *self.lineage)

    @property
    def is_dated_by_release(self) -> bool:
        return self.first_publication is not None and self.first_publication.kind == "release"

    @property
    def has_sex_chromosomes(self) -> bool:
        """Say whether both sex chromosomes always count, as they do in a mammal or a bird."""
        return not {"Mammalia", "Aves"}.isdisjoint(self.ancestry)

    @property
    def has_fitting_lengths(self) -> bool:
        """Say whether each chromosome has a length, bar sex chromosomes that were not sequenced."""
        missing = (self.chromosomes or 0) - len(self.chromosome_lengths_bp)
        return bool(self.chromosome_lengths_bp) and 0 <= missing <= 2 * self.has_sex_chromosomes

    @property
    def ncbi_url(self) -> str | None:
        if self.tax_id:
            return f"https://www.ncbi.nlm.nih.gov/datasets/taxonomy/{self.tax_id}/"
        return assembly_url(self.accession) if self.accession else None


# An own item may have the name of a field that came after own items did, since stored decks may use it.
LATER_FIELDS = ("footer", "qr_url")
RESERVED_FIELDS = frozenset(SpeciesCard.__dataclass_fields__).difference(LATER_FIELDS)


@dataclass(frozen=True)
class TextCard:
    """This is an Event or Progress card. It prints, and the games put it away."""

    id: str
    type: Literal["event", "progress"]
    title: str
    text: str = ""
    picture: Picture | None = None

    @property
    def name(self) -> str:
        return self.title


Card = SpeciesCard | TextCard


def is_web_address(text: str) -> bool:
    """Say whether the text is an http or https address. One with a name before its host may mislead."""
    return text.isprintable() and bool(re.fullmatch(r"(?i)https?://[\w.-]+(:[0-9]+)?([/?#]\S*)?", text))


def doi_url(doi: str) -> str:
    from urllib.parse import quote

    return f"https://doi.org/{quote(doi)}"


def assembly_url(accession: str) -> str:
    page = "datasets/genome" if accession.startswith(("GCA_", "GCF_")) else "nuccore"
    return f"https://www.ncbi.nlm.nih.gov/{page}/{accession}/"
