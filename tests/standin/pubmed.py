"""PubMed's search, by its user guide. What the guide does not promise finds nothing."""

import html
import re
import unicodedata
from collections import defaultdict
from functools import cache

from tests.standin.query import evaluate

_PROXIMITY = re.compile(r"(?:ti|title|tiab|title/abstract):~(\d+)")
_TEXT_FIELDS = ("", "all", "all fields", "ti", "title", "tiab", "title/abstract")


def search(world, query, sort):
    """Every PMID found: the newest record first, unless `sort` is "relevance" or "pub_date"."""
    asked = set(words_of(query))
    orders = {
        "": lambda paper: int(paper.pmid),
        "pub_date": lambda paper: (paper.year, int(paper.pmid)),
        # Best Match is not published in full. It favours the query's words, and recent papers.
        "relevance": lambda paper: (len(asked & set(words_of(paper.title))), paper.year, int(paper.pmid)),
    }
    # Most papers are a crowd with a few titles between them, so each title is searched only once.
    by_title = defaultdict(list)
    for paper in world.papers.values():
        by_title[paper.title].append(paper.pmid)
    found = (world.papers[pmid] for pmid in evaluate(query, lambda term: _find(world, by_title, term)))
    return [paper.pmid for paper in sorted(found, key=orders.get(sort, orders[""]), reverse=True)]


@cache
def words_of(text):
    """Accents go, and every mark of punctuation splits: "Alzheimer's" is "alzheimer s"."""
    plain = unicodedata.normalize("NFKD", re.sub(r"</?\w+>", "", html.unescape(text)))
    return tuple(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", plain).lower()))


def _find(world, by_title, term):
    papers, words = world.papers.values(), words_of(term.text)
    if term.field in ("dp", "pdat") and (years := re.fullmatch(r"(\d{4})(?::(\d{4}))?", term.text)):
        return {each.pmid for each in papers if years[1] <= each.issued[:4] <= (years[2] or years[1])}
    if term.field in ("doi", "aid", "lid"):
        return {each.pmid for each in papers if (each.doi or "").lower() == term.text.lower()}
    if not words:
        return set()
    titles = [(pmids, title) for text, pmids in by_title.items() if words[0] in (title := words_of(text))]
    if (distance := _PROXIMITY.fullmatch(term.field)) and term.is_quoted and len(words) > 1:
        width = len(words) + int(distance[1])
        return _joined(
            pmids for pmids, title in titles if any({*words} <= {*run} for run in _runs(title, width))
        )
    if term.field in _TEXT_FIELDS and (len(words) == 1 or " ".join(words) in world.phrase_index):
        return _joined(pmids for pmids, title in titles if words in _runs(title, len(words)))
    return set()


def _joined(lists):
    return set().union(*lists)


def _runs(words, width):
    return (words[start : start + width] for start in range(len(words)))
