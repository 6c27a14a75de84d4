"""This module keeps the steps that are under way, which the page polls for and shows."""

from collections.abc import Iterator
from contextlib import contextmanager

from deckbuilder.core.progress import Progress


class Worker:
    def __init__(self) -> None:
        self.activities: dict[object, tuple[str, int, int]] = {}

    @contextmanager
    def working(self, step: str) -> Iterator[Progress]:
        """Show the step on the page, with its progress, for as long as the block runs."""
        key = object()
        self.activities[key] = (step, 0, 0)
        try:
            yield lambda step, done, total: self.activities.update({key: (step, done, total)})
        finally:
            del self.activities[key]
