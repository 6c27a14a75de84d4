"""Real replies of NCBI, and its OpenAPI specification, where the reference material is present."""

import json
import re
from functools import cache

import pytest
import yaml
from jsonschema import Draft202012Validator

from deckbuilder.authoring.build import build_deck
from deckbuilder.authoring.search import search_species
from deckbuilder.core.settings import Settings
from deckbuilder.services import entrez, genome_reports, pubmed, taxonomy, wikimedia
from deckbuilder.services.account import DATASETS_HOST
from deckbuilder.services.faults import RefusedError, ServiceError, TransientError
from deckbuilder.services.ncbi import Ncbi
from deckbuilder.services.web import Web
from tests.standin.server import Response
from tests.standin.specimens import TRUTH
from tests.support import SHARED, needs_shared

pytestmark = needs_shared

RECORDED = SHARED / "recorded"
TIMED_OUT = "entrez_taxonomy_efetch/6452_6455_6454_110524.xml"


def recorded(*patterns):
    paths = [path for pattern in patterns for path in sorted(RECORDED.glob(pattern))]
    assert paths
    return paths


def taxa_in(name):
    return taxonomy.parse_taxa(entrez.parse_reply((RECORDED / name).read_bytes(), "efetch"))


def page_of(path):
    """Download packages hold one report a line, with camelCase keys. Some files hold a bare report."""

    def with_api_keys(values):
        return {re.sub("([A-Z])", r"_\1", key).lower(): value for key, value in values.items()}

    lines = path.read_bytes().splitlines() if path.suffix == ".jsonl" else [path.read_bytes()]
    documents = [json.loads(line, object_hook=with_api_keys) for line in lines if line.strip()]
    reports = [report for document in documents for report in document.get("reports", [document])]
    return genome_reports.parse_page(json.dumps({"reports": reports}).encode())


def test_every_taxonomy_record():
    for path in recorded("entrez_taxonomy_efetch/*.xml", "other/taxonomy_efetch*"):
        if path != RECORDED / TIMED_OUT:
            taxa = taxa_in(path)
            assert len(taxa) == path.read_text("utf-8").count("<ParentTaxId>"), path
            assert all(taxon.classification["domain"] in taxon.lineage for taxon in taxa), path


def test_particular_taxa():
    (human,) = taxa_in("entrez_taxonomy_efetch/9606.xml")
    assert (human.common_names, human.classification["class"], human.is_group) == (
        ("human",),
        "Mammalia",
        False,
    )
    assert "Homo sapien" not in (*human.synonyms, *human.other_names)
    (coral,) = taxa_in("entrez_taxonomy_efetch/668400_merged.xml")
    assert (coral.tax_id, coral.merged_ids) == (668482, (668400,))
    (strain,) = taxa_in("entrez_taxonomy_efetch/1398485.xml")
    assert strain.species_above == (1773, "Mycobacterium tuberculosis")
    for group in ("7459", "4751", "2614656"):
        assert taxa_in(f"entrez_taxonomy_efetch/{group}.xml")[0].is_group


def test_a_timeout_inside_a_200_is_not_taken_for_no_match():
    with pytest.raises(TransientError):
        taxa_in(TIMED_OUT)


def test_every_search():
    for path in recorded("entrez_taxonomy_esearch/*", "entrez_misc/*esearch*", "other/taxonomy_esearch*"):
        ids = entrez.found_ids(entrez.parse_reply(path.read_bytes(), "esearch"))
        assert ids == re.findall(r"<Id>(\d+)</Id>", path.read_text("utf-8")), path


def test_pubmed_summaries_and_spellings():
    for path in recorded("entrez_pubmed/*esummary*", "other/pubmed_esummary.xml"):
        first, second = pubmed.parse_papers(entrez.parse_reply(path.read_bytes(), "esummary"))
        assert (first.pmid, first.date, first.first_author) == ("11850928", "1965-08", "LoPresti PJ")
        assert (first.journal, second.types) == ("Arch Dermatol", ("Journal Article", "Review"))
    for path in recorded("entrez_misc/*espell*", "other/espell*"):
        assert entrez.parse_reply(path.read_bytes(), "espell").findtext("CorrectedQuery") == "biopython"


def test_every_genome_report():
    for path in recorded("datasets_genome/*"):
        page = page_of(path)
        assemblies = genome_reports.assemblies(page)
        assert len(assemblies) == len(page["reports"]) > 0, path
        assert all(each.tax_id and each.size_bp and each.level and each.status for each in assemblies), path
        annotated = len(re.findall(r'"protein_?[cC]oding"', path.read_text("utf-8")))
        assert sum(bool(each.coding_genes) for each in assemblies) == annotated, path


def test_particular_assemblies():
    def only(pattern):
        return genome_reports.assemblies(page_of(recorded(f"datasets_genome/{pattern}")[0]))[0]

    human = only("*Homo_sapiens*")
    assert (human.size_bp, human.coding_genes, human.is_reference) == (3_099_441_038, 20_076, True)
    assert (human.release_date, human.paired_accession) == ("2022-02-03", "GCA_000001405.29")
    assert only("*Musa*").has_several_haplotypes
    assert not only("*SARS*").is_reference


def test_every_sequence_report():
    lengths = {
        path.name[:15]: [row.length for row in genome_reports.assembled_molecules(page_of(path))]
        for path in recorded("datasets_sequence/*")
    }
    assert lengths == {"GCF_000005845.2": [4_641_652], "GCF_000161615.1": [6_260_142], "GCA_958435695.1": []}


def test_suggestions():
    nothing, yeast = (
        genome_reports.suggestions(genome_reports.parse_page(path.read_bytes()))
        for path in recorded("datasets_taxonomy/taxon_suggest*")
    )
    assert (nothing, yeast[0].tax_id, yeast[0].name) == ([], 4896, "Schizosaccharomyces pombe")


def test_every_error(mirror):
    for path in recorded("errors/*"):
        status = int(path.stem[-3:])
        mirror.mend()
        mirror.fail(Response(path.read_bytes(), status))
        fault = Ncbi(Web()).references.about(9606).fault
        assert isinstance(fault, RefusedError if status in (400, 404) else ServiceError)
        assert str(status) in str(fault)


@cache
def specification():
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    document = yaml.load((RECORDED / "datasets.openapi.yaml").read_bytes(), loader)
    # The server refuses fields that it does not know, although the specification allows them.
    for schema in document["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return document


def conform(value, schema):
    Draft202012Validator({**schema, "components": specification()["components"]}).validate(value)


def test_requests_and_the_stand_ins_replies_follow_the_specification(ncbi, tmp_path):
    ncbi.datasets.largest_page = 30
    (tmp_path / "list.txt").write_text("\n".join([*TRUTH, "chicken", "GCF_000005845.2", "Panthera umbrsoa"]))
    build_deck(Settings(tmp_path), "list.txt")
    search_species("Felidae", Settings(tmp_path))
    Ncbi(Web()).refseq_of.about(562)
    used = set()
    for asked in ncbi.asked(DATASETS_HOST):
        path = asked.path.removeprefix("/datasets/v2")
        (route,) = (
            each for each in specification()["paths"] if re.fullmatch(re.sub("{.*?}", "[^/]+", each), path)
        )
        used.add(route)
        operation = specification()["paths"][route][asked.method.lower()]
        schemas = {
            each["name"]: each["schema"] for each in operation.get("parameters", ()) if each["in"] == "query"
        }
        for name, values in asked.params.items():
            kind = schemas[name].get("type")
            conform(
                values if kind == "array" else int(values[0]) if kind == "integer" else values[0],
                schemas[name],
            )
        if asked.body:
            conform(asked.body, operation["requestBody"]["content"]["application/json"]["schema"])
        reply = json.loads(ncbi.respond(asked).content)
        conform(reply, operation["responses"]["200"]["content"]["application/json"]["schema"])
    assert len(used) == 4
    assert ncbi.asked("last_release_date.*T23:59:59Z") and ncbi.asked("sequence_reports.*page_token")


def test_links_of_one_source_are_read_and_merged_ones_are_not_trusted():
    def links_in(name):
        reply = entrez.parse_reply((RECORDED / "entrez_elink" / name).read_bytes(), "elink")
        return {uid: len(pmids) for uid, pmids in pubmed.parse_links(reply).items()}

    assert links_in("biopython_elink4.xml") == {"12242737": 161}
    assert links_in("biopython_elink2.xml") == {}
    assert not any(links_in("metapub_no_links.xml").values())


def test_commons_thumbnails_are_taken_from_their_new_host_beside_a_missing_page():
    document = json.loads((RECORDED / "later/commons_thumb_host_2026.json").read_bytes())
    title = "File:TSS Manxman in LMS Livery.jpg"
    photo = wikimedia.parse_photos(document, [title])[title]
    assert photo.download_url.startswith("https://thumb.wikimedia.org/")
    assert (photo.author, photo.licence) == ("Unknown author", "Public domain")
