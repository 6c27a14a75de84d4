"""This module makes the cards of a whole group, such as beetles or Poaceae, for `pick` to choose from."""

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from deckbuilder.authoring.build import FetchReport, build_deck
from deckbuilder.catalogue import BUNDLED_LISTS
from deckbuilder.catalogue.naming import project_names
from deckbuilder.catalogue.naming.regions import lives_in, ranges
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import folded, shortened
from deckbuilder.deck.decks import Deck
from deckbuilder.fairness.search import count_gaps
from deckbuilder.languages.language import load_language
from deckbuilder.lists.editing.writing import write_table


def is_group_name(settings: Settings, name: str) -> bool:
    """Return whether the name can only be a group's, as it is no bundled list, no file and no file's name."""
    return not (name.lower() in BUNDLED_LISTS or Path(name).suffix or os.path.isfile(settings.path_of(name)))  # noqa: PTH113


def build_group(settings: Settings, name: str, country: str | None) -> FetchReport:
    """Make a card of every member in the catalogue. A group can have thousands, so NCBI is not asked."""
    names, taxa = project_names(settings), load_language(settings.language, settings.folder).phrases("taxa")
    # The cards print words for clades, such as Gramíneas, that are no everyday word.
    printed = (clade for clade, word in taxa.items() if folded(word) == folded(name))
    members = next(filter(None, map(names.members_of, (name, *printed))), [])
    if not members:
        raise DeckbuilderError(message("pick.no_group", name=shortened(name), lists=BUNDLED_LISTS))
    notices = [message("pick.members", name=name, count=len(members))]
    if country:
        local, known = lives_in(members, country), len(ranges().keys() & members)
        notices.append(message("pick.local", country=country.upper(), count=len(local), known=known))
        if not (members := local):
            raise DeckbuilderError(notices[0], notices[1:])
    with TemporaryDirectory() as scratch:
        write_table(path := Path(scratch, "group.csv"), [{"species": member} for member in members])
        report = build_deck(replace(settings, offline=True, columns={}, photos=None), str(path))
    return replace(report, list_paths=(), problems=(), notices=tuple(notices))


def fullest_cards(deck: Deck, size: int, pinned: Collection[str]) -> tuple[Deck, list[str]]:
    """Return the cards worth choosing from, and the ids of the whole ones if there is room for them all."""
    gaps = {card.id: -1 if card.id in pinned else count_gaps(card, deck) for card in deck.species}
    most_gaps = max(sorted(gaps.values())[: size + 1], default=0)
    cards = tuple(card for card in deck.species if gaps[card.id] <= most_gaps)
    whole = [card.id for card in cards if all(card.knows(item.field) for item in deck.items)]
    return replace(deck, cards=cards), [id for id in whole if gaps[id] < most_gaps]
