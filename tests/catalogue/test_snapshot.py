"""The maintainers' command, against the stand-in for NCBI."""

import pytest
from typer.testing import CliRunner

from deckbuilder.catalogue import open_catalogue
from deckbuilder.cli.maintaining import commands
from tests.catalogue.copies import copy_of, rows_of, save
from tests.standin import faults

MOUSE, CHICKEN, BANANA, OTTER = "Mus musculus", "Gallus gallus", "Musa acuminata", "Enhydra lutris"


@pytest.fixture
def folder(tmp_path):
    return copy_of(tmp_path / "catálogo", MOUSE, CHICKEN, BANANA, OTTER, "Ananas comosus")


def refresh(folder, *species):
    return CliRunner().invoke(commands, ["--folder", str(folder), *species])


def card(folder, name):
    return open_catalogue(folder).find(name)[0].card


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.csv")}


def new_mouse(world):
    world.reference_of(MOUSE).reference = False
    return world.add_assembly(world.taxon(MOUSE), 2_801_000_000, 22_345, [*map(str, range(1, 20)), "X", "Y"])


def test_a_new_reference_goes_first_and_the_old_one_still_answers(ncbi, folder):
    before, assembly = card(folder, MOUSE), new_mouse(ncbi.world)
    result = refresh(folder)
    mouse = card(folder, MOUSE)
    assert (mouse.accession, mouse.genome_size_bp, mouse.coding_genes) == (
        assembly.accession,
        2_801_000_000,
        22_345,
    )
    assert mouse.chromosome_lengths_bp == tuple(each.length for each in assembly.sequences)
    assert mouse.sources["coding_genes"].origin == "snapshot"
    assert (mouse.first_publication, mouse.fact) == (before.first_publication, before.fact)
    assert card(folder, before.accession).genome_size_bp == before.genome_size_bp
    assert f"{before.coding_genes:,} -> 22,345" in result.output


def test_corrections_and_species_that_ncbi_lacks_stay_as_they_are(ncbi, folder):
    before = [card(folder, name) for name in (BANANA, OTTER)]
    result = refresh(folder)
    assert result.exit_code == 0
    assert card(folder, CHICKEN).chromosomes == 40
    assert [card(folder, name) for name in (BANANA, OTTER)] == before
    assert f"{OTTER} keeps its figures: NCBI has no usable assembly." in result.output
    assert "Refreshed 2 species, and kept 3." in result.output


def test_the_index_is_refreshed_and_a_karyotype_stands_against_another_count(ncbi, folder):
    before = card(folder, OTTER)
    taxon = ncbi.world.add_taxon(OTTER, "Carnivora", tax_id=before.tax_id)
    ncbi.world.add_assembly(taxon, 2_400_000_000, 20_100, [*map(str, range(1, 20)), "X"])
    refresh(folder, OTTER)
    otter = card(folder, OTTER)
    origins = [each.sources["chromosomes"].origin for each in (before, otter)]
    assert (otter.coding_genes, otter.chromosomes, origins) == (20_100, 20, ["catalogue", "catalogue"])
    assert otter.lineage[-1] == "Carnivora"


def test_a_first_release_is_recorded_and_the_listed_paper_is_weighed_against_it(ncbi, tmp_path):
    okra = "Abelmoschus esculentus"
    folder = copy_of(tmp_path, okra, OTTER)
    for name, released in ((okra, "2023-02-03"), (OTTER, "2014-05-06")):
        taxon = ncbi.world.add_taxon(name, "Eukaryota", tax_id=card(folder, name).tax_id)
        ncbi.world.add_assembly(taxon, 1_200_000_000, released=released, technology="Illumina; PacBio")
    assert not card(folder, okra).first_publication
    assert "-> May 2014" in refresh(folder).output
    assert (card(folder, okra).first_publication.date, card(folder, okra).generation) == ("2023-06", 3)
    assert (card(folder, OTTER).first_publication.date, card(folder, OTTER).generation) == ("2014-05-06", 3)


def test_a_second_run_changes_nothing_and_a_maintainers_own_column_survives(ncbi, folder):
    path = folder / "ncbi/taxonomy.csv"
    save(path, [[*row, "mine"] for row in rows_of(path)])
    new_mouse(ncbi.world)
    refresh(folder)
    once = contents(folder)
    assert " -> " not in refresh(folder).output
    assert contents(folder) == once
    assert {row[-1] for row in rows_of(path)} == {"mine"}


def test_nothing_is_lost_when_ncbi_is_down_or_a_name_is_wrong(ncbi, folder):
    before = contents(folder)
    ncbi.fail(faults.status(500))
    for arguments, message in (((), "nothing was changed"), (("Mus muculus",), "scientific name")):
        result = refresh(folder, *arguments)
        assert (result.exit_code, message in result.output) == (1, True)
    assert contents(folder) == before
