"""This module finds what was made from a class's answers, in whichever output folder it lies."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from deckbuilder.authoring.list_choice import PASSED_OVER, existing_deck, list_shape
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
from deckbuilder.lists.reading import read_list
from deckbuilder.review.mark_book import BOOK, FOLDER, WORKBOOK

# Pupils' names are compared in their folded form.
Names = frozenset[str]

# The output folder may be one that the teacher uses too, so only what deckbuilder writes there is deleted.
_OUTPUTS = (
    *("deck*.json", "deck*.pdf", "reprint*.pdf", "balance*.pdf", "export", "handouts", FOLDER, "games"),
    *(f"pictures/*-{'[0-9a-f]' * 12}.*", "pictures/.imported.json", PASSED_OVER, SURVEY_FILE),
)
# In a folder without the class's deck, each file is judged by itself.
_PRINTS = ("deck.pdf", "reprint.pdf", "balance.pdf", "handouts/sources.pdf")
_REVIEW = (f"{FOLDER}/{BOOK}", f"{FOLDER}/review*.xlsx", f"{FOLDER}/slips*.pdf")
_COPIES = ("deck*.json", "export/*.json", "export/*.csv", "export/*.xlsx")


def class_outputs(settings: Settings, pupils: Names, is_class_deck: bool) -> list[Path]:
    """Return what may have been made from the class. A deck that has since replaced the class's stays."""
    usual = settings.out_folder.resolve()
    # The page's review may make its folder while the teacher is being asked.
    found = [usual / FOLDER, *_outputs_in(usual)] if is_class_deck else _all_but_own_deck(settings)
    for out in _other_folders(settings):
        if not is_same_class(authors := _authors_in(out), pupils):
            continue
        if deck_authors(out / "deck.json"):
            found += _outputs_in(out)
        elif authors or not (out / "deck.json").exists():
            found += _files_of_class(settings, out, pupils)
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


def _all_but_own_deck(settings: Settings) -> list[Path]:
    """Return the usual outputs, without a deck that has no authors, and without that deck's pictures."""
    out, deck, kept = settings.out_folder.resolve(), existing_deck(settings), set[Path]()
    if deck and not any(card.author for card in deck.species):
        kept = {out / "deck.json", *(out / card.picture.path for card in deck.cards if card.picture)}
    return [path for path in _outputs_in(out) if path not in kept]


def _files_of_class(settings: Settings, out: Path, pupils: Names) -> list[Path]:
    """Return the class's files in a folder that may be the teacher's, without what she wrote herself."""
    review = [path for pattern in _REVIEW for path in out.glob(pattern) if (out / FOLDER / BOOK).exists()]
    made = [out / name for name in _PRINTS]
    made += (path for name in ("export", "handouts") for path in _written_in(out / name))
    # A print does not say which deck it is of. An untouched one can be made again, so it goes.
    untouched = [path for path in made if _is_untouched(path)]
    copies = {path: _authors_of(path, settings) for pattern in _COPIES for path in out.glob(pattern)}
    named = [path for path, authors in copies.items() if authors and is_same_class(authors, pupils)]
    return sorted({*review, *untouched, *named})


def _written_in(folder: Path) -> list[Path]:
    """Return what the folder holds, if its listing of checksums shows that deckbuilder has written there."""
    return list(folder.rglob("*")) if any(folder.glob(".*.sha256")) else []


def _is_untouched(path: Path) -> bool:
    with suppress(OSError):
        return path.is_file() and not is_edited(path)
    return False


def _authors_of(path: Path, settings: Settings) -> Names:
    """Return the authors in a deck, or in a table that was exported from one."""
    if path.suffix == ".json":
        return deck_authors(path)
    with suppress(DeckbuilderError):
        rows = read_list(path, list_shape(settings)).rows
        return frozenset(folded(row.author) for row in rows if row.author)
    return frozenset()
