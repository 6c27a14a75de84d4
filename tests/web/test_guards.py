import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckbuilder.web import app as application
from deckbuilder.web.guards import MOST_REQUEST_BYTES
from tests.web.site import SIX, Site, save

ADD = "/api/list/add"


def adding_rice(site):
    return {"seen": site.deck()["list"]["fingerprint"], "name": "Oryza sativa"}


def test_only_a_loopback_host_is_answered(site):
    for host in ("127.0.0.1:8642", "localhost:8642", "LOCALHOST"):
        assert site.client.get("/api/deck", headers={"Host": host}).status_code == 200
    for host in (
        "school.test",
        "127.0.0.1.school.test",
        "localhost.school.test:80",
        "localhost@school.test",
        "",
    ):
        for path in ("/", "/api/deck", "/static/js/dom.js", "/deck.pdf"):
            assert site.client.get(path, headers={"Host": host}).status_code in (400, 403)


def test_another_site_can_neither_read_nor_change_anything(site):
    before, change = site.files(), adding_rice(site)
    strangers = [{"Origin": origin} for origin in ("http://school.test", "null", "http://localhost:81", "")]
    for headers in (*strangers, {"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"}):
        assert site.client.post(ADD, json=change, headers=headers).status_code == 403
        assert site.client.get("/deck.pdf", headers=headers).status_code == 403
    assert site.client.post(ADD, data=change).status_code == 415
    assert site.files() == before
    assert site.client.get("/play", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200
    assert site.client.post(ADD, json=change, headers={"Origin": "http://localhost"}).status_code == 200


def test_every_route_refuses_other_sites_and_their_forms(site):
    before = site.files()
    for rule in site.app.url_map.iter_rules():
        path = re.sub(r"<any\((\w+).*?>|<.*?>", lambda found: found[1] or "1", rule.rule)
        method = "POST" if "POST" in rule.methods else "GET"
        for headers in ({"Origin": "http://school.test"}, {"Host": "school.test"}):
            assert site.client.open(path, method=method, headers=headers).status_code == 403, path
        if method == "POST" and not rule.arguments:
            assert site.client.post(path, data="{}", content_type="text/plain").status_code == 415, path
    assert site.files() == before


def test_every_answer_carries_the_policy(site):
    for path in ("/", "/play", "/api/deck", "/missing"):
        policy = site.client.get(path).headers["Content-Security-Policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )


def test_only_the_pages_own_files_are_served(site):
    for name in ("../app.py", "..%2Fapp.py", "..%5Capp.py", "js", str(site.list), "js/dom.js%00"):
        assert site.client.get(f"/static/{name}", follow_redirects=True).status_code == 404
    for path in ("/output/deck.json", "/cards/deck.png", "/fonts/FiraSans-..ttf", "/api/games/..%2Fdeck"):
        site.get(path, 404)
    assert site.client.get("/static/js/dom.js").mimetype == "text/javascript"
    assert site.get("/fonts/FiraSans-Bold.ttf").startswith(b"\0\1\0\0")


def test_the_scripts_never_write_markup_and_name_no_other_server():
    for path in Path(application.__file__).parent.parent.glob("**/static/**/*.*"):
        text = path.read_text("utf-8").replace("http://www.w3.org/2000/svg", "")
        # A credit's link loads nothing until somebody follows it.
        text = re.sub(r'<a href="https://[^"]+" target="_blank" rel="noreferrer">', "", text)
        assert not re.search(r"innerHTML|insertAdjacentHTML|https?://", text), path


def test_a_large_request_is_refused(site):
    assert "Shorten" in site.post(ADD, 413, name="x" * MOST_REQUEST_BYTES)["error"]
    assert "limit of 2,000" in site.set_cells("Human", 422, fact="x" * 2001)["error"]


@pytest.mark.parametrize(
    "content", ["", "[]", "{", "[" * 50_000, '{"seen": NaN}', '{"seen": "", "name": "\\ud800"}'], ids=len
)
def test_what_is_not_a_usable_object_is_refused(site, content):
    assert site.client.post(ADD, data=content, content_type="application/json").status_code == 400


def test_any_request_gets_an_answer_or_a_sentence(tmp_path):
    site = Site.fetched(tmp_path, {"sources/species.csv": SIX})
    game = site.start("person", "person")["id"]
    plain = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=12)
    odd = st.recursive(
        plain, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner)
    )
    seats = [{"who": "person", "name": "Ana"}, {"who": "strong", "name": ""}]
    sound = {
        "/api/games": {
            "seats": seats,
            "game": "timeline",
            "minutes": 5,
            "item": "",
            "seed": 1,
            "lead": "winner",
        },
        f"/api/games/{game}/move": {"step": "0-pass", "move": "genome_size"},
        "/api/list/cells": {"row": 2, "cells": {"fact": "Tall."}},
        "/api/list/remove": {"row": 99},
        "/api/search": {"text": "cat", "ncbi": True},
        "/api/settings": {"paper": "a4", "bleed_mm": "3", "card_size": "62x100"},
        "/api/design": {"school": "#8a1538", "extends": "photo", "logo": ""},
        "/api/build": {"list": "starter"},
    }

    @settings(max_examples=150)
    @given(st.sampled_from(list(sound)), st.data())
    def check(path, data):
        key = data.draw(st.sampled_from(list(sound[path])))
        seen = {"seen": site.workshop.state.source.fingerprint} if "/list/" in path else {}
        body = {**seen, **sound[path], key: data.draw(odd)}
        answer = site.client.post(path, json=body)
        assert answer.status_code == 200 or (answer.status_code < 500 and answer.json["error"])

    check()


def test_only_web_links_reach_the_page(site):
    theirs = json.loads(site.deck_file.read_bytes())
    theirs["cards"][0]["first_publication"]["doi"] = '10.1000/a"><script>'
    for address in ("https://school.test/", "javascript:alert(1)"):
        theirs["cards"][0]["sources"]["coding_genes"]["url"] = address
        save(site.deck_file, json.dumps(theirs))
        links = re.findall(r'"url": "(.*?)"', json.dumps(list(map(site.opened, site.deck()["cards"]))))
        assert links and all(re.fullmatch(r"https://[\w./%-]+", link) for link in links)
    assert "coding_genes.url" in site.deck()["faults"][0]


def test_an_option_cannot_name_a_file(site, tmp_path):
    save(tmp_path / "private.toml", 'format = 1\ndescription = "Private"\n')
    for key in ("template", "language", "list", "out", "cmyk", "photos", "card_size"):
        for value in (str(tmp_path / "private.toml"), "../private.toml"):
            site.post("/api/settings", 422, **{key: value})
    site.post("/api/build", 422, list=str(tmp_path / "private.toml"))
    site.set_cells("Human", 422, picture="../private.png")
    assert not (site.folder / "deck.toml").exists()
