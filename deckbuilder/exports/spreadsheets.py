"""This module exports the deck as a species list, which `fetch` reads back to the same cards."""

import json
from collections.abc import Iterator
from dataclasses import replace

from deckbuilder.core.messages import message
from deckbuilder.deck.cards import Card, Publication, SpeciesCard
from deckbuilder.exports.job import ExportReport, Job
from deckbuilder.exports.portable import with_picture_copied
from deckbuilder.lists.editing.writing import cells_of, table_bytes
from deckbuilder.lists.rows import Row
from deckbuilder.lists.shape import ListShape, columns_of, figure_fields
from deckbuilder.pictures.importing import FOLDER

# Left out unless some card fills them.
_RARE_COLUMNS = ("type", "title", "text", "author", "group", "footer", "qr_url")


def export(job: Job) -> ExportReport:
    name = f"deck.{job.file_format}"
    advice = [message("exports.list", path=job.folder / name)]
    if not job.deck.is_standard:
        advice.append(
            message("exports.share_settings", items=json.dumps([item.key for item in job.deck.items]))
        )
    return job.write(_contents(job, name), name, *advice)


def _contents(job: Job, name: str) -> Iterator[tuple[str, bytes]]:
    """Yield the cards' own pictures, then the table."""
    shape, rows = ListShape(job.deck.items, job.deck.priority), []
    for original in job.deck.cards:
        card = yield from with_picture_copied(original, FOLDER, job)
        row = _row(card, shape)
        if card.picture:
            row = replace(
                row, picture=job.folder / card.picture.path, picture_credit=card.picture.credit_line
            )
        rows.append(cells_of(row, job.folder, shape))
    unplayed = figure_fields(shape).keys() - {each.key for each in shape.compared}
    unused = {*_RARE_COLUMNS, *unplayed}.difference(*rows)
    blank = dict.fromkeys(column for column in columns_of(shape) if column not in unused)
    yield name, table_bytes(job.folder / name, [blank | row for row in rows])


def _row(card: Card, shape: ListShape) -> Row:
    if not isinstance(card, SpeciesCard):
        return Row(0, "", card.type, title=card.title, text=card.text)
    paper = card.first_publication or Publication()
    # An empty cell would be filled by the next fetch.
    unknown = [item.field for item in shape.items if item.value(card) is None]
    unknown += [shape.priority.field] * (shape.priority.level(card) is None)
    return Row(
        0,
        "",
        species=card.scientific_name,
        common_name=card.common_name,
        fact=card.fact,
        first_publication=paper.date,
        unconfirmed=not paper.confirmed and paper.date is not None,
        is_release=card.is_dated_by_release,
        pmid=paper.pmid,
        doi=paper.doi,
        generation=card.generation,
        genome_size_bp=card.genome_size_bp,
        coding_genes=card.coding_genes,
        chromosomes=card.chromosomes,
        figures={key: figure for key, figure in card.figures.items() if figure is not None},
        priority=card.priority,
        author=card.author,
        footer=card.footer,
        qr_url=card.qr_url,
        group=card.lineage[-1] if card.is_typed("classification") and card.lineage else None,
        left_unknown=frozenset(unknown),
    )
