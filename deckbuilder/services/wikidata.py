"""This module asks Wikidata which Commons files show a taxon. SPARQL's rate limit is too low to use it."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from deckbuilder.services.replies import select

API = "https://www.wikidata.org/w/api.php"
# A search may be 300 characters long.
TAXA_PER_SEARCH = 20

_MOST_ITEMS = 50
_MOST_FILES_A_TAXON = 4


@dataclass(frozen=True)
class _Item:
    tax_ids: tuple[str, ...] = ()
    images: tuple[str, ...] = ()


def image_titles(ask: Callable[..., Any], tax_ids: Sequence[int]) -> dict[int, list[str]]:
    """Return the titles of each taxon's files. `ask` takes an address, a parser and the parameters."""
    search = "haswbstatement:" + "|".join(f"P685={tax_id:d}" for tax_id in tax_ids)
    items = ask(API, parse_items, action="query", list="search", srsearch=search, srlimit=_MOST_ITEMS)
    ids = "|".join(items[:_MOST_ITEMS])
    return ask(API, parse_titles, action="wbgetentities", ids=ids, props="claims") if items else {}


def parse_items(document: dict[str, Any]) -> list[str]:
    return [hit["title"] for hit in document["query"]["search"] if re.fullmatch("Q[0-9]+", hit["title"])]


def parse_titles(document: dict[str, Any]) -> dict[int, list[str]]:
    # P685 is an item's tax id, and P18 its image. A deprecated statement is known to be wrong.
    query = """*.claims.{
        tax_ids: P685[?rank != 'deprecated'].mainsnak.datavalue.value,
        images: [P18[?rank == 'preferred'], P18[?rank == 'normal']][].mainsnak.datavalue.value
    }"""
    titles: defaultdict[int, list[str]] = defaultdict(list)
    for item in select(document["entities"], query, _Item):
        for tax_id in filter(str.isdecimal, item.tax_ids):
            titles[int(tax_id)] += (
                f"File:{name.replace('_', ' ')}" for name in item.images if "|" not in name
            )
    return {tax_id: list(dict.fromkeys(each))[:_MOST_FILES_A_TAXON] for tax_id, each in titles.items()}
