"""This module parses the cells that hold a paper's ids, a level, a web address or a picture."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from deckbuilder.core import files
from deckbuilder.core.limits import PICTURE_ENDINGS
from deckbuilder.core.text import folded
from deckbuilder.deck.cards import is_web_address
from deckbuilder.deck.priority import Priority
from deckbuilder.lists.values.cells import CellError
from deckbuilder.lists.vocabulary import Vocabulary, any_of

# A longer address needs a QR code whose squares are too small for a card.
_LONGEST_QR_URL = 130


def parse_pmid(text: str) -> str:
    page = r"(?:https?://)?(?:www\.)?(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed|pubmed\.gov)/"
    bare = re.sub(rf"^(?:{page}|(?:pmid|pubmed(?: id)?)[:\s]*|')|/?(?:[?#].*)?$", "", text, flags=re.I)
    # A spreadsheet treats the id as a number, and may group its digits.
    if re.fullmatch(r"[1-9][0-9]{0,2}([.,'’\s])[0-9]{3}(\1[0-9]{3})*((?!\1)[.,]0+)?", bare):
        bare = re.sub(r"[.,'’\s](?=[0-9]{3})", "", bare)
    if found := re.fullmatch(r"0*([1-9][0-9]{0,9})(?:[.,]0*)?", bare):
        return found[1]
    if re.search(r"10\.[0-9]+/", text):
        raise CellError("list_cells.doi_for_pmid")
    raise CellError("list_cells.not_a_pmid")


def parse_doi(text: str) -> str:
    is_link = re.match(r"https?://|(dx\.|www\.)?doi\.org/", text, re.IGNORECASE)
    bare = unquote(re.split("[?#]", text)[0]) if is_link else text
    start = r"(?:\S*?doi(?:\.org|/full|/abs|/pdf|/epdf)?/|doi[:\s]*)?"
    if found := re.fullmatch(rf"{start}(10\.[0-9.]{{4,}}/\S+?)[.,;/]?", bare, re.IGNORECASE):
        return found[1]
    raise CellError("list_cells.not_a_doi")


def parse_qr_url(text: str) -> str:
    if not is_web_address(text):
        raise CellError("list_cells.not_a_web_address")
    if len(text.encode()) > _LONGEST_QR_URL:
        raise CellError("list_cells.address_too_long", most=_LONGEST_QR_URL)
    return text


def parse_generation(text: str, vocabulary: Vocabulary) -> int:
    spaced = re.sub(r"(?<=[0-9])(?=[^\W\d])|(?<=[^\W\d])(?=[0-9])", " ", re.sub(r"[.,]0+$", "", text))
    generations = vocabulary.meanings("generations")
    pattern = re.compile(rf"\b{any_of(frozenset(generations))}\b")
    named = {int(generations[phrase]) for phrase in pattern.findall(folded(spaced))}
    others = set(pattern.sub("", folded(spaced)).split())
    others -= vocabulary.words("generation_filler") | vocabulary.words("and")
    # A project that mixed technologies takes the newest, but "1 or 2" and "1-2" settle nothing.
    is_doubtful = len(named) > 1 and re.search(r"\b[123]\b", spaced)
    if not named or others or is_doubtful or re.search(r"^-|\?|[0-9][.,][0-9]", spaced):
        raise CellError("list_cells.not_a_generation")
    return max(named)


def parse_level(text: str, priority: Priority) -> str:
    """Return the level as the deck spells it. Signs and case count only where the levels differ by them."""
    texts = (text, re.sub(r"[.,]0+$", "", text), *re.split(r" ?[()]| [-–] ", text))
    for form in (str, str.casefold, folded):
        found = {
            level for level in priority.levels for each in texts if form(each) and form(each) == form(level)
        }
        if len(found) == 1:
            return found.pop()
    raise CellError("list_cells.not_a_level", ranking=priority.label, levels=priority.levels)


def pictures_by_name(folder: Path) -> dict[str, list[str]]:
    """Return the names of the folder's pictures by their lower case, both with the ending and without it."""
    found = defaultdict(list)
    for name in os.listdir(folder):  # noqa: PTH208 (making paths would take most of the time)
        if (whole := name.lower()).endswith(PICTURE_ENDINGS):
            found[whole].append(name)
            found[whole.rpartition(".")[0]].append(name)
    return found


def parse_picture(
    text: str, folder: Path, listing: Callable[[Path], dict[str, list[str]]] = pictures_by_name
) -> Path:
    """Return the file that the cell names, which is relative to the list's own folder.

    Failing that, it is the one picture that differs only in case or by its ending, which Windows hides.
    """
    path, is_inside = _named_path(text, str(folder))
    with suppress(OSError, ValueError):
        if is_inside and not path.exists() and len(alike := listing(path.parent)[path.name.lower()]) == 1:
            return files.path_in(path.parent, alike[0])
    return path


@lru_cache(maxsize=4096)
def _named_path(text: str, folder: str) -> tuple[Path, bool]:
    """Return the path as the cell gives it, and whether that lies inside the folder."""
    # Windows puts quotation marks around a path that is copied.
    name = text.strip('"')
    path = Path(name.replace("\\", "/"))
    if PureWindowsPath(name).drive and not path.is_absolute():
        # The list was made on Windows and has moved, so its pictures can only have come along with it.
        return Path(folder, path.name), True
    return Path(folder, path), not files.leaves_folder(name)
