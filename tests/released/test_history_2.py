"""A history whose entries store their phrases. These files and expectations never change."""

import shutil
from pathlib import Path

from tests.web.site import Site


def test_an_entry_with_a_phrase_is_shown_and_restored(tmp_path, run):
    shutil.copytree(Path(__file__).parent / "history-2", tmp_path, dirs_exist_ok=True)
    reply = Site(tmp_path).get("/api/history")
    assert reply["versions"][0]["said"] == "Version 1 was restored." and not reply["damage"]
    assert run("history", "--restore", 2).returncode == 0
    assert "maize" in (tmp_path / "sources/species.csv").read_text("utf-8")
