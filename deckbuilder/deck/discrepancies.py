"""This module measures how far a typed figure is from the reference, and finds a slip that explains it."""

from typing import Literal

from deckbuilder.core.documents import read_rules
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.items import CHROMOSOMES, CODING_GENES, FIRST_PUBLICATION, GENOME_SIZE, TRAITS, Item

Slip = Literal[
    "diploid_count", "one_sex_chromosome", "gigabases", "wrong_unit", "all_genes", "later_date", "online_date"
]

_BOUNDS = read_rules("figures")["typed"]


def _ratio(item: Item, given: SpeciesCard, reference: SpeciesCard) -> float:
    """Return how many times the larger figure is the smaller."""
    low, high = sorted(abs(float(item.value(card))) for card in (given, reference))
    return high / low if low else float("inf") if high else 1


def is_far(item: Item, given: SpeciesCard, reference: SpeciesCard) -> bool:
    difference = abs(float(item.rounded(item.value(given)) - item.rounded(item.value(reference))))
    if item == FIRST_PUBLICATION:
        return bool(difference > _BOUNDS["far_years"])
    if item == CHROMOSOMES and difference <= _BOUNDS["far_chromosomes"]:
        return difference > 1 and likely_slip(item, given, reference) is not None
    return bool(_ratio(item, given, reference) > _BOUNDS["trait_ratio" if item in TRAITS else "far_ratio"])


def likely_slip(item: Item, given: SpeciesCard, reference: SpeciesCard) -> Slip | None:
    """Return the common mistake that would explain why two known figures disagree, if one does."""
    typed, known = item.value(given), item.value(reference)
    # Where X and Y both count, a cell's 2n is two short of double.
    if item == CHROMOSOMES and known > 1 and max(known + 2, 2 * known - 2) <= typed <= 2 * known:
        return "diploid_count"
    if item == CHROMOSOMES and reference.has_sex_chromosomes and typed == known - 1:
        return "one_sex_chromosome"
    if item == GENOME_SIZE and _ratio(item, given, reference) > _BOUNDS["wrong_unit_ratio"]:
        return "gigabases" if 1 / 2 < 1000 * typed / known < 2 else "wrong_unit"
    if item == CODING_GENES and known < typed <= known * _BOUNDS["genes_per_coding_gene"]:
        return "all_genes"
    if item == FIRST_PUBLICATION:
        months_early = item.strength(given).low - item.strength(reference).high
        if months_early <= _BOUNDS["months_in_press"]:
            return "later_date" if months_early < 0 else "online_date"
    return None
