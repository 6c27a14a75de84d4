"""This module lays out the fronts of Species, Event and Progress cards."""

import math
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from deckbuilder.core.messages import message
from deckbuilder.deck.cards import Publication, SpeciesCard, TextCard, is_web_address
from deckbuilder.deck.clades import clade_of
from deckbuilder.deck.items import CHROMOSOMES
from deckbuilder.printing.card import card_parts, figures
from deckbuilder.printing.card.artwork import SMALLEST_MODULE, Artwork, qr_code
from deckbuilder.printing.card.chromosomes import add_chromosomes
from deckbuilder.printing.card.classification import add_classification, everyday_group, shown_ranks
from deckbuilder.printing.card.contents import STANDARD, Contents
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.fitting import fit, text_height, tidied, write
from deckbuilder.printing.card.item_grid import GAP
from deckbuilder.printing.card.layout import OWN_QR
from deckbuilder.printing.card.look import Field, Look
from deckbuilder.printing.card.names import add_names
from deckbuilder.printing.card.ranking import add_level
from deckbuilder.printing.shapes import Box, Face, Rect

_BEST_ASPECT_RATIO = 1.2


def species_face(
    card: SpeciesCard, design: Design, folder: Path, number: str, contents: Contents = STANDARD
) -> Face:
    face = Face(card.id, card.name)
    card = design.language.translated(card)
    artwork = card_parts.own_picture(face, card, design, folder)
    clade, ranks = clade_of(card), shown_ranks(card, design.language)
    variant = OWN_QR if card.qr_url else _variant(artwork, bool(ranks), design, contents)
    look = design.look(clade, variant, contents)
    look = _with_room_for_fact(face, card, clade, design, look)
    face.add(look.background)
    if field := look.fields.get("picture"):
        if not ranks and look.variant in ("wide_picture", OWN_QR):
            field = look.grown("picture", "classification")
        card_parts.add_picture(face, card, design, look, field, artwork)
    add_names(face, card, design, look)
    if "generation" in look.fields:
        add_level(face, design, look, contents.priority.printed(card))
    if clade != "other":
        card_parts.add_tag(face, design, look, everyday_group(card, clade))
    if (column := look.fields.get("classification")) and ranks:
        add_classification(face, design, look, ranks)
    elif column and look.variant == "photograph":
        card_parts.add_ornament(face, design, look, column.box._replace(width=min(column.box.width, 21)))
    _add_chromosomes_and_fact(face, card, design, look)
    figures.add_items(face, card, design, look)
    _add_citation(face, card, look, card_parts.add_number(face, look, number))
    if author := tidied(card.author or ""):
        card_parts.write_field(face, look, "author", design.language.text("card", "author", author=author))
    if card.footer and "footer" not in look.fields:
        face.report(message("misprints.footer_hidden"))
    card_parts.write_field(face, look, "footer", card.footer or "")
    card_parts.add_logo(face, design, look)
    _add_qr_code(face, card, look)
    return face


def text_face(card: TextCard, design: Design, folder: Path, number: str) -> Face:
    look = design.look(card.type, "text_card")
    face = Face(card.id, card.name, [look.background])
    artwork = card_parts.own_picture(face, card, design, folder)
    if field := look.fields.get("picture"):
        card_parts.add_picture(face, card, design, look, field, artwork)
    card_parts.write_field(face, look, "name", card.title, "title")
    card_parts.add_tag(face, design, look, card.type)
    card_parts.write_field(face, look, "text", card.text)
    card_parts.add_number(face, look, number)
    card_parts.add_logo(face, design, look)
    return face


def short_citations(paper: Publication) -> Iterator[str]:
    """Yield ways to cite the paper in one line, fullest first."""
    year = (paper.date or "")[:4]
    where = f"{paper.journal} {year}".strip() if paper.journal else ""
    identifier = f"PMID {paper.pmid}" if paper.pmid else f"doi:{paper.doi}" if paper.doi else ""
    who = paper.authors
    fullest = (who, where or (who and year), "" if who else identifier)
    for parts in (fullest, (where, identifier), (who, who and year), (where,)):
        if any(parts):
            yield tidied(", ".join(filter(None, parts)))
    if identifier:
        yield identifier


def _variant(artwork: Artwork | None, classified: bool, design: Design, contents: Contents) -> str | None:
    if contents.qr_urls or "qr" in design.template.layouts[None].fields:
        return "wide_picture"
    if artwork and artwork.is_photograph:
        return _photograph_variant(design, contents)
    return None if classified else "wide_picture"


@lru_cache(maxsize=1)
def _photograph_variant(design: Design, contents: Contents) -> str:
    """Return the variant that crops least. Few items leave a tall space, which suits the wide frame."""
    return min(
        ("photograph", "wide_picture"), key=lambda name: _cropping(design.look("other", name, contents))
    )


def _cropping(look: Look) -> float:
    """Return how far the picture's frame is from the shape that crops upright and wide photographs least."""
    field = look.fields.get("picture")
    return abs(math.log(field.box.width / field.box.height / _BEST_ASPECT_RATIO)) if field else 0


def _with_room_for_fact(face: Face, card: SpeciesCard, clade: str, design: Design, look: Look) -> Look:
    text, field = tidied(card.fact or ""), look.fields.get("fact")
    if text and field is None and "fact" in design.template.layouts[look.variant].fields:
        face.report(message("misprints.no_room_for_fact"))
    # A drawing above the fact gives way to it without moving anything else.
    if (
        text
        and field
        and "chromosomes" not in look.fields
        and not fit(text, field.style, field.box.width, field.box.height).complete
    ):
        return design.look(clade, look.variant, look.contents._replace(long_fact=True))
    return look


def _add_chromosomes_and_fact(face: Face, card: SpeciesCard, design: Design, look: Look) -> None:
    text = tidied(card.fact or "")
    drawing, fact = look.fields.get("chromosomes"), look.fields.get("fact")
    if drawing and not text:
        drawing = look.grown("chromosomes", "fact")
    elif drawing and fact and drawing.spec.grows and -0.01 < fact.box.y - drawing.box.bottom < 2:
        # The drawing takes the room that a short fact leaves, keeping a gap, and gives way to a long one.
        fitted = fit(text, fact.style, fact.box.width, fact.box.height)
        spare = max(0, fact.box.height - text_height(max(2, len(fitted.lines)), fitted.size) - 0.9)
        if fitted.complete:
            drawing = drawing._replace(box=drawing.box._replace(height=drawing.box.height + spare))
        else:
            spare = -drawing.box.height
            drawing = None
        fact = fact._replace(box=fact.box.trimmed(top=spare))
    if drawing:
        add_chromosomes(face, card, design, look, _under_items(face, drawing, look))
    elif fact and not text:
        card_parts.add_ornament(face, design, look, fact.box)
    if fact:
        write(face, "fact", text, fact.style, fact.box)


def _under_items(face: Face, drawing: Field, look: Look) -> Field:
    """Join the drawing's ground to the last item if it illustrates that one, and else set it apart."""
    items, box = look.fields.get("items"), drawing.box
    if not (drawing.fill and items and abs(box.y - items.box.bottom) < 0.05):
        return drawing
    if look.contents.items[-1] != CHROMOSOMES:
        return drawing._replace(box=box._replace(y=box.y + GAP, height=max(0.1, box.height - GAP)))
    face.add(Rect(box._replace(y=box.y - 2, height=2 + box.height / 2), drawing.fill))
    return drawing


def _add_citation(face: Face, card: SpeciesCard, look: Look, number: Box | None) -> None:
    field = look.fields.get("citation")
    if field is None or card.first_publication is None:
        return
    if number and field.box.overlaps(number) and number.x > field.box.centre[0]:
        field = field._replace(box=field.box._replace(width=number.x - 0.6 - field.box.x))
    mark = figures.UNCONFIRMED_MARK * figures.is_unconfirmed(card)
    text = ""
    for citation in short_citations(card.first_publication):
        text = mark + citation
        if field.style.width(text, field.style.least) <= field.box.width:
            break
    write(face, "citation", text, field.style, field.box)


def _add_qr_code(face: Face, card: SpeciesCard, look: Look) -> None:
    if (field := look.fields.get("qr")) and (url := card.qr_url or card.ncbi_url):
        if len(url) > 200 or not is_web_address(url):
            face.report(message("misprints.bad_qr_address"))
            return
        shapes, module = qr_code(url, field.box)
        face.add(*shapes)
        if module < SMALLEST_MODULE:
            face.report(message("misprints.small_qr_code"))
