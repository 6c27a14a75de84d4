"""Fixtures that point the product at a stand-in."""

import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from Bio import Entrez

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


def skip_entrez_pauses(monkeypatch):
    monkeypatch.setattr(Entrez, "time", SimpleNamespace(time=time.time, sleep=lambda _: None))
    monkeypatch.setattr(Entrez._open, "previous", 0)


@contextmanager
def hurried_mirror(monkeypatch):
    """A server with no routes yet. Neither this process nor a fork waits for rate limits or retries."""
    with Server() as server:
        monkeypatch.delenv("DECKBUILDER_OFFLINE", raising=False)
        monkeypatch.setenv("DECKBUILDER_MIRROR", server.url)
        monkeypatch.setattr(web, "TIMING", HURRIED)
        skip_entrez_pauses(monkeypatch)
        yield server


@pytest.fixture
def mirror(monkeypatch):
    with hurried_mirror(monkeypatch) as server:
        yield server


@pytest.fixture
def ncbi(mirror):
    """The same server with NCBI's routes: the species of landmarks.py and specimens.py."""
    return serve_ncbi(mirror)
