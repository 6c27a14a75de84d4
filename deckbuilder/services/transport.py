"""This module sends one request with a requests Session, through any mirror, and interprets its status."""

import os
import re
import ssl
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urljoin

import requests
import truststore
from requests.adapters import HTTPAdapter
from urllib3 import Retry
from urllib3.exceptions import HTTPError, InvalidHeader, ProtocolError

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.limits import MB
from deckbuilder.core.messages import message
from deckbuilder.services.faults import (
    CannotConnectError,
    RefusedError,
    ServiceError,
    TransientError,
    UnreachableError,
)
from deckbuilder.services.request import Request

_MOST_REDIRECTS = 5
_MOST_BYTES = 60 * MB
# Short waits keep Ctrl-C working on Windows, where a long one cannot be interrupted.
_POLL_SECONDS = 0.05
_WEB_PAGE = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype\s+html|html|head|body|meta)", re.I | re.S
)
# NCBI redirects a blocked client to this host. A mirror may follow the redirect, and hand on the page.
_BAN = re.compile(rb"misuse\.ncbi\.nlm\.nih\.gov|NCBI[^<]{0,200}blocked[^<]{0,100}(misuse|abuse)")


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes

    def raise_for_status(self, has_answered: bool) -> None:
        """Raise unless the body is worth parsing. `has_answered` tells the service's 403 from a filter's."""
        if len(self.body) > _MOST_BYTES:
            raise ServiceError(message("services.too_large", megabytes=_MOST_BYTES // MB))
        status, text = self.status, self.body[:2000].decode("utf-8-sig", "replace")
        is_page = _WEB_PAGE.match(text)
        if is_page and _BAN.search(self.body):
            raise UnreachableError(message("services.banned"))
        if status == 407:
            raise CannotConnectError(message("services.proxy_password"))
        if status == 511 or (is_page and (status == 200 or (status in (401, 403) and not has_answered))):
            raise TransientError(message("services.sign_in_page"))
        # E-utilities reports some outages of its own as HTTP 400.
        if status >= 500 or status in (408, 429) or (status == 400 and "proxy_stream()" in text):
            key = "services.busy" if status == 429 else "services.server_fault"
            raise TransientError(message(key, status=status), self._retry_after())
        if status != 200:
            raise RefusedError(status, text)

    def _retry_after(self) -> float:
        try:
            return Retry().parse_retry_after(self.headers.get("Retry-After", "0"))
        except (InvalidHeader, ValueError, OverflowError):
            return 0


class Transport(requests.Session):
    def __init__(self, user_agent: str) -> None:
        super().__init__()
        self.headers["User-Agent"] = user_agent
        self.mirror = os.environ.get("DECKBUILDER_MIRROR", "").strip().rstrip("/")
        if self.mirror and not self.mirror.lower().startswith(("http://", "https://")):
            raise DeckbuilderError(message("services.bad_mirror"))
        self.mount("https://", _SystemTrustAdapter())

    def get_redirect_target(self, resp: requests.Response) -> None:
        """Keep requests from following redirects, as it would leave the mirror and pass on the API key."""

    def exchange(
        self, request: Request, connect: float, total: float, on_wait: Callable[[float], None]
    ) -> Reply:
        """Return the reply, or raise TimeoutError after `total` seconds. `on_wait` gets the time so far.

        A thread sends the request, since socket timeouts bound neither a name lookup nor a slow trickle.
        """
        reply: Future[Reply] = Future()

        def send() -> None:
            try:
                # The read timeout comes later than ours, and only ends an abandoned thread.
                reply.set_result(self._follow(request, timeout=(connect, total + 1)))
            except Exception as error:
                reply.set_exception(_as_service_error(error))

        start = time.monotonic()
        threading.Thread(target=send, daemon=True).start()
        while not wait([reply], _POLL_SECONDS).done:
            if (waited := time.monotonic() - start) > total:
                raise TimeoutError
            on_wait(waited)
        return reply.result()

    def _follow(self, request: Request, timeout: tuple[float, float]) -> Reply:
        for _ in range(_MOST_REDIRECTS + 1):
            with self.request(
                "POST" if request.json or request.form else "GET",
                request.url.replace("https://", f"{self.mirror}/", 1) if self.mirror else request.url,
                params=request.params,
                json=request.json,
                data=request.form,
                headers=request.headers,
                stream=True,
                timeout=timeout,
            ) as response:
                if not response.is_redirect:
                    body = response.raw.read(_MOST_BYTES + 1, decode_content=True)
                    return Reply(response.status_code, response.headers, body)
                request = self._redirected(request, response)
            if _BAN.match(request.host.encode()):
                raise UnreachableError(message("services.banned"))
            if not request.url.startswith("https://"):
                break
        raise TransientError(message("services.redirected"))

    def _redirected(self, request: Request, response: requests.Response) -> Request:
        location = response.headers["Location"]
        at_mirror = urljoin(response.url, location)
        names_mirror = self.mirror and location.startswith(f"{self.mirror}/")
        if names_mirror or (self.mirror and at_mirror.startswith(f"{self.mirror}/{request.host}/")):
            location = "https://" + at_mirror.removeprefix(f"{self.mirror}/")
        moved = replace(request, url=urljoin(request.url, location), params={})
        if moved.host == request.host:
            return moved
        # The API key is for the host that was asked, and no other.
        headers = {name: value for name, value in moved.headers.items() if name != "api-key"}
        form = moved.form and {name: value for name, value in moved.form.items() if name != "api_key"}
        return replace(moved, headers=headers, form=form)


class _SystemTrustAdapter(HTTPAdapter):
    """This adapter has the system check certificates. Python's check fails on a bad entry in Windows."""

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        return host, {**pool, "ssl_context": self._context}

    @cached_property
    def _context(self) -> ssl.SSLContext:
        try:
            context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            if extra := os.environ.get("SSL_CERT_FILE"):
                context.load_verify_locations(extra)
        except OSError:
            raise CannotConnectError(message("services.no_certificates")) from None
        return context


def _as_service_error(error: Exception) -> Exception:
    """Reword a library's error, whose own message may quote addresses, proxy passwords and headers."""
    match error:
        case HTTPError() | OSError(args=(ProtocolError(), *_)):
            return TransientError(message("services.broken_connection"))
        case requests.exceptions.SSLError():
            return CannotConnectError(message("services.untrusted"))
        case requests.exceptions.ProxyError():
            return CannotConnectError(message("services.proxy_refused"))
        case OSError() | ValueError():
            return CannotConnectError(message("services.no_connection"))
        case _:
            return error
