"""A loopback server that plays any outside host behind DECKBUILDER_MIRROR, and misbehaves on request."""

import json
import re
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit


@dataclass
class Asked:
    """One request. `params` joins the query and a posted form; `body` is posted JSON."""

    method: str
    host: str
    path: str
    params: dict[str, list[str]]
    body: dict | None
    headers: dict[str, str]
    target: str
    time: float = field(default_factory=time.monotonic)

    def param(self, name, default=""):
        return self.params.get(name, [default])[0]

    def __str__(self):
        params = "&".join(f"{name}={','.join(values)}" for name, values in self.params.items())
        return f"{self.host}{self.path} {params} {json.dumps(self.body) if self.body else ''}"


@dataclass
class Response:
    """`manner` is "whole", "hang", "drop", "cut" (half the promised body) or "trickle"."""

    body: bytes | str | dict = b""
    status: int = 200
    content_type: str = "application/json"
    headers: dict[str, str] = field(default_factory=dict)
    manner: str = "whole"

    @property
    def content(self):
        body = json.dumps(self.body) if isinstance(self.body, dict) else self.body
        return body.encode() if isinstance(body, str) else body


@dataclass
class _Fault:
    spoil: object
    matching: str
    times: float
    after: int


class Server:
    def __init__(self, port=0, tls=None):
        self.requests: list[Asked] = []
        self.closing = threading.Event()
        self._routes = []
        self._faults = []
        self._lock = threading.Lock()
        self._http = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._http.owner = self
        self._http.handle_error = lambda *_: None
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        # Where the system allows it, this wakes the server, which would otherwise wait out its poll.
        with suppress(OSError):
            self._http.socket.shutdown(socket.SHUT_RDWR)
        self._http.shutdown()
        self._http.server_close()

    def route(self, host, path_pattern, handler):
        """handler(asked, *groups of the pattern) gives a Response, or a dict for JSON. Later routes win."""
        self._routes.insert(0, (host, re.compile(path_pattern), handler))

    def fail(self, spoil, matching="", times=float("inf"), after=0):
        """Spoils requests in whose str() the pattern is found: `times` of them, once `after` have passed.

        `spoil` is a Response, or a function from the sound Response to another. See faults.py.
        """
        self._faults.append(_Fault(spoil, matching, times, after))

    def mend(self):
        self._faults.clear()

    def asked(self, matching=""):
        return [request for request in self.requests if re.search(matching, str(request))]

    def respond(self, asked):
        with self._lock:
            self.requests.append(asked)
            spoil = self._due_fault(asked)
        if isinstance(spoil, Response):
            return spoil
        response = self._sound_response(asked)
        return spoil(response) if spoil else response

    def _due_fault(self, asked):
        for fault in self._faults:
            if fault.times and re.search(fault.matching, str(asked)):
                fault.after -= 1
                if fault.after < 0:
                    fault.times -= 1
                    return fault.spoil
        return None

    def _sound_response(self, asked):
        for host, pattern, handler in self._routes:
            if host == asked.host and (match := pattern.fullmatch(asked.path)):
                answer = handler(asked, *match.groups())
                return answer if isinstance(answer, Response) else Response(answer)
        return Response({"error": "Not Found", "code": 404, "message": "No such route."}, 404)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    # With a buffer, the headers and a short body leave together.
    wbufsize = -1

    def do_GET(self):
        response = self.server.owner.respond(self._asked())
        self.close_connection = response.manner != "whole"
        if response.manner == "hang":
            self.server.owner.closing.wait(120)
        elif response.manner != "drop":
            with suppress(OSError):
                self._send(response)

    do_POST = do_GET

    def log_message(self, *_):
        pass

    def _asked(self):
        url = urlsplit(self.path)
        host, _, path = url.path.lstrip("/").partition("/")
        posted = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        is_json = "json" in self.headers.get("Content-Type", "")
        params = parse_qs(url.query if is_json else f"{url.query}&{posted}")
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = json.loads(posted) if is_json else None
        return Asked(self.command, host, unquote(f"/{path}"), params, body, headers, self.path)

    def _send(self, response):
        content = response.content
        self.send_response(response.status)
        headers = {"Content-Type": response.content_type, "Content-Length": len(content), **response.headers}
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        if response.manner == "trickle":
            for byte in content:
                self.wfile.write(bytes([byte]))
                self.wfile.flush()
                if self.server.owner.closing.wait(0.1):
                    return
        else:
            self.wfile.write(content[: len(content) // 2] if response.manner == "cut" else content)
