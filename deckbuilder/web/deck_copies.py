"""This module copies settings, a list and pictures into a new deck's folder, so that it stands alone."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from deckbuilder.authoring.list_choice import list_shape
from deckbuilder.catalogue.naming.regions import areas_by_country
from deckbuilder.core import files, limits
from deckbuilder.core.country import computer_country
from deckbuilder.core.settings import FILE_NAME, Settings, load_settings, remember
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.storage import deck_bytes
from deckbuilder.lists.forms.photos import DROPPED_PHOTOS
from deckbuilder.lists.reading import list_files
from deckbuilder.printing.card.design import Design
from deckbuilder.web.offers import SOURCES
from deckbuilder.web.page_language import browser_country, page_language
from deckbuilder.web.printer import known_offsets

# These describe the teacher's school and printer, and not one deck.
_SCHOOL_SETTINGS = ("offline", "region", "contact", "paper", "layout", "backs")


def start_settings(school: Settings, decks: Iterable[Path], folder: Path) -> None:
    """Give a new deck the school's settings, the page's language and the other decks' calibration."""
    values = {key: getattr(school, key) for key in _SCHOOL_SETTINGS} | known_offsets(decks)
    values["language"] = page_language()
    if not (school.region or computer_country()) and browser_country() in areas_by_country():
        values["region"] = browser_country()
    remember(folder, **{key: value for key, value in values.items() if value != getattr(Settings, key)})


def copy_settings(old: Settings, folder: Path) -> None:
    """Copy deck.toml and the design's files. The list, photographs and output stay the new deck's own."""
    changed: dict[str, str | None] = dict.fromkeys(("list", "photos", "out"))
    needed = [*old.folder.glob("templates/**/*"), *Design.from_settings(old).template.files]
    for key in ("template", "language", "cmyk"):
        if (name := getattr(old, key)) and (named := old.folder / name).exists():
            needed += [named, *named.glob("*.toml")]
            if files.leaves_folder(name):
                changed[key] = str(named.resolve())
    _copy([*needed, old.folder / FILE_NAME], old.folder, folder)
    remember(folder, **changed)


def copy_list(old: Settings, path: Path, pictures: Iterable[Path], folder: Path) -> str:
    """Copy the list and these pictures, each to the same place beside it, and return the list's name."""
    is_outside = files.leaves_folder(files.relative_name(old.folder, path))
    source, target = (path.parent, folder / SOURCES) if is_outside else (old.folder, folder)
    pictures, photos = list(pictures), list_shape(old).photos
    _copy([*list_files(path), *pictures], source, target)
    if photos:
        place = files.relative_name(source, photos)
        new_photos = folder / DROPPED_PHOTOS if files.leaves_folder(place) else target / place
        new_photos.mkdir(parents=True, exist_ok=True)
        _copy(pictures, photos, new_photos)
        remember(folder, photos=files.relative_name(folder, new_photos))
    return files.relative_name(folder, target / files.relative_name(source, path))


def copy_cards(deck: Deck, list_name: str | None, folder: Path) -> None:
    """Write the deck, so that the figures which it has from NCBI need no network in the copy."""
    settings, deck = load_settings(folder), without_listed_pictures(deck) if list_name else deck
    pictures = (deck.folder / card.picture.path for card in deck.cards if card.picture)
    _copy(pictures, deck.folder, settings.out_folder)
    has_file = list_name and (folder / list_name).exists()
    made_from = f"../{list_name}" if has_file else list_name
    copy = replace(deck, title=settings.title or deck.title, made_from=made_from)
    files.write_bytes(settings.deck_path, deck_bytes(copy, settings.deck_path, {"lists": ""}))


def without_listed_pictures(deck: Deck) -> Deck:
    """Return the deck with only its fetched pictures. Its list decides the others."""
    cards = (
        replace(card, picture=None) if card.picture and not card.picture.url else card for card in deck.cards
    )
    return replace(deck, cards=tuple(cards))


def _copy(paths: Iterable[Path], source: Path, target: Path) -> None:
    """Copy those of the files that lie in the source folder to the same places in the target folder."""
    for path in paths:
        if path.is_file() and not files.leaves_folder(name := files.relative_name(source, path)):
            files.write_bytes(target / name, files.read_bytes(path, limits.PICTURE_BYTES))
