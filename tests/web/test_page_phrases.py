"""Every whole language has every phrase of the teacher's page."""

import re
import tomllib

import pytest

from deckbuilder.core import bundled
from tests.printing.reading import LANGUAGES


def phrases(code):
    return {
        f"{path.stem}.{name}": phrase
        for path in (bundled.LANGUAGES / code / "page").glob("*.toml")
        for name, phrase in tomllib.loads(path.read_text("utf-8")).items()
        if "_terminal" not in name
    }


def placeholders(code):
    return {key: set(re.findall(r"\{[^}]*\}", phrase)) for key, phrase in phrases(code).items()}


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_has_every_phrase_with_its_placeholders(code):
    assert placeholders(code) == placeholders("en")


def test_american_english_has_only_what_differs():
    assert placeholders("en-us").items() <= placeholders("en").items()
    assert not phrases("en-us").items() & phrases("en").items()


def test_the_page_never_tells_a_teacher_to_type_a_command():
    command = re.compile(r"deckbuilder (fetch|print|host|serve|pick|review|export|search|calibrate|init)\b")
    assert [key for key, phrase in phrases("en").items() if command.search(phrase)] == []
