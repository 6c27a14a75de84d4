"""This module builds a browser's view of a table, which static/js/play/table.js describes as View.

Everything in it comes from the engine's view for one seat, which holds no hidden card.
"""

from deckbuilder.game.match import Match
from deckbuilder.game.names import PERSON
from deckbuilder.game.registry import game_module
from deckbuilder.playroom.card_views import CardViewBuilder, items_of, ranking_of
from deckbuilder.playroom.messages import Document
from deckbuilder.playroom.table import Phase, Table


def table_view(
    table: Table, cards: CardViewBuilder, phase: Phase, seat: int | None, you: int | None
) -> Document:
    """Return `seat`'s view, or with None an onlooker's. `you` is the seat of the device's only person."""
    match, size = table.match, table.gallery.design.size
    view = match.game.view(seat)
    before = match.view_before_last_move() if match.showing_result else None
    own = game_module(match.game.folder, "browser").view_fields(match.game, view, before, cards)
    pile_sizes, outcome = own.pop("pile_sizes", view.pile_sizes), match.game.outcome
    return {
        "id": table.id,
        "game": match.game.name,
        "step": table.step_of(phase),
        "phase": phase,
        "turn": view.turn,
        "you": you,
        "seats": players_of(match, pile_sizes),
        "only_bots_left": not match.people_playing and not match.game.outcome,
        "seconds_left": match.seconds_left,
        "rules": match.setup.rules,
        "items": items_of(table.gallery),
        "ranking": ranking_of(table.gallery),
        "aspect": size.width / size.height,
        "back": cards.address_of(table.gallery.back),
        "moves": view.moves,
        "outcome": outcome._asdict() if outcome and phase == "over" else None,
        **own,
    }


def players_of(match: Match, pile_sizes: tuple[int, ...]) -> list[Document]:
    return [
        {"name": match.names[seat], "bot": who != PERSON, "cards": cards, "away": seat in match.stood_in}
        for seat, (who, cards) in enumerate(zip(match.setup.seats, pile_sizes, strict=True))
    ]
