"""These bots play Timeline. They know no figure until the game has revealed it."""

from random import Random

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.game.rules import Move
from deckbuilder.game.timeline.rules import TimelineView, correct_places


class SensibleBot:
    """This bot puts a new card beside its closest relative, and half remembers one that returns."""

    # How many gaps its memory of a revealed figure may be off.
    recall_error = 1

    def __init__(self, deck: Deck) -> None:
        self._items = {item.key: item for item in deck.items}

    def choose(self, view: TimelineView, random: Random) -> Move:
        card = view.card
        if card is None or not view.row:
            return 0
        revealed = next((tried.card for tried in view.placements if tried.card.id == card.id), None)
        if revealed is None:
            return _beside_a_relative(card, view, random)
        item = self._items[view.item]
        places = correct_places([item.strength(card) for card in view.row], item.strength(revealed), item)
        first = max(0, places[0] - self.recall_error)
        last = min(len(view.row), places[-1] + self.recall_error)
        return random.randint(first, last)


class StrongBot(SensibleBot):
    """This bot guesses a new card in the same way, but never forgets a revealed figure."""

    recall_error = 0


def _beside_a_relative(card: SpeciesCard, view: TimelineView, random: Random) -> int:
    groups = set(card.ancestry)
    kinship = [len(groups.intersection(other.ancestry)) for other in view.row]
    closest = max(kinship)
    relative = random.choice([index for index, shared in enumerate(kinship) if shared == closest])
    return relative + random.randint(0, 1)


BOTS = {"sensible": SensibleBot, "strong": StrongBot}
