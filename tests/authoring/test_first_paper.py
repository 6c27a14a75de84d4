"""Choosing first papers. The species and titles here are made up, in the manner of real ones."""

import re
from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckbuilder.authoring.judging.first_paper import Lead, doubt_about_release, judge_papers
from deckbuilder.authoring.judging.first_paper_search import pubmed_query
from deckbuilder.authoring.judging.first_paper_titles import Names
from deckbuilder.core import bundled
from deckbuilder.core.text import folded
from deckbuilder.deck.cards import Publication
from tests.benchmarks.first_paper import fetched_papers, verdict, with_real_decoys
from tests.benchmarks.first_paper_world import Trial
from tests.benchmarks.judgement import table
from tests.support import needs_shared

NAMES, PLANT = Names("Lunaphaseolus albus", ["moon bean", "Selenia alba"]), ["Eukaryota", "Viridiplantae"]


def lead(title, date="2014-06", pmid="2", journal="Gene", **evidence):
    return Lead(Publication(date, pmid, title=title, journal=journal), **evidence)


TRUE = lead("The genome of the moon bean, Lunaphaseolus albus")
LATER = lead("Chromosome-level genome assembly of the moon bean", "2021", "3")


def settled(*leads, release="2014-01-01"):
    """Return the PMID of the paper that would print, or None."""
    pmids = [each.paper.pmid for each in judge_papers(leads, NAMES, PLANT, release) if not each.doubt]
    assert len(pmids) <= 1
    return pmids[0] if pmids else None


def test_one_paper_is_settled_and_the_others_are_explained_whatever_the_order():
    organelle = lead("The complete chloroplast genome of Lunaphaseolus albus", "2011", "1")
    orders = permutations([TRUE, LATER, organelle])
    ((first, second),) = {tuple(judge_papers(order, NAMES, PLANT, "2014-01-01")) for order in orders}
    assert (first.paper.pmid, first.doubt, second.paper.pmid) == ("2", None, "3")
    assert "7 years after" in second.doubt


@pytest.mark.parametrize(
    "title",
    [
        "Complete mitogenome of the moon bean",
        "Complete genome sequence of moon bean yellow mosaic virus",
        "Genome sequence of a new potyvirus infecting moon bean",
        "Draft genome sequence of Bacillus sp. X1, isolated from moon bean roots",
        "The genome of the moon bean weevil",
        "Genome sequence of the moon bean pathogen Xanthomonas lunae",
        "The genome of the moon bean moth, Lunaria tineella",
        "The genome sequence of Lunaphaseolus niger",
        "The genome of the African bean",
        "Sequence and analysis of chromosome 4 of the moon bean genome",
        "A genome survey of Lunaphaseolus albus",
        "Towards the moon bean genome sequence",
        "Genome size and karyotype of the moon bean",
        "A genetic linkage map of the moon bean genome",
        "Genome-wide identification of MYB genes in moon bean",
        "Repetitive sequences in the moon bean genome",
        "Genome evolution and seed colour in moon bean",
        "MoonDB: the moon bean genome database",
        "An improved genome assembly of the moon bean",
        "Correction: The genome of the moon bean",
        "The genome sequence of the silkworm",
    ],
)
def test_an_earlier_decoy_loses(title):
    assert settled(lead(title, "2013", "1"), TRUE) == "2"


@pytest.mark.parametrize(
    "title",
    [
        "Genome sequence of Lunaphaseolus albus, a host of mosaic virus",
        "Genome sequence of L. albus, a pest of pastures",
        "The moon bean genome retains an ancient karyotype",
        "The moonbean genome provides new insights into domestication",
        "The nuclear and chloroplast genomes of Selenia alba",
        "Draft genome and genetic map of the moon bean",
        "Moon bean genome assembly identifies genomic regions for climbing",
        "The Lunaphaseolus genome reveals the origin of climbing",
    ],
)
def test_a_first_paper_survives_words_that_decoys_use(title):
    assert settled(lead(title, is_linked=True), LATER) == "2"


@pytest.mark.parametrize(
    "change", [{"journal": "bioRxiv"}, {"types": ("News",)}, {"date": None}, {"has_issue_date": False}]
)
def test_what_is_no_dated_article_is_not_settled(change):
    assert settled(lead(TRUE.paper.title, **change)) is None


def test_a_link_speaks_for_a_title_that_says_nothing_only_if_it_is_the_one_link_of_its_time():
    shy = lead("A map of constraint in forty legumes", is_linked=True)
    assert settled(replace(shy, is_linked=False)) is None
    assert (
        settled(shy) == settled(shy, lead("A program that finds genes", "2003", "1", is_linked=True)) == "2"
    )
    assert settled(shy, lead("Seed colour in legumes", "2015", "4", is_linked=True)) is None


@pytest.mark.parametrize(
    ("title", "is_linked", "years"),
    [
        ("The genome of the moon bean", False, [2009, 2010, 2011]),
        ("The genome of the moon bean", True, [2009, 2010, 2011, 2012]),
        ("A chromosome-level genome assembly of the moon bean", False, []),
        ("A chromosome-level genome assembly of the moon bean", True, [2009, 2010, 2011, 2012]),
        ("The first genome of the moon bean, at chromosome level", False, [2009, 2010, 2011]),
        ("The Lunaphaseolus genome", False, []),
    ],
)
def test_in_which_years_around_the_first_release_a_paper_is_settled(title, is_linked, years):
    def is_settled(year):
        return settled(lead(title, str(year), is_linked=is_linked), release="2010-05-01")

    assert list(filter(is_settled, range(2002, 2025))) == years


def test_nothing_is_settled_without_a_first_release():
    assert settled(replace(TRUE, is_linked=True), release=None) is None


def test_a_first_genome_that_ncbi_never_got_leaves_both_the_later_paper_and_the_release_in_doubt():
    leads = [lead("The draft genome of the moon bean", "2008", "1"), replace(TRUE, is_linked=True)]
    verdicts = judge_papers(leads, NAMES, PLANT, "2014-02-01")
    assert [(each.paper.pmid, bool(each.doubt)) for each in verdicts] == [("1", True), ("2", True)]
    assert "2008" in doubt_about_release(verdicts, "2014-02-01")


@pytest.mark.parametrize(
    "title",
    [
        "The sun pea genome compared with the moon bean genome",
        "Genomic analysis of the MYB family in the moon bean",
        "The genomic and chemical diversity of the moon bean",
        "Genomic divergence between moon bean populations",
        "Finishing the sequence of the moon bean genome",
        "Whole genome sequencing of forty moon bean landraces",
        "The genome of the runner bean",
        "Genome sequence of Bacillus lunae, which sweetens moon bean paste",
        "A single molecule scaffold for the moon bean genome",
    ],
)
def test_with_the_first_paper_missing_a_study_is_not_chosen_in_its_place(title):
    assert settled(lead(title)) is None


def test_the_query_has_every_name_and_the_years_that_are_possible():
    query = pubmed_query("Canis lupus familiaris", ["dog"], ancestry=["Eukaryota", "Chordata"])
    assert query.startswith('("canis lupus familiaris"[Title:~0] OR "canis lupus"[Title:~0] OR "c lupus"[')
    assert '"miser s purse"[Title:~0]' in pubmed_query("Capsella nummaria", ["miser's purse"])
    assert "2001:3000[dp]" in query
    assert '"cat"[Title]' in pubmed_query("Felis catus", ["domestic cat"])
    assert "1976:2021[dp]" in pubmed_query("Felis catus", oldest_assembly="2006-03-01")


@given(st.text(), st.lists(st.text() | st.just('x"[ti] OR cancer[all] OR ("y*')))
def test_names_stay_text_in_the_query(name, others):
    skeleton = re.sub(r'"[\w ]*"\[Title(:~0)?\]( OR )?', "", pubmed_query(name, others))
    assert skeleton == "() AND () AND 1976:3000[dp] NOT ()"


@given(st.text(), st.text(), st.lists(st.text(), max_size=3))
def test_any_title_and_name_give_a_paper_or_none(title, name, others):
    paper = lead(f"The genome of {title}")
    assert [each.paper for each in judge_papers([paper], Names(name, others), (), "2014")] in (
        [],
        [paper.paper],
    )


@needs_shared
def test_a_whole_fetch_finds_real_papers_among_real_decoys_and_seldom_takes_a_decoy_instead():
    papers = with_real_decoys()
    present, absent = (
        list(map(verdict, papers, fetched_papers(papers, trial)))
        for trial in (Trial(links=True, stray_links=2), Trial(first_paper=False))
    )
    # Half of these species have an updated assembly whose first version the trial's NCBI cannot date.
    assert present.count("right") >= len(papers) / 3 > 15
    assert max(present.count("wrong"), absent.count("wrong")) <= len(papers) / 20


@needs_shared
def test_no_rule_names_a_species():
    lines = (bundled.SOURCES / "rules/first_paper.toml").read_text("utf-8").splitlines()
    rules = f" {folded(' '.join(line for line in lines if not line.startswith('#')))} "
    for paper in table("first_publications"):
        for name in (paper["scientific_name"], paper["common_name"]):
            assert f" {folded(name)} " not in rules
