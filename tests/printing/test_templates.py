import io
import itertools
import math
import re
import shutil
import tomllib
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
import reportlab
import tomlkit
from hypothesis import given
from PIL import Image

from deckbuilder.core import bundled, schema
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.cards import SILHOUETTE_PAGES, Picture, TextCard
from deckbuilder.deck.clades import CLADES
from deckbuilder.printing.card import colours
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.card.template import bundled_templates, load_template
from deckbuilder.printing.faces import all_fronts, face_png
from deckbuilder.printing.shapes import Bitmap, Text, Vector
from tests.mutations import mutated
from tests.printing.reading import (
    TEMPLATES,
    bundled_deck,
    catalogued,
    design,
    face_of,
    ink_box,
    of_kind,
    overlap,
    printed,
    rasters,
    scanned_codes,
)
from tests.support import deck_of, pdf_text, species

DEFAULT = tomllib.loads((bundled.TEMPLATES / "default.toml").read_text(encoding="utf-8"))
VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


@pytest.fixture
def own(tmp_path):
    def write(text):
        path = tmp_path / "my désign" / "mine.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def lab(colour, vision):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colours.channels(colour)]
    seen = [max(0, sum(weight * c for weight, c in zip(row, linear, strict=True))) for row in vision]
    to_xyz = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))
    x, y, z = (sum(weight * c for weight, c in zip(row, seen, strict=True)) ** (1 / 3) for row in to_xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def test_bundled_templates_meet_the_schema():
    jsonschema.Draft202012Validator.check_schema(schema.load("template"))
    assert bundled_templates() == sorted(TEMPLATES)
    assert schema.load("template")["properties"]["extends"]["enum"] == list(TEMPLATES)
    for name in TEMPLATES:
        assert (
            schema.problems(
                tomllib.loads((bundled.TEMPLATES / f"{name}.toml").read_text("utf-8")), "template"
            )
            == []
        )


@pytest.mark.parametrize("weights", [None, (29.9, 58.7, 11.4), (21.3, 71.5, 7.2)], ids=["L*", "601", "709"])
def test_clades_differ_in_greyscale_however_a_printer_makes_it(weights):
    def grey(colour):
        if weights is None:
            return 116 * colours.luminance(colour) ** (1 / 3)
        return sum(weight * c for weight, c in zip(weights, colours.channels(colour), strict=True))

    greys = sorted(grey(DEFAULT["colours"][clade]) for clade in CLADES)
    assert min(b - a for a, b in itertools.pairwise(greys)) > 4.5


@pytest.mark.parametrize("vision", VISION)
def test_clades_differ_for_colour_blind_players(vision):
    seen = [lab(DEFAULT["colours"][clade], VISION[vision]) for clade in CLADES]
    assert min(math.dist(a, b) for a, b in itertools.combinations(seen, 2)) > 15


@pytest.mark.parametrize("group", [*CLADES, "event", "progress", "rules"])
def test_text_contrasts_with_its_ground(group):
    palette = load_template().palette(group)
    for text, ground in (("on-clade", "clade"), ("clade-dark", "clade-light"), ("muted", "clade-pale")):
        assert colours.contrast(palette[text], palette[ground]) >= 4.5


def test_low_ink_is_colourless_and_leaves_the_paper_bare():
    full, low = (
        rasters(printed(bundled_deck("starter"), template=name, backs="none")[0], 6)[0]
        for name in TEMPLATES[:2]
    )
    assert low.convert("HSV").getextrema()[1][1] == 0
    inked = [sum(image.convert("L").histogram()[:250]) for image in (full, low)]
    assert inked[1] < inked[0] * 0.4


def test_large_print_has_no_small_text():
    faces = list(all_fronts(bundled_deck("starter"), design(template="large-print")))
    assert min(text.size for face in faces for text in of_kind(face, Text)) >= 8


def test_a_short_template_changes_only_what_it_says(own):
    path = own('extends = "large-print"\n[fields.fact]\nbox = [10, 70, 45, 12]\ncolour = "#AA0000"')
    card = species("a", fact="Moved.")
    changed = set(of_kind(face_of(card, template=str(path)), Text))
    (fact,) = changed - set(of_kind(face_of(card, template="large-print"), Text))
    assert (fact.text, fact.x, fact.colour) == ("Moved.", 10, "#AA0000")


def test_a_logo_and_a_back_picture(own):
    path = own('logo = "logo.png"\n[back]\npicture = "back.jpg"\ntitle = false')
    Image.new("RGBA", (60, 60), (200, 0, 0, 128)).save(path.parent / "logo.png")
    Image.new("RGB", (200, 300), "#00ff00").save(path.parent / "back.jpg")
    chosen = design(template=str(path))
    front = face_of(species("a", common_name="a rather long common name"), template=str(path))
    (logo,) = of_kind(front, Bitmap)
    name = next(text for text in of_kind(front, Text) if text.text.startswith("A rather"))
    assert name.x + name.width < logo.box.x
    back = Image.open(io.BytesIO(face_png(back_face("Genomes", chosen), chosen, bleed=3, dpi=50)))
    assert back.getpixel((0, 0)) == back.getpixel((68, 92)) == pytest.approx((0, 255, 0), abs=3)
    assert len(chosen.template.files) == 3


@pytest.mark.parametrize("base", TEMPLATES)
def test_a_wide_logo_prints_wide_and_covers_no_words(own, base):
    path = own(f'extends = "{base}"\nlogo = "logo.png"')
    Image.new("RGB", (500, 100), "navy").save(path.parent / "logo.png")
    for card in (bundled_deck("starter").cards[0], species("a"), TextCard("e", "event", "Title", "Text")):
        face = face_of(card, template=str(path))
        (logo,) = of_kind(face, Bitmap)
        assert logo.box.width > 15
        assert [text.text for text in of_kind(face, Text) if overlap(ink_box(text), logo.box)] == []


@pytest.mark.parametrize("base", TEMPLATES)
@pytest.mark.parametrize("qr", ["true", "false"])
def test_a_wide_logo_covers_neither_a_drawing_nor_its_caption(own, base, qr):
    path = own(f'extends = "{base}"\nlogo = "logo.png"\n[fields.qr]\nshow = {qr}')
    Image.new("RGB", (500, 100), "navy").save(path.parent / "logo.png")
    outline = Image.new("RGBA", (300, 200))
    outline.paste("black", (20, 20, 280, 180))
    outline.save(path.parent / "outline.png")
    picture = Picture("outline.png", author="A. Illustrator", licence="CC BY 4.0", url=f"{SILHOUETTE_PAGES}1")
    for card in (bundled_deck("starter").cards[0], species("a")):
        face = face_of(replace(card, picture=picture), path.parent, template=str(path))
        drawing, logo = of_kind(face, Bitmap)
        (caption,) = (text for text in of_kind(face, Text) if "CC BY" in text.text)
        assert not overlap(drawing.box, logo.box) and not overlap(ink_box(caption), logo.box)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ("logo.box = [4, 3, 42, 6]\nwide_logo.show = false", "logo at .* no room for name"),
        ("logo.box = [4, 50, 54, 9]\nwide_logo.show = false", "logo at .* no room for items"),
        ("qr = {show = true, box = [46, 3, 14, 14]}", "qr at .* no room for generation"),
        ("qr = {show = true, box = [4, 24, 16, 16]}\nlogo.box = [5, 25, 8, 8]", "logo at .* no room for qr"),
    ],
)
def test_a_logo_or_a_qr_code_that_leaves_a_field_no_room_is_refused(own, fields, complaint):
    path = own(f'logo = "logo.png"\n[fields]\n{fields}')
    Image.new("RGB", (600, 100), "teal").save(path.parent / "logo.png")
    with pytest.raises(DeckbuilderError) as refusal:
        load_template(str(path))
    assert re.search(complaint, str(refusal.value))


def test_a_wide_logo_whose_place_is_taken_by_the_qr_code_goes_beside_the_name(own):
    path = own('logo = "logo.png"\n[fields.qr]\nshow = true\nbox = [4, 24, 16, 16]')
    Image.new("RGB", (600, 100), "teal").save(path.parent / "logo.png")
    (logo,) = of_kind(face_of(bundled_deck("starter").cards[0], template=str(path)), Bitmap)
    assert logo.box.bottom < 13


def test_a_field_that_grows_stays_clear_of_the_logo(own):
    path = own('logo = "logo.png"\n[fields]\nlogo.box = [4, 77, 14, 4]\nwide_logo.show = false')
    Image.new("RGB", (400, 100), "teal").save(path.parent / "logo.png")
    look = design(template=str(path)).look("other")
    assert not overlap(look.grown("chromosomes", "fact").box, look.fields["logo"].box)


def test_an_own_font_is_used_with_fira_sans_behind_it(own):
    path = own('[fonts]\nregular = "own.ttf"')
    shutil.copy(VERA, path.parent / "own.ttf")
    # Vera has the lozenge, and no Cyrillic.
    content, report = printed(deck_of(species("a", fact="Latin ◊ Россия")), template=str(path))
    assert report.problems == {}
    assert "Latin ◊ Россия" in pdf_text(content)
    assert b"BitstreamVeraSans" in content


@pytest.mark.parametrize("common_name", [None, "maize"])
def test_scientific_names_slant_even_if_an_own_font_has_no_italic(own, common_name):
    path = own('[fonts]\nregular = "own.ttf"\nbold = "own.ttf"')
    shutil.copy(VERA, path.parent / "own.ttf")
    face = face_of(species("a", scientific_name="Zea mays", common_name=common_name), template=str(path))
    (name,) = [text for text in of_kind(face, Text) if text.text == "Zea mays"]
    assert "Italic" in name.font.name


def test_the_inner_cut_marks_show_on_a_dark_border(own):
    path = own('[colours]\nborder = "#000000"')
    content, _ = printed(bundled_deck("starter"), template=str(path), backs="none")
    # The corner that the first, second, fourth and fifth cards share.
    x, y = 735, 1045
    assert rasters(content, 10)[0].convert("L").crop((x - 15, y - 15, x + 15, y + 15)).getextrema()[1] > 200


@pytest.mark.parametrize("size", ["poker", "bridge"])
@pytest.mark.parametrize("base", TEMPLATES)
def test_qr_codes_scan_from_a_300_dpi_sheet_and_cover_nothing(own, base, size):
    path = str(own(f'extends = "{base}"\n[fields.qr]\nshow = true'))
    cards = [*bundled_deck("starter").cards[:2], species("a", accession="GCF_000001405.40"), species("none")]
    content, report = printed(deck_of(*cards), template=path, card_size=size, backs="none")
    assert scanned_codes(content) == {card.ncbi_url for card in cards[:3]}
    assert report.problems == {}


@pytest.mark.parametrize("base", TEMPLATES)
@pytest.mark.parametrize("id", ["balaenoptera-musculus", "apis-mellifera"])
def test_beside_a_qr_code_the_clades_tag_covers_no_pictogram(base, id):
    face = face_of(replace(catalogued(id), qr_url="https://example.org/"), template=base)
    (pictogram,) = of_kind(face, Vector)
    (tag,) = (text for text in of_kind(face, Text) if text.text in ("MAMMAL", "INVERTEBRATE"))
    assert not overlap(ink_box(tag), pictogram.box)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[colours]\nplant = "green"', r'colours.plant: "green".*#rrggbb'),
        ('[colours]\nplant = "#00ff0\\n"', "colours.plant"),
        ('[colors]\nplant = "#00ff00"', 'Did you mean "colours"'),
        ("[fields.fact]\nbox = [1, 70, 50, 10]", "fields.fact.box: .* could be cut off"),
        ("[fields.fact]\nsize = 3", "should be at least 6"),
        ('[panels.stripe]\nfill = "clade"', "panels.stripe.box: is missing"),
        ('extends = "../other.toml"', "extends"),
        ("format = 2", "newer deckbuilder"),
        ('logo = "absent.png"', "absent.png does not exist"),
        ('[fonts]\nbold = "mine.toml"', "not a font"),
        ('logo = "../secret.png"', "not inside the folder"),
        ('[back]\npicture = "C:/secret.png"', "not inside the folder"),
        ('[fonts]\nregular = "/fonts/secret.ttf"', "not inside the folder"),
    ],
)
def test_a_faulty_template_names_the_place_and_the_mend(own, text, message):
    with pytest.raises(DeckbuilderError, match=message) as refusal:
        load_template(str(own(text)))
    assert "mine.toml" in str(refusal.value)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(DeckbuilderError, match='Did you mean "low-ink"'):
        load_template("lowink")


@given(table=mutated(DEFAULT))
def test_any_template_prints_or_is_refused_in_our_own_words(tmp_path_factory, table):
    path = tmp_path_factory.getbasetemp() / "mutated.toml"
    try:
        path.write_text(tomlkit.dumps(table), encoding="utf-8")
    except (TypeError, ValueError):
        return
    deck = deck_of(bundled_deck("starter").cards[0], species("a"), TextCard("e", "event", "Title", "Text"))
    try:
        content, _ = printed(deck, template=str(path), backs="none")
    except DeckbuilderError as error:
        assert "mutated.toml" in str(error)
    else:
        assert content.startswith(b"%PDF")
