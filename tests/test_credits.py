"""Credits give the address of each licence, and the package names the licences of its data."""

import re
import tomllib
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from deckbuilder.deck.cards import Picture
from deckbuilder.deck.storage import write_deck
from deckbuilder.languages.language import bundled_languages, load_language
from tests.support import deck_of, species

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    ("licence", "path"),
    [("CC BY 2.5", "by/2.5"), ("CC BY-SA 3.0 de", "by-sa/3.0/de"), ("CC-BY-SA-3.0", "by-sa/3.0")],
)
def test_a_credit_gives_the_address_of_a_creative_commons_licence(licence, path):
    credit = Picture("a.jpg", author="Ann", licence=licence).credit_line
    assert credit == f"Ann, {licence}, https://creativecommons.org/licenses/{path}/"


@pytest.mark.parametrize("licence", ["Public domain", "CC BY", "With the author's permission"])
def test_no_address_is_made_up_for_another_licence_or_an_unknown_version(licence):
    assert Picture("a.jpg", author="Ann", licence=licence).credit_line == f"Ann, {licence}"


@pytest.mark.parametrize("code", bundled_languages())
def test_every_language_gives_the_address_of_openmojis_licence(code):
    language = load_language(code)
    phrases = [*language.phrases("credits").values(), *language.phrases("handouts").values()]
    credits = [phrase for phrase in phrases if "OpenMoji" in phrase]
    assert len(credits) == 4 and all("creativecommons.org/licenses/by-sa/4.0" in each for each in credits)


def test_the_notices_explain_each_licence_that_the_package_declares():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    notices = (ROOT / "NOTICE.md").read_text("utf-8")
    assert "NOTICE.md" in project["license-files"]
    assert set(project["license"].split(" AND ")) == set(re.findall(r"(?m)^\|.*\| `([\w.-]+)`", notices))


def test_the_teachers_pages_credit_the_pictograms():
    text = (ROOT / "deckbuilder" / "web" / "static" / "frame.html").read_text("utf-8")
    assert "OpenMoji" in text and "https://creativecommons.org/licenses/by-sa/4.0/" in text


@pytest.mark.parametrize("name", ["deck.json", "deck.csv", "deck.xlsx", "game.html", "game.zip"])
def test_an_export_gives_a_photographs_author_and_licence_address(run, tmp_path, name):
    photo = Picture("a.jpg", author="Wild Photo", licence="CC BY 2.5", url="https://example.org/a")
    write_deck(deck_of(species("a", picture=photo), species("b")), tmp_path / "output" / "deck.json")
    Image.new("RGB", (600, 400), "green").save(tmp_path / "output" / "a.jpg")
    run("export", "--format", name.partition(".")[2].replace("zip", "scorm"))
    path = tmp_path / "output" / "export" / name
    content = path.read_bytes()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            content = b"".join(map(archive.read, archive.namelist()))
    assert re.search(rb"Wild Photo, CC BY 2.5, (https://)?creativecommons.org/licenses/by/2.5/", content)
