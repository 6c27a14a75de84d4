"""This module parses NCBI Datasets reports. Any field may be missing, or not of its documented type."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from deckbuilder.core.messages import message
from deckbuilder.core.text import shortened
from deckbuilder.deck.checks import is_real_date
from deckbuilder.services.faults import RefusedError, TransientError
from deckbuilder.services.web import json_object

ACCESSION = re.compile(r"GC[AF]_[0-9]{9}(\.[0-9]{1,4})?")

_UNKNOWN_SUBJECT = re.compile("invalid|not.?(found|recogni[sz]ed|valid)|no.(assembl|genome|data)", re.I)
_ASSEMBLY_UID = re.compile(r"[?&]from_uid=([0-9]{1,10})\b")
_PUBMED_LINK = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|/pubmed/)([0-9,]+)")


@dataclass(frozen=True)
class Assembly:
    accession: str
    tax_id: int | None = None
    organism: str | None = None
    common_name: str | None = None
    name: str | None = None
    level: str | None = None
    status: str | None = None
    type: str | None = None
    is_reference: bool = False
    # What NCBI finds atypical about it.
    warnings: tuple[str, ...] = ()
    release_date: str | None = None
    sequencing_tech: str | None = None
    size_bp: int | None = None
    coding_genes: int | None = None
    paired_accession: str | None = None
    gc_percent: Decimal | None = None
    # Whether it comes from a sample of a long listing, which may have left out older assemblies.
    is_sampled: bool = False

    @property
    def chain(self) -> str:
        """Return the digits that all versions of the accession share, in GenBank and in RefSeq."""
        return self.accession[4:13]

    @property
    def version(self) -> int:
        return int(self.accession[14:] or 0)

    @property
    def is_refseq(self) -> bool:
        return self.accession.startswith("GCF_")

    @property
    def is_withdrawn(self) -> bool:
        return self.status in ("suppressed", "retired")

    @property
    def has_several_haplotypes(self) -> bool:
        return self.type in ("diploid", "unresolved-diploid")

    @property
    def has_chromosomes(self) -> bool:
        return self.level not in ("Scaffold", "Contig")


@dataclass(frozen=True)
class SequenceRow:
    name: str
    length: int
    location: str = "Chromosome"
    unit: str = "Primary Assembly"


@dataclass(frozen=True)
class Suggestion:
    tax_id: int
    name: str
    matched: str | None


@dataclass(frozen=True)
class PaperLink:
    """A link names an assembly's papers, or gives its id in Entrez, by which `elink` finds them."""

    accession: str
    pmids: tuple[str, ...]
    uid: str | None


def parse_page(body: bytes) -> dict[str, Any]:
    """Return the reply, or raise for an error inside an HTTP 200. One about its subjects is a refusal."""
    page = json_object(body)
    if "error" in page or ("code" in page and "message" in page):
        raise TransientError(message("services.reported_fault"))
    for remark in rows(page, "messages"):
        if (error := _at(remark, "error")) and not rows(page, "reports"):
            if _UNKNOWN_SUBJECT.search(str(error)):
                raise RefusedError(400, str(error))
            raise TransientError(message("services.reported_fault"))
    return page


def rows(page: Any, name: str) -> list[Any]:
    found = _at(page, name)
    return found if isinstance(found, list) else []


def next_page_token(page: dict[str, Any]) -> str | None:
    token = _at(page, "next_page_token")
    return token if isinstance(token, str) and token else None


def assemblies(page: dict[str, Any]) -> list[Assembly]:
    return [_assembly(report) for report in rows(page, "reports") if _accession(report, "accession")]


def revisions(page: dict[str, Any]) -> list[Assembly]:
    """Return the versions in an assembly's revision history, which gives only their dates and technology."""
    return [
        Assembly(
            accession, release_date=_release_date(row), sequencing_tech=_text(row, "sequencing_technology")
        )
        for row in rows(page, "assembly_revisions")
        if (accession := _accession(row, "genbank_accession") or _accession(row, "refseq_accession"))
    ]


def assembled_molecules(page: dict[str, Any]) -> list[SequenceRow]:
    # Unplaced scaffolds also say "Chromosome", so the role is checked here, whatever filter was sent.
    return [
        SequenceRow(
            _text(report, "chr_name") or _text(report, "sequence_name") or "",
            length,
            _text(report, "assigned_molecule_location_type") or "",
            _text(report, "assembly_unit") or "",
        )
        for report in rows(page, "reports")
        if _text(report, "role") in ("assembled-molecule", None) and (length := _number(report, "length"))
    ]


def paper_links(page: dict[str, Any]) -> list[PaperLink]:
    links = rows(page, "assembly_links")
    return [_paper_link(each) for each in links if _text(each, "assembly_link_type") == "ASSEMBLY_PUBMED"]


def suggestions(page: dict[str, Any]) -> list[Suggestion]:
    return [
        Suggestion(tax_id, name, _text(each, "matched_term"))
        for each in rows(page, "sci_name_and_ids")
        if (tax_id := _number(each, "tax_id", digits=10)) and (name := _text(each, "sci_name"))
    ]


def _paper_link(link: Any) -> PaperLink:
    """Read PubMed ids from both fields that may hold them, since NCBI does not document which does."""
    address = _text(link, "resource_link") or ""
    in_address, uid = _PUBMED_LINK.search(address), _ASSEMBLY_UID.search(address)
    ids = [*map(str, rows(link, "linked_identifiers")), *(in_address[1].split(",") if in_address else ())]
    matches = (re.fullmatch(r"(?:PMID:? ?)?([0-9]{1,10})", id, re.IGNORECASE) for id in ids)
    pmids = tuple(match[1] for match in matches if match and not (uid and match[1] == uid[1]))
    return PaperLink(_text(link, "accession") or "", pmids, uid[1] if uid else None)


def _assembly(report: Any) -> Assembly:
    info = _at(report, "assembly_info")
    warnings = rows(_at(info, "atypical"), "warnings")
    return Assembly(
        accession=_accession(report, "accession") or "",
        tax_id=_number(report, "organism.tax_id", digits=10),
        organism=_text(report, "organism.organism_name"),
        common_name=_text(report, "organism.common_name"),
        name=_text(info, "assembly_name"),
        level=_text(info, "assembly_level"),
        status=_text(info, "assembly_status"),
        type=_text(info, "assembly_type"),
        is_reference=_text(info, "refseq_category") in ("reference genome", "representative genome"),
        warnings=tuple(shortened(each) for each in warnings[:5] if isinstance(each, str)),
        release_date=_release_date(info),
        sequencing_tech=_text(info, "sequencing_tech"),
        size_bp=_number(report, "assembly_stats.total_sequence_length"),
        coding_genes=_number(report, "annotation_info.stats.gene_counts.protein_coding"),
        paired_accession=_accession(report, "paired_accession")
        or _accession(info, "paired_assembly.accession"),
        gc_percent=_percent(report, "assembly_stats.gc_percent"),
    )


def _release_date(info: Any) -> str | None:
    released = (_text(info, "release_date") or _text(info, "submission_date") or "")[:10]
    return released if is_real_date(released) else None


def _at(value: Any, path: str) -> Any:
    """Return the value at a dotted path. The API's keys are snake_case, and its downloads' camelCase."""
    for key in path.split("."):
        if not isinstance(value, dict):
            return None
        value = value[key] if key in value else value.get(re.sub("_(.)", lambda m: m[1].upper(), key))
    return value


def _text(value: Any, path: str) -> str | None:
    found = _at(value, path)
    if not isinstance(found, str):
        return None
    return shortened(" ".join(found.split()), 300) or None


def _number(value: Any, path: str, digits: int = 12) -> int | None:
    """Return a whole number, or None for zero, which is how the API says "not set"."""
    text = str(_at(value, path))
    return int(text) or None if text.isascii() and text.isdecimal() and len(text) <= digits else None


def _percent(value: Any, path: str) -> Decimal | None:
    text = str(_at(value, path))
    return Decimal(text) or None if re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,15})?", text) else None


def _accession(value: Any, path: str) -> str | None:
    text = _text(value, path)
    return text if text and ACCESSION.fullmatch(text) else None
