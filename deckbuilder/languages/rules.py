"""This module words what wins on an item, and says whether a deck's ranking is worth printing."""

from collections.abc import Iterable
from decimal import Decimal

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import Item, is_about_genomes
from deckbuilder.deck.priority import GENERATION
from deckbuilder.languages.language import Language


def shows_ranking(deck: Deck) -> bool:
    """Return whether the ranking prints: if any card has a level, or on genomes of unknown generation."""
    is_sequenced = deck.priority == GENERATION and is_about_genomes(deck.items)
    return is_sequenced or any(map(deck.priority.level, deck.species))


def item_rule(item: Item, language: Language, cards: Iterable[SpeciesCard] = ()) -> str:
    if item.is_built_in:
        return language.text("rules", item.key if item.label_key(cards) == item.key else "first_release")
    rule = language.text("rules", "higher_wins" if item.more_wins else "lower_wins", item=item.label)
    # A small figure may print in a smaller unit, and 90 mg must not seem to beat 20 g.
    small = (figure for card in cards if 0 < (figure := card.figures.get(item.key) or Decimal(0)) < 1)
    is_mixed = any(language.notation.measure(figure, item.unit)[1] != item.unit for figure in small)
    return f"{rule} {language.text('rules', 'mixed_units')}" if is_mixed else rule
