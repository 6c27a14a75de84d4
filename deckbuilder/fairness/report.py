"""This module reports what `balance` found, in figures and words. Every rate is a share, from 0 to 1."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from deckbuilder.core.text import counted
from deckbuilder.fairness.duels import FAIR_SPREAD
from deckbuilder.fairness.swaps import LARGEST_DECK, Swap
from deckbuilder.game.rules import USUAL_RULES, HouseRules, in_a_sentence

FORMAT = 1
# Random decks of real figures have a spread of about 0.25.
UNEVEN_SPREAD = 0.18
# Shares of one-against-one duels from which a card counts as unbeatable, and as hopeless.
UNBEATABLE, HOPELESS = 0.9, 0.1
# With more ties than this, rounds hardly ever have a winner, whatever the spread says.
UNPLAYABLE_TIES, MANY_TIES = 0.9, 0.5
_MOST_NAMES = 5
_USE_PICK = "For a fair deck of 24, run: deckbuilder pick --to fair.csv"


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
        if not self.playable:
            return "This deck cannot be played."
        if self.tie_rate >= MANY_TIES:
            return "This deck has too many ties."
        if self.spread <= FAIR_SPREAD:
            return "This deck is well balanced."
        return "This deck is a little uneven." if self.spread <= UNEVEN_SPREAD else "This deck is lopsided."

    @property
    def method(self) -> str:
        rules = self.house_rules
        house = [
            f"{word} {getattr(rules, name)}"
            for name, word in (("impose", "overrule"), ("lead", "lead"))
            if getattr(rules, name) != getattr(USUAL_RULES, name)
        ]
        return (
            f"{counted(len(self.cards), 'Species card')}; {counted(self.games, 'game')} of Nature Challenge "
            f"between {self.players} bots that call their card's best item; seed {self.seed}"
            f"{'; house rules: ' + ', '.join(house) if house else ''}."
        )

    @property
    def findings(self) -> list[str]:
        if not self.playable:
            return [
                f"{percent(self.tie_rate)} of rounds end in a tie, because the cards have the same figures."
            ]
        return [
            *_about_cards(self),
            _about_levels(self),
            *_about_rounds(self),
            _about_seats(self),
            *_about_time(self),
        ]

    @property
    def advice(self) -> list[str]:
        if self.tie_rate >= MANY_TIES:
            return ["Look for figures that were copied down a column, or choose species that differ more."]
        if not self.swaps:
            if self.spread <= FAIR_SPREAD:
                return ["No swap is needed."]
            if not self.catalogue_has_items:
                return [
                    "The catalogue lacks this deck's own figures, so it has no swap to offer. Replace the "
                    "strongest and weakest cards, or let deckbuilder pick choose from a longer list."
                ]
            large = len(self.cards) > LARGEST_DECK
            why = "The deck is too large for single swaps" if large else "No helpful swap was found"
            return [f"{why}. {_USE_PICK}"]
        swaps = [
            f"{'Then swap' if index else 'Swap'} {swap.remove_name} for {swap.add_name} ({swap.add}): "
            f"the spread falls to {swap.spread_after:.3f}."
            for index, swap in enumerate(self.swaps)
        ]
        if self.swaps[-1].spread_after > UNEVEN_SPREAD:
            return [*swaps, f"These swaps still leave it lopsided. {_USE_PICK}"]
        return swaps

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


def _named(cards: Sequence[CardResult]) -> str:
    names = ", ".join(f"{card.name} ({percent(card.duel_win_rate)})" for card in cards[:_MOST_NAMES])
    return f"{names} and {len(cards) - _MOST_NAMES:,} more" if len(cards) > _MOST_NAMES else names


def _about_cards(report: BalanceReport) -> Iterator[str]:
    yield (
        f"One against one, its cards win from {percent(report.cards[-1].duel_win_rate)} to "
        f"{percent(report.cards[0].duel_win_rate)} of the time. That is a spread of {report.spread:.3f}, "
        f"where {FAIR_SPREAD:.2f} or less is fair and a random deck of genomes has about 0.25."
    )
    extremes = {"unbeatable": report.unbeatable, "hopeless": report.hopeless}
    yield from (
        f"{kind.capitalize()}, or nearly: {_named(cards)}." for kind, cards in extremes.items() if cards
    )
    if absent := [kind for kind, cards in extremes.items() if not cards]:
        yield f"No card is {' or '.join(absent)}."


def _about_levels(report: BalanceReport) -> str:
    best, *others = sorted(report.generations, key=lambda row: -(row.win_rate or 0))
    ranking = in_a_sentence(report.priority)
    if not others:
        return f"All cards play as one {ranking}, so nobody can ever overrule."
    *more, last = (
        f"{percent(row.win_rate)} for {ranking + ' ' if row.level.isdigit() else ''}{row.level}"
        for row in others
    )
    rates = f"{', '.join(more)} and {last}" if more else last
    return (
        f"{report.priority} {best.level} cards win {percent(best.win_rate)} of their rounds, against {rates}."
    )


def _about_rounds(report: BalanceReport) -> Iterator[str]:
    calls = ", ".join(
        f"{in_a_sentence(row.label)} {percent(row.called)}"
        for row in sorted(report.items, key=lambda row: -row.called)
    )
    yield f"Leaders call {calls}."
    yield (
        f"The leader is overruled with another item in {percent(report.item_changed_rate)} of rounds. "
        f"{percent(report.tie_rate)} of rounds end in a tie."
    )


def _about_seats(report: BalanceReport) -> str:
    fair = 1 / report.players
    best = max(report.seats, key=lambda row: row.win_rate)
    worst = min(report.seats, key=lambda row: row.win_rate)
    # Three standard errors, because the seat was chosen for being the most extreme of several.
    chance = 3 * math.sqrt(fair * (1 - fair) / report.games)
    if max(best.win_rate - fair, fair - worst.win_rate) <= chance:
        return (
            f"Seats win from {percent(worst.win_rate)} to {percent(best.win_rate)} of games, "
            "which could be chance."
        )
    leads = " (who leads first)" if best.seat == 0 else ""
    return (
        f"Player {best.seat + 1}{leads} wins {percent(best.win_rate)} of games and player {worst.seat + 1} "
        f"wins {percent(worst.win_rate)}, where {percent(fair)} each would be even."
    )


def _about_time(report: BalanceReport) -> Iterator[str]:
    together = report.median_rounds_with_everybody
    if together < report.median_rounds:
        minutes = max(1, round(together * report.seconds_per_round / 60))
        yield (
            f"The first player is typically out after {counted(together, 'round')}, or about "
            f"{counted(minutes, 'minute')}. Smaller groups, or more cards, keep everybody playing for longer."
        )
    rest = " The clock ends the rest, as the rules intend, and the largest pile wins."
    yield (
        f"{percent(report.finished_in_time)} of games end by themselves within "
        f"{report.house_rules.time_limit}, at an assumed {report.seconds_per_round} seconds a round."
        f"{rest if report.finished_in_time < 1 else ''}"
    )
