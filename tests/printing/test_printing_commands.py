import json
import tomllib

import pytest

from deckbuilder.deck.storage import write_deck
from deckbuilder.printing.job import sets_for_class
from tests.printing.reading import bundled_deck, pages
from tests.support import deck_of, pdf_text, species

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}


@pytest.fixture
def starter(tmp_path):
    write_deck(bundled_deck("starter"), tmp_path / "output" / "deck.json")
    return tmp_path / "output" / "deck.pdf"


def test_print_says_what_to_do(run, starter, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    done = run("print")
    assert (done.returncode, done.stderr) == (0, "")
    for advice in ("3 sheets of Letter", "long edge", "100%", "50 mm"):
        assert advice in done.stdout


def test_the_pdf_is_the_same_in_any_locale_with_an_empty_full_damaged_or_blocked_cache(
    run, starter, tmp_path
):
    def printed(cache, *flags, **env):
        done = run("print", *flags, env={"DECKBUILDER_CACHE": str(cache), "LC_ALL": "en_US.UTF-8", **env})
        assert (done.returncode, done.stderr) == (0, "")
        return starter.read_bytes()

    first = printed(cache := tmp_path / "cache", PYTHONHASHSEED="1")
    assert printed(cache, "--paper", "Letter", **ASCII_LOCALE, PYTHONHASHSEED="2") == first
    entries = list(cache.glob("parsed/*"))
    assert len(entries) > 20
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:-9])
    assert printed(cache) == first
    (blocked := tmp_path / "a file").touch()
    assert printed(blocked) == first


def test_the_least_deck_prints_into_another_folder(run, tmp_path):
    chicken = {"id": "c", "type": "species", "scientific_name": "Gallus gallus", "generation": 1}
    chicken |= {"first_publication": {"date": "2004-12-09"}, "genome_size_bp": 1053315467}
    chicken |= {"coding_genes": 18023, "chromosomes": 41}
    event = {"id": "cut", "type": "event", "title": "Funding cut", "text": "Miss a turn."}
    (tmp_path / "least.json").write_text(json.dumps({"format": 1, "cards": [chicken, event]}))
    done = run("print", "least.json", "--out", "año 1", "--language", "fr", env=ASCII_LOCALE)
    assert (done.returncode, done.stderr) == (0, "")
    text = pdf_text((tmp_path / "año 1" / "deck.pdf").read_bytes())
    assert all(words in text for words in ("Gallus gallus", "déc. 2004", "1 053 Mb", "Miss a turn."))


def test_trouble_is_reported_by_card_and_the_rest_still_prints(run, tmp_path):
    write_deck(deck_of(species("wordy", fact="On and on. " * 40), species("fine")), tmp_path / "d.json")
    done = run("print", "d.json")
    assert done.returncode == 0
    assert "(wordy): the fact does not fit" in done.stderr
    assert "fine" not in done.stderr


def test_a_class_set(run, starter):
    done = run("print", "--pupils", 30, "--group-size", 5, "--paper", "a4")
    assert "162 cards in 6 decks, for groups of 5," in done.stdout
    assert len(pages(starter.read_bytes())) == 36
    assert [sets_for_class(pupils, 5) for pupils in (1, 5, 6, 31)] == [1, 1, 2, 7]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--layout", "poster"], 2, "poster"),
        (["--group-size", "4"], 2, "--pupils"),
        (["--card-size", "200x290", "--paper", "a4"], 1, "does not fit"),
        (["--language", "xx"], 1, "ca, de, en, "),
    ],
)
def test_a_refusal_leaves_the_earlier_pdf(run, starter, arguments, status, message):
    starter.write_bytes(b"earlier")
    done = run("print", *arguments)
    assert done.returncode == status
    assert message in done.stderr
    assert starter.read_bytes() == b"earlier"


def test_calibration_is_remembered_beside_the_teachers_settings(run, tmp_path, starter):
    (tmp_path / "deck.toml").write_text('# Mine\ntitle = "Ours"\n')
    assert run("calibrate", "--right", "1.5", "--down", "-0.5").returncode == 0
    saved = (tmp_path / "deck.toml").read_text()
    assert saved.startswith("# Mine")
    assert tomllib.loads(saved) == {"title": "Ours", "offset_x_mm": 1.5, "offset_y_mm": -0.5}
    assert len(pages((tmp_path / "output" / "calibration.pdf").read_bytes())) == 2
    assert "moved 1.5 mm right and -0.5 mm down" in run("print").stdout


def test_a_copied_template_prints_as_the_original_and_is_never_overwritten(run, starter):
    run("print")
    original = starter.read_bytes()
    assert run("template").returncode == 0
    assert run("print", "--template", "mine").returncode == 0
    assert starter.read_bytes() == original
    assert "already exists" in run("template", "low-ink").stderr
