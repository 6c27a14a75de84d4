"""This module runs a Flask application on waitress, for the teacher's page and for a hosted class."""

import logging
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

# Windows cannot watch more than 512 sockets.
MOST_CONNECTIONS = 500
# Fonts, pictures and saved games count towards the limit on open files too.
_OTHER_FILES = 64


def _connection_limit() -> int:
    """Raise the limit on open files, which is 256 on a Mac, and return how many connections it allows."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_CONNECTIONS + _OTHER_FILES
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed - _OTHER_FILES


@contextmanager
def serving(app: Flask, listener: socket.socket, threads: int, most_body_bytes: int) -> Iterator[None]:
    """Answer requests in the background for as long as the block runs."""
    # A teacher has no use for a line about each queue or dropped connection.
    logging.getLogger("waitress").setLevel(logging.ERROR)
    connections: dict[int, Any] = {}
    limit = _connection_limit()
    server: Any = create_server(
        app,
        map=connections,
        sockets=[listener],
        threads=threads,
        connection_limit=limit,
        # Where connections are scarce, idle ones must soon make way for those that wait.
        channel_timeout=20 if limit == MOST_CONNECTIONS else 1,
        cleanup_interval=1,
        max_request_header_size=16_000,
        # Ten times what the application takes, so that it can refuse in its own words.
        max_request_body_size=10 * most_body_bytes,
        log_socket_errors=False,
    )
    stopping = threading.Event()

    def run() -> None:
        while not stopping.is_set():
            wasyncore.loop(timeout=1, map=connections, count=1)

    loop = threading.Thread(target=run, daemon=True)
    loop.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown()
        stopping.set()
        server.trigger.pull_trigger()
        # The trigger and the sockets are closed only once nothing else can be using them.
        loop.join(5)
        wasyncore.close_all(connections)
