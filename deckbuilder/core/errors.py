"""This module defines the error that users see as a message. Any other exception is a bug."""

from collections.abc import Iterable

from deckbuilder.core.messages import joined


class DeckbuilderError(Exception):
    """The input or a service has a problem. The text names the place and the mend."""

    def __init__(self, message: str, problems: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.problems = tuple(problems)

    def __str__(self) -> str:
        return joined([self.message, *self.problems], "\n  - ")
