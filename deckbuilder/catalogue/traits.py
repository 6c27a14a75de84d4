"""This module reads a species' adult mass and maximum lifespan from the catalogue."""

from decimal import Decimal

from deckbuilder.catalogue.figures import curated_source
from deckbuilder.catalogue.plausibility import withheld_figure
from deckbuilder.catalogue.tables import TRAITS, Tables
from deckbuilder.deck import items
from deckbuilder.deck.cards import Check, SpeciesCard

DATABASES = {
    "anage": "AnAge, Tacutu et al. 2018",
    "amniote": "Amniote database, Myhrvold et al. 2015",
    "phylacine": "PHYLACINE 1.2.1, Faurby et al. 2018",
}


def with_traits(card: SpeciesCard, tables: Tables) -> SpeciesCard:
    """Return the card with the species' traits. One that is in doubt is only a candidate."""
    for row in tables.all(TRAITS, card.scientific_name):
        item = items.BUILT_IN_ITEMS[row.choice("item", [each.key for each in items.TRAITS])]
        row.matching("value", r"[0-9]{1,12}([.,][0-9]{1,6})?", "Write grams or years in digits, as 20.5.")
        name = row.text("source")
        source = curated_source(row, DATABASES.get(name.lower(), name), None, row.optional("note"))
        card = card.having(item.field, Decimal(row.text("value").replace(",", ".")), source)
        if doubt := row.optional("doubt"):
            card = withheld_figure(card, item, Check.of("doubted", reason=doubt))
    return card
