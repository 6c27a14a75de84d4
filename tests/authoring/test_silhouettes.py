"""Silhouettes, through a loopback stand-in for PhyloPic and NCBI."""

import io
import json
import re

import pytest
from PIL import Image

from deckbuilder.authoring.build import fetch_deck
from deckbuilder.authoring.fetching.silhouettes import add_silhouettes
from deckbuilder.core.settings import Settings
from deckbuilder.deck.cards import Picture
from deckbuilder.printing.shapes import Bitmap
from deckbuilder.services.web import Web
from tests.printing.reading import TEMPLATES, design, face_of, of_kind, printed, words
from tests.standin import faults
from tests.standin.fixtures import retime
from tests.standin.phylopic import BY, BY_NC, CC0, PhyloPic, image
from tests.standin.server import Response
from tests.support import deck_of, pdf_text, species

BIRD = ("Eukaryota", "Metazoa", "Vertebrata", "Aves")


@pytest.fixture
def phylopic(ncbi):
    return PhyloPic(ncbi)


def bird(phylopic, name="Sitta nivea", own=(), of_genus=(), **more):
    """Add a species to both stand-ins, and return its card."""
    world = phylopic.server.world
    genus = world.genus(name.split()[0], "Aves")
    taxon = world.add_taxon(name, genus)
    phylopic.images |= {
        id: list(images) for id, images in ((taxon.tax_id, own), (genus.tax_id, of_genus)) if images
    }
    return species(name.split()[1], scientific_name=name, tax_id=taxon.tax_id, lineage=BIRD, **more)


def fetch(folder, *cards, earlier=(), **options):
    with Web(**options) as web:
        return add_silhouettes(cards, web, folder, earlier=earlier)


def test_a_silhouette_is_stored_with_its_credit_and_asked_for_once(phylopic, tmp_path):
    wanted = bird(phylopic, own=[image("Sitta nivea")], common_name="Maya's nuthatch")
    (card,), notices = fetch(tmp_path, wanted)
    assert card.picture.credit_line == f"Ann Artist, PhyloPic, CC BY 4.0 {BY}"
    assert Image.open(tmp_path / card.picture.path).size == (1024, 512) and notices == []
    assert not phylopic.server.asked("(?i)sitta|maya|nuthatch")
    phylopic.server.requests.clear()
    assert fetch(tmp_path, wanted) == fetch(tmp_path, wanted, offline=True) == ((card,), [])
    assert phylopic.server.requests == []


def test_cards_that_have_a_picture_or_no_tax_id_cause_no_request(phylopic, tmp_path):
    cards = (
        bird(phylopic, "Struthio ventosus", own=[image("Struthio ventosus")]),
        bird(phylopic, own=[image("Sitta nivea")], picture=Picture("mine.png")),
        species("invented"),
    )
    assert fetch(tmp_path, *cards) == (cards, [])
    assert phylopic.server.requests == []


@pytest.mark.parametrize(
    ("own", "of_genus", "credit"),
    [
        ([image("Sitta nivea"), image("Sitta nivea", CC0, None)], [], "PhyloPic, CC0"),
        ([], [image("Sitta cana")], "Sitta cana, Ann Artist"),
        ([], [image("Sitta cana", CC0), image("Sitta nivea alba")], "Sitta nivea alba, Ann Artist"),
        ([image("Sitta nivea", BY_NC)], [image("Sitta cana")], "Sitta cana, Ann Artist"),
        ([image("Sitta nivea", BY_NC)], [], None),
        ([image("Sitta nivea", "https://creativecommons.org/licenses/by-nd/4.0/")], [], None),
        ([image("Sitta nivea", BY, None)], [], None),
        ([image("Certhia cana")], [image("Certhia cana")], None),
        ([], [], None),
    ],
)
def test_only_a_freely_licensed_image_of_the_species_or_its_genus_is_used(
    phylopic, tmp_path, own, of_genus, credit
):
    (card,), notices = fetch(tmp_path, bird(phylopic, own=own, of_genus=of_genus))
    assert card.picture.credit.startswith(credit) if credit else card.picture is None
    assert notices == []


def test_a_non_commercial_image_is_refused_even_if_the_filter_lets_it_through(phylopic, tmp_path):
    phylopic.server.fail(Response({"_embedded": {"items": [image("Sitta nivea", BY_NC)]}}), "org/images ")
    (card,), _ = fetch(tmp_path, bird(phylopic, own=[image("Sitta nivea")]))
    assert card.picture is None


def test_no_relative_stands_in_where_the_genus_is_known_to_vary(phylopic, tmp_path):
    (card,), _ = fetch(tmp_path, bird(phylopic, "Bubo niveus", of_genus=[image("Bubo bubo")]))
    assert card.picture is None


def test_a_new_build_during_the_run_is_followed_by_the_next_run(phylopic, tmp_path):
    def publish(response):
        phylopic.build += 1
        return response

    phylopic.server.fail(publish, "raster", times=1)
    birds = [bird(phylopic, name, [image(name)]) for name in ("Sitta a", "Sitta b")]
    assert "1 card (Sitta b)" in fetch(tmp_path, *birds)[1][0]
    cards, notices = fetch(tmp_path, *birds)
    assert all(card.picture for card in cards) and notices == []


@pytest.mark.parametrize(
    ("fault", "matching"),
    [
        *((fault, "phylopic") for fault in (faults.HANG, faults.DROP, faults.PORTAL, faults.status(503))),
        (faults.status(410), "phylopic"),
        (Response({"_embedded": {"items": [7]}}), "org/images "),
        (Response(b"\x89PNG cut off"), "raster"),
    ],
)
def test_a_fault_costs_no_card_and_no_earlier_silhouette(phylopic, tmp_path, monkeypatch, fault, matching):
    old, new = (bird(phylopic, name, [image(name)]) for name in ("Sitta a", "Sitta b"))
    earlier, _ = fetch(tmp_path, old)
    monkeypatch.setenv("DECKBUILDER_CACHE", str(tmp_path / "empty"))
    if fault is faults.HANG:
        retime(monkeypatch, short_reply=0.2)
    phylopic.server.fail(fault, matching)
    cards, (notice,) = fetch(tmp_path, old, new, earlier=earlier, refresh=True)
    assert cards == (*earlier, new) and "1 card (Sitta b)" in notice


@pytest.mark.parametrize("template", TEMPLATES)
def test_it_prints_in_the_cards_colour_with_its_credit(phylopic, tmp_path, template):
    (card,), _ = fetch(tmp_path, bird(phylopic, own=[image("Sitta nivea")]))
    face = face_of(card, tmp_path, template=template)
    (bitmap,) = of_kind(face, Bitmap)
    colour = "#808080" if template == "low-ink" else design().template.palette("vertebrate")["clade-strong"]
    assert Image.open(io.BytesIO(bitmap.content)).getpixel((400, 256)) == (*bytes.fromhex(colour[1:]), 255)
    assert re.search("Ann Artist,? CC BY 4.0", words(face)) and face.problems == []
    text = pdf_text(printed(deck_of(card, folder=tmp_path), template=template)[0])
    assert BY.removeprefix("https://") in text.replace(" ", "") and "recoloured" in text


@pytest.mark.parametrize("pictures", ["pictograms", "photos"])
def test_fetch_adds_silhouettes_also_when_wikimedia_is_down(phylopic, tmp_path, pictures):
    taxon = phylopic.server.world.taxon("Vulpes favilla")
    phylopic.images[taxon.tax_id] = [image(taxon.name)]
    phylopic.server.fail(faults.DROP, "wiki")
    (tmp_path / "species.txt").write_text(taxon.name)
    report = fetch_deck(Settings(folder=tmp_path, pictures=pictures), str(tmp_path / "species.txt"))
    (card,) = json.loads((tmp_path / "output" / "deck.json").read_text(encoding="utf-8"))["cards"]
    assert BY in card["picture"]["credit"] and not report.problems
    assert (tmp_path / "output" / card["picture"]["path"]).is_file()
