"""This module finds out how a deck plays before it is printed."""

import statistics
from collections.abc import Sequence
from dataclasses import replace

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.fairness import duels
from deckbuilder.fairness.report import (
    MANY_TIES,
    BalanceReport,
    CardResult,
    GenerationResult,
    ItemResult,
    SeatResult,
)
from deckbuilder.fairness.simulation import WHOLE_WIN, Tally, simulate
from deckbuilder.fairness.swaps import catalogue_cards_for, helpful_swaps
from deckbuilder.game.pack import best_items, pack_of
from deckbuilder.game.rules import MOST_PLAYERS, SECONDS_PER_ROUND, USUAL_RULES, HouseRules
from deckbuilder.languages.language import Language, load_language

DEFAULT_PLAYERS = 4
DEFAULT_GAMES = 2_000
MOST_GAMES = 1_000_000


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
    cards = deck.species
    players = max(2, min(DEFAULT_PLAYERS, len(cards))) if players is None else players
    if not (2 <= players <= MOST_PLAYERS and 1 <= games <= MOST_GAMES):
        raise DeckbuilderError(message("balance.limits", games=MOST_GAMES, players=MOST_PLAYERS))
    rules = replace(rules, minutes=rules.minutes or USUAL_RULES.minutes)
    tally = simulate(deck, players, games, seed, rules, progress, processes)
    rounds = tally.called.total()
    tie_rate = _share(tally.rounds["tied"], rounds)
    on_offer = list(map(language.translated, catalogue_cards_for(deck)))
    return BalanceReport(
        title=deck.title,
        priority=language.priority_label(deck.priority),
        players=players,
        games=games,
        seed=seed,
        house_rules=rules,
        seconds_per_round=SECONDS_PER_ROUND,
        spread=round(duels.spread(cards, deck), duels.DIGITS),
        tie_rate=tie_rate,
        item_changed_rate=_share(tally.rounds["imposed"], rounds),
        finished_in_time=_share(games - tally.endings["time-up"], games),
        median_rounds=statistics.median_low(tally.games_by_rounds.elements()),
        median_rounds_with_everybody=statistics.median_low(tally.games_by_full_rounds.elements()),
        cards=_card_results(deck, tally),
        items=tuple(
            ItemResult(
                item.key,
                language.item_label(item),
                _share(tally.called[item.key], rounds),
                _share(tally.decided[item.key], rounds),
            )
            for item in deck.items
        ),
        generations=_generation_results(deck, tally),
        seats=tuple(
            SeatResult(seat, _share(tally.seat_wins[seat], games * WHOLE_WIN)) for seat in range(players)
        ),
        catalogue_has_items=bool(on_offer),
        swaps=tuple(helpful_swaps(deck, on_offer)) if tie_rate < MANY_TIES else (),
    )


def _share(part: int, whole: int) -> float:
    return round(part / whole, duels.DIGITS)


def _win_rate(cards: Sequence[SpeciesCard], tally: Tally) -> float | None:
    played = sum(tally.played[card.id] for card in cards)
    return _share(sum(tally.won[card.id] for card in cards), played) if played else None


def _card_results(deck: Deck, tally: Tally) -> tuple[CardResult, ...]:
    best = best_items(pack_of(deck))
    results = (
        CardResult(
            card.id,
            card.name,
            card.generation,
            deck.priority.printed(card),
            best[card.id],
            _win_rate([card], tally),
            round(rate, duels.DIGITS),
        )
        for card, rate in zip(deck.species, duels.win_rates(deck.species, deck), strict=True)
    )
    return tuple(sorted(results, key=lambda result: (-result.duel_win_rate, -(result.win_rate or 0))))


def _generation_results(deck: Deck, tally: Tally) -> tuple[GenerationResult, ...]:
    ranks = range(1, len(deck.priority.levels) + 1)
    groups = {rank: [card for card in deck.species if deck.priority.rank(card) == rank] for rank in ranks}
    return tuple(
        GenerationResult(rank, deck.priority.levels[rank - 1], len(group), _win_rate(group, tally))
        for rank, group in groups.items()
        if group
    )
