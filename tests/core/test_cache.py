from deckbuilder.core.cache import Cache


def test_a_file_is_parsed_again_only_when_an_input_or_the_kind_of_result_changes(tmp_path):
    numbers, reader, calls = tmp_path / "numbers.txt", tmp_path / "reader.py", []

    def parsed(kind=int):
        def parse():
            calls.append(kind)
            return kind(numbers.read_text())

        return Cache(tmp_path / "cache").parsed([numbers, reader], parse, kind), len(calls)

    numbers.write_text("12")
    reader.write_text("first")
    assert parsed() == parsed() == (12, 1)
    numbers.write_text("13")
    assert parsed() == (13, 2)
    reader.write_text("other")
    assert parsed() == (13, 3)
    assert parsed(str) == ("13", 4)
