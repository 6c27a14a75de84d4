"""This module rewords the terminal's messages for the page, so that they name its menus and never a flag."""

import re
from collections.abc import Iterable

from deckbuilder.core.messages import Message, translated
from deckbuilder.web.page_language import page_language

_ON_THE_PAGE = {
    r" \(--[^)]*\)": "",
    r"Empty the \w+ cell to use (the reference|that)\.": r"To use \1, press Change on the card.",
    r"mend the species cell": "press Change beside Species",
    r"(, run)?: deckbuilder search (.+)": r": look for \2 under “Add a species”.",
}
_FOR_THE_TERMINAL = re.compile(r"\s--[a-z]|: deckbuilder (fetch|export)\b")


def for_the_page(message: object) -> str:
    """Return the message reworded, without any sentence whose advice the page has no control for."""
    if isinstance(kept := message if isinstance(message, str) else str(message), Message):
        message = translated(kept, page_language())
    text = str(message)
    for pattern, words in _ON_THE_PAGE.items():
        text = re.sub(pattern, words, text)
    sentences = re.split(r"(?<=[.?])(?= [A-Z])|(?=\n)", text)
    return "".join(each for each in sentences if not _FOR_THE_TERMINAL.search(each)).strip()


def all_for_the_page(messages: Iterable[object]) -> list[str]:
    return list(filter(None, map(for_the_page, messages)))
