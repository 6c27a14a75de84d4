import gzip
import json
import time
from dataclasses import replace
from email.utils import formatdate

import pytest

from deckbuilder.core.cache import Cache
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.services.faults import RefusedError, ServiceError, UnreachableError
from deckbuilder.services.replies import json_object
from deckbuilder.services.request import Request
from deckbuilder.services.web import Web
from tests.standin import faults
from tests.standin.fixtures import retime
from tests.standin.server import Response

HOST = "api.example.org"
REQUEST = Request(f"https://{HOST}/answer")
OTHER_HOST = Request("https://other.example.org/answer")
ANSWER = {"answer": "a reply that is long enough to take a while when it trickles"}


@pytest.fixture
def web(mirror):
    mirror.route(HOST, "/answer", lambda asked: ANSWER)
    with Web() as web:
        yield web


@pytest.mark.parametrize(
    "fault",
    [
        *map(faults.status, (408, 429, 500, 502, 503)),
        *(faults.DROP, faults.PORTAL, faults.cut_off, faults.half_a_document),
        Response(b""),
        Response("[]"),
        Response("Error in proxy_stream(): try later", 400),
    ],
)
def test_a_transient_fault_is_retried(web, mirror, fault):
    mirror.fail(fault, times=2)
    assert web.request(REQUEST, json_object) == ANSWER
    assert len(mirror.requests) == 3


def test_a_refusal_is_not_retried(web, mirror):
    mirror.fail(faults.status(404))
    with pytest.raises(RefusedError) as refusal:
        web.request(REQUEST, json_object)
    assert (refusal.value.status, len(mirror.requests)) == (404, 1)


def test_retry_after_is_honoured(web, mirror):
    mirror.fail(faults.status(429, Retry_After="1"), times=1)
    web.request(REQUEST, json_object)
    assert mirror.requests[1].time - mirror.requests[0].time >= 1


@pytest.mark.parametrize(
    "when", ["3600", formatdate(time.time() + 86_400, usegmt=True)], ids=["seconds", "date"]
)
def test_a_host_that_asks_for_a_long_wait_is_left_alone(web, mirror, when):
    mirror.fail(faults.status(429, Retry_After=when))
    for _ in range(2):
        with pytest.raises(UnreachableError, match="too busy"):
            web.request(REQUEST, json_object)
    assert len(mirror.requests) == 1


@pytest.mark.parametrize("fault", [faults.DROP, faults.PORTAL])
def test_a_host_that_is_never_reached_is_given_up_after_two_requests(web, mirror, fault):
    mirror.fail(fault)
    for error in (ServiceError, UnreachableError, UnreachableError):
        with pytest.raises(error):
            web.request(REQUEST, json_object)
    assert len(mirror.requests) == 8


def test_a_slow_answer_is_waited_for_aloud_and_asked_for_once(mirror, monkeypatch):
    retime(monkeypatch, connect=0.3, reply=60, silent_wait=0.1)
    mirror.route(HOST, "/answer", lambda asked: ANSWER)
    mirror.fail(faults.slow(0.5))
    said = set()
    assert Web(progress=lambda step, *_: said.add(step)).request(REQUEST, json_object) == ANSWER
    assert said == {f"Waiting for {HOST} (it is slow to answer, and gets up to 60 seconds)"}
    assert len(mirror.requests) == 1


@pytest.mark.parametrize("fault", [faults.HANG, faults.trickle])
def test_a_silent_host_is_asked_once_and_its_sibling_still_gets_a_turn(web, mirror, monkeypatch, fault):
    retime(monkeypatch, connect=30, reply=0.4)
    mirror.route(OTHER_HOST.host, "/answer", lambda asked: ANSWER)
    mirror.fail(fault, HOST)
    for _ in range(2):
        with pytest.raises(UnreachableError, match="did not answer in time"):
            web.request(REQUEST, json_object)
    assert web.request(OTHER_HOST, json_object) == ANSWER
    assert len(mirror.requests) == 2


@pytest.mark.parametrize(
    "ban",
    [
        Response(status=302, headers={"Location": "https://misuse.ncbi.nlm.nih.gov/error/abuse.shtml"}),
        Response("<html>Access to NCBI has been blocked for possible misuse.</html>", 200, "text/html"),
    ],
    ids=["redirect", "page"],
)
def test_a_ban_stops_every_request_at_once(web, mirror, ban):
    web.request(REQUEST, json_object)
    mirror.fail(ban)
    for request in (REQUEST, OTHER_HOST):
        with pytest.raises(UnreachableError, match="blocked this network"):
            web.request(request, json_object)
    assert len(mirror.requests) == 2


def test_one_failing_route_does_not_close_the_host_but_three_in_a_row_do(web, mirror):
    broken = Request(f"https://{HOST}/broken")
    mirror.fail(faults.status(500), "broken")
    for _ in range(3):
        with pytest.raises(ServiceError):
            web.request(broken, json_object)
        assert web.request(REQUEST, json_object) == ANSWER
    for request in (broken, broken, broken, REQUEST):
        with pytest.raises(ServiceError):
            web.request(request, json_object)


def test_offline_asks_nothing(mirror, monkeypatch):
    with pytest.raises(UnreachableError):
        Web(offline=True).request(REQUEST, json_object)
    monkeypatch.setenv("DECKBUILDER_OFFLINE", "1")
    with pytest.raises(UnreachableError):
        Web().request(REQUEST, json_object)
    assert not mirror.requests


@pytest.mark.parametrize(
    "location", ["/answer", "answer", f"https://{HOST}/answer", f"MIRROR/{HOST}/answer", f"/{HOST}/answer"]
)
def test_redirects_stay_on_the_mirror(web, mirror, location):
    moved = Response(status=301, headers={"Location": location.replace("MIRROR", mirror.url)})
    mirror.route(HOST, "/old", lambda asked: moved)
    assert web.request(Request(f"https://{HOST}/old"), json_object) == ANSWER


def test_the_key_does_not_follow_a_redirect_to_another_host(web, mirror):
    mirror.route("old.example.org", "/", lambda _: Response(status=307, headers={"Location": REQUEST.url}))
    request = Request("https://old.example.org/", headers={"api-key": "k"}, form={"api_key": "k", "id": "1"})
    web.request(request, json_object)
    assert mirror.requests[1].params == {"id": ["1"]}
    assert "api-key" not in mirror.requests[1].headers


def test_a_reply_past_the_size_limit_is_refused(web, monkeypatch):
    monkeypatch.setattr("deckbuilder.services.transport._MOST_BYTES", 10)
    with pytest.raises(ServiceError, match="larger than"):
        web.request(REQUEST, json_object)


def test_a_compressed_reply_is_read_and_a_damaged_one_is_asked_for_again(web, mirror):
    packed = Response(gzip.compress(json.dumps(ANSWER).encode()), headers={"Content-Encoding": "gzip"})
    mirror.fail(replace(packed, body=b"not gzip"), times=1)
    mirror.fail(packed)
    assert (web.request(REQUEST, json_object), len(mirror.requests)) == (ANSWER, 2)


def test_requests_are_paced(web, mirror, monkeypatch):
    retime(monkeypatch, pace=1)
    start = time.monotonic()
    for _ in range(4):
        web.request(replace(REQUEST, interval=0.1), json_object)
    assert mirror.requests[-1].time - start >= 0.3


def test_a_proxy_and_its_password_are_used(web, mirror, monkeypatch):
    # The stand-in is its own proxy here: a proxied request names the whole address.
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", mirror.url.replace("//", "//pupil:secret@"))
    assert web.request(REQUEST, json_object) == ANSWER
    assert mirror.requests[0].target == f"{mirror.url}/{HOST}/answer"
    assert mirror.requests[0].headers["proxy-authorization"].startswith("Basic ")


def test_a_mirror_that_is_no_address_gets_a_message(mirror, monkeypatch):
    monkeypatch.setenv("DECKBUILDER_MIRROR", "mirror")
    with pytest.raises(DeckbuilderError, match="should start with http"):
        Web().request(REQUEST, json_object)


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b"\xff" * 9, lambda b: b"{}"])
def test_a_damaged_cache_entry_is_a_miss(tmp_path, damage):
    cache = Cache(tmp_path)
    cache.put("kind", "clé", b"one\ntwo")
    assert cache.get("kind", "clé").content == b"one\ntwo"
    (entry,) = (tmp_path / "kind").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.get("kind", "clé") is None
