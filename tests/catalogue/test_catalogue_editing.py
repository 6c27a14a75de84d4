"""The catalogue's files after a biologist has had them open in a spreadsheet."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckbuilder.catalogue import open_catalogue
from deckbuilder.catalogue.tables import COLUMNS, RELEASES
from deckbuilder.core import bundled
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.languages.language import catalogue_words
from tests.catalogue.copies import copy_of, rows_of, save

FLY = "Drosophila melanogaster"
CURATED_TABLES = sorted(COLUMNS.keys() - {RELEASES})


@pytest.fixture
def folder(tmp_path):
    return copy_of(tmp_path / "catálogo de especies", "Acinonyx jubatus", "Ambystoma mexicanum", FLY)


def edit_fly(path, column, text):
    """Returns the row's number as a spreadsheet shows it."""
    rows = rows_of(path)
    index = next(index for index, row in enumerate(rows) if row[0] == FLY)
    rows[index][rows[0].index(column)] = text
    save(path, rows)
    return index + 1


def contents(folder):
    entries = open_catalogue(folder).entries
    return [
        (each.card, each.curated, each.assembly_tax_id, each.names, each.first_project) for each in entries
    ]


def refusal(folder):
    with pytest.raises(DeckbuilderError) as caught:
        assert open_catalogue(folder).entries
    return str(caught.value)


@pytest.mark.parametrize(("encoding", "separator"), [("utf-8", ","), ("utf-8-sig", ";"), ("utf-16", "\t")])
def test_saving_again_changes_nothing(folder, encoding, separator):
    before = contents(folder)
    for table in CURATED_TABLES:
        rows = [[*reversed(row), "", "my own"] for row in rows_of(folder / table)]
        save(folder / table, [*rows, [""] * 4], encoding, delimiter=separator)
    assert contents(folder) == before


def test_translations_follow_a_table_of_names_that_was_saved_with_semicolons(tmp_path, monkeypatch):
    table = copy_of(tmp_path / "catalogue", FLY) / "species.csv"
    save(table, rows_of(table), delimiter=";")
    monkeypatch.setattr(bundled, "SOURCES", tmp_path)
    card = open_catalogue(table.parent).species(FLY).card
    assert catalogue_words.__wrapped__() == {
        f"{card.id}.common_name": card.common_name,
        f"{card.id}.fact": card.fact,
    }


def test_a_correction_beats_the_snapshot_and_drops_lengths_that_disagree(folder):
    edit_fly(folder / "corrections.csv", "value", "4")
    (fly,) = open_catalogue(folder).find(FLY)
    assert (fly.card.chromosomes, fly.card.chromosome_lengths_bp) == (4, ())
    assert fly.card.sources["chromosomes"].origin == "catalogue"


@pytest.mark.parametrize(
    ("table", "column", "text", "mend"),
    [
        ("first_papers.csv", "issue_date", "24/03/2000", "year first"),
        ("first_papers.csv", "issue_date", "Mar-00", "year first"),
        ("first_papers.csv", "issue_date", "36609", "year first"),
        ("first_papers.csv", "issue_date", "20000231", "year first"),
        ("first_papers.csv", "generation", "4", "1, 2, 3"),
        ("first_papers.csv", "doi", "https://doi.org/10.1126/x", "10.1038"),
        ("ncbi/assemblies.csv", "genome_size_bp", "1.44E+08", "in full"),
        ("ncbi/assemblies.csv", "gc_content", "42%", "one decimal"),
        ("ncbi/assemblies.csv", "scientific_name", "Drosophila", "taxonomy.csv"),
        ("ncbi/assemblies.csv", "chromosome_lengths_bp", "1,348,131", "spaces"),
        ("corrections.csv", "figure", "genes", "coding_genes"),
        ("corrections.csv", "reason", "", "Fill it in"),
        ("corrections.csv", "scientific_name", "Drosophila melanogastre", f'Did you mean "{FLY}"'),
    ],
)
def test_a_bad_cell_is_named_with_its_mend(folder, table, column, text, mend):
    number = edit_fly(folder / table, column, text)
    message = refusal(folder)
    assert f"{folder / table}, row {number}: {column} " in message
    assert mend in message


def test_an_empty_figure_is_unknown(folder):
    edit_fly(folder / "ncbi/assemblies.csv", "coding_genes", "")
    (fly,) = open_catalogue(folder).find(FLY)
    assert fly.card.coding_genes is None and "coding_genes" not in fly.card.sources


def test_a_missing_and_a_repeated_row_are_reported_together(folder):
    header, lost, repeated, *rest = rows_of(folder / "first_papers.csv")
    save(folder / "first_papers.csv", [header, repeated, repeated, *rest])
    message = refusal(folder)
    assert f"has no row for {lost[0]}" in message
    assert f"row 3: {repeated[0]} has a row already" in message


def test_two_corrections_of_one_figure_are_refused(folder):
    header, first, *rest = rows_of(folder / "corrections.csv")
    save(folder / "corrections.csv", [header, first, first, *rest])
    assert "row 3: figure" in refusal(folder)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (",fact,", ",facts,", "row 1: these headings must each stand once: fact"),
        ("cheetah,", 'cheetah,"', "quotation mark"),
        ("cheetah,", "cheetah,,,", "row 2: more cells than headings"),
    ],
)
def test_a_slip_in_a_text_editor_is_explained(folder, before, after, expected):
    path = folder / "species.csv"
    path.write_text(path.read_text("utf-8").replace(before, after, 1), "utf-8")
    assert expected in refusal(folder)


@given(data=st.data())
def test_any_cell_gives_a_catalogue_or_our_own_error(tmp_path, data):
    copy_of(tmp_path, FLY)
    table = data.draw(st.sampled_from(CURATED_TABLES))
    text = data.draw(st.text() | st.text("0123456789+-. ²"))
    edit_fly(tmp_path / table, data.draw(st.sampled_from(COLUMNS[table])), text)
    with suppress(DeckbuilderError):
        assert len(contents(tmp_path)) == 1


@pytest.mark.parametrize(
    ("accession", "length", "printed"),
    [
        ("GCA_000000007.1", "", True),
        ("GCA_000000007.2", "140000100", True),
        ("GCA_000000007.2", "135000000", False),
        ("GCA_000000008.1", "140000000", False),
    ],
)
def test_genes_print_only_from_the_cards_own_assembly(folder, accession, length, printed):
    path = folder / "ncbi" / "assemblies.csv"
    header = rows_of(path)[0]
    shared = {"scientific_name": FLY, "ncbi_source": "NCBI Datasets", "copied_on": "2026"}
    own = {**shared, "accession": "GCF_000000007.1", "genome_size_bp": "140000000"}
    later = {**shared, "accession": accession, "genome_size_bp": length, "coding_genes": "13500"}
    save(path, [header, *([row.get(column, "") for column in header] for row in (own, later))])
    card = open_catalogue(folder).find(FLY)[0].card
    assert card.coding_genes == (13_500 if printed else None)
    assert [each.cell for each in card.candidates] == ([] if printed else ["13500"])
