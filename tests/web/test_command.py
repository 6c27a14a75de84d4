import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield other_program.getsockname()[1]


@contextmanager
def serving(folder, default_port):
    """The real command, with a usual port of the test's choosing. Yields the process and what it said."""
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        f"from deckbuilder.cli import app, serving; serving.DEFAULT_PORT = {default_port}; app.main()"
    )
    command = [sys.executable, "-c", code, "serve", "--no-browser"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            said = ""
            while "Ctrl-C" not in said and (line := process.stdout.readline()):
                said += line
            yield process, said
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_it_finds_a_port_serves_quietly_and_stops_on_ctrl_c(folder, taken_port):
    with serving(folder, taken_port) as (process, said):
        assert f"Port {taken_port} is already in use" in said
        address = re.search(r"http://127\.0\.0\.1:\d+/", said)[0]
        assert requests.get(address + "api/shelf", timeout=30).json()["decks"] == []
        # With no length given, a request is still cut off at the limit.
        endless = (b" " * 1000 for _ in range(200))
        headers = {"Content-Type": "application/json"}
        assert requests.post(
            address + "api/shelf/ready", endless, headers=headers, timeout=30
        ).status_code in (
            400,
            413,
        )
        process.send_signal(signal.SIGINT)
        assert (*process.communicate(timeout=30), process.returncode) == ("Stopped.\n", "", 0)
    assert not list(folder.iterdir())


def test_quit_stops_the_command_and_its_class(site):
    with serving(site.folder, 0) as (process, said):
        address = re.search(r"http://127\.0\.0\.1:\d+/", said)[0]
        asked = {"deck": "_this-folder", "address": "127.0.0.1"}
        assert requests.post(address + "api/class/start", json=asked, timeout=60).json()["running"]
        assert requests.post(address + "api/quit", json={}, timeout=30).json() == {}
        assert (*process.communicate(timeout=60), process.returncode) == ("Stopped.\n", "", 0)
    assert not list(site.folder.glob("output/hosting/*.lock"))


def test_a_port_that_was_asked_for_and_is_in_use_gets_a_message(run, taken_port):
    done = run("serve", "--port", taken_port, "--no-browser")
    assert done.returncode == 1
    assert f"Port {taken_port} is already in use" in done.stderr and "--port" in done.stderr


def test_a_missing_deck_that_was_named_gets_a_message(run):
    done = run("serve", "theirs.json", "--port", 0, "--no-browser")
    assert done.returncode == 1 and "There is no deck at theirs.json" in done.stderr
