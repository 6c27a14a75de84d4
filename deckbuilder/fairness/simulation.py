"""This module plays many games of Nature Challenge between sensible bots, through the real engine."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from random import Random
from typing import NamedTuple

from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress
from deckbuilder.deck.decks import Deck
from deckbuilder.game.challenge.bots import SensibleBot
from deckbuilder.game.challenge.rules import NatureChallenge
from deckbuilder.game.pack import pack_of
from deckbuilder.game.rules import HouseRules, deal, simulated_clock

# Each batch has a seed of its own, so the result does not depend on which process plays it.
BATCH = 250
# Below this, starting other processes costs more than they save.
_FEWEST_BATCHES_TO_SHARE = 6


class GameResult(NamedTuple):
    rounds: int
    rounds_with_everybody: int
    ending: str
    winners: tuple[int, ...]


class Tally:
    """A tally counts the games by their result, and their rounds by card id and by item."""

    def __init__(self) -> None:
        self.games = Counter[GameResult]()
        self.played = Counter[str]()
        self.won = Counter[str]()
        # The key is the item that the leader called, and the item that decided the round.
        self.items = Counter[tuple[str, str]]()

    def add(self, other: "Tally") -> None:
        for name, counter in vars(self).items():
            counter.update(getattr(other, name))

    def count(self, game: NatureChallenge) -> None:
        assert game.outcome is not None
        rounds = game.rounds
        with_everybody = sum(len(each.said) == len(game.piles) for each in rounds)
        self.games[GameResult(len(rounds), with_everybody, game.outcome.ending, game.outcome.winners)] += 1
        self.played.update([card.id for each in rounds for card in each.cards])
        self.items.update([(each.said[0].item, each.item) for each in rounds])
        for said, cards, _, winner, _ in rounds:
            for spoken, card in zip(said, cards, strict=True):
                if spoken.seat == winner:
                    self.won[card.id] += 1


class Simulation:
    """A simulation's rules need a time limit, or else a game need not end."""

    def __init__(self, deck: Deck, players: int, games: int, seed: int, rules: HouseRules) -> None:
        self.deck, self.players, self.games, self.seed, self.rules = deck, players, games, seed, rules
        self._pack, self._bot = pack_of(deck), SensibleBot(deck)

    def run(self, progress: Progress, processes: int) -> Tally:
        """Play all the games. With several processes, the program needs a `__main__` guard."""
        tally = Tally()
        for part in _in_order(self._play_batch, range(0, self.games, BATCH), processes):
            tally.add(part)
            progress(message("balance.playing"), tally.games.total(), self.games)
        return tally

    def _play_batch(self, first: int) -> Tally:
        random, tally = Random(f"{self.seed} {first}"), Tally()
        for _ in range(min(BATCH, self.games - first)):
            piles = deal(self._pack, self.players, random)
            game = NatureChallenge(piles, self.rules, simulated_clock, deck=self.deck)
            while (seat := game.turn) is not None:
                game.play(seat, self._bot.choose(game.view(seat), random))
            tally.count(game)
        return tally


def _in_order(play: Callable[[int], Tally], batches: range, processes: int) -> Iterator[Tally]:
    """Yield each batch's tally. The other processes leave Ctrl+C to this one."""
    done = 0
    if processes > 1 and len(batches) >= _FEWEST_BATCHES_TO_SHARE:
        workers, context = min(processes, len(batches)), multiprocessing.get_context("spawn")
        # A locked-down school computer may refuse new processes. This one then plays what is left.
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            pool = ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
            try:
                for part in pool.map(play, batches):
                    done += 1
                    yield part
            finally:
                pool.shutdown(cancel_futures=True)
    yield from map(play, batches[done:])
