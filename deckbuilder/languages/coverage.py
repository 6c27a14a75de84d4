"""This module says how much of a deck will print in English, in a language that does not cover it all."""

from collections.abc import Iterable, Iterator

from deckbuilder.core.messages import message
from deckbuilder.deck.cards import Card, SpeciesCard
from deckbuilder.languages.language import Language, bundled_phrases, card_tables, table_names

# What these tables leave out prints in Latin.
_NAMES = ("taxa", "species")


def english_notes(language: Language, cards: Iterable[Card]) -> Iterator[str]:
    if language.is_english:
        return
    if not language.is_bundled:
        missing = {table: _missing(language, table) for table in table_names() if table not in _NAMES}
        on_cards = sum(missing.pop(table) for table in card_tables())
        total = sum(len(bundled_phrases("en", table)) for table in card_tables())
        others = sum(missing.values())
        if on_cards or others:
            yield message(
                "languages.partial", language=language.name, missing=on_cards, total=total, others=others
            )
    in_english = [
        card
        for card in cards
        if isinstance(card, SpeciesCard)
        and "fact" in card.sources
        and card.sources["fact"].origin == "catalogue"
        and language.translated(card).fact == card.fact
    ]
    if in_english:
        yield message("languages.facts_in_english", count=len(in_english), name=in_english[0].name)


def _missing(language: Language, table: str) -> int:
    return len(bundled_phrases("en", table).keys() - language.own.get(table, {}).keys())
