"""This module defines the commands play and replay."""

import json
import random
import time
from pathlib import Path
from typing import Annotated, Literal

import typer

from deckbuilder.cli.console import DeckArgument, JsonOption, default_deck, open_deck, quoted, say, warn
from deckbuilder.cli.options import with_settings
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings, load_settings

commands = typer.Typer()

_RULES = ("impose", "lead", "minutes")
_TABLE = ("game", "players", "bots", *_RULES)


@commands.command()
@with_settings(*_TABLE, "out")
def play(
    settings: Settings,
    context: typer.Context,
    deck: DeckArgument = None,
    level: Annotated[
        Literal["random", "sensible", "strong"] | None,
        typer.Option(
            "--level", metavar="LEVEL", help="Bots: random, sensible or strong.", show_default="sensible"
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed deals the same cards.")] = None,
    item: Annotated[
        str | None,
        typer.Option(
            metavar="KEY",
            help="For a game on one item: the item, such as genome_size.",
            show_default="the one that most cards have",
        ),
    ] = None,
    resume: Annotated[Path | None, typer.Option(metavar="RECORD", help="Go on with a saved game.")] = None,
) -> None:
    """Play in the terminal, against bots or passing the keyboard around."""
    from deckbuilder.cli.game_session import play_match
    from deckbuilder.deck.sharing import shareable
    from deckbuilder.deck.storage import read_deck, write_deck
    from deckbuilder.game.match import Match
    from deckbuilder.game.records import deck_copy, new_record_path, played_deck, read_record
    from deckbuilder.game.registry import GAMES, game_named
    from deckbuilder.game.rules import not_an_item
    from deckbuilder.game.setup import Setup

    flags = {key for key in _TABLE if context.params[key] is not None}
    if resume:
        if flags or (level, seed, item) != (None, None, None):
            raise typer.BadParameter("a saved game keeps its own players and rules.", param_hint="--resume")
        path, deck_path = resume, deck or played_deck(resume, default_deck(settings))
        match = Match.resume(read_deck(deck_path), read_record(path), time.monotonic, str(path))
    else:
        if "game" in flags and settings.game not in GAMES:
            raise typer.BadParameter(f"choose one of: {', '.join(GAMES)}.", param_hint="--game")
        chosen = game_named(settings.game)
        if item and "item" not in chosen.options:
            raise typer.BadParameter(
                f"{chosen.title} is played on every item. Choose another --game.", param_hint="--item"
            )
        if flags.intersection(_RULES).difference(chosen.options):
            warn(f"{chosen.title} has no house rules or clock, so --impose, --lead and --minutes do nothing.")
        seed = random.randrange(10**9) if seed is None else seed
        cards = open_deck(settings, deck)
        if item is not None and not cards.item(item):
            raise typer.BadParameter(not_an_item(item, cards), param_hint="--item")
        try:
            setup = Setup.from_settings(settings, seed, level or "sensible", item, len(cards.species))
        except DeckbuilderError as error:
            if flags.isdisjoint(("players", "bots")):
                raise
            raise typer.BadParameter(str(error)) from None
        match = Match.start(cards, setup, time.monotonic)
        path = new_record_path(settings.out_folder, settings.game)
        write_deck(shareable(cards, settings.show_author), deck_copy(path))

    named_deck = f" {quoted(deck)}" if deck and resume else ""
    if play_match(match, path):
        say("\nThe game is recorded. To see it again:")
        say(f"  deckbuilder replay {quoted(path)}{named_deck and ' --deck' + named_deck}")
    else:
        say("The game is saved. To resume it:")
        say(f"  deckbuilder play{named_deck} --resume {quoted(path)}")


@commands.command()
def replay(
    record: Annotated[Path, typer.Argument(metavar="RECORD", help="A game's record.")],
    deck: Annotated[
        Path | None,
        typer.Option(
            "--deck", metavar="DECK", help="The deck that was played.", show_default="the game's own copy"
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Run a game record through the engine, checking every move."""
    from deckbuilder.deck.storage import read_deck
    from deckbuilder.game import records

    document = records.read_record(record)
    cards = read_deck(deck or records.played_deck(record, load_settings().deck_path))
    game = records.replay(document, cards, str(record))
    if records.figures_changed(document, game):
        warn(records.FIGURES_CHANGED)
    if as_json:
        say(json.dumps(game.position()))
    else:
        from deckbuilder.cli.game_session import retell

        retell(game, document)
