"""This module defines the serve and host commands, which run the teacher's page and a class's games."""

import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from deckbuilder.cli.console import DeckArgument, open_deck, say, warn
from deckbuilder.hosting import CLASS_PORT

commands = typer.Typer()

DEFAULT_PORT = 8642

NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")]
_PORT_HELP = "The port to listen on, or 0 for any free one."


@commands.command()
def serve(
    deck: DeckArgument = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help=_PORT_HELP, show_default=str(DEFAULT_PORT)),
    ] = None,
    no_browser: NoBrowserOption = False,
) -> None:
    """Make, change, print and play decks in your browser."""
    from deckbuilder.playroom.ports import LOOPBACK, listening_socket
    from deckbuilder.web.app import create_shelf_app, serving_page
    from deckbuilder.web.session import Session
    from deckbuilder.web.shelf import Shelf
    from deckbuilder.web.shelf_routes import address_of

    shelf, session = Shelf(Path(), deck), Session()
    app = create_shelf_app(shelf, session)
    listener = listening_socket(LOOPBACK, DEFAULT_PORT if port is None else port, or_any=port is None)
    if port is None and listener.getsockname()[1] != DEFAULT_PORT:
        say(f"Port {DEFAULT_PORT} is already in use, perhaps by another deckbuilder, so another was chosen.")
    with suppress(KeyboardInterrupt), listener, serving_page(app, listener) as root:
        address = root.rstrip("/") + address_of(shelf.first) if shelf.first else root
        say(f"Your {'deck is' if shelf.first else 'decks are'} at {address}")
        say("Leave this window open while you use the page. To stop, press Quit there or Ctrl-C here.")
        _open_and_wait(address, no_browser, session.quitting)
    session.stop_class()
    say("Stopped.")


@commands.command()
def host(
    deck: DeckArgument = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help=_PORT_HELP)] = CLASS_PORT,
    address: Annotated[
        str | None,
        typer.Option(metavar="A", help="This computer's address to listen on.", show_default="found for you"),
    ] = None,
    no_browser: NoBrowserOption = False,
) -> None:
    """Let pupils on the same network play from their own devices."""
    from deckbuilder.core.settings import load_settings
    from deckbuilder.hosting.addresses import choose_address, own_interfaces
    from deckbuilder.hosting.lesson import lesson

    settings = load_settings()
    cards = open_deck(settings, deck)
    addresses = choose_address(address, own_interfaces())
    with suppress(KeyboardInterrupt), lesson(cards, settings, addresses, port) as opened:
        for notice in opened.notices:
            warn(notice)
        for line in opened.announcement():
            say(line)
        say("Leave this window open during the lesson. Press Ctrl-C here to stop.")
        _open_and_wait(opened.teacher_link, no_browser, threading.Event())
    say("Stopped. Run host again to go on with the same class.")


def _open_and_wait(address: str, no_browser: bool, stop: threading.Event) -> None:
    import webbrowser

    sys.stdout.flush()
    if not no_browser:
        # Some browsers keep their caller waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    # On Windows, Ctrl-C cannot interrupt a wait that has no time limit.
    while not stop.wait(1):
        pass
