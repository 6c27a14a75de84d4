"""This module lists what may be chosen before the deal."""

from contextlib import suppress
from typing import Any

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.game.names import BOT_NAMES
from deckbuilder.game.registry import LEVELS
from deckbuilder.game.rules import MOST_PLAYERS, HouseRules
from deckbuilder.game.setup import Setup
from deckbuilder.playroom.card_views import items_of
from deckbuilder.playroom.gallery import Gallery, Portrait

LONGEST_NAME = 24


def choices_of(settings: Settings, gallery: Gallery | None) -> dict[str, Any]:
    return {
        "deck": _summary(gallery) if gallery else None,
        "game": settings.game,
        "rules": HouseRules.from_settings(settings),
        "items": items_of(gallery) if gallery else {},
        "levels": LEVELS,
        "bot_names": BOT_NAMES,
        "most_players": MOST_PLAYERS,
        "longest_name": LONGEST_NAME,
    }


def suggested_seats(settings: Settings, species: int) -> tuple[str, ...]:
    # The page has its own way to choose players, so a deck.toml that seats nobody is no obstacle.
    with suppress(DeckbuilderError):
        return Setup.from_settings(settings, 0, cards=species).seats
    return Setup.from_settings(Settings(), 0, cards=species).seats


def picture_address(portrait: Portrait) -> str:
    return f"cards/{portrait.key}.png"


def _summary(gallery: Gallery) -> dict[str, Any]:
    deck = gallery.deck
    title = gallery.design.language.deck_title(deck.title)
    return {"title": title, "species": len(deck.species), "back": picture_address(gallery.back)}
