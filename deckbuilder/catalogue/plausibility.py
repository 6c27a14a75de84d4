"""This module decides whether a size, gene count or chromosome count, bundled or from NCBI, is settled.

docs/figures.md gives the rules in words. sources/rules/figures.toml holds each bound, and its origin.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from deckbuilder.catalogue.relatives import Norm, norms_for
from deckbuilder.core.documents import read_rules
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import Candidate, Check, SpeciesCard
from deckbuilder.deck.checks import MOST_PLAUSIBLE_CHROMOSOMES, MOST_PLAUSIBLE_GENES
from deckbuilder.deck.items import CHROMOSOMES, CODING_GENES, GENOME_SIZE, Item

JUDGED_ITEMS: tuple[Item, ...] = (GENOME_SIZE, CODING_GENES, CHROMOSOMES)
# The doubts that each figure's own source raises.
Flags = Mapping[Item, Sequence[Check]]
# What karyotypes and other assemblies give for the same species.
SecondSources = Mapping[Item, Collection[int]]

_MB = 1_000_000
_BOUNDS = read_rules("figures")
_SEVERAL_SETS = _BOUNDS["several_sets"]
_NO_LIMITS = {"smallest_mb": 0, "fewest_genes": 0, "most_genes": MOST_PLAUSIBLE_GENES}


def settled(card: SpeciesCard, flags: Flags, second_sources: SecondSources) -> SpeciesCard:
    """Return the card with each doubted figure unknown, and kept as a candidate."""
    evidence = _Evidence(card, flags, second_sources)
    for item in JUDGED_ITEMS:
        if card.knows(item.field) and (doubts := evidence.doubts(item)):
            card = withheld_figure(card, item, *doubts)
    return card if card.chromosomes and card.genome_size_bp else card.having("chromosome_lengths_bp", ())


def withheld_figure(card: SpeciesCard, item: Item, *doubts: Check) -> SpeciesCard:
    """Return the card with the figure unknown. Its check has the first doubt's code, and every reason."""
    value, printed = card.get(item.field), item.printed(card)
    reason = " ".join(dict.fromkeys(doubt.message for doubt in doubts))
    cell = f"{value} bp" if item == GENOME_SIZE else str(value) if item.is_about_genome else printed
    withheld = message("checks.withheld", label=item.label, printed=printed)
    candidate = Candidate(item.key, cell, printed, reason, card.sources.get(item.field))
    return replace(
        card.having(item.field, None),
        checks=(*card.checks, replace(doubts[0], message=f"{withheld} {reason}", column=item.key)),
        candidates=(*card.candidates, candidate),
    )


class _Evidence:
    """The evidence on a card is its other figures, its relatives' figures and any second sources."""

    def __init__(self, card: SpeciesCard, flags: Flags, second_sources: SecondSources) -> None:
        self.card, self.flags, self.second_sources = card, flags, second_sources
        self._groups = set(card.ancestry)
        self._is_prokaryote = self._is_within("Bacteria", "Archaea")
        self._limits = next(
            (each for group, each in _BOUNDS["groups"].items() if group in self._groups), _NO_LIMITS
        )
        # Related viruses differ too much to judge one by the others.
        self._norms = {} if "Viruses" in self._groups else norms_for(card)

    def doubts(self, item: Item) -> list[Check]:
        """List the reasons to doubt one of the card's known figures."""
        if flags := [each for each in self.flags.get(item, ()) if not self._is_answered(each, item)]:
            return flags
        if self._is_confirmed(item):
            return []
        if (self.card.genome_size_bp or math.inf) < self._limits["smallest_mb"] * _MB:
            return [Check.of("fragment")]
        if self._holds_several_sets():
            return [Check.of("several_sets")]
        rules = dict(zip(JUDGED_ITEMS, (self._size, self._genes, self._chromosomes), strict=True))
        return list(rules[item]())[:1]

    def _size(self) -> Iterator[Check]:
        if not (norm := self._norm(GENOME_SIZE)):
            return
        # Real genomes differ widely in size, so an odd one stands if its contents are sound.
        vouching = (CHROMOSOMES,) if self._is_prokaryote else (CHROMOSOMES, CODING_GENES)
        bounds, is_sound = _BOUNDS["size"], any(map(self._vouches_for_size, vouching))
        if self._is_within(*bounds["uniform_groups"]):
            yield from self._against(
                norm, GENOME_SIZE, *bounds["uniform_and_sound" if is_sound else "uniform"]
            )
        elif not is_sound:
            below, above = bounds["unsound"]
            yield from self._against(norm, GENOME_SIZE, below, above if norm.rank == "genus" else math.inf)

    def _genes(self) -> Iterator[Check]:
        genes, bounds = CODING_GENES.value(self.card), _BOUNDS["genes"]
        if self._is_within("Viruses") and not self._is_within(*bounds["viruses_with_a_protein_a_gene"]):
            yield Check.of("virus_proteins")
        if self._is_prokaryote and self.card.genome_size_bp:
            if (density := genes * _MB // self.card.genome_size_bp) not in range(
                *bounds["per_prokaryote_mb"]
            ):
                yield Check.of("gene_density", density=f"{density:,}")
            return
        source = self.card.sources.get(CODING_GENES.field)
        is_refseq = source and "GCF_" in source.name and self._is_within(*bounds["refseq_groups"])
        if genes < (fewest := self._limits["fewest_genes"]):
            yield Check.of("too_few_genes", fewest=f"{fewest:,}")
        if genes > (MOST_PLAUSIBLE_GENES if is_refseq else self._limits["most_genes"] * self._ploidy):
            yield Check.of("too_many_genes")
        if norm := self._norm(CODING_GENES):
            below, above = bounds["relatives"]
            yield from self._against(norm, CODING_GENES, 0 if is_refseq else below, above * self._ploidy)

    def _chromosomes(self) -> Iterator[Check]:
        card, count, bounds = self.card, CHROMOSOMES.value(self.card), _BOUNDS["chromosomes"]
        if count > (bounds["most_in_prokaryotes"] if self._is_prokaryote else MOST_PLAUSIBLE_CHROMOSOMES):
            yield Check.of("too_many_sequences")
        below, above = bounds["second_source"]
        for other in self.second_sources.get(CHROMOSOMES, ()):
            if not below * other <= count <= above * other:
                yield Check.of("sources_differ", other=other)
        if self._is_within("Aves") and count < bounds["fewest_in_birds"]:
            yield Check.of("few_for_a_bird")
        if self._is_prokaryote or not (norm := self._norm(CHROMOSOMES)):
            return
        if norm.rank == "genus" and norm.low == norm.high and count == 2 * norm.median:
            yield Check.of("doubled_count", taxon=norm.taxon, usual=norm.median)
        placed_share = sum(card.chromosome_lengths_bp) / (card.genome_size_bp or math.inf)
        if norm.rank in _BOUNDS["close_ranks"] and placed_share < bounds["fully_placed"]:
            yield from self._against(norm, CHROMOSOMES, *bounds["relatives"])

    def _holds_several_sets(self) -> bool:
        """Say whether the size and the count are both multiplied, with no karyotype to show a polyploid."""
        if self._is_prokaryote or self._is_confirmed(CHROMOSOMES) or not self._is_multiplied(CHROMOSOMES):
            return False
        # A multiple of the species' own karyotype is proof enough, unless the size is known to be right.
        is_only_karyotyped = self.second_sources.get(CHROMOSOMES) and not self.second_sources.get(GENOME_SIZE)
        return bool(is_only_karyotyped) or self._is_multiplied(GENOME_SIZE)

    def _is_multiplied(self, item: Item) -> bool:
        norm = self._norm(item)
        usual = norm.high if norm and norm.rank in _BOUNDS["close_ranks"] else math.inf
        expected = max(self.second_sources.get(item, ()), default=usual)
        return bool((item.value(self.card) or 0) > _SEVERAL_SETS * expected)

    def _is_confirmed(self, item: Item) -> bool:
        """Say whether the figure was curated or typed, or a second source agrees with it."""
        value, source = item.value(self.card), self.card.sources.get(item.field)
        if not value or (source and source.origin in ("catalogue", "teacher")):
            return bool(value)
        within = 1 if item == CHROMOSOMES else _BOUNDS["agreement"]
        return any(1 / within <= value / other <= within for other in self.second_sources.get(item, ()))

    def _is_answered(self, flag: Check, item: Item) -> bool:
        """Say whether other evidence on the number of chromosomes removes this flag."""
        count, norm = self.card.chromosomes, self._norm(CHROMOSOMES)
        if flag.code == "doubtful_total" and norm and norm.low == norm.high == count:
            return True
        is_about_count = flag.code == "lettered_sets" or (item == CHROMOSOMES and flag.code != "doubted")
        return is_about_count and count in self.second_sources.get(CHROMOSOMES, ())

    def _vouches_for_size(self, item: Item) -> bool:
        """Say whether the assembly has a sound set of genes or of chromosomes. A karyotype alone is none."""
        source = self.card.sources.get(item.field)
        is_assembled = source and (source.origin != "catalogue" or self.card.chromosome_lengths_bp)
        return self.card.knows(item.field) and bool(is_assembled) and not self.doubts(item)

    def _against(self, norm: Norm, item: Item, below: float, above: float) -> Iterator[Check]:
        if not below * norm.low <= item.value(self.card) <= above * norm.high:
            yield Check.of("unlike_relatives", taxon=norm.taxon, usual=item.written(norm.median))

    def _norm(self, item: Item) -> Norm | None:
        return self._norms.get(item.field)

    @property
    def _ploidy(self) -> float:
        """Return how many of its relatives' chromosome sets a confirmed polyploid has, and else 1."""
        norm = self._norm(CHROMOSOMES)
        sets = (self.card.chromosomes or 0) / norm.low if norm else 1
        return sets if sets > _SEVERAL_SETS and not self.doubts(CHROMOSOMES) else 1

    def _is_within(self, *groups: str) -> bool:
        return not self._groups.isdisjoint(groups)
