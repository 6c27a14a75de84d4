"""`host` serves a full class under a low limit on open files, and can be started again at once."""

import os
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.storage import write_deck
from deckbuilder.playroom.ports import LOOPBACK, listening_socket
from tests.hosting.school import Caller, starter

PHONES, CONNECTIONS_A_PHONE = 80, 6
LIMITED = (
    "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}));"
    "from deckbuilder.cli.app import main; main()"
)


@pytest.mark.skipif(sys.platform != "linux", reason="it counts another process's files in /proc")
@pytest.mark.parametrize("hard", [1024, 256], ids=["as on a Mac", "a limit that cannot be raised"])
def test_80_phones_with_six_connections_each_are_served_under_a_limit_of_256_files(tmp_path, hard):
    resource = pytest.importorskip("resource")
    soft, own_hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1024), own_hard))
    command = [sys.executable, "-c", LIMITED.format(hard=hard)]
    where = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}}
    write_deck(starter(tmp_path), tmp_path / "output" / "deck.json")
    command += ["host", "--address", LOOPBACK, "--port", "0", "--no-browser"]
    with ExitStack() as stack:
        host = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **where))
        stack.callback(host.kill)
        link = next(filter(None, (re.search(r"(http\S+:(\d+)/)teacher#(\S+)", line) for line in host.stdout)))
        address, port, secret = link.groups()
        code = Caller(address, secret)("api/class/invitation")["code"]
        allowed = resource.prlimit(host.pid, resource.RLIMIT_NOFILE)[0]
        assert allowed > PHONES * CONNECTIONS_A_PHONE or allowed == hard

        def load_and_join(number):
            for _ in range(CONNECTIONS_A_PHONE - 1):
                connection = HTTPConnection(LOOPBACK, int(port), timeout=60)
                stack.callback(connection.close)
                connection.request("GET", "/api/words")
                with connection.getresponse() as reply:
                    assert reply.status == 200 and reply.read()
                # Some must be left for saving the class and drawing its cards.
                assert len(os.listdir(f"/proc/{host.pid}/fd")) < allowed - 16  # noqa: PTH208
            phone = Caller(address)
            stack.enter_context(phone.session)
            return phone("api/join", {"code": code, "name": f"Pupil {number}"})["token"]

        with ThreadPoolExecutor(PHONES) as phones:
            tokens = list(phones.map(load_and_join, range(PHONES)))
        Caller(address, secret)("api/class/start", {"table_size": 4})
        assert all(Caller(address, token).view for token in tokens)


def test_a_port_can_be_had_again_while_an_old_connection_lingers_but_not_while_it_is_served():
    with listening_socket(LOOPBACK, 0) as first:
        port = first.getsockname()[1]
        phone = socket.create_connection((LOOPBACK, port))
        first.accept()[0].close()
        with pytest.raises(DeckbuilderError, match="already in use"):
            listening_socket(LOOPBACK, port)
    with phone, listening_socket(LOOPBACK, port) as second:
        assert second.getsockname()[1] == port
