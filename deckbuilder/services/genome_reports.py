"""This module parses NCBI Datasets reports. Any field may be missing, or not of its documented type."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any

from msgspec import Meta

from deckbuilder.core.messages import message
from deckbuilder.core.text import shortened
from deckbuilder.deck.checks import is_real_date
from deckbuilder.services.faults import RefusedError, TransientError
from deckbuilder.services.replies import json_object, search, select

ACCESSION = re.compile(r"GC[AF]_[0-9]{9}(\.[0-9]{1,4})?")

Accession = Annotated[str, Meta(pattern=f"^{ACCESSION.pattern}$")]
Text = Annotated[str, Meta(min_length=1, max_length=300)]
# The API gives zero for a number that is not set.
Count = Annotated[int, Meta(gt=0, lt=10**12)]
TaxId = Annotated[int, Meta(gt=0, lt=10**10)]

_UNKNOWN_SUBJECT = re.compile("invalid|not.?(found|recogni[sz]ed|valid)|no.(assembl|genome|data)", re.I)
_ASSEMBLY_UID = re.compile(r"[?&]from_uid=([0-9]{1,10})\b")
_PUBMED_LINK = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|/pubmed/)([0-9,]+)")


@dataclass(frozen=True)
class Assembly:
    """An assembly is one version of a genome at NCBI, with the figures that its report gives."""

    accession: Accession
    tax_id: TaxId | None = None
    organism: Text | None = None
    common_name: Text | None = None
    name: Text | None = None
    level: Text | None = None
    status: Text | None = None
    type: Text | None = None
    is_reference: bool = False
    # What NCBI finds atypical about it.
    warnings: tuple[str, ...] = ()
    release_date: Text | None = None
    sequencing_tech: Text | None = None
    size_bp: Count | None = None
    coding_genes: Count | None = None
    paired_accession: Accession | None = None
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
    length: Count
    location: Text = "Chromosome"
    unit: Text = "Primary Assembly"


@dataclass(frozen=True)
class Suggestion:
    tax_id: TaxId
    name: Text
    matched: Text | None = None


@dataclass(frozen=True)
class PaperLink:
    """A link names an assembly's papers, or gives its id in Entrez, by which `elink` finds them."""

    accession: str
    url: str = ""
    identifiers: tuple[str, ...] = ()

    @property
    def uid(self) -> str | None:
        return match[1] if (match := _ASSEMBLY_UID.search(self.url)) else None

    @property
    def pmids(self) -> list[str]:
        """Return the PubMed ids in both fields that may hold them, as NCBI does not document which does."""
        ids = [*self.identifiers, *",".join(_PUBMED_LINK.findall(self.url)).split(",")]
        matches = (re.fullmatch(r"(?:PMID:? ?)?([0-9]{1,10})", id, re.IGNORECASE) for id in ids)
        return [match[1] for match in matches if match and match[1] != self.uid]


def parse_page(body: bytes) -> dict[str, Any]:
    """Return the reply, or raise for an error inside an HTTP 200. One about its subjects is a refusal."""
    page = json_object(body)
    errors = [] if page.get("reports") else search(page, "messages[?error].error")
    if errors and _UNKNOWN_SUBJECT.search(str(errors[0])):
        raise RefusedError(400, str(errors[0]))
    if errors or "error" in page or ("code" in page and "message" in page):
        raise TransientError(message("services.reported_fault"))
    return page


def assemblies(page: dict[str, Any]) -> list[Assembly]:
    query = """reports[?accession].{
        accession: accession,
        tax_id: organism.tax_id,
        organism: organism.organism_name,
        common_name: organism.common_name,
        name: assembly_info.assembly_name,
        level: assembly_info.assembly_level,
        status: assembly_info.assembly_status,
        type: assembly_info.assembly_type,
        is_reference: contains(['reference genome', 'representative genome'], assembly_info.refseq_category),
        warnings: assembly_info.atypical.warnings[:5],
        release_date: assembly_info.release_date || assembly_info.submission_date,
        sequencing_tech: assembly_info.sequencing_tech,
        size_bp: assembly_stats.total_sequence_length,
        coding_genes: annotation_info.stats.gene_counts.protein_coding,
        paired_accession: paired_accession || assembly_info.paired_assembly.accession,
        gc_percent: assembly_stats.gc_percent
    }"""
    return list(map(_validated, select(page, query, Assembly)))


def revisions(page: dict[str, Any]) -> list[Assembly]:
    """Return the versions in an assembly's revision history, which gives only their dates and technology."""
    query = """assembly_revisions[?genbank_accession || refseq_accession].{
        accession: genbank_accession || refseq_accession,
        release_date: release_date || submission_date,
        sequencing_tech: sequencing_technology
    }"""
    return list(map(_validated, select(page, query, Assembly)))


def assembled_molecules(page: dict[str, Any]) -> list[SequenceRow]:
    # Unplaced scaffolds also say "Chromosome", so the role is checked here, whatever filter was sent.
    query = """reports[?length && (role == 'assembled-molecule' || !role)].{
        name: chr_name || sequence_name || '',
        length: length,
        location: assigned_molecule_location_type,
        unit: assembly_unit
    }"""
    return select(page, query, SequenceRow)


def paper_links(page: dict[str, Any]) -> list[PaperLink]:
    query = """assembly_links[?assembly_link_type == 'ASSEMBLY_PUBMED'].{
        accession: accession, url: resource_link, identifiers: linked_identifiers[].to_string(@)
    }"""
    return select(page, query, PaperLink)


def suggestions(page: dict[str, Any]) -> list[Suggestion]:
    query = "sci_name_and_ids[?tax_id && sci_name].{tax_id: tax_id, name: sci_name, matched: matched_term}"
    return select(page, query, Suggestion)


def _validated(assembly: Assembly) -> Assembly:
    """Return the assembly without an impossible date or percentage, which its types cannot rule out."""
    date = (assembly.release_date or "")[:10]
    is_percentage = re.fullmatch(r"[1-9][0-9]?(\.[0-9]+)?", str(assembly.gc_percent))
    return replace(
        assembly,
        release_date=date if is_real_date(date) else None,
        gc_percent=assembly.gc_percent if is_percentage else None,
        warnings=tuple(map(shortened, assembly.warnings)),
    )
