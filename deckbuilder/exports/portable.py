"""This module exports a deck file with every picture beside it, which works wherever the folder is moved."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Any

from deckbuilder.catalogue import BUNDLED_LISTS
from deckbuilder.core import documents, files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.text import slug
from deckbuilder.deck.cards import Card
from deckbuilder.deck.storage import deck_document, deck_from_document
from deckbuilder.exports.job import ExportReport, Job
from deckbuilder.pictures.importing import file_name, load_picture
from deckbuilder.pictures.pictograms import Pictogram, pictogram_for

FOLDER = "images"

_OPENMOJI = {
    "credit": "OpenMoji, CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/",
    "licence": "CC BY-SA 4.0",
    "url": "https://openmoji.org/",
}
_OWN_ARTWORK = {"credit": "deckbuilder, MIT licence", "licence": "MIT"}


def export(job: Job) -> ExportReport:
    advice = message("exports.images_folder")
    return job.write(_contents(job), "deck.json", advice)


def with_picture_copied(card: Card, folder: str, job: Job) -> Generator[tuple[str, bytes], None, Card]:
    """Yield the card's picture, and return the card that names the copy. An unusable one is reported."""
    if card.picture is None:
        return card
    try:
        loaded = load_picture(job.deck.folder, card.picture)
    except DeckbuilderError as error:
        job.problems.append(message("exports.picture_left_out", name=card.name, id=card.id, reason=error))
        return replace(card, picture=None)
    name = f"{folder}/{file_name(loaded, card.id)}"
    yield name, loaded.content
    return replace(card, picture=replace(card.picture, path=name, credit=card.picture.credit_line))


def _contents(job: Job) -> Iterator[tuple[str, bytes]]:
    """Yield the pictures, then the deck."""
    deck, cards = job.deck, []
    for card in deck.cards:
        cards.append((yield from with_picture_copied(card, FOLDER, job)))
    pictograms = {card.id: pictogram_for(card) for card in cards if card.picture is None}
    for name, path in {_name_of(pictogram): pictogram.path for pictogram in pictograms.values()}.items():
        yield name, files.read_bytes(path, limits.SVG_BYTES)
    # A list's path would lead nowhere once the folder has moved.
    made_from = deck.made_from if deck.made_from in BUNDLED_LISTS else None
    document = deck_document(replace(deck, cards=tuple(cards), made_from=made_from))
    for entry in document["cards"]:
        if entry["id"] in pictograms:
            entry["pictogram"] = _described(pictograms[entry["id"]])
    deck_from_document(document, "The exported deck")
    yield "deck.json", documents.json_text(document).encode()


def _name_of(pictogram: Pictogram) -> str:
    return f"{FOLDER}/pictogram-{slug(pictogram.path.stem)}.svg"


def _described(pictogram: Pictogram) -> dict[str, Any]:
    """Return the `pictogram` entry. It is not `picture`, so that deckbuilder itself chooses again."""
    return {
        "path": _name_of(pictogram),
        **(_OPENMOJI if pictogram.is_openmoji else _OWN_ARTWORK),
        "generic": bool(pictogram.group),
        "emblem": pictogram.is_emblem,
        **({"group": pictogram.group} if pictogram.group else {}),
    }
