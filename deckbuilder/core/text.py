"""This module cleans, shortens and compares people's text."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from deckbuilder.core.messages import joined, message

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Return the text with anything that could steer a terminal made visible."""
    return _CONTROLS.sub("\ufffd", text)


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """Return a name as it is compared: with no case, accents or punctuation, and single spaces."""
    bare = unicodedata.normalize("NFKD", text).casefold().replace("'", "").replace("’", "")
    if not bare.isascii():
        bare = "".join(c for c in bare if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(re.findall(r"[^\W_]+", bare))


def slug(text: str) -> str:
    """Return an id or file name in plain ASCII. It is empty if the text has no Latin letter or digit."""
    return "-".join(re.findall(r"[a-z0-9]+", folded(text)))


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "3 cards", in English for a terminal. The page's phrases have their own singular forms."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def closest(text: str, choices: Iterable[str]) -> list[str]:
    """Return the choice that the text is likeliest to be a misspelling of, in a list, or an empty list."""
    by_folded = {folded(choice): choice for choice in choices}
    matches = difflib.get_close_matches(folded(text), by_folded, n=1, cutoff=0.75)
    return [by_folded[match] for match in matches]


def first_few(values: Iterable[object], most: int = 15) -> list[str]:
    """Return the first values as text, with an ellipsis in place of the rest."""
    texts = [each if isinstance(each, str) else str(each) for each in values]
    return texts if len(texts) <= most else [*texts[:most], "…"]


def at_most(lines: Sequence[str], limit: int) -> list[str]:
    """Return the first lines, and a last one that counts any that were left out."""
    left_out = [message("common.more_lines", count=len(lines) - limit)] if lines[limit:] else []
    return [*lines[:limit], *left_out]


def did_you_mean(text: str, choices: Iterable[str]) -> str:
    """Return a suggestion, with a space before it, or nothing where no choice is close."""
    matches = closest(text, choices)
    return joined([" ", message("common.did_you_mean", name=matches[0])], "") if matches else ""
