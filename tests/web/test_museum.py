"""A ready deck's own items, and a museum's footers, QR codes and nine levels, from list to paper."""

from dataclasses import replace

import pytest

import deckbuilder
from deckbuilder.catalogue import READY_ITEMS
from deckbuilder.deck.storage import read_deck
from tests.printing.reading import TEMPLATES, printed, scanned_codes
from tests.support import pdf_text
from tests.web.site import ShelfSite, Site

LONGEST = "https://example.org/" + "visit?id=1&x" * 9 + "é"
LEVELS = '["NE", "DD", "LC", "NT", "VU", "EN", "CR", "EW", "EX"]'
MUSEUM = {
    "deck.toml": f'[priority]\nlabel = "Status"\nlevels = {LEVELS}\n',
    "list.csv": "species,Status,Footer,QR link\n"
    "lion,VU,Hall 2 · www.example.org,http://example.org/lion\n"
    f"tiger,EX,=Case 15,{LONGEST}\n"
    "koala,NE,,\n",
}


def build(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return deckbuilder.build("list.csv", folder=folder)


def extras(deck):
    return [(card.footer, card.qr_url, card.priority) for card in deck.species]


@pytest.mark.parametrize("author", [None, "Ana Rossi"])
@pytest.mark.parametrize("template", TEMPLATES)
def test_each_card_prints_its_footer_and_its_own_code(tmp_path, template, author):
    deck = build(tmp_path, MUSEUM).deck
    deck = replace(deck, cards=tuple(replace(card, author=author) for card in deck.cards))
    content, report = printed(deck, template=template, backs="none")
    assert scanned_codes(content) == {"http://example.org/lion", LONGEST}
    text = pdf_text(content)
    assert all(words in text for words in ("www.example.org", author or "", "EW < EX"))
    assert report.problems == {}


@pytest.mark.parametrize(
    "address",
    ["javascript:alert(1)", "ftp://example.org", "www.example.org", "https://a@example.org", LONGEST + "x"],
)
def test_only_a_short_web_address_is_taken(tmp_path, address):
    (problem,) = build(tmp_path, {"list.csv": f"species,qr_url\nlion,{address}\ntiger,\n"}).problems
    assert "row 2" in str(problem) and "address" in str(problem)


@pytest.mark.parametrize(
    "table",
    [
        "id,url,image_url,scientific_name\n1,https://example.org/1,https://example.org/2,Panthera leo\n",
        "species,URL,Link,Caption\nlion,https://example.org/1,https://example.org/2,Big\n",
        "Timestamp,Your name,Species,QR link,Footer\n2026-01-05 10:00,Ana,lion,https://example.org,Hi\n",
    ],
)
def test_no_other_column_is_taken_by_accident(tmp_path, table):
    assert extras(build(tmp_path, {"list.csv": table}).deck) == [(None, None, None)]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json"])
def test_everything_survives_an_export(tmp_path, run, kind):
    files = MUSEUM | {"deck.toml": 'items = ["adult_mass", "max_lifespan"]\n' + MUSEUM["deck.toml"]}
    before = build(tmp_path, files).deck
    run("fetch", "list.csv")
    run("export", "--format", kind)
    path = tmp_path / f"output/export/deck.{kind}"
    after = read_deck(path) if kind == "json" else deckbuilder.build(str(path), folder=tmp_path).deck
    assert extras(after) == extras(before) and before.species[1].footer == "=Case 15"
    assert [card.figures for card in after.species] == [card.figures for card in before.species]


def test_the_page_edits_a_footer_and_an_address(folder):
    site = Site.fetched(folder, MUSEUM, "list.csv")
    site.set_cells("Koala", footer="Upper gallery", qr_url="https://example.org/koala")
    site.set_cells("Koala", 422, qr_url="file:///koala")
    assert site.value("Koala", "qr_url") == "https://example.org/koala"
    assert extras(read_deck(site.deck_file))[2] == ("Upper gallery", "https://example.org/koala", "NE")
    assert site.agrees_with_a_plain_fetch()


@pytest.mark.parametrize("on_shelf", [True, False])
def test_a_ready_deck_keeps_its_items_after_the_first_edit(folder, on_shelf):
    site = ShelfSite(folder).make("ready", list="sizes") if on_shelf else Site.fetched(folder, {}, "sizes")
    assert tuple(each["key"] for each in site.get("/api/definition")["items"]) == READY_ITEMS["sizes"]
    site.set_cells("Human", adult_mass="70 kg")
    assert (site.value("Human", "adult_mass"), site.value("Blue whale", "adult_mass")) == ("70 kg", "149 t")
    assert tuple(item.key for item in read_deck(site.deck_file).items) == READY_ITEMS["sizes"]
    site.undo()
    assert site.value("Human", "adult_mass") == "62 kg"
