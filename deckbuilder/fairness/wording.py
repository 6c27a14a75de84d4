"""This module puts the figures of a balance report into sentences."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import msgspec

from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import first_few
from deckbuilder.fairness.balance import MANY_TIES, BalanceReport
from deckbuilder.fairness.duels import FAIR_SPREAD
from deckbuilder.game.rules import USUAL_RULES

FORMAT = 1
# Random decks of real figures have a spread of about 0.25.
UNEVEN_SPREAD = 0.18
_MOST_NAMES = 5


def document(report: BalanceReport) -> dict[str, Any]:
    """Return what `balance --json` prints."""
    return {
        "format": FORMAT,
        "verdict": verdict(report),
        "method": method(report),
        "findings": list(findings(report)),
        "advice": list(advice(report)),
        **msgspec.to_builtins(vars(report)),
    }


def verdict(report: BalanceReport) -> str:
    if report.tie_rate >= MANY_TIES:
        return message("balance.many_ties") if report.playable else message("balance.unplayable")
    if report.spread <= FAIR_SPREAD:
        return message("balance.fair")
    return message("balance.uneven") if report.spread <= UNEVEN_SPREAD else message("balance.lopsided")


def method(report: BalanceReport) -> str:
    cards, rules = len(report.cards), report.house_rules
    games = message("balance.method", cards=cards, count=report.games, bots=report.players, seed=report.seed)
    impose = rules.impose != USUAL_RULES.impose and message("balance.above_leader")
    return joined([games, impose, rules.lead != USUAL_RULES.lead and message("balance.clockwise")])


def findings(report: BalanceReport) -> Iterator[str]:
    ties = percent(report.tie_rate)
    if not report.playable:
        yield message("balance.same_figures", rate=ties)
        return
    yield from _card_findings(report)
    levels = sorted(report.generations, key=lambda row: -(row.win_rate or 0))
    rates = [message("balance.level_rate", level=row.level, rate=percent(row.win_rate)) for row in levels]
    yield message("balance.levels", count=len(levels), ranking=report.priority, rates=rates)
    items = sorted(report.items, key=lambda row: -row.called)
    yield message("balance.calls", items=_with_rates((row.label, row.called) for row in items))
    yield message("balance.rounds", overruled=percent(report.item_changed_rate), ties=ties)
    yield _seat_finding(report)
    yield from _time_findings(report)


def advice(report: BalanceReport) -> Iterator[str]:
    if report.tie_rate >= MANY_TIES:
        yield message("balance.check_figures")
    elif report.spread <= FAIR_SPREAD:
        yield message("balance.no_swap_needed")
    elif not report.catalogue_has_items:
        yield message("balance.no_swap_for_own_items")
    else:
        for index, swap in enumerate(report.swaps):
            yield message("balance.next_swap" if index else "balance.swap", **asdict(swap))
        if all(swap.spread_after > UNEVEN_SPREAD for swap in report.swaps):
            yield message("balance.swaps_fall_short")


def percent(share: float | None) -> str:
    """Format a share as a percentage, but never as 0% or 100% where it is only nearly so."""
    if share is None:
        return "-"
    if 0 < share <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _with_rates(rates: Iterable[tuple[str, float]]) -> list[str]:
    return [joined([name, f"({percent(rate)})"]) for name, rate in rates]


def _card_findings(report: BalanceReport) -> Iterator[str]:
    least, most = (percent(report.cards[end].duel_win_rate) for end in (-1, 0))
    yield message("balance.spread", least=least, most=most, spread=report.spread, fair=FAIR_SPREAD)
    rates = {card.id: (card.name, card.duel_win_rate) for card in report.cards}
    for key, ids in (("balance.unbeatable", report.unbeatable), ("balance.hopeless", report.hopeless)):
        if ids:
            yield message(key, cards=first_few(_with_rates(rates[id] for id in ids), _MOST_NAMES))
    if not (report.unbeatable or report.hopeless):
        yield message("balance.no_extremes")


def _seat_finding(report: BalanceReport) -> str:
    fair = 1 / report.players
    best = max(report.seats, key=lambda row: row.win_rate)
    worst = min(report.seats, key=lambda row: row.win_rate)
    rates = {"most": percent(best.win_rate), "least": percent(worst.win_rate), "even": percent(fair)}
    # Three standard errors, because the seat was chosen for being the most extreme of several.
    chance = 3 * math.sqrt(fair * (1 - fair) / report.games)
    if max(best.win_rate - fair, fair - worst.win_rate) <= chance:
        return message("balance.seats_even", **rates)
    return message("balance.seats_uneven", best=best.seat + 1, worst=worst.seat + 1, **rates)


def _time_findings(report: BalanceReport) -> Iterator[str]:
    rounds, seconds = report.median_rounds_with_everybody, report.seconds_per_round
    if rounds < report.median_rounds:
        yield message("balance.first_out", count=rounds, minutes=max(1, round(rounds * seconds / 60)))
    finished, minutes = report.finished_in_time, report.house_rules.minutes
    in_time = message("balance.in_time", rate=percent(finished), minutes=minutes, seconds=seconds)
    yield joined([in_time, finished < 1 and message("balance.clock")])
