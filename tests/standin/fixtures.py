"""Fixtures that point the product at a stand-in."""

from contextlib import contextmanager

import pytest

from deckbuilder.services import web
from tests.standin.ncbi import serve_ncbi
from tests.standin.server import Server

HURRIED = web.Timing(
    connect=30,
    reply=60,
    short_reply=30,
    optional_total=600,
    backoff_factor=0.0005,
    pace=0,
)


def retime(monkeypatch, **changes):
    monkeypatch.setattr(web, "TIMING", web.TIMING._replace(**changes))


@contextmanager
def hurried_mirror(monkeypatch):
    """A server with no routes yet. Neither this process nor a fork waits for rate limits or retries."""
    with Server() as server:
        monkeypatch.delenv("DECKBUILDER_OFFLINE", raising=False)
        monkeypatch.setenv("DECKBUILDER_MIRROR", server.url)
        monkeypatch.setattr(web, "TIMING", HURRIED)
        yield server


@pytest.fixture
def mirror(monkeypatch):
    with hurried_mirror(monkeypatch) as server:
        yield server


@pytest.fixture
def ncbi(mirror):
    """The same server with NCBI's routes: the species of landmarks.py and specimens.py."""
    return serve_ncbi(mirror)
