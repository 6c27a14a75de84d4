"""The count of whole cards: python -m tests.benchmarks.catalogue"""

from collections import Counter

from deckbuilder.catalogue import load_catalogue


def main():
    catalogue = load_catalogue()
    for label, species in (("All", catalogue.listing), ("Curated", catalogue.curated.listing)):
        counts = Counter(each.known_items for each in species)
        print(
            f"{label}: of {len(species):,} species, {counts[4]:,} have four settled items, "
            f"{counts[3] + counts[4]:,} have three or more, and {counts[0]:,} have none."
        )


if __name__ == "__main__":
    main()
