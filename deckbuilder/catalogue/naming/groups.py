"""This module finds which of the catalogue's species belong to a group."""

from deckbuilder.catalogue import Catalogue, Entry
from deckbuilder.catalogue.naming.words import Meaning

_ITEMS_TO_PLAY = 3


def members(group: Meaning, catalogue: Catalogue) -> list[Entry]:
    """Return the group's species, in the catalogue's order."""
    left_out = {each for taxon in group.taxa if taxon[0] == "-" for each in catalogue.within(taxon[1:])}
    inside = dict.fromkeys(each for taxon in group.taxa for each in catalogue.within(taxon))
    return [each for each in inside if each not in left_out]


def ranked_members(group: Meaning, catalogue: Catalogue) -> list[Entry]:
    """Return the group's species, the best known first unless its card has too many gaps to be played."""
    places = {name: place for place, name in enumerate(group.best_known)}
    return sorted(
        members(group, catalogue),
        key=lambda each: (
            not each.common_name and each.scientific_name not in places,
            each.known_items < _ITEMS_TO_PLAY,
            places.get(each.scientific_name, len(places)),
            -catalogue.familiarity(each.scientific_name),
            -each.known_items,
        ),
    )


def leading_members(group: Meaning, catalogue: Catalogue) -> list[Entry]:
    """Rank only the curated members if no other could come first, since the index is slow to open."""
    best = catalogue.curated.species(group.best_known[0]) if group.best_known else None
    is_settled = best and best.known_items >= _ITEMS_TO_PLAY
    return ranked_members(group, catalogue.curated if is_settled else catalogue)


def shared_lineage(group: Meaning, catalogue: Catalogue) -> tuple[str, ...]:
    """Return the clades that hold the whole group, widest first."""
    shared = []
    for clade, *others in zip(*(each.ancestry for each in members(group, catalogue)), strict=False):
        if any(other != clade for other in others):
            break
        shared.append(clade)
        # The catalogue's only dinosaurs are birds, which must not make a bird of every dinosaur.
        if clade in group.taxa:
            break
    return tuple(shared)
