"""Photographs, through a loopback stand-in for Wikidata and Commons."""

import json

import pytest

from deckbuilder.authoring.fetching.photos import add_photos
from deckbuilder.deck.cards import Picture, TextCard
from deckbuilder.pictures.importing import load_picture
from deckbuilder.services.web import Web
from deckbuilder.services.wikimedia import parse_photos
from tests.standin import faults
from tests.standin.fixtures import retime
from tests.standin.wikimedia import Wikimedia, page
from tests.support import SHARED, needs_shared, species


@pytest.fixture
def commons(mirror):
    stand_in = Wikimedia(mirror)
    stand_in.files[1] = [page("File:Été (1) & co.jpg")]
    return stand_in


def fetch(folder, *cards, contact=None, earlier=(), **options):
    with Web(**options) as web:
        return add_photos(cards or [species("fox", tax_id=1)], web, folder, contact, earlier=earlier)


def usable_photo(page):
    return parse_photos({"query": {"pages": {"1": page}}}, [page["title"]]).get(page["title"])


def test_a_photograph_comes_with_its_author_and_licence(commons, tmp_path):
    (card,), notices = fetch(tmp_path, contact="me@school.example")
    assert (
        card.picture.credit_line == "Ann & Bo, CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/"
    )
    assert card.picture.url == "https://commons.wikimedia.org/wiki/File:%C3%89t%C3%A9_(1)_%26_co.jpg"
    assert load_picture(tmp_path, card.picture).width == 96
    assert notices == []
    assert all("(me@school.example)" in asked.headers["user-agent"] for asked in commons.server.requests)


def test_questions_are_batched_and_only_new_species_are_asked_about(commons, tmp_path):
    commons.files = {number: [page(f"File:{'Ж' * 40}{number}.jpg")] for number in range(1, 62)}
    cards = [species(f"s{number}", tax_id=number) for number in range(1, 62)]
    first, _ = fetch(tmp_path, *cards[:60])
    assert len(commons.server.requests) == 2 * 3 + 2 + 60
    assert max(len(asked.target) for asked in commons.server.requests) < 8000
    commons.server.requests.clear()
    assert fetch(tmp_path, *cards[:60]) == fetch(tmp_path, *cards[:60], offline=True) == (first, [])
    assert commons.server.requests == []
    fetch(tmp_path, *cards)
    assert len(commons.server.requests) == 4


def test_own_pictures_and_text_cards_are_left_alone(commons, tmp_path):
    cards = (species("fox", tax_id=1, picture=Picture("mine.jpg")), TextCard("cut", "event", "Cut"))
    assert fetch(tmp_path, *cards) == (cards, [])
    assert commons.server.requests == []


def test_species_without_a_free_photograph_keep_pictograms(commons, tmp_path):
    commons.files[2] = [page("File:B.jpg", "CC BY-NC 4.0")]
    cards, (notice,) = fetch(tmp_path, species("a", tax_id=1), species("b", tax_id=2), species("c"))
    assert [bool(card.picture) for card in cards] == [True, False, False]
    assert "2 cards (Exemplum b, Exemplum c)" in notice


def test_a_landscape_is_preferred_and_a_renamed_file_is_followed(commons, tmp_path):
    commons.files[1] = [page("File:A.jpg", height=4000), page("File:New.jpg")]
    commons.moved = {"File:Old.jpg": "File:New.jpg"}
    assert fetch(tmp_path)[0][0].picture.url.endswith("File:New.jpg")


@pytest.mark.parametrize(
    "unusable",
    [
        *(page(licence=name) for name in ("CC BY-NC-SA 3.0", "CC BY-ND 2.0", "CC BY 2.0 NC", "GFDL 1.2", "")),
        *(page(more={"NonFree": value}) for value in ("true", True, 1)),
        page(artist=""),
        page(mime="image/svg+xml"),
        page(thumburl="https://upload.wikimedia.org.example/a.jpg"),
        page(thumburl="https://upload.wikimedia.org@files.example/a.jpg"),
        page(thumburl="http://upload.wikimedia.org/a.jpg"),
        {"title": "File:Gone.jpg", "missing": ""},
    ],
)
def test_unusable_files_are_passed_over(unusable):
    assert usable_photo(unusable) is None


@pytest.mark.parametrize("licence", ["CC0", "Public domain", "CC BY 2.5", "CC BY-SA 3.0 de", "CC-BY-SA-3.0"])
def test_open_licences_are_taken(licence):
    assert usable_photo(page(licence=licence)).licence == licence


def test_the_attribution_that_an_author_asks_for_is_given_whole():
    asked = "© Ann Example, Institute of Examples, " + "www.example.org/wildlife, " * 4 + "Wikimedia Commons"
    assert usable_photo(page(artist="User:Ann", more={"Attribution": asked})).author == asked


def test_an_author_is_plain_text():
    artist = 'Unknown<span style="display: none;"><span>x</span>Unknown</span><br>\n<b>artist</b> <![ \x1b'
    assert usable_photo(page(artist=artist)).author == "Unknown artist <![ \ufffd"


@pytest.mark.parametrize("host", ["wikidata", "commons", "upload"])
@pytest.mark.parametrize(
    "fault",
    [faults.status(503), faults.DROP, faults.PORTAL, faults.half_a_document, faults.error_inside_a_200],
)
def test_faults_pass_or_fall_back_and_are_never_cached(commons, tmp_path, host, fault):
    commons.server.fail(fault, rf"^(www\.)?{host}")
    (card,), (notice,) = fetch(tmp_path)
    assert card.picture is None
    assert "). Fetch again later" in notice
    commons.server.mend()
    commons.server.fail(fault, rf"^(www\.)?{host}", times=1)
    assert fetch(tmp_path)[0][0].picture


def test_an_edit_imports_only_the_photographs_of_new_cards(commons, tmp_path):
    cards = species("fox", tax_id=1), species("fox-2", tax_id=1)
    earlier, _ = fetch(tmp_path, cards[0])
    commons.server.requests.clear()
    with Web(refresh=True) as web:
        assert add_photos(cards[:1], web, tmp_path, earlier=earlier, is_recent=True) == (earlier, [])
        assert commons.server.requests == []
        assert add_photos(cards, web, tmp_path, earlier=earlier, is_recent=True) == fetch(tmp_path, *cards)


def test_an_earlier_photograph_outlives_the_cache_and_the_network(commons, tmp_path, monkeypatch):
    earlier, _ = fetch(tmp_path)
    monkeypatch.setenv("DECKBUILDER_CACHE", str(tmp_path / "empty"))
    assert fetch(tmp_path, earlier=earlier, offline=True) == (earlier, [])


@pytest.mark.parametrize(("width", "asked"), [(961, 960), (960, 500), (501, 500), (400, 330), (120, None)])
def test_a_small_file_comes_as_a_smaller_thumbnail_and_never_as_its_original(commons, tmp_path, width, asked):
    commons.files[1] = [page(width=width)]
    (card,), _ = fetch(tmp_path)
    assert bool(card.picture) == bool(asked)
    assert [each.path for each in commons.server.asked("^upload")] == [f"/thumb/{asked}px-A.jpg"] * bool(
        asked
    )


@pytest.mark.parametrize("email", ["", "me@example.org"])
def test_a_missing_contact_is_mentioned_first_and_waits_are_shown(commons, tmp_path, monkeypatch, email):
    monkeypatch.setenv("NCBI_EMAIL", email)
    retime(monkeypatch, silent_wait=0.1, backoff_factor=0.1)
    commons.server.fail(faults.status(429), "^upload", times=1)
    said = []

    def progress(step, *_):
        said.append((step, len(commons.server.requests)))

    with Web(progress=progress) as web:
        add_photos([species("fox", tax_id=1)], web, tmp_path)
    first, requests_before = said[0]
    assert ("contact in deck.toml" in first, requests_before) == (not email, 0)
    assert any(step.startswith("Waiting for Wikimedia (it is too busy") for step, _ in said)
    assert all(email in asked.headers["user-agent"] for asked in commons.server.requests)


@needs_shared
def test_a_recorded_page_is_read():
    recorded = json.loads((SHARED / "recorded/other/commons_imageinfo_page.json").read_bytes())
    photo = usable_photo(recorded)
    assert (photo.author, photo.licence) == ("Photo by PtrQs", "CC BY-SA 4.0")
    assert photo.page_url == recorded["imageinfo"][0]["descriptionurl"]
