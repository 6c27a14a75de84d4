"""This module draws cards, piles and players' names in a terminal."""

from collections.abc import Sequence
from itertools import cycle

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.priority import Priority
from deckbuilder.terminal.screen import Screen

_CLADE_COLOURS = {
    "mammal": "red",
    "vertebrate": "blue",
    "invertebrate": "yellow",
    "plant": "green",
    "fungus": "magenta",
}
_CARD_WIDTH = 62
_LONGEST_BAR = 24
_AFTER_YOU = {"has": "have"}
_HELIX = ("\\-/", " X ", "/-\\", "|-|")


def with_verb(name: str, verb: str) -> str:
    """Return the name and a verb that agrees with it, as the browser calls a lone player "You"."""
    return f"{name} {verb}" if name != "You" else f"You {_AFTER_YOU.get(verb, verb[:-1])}"


def draw_card(screen: Screen, card: SpeciesCard, deck: Deck) -> None:
    items = Table.grid(padding=(0, 1), expand=True)
    for justify in ("left", "left", "right", "left"):
        items.add_column(justify=justify, overflow="fold")
    for item, strand in zip(deck.items, cycle(_HELIX)):
        items.add_row(
            screen.text(strand, _colour(card)),
            screen.text(f"[{item.letter}] {item.label_for([card])}"),
            screen.text(item.printed(card), "bold"),
            screen.text(f"({item.better} wins)", "dim"),
        )
    fact = [screen.text(""), screen.text(card.fact)] if card.fact else []
    _frame(screen, card, [items, *fact], _level_words(card, deck.priority))


def draw_mystery_card(screen: Screen, card: SpeciesCard, label: str) -> None:
    _frame(screen, card, [screen.text(f"{label}: ???", "bold")], None)


def draw_piles(screen: Screen, names: Sequence[str], sizes: Sequence[int], empty: str = "out") -> None:
    scale = min(1, _LONGEST_BAR / max(1, *sizes))
    width = max(map(len, names))
    for name, size in zip(names, sizes, strict=True):
        bar = "#" * max(1, round(size * scale)) if size else empty
        screen.say(f"  {name:<{width}} {size:>3} {bar}")


def _level_words(card: SpeciesCard, priority: Priority) -> str:
    if level := priority.level(card):
        return f"{priority.label} {priority.described(level)}"
    return f"{priority.label} unknown: plays as {priority.levels[0]}"


def _colour(card: SpeciesCard) -> str:
    return _CLADE_COLOURS.get(clade_of(card), "cyan")


def _frame(screen: Screen, card: SpeciesCard, body: list[RenderableType], corner: str | None) -> None:
    lines = [screen.text(card.name.upper() if card.common_name else card.name, "bold")]
    if card.has_two_names:
        lines.append(screen.text(card.scientific_name, "italic"))
    if groups := [card.classification[rank] for rank in ("kingdom", "class") if rank in card.classification]:
        lines.append(screen.text(" > ".join(groups), "dim"))
    screen.show(
        Panel(
            Group(*lines, screen.text(""), *body),
            box.ROUNDED,
            title=screen.text(corner, "bold") if corner else None,
            title_align="right",
            width=_CARD_WIDTH,
            border_style=_colour(card),
        )
    )
