"""SVG pictures: what is drawn, and what is never opened."""

import base64
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.cards import Picture
from deckbuilder.pictures.importing import import_picture, load_picture
from deckbuilder.pictures.svg import svg_to_png
from deckbuilder.printing.card.artwork import load_artwork
from deckbuilder.printing.pdf.pixels import page_png
from deckbuilder.printing.shapes import Box
from tests.printing.reading import one_page

RED = '<rect width="40" height="40" fill="red"/>'


def svg(body, before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {spaces} viewBox="0 0 40 40">{body}</svg>'.encode()


@pytest.fixture
def small(monkeypatch):
    """Draws on few pixels, for tests that read one colour."""
    monkeypatch.setattr("deckbuilder.pictures.rasters.SHORT_SIDE", 150)
    yield
    svg_to_png.cache_clear()


def loaded(content, folder):
    return load_picture(folder, Picture(import_picture(content, folder, "fox")))


def printed(content, folder):
    artwork = load_artwork(folder, import_picture(content, folder, "fox"))
    return one_page(40, 40, [artwork.whole(Box(0, 0, 40, 40))])


def pixels(pdf, side=600):
    return Image.open(io.BytesIO(page_png(pdf, 0, (side, side))))


def middle(pdf):
    return pixels(pdf, 100).getpixel((50, 50))


def embedded(colour):
    stream = io.BytesIO()
    Image.new("RGBA", (4, 4), colour).save(stream, "PNG")
    data = base64.b64encode(stream.getvalue()).decode()
    return f'<image width="40" height="40" xlink:href="data:image/png;base64,{data}"/>'


def holding(inner):
    data = base64.b64encode(inner).decode()
    return svg(f'<image width="40" height="40" href="data:image/svg+xml;base64,{data}"/>')


def test_a_drawing_inside_another_opens_no_file_and_loses_no_text(tmp_path):
    with pytest.raises(DeckbuilderError, match="has text, which would not print"):
        loaded(holding(svg(RED + '<text y="30">Nucleus</text>')), tmp_path)
    Image.new("RGB", (4, 4), "blue").save(private := tmp_path / "private.png")
    with pytest.raises(DeckbuilderError, match="relies on another file"):
        loaded(holding(svg(f'<image width="40" height="40" href="{private}"/>')), tmp_path)


@pytest.mark.parametrize(
    "content",
    [
        svg(RED),
        holding(svg(RED)),
        holding(holding(svg(RED))),
        holding(svg(embedded("red"))),
        svg(RED, "\ufeff\n<?xml version='1.0'?>"),
        svg(RED).decode().encode("utf-16"),
        f"<svg>{RED}</svg>".encode(),
        f'<svg width="100%" height="100%">{RED}</svg>'.encode(),
        svg(f'<defs><g id="a">{RED}</g></defs><use xlink:href="#a"/>'),
        svg('<style>.a{fill:red}</style><rect class="a" width="40" height="40"/>'),
        svg(
            RED.replace("red", "&ink;"), '<!DOCTYPE svg PUBLIC "-//W3C//x" "svg11.dtd" [<!ENTITY ink "red">]>'
        ),
        svg(RED.replace('fill="red"', 'style="fill: light-dark(rgb(255, 0, 0), var(--night, #121212))"')),
        svg("<style>:root{--b:red; --a:var(--b)}</style>" + RED.replace('"red"', '"var(--a, blue)"')),
        svg(f'<g filter="url(#gone)"><g style="filter: url(#lost)">{RED}</g></g>'),
        svg(f'<g id="top"><a href="#top">{RED}</a><image href=""/></g>'),
        svg(embedded("red")),
        svg(RED + embedded((0, 0, 0, 0))),
    ],
)
def test_ordinary_drawings_print(small, tmp_path, content):
    assert middle(printed(content, tmp_path)) == (255, 0, 0)


def test_a_drawing_that_fills_its_page_is_stored_as_pixels_and_never_cropped(tmp_path):
    path = import_picture(svg(RED), tmp_path, "fox")
    assert path.endswith(".png") and not load_artwork(tmp_path, path).is_photograph


def test_an_svg_that_a_stored_deck_names_still_prints(tmp_path):
    (tmp_path / "fox.svg").write_bytes(svg(RED))
    assert Image.open(io.BytesIO(load_artwork(tmp_path, "fox.svg").source)).getpixel((9, 9)) == (
        255,
        0,
        0,
        255,
    )


BLUE = '<rect width="40" height="40" fill="blue" {}/>'
FADE = '<linearGradient id="g"><stop stop-color="blue" stop-opacity="0"/><stop offset="1" stop-color="blue"/>'
EFFECTS = {
    "fading": (FADE + "</linearGradient>" + RED.replace("red", "url(#g)"), (128, 0, 128)),
    "blended": (BLUE.format('style="mix-blend-mode:screen"'), (255, 0, 255)),
    "by a class": ("<style>.a{opacity:.5}</style>" + BLUE.format('class="a"'), (128, 0, 128)),
    "clipped": (
        '<clipPath id="c"><circle r="9"/></clipPath>' + BLUE.format('clip-path="url(#c)"'),
        (255, 0, 0),
    ),
    "masked": (
        f'<mask id="m">{RED.replace("red", "#808080")}</mask>' + BLUE.format('mask="url(#m)"'),
        (128, 0, 128),
    ),
    "patterned": (
        f'<pattern id="p" width="1" height="1">{BLUE.format("")}</pattern>' + RED.replace("red", "url(#p)"),
        (0, 0, 255),
    ),
    "arrowhead": (
        '<marker id="m" overflow="visible"><circle r="4" fill="blue"/></marker>'
        '<path d="M0 20H20" stroke="black" marker-end="url(#m)"/>',
        (0, 0, 255),
    ),
    "filtered": (
        '<filter id="f"><feFlood flood-color="lime"/></filter>' + BLUE.format('filter="url(#f)"'),
        (0, 255, 0),
    ),
}


@pytest.mark.parametrize("effect", EFFECTS)
def test_effects_print_as_a_browser_shows_them(small, tmp_path, effect):
    body, expected = EFFECTS[effect]
    assert middle(printed(svg(RED + body), tmp_path)) == pytest.approx(expected, abs=4)


def test_text_prints_whatever_font_it_names(tmp_path):
    text = (
        '<text x="15" y="36" font-size="44" font-weight="bold" font-family="Unheard Of" fill="blue">I</text>'
    )
    assert middle(printed(svg(RED + text), tmp_path)) == (0, 0, 255)


def test_a_drawing_that_takes_too_long_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr("deckbuilder.pictures.svg.MOST_SECONDS", 0.001)
    with pytest.raises(DeckbuilderError, match="too many parts"):
        loaded(svg(BLUE.format('opacity=".123"')), tmp_path)


def test_text_that_would_vanish_is_reported(tmp_path):
    with pytest.raises(DeckbuilderError, match="font lacks: 狐"):
        printed(svg('<text y="20">狐</text>'), tmp_path)
    flowing = "<foreignObject><p>Fox</p></foreignObject>"
    with pytest.raises(DeckbuilderError, match="flowing text"):
        loaded(svg(RED + flowing), tmp_path)
    fallback = f'<switch>{flowing}<text y="30">Fox</text></switch>'
    assert loaded(svg(fallback), tmp_path).format == "png"


def test_a_small_drawing_on_a_large_page_fills_the_picture(tmp_path):
    pdf = printed(svg('<rect x="2" y="3" width="8" height="4" fill="red"/>'), tmp_path)
    left, _, right, _ = ImageChops.invert(pixels(pdf)).getbbox()
    assert (left, right) == pytest.approx((50, 550), abs=6)


@pytest.mark.parametrize("element", ["image xlink:href", "image href", "use href", "feImage href"])
def test_a_drawing_that_needs_another_file_is_refused(tmp_path, element):
    Image.new("RGB", (4, 4)).save(tmp_path / "beside.png")
    for target in ("beside.png", (tmp_path / "beside.png").as_uri(), "data:text/xml,x", "#/../beside.png"):
        with pytest.raises(DeckbuilderError, match="relies on another file"):
            loaded(svg(f'<{element}="{target}"/>'), tmp_path)


def test_an_entity_reads_no_file(tmp_path):
    (tmp_path / "marks.txt").write_text("private")
    doctype = f'<!DOCTYPE svg [<!ENTITY marks SYSTEM "{(tmp_path / "marks.txt").as_uri()}">]>'
    with pytest.raises(DeckbuilderError, match="relies on other files"):
        loaded(svg("<text>&marks;</text>", doctype), tmp_path)


def test_only_pixels_are_stored_and_no_style_sheet_is_opened(tmp_path):
    (sheet := tmp_path / "outside.css").write_text("rect{fill:blue}")
    body = f"<style>@import '{sheet}';</style><script>outside()</script>{RED}<text>Fox</text>"
    content = svg(body, f'<?xml-stylesheet href="{sheet}"?>')
    assert middle(printed(content, tmp_path)) == (255, 0, 0)
    assert [path.suffix for path in tmp_path.glob("pictures/*")] == [".png"]


def doubling(step):
    return f'<g id="a0">{RED}</g>' + "".join(step.format(n=n + 1, below=n) for n in range(40))


@pytest.mark.parametrize(
    "content",
    [
        svg(doubling('<g id="a{n}"><use href="#a{below}"/><use href="#a{below}"/></g>')),
        svg(doubling('<clipPath id="a{n}">' + '<g clip-path="url(#a{below})"/>' * 2 + "</clipPath>")),
        svg('<g id="a"><use href="#a"/></g>'),
        svg(f'<path id="a" d="M0 0{"l1 1" * 100_000}"/>' + '<use href="#a"/>' * 100),
        svg("<g>" * 2000 + RED + "</g>" * 2000),
        svg(
            "<text>&e20;</text>",
            '<!DOCTYPE svg [<!ENTITY e0 "ha">'
            + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(20))
            + "]>",
        ),
        svg(RED + " " * 2_000_000),
        svg(""),
        svg(RED)[:-9],
    ],
    ids=range(9),
)
def test_endless_empty_and_cut_off_drawings_are_refused(tmp_path, content):
    with pytest.raises(DeckbuilderError, match="Export it as PNG"):
        loaded(content, tmp_path)


NAMES = st.sampled_from(["svg", "g", "use", "text", "path", "rect", "image", "style", "clipPath", "polygon"])
KEYS = st.sampled_from(
    ["id", "href", "d", "width", "height", "viewBox", "transform", "style", "fill", "points"]
)
VALUES = st.sampled_from(["a", "#a", "url(#a)", "0", "9", "1e999", "nan", "50%", "M0 0L9 9z", "scale(0)", ""])


@settings(max_examples=25)
@given(st.lists(st.tuples(NAMES, st.dictionaries(KEYS, VALUES, max_size=4)), max_size=4))
def test_any_drawing_prints_or_gives_our_own_error(small, tmp_path, elements):
    body = ""
    for name, attributes in elements:
        written = " ".join(f'{key}="{value}"' for key, value in attributes.items())
        body = f"<{name} {written}>a{body}</{name}>"
    try:
        assert printed(svg(body + RED), tmp_path).startswith(b"%PDF")
    except DeckbuilderError as error:
        assert "PNG" in error.message or "Save" in error.message or "again" in error.message
