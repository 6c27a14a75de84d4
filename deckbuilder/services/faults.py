"""This module defines how a request can fail. No message holds a URL, so none can hold the API key."""

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message


class ServiceError(DeckbuilderError):
    """A service gave no usable answer. The text is a clause, such as those in services.toml."""


class UnreachableError(ServiceError):
    """The service is off limits or out of reach for the rest of this run."""


class RefusedError(ServiceError):
    """The service understood the request and said no, so asking again would not help."""

    def __init__(self, status: int, body: str) -> None:
        super().__init__(message("services.refused", status=status))
        self.status = status
        self.body = body


class TransientError(ServiceError):
    """The request is worth another try, as when a reply is cut off or reports an outage."""

    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


class CannotConnectError(TransientError):
    """The request did not reach the service: its name is unknown, or a proxy or certificate is in the way."""
