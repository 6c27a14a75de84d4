"""This module finds the card that a person means."""

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import did_you_mean, folded
from deckbuilder.deck.cards import Card, SpeciesCard
from deckbuilder.deck.decks import Deck


def find_card(deck: Deck, text: str) -> Card:
    """Return the one card with this id, name or tax id, or else with these words in a name."""
    wanted = folded(text)
    names = [(card, [folded(name) for name in _names(card)]) for card in deck.cards]
    matches = (
        [card for card in deck.cards if card.id == text]
        or [card for card, own in names if wanted in own]
        or [card for card, own in names if any(f" {wanted} " in f" {name} " for name in own)]
    )
    if len(matches) > 1:
        candidates = (f"{card.name} ({card.id})" for card in matches)
        raise DeckbuilderError(message("deckfile.several_cards", name=text), candidates)
    if not matches:
        hint = did_you_mean(text, (name for card in deck.cards for name in reversed(_names(card))))
        raise DeckbuilderError(joined([message("deckfile.no_such_card", name=text), hint]))
    return matches[0]


def _names(card: Card) -> list[str]:
    if not isinstance(card, SpeciesCard):
        return [card.title, card.id]
    names = (card.common_name, card.scientific_name, card.listed_as, card.tax_id, card.accession, card.id)
    return [str(name) for name in names if name]
