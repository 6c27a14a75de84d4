"""This module tells from sequences' names which are arms, pieces or copies of one chromosome."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from deckbuilder.core.documents import read_rules
from deckbuilder.core.messages import message
from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import Check
from deckbuilder.services.genome_reports import SequenceRow

Lengths = dict[str, int]

# Copies of a chromosome are at least this alike in length.
ALIKE_IN_LENGTH = 0.8
MOST_COPIES = 4
# The archives take no longer sequence, so a longer chromosome is stored in pieces.
LONGEST_SEQUENCE = 2**31
# A and B forms are doubted where more than this share of the chromosomes has them.
LETTERED_SHARE = 0.9

PATTERNS: dict[str, re.Pattern[str]] = {
    name: re.compile(text) for name, text in read_rules("chromosome_names")["patterns"].items()
}


@dataclass
class Chromosomes:
    """This is a count of chromosomes. `notes` say how it was reached, and `doubts` why it may be wrong."""

    lengths: tuple[int, ...] = ()
    notes: list[str] = field(default_factory=list)
    doubts: list[Check] = field(default_factory=list)
    # Sex chromosomes that count although the assembly lacks them.
    unsequenced: int = 0

    @property
    def count(self) -> int | None:
        return len(self.lengths) + self.unsequenced or None

    @property
    def note(self) -> str | None:
        return " ".join(self.notes) or None


def tidy_name(name: str) -> str:
    return PATTERNS["prefix"].sub("", name.strip())


def distinct_chromosomes(rows: Sequence[SequenceRow], ancestry: Collection[str]) -> Chromosomes:
    """Return the distinct chromosomes among an assembly's sequences, as their names tell."""
    sequences: defaultdict[str, list[int]] = defaultdict(list)
    for number, each in enumerate(rows):
        name = tidy_name(each.name)
        sequences[f"unnamed {number}" if name.lower() in ("", "chromosome") else name].append(each.length)
    found = Chromosomes()
    lengths = _without_extras(_joined(_one_haplotype(sequences, found), found), found)
    # A bird's extra linkage groups and skipped numbers are its tiny chromosomes.
    if "Aves" not in ancestry:
        _doubt_linkage_groups(lengths, found)
        _doubt_gaps(lengths, found)
    _doubt_lettered_sets(lengths, found)
    _add_sex_chromosomes(lengths, ancestry, found)
    found.lengths = tuple(lengths.values())
    return found


def _add_sex_chromosomes(lengths: Lengths, ancestry: Collection[str], found: Chromosomes) -> None:
    """Count both sex chromosomes of a mammal or bird, so that no card wins by the sex that was read."""
    rules = read_rules("figures")["sex_chromosomes"]
    kind = next((kind for group, kind in rules["pairs"].items() if group in ancestry), None)
    if not kind:
        return
    animal, pair = kind
    names = [name.upper() for name in lengths]
    present = [letter for letter in pair if any(re.fullmatch(rf"(LG)?{letter}\d*", name) for name in names)]
    has_several = any(re.fullmatch(r"[XYZW]\d", name) for name in names)
    if has_several or any(group in ancestry for group in rules["unusual"]):
        if len(present) < len(pair) or "Monotremata" in ancestry:
            found.doubts.append(Check.of("unusual_sex_chromosomes"))
        return
    if not present:
        found.doubts.append(Check.of("unnamed_sex_chromosomes"))
        return
    for letter in pair:
        if letter not in present:
            found.unsequenced += 1
            found.notes.append(message(f"sources.added_for_{animal}", letter=letter))


def _one_haplotype(sequences: Mapping[str, list[int]], found: Chromosomes) -> Lengths:
    copies: defaultdict[str, list[int]] = defaultdict(list)
    numbered = _numbered_copies(sequences)
    for name, lengths in sequences.items():
        copies[numbered.get(name) or tidy_name(PATTERNS["haplotype"].sub("", name).strip(" ._-"))] += lengths
    if any(len(each) > 1 for each in copies.values()):
        found.notes.append(message("sources.shared_names"))
        if median(map(len, copies.values())) > 1:
            found.doubts.append(Check.of("copies_counted_once"))
    return {name: max(each) for name, each in copies.items()}


def _numbered_copies(sequences: Mapping[str, list[int]]) -> dict[str, str]:
    """Return each name's chromosome, where all names number a chromosome and a copy, in either order."""
    numbers = {
        name: match.groups() for name in sequences if (match := PATTERNS["two_numbers"].fullmatch(name))
    }
    for place in (0, 1) if len(numbers) == len(sequences) else ():
        sets: defaultdict[str, list[int]] = defaultdict(list)
        for name, pair in numbers.items():
            sets[pair[place]] += sequences[name]
        sizes = {len(each) for each in sets.values()}
        is_grid = len(sizes) == 1 and 1 < min(sizes) <= min(MOST_COPIES, len(sets))
        if is_grid and median(min(each) / max(each) for each in sets.values()) >= ALIKE_IN_LENGTH:
            return {name: pair[place] for name, pair in numbers.items()}
    return {}


def _joined(lengths: Lengths, found: Chromosomes) -> Lengths:
    parts: defaultdict[str, list[str]] = defaultdict(list)
    for name in lengths:
        parts[_whole_name(name, lengths)].append(name)
    split = [names for names in parts.values() if len(names) > 1]
    if split:
        found.notes.append(message("sources.joined_pieces", names=_listed(split[0])))
    return {
        whole if len(names) > 1 else names[0]: sum(lengths[name] for name in names)
        for whole, names in parts.items()
    }


def _whole_name(name: str, names: Lengths) -> str:
    if piece := PATTERNS["piece"].fullmatch(name):
        return piece[1] or piece[2]
    # Rye's chromosomes are 1R to 7R and a clawed frog's 1L and 1S: an arm needs its opposite.
    if (arm := PATTERNS["arm"].fullmatch(name)) and f"{arm[1]}L" in names and f"{arm[1]}R" in names:
        return arm[1]
    # 1_1 and 1_2 are pieces or copies; 2_3 alone is a chromosome named after a fusion.
    if (piece := PATTERNS["numbered_piece"].fullmatch(name)) and {name[:-1] + "1", name[:-1] + "2"} <= set(
        names
    ):
        return piece[1]
    # 2a and 2b are whole chromosomes in an ape, and pieces where a genome needs cutting.
    needs_cutting = names.get("1a", 0) + names.get("1b", 0) > LONGEST_SEQUENCE
    if (piece := PATTERNS["lettered_piece"].fullmatch(name)) and needs_cutting:
        return piece[1]
    return name


def _without_extras(lengths: Lengths, found: Chromosomes) -> Lengths:
    if not any(name.isdecimal() for name in lengths):
        return lengths
    extras = []
    if "B" in lengths and "A" not in lengths:
        extras.append("B")
        found.notes.append(message("sources.b_chromosome"))
    # U and V are the sex chromosomes of mosses and seaweeds.
    if "U" in lengths and "V" not in lengths:
        extras.append("U")
        found.doubts.append(Check.of("u_left_out"))
    return {name: length for name, length in lengths.items() if name not in extras}


def _doubt_linkage_groups(lengths: Lengths, found: Chromosomes) -> None:
    groups = [name for name in lengths if PATTERNS["linkage_group"].fullmatch(name)]
    if 0 < len(groups) < sum(map(str.isdecimal, lengths)):
        found.doubts.append(Check.of("linkage_groups", count=len(groups)))


def _doubt_lettered_sets(lengths: Lengths, found: Chromosomes) -> None:
    """Doubt names such as 1A and 1B. They are two chromosomes in wheat, but copies of one in ginger."""
    sets: defaultdict[str, list[str]] = defaultdict(list)
    for name in lengths:
        if lettered := PATTERNS["lettered"].fullmatch(name):
            sets[lettered[1] or lettered[4]].append(name)
    pairs = [names for names in sets.values() if len(names) > 1]
    letters = {re.sub(r"[\W\d_]", "", name).upper() for names in pairs for name in names}
    is_throughout = sum(map(len, pairs)) > LETTERED_SHARE * len(lengths)
    if is_throughout and "".join(sorted(letters)) in ("AB", "ABC", "ABCD"):
        found.doubts.append(Check.of("lettered_sets", names=_listed(pairs[0]), count=len(sets)))


def _doubt_gaps(lengths: Lengths, found: Chromosomes) -> None:
    if not all(PATTERNS["short_name"].fullmatch(name) for name in lengths) or not any(
        map(str.isdecimal, lengths)
    ):
        return
    numbers = {int(digits) for name in lengths for digits in re.findall(r"\d+", name)}
    missing = sorted(set(range(1, max(numbers))) - numbers)
    # A sex chromosome often takes the place of a number.
    if len(missing) > sum(bool(PATTERNS["sex"].fullmatch(name)) for name in lengths):
        found.doubts.append(Check.of("skipped_numbers", numbers=_listed([str(each) for each in missing])))


def _listed(names: list[str]) -> str:
    return shortened(" and ".join(filter(None, (", ".join(names[:-1]), names[-1]))))
