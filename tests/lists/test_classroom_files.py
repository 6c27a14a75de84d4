"""What teachers put in and around a list: notes, footnotes, second tables, Word's bullets and forms."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.lists.reading import read_list
from deckbuilder.lists.values.names import name_forms
from tests.lists.samples import names, ods_cell, ods_of_rows, ods_row, parts_of, read, set_cells, zipped


def sizes(species_list):
    return [row.genome_size_bp for row in species_list.rows]


def stored(workbook):
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("mark", ["¹", "*", "†", "[2]"])
def test_a_footnote_mark_is_no_part_of_a_name_or_figure(tmp_path, mark):
    cells = ("Zea mays", "2182", "34010", "2009", "Tall")
    text = "species,genome_size,genes,first_publication,fact\n" + ",".join(cell + mark for cell in cells)
    (row,) = read(tmp_path, text).rows
    assert (row.species, row.genome_size_bp, row.coding_genes) == ("Zea mays", 2_182_000_000, 34010)
    assert (row.first_publication, row.fact) == ("2009", "Tall" + mark)


def test_superscript_in_xlsx_is_a_power_or_a_footnote(tmp_path):
    workbook, above = Workbook(), InlineFont(vertAlign="superscript")
    size = CellRichText("2.1 × 10", TextBlock(above, "9"), " bp")
    workbook.active.append(["species", "genome_size", "genes"])
    workbook.active.append(["Zea mays", size, CellRichText("3400", TextBlock(above, "1"))])
    (row,) = read(tmp_path, stored(workbook)).rows
    assert (row.genome_size_bp, row.coding_genes) == (2_100_000_000, 3400)


def test_superscript_in_ods_is_a_footnote(tmp_path):
    rows = ods_row(ods_cell("species") + ods_cell("genes")) + ods_row(ods_cell("Zea mays") + ods_cell("34@0"))
    content = parts_of(ods_of_rows(rows))["content.xml"].decode()
    style = '<o:style o:name="T1"><o:text-properties o:text-position="super 58%"/></o:style>'
    content = content.replace("<o:body>", style + "<o:body>")
    content = content.replace("@", '<x:span x:style-name="T1">1</x:span>')
    assert read(tmp_path, zipped({"content.xml": content})).rows[0].coding_genes == 340


def test_hidden_rows_are_read_and_pointed_out(tmp_path):
    workbook = Workbook()
    for name in ("species", "cat", "dog"):
        workbook.active.append([name])
    workbook.active.row_dimensions[3].hidden = True
    filtered = ods_row(ods_cell("dog")).replace("<t:table-row", '<t:table-row t:visibility="filter"')
    ods = ods_of_rows(ods_row(ods_cell("species")) + ods_row(ods_cell("cat")) + filtered)
    for content in (stored(workbook), ods):
        found = read(tmp_path, content)
        assert names(found) == ["cat", "dog"]
        assert "hidden or filtered rows were read too (3)" in found.warnings[0]


def test_a_column_of_units_beside_the_size(tmp_path):
    found = read(tmp_path, "Species,Genome size,Unit\nhuman,3.1,Gb\nphiX,5.4,kb\nyeast,12,\ncat,2400 Mb,Gb\n")
    assert (sizes(found), found.warnings) == ([3_100_000_000, 5400, 12_000_000, 2_400_000_000], ())
    set_cells(found.path, 2, {"genome_size": "3000"})
    assert sizes(read_list(found.path))[0] == 3_000_000_000


def test_a_unit_of_the_course_is_not_the_sizes(tmp_path):
    found = read(tmp_path, "Unit,Species,Genome size\nB,human,3100\n")
    assert sizes(found) == [3_100_000_000]
    assert '"Unit" was not used' in found.warnings[0]


@pytest.mark.parametrize("second", ["Species,Genome size (Gb),Genes", "Species,Genes,Genome size"])
def test_a_second_table_is_not_read_under_the_first_header(tmp_path, second):
    found = read(tmp_path, f"Species,Genome size,Genes\nhuman,3100,20000\n\n{second}\nmouse,3,2700\n")
    assert names(found) == ["human"]
    assert "row 4: a second table starts here" in str(found.problems[0])


def test_the_same_header_again_is_passed_over(tmp_path):
    found = read(tmp_path, "Species,Genes\nhuman,20000\nSpecies,Genes\nmouse,22000\n")
    assert (names(found), found.problems) == (["human", "mouse"], ())


def test_a_table_that_runs_across_is_told_how_to_turn(tmp_path):
    with pytest.raises(DeckbuilderError, match="Transpose"):
        read(tmp_path, "Species,Human,Mouse\nGenome size,3100,2700\nGenes,20000,22000\n")


def test_notes_and_group_headings_are_passed_over_with_a_word(tmp_path):
    notes = ["Source: NCBI 2024", "* estimated", "Figures are from Wikipedia and were checked in May."]
    found = read(tmp_path, "\n".join(["species,genes", "MAMMALS", "human", "Average,20000", *notes]))
    assert (names(found), found.problems) == (["human"], ())
    assert [warning.split('"')[1] for warning in found.warnings] == ["MAMMALS", *notes]


@pytest.mark.parametrize(
    "line",
    ["fish", "Hen - the bird that we keep at school.", "Pinus nigra J.F. Arnold ex Sieb. et Zucc.", "* dog"],
)
def test_a_line_that_may_name_a_species_is_not_a_note(tmp_path, line):
    assert len(read(tmp_path, f"cat\n{line}\n", "list.txt").rows) == 2


@pytest.mark.parametrize(
    "bullets", ["a)\t b)\t c)\t", "i.\t ii.\t iii.\t", "A.\t B.\t C.\t", "(i)\xa0 ii)\xa0 (c)\xa0"]
)
def test_lettered_lists_from_word(tmp_path, bullets):
    lines = map("".join, zip(bullets.split(" "), ["Human", "Mouse", "Hen"], strict=True))
    found = read(tmp_path, "\n".join(lines), "list.txt")
    assert (names(found), found.warnings) == (["Human", "Mouse", "Hen"], ())


@pytest.mark.parametrize("total", ["Total", "Total: 2", "TOTAL : 2 species"])
def test_a_total_under_plain_names_is_no_species(tmp_path, total):
    found = read(tmp_path, f"Human\nMouse\n{total}\n", "list.txt")
    assert (names(found), found.problems) == (["Human", "Mouse"], ())


def test_a_count_after_a_label_is_no_tax_id(tmp_path):
    found = read(tmp_path, "Birds: 24\nHen\nTiger - 24\nMammals: 9606\nTotal: 24\n", "list.txt")
    assert (names(found), found.problems) == (["Hen", "Tiger", "9606"], ())


def test_words_soft_line_breaks_are_not_one_name(tmp_path):
    assert names(read(tmp_path, "Human\vMouse\vChicken\n")) == ["Human", "Mouse", "Chicken"]


@pytest.mark.parametrize("heading", ["Animal", "Which species do you want on your card?"])
def test_the_pupils_name_is_not_the_species(tmp_path, heading):
    (row,) = read(tmp_path, f"Name,{heading},A fun fact\nAna,cat,It purrs.\n").rows
    assert (row.species, row.common_name, row.fact) == ("cat", None, "It purrs.")


def test_an_article_before_a_name_is_tried_without():
    assert name_forms("The dog") == ("The dog", "dog")


def test_advice_never_invites_a_renaming_that_falsifies_figures(tmp_path):
    found = read(tmp_path, "species,Genome size (pg),Chromosomes (2n),Shelf,Room\ncat,2.9,20,Ana,4\n")
    (line,) = found.warnings
    assert "978 Mb" in line and "each kind of chromosome once" in line


def test_a_picture_is_found_without_the_ending_that_windows_hides(tmp_path):
    for name in ("Hen.JPG", "hen.docx", "cat.png", "cat.svg"):
        (tmp_path / name).touch()
    found = read(tmp_path, "species,picture\nhen,hen\nchick,hen.jpg\ncat,cat\n")
    assert [row.picture.name.lower() for row in found.rows] == ["hen.jpg", "hen.jpg", "cat"]
    assert [row.picture.exists() for row in found.rows] == [True, True, False]


def test_a_footnote_does_not_pass_for_a_fourth_decimal(tmp_path):
    found = read(tmp_path, "species\tgenome_size\tgenes\nhuman\t3,100¹\t20,000\n")
    assert sizes(found) == [3_100_000_000]


@pytest.mark.parametrize(
    "text",
    [
        "cat, dog, sea lion and okapi.",
        "cat; dog\nsea lion; okapi; Zea mays L.\n",
        "Mammals: cat, dog y sea lion\nBirds:\nAnimals: okapi\n",
        "Species\ncat and dog\nsea lion, okapi, rice\n",
    ],
)
def test_each_name_on_a_line_is_a_row(tmp_path, text):
    found = read(tmp_path, text, "list.txt")
    assert (names(found)[:4], found.problems, found.warnings) == (["cat", "dog", "sea lion", "okapi"], (), ())


@pytest.mark.parametrize("line", ["foot and mouth virus", "Zea mays, maize", "cat (small, furry, cute)"])
def test_one_name_is_not_split(tmp_path, line):
    assert names(read(tmp_path, f"dog\nlion\n{line}\n", "list.txt"))[2:] == [line]


def test_words_outlines_and_symbol_bullets(tmp_path):
    lines = [
        "1.2.3 cat",
        "IV. Zea mays",
        "B. lion",
        "o\tdog",
        "\uf0a7\tokapi",
        "\uf0d8 rice",
        "E. zebra",
        "E. coli",
    ]
    found = read(tmp_path, "\n".join(lines), "list.txt")
    assert names(found) == ["cat", "Zea mays", "lion", "dog", "okapi", "rice", "E. zebra", "E. coli"]
    assert found.warnings == ()


def test_a_cell_merged_over_rows_counts_for_each(tmp_path):
    workbook = Workbook()
    for row in (["species", "generation"], ["cat", 2], ["dog"], ["hen"]):
        workbook.active.append(row)
    workbook.active.merge_cells("B2:B3")
    tall = ods_cell(2).replace("<t:table-cell", '<t:table-cell t:number-rows-spanned="2"')
    rows = [
        ods_cell("species") + ods_cell("generation"),
        ods_cell("cat") + tall,
        ods_cell("dog"),
        ods_cell("hen"),
    ]
    for content in (stored(workbook), ods_of_rows("".join(map(ods_row, rows)))):
        assert [row.generation for row in read(tmp_path, content).rows] == [2, 2, None]


@pytest.mark.parametrize("units", [",billion bp,x1000", "Units,Gb,thousand", "Einheit,Gb,k", "-,Gb,k"])
def test_a_row_of_units_needs_no_brackets(tmp_path, units):
    (row,) = read(tmp_path, f"Species,Genome size,Genes\n{units}\nhen,1.2,17.5\n").rows
    assert (row.genome_size_bp, row.coding_genes) == (1_200_000_000, 17_500)


def test_ncbis_older_and_web_tables_count_all_genes_too(tmp_path):
    report = "#Organism/Name\tBioProject Accession\tAssembly Accession\tGenes\nhen\tPRJNA1\t\t25635\n"
    assert read(tmp_path, report).rows[0].coding_genes is None
    table = "GenBank\tRefSeq\tScientific name\tGenes\tProtein-coding\n\t\tGallus gallus\t25635\t18023\n"
    assert read(tmp_path, table).rows[0].coding_genes == 18023


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat / dog / rice\n", ["cat", "dog", "rice"]),
        ("Table 1: cat, dog\nTable 2 - rice, maize\n", ["cat", "dog", "rice", "maize"]),
        ("hen: lays eggs, has feathers\n", ["hen: lays eggs, has feathers"]),
    ],
)
def test_a_label_is_dropped_only_before_names(tmp_path, text, expected):
    assert names(read(tmp_path, text, "list.txt")) == expected
