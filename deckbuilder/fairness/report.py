"""This module reports what `balance` found, in figures and words. Every rate is a share, from 0 to 1."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import first_few
from deckbuilder.fairness.duels import FAIR_SPREAD
from deckbuilder.fairness.swaps import Swap
from deckbuilder.game.rules import USUAL_RULES, HouseRules

FORMAT = 1
# Random decks of real figures have a spread of about 0.25.
UNEVEN_SPREAD = 0.18
# Shares of one-against-one duels from which a card counts as unbeatable, and as hopeless.
UNBEATABLE, HOPELESS = 0.9, 0.1
# With more ties than this, rounds hardly ever have a winner, whatever the spread says.
UNPLAYABLE_TIES, MANY_TIES = 0.9, 0.5
_MOST_NAMES = 5


@dataclass(frozen=True)
class CardResult:
    id: str
    name: str
    generation: int | None
    # This is the level as the circle prints it.
    level: str
    best_item: str
    # This is the share that the card won of its simulated rounds, or None if it was never played.
    win_rate: float | None
    # This rate is exact, against each other card of the deck.
    duel_win_rate: float


@dataclass(frozen=True)
class ItemResult:
    item: str
    label: str
    called: float
    decided: float


@dataclass(frozen=True)
class GenerationResult:
    """This is the result for one level of the ranking. `generation` is its place there, from 1 up."""

    generation: int
    level: str
    cards: int
    win_rate: float | None


@dataclass(frozen=True)
class SeatResult:
    seat: int
    win_rate: float


@dataclass(frozen=True)
class BalanceReport:
    title: str
    # The label of the ranking in the circle.
    priority: str
    players: int
    games: int
    seed: int
    house_rules: HouseRules
    seconds_per_round: int
    spread: float
    tie_rate: float
    item_changed_rate: float
    finished_in_time: float
    median_rounds: int
    # Until the first player is out, or else until the end.
    median_rounds_with_everybody: int
    # Strongest first.
    cards: tuple[CardResult, ...]
    items: tuple[ItemResult, ...]
    generations: tuple[GenerationResult, ...]
    seats: tuple[SeatResult, ...]
    # Whether any species of the catalogue could be swapped in.
    catalogue_has_items: bool
    swaps: tuple[Swap, ...]

    @property
    def unbeatable(self) -> list[CardResult]:
        return [card for card in self.cards if card.duel_win_rate >= UNBEATABLE]

    @property
    def hopeless(self) -> list[CardResult]:
        return [card for card in reversed(self.cards) if card.duel_win_rate <= HOPELESS]

    @property
    def playable(self) -> bool:
        return self.tie_rate < UNPLAYABLE_TIES

    @property
    def verdict(self) -> str:
        if self.tie_rate >= MANY_TIES:
            return message("balance.many_ties") if self.playable else message("balance.unplayable")
        if self.spread <= FAIR_SPREAD:
            return message("balance.fair")
        return message("balance.uneven") if self.spread <= UNEVEN_SPREAD else message("balance.lopsided")

    @property
    def method(self) -> str:
        rules, players = self.house_rules, self.players
        sentences = [
            message("balance.method", cards=len(self.cards), count=self.games, bots=players, seed=self.seed),
            rules.impose != USUAL_RULES.impose and message("balance.above_leader"),
            rules.lead != USUAL_RULES.lead and message("balance.clockwise"),
        ]
        return joined(sentences)

    @property
    def findings(self) -> list[str]:
        if not self.playable:
            return [message("balance.same_figures", rate=percent(self.tie_rate))]
        sections = (_card_findings, _level_findings, _round_findings, _seat_findings, _time_findings)
        return [finding for section in sections for finding in section(self)]

    @property
    def advice(self) -> list[str]:
        if self.tie_rate >= MANY_TIES:
            return [message("balance.check_figures")]
        if self.spread <= FAIR_SPREAD:
            return [message("balance.no_swap_needed")]
        if not self.catalogue_has_items:
            return [message("balance.no_swap_for_own_items")]
        swaps: list[str] = [
            message("balance.next_swap" if index else "balance.swap", **asdict(swap))
            for index, swap in enumerate(self.swaps)
        ]
        is_enough = self.swaps and self.swaps[-1].spread_after <= UNEVEN_SPREAD
        return swaps if is_enough else [*swaps, message("balance.swaps_fall_short")]

    def label_of(self, item: str) -> str:
        return next(row.label for row in self.items if row.item == item)

    def document(self) -> dict[str, Any]:
        """Return what `balance --json` prints."""
        return {
            "format": FORMAT,
            "verdict": self.verdict,
            "playable": self.playable,
            "method": self.method,
            "findings": self.findings,
            "advice": self.advice,
            "unbeatable": [card.id for card in self.unbeatable],
            "hopeless": [card.id for card in self.hopeless],
            **{
                key: list(value) if isinstance(value, tuple) else value for key, value in asdict(self).items()
            },
        }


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
    for key, cards in (("balance.unbeatable", report.unbeatable), ("balance.hopeless", report.hopeless)):
        if names := _with_rates((card.name, card.duel_win_rate) for card in cards):
            yield message(key, cards=first_few(names, _MOST_NAMES))
    if not (report.unbeatable or report.hopeless):
        yield message("balance.no_extremes")


def _level_findings(report: BalanceReport) -> Iterator[str]:
    levels = sorted(report.generations, key=lambda row: -(row.win_rate or 0))
    rates = [message("balance.level_rate", level=row.level, rate=percent(row.win_rate)) for row in levels]
    yield message("balance.levels", count=len(levels), ranking=report.priority, rates=rates)


def _round_findings(report: BalanceReport) -> Iterator[str]:
    items = sorted(report.items, key=lambda row: -row.called)
    yield message("balance.calls", items=_with_rates((row.label, row.called) for row in items))
    yield message(
        "balance.rounds", overruled=percent(report.item_changed_rate), ties=percent(report.tie_rate)
    )


def _seat_findings(report: BalanceReport) -> Iterator[str]:
    fair = 1 / report.players
    best = max(report.seats, key=lambda row: row.win_rate)
    worst = min(report.seats, key=lambda row: row.win_rate)
    rates = {"most": percent(best.win_rate), "least": percent(worst.win_rate), "even": percent(fair)}
    # Three standard errors, because the seat was chosen for being the most extreme of several.
    chance = 3 * math.sqrt(fair * (1 - fair) / report.games)
    if max(best.win_rate - fair, fair - worst.win_rate) <= chance:
        yield message("balance.seats_even", **rates)
    else:
        yield message("balance.seats_uneven", best=best.seat + 1, worst=worst.seat + 1, **rates)


def _time_findings(report: BalanceReport) -> Iterator[str]:
    rounds, seconds = report.median_rounds_with_everybody, report.seconds_per_round
    if rounds < report.median_rounds:
        yield message("balance.first_out", count=rounds, minutes=max(1, round(rounds * seconds / 60)))
    finished, minutes = report.finished_in_time, report.house_rules.minutes
    in_time = message("balance.in_time", rate=percent(finished), minutes=minutes, seconds=seconds)
    yield joined([in_time, finished < 1 and message("balance.clock")])
