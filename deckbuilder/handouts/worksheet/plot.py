"""The scatter plot shows two of the deck's items, such as coding genes against genome size."""

import math
from collections.abc import Sequence
from itertools import combinations, groupby

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.clades import CLADES, clade_of
from deckbuilder.deck.items import CODING_GENES, GENOME_SIZE, Item
from deckbuilder.handouts.pages import Pen
from deckbuilder.handouts.worksheet.blocks import FIGURE_WIDTH
from deckbuilder.handouts.worksheet.charts import axis_for, axis_shapes
from deckbuilder.handouts.worksheet.evidence import Cards, Evidence, measures, number
from deckbuilder.printing.shapes import POINT, Box, Page, Point, Rect, disc
from deckbuilder.printing.sizes import Size

_HEIGHT = 115
# A point's number stands in the first of these directions that is free, as steps across and down.
_BESIDE = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
_AXIS_MARGIN = 0.08


class Plot:
    """A plot's `shares` say how far along each axis each card's point lies, by card id."""

    def __init__(self, cards: Cards, x: Item, y: Item) -> None:
        self.cards, self.x, self.y = cards, x, y
        self.is_of_genes = (x, y) == (GENOME_SIZE, CODING_GENES)
        self.across, self.up = (axis_for(cards.figures(item), _AXIS_MARGIN) for item in (x, y))
        self.shares = {
            card.id: (self.across.share(number(x, card)), self.up.share(number(y, card))) for card in cards
        }


def plot_of(data: Evidence) -> Plot | None:
    """Return a plot of the first two items that both vary. Genome size against a trait comes first."""
    traits = [(item, GENOME_SIZE) for item in data.deck.items if not item.is_about_genome]
    for x, y in (*traits, *combinations(measures(data.deck), 2)):
        cards = data.cards.knowing(x, y)
        if all(len(set(cards.figures(item))) > 1 for item in (x, y)):
            return Plot(cards, x, y)
    return None


def plot_drawing(data: Evidence, plot: Plot) -> tuple[Page, str]:
    """Return the drawing, and the key to the numbers on it."""
    pen, page = data.pen, Page(Size(FIGURE_WIDTH, _HEIGHT))
    left, below = 19 * pen.zoom, 12 * pen.zoom
    frame = Box(left, 2, FIGURE_WIDTH - left - 8, _HEIGHT - 2 - below)
    points = {
        id: (frame.x + x * frame.width, frame.bottom - y * frame.height) for id, (x, y) in plot.shares.items()
    }
    page.shapes += axis_shapes(pen, frame, plot.across, data.axis_title(plot.x))
    page.shapes += axis_shapes(pen, frame, plot.up, data.axis_title(plot.y), vertical=True)
    page.shapes.append(Rect(frame, None, pen.palette["ink"], 0.3))
    for card in plot.cards:
        colour = pen.design.template.colours[clade_of(card)]
        page.shapes.append(disc(points[card.id], 1, colour, pen.palette["ink"]))
    listed = [card for card in data.listed if card.id in points]
    listed.sort(key=lambda card: (CLADES.index(clade_of(card)), points[card.id]))
    numbered = _add_numbers(page, pen, listed, points)
    return page, _key(pen, numbered, len(plot.cards))


def _add_numbers(
    page: Page, pen: Pen, cards: Sequence[SpeciesCard], points: dict[str, Point]
) -> list[SpeciesCard]:
    """Number each card's point where no other point is as near to the number, and return those cards."""
    style = pen.style("medium", 7)
    numbered: dict[Box, SpeciesCard] = {}
    for card in cards:
        text, (x, y) = str(len(numbered) + 1), points[card.id]
        width, height = style.width(text) + 0.4, style.size * POINT * 1.2
        for across, down in _BESIDE:
            reach = 0.5 if across and down else 1.3
            centre = x + across * (width / 2 + reach), y + down * (height / 2 + reach)
            box = Box(*centre, 0, 0).inset(-width / 2, -height / 2)
            is_clear = min(points.values(), key=lambda point: math.dist(point, centre)) == (x, y)
            if is_clear and not any(map(box.inset(-0.5, 0).overlaps, numbered)):
                page.shapes += pen.fitted(text, style, box, "centre")
                numbered[box] = card
                break
    return list(numbered.values())


def _key(pen: Pen, numbered: Sequence[SpeciesCard], plotted: int) -> str:
    """Return a line for each clade, which gives its species by their numbers."""
    lines = []
    for clade, members in groupby(enumerate(numbered, 1), key=lambda member: clade_of(member[1])):
        heading = pen.words("plot_other") if clade == "other" else pen.language.text("clades", clade)
        if clade == "vertebrate" and "mammal" in map(clade_of, numbered):
            heading = pen.words("plot_other_vertebrate")
        lines.append(f"{heading}: " + ", ".join(f"{place}\u00a0{card.name}" for place, card in members))
    if len(numbered) < plotted:
        lines.append(pen.words("plot_some_named"))
    return "\n".join(lines)
