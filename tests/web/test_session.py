"""Hosting a class from the page, quitting, and checking the connection."""

import socket
from ipaddress import IPv4Address

import pytest
import requests

from deckbuilder.core.messages import page_phrases
from deckbuilder.hosting import addresses
from tests.playroom.playing import expect
from tests.standin import faults
from tests.web.site import SIX, ShelfSite, save

START = {"deck": "_this-folder", "address": "127.0.0.1"}


@pytest.fixture
def shelf(site, monkeypatch):
    monkeypatch.setattr("deckbuilder.web.session.CLASS_PORT", 0)
    shelf = ShelfSite(site.folder)
    yield shelf
    shelf.session.stop_class()


def test_pupils_reach_the_game_and_never_the_editor_until_the_class_stops(shelf):
    running = shelf.post("/api/class/start", **START)["running"]
    address = running["address"]
    assert requests.post(address + "api/join", json={"code": running["code"], "name": "Ana"}).ok
    for path in ("api/shelf", "api/deck", "decks/_this-folder/api/deck"):
        assert requests.get(address + path).status_code == 404
    assert requests.post(address + "api/quit", json={}).status_code == 404
    assert "already running" in shelf.post("/api/class/start", 422, **START)["error"]

    assert shelf.post("/api/class/stop")["running"] is None
    with pytest.raises(requests.ConnectionError):
        requests.get(address)
    assert shelf.post("/api/class/start", **START)["running"]["code"] == running["code"]


@pytest.mark.parametrize("path", ["/api/quit", "/api/class/stop", "/api/class/start", "/api/doctor"])
def test_another_site_cannot_press_these_buttons(shelf, path):
    assert shelf.client.post(path, json=START, headers={"Origin": "http://example.org"}).status_code == 403
    assert shelf.client.post(path, data="{}", content_type="text/plain").status_code == 415
    assert not shelf.session.quitting.is_set()


def test_a_busy_port_is_replaced(shelf, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        monkeypatch.setattr("deckbuilder.web.session.CLASS_PORT", other_program.getsockname()[1])
        assert requests.get(shelf.post("/api/class/start", **START)["running"]["address"]).ok


def test_only_an_offered_address_is_listened_on(shelf):
    refused = shelf.post("/api/class/start", 422, **START | {"address": "127.0.0.2"})
    assert "no longer connected" in refused["error"] and shelf.session.lesson is None


def test_the_board_refuses_in_the_decks_language(shelf):
    (shelf.folder / "deck.toml").write_text('language = "de"')
    address, _, secret = shelf.post("/api/class/start", **START)["running"]["board"].partition("teacher#")
    headers = {"Authorization": f"Bearer {secret}"}
    refused = requests.post(address + "api/class/start", json={"table_size": 2}, headers=headers)
    assert refused.json()["error"] == page_phrases("de")["class.nobody_joined"]


def test_one_button_opens_the_board_and_quit_asks_before_it_stops_the_class(shelf, visit, monkeypatch):
    wifi = addresses.Interface("Wi-Fi", IPv4Address("127.0.0.1"))
    page = visit(shelf, "decks/_this-folder/#class")
    expect(page.get_by_text("not on a network")).to_be_visible()
    with monkeypatch.context() as patch:
        offered = [wifi._replace(address=IPv4Address("127.0.0.2")), wifi]
        patch.setattr("deckbuilder.web.session.offered_interfaces", lambda: offered)
        page.reload()
        expect(page.get_by_text("other devices on this network will be able to connect")).to_be_visible()
        page.get_by_label("Network").select_option("127.0.0.1")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Start the class").click()
    expect(opened.value.get_by_text("Waiting for the first pupil")).to_be_visible()

    page.locator("#quit").click()
    page.get_by_role("button", name="Keep it going").click()
    assert not shelf.session.quitting.is_set()
    page.locator("#quit").click()
    page.locator("#question").get_by_role("button", name="Quit").click()
    expect(page.get_by_role("heading", name="deckbuilder has stopped")).to_be_visible()
    expect(page.get_by_role("navigation")).to_be_hidden()
    assert shelf.session.quitting.is_set()


def test_the_check_asks_nothing_for_a_deck_that_is_offline(ncbi, shelf):
    (shelf.folder / "deck.toml").write_text("offline = true")
    ncbi.requests.clear()
    for prefix in ("", "/decks/_this-folder"):
        verdicts = {each["name"]: each["works"] for each in shelf.post(f"{prefix}/api/doctor")["findings"]}
        assert (verdicts["Catalogue"], verdicts["PubMed"], ncbi.requests) == (True, None, [])


def test_the_check_is_offered_only_where_a_service_failed(ncbi, shelf):
    assert not shelf.get("/decks/_this-folder/api/deck")["service_fault"]
    assert not shelf.drop("a.csv", "species\n", "Empty", 422)["service_fault"]
    ncbi.fail(faults.PORTAL)
    assert shelf.drop("a.csv", "species\nLynx nebulosus\n", "None", 422)["service_fault"]


def test_a_failed_fetch_leads_to_what_doctor_says(ncbi, shelf, visit):
    ncbi.fail(faults.PORTAL)
    page = visit(shelf, "decks/_this-folder/")
    expect(page.get_by_role("button", name="Add a species")).to_be_visible()
    save(shelf.folder / "sources/species.csv", SIX + "Lynx nebulosus,\n")
    page.get_by_role("button", name="Check the connection").click()
    expect(page.get_by_role("row", name="NCBI Taxonomy")).to_contain_text("may want you to sign in")
    expect(page.locator(".doctor")).not_to_contain_text("deckbuilder doctor")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save a report").click()
    assert "== PubMed ==" in saved.value.path().read_text("utf-8")


def test_the_shelf_offers_the_check_when_no_deck_could_be_made(ncbi, folder, visit):
    ncbi.fail(faults.PORTAL)
    page = visit(ShelfSite(folder))
    rare = {"name": "rare.csv", "mimeType": "text/csv", "buffer": b"species\nLynx nebulosus\n"}
    page.locator("input[type=file]").set_input_files(rare)
    page.locator("#question input").press("Enter")
    page.get_by_role("button", name="Check the connection").click()
    expect(page.get_by_role("row", name="PubMed")).to_contain_text("Does not work")
