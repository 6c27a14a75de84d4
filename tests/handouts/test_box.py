"""The net is folded in three dimensions, as numbers, and its outline is measured in a real PDF."""

import io
from itertools import combinations, pairwise
from pathlib import Path

import pdfplumber
import pypdf
import pypdfium2
import pytest

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.handouts.box import tuck_box
from deckbuilder.handouts.box_net import box_net, shared_edge
from deckbuilder.handouts.job import handout_files
from deckbuilder.languages.language import bundled_languages
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.paper.imposition import EDGE
from deckbuilder.printing.shapes import POINT, Text
from deckbuilder.printing.sizes import CARD_SIZES
from tests.handouts.reading import made, text_of
from tests.printing.reading import overlap
from tests.support import deck_of, species

NETS = [box_net(size, cards, 0.35) for size in CARD_SIZES.values() for cards in (4, 27, 127)]


def folded(net, name, point):
    """Where a point of a panel ends up, from the front's top left corner: right, down, and into the box."""
    position, panel = [*point, 0.0], net.panels[name]
    while panel.parent:
        start, end = shared_edge(panel.box, net.panels[panel.parent].box)
        axis = 0 if start[0] == end[0] else 1
        hinge = start[axis]
        outwards = 1 if panel.box.centre[axis] > hinge else -1
        position[axis], position[2] = hinge - outwards * position[2], outwards * (position[axis] - hinge)
        panel = net.panels[panel.parent]
    return position[0] - panel.box.x, position[1] - panel.box.y, position[2]


def extent(net, name):
    box = net.panels[name].box
    corners = folded(net, name, (box.x, box.y)), folded(net, name, (box.right, box.bottom))
    return [bound for pair in zip(*corners, strict=True) for bound in sorted(pair)]


@pytest.mark.parametrize("net", NETS)
def test_six_panels_close_the_box(net):
    w, h, d = net.width, net.height, net.depth
    walls = {
        "front": [0, w, 0, h, 0, 0],
        "back": [0, w, 0, h, d, d],
        "left": [0, 0, 0, h, 0, d],
        "right": [w, w, 0, h, 0, d],
        "lid": [0, w, 0, 0, 0, d],
        "base": [0, w, h, h, 0, d],
    }
    for name, expected in walls.items():
        assert extent(net, name) == pytest.approx(expected, abs=1e-6), name


@pytest.mark.parametrize("net", NETS)
def test_each_flap_lies_against_its_wall(net):
    walls = {"seam": "left", "tuck": "front", "inner_base": "base"}
    walls |= {"left_dust": "lid", "right_dust": "lid", "left_foot": "base", "right_foot": "base"}
    for flap, wall in walls.items():
        inner, outer = extent(net, flap), extent(net, wall)
        for low in (0, 2, 4):
            assert outer[low] - 1e-6 <= inner[low] <= inner[low + 1] <= outer[low + 1] + 1e-6, flap


def test_print_is_the_right_way_up_on_the_closed_box():
    net = NETS[1]

    def direction(name, upright):
        panel = net.panels[name]
        step = complex(*upright) * 1j ** (panel.turn // 90)
        x, y = panel.box.centre
        start, end = folded(net, name, (x, y)), folded(net, name, (x + step.real, y + step.imag))
        return tuple(round(b - a) for a, b in zip(start, end, strict=True))

    up, onwards = (0, -1), (1, 0)
    assert direction("front", up) == direction("back", up) == (0, -1, 0)
    # Both read from the front, as the box is tipped forwards or back.
    assert direction("lid", onwards) == direction("base", onwards) == (1, 0, 0)
    # The sides read downwards, like the spine of a book.
    assert direction("left", onwards) == direction("right", onwards) == (0, 1, 0)


@pytest.mark.parametrize("net", NETS)
def test_panels_do_not_overlap_and_the_cut_goes_round_them(net):
    boxes = [panel.box for panel in net.panels.values()]
    assert not any(overlap(a.inset(0.01), b) for a, b in combinations(boxes, 2))
    assert net.outline[0] == net.outline[-1]

    def is_inside(x, y):
        spanning = [(a, b) for a, b in pairwise(net.outline) if (a[1] > y) != (b[1] > y)]
        return sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in spanning) % 2

    assert all(is_inside(*box.centre) for box in boxes)
    for (x1, y1), (x2, y2) in net.folds:
        assert is_inside((x1 + x2) / 2 + 0.1, (y1 + y2) / 2 + 0.1), "a fold was cut"
    area = abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(net.outline))) / 2
    assert 0.95 < area / sum(box.width * box.height for box in boxes) < 1


@pytest.mark.parametrize(
    ("paper", "cards"), [("a4", 24), ("letter", 24), ("a3", 24), ("a4", 124), ("letter", 124)]
)
def test_the_printed_net_has_its_true_size_within_the_printers_reach(paper, cards):
    (file,) = made("box", deck_of(*(species(f"s{n}") for n in range(cards))), paper=paper)
    depth = (cards + 3) * 0.35 + 2
    with pdfplumber.open(io.BytesIO(file.content)) as pdf:
        page = pdf.pages[0]
        cut = max(page.curves, key=lambda curve: curve["width"] * curve["height"])
        assert cut["width"] * POINT == pytest.approx(2 * 65 + 2 * depth + 10, abs=0.1)
        assert cut["height"] * POINT == pytest.approx(90 + 2 * depth + 13, abs=0.1)
        margins = cut["x0"], cut["top"], page.width - cut["x1"], page.height - cut["bottom"]
        assert min(margins) * POINT >= EDGE
    assert f"Cards: {cards + 3}," in text_of(file)


def test_a_box_that_does_not_fit_names_the_paper_that_would_do():
    deck = deck_of(*(species(f"s{n}") for n in range(100)))
    with pytest.raises(DeckbuilderError, match=r"103 cards, each 0\.7 mm thick.*not fit on A4.*--paper a3"):
        handout_files("box", deck, Settings(paper="a4", thickness_mm=0.7))
    assert handout_files("box", deck, Settings(paper="a3", thickness_mm=0.7))[0].problems == ()


def test_a_bleed_carries_the_colour_past_the_cut():
    (file,) = made("box", deck_of(species("a")), bleed_mm=3)
    page = pypdf.PdfReader(io.BytesIO(file.content)).pages[0]
    assert [float(side) * POINT for side in page.trimbox[:2]] == pytest.approx([3, 3], abs=0.01)
    assert float(page.trimbox.width) * POINT == pytest.approx(
        box_net(CARD_SIZES["poker"], 4, 0.35).size.width, abs=0.01
    )
    picture = pypdfium2.PdfDocument(file.content)[0].render(scale=POINT * 4).to_pil()
    # Half a millimetre from the page's edge, and in the middle of the left side.
    assert picture.getpixel((2, 160)) == picture.getpixel((16, 160)) != (255, 255, 255)


def test_a_print_shop_gets_the_die_line_apart_from_the_artwork():
    (file,) = made("box", deck_of(species("a")), bleed_mm=3)
    net = box_net(CARD_SIZES["poker"], 4, 0.35)
    with pdfplumber.open(io.BytesIO(file.content)) as pdf:
        artwork, die = pdf.pages[:2]
        assert (die.bbox, die.chars, die.images) == (artwork.bbox, [], [])
        cut = max(die.curves, key=lambda curve: curve["width"])
        assert [cut[side] * POINT for side in ("x0", "top", "width", "height")] == pytest.approx(
            [3, 3, *net.size], abs=0.05
        )
        on_artwork, on_die = ([line["pts"] for line in page.lines + page.curves] for page in (artwork, die))
    assert len(on_die) == len(net.folds) + 1
    assert [line for line in on_die if line in on_artwork] == []


def test_a_press_profile_puts_the_box_in_four_inks():
    profile = next(Path("/usr/share").glob("color/icc/ghostscript/default_cmyk.icc"), None)
    if not profile:
        pytest.skip("Ghostscript's profiles are not installed")
    (file,) = made("box", deck_of(species("a")), cmyk=str(profile))
    reader = pypdf.PdfReader(io.BytesIO(file.content))
    operators = {operator for _, operator in reader.pages[0].get_contents().operations}
    assert b"k" in operators and not {b"rg", b"RG"} & operators
    assert "/OutputIntents" in reader.root_object and "CMYK" in file.notes[0]


@pytest.mark.parametrize("code", bundled_languages())
@pytest.mark.parametrize("template", ["default", "low-ink"])
def test_a_small_decks_box_carries_the_whole_credit(code, template):
    chosen = Design.from_settings(Settings(Path(), language=code, template=template, card_size="bridge"))
    box = tuck_box(deck_of(species("a"), species("b")), chosen, "a4", 0.35, bleed=3)
    (artwork,) = box.pages[0].shapes
    words = "".join(shape.text for shape in artwork.shapes if isinstance(shape, Text))
    assert "creativecommons.org/licenses/by-sa/4.0" in words and "deckbuilder" in words
    assert not box.problems
