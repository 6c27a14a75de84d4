"""This module lays out the rules and credits cards that follow a deck."""

from collections.abc import Iterator
from dataclasses import replace

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.items import CHROMOSOMES, GENOME_SIZE, TRAITS, is_about_genomes
from deckbuilder.deck.sharing import without_authors
from deckbuilder.game.challenge.rules_text import rules_of
from deckbuilder.game.registry import short_rules
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.figures import is_unconfirmed
from deckbuilder.printing.card.flow import Paragraph, flowing_faces
from deckbuilder.printing.shapes import Face


def rules_faces(design: Design, deck: Deck) -> list[Face]:
    words, rules = design.language.phrases("rules"), rules_of(deck, design.language, design.house_rules)
    steps = [Paragraph(step, badge=str(number)) for number, step in enumerate(rules.steps, 1)]
    reference = [
        Paragraph(rules.unknown),
        *([Paragraph(rules.ranking_heading, "heading")] if rules.ranking else []),
        *(Paragraph(text, "generation", digit) for digit, text in rules.ranking),
    ]
    for heading, text in short_rules(design.language):
        reference += [Paragraph(heading, "heading"), Paragraph(text)]

    def reference_faces(items: list[tuple[str, str]]) -> list[Face]:
        text = [*(Paragraph(rule, badge=letter) for letter, rule in items), *reference]
        return flowing_faces("rules-items", words["items_title"], words["items_subtitle"], text, design)

    faces = reference_faces(rules.items)
    if len(faces) > 1:
        # Every card shows an item's letter beside its label, so the letter can stand for a long label.
        lettered = replace(deck, items=tuple(replace(item, label=item.letter) for item in deck.items))
        faces = min(faces, reference_faces(rules_of(lettered, design.language).items), key=len)
    return [*flowing_faces("rules", words["title"], words["subtitle"], steps, design), *faces]


def credits_faces(deck: Deck, design: Design) -> list[Face]:
    title = design.language.text("credits", "title")
    subtitle = design.language.text("credits", "subtitle")
    return flowing_faces("credits", title, subtitle, list(credit_paragraphs(deck, design)), design)


def credit_paragraphs(deck: Deck, design: Design) -> Iterator[Paragraph]:
    language, deck = design.language, deck if design.show_author else without_authors(deck)
    from_ncbi = any(card.tax_id or card.accession or _cites_ncbi(card) for card in deck.species)
    has_genomes, has_traits = is_about_genomes(deck.items), cites_trait_databases(deck)
    has_own = any(not (item.is_about_genome or (item in TRAITS and has_traits)) for item in deck.items)
    draws_chromosomes = CHROMOSOMES in deck.items and "chromosomes" in design.template.layouts[None].fields
    credited = [(card, p) for card in deck.cards if (p := card.picture) and (p.credit_line or p.url)]
    wanted = {
        "figures_heading": True,
        "figures" if from_ncbi else "own_figures": has_genomes,
        "traits": has_traits,
        "other_figures": has_own and (has_traits or (has_genomes and from_ncbi)),
        "authors_figures": not (has_genomes or has_traits),
        "chromosomes": draws_chromosomes,
        "megabases": GENOME_SIZE in deck.items and not draws_chromosomes,
        "unconfirmed": any(map(is_unconfirmed, deck.species)),
        "rules_heading": True,
        "rules": True,
        "artwork_heading": True,
        "grey_pictograms" if design.template.grey_pictograms else "pictograms": True,
        "silhouettes": any(card.picture and card.picture.is_silhouette for card in deck.cards),
        "fonts": True,
        "translation": language.text("credits", "translation"),
        "pictures_heading": credited,
    }
    for key in filter(wanted.get, wanted):
        yield Paragraph(language.text("credits", key), "heading" if key.endswith("_heading") else "credit")
    for card, picture in credited:
        name = (language.translated(card) if isinstance(card, SpeciesCard) else card).name
        site = (picture.url or "").partition("//")[2].partition("/")[0]
        credit = ", ".join(filter(None, (picture.credit_line, site)))
        yield Paragraph(f"{name}: {credit.replace('https://', '')}", "credit")


def picture_credit(card: SpeciesCard, design: Design) -> str:
    """Return the credit for a card that is shown without the deck's credits cards."""
    if card.picture is None:
        key = "grey_pictograms" if design.template.grey_pictograms else "pictograms"
        return design.language.text("credits", key)
    credit = card.picture.credit_line
    return f"{design.language.translated(card).name}: {credit.replace('https://', '')}" if credit else ""


def cites_trait_databases(deck: Deck) -> bool:
    """Say whether some card prints a mass or a lifespan from the catalogue."""
    sources = (card.sources.get(item.field) for card in deck.species for item in TRAITS)
    return any(source and source.origin == "catalogue" for source in sources)


def _cites_ncbi(card: SpeciesCard) -> bool:
    return any(source.origin in ("ncbi", "snapshot") for source in card.sources.values())
