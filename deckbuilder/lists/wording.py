"""This module prepares a list's cells for messages, which never quote an address."""

from typing import Any

from deckbuilder.core.messages import Message, message
from deckbuilder.core.text import shortened
from deckbuilder.lists.values.personal import without_addresses, without_emails


def quoted_cell(column: str, text: str) -> Message:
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
