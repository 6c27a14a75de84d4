"""What the stand-in knows: taxa, assemblies and papers. Tests may change any of it before they fetch."""

import itertools
from dataclasses import dataclass, field
from functools import cached_property

MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


@dataclass
class Taxon:
    tax_id: int
    name: str
    rank: str
    parent: "Taxon | None"
    common_names: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    misspellings: tuple[str, ...] = ()
    merged_ids: tuple[int, ...] = ()

    @property
    def ancestors(self):
        return [*self.parent.ancestors, self.parent] if self.parent else []

    @cached_property
    def lineage_ids(self):
        return {self.tax_id} | (self.parent.lineage_ids if self.parent else set())

    @property
    def names(self):
        return (self.name, *self.common_names, *self.synonyms, *self.misspellings)

    def is_within(self, other):
        return other is self or (self.parent is not None and self.parent.is_within(other))


@dataclass
class Sequence:
    name: str
    length: int
    location: str = "Chromosome"
    unit: str = "Primary Assembly"
    role: str = "assembled-molecule"


@dataclass
class Assembly:
    accession: str
    taxon: Taxon
    size: int
    genes: int | None = None
    sequences: list[Sequence] = field(default_factory=list)
    released: str = "2022-03-04"
    technology: str | None = None
    level: str = "Chromosome"
    reference: bool = True
    status: str = "current"
    type: str = "haploid"
    paired: str | None = None
    pmids: tuple[str, ...] = ()
    gc_percent: float | None = 41.5
    # False for an old version that only the revision history shows.
    is_listed: bool = True
    # Its id in Entrez, which is not in its accession.
    uid: str = field(default_factory=map(str, itertools.count(5_000_001)).__next__)


@dataclass(frozen=True)
class Paper:
    pmid: str
    title: str
    issued: str
    journal: str = "J Test Genomes"
    author: str = "Example Genome Consortium"
    doi: str | None = None
    type: str = "Journal Article"

    @property
    def year(self):
        return int(self.issued[:4])


def issued(date):
    """An ISO date as PubMed writes it: "2004 Dec 9"."""
    year, *rest = map(int, date.split("-"))
    return " ".join(map(str, [year, *(MONTHS[month - 1] for month in rest[:1]), *rest[1:]]))


def chromosomes(names, size):
    """Sequences that fill nearly all of the size. `names` is a count, or the names themselves."""
    names = [str(number) for number in range(1, names + 1)] if isinstance(names, int) else names
    shares = range(2 * len(names), len(names), -1)
    return [
        Sequence(name, int(0.98 * size * share / sum(shares)))
        for name, share in zip(names, shares, strict=True)
    ]


class World:
    def __init__(self, first_number=90_000_001):
        self.taxa: dict[int, Taxon] = {}
        self.assemblies: list[Assembly] = []
        self.papers: dict[str, Paper] = {}
        # The only phrases that PubMed finds by quotation marks alone.
        self.phrase_index: set[str] = set()
        self._numbers = itertools.count(first_number)
        self._by_name: dict[str, Taxon] = {}

    def taxon(self, name):
        """The first that was given this scientific name."""
        return self._by_name[name]

    def reference_of(self, name):
        return next(
            each for each in self.assemblies if each.reference and each.taxon.is_within(self.taxon(name))
        )

    def genus(self, name, parent):
        return self._by_name.get(name) or self.add_taxon(name, parent, "genus")

    def add_taxon(self, name, parent, rank="species", tax_id=None, **more):
        parent = self.taxon(parent) if isinstance(parent, str) else parent
        taxon = Taxon(tax_id or next(self._numbers), name, rank, parent, **more)
        self.taxa[taxon.tax_id] = taxon
        self._by_name.setdefault(name, taxon)
        return taxon

    def add_assembly(self, taxon, size, genes=None, names=0, prefix="GCF", **more):
        """With no chromosome names it is a heap of scaffolds."""
        more.setdefault("level", "Chromosome" if names else "Scaffold")
        for group, pair in (("Mammalia", "XY"), ("Aves", "ZW")):
            if isinstance(names, int) and names > 2 and taxon.is_within(self.taxon(group)):
                names = [*map(str, range(1, names - 1)), *pair]
        more.setdefault("sequences", chromosomes(names, size))
        accession = more.pop("accession", None) or f"{prefix}_{next(self._numbers):09}.1"
        self.assemblies.append(Assembly(accession, taxon, size, genes, **more))
        return self.assemblies[-1]

    def add_paper(self, title, issued, pmid=None, **more):
        """Made-up PMIDs rise with the year, as real ones do."""
        pmid = pmid or f"{int(issued[:4]) - 1900}{next(self._numbers) % 100_000:05}"
        self.papers[pmid] = Paper(pmid, title, issued, **{"doi": f"10.5555/test.{pmid}", **more})
        return self.papers[pmid]
