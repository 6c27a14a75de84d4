import codecs
import datetime
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.items import GENOME_SIZE, lettered, own_item
from deckbuilder.lists.editing.changes import (
    ListChangedError,
    add_species,
    can_rewrite,
    csv_copy,
    edit_list,
    fingerprint,
)
from deckbuilder.lists.editing.draft import Draft
from deckbuilder.lists.editing.edits import AddSpecies, RemoveRow, SetCells
from deckbuilder.lists.editing.writing import cells_of, write_table
from deckbuilder.lists.reading import read_list
from deckbuilder.lists.values.cells import tidy_text
from tests.lists.samples import GRID, ROWS, SHAPE, names, ods, placeless, saved, set_cells, xlsx

SPANISH = (
    "sep=;\r\nMi baraja;;\r\n\r\nAlumno;Especie;Tamaño del genoma\r\n"
    'Iñaki;"Zea mays" ;2.182\r\n"Ana\nMaría";Gallus gallus;1053,3\r\nLuis;Mus musculus;\r\n'
)
texts = st.text(max_size=12) | st.lists(st.sampled_from([*"=+-@'\"#,;\t\n ", "n/a", "_x0041_", "é"])).map(
    "".join
)


def remove_row(path, row, expected=None):
    return edit_list(path, [RemoveRow(row)], expected)


@pytest.fixture(params=["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def encoding(request):
    return request.param


def test_adding_keeps_every_byte(tmp_path, encoding):
    path = saved(tmp_path, SPANISH.encode(encoding))
    assert add_species(path, ["zea_MAYS", "ratón", "Ratón"]) == ("ratón",)
    assert path.read_bytes() == (SPANISH + ";ratón;\r\n").encode(encoding)


def test_removing_keeps_every_other_byte(tmp_path, encoding):
    path = saved(tmp_path, SPANISH.encode(encoding))
    remove_row(path, 4)
    assert path.read_bytes() == SPANISH.replace('Iñaki;"Zea mays" ;2.182\r\n', "").encode(encoding)


def test_setting_a_cell_keeps_every_other_byte(tmp_path, encoding):
    path = saved(tmp_path, SPANISH.encode(encoding))
    set_cells(path, 4, {"genome_size": "2300"}, fingerprint(path))
    assert path.read_bytes() == SPANISH.replace("2.182", "2300").encode(encoding)


def test_a_missing_column_is_added(tmp_path):
    path = saved(tmp_path, "species,notes\nZea mays\nMus musculus,x")
    set_cells(path, 2, {"fact": "Tall, green", "doi": None})
    assert path.read_text() == 'species,notes,fact\nZea mays,,"Tall, green"\nMus musculus,x\n'


@pytest.mark.parametrize(
    ("typed", "size"), [("2.7 Gb", 2_700_000_000), ("4.641", 4_641_000), (12, 12 * 10**6)]
)
@pytest.mark.parametrize("heading", ["Tamaño del genoma", "size (kb)"])
def test_a_size_means_what_was_typed_and_unsettles_no_other_row(tmp_path, heading, typed, size):
    path = saved(tmp_path, SPANISH.replace("Tamaño del genoma", heading))
    before = read_list(path).rows
    set_cells(path, 6, {"genome_size": typed})
    after = read_list(path).rows
    assert (after[:2], after[2].genome_size_bp) == (before[:2], size)


def test_the_cell_that_settles_the_others_is_not_changed_or_removed(tmp_path):
    text = "species;genome_size;first_publication\na;2.182;03/04/2005\nb;12,1;25/12/2004\n"
    path = saved(tmp_path, text)
    for edit in (
        SetCells(3, {"genome_size": "12"}),
        SetCells(3, {"first_publication": "2004"}),
        RemoveRow(3),
    ):
        with pytest.raises(DeckbuilderError, match="alter how its other rows are read"):
            edit_list(path, [edit])
    assert path.read_text() == text


def test_a_figure_that_the_columns_unit_would_round_keeps_its_own(tmp_path):
    shape = replace(SHAPE, items=lettered([GENOME_SIZE, own_item("mass", "Mass", "kg")]))
    path = saved(tmp_path, "species,Mass (lb)\ncat,9\n")
    edit_list(path, [SetCells(2, {"mass": "4.1234"})], shape=shape)
    assert path.read_text() == "species,Mass (lb)\ncat,4.1234 kg\n"


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
def test_a_plain_list_takes_a_correction(tmp_path, name):
    path = saved(tmp_path, "# Mine\n1. Zea mays  # tall\n\nMus musculus Linnaeus, 1758\n", name)
    set_cells(path, 4, {"chromosomes": 21})
    add_species(path, ["Danio rerio"])
    found = read_list(path)
    assert names(found) == ["Zea mays", "Mus musculus Linnaeus, 1758", "Danio rerio"]
    assert ([row.chromosomes for row in found.rows], found.warnings) == ([None, 21, None], ())
    assert path.read_text().startswith("# Mine\nspecies")
    assert "# tall" in path.read_text()


def test_a_plain_list_stays_plain_when_a_name_is_added_or_changed(tmp_path):
    path = saved(tmp_path, "Zea mayz\nMus musculus", "list.txt")
    set_cells(path, 1, {"species": "Zea mays"})
    add_species(path, ["Danio rerio"])
    assert path.read_bytes() == b"Zea mays\nMus musculus\nDanio rerio\n"


@pytest.mark.parametrize("content", [None, "", "species,fact\n", "type,title\nevent,Flood\n"])
def test_the_first_species_of_a_list(tmp_path, content):
    path = tmp_path / "new" / "list.csv" if content is None else saved(tmp_path, content)
    add_species(path, ["Zea mays"])
    assert names(read_list(path))[-1] == "Zea mays"


def test_a_bad_row_can_be_mended_cell_by_cell(tmp_path):
    path = saved(tmp_path, "species,generation,chromosomes\nZea mays,9,many\n")
    set_cells(path, 2, {"generation": "Sanger"})
    set_cells(path, 2, {"chromosomes": ""})
    assert read_list(path).rows[0].generation == 1


def test_naming_a_paper_replaces_an_unconfirmed_one(tmp_path):
    path = saved(tmp_path, "species,first_publication,pmid,doi\nZea mays,2008 (unconfirmed),1,10.1000/x\n")
    set_cells(path, 2, {"pmid": "19965430"})
    assert path.read_text().endswith("Zea mays,,19965430,\n")


def test_text_that_the_code_page_lacks_turns_the_file_into_utf8(tmp_path):
    path = saved(tmp_path, "species,common_name\nZea mays,maíz\nGallus gallus,\n".encode("cp1252"))
    set_cells(path, 3, {"common_name": "курица"})
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    assert [row.common_name for row in read_list(path).rows] == ["maíz", "курица"]


@pytest.mark.parametrize(
    ("row", "cells", "message"),
    [
        (4, {"chromosomes": "many"}, 'row 4: chromosomes "many" is not a count'),
        (4, {"genome_size": "1,053"}, "could be 1053 or 1.053"),
        (4, {"fact": "a" * 2001}, "2,000 characters"),
        (4, {"fakt": "Tall"}, 'Did you mean "fact"'),
        (4, {"species": ""}, "is not a name"),
        (3, {"fact": "The header"}, "holds no card"),
    ],
)
def test_a_refused_change_changes_nothing(tmp_path, row, cells, message):
    path = saved(tmp_path, SPANISH)
    with pytest.raises(DeckbuilderError, match=message):
        set_cells(path, row, cells)
    assert path.read_bytes() == SPANISH.encode()


@pytest.mark.parametrize(
    "change",
    [
        lambda path, seen: remove_row(path, 1, seen),
        lambda path, seen: set_cells(path, 1, {"fact": "Tall"}, seen),
        csv_copy,
    ],
)
def test_a_change_made_on_disk_is_never_overwritten(tmp_path, change):
    path = saved(tmp_path, "Zea mays\n")
    seen = fingerprint(path)
    path.write_text("Mus musculus\n")
    with pytest.raises(ListChangedError):
        change(path, seen)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["Mus musculus\n"]


def test_nor_one_made_while_the_edit_is_worked_out(tmp_path, monkeypatch):
    path = saved(tmp_path, "Zea mays\n")
    with_cells = Draft.with_cells
    monkeypatch.setattr(Draft, "with_cells", lambda *a: path.write_text("Mus musculus\n") and with_cells(*a))
    with pytest.raises(ListChangedError):
        add_species(path, ["Danio rerio"])
    assert path.read_text() == "Mus musculus\n"


@pytest.mark.parametrize("build", [xlsx, ods])
def test_a_workbook_is_not_rewritten_but_can_be_copied(tmp_path, build):
    path = saved(tmp_path, build([["Title"], [], *GRID]), "list.xlsx")
    taken = saved(tmp_path, "mine")
    with pytest.raises(DeckbuilderError, match="CSV copy"):
        add_species(path, ["Danio rerio"])
    copy = csv_copy(path)
    assert (can_rewrite(path), can_rewrite(copy), taken.read_text()) == (False, True, "mine")
    assert placeless(read_list(copy)) == ROWS
    assert [row.number for row in read_list(copy).rows] == [4, 5, 6]


def test_a_copy_keeps_unknown_columns_dates_and_bad_rows_and_runs_nothing(tmp_path):
    grid = [
        ["species", "first_publication", "notes", "coding_genes"],
        ["Homo sapiens", (datetime.date(2001, 2, 1), "mmm-yy"), "@home", "-"],
        ["Zea mays", "03/04/2005", "+1", "n/a"],
        ["Mus musculus", "", "", 22.198],
    ]
    copy = csv_copy(saved(tmp_path, xlsx(grid), "list.xlsx"))
    assert "Homo sapiens,2001 Feb,'@home,-" in copy.read_text("utf-8")
    assert [problem.row_number for problem in read_list(copy).problems] == [3, 4]


@given(texts, st.sampled_from(["list.txt", "list.csv"]))
def test_any_fact_that_is_set_reads_back(tmp_path, fact, name):
    path = saved(tmp_path, "Zea mays\nMus musculus\n", name)
    set_cells(path, 1, {"fact": fact})
    assert [row.fact for row in read_list(path).rows] == [tidy_text(fact) or None, None]


@given(texts, st.sampled_from(["txt", "csv", "tsv", "xlsx"]))
def test_any_fact_that_is_written_reads_back(tmp_path, fact, ending):
    write_table(tmp_path / f"list.{ending}", [{"species": "Zea mays", "fact": fact}])
    assert read_list(tmp_path / f"list.{ending}").rows[0].fact == (tidy_text(fact) or None)


@pytest.mark.parametrize("ending", ["txt", "csv", "tsv", "xlsx"])
def test_rows_can_be_written_to_another_list(tmp_path, ending):
    write_table(tmp_path / f"list.{ending}", [cells_of(row, tmp_path) for row in ROWS])
    assert placeless(read_list(tmp_path / f"list.{ending}")) == ROWS


def test_names_alone_are_written_one_a_line(tmp_path):
    write_table(tmp_path / "list.txt", [{"species": "Zea mays"}, {"species": 9606}])
    assert (tmp_path / "list.txt").read_bytes() == b"Zea mays\n9606\n"


def test_a_header_with_one_known_heading_gains_one_column(tmp_path):
    path = saved(tmp_path, "Latin name;Shelf\nFelis catus;1\n")
    set_cells(path, 2, {"chromosomes": 19})
    assert path.read_text() == "Latin name;Shelf;chromosomes\nFelis catus;1;19\n"


@pytest.mark.parametrize("text", ["Name;Latin name;Notes\nlion;;x\n", "Common name;Notes\nlion;x\n"])
def test_a_rows_only_name_is_not_overwritten(tmp_path, text):
    path = saved(tmp_path, text)
    for typed in ("King Of Beasts", ""):
        set_cells(path, 2, {"common_name": typed})
        (row,) = read_list(path, SHAPE).rows
        assert (row.species, row.common_name, row.author) == ("lion", typed or None, None)


@pytest.mark.parametrize(
    ("header", "typed", "mark", "written"),
    [
        ("species,Genome size (Gb)", "2500", None, "2.5"),
        ("species,genome_size", "1,100 Mb", ".", "1100"),
        ("especie;Tamaño del genoma (Gb)", "2.410 Mb", ",", "2,41"),
        ("especie;Tamaño del genoma", "4.641", ".", "4,6410"),
    ],
)
def test_a_size_is_typed_as_on_the_card_and_written_as_in_the_column(tmp_path, header, typed, mark, written):
    path = saved(tmp_path, f"{header}\ncat\n")
    edit_list(path, [SetCells(2, {"genome_size": typed}, mark)])
    assert path.read_text("utf-8").replace('"', "") == f"{header}\ncat{header[7]}{written}\n"


@pytest.mark.parametrize(
    "edit", [SetCells(4, {"genome_size": "17"}), SetCells(6, {"genome_size": "17", "species": "dog"})]
)
def test_undoing_cells_restores_every_byte(tmp_path, edit):
    path = saved(tmp_path, SPANISH)
    undo = edit_list(path, [edit])
    assert path.read_bytes() != SPANISH.encode()
    edit_list(path, [undo])
    assert path.read_bytes() == SPANISH.encode()


def test_one_cell_is_restored_after_other_changes(tmp_path):
    path = saved(tmp_path, 'species,genes,fact\ncat,"~17,500",\ndog,lots,\n')
    undos = [set_cells(path, row, {"coding_genes": 17600}) for row in (2, 3)]
    set_cells(path, 2, {"fact": "Purrs."})
    edit_list(path, undos)
    assert path.read_text() == 'species,genes,fact\ncat,"~17,500",Purrs.\ndog,lots,\n'


def test_several_edits_are_saved_as_one_or_not_at_all(tmp_path):
    path = saved(tmp_path, "cat\ndog\n")
    with pytest.raises(DeckbuilderError, match="in the list already"):
        edit_list(path, [RemoveRow(1), AddSpecies("Dog")])
    assert path.read_text() == "cat\ndog\n"


def test_a_students_cell_that_cannot_be_read_is_refused_too(tmp_path):
    path = saved(tmp_path, "author,species\nStudent One,cat\n")
    with pytest.raises(DeckbuilderError, match="is not a count"):
        set_cells(path, 2, {"chromosomes": "many"})


def test_a_line_of_several_names_is_changed_through_a_copy(tmp_path):
    path = saved(tmp_path, "cat, dog\nlion\n", "list.txt")
    with pytest.raises(DeckbuilderError, match="several names"):
        edit_list(path, [RemoveRow(1)], shape=SHAPE)
    copy = csv_copy(path, shape=SHAPE)
    assert (can_rewrite(path, SHAPE), can_rewrite(copy, SHAPE)) == (False, True)
    assert names(read_list(copy)) == ["cat", "dog", "lion"]
