"""Text, CSV and TSV files: their encodings, separators and layouts."""

import csv
import io

import pytest

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.languages.language import load_language
from deckbuilder.lists.vocabulary import Vocabulary
from tests.lists.samples import GRID, ROWS, names, placeless, read, set_cells, zipped


def as_text(grid, separator=",", ending="\n", quoting=csv.QUOTE_MINIMAL):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(grid)
    return stream.getvalue()


FORMS = {
    **{f"separator {mark!r}": as_text(GRID, mark) for mark in ",;\t|"},
    **{f"ending {mark!r}": as_text(GRID, ending=mark) for mark in ("\r\n", "\r", "\r\r\n")},
    **{
        encoding: as_text(GRID).encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "declared separator": "sep=;\r\n" + as_text(GRID, ";"),
    "all quoted": as_text(GRID, quoting=csv.QUOTE_ALL),
    "titles": "Species\nYear 9, biology; 2026\n\n" + as_text(GRID),
    "comments": "# columns: species, fact\n" + as_text(GRID) + "# Mus musculus,,\n",
    "empty rows": as_text([GRID[0], [], GRID[1], [""] * 7, GRID[2], ["-", "n/a"], GRID[3], []]),
    "short row": as_text([*GRID[:3], ["Zea mays"]]).rstrip(),
    "blank leading columns": as_text([["", "", *row] for row in GRID], ";"),
    "trailing separators": as_text([GRID[0], *([*row, ""] for row in GRID[1:])]),
    "numbered": as_text([[number or "#", *row] for number, row in enumerate(GRID)]),
    "repeated header": as_text([*GRID[:2], GRID[0], *GRID[2:], ["Total", "", "", "", "", 1057.9]]),
    "opened as one column": as_text([[line] for line in as_text(GRID).splitlines()], quoting=csv.QUOTE_ALL),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_rows(tmp_path, form):
    found = read(tmp_path, FORMS[form])
    assert (placeless(found), found.problems, found.warnings) == (ROWS, (), ())


@pytest.mark.parametrize(
    ("encodings", "words"),
    [
        ("cp1252 mac_roman", ["ratón", "maíz", "araña"]),
        ("cp1252 mac_roman", ["Hühner", "Löwe", "Weißer Hai"]),
        ("cp1252", ["éléphant", "blé", "hérisson"]),
        ("cp1252", ["gat", "ratolí", "lleó"]),
        ("cp1252", ["Katze", "Käfer"]),
        *(
            pytest.param(*case, marks=pytest.mark.xfail(reason="chardet mistakes so short a text"))
            for case in (
                ("mac_roman", ["Katze", "Käfer"]),
                ("mac_roman", ["ratolí", "lleó"]),
                ("cp1252", ["chêne"]),
            )
        ),
        ("cp1252 mac_roman", ["maíz"]),
        ("cp1252 mac_roman", ["colibrí"]),
        ("cp1252 mac_roman", ["ratón"]),
        ("cp1252", ["Darwin’s finch"]),
        ("mac_roman", ["cigüeña", "musaraña"]),
        ("mac_roman", ["Ermitaño"]),
        ("cp1252", ["wait…"]),
        ("cp1252", ["the pupils’ pet"]),
        ("cp1252", ["åsna", "leão", "Möwe", "niño"]),
        ("cp1250", ["żubr", "łoś", "gęś", "słoń"]),
        ("cp1251 koi8_r cp866 mac_cyrillic", ["Курица", "Домовая мышь", "Человек"]),
        ("cp1251", ["курица"]),
        ("cp1253", ["Άνθρωπος", "κότα", "ποντικός", "καλαμπόκι"]),
        ("cp1253", ["κότα"]),
    ],
)
def test_old_code_pages_are_told_apart(tmp_path, encodings, words):
    for encoding in encodings.split():
        text = "species;common_name\n" + "".join(f"Zea mays;{word}\n" for word in words)
        found = read(tmp_path, text.encode(encoding))
        assert [row.common_name for row in found.rows] == words, encoding
        assert found.warnings or encoding == "cp1252"


@pytest.mark.parametrize(
    "words", [["chêne"], ["caffè", "ape"], ["éléphant", "blé", "chèvre"], ["maçã", "pêssego"]]
)
def test_a_western_european_deck_reads_a_short_windows_list(tmp_path, words):
    text = "species;common_name\n" + "".join(f"Zea mays;{word}\n" for word in words)
    found = read(tmp_path, text.encode("cp1252"), vocabulary=Vocabulary(load_language("fr")))
    assert ([row.common_name for row in found.rows], found.warnings) == (words, ())


@pytest.mark.parametrize("words", [["baker’s yeast"], ["éléphant", "blé", "chèvre"], ["très—petit"]])
def test_a_windows_list_that_the_detector_mistakes_gets_a_warning(tmp_path, words):
    text = "species;common_name\n" + "".join(f"Zea mays;{word}\n" for word in words)
    found = read(tmp_path, text.encode("cp1252"))
    assert [row.common_name for row in found.rows] == words or "CSV UTF-8" in found.warnings[0]


@pytest.mark.parametrize("language", ["en", "de", "fr"])
@pytest.mark.parametrize(
    ("author", "encoding"),
    [("Michał", "cp1250"), ("Jiří", "cp1250"), ("Tuğba", "cp1254"), ("İpek", "cp1254")],
)
def test_one_foreign_name_is_read_rightly_or_quoted_in_a_warning(tmp_path, language, author, encoding):
    text = f"Art;Schüler\nLöwe;Jürgen\nKäfer;{author}\nBär;Jörg\n"
    found = read(tmp_path, text.encode(encoding), vocabulary=Vocabulary(load_language(language)))
    assert f'"{found.rows[1].author}"' in found.warnings[0] and "CSV UTF-8" in found.warnings[0]


@pytest.mark.parametrize(
    ("language", "words"), [("fr", ["chèvre", "Nuñez", "zèbre"]), ("de", ["Löwe", "Hélène", "Bär"])]
)
def test_a_name_from_another_western_language_garbles_nothing(tmp_path, language, words):
    text = "species;common_name\n" + "".join(f"Zea mays;{word}\n" for word in words)
    found = read(tmp_path, text.encode("cp1252"), vocabulary=Vocabulary(load_language(language)))
    assert [row.common_name for row in found.rows] == words


@pytest.mark.parametrize(
    ("words", "encoding"), [(["żubr", "łoś", "słoń"], "cp1250"), (["buğday", "mısır", "tavşan"], "cp1254")]
)
def test_a_western_european_deck_reads_a_polish_or_turkish_list(tmp_path, words, encoding):
    text = "species;common_name\n" + "".join(f"Zea mays;{word}\n" for word in words)
    found = read(tmp_path, text.encode(encoding), vocabulary=Vocabulary(load_language("de")))
    assert [row.common_name for row in found.rows] == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_accent_at_the_end_of_a_long_list_is_read(tmp_path, encoding):
    rows = f"Mus musculus,{'It is small. ' * 100}\n" * 260
    found = read(tmp_path, f"species,fact\n{rows}ratón\n".encode(encoding))
    assert names(found)[-1] == "ratón"


def test_a_zip_of_one_csv_file_reads_as_that_file_and_is_never_rewritten(tmp_path):
    content = zipped({"Form.csv": as_text(GRID), "__MACOSX/._Form.csv": "x"})
    assert placeless(read(tmp_path, content, "Form.csv.zip")) == ROWS
    with pytest.raises(DeckbuilderError, match="cannot be changed safely"):
        set_cells(tmp_path / "Form.csv.zip", 2, {"fact": "Lays eggs"})
    with pytest.raises(DeckbuilderError, match="zip of one CSV file"):
        read(tmp_path, zipped({"a.csv": "cat", "b.csv": "dog"}))


@pytest.mark.parametrize(
    "header",
    [
        "Scientific name;Common name;Date of first publication;Sequencing generation;Genome size;"
        "No. of coding genes;Chromosomes (n)",
        "SPECIES *;commonName;First-Published (YYYY-MM);Generation (1-3);size_mb;# genes;Unique chromosomes",
        "Especie;Nombre común;Primera publicación;Generación;Tamaño del genoma (Mb);Nº de genes;Cromosomas",
        "Espècie;Nom comú;Primera publicació;Generació;Mida del genoma;Gens codificants;Cromosomes únics",
        "Nom de l’espèce;Nom commun;Première publication;Génération;Taille du génome (Mpb);"
        "Nombre de gènes;Chromosomes",
        "Art;Deutscher Name;Erstveröffentlichung;Generation;Genomgröße in Mb;Anzahl Gene;Chromosomenzahl",
        "Latin name;Species;Year published;Technology;Genome size [megabases];Protein-coding genes;chr count",
        "Name (Latin);Species (common name);Year sequenced;Generation;Size (Mb);Genes;Chromosome number",
    ],
)
def test_headers_in_other_words(tmp_path, header):
    found = read(tmp_path, f"{header}\nZea mays;maize;2009;1;2182;34337;10\n")
    (row,) = found.rows
    assert (row.species, row.common_name, row.first_publication) == ("Zea mays", "maize", "2009")
    assert (row.generation, row.genome_size_bp, row.coding_genes) == (1, 2_182_000_000, 34337)
    assert (row.chromosomes, found.warnings) == (10, ())


def test_a_plain_list_with_bullets_numbers_and_comments(tmp_path):
    lines = [
        *("My species list", "", "# a comment", "Mammals:", "1. Homo_sapiens", "2) E. coli  # small"),
        *("- mouse", "• Zea\xa0 mays", "* *Gallus gallus*", "9606", "7-spot ladybird", "-----"),
        *("Mus musculus Linnaeus, 1758", "gcf_000001405.40", "10.\tDanio rerio"),
    ]
    found = read(tmp_path, "\n".join(lines), "list.txt")
    assert names(found) == [
        *("Homo sapiens", "E. coli", "mouse", "Zea mays", "Gallus gallus", "9606", "7-spot ladybird"),
        *("Mus musculus Linnaeus, 1758", "GCF_000001405.40", "Danio rerio"),
    ]
    assert found.rows[0].where == "list.txt, row 5"
    assert found.warnings == (
        'list.txt, row 1: "My species list" was taken for a title. Start the line with # to say so.',
    )


@pytest.mark.parametrize("start", ["", "species\n", "Species list:\n"])
def test_commas_in_citations_do_not_make_columns(tmp_path, start):
    cited = ["Homo sapiens Linnaeus, 1758", "Gallus gallus (Linnaeus, 1758)"]
    assert names(read(tmp_path, start + "\n".join(cited))) == cited


def test_a_table_without_a_header_uses_the_column_of_names(tmp_path):
    found = read(tmp_path, "chicken;Gallus gallus;lays eggs\nmaize;Zea mays;tall\n")
    assert names(found) == ["Gallus gallus", "Zea mays"]
    assert "column A, column C were not used" in found.warnings[0]


def test_several_names_on_a_line_are_not_taken_for_one(tmp_path):
    found = read(tmp_path, "Gallus gallus, Zea mays, Mus musculus\n")
    assert names(found) == ["Gallus gallus", "Zea mays", "Mus musculus"]


def test_a_subheading_does_not_hide_the_names_above_it(tmp_path):
    assert '"chicken" is above the header' in read(tmp_path, "chicken\nSpecies,Fact\nmouse\n").warnings[0]
    assert "chicken" in names(read(tmp_path, "chicken\nAnimals\nmouse\n"))


def test_genus_and_species_in_two_columns(tmp_path):
    assert names(read(tmp_path, "Genus,Species\nZea,mays\nMus,Mus musculus\n")) == [
        "Zea mays",
        "Mus musculus",
    ]


def test_unknown_columns_share_one_line_with_a_suggestion(tmp_path):
    found = read(tmp_path, "Title\nspecies,cromosmes,Shelf\nZea mays,10,Ana\n")
    assert found.rows[0].chromosomes is None
    (line,) = found.warnings
    assert line.startswith('list.csv: "cromosmes", "Shelf" were not used. Did you mean "chromosomes"')


def test_columns_of_figures_are_told_how_to_become_items(tmp_path):
    (line,) = read(tmp_path, "Animal,Wingspan (cm),Clutch\nhen,60-80,12\n").warnings
    assert '[item.weight] with label = "Weight"' in line


@pytest.mark.parametrize("heading", ["Chromosomes (2n)", "Genome size (pg)", "Total genes", "Size (m)"])
def test_a_heading_that_changes_a_figures_meaning_is_not_read(tmp_path, heading):
    found = read(tmp_path, f"species,{heading}\nZea mays,20\n")
    assert placeless(found) == ROWS[2:]
    assert heading in found.warnings[0]


def test_a_misspelt_species_heading_still_gives_rows(tmp_path):
    found = read(tmp_path, "fact,speceis\nTall,Zea mays\n")
    assert names(found) == ["Zea mays"]


@pytest.mark.parametrize(
    ("cells", "name"),
    [
        ("Sus,scrofa", "Sus scrofa"),
        ("Pan,paniscus", "Pan paniscus"),
        ("Bison,bison", "Bison bison"),
        ("Equus,zebra", "Equus zebra"),
        ("Bos,Taurus", "Bos Taurus"),
        ("Panthera,Lion", "Lion"),
    ],
)
def test_an_epithet_always_gets_its_genus(tmp_path, cells, name):
    assert names(read(tmp_path, f"Genus,Species\n{cells}\n")) == [name]


def test_a_comma_in_a_fact_does_not_make_an_author(tmp_path):
    found = read(
        tmp_path, "species,fact,author\ncat,Purrs, then bites\ndog,Barks,Nan\nhen,Lays, Nil\nlion,,NaN\n"
    )
    assert '"then bites" seems to go on from the cell before it' in str(found.problems[0])
    assert [row.author for row in found.rows] == ["Nan", "Nil", None]


@pytest.mark.parametrize("title", ["Year 7 woods and hedges", "Down on the farm"])
def test_a_title_above_bullets(tmp_path, title):
    assert names(read(tmp_path, f"{title}\n- cat\n- okapi\n", "list.txt")) == ["cat", "okapi"]


def test_a_group_before_its_names_is_no_header(tmp_path):
    assert names(read(tmp_path, "Animals: cat, dog & lion\n", "list.txt")) == ["cat", "dog", "lion"]


def test_a_stray_quotation_mark_costs_no_row(tmp_path):
    found = read(
        tmp_path, 'species,fact\nZea mays,"Tall\nMus musculus,"Small,\nand quick"\nGallus gallus,5" egg\n'
    )
    assert [(row.number, row.fact) for row in found.rows] == [
        *((2, '"Tall'), (3, "Small,\nand quick"), (4, '5" egg'))
    ]


def test_an_unquoted_comma_does_not_shift_figures_silently(tmp_path):
    found = read(tmp_path, "species,genome_size,coding_genes\nGallus gallus,1,053,18023\nZea mays,2182,\n")
    assert names(found) == ["Zea mays"]
    assert "row 2: this row has 4 cells and the header has 3" in str(found.problems[0])
    for others in ("", "Zea mays,2182,\n"):
        found = read(tmp_path, f"species,genome_size,coding_genes\nGallus gallus,1,053,\n{others}")
        assert "row 2: this row has more cells" in found.warnings[0]


def test_a_bad_row_names_everything_wrong_with_it_and_spares_the_rest(tmp_path):
    found = read(tmp_path, "species,generation,chromosomes\nZea mays,4,many\nMus musculus,1,21\n,2,\n")
    first, second = found.problems
    assert (names(found), first.species, first.row_number) == (["Mus musculus"], "Zea mays", 2)
    assert str(first).startswith('list.csv, row 2: generation "4" is not a generation. Write 1')
    assert 'chromosomes "many"' in str(first)
    assert "no species" in str(second)


def test_event_and_progress_rows(tmp_path):
    found = read(
        tmp_path,
        "type,species,title,text\n,Zea mays,,\nEvent,,Funding cut,Miss a turn.\nProgreso,PCR,,Draw.\n"
        "Plant,Oryza sativa,,\nevnt,,Flood,\nevent,,,No title\n,,Fire,\n",
    )
    assert [(row.type, row.species, row.title, row.text) for row in found.rows] == [
        ("species", "Zea mays", None, None),
        ("event", "", "Funding cut", "Miss a turn."),
        ("progress", "", "PCR", "Draw."),
        ("species", "Oryza sativa", None, None),
    ]
    assert [problem.row_number for problem in found.problems] == [6, 7, 8]


@pytest.mark.parametrize(
    "content",
    [b"", b"species,fact\n", b"# nothing\n", b"%PDF-1.7\n", b"\x89PNG\r\n\x1a\n" + bytes(range(32)) * 9],
)
def test_a_file_with_no_list_in_it_is_refused_by_name(tmp_path, content):
    with pytest.raises(DeckbuilderError, match=r"list\.csv"):
        read(tmp_path, content)


def test_a_title_above_common_names(tmp_path):
    assert names(read(tmp_path, "Year 9 genome deck\nhuman\nmouse\n")) == ["human", "mouse"]
    assert names(read(tmp_path, "table grape\nhuman\n")) == ["table grape", "human"]


def test_a_whole_row_in_one_cell_is_not_looked_up(tmp_path):
    found = read(tmp_path, 'species,fact,author\ncat,Purrs,Ana\n"dog,""Barks; bites"",Ben"\n')
    assert (names(found), "whole row is in one cell" in str(found.problems[0])) == (["cat"], True)
