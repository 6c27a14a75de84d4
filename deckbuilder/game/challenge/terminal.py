"""This module shows Nature Challenge in a terminal."""

import math
from collections.abc import Sequence

from rich.table import Table

from deckbuilder.core.text import counted
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.game.challenge.rules import DECLARE, Announcement, ChallengeView, NatureChallenge, Round
from deckbuilder.game.match import Match
from deckbuilder.game.rules import Move, in_a_sentence, item_of
from deckbuilder.game.screens import TerminalScreen
from deckbuilder.terminal.drawing import draw_card, draw_piles, with_verb

_HELP_WORDS = ("?", "h", "help")


class ChallengeScreen(TerminalScreen[NatureChallenge]):
    def welcome(self) -> None:
        self._screen.heading("NATURE CHALLENGE")
        self._explain_rules()

    def before_move(self) -> None:
        if self._on_screen != len(self._game.rounds):
            self._show_round()

    def ask_move(self, seat: int) -> Move:
        screen, name = self._screen, self._names[seat]
        shared = len(self._match.people_playing) > 1
        if shared:
            screen.say()
            screen.ask(f"Pass the keyboard to {name}. Everyone else, look away! Then press Enter.")
        view = self._game.view(seat)
        assert view.card is not None
        try:
            screen.say()
            screen.say(f"{name}, your card ({_clock(self._match)}):")
            draw_card(screen, view.card, self._game.deck)
            self._show_advice(view, view.card)
            return self._read_move(seat, view)
        finally:
            if shared:
                screen.wipe()
                self._show_round()

    def after_move(self) -> None:
        game = self._game
        said = game.said or game.rounds[-1].said
        self._tell(said, first=len(said) - 1)
        if not game.mid_round:
            self._reveal(game.rounds[-1])
            for seat in (spoken.seat for spoken in said if not game.piles[spoken.seat]):
                self._screen.say(f"Out: {with_verb(self._names[seat], 'has')} no cards left.")
            if self._match.people_playing:
                self._screen.ask("Press Enter for the next round.")

    def show_piles(self) -> None:
        view = self._game.view(None)
        draw_piles(self._screen, self._names, view.pile_sizes)
        if view.pot_size:
            self._screen.say(f"  The pot holds {counted(view.pot_size, 'card')}.")

    def retell(self) -> None:
        for number, finished in enumerate(self._game.rounds, 1):
            self._screen.heading(f"Round {number}")
            self._tell(finished.said)
            self._reveal(finished)
        if self._game.said:
            self._screen.heading(f"Round {len(self._game.rounds) + 1}")
            self._tell(self._game.said)

    @property
    def _ranking(self) -> str:
        return in_a_sentence(self._game.deck.priority.label)

    def _level(self, rank: int) -> str:
        return self._game.deck.priority.levels[rank - 1]

    def _explain_rules(self) -> None:
        rules, say = self._game.rules, self._screen.say
        whose = "the leader's" if rules.impose == "above-leader" else "the last caller's"
        say("The leader calls an item, and the best card on that item wins the round.")
        say(
            f"Is your card's {self._ranking} higher than {whose}? Then you may overrule: "
            "call the item that you like, and every card is compared on that instead."
        )
        say(f"From lowest to highest: {', '.join(self._game.deck.priority.levels)}.")
        say("After a tie the cards wait in a pot, and the next winner takes them too.")
        limit = (
            f", or have the most after {rules.time_limit}" if rules.minutes else ". There is no time limit"
        )
        say(f"Win all the cards{limit}.")
        if rules.lead == "clockwise":
            say("House rule: the lead passes clockwise.")

    def _show_round(self) -> None:
        self._on_screen = len(self._game.rounds)
        self._screen.heading(f"Round {self._on_screen + 1} == {_clock(self._match)}")
        self.show_piles()
        self._screen.say()
        self._tell(self._game.said)

    def _show_advice(self, view: ChallengeView, card: SpeciesCard) -> None:
        """Repeat what to beat beside the prompt, because the card has pushed it off a small screen."""
        deck, say = self._game.deck, self._screen.say
        if view.item is None:
            say("You lead. Which item is your card best at?")
            return
        item = item_of(deck, view.item)
        others = (
            f"{with_verb(self._names[one.seat], 'has')} {one.value}."
            for one in view.said
            if one.item == item.key
        )
        say(f"{self._label(item.key)}, {item.better} wins: you have {item.printed(card)}. {' '.join(others)}")
        whose = "the leader's" if view.rules.impose == "above-leader" else "the caller's"
        may, higher = ("may", "higher") if len(view.moves) > 1 else ("cannot", "not higher")
        own = f"{self._ranking} {self._level(deck.priority.rank(card))}"
        say(f"You {may} overrule: your {own} is {higher} than {whose} {self._level(view.bar)}.")

    def _label(self, key: str) -> str:
        return item_of(self._game.deck, key).label_for(self._game.deck.species)

    def _read_move(self, seat: int, view: ChallengeView) -> Move:
        items = self._game.deck.items
        # Letters and numbers come last, to prevail over an item that is called "B" or "S".
        keys = {typed: item.key for item in items for typed in (item.key, item.label.lower())}
        keys |= {
            typed: item.key for n, item in enumerate(items, 1) for typed in (item.letter.lower(), str(n))
        }
        keys |= {"s": DECLARE, "say": DECLARE}
        letters = ", ".join(item.letter for item in items if item.key in view.moves)
        if not view.said:
            prompt = f"Call an item ({letters}):"
        elif letters:
            prompt = f"Overrule with an item ({letters}), or S to just say your value:"
        else:
            prompt = "Press Enter to say your value."
        while True:
            answer = self._screen.ask(prompt)
            move = keys.get(answer) if answer or letters else DECLARE
            if answer in _HELP_WORDS:
                self._explain_rules()
            elif move is None:
                self._screen.say(
                    "That is not one of the choices. Type ? for the rules, or Q to save and stop."
                )
            elif rule := self._game.refusal(seat, move):
                self._screen.say(rule)
            else:
                return move

    def _tell(self, round_so_far: Sequence[Announcement], first: int = 0) -> None:
        """Print what was said in a round, from the announcement at index `first` on."""
        say = self._screen.say
        for index, said in enumerate(round_so_far[first:], first):
            name = self._names[said.seat]
            if said.rank is None:
                say(f"{with_verb(name, 'says')} {said.value}.")
                continue
            call = f"{self._label(said.item)}: {said.value} ({self._ranking} {self._level(said.rank)})"
            if index == 0:
                say(f"{with_verb(name, 'calls')} {call}.", "bold")
            elif said.item == round_so_far[index - 1].item:
                say(f"{with_verb(name, 'HOLDS')} {call}!", "bold magenta")
            else:
                say(f"{with_verb(name, 'OVERRULES')} with {call}!", "bold magenta")

    def _reveal(self, finished: Round) -> None:
        screen, names, priority = self._screen, self._names, self._game.deck.priority
        item = item_of(self._game.deck, finished.item)
        screen.say()
        screen.say(f"Cards on the table! {item.label_for(finished.cards)}: {item.better} wins.", "bold")
        table = Table.grid(padding=(0, 2))
        for justify in ("right", "left", "left", "left", "right"):
            table.add_column(justify=justify, overflow="fold")
        for said, card in zip(finished.said, finished.cards, strict=True):
            mark, style = ("*", "bold green") if said.seat == finished.winner else (" ", None)
            level = f"{self._ranking} {priority.printed(card)}"
            cells = (mark, names[said.seat], card.name, level, item.printed(card))
            table.add_row(*map(screen.text, cells), style=style)
        screen.show(table)
        played = counted(len(finished.cards), "card")
        if finished.winner is None:
            screen.say(f"A tie! No card beats all the others, so these {played} go to the pot.")
            if any(span.low < span.high for span in map(item.strength, finished.cards)):
                screen.say("A year alone ties with every month of that year.")
        else:
            pot = f", and the pot of {finished.pot_taken}" if finished.pot_taken else ""
            screen.say(f"{with_verb(names[finished.winner], 'wins')} {played}{pot}!", "bold green")


def _clock(match: Match) -> str:
    left = match.seconds_left
    # The terminal draws a round only once it is sure to be played.
    if left == 0:
        return "last round!"
    minutes, seconds = divmod(math.ceil(match.seconds if left is None else left), 60)
    return f"{minutes}:{seconds:02} {'played' if left is None else 'left'}"


SCREEN = ChallengeScreen
