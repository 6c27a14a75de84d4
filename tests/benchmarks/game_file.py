"""Times `export --format html` beside `print` of the same deck, in one run. The target is at most 6 times."""

import argparse
import compileall
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path

from tests.benchmarks.printing import DECKBUILDER, PEERS, in_turns, medians, photograph, write_workload

# This is the size at which a deck keeps a photograph of 3 by 2.
KEPT_PIXELS = (1350, 900)
TEMPLATES = ("default", "photo")


def write_deck(folder, count, real_photographs):
    """Write the printing benchmark's deck with larger photographs: the real ones in turn, or grainy ones."""
    from PIL import Image, ImageOps

    write_workload(folder, count)
    grain, real = Image.effect_noise(KEPT_PIXELS, 30).convert("RGB"), cycle(real_photographs)
    for number in range(count):
        if real_photographs:
            picture = ImageOps.fit(Image.open(next(real)).convert("RGB"), KEPT_PIXELS)
            # A deck's photographs have no metadata, which would make print decode them.
            picture.info = {}
            # The export stores equal pictures only once.
            picture.paste("black", (number, 0, number + 8, 8))
        else:
            picture = Image.blend(photograph(number).resize(KEPT_PIXELS), grain, 0.15)
        picture.save(folder / "pictures" / f"{number}.jpg", quality=90)


def table_row(folder, template, runs):
    deck = ["deck.json", "--template", template]
    results = in_turns(
        runs,
        pdf=([*DECKBUILDER, "print", *deck], folder),
        html=([*DECKBUILDER, "export", *deck, "--format", "html"], folder),
    )
    cells = [folder.name, template]
    for clock in ("seconds", "processor_seconds"):
        pdf, html = medians(results, clock).values()
        cells.append(f"{html:.2f} s / {pdf:.2f} s = {html / pdf:.1f}")
    cells.append(f"{(folder / 'output' / 'export' / 'game.html').stat().st_size / 1e6:.1f} MB")
    cells.append(f"{max(run.megabytes for run in results['html']):.0f} MB")
    return f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--cards", type=int, nargs="*", default=(120, 240))
    parser.add_argument("--photographs", type=Path, nargs="*", default=[], help="real ones to use")
    options = parser.parse_args()
    compileall.compile_dir(PEERS.parents[2] / "deckbuilder", quiet=1)
    print("| Photographs | Template | html / print | In processor time | game.html | Memory |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for count in options.cards:
            folder = Path(scratch) / str(count)
            # In another process, because a child's peak memory starts from its parent's.
            with ProcessPoolExecutor(1) as elsewhere:
                elsewhere.submit(write_deck, folder, count, options.photographs).result()
            for template in TEMPLATES:
                print(table_row(folder, template, options.runs), flush=True)


if __name__ == "__main__":
    main()
