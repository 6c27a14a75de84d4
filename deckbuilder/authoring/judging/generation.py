"""This module decides the sequencing generation of a species' first genome, by platform or else by date."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from deckbuilder.authoring.judging.first_paper_rules import matches_any
from deckbuilder.core.documents import read_rules
from deckbuilder.core.messages import message
from deckbuilder.core.text import folded, shortened
from deckbuilder.deck.checks import EARLIEST_YEAR_OF_GENERATION
from deckbuilder.deck.items import ENGLISH
from deckbuilder.services.genome_reports import Assembly

# Before these dates every first genome was read by Sanger's method.
SANGER_ONLY_BEFORE = "2006-01"
EUKARYOTES_SANGER_ONLY_BEFORE = "2009-07"
# Data often go out a few years ahead of their paper. A release long afterwards is a new project.
MONTHS_BEFORE_PAPER = 36
MONTHS_AFTER_PAPER = 12


class Generation(NamedTuple):
    """A generation is 1 (Sanger), 2 (short reads) or 3 (long reads). `basis` words the evidence for it."""

    value: int
    basis: str
    accession: str | None = None


def decide_generation(
    assemblies: Iterable[Assembly],
    paper_date: str | None,
    ancestry: Collection[str] = (),
    linked: Collection[str] = (),
) -> Generation | None:
    """Return the generation of the paper's project or, with no paper, of the first release.

    Give every assembly that is known, old and new. `linked` are the accessions that NCBI links to the paper.
    """
    project = _first_project(assemblies, paper_date, linked)
    found = [generation for assembly in project if (generation := _from_platform(assembly, paper_date))]
    if len({generation.value for generation in found}) == 1:
        return found[0]
    date = paper_date or (project[0].release_date if project else None)
    return _from_date(date, ancestry, is_release=not paper_date) if date else None


def _first_project(
    assemblies: Iterable[Assembly], paper_date: str | None, linked: Collection[str]
) -> list[Assembly]:
    """Return the assemblies that may stand for the first project, leaving out those of later ones."""
    dated = [each for each in assemblies if each.release_date]
    dated.sort(key=lambda each: (each.release_date, each.version, each.accession))
    if paper_date is None:
        # Only the very oldest can be the first, and not if it replaced a version that we have not seen.
        return [each for each in dated[:1] if each.version <= 1]
    earliest, latest = _month_span(paper_date)
    by_then = [each for each in dated if _release_month(each) <= latest]
    # Of one assembly's versions, the paper describes the last that it could have seen.
    by_then = list({each.accession.partition(".")[0]: each for each in by_then}.values())
    recent = [each for each in by_then if _release_month(each) >= earliest - MONTHS_BEFORE_PAPER]
    # An update that follows the paper may have added newer reads, so only a first version counts.
    soon_after = [
        each
        for each in dated
        if 0 < _release_month(each) - latest <= MONTHS_AFTER_PAPER and each.version <= 1
    ]
    cited = [each for each in (*by_then, *soon_after) if each.accession in linked]
    return cited or recent or soon_after[:1] or by_then


def platform_generation(text: str) -> int | None:
    """Return the newest generation among the platforms that NCBI's `sequencing_tech` text names."""
    rules, named = read_rules("platforms"), set()
    for part in re.split(r"[;,+/&]|\b(?:and|with|plus)\b", text, flags=re.IGNORECASE):
        words = re.sub("|".join(rules["not_platforms"]), "", folded(part))
        if matches_any(rules["other_material"], words):  # Organelles and RNA are not the nuclear genome.
            continue
        found = {int(number) for number, each in rules["generations"].items() if matches_any(each, words)}
        # Scaffolding libraries are read on short-read machines.
        named |= found - {2} if matches_any(rules["scaffolding"], words) else found
    return max(named, default=None)


def _from_platform(assembly: Assembly, paper_date: str | None) -> Generation | None:
    text = " ".join((assembly.sequencing_tech or "").split())
    value = platform_generation(text)
    year = int((paper_date or assembly.release_date or "")[:4])
    if value is None or year < EARLIEST_YEAR_OF_GENERATION.get(value, 0):
        return None
    key = "sources.paper_technology" if paper_date else "sources.release_technology"
    basis = message(
        key, technology=shortened(text, 200), accession=assembly.accession, date=assembly.release_date
    )
    return Generation(value, basis, assembly.accession)


def _from_date(date: str, ancestry: Collection[str], is_release: bool) -> Generation | None:
    is_eukaryote = "Eukaryota" in ancestry
    limit = EUKARYOTES_SANGER_ONLY_BEFORE if is_eukaryote else SANGER_ONLY_BEFORE
    # The limits are dates of papers, so a release is dated as late as its paper could have followed.
    if _month_span(date)[1] + MONTHS_AFTER_PAPER * is_release >= _month_span(limit)[0]:
        return None
    key = "sources.early" + ("_eukaryote" if is_eukaryote else "") + ("_release" if is_release else "_paper")
    return Generation(1, message(key, date=ENGLISH.date(date), limit=ENGLISH.date(limit)))


def _month_span(iso_date: str) -> tuple[int, int]:
    """Return the first and last month that the date may mean, counted from the year 0."""
    start = int(iso_date[:4]) * 12
    return (start + int(iso_date[5:7]),) * 2 if len(iso_date) > 4 else (start + 1, start + 12)


def _release_month(assembly: Assembly) -> int:
    return _month_span(assembly.release_date or "")[0]
