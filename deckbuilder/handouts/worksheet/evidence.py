"""Questions rest on the figures that a deck plays with, less those that are in doubt."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from deckbuilder.core.documents import read_rules
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import folded
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.checks import is_settled
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import (
    CODING_GENES,
    FIRST_PUBLICATION,
    GENOME_SIZE,
    MAX_LIFESPAN,
    STANDARD_ITEMS,
    Item,
)
from deckbuilder.deck.priority import GENERATION, Priority
from deckbuilder.handouts.figures import familiar_first, from_each_group
from deckbuilder.handouts.pages import Pen
from deckbuilder.handouts.worksheet.blocks import Amount, Choice, Question, QuizPart, Table
from deckbuilder.languages.rules import item_rule

HUMAN = "Homo sapiens"
VERTEBRATES = ("mammal", "vertebrate")
ANIMALS_AND_PLANTS = (*VERTEBRATES, "invertebrate", "plant")
# This is about twice the largest virus genome known, a pandoravirus's.
_SURELY_A_CELL_BP = 5_000_000
# This share accepts any answer that is rounded to two significant figures.
_TOLERANCE = Decimal("0.05")


class Cards(list[SpeciesCard]):
    """A list of cards has the filters and summaries that questions need."""

    def knowing(self, *items: Item) -> "Cards":
        return Cards(card for card in self if all(item.value(card) is not None for item in items))

    def annotated(self) -> "Cards":
        return self.knowing(GENOME_SIZE, CODING_GENES)

    def among(self, *clades: str) -> "Cards":
        return Cards(card for card in self if clade_of(card) in clades)

    def cellular(self) -> "Cards":
        """Return the species that cannot be viruses. An unclassified species goes by its size."""
        return Cards(
            card
            for card in self
            if (clade := clade_of(card)) != "virus"
            and (clade != "other" or (card.genome_size_bp or 0) >= _SURELY_A_CELL_BP)
        )

    def example(self) -> SpeciesCard | None:
        """Return the human if it is here, and else the largest genome."""
        sized = self.knowing(GENOME_SIZE)
        return max(sized, key=lambda card: (card.scientific_name == HUMAN, megabases(card)), default=None)

    def figures(self, item: Item) -> list[Decimal]:
        return [number(item, card) for card in self.knowing(item)]

    def extremes(self, item: Item) -> list["Cards"]:
        """Return the cards with the highest known figure, and then those with the lowest."""
        ends = (pick(self.figures(item), default=None) for pick in (max, min))
        return [Cards(card for card in self.knowing(item) if number(item, card) == end) for end in ends]

    def span(self, item: Item) -> Decimal:
        """Return the highest figure divided by the lowest, for an item that is above zero."""
        return max(self.figures(item)) / min(self.figures(item))

    def choice(self, right: SpeciesCard) -> Choice:
        return Choice(right.name, [card.name for card in self if card is not right])

    def names(self) -> str:
        return " / ".join(card.name for card in self)


class Evidence:
    """Evidence holds the deck's vetted, translated `cards`, of which the worksheet's table has `listed`."""

    def __init__(self, deck: Deck, pen: Pen, level: str) -> None:
        if not deck.species:
            raise DeckbuilderError(message("handouts.no_species"))
        most_listed, sample_size = (12, 10) if level == "lower" else (30, 24)
        self.deck, self.pen, self.level = deck, pen, level
        self.words, self.notation = pen.words, pen.language.notation
        # These are the figures that print, but that fetch asked the teacher to check, by card id.
        self.doubted = {card.id: _doubted(card, deck) for card in deck.species}
        vetted = (_with_sound_figures(card, deck, self.doubted[card.id]) for card in deck.species)
        self.cards = _with_distinct_names([pen.language.translated(card) for card in vetted])
        self.listed = self.cards if len(self.cards) <= most_listed else _sample(self.cards, deck, sample_size)

    def ask(self, key: str, variant: str = "", /, **values: Any) -> Question:
        """Return the phrases `ask_KEY` and `answer_KEY_VARIANT`, with the question's quiz parts.

        The card `about` fills in name, size and genes, and an `item` fills in its label and its rule.
        The `table` has the figures that the quiz shows.
        The quiz asks for an Amount by its phrase `KEY_number`, and for a Choice by the phrase of that name.
        Its phrase `KEY_choices` lists choices of its own, with the right one first.
        """
        language, table = self.pen.language, values.pop("table", None)
        if about := values.pop("about", None):
            size, count = self.printed(GENOME_SIZE, about), self.printed(CODING_GENES, about)
            values = {"name": about.name, "size": size, "genes": count} | values
        if item := values.pop("item", None):
            values |= {"item": self.label(item), "rule": item_rule(item, language, self.cards).rstrip(".")}
        texts = {name: self._text_of(value) for name, value in values.items()}
        parts = [
            QuizPart(language.text("quiz", name, **texts), value, table)
            for given, value in values.items()
            if isinstance(value, Amount | Choice)
            for name in [f"{key}_number" if isinstance(value, Amount) else given]
        ]
        if f"{key}_choices" in language.phrases("quiz"):
            text, *choices = language.text("quiz", f"{key}_choices", **texts).strip().split("\n")
            parts.append(QuizPart(text, Choice("".join(choices[:1]), choices[1:]), table))
        answer = self.words(f"answer_{key}_{variant}".rstrip("_"), **texts)
        marking = read_rules("lesson")["questions"][key]
        return Question(key, self.words(f"ask_{key}", **texts), answer, parts=parts, **marking)

    def _text_of(self, value: object) -> str:
        if isinstance(value, int | Decimal):
            return self.notation.number(value)
        return (value.text if isinstance(value, Amount | Choice) else str(value)).replace("\n", " ")

    def table(self, cards: Iterable[SpeciesCard], *items: Item) -> Table:
        """Return the cards' figures as they print, in the deck's order."""
        header, wanted = (self.words("species"), *map(self.label, items)), {card.id for card in cards}
        listed = (card for card in self.listed if card.id in wanted)
        rows = [(card.name, *(self.printed(item, card) for item in items)) for card in listed]
        return Table(header, rows, len(header))

    def table_in_one_unit(self, cards: Iterable[SpeciesCard], item: Item) -> Table:
        """Return the cards' figures in the item's own unit, since 20 g and 6 t may print side by side."""
        written = str if self.is_year(item) else self.notation.number
        rows = [(card.name, written(number(item, card))) for card in cards]
        return Table((self.words("species"), self.axis_title(item)), rows, 2)

    def is_year(self, item: Item) -> bool:
        """Return whether every figure prints as a year does, with four digits and no separator."""
        return all(re.match(r"\d{4}", item.printed(card)) for card in self.listed.knowing(item))

    def number_choice(self, right: Decimal, *mistakes: Decimal, unit: str = "") -> Choice:
        """Return a choice among numbers, without any mistake that happens to come near the right one."""
        wrong = [value for value in mistakes if abs(value - right) > abs(right) / 4]
        first, *others = (f"{self.rounded(value)} {unit}".rstrip() for value in (right, *wrong))
        return Choice(first, others)

    def printed(self, item: Item, card: SpeciesCard) -> str:
        return item.printed(card, self.notation)

    def label(self, item: Item) -> str:
        return self.pen.language.item_label(item, self.cards)

    def unit(self, item: Item) -> str:
        translated = {GENOME_SIZE: self.notation.megabases, MAX_LIFESPAN: self.notation.years}
        return translated.get(item, item.printed_unit)

    def axis_title(self, item: Item) -> str:
        """Return the item's label with its unit."""
        return f"{self.label(item)} ({unit})" if (unit := self.unit(item)) else self.label(item)

    def exact(self, item: Item, value: Decimal) -> Amount:
        text = f"{self.notation.number(value.normalize())} {self.unit(item)}".rstrip()
        return Amount(text, value, unit=self.unit(item))

    def estimate(self, value: Decimal, unit: str = "", figures: int = 3) -> Amount:
        middle = _significant(value, 3)
        return Amount(self.rounded(value, figures), middle, middle * _TOLERANCE, unit)

    def rounded(self, value: Decimal, figures: int = 3) -> str:
        return self.notation.number(_significant(value, figures))


def _significant(value: Decimal, figures: int) -> Decimal:
    """Return a few significant figures, as some sizes print. 1,054 stays, since 1,050 looks wrong."""
    last_place = Decimal(1).scaleb(0 if value.adjusted() == figures else value.adjusted() - figures + 1)
    return value.quantize(last_place, ROUND_HALF_UP).normalize()


def _with_distinct_names(cards: list[SpeciesCard]) -> Cards:
    """Return the cards, with the scientific name after a name that two share, or else the card's number."""
    names = Counter(folded(card.name) for card in cards)
    both_names = Counter((folded(card.name), card.scientific_name) for card in cards)
    for index, card in enumerate(cards):
        if names[folded(card.name)] > 1:
            is_enough = card.has_two_names and both_names[folded(card.name), card.scientific_name] == 1
            suffix = card.scientific_name if is_enough else index + 1
            cards[index] = replace(card, common_name=f"{card.name} ({suffix})")
    return Cards(cards)


def _doubted(card: SpeciesCard, deck: Deck) -> list[Item | Priority]:
    compared: tuple[Item | Priority, ...] = (*deck.items, deck.priority)
    return [c for c in compared if card.knows(c.field) and not is_settled(card, c.field, c.key)]


def _with_sound_figures(card: SpeciesCard, deck: Deck, doubted: list[Item | Priority]) -> SpeciesCard:
    """Return the card without its doubted figures, and without those that the deck does not print."""
    standard: tuple[Item | Priority, ...] = (*STANDARD_ITEMS, GENERATION)
    for each in [*doubted, *(each for each in standard if each not in (*deck.items, deck.priority))]:
        card = card.having(each.field, None)
    return card


def _sample(cards: Cards, deck: Deck, count: int) -> Cards:
    """Return a sample that has the record holders, the human, and every clade."""
    items = (*measures(deck)[:2], *own_items(deck))
    records = [end[0] for item in items for end in cards.extremes(item) if end]
    humans = [card for card in cards if card.scientific_name == HUMAN][:1]
    others = from_each_group(familiar_first(cards), count)
    wanted = list(dict.fromkeys(card.id for card in (*records, *humans, *others)))[:count]
    return Cards(card for card in cards if card.id in wanted)


def measures(deck: Deck) -> list[Item]:
    """Return the items that are amounts, as a date is not. Genome size and gene count lead."""
    amounts = [item for item in deck.items if item != FIRST_PUBLICATION]
    return sorted(amounts, key=lambda item: (item != GENOME_SIZE, item != CODING_GENES))


def own_items(deck: Deck) -> list[Item]:
    """Return the items that have no questions of their own, as the standard four have."""
    return [item for item in deck.items if item not in STANDARD_ITEMS]


def number(item: Item, card: SpeciesCard) -> Decimal:
    """Return a known figure as its card prints it, so that a pupil's sum gives the key's answer."""
    return Decimal(item.rounded(item.value(card)))


def megabases(card: SpeciesCard) -> Decimal:
    return number(GENOME_SIZE, card)


def genes(card: SpeciesCard) -> Decimal:
    return number(CODING_GENES, card)
