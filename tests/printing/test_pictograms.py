import io
import subprocess
import sys
import tomllib
from collections import Counter, defaultdict

import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageChops

from deckbuilder.catalogue import BUNDLED_LISTS, load_catalogue
from deckbuilder.catalogue.naming import Names
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.cards import SpeciesCard, TextCard
from deckbuilder.pictures.pictograms import (
    FOLDER,
    Pictogram,
    pictogram_drawing,
    pictogram_for,
    pictogram_path,
)
from deckbuilder.printing.pdf.pdf_file import pdf_bytes
from deckbuilder.printing.shapes import POINT, Box, Page, Stamp, Vector
from deckbuilder.printing.sizes import Size
from tests.printing.reading import bundled_deck, design, face_of

ANIMAL = "Eukaryota Metazoa"
PLANT = "Eukaryota Viridiplantae"
MAMMAL = f"{ANIMAL} Chordata Vertebrata Mammalia"
BIRD = f"{ANIMAL} Chordata Vertebrata Aves"
SECTIONS = tomllib.loads((FOLDER / "mapping.toml").read_text(encoding="utf-8"))
EMBLEMS = SECTIONS.pop("emblems")
NAMES = {pictogram_path(section, name): name for section, names in SECTIONS.items() for name in names} | {
    FOLDER / "emblems" / f"{name}.svg": name for names in EMBLEMS.values() for name in names
}
PICTURES = [Pictogram(path) for path in NAMES]


def card(name, lineage="", **more):
    return SpeciesCard("card", name, lineage=tuple(lineage.split()), **more)


def chosen(name, lineage="", **more):
    return pictogram_for(card(name, lineage, **more))


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("Gallus gallus", "chicken"),
        ("  gallus   GALLUS ", "chicken"),
        ("Canis lupus familiaris", "dog"),
        ("Canis lupus", "wolf"),
        ("Escherichia coli str. K-12 substr. MG1655", "bacterium"),
        ("Citrus × limon", "lemon"),
        ("Candidatus Promethearchaeum syntrophicum", "asgard-archaeon"),
        ("Bacillus subtilis", "spore-former"),
        ("Escherichia phage phiX174", "icosahedral-phage"),
    ],
)
def test_a_name_alone_finds_its_own_picture(name, picture):
    found = chosen(name)
    assert (NAMES[found.path], found.group) == (picture, None)


@pytest.mark.parametrize(
    ("name", "lineage", "picture"),
    [
        ("Symphalangus syndactylus", f"{MAMMAL} Primates Hylobatidae", "gibbon"),
        ("Dama dama", f"{MAMMAL} Cervidae", "deer"),
        ("Coturnix coturnix", f"{BIRD} Galliformes", "quail"),
        ("Kluyveromyces lactis", "Eukaryota Fungi Saccharomycetaceae", "budding-yeast"),
        ("Brucella abortus", "Bacteria Pseudomonadota", "coccobacilli"),
        ("Xenopus tropicalis", "", "clawed-frog"),
        ("Morus serrator", BIRD, "gannet"),
        ("Bacillus pumilus", "Bacteria", "spore-former"),
    ],
)
def test_a_species_borrows_the_pictogram_of_a_look_alike(name, lineage, picture):
    found = chosen(name, lineage)
    assert (NAMES[found.path], found.is_emblem) == (picture, False) and found.group


@pytest.mark.parametrize(
    ("name", "lineage", "emblem"),
    [
        # Their genera have pictograms, which they do not resemble.
        ("Allium schoenoprasum", f"{PLANT} Magnoliopsida", "leaf"),
        ("Capra ibex", "Eukaryota Metazoa Mammalia Artiodactyla Bovidae", "hoof"),
        # An emblem is true of the species: these have no wings, and no shell.
        ("Timema podura", "Eukaryota Metazoa Insecta Pterygota Phasmatodea", "joints"),
        ("Elysia chlorotica", "Eukaryota Metazoa Gastropoda Sacoglossa", "waves"),
        ("Cucumis metuliferus", f"{PLANT} Magnoliopsida", "leaf"),
        ("Corvus albus", f"{BIRD} Corvidae", "feather"),
        ("Bubo scandiacus", f"{BIRD} Strigiformes", "feather"),
        ("Vulpes zerda", f"{MAMMAL} Canidae", "paw"),
        # So have their families or orders.
        ("Petaurus breviceps", f"{MAMMAL} Diprotodontia", "paw"),
        ("Lagopus muta", f"{BIRD} Galliformes", "feather"),
        ("Ziphius cavirostris", f"{MAMMAL} Artiodactyla Cetacea", "waves"),
        ("Varroa destructor", f"{ANIMAL} Arthropoda Arachnida Acari", "joints"),
        ("Trichoplax adhaerens", f"{ANIMAL} Placozoa", "lens"),
        ("Chara braunii", f"{PLANT} Streptophyta Charophyceae", "sunlit-water"),
        ("Haloquadratum walsbyi", "Archaea", "dna-ring"),
        # Two kingdoms share these genus names.
        ("Morus nigra", f"{PLANT} Magnoliopsida", "leaf"),
        ("Bacillus rossius", f"{ANIMAL} Insecta", "joints"),
        ("Bacillus rossius", "", "helix"),
        # These viruses are named after their hosts.
        ("Escherichia phage M13", "", "capsule"),
        ("Drosophila C virus", "", "capsule"),
        ("Drosophila C virus", "Viruses Riboviria", "capsule"),
        ("Exemplum ignotum", "", "helix"),
        ("", "", "helix"),
    ],
)
def test_a_species_that_no_pictogram_resembles_gets_its_groups_emblem(name, lineage, emblem):
    found = chosen(name, lineage)
    assert (NAMES[found.path], found.is_emblem) == (emblem, True)


@pytest.mark.parametrize(
    ("word", "emblem"),
    [
        ("dinosaur", "bone"),
        ("bird", "feather"),
        ("reptile", "scales"),
        ("plant", "leaf"),
        ("fish", "backbone"),
    ],
)
def test_a_group_cell_alone_gives_that_groups_emblem(word, emblem):
    classification, lineage = Names(load_catalogue()).group_lineage(word)
    assert NAMES[chosen("Exemplum ignotum", " ".join(lineage), classification=classification).path] == emblem


def test_ranks_serve_where_there_is_no_lineage():
    assert chosen("Sitta europaea", classification={"kingdom": "Animalia", "class": "Aves"}).group == "Aves"


@pytest.mark.parametrize(("lineage", "clade"), [(BIRD, "vertebrate"), (PLANT, "plant")])
def test_an_emblem_is_drawn_in_the_cards_colour(lineage, clade):
    stamps = [each for each in face_of(card("Exemplum ignotum", lineage)).shapes if isinstance(each, Stamp)]
    (emblem,) = [shape.drawing for each in stamps for shape in each.shapes if isinstance(shape, Vector)]
    fills = {figure.fill for figure in emblem.figures}
    assert design().template.palette(clade)["clade-strong"] in fills and "#000000" not in fills


@pytest.mark.parametrize("kind", ["event", "progress"])
def test_text_cards_have_the_picture_of_their_type(kind):
    assert NAMES[pictogram_for(TextCard("card", kind, "Title")).path] == kind


def test_each_starter_card_has_a_picture_of_its_own():
    pictures = {pictogram_for(card) for card in bundled_deck("starter").species}
    assert len(pictures) == 24
    assert not any(picture.group for picture in pictures)


@pytest.mark.parametrize("name", BUNDLED_LISTS)
def test_every_card_of_a_ready_deck_has_a_pictogram(name):
    assert [card.name for card in bundled_deck(name).species if pictogram_for(card).is_emblem] == []


def test_curated_species_find_their_own_picture_without_a_lineage():
    for entry in load_catalogue().entries:
        found = pictogram_for(entry.card)
        assert found.group or chosen(entry.card.scientific_name) == found


def test_no_two_species_have_one_picture_as_their_own():
    owners = defaultdict(set)
    for listing in load_catalogue().listing:
        if not (found := chosen(listing.scientific_name)).group:
            # Subspecies and strains are one species.
            owners[found.path].add(tuple(listing.scientific_name.replace(" x ", " ").split()[:2]))
    assert len(owners) > 300
    assert [species for species in owners.values() if len(species) > 1] == []


def test_a_picture_never_shows_a_whole_genus_or_family():
    entries = [entry for entries in SECTIONS.values() for entry in entries.values()]
    assert [name for entry in entries for name in entry.get("shows", ()) if name.isalpha()] == []


def test_the_mapping_is_consistent():
    for section, entries in SECTIONS.items():
        taxa = Counter(taxon for listed in EMBLEMS.get(section, {}).values() for taxon in listed)
        for entry in entries.values():
            assert set(entry) <= {"openmoji", "shows", "stands_for"}
            taxa.update(entry.get("shows", []) + entry.get("stands_for", []))
        assert [taxon for taxon, count in taxa.items() if count > 1] == []
    assert {picture.path for picture in PICTURES if not picture.is_openmoji} == set(FOLDER.rglob("*.svg"))


def test_every_drawing_looks_as_resvg_draws_it_and_is_cropped_to_its_ink():
    album, size = [], 72
    for picture in PICTURES:
        drawing = pictogram_drawing(picture)
        shape = Vector(Box(*(POINT * side for side in drawing.area)), drawing)
        album.append(Page(Size(size * POINT, size * POINT), [shape]))
    for picture, page in zip(PICTURES, pypdfium2.PdfDocument(pdf_bytes("Album", album)), strict=True):
        ours = page.render(scale=2).to_pil().convert("RGB").crop((0, 0, 2 * size, 2 * size))
        png = resvg_py.svg_to_bytes(
            svg_path=str(picture.path), width=2 * size, background="white", skip_system_fonts=True
        )
        difference = ImageChops.difference(ours, Image.open(io.BytesIO(png)).convert("RGB")).convert("L")
        assert sum(difference.histogram()[128:]) < 20, picture.path
        x, y, width, height = pictogram_drawing(picture).area
        edges = [min(size, max(0, edge)) * 2 for edge in (x, y, x + width, y + height)]
        assert ImageChops.invert(ours).getbbox() == pytest.approx(edges, abs=3), picture.path


def test_a_drawing_is_shared_by_look_alikes():
    assert pictogram_drawing(chosen("Salmo salar")) is pictogram_drawing(chosen("Salmo trutta"))


def test_a_damaged_drawing_is_named(tmp_path):
    path = tmp_path / "damaged.svg"
    path.write_bytes(b"")
    with pytest.raises(DeckbuilderError, match=r"damaged\.svg"):
        pictogram_drawing(Pictogram(path))


def test_choosing_a_picture_loads_no_drawing_library():
    code = "import sys, deckbuilder.pictures.pictograms; print({'fontTools', 'reportlab'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
