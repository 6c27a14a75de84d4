"""A shared table is a game at one screen, which its people pass around."""

import threading
from pathlib import Path

from deckbuilder.game.match import Match
from deckbuilder.game.names import PERSON
from deckbuilder.game.rules import IllegalMove, Move
from deckbuilder.playroom.card_views import CardViewBuilder
from deckbuilder.playroom.gallery import Gallery, Portrait
from deckbuilder.playroom.messages import Document
from deckbuilder.playroom.table import Phase, Table
from deckbuilder.playroom.table_view import table_view


class SharedTable(Table):
    """This table decides what the one screen shows. Hold `lock` to use it."""

    def __init__(self, match: Match, gallery: Gallery, record: Path) -> None:
        super().__init__(match, gallery, record)
        self.lock = threading.Lock()
        # The pictures that the latest view names. No others are served.
        self.visible_pictures: dict[str, Portrait] = {}
        self._people = [seat for seat, who in enumerate(match.setup.seats) if who == PERSON]
        self._holder: int | None = None

    @property
    def phase(self) -> Phase:
        game = self.match.game
        # The device is passed on wherever the player to move sees a card that the others do not.
        is_private = len(self._people) > 1 and game.view(game.turn).card != game.view(None).card
        return self.common_phase or ("pass" if is_private and self._holder != game.turn else "move")

    def view(self) -> Document:
        phase, you = self.phase, self._people[0] if len(self._people) == 1 else None
        seat = {"move": self.match.game.turn, "bot": you}.get(phase)
        self.visible_pictures = {}
        view = table_view(self, CardViewBuilder(self.gallery, self._show), phase, seat, you)
        if view["outcome"]:
            view["outcome"]["replay"] = f'deckbuilder replay "{self.record.as_posix()}"'
        return view | {"ready": False, "fault": self.save_fault}

    def move(self, step: str, move: Move) -> None:
        self.play(step, self.phase, move)
        self._holder = None

    def go_on(self, step: str) -> None:
        """Take a step that needs no choice: a bot moves, the device has been passed, or a reveal ends."""
        phase = self.phase
        self.require(step, phase)
        if phase in ("move", "over"):
            raise IllegalMove("The game is over." if phase == "over" else "A player must move first.")
        if phase == "bot":
            self.play_bot()
        else:
            self._holder = self.match.game.turn if phase == "pass" else None
            self.end_reveal()

    def finish(self, step: str) -> None:
        self.require(step, self.phase)
        if self.match.people_playing or self.phase == "over":
            raise IllegalMove("Only a game that is left to the bots can be skipped.")
        self.let_bots_finish()

    def _show(self, portrait: Portrait) -> str:
        self.visible_pictures[portrait.key] = portrait
        return f"api/games/{self.id}/cards/{portrait.key}.png"
