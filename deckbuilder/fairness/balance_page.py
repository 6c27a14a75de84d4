"""This module lays out a balance report and its charts on one page, in the look of the handouts."""

from collections.abc import Sequence
from dataclasses import replace

from deckbuilder.core.settings import Settings
from deckbuilder.core.text import shortened
from deckbuilder.fairness.balance import BalanceReport
from deckbuilder.fairness.charts import Bar, Chart, report_charts
from deckbuilder.fairness.wording import advice, findings, method, verdict
from deckbuilder.handouts.pages import Booklet, Handout, Pen
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.shapes import Box, Lines, Rect

_TRACK, _BAR, _ALARM = "#eceff3", "#6ea3c9", "#a8401c"
# A chart's title and note take this much height.
_CHART_HEAD = 12
# A longer deck shows this many of its strongest and weakest cards.
_MOST_CARDS = 40
# Very long names must leave room for the charts.
_LONGEST_SENTENCE = 360


def balance_page(report: BalanceReport, paper: str) -> Handout:
    """Return the page, which is in English and in the default design whatever the cards are in."""
    pen = Pen(Design.from_settings(Settings()))
    booklet = Booklet(pen, paper, verdict(report), report.title)
    booklet.bullets((shortened(text, _LONGEST_SENTENCE) for text in findings(report)), 9)
    booklet.heading("What to try")
    booklet.bullets((shortened(text, _LONGEST_SENTENCE) for text in advice(report)), 9)
    cards, *others = report_charts(report)
    if (hidden := len(cards.bars) - _MOST_CARDS) > 1:
        gap, half = Bar(f"… {hidden:,} cards between …", None, ""), _MOST_CARDS // 2
        cards = replace(cards, bars=[*cards.bars[:half], gap, *cards.bars[-half:]])
    for column, charts in zip(booklet.columns(2), ([cards], others), strict=True):
        _add_charts(column, charts)
    return booklet.finish(f"{method(report)} Figures are never altered.")


def _add_charts(column: Booklet, charts: Sequence[Chart]) -> None:
    """Add the charts one below another. Their bars lie on tracks that stand for 100%."""
    pen, rows = column.pen, sum(len(chart.bars) for chart in charts)
    pitch = min(6.5, (column.room - len(charts) * _CHART_HEAD) / rows)
    style, x, width = pen.style(size=8.5), column.left + column.width * 0.52, column.width * 0.48 - 9
    for chart in charts:
        column.y += 3
        column.text(chart.title, pen.style("bold", 10.5, "clade-dark"))
        column.text(chart.note, pen.style(size=7.5, colour="muted"), after=0.8)
        for bar in chart.bars:
            row = column.take(pitch)
            column.add(*pen.fitted(bar.label, style, row._replace(width=x - row.x - 1.5)))
            if bar.share is not None:
                track = Box(x, row.y, width, pitch).inset(0, pitch * 0.16)
                filled = Rect(track._replace(width=width * bar.share), _ALARM if bar.flag else _BAR)
                column.add(Rect(track, _TRACK), filled, *pen.fitted(bar.printed, style, row, "right"))
        if chart.even_share:
            even, top = x + width * chart.even_share, column.y - pitch * len(chart.bars)
            column.add(Lines([[(even, top), (even, column.y)]], pen.palette["ink"], 0.2, dash=0.7))
