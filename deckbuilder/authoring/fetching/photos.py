"""This module gives photographs from Wikimedia Commons to the cards that have no picture of their own."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.memo import copy_with, per_object
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import first_few
from deckbuilder.deck.cards import Card, Picture, SpeciesCard
from deckbuilder.pictures.importing import import_picture
from deckbuilder.services.answers import Answer
from deckbuilder.services.faults import ServiceError
from deckbuilder.services.web import Web
from deckbuilder.services.wikimedia import PAGES, Photo, Wikimedia

_MOST_NAMED = 5


def add_photos(
    cards: Sequence[Card],
    web: Web,
    deck_folder: Path,
    contact: str | None = None,
    earlier: Sequence[Card] = (),
    is_recent: bool = False,
) -> tuple[tuple[Card, ...], list[str]]:
    """Return the cards, and notices about those that got no photograph.

    Where Wikimedia cannot be asked, a species keeps the photograph that it has among the `earlier` cards.
    If their deck `is_recent`, a card keeps its photograph without Wikimedia being asked.
    """
    wikimedia, kept = Wikimedia(web, contact), earlier_pictures(earlier, deck_folder, PAGES)
    recent = {card.id: card.picture for card in earlier if is_recent}
    pictures: dict[str, Picture | None] = {}
    wanting = []
    for card in unpictured(cards):
        if card.tax_id in kept and kept[card.tax_id] == recent.get(card.id):
            pictures[card.id] = kept[card.tax_id]
        else:
            wanting.append(card)
    step = message("fetching.step_photographs" if wikimedia.contact else "fetching.step_slow_photographs")
    if wanting:
        web.progress(step, 0, len(wanting))
    answers = wikimedia.photos(card.tax_id for card in wanting if card.tax_id)
    faults: dict[str, ServiceError] = {}
    for done, card in enumerate(wanting, 1):
        try:
            answer = answers.get(card.tax_id or 0, Answer())
            pictures[card.id] = _picture(card, answer, wikimedia, deck_folder)
        except ServiceError as fault:
            pictures[card.id], faults[card.id] = kept.get(card.tax_id), fault
        web.progress(step, done, len(wanting))
    without = [card for card in wanting if not pictures[card.id]]
    return with_pictures(cards, pictures), _notices(without, faults, wikimedia.contact)


def unpictured(cards: Iterable[Card]) -> list[SpeciesCard]:
    return [card for card in cards if isinstance(card, SpeciesCard) and not card.picture]


def with_pictures(cards: Iterable[Card], pictures: Mapping[str, Picture | None]) -> tuple[Card, ...]:
    """Return the cards with these pictures, which are given by card id."""
    return tuple(_with_picture(card, each) if (each := pictures.get(card.id)) else card for card in cards)


@per_object
def _with_picture(card: Card, picture: Picture) -> Card:
    return copy_with(card, picture=picture)


def _picture(card: SpeciesCard, answer: Answer[Photo], wikimedia: Wikimedia, folder: Path) -> Picture | None:
    fault = answer.fault
    for photo in answer.records:
        try:
            content = wikimedia.download(photo, _prepared)
        except ServiceError as error:
            fault = error
        else:
            path = import_picture(content, folder, card.id)
            return Picture(path, author=photo.author, licence=photo.licence, url=photo.page_url)
    if fault:
        raise fault
    return None


def _prepared(content: bytes) -> bytes:
    from deckbuilder.pictures.rasters import prepared_raster

    try:
        return prepared_raster(content, "The photograph").content
    except DeckbuilderError as error:
        raise ValueError(error.message) from None


def earlier_pictures(cards: Iterable[Card], deck_folder: Path, site: str) -> dict[int | None, Picture]:
    """Return the cards' pictures that came from the site and are still in the folder, by tax id."""
    return {
        card.tax_id: card.picture
        for card in cards
        if isinstance(card, SpeciesCard)
        and card.picture
        and (card.picture.url or "").startswith(site)
        and not files.leaves_folder(card.picture.path)
        and files.path_in(deck_folder, card.picture.path).is_file()
    }


def _notices(without: list[SpeciesCard], faults: dict[str, ServiceError], contact: str | None) -> list[str]:
    notices: list[str] = []
    if failed := [card for card in without if card.id in faults]:
        reason = faults[failed[0].id].message
        notice = message("fetching.photographs_failed", reason=reason, cards=card_names(failed))
        notices.append(joined([notice, "429" in reason and not contact and message("fetching.give_contact")]))
    if lacking := [card for card in without if card.id not in faults]:
        notices.append(message("fetching.no_photograph", cards=card_names(lacking)))
    return notices


def card_names(cards: list[SpeciesCard]) -> str:
    names = first_few((card.name for card in cards), _MOST_NAMED)
    return message("fetching.named_cards", count=len(cards), names=names)
