"""Reading replies, and the hook into Bio.Entrez."""

import json
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest
from Bio import Entrez
from hypothesis import given
from hypothesis import strategies as st

from deckbuilder.services import entrez, genome_reports, pubmed, taxonomy
from deckbuilder.services.faults import ServiceError
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.web import Web
from tests.mutations import mutated
from tests.standin import faults
from tests.standin.server import Response

PAGE = {
    "reports": [
        {
            "accession": "GCF_000000001.2",
            "organism": {"tax_id": 5, "organism_name": "Exemplum unum"},
            "assembly_info": {"release_date": "2020-02-03", "atypical": {"warnings": ["partial"]}},
            "assembly_stats": {"total_sequence_length": "1000"},
            "annotation_info": {"stats": {"gene_counts": {"protein_coding": 3}}},
            "chr_name": "1",
            "length": 1000,
        }
    ],
    "assembly_links": [
        {"accession": "GCF_000000001.2", "assembly_link_type": "ASSEMBLY_PUBMED", "linked_identifiers": ["7"]}
    ],
    "sci_name_and_ids": [{"sci_name": "Exemplum unum", "tax_id": "5"}],
    "messages": [{"error": {"invalid_identifiers": ["6"]}}],
    "next_page_token": "more",
}


@given(mutated(PAGE))
def test_any_datasets_reply_gives_sound_records_or_one_of_our_errors(document):
    with suppress(ServiceError):
        page = genome_reports.parse_page(json.dumps(document).encode())
        assert all(each.version >= 0 and (each.size_bp or 1) > 0 for each in genome_reports.assemblies(page))
        assert all(row.length > 0 for row in genome_reports.assembled_molecules(page))
        assert all(pmid.isdecimal() for link in genome_reports.paper_links(page) for pmid in link.pmids)
        assert all(each.tax_id and each.name for each in genome_reports.suggestions(page))


def test_a_value_of_the_wrong_type_costs_only_itself():
    report = PAGE["reports"][0] | {"organism": {"tax_id": "many", "organism_name": " Exemplum\n unum"}}
    (assembly,) = genome_reports.assemblies({"reports": [report]})
    assert (assembly.tax_id, assembly.organism, assembly.size_bp) == (None, "Exemplum unum", 1000)


def test_a_chromosome_without_a_sound_length_is_not_silently_left_out_of_the_count():
    with pytest.raises(ServiceError, match="could not be read"):
        genome_reports.assembled_molecules({"reports": [{"chr_name": "1", "length": "long"}]})


def elements(*tags):
    leaves = st.text("0123456789 -Augé", max_size=12)
    return st.recursive(
        leaves,
        lambda inner: st.builds(
            lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag.split()[0]}>",
            st.sampled_from(tags),
            st.lists(inner, max_size=4),
        ),
        max_leaves=12,
    )


@given(
    elements("Taxon", "TaxId", "ScientificName", "Rank", "LineageEx", "OtherNames", "Synonym", "AkaTaxIds")
)
def test_any_taxonomy_reply_gives_named_taxa(content):
    root = entrez.parse_reply(
        f"<TaxaSet><Taxon><TaxId>5</TaxId>{content}</Taxon></TaxaSet>".encode(), "efetch"
    )
    assert all(taxon.tax_id and taxon.name for taxon in taxonomy.parse_taxa(root))


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2004 Dec 9", "2004-12-09"),
        ("1998 Nov-Dec", "1998-11"),
        ("1998 Dec-1999 Jan", "1998-12"),
        ("2002 Feb 11-25", "2002-02-11"),
        ("2001 Feb 30", "2001-02"),
        ("2000 Spring", "2000"),
        ("Winter 2003", "2003"),
        ("2003-04", "2003"),
        ("", None),
    ],
)
def test_issue_dates(text, date):
    assert pubmed.iso_date(text) == date


@pytest.mark.parametrize(
    "link",
    [
        {"linked_identifiers": ["12", 34, "PMC56"]},
        {"resource_link": "https://pubmed.ncbi.nlm.nih.gov/12,34/"},
    ],
)
def test_linked_papers_are_read_from_either_field(link):
    page = {"assembly_links": [{"accession": "A", "assembly_link_type": "ASSEMBLY_PUBMED", **link}]}
    assert [(each.pmids, each.uid) for each in genome_reports.paper_links(page)] == [(["12", "34"], None)]


def test_the_hook_carries_bio_entrezs_calls_and_nobody_elses(ncbi, monkeypatch, recwarn):
    """If this fails after an upgrade, Biopython would go round the mirror, the timeouts and the pace."""

    def urllib_was_used(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(urllib.request.OpenerDirector, "open", urllib_was_used)
    calls, efetch = [], Entrez.efetch
    monkeypatch.setattr(Entrez, "efetch", lambda **more: calls.append(more["db"]) or efetch(**more))
    assert Ncbi(Web()).taxa.about(9606).first.name == "Homo sapiens"
    ncbi.fail(faults.DROP)
    assert Ncbi(Web()).taxa.about(9031).fault
    assert calls == ["taxonomy", "taxonomy"]
    assert not ncbi.asked("dtd") and not [each for each in recwarn if "Email" in str(each.message)]
    assert (Entrez.email, Entrez.tool) == (None, "biopython")
    with pytest.raises(ZeroDivisionError):
        Entrez.einfo(email="other@example.org")


def test_a_slow_call_does_not_hold_up_another_threads(ncbi):
    arrived, released = threading.Event(), threading.Event()
    ncbi.fail(lambda response: (arrived.set(), released.wait(60), response)[-1], "9606")
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(Ncbi(Web()).taxa.about, 9606)
        assert arrived.wait(60) and Ncbi(Web()).taxa.about(9031).first and not slow.done()
        released.set()
        assert slow.result().first.name == "Homo sapiens"


@pytest.mark.parametrize(("given", "read"), [(40.5, Decimal("40.5")), (62, 62), (None, None), (140, None)])
def test_gc_content_is_read_exactly_and_survives_the_cache(ncbi, given, read):
    ncbi.world.reference_of("Homo sapiens").gc_percent = given
    for offline in (False, True):
        percent = Ncbi(Web(offline=offline)).references.about(9606).first.gc_percent
        assert percent == read and isinstance(percent, Decimal | None)


def test_the_users_email_is_sent_and_long_batches_are_posted(ncbi, monkeypatch):
    monkeypatch.setenv("NCBI_EMAIL", "teacher@example.org")
    ids = [ncbi.world.add_taxon(f"Exemplum {number}", "Aves").tax_id for number in range(300)]
    assert all(answer.first for answer in Ncbi(Web()).taxa.about_all(ids).values())
    (asked,) = ncbi.requests
    assert (asked.method, asked.param("email")) == ("POST", "teacher@example.org")


def test_an_unknown_paper_does_not_spoil_its_batch_and_markup_is_removed(ncbi):
    ncbi.world.add_paper("The <i>Exemplum</i> genome &amp; more.", "2020", "5")
    answers = Ncbi(Web()).papers.about_all(["4", "5"])
    assert (answers["4"].records, answers["4"].fault) == ((), None)
    assert answers["5"].first.title == "The Exemplum genome & more"


def test_a_refusal_that_names_a_taxon_costs_that_taxon_alone(ncbi):
    ncbi.fail(Response({"error": "Bad Request", "message": "Unknown taxon '4242'"}, 400), "4242")
    answers = Ncbi(Web()).references.about_all([4242, 9606])
    assert (answers[4242].records, answers[4242].fault, answers[9606].first.tax_id) == ((), None, 9606)
    assert len(ncbi.asked("dataset_report")) == 3


def test_pages_that_never_end_are_given_up(ncbi):
    ncbi.fail(
        lambda response: replace(response, body={**response.body, "next_page_token": "page-0"}), "report"
    )
    assert "never ended" in str(Ncbi(Web()).references.about(9606).fault)
