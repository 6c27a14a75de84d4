"""This module assembles the deckbuilder command. Commands import late, so that --help is quick."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from deckbuilder.cli import (
    authoring,
    doctor,
    exporting,
    fairness,
    handouts,
    history,
    inspecting,
    playing,
    printing,
    reviewing,
    searching,
    serving,
)
from deckbuilder.cli.console import say, warn
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.versions import VERSION

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    authoring,
    searching,
    doctor,
    reviewing,
    inspecting,
    history,
    printing,
    handouts,
    exporting,
    playing,
    fairness,
    serving,
):
    app.add_typer(module.commands)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"deckbuilder {VERSION}")
        raise typer.Exit


@app.callback()
def options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Genome cards for the classroom. Start with: deckbuilder fetch, then deckbuilder print."""
    history.record_around(context)


def _restart_with_utf8_file_names() -> None:
    """Restart Python in UTF-8 mode, as in an ASCII locale it cannot open a file named with an accent."""
    console = os.environ.get("PYTHONIOENCODING", "ascii")
    arguments = [sys.executable, "-X", "utf8", *sys.orig_argv[1:]]
    os.execve(sys.executable, arguments, {**os.environ, "PYTHONIOENCODING": console})


def _collect_garbage_less_often() -> None:
    """Collect garbage rarely and not at exit, as a command makes many small objects and few cycles."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and "utf8" not in sys._xoptions:
        _restart_with_utf8_file_names()
    _collect_garbage_less_often()
    for stream in (sys.stdout, sys.stderr):
        # An ASCII locale or an old Windows console must not turn an accent into a crash.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="deckbuilder")
    except DeckbuilderError as error:
        warn(str(error))
        sys.exit(1)
    except MemoryError:
        warn("The computer ran out of memory. Close other programs, or use a smaller file.")
        sys.exit(1)
    except OSError as error:
        warn(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")
        sys.exit(1)
