"""The Design view's changes, read back from the template file and from the PDF."""

import io
import random
import tomllib
from dataclasses import replace

import pytest
from PIL import Image

from deckbuilder.core.settings import load_settings
from deckbuilder.deck.storage import read_deck
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.card.colours import contrast
from deckbuilder.printing.card.extra_faces import rules_faces
from deckbuilder.printing.card.template import bundled_templates
from deckbuilder.printing.faces import card_face, face_png
from deckbuilder.printing.shapes import Stamp, Text
from tests.printing.reading import deck_pdf
from tests.web.site import photograph, save

HER_TEMPLATE = """\
# Mine, made in March.
format = 1
colours = { plant = "#2a6a30" }  # the lawn

[fields]
fact = { size = 8 }
"""


def corner_of(png):
    return "#" + bytes(Image.open(io.BytesIO(png)).convert("RGB").getpixel((8, 200))).hex()


def test_the_page_writes_a_template_that_print_reads(site):
    site.post("/api/design", school="#ff00ff")
    site.post("/api/design", **{"school": "#8a1538", "fields.qr.show": "true", "back.pattern": "plain"})
    site.upload("design/logo", "Our crest.jpg", photograph())
    settings = load_settings(site.folder)
    written = tomllib.loads((site.folder / settings.template).read_text("utf-8"))
    assert (written["logo"], written["back"]["colour"]) == ("Our crest.jpg", "#8a1538")
    # The school's crimson takes the place of the class sets' own, which is too like it.
    assert written["back"]["set_colours"] == [
        "#8a1538",
        "#14284b",
        "#f9d34e",
        "#6cc5e8",
        "#27853c",
        "#f0812c",
    ]
    assert site.get("/deck.pdf") == deck_pdf(read_deck(site.deck_file), settings)[0]
    assert (
        corner_of(site.get("/design/now/back.png")) == corner_of(site.get("/design/now/0.png")) == "#8a1538"
    )


def test_a_preview_saves_nothing(site):
    before = site.files()
    assert corner_of(site.get("/design/now/0.png?school=%23008040")) == "#008040"
    assert site.files() == before


def test_a_template_of_her_own_keeps_her_lines_and_its_earlier_version_is_in_the_history(site):
    save(site.folder / "lawn.toml", HER_TEMPLATE)
    save(site.folder / "deck.toml", 'template = "lawn"\n')
    site.post("/api/design", **{"colours.mammal": "#123456", "fields.qr.show": "true", "back.title": "false"})
    text = (site.folder / "lawn.toml").read_text("utf-8")
    assert "# Mine, made in March." in text and "# the lawn" in text
    assert tomllib.loads(text)["colours"] == {"plant": "#2a6a30", "mammal": "#123456"}
    assert tomllib.loads(text)["fields"] == {"fact": {"size": 8}, "qr": {"show": True}}
    versions = [
        entry.files["lawn.toml"] for entry in site.workshop.state.history if "lawn.toml" in entry.files
    ]
    assert len(set(versions)) == 2
    site.post("/api/history/restore", number=site.workshop.state.history[-1].number - 1)
    assert (site.folder / "lawn.toml").read_text("utf-8") == HER_TEMPLATE


def test_a_new_design_never_overwrites_the_one_that_she_left(site):
    site.post("/api/design", school="#8a1538")
    first = site.folder / load_settings(site.folder).template
    site.post("/api/settings", template="large-print")
    site.post("/api/design", school="#008040")
    assert "#8a1538" in first.read_text("utf-8")
    assert site.get("/api/design")["values"]["extends"] == "large-print"


def test_a_template_outside_the_folder_is_left_alone(site):
    save(shared := site.folder.parent / "department.toml", HER_TEMPLATE)
    save(site.folder / "deck.toml", 'template = "../department.toml"\n')
    assert "outside its folder" in site.post("/api/design", 422, school="#8a1538")["error"]
    assert shared.read_text("utf-8") == HER_TEMPLATE


def test_a_bad_change_or_file_is_refused_and_leaves_nothing_behind(site):
    before = site.files()
    for key, value in (("logo", "../private.png"), ("extends", "../x"), ("school", "red"), ("format", "2")):
        site.post("/api/design", 422, **{key: value})
    assert "not a font" in site.upload("design/fonts.regular", "Comic.ttf", b"words", 422)["error"]
    assert "not a CMYK" in site.upload("setting/cmyk", "press.icc", b"words", 422)["error"]
    site.upload("design/logo", "crest.png", b"words", 422)
    assert site.files() == before


def texts_and_grounds(shapes):
    """Return the lines of text, and the shapes without them."""
    texts, grounds = [], []
    for shape in shapes:
        if isinstance(shape, Stamp):
            inner, rest = texts_and_grounds(shape.shapes)
            texts += inner
            grounds.append(Stamp(shape.box, rest))
        else:
            (texts if isinstance(shape, Text) else grounds).append(shape)
    return texts, grounds


@pytest.mark.parametrize("style", bundled_templates())
def test_text_is_legible_on_any_colour(site, style):
    seeded = random.Random(style)
    keys = [group["key"] for group in site.get("/api/design")["groups"]]
    for colour in ("#ffffff", "#000000", "#ffff00", "#7b7b7b", "#ff0000", "#" + seeded.randbytes(3).hex()):
        site.post("/api/design", extends=style, school=colour, **dict.fromkeys(keys, colour))
        deck, design = site.workshop.state.deck, site.workshop.state.design
        fronts = card_face(deck, 0, design), rules_faces(design, deck)[0]
        for face in (*fronts, back_face("Us", design), back_face("Us", design, 1)):
            texts, grounds = texts_and_grounds(face.shapes)
            ground = Image.open(io.BytesIO(face_png(replace(face, shapes=grounds), design, dpi=127)))
            ground = ground.convert("RGB")
            assert texts
            for text in texts:
                middle = (5 * (text.x + text.width / 2), 5 * (text.y - text.size / 8))
                under = "#" + bytes(ground.getpixel(middle)).hex()
                assert contrast(text.colour, under) >= 4.5, (colour, face.name, text.text)
