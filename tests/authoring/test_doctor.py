"""doctor, against the stand-in alone."""

from dataclasses import replace

import pytest

from deckbuilder.authoring.doctor import examine
from tests.authoring.fetching import FOX
from tests.standin import faults
from tests.standin.server import Response
from tests.standin.wikimedia import Wikimedia, page

KEY = "0123secretkey"


@pytest.fixture
def services(ncbi):
    Wikimedia(ncbi).files[9606] = [page()]
    return ncbi


def broken(project):
    return {finding.name: finding.detail for finding in examine(project.settings) if not finding.works}


def kinds(requests):
    """Each request without its subject."""
    return {
        (
            each.host,
            next(part for part in reversed(each.path.split("/")) if part.islower() and " " not in part),
            each.param("db"),
            *sorted(each.body or ()),
        )
        for each in requests
        if "ncbi" in each.host
    }


def test_it_asks_every_kind_of_question_that_fetch_asks_and_never_the_cache(services, project):
    rows = (FOX, "Panthera umbrsoa", "GCF_000005845.2", {"species": "Lynx nebulosus", "doi": "10.5555/none"})
    project.fetch("human", *rows)
    of_fetch = kinds(services.requests)
    for _ in range(2):
        services.requests.clear()
        assert broken(project) == {}
        assert kinds(services.requests) >= of_fetch and len(of_fetch) >= 10


def emptied(response):
    """A sound reply that has found nothing."""
    if "json" in response.content_type:
        return Response({})
    root = response.content.rpartition(b"</")[2].strip(b">\n").decode()
    return replace(response, body=f"<{root}><Count>0</Count></{root}>")


@pytest.mark.parametrize("fault", [emptied, faults.status(400)], ids=["empty", "refused"])
@pytest.mark.parametrize(
    ("route", "service", "lost"),
    [
        ("Title:~0", "PubMed", "title searches"),
        ("/links", "NCBI's links", "assemblies' papers"),
        ("elink", "NCBI's links", "assemblies' papers"),
        ("sequence_reports", "NCBI Datasets", "chromosomes"),
        ("efetch", "NCBI Taxonomy", "lineages"),
    ],
)
def test_one_broken_kind_is_named(services, project, route, service, lost, fault):
    services.fail(fault, route)
    ((name, detail),) = broken(project).items()
    assert name == service and detail.startswith("no ") and f" {lost} (" in detail


def test_the_report_has_the_exchanges_and_nothing_private(services, run, tmp_path, monkeypatch):
    services.fail(Response({"error": "No such thing", "echo": f"{KEY} me%40example.org"}, 404), "elink")
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    monkeypatch.setenv("NCBI_EMAIL", "me@example.org")
    done = run("doctor", "--report", "bug.txt")
    report = (tmp_path / "bug.txt").read_text("utf-8")
    assert done.returncode == 1 and "Not working: NCBI's links." in done.stderr
    assert report.count("\n== ") == len(services.requests)
    assert all(text in report for text in ("[Title:~0]", "<Id>11237011</Id>", "HTTP 404", "No such thing"))
    assert not any(text in report + done.stdout for text in (KEY, "example.org", services.url))
