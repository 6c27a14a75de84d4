"""This module chooses a balanced species list from a larger one, or from a group."""

import math
import statistics
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from deckbuilder.authoring.build import FetchReport, build_deck
from deckbuilder.authoring.list_choice import list_shape
from deckbuilder.catalogue.naming import Names, project_names
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import Settings
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.lookup import find_card
from deckbuilder.fairness import duels
from deckbuilder.fairness.balance import MANY_TIES
from deckbuilder.fairness.groups import build_group, fullest_cards, is_group_name
from deckbuilder.fairness.search import Pool, drawback, most_even_deck, of_each_level
from deckbuilder.fairness.wording import percent
from deckbuilder.handouts.figures import from_each_group
from deckbuilder.history.generated import write_generated
from deckbuilder.history.recording import watch
from deckbuilder.lists.editing.writing import Value, cells_of, table_bytes
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.structure.table import open_table_file

# The search could not try more than this many in its time, and each one slows every measurement.
_MOST_CANDIDATES = 300
_RANDOM_DECKS = 21


@dataclass(frozen=True)
class Picked:
    """The picked `cards` keep the order of the list that they came from, and `win_rates` match them."""

    cards: tuple[SpeciesCard, ...]
    win_rates: tuple[float, ...]
    spread: float
    notices: tuple[str, ...]


@dataclass(frozen=True)
class PickReport:
    picked: Picked
    source: FetchReport
    # Event and Progress rows, which are carried over as they are.
    other_rows: int
    kept: list[str]


def pick_cards(
    deck: Deck,
    size: int,
    pinned: Collection[str] = (),
    seed: int = 0,
    progress: Progress = no_progress,
    required: Collection[str] = (),
) -> Picked:
    """Pick an even deck that has the `pinned` and the `required` ids. A seed gives one deck."""
    if not 2 <= size <= len(deck.species):
        raise DeckbuilderError(message("pick.too_few", wanted=size, count=len(deck.species)))
    if len(pinned) > size:
        raise DeckbuilderError(message("pick.too_many_pins", pinned=len(pinned), wanted=size))
    random, kept = Random(seed), {*pinned, *required}
    offered = _candidates(deck, kept, max(_MOST_CANDIDATES, 2 * size), random)
    places = [place for place, card in enumerate(offered) if card.id in kept]
    chosen = most_even_deck(Pool(offered, deck, size), places, random, progress)
    cards = tuple(offered[place] for place in chosen)
    rates, spread = tuple(duels.win_rates(cards, deck)), duels.spread(cards, deck)
    by_chance = statistics.median(
        duels.spread(random.sample(deck.species, size), deck) for _ in range(_RANDOM_DECKS)
    )
    notices: list[str] = [message("pick.spread", spread=spread, fair=duels.FAIR_SPREAD, random=by_chance)]
    counts, wanted = Counter(map(deck.priority.level, cards)), of_each_level(size, deck.priority)
    if scarce := [level for level in deck.priority.levels if counts[level] < wanted]:
        notices.append(message("pick.scarce_levels", levels=scarce, wanted=wanted))
    if spread > duels.FAIR_SPREAD:
        notices.append(_why_uneven(cards, rates, pinned))
    if _identical_pair_share(cards, deck) >= MANY_TIES:
        notices.append(message("pick.ties"))
    return Picked(cards, rates, spread, tuple(notices))


def pick_list(
    settings: Settings,
    list_name: str,
    size: int,
    target: Path,
    pins: Sequence[str] = (),
    seed: int = 0,
    progress: Progress = no_progress,
    country: str | None = None,
) -> PickReport:
    """Write the chosen rows with the teacher's own cells. A file that was there is set aside.

    `list_name` may name a group, and `country` then narrows that to the species which live wild there.
    """
    # With a country, "animals" and "plants" are the groups, and not the bundled lists.
    is_group = bool(country) or is_group_name(settings, list_name)
    source = (
        build_group(settings, list_name, country)
        if is_group
        else build_deck(settings, list_name, progress=progress)
    )
    if source.list_path and target.exists() and target.samefile(source.list_path):
        raise DeckbuilderError(f"{target} is the list to pick from. Write the choice to another file.")
    deck, names = source.deck, project_names(settings)
    try:
        pinned = {_pinned_id(deck, name, names) for name in pins}
        deck, required = fullest_cards(deck, size, pinned) if is_group else (deck, [])
        picked = pick_cards(deck, size, pinned, seed, progress, required)
    except DeckbuilderError as error:
        reasons = source.notices if is_group else map(str, source.problems)
        raise DeckbuilderError(error.message, [*error.problems, *reasons]) from None
    others = [row for row in source.rows.values() if row.type != "species"]
    shape = list_shape(settings)
    notes = _unread_cells(source.list_path, shape)
    rows = [*(source.rows[card.id] for card in picked.cards), *others]
    table = [cells_of(row, target.parent, shape) | notes.get(row.number, {}) for row in rows]
    kept = write_generated(target, table_bytes(target, table))
    watch(settings.folder, [target])
    return PickReport(picked, source, len(others), kept)


def _pinned_id(deck: Deck, name: str, names: Names) -> str:
    """Return the id of the card that a pin names. The catalogue knows more names than a card does."""
    reading = names.read(name)
    listed = [card.id for card in deck.species if reading and card.scientific_name == reading.species]
    if reading and listed and not reading.is_member:
        return listed[0]
    try:
        return find_card(Deck(deck.title, deck.species), name).id
    except DeckbuilderError as error:
        # A group's word means its usual member, unless it fits several cards.
        if listed and not error.problems:
            return listed[0]
        raise DeckbuilderError(message("pick.bad_pin", reason=error.message), error.problems) from None


def _candidates(deck: Deck, pinned: set[str], most: int, random: Random) -> list[SpeciesCard]:
    """Return the cards to search: all of a usual list, or the best of each level and clade of a huge one."""
    cards = deck.species
    best_first = sorted(random.sample(cards, len(cards)), key=lambda card: drawback(card, deck))
    varied = from_each_group(best_first, most, lambda card: (deck.priority.level(card), clade_of(card)))
    kept = pinned.union(card.id for card in varied)
    return [card for card in cards if card.id in kept]


def _identical_pair_share(cards: Sequence[SpeciesCard], deck: Deck) -> float:
    """Return the share of pairs of cards that print alike. Such cards have no spread, but always tie."""
    alike = Counter(tuple(item.printed(card) for item in deck.items) for card in cards)
    return sum(math.comb(count, 2) for count in alike.values()) / math.comb(len(cards), 2)


def _why_uneven(cards: Sequence[SpeciesCard], rates: Sequence[float], pinned: Collection[str]) -> str:
    card, rate = max(zip(cards, rates, strict=True), key=lambda pair: abs(pair[1] - 0.5))
    pin = card.id in pinned and message("pick.uneven_pin", name=card.name, rate=percent(rate))
    return joined([message("pick.uneven", fair=duels.FAIR_SPREAD), pin or message("pick.try_fewer")])


def _unread_cells(path: Path | None, shape: ListShape) -> dict[int, dict[str, Value]]:
    """Return by row number the cells under the teacher's own headings, leaving out personal data."""
    if not (path and path.is_file()):
        return {}
    table = open_table_file(path, shape)
    # A heading that was passed over here, such as NCBI's Gene Count, might be believed in the new list.
    own = [c for c in table.layout.unused if not c.key and not shape.vocabulary.mentions(c.text, "personal")]
    return {
        line.number: {each.text: line.cell(each.index).text for each in own if each.text.strip("#")}
        for line in table.body
    }
