"""This module finds the figures that are allowed, but deserve a second look."""

import datetime
import re
from collections.abc import Iterator

from deckbuilder.deck.cards import Check, SpeciesCard
from deckbuilder.deck.items import ENGLISH

# The first whole genome, of the RNA phage MS2, was published in 1976.
EARLIEST_YEAR = 1976
# The first genomes from short reads (454) and from long reads (PacBio).
EARLIEST_YEAR_OF_GENERATION = {2: 2005, 3: 2010}
# Sizes run from a viroid's to a little over the largest known genome, a fork fern's 160 Gb.
PLAUSIBLE_SIZE_BP = range(200, 170_000_000_000)
MOST_PLAUSIBLE_GENES = 200_000
# An adder's-tongue fern has about 720 distinct chromosomes.
MOST_PLAUSIBLE_CHROMOSOMES = 800
# Even a virus with overlapping genes spends a few hundred bases on each.
FEWEST_BASES_PER_GENE = 200


def is_real_date(text: str) -> bool:
    if not re.fullmatch(r"[0-9]{4}(-[0-9]{2}){0,2}", text):
        return False
    try:
        datetime.date.fromisoformat((text + "-01-01")[:10])
    except ValueError:
        return False
    return True


def implausible_figures(card: SpeciesCard) -> Iterator[Check]:
    """Yield a check for each figure that is more likely a slip than a discovery."""
    size, genes = card.genome_size_bp, card.coding_genes
    if size is not None and size not in PLAUSIBLE_SIZE_BP:
        yield Check.of("implausible_size", "genome_size", size=ENGLISH.size(size))
    if genes is not None and not 0 < genes <= MOST_PLAUSIBLE_GENES:
        yield Check.of("implausible_genes", "coding_genes", genes=f"{genes:,}")
    elif size and genes and size < genes * FEWEST_BASES_PER_GENE:
        yield Check.of("genes_do_not_fit", "genome_size", genes=f"{genes:,}", size=ENGLISH.size(size))
    if (count := card.chromosomes or 0) > MOST_PLAUSIBLE_CHROMOSOMES:
        yield Check.of("implausible_chromosomes", "chromosomes", chromosomes=f"{count:,}")
    if card.first_publication and (date := card.first_publication.date):
        year = int(date[:4])
        if not EARLIEST_YEAR <= year <= datetime.date.today().year + 1:
            yield Check.of("implausible_year", "first_publication", year=year)
        elif year < EARLIEST_YEAR_OF_GENERATION.get(card.generation or 1, 0):
            yield Check.of("generation_too_early", "generation", generation=card.generation, year=year)


def checks_on(card: SpeciesCard) -> list[Check]:
    """Return the checks that fetch stored and those that the figures raise now, after any editing."""
    # A line that gives the species' own figure says more than one that calls it implausible.
    compared = {check.column for check in card.checks if "reference" in check.parameters}
    implausible = (check for check in implausible_figures(card) if check.column not in compared)
    return list({check.message: check for check in (*card.checks, *implausible)}.values())


def is_settled(card: SpeciesCard, field: str, column: str) -> bool:
    """Say whether a figure is known and in no doubt, so that another can be judged by it."""
    paper, source = card.first_publication, card.sources.get(field)
    rests_on_paper = field == "first_publication" or (
        field == "generation" and source and source.origin == "inferred"
    )
    is_unconfirmed = rests_on_paper and paper and not paper.confirmed
    return (
        card.knows(field) and not is_unconfirmed and all(check.column != column for check in checks_on(card))
    )
