"""This module exports a tidy table for R or pandas: a row for each species, and plain values."""

import csv
import io
from decimal import Decimal

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.deck.cards import RANKS, Publication, SpeciesCard
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.priority import GENERATION
from deckbuilder.exports.job import ExportReport, Job
from deckbuilder.lists.values.cells import FORMULA_SIGNS

NAME = "table.csv"


def export(job: Job) -> ExportReport:
    if not (rows := [_row(card, job.deck) for card in job.deck.species]):
        raise DeckbuilderError(message("exports.no_species"))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)])
    # With a byte-order mark, R would misname the first column.
    return job.write([(NAME, text.getvalue().encode("utf-8", "replace"))], NAME, message("exports.table"))


def _row(card: SpeciesCard, deck: Deck) -> dict[str, object]:
    paper = card.first_publication or Publication()
    row = {name: card.get(name) for name in ("id", "scientific_name", "common_name", "tax_id", "accession")}
    row |= {rank: card.classification.get(rank) for rank in RANKS}
    row |= {
        "generation": card.generation,
        "first_publication": paper.date,
        "first_publication_kind": paper.date and paper.kind,
        "pmid": paper.pmid,
        "doi": paper.doi,
    }
    row |= {name: card.get(name) for name in ("genome_size_bp", "coding_genes", "chromosomes")}
    if deck.priority != GENERATION:
        row["priority"] = card.priority
    # An item of the deck's own may be called family, as a rank is.
    return row | {f"figures_{key}" if key in row else key: value for key, value in card.figures.items()}


def _cell(value: object) -> object:
    if isinstance(value, str) and value.startswith(FORMULA_SIGNS):
        return f"'{value}"  # The table may be opened in a spreadsheet too.
    return f"{value:f}" if isinstance(value, Decimal) else value
