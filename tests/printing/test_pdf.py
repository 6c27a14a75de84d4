"""Real PDFs, read back."""

import io
import itertools
import re
from concurrent.futures import ThreadPoolExecutor

import pdfplumber
import pytest
from PIL import Image, ImageChops, ImageStat

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.deck.cards import Picture
from deckbuilder.deck.storage import read_deck, write_deck
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.faces import card_face, face_png
from deckbuilder.printing.job import print_deck
from deckbuilder.printing.paper.calibration import print_calibration
from deckbuilder.printing.shapes import POINT
from deckbuilder.printing.sizes import CARD_SIZES, PAPERS
from tests.printing.reading import (
    TEMPLATES,
    bundled_deck,
    design,
    pages,
    placed_faces,
    printed,
    rasters,
    strokes,
)
from tests.support import deck_of, pdf_text, species

NINETEEN = deck_of(*(species(f"s{number}") for number in range(19)))


def first(count):
    return [card.id for card in NINETEEN.cards[:count]]


def test_the_starter_deck_fills_three_sheets_in_under_a_megabyte():
    content, report = printed(bundled_deck("starter"))
    assert (report.cards, report.sheets, report.pages, report.problems) == (27, 3, 6, {})
    assert [len(placed_faces(page)) for page in pages(content)] == [9] * 6
    assert len(content) < 1_000_000
    text = pdf_text(content)
    for credit in ("OpenMoji", "CC BY-SA 4.0", "Fira Sans", "NCBI", "PhyloGenome"):
        assert credit in text


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", CARD_SIZES)
def test_cut_marks_and_ruler_measure_true(size, paper):
    content, _ = printed(NINETEEN, paper=paper, card_size=size, backs="none")
    page, (width, height) = pages(content)[0], CARD_SIZES[size]
    assert sorted(float(side) * POINT for side in page.mediabox[2:]) == pytest.approx(PAPERS[paper], abs=0.01)
    lines = strokes(content)
    centres = [(x + w / 2, y + h / 2) for x, y, w, h in lines if max(w, h) == pytest.approx(2.4, abs=0.02)]
    for x, y, _, _ in placed_faces(page):
        for corner in itertools.product((x, x + width), (y, y + height)):
            assert sum(centre == pytest.approx(corner, abs=0.05) for centre in centres) >= 2
    assert any(max(w, h) == pytest.approx(50, abs=0.02) for _, _, w, h in lines)


# Each way of part-filling the last sheet meets each flip.
@pytest.mark.parametrize(
    ("count", "flip"),
    [*((count, "long") for count in (*range(1, 10), 19)), *((count, "short") for count in range(10, 20))],
)
def test_backs_lie_behind_their_fronts(count, flip):
    paper = "letter" if count % 2 else "a4"
    content, report = printed(NINETEEN, only=first(count), backs=flip, paper=paper)
    sides, (width, height) = [placed_faces(page) for page in pages(content)], PAPERS[paper]
    assert sum(map(len, sides[::2])) == count
    assert report.sheets * 2 == len(sides)
    for fronts, backs in zip(sides[::2], sides[1::2], strict=True):
        for front, (x, y, turned, _) in zip(fronts, backs, strict=True):
            # Seen through the paper, a back's top left corner is behind its front's top right.
            behind = (width - x, y) if flip == "long" else (x, height - y)
            assert behind == pytest.approx((front[0] + 63, front[1]), abs=0.05)
            assert turned == (flip == "short")


@pytest.mark.parametrize(("flip", "turn"), [("long", "FLIP_LEFT_RIGHT"), ("short", "FLIP_TOP_BOTTOM")])
def test_held_to_the_light_a_part_filled_sheet_has_ink_behind_every_card_with_room_to_drift(flip, turn):
    front, back = rasters(printed(NINETEEN, only=first(4), backs=flip)[0], 2)
    back = back.transpose(Image.Transpose[turn]).convert("L")
    for column, row in itertools.product(range(3), repeat=2):
        x, y = 2 * (10.5 + 63 * column), 2 * (16.5 + 88 * row)
        filled = row * 3 + column < 4
        assert (front.getpixel((x + 70, y + 8)) != (255, 255, 255)) == filled
        assert (back.getpixel((x + 63, y + 30)) < 250) == filled
        if filled:
            corners = itertools.product((x - 7, x + 133), (y - 7, y + 183))
            assert all(back.getpixel(corner) < 200 for corner in corners)


def test_the_offset_moves_only_the_backs():
    plain = [placed_faces(page)[0] for page in pages(printed(NINETEEN, only=first(1))[0])]
    content, report = printed(NINETEEN, only=first(1), offset_x_mm=1.5, offset_y_mm=-2)
    moved = [placed_faces(page)[0] for page in pages(content)]
    assert moved[0] == plain[0]
    assert moved[1][:2] == pytest.approx([plain[1][0] + 1.5, plain[1][1] - 2], abs=0.01)
    assert "1.5 mm right and -2 mm down" in report.advice[-1]


def test_the_calibration_scales_read_the_offset_that_lines_the_sides_up(tmp_path):
    content = print_calibration(Settings(tmp_path, paper="a4")).read_bytes()
    assert [105, 103.5, 0, 90] in [pytest.approx(line, abs=0.02) for line in strokes(content)]
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        fives = [word for word in pdf.pages[1].extract_words() if word["text"] == "5"]
    centres = [((w["x0"] + w["x1"]) / 2 * POINT, (w["top"] + w["bottom"]) / 2 * POINT) for w in fives]
    assert centres[0][0] == pytest.approx(105 + 5, abs=0.1)
    assert centres[1][1] == pytest.approx(148.5 + 5, abs=0.5)


def test_folded_sheets_hold_fronts_and_backs_on_one_side():
    content, report = printed(NINETEEN, only=first(5), layout="fold")
    assert (report.sheets, report.pages) == (2, 2)
    front, back = placed_faces(pages(content)[1])
    assert (297 - back[0], back[1]) == pytest.approx((front[0] + 63, front[1]), abs=0.05)
    assert not back[2]


def test_single_pages_have_their_boxes_and_ink_to_the_edge():
    content, _ = printed(NINETEEN, only=first(1), layout="single", card_size="us-poker")
    for page in pages(content):
        assert list(page.bleedbox) == list(page.mediabox) == pytest.approx([0, 0, 198, 270])
        assert list(page.trimbox) == pytest.approx([9, 9, 189, 261])
    front, back = rasters(content, 4)
    assert front.crop((0, 0, front.width, 21)).getcolors() == [(front.width * 21, (255, 255, 255))]
    assert back.convert("L").crop((0, 0, back.width - 1, 2)).getextrema()[1] < 200
    assert b"PDFX" not in content


@pytest.mark.parametrize("template", TEMPLATES)
def test_every_font_is_embedded_and_no_picture_is_a_bitmap(template):
    content, _ = printed(bundled_deck("starter"), template=template)
    fonts = [font.get_object() for font in pages(content)[0]["/Resources"]["/Font"].values()]
    assert fonts
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
    assert not re.search(rb"/Subtype ?/Image", content)


def test_latin_greek_and_cyrillic_print_and_markup_stays_text():
    fact = "Łódź, Ελλάδα, Россия, Việt Nam. <b>AT&T (a\\b"
    content, report = printed(deck_of(species("a", fact=fact)))
    assert fact in pdf_text(content)
    assert report.problems == {}


def test_a_jpeg_goes_in_as_it_is_wherever_the_deck_lies(tmp_path):
    contents = []
    for name in ("one", "twö two"):
        (tmp_path / name).mkdir()
        Image.linear_gradient("L").convert("RGB").save(tmp_path / name / "p.jpg")
        contents.append(printed(deck_of(species("a", picture=Picture("p.jpg")), folder=tmp_path / name))[0])
    assert contents[0] == contents[1]
    assert (tmp_path / "one" / "p.jpg").read_bytes()[-500:] in contents[0]


@pytest.mark.parametrize("name", ["p.jpg", "p.png", "clear.png", "p.svg"])
def test_pictures_print_upright_and_unmirrored(tmp_path, name):
    picture = Image.new("RGBA", (400, 200), "blue")
    picture.paste("red", (0, 0, 200, 100))
    picture.convert("RGB").save(tmp_path / "p.jpg")
    picture.convert("RGB").save(tmp_path / "p.png")
    picture.paste((0, 0, 0, 0), (390, 190, 400, 200))
    picture.save(tmp_path / "clear.png")
    (tmp_path / "p.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200">'
        '<rect width="400" height="200" fill="blue"/><rect width="200" height="100" fill="red"/></svg>'
    )
    deck = deck_of(species("a", picture=Picture(name)), folder=tmp_path)
    photo = design(template="photo")
    image = Image.open(io.BytesIO(face_png(card_face(deck, 0, photo), photo, dpi=25.4)))
    is_red = [image.getpixel((x, y))[0] > 200 for y in (28, 45) for x in (24, 39)]
    assert is_red == [True, False, False, False]


def test_a_clear_background_prints_clear_and_a_class_set_holds_each_picture_once(tmp_path):
    cut_out = Image.new("RGBA", (400, 400))
    cut_out.paste("red", (0, 0, 200, 400))
    cut_out.save(tmp_path / "p.png")
    Image.new("RGB", (600, 400), "teal").save(tmp_path / "p.jpg")
    cards = (species("a", picture=Picture("p.png")), species("b", picture=Picture("p.jpg")))
    content, _ = printed(deck_of(*cards, folder=tmp_path), sets=2, layout="single")
    page = rasters(content, 1)[0]
    assert [page.getpixel((x, 33)) for x in (29, 40)] == [(255, 0, 0), (255, 255, 255)]
    # The JPEG, the PNG and its mask.
    assert content.count(b"/Subtype/Image") == 3


def test_the_index_points_at_every_object(tmp_path):
    # Viewers mend a wrong index without a word, and a print shop's software may not.
    Image.new("L", (600, 400), 90).save(tmp_path / "p.jpg")
    content, _ = printed(deck_of(species("a", picture=Picture("p.jpg")), species("b"), folder=tmp_path))
    index = content[int(content.split()[-2]) :]
    offsets = [int(offset) for offset in re.findall(rb"(\d{10}) 00000 n", index)]
    assert index.startswith(b"xref\n0 %d\n" % (len(offsets) + 1))
    assert all(content.startswith(b"%d 0 obj" % n, offset) for n, offset in enumerate(offsets, 1))
    assert rasters(content, 1)[0].getpixel((42, 45)) == (90, 90, 90)


def test_a_print_that_is_interrupted_halfway_leaves_the_earlier_file(tmp_path):
    deck, settings = bundled_deck("starter"), Settings(tmp_path, layout="single")
    path = print_deck(deck, settings).path
    earlier = path.read_bytes()
    assert earlier == printed(deck, layout="single")[0]

    def interrupt(step, done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        print_deck(deck, settings, progress=interrupt)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], earlier)


@pytest.mark.parametrize("template", ["default", "low-ink"])
def test_the_backs_of_a_class_set_differ_in_greyscale(template):
    backs = [back_face("Genomes", design(template=template), number) for number in range(1, 9)]
    greys = [Image.open(io.BytesIO(face_png(back, design(), dpi=60))).convert("L") for back in backs]
    # The top of the card alone, without the number, as it shows in a fanned pile.
    for a, b in itertools.combinations([grey.crop((0, 0, grey.width, 45)) for grey in greys], 2):
        assert ImageStat.Stat(ImageChops.difference(a, b)).mean[0] > 8


def test_each_deck_of_a_class_set_has_its_own_sheets_and_one_back():
    content, report = printed(NINETEEN, only=first(10), sets=3)
    assert (report.cards, report.sheets) == (30, 6)
    backs = [{face[3] for face in placed_faces(page)} for page in pages(content)[1::2]]
    assert backs[::2] == backs[1::2]
    assert len(set.union(*backs)) == 3


def test_a_long_deck_has_the_same_bytes_and_warnings_from_two_processes_as_from_one(tmp_path, run):
    for shade in range(4):
        Image.new("RGBA", (600, 400), (60 * shade, 90, 20, 200)).save(tmp_path / f"{shade}.png")
    names = ["Żubr", "Wombat – 100%d", "Ελάφι", "猫", "Gnu"]
    cards = [species(f"s{n}", common_name=names[n % 5], picture=Picture(f"{n // 12}.png")) for n in range(56)]
    write_deck(deck_of(*cards), path := tmp_path / "deck.json")
    done = run("print", path, "--paper", "a4")
    content, report = printed(read_deck(path), paper="a4")
    assert (tmp_path / "output" / "deck.pdf").read_bytes() == content
    assert {"s3", "s13", "s48", "s55"} < report.problems.keys()
    assert re.findall(r"\((s[0-9]+)\): ", done.stderr) == [
        id for id, each in report.problems.items() for _ in each
    ]
    assert all(name in pdf_text(content) for name in names[:3])


def test_reprinting_chosen_cards_keeps_their_numbers():
    content, report = printed(bundled_deck("starter"), only=["rice, Homo sapiens", "credits"])
    position = [card.id for card in bundled_deck("starter").cards].index("oryza-sativa") + 1
    assert report.cards == 3
    assert f"{position}/24" in pdf_text(content)
    assert "Gallus" not in pdf_text(content)
    with pytest.raises(DeckbuilderError, match="no card called"):
        printed(bundled_deck("starter"), only=["unicorn"])


def test_faces_render_to_exact_pixels_from_several_threads():
    deck, shared = bundled_deck("starter"), design()

    def render(index):
        return face_png(card_face(deck, index % 4, shared), shared, bleed=3, pixels=(204, 278))

    with ThreadPoolExecutor(4) as pool:
        images = list(pool.map(render, range(12)))
    assert images == images[:4] * 3
    assert len(set(images)) == 4
    assert Image.open(io.BytesIO(images[0])).size == (204, 278)
    assert Image.open(io.BytesIO(face_png(card_face(deck, 0, shared), shared))).size == (744, 1039)
