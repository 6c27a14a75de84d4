"""This module gives every outside request its pacing, retries and cache. This is the one HTTP layer."""

import os
import re
import threading
import time
from collections import Counter
from collections.abc import Callable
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
    attempts: int = 5
    # Each pause between attempts is twice the one before, unless the service asks for a longer one.
    backoff_factor: float = 0.5
    all_pauses: float = 70
    # All optional requests together may take this long.
    optional_total: float = 15
    pace: float = 1


TIMING = Timing()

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
        self.progress: Progress = partial(_show_if_long, progress) if self.offline else progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if "_transport" in vars(self):
            self._transport.close()

    def request(self, request: Request, parse: Callable[[bytes], T]) -> T:
        """Return the parsed reply, or raise a ServiceError.

        `parse` raises an error for a body that is not what was asked for. NCBI reports outages inside
        an HTTP 200, so the download and the parse are retried together.
        """
        host = request.host
        self.require(host)
        from tenacity import Retrying, retry_if_exception_type, wait_exponential

        # A service that has not answered yet gets one attempt fewer: it may not be there at all.
        is_new, timing = not self.has_answered(host), self._timing
        backoff = wait_exponential(timing.backoff_factor)
        retrying = Retrying(
            retry=retry_if_exception_type(TransientError),
            wait=lambda state: max(backoff(state), _last_fault(state).wait),
            stop=lambda state: (
                state.attempt_number + is_new >= timing.attempts
                or state.idle_for + state.upcoming_sleep > timing.all_pauses
            ),
            before_sleep=lambda state: self._announce_retry(host, _last_fault(state), state.upcoming_sleep),
            reraise=True,
        )
        try:
            return retrying.wraps(self._attempt)(request, parse)
        except TimeoutError:
            # The request may still be at work there, so it is not sent again.
            self.timed_out = True
            self._silent.add(_service(host))
            failures = 2 if host in self._answered else _MOST_FAILURES
            raise self._give_up(host, message("services.timed_out"), failures) from None
        except UnreachableError as fault:
            raise self._give_up(_service(host), fault.message) from None
        except TransientError as fault:
            raise self._give_up(host, fault.message, _MOST_FAILURES if fault.wait else 1 + is_new) from None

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
        """Raise an UnreachableError if this run no longer asks the host."""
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

        return Transport(user_agent())

    def _attempt(self, request: Request, parse: Callable[[bytes], T]) -> T:
        _wait_for_turn(request)
        has_answered = self.has_answered(request.host)
        try:
            reply = self._exchange(request)
            reply.raise_for_status(has_answered)
        except CannotConnectError as fault:
            # A connection that has worked in this run may come back. One that never has will not.
            raise fault if has_answered else UnreachableError(fault.message) from None
        try:
            parsed = parse(reply.body)
        except (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise TransientError(message("services.unreadable")) from None
        self._answered.add(request.host)
        self._silent.discard(_service(request.host))
        self._failures[request.host] = 0
        return parsed

    def _announce_retry(self, host: str, fault: TransientError, pause: float) -> None:
        if pause >= TIMING.silent_wait:
            self.progress(
                message("services.retrying", service=_name(host), reason=fault, seconds=pause), 0, 1
            )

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
        return TIMING._replace(reply=TIMING.short_reply, attempts=4, all_pauses=4)

    def _give_up(self, host: str, reason: str, failures: int = _MOST_FAILURES) -> ServiceError:
        self.offline = True
        return UnreachableError(reason)


def user_agent(contact: str | None = None) -> str:
    plain = re.sub(r"[^ -~]", "", contact or "").strip()
    return f"deckbuilder/{VERSION}" + (f" ({plain})" if plain else "")


def _last_fault(retry_state: Any) -> Any:
    return retry_state.outcome.exception()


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


def _show_if_long(progress: Progress, step: str, done: int, total: int) -> None:
    if total >= 100:  # Offline, fewer rows take about a second at most.
        progress(step, done, total)
