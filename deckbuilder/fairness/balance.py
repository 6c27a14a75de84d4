"""This module finds out how a deck plays before it is printed. Every rate is a share, from 0 to 1."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.fairness import duels
from deckbuilder.fairness.simulation import Simulation, Tally
from deckbuilder.fairness.swaps import catalogue_cards_for, helpful_swaps
from deckbuilder.game.pack import best_items, pack_of
from deckbuilder.game.rules import MOST_PLAYERS, SECONDS_PER_ROUND, USUAL_RULES, HouseRules
from deckbuilder.languages.language import Language, load_language

DEFAULT_PLAYERS = 4
DEFAULT_GAMES = 2_000
MOST_GAMES = 1_000_000
# Shares of one-against-one duels from which a card counts as unbeatable, and as hopeless.
UNBEATABLE, HOPELESS = 0.9, 0.1
# With more ties than this, rounds hardly ever have a winner, whatever the spread says.
UNPLAYABLE_TIES, MANY_TIES = 0.9, 0.5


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


class BalanceReport:
    """A report's attributes are the figures that `balance --json` prints, as docs/balance.md lists them."""

    def __init__(self, simulation: Simulation, tally: Tally, language: Language) -> None:
        deck, games, rounds = simulation.deck, list(tally.games.elements()), tally.items.total()
        self.title, self.priority = deck.title, language.priority_label(deck.priority)
        self.players, self.games, self.seed = simulation.players, simulation.games, simulation.seed
        self.house_rules, self.seconds_per_round = simulation.rules, SECONDS_PER_ROUND
        self.spread = round(duels.spread(deck.species, deck), duels.DIGITS)
        self.tie_rate = _share(rounds - tally.won.total(), rounds)
        self.playable = self.tie_rate < UNPLAYABLE_TIES
        unchanged = sum(tally.items[item.key, item.key] for item in deck.items)
        self.item_changed_rate = _share(rounds - unchanged, rounds)
        self.finished_in_time = _share(sum(game.ending != "time-up" for game in games), len(games))
        self.median_rounds = statistics.median_low(game.rounds for game in games)
        self.median_rounds_with_everybody = statistics.median_low(g.rounds_with_everybody for g in games)
        self.cards = _card_results(deck, tally)
        self.unbeatable = [card.id for card in self.cards if card.duel_win_rate >= UNBEATABLE]
        self.hopeless = [card.id for card in reversed(self.cards) if card.duel_win_rate <= HOPELESS]
        self.items = [_item_result(item.key, language.item_label(item), tally) for item in deck.items]
        self.generations = [
            GenerationResult(rank, level, len(cards), _win_rate(cards, tally))
            for rank, level in enumerate(deck.priority.levels, 1)
            if (cards := [card for card in deck.species if deck.priority.rank(card) == rank])
        ]
        self.seats = [_seat_result(seat, tally) for seat in range(self.players)]
        on_offer = list(map(language.translated, catalogue_cards_for(deck)))
        self.catalogue_has_items = bool(on_offer)
        self.swaps = helpful_swaps(deck, on_offer) if self.tie_rate < MANY_TIES else []


def balance_report(
    deck: Deck,
    players: int | None = None,
    games: int = DEFAULT_GAMES,
    seed: int = 0,
    rules: HouseRules = USUAL_RULES,
    progress: Progress = no_progress,
    processes: int = 1,
    language: Language | None = None,
) -> BalanceReport:
    """Simulate games and return the report, which is the same whatever the number of processes.

    Games with no time limit need not end, so they are given the usual one. `language` names the cards
    and the items.
    """
    language = language or load_language()
    deck = replace(deck, cards=tuple(language.translated(held.card) for held in pack_of(deck)))
    players = max(2, min(DEFAULT_PLAYERS, len(deck.cards))) if players is None else players
    if not (2 <= players <= MOST_PLAYERS and 1 <= games <= MOST_GAMES):
        raise DeckbuilderError(message("balance.limits", games=MOST_GAMES, players=MOST_PLAYERS))
    rules = replace(rules, minutes=rules.minutes or USUAL_RULES.minutes)
    simulation = Simulation(deck, players, games, seed, rules)
    return BalanceReport(simulation, simulation.run(progress, processes), language)


def _share(part: int | Fraction, whole: int) -> float:
    return round(float(part / whole), duels.DIGITS)


def _win_rate(cards: Sequence[SpeciesCard], tally: Tally) -> float | None:
    played = sum(tally.played[card.id] for card in cards)
    return _share(sum(tally.won[card.id] for card in cards), played) if played else None


def _card_results(deck: Deck, tally: Tally) -> list[CardResult]:
    """Return the cards' results, strongest first."""
    best, results = best_items(pack_of(deck)), []
    for card, rate in zip(deck.species, duels.win_rates(deck.species, deck), strict=True):
        level, rates = deck.priority.printed(card), (_win_rate([card], tally), round(rate, duels.DIGITS))
        results.append(CardResult(card.id, card.name, card.generation, level, best[card.id], *rates))
    return sorted(results, key=lambda result: (-result.duel_win_rate, -(result.win_rate or 0)))


def _item_result(key: str, label: str, tally: Tally) -> ItemResult:
    called = sum(count for (first, _), count in tally.items.items() if first == key)
    decided = sum(count for (_, last), count in tally.items.items() if last == key)
    return ItemResult(key, label, _share(called, tally.items.total()), _share(decided, tally.items.total()))


def _seat_result(seat: int, tally: Tally) -> SeatResult:
    wins = (Fraction(count, len(game.winners)) for game, count in tally.games.items() if seat in game.winners)
    return SeatResult(seat, _share(sum(wins), tally.games.total()))
