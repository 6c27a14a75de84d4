"""This module chooses a balanced species list from a larger one."""

import itertools
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from deckbuilder.authoring.build import FetchReport, build_deck
from deckbuilder.authoring.list_choice import list_shape
from deckbuilder.catalogue import load_catalogue
from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.settings import Settings
from deckbuilder.core.text import counted
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.lookup import find_card
from deckbuilder.deck.priority import Priority
from deckbuilder.fairness import duels
from deckbuilder.fairness.report import MANY_TIES, percent
from deckbuilder.fairness.search import drawbacks, most_even_deck, of_each_level
from deckbuilder.game.rules import in_a_sentence
from deckbuilder.history.generated import write_generated
from deckbuilder.history.recording import watch
from deckbuilder.lists.editing.writing import Value, cells_of, table_bytes
from deckbuilder.lists.shape import ListShape
from deckbuilder.lists.structure.table import open_table

# The search could not try more than this many in its time, and each one slows every measurement.
_MOST_CANDIDATES = 300
_RANDOM_DECKS = 21


@dataclass(frozen=True)
class Picked:
    """The picked `cards` keep the order of the list that they came from, and `win_rates` match them."""

    cards: tuple[SpeciesCard, ...]
    win_rates: tuple[float, ...]
    spread: float
    # The median of some decks of this size drawn at random, for comparison.
    random_spread: float
    notices: tuple[str, ...]


@dataclass(frozen=True)
class PickReport:
    picked: Picked
    source: FetchReport
    # Event and Progress rows, which are carried over as they are.
    other_rows: int
    kept: list[str]


def pick_cards(
    deck: Deck, size: int, pins: Sequence[str] = (), seed: int = 0, progress: Progress = no_progress
) -> Picked:
    """Pick an even deck that includes the cards named in `pins`. The same seed gives the same cards."""
    if not 2 <= size <= len(deck.species):
        raise DeckbuilderError(
            f"Cannot pick {counted(size, 'card')} from {counted(len(deck.species), 'species', 'species')}. "
            "Choose from 2 cards to as many as the list has, or use a longer list."
        )
    pinned = {_pinned_id(deck, name) for name in pins}
    if len(pinned) > size:
        raise DeckbuilderError(f"{len(pinned)} cards are pinned, but only {size} are to be picked.")
    random = Random(seed)
    pool = _candidates(deck, pinned, max(_MOST_CANDIDATES, 2 * size), random)
    places = [place for place, card in enumerate(pool) if card.id in pinned]
    cards = tuple(pool[place] for place in most_even_deck(pool, deck, size, places, random, progress))
    spread = duels.spread(cards, deck)
    by_chance = statistics.median(
        duels.spread(random.sample(deck.species, size), deck) for _ in range(_RANDOM_DECKS)
    )
    rates = tuple(duels.win_rates(cards, deck))
    notices = list(_missing_levels(cards, deck.priority, bool(pinned)))
    if spread > duels.FAIR_SPREAD:
        notices.append(_why_uneven(cards, rates, pinned))
    if _identical_pair_share(cards, deck) >= MANY_TIES:
        notices.append("Most of these cards have the same figures, so most rounds would tie. Check the list.")
    return Picked(cards, rates, spread, by_chance, tuple(notices))


def pick_list(
    settings: Settings,
    list_name: str,
    size: int,
    target: Path,
    pins: Sequence[str] = (),
    seed: int = 0,
    progress: Progress = no_progress,
) -> PickReport:
    """Write the chosen rows with the teacher's own cells. A file that was there is set aside."""
    source = build_deck(settings, list_name, progress=progress)
    if source.list_path and target.exists() and target.samefile(source.list_path):
        raise DeckbuilderError(f"{target} is the list to pick from. Write the choice to another file.")
    try:
        picked = pick_cards(source.deck, size, pins, seed, progress)
    except DeckbuilderError as error:
        raise DeckbuilderError(error.message, [*error.problems, *map(str, source.problems)]) from None
    others = [row for row in source.rows.values() if row.type != "species"]
    shape = list_shape(settings)
    notes = _unread_cells(source.list_path, shape)
    rows = [*(source.rows[card.id] for card in picked.cards), *others]
    table = [cells_of(row, target.parent, shape) | notes.get(row.number, {}) for row in rows]
    with files.writing(target):
        kept = write_generated(target, table_bytes(target, table))
    watch(settings.folder, [target])
    return PickReport(picked, source, len(others), kept)


def _pinned_id(deck: Deck, name: str) -> str:
    species = Deck(deck.title, deck.species)
    # The catalogue knows more names, such as "cow", than a card does.
    known = [entry.card.id for entry in load_catalogue().find(name)]
    if len(listed := [card.id for card in species.cards if card.id in known]) == 1:
        return listed[0]
    try:
        return find_card(species, name).id
    except DeckbuilderError as error:
        reason = error.message.replace("The deck", "The list")
        raise DeckbuilderError(f"Cannot pin a card. {reason}", error.problems) from None


def _candidates(deck: Deck, pinned: set[str], most: int, random: Random) -> list[SpeciesCard]:
    """Return the cards to search: all of a usual list, or the best of each level and clade of a huge one."""
    cards, groups = deck.species, defaultdict(list)
    shuffled = random.sample(cards, len(cards))
    for card, _ in sorted(zip(shuffled, drawbacks(shuffled, deck), strict=True), key=lambda pair: pair[1]):
        groups[deck.priority.level(card), clade_of(card)].append(card.id)
    in_turn = filter(None, itertools.chain.from_iterable(itertools.zip_longest(*groups.values())))
    kept = pinned.union(itertools.islice(in_turn, most))
    return [card for card in cards if card.id in kept]


def _missing_levels(cards: Sequence[SpeciesCard], priority: Priority, any_pinned: bool) -> Iterator[str]:
    counts, wanted = Counter(map(priority.level, cards)), of_each_level(len(cards), priority)
    remedy = "Pin fewer cards, or use a longer list." if any_pinned else "A longer list would help."
    for level in priority.levels:
        if counts[level] < wanted:
            held = f"{counted(counts[level], 'card')} of {in_a_sentence(priority.label)} {level}"
            yield f"The choice has {held}, where {wanted} are wanted. {remedy}"


def _identical_pair_share(cards: Sequence[SpeciesCard], deck: Deck) -> float:
    """Return the share of pairs of cards that print alike. Such cards have no spread, but always tie."""
    alike = Counter(tuple(item.printed(card) for item in deck.items) for card in cards)
    return sum(math.comb(count, 2) for count in alike.values()) / math.comb(len(cards), 2)


def _why_uneven(cards: Sequence[SpeciesCard], rates: Sequence[float], pinned: set[str]) -> str:
    card, rate = max(zip(cards, rates, strict=True), key=lambda pair: abs(pair[1] - 0.5))
    if card.id in pinned:
        remedy = f"{card.name} is pinned and wins {percent(rate)} of the time, so try without it."
    else:
        remedy = f"{'Pin' if pinned else 'Pick'} fewer cards, or use a longer list."
    return f"No choice was found with a spread of {duels.FAIR_SPREAD:.2f} or less. {remedy}"


def _unread_cells(path: Path | None, shape: ListShape) -> dict[int, dict[str, Value]]:
    """Return by row number the cells under the teacher's own headings, leaving out personal data."""
    if not (path and path.is_file()):
        return {}
    table = open_table(files.read_bytes(path, limits.LIST_BYTES), path, shape)
    # A heading that was passed over here, such as NCBI's Gene Count, might be believed in the new list.
    own = [c for c in table.layout.unused if not c.key and not shape.vocabulary.mentions(c.text, "personal")]
    return {
        line.number: {each.text: line.cell(each.index).text for each in own if each.text}
        for line in table.body
    }
