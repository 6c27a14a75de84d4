"""This module defines the commands balance and pick."""

import json
import os
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deckbuilder.cli.console import (
    DeckArgument,
    JsonOption,
    open_deck,
    progress,
    quoted,
    say,
    say_table,
    warn,
)
from deckbuilder.cli.options import with_settings
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import counted, shortened

if TYPE_CHECKING:
    from deckbuilder.fairness.balance import BalanceReport

commands = typer.Typer()

SeedOption = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same result.")]
_MOST_PROCESSES = 8
_WIDTH = 79


@commands.command()
@with_settings("impose", "lead", "minutes", "out")
def balance(
    settings: Settings,
    deck: DeckArgument = None,
    players: Annotated[
        int | None, typer.Option(min=2, max=8, metavar="N", help="Players in each game.", show_default="4")
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="Games to simulate.")] = 2_000,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Simulate games, and report how fair the deck is."""
    from deckbuilder.fairness.balance import balance_report
    from deckbuilder.fairness.balance_page import balance_page
    from deckbuilder.fairness.wording import document
    from deckbuilder.game.rules import HouseRules
    from deckbuilder.history.generated import write_generated
    from deckbuilder.printing.sizes import local_paper

    cards = open_deck(settings, deck)
    rules = HouseRules.from_settings(settings)
    # A deck.toml may be set for a game that one person plays alone.
    players = players or (None if settings.players == 1 else settings.players)
    with progress() as step:
        processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
        report = balance_report(cards, players, games, seed, rules, step, processes)
    if as_json:
        say(json.dumps(document(report), indent=2))
    else:
        _say_balance(report)
    path, page = settings.out_folder / "balance.pdf", balance_page(report, settings.paper or local_paper())
    warn(*write_generated(path, page.pdf("en")), *(f"In {path}, {problem}" for problem in page.problems))
    (warn if as_json else say)(f"\nThe report with charts is in {path}")


@commands.command()
@with_settings("offline")
def pick(
    settings: Settings,
    to: Annotated[
        Path, typer.Option("--to", metavar="FILE", help="The list to write: .txt, .csv, .tsv or .xlsx.")
    ],
    list_name: Annotated[
        str, typer.Argument(metavar="LIST", help="A file, a bundled list, or a group such as beetles.")
    ] = "all",
    cards: Annotated[int, typer.Option(min=2, metavar="N", help="How many species to choose.")] = 24,
    pin: Annotated[
        list[str] | None,
        typer.Option(metavar="SPECIES", help="A species that must be chosen. Repeat for more."),
    ] = None,
    region: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="Keep a group to the wildlife of this country's area, such as GB."),
    ] = None,
    seed: SeedOption = 0,
) -> None:
    """Choose a well-balanced species list from a larger one, or from a group."""
    from deckbuilder.deck.clades import clade_of
    from deckbuilder.fairness.picking import pick_list
    from deckbuilder.fairness.wording import percent

    with progress() as step:
        report = pick_list(settings, list_name, cards, to, pin or (), seed, step, region)
    picked, priority = report.picked, report.source.deck.priority
    rows = [
        (shortened(card.name, 40), clade_of(card), priority.printed(card), percent(rate))
        for card, rate in zip(picked.cards, picked.win_rates, strict=True)
    ]
    say_table(("Card", "Clade", priority.label, "Wins 1 on 1"), rows, left_columns=2)
    say()
    for notice in (*picked.notices, *report.source.notices):
        say(notice)
    if report.other_rows:
        say(f"The list also keeps your {counted(report.other_rows, 'Event or Progress card')}.")
    for line in report.kept:
        say(line)
    say(f"\nWrote {to}. To make the deck:\n  deckbuilder fetch {quoted(to)}")
    if problems := report.source.problems:
        raise DeckbuilderError(
            f"{counted(len(problems), 'row')} of the list could not be used:", map(str, problems)
        )


def _say_balance(report: "BalanceReport") -> None:
    from deckbuilder.fairness.wording import advice, findings, method, percent, verdict

    say(textwrap.fill(f"{report.title}: {method(report)}", _WIDTH) + "\n")
    labels, rows = {row.item: shortened(row.label, 18) for row in report.items}, []
    for card in report.cards:
        rates = percent(card.duel_win_rate), percent(card.win_rate)
        rows.append((shortened(card.name, 22), labels[card.best_item], card.level, *rates))
    level = report.priority if len(report.priority) <= 10 else "Level"
    say_table(("Card", "Best item", level, "Wins 1 on 1", "In games"), rows, left_columns=2)
    say("\nWins 1 on 1: against each other card of the deck, in turn.")
    say(f"In games: of the rounds that it played, with up to {report.players} cards on the table.")
    for heading, sentences in ((verdict(report), findings(report)), ("What to try:", advice(report))):
        say(f"\n{heading}")
        for sentence in sentences:
            say(textwrap.fill(sentence, _WIDTH, initial_indent="  - ", subsequent_indent="    "))
    if report.swaps:
        say("To swap, change the name in your species list and run: deckbuilder fetch")
