"""This module asks NCBI Taxonomy for names, ranks and lineages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import RANKS
from deckbuilder.services import entrez
from deckbuilder.services.account import Account
from deckbuilder.services.entrez import text_of

MOST_NAMESAKES = 20
MOST_SPECIES_OF_A_GROUP = 200

_LONGEST_NAME = 300
# Before 2025 the top rank was "superkingdom", for viruses too.
_OLD_RANKS = {"superkingdom": "domain", "acellular root": "domain"}
_SPECIES_OR_BELOW = {"species", "subspecies", "varietas", "forma", "strain", "isolate", "serotype"}
_COMMON_NAMES = ("GenbankCommonName", "CommonName")
_SYNONYMS = ("Synonym", "GenbankSynonym", "EquivalentName", "GenbankAcronym", "Acronym", "Anamorph")
_UNRANKED_GROUP = re.compile(r"^[a-z]|^\S+$|\b(group|complex|clade|sedis|lineage)$")


@dataclass(frozen=True)
class Taxon:
    tax_id: int
    name: str
    rank: str = ""
    common_names: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    # Names that NCBI files here without calling them the same, and names with their authors.
    other_names: tuple[str, ...] = ()
    # Tax id, name and rank, widest first.
    ancestors: tuple[tuple[int, str, str], ...] = ()
    merged_ids: tuple[int, ...] = ()

    @property
    def lineage(self) -> tuple[str, ...]:
        return tuple(name for _, name, _ in self.ancestors if name != "cellular organisms")

    @property
    def classification(self) -> dict[str, str]:
        by_rank = {_OLD_RANKS.get(rank, rank): name for _, name, rank in reversed(self.ancestors)}
        if self.is_virus:
            by_rank["domain"] = "Viruses"
        return {rank: by_rank[rank] for rank in RANKS if rank in by_rank}

    @property
    def is_virus(self) -> bool:
        return "Viruses" in self.lineage

    @property
    def species_above(self) -> tuple[int, str] | None:
        """Return the tax id and name of the species that holds this subspecies or strain."""
        return next(((id, name) for id, name, rank in self.ancestors if rank == "species"), None)

    @property
    def is_group(self) -> bool:
        if self.rank in _SPECIES_OR_BELOW or self.species_above:
            return False
        return self.rank not in ("", "no rank") or bool(_UNRANKED_GROUP.search(self.name))

    def is_within(self, tax_id: int) -> bool:
        return tax_id in (self.tax_id, *self.merged_ids, *(id for id, _, _ in self.ancestors))


def ids_named(account: Account, name: str) -> list[int]:
    """Return the tax ids that a search finds. The caller must check that each really bears the name."""
    term = _as_term(name)
    return _search(account, term, MOST_NAMESAKES) if re.search(r"[^\W_]", term) else []


def ids_by_scientific_name(account: Account, names: Sequence[str]) -> list[int]:
    """Return the tax ids of all the names from one search, which does not say which name gave which."""
    term = " OR ".join(f'"{_as_term(name)}"[Scientific Name]' for name in names)
    return _search(account, term, len(names) * MOST_NAMESAKES)


def species_ids_of_genus(account: Account, genus: str) -> list[int]:
    return _search(account, f"{_as_term(genus)}[Subtree] AND species[Rank]", MOST_SPECIES_OF_A_GROUP)


def species_ids_within(account: Account, tax_id: int) -> list[int]:
    return _search(account, f"txid{tax_id}[Subtree] AND species[Rank]", MOST_SPECIES_OF_A_GROUP)


def corrected_spelling(account: Account, name: str) -> list[str]:
    corrected = text_of(entrez.call(account, "espell", db="taxonomy", term=name).find("CorrectedQuery"))
    return [shortened(corrected, _LONGEST_NAME)] if corrected else []


def taxa(account: Account, tax_ids: Sequence[int]) -> dict[int, list[Taxon]]:
    """Return taxa by id. NCBI answers a merged id with its successor, and leaves out an unknown one."""
    found = parse_taxa(entrez.call(account, "efetch", db="taxonomy", id=list(tax_ids), retmode="xml"))
    return {tax_id: [taxon] for taxon in found for tax_id in (*taxon.merged_ids, taxon.tax_id)}


def parse_taxa(root: Element) -> list[Taxon]:
    return [taxon for taxon in map(_taxon, root.findall("Taxon")) if taxon.tax_id and taxon.name]


def _as_term(name: str) -> str:
    """Return the name without the brackets, quotes and operators that would be read as query syntax."""
    words = re.sub(r'[\[\]()":*#|&~]', " ", name).split()
    return " ".join(word.lower() if word in ("AND", "OR", "NOT") else word for word in words)


def _search(account: Account, term: str, most: int) -> list[int]:
    root = entrez.call(account, "esearch", db="taxonomy", term=term, retmax=most)
    return [int(id) for id in entrez.found_ids(root)[:most]]


def _taxon(element: Element) -> Taxon:
    def names(*tags: str) -> tuple[str, ...]:
        texts = (text_of(each) for tag in tags for each in element.findall(f"OtherNames/{tag}"))
        return tuple(dict.fromkeys(text for text in texts if 0 < len(text) <= _LONGEST_NAME))

    return Taxon(
        *_identity(element),
        common_names=names(*_COMMON_NAMES),
        synonyms=names(*_SYNONYMS),
        other_names=names("Includes", "Name[ClassCDE='authority']/DispName"),
        ancestors=tuple(each for each in map(_identity, element.findall("LineageEx/Taxon")) if all(each[:2])),
        merged_ids=tuple(filter(None, map(int, entrez.found_ids(element, "AkaTaxIds/TaxId")))),
    )


def _identity(element: Element) -> tuple[int, str, str]:
    """Return a taxon's id, name and rank. The id is 0 where it has none."""
    tax_id = next(map(int, entrez.found_ids(element, "TaxId")), 0)
    name = shortened(text_of(element.find("ScientificName")), _LONGEST_NAME)
    return tax_id, name, text_of(element.find("Rank")).lower()
