"""The commands and the Python functions that `waits` times. Each command is a whole process."""

import subprocess
import sys
from contextlib import chdir

import deckbuilder
from deckbuilder.deck.storage import read_deck
from deckbuilder.exports.formats import FORMATS
from tests.web.site import save

COMMAND = [sys.executable, "-m", "deckbuilder"]
# These take as long whatever the deck is, so they run beside the small one alone.
WITHOUT_DECK = (
    *("--help", "init new", "calibrate", "template", "language fr", "search beetles"),
    *("fetch starter --out a", "fetch all --out b", "fetch lion.txt --out c", "fetch mole.txt --out d"),
    "pick beetles --to beetles.csv",
)
WITH_DECK = (
    *("fetch", "validate", "explain {card}", "diff output/deck.json output/deck.json", "history"),
    *("print", "handouts", "review", "balance", "pick sources/species.csv --cards 12 --to picked.csv"),
    *(f"export --format {name}" for name in FORMATS),
    *("serve --port 0 --no-browser", "host --port 0 --address 127.0.0.1 --no-browser"),
    *("play --players 4 --bots 4 --seed 1", "replay {record}", "forget --yes"),
)


def run(clock, folder, line, remark="", **values):
    """Run a command to its end, or a server until it has given its address."""
    arguments = [word.format(**values) for word in line.split()]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with (
        clock.timing(f"command {line} {remark}".strip()) as note_progress,
        subprocess.Popen([*COMMAND, *arguments], cwd=folder, encoding="utf-8", **pipes) as process,
    ):
        if is_served := "--no-browser" in line and any("http://" in each for each in process.stdout):
            process.terminate()
        said, warned = process.communicate()
        # Among random species, a row may give no card.
        assert is_served or not process.returncode or ("Wrote" in said and "Traceback" not in warned), warned
        if any(each.endswith("...") for each in warned.splitlines()):
            note_progress()


def commands(clock, folder, seed):
    # A homograph such as "mole" is looked for in the other languages too.
    for name in ("lion", "mole"):
        save(folder / f"plain/{name}.txt", f"tiger\n{name}\n")
    for line in WITHOUT_DECK if clock.sample == (24, False) else ():
        if clock.wants(f"command {line}"):
            run(clock, folder / "plain", line)
    card = read_deck(folder / "output/deck.json").cards[-1].id
    for line in WITH_DECK:
        if clock.wants(f"command {line}") or (line.startswith("play") and clock.wants("command replay")):
            record = next(folder.glob("output/games/*.json"), None)
            run(clock, folder, line, card=card, record=record)


def functions(clock, folder, seed):
    deck = read_deck(folder / "output/deck.json")
    arguments = {
        "search": (["beetles"], {}),
        "build": ([], {}),
        "load": ([], {}),
        "print_deck": ([deck], {}),
        "diff": ([deck, deck], {}),
        "export": ([deck], {}),
        "play": ([deck], {}),
        "pick": (["sources/species.csv"], {"cards": 12}),
    }
    with chdir(folder):
        for name in filter(str.islower, deckbuilder.__all__):
            if clock.wants(f"python {name}"):
                with clock.timing(f"python {name}"):
                    getattr(deckbuilder, name)(*arguments[name][0], **arguments[name][1])
