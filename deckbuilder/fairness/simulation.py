"""This module plays many games of Nature Challenge between sensible bots, through the real engine."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import partial
from random import Random

from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.deck.decks import Deck
from deckbuilder.game.challenge.bots import SensibleBot
from deckbuilder.game.challenge.rules import NatureChallenge
from deckbuilder.game.pack import PlayingCard, pack_of
from deckbuilder.game.rules import HouseRules, deal, simulated_clock

# Each batch has a seed of its own, so the result does not depend on which process plays it.
BATCH = 250
# A win shared among any number of players up to 8 is a whole number of these.
WHOLE_WIN = 840
# Below this, starting other processes costs more than they save.
_FEWEST_BATCHES_TO_SHARE = 6


@dataclass
class Tally:
    """A tally holds counts over a number of games. Cards are counted by id."""

    played: Counter[str] = field(default_factory=Counter)
    won: Counter[str] = field(default_factory=Counter)
    called: Counter[str] = field(default_factory=Counter)
    decided: Counter[str] = field(default_factory=Counter)
    # "tied" and "imposed".
    rounds: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    games_by_rounds: Counter[int] = field(default_factory=Counter)
    # This counts games by the number of rounds that were played before anybody was out.
    games_by_full_rounds: Counter[int] = field(default_factory=Counter)
    seat_wins: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))

    def count(self, game: NatureChallenge) -> None:
        assert game.outcome is not None
        self.endings[game.outcome.ending] += 1
        self.games_by_rounds[len(game.rounds)] += 1
        self.games_by_full_rounds[sum(len(done.said) == len(game.piles) for done in game.rounds)] += 1
        for seat in game.outcome.winners:
            self.seat_wins[seat] += WHOLE_WIN // len(game.outcome.winners)
        self.played.update([card.id for finished in game.rounds for card in finished.cards])
        for said, cards, item, winner, _ in game.rounds:
            self.called[said[0].item] += 1
            self.decided[item] += 1
            self.rounds["tied"] += winner is None
            self.rounds["imposed"] += item != said[0].item
            for spoken, card in zip(said, cards, strict=True):
                if spoken.seat == winner:
                    self.won[card.id] += 1


def simulate(
    deck: Deck,
    players: int,
    games: int,
    seed: int,
    rules: HouseRules,
    progress: Progress = no_progress,
    processes: int = 1,
) -> Tally:
    """Play the games and tally them. The rules need a time limit, and processes need a `__main__` guard."""
    batches = [(f"{seed} {first}", min(BATCH, games - first)) for first in range(0, games, BATCH)]
    tally = Tally()
    for part in _in_order(
        partial(_play_batch, deck, pack_of(deck), SensibleBot(deck), players, rules), batches, processes
    ):
        tally.add(part)
        progress(message("balance.playing"), tally.endings.total(), games)
    return tally


def _play_batch(
    deck: Deck,
    pack: Sequence[PlayingCard],
    bot: SensibleBot,
    players: int,
    rules: HouseRules,
    batch: tuple[str, int],
) -> Tally:
    seed, games = batch
    random, tally = Random(seed), Tally()
    for _ in range(games):
        game = NatureChallenge(deal(pack, players, random), rules, simulated_clock, deck=deck)
        while (seat := game.turn) is not None:
            game.play(seat, bot.choose(game.view(seat), random))
        tally.count(game)
    return tally


def _in_order(
    play: Callable[[tuple[str, int]], Tally], batches: list[tuple[str, int]], processes: int
) -> Iterator[Tally]:
    done = 0
    if processes > 1 and len(batches) >= _FEWEST_BATCHES_TO_SHARE:
        # A locked-down school computer may refuse new processes. This one then plays what is left.
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            pool = ProcessPoolExecutor(
                min(processes, len(batches)),
                multiprocessing.get_context("spawn"),
                initializer=_leave_ctrl_c_to_the_parent,
            )
            try:
                for part in pool.map(play, batches):
                    done += 1
                    yield part
            finally:
                pool.shutdown(cancel_futures=True)
    yield from map(play, batches[done:])


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
