"""Times `print` beside Typst and bare reportlab, and beside `--help`, in one run."""

import argparse
import compileall
import csv
import math
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

PEERS = Path(__file__).resolve().parent / "peers"
SIZES = (60, 600, 6000)
DECKBUILDER = [sys.executable, "-m", "deckbuilder"]


class Run(NamedTuple):
    """Windows gives only `seconds`."""

    seconds: float
    processor_seconds: float
    megabytes: float


def photograph(seed):
    """Coarse colour under fine grain, which compresses about as a photograph does."""
    from PIL import Image

    random = Random(seed)
    coarse, fine = (
        Image.frombytes("RGB", (width, height), random.randbytes(width * height * 3)).resize((600, 400))
        for width, height in ((12, 8), (300, 200))
    )
    return Image.blend(coarse, fine, 0.2)


def write_workload(folder, count):
    """Catalogue cards with their sources and chromosome lengths, each with its own text and picture."""
    from deckbuilder.catalogue import load_catalogue
    from deckbuilder.deck.cards import Picture
    from deckbuilder.deck.decks import Deck
    from deckbuilder.deck.items import STANDARD_ITEMS
    from deckbuilder.deck.storage import write_deck

    (folder / "pictures").mkdir(parents=True)
    # Only whole cards are taken, so that the peers need no rule for an unknown figure.
    drawn = [
        card
        for card in (entry.card for entry in load_catalogue().entries)
        if card.chromosome_lengths_bp and card.generation and all(item.value(card) for item in STANDARD_ITEMS)
    ]
    cards = []
    for number, card in enumerate(islice(cycle(drawn), count)):
        picture = Picture(f"pictures/{number}.jpg")
        photograph(number).save(folder / picture.path, quality=85)
        # No two cards are alike, so that remembering a whole card cannot flatter the result.
        lengths = tuple(length + number * (n % 7) for n, length in enumerate(card.chromosome_lengths_bp))
        changes = {"common_name": f"{card.name} {number}", "fact": f"{number}. {card.fact}"}
        cards.append(replace(card, id=str(number), picture=picture, chromosome_lengths_bp=lengths, **changes))
    write_deck(Deck("Benchmark", tuple(cards)), folder / "deck.json")
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as table:
        rows = csv.writer(table)
        rows.writerow(("picture", "name", "species", "published", "size", "genes", "count"))
        for card in cards:
            figures = (item.printed(card) for item in STANDARD_ITEMS)
            rows.writerow((card.picture.path, card.name, card.scientific_name, *figures))


def measure(command, folder, cache=None):
    """One process, which starts with an empty cache unless it is given one."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile() as log:
        env = {**os.environ, "DECKBUILDER_OFFLINE": "1", "DECKBUILDER_CACHE": str(cache or empty)}
        env["PYTHONPATH"] = str(PEERS.parents[2])
        # No trial should wait for the disk to take what an earlier one wrote.
        if hasattr(os, "sync"):
            os.sync()
        started, processor, peak = time.perf_counter(), math.nan, math.nan
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            processor = usage.ru_utime + usage.ru_stime
            peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        if process.wait():
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read().decode(errors='replace')}")
        return Run(time.perf_counter() - started, processor, peak)


def in_turns(runs, **trials):
    """Each trial's runs. They take turns, so that a busy moment falls on all alike."""
    rounds = [[measure(*trial) for trial in trials.values()] for _ in range(runs)]
    return dict(zip(trials, zip(*rounds, strict=True), strict=True))


def medians(results, clock):
    return {name: statistics.median(getattr(run, clock) for run in runs) for name, runs in results.items()}


def compare(folder, count, runs, typst_cards):
    commands = {
        "deckbuilder": [*DECKBUILDER, "print", "deck.json", "--paper", "a4"],
        "floor": [sys.executable, str(PEERS / "with_reportlab.py")],
    }
    for card in typst_cards if count <= 600 else ():
        # Typst reads only files that are beside its source.
        commands[card.name] = [sys.executable, str(PEERS / "with_typst.py"), shutil.copy(card, folder)]
    results = in_turns(runs, **{name: (command, folder) for name, command in commands.items()})
    # A tool that cannot find the photographs only warns, and would look fast.
    photographs = sum(path.stat().st_size for path in folder.glob("pictures/*"))
    for pdf in folder.rglob("*.pdf"):
        if pdf.stat().st_size < 0.9 * photographs:
            raise SystemExit(f"{pdf.name} is too small to hold the photographs.")
    return results


def table_row(count, results, typst_cards, clock):
    seconds, median = [getattr(run, clock) for run in results["deckbuilder"]], medians(results, clock)
    ours = median["deckbuilder"]
    peers = (median.get(card.name) for card in typst_cards)
    cells = (
        f"{count:,}",
        f"{ours:.2f} s ({min(seconds):.2f} to {max(seconds):.2f})",
        f"{max(run.megabytes for run in results['deckbuilder']):.0f} MB",
        f"{ours / median['floor']:.1f}",
        *(f"{theirs / ours:.2f} ({theirs:.2f} s)" if theirs else "not run" for theirs in peers),
    )
    return f"| {' | '.join(cells)} |"


def report_starter(folder, runs, clock):
    """The first print on a computer finds the cache empty. Later ones find the pictograms in it."""
    printing, cache = [*DECKBUILDER, "print"], folder / "cache"
    measure([*DECKBUILDER, "fetch", "starter"], folder)
    measure(printing, folder, cache)
    trials = {"first": (printing, folder), "later": (printing, folder, cache)}
    first, later, helping = medians(
        in_turns(runs, **trials, help=([*DECKBUILDER, "--help"], folder)), clock
    ).values()
    size = (folder / "output" / "deck.pdf").stat().st_size
    print(f"\nstarter: {later:.2f} s, {later / helping:.2f} × --help ({helping:.2f} s), {size / 1000:.0f} kB")
    print(f"with an empty cache: {first:.2f} s, {first / helping:.2f} × --help")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--typst", type=Path, nargs="*", default=[], help="more .typ files to time")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--cards", type=int, nargs="*", default=SIZES)
    parser.add_argument("--busy", action="store_true", help="count processor time, on a busy machine")
    options = parser.parse_args()
    clock = "processor_seconds" if options.busy else "seconds"
    typst_cards = [PEERS / "card.typ", *options.typst]
    # pip compiled the peers when it installed them, which an editable install leaves undone.
    compileall.compile_dir(PEERS.parents[2] / "deckbuilder", quiet=1)
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, median of {options.runs} runs\n")
    headings = ["Cards", "deckbuilder", "Memory", "× the floor"]
    headings += (f"× faster than {card.name}" for card in typst_cards)
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    with tempfile.TemporaryDirectory() as scratch:
        for count in options.cards:
            folder = Path(scratch) / str(count)
            # In another process, because a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1) as elsewhere:
                elsewhere.submit(write_workload, folder, count).result()
            results = compare(folder, count, options.runs, typst_cards)
            print(table_row(count, results, typst_cards, clock), flush=True)
        report_starter(Path(scratch), options.runs, clock)


if __name__ == "__main__":
    main()
