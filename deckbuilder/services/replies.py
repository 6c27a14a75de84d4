"""This module turns a service's JSON reply into typed records. JMESPath selects, and msgspec converts."""

from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from deckbuilder.core.messages import message
from deckbuilder.core.text import printable
from deckbuilder.services.faults import TransientError

T = TypeVar("T")

json_object = msgspec.json.Decoder(dict[str, Any]).decode


def search(document: dict[str, Any], query: str) -> list[Any]:
    """Return the values that a JMESPath query finds in the reply."""
    import jmespath

    return jmespath.search(query, document) or []


def select(document: dict[str, Any], query: str, record: type[T]) -> list[T]:
    """Return a dataclass instance for each row that the query selects.

    A value that does not fit its field's type is left at the field's default, so that it costs only itself.
    """
    try:
        return [record(**_valid_values(row, record)) for row in search(document, query)]
    except TypeError:
        # A row lacks a required field.
        raise TransientError(message("services.unreadable")) from None


def _valid_values(row: dict[str, Any], record: type) -> dict[str, Any]:
    values = {}
    for name, value in row.items():
        tidied = printable(" ".join(value.split())) if isinstance(value, str) else value
        with suppress(msgspec.ValidationError):
            values[name] = msgspec.convert(tidied, record.__annotations__[name], strict=False)
    return values
