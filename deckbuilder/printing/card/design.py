"""A design is a template in one language at one card size. It places the fields, and keeps shared art."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Concatenate, ParamSpec, Self

from deckbuilder.core.settings import Settings
from deckbuilder.deck.decks import Deck
from deckbuilder.game.rules import USUAL_RULES, HouseRules
from deckbuilder.languages.language import Language, load_language
from deckbuilder.printing.card.contents import STANDARD, Contents, contents_of
from deckbuilder.printing.card.fitting import Style
from deckbuilder.printing.card.item_grid import Arrangement, Grid
from deckbuilder.printing.card.layout import DESIGN_AREA, OWN_QR, FieldSpec, Layout, Paint, Panel
from deckbuilder.printing.card.look import LABEL_SIZE, TEXT_SIZE, VALUE_SIZE, Field, Look, without_overlaps
from deckbuilder.printing.card.patterns import helix
from deckbuilder.printing.card.stretching import ItemsHeight, picture_slack, stretched
from deckbuilder.printing.card.template import TEXT_VARIANTS, Template, load_template
from deckbuilder.printing.shapes import Box, Clipped, Colour, Face, Rect, Shape, Stamp
from deckbuilder.printing.sizes import SAFE_MARGIN, Size, card_size

# This leaves room for the two sides of a sheet to drift apart, and for any print service's bleed.
BACK_BLEED = 4.5

# A field's text is never smaller than this, whatever the template asks. The rest may be as small as labels.
_LEAST_SIZES = {
    "name": 8,
    "scientific_name": TEXT_SIZE,
    "classification": TEXT_SIZE,
    "fact": TEXT_SIZE,
    "text": TEXT_SIZE,
    "items": VALUE_SIZE,
    "generation": VALUE_SIZE,
}


@dataclass(frozen=True, eq=False)
class Design:
    template: Template
    language: Language
    size: Size
    bleed: float = BACK_BLEED
    show_author: bool = True
    house_rules: HouseRules = USUAL_RULES
    _latest: dict[str, tuple[Deck, Contents]] = field(default_factory=dict, init=False, repr=False)
    _grids: dict[Look, Grid] = field(default_factory=dict, init=False, repr=False)
    _looks: dict[tuple[str, str | None, Contents], Look] = field(default_factory=dict, init=False, repr=False)
    stamps: dict[Hashable, tuple[Stamp, list[str]]] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def from_settings(cls, settings: Settings) -> Self:
        return cls(
            load_template(settings.template, settings.folder),
            load_language(settings.language, settings.folder),
            card_size(settings.card_size),
            max(BACK_BLEED, settings.bleed_mm or 0),
            settings.show_author,
            HouseRules.from_settings(settings),
        )

    @property
    def fingerprint(self) -> str:
        """Return text that changes whenever a face would, except inside a font's or a picture's file."""
        template = self.template
        parts = template.colours, template.back, template.frame, template.layouts, template.files
        return ascii((parts, self.language, self.size, self.show_author, self.house_rules))

    @cached_property
    def with_question_marks(self) -> "Design":
        """Return the design for a card whose figures are hidden, and print as question marks."""
        language = replace(self.language, notation=replace(self.language.notation, unknown="?"))
        return replace(self, language=language)

    @property
    def trim(self) -> Box:
        return Box(0, 0, *self.size)

    @property
    def scale(self) -> float:
        area = self.trim.inset(SAFE_MARGIN)
        return min(area.width / DESIGN_AREA.width, area.height / DESIGN_AREA.height)

    def contents(self, deck: Deck) -> Contents:
        # Every face asks, and a deck cannot be a key.
        latest = self._latest.get("deck")
        if latest is None or latest[0] is not deck:
            latest = self._latest["deck"] = deck, contents_of(deck, self.show_author)
        return latest[1]

    def look(self, group: str, variant: str | None = None, contents: Contents = STANDARD) -> Look:
        key = group, variant, contents
        if key not in self._looks:
            palette, layout = self.template.palette(group), self._layout(variant, contents)
            fields = {name: self._field(name, part, palette) for name, part in layout.fields.items()}
            background = self._background(palette, layout)
            self._looks[key] = Look(
                palette, without_overlaps(fields, contents), background, contents, variant
            )
        return self._looks[key]

    def grid(self, look: Look) -> Grid:
        if look not in self._grids:
            items = look.fields["items"]
            drawn = self._box(self.template.layouts[look.variant].fields["items"].box)
            field = items._replace(box=items.box._replace(height=drawn.height))
            self._grids[look] = Arrangement(field, look.contents, self.language).grid(items.box)
        return self._grids[look]

    def _layout(self, variant: str | None, contents: Contents) -> Layout:
        layout = self.template.layouts[variant]
        if variant in TEXT_VARIANTS:
            return layout
        needed = ItemsHeight(0, 0, 0, 0, 0)
        if items := layout.fields.get("items"):
            field = self._field("items", items, self.template.palette("other"))
            down = field.box.height / items.box.height
            needed = ItemsHeight(*(mm / down for mm in Arrangement(field, contents, self.language).height))
        # Every variant gives up the same, so that a deck's rows line up. With QR codes there is only one.
        has_qr = contents.qr_urls or "qr" in layout.fields
        slack = picture_slack(self.template.layouts[OWN_QR if has_qr else None])
        unused = ("text",) if contents.levels else ("text", "generation")
        return stretched(layout.without(*unused), contents, needed, slack)

    def _box(self, box: Box) -> Box:
        """Return a template's box on this card. The border keeps its width, and its inside stretches."""
        area = self.trim.inset(SAFE_MARGIN)
        across, down = area.width / DESIGN_AREA.width, area.height / DESIGN_AREA.height
        x, y = area.x + (box.x - SAFE_MARGIN) * across, area.y + (box.y - SAFE_MARGIN) * down
        return Box(x, y, box.width * across, box.height * down)

    def _field(self, name: str, part: FieldSpec, palette: Mapping[str, Colour]) -> Field:
        least = max(_LEAST_SIZES.get(name, LABEL_SIZE), round(part.min_size * min(1, self.scale), 1))
        size = max(least, round((part.size or least) * self.scale, 1))
        colour = _colour(part.colour, palette) or palette["ink"]
        font = self.template.fonts[part.font]
        label_size = max(LABEL_SIZE, round(part.label_size * self.scale, 1))
        label = Style(
            self.template.fonts[part.label_font],
            label_size,
            max(LABEL_SIZE, round(label_size * 0.8, 1)),
            _colour(part.label_colour, palette) or colour,
        )
        style = Style(font, size, least, colour, part.align)
        fill, line = _colour(part.fill, palette), _colour(part.line, palette)
        return Field(self._box(part.box), style, label, fill, line, part)

    def _background(self, palette: Mapping[str, Colour], layout: Layout) -> Stamp:
        frame = self.template.frame
        area, radius, weight = self.trim.inset(SAFE_MARGIN), frame.radius, frame.line_width
        inside: list[Shape] = [Rect(area, palette["paper"])]
        for panel in layout.panels.values():
            inside += self._panel(panel, palette)
        line = _colour(frame.line, palette)
        outline = Rect(area.inset(weight / 2), None, line if weight else None, weight, radius - weight / 2)
        whole = self.trim.inset(-self.bleed)
        # The panels stop under the line, so that none peeps out from behind it.
        return Stamp(whole, [Rect(whole, palette["border"]), Clipped(outline, inside), outline])

    def _panel(self, panel: Panel, palette: Mapping[str, Colour]) -> list[Shape]:
        box = self._box(panel.box)
        fill, line, ornament = (_colour(paint, palette) for paint in (panel.fill, panel.line, panel.helix))
        radius = panel.radius
        if panel.circle:
            box = box.around(1, 1)
            radius = box.width / 2
        ground = Rect(box, fill, line, panel.line_width, radius)
        if not ornament:
            return [ground]
        start, end = (box.x, box.centre[1]), (box.right, box.centre[1])
        return [ground, Clipped(ground, helix(start, end, 2.5, 4.6 * self.scale, ornament, ornament, 0.9))]


_Arguments = ParamSpec("_Arguments")
_Part = Callable[Concatenate[Face, Design, _Arguments], None]


def drawn_once(draw: _Part[_Arguments]) -> _Part[_Arguments]:
    """Make a part of a face only once for the same arguments. The faces that have it share its stamp."""

    def add(face: Face, design: Design, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> None:
        key = draw, *args, *kwargs.items()
        if (drawn := design.stamps.get(key)) is None:
            draw(part := Face("", ""), design, *args, **kwargs)
            drawn = design.stamps[key] = Stamp(design.trim, part.shapes), part.problems
        stamp, problems = drawn
        face.add(stamp)
        face.report(*problems)

    return add


def _colour(name: Paint, palette: Mapping[str, Colour]) -> Colour | None:
    return None if name == "none" else palette.get(name, name)
