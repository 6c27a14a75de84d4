"""This module recognises what belongs to a person, and keeps it out of lookups and messages."""

import re
from functools import lru_cache
from typing import Any

from deckbuilder.core.messages import Message, message
from deckbuilder.core.text import shortened
from deckbuilder.lists.shape import ListShape

_EMAIL = r"(?:mailto:)?(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)*"
_WEB = r"\b(?:(?:https?|ftp)://|www\.|(?<![\w.-])[\w.-]+\.(?:com|org|net|edu|gov|gle)/)[^\s\"<>]+"
_EMAILS = re.compile(rf"[(<\[]?{_EMAIL}(?<![0-9]x\.png)[)>\]]?", re.IGNORECASE)
_ADDRESSES = re.compile(rf"[(<\[]?(?:{_WEB}|{_EMAIL})[)>\]]?", re.IGNORECASE)


def has_email(text: str) -> bool:
    return "@" in text and bool(_EMAILS.search(text))


def without_emails(text: str, instead: str = "") -> str:
    return _EMAILS.sub(instead, text).strip() if "@" in text else text


@lru_cache(maxsize=4096)
def without_addresses(text: str, instead: str = "") -> str:
    """Return the text without its e-mail and web addresses."""
    bare = _ADDRESSES.sub(instead, text) if "@" in text or "/" in text or "www" in text.lower() else text
    return text if bare == text else bare.strip(" ,;:-–")


def quoted_cell(column: str, text: str) -> Message:
    """Return a cell as a message quotes it, without any address."""
    shown = shortened(" ".join(without_addresses(text[:400], "…").split()))
    return message("list_cells.cell", column=column, text=shown)


def with_emails_hidden(value: Any) -> Any:
    """Return a message, or one of its values, with an ellipsis in place of each e-mail address."""
    if "@" not in str(value):
        return value
    if isinstance(value, Message):
        return message(value.key, **{name: with_emails_hidden(each) for name, each in value.values.items()})
    if isinstance(value, list):
        return list(map(with_emails_hidden, value))
    return without_emails(str(value), "…")


def may_be_person(text: str, shape: ListShape) -> bool:
    """Return whether each word has a capital, as in a person's name. So has "Snow Leopard"."""
    words = [word for word in text.split() if word not in shape.vocabulary.words("name_particles")]
    return bool(words) and words[0][0].isupper() and not any(word[0].islower() for word in words)


def is_likely_person(text: str, shape: ListShape) -> bool:
    """Return whether the text looks like a person's name, and neither it nor its last word is a species."""
    is_shaped = may_be_person(text, shape) and not re.search("[0-9]", text)
    return is_shaped and not shape.species_named(text) and not shape.species_named(text.split()[-1])
