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
    """A probe asks one of Ncbi's lookups about its subjects, and expects a record that passes its check."""

    gives: str
    lookup: str
    subjects: list[Any]
    check: Callable[[Any], object] = bool
    # Whether decks depend on it. The others only improve a message.
    needed: bool = True

    def is_answered_rightly(self, ncbi: Ncbi) -> bool:
        answers = getattr(ncbi, self.lookup).about_all(self.subjects).values()
        return any(self.check(record) for answer in answers if answer.required() for record in answer.records)


class PhotographProbe(NamedTuple):
    """This probe expects to find and download a photograph at Wikimedia."""

    contact: str | None
    needed: bool
    gives: str = "photographs"

    def is_answered_rightly(self, ncbi: Ncbi) -> bool:
        wikimedia = Wikimedia(ncbi.web, self.contact)
        photo = wikimedia.photos([HUMAN])[HUMAN].required()
        return bool(photo and wikimedia.download(photo, bytes))


NCBI_PROBES = {
    "NCBI Taxonomy": [
        Probe("names", "ids_named", ["human"], lambda tax_id: tax_id == HUMAN),
        Probe("lists of names", "ids_by_scientific_name", ["mus musculus", NAME.lower()]),
        Probe("lineages", "taxa", [HUMAN], lambda taxon: taxon.name == NAME and "Mammalia" in taxon.lineage),
        Probe("species of a group", "species_of_genus", ["Homo"], lambda tax_id: tax_id == HUMAN),
        Probe("spellings", "respelt", ["Homo sapienz"], lambda name: name.capitalize() == NAME, needed=False),
    ],
    "NCBI Datasets": [
        Probe(
            "genome figures",
            "references",
            [HUMAN],
            lambda row: row.coding_genes and (row.size_bp or 0) in GENOME_BP,
        ),
        Probe("accessions", "by_accession", [GENOME]),
        Probe("old assemblies", "assemblies_of", [HUMAN], lambda assembly: assembly.release_date),
        Probe("chromosomes", "molecules", [GENOME], lambda row: row.name == "1"),
        Probe("suggestions", "suggestions", [NAME], lambda each: each.tax_id == HUMAN, needed=False),
    ],
    "PubMed": [
        Probe("title searches", "pubmed_search", [TITLE_SEARCH], lambda pmid: pmid == PAPER),
        Probe("citations", "papers", [PAPER], lambda paper: paper.title and str(YEAR) in str(paper.date)),
        Probe("DOIs", "papers_by_doi", [DOI]),
    ],
}
LINKS_PROBE = Probe("assemblies' papers", "linked_pmids", LINKED_GENOMES)
