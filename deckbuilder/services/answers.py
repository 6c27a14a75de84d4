"""This module asks in batches and caches by subject, so that an edited list asks only about its new rows."""

import math
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Generic, TypeVar

import msgspec

from deckbuilder.core.cache import Stored
from deckbuilder.services.faults import RefusedError, ServiceError, UnreachableError
from deckbuilder.services.web import Web

K = TypeVar("K", int, str)
T = TypeVar("T")
# A loader asks a service about a batch of subjects, and may leave out those that are unknown.
Loader = Callable[[Sequence[K]], Mapping[K, Sequence[T] | ServiceError]]

# Reference genomes change over years. "Nothing found" may have been a bad day, so it is asked again sooner.
FRESH_DAYS = 30
FRESH_DAYS_IF_EMPTY = 1
_PARTS_OF_A_FAILED_BATCH = 8


@dataclass(frozen=True)
class Answer(Generic[T]):
    """An answer holds what a service said about one subject and when, or why it could not be asked."""

    records: tuple[T, ...] = ()
    date: str | None = None
    fault: ServiceError | None = None

    @property
    def first(self) -> T | None:
        return self.records[0] if self.records else None

    def required(self) -> T | None:
        """Return the first record, or raise the fault if the service could not be asked."""
        if self.fault:
            raise self.fault
        return self.first


class Lookup(Generic[K, T]):
    """A lookup asks one kind of question. Its answers are cached in the folder that `kind` names."""

    def __init__(
        self, web: Web, kind: str, record: type[T], load: Loader[K, T], batch: int = 1, optional: bool = False
    ) -> None:
        self._web = web
        self._decoder = msgspec.json.Decoder(tuple[record, ...])  # type: ignore[valid-type]
        self._load: Loader[K, T] = load
        self._batch = batch
        # For a route that a card can do without, "no such thing" is an empty answer and not a fault.
        self._empty_statuses = (400, 404, 405, 410) if optional else ()
        # Entries written by a version whose records had other fields are never seen.
        layout = " ".join(field.name for field in fields(record)) if is_dataclass(record) else ""
        self._kind = f"{kind}-{zlib.crc32(layout.encode()):08x}"
        self._answers: dict[K, Answer[T]] = {}
        # Every failure to ask, also where an old answer stood in.
        self.faults: list[ServiceError] = []

    def about(self, key: K) -> Answer[T]:
        return self.about_all([key])[key]

    def about_all(self, keys: Iterable[K]) -> dict[K, Answer[T]]:
        wanted = list(dict.fromkeys(keys))
        missing = [key for key in wanted if key not in self._answers and not self._take_fresh(key)]
        # The parts of a failed batch go to the back, so that one subject's failures do not come in a row.
        batches = deque(_in_batches(missing, self._batch))
        while batches:
            batches += self._ask(batches.popleft())
        return {key: self._answers[key] for key in wanted}

    def records_about(self, keys: Iterable[K | None]) -> list[T]:
        """Return the records of all the subjects in one list. A subject that is None is left out."""
        return [record for answer in self.about_all(filter(None, keys)).values() for record in answer.records]

    def required_about(self, keys: Iterable[K]) -> list[T]:
        """Return the records of all the subjects, or raise the fault if any could not be asked about."""
        answers = self.about_all(keys).values()
        return [record for answer in answers if answer.required() for record in answer.records]

    def learn(self, key: K, records: Sequence[T]) -> None:
        """Cache an answer that came by another way."""
        if not self._take_fresh(key) or not self._answers[key].records:
            self._answers[key] = self._store(key, records)

    def _take_fresh(self, key: K) -> bool:
        if not self._web.refresh and (stored := self._web.cache.get(self._kind, str(key))):
            answer = self._read(stored)
            if stored.is_within(FRESH_DAYS if answer.records else FRESH_DAYS_IF_EMPTY):
                self._answers[key] = answer
        return key in self._answers

    def _ask(self, keys: Sequence[K]) -> list[Sequence[K]]:
        """Ask about a batch. If one subject may have made it fail, return smaller batches to ask instead."""
        try:
            loaded = self._load(keys)
        except ServiceError as fault:
            if isinstance(fault, RefusedError) and fault.status in self._empty_statuses:
                loaded = {}
            elif len(keys) > 1 and self._may_be_due_to_one_subject(fault):
                return _in_batches(keys, math.ceil(len(keys) / _PARTS_OF_A_FAILED_BATCH))
            else:
                loaded = dict.fromkeys(keys, fault)
        for key in keys:
            outcome = loaded.get(key, ())
            if isinstance(outcome, ServiceError):
                self._answers[key] = self._stale(key, outcome)
            else:
                self._answers[key] = self._store(key, outcome)
        return []

    def _may_be_due_to_one_subject(self, fault: ServiceError) -> bool:
        if isinstance(fault, RefusedError):
            return fault.status in (400, 404)
        return self._web.has_answered() and not isinstance(fault, UnreachableError)

    def _store(self, key: K, records: Sequence[T]) -> Answer[T]:
        stored = self._web.cache.put(self._kind, str(key), msgspec.json.encode(records))
        return Answer(tuple(records), stored.date)

    def _stale(self, key: K, fault: ServiceError) -> Answer[T]:
        self.faults.append(fault)
        stored = self._web.cache.get(self._kind, str(key))
        return self._read(stored) if stored else Answer(fault=fault)

    def _read(self, stored: Stored) -> Answer[T]:
        return Answer(self._decoder.decode(stored.content), stored.date)


def one_at_a_time(ask: Callable[[K], Sequence[T]]) -> Loader[K, T]:
    """Return a loader that sends a request for each subject."""
    return lambda keys: {key: ask(key) for key in keys}


def first_fault(answers: Iterable[Answer[Any]]) -> ServiceError | None:
    return next((answer.fault for answer in answers if answer.fault), None)


def _in_batches(keys: Sequence[K], size: int) -> list[Sequence[K]]:
    return [keys[start : start + size] for start in range(0, len(keys), size)]
