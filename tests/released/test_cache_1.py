"""The cache that version 1.3 kept after fetching a made-up fox from the stand-in. The file never changes."""

import shutil
from pathlib import Path

import deckbuilder
from deckbuilder.core.cache import Cache


def test_the_cached_answers_make_the_whole_card_offline(tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "cache-1.zip", Cache().folder)
    (tmp_path / "list.txt").write_text("Vulpes favilla")
    (tmp_path / "deck.toml").write_text('pictures = "photos"\noffline = true')
    (fox,) = deckbuilder.build("list.txt", folder=tmp_path).deck.species
    assert (fox.common_name, fox.first_publication.pmid, fox.generation) == ("ember fox", "11800005", 2)
    assert (fox.genome_size_bp, fox.coding_genes, fox.chromosomes) == (2_400_000_000, 20_100, 17)
    assert fox.picture.author == "Ann & Bo"
