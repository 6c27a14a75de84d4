"""How many species have a pictogram, and how many an emblem. Run: python -m tests.benchmarks.pictograms"""

from collections import Counter

from deckbuilder.catalogue import load_catalogue
from deckbuilder.pictures.pictograms import pictogram_for


def picture_kind(card):
    pictogram = pictogram_for(card)
    return "emblem" if pictogram.is_emblem else "look-alike" if pictogram.group else "own"


def main():
    catalogue = load_catalogue()
    for title, listing in (("Curated", catalogue.curated.listing), ("With the index", catalogue.listing)):
        counts = Counter(picture_kind(catalogue.find(each.scientific_name)[0].card) for each in listing)
        print(f"{title}: {len(listing)} species; {dict(counts.most_common())}")


if __name__ == "__main__":
    main()
