"""This module builds the charts of a balance report, which the PDF and the browser page both draw."""

from dataclasses import dataclass

from deckbuilder.core.text import counted, shortened
from deckbuilder.fairness.report import BalanceReport, percent


@dataclass(frozen=True)
class Bar:
    label: str
    share: float | None
    printed: str
    # "unbeatable" or "hopeless", for a card that is.
    flag: str | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    bars: list[Bar]
    # The share that every bar would have in a fair deck.
    even_share: float | None = None


def card_chart(report: BalanceReport) -> Chart:
    flags = {card.id: "unbeatable" for card in report.unbeatable}
    flags |= {card.id: "hopeless" for card in report.hopeless}
    bars = [
        _bar(f"{shortened(card.name, 28)} ({card.level})", card.duel_win_rate, flags.get(card.id))
        for card in report.cards
    ]
    return Chart("How often each card wins", f"One on one. {report.priority} in brackets.", bars, 0.5)


def side_charts(report: BalanceReport) -> list[Chart]:
    levels = [_bar(f"{row.level} ({counted(row.cards, 'card')})", row.win_rate) for row in report.generations]
    seats = [_bar(f"Player {row.seat + 1}", row.win_rate) for row in report.seats]
    return [
        Chart("Items called", "By the leader.", [_bar(row.label, row.called) for row in report.items]),
        Chart("Items that decide", "After any overruling.", [_bar(r.label, r.decided) for r in report.items]),
        Chart(report.priority, "Share of its rounds that a card wins.", levels),
        Chart("Seats", "Share of games won. Player 1 leads first.", seats, 1 / report.players),
    ]


def _bar(label: str, share: float | None, flag: str | None = None) -> Bar:
    return Bar(label, share, percent(share), flag)
