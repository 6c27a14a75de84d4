"""This module finds a species' first public assembly among those that NCBI lists."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from deckbuilder.authoring.judging.generation import platform_generation
from deckbuilder.core.messages import message
from deckbuilder.services.genome_reports import Assembly

# An assembly with less than this share of the genome's length is a survey, a chromosome or an organelle.
_LEAST_SHARE = 0.5
# By then only viruses were still being read by Sanger's method alone.
_AFTER_SANGER = "2012"


class FirstRelease(NamedTuple):
    """This is the oldest assembly that is known. `doubt` says why another one may be the first."""

    assembly: Assembly
    doubt: str | None = None

    @property
    def date(self) -> str | None:
        """Return the date of the release, where it is settled."""
        return None if self.doubt else self.assembly.release_date


def whole_assemblies(assemblies: Sequence[Assembly], genome_size_bp: int | None) -> list[Assembly]:
    """Return the dated assemblies that are not fragments of the genome, oldest first."""
    full_size = genome_size_bp or max((each.size_bp or 0 for each in assemblies), default=0)
    whole = (
        each
        for each in assemblies
        if each.release_date
        and "partial" not in each.warnings
        and (each.size_bp or full_size) >= _LEAST_SHARE * full_size
    )
    return sorted(
        whole, key=lambda each: (each.release_date, each.is_withdrawn, each.version, each.accession)
    )


def lacking_first_version(assemblies: Iterable[Assembly]) -> list[Assembly]:
    """Return the earliest known version of each assembly whose first version is not among these."""
    earliest: dict[str, Assembly] = {}
    # RefSeq numbers its own versions, and its first can be a copy of GenBank's second.
    for each in sorted(assemblies, key=lambda each: (each.chain, each.is_refseq, each.version)):
        earliest.setdefault(each.chain, each)
    return [each for each in earliest.values() if each.version > 1 and not each.is_sampled]


def first_release(assemblies: Sequence[Assembly], genome_size_bp: int | None) -> FirstRelease | None:
    """Return the oldest whole assembly, with any reason to doubt that it was the first."""
    whole = whole_assemblies(assemblies, genome_size_bp)
    if not whole:
        return None
    oldest = whole[0]
    if oldest.is_sampled:
        return FirstRelease(oldest, message("checks.unlisted_assemblies"))
    if all(each.is_withdrawn for each in whole if each.chain == oldest.chain):
        return FirstRelease(oldest, message("checks.first_withdrawn"))
    # Accession numbers rise with time, so a lower one may have had an earlier first version.
    for update in lacking_first_version(assemblies):
        if update.chain <= oldest.chain and update in whole:
            return FirstRelease(oldest, message("checks.undated_version", accession=update.accession))
    return FirstRelease(oldest)


def doubt_from_record(assembly: Assembly, ancestry: Collection[str]) -> str | None:
    """Say why the genome was probably public before NCBI released this assembly, if it was."""
    if "Viruses" in ancestry:
        return message("checks.virus_record")
    is_late = (assembly.release_date or "") >= _AFTER_SANGER
    if is_late and platform_generation(assembly.sequencing_tech or "") == 1:
        return message("checks.late_sanger")
    return None
