"""A table is one open game: its match, its record, and the result that its players are looking at."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal, Self

from deckbuilder.core.documents import write_json
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message, translated
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.sharing import shareable
from deckbuilder.deck.storage import read_deck, write_deck
from deckbuilder.game import records
from deckbuilder.game.match import Match, Now
from deckbuilder.game.rules import IllegalMove, Move
from deckbuilder.game.setup import Setup
from deckbuilder.playroom.gallery import Gallery
from deckbuilder.playroom.messages import StaleError

# reveal: everybody looks at the cards just turned over. pass: the device goes to the next person.
# wait: somebody at another device is to move.
Phase = Literal["move", "bot", "wait", "pass", "reveal", "over"]


class Table:
    """A table saves its match after every move. Make one with `start` or `resume`."""

    def __init__(self, match: Match, gallery: Gallery, record: Path) -> None:
        self.match, self.gallery, self.record, self.id = match, gallery, record, record.stem
        self.save_fault: str | None = None

    @classmethod
    def start(cls, gallery: Gallery, setup: Setup, folder: Path, now: Now) -> Self:
        match = Match.start(gallery.deck, setup, now)
        table = cls(match, gallery, records.new_record_path(folder, setup.game))
        # If this cannot be written, nor can the record, which says so.
        with suppress(DeckbuilderError):
            write_deck(shareable(gallery.deck, gallery.design.show_author), records.deck_copy(table.record))
        table.save()
        return table

    @classmethod
    def resume(cls, record: Path, todays: Gallery, now: Now) -> Self:
        """Reopen a recorded game with the cards that it began with, in today's design."""
        deck = replace(read_deck(records.deck_copy(record)), folder=todays.deck.folder)
        is_same = _same_cards(deck, todays.deck, todays.design.show_author)
        match = Match.resume(deck, records.read_record(record), now, str(record))
        return cls(match, todays if is_same else Gallery(deck, todays.design), record)

    @property
    def common_phase(self) -> Phase | None:
        """Return the phase that every device shares, or None where a person is to move."""
        if self.match.showing_result:
            return "reveal"
        if self.match.game.outcome:
            return "over"
        return "bot" if self.match.bot_to_move else None

    def step_of(self, phase: Phase) -> str:
        """Return a name for this moment of the game, by which a stale request is recognised."""
        return f"{self.match.game.moves_made}-{phase}"

    def require(self, step: str, phase: Phase) -> None:
        if step != self.step_of(phase):
            raise StaleError(message("games.moved_on"))

    def play(self, step: str, phase: Phase, move: Move) -> None:
        """Make the move of the person whose turn it is, if their device is in the phase for that."""
        self.require(step, phase)
        if phase != "move" or self.match.game.turn is None:
            raise IllegalMove("It is not your turn.")
        self.match.play(self.match.game.turn, move)
        self._after_move()

    def play_bot(self) -> None:
        self.match.play_bot()
        self._after_move()

    def end_reveal(self) -> None:
        self.match.showing_result = False
        self.match.check_clock()
        self.save()

    def let_bots_finish(self) -> None:
        while self.match.bot_to_move:
            self.match.play_bot()
        self.end_reveal()

    def save(self) -> None:
        """Save the record. A failure is only noted, as a full disk is no reason to stop playing."""
        try:
            write_json(self.record, self.match.record())
            self.save_fault = None
        except DeckbuilderError as error:
            language = self.gallery.design.language
            self.save_fault = language.text("play", "not_recorded", why=translated(str(error), language.base))

    def _after_move(self) -> None:
        self.match.showing_result = not self.match.game.mid_round
        self.save()


def _same_cards(one: Deck, other: Deck, show_author: bool) -> bool:
    one, other = (replace(shareable(each, show_author), made_from=None) for each in (one, other))
    return one == other
