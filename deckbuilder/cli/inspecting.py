"""This module defines the validate, explain and diff commands, which look into decks."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from deckbuilder.cli.console import DeckArgument, JsonOption, open_deck, quoted, say, warn
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import load_settings
from deckbuilder.core.text import counted
from deckbuilder.deck.cards import Publication, SpeciesCard
from deckbuilder.deck.changes import compare_decks
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.lookup import find_card
from deckbuilder.deck.provenance import citation, describe_source, figures_of, things_to_check
from deckbuilder.deck.storage import read_deck
from deckbuilder.history.recording import settings_of
from deckbuilder.history.restoring import deck_at

commands = typer.Typer()


@commands.command()
def validate(deck: DeckArgument = None) -> None:
    """Check a deck, and list every problem in it."""
    path = deck or load_settings().deck_path
    loaded = open_deck(settings_of(Path()), path)
    warnings = list(_warnings(loaded))
    for warning in warnings:
        warn(f"Warning: {warning}")
    remark = f", with {counted(len(warnings), 'warning')}" if warnings else ""
    say(f"{path} is valid: {counted(len(loaded.cards), 'card')}{remark}.")


@commands.command()
def explain(
    species: Annotated[list[str], typer.Argument(help="A card's common name, scientific name or id.")],
    deck: Annotated[
        Path | None, typer.Option("--deck", help="The deck file.", show_default="output/deck.json")
    ] = None,
    accept: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="Write this column's doubted value in your list, so that it prints."
        ),
    ] = None,
) -> None:
    """Show where each figure on a card came from, and any value that is in doubt."""
    loaded = open_deck(settings_of(Path()), deck or load_settings().deck_path)
    card = find_card(loaded, " ".join(species))
    if isinstance(card, SpeciesCard) and accept:
        _accept(card, loaded, accept, deck)
        return
    if isinstance(card, SpeciesCard):
        elsewhere = f" --deck {quoted(deck)}" if deck else ""
        _explain_figures(card, loaded, f"deckbuilder explain {card.id}{elsewhere}")
    else:
        say(f"{card.title} is one of the deck's {card.type} cards, so it has no figures.")
    if card.picture:
        say(f"\nPicture: {card.picture.path}")
        _detail("Credit", card.picture.credit_line or "not recorded")
        _detail("Link", card.picture.url)


@commands.command()
def diff(
    old: Annotated[Path, typer.Argument(help="The earlier deck: a file, or its number in the history.")],
    new: Annotated[Path, typer.Argument(help="The later deck, such as output/deck.json.")],
    as_json: JsonOption = False,
) -> None:
    """Show what differs between two decks, and so which cards to print again."""
    changes = compare_decks(_file_or_version(old), _file_or_version(new))
    if as_json:
        document = {
            "added": [card.id for card in changes.added],
            "removed": [card.id for card in changes.removed],
            "changed": [asdict(change) for change in changes.changed if change.id],
            "deck": [
                {"field": each.field, "old": each.old, "new": each.new}
                for each in changes.changed
                if not each.id
            ],
        }
        print(json.dumps(document, indent=2))
    else:
        say("\n".join(changes.lines()) or "The two decks have the same cards.")


def _file_or_version(named: Path) -> Deck:
    is_number = str(named).isdecimal() and len(str(named)) < 10 and not named.exists()
    return read_deck(deck_at(Path(), int(str(named))) if is_number else named)


def _warnings(deck: Deck) -> Iterator[str]:
    for card in deck.cards:
        if isinstance(card, SpeciesCard):
            yield from (f"{card.name} ({card.id}): {text}" for text in things_to_check(card, deck))
        if card.picture:
            from deckbuilder.pictures.importing import load_picture

            try:
                load_picture(deck.folder, card.picture)
            except DeckbuilderError as error:
                yield f"{card.name} ({card.id}), picture.path: {error}"


def _accept(card: SpeciesCard, deck: Deck, wanted: str, deck_path: Path | None) -> None:
    from deckbuilder.authoring.accepting import accept

    settings = load_settings().with_flags(out=deck_path and deck_path.parent)
    if deck_path and deck_path.resolve() != settings.deck_path.resolve():
        raise DeckbuilderError(
            f"--accept changes only a deck that fetch wrote, which is {settings.deck_path}."
        )
    candidate, report = accept(settings, deck, card, wanted)
    say(f"Wrote {candidate.cell} in the {candidate.column} cell of {card.name}, in {report.list_path}.")
    if deck.made_from != report.deck.made_from:
        say(f'That is your own copy of "{deck.made_from}", and fetch reads it from now on.')
    for line in report.changes.lines() if report.changes else ():
        _paragraph(f"- {line}")
    warn(*report.kept)
    if report.problems:
        warn(f"The list has {counted(len(report.problems), 'problem')}, which fetch lists.")
    say(f"Wrote {report.deck_path}, which is ready to print.")


def _explain_figures(card: SpeciesCard, deck: Deck, command: str) -> None:
    say(f"{card.name} ({card.scientific_name})" if card.has_two_names else card.scientific_name)
    _detail("Classification", " > ".join(card.classification.values()))
    _detail("NCBI", card.ncbi_url)
    _detail("Made by", card.author)
    for figure in figures_of(card, deck):
        say(f"\n{figure.label}: {figure.printed}")
        if figure.column == "first_publication" and card.first_publication:
            _explain_paper(card.first_publication)
        if figure.column == "genome_size" and card.genome_size_bp:
            _detail("In full", f"{card.genome_size_bp:,} base pairs")
        if figure.source:
            _detail("Source", describe_source(figure.source))
            _detail("Note", figure.source.note)
            _detail("Link", figure.source.url)
        elif figure.known:
            _detail("Source", "not recorded in this deck")
        if reference := figure.reference:
            whose = f", from {describe_source(reference.source)}" if reference.source else ""
            _detail("Reference", f"{reference.printed}{whose}")
        _explain_candidates(card, figure.column, command)
    shown = [each.reason for each in card.candidates]
    if checks := [text for text in things_to_check(card, deck) if not any(each in text for each in shown)]:
        say("\nTo check")
        for text in checks:
            _paragraph(f"- {text}")


def _explain_candidates(card: SpeciesCard, column: str, command: str) -> None:
    columns = (column, "pmid", "doi") if column == "first_publication" else (column,)
    for place, candidate in enumerate(each for each in card.candidates if each.column in columns):
        _detail("In doubt", f"{candidate.printed.rstrip('.')}. {candidate.reason}")
        if candidate.source:
            _detail("  Source", describe_source(candidate.source))
            _detail("  Link", candidate.source.url)
        say(f"    To print it: {command} --accept {quoted(candidate.cell) if place else candidate.column}")


def _explain_paper(paper: Publication) -> None:
    if paper.title or paper.doi or paper.pmid:
        _detail("Paper" if paper.confirmed else "Paper (unconfirmed)", citation(paper))


def _detail(label: str, text: str | None) -> None:
    if text:
        _paragraph(f"{label}: {text}")


def _paragraph(text: str) -> None:
    # Links must stay whole to be clickable.
    wrapper = textwrap.TextWrapper(80, "  ", "      ", break_long_words=False, break_on_hyphens=False)
    say(wrapper.fill(text))
