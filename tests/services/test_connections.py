"""Connections that cannot be made. Every address here is on loopback, and no name is really looked up."""

import socket
import ssl
import sys
import threading

import pytest
import trustme
import truststore

from deckbuilder.services.faults import UnreachableError
from deckbuilder.services.replies import json_object
from deckbuilder.services.request import Request
from deckbuilder.services.web import Web
from tests.standin.fixtures import retime
from tests.standin.server import Server

REQUEST = Request("https://api.example.org/answer")


def ask():
    with Web() as web:
        return web.request(REQUEST, json_object)


def refuse():
    raise ConnectionRefusedError


def not_resolve():
    raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")


@pytest.fixture
def silent_address():
    """A loopback port whose queue is full, so that a connection to it is neither made nor refused."""
    if sys.platform != "linux":
        pytest.skip("other systems refuse a connection to a full queue")
    with (
        socket.create_server(("127.0.0.1", 0), backlog=0) as full,
        socket.create_connection(full.getsockname()),
    ):
        yield (socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", full.getsockname())


def test_a_host_whose_first_address_is_silent_is_reached_at_its_second(mirror, monkeypatch, silent_address):
    mirror.route(REQUEST.host, "/answer", lambda _: {"a": 1})
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda *more: [silent_address, *look_up(*more)])
    retime(monkeypatch, connect=0.5, reply=60)
    assert ask() == {"a": 1}


def test_a_host_whose_every_address_is_silent_is_given_up(mirror, monkeypatch, silent_address):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: [silent_address] * 2)
    retime(monkeypatch, connect=0.2, reply=60)
    with pytest.raises(UnreachableError, match="no connection"):
        ask()


def test_a_name_lookup_that_stalls_is_given_up(mirror, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: threading.Event().wait(5) or not_resolve())
    retime(monkeypatch, connect=0.1, reply=0.3)
    with pytest.raises(UnreachableError, match="in time"):
        ask()


@pytest.mark.parametrize("trouble", [refuse, not_resolve])
def test_a_connection_is_tried_once_for_all_of_a_services_hosts(mirror, monkeypatch, trouble):
    tries = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: tries.append(1) or trouble())
    with Web() as web:
        for request in (REQUEST, Request("https://other.example.org/")):
            with pytest.raises(UnreachableError, match=r"^no connection$"):
                web.request(request, json_object)
    assert len(tries) == 1


def test_one_connection_serves_many_requests(mirror, monkeypatch):
    mirror.route(REQUEST.host, "/answer", lambda _: {"a": 1})
    connections, look_up = [], socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda *more: connections.append(1) or look_up(*more))
    with Web() as web:
        assert [web.request(REQUEST, json_object) for _ in range(3)] == [{"a": 1}] * 3
    assert len(connections) == 1


def test_a_connection_that_has_worked_is_tried_again(mirror, monkeypatch):
    mirror.route(REQUEST.host, "/answer", lambda _: {"a": 1})
    troubles, look_up = [not_resolve, refuse], socket.getaddrinfo
    with Web() as web:
        web.request(REQUEST, json_object)
    # Leaving the block closed the connection.
    monkeypatch.setattr(socket, "getaddrinfo", lambda *more: troubles.pop()() if troubles else look_up(*more))
    with web:
        assert (web.request(REQUEST, json_object), troubles) == ({"a": 1}, [])


@pytest.fixture
def school_filter(mirror, monkeypatch, tmp_path):
    """HTTPS under a private authority. Gives the authority's certificate file."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "school.pem")
    with Server(tls=context) as server:
        server.route(REQUEST.host, "/answer", lambda _: {"a": 1})
        monkeypatch.setenv("DECKBUILDER_MIRROR", server.url)
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        yield tmp_path / "school.pem"


def test_a_private_certificate_is_refused_until_it_is_named(school_filter, monkeypatch):
    with pytest.raises(UnreachableError, match="certificate is not trusted"):
        ask()
    monkeypatch.setenv("SSL_CERT_FILE", str(school_filter))
    assert ask() == {"a": 1}


@pytest.mark.parametrize("damaged", ["file", "store"])
def test_certificates_that_do_not_load_have_a_message_of_their_own(school_filter, monkeypatch, damaged):
    def fail(*_):
        raise ssl.SSLError("nested asn1 error")

    if damaged == "file":
        school_filter.write_text("not a certificate")
        monkeypatch.setenv("SSL_CERT_FILE", str(school_filter))
    else:
        monkeypatch.setattr(truststore, "SSLContext", fail)
    with pytest.raises(UnreachableError, match="certificates could not be loaded"):
        ask()
