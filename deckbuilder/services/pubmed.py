"""This module searches PubMed, and reads the citation of each paper."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import Publication
from deckbuilder.deck.checks import is_real_date
from deckbuilder.deck.items import ENGLISH
from deckbuilder.services import entrez
from deckbuilder.services.account import Account
from deckbuilder.services.entrez import text_of

# PubMed cannot list the oldest first. Ids are cheap and rise with time, so many are asked for.
_IDS_ASKED = 2000

_MARKUP = re.compile(r"</?(i|b|u|em|strong|sub|sup|italic|bold|sc|mml:\w+)\s*/?>", re.IGNORECASE)
_DATE = re.compile(r"([0-9]{4})(?: ([A-Za-z]{3})[a-z]*(?: ([0-9]{1,2})\b)?)?")
_DOI = re.compile(r"10\.[^/\s]+/\S+")


@dataclass(frozen=True)
class Paper:
    pmid: str
    # The date, as far as PubMed gives it.
    date: str | None = None
    title: str | None = None
    journal: str | None = None
    first_author: str | None = None
    doi: str | None = None
    types: tuple[str, ...] = ()

    @property
    def publication(self) -> Publication:
        return Publication(self.date, self.pmid, self.doi, self.title, self.journal, self.first_author)


def search(account: Account, query: str) -> list[str]:
    """Return the PubMed ids that the query finds, the most relevant first."""
    root = entrez.call(account, "esearch", db="pubmed", term=query, retmax=_IDS_ASKED, sort="relevance")
    return entrez.found_ids(root)


def linked_from_assemblies(account: Account, uids: Sequence[str]) -> dict[str, list[str]]:
    """Return the PubMed ids linked to each Entrez assembly id. A list of ids keeps the links apart."""
    return parse_links(entrez.call(account, "elink", dbfrom="assembly", db="pubmed", id=list(uids)))


def parse_links(root: Element) -> dict[str, list[str]]:
    return {
        uids[0]: list(dict.fromkeys(entrez.found_ids(links, "LinkSetDb[DbTo='pubmed']/Link/Id")))
        for links in root.findall("LinkSet")
        if len(uids := entrez.found_ids(links)) == 1
    }


def papers(account: Account, pmids: Sequence[str]) -> dict[str, list[Paper]]:
    root = entrez.call(account, "esummary", db="pubmed", id=list(pmids))
    return {paper.pmid: [paper] for paper in parse_papers(root)}


def papers_by_doi(account: Account, dois: Sequence[str]) -> dict[str, list[Paper]]:
    """Return papers by DOI, in lower case. A search that misses matches loosely, so each hit is checked."""
    query = " OR ".join('"{}"[DOI]'.format(doi.replace('"', "")) for doi in dois)
    pmids = entrez.found_ids(entrez.call(account, "esearch", db="pubmed", term=query, retmax=200))
    found = papers(account, pmids).values() if pmids else ()
    return {paper.doi.lower(): [paper] for (paper,) in found if paper.doi}


def parse_papers(root: Element) -> list[Paper]:
    papers = map(_paper, root.findall("DocSum"))
    return [
        paper for paper in papers if re.fullmatch("[0-9]{1,10}", paper.pmid) and (paper.date or paper.title)
    ]


def iso_date(text: str) -> str | None:
    """Return the ISO date of "1965 Aug", "2004 Dec 9" or "2000 Spring". A span gives its start."""
    if not (match := _DATE.search(text)):
        return None
    year, month, day = match.groups("")
    number = ENGLISH.months.index(month.title()) + 1 if month.title() in ENGLISH.months else 0
    return next(filter(is_real_date, (f"{year}-{number:02}-{day:0>2}", f"{year}-{number:02}", year)), None)


def _paper(summary: Element) -> Paper:
    def item(name: str) -> str:
        return _without_markup(summary.find(f"Item[@Name='{name}']"))

    listed_doi = _without_markup(summary.find("Item[@Name='ArticleIds']/Item[@Name='doi']"))
    doi = _DOI.search(" ".join((item("DOI"), listed_doi, item("ELocationID"))))
    return Paper(
        pmid=text_of(summary.find("Id")),
        date=iso_date(item("PubDate")),
        title=item("Title").removesuffix(".") or None,
        journal=item("Source") or item("FullJournalName") or None,
        first_author=_without_markup(summary.find("Item[@Name='AuthorList']/Item")) or None,
        doi=doi[0] if doi else None,
        types=tuple(map(_without_markup, summary.findall("Item[@Name='PubTypeList']/Item"))),
    )


def _without_markup(element: Element | None) -> str:
    return shortened(_MARKUP.sub("", html.unescape(text_of(element))), 600)
