"""This module finds what differs between two decks."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from deckbuilder.core.messages import joined, message, terminal_phrases
from deckbuilder.core.text import shortened
from deckbuilder.deck.cards import Card, SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.storage import card_document, deck_document
from deckbuilder.deck.translation import translatable

# How a card came about, which changes with every fetch or moved row and never prints.
_BOOKKEEPING = {"sources", "checks", "listed_as", "references", "candidates", "id"}
_OF_THE_DECK = ("title", "items", "priority")


@dataclass(frozen=True)
class Change:
    """A change holds one field's two values, as the deck file has them. One to the whole deck has no id."""

    id: str | None
    field: str
    old: Any
    new: Any


@dataclass(frozen=True)
class Changes:
    new: Deck
    added: tuple[Card, ...]
    removed: tuple[Card, ...]
    changed: tuple[Change, ...]
    # By a card's id in the new deck: the same card in the old one.
    earlier: dict[str, Card]

    def lines(self, name_of: Callable[[Card], str] = attrgetter("name")) -> list[str]:
        """Describe the changes in words, with a line for each card."""
        old, new = self.earlier, {card.id: card for card in self.new.cards}
        by_card: dict[str, list[str]] = {}
        for change in self.changed:
            words = self._of_card(change, old[change.id], new[change.id]) if change.id else _in_words(change)
            by_card.setdefault(change.id or "", []).append(words)
        lines = [
            *(
                (name_of(new[id]) if id else message("changes.deck"), joined(words, "; "))
                for id, words in by_card.items()
            ),
            *((name_of(card), message("changes.added")) for card in self.added),
            *((name_of(card), message("changes.removed")) for card in self.removed),
        ]
        return [joined(line, ": ") for line in lines]

    def _of_card(self, change: Change, old: Card, new: Card) -> str:
        item = next((item for item in self.new.items if item.field == change.field), None)
        if not (item and isinstance(old, SpeciesCard) and isinstance(new, SpeciesCard)):
            return _in_words(change)
        label, new_label = (translatable(item.label_for([card])) for card in (old, new))
        before, after = (translatable(item.printed(card)) for card in (old, new))
        if (label, before) == (new_label, after):
            return message("changes.same_print", label=label, printed=after)
        return joined([label, before, "->", new_label if new_label != label else "", after])


def compare_decks(old: Deck, new: Deck) -> Changes:
    earlier = _pair_cards(old, new)
    changed = _differences(None, _deck_fields(old), _deck_fields(new))
    numbers = {card.id: number for number, card in enumerate(old.cards, 1)}
    order = [numbers[earlier[card.id].id] for card in new.cards if card.id in earlier]
    is_reordered = order != sorted(order)
    for number, card in enumerate(new.cards, 1):
        if before := earlier.get(card.id):
            if not _is_same(before, card):
                changed += _differences(card.id, _card_fields(before), _card_fields(card))
            if is_reordered and numbers[before.id] != number:
                changed.append(Change(card.id, "number", numbers[before.id], number))
    kept = {card.id for card in earlier.values()}
    added = tuple(card for card in new.cards if card.id not in earlier)
    removed = tuple(card for card in old.cards if card.id not in kept)
    return Changes(new, added, removed, tuple(changed), earlier)


def _pair_cards(old: Deck, new: Deck) -> dict[str, Card]:
    """Match each new card with its old self. An id alone will not do: a second dog's id moves up."""
    by_id = {card.id: card for card in old.cards}
    earlier = {card.id: card for card in new.cards if _is_same(by_id.get(card.id), card)}
    for key in (lambda card: repr(_card_fields(card)), _species_and_author, lambda card: card.id):
        taken, waiting = {card.id for card in earlier.values()}, defaultdict(list)
        for card in old.cards:
            if card.id not in taken:
                waiting[key(card)].append(card)
        for card in new.cards:
            if card.id not in earlier and (same := waiting.get(key(card))):
                earlier[card.id] = same.pop(0)
    return earlier


def _is_same(old: Card | None, new: Card) -> bool:
    # Cards are equal even where a figure of 2.50 has become 2.5, which prints differently.
    return old is new or (old == new and str(getattr(old, "figures", "")) == str(getattr(new, "figures", "")))


def _species_and_author(card: Card) -> str:
    return (
        f"{card.scientific_name}, {card.author}" if isinstance(card, SpeciesCard) and card.author else card.id
    )


def _differences(id: str | None, old: dict[str, Any], new: dict[str, Any]) -> list[Change]:
    return [Change(id, key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]


def _deck_fields(deck: Deck) -> dict[str, Any]:
    document = deck_document(Deck(deck.title, (), items=deck.items, priority=deck.priority))
    return {name: document.get(name) for name in _OF_THE_DECK}


def _card_fields(card: Card) -> dict[str, Any]:
    document = {name: value for name, value in card_document(card).items() if name not in _BOOKKEEPING}
    figures: dict[str, Any] = document.pop("figures", {})
    # As a number, 2.50 would equal the 2.5 that prints differently.
    places = document.pop("decimal_places", {})
    return document | figures | {key: f"{figures[key]:.{places[key]}f}" for key in places}


def _in_words(change: Change) -> str:
    if f"field_{change.field}" in terminal_phrases("changes"):
        label = message(f"changes.field_{change.field}")
    else:
        label = translatable(change.field.removesuffix("_bp").replace("_", " "))
    if any(isinstance(value, dict | list) for value in (change.old, change.new)):
        return message("changes.changed", label=label)
    return joined([label, _shown(change.old), "->", _shown(change.new)])


def _shown(value: object) -> str:
    if value is None:
        return message("changes.none")
    return f'"{shortened(value)}"' if isinstance(value, str) else str(value)
