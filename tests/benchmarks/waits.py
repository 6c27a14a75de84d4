"""Every command, action on the page and Python function: python -m tests.benchmarks.waits [PART...]

A part is any piece of a row's name, such as "page", "export" or "edit". --decks 24,240+photos chooses decks,
and --seed other species. All is offline, so `doctor`, which times the network, is left out.
"""

import argparse
import gc
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks import waits_commands, waits_page
from tests.benchmarks.sample_decks import Sample, write_project
from tests.support import REPOSITORY

SAMPLES = {str(each): each for each in (Sample(n, photos) for photos in (False, True) for n in (24, 240))}
LONG_SECONDS = 2


class Clock:
    """A clock times the pieces of work that were asked for, on one deck after another."""

    def __init__(self, parts):
        self.parts, self.sample = parts, None
        self.runs = defaultdict(lambda: defaultdict(list))
        # This holds the names and decks of the work that showed progress.
        self.shown = set()

    def wants(self, name):
        return not self.parts or any(part in name for part in self.parts)

    @contextmanager
    def timing(self, name):
        """Time the block, with the processes that it waits for. Yield a function that notes progress."""
        processor, wall = processor_seconds(), time.perf_counter()
        yield lambda: self.shown.add((name, self.sample))
        if self.wants(name):
            self.runs[name][self.sample].append((processor_seconds() - processor, time.perf_counter() - wall))

    def medians(self, name):
        runs = self.runs[name]
        return {sample: tuple(map(statistics.median, zip(*runs[sample], strict=True))) for sample in runs}


def processor_seconds():
    """Windows does not report the time of other processes."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def print_table(clock, samples):
    print("Seconds of processor time / wall time. Work that was repeated has its median.\n")
    print(f"| Work | {' | '.join(map(str, samples))} | Progress, if over {LONG_SECONDS} s |")
    print("|---" * (len(samples) + 2) + "|")
    for name in sorted(clock.runs, key=lambda name: max(clock.medians(name).values()), reverse=True):
        times = clock.medians(name)
        cells = ["{:.2f} / {:.2f}".format(*times[each]) if each in times else "" for each in samples]
        # A busy machine stretches wall time, and several processes stretch processor time.
        shown = [(name, each) in clock.shown for each in times if min(times[each]) > LONG_SECONDS]
        silent = "silent by design" if name.startswith("python") else "NONE"
        print(f"| {name} | {' | '.join(cells)} | {'' if not shown else 'shown' if all(shown) else silent} |")
    for name in (name for name in clock.runs if name.startswith("page edit")):
        times = clock.medians(name)
        pairs = [(each, each._replace(cards=24)) for each in times if each.cards > 24]
        if ratios := [f"{a} against {b}: {times[a][0] / times[b][0]:.1f}" for a, b in pairs if b in times]:
            print(f"\n{name}, {'; '.join(ratios)}", end="")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--decks", default=",".join(SAMPLES))
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    clock, samples = Clock(asked.parts), [SAMPLES[name] for name in asked.decks.split(",")]
    gc.set_threshold(100_000)  # The commands, and so the page, run with this.
    with tempfile.TemporaryDirectory() as scratch:
        own = {"DECKBUILDER_CACHE": f"{scratch}/cache", "PYTHONPATH": str(REPOSITORY)}
        os.environ.update(own, DECKBUILDER_OFFLINE="1")
        for seed, clock.sample in enumerate(samples, asked.seed * 10):
            write_project(fetched := Path(scratch, "fetched"), clock.sample, seed)
            waits_commands.run(clock, fetched, "fetch", "(the first)")
            for work in (waits_commands.commands, waits_commands.functions, waits_page.actions):
                work(clock, shutil.copytree(fetched, folder := Path(scratch, "deck")), seed)
                shutil.rmtree(folder)
            shutil.rmtree(fetched)
            print(f"Timed the deck of {clock.sample}.", file=sys.stderr)
    print_table(clock, samples)


if __name__ == "__main__":
    main()
