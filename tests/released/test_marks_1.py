"""A class's stored marks and identifying cells, with a workbook that was edited and not yet read."""

import shutil
from pathlib import Path

from deckbuilder.core.settings import Settings
from deckbuilder.review.job import review_lists
from tests.review.test_marks import marks


def test_the_marks_stay_with_their_students(tmp_path):
    shutil.copytree(Path(__file__).with_name("marks-1"), tmp_path, dirs_exist_ok=True)
    workbook = review_lists(Settings(tmp_path, offline=True), ["sources/answers.csv"]).workbook.read_bytes()
    assert marks(workbook, ("Student number", "Mark", "Your comment")) == [
        ("0088421", 1.5, None),
        ("0088422", 1, "Count each pair once."),
    ]
