"""This module lists one question of each kind that fetch asks, with its known answer."""

from collections.abc import Callable
from typing import Any, NamedTuple

from deckbuilder.authoring.judging.first_paper_search import pubmed_query
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.wikimedia import Wikimedia

HUMAN, NAME = 9606, "Homo sapiens"
GENOME, GENOME_BP = "GCF_000001405.40", range(2_500_000_000, 3_500_000_000)
PAPER, DOI, YEAR = "11237011", "10.1038/35057062", 2001
# A search by proximity: every name here has two words, so nothing else finds the paper.
TITLE_SEARCH = pubmed_query(NAME, ["human genome"], years=(YEAR, YEAR))
# Nothing promises a link from any one assembly, so the mouse's and E. coli's are asked about too.
LINKED_GENOMES = [GENOME, "GCF_000001635.27", "GCF_000005845.2"]


class Probe(NamedTuple):
    """A probe asks a service about one topic, and says whether the answer is the known one."""

    topic: str
    passes: Callable[[Ncbi], bool]
    # Whether decks depend on it. The others only improve a message.
    needed: bool = True


def _probe(
    topic: str, lookup: str, keys: list[Any], check: Callable[[Any], object] = bool, needed: bool = True
) -> Probe:
    """Return a probe that asks one of Ncbi's lookups, and expects a record that passes the check."""
    return Probe(topic, lambda ncbi: any(map(check, getattr(ncbi, lookup).required_about(keys))), needed)


def downloads_photograph(contact: str | None, ncbi: Ncbi) -> bool:
    wikimedia = Wikimedia(ncbi.web, contact)
    photo = wikimedia.photos([HUMAN])[HUMAN].required()
    return bool(photo and wikimedia.download(photo, bytes))


NCBI_PROBES = {
    "NCBI Taxonomy": [
        _probe("names", "ids_named", ["human"], lambda tax_id: tax_id == HUMAN),
        _probe("lists of names", "ids_by_scientific_name", ["mus musculus", NAME.lower()]),
        _probe("lineages", "taxa", [HUMAN], lambda taxon: taxon.name == NAME and "Mammalia" in taxon.lineage),
        _probe("species of a group", "species_of_genus", ["Homo"], lambda tax_id: tax_id == HUMAN),
        _probe(
            "spellings", "spellings", ["Homo sapienz"], lambda name: name.capitalize() == NAME, needed=False
        ),
    ],
    "NCBI Datasets": [
        _probe(
            "genome figures",
            "references",
            [HUMAN],
            lambda row: row.coding_genes and (row.size_bp or 0) in GENOME_BP,
        ),
        _probe("accessions", "by_accession", [GENOME]),
        _probe("old assemblies", "assemblies_of", [HUMAN], lambda assembly: assembly.release_date),
        _probe("chromosomes", "molecules", [GENOME], lambda row: row.name == "1"),
        _probe("suggestions", "suggestions", [NAME], lambda each: each.tax_id == HUMAN, needed=False),
    ],
    "PubMed": [
        _probe("title searches", "pubmed_search", [TITLE_SEARCH], lambda pmid: pmid == PAPER),
        _probe("citations", "papers", [PAPER], lambda paper: paper.title and str(YEAR) in str(paper.date)),
        _probe("DOIs", "papers_by_doi", [DOI]),
    ],
}
LINKS_PROBE = _probe("assemblies' papers", "linked_pmids", LINKED_GENOMES)
