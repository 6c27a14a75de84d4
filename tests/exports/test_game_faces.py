"""The faces that game.html draws, beside PDFium's pictures of the same faces."""

import base64
import io
import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import reportlab
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from deckbuilder.core.settings import Settings
from deckbuilder.deck.cards import SILHOUETTE_PAGES, Picture, TextCard
from deckbuilder.exports.game_pictures import MOST_PICTURE_BYTES, stored_picture
from deckbuilder.exports.job import export_deck
from deckbuilder.playroom.gallery import Gallery, png_of
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.shapes import Bitmap, Box
from tests.game.tables import varied_deck
from tests.playroom.fixtures import browser, device  # noqa: F401
from tests.playroom.playing import READY, expect
from tests.printing.reading import TEMPLATES, bundled_deck
from tests.printing.test_fonts import write_font
from tests.support import deck_of, species

VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
# Returns the back, each front and each concealed face as a PNG of the given size.
DRAW_ALL = """async ([width, height]) => {
  const exported = JSON.parse(document.getElementById("exported").textContent);
  modules["js/play/faces.js"].attachPictures(exported);
  const faces = ["front", "concealed"].flatMap((side) => exported.cards.flatMap((card) => card[side] ?? []));
  const drawn = [];
  for (const src of [exported.lobby.deck.back, ...faces.map((face) => face.picture)]) {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").drawImage(image, 0, 0, width, height);
    drawn.push(canvas.toDataURL());
  }
  return drawn;
}"""


def opened(address):
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


def stored_pictures(file):
    faces = json.loads(re.search(r'id="exported">(.*?)</script>', file.read_text("utf-8"))[1])["faces"]
    return [part[2] for part in faces["parts"] if part[0] == "Bitmap"]


def worst_difference(one, other):
    """Of 255. The blur forgives the edges of letters, which no two programs smooth alike."""
    blurred = (picture.convert("RGB").filter(ImageFilter.GaussianBlur(3)) for picture in (one, other))
    return max(most for _, most in ImageChops.difference(*blurred).getextrema())


def mixed_deck(folder):
    Image.frombytes("RGB", (8, 9), Random(1).randbytes(216)).resize((800, 900)).save(folder / "photo.jpg")
    ImageDraw.Draw(cut_out := Image.new("RGBA", (300, 200))).pieslice((0, 0, 300, 200), 30, 300, "purple")
    cut_out.save(folder / "cut-out.png")
    cards = bundled_deck("starter").cards
    silhouette = Picture("cut-out.png", author="A. Author", url=f"{SILHOUETTE_PAGES}1")
    return deck_of(
        replace(cards[0], picture=Picture("photo.jpg"), common_name="Άνθρωπος человек"),
        replace(cards[5], picture=silhouette, fact="Iñigo's <b> & a\u00a0box: 漢"),
        cards[10],
        species("emblem", lineage=("Eukaryota", "Viridiplantae")),
        TextCard("cut", "event", "Funding cut", "Miss a turn.", picture=Picture("cut-out.png")),
        folder=folder,
    )


def customised(folder, template):
    """A template with a logo, a QR code, a TrueType font and a variable one."""
    (folder / "vera.ttf").write_bytes(VERA.read_bytes())
    write_font(folder / "bars.ttf", variable=True)
    (folder / "own.toml").write_text(
        f'format = 1\nextends = "{template}"\nlogo = "cut-out.png"\n'
        'fonts = { regular = "vera.ttf", bold = "bars.ttf" }\nfields.qr.show = true\n'
    )
    return "own.toml"


@pytest.mark.parametrize(
    ("template", "is_customised"),
    [*((name, False) for name in TEMPLATES), ("default", True), ("photo", True)],
)
def test_every_face_is_drawn_as_it_prints(device, tmp_path, template, is_customised):  # noqa: F811
    deck = mixed_deck(tmp_path)
    settings = Settings(tmp_path, template=customised(tmp_path, template) if is_customised else template)
    gallery = Gallery(deck, Design.from_settings(settings))
    fronts = [gallery.front(card.id) for card in deck.cards]
    portraits = [gallery.back, *fronts, *gallery.extras, *map(gallery.concealed, deck.species)]
    printed = [Image.open(io.BytesIO(png_of(portrait))) for portrait in portraits]
    page = device(export_deck(deck, settings, "html").path.as_uri())
    drawn = map(opened, page.evaluate(DRAW_ALL, printed[0].size))
    differences = [worst_difference(*pair) for pair in zip(drawn, printed, strict=True)]
    assert max(differences) < 40


def test_a_photograph_is_stored_once_and_only_as_far_as_its_card_shows_it(tmp_path):
    tall = Image.new("RGB", (900, 1800), "blue")
    tall.paste("red", (0, 1500, 900, 1800))
    tall.save(tmp_path / "tall.jpg")
    deck = deck_of(species("one", picture=Picture("tall.jpg")), folder=tmp_path)
    (picture,) = map(opened, stored_pictures(export_deck(deck, Settings(tmp_path), "html").path))
    assert 300 < picture.width <= 930
    assert picture.getchannel("R").getextrema()[1] < 50


@pytest.mark.parametrize("size", [(1350, 900), (900, 1350), (1100, 800), (900, 900), (2000, 500), (90, 60)])
@pytest.mark.parametrize("frame", [Box(2.5, 11.4, 58, 44.7), Box(27.2, 13.6, 32.8, 31.6)])
def test_a_photograph_keeps_about_the_pixels_that_a_projector_needs(tmp_path, frame, size):
    Image.new("RGB", size, "blue").save(tmp_path / "photo.jpg")
    bitmap = Bitmap(frame.around(*size, cover=True), (tmp_path / "photo.jpg").read_bytes())
    box, address = stored_picture(bitmap, frame, 12)
    assert box.x <= frame.x + 1e-9 and box.y <= frame.y + 1e-9
    assert box.right >= frame.right - 1e-9 and box.bottom >= frame.bottom - 1e-9
    assert min(size[0] / bitmap.box.width, 12 * 0.8) - 1e-9 <= opened(address).width / box.width <= 12 * 1.25


def test_a_photograph_that_compresses_badly_stays_small(tmp_path):
    Image.frombytes("RGB", (700, 700), Random(1).randbytes(1_470_000)).save(tmp_path / "noise.jpg")
    deck = deck_of(species("one", picture=Picture("noise.jpg")), folder=tmp_path)
    (address,) = stored_pictures(export_deck(deck, Settings(tmp_path, template="photo"), "html").path)
    assert len(address) * 3 / 4 < MOST_PICTURE_BYTES + 20


def test_a_picture_that_its_template_leaves_no_room_for_does_not_stop_the_export(tmp_path):
    deck = mixed_deck(tmp_path)
    (tmp_path / "own.toml").write_text("format = 1\nfields.picture.box = [4, 20, 2.4, 2]\n")
    assert export_deck(deck, Settings(tmp_path, template="own.toml"), "html").path.exists()


def test_a_long_deck_draws_only_the_cards_in_view(device, tmp_path):  # noqa: F811
    page = device(export_deck(varied_deck(60), Settings(tmp_path), "html").path.as_uri())
    page.locator(READY).wait_for()
    page.get_by_role("button", name="Cards", exact=True).click()
    pictures, is_drawn = page.locator(".deck li img"), re.compile("<path")
    expect(pictures.first).to_have_attribute("src", is_drawn)
    expect(pictures.last).not_to_have_attribute("src", is_drawn)
    height = page.evaluate("document.documentElement.scrollHeight")
    pictures.last.scroll_into_view_if_needed()
    expect(pictures.last).to_have_attribute("src", is_drawn)
    assert page.evaluate("document.documentElement.scrollHeight") == height
