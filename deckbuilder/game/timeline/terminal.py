"""This module shows Timeline in a terminal."""

import math
from collections.abc import Sequence

from rich.table import Table

from deckbuilder.core.text import counted, shortened
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.items import Item
from deckbuilder.game.rules import Move
from deckbuilder.game.screens import TerminalScreen
from deckbuilder.game.timeline.rules import Placement, Timeline, row_ends
from deckbuilder.terminal.drawing import draw_mystery_card, draw_piles, with_verb
from deckbuilder.terminal.screen import Screen

# So many cards fit on a 24-line screen with the next card and the last verdict.
_SHORT_ROW = 10
_NAME_IN_A_COLUMN = 17


class TimelineScreen(TerminalScreen[Timeline]):
    """This screen hides nothing, as no player of Timeline has a secret."""

    def welcome(self) -> None:
        first, last = row_ends(self._game.item)
        self._screen.heading(f"TIMELINE == {self._label}")
        self._screen.say(f"Guess where each species goes in the row, from {first} to {last}.")
        self._screen.say("Right? It stays and you go again. Wrong? It goes under your pile,")
        self._screen.say("so remember its figure! The first to place every card wins.")

    def before_move(self) -> None:
        seat = self._game.turn
        if seat is not None and seat != self._on_screen:
            self._on_screen = seat
            self._screen.heading("Your turn" if self._names[seat] == "You" else f"{self._names[seat]}'s turn")
            self._draw_piles()

    def ask_move(self, seat: int) -> Move:
        screen, view = self._screen, self._game.view(seat)
        assert view.card is not None
        screen.say()
        if view.row:
            _draw_gaps(screen, view.row, self._game.item)
        draw_mystery_card(screen, view.card, self._label)
        if not view.row:
            screen.ask("The first card is always right. Press Enter to place it.")
            return 0
        gaps = {str(number): move for number, move in enumerate(view.moves, 1)}
        prompt = f"{self._names[seat]}, where does it go (1 to {len(gaps)})?"
        while (answer := screen.ask(prompt)) not in gaps:
            screen.say("Type one of the numbers beside the row, or Q to save and stop.")
        return gaps[answer]

    def after_move(self) -> None:
        tried = self._game.placements[-1]
        self._tell(tried)
        if tried.correct and (left := self._game.view(None).pile_sizes[tried.seat]):
            self._screen.say(f"  {counted(left, 'card')} to go.", "dim")
        # Leave time to learn a figure before a long row scrolls it away.
        people = self._match.people_playing
        if tried.correct:
            worth_a_pause = tried.seat in people and len(self._game.row) > _SHORT_ROW
        else:
            worth_a_pause = tried.seat in people or self._game.turn in people
        if worth_a_pause:
            self._screen.ask("Press Enter to go on.")

    def show_piles(self) -> None:
        if self._game.row:
            item = self._game.item
            lines = [(" ", card.name, item.printed(card)) for card in self._game.row]
            _draw_lines(self._screen, item, self._label, lines)
            self._screen.say()
        self._draw_piles()

    def retell(self) -> None:
        for tried in self._game.placements:
            self._tell(tried)

    @property
    def _label(self) -> str:
        return self._game.item.label_for(self._game.deck.species)

    def _draw_piles(self) -> None:
        draw_piles(self._screen, self._names, self._game.view(None).pile_sizes, empty="done!")

    def _tell(self, tried: Placement) -> None:
        verdict, style = ("Right!", "bold green") if tried.correct else ("Wrong: under the pile!", "bold red")
        places, figure = with_verb(self._names[tried.seat], "places"), self._game.item.printed(tried.card)
        self._screen.say(f"{places} {tried.card.name}: {figure}. {verdict}", style)


def _draw_gaps(screen: Screen, row: Sequence[SpeciesCard], item: Item) -> None:
    """Draw the row with each gap's number on the card that it follows. A long row takes two columns."""
    is_long = len(row) > _SHORT_ROW
    lines = [("[1]", "before them all", "")]
    for number, card in enumerate(row, 2):
        name = shortened(card.name, _NAME_IN_A_COLUMN) if is_long else card.name
        lines.append((f"[{number}]", f"after {name}", item.printed(card)))
    _draw_lines(screen, item, item.label_for(row), lines, columns=2 if is_long else 1)


def _draw_lines(
    screen: Screen, item: Item, label: str, lines: Sequence[tuple[str, str, str]], columns: int = 1
) -> None:
    """Draw lines of a key, a name and a figure, down the first column and then the next."""
    first, last = row_ends(item)
    screen.say(f"{label}, from {first} to {last}:", "bold")
    table = Table.grid(padding=(0, 1))
    for justify in ("right", "left", "right") * columns:
        table.add_column(justify=justify, overflow="fold")
    height = math.ceil(len(lines) / columns)
    for top in range(height):
        cells = (zip(line, ("bold", "", "cyan"), strict=True) for line in lines[top::height])
        table.add_row(*(screen.text(words, style) for line in cells for words, style in line))
    screen.show(table)


SCREEN = TimelineScreen
