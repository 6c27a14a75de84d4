"""The history holds every version of what was typed, and gives it back."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import deckbuilder
from deckbuilder.core import files
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.history import log
from deckbuilder.history.recording import record
from deckbuilder.history.restoring import restore
from deckbuilder.web.workshop import Workshop
from tests.web.site import photograph, save

LIST = "sources/species.csv"
PETS = "species,picture,my notes\ncat,cat.jpg,Ask Imogen\ndog,,\n"
KILLED_SAVE = """
import os, deckbuilder
os.fsync = lambda _: os._exit(9)
deckbuilder.build("farm")
"""


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "Año 9"
    save(path / LIST, PETS)
    (path / "sources/cat.jpg").write_bytes(photograph())
    deckbuilder.build(folder=path)
    return path


def latest(folder):
    return log.read_log(folder)[-1].number


def everything_in(folder):
    return b"".join(path.read_bytes() for path in (folder / log.FOLDER).rglob("*") if path.is_file())


def test_a_moved_folder_gets_everything_back_and_the_restore_can_be_taken_back(folder):
    mine = {"deck.toml": 'title = "Pets"\n', "templates/a.toml": "# a", "templates/languages/b.toml": "# b"}
    for name, text in mine.items():
        save(folder / name, text)
    good = record(folder).number
    folder = folder.rename(folder.with_name("Year 10"))
    for name in (*mine, LIST):
        save(folder / name, "spoilt [")
    (folder / "sources/cat.jpg").unlink()
    restore(folder, good, "a test")
    assert {name: (folder / name).read_text() for name in mine} == mine
    assert (folder / LIST).read_text() == PETS and (folder / "sources/cat.jpg").read_bytes() == photograph()
    restore(folder, good + 1, "a test")
    assert (folder / LIST).read_text() == (folder / "deck.toml").read_text() == "spoilt ["


def test_the_command_says_when_what_and_by_what(folder, run):
    save(folder / LIST, PETS.replace("dog,,\n", ""))
    shown = run("history", cwd=folder).stdout
    assert "by another program\n      Changed sources/species.csv.\n        - Removed: dog,," in shown
    assert "by a Python program" in shown and log.read_log(folder)[0].time[:10] in shown
    assert run("history", "--restore", latest(folder) - 1, cwd=folder).returncode == 0
    assert (folder / LIST).read_text() == PETS
    assert "no change 99" in run("history", "--restore", 99, cwd=folder).stderr


def test_a_file_that_no_deck_uses_or_that_lies_elsewhere_is_not_copied(folder, tmp_path):
    save(folder / "sources/raw export.csv", "species,email\ncat,zoe@example.org\n")
    save(tmp_path / "answers.csv", "species,email\ndog,yusuf@example.org\n")
    deckbuilder.build("../answers.csv", folder=folder)
    assert b"@example.org" not in everything_in(folder)


def test_erasing_leaves_no_trace_of_those_files_and_keeps_the_others(folder):
    save(folder / "deck.toml", "# Room 12\n")
    save(folder / LIST, "species\nhorse\n")
    record(folder, "a test", "Imogen's cat was removed.")
    log.erase(folder, keeping=[folder / "deck.toml", folder / "sources/cat.jpg"])
    assert b"Imogen" not in everything_in(folder) and photograph() in everything_in(folder)
    log.erase(folder, keeping=[folder / "deck.toml"])
    assert photograph() not in everything_in(folder) and b"Room 12" in everything_in(folder)
    log.erase(folder)
    assert everything_in(folder) == b""


def test_nothing_is_read_again_when_nothing_has_changed(folder, monkeypatch):
    for path in folder.rglob("*.*"):
        os.utime(path, (1e9, 1e9))
    assert record(folder) is None
    read, read_bytes = set(), files.read_bytes
    monkeypatch.setattr(files, "read_bytes", lambda path, most: read.add(path.name) or read_bytes(path, most))
    assert record(folder) is None and read == {"log.jsonl"}


def test_the_first_version_of_a_deck_without_a_history_holds_its_list(tmp_path):
    save(path := tmp_path / "Year 9.csv", "species,my notes\ncat,Ask Imogen\n")
    deckbuilder.build(path, folder=tmp_path)
    shutil.rmtree(tmp_path / log.FOLDER)
    first = record(tmp_path)
    save(path, "species\ndog\n")
    restore(tmp_path, first.number, "a test")
    assert "Ask Imogen" in path.read_text("utf-8")


def test_a_log_that_cannot_be_read_is_named_and_the_deck_is_still_shown(folder, monkeypatch):
    opened = Path.open

    def refuse_the_log(path, *arguments, **options):
        if path.name == "log.jsonl":
            raise PermissionError(13, "Permission denied")
        return opened(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", refuse_the_log)
    state = Workshop(folder).state
    assert len(state.deck.cards) == 2 and "log.jsonl: Permission denied" in state.faults[0]


def test_half_a_line_in_the_log_loses_nothing(folder):
    before = log.read_log(folder)
    with (folder / ".history/log.jsonl").open("ab") as stream:
        stream.write(b'{"format": 1, "number": 7, "ti')
    save(folder / LIST, "species\nhorse\n")
    entry = record(folder)
    assert log.read_log(folder) == (*before, entry)


@pytest.mark.parametrize("is_list_changed", [False, True], ids=["the deck", "the history"])
def test_a_killed_save_does_not_stall_the_next_fetch(folder, monkeypatch, is_list_changed):
    # Files of this age and no newer leave the killed command nothing to write before it takes a lock.
    for path in folder.rglob("*.*"):
        os.utime(path, (1e9, 1e9))
    deckbuilder.build(folder=folder)
    if is_list_changed:
        save(folder / LIST, PETS + "horse,,\n")
    assert subprocess.run([sys.executable, "-c", KILLED_SAVE], cwd=folder, check=False).returncode == 9
    monkeypatch.setattr("deckbuilder.authoring.build._LOCK_WAIT_SECONDS", 0)
    monkeypatch.setattr("deckbuilder.history.log._LOCK_WAIT_SECONDS", 0)
    assert len(deckbuilder.build(folder=folder).deck.cards) == 2 + is_list_changed


def test_a_colleagues_log_restores_nothing_outside_the_folder(folder, tmp_path):
    version = log.versions_after(log.read_log(folder))[LIST]
    entry = {"format": 1, "number": 9, "time": "2027-01-01T09:00", "by": "x", "said": ""}
    with (folder / ".history/log.jsonl").open("a") as stream:
        print(json.dumps(entry | {"files": {"../outside.csv": version, ".profile": version}}), file=stream)
        print(json.dumps(entry | {"number": 10, "files": {LIST: "../../deck.toml"}}), file=stream)
    restore(folder, 9, "a test")
    assert not (folder / ".profile").exists()
    assert not (tmp_path / "outside.csv").exists() and (folder / LIST).read_text() == PETS


def test_a_missing_copy_changes_nothing(folder):
    good = latest(folder)
    save(folder / LIST, "species\nhorse\n")
    deckbuilder.build(folder=folder)
    log.stored_path(folder, log.read_log(folder)[good - 1].files["output/deck.json"]).unlink()
    with pytest.raises(DeckbuilderError, match="does not exist"):
        restore(folder, good, "a test")
    assert "horse" in (folder / LIST).read_text()


def test_an_earlier_releases_backups_stay_and_can_be_restored(folder, run):
    shutil.rmtree(folder / log.FOLDER)
    deck = json.loads((folder / "output/deck.json").read_bytes())
    del deck["made_with"], deck["fingerprint"]
    old = {
        "output/deck.backup-1.json": json.dumps(deck | {"title": "Last year", "cards": deck["cards"][:1]}),
        "fair.backup-1.csv": "species\nhorse\n",
        "output/export/kept/deck.csv": "mine",
        "output/handouts/worksheet-edited-1.docx": "mine too",
    }
    for name, text in old.items():
        save(folder / name, text)
    shown = run("history", cwd=folder).stdout
    assert "deck.backup-1.json was kept" in shown and "fair.backup-1.csv was kept" in shown
    for number in (1, 2):
        restore(folder, number, "a test")
    assert "valid: 1 card" in run("validate", cwd=folder).stdout
    assert (folder / "fair.csv").read_text() == old["fair.backup-1.csv"]
    assert {name: (folder / name).read_text() for name in old} == old and (folder / LIST).read_text() == PETS


def test_an_entry_keeps_its_phrase_until_it_is_erased(folder):
    save(folder / "deck.toml", "# Room 12\n")
    save(folder / LIST, "species\nhorse\n")
    inner = message("history.deleted", names=[Path("Imogen.jpg"), "b"])
    record(folder, "a test", joined([message("history.line_was", line=inner), "Typed."]))
    said = log.read_log(folder)[-1].said
    assert said == "Was: Deleted Imogen.jpg, b. Typed."
    assert said.values["parts"][0].values["line"].key == "history.deleted"
    log.erase(folder, keeping=[folder / "deck.toml"])
    assert b"Imogen" not in everything_in(folder) and log.read_log(folder)[-1].said == ""


@pytest.mark.parametrize(
    "phrase",
    [{"key": "history.gone", "values": {}}, {"key": "history.restored", "values": {}}, {"key": 1}, [1], 7],
)
def test_a_phrase_that_this_release_lacks_shows_in_english(folder, phrase):
    entry = {"number": 9, "time": "2027-01-01T09:00", "by": "x", "said": "As it was.", "files": {}}
    with (folder / ".history/log.jsonl").open("a") as stream:
        stream.write(json.dumps({"format": 1, **entry, "phrase": phrase}) + "\n")
    assert log.read_log(folder)[-1].said == "As it was."


@pytest.mark.parametrize("first_line", [b"\0\0\0\n", b""], ids=["spoilt", "lost"])
def test_a_damaged_log_is_reported(folder, run, first_line):
    save(folder / LIST, "species\nhorse\n")
    record(folder)
    assert not log.damage_notice(folder)
    path = folder / ".history/log.jsonl"
    path.write_bytes(first_line + path.read_bytes().partition(b"\n")[2])
    shown = run("history", cwd=folder)
    assert "log is damaged" in shown.stderr and "by a Python program" in shown.stdout


def test_help_and_a_folder_without_a_deck_start_no_history(tmp_path, run):
    save(tmp_path / "templates/letter.toml", "# Another program's\n")
    os.utime(tmp_path / "templates/letter.toml", (1e9, 1e9))
    run("validate")
    save(tmp_path / "deck.toml", "# Room 12\n")
    assert run("export", "--help").returncode == 0
    assert not (tmp_path / log.FOLDER).exists()
