"""Any file gives rows or our own error, and an oversized one does so within bounded memory."""

import select
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckbuilder.core import limits
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.checks import is_real_date
from deckbuilder.lists.shape import COLUMNS
from tests.lists import samples
from tests.lists.samples import GRID, ods_cell, ods_of_rows, ods_row, read, xlsx_of_rows, zipped

CAPPED = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400_000_000,) * 2)
from deckbuilder.lists.reading import read_list
from deckbuilder.core.errors import DeckbuilderError
for line in sys.stdin:
    try:
        found = read_list(pathlib.Path(line.strip()))
        print([row.number for row in found.rows], [*map(str, found.problems)], flush=True)
    except DeckbuilderError as error:
        print(repr(str(error)), flush=True)
"""


def cell_at(reference, number):
    return f'<row r="{number}"><c r="{reference}{number}" t="str"><v>Zea mays</v></c></row>'


OVERSIZED = {
    "bytes": (lambda: b"a" * (limits.LIST_BYTES + 1), "limit of 20 MB"),
    "rows": (lambda: b"a\n" * 9_000_000, "limit of 20,000 rows"),
    "columns": (lambda: b"a," * 9_000_000, "limit of 300 columns"),
    "quoted columns": (lambda: b'"\n",' * 4_000_000, "limit of 300 columns"),
    "one cell": (lambda: b"species,fact\nZea mays," + b"ab " * 6_000_000, "limit of 2,000 characters"),
    "one line": (lambda: b"\xe9a " * 6_000_000, "limit of 2,000 characters"),
    "cells": (lambda: (b"ab," * 200 + b"\n") * 20_000, "limit of 1,000,000 cells"),
    "repeated text": (lambda: ods_of_rows(ods_row(ods_cell("ab " * 600), 19_000)), "20 MB of text"),
    "zip bomb": (lambda: zipped({"content.xml": b" " * 101_000_000}), "limit of 100 MB"),
    "zipped text": (lambda: zipped({"a.csv": b"a" * 90_000_000}), "20 MB of text"),
    "far corner": (lambda: xlsx_of_rows(cell_at("A", 1) + cell_at("XFD", 1048576)), "limit of 300 columns"),
    "far row": (lambda: xlsx_of_rows(cell_at("A", 1) + cell_at("A", 999999999)), "[1, 999999999]"),
    "nesting": (lambda: xlsx_of_rows("<a>" * 9_000_000), "limit of 1,000,000 cells"),
    "entities": (
        lambda: zipped({"content.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}),
        "lists no species",
    ),
    "repeated rows": (lambda: ods_of_rows(ods_row(ods_cell("a"), 10**9)), "limit of 20,000 rows"),
    "repeated cells": (lambda: ods_of_rows(ods_row(ods_cell("a", 10**9))), "limit of 300 columns"),
    "repeated blanks": (
        lambda: ods_of_rows(ods_row(ods_cell("", 16384), 10**6) + ods_row(ods_cell("a"))),
        "[1000001]",
    ),
}


@pytest.fixture(scope="module")
def capped_reader():
    """A process with little memory, which answers each path with one line."""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", CAPPED], stdin=pipe, stdout=pipe, text=True) as reader:
        yield reader
        reader.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize("case", OVERSIZED)
def test_an_oversized_file_is_answered_under_a_memory_cap(capped_reader, tmp_path, case):
    build, answer = OVERSIZED[case]
    print(samples.saved(tmp_path, build()), file=capped_reader.stdin, flush=True)
    assert select.select([capped_reader.stdout], [], [], 120)[0], "no answer"
    assert answer in capped_reader.stdout.readline()


def test_the_longest_list_is_read_and_one_more_row_is_not(tmp_path):
    longest = "species\n" + "Zea mays\n" * limits.LIST_ROWS
    assert len(read(tmp_path, longest).rows) == limits.LIST_ROWS
    with pytest.raises(DeckbuilderError, match="20,000 rows"):
        read(tmp_path, longest + "Mus musculus\n")


def check_any(folder, content):
    with suppress(DeckbuilderError):
        found = read(folder, content)
        assert found.rows or found.problems
        for row in found.rows:
            assert row.species or row.title
            assert row.first_publication is None or is_real_date(row.first_publication)
            assert row.genome_size_bp is None or 1 <= row.genome_size_bp <= 10**15
            assert row.generation in (None, 1, 2, 3)
        # Nothing that was read can fail to be written out.
        repr(found).encode()


PIECES = [
    *",;\t|\"\n\r#'-./: eE²٣\0\ufeff",
    *(
        "0",
        "1",
        "13",
        "053",
        "2004",
        "38330",
        "Feb",
        "Gb",
        "bp",
        "sep=",
        "Zea mays",
        "event",
        "10.1038/",
        "n/a",
    ),
]
scraps = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=8)


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"PK\x03\x04", b"species,fact\n"]), st.binary())
def test_any_bytes(tmp_path, start, rest):
    check_any(tmp_path, start + rest)


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, *COLUMNS]), max_size=30))
def test_any_text(tmp_path, pieces):
    check_any(tmp_path, "".join(pieces))


@settings(max_examples=200)
@given(st.lists(scraps, min_size=len(COLUMNS), max_size=len(COLUMNS)))
def test_any_cells(tmp_path, cells):
    row = ",".join('"' + cell.replace('"', '""') + '"' for cell in cells)
    check_any(tmp_path, ",".join(COLUMNS) + "\n" + row)


WORKBOOKS = [samples.xlsx(GRID), samples.ods(GRID)]


@settings(max_examples=200)
@given(st.sampled_from(WORKBOOKS), st.booleans(), st.randoms(use_true_random=False), scraps)
def test_any_damage_to_a_workbook(tmp_path, workbook, within_a_part, random, scrap):
    def damaged(content):
        at = random.randrange(len(content))
        return content[:at] + scrap.encode() + content[at + random.choice([0, 1, len(scrap)]) :]

    parts = samples.parts_of(workbook)
    name = random.choice([name for name in parts if "theme" not in name and "docProps" not in name])
    check_any(tmp_path, zipped(parts | {name: damaged(parts[name])}) if within_a_part else damaged(workbook))
