import errno
import os
import time
from types import SimpleNamespace

import pytest

from deckbuilder.core import documents, files
from deckbuilder.core.errors import DeckbuilderError


@pytest.fixture
def earlier(tmp_path):
    path = tmp_path / "deck.pdf"
    path.write_bytes(b"earlier")
    yield path
    assert path.read_bytes() == b"earlier"
    assert list(tmp_path.iterdir()) == [path]


def test_an_interrupted_write_leaves_the_earlier_file(earlier):
    with pytest.raises(KeyboardInterrupt), files.replacing(earlier) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt


def test_a_full_disk_is_named(earlier):
    with pytest.raises(DeckbuilderError, match="disk is full"), files.replacing(earlier):
        raise OSError(errno.ENOSPC, "No space left on device")


def test_a_file_held_open_by_a_viewer_is_named(earlier, monkeypatch):
    def refuse_as_windows_does(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", refuse_as_windows_does)
    monkeypatch.setattr(files, "time", SimpleNamespace(time=time.time, sleep=lambda _: None))
    with pytest.raises(DeckbuilderError, match=r"deck\.pdf: it is open in another program"):
        files.write_bytes(earlier, b"later")


def test_a_file_that_antivirus_holds_for_a_moment_is_still_written(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 3, os.replace

    def refuse_at_first(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse_at_first)
    files.write_bytes(tmp_path / "deck.pdf", b"later")
    assert not refusals and [path.read_bytes() for path in tmp_path.iterdir()] == [b"later"]


def test_a_file_in_place_of_the_folder_is_named(earlier):
    with pytest.raises(DeckbuilderError, match="a file stands where its folder should be"):
        files.write_bytes(earlier / "deck.json", b"later")


def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "shared").mkdir()
    (real := tmp_path / "shared" / "settings.toml").write_text("old")
    try:
        (link := tmp_path / "deck.toml").symlink_to("shared/settings.toml")
    except OSError:
        pytest.skip("this account may not make links")
    files.write_text(link, "new")
    assert link.is_symlink() and real.read_text() == "new"


def test_only_a_file_is_replaced(tmp_path):
    with pytest.raises(DeckbuilderError, match="a folder or a device"):
        files.write_bytes(tmp_path, b"")


def test_abandoned_drafts_are_cleared_and_those_in_use_are_not(tmp_path):
    (abandoned := tmp_path / ".999999999-0123456789ab.part").touch()
    os.utime(abandoned, (0, 0))
    with files.replacing(tmp_path / "deck.pdf"), files.staging(tmp_path):
        assert [path.name.split("-")[0] for path in tmp_path.iterdir()] == [f".{os.getpid()}"] * 2
    assert [path.name for path in tmp_path.iterdir()] == ["deck.pdf"]


def test_a_staging_folder_is_as_open_as_any_other(tmp_path):
    (tmp_path / "plain").mkdir()
    with files.staging(tmp_path) as staging:
        assert staging.stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_a_file_over_its_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b" " * 1_000_001)
    with pytest.raises(DeckbuilderError, match="limit of 1 MB"):
        files.read_bytes(tmp_path / "big", 1_000_000)


def test_a_link_cannot_lead_out_of_the_folder(tmp_path):
    folder = tmp_path / "deck"
    folder.mkdir()
    (tmp_path / "private.png").write_bytes(b"")
    try:
        (folder / "link.png").symlink_to(tmp_path / "private.png")
    except OSError:
        pytest.skip("this account may not make links")
    with pytest.raises(DeckbuilderError, match="not inside"):
        files.inside(folder, "link.png")
    assert files.inside(folder, "pictures\\a.png") == folder / "pictures" / "a.png"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 40 + "]" * 40, "nested more than 32"),
        ("[" * 200_000, "nested more than 32"),
        ('{"a": NaN}', "not a number"),
        ('{"a": 1e999}', "not a number"),
        ('{"a": "\\ud800"}', "half a character"),
        ('{"a": ' + "9" * 5000 + "}", "not valid JSON"),
        ('{\n"a": 1 "b"}', "line 2"),
        ("[" + "0," * 20_000 + "0]", "limit of 20,000 entries"),
        ("[" + "{}," * 1_500_000 + "{}]", "limit of 3,000,000 values"),
    ],
    ids=range(9),
)
def test_unusable_json_is_refused(tmp_path, text, message):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(DeckbuilderError, match=message):
        documents.read_json(tmp_path / "a.json", 5_000_000)
