"""This module loads a card design from its file. Boxes are millimetres on a 63 × 88 mm card."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from deckbuilder.core import bundled, documents, files, limits
from deckbuilder.core.data_files import find_own_file, merged, require_format, toml_stems
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.printing.card import colours
from deckbuilder.printing.card.artwork import Artwork, load_artwork
from deckbuilder.printing.card.layout import DESIGN_AREA, OWN_QR, Back, FieldSpec, Frame, Layout, Panel
from deckbuilder.printing.card.look import covered_fields
from deckbuilder.printing.pdf.fonts import STYLES, Font, bundled_font, own_font
from deckbuilder.printing.shapes import Box, Colour
from deckbuilder.printing.sizes import SAFE_MARGIN

FORMAT = 1
# Each changes some of the Species card's panels and fields.
TEXT_VARIANTS = ("text_card", "rules_card")
VARIANTS = ("wide_picture", "photograph", *TEXT_VARIANTS)
_TEXT_CARD_FIELDS = {"name", "picture", "clade", "text", "number", "logo"}
# A style that a template's fonts leave out tries these before the regular one.
_FALLBACK_STYLES = {"medium": ("bold",), "bold_italic": ("italic", "bold")}


@dataclass(frozen=True)
class Template:
    """A template lists the `files` that it was read from, for whoever watches them for changes.

    `layouts` has each variant by name, and the plain Species card under None.
    """

    name: str
    description: str
    colours: Mapping[str, Colour]
    back: Back
    frame: Frame
    layouts: Mapping[str | None, Layout]
    fonts: Mapping[str, Font]
    logo: Artwork | None
    back_picture: Artwork | None
    files: tuple[Path, ...]
    # This is the bundled design that it is, or that it extends.
    base: str
    # These are the names of its pictures and fonts, by keys such as "fonts.regular".
    named_files: Mapping[str, str | None]

    def palette(self, group: str) -> dict[str, Colour]:
        """Return the colours that parts may name, on a card of this clade or type."""
        named = self.colours
        own = named[group]
        return {
            **named,
            "clade": own,
            "on-clade": colours.legible_on(own, named["ink"]),
            "clade-dark": colours.deepened(own, 7),
            "clade-strong": colours.deepened(own, 3.5),
            "clade-soft": colours.tint(own, 0.8),
            "clade-light": colours.tint(own, 0.87),
            "clade-pale": colours.tint(own, 0.94),
        }

    @property
    def saves_ink(self) -> bool:
        header = self.layouts["rules_card"].panels.get("header")
        return header is None or header.fill != "clade"

    @property
    def grey_pictograms(self) -> bool:
        picture = self.layouts[None].fields.get("picture")
        return picture is not None and picture.grey


def bundled_templates() -> list[str]:
    return toml_stems(bundled.TEMPLATES)


def find_template(name_or_file: str, project: Path) -> Path:
    """Return a bundled template's file, or else the teacher's own file of that name."""
    if name_or_file.lower() in bundled_templates():
        return bundled.TEMPLATES / f"{name_or_file.lower()}.toml"
    return find_own_file(name_or_file, (project, project / "templates"), "template", bundled_templates())


def load_template(name_or_file: str = "default", folder: Path = Path()) -> Template:
    path = find_template(name_or_file, folder)
    if path.parent == bundled.TEMPLATES:
        return _bundled_template(path)
    return template_from(path, documents.read_toml(path))


@cache
def _bundled_template(path: Path) -> Template:
    return template_from(path, documents.read_toml(path))


def template_from(path: Path, own: dict[str, Any]) -> Template:
    """Return the design that a file at this path would give, if it held this table."""
    table, heading = _with_ancestors(path, own), message("common.needs_mending", place=path)
    if problems := list(dict.fromkeys(_placement_problems(table))):
        raise DeckbuilderError(heading, problems)
    table[OWN_QR] = merged(table["wide_picture"], {"fields": {"qr": {"show": True}}})
    font_names, logo, back = table.get("fonts", {}), table.get("logo"), table["back"].get("picture")
    names = {f"fonts.{style}": name for style, name in font_names.items()} | {
        "logo": logo,
        "back.picture": back,
    }
    try:
        named = [files.inside(path.parent, name) for name in names.values() if name]
        artwork = load_artwork(path.parent, logo, crop=False) if logo else None
        template = Template(
            path.stem,
            table["description"],
            table["colours"],
            Back(**table["back"]),
            Frame(**table["frame"]),
            {each: _with_logo(_layout(table, each), artwork, each) for each in (None, *VARIANTS, OWN_QR)},
            {style: _font(path.parent, font_names, style) for style in STYLES},
            artwork,
            load_artwork(path.parent, back) if back else None,
            (path, *named),
            path.stem if path.parent == bundled.TEMPLATES else own.get("extends", "default"),
            names,
        )
    except DeckbuilderError as error:
        raise DeckbuilderError(heading, [str(error)]) from None
    if problems := list(dict.fromkeys(_overlap_problems(template))):
        raise DeckbuilderError(heading, problems)
    return template


def copy_template(name: str, target: Path) -> None:
    """Write a bundled template out for a teacher to change, without overwriting anything."""
    if target.exists():
        raise DeckbuilderError(f"{target} already exists. Edit that file, or choose another name with --to.")
    files.write_bytes(target, files.read_bytes(bundled.TEMPLATES / f"{name}.toml", limits.SETTINGS_BYTES))


def _with_ancestors(path: Path, table: dict[str, Any]) -> dict[str, Any]:
    # The tests check the bundled files, so that every print need not.
    if path.parent != bundled.TEMPLATES:
        require_format(table, "template", FORMAT, path)
    if path == bundled.TEMPLATES / "default.toml":
        return table
    # Photographs once had two layouts. A file from then keeps the one that suits every shape, if it has it.
    former = table.pop("tall_picture", None)
    if former is None and "box" in table.get("wide_picture", {}).get("fields", {}).get("picture", {}):
        former = table["wide_picture"]
    table.setdefault("photograph", former or {})
    parent = bundled.TEMPLATES / f"{table.get('extends', 'default')}.toml"
    return merged(_inherited_table(parent), table)


@cache
def _inherited_table(parent: Path) -> dict[str, Any]:
    """Return what a bundled template hands down. Callers share the table, and must not change it."""
    return _with_ancestors(parent, documents.read_toml(parent))


def _layout(table: dict[str, Any], variant: str | None) -> Layout:
    def shown(kind: str) -> Iterator[tuple[str, dict[str, Any]]]:
        for name, part in merged(table[kind], table[variant].get(kind, {}) if variant else {}).items():
            keys = part | {"box": Box(*part["box"])}
            if keys.pop("show", True):
                yield name, keys

    return Layout(
        {name: Panel(**keys) for name, keys in shown("panels")},
        {name: FieldSpec(**keys) for name, keys in shown("fields")},
    )


def _with_logo(layout: Layout, logo: Artwork | None, variant: str | None) -> Layout:
    """Return the layout with one field for the logo: the wide one, if it has room and prints much larger."""
    if logo is None or "logo" not in layout.fields:
        return layout.without("logo", "wide_logo")
    spec, wide = layout.fields["logo"], layout.fields.get("wide_logo")
    fields = layout.without("wide_logo").fields
    if wide and not _covered({**fields, "logo": wide}, variant):
        widths = [each.box.around(logo.width, logo.height).width for each in (spec, wide)]
        spec = wide if widths[1] > 1.5 * widths[0] else spec
    return layout._replace(fields={**fields, "logo": spec})


def _font(folder: Path, names: Mapping[str, str], style: str) -> Font:
    source_style = next(filter(names.get, (style, *_FALLBACK_STYLES.get(style, ()), "regular")), None)
    if source_style is None:
        return bundled_font(style)
    font = own_font(files.inside(folder, names[source_style]), style)
    if "italic" in style and "italic" not in source_style:
        # Scientific names must slant, so an upright font only supplies what Fira Sans lacks.
        return bundled_font(style).backed_by(font)
    return font


def _placement_problems(table: dict[str, Any]) -> Iterator[str]:
    for prefix, layer in (("", table), *((f"{variant}.", table[variant]) for variant in VARIANTS)):
        for name, panel in layer.get("panels", {}).items():
            if "box" not in panel and "box" not in table["panels"].get(name, {}):
                yield message("design.box_missing", key=f"{prefix}panels.{name}.box")
        for name, field in layer.get("fields", {}).items():
            box = Box(*field.get("box", DESIGN_AREA))
            area = DESIGN_AREA.inset(-0.01)
            if box.x < area.x or box.y < area.y or box.right > area.right or box.bottom > area.bottom:
                edges = {"margin": SAFE_MARGIN, "right": DESIGN_AREA.right, "bottom": DESIGN_AREA.bottom}
                yield message(
                    "design.box_cut_off", key=f"{prefix}fields.{name}.box", box=str(list(box)), **edges
                )


def _covered(fields: Mapping[str, FieldSpec], variant: str | None) -> list[tuple[str, str]]:
    # The author takes a line of its own where its box is taken.
    names = _TEXT_CARD_FIELDS if variant == "text_card" else fields.keys() - {"text", "author"}
    return list(covered_fields({name: spec.box for name, spec in fields.items() if name in names}))


def _overlap_problems(template: Template) -> Iterator[str]:
    # With a QR code, every Species card has the wide picture.
    has_qr = "qr" in template.layouts[None].fields
    for variant in ("wide_picture", "text_card", *(() if has_qr else (None, "photograph"))):
        fields = template.layouts[variant].fields
        key = "design.text_card_overlap" if variant == "text_card" else "design.species_overlap"
        for overlay, name in _covered(fields, variant):
            yield message(key, overlay=overlay, box=str(list(fields[overlay].box)), name=name)
