import re
from pathlib import Path

import pytest

import deckbuilder
from deckbuilder.core import bundled, messages
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import english_detail, joined, message, page_phrases, translated

ENGLISH = """
rows = "{path} has {count:,} rows."
rows_one = "{path} has one row."
retry = "Press Fetch again. {reason}"
retry_terminal = "Run fetch again. {reason}"
"""


@pytest.fixture
def phrases(tmp_path, monkeypatch):
    for name, text in {
        "en/page/trial.toml": ENGLISH,
        "en/page/common.toml": 'thousands = ","\ndecimal = "."',
        "it/page/trial.toml": 'rows = "{path} ha {count:,} righe."\nrows_one = "{path} ha una riga."',
        "it/page/common.toml": 'thousands = "."\ndecimal = ","',
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.setattr(bundled, "LANGUAGES", tmp_path)
    messages._phrases.cache_clear()
    yield
    messages._phrases.cache_clear()


def test_a_message_is_english_until_it_is_translated(phrases):
    rows = message("trial.rows", path="1,5 {x}.csv", count=1200)
    assert rows == "1,5 {x}.csv has 1,200 rows."
    assert translated({"said": [rows, "typed"]}, "it") == {"said": ["1,5 {x}.csv ha 1.200 righe.", "typed"]}
    assert translated(message("trial.rows", path="a", count=1), "it") == "a ha una riga."


def test_only_the_terminal_is_told_of_commands(phrases):
    retry = message("trial.retry", reason=DeckbuilderError(message("trial.rows", path="a", count=2)))
    assert retry == "Run fetch again. a has 2 rows."
    assert translated(retry, "it") == "Press Fetch again. a ha 2 righe."


def test_an_error_and_its_problems_are_translated_whole(phrases):
    row = message("trial.rows", path="a", count=1)
    assert translated(str(DeckbuilderError(row, [joined([row, "", row])])), "it") == (
        "a ha una riga.\n  - a ha una riga. a ha una riga."
    )


def test_every_key_in_the_source_has_an_english_phrase():
    key = re.compile(r'\b(?:message|phrase)\(\s*"(\w+\.\w+)"')
    files = [
        path
        for path in Path(deckbuilder.__file__).parent.rglob("*")
        if path.suffix in (".py", ".js", ".html")
    ]
    used = {found for path in files for found in key.findall(path.read_text("utf-8"))}
    assert used - page_phrases("en").keys() == set()


def test_a_library_s_english_is_left_out_of_other_languages(phrases):
    text = joined([message("trial.rows", path="a", count=1), english_detail("(Bad sector)")])
    assert text == translated(text, "en") == "a has one row. (Bad sector)"
    assert translated(text, "it") == "a ha una riga."
