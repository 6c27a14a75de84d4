"""This module makes the requests to NCBI Datasets v2. It relies on no filter and no order of rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from typing import Any
from urllib.parse import quote

from deckbuilder.core.messages import message
from deckbuilder.services import genome_reports
from deckbuilder.services.account import DATASETS_HOST, Account
from deckbuilder.services.faults import RefusedError, ServiceError
from deckbuilder.services.genome_reports import Assembly, PaperLink, SequenceRow, Suggestion
from deckbuilder.services.request import Request

BASE = f"https://{DATASETS_HOST}/datasets/v2"
# A species can have half a million assemblies, so a listing is only ever a sample.
SAMPLE_SIZE = 250

# Most species that have hundreds of assemblies had their first by then, and few had many.
_BEFORE_MASS_SEQUENCING = date(2011, 12, 31)
_BEFORE_ANY_ASSEMBLY = date(1980, 1, 1)
_DAY = timedelta(days=1)
_MOST_WINDOWS = 20
_LARGEST_PAGE = 1000
_MOST_PAGES = 100
_GENOME_REPORTS = "genome/dataset_report"


def references(account: Account, tax_ids: Sequence[int]) -> list[Assembly]:
    """Return the reference assemblies of the taxa and of everything below them, in no order."""
    return _all_reports(account, "taxons", tax_ids, reference_only=True)


def by_accession(account: Account, accessions: Sequence[str]) -> dict[str, list[Assembly]]:
    """Return the assemblies by accession. An accession without a version means the latest."""
    found = _all_reports(account, "accessions", accessions, assembly_version="all_assemblies")
    oldest_first = sorted(found, key=lambda assembly: assembly.version)
    return {key: [each] for each in oldest_first for key in (each.accession, each.accession[:13])}


def assemblies_of(account: Account, tax_id: int) -> list[Assembly]:
    """Return all of a taxon's assemblies or, where there are many, the oldest and a sample of the rest."""
    sample = partial(_sample, account, [tax_id], assembly_version="all_assemblies")
    found, is_complete = sample()
    if is_complete:
        return list(dict.fromkeys(found))
    # Sorting by date is not documented, so the oldest are found by bisecting on the last release date.
    empty_until, last, listed_until = _BEFORE_ANY_ASSEMBLY, _BEFORE_MASS_SEQUENCING, ""
    for _ in range(_MOST_WINDOWS):
        last = min(last, _day_before_oldest(found))
        older, is_complete = sample(last_release_date=f"{last}T23:59:59Z")
        if any((each.release_date or "") > last.isoformat() for each in older):
            break  # The filter was ignored.
        found += older
        if is_complete and (older or last == _day_before_oldest(found)):
            listed_until = (last if older else last + _DAY).isoformat()
            break
        if is_complete:
            empty_until, last = last, date.max
        else:
            last = empty_until + (_day_before_oldest(found) - empty_until) / 2
    return [
        replace(each, is_sampled=(each.release_date or "") > listed_until) for each in dict.fromkeys(found)
    ]


def revisions(account: Account, accession: str) -> list[Assembly]:
    return genome_reports.revisions(_page(account, f"genome/accession/{accession}/revision_history"))


def refseq_assemblies(account: Account, tax_ids: Sequence[int]) -> list[Assembly]:
    """Return a sample of RefSeq's assemblies, for taxa that are known to have few."""
    return _sample(account, tax_ids, assembly_source="refseq")[0]


def references_within(account: Account, tax_id: int) -> list[Assembly]:
    return _sample(account, [tax_id], reference_only=True)[0]


def assembled_molecules(account: Account, accession: str) -> list[SequenceRow]:
    path = f"genome/accession/{accession}/sequence_reports"
    found: list[SequenceRow] = []
    for page in _pages(account, path, role_filters="assembled-molecule", page_size=_LARGEST_PAGE):
        molecules = genome_reports.assembled_molecules(page)
        found += molecules
        if found and not molecules:
            break  # The filter was ignored, and only scaffolds are left.
    return found


def paper_links(account: Account, accessions: Sequence[str]) -> list[PaperLink]:
    path = f"genome/accession/{','.join(accessions)}/links"
    return genome_reports.paper_links(_page(account, path, assembly_link_types="ASSEMBLY_PUBMED"))


def suggestions(account: Account, text: str) -> list[Suggestion]:
    words = quote(text.replace("/", " ").strip(". "), safe="")
    return genome_reports.suggestions(_page(account, f"taxonomy/taxon_suggest/{words}")) if words else []


def _all_reports(account: Account, field: str, keys: Sequence[int | str], **filters: Any) -> list[Assembly]:
    """Return every assembly of the subjects. `field` says whether they are taxa or accessions."""
    subjects = list(map(str, keys))
    pages = _pages(account, _GENOME_REPORTS, **{field: subjects}, filters=filters, page_size=_LARGEST_PAGE)
    try:
        return list(dict.fromkeys(each for page in pages for each in genome_reports.assemblies(page)))
    except RefusedError as refusal:
        # A refused batch is split by its Lookup. A refusal that names the only subject means "unknown".
        named = set(re.findall(r"\w+(?:\.[0-9]+)?", refusal.body)) - {str(refusal.status)}
        if refusal.status in (400, 404) and named.issuperset(subjects):
            return []
        raise


def _sample(account: Account, tax_ids: Sequence[int], **filters: Any) -> tuple[list[Assembly], bool]:
    """Return up to about SAMPLE_SIZE assemblies of the taxa, and whether those are all of them."""
    taxa = list(map(str, tax_ids))
    found: list[Assembly] = []
    for page in _pages(account, _GENOME_REPORTS, taxons=taxa, filters=filters, page_size=SAMPLE_SIZE):
        found += genome_reports.assemblies(page)
        total = page.get("total_count")
        too_many = len(found) >= SAMPLE_SIZE or (isinstance(total, int) and total > SAMPLE_SIZE)
        if too_many and page.get("next_page_token"):
            return found, False
    return found, True


def _day_before_oldest(assemblies: list[Assembly]) -> date:
    days = (date.fromisoformat(f"{each.release_date}-01-01"[:10]) for each in assemblies if each.release_date)
    return min(days, default=date.max) - _DAY


def _pages(account: Account, path: str, **params: Any) -> Iterator[dict[str, Any]]:
    for _ in range(_MOST_PAGES):
        yield (page := _page(account, path, **params))
        if not page.get("next_page_token"):
            return
        params["page_token"] = page["next_page_token"]
    raise ServiceError(message("services.endless"))


def _page(account: Account, path: str, **params: Any) -> dict[str, Any]:
    request = Request(f"{BASE}/{path}", headers={"Accept": "application/json"})
    request = replace(request, json=params) if path == _GENOME_REPORTS else replace(request, params=params)
    return account.request(request, genome_reports.parse_page)
