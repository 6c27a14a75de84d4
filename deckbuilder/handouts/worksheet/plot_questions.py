"""These questions are on the worksheet's plot. A trend is the deck's own, read on the plot's scales."""

import statistics
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.items import CODING_GENES, GENOME_SIZE
from deckbuilder.handouts.worksheet.blocks import Question
from deckbuilder.handouts.worksheet.evidence import ANIMALS_AND_PLANTS, Evidence, genes, megabases
from deckbuilder.handouts.worksheet.plot import Plot

FEWEST_FOR_A_TREND = 5
# The correlation from which a cloud of points plainly slopes.
_CLEAR_CORRELATION = 0.5
# A slope is fitted only where the largest genome is this many times the smallest.
_LEAST_SPAN = 3
# Ranges closer than this cannot be told apart on the plot.
_ALIKE = Decimal("1.1")


def plot_questions(data: Evidence, plot: Plot) -> Iterator[Question]:
    if data.level == "upper" and (plot.across.is_log or plot.up.is_log):
        yield data.ask("log")
    if len(plot.cards) >= FEWEST_FOR_A_TREND:
        yield _trend(data, plot)
        if data.level == "university":
            yield from _slope(data, plot)
            yield data.ask("causes")


def _slope(data: Evidence, plot: Plot) -> Iterator[Question]:
    cards = plot.cards.cellular()
    if plot.is_of_genes and len(cards) >= FEWEST_FOR_A_TREND and cards.span(GENOME_SIZE) >= _LEAST_SPAN:
        logs = ([float(figure(card).log10()) for card in cards] for figure in (megabases, genes))
        slope = Decimal(f"{statistics.linear_regression(*logs).slope:.2f}") + 0
        yield data.ask("slope", count=len(cards), value=slope, times=data.estimate(10**slope, figures=2))


def _trend(data: Evidence, plot: Plot) -> Question:
    direction = _trend_of(plot, plot.cards)
    if plot.is_of_genes:
        asked, more = data.ask("trend", direction), [*_ranges(data, plot)]
    else:
        asked, more = data.ask("pattern", direction, across=data.label(plot.x), up=data.label(plot.y)), []
    if any(_trend_of(plot, others) != direction for others in combinations(plot.cards, len(plot.cards) - 1)):
        more.insert(0, data.words("answer_trend_fragile"))
    return asked.with_longer_answer(*more)


def _trend_of(plot: Plot, cards: Sequence[SpeciesCard]) -> str:
    across, up = zip(*(plot.shares[card.id] for card in cards), strict=True)
    correlation = statistics.correlation(across, up) if len(set(across)) > 1 < len(set(up)) else 0
    return "none" if abs(correlation) < _CLEAR_CORRELATION else "rising" if correlation > 0 else "falling"


def _ranges(data: Evidence, plot: Plot) -> Iterator[str]:
    sizes, counts = (plot.cards.span(item) for item in (GENOME_SIZE, CODING_GENES))
    yield data.words("answer_trend_ranges", sizes=data.rounded(sizes), genes=data.rounded(counts))
    is_alike = max(sizes, counts) < min(sizes, counts) * _ALIKE
    wider = data.label(GENOME_SIZE if sizes > counts else CODING_GENES)
    yield data.words("answer_trend_alike" if is_alike else "answer_trend_wider", item=wider)
    # The general rule is given only where this deck's own animals and plants bear it out.
    examples = plot.cards.among(*ANIMALS_AND_PLANTS)
    if len(examples) >= FEWEST_FOR_A_TREND and _trend_of(plot, examples) != "rising":
        yield data.words("answer_trend_general")
