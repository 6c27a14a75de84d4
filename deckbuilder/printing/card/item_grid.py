"""This module arranges a deck's items in one column or two, and chooses their type and their height."""

from decimal import Decimal
from typing import NamedTuple

from deckbuilder.deck.items import FIRST_PUBLICATION, GENOME_SIZE, TRAITS, Item
from deckbuilder.languages.language import Language
from deckbuilder.printing.card.contents import Contents
from deckbuilder.printing.card.fitting import Style, fit, sizes, text_height, tidied, wrap
from deckbuilder.printing.card.look import LABEL_SIZE, TEXT_SIZE, VALUE_SIZE, Field
from deckbuilder.printing.card.stretching import ItemsHeight
from deckbuilder.printing.shapes import POINT, Box

GAP = 0.5
# This much of a row's right end is kept for the arrow and the mark of an unconfirmed paper.
ARROW_ROOM = 4.3
_MOST_ZOOM = 1.45
_MOST_LINES = 3
_LONG_UNIT = 14
# A row's label keeps at least this share of the row.
_LEAST_LABEL = 0.3
_LONG_FIGURE = Decimal("0.00539")
# Digits differ in width, and nought is the widest.
_DIGITS_TO_ZERO = str.maketrans("123456789", "0" * 9)


class Cell(NamedTuple):
    ground: Box
    badge: Box
    label: Box
    value: Box
    # This lies between the label and the longest figure.
    spare: Box


class Grid(NamedTuple):
    """A grid has a cell for each item. The style `unit` is for `units` too long for the figures' type."""

    cells: list[Cell]
    label: Style
    value: Style
    unit: Style | None
    units: dict[Item, str]
    legend: Box | None


class Arrangement:
    def __init__(self, field: Field, contents: Contents, language: Language) -> None:
        self._field, self._contents, self._notation = field, contents, language.notation
        self._labels = {item: tidied(language.item_label(item)) for item in contents.items}
        if contents.releases and FIRST_PUBLICATION in self._labels:
            both = self._labels[FIRST_PUBLICATION], tidied(language.text("items", "first_release"))
            self._labels[FIRST_PUBLICATION] = max(both, key=field.label.width)
        self._units = {item: tidied(item.printed_unit) for item in contents.items}
        self._badge = field.label.size * POINT * 1.35
        self._unit: Style | None = None
        self._columns = field.spec.columns if len(contents.items) >= 4 else 1
        if any(not item.is_built_in for item in self._too_wide_items()):
            self._unit = field.label._replace(size=max(LABEL_SIZE, min(TEXT_SIZE, field.label.least)))
        if self._columns == 2 and not self._values_fit_half_a_row():
            self._columns = 1
        self._rows = -(-len(contents.items) // self._columns)
        self._wrapped = self._too_wide_items()
        if self._unit and self._columns == 1:
            self._units |= {item: _on_two_lines(self._units[item]) for item in self._wrapped}

    @property
    def height(self) -> ItemsHeight:
        field, count = self._field, len(self._labels)
        floor = sum(self._least_pitches())
        least = floor + self._rows * (0.2 if field.spec.ruled else 0.75)
        drawn = (field.box.height + GAP) / (4 // field.spec.columns)
        if field.spec.columns > self._columns:
            drawn *= 0.6
        drawn *= 1.4 if count == 2 else 1.15 if count == 3 else 1 - 0.03 * (self._rows - 2)
        wanted = max(least + 0.3 * self._rows, drawn * self._rows)
        most = max(wanted, (12 if self._columns == 2 else 10) * self._rows)
        legend = field.label.least if field.label.size > 9 else LABEL_SIZE
        return ItemsHeight(floor - GAP, least - GAP, wanted - GAP, most - GAP, legend * POINT * 1.25)

    def grid(self, box: Box) -> Grid:
        """Return the items' cells and styles, in the box that the layout gave them."""
        legend, needed = None, self.height
        if box.height - needed.legend >= needed.floor - 0.01:
            legend = box._replace(height=needed.legend - 0.5)
            box = box.trimmed(top=needed.legend)
        pitches, width = self._pitches(box.height + GAP), (box.width + GAP) / self._columns
        grounds = [
            Box(box.x + column * width, box.y + sum(pitches[:row]), width - GAP, max(0.1, pitches[row] - GAP))
            for row, column in (divmod(index, self._columns) for index in range(len(self._labels)))
        ]
        # An odd one out has the last row to itself.
        grounds[-1] = grounds[-1]._replace(width=box.right - grounds[-1].x)
        # Low rows have smaller badges, which leaves their labels more room.
        if self._columns == 1:
            self._badge = min(self._badge, max(pitches) - GAP)
        value, label = self._styles_for(min(pitches))
        cells = [self._cell(item, g, value, label) for item, g in zip(self._labels, grounds, strict=True)]
        fitted = (
            fit(text, label, cell.label.width, cell.label.height).size
            for text, cell in zip(self._labels.values(), cells, strict=True)
        )
        shared = max(min(fitted), min(label.size, self._field.label.least))
        return Grid(cells, label._replace(size=shared), value, self._unit, self._units, legend)

    def _least_pitches(self) -> list[float]:
        """Return the least height of each row, with its gap."""
        value = text_height(1, self._field.style.least)
        if self._columns == 2:
            return [value + text_height(2 if self._wrapped else 1, LABEL_SIZE) + 1.85] * self._rows
        room, label = self._words_width(self._field.box.width), self._field.label

        def wrapped_height(item: Item) -> float:
            width = max(room - 0.8 - self._value_width(item, self._field.style.least), room * _LEAST_LABEL, 2)
            lines = len(wrap(self._labels[item], label.font, LABEL_SIZE, width))
            return text_height(min(_MOST_LINES, max(2, lines)), LABEL_SIZE) + GAP + 0.05

        return [
            max(value + 0.15, wrapped_height(item) if item in self._wrapped else 0) for item in self._labels
        ]

    def _pitches(self, height: float) -> list[float]:
        """Return the rows' heights, which are equal unless that is too low for a label that wraps."""
        floors = self._least_pitches()
        if height / self._rows >= max(floors):
            return [height / self._rows] * self._rows
        return [floor * height / sum(floors) for floor in floors]

    def _styles_for(self, pitch: float) -> tuple[Style, Style]:
        """Return the figures' and labels' styles, larger in tall rows while no label has to wrap."""
        style, label = self._field.style, self._field.label._replace(least=LABEL_SIZE)
        line = pitch - GAP
        if self._columns == 2:
            line -= text_height(2 if self._wrapped else 1, LABEL_SIZE) + 1.32
        size = max(style.least, min(style.size, line / text_height(1, 1)))
        room = self._words_width(self._field.box.width)
        if self._columns == 1 and line < text_height(2, self._field.label.least) + 0.4:
            # With no room to wrap, the figures give way before the labels become tiny.
            smaller = list(sizes(size, style.least))
            for item in self._labels.keys() - self._wrapped:
                spare = room - 0.8 - label.width(self._labels[item], self._field.label.least)
                smaller = [each for each in smaller if self._value_width(item, each) <= spare]
            size = max(smaller, default=style.least)
        needed = max(label.width(text) + self._value_width(item, size) for item, text in self._labels.items())
        zoom = min(_MOST_ZOOM, line / text_height(1, size) / 1.3, (room - 2) / needed)
        if self._columns == 2 or zoom < 1:
            zoom = 1
        label_size = round(label.size * zoom**0.7, 1)
        return style._replace(size=round(size * zoom, 1)), label._replace(size=label_size)

    def _cell(self, item: Item, ground: Box, value: Style, label: Style) -> Cell:
        stacked, ruled = ground.width < self._field.box.width - 1, self._field.spec.ruled
        figure_height = text_height(1, value.size) + 0.7
        line = ground._replace(height=max(0.5, ground.height - figure_height)) if stacked else ground
        side = max(0.5, min(line.height - (0.2 if ruled else 0.5), self._badge))
        margin = (line.height - side) / 2
        # At the top of a cell, it keeps clear of the rounded corner.
        indent, drop = (0.6, max(0.6, margin)) if stacked else (min(0.6, margin), margin)
        badge = Box(line.x + (0 if ruled else indent), line.y + drop, side, side)
        # Labels line up, whatever their rows' heights.
        left = line.x + (0 if ruled else 0.6) + self._badge + 1
        words = Box(left, line.y, max(1, line.right - left - ARROW_ROOM), line.height)
        if stacked:
            width = max(1, ground.width - 0.6 - ARROW_ROOM)
            under = Box(ground.x + 0.6, line.bottom - 0.2, width, figure_height - 0.3)
            above = Box(words.x, words.y + 0.45, words.width + ARROW_ROOM - 0.6, max(0.1, words.height - 0.6))
            return Cell(ground, badge, above, under, under._replace(width=0))
        # A value has the room that its label leaves, and never less than a long figure needs.
        wraps = item in self._wrapped
        needed = self._value_width(item, value.least if wraps else max(value.least, value.size * 0.9))
        gap = 0.8 if wraps else 0.8 + (value.size - value.least) / 4
        left_over = words.width - gap - needed
        width = min(label.width(self._labels[item]) + 0.01, max(left_over, words.width * _LEAST_LABEL))
        figure = words._replace(x=words.x + width + gap, width=max(1, words.width - width - gap))
        spare = figure._replace(width=figure.width - self._value_width(item, value.size) - 0.5)
        padding = 0 if wraps else min(0.5, max(0, line.height - 4.8) / 16)
        return Cell(ground, badge, words._replace(width=width).inset(0, padding), figure, spare)

    def _too_wide_items(self) -> list[Item]:
        """Return the items whose label and longest figure do not fit on one line each."""
        field = self._field
        room = self._words_width((field.box.width + GAP) / self._columns - GAP)

        def fits(item: Item, text: str) -> bool:
            label, value = field.label.width(text, LABEL_SIZE), self._value_width(item, field.style.least)
            if self._columns == 2:
                return label <= room + ARROW_ROOM - 0.6 and value <= room + self._badge
            return label + value + 0.8 <= room

        return [item for item, text in self._labels.items() if not fits(item, text)]

    def _values_fit_half_a_row(self) -> bool:
        room = (self._field.box.width - GAP) / 2 - 0.6 - ARROW_ROOM
        return all(self._value_width(item, self._field.style.least) <= room for item in self._labels)

    def _words_width(self, cell: float) -> float:
        return cell - self._badge - 1 - (0 if self._field.spec.ruled else 0.6) - ARROW_ROOM

    def _value_width(self, item: Item, size: float) -> float:
        notation, style = self._notation, self._field.style._replace(size=size)
        figure = dict(self._contents.longest).get(item.key, _LONG_FIGURE)
        if item == FIRST_PUBLICATION:
            width = max(style.width(notation.date(f"2000-{month:02}")) for month in range(1, 13))
        elif item in TRAITS:
            width = style.width(item.written(figure, notation).translate(_DIGITS_TO_ZERO))
        else:
            unit = notation.megabases if item == GENOME_SIZE else self._units[item]
            unit_style = style if item.is_built_in else self._unit or style
            width = style.width(notation.number(figure).translate(_DIGITS_TO_ZERO)) + max(
                unit_style.width(f" {line}".rstrip()) for line in unit.split("\n")
            )
        if item.key not in self._contents.complete:
            width = max(width, style.width(notation.unknown, VALUE_SIZE))
        return width + 0.01


def _on_two_lines(unit: str) -> str:
    """Return a long unit on two lines, as nearly equal as its words allow."""
    spaces = [at for at, letter in enumerate(unit) if letter == " "]
    if len(unit) <= _LONG_UNIT or not spaces:
        return unit
    at = min(spaces, key=lambda at: abs(at - len(unit) // 2))
    return f"{unit[:at]}\n{unit[at + 1 :]}"
