"""This module counts the distinct nuclear chromosomes in an assembly's sequence report."""

from collections import Counter
from collections.abc import Collection, Sequence

from deckbuilder.authoring.judging.chromosome_names import (
    PATTERNS,
    Chromosomes,
    distinct_chromosomes,
    tidy_name,
)
from deckbuilder.core.messages import message
from deckbuilder.core.text import folded
from deckbuilder.deck.cards import Check
from deckbuilder.services.genome_reports import SequenceRow

# Shares of the assembly's length that lie on chromosomes. Below the first, whole chromosomes are
# usually missing; below the second, they may be.
TOO_LITTLE_PLACED = 0.4
PARTLY_PLACED = 0.8

_SHORTEST_CUT = 500_000_000
_CHROMOSOME_LOCATIONS = {"chromosome", "linkage group", "segment", ""}
_SEX_CHROMOSOMES = {"X", "Y", "Z", "W"}


def count_chromosomes(
    molecules: Sequence[SequenceRow],
    total_length: int | None,
    ancestry: Collection[str] = (),
    assembly_level: str | None = None,
) -> Chromosomes:
    """Count an assembly's chromosomes. `total_length` and `assembly_level` are from its genome report."""
    rows = [each for each in molecules if _is_chromosome(each)]
    if not rows:
        return _unknown("scaffolds_only")
    kept = _main_unit(rows)
    found = Chromosomes(tuple(each.length for each in kept))
    if "Viruses" in ancestry or all(folded(each.location) == "segment" for each in kept):
        found.notes += [message("sources.segments")] if len(kept) > 1 else []
        return found
    # A prokaryote's chromosomes are never split, and may all be named just "chromosome".
    if "Bacteria" not in ancestry and "Archaea" not in ancestry:
        found = distinct_chromosomes(kept, ancestry)
    if left_out := len(molecules) - len(kept):
        found.notes.append(message("sources.other_sequences", count=left_out))
    if _has_cut_pieces(found.lengths):
        return _unknown("cut_pieces")
    if all(tidy_name(each.name) in _SEX_CHROMOSOMES for each in kept):
        return _unknown("sex_chromosomes_only")
    if not total_length or assembly_level == "Complete Genome":
        return found
    # Plasmids are part of the assembly's length, and are no sign that a chromosome is missing.
    plasmids = [each for each in molecules if folded(each.location) == "plasmid"]
    share = sum(each.length for each in rows + plasmids) / total_length
    placed = {"share": f"{share:.0%}", "count": len(found.lengths)}
    if share < PARTLY_PLACED:
        found.doubts.append(Check.of("partly_placed", **placed))
    return _unknown("barely_placed", **placed) if share < TOO_LITTLE_PLACED else found


def _has_cut_pieces(lengths: tuple[int, ...]) -> bool:
    """Say whether two huge sequences have the very same length, and so were cut to fit an archive."""
    return any(length >= _SHORTEST_CUT and times > 1 for length, times in Counter(lengths).items())


def _is_chromosome(molecule: SequenceRow) -> bool:
    return (
        folded(molecule.location) in _CHROMOSOME_LOCATIONS
        and not PATTERNS["other_unit"].search(folded(molecule.unit))
        and not PATTERNS["not_a_chromosome"].fullmatch(tidy_name(molecule.name))
    )


def _main_unit(rows: list[SequenceRow]) -> list[SequenceRow]:
    """Return the rows of the longest assembly unit, and whatever only the others hold, such as a Y.

    That unit is not always called "Primary Assembly": the mouse's bears the name of its strain.
    """
    unit_lengths: Counter[str] = Counter()
    for each in rows:
        unit_lengths[each.unit] += each.length
    main = unit_lengths.most_common(1)[0][0]
    sex_chromosomes = _SEX_CHROMOSOMES - {tidy_name(each.name) for each in rows if each.unit == main}
    return [each for each in rows if each.unit == main or tidy_name(each.name) in sex_chromosomes]


def _unknown(code: str, **parameters: object) -> Chromosomes:
    return Chromosomes(doubts=[Check.of(code, **parameters)])
