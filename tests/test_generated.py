from tests.generated import generated_files


def test_the_generated_files_follow_what_they_are_made_from():
    stale = [path.name for path, text in generated_files().items() if path.read_text("utf-8") != text]
    assert stale == [], "Run: python -m tests.generated"
