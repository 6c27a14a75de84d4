import socket
import time

import pytest
import requests
from flask import Flask
from waitress.trigger import trigger

from deckbuilder.playroom.server import serving


def test_a_server_stops_cleanly_when_a_finished_request_wakes_it_first(monkeypatch):
    app, listener, wake = Flask(__name__), socket.create_server(("127.0.0.1", 0)), trigger._physical_pull
    app.get("/")(lambda: "Hello")
    address = listener.getsockname()

    def woken_by_another_first(self):
        wake(self)
        time.sleep(0.05)
        wake(self)

    with serving(app, listener, 1, 1000):
        assert requests.get(f"http://127.0.0.1:{address[1]}/", timeout=30).text == "Hello"
        monkeypatch.setattr(trigger, "_physical_pull", woken_by_another_first)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(address)
