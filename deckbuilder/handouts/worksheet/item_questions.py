"""These questions suit any deck's items. They are on the game just played, and on reading the table."""

import statistics
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice, pairwise, permutations
from typing import Any

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.items import CODING_GENES, STANDARD_ITEMS, Item
from deckbuilder.handouts.figures import level_of, ranking_word
from deckbuilder.handouts.worksheet.blocks import Amount, Choice, Figure, Question
from deckbuilder.handouts.worksheet.charts import bar_chart
from deckbuilder.handouts.worksheet.evidence import Cards, Evidence, measures, number, own_items

_BARS = 5
_FEWEST_BARS = 3
# Less than this share of the longest bar cannot be drawn by hand, or told from the next bar.
_LEAST_STEP = Decimal("0.06")
# Where the highest figure is this many times the lowest, their difference says nothing.
_WIDE_SPAN = 100


def duel(data: Evidence, *items: Item) -> Iterator[Question]:
    """Ask which of two cards wins, on an item where less wins if there is one."""
    for item in sorted(items, key=lambda item: item.more_wins):
        for a, b in pairwise(data.listed.knowing(item)):
            winner, loser = (a, b) if item.beats(a, b) else (b, a)
            if item.beats(winner, loser):
                yield data.ask(
                    "duel",
                    about=winner,
                    table=data.table((a, b), item),
                    a=a.name,
                    b=b.name,
                    value=data.printed(item, winner),
                    other=data.printed(item, loser),
                    duel=Choice(winner.name, [loser.name, data.pen.language.text("quiz", "draw")]),
                    item=item,
                )
                return


def overruling(data: Evidence) -> Iterator[Question]:
    priority, language = data.deck.priority, data.pen.language
    ranked = [card for card in reversed(data.listed) if priority.level(card)]
    for leader, held in permutations(ranked, 2):
        if priority.rank(held) > priority.rank(leader):
            high, low = (level_of(card, priority, language) for card in (held, leader))
            order = f"{ranking_word(priority, language)}: {' < '.join(priority.levels)}"
            yield data.ask("overrule", a=leader.name, b=held.name, high=high, low=low, order=order)
            return


def best_call(data: Evidence) -> Iterator[Question]:
    """Ask about the card whose best item leads its second by most, which the table shows at a glance."""
    cards, choices = data.listed, []
    for card in cards.knowing(*data.deck.items):
        wins = {item: sum(item.beats(card, other) for other in cards) for item in data.deck.items}
        best, second, *_ = sorted(wins, key=lambda item: -wins[item])
        # A missing figure would leave the number of wins in doubt.
        if wins[best] > wins[second] and len(cards.knowing(best)) == len(cards) > 2:
            choices.append((wins[best] - wins[second], card, best, wins[best]))
    if choices:
        _, card, item, count = max(choices, key=lambda choice: choice[0])
        beaten, table = Amount(str(count), Decimal(count)), data.table(cards, item)
        yield data.ask("call", about=card, item=item, table=table, count=beaten, total=len(cards) - 1)


def bars(data: Evidence) -> Iterator[Question]:
    """Ask for a chart of the item with the most bars that clearly differ. Mammals' gene counts hardly do."""

    def rows_of(item: Item) -> list[tuple[SpeciesCard, Decimal]]:
        by_figure = {number(item, card): card for card in data.listed.knowing(item)}
        steps = [Decimal(0)]
        for figure in sorted(by_figure):
            if figure - steps[-1] > abs(max(by_figure)) * _LEAST_STEP:
                steps.append(figure)
        if len(drawable := steps[1:]) < _FEWEST_BARS:
            return []
        chosen = {drawable[step * (len(drawable) - 1) // (_BARS - 1)] for step in range(_BARS)}
        return [(card, figure) for figure, card in by_figure.items() if figure in chosen]

    item = max(measures(data.deck), key=lambda item: (len(rows_of(item)), item == CODING_GENES))
    if rows := rows_of(item):
        asked, title = data.ask("bars", item=item), data.axis_title(item)
        blank, answered = (bar_chart(data.pen, rows, title, drawn) for drawn in (1, len(rows)))
        yield asked._replace(task=Figure(answered, asked.text, blank), marks=len(rows) - 1)


def first_difference(data: Evidence) -> Iterator[Question]:
    """Ask for one difference: on one of the deck's own items, and in whole numbers, where that can be."""

    def awkwardness(item: Item) -> tuple[bool, ...]:
        has_fractions = any(each % 1 for each in data.listed.figures(item))
        return item in STANDARD_ITEMS, item not in STANDARD_ITEMS and _is_wide(data, item), has_fractions

    items = sorted(measures(data.deck), key=awkwardness)
    yield from islice((asked for item in items for asked in extremes(data, "difference", item)), 1)


def on_own_items(data: Evidence) -> Iterator[Question]:
    """Ask for the spread of each of the deck's own items, and for the median of the last."""
    for item in (items := own_items(data.deck)):
        yield from extremes(data, "ratio" if _is_wide(data, item) else "difference", item)
    for item in items[-1:]:
        yield from median(data, item)


def _is_wide(data: Evidence, item: Item) -> bool:
    return _has_ratios(data, item) and data.listed.span(item) >= _WIDE_SPAN


def _has_ratios(data: Evidence, item: Item) -> bool:
    """Return whether one figure can be so many times another, as no year or temperature in degrees is."""
    return min(data.listed.figures(item), default=0) > 0 and "°" not in item.unit and not data.is_year(item)


def median(data: Evidence, item: Item) -> Iterator[Question]:
    if len(cards := data.listed.knowing(item)) > 2:
        middle, table = statistics.median(cards.figures(item)), data.table_in_one_unit(cards, item)
        yield data.ask("median", table=table, item=item, value=data.exact(item, middle), count=len(cards))


def extremes(data: Evidence, key: str, item: Item) -> Iterator[Question]:
    """Ask for the species with the highest and the lowest figure, and for their difference or else ratio."""
    highest, lowest = data.listed.extremes(item)
    if highest == lowest or (key != "difference" and not _has_ratios(data, item)):
        return
    top, bottom = highest[0], lowest[0]
    high, low = number(item, top), number(item, bottom)
    # The quiz shows one species from each end, so that a tie cannot give two right choices.
    between = [card for card in data.listed.knowing(item) if low < number(item, card) < high][:2]
    shown = Cards(card for card in data.listed if card in (top, bottom, *between))
    values: dict[str, Any] = {"item": item, "largest": highest.names(), "smallest": lowest.names()}
    if key == "difference":
        table = data.table_in_one_unit(shown, item)
        values |= {"highest": shown.choice(top), "value": data.exact(item, high - low)}
    else:
        table, times = data.table(shown, item), high / low
        ratio = data.number_choice(times, 1 / times, times * 1000, times / 1000, high - low)
        values |= {"lowest": shown.choice(bottom), "ratio": ratio, "times": ratio.text}
    yield data.ask(key, table=table, high=data.printed(item, top), low=data.printed(item, bottom), **values)
