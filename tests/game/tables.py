"""Games to test with: laid out by hand, or drawn at random from a few values so that ties are common."""

from dataclasses import replace
from decimal import Decimal

from hypothesis import strategies as st

from deckbuilder.deck.items import GC_CONTENT, lettered, own_item
from deckbuilder.deck.priority import Priority
from deckbuilder.game.challenge.rules import DECLARE, NatureChallenge
from deckbuilder.game.match import Match
from deckbuilder.game.pack import playing_cards
from deckbuilder.game.records import replay  # noqa: F401
from deckbuilder.game.registry import LEVELS
from deckbuilder.game.rules import HouseRules, stopped_clock
from deckbuilder.game.setup import Setup
from tests.support import deck_of, species

DATE, SIZE, GENES, CHROMOSOMES = "first_publication", "genome_size", "coding_genes", "chromosomes"
STANDARD = deck_of()


def challenge(*piles, clock=stopped_clock, deck=STANDARD, **rules):
    return NatureChallenge(
        [playing_cards(pile, deck) for pile in piles], HouseRules(**rules), clock, deck=deck
    )


def speak(game, *moves):
    """The moves in turn, and then a plain declaration from whoever has yet to speak in that round."""
    for move in moves:
        game.play(game.turn, move)
    while game.said:
        game.play(game.turn, DECLARE)


def pile_ids(game):
    return ["".join(held.card.id for held in pile) for pile in game.piles]


def by_genes(ids, *genes):
    return [species(id, genes=count) for id, count in zip(ids, genes, strict=True)]


def varied_deck(size=24):
    """No two cards share a figure, and no item goes with another."""
    return deck_of(
        *(
            species(
                f"c{n}",
                generation=n % 3 + 1,
                date=f"{2010 + n * 5 % size // 12}-{n * 5 % size % 12 + 1:02}",
                size=(101 + n * 7 % size) * 10**6,
                genes=5001 + n * 11 % size,
                chromosomes=1 + n * 13 % size,
                common_name=f"beast {n} of all",
            )
            for n in range(size)
        )
    )


OWN_ITEMS = (
    own_item("mass", "Mass", "kg"),
    own_item("sprint", "Sprint", "s", "less"),
    own_item("eggs", "Eggs"),
    own_item("lifespan", "Lifespan", "years"),
    own_item("cold", "Coldest home", "°C", "less"),
    GC_CONTENT,
)
STATUSES = ("LC", "NT", "VU", "EN", "CR", "EW", "EX", "X1", "X2")


def own_card(id, level, *figures):
    known = {
        item.key: None if n is None else Decimal(str(n)) for item, n in zip(OWN_ITEMS, figures, strict=False)
    }
    return replace(species(id), figures=known, priority=level)


def deck_with(cards, items=6, levels=6):
    priority = Priority("status", "Status", STATUSES[:levels])
    return replace(deck_of(*cards), items=lettered(OWN_ITEMS[:items]), priority=priority)


def own_deck(items=6, levels=6, size=24):
    """Like `varied_deck`, on a teacher's own items and ranking."""
    cards = (
        own_card(
            f"c{n}", STATUSES[n % levels], *((n + 1) * step % size + 0.5 for step in (1, 5, 7, 11, 13, 17))
        )
        for n in range(size)
    )
    return deck_with(cards, items, levels)


@st.composite
def own_decks(draw):
    items, levels = draw(st.integers(2, 6)), draw(st.integers(2, 9))
    row = st.tuples(
        st.sampled_from([*STATUSES[:levels], None]),
        st.integers(1, 3),
        *[st.sampled_from([None, -1, 0, 2.5, 2.54])] * 5,
    )
    rows = draw(st.lists(row, min_size=8, max_size=14))
    return deck_with([own_card(f"c{n}", *row) for n, row in enumerate(rows)], items, levels)


_FIGURES = st.tuples(
    st.sampled_from([1, 2, 3, None]),
    st.sampled_from([None, "2005", "2005-01", "2005-06-01", "2005-06-30", "2005-12", "2004", "2006-01"]),
    st.sampled_from([None, 5386, 12_060_000, 12_140_000, 99_960_000, 100_400_000, 100_500_000]),
    st.sampled_from([None, 0, 5, 6]),
    st.integers(1, 3),
)
decks = st.lists(_FIGURES, min_size=8, max_size=14).map(
    lambda rows: deck_of(*(species(f"c{n}", *row) for n, row in enumerate(rows)))
)
house_rules = st.builds(
    HouseRules,
    st.sampled_from(["above-current", "above-leader"]),
    st.sampled_from(["winner", "clockwise"]),
    st.sampled_from([2, 15]),
)


@st.composite
def bot_matches(draw, games=("nature-challenge", "timeline")):
    deck = draw(decks | own_decks())
    seats = draw(st.lists(st.sampled_from(LEVELS), min_size=2, max_size=8))
    setup = Setup(tuple(seats), draw(st.integers()), draw(st.sampled_from(games)), draw(house_rules))
    return deck, Match.start(deck, setup, no_real_time)


def no_real_time():
    raise AssertionError("a game with no people looked at the real clock")


def finish(match):
    while match.bot_to_move:
        match.play_bot()
    return match
