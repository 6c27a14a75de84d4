"""This module finds what was made from a class's answers, in whichever output folder it lies."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from deckbuilder.authoring.list_choice import PASSED_OVER, existing_deck
from deckbuilder.authoring.picture_survey import SURVEY_FILE
from deckbuilder.core import files, limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import FILE_NAME, Settings
from deckbuilder.core.text import folded
from deckbuilder.deck.storage import read_deck
from deckbuilder.history import log
from deckbuilder.history.generated import is_edited
from deckbuilder.history.recording import watched_files
from deckbuilder.lists.editing.class_answers import IDENTITIES
from deckbuilder.lists.formats.workbooks import read_workbook
from deckbuilder.review.mark_book import BOOK, FOLDER, WORKBOOK

# Pupils' names are compared in their folded form.
Names = frozenset[str]

# The output folder may be one that the teacher uses too, so only what deckbuilder writes there is deleted.
_OUTPUTS = (
    *("deck*.json", "deck*.pdf", "reprint*.pdf", "balance*.pdf", "export", "handouts", FOLDER, "games"),
    *(f"pictures/*-{'[0-9a-f]' * 12}.*", "pictures/.imported.json", PASSED_OVER, SURVEY_FILE),
)


def class_outputs(settings: Settings, pupils: Names, is_class_deck: bool) -> list[Path]:
    """Return what may have been made from the class. A deck that has since replaced the class's stays."""
    usual = settings.out_folder.resolve()
    # The page's review may make its folder while the teacher is being asked.
    found = [usual / FOLDER, *_outputs_in(usual)] if is_class_deck else _all_but_own_deck(settings, usual)
    for out in _other_folders(settings):
        authors = _authors_in(out)
        if is_same_class(authors, pupils) and not (out / "deck.json").exists():
            found += filter(_is_generated, _outputs_in(out))
        elif is_same_class(authors, pupils) and authors:
            found += _all_but_own_deck(settings, out)
    return list(dict.fromkeys(found))


def had_class(settings: Settings) -> bool:
    """Return whether pupils are named in any deck or review, or in a backup or version of the deck."""
    folder, out = settings.folder, settings.out_folder
    versions = log.copies_by_name(folder).get(files.relative_name(folder, settings.deck_path), [])
    return (
        (folder / IDENTITIES).exists()
        or any(map(deck_authors, (*out.glob("deck*.json"), *versions)))
        or any(map(_authors_in, (out, *_other_folders(settings))))
    )


def is_same_class(authors: Names, pupils: Names) -> bool:
    """Return whether most of the smaller group is in the other, or either has no name to go by."""
    return not (authors and pupils) or len(authors & pupils) * 2 > min(len(authors), len(pupils))


def deck_authors(deck_path: Path) -> Names:
    with suppress(DeckbuilderError):
        return frozenset(folded(card.author) for card in read_deck(deck_path).species if card.author)
    return frozenset()


def _authors_in(out: Path) -> Names:
    """Return the authors of an output folder's deck, and the names that start the rows of its workbook."""
    authors, path = deck_authors(out / "deck.json"), out / FOLDER / WORKBOOK
    with suppress(DeckbuilderError):
        for sheet in read_workbook(files.read_bytes(path, limits.LIST_BYTES), path)[:1]:
            authors |= {folded(line.cell(0).text) for line in sheet.lines[1:]}
    return authors - {""}


def _other_folders(settings: Settings) -> Iterator[Path]:
    """Yield the subfolders, and each deeper one into which a deck was fetched. Another project is none."""
    folder = settings.folder
    used = watched_files(folder, log.read_log(folder)).values()
    for place in sorted(
        {*folder.glob("[!.]*/"), *(path.parent for path in used if path.name == "deck.json")}
    ):
        with suppress(OSError):
            if place.resolve() != settings.out_folder.resolve() and not (place / FILE_NAME).exists():
                yield place.resolve()


def _outputs_in(out: Path) -> list[Path]:
    return [path for pattern in _OUTPUTS for path in sorted(out.glob(pattern))]


def _all_but_own_deck(settings: Settings, out: Path) -> list[Path]:
    """Return the folder's outputs, without a deck that has no authors, and without that deck's pictures."""
    deck, kept = existing_deck(replace(settings, out=str(out))), set[Path]()
    if deck and not any(card.author for card in deck.species):
        kept = {out / "deck.json", *(out / card.picture.path for card in deck.cards if card.picture)}
    return [path for path in _outputs_in(out) if path not in kept]


def _is_generated(path: Path) -> bool:
    """Return whether deckbuilder put the file or folder there. A renamed copy is the teacher's."""
    with suppress(OSError):
        if path.is_dir():
            return (path / BOOK).exists() or any(path.glob(".*.sha256"))
        return path.name in ("deck.pdf", "reprint.pdf", "balance.pdf") and not is_edited(path)
    return False
