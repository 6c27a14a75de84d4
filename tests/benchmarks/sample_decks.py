"""Decks that nobody has tuned to: a class's list of random species, with an item of its own, in German."""

import random
from typing import NamedTuple

from PIL import Image, ImageFilter

from deckbuilder.catalogue import load_catalogue
from tests.web.site import save

SETTINGS = """language = "de"
items = ["genome_size", "coding_genes", "chromosomes", "length"]
{photos}
[item.length]
unit = "cm"
"""


class Sample(NamedTuple):
    cards: int
    has_photographs: bool

    def __str__(self):
        return f"{self.cards}{'+photos' * self.has_photographs}"


def species(seed):
    """Return the whole catalogue's species in a random order."""
    names = [each.scientific_name for each in load_catalogue().listing]
    random.Random(seed).shuffle(names)
    return names


def pupil(number):
    return f"Pupil N{number}"


def write_project(folder, sample, seed):
    chance = random.Random(seed)
    rows = (
        f"2026-10-01 9:00,{pupil(number)},{name},{chance.randrange(1, 900)}.5\n"
        for number, name in enumerate(species(seed)[: sample.cards])
    )
    save(folder / "sources/species.csv", "Timestamp,Your name,Species,length\n" + "".join(rows))
    save(folder / "deck.toml", SETTINGS.format(photos='photos = "photos"' * sample.has_photographs))
    if sample.has_photographs:
        (folder / "photos").mkdir()
        grain = Image.effect_noise((300, 225), 60).filter(ImageFilter.SMOOTH).resize((1200, 900))
        photograph = Image.merge("RGB", (grain, grain.rotate(180), grain))
        for number in range(sample.cards):
            photograph.paste((number % 256, number // 256 * 200, 0), (400, 250, 800, 650))
            photograph.save(folder / f"photos/IMG_{number} - {pupil(number)}.jpg", quality=85)
