"""Each parser on a small reply of our own, in the shape of the service's. The stand-in wrote none of them."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from deckbuilder.services import entrez, genome_reports, pubmed, taxonomy, wikidata, wikimedia
from deckbuilder.services.faults import TransientError
from deckbuilder.services.genome_reports import Assembly, SequenceRow, Suggestion

SAMPLES = Path(__file__).parent / "samples"


def xml(name, utility=None):
    return entrez.parse_reply((SAMPLES / f"{name}.xml").read_bytes(), utility or name)


def document(name):
    return json.loads((SAMPLES / f"{name}.json").read_bytes())


def page(name):
    return genome_reports.parse_page((SAMPLES / f"{name}.json").read_bytes())


def test_taxonomy():
    (taxon,) = taxonomy.parse_taxa(xml("efetch"))
    assert (taxon.tax_id, taxon.name, taxon.merged_ids) == (9000002, "Exemplum album", (9000009,))
    assert (taxon.common_names, taxon.synonyms) == (("pale example",), ("Specimen album",))
    assert taxon.other_names == ("Exemplum album Nemo, 1901",)
    assert taxon.classification == {"domain": "Eukaryota", "class": "Aves"}


def test_searches():
    assert entrez.found_ids(xml("esearch")) == ["30000002", "20000001"]
    assert entrez.found_ids(xml("esearch_nothing", "esearch")) == []
    with pytest.raises(TransientError):
        xml("esearch_outage", "esearch")


def test_spelling():
    assert entrez.text_of(xml("espell").find("CorrectedQuery")) == "exemplum album"


def test_citations():
    title, types = "The genome of Exemplum album & its kin", ("Journal Article", "Review")
    assert pubmed.parse_papers(xml("esummary")) == [
        pubmed.Paper("20000001", "2011-03", title, "J Examples", "Example Consortium", "10.5555/ex.1", types)
    ]


def test_links():
    (link,) = genome_reports.paper_links(page("links"))
    assert (link.accession, link.pmids, link.uid) == ("GCA_900000001.1", [], "7001")
    assert pubmed.parse_links(xml("elink")) == {"7001": ["30000002", "20000001"], "7002": []}


def test_genome_report():
    assert genome_reports.assemblies(page("dataset_report")) == [
        Assembly(
            *("GCF_900000001.2", 9000002, "Exemplum album", "pale example", "ExAlb_2", "Chromosome"),
            *("current", "haploid", True, (), "2021-04-05", "PacBio Sequel; Hi-C", 1_200_000_345, 16_543),
            *("GCA_900000001.2", Decimal("42.5")),
        )
    ]


def test_sequence_report_and_suggestions():
    assert genome_reports.assembled_molecules(page("sequence_reports")) == [
        SequenceRow("1", 900_000_000, "Chromosome", "Primary Assembly"),
        SequenceRow("MT", 16_700, "Mitochondrion", "non-nuclear"),
    ]
    assert genome_reports.suggestions(page("taxon_suggest")) == [
        Suggestion(9000002, "Exemplum album", "pale example")
    ]


def test_wikidata():
    assert wikidata.parse_items(document("wikidata_search")) == ["Q900001"]
    assert wikidata.parse_titles(document("wikidata_entities")) == {
        9000002: ["File:Best.jpg", "File:Pale one.jpg"]
    }


def test_commons():
    (photo,) = wikimedia.parse_photos(document("imageinfo"), ["File:Pale_one.jpg", "File:Gone.jpg"]).values()
    assert (photo.author, photo.licence, photo.width) == ("Student One", "CC BY 4.0", 2400)
    assert photo.download_url.endswith("/960px-Pale_one.jpg?utm_content=thumbnail")
