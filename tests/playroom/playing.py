"""Driving the play screens."""

from dataclasses import replace
from random import Random

import pytest

from deckbuilder.deck.storage import read_deck, write_deck
from deckbuilder.game.records import read_record
from tests.game.tables import replay
from tests.web.site import Site

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

PHONE = {"width": 360, "height": 560}
READY = "#stage:not([aria-busy]):has(button)"
AWAITS_A_PERSON = f"{READY}:has(.winner, [data-main])"


def fix_shuffle(page, seed):
    """For the game that the lobby starts next."""
    page.route(
        "**/api/games",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": seed}),
        times=1,
    )


def turns(page):
    """Yields the step of the game each time that it waits for a person, until it is over."""
    done = ""
    while True:
        step = page.locator(f'{AWAITS_A_PERSON}:not([data-step="{done}"])').get_attribute("data-step")
        if step.endswith("over"):
            return
        yield step
        done = step


def recorded_game(site):
    (path,) = (site.folder / "output" / "games").glob("*.json")
    return replay(read_record(path), read_deck(site.deck_file))


def reached(site, view, wanted):
    """The first view of a game, played on at random, that is wanted."""
    return next(filter(wanted, site.views(view, Random(1))))


def at(visit, site, view, **options):
    page = visit(site, f"play?game={view['id']}", **options)
    page.locator(AWAITS_A_PERSON).wait_for()
    return page


def with_cards(site, change, **deck_changes):
    """The site with each card changed. `change` is given a card's place, and returns its new fields."""
    deck = read_deck(site.deck_file)
    cards = tuple(replace(card, **change(place)) for place, card in enumerate(deck.cards))
    write_deck(replace(deck, cards=cards, made_from=None, **deck_changes), site.deck_file)
    return Site(site.folder)
