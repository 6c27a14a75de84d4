"""This module prints the report of a fetch: the cards, what to check, the bad rows and the next command."""

import textwrap
from typing import TYPE_CHECKING

from deckbuilder.cli.console import quoted, say, say_table, warn
from deckbuilder.core.schema import MOST_PROBLEMS
from deckbuilder.core.text import at_most, counted
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import FIRST_PUBLICATION, Item
from deckbuilder.deck.priority import Priority

if TYPE_CHECKING:
    from deckbuilder.authoring.build import FetchReport

_BULLET = textwrap.TextWrapper(79, "    - ", "      ", break_on_hyphens=False)
# Short, so that a standard deck's table fits a narrow console.
_HEADINGS = {
    "generation": "Gen",
    "first_publication": "Date",
    "coding_genes": "Genes",
    "chromosomes": "Chromosomes",
}
_MOST_CHANGES = 40
_NAME_WIDTH = 26


def show_report(report: "FetchReport", next_command: str) -> None:
    deck = report.deck
    if deck.species:
        played: tuple[Item | Priority, ...] = (deck.priority, *deck.items)
        header = ["Card", *(_HEADINGS.get(each.field) or clipped(each.label, 16) for each in played)]
        say_table(header, [_table_row(card, deck) for card in deck.species])
    if FIRST_PUBLICATION in deck.items and any(card.is_dated_by_release for card in deck.species):
        say('r: No first paper is settled, so the card says "First released", with that date at NCBI.')
    if others := len(report.deck.cards) - len(report.deck.species):
        say(f"Event and Progress cards: {others}")
    _show_pictures(report)
    _show_checks(report)
    _show_changes(report)
    say()
    warn(*report.notices, *report.kept)
    if report.problems:
        warn(f"{counted(len(report.problems), 'problem')} to mend:")
        warn(*(f"  - {line}" for line in at_most(list(map(str, report.problems)), MOST_PROBLEMS)), "")
    source = ", ".join(map(str, report.list_paths)) or f'the bundled list "{report.deck.made_from}"'
    say(f"Wrote {counted(len(report.deck.cards), 'card')} from {source} to {report.deck_path}.")
    say(f"Next: {next_command}")


def clipped(text: str, width: int) -> str:
    """Shorten the text with plain dots, as an old console cannot show an ellipsis."""
    text = " ".join(text.split())
    return text if len(text) <= width else f"{text[: width - 3]}..."


def _table_row(card: SpeciesCard, deck: Deck) -> list[str]:
    is_unconfirmed = card.first_publication and not card.first_publication.confirmed
    mark = "r" if card.is_dated_by_release else "*" if is_unconfirmed else " "
    figures = (item.printed(card) + (f" {mark}" if item == FIRST_PUBLICATION else "") for item in deck.items)
    return [clipped(card.name, _NAME_WIDTH), deck.priority.printed(card), *figures]


def _show_changes(report: "FetchReport") -> None:
    if lines := report.changes.lines() if report.changes else []:
        say("\nChanged since the last fetch. If you have printed these cards, print them again.")
        say("\n".join(map(_BULLET.fill, lines[:_MOST_CHANGES])))
        if more := len(lines[_MOST_CHANGES:]):
            command = f"deckbuilder diff {report.earlier} {quoted(report.deck_path)}"
            say(f"    - and {more:,} more. To see them: {command}")


def _show_pictures(report: "FetchReport") -> None:
    lines = [
        f"  Row {row.number}, {', '.join(filter(None, (card.name, row.author)))}: {row.picture.name}"
        for card in report.deck.cards
        if card.picture and (row := report.rows.get(card.id)) and row.picture
    ]
    if lines:
        say("\n".join(["\nPictures", *lines]))


def _show_checks(report: "FetchReport") -> None:
    lines = []
    for card, row, checks in report.to_check():
        lines.append(f"  {row.where}: {card.name}" if report.list_path else f"  {card.name}")
        lines += (_BULLET.fill(check.message) for check in checks)
    if lines:
        say("\n".join(["\nTo check", *lines]))
    if any(card.candidates for card in report.deck.species):
        say("\nTo see where a doubted value came from, or to print it: deckbuilder explain NAME")
    if lines and not report.list_path:
        say("\nA bundled list has no cells to fill. For a list of your own: deckbuilder init")
    elif lines and report.list_path and report.list_path.suffix.lower() == ".txt":
        say("\nTo fill a cell, make the list a table with a species column and that column.")
