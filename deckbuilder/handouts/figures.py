"""This module has what several handouts need to know of a deck, and how they word it."""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain, islice, zip_longest

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.priority import GENERATION, Priority
from deckbuilder.languages.language import Language, catalogue_words


def ranking_word(priority: Priority, language: Language) -> str:
    """Return the ranking's name, as the circle on a card has it."""
    return language.text("card", "generation").upper() if priority == GENERATION else priority.label


def level_of(card: SpeciesCard, priority: Priority, language: Language) -> str:
    level = priority.printed(card)
    return f"{ranking_word(priority, language)} {level}" if not level[0].isalpha() else level


def from_each_group(
    cards: Iterable[SpeciesCard], count: int, group_of: Callable[[SpeciesCard], Hashable] = clade_of
) -> list[SpeciesCard]:
    """Return `count` cards, taking the first of each group, then the second of each, and so on."""
    groups: dict[Hashable, list[SpeciesCard]] = {}
    for card in cards:
        groups.setdefault(group_of(card), []).append(card)
    return list(islice(filter(None, chain.from_iterable(zip_longest(*groups.values()))), count))


def familiar_first(cards: Iterable[SpeciesCard]) -> list[SpeciesCard]:
    """Return the cards with the catalogue's species first, which are the ones that children know."""
    return sorted(cards, key=lambda card: f"{card.id}.common_name" not in catalogue_words())
