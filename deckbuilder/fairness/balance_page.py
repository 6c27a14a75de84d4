"""This module lays out a balance report and its charts on one PDF page."""

from collections.abc import Sequence
from dataclasses import replace

from deckbuilder.core.text import shortened
from deckbuilder.fairness.charts import Bar, Chart, report_charts
from deckbuilder.fairness.report import BalanceReport
from deckbuilder.printing.card.fitting import Style, text_height, tidied, wrap, write
from deckbuilder.printing.pdf.fonts import bundled_font
from deckbuilder.printing.pdf.painter import pdf_bytes
from deckbuilder.printing.shapes import Box, Face, Lines, Page, Rect, disc
from deckbuilder.printing.sizes import PAPERS, local_paper

FILE_NAME = "balance.pdf"

_INK, _GREY, _TRACK = "#1c2430", "#5a6472", "#eceff3"
_BAR, _ALARM = "#6ea3c9", "#a8401c"
_MARGIN, _GUTTER, _HEADING = 14, 9, 10
# A longer deck shows this many of its strongest and weakest cards.
_MOST_CARDS = 40


def balance_pdf(report: BalanceReport, paper: str | None = None) -> tuple[bytes, list[str]]:
    """Return the PDF, and anything on it that could not be printed. An A3 printer gets an A4 page."""
    size = PAPERS["letter" if (paper or local_paper()) == "letter" else "a4"]
    face = Face("balance", "Balance report")
    area = Box(0, 0, *size).inset(_MARGIN)
    write(face, "title", shortened(report.title, 120), _style(11, "medium", _GREY), area._replace(height=5))
    write(face, "verdict", report.verdict, _style(21, "bold"), Box(area.x, area.y + 6, area.width, 9))
    footer = Box(area.x, area.bottom - 7, area.width, 7)
    write(face, "method", f"{report.method} Figures are never altered.", _style(7.5, colour=_GREY), footer)

    top = _bullets(face, report.findings, area.x, area.y + 19, area.width)
    write(face, "heading", "What to try", _style(10.5, "bold"), Box(area.x, top + 1, area.width, 5))
    top = _bullets(face, report.advice, area.x, top + 7.5, area.width) + 4
    left = Box(area.x, top, area.width * 0.57, footer.y - 2 - top)
    cards, *others = report_charts(report)
    if (hidden := len(cards.bars) - _MOST_CARDS) > 1:
        gap, half = Bar(f"… {hidden:,} cards between …", None, ""), _MOST_CARDS // 2
        cards = replace(cards, bars=[*cards.bars[:half], gap, *cards.bars[-half:]])
    _charts(face, [cards], left)
    _charts(face, others, Box(left.right + _GUTTER, top, area.width - left.width - _GUTTER, left.height))
    return pdf_bytes(f"Balance of {report.title}", [Page(size, face.shapes)]), face.problems


def _style(size: float, weight: str = "regular", colour: str = _INK, align: str = "left") -> Style:
    return Style(bundled_font(weight), size, min(size, 6), colour, align)


def _bullets(face: Face, sentences: Sequence[str], x: float, y: float, width: float) -> float:
    """Write the sentences as a list, and return the height at which it ends."""
    style = _style(9.5)
    for sentence in sentences:
        lines = min(3, len(wrap(tidied(sentence), style.font, style.size, width - 4)))
        box = Box(x + 4, y, width - 4, text_height(lines, style.size))
        face.add(disc((x + 1, y + 1.3), 0.6, _BAR))
        write(face, "summary", sentence, style, box, top=True)
        y = box.bottom + 1.7
    return y


def _charts(face: Face, charts: Sequence[Chart], box: Box) -> None:
    """Draw the charts one below another, each under its title and note."""
    rows, gap, y = sum(len(chart.bars) for chart in charts), 5, box.y
    pitch = min(6.5, (box.height + gap - len(charts) * (_HEADING + gap)) / rows)
    for chart in charts:
        write(face, "heading", chart.title, _style(10.5, "bold"), Box(box.x, y, box.width, 4.5))
        write(face, "note", chart.note, _style(7.5, colour=_GREY), Box(box.x, y + 4.6, box.width, 3.6))
        bars = Box(box.x, y + _HEADING, box.width, pitch * len(chart.bars))
        _bars(face, chart.bars, bars, chart.even_share)
        y = bars.bottom + gap


def _bars(face: Face, bars: Sequence[Bar], box: Box, even: float | None) -> None:
    """Draw the bars on tracks that stand for 100%. The share `even` gets a dashed line."""
    pitch = box.height / len(bars)
    size = min(8.5, pitch * 2.3)
    track = Box(box.x + box.width * 0.45, box.y, box.width * 0.55 - 9, box.height)
    for row, bar in enumerate(bars):
        line = Box(box.x, box.y + row * pitch, box.width, pitch)
        label = line._replace(width=track.x - box.x - 1.5).inset(0, (pitch - text_height(1, size)) / 2 - 0.01)
        write(face, "label", bar.label, _style(size), label)
        if bar.share is not None:
            slot = Box(track.x, line.y + pitch * 0.16, track.width, pitch * 0.68)
            filled = slot._replace(width=slot.width * bar.share)
            face.add(Rect(slot, _TRACK), Rect(filled, _ALARM if bar.flag else _BAR))
            figure = Box(track.right, line.y, 9, pitch)
            write(face, "figure", bar.printed, _style(size, "medium", align="right"), figure)
    if even is not None:
        x = track.x + track.width * even
        face.add(Lines([[(x, box.y), (x, box.bottom)]], _INK, 0.2, dash=0.7))
