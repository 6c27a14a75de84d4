"""An edit on the page at 24 and 240 cards, in processor time: python -m tests.benchmarks.page_sizes [ROUNDS]

The clock stops when the card's new picture has arrived. The two sizes take turns, in one process.
"""

import csv
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support import REPOSITORY
from tests.web.site import Site

SIZES = (24, 240)


def edits(folder, size):
    """Yield the seconds of one edit after another, to a list of the catalogue's first species."""
    with (REPOSITORY / "sources/catalogue/species.csv").open(encoding="utf-8-sig") as stream:
        names = [row["scientific_name"] for row in csv.DictReader(stream)][:size]
    site = Site.fetched(folder, {"sources/species.csv": "\n".join(["species", *names])})
    deck = site.deck()
    for number in range(size):
        start, cells = time.process_time(), {"chromosomes": "77"} if number % 2 else {"fact": "Talks."}
        change = {"seen": deck["list"]["fingerprint"], "row": deck["cards"][number]["row"], "cells": cells}
        deck = site.post("/api/list/cells", **change)["deck"]
        site.get("/" + deck["cards"][number]["picture"])
        yield time.process_time() - start


def main(rounds=15):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DECKBUILDER_OFFLINE="1", DECKBUILDER_CACHE=f"{scratch}/cache")
        runs = [edits(Path(scratch, str(size)), size) for size in SIZES]
        first, *later = ([next(run) for run in runs] for _ in range(rounds + 1))
    print("| Edit | 24 cards | 240 cards | Ratio |\n|---|---|---|---|")
    for name, (small, large) in {
        "The first": first,
        "Later ones, median": map(statistics.median, zip(*later, strict=True)),
    }.items():
        print(f"| {name} | {small:.2f} s | {large:.2f} s | {large / small:.1f} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
