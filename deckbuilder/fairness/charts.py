"""This module builds the charts of a balance report, which the PDF and the browser page both draw."""

from dataclasses import dataclass

from deckbuilder.core.messages import message
from deckbuilder.core.text import shortened
from deckbuilder.fairness.balance import BalanceReport
from deckbuilder.fairness.wording import percent


@dataclass(frozen=True)
class Bar:
    label: str
    share: float | None
    printed: str
    # This word marks a card that is unbeatable or hopeless.
    flag: str | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    bars: list[Bar]
    # The share that every bar would have in a fair deck.
    even_share: float | None = None


def report_charts(report: BalanceReport) -> list[Chart]:
    """Return the chart of the cards, and then the smaller ones."""
    flags = dict.fromkeys(report.unbeatable, message("balance.flag_unbeatable"))
    flags |= dict.fromkeys(report.hopeless, message("balance.flag_hopeless"))
    cards = [
        _bar(f"{shortened(card.name, 28)} ({card.level})", card.duel_win_rate, flags.get(card.id))
        for card in report.cards
    ]
    called = [_bar(row.label, row.called) for row in report.items]
    decided = [_bar(row.label, row.decided) for row in report.items]
    levels = [
        _bar(message("balance.level", level=row.level, count=row.cards), row.win_rate)
        for row in report.generations
    ]
    seats = [_bar(message("balance.seat", number=row.seat + 1), row.win_rate) for row in report.seats]
    return [
        Chart(message("balance.cards"), message("balance.cards_note", ranking=report.priority), cards, 0.5),
        Chart(message("balance.called"), message("balance.called_note"), called),
        Chart(message("balance.decided"), message("balance.decided_note"), decided),
        Chart(report.priority, message("balance.levels_note"), levels),
        Chart(message("balance.seats"), message("balance.seats_note"), seats, 1 / report.players),
    ]


def _bar(label: str, share: float | None, flag: str | None = None) -> Bar:
    return Bar(label, share, percent(share), flag)
