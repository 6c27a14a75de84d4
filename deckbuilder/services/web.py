"""This module gives every outside request its pacing, retries and cache. This is the one HTTP layer."""

import os
import re
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

import msgspec

from deckbuilder.core.cache import Cache
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import message
from deckbuilder.core.progress import Progress, no_progress
from deckbuilder.core.versions import VERSION
from deckbuilder.services.faults import CannotConnectError, ServiceError, TransientError, UnreachableError
from deckbuilder.services.request import Request

if TYPE_CHECKING:
    from deckbuilder.services.transport import Reply, Transport

T = TypeVar("T")

# A host is left alone after this many requests in a row have failed for good. Some failures count more.
_MOST_FAILURES = 3
_LONGEST_TIMEOUT = 600
_SERVICE_NAMES = {"nih.gov": "NCBI", "wikimedia.org": "Wikimedia", "wikidata.org": "Wikidata"}


class Timing(NamedTuple):
    """These values set how many seconds requests wait, and how often they are tried again."""

    # This timeout applies to each address of a host.
    connect: float = 5
    reply: float = 50
    # Optional requests, and any after a timeout, wait this long. NCBI's two hosts, if silent, cost a minute.
    short_reply: float = 10
    # A longer wait is announced.
    silent_wait: float = 3
    retries: int = 4
    backoff_factor: float = 0.5
    longest_retry_after: float = 65
    # All optional requests together may take this long.
    optional_total: float = 15
    pace: float = 1


TIMING = Timing()
json_object = msgspec.json.Decoder(dict[str, Any]).decode

# Shared by the whole process, as rate limits are: the browser page fetches from several threads.
_pacing = threading.Lock()
_next_turn: dict[str, float] = {}


def offline_by_environment() -> bool:
    return os.environ.get("DECKBUILDER_OFFLINE", "").strip().lower() not in ("", "0", "false", "no", "off")


class Web:
    """A Web makes one run's requests. It remembers which hosts are down, and stops asking them."""

    def __init__(
        self,
        *,
        offline: bool = False,
        refresh: bool = False,
        cache: Cache | None = None,
        progress: Progress = no_progress,
    ) -> None:
        """Set up one run's requests. `progress` is told of each long wait and each step that may be slow."""
        self.offline = offline or offline_by_environment()
        self.refresh = refresh
        self.cache = cache or Cache()
        # Whether a request was given up for silence, which a slow line could cause.
        self.timed_out = False
        self._answered: set[str] = set()
        # The reason for leaving each host or whole service alone.
        self._down: dict[str, str] = {}
        self._failures: Counter[str] = Counter()
        self._silent: set[str] = set()
        self.progress: Progress = partial(_if_long, progress) if self.offline else progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "_transport" in vars(self):
            self._transport.close()

    def request(self, request: Request, parse: Callable[[bytes], T]) -> T:
        """Return the parsed reply, or raise a ServiceError.

        `parse` raises an error for a body that is not what was asked for. NCBI reports outages inside
        an HTTP 200, so Retry is applied around the download and the parse together.
        """
        host = request.host
        self.require(host)
        from urllib3 import Retry

        # A service that has not answered yet gets one retry fewer: it may not be there at all.
        is_new = not self.has_answered(host)
        retry = Retry(self._timing.retries - is_new, backoff_factor=TIMING.backoff_factor)
        wait_budget = self._timing.longest_retry_after
        while True:
            try:
                return self._try(request, parse)
            except TimeoutError:
                # The request may still be at work there, so it is not sent again.
                self.timed_out = True
                self._silent.add(_service(host))
                failures = 2 if host in self._answered else _MOST_FAILURES
                raise self._give_up(host, message("services.timed_out"), failures) from None
            except UnreachableError as ban:
                raise self._give_up(_service(host), ban.message) from None
            except TransientError as fault:
                # A connection that has worked in this run may come back. One that never has will not.
                if is_new and isinstance(fault, CannotConnectError):
                    raise self._give_up(_service(host), fault.message) from None
                wait_budget -= fault.wait
                if not retry.total or wait_budget < 0:
                    failures = _MOST_FAILURES if fault.wait else 1 + is_new
                    raise self._give_up(host, fault.message, failures) from None
                retry = retry.increment(error=fault)
                pause = max(retry.get_backoff_time(), TIMING.backoff_factor, fault.wait)
                if pause >= TIMING.silent_wait:
                    step = message("services.retrying", service=_name(host), reason=fault, seconds=pause)
                    self.progress(step, 0, 1)
                time.sleep(pause)

    def download(self, kind: str, request: Request, prepare: Callable[[bytes], bytes]) -> bytes:
        """Return a file from the cache or the service. `prepare` raises ValueError for a damaged one."""
        stored = self.cache.get(kind, request.url)
        if self.refresh or not stored:
            try:
                stored = self.cache.put(kind, request.url, self.request(request, prepare))
            except ServiceError:
                if not stored:
                    raise
        return stored.content

    def require(self, host: str) -> None:
        if self.offline:
            raise UnreachableError(message("services.offline"))
        if reason := self._down.get(host) or self._down.get(_service(host)):
            raise UnreachableError(reason)

    def has_answered(self, host: str | None = None) -> bool:
        """Return whether that host's service, or else any at all, has given a sound reply in this run."""
        return any(not host or _service(each) == _service(host) for each in self._answered)

    @property
    def _timing(self) -> Timing:
        return TIMING

    @cached_property
    def _transport(self) -> "Transport":
        from deckbuilder.services.transport import Transport

        return Transport()

    def _try(self, request: Request, parse: Callable[[bytes], T]) -> T:
        _wait_for_turn(request)
        reply = self._exchange(replace(request, headers={"User-Agent": user_agent(), **request.headers}))
        reply.raise_for_status(self.has_answered(request.host))
        try:
            parsed = parse(reply.body)
        except (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise TransientError(message("services.unreadable")) from None
        self._answered.add(request.host)
        self._silent.discard(_service(request.host))
        self._failures[request.host] = 0
        return parsed

    def _exchange(self, request: Request) -> "Reply":
        usual = TIMING.short_reply if _service(request.host) in self._silent else self._timing.reply
        connect, total = max(TIMING.connect, _chosen_timeout()), max(usual, 2 * _chosen_timeout())
        step = message("services.slow", service=_name(request.host), seconds=total)

        def announce(waited: float) -> None:
            if waited >= TIMING.silent_wait:
                self.progress(step, int(waited), int(total))

        return self._transport.exchange(request, connect, total, announce)

    def _give_up(self, host: str, reason: str, failures: int = _MOST_FAILURES) -> ServiceError:
        """Count failures against a host or a whole service, and return the error to raise."""
        self._failures[host] += failures
        if self._failures[host] < _MOST_FAILURES:
            return ServiceError(reason)
        self._down[host] = reason
        return UnreachableError(reason)


class OptionalWeb(Web):
    """This Web makes requests that a card can do without. It stops at a failure, or after a short time."""

    def __init__(self, main: Web) -> None:
        is_unreachable = main.offline or bool(main._down or main._silent)
        super().__init__(
            offline=is_unreachable, refresh=main.refresh, cache=main.cache, progress=main.progress
        )
        self._end = time.monotonic() + max(TIMING.optional_total, _chosen_timeout())

    def request(self, request: Request, parse: Callable[[bytes], T]) -> T:
        self.offline |= time.monotonic() > self._end
        return super().request(request, parse)

    @property
    def _timing(self) -> Timing:
        return TIMING._replace(reply=TIMING.short_reply, retries=3, longest_retry_after=TIMING.silent_wait)

    def _give_up(self, host: str, reason: str, failures: int = _MOST_FAILURES) -> ServiceError:
        self.offline = True
        return UnreachableError(reason)


def user_agent(contact: str | None = None) -> str:
    plain = re.sub(r"[^ -~]", "", contact or "").strip()
    return f"deckbuilder/{VERSION}" + (f" ({plain})" if plain else "")


def _chosen_timeout() -> float:
    text = os.environ.get("DECKBUILDER_TIMEOUT", "").strip() or "0"
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text):
        raise DeckbuilderError(message("services.bad_timeout"))
    return min(float(text), _LONGEST_TIMEOUT)


def _service(host: str) -> str:
    """Return the host's domain, whose hosts are reachable together or not at all."""
    return ".".join(host.split(".")[-2:])


def _name(host: str) -> str:
    return _SERVICE_NAMES.get(_service(host), host)


def _wait_for_turn(request: Request) -> None:
    with _pacing:
        now = time.monotonic()
        turn = max(now, _next_turn.get(_service(request.host), now))
        _next_turn[_service(request.host)] = turn + request.interval * TIMING.pace
    time.sleep(turn - now)


def _if_long(progress: Progress, step: str, done: int, total: int) -> None:
    if total >= 100:  # Offline, fewer rows take about a second at most.
        progress(step, done, total)
