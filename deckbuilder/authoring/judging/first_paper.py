"""This module decides by sources/rules/ whether the evidence settles a species' first genome paper."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from deckbuilder.authoring.judging.first_paper_rules import (
    earliest_year,
    matches_any,
    matching_rule,
    paper_rules,
)
from deckbuilder.authoring.judging.first_paper_titles import PART_OF_NAME, WHOLE_NAME, Names
from deckbuilder.core.messages import message
from deckbuilder.core.text import folded
from deckbuilder.deck.cards import Publication


@dataclass(frozen=True)
class Lead:
    """A lead is a paper that may be the first."""

    paper: Publication
    # PubMed's publication types, such as Review.
    types: tuple[str, ...] = ()
    # Whether NCBI links the species' first assembly to it.
    is_linked: bool = False
    # Whether the catalogue's index lists it as a paper on this species' genome.
    is_listed: bool = False
    # False where its date is that of its appearing online.
    has_issue_date: bool = True


@dataclass(frozen=True)
class Verdict:
    """A verdict settles its paper unless it has a `doubt`, which is a sentence for the teacher."""

    paper: Publication
    doubt: str | None
    # Whether it is known to present this species' genome, first or not.
    is_genome_paper: bool


def judge_papers(
    leads: Iterable[Lead], names: Names, ancestry: Collection[str], first_release: str | None
) -> list[Verdict]:
    """Return a verdict on each plausible paper, likeliest first. Only the first can be settled.

    `first_release` is the date of the species' first assembly at NCBI, where that is beyond doubt.
    """
    leads = [lead for lead in leads if lead.paper.date]
    # Assemblies also link to the papers of their methods, and to papers that only used them.
    links = [each.paper for each in leads if each.is_linked and not _doubt_from_date(each, first_release)]
    verdicts = list(filter(None, (_judge(lead, names, ancestry, first_release, links) for lead in leads)))
    rivals = [each.paper for each in verdicts if each.is_genome_paper or not each.doubt]
    for place, verdict in enumerate(verdicts):
        if not verdict.doubt and not _is_earliest(verdict.paper, rivals):
            verdicts[place] = replace(verdict, doubt=message("checks.earlier_rival"))
    return sorted(verdicts, key=_likelihood)


def doubt_about_release(verdicts: Iterable[Verdict], first_release: str) -> str | None:
    """Say why NCBI's oldest assembly is not the first genome, if a paper presented one well before it."""
    years = [_year(each.paper.date) for each in verdicts if each.is_genome_paper]
    if years and _year(first_release) - min(years) > paper_rules()["years"]["before"]:
        return message("checks.earlier_paper", year=min(years))
    return None


def _judge(
    lead: Lead, names: Names, ancestry: Collection[str], first_release: str | None, links: list[Publication]
) -> Verdict | None:
    """Judge one paper without regard to its rivals. Return None for one that is not worth showing."""
    rules, paper = paper_rules(), lead.paper
    title = names.marked(paper.title or "")
    texts = {"title": title, "journal": folded(paper.journal or ""), "types": folded(" ".join(lead.types))}
    rejection = matching_rule("reject", texts, ancestry).get("because")
    if other_species := names.other_species(paper.title or ""):
        rejection = f"its title names another species, {other_species}"
    if _year(paper.date) < earliest_year(ancestry):
        rejection = "it is older than any whole genome of this kind of organism"
    if rejection:
        # The rules give their reasons in English only, so other languages show checks.doubted_date.
        return Verdict(paper, f"It may not be the first, as {rejection}.", True) if lead.is_listed else None
    is_explicit = WHOLE_NAME in title and bool(matching_rule("presents_genome", texts, ancestry))
    is_mentioned = "genom" in title and (WHOLE_NAME in title or PART_OF_NAME in title)
    if not (is_explicit or is_mentioned or lead.is_linked or lead.is_listed):
        return None
    is_sequel = matches_any(rules["sequel"], title) and not matches_any(rules["debut"], title)
    doubt = _doubt_from_date(lead, first_release)
    if not doubt and links != [paper]:
        if not is_explicit:
            doubt = message("checks.unclear_title")
        elif links and not lead.is_linked:
            doubt = message("checks.other_linked_paper")
        elif is_sequel and not (lead.is_linked and _is_earliest(paper, links)):
            doubt = message("checks.sequel_title")
    if not doubt and not lead.has_issue_date:
        doubt = message("checks.online_date")
    return Verdict(paper, doubt, is_explicit or lead.is_listed)


def _doubt_from_date(lead: Lead, first_release: str | None) -> str | None:
    if not first_release:
        return message("checks.no_first_assembly")
    years, gap = paper_rules()["years"], _year(lead.paper.date) - _year(first_release)
    if -gap > years["before"]:
        return message("checks.before_assembly", years=-gap)
    if gap > years["after_if_linked" if lead.is_linked else "after"]:
        return message("checks.after_assembly", years=gap)
    return None


def _is_earliest(paper: Publication, papers: Iterable[Publication]) -> bool:
    """Say whether the paper is older than every other. As on a card, a year ties with all of its months."""

    def is_older(other: Publication) -> bool:
        date, other_date = paper.date or "", other.date or ""
        length = min(len(date), len(other_date), len("YYYY-MM"))
        return date[:length] < other_date[:length]

    return all(is_older(other) for other in papers if other is not paper)


def _likelihood(verdict: Verdict) -> tuple[bool, bool, str, str]:
    paper = verdict.paper
    return bool(verdict.doubt), not verdict.is_genome_paper, paper.date or "", paper.title or ""


def _year(date: str | None) -> int:
    return int((date or "")[:4])
