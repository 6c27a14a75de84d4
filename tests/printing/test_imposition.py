import itertools

import pytest

from deckbuilder.core import country
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.printing.paper.imposition import impose
from deckbuilder.printing.sizes import CARD_SIZES, PAPERS, Size, card_size, local_paper

POKER = CARD_SIZES["poker"]
EVERY_FIT = list(itertools.product([*CARD_SIZES.values(), Size(62, 100), Size(90, 130)], PAPERS))


@pytest.mark.parametrize(("paper", "margins"), [("a4", (10.5, 16.5)), ("letter", (13.45, 7.7))])
def test_nine_poker_cards_sit_in_the_middle_of_a_sheet(paper, margins):
    plan = impose(POKER, paper, "sheet", "long")
    assert (len(plan.fronts), plan.page) == (9, PAPERS[paper])
    assert (plan.fronts[0].box.x, plan.fronts[0].box.y) == pytest.approx(margins)


@pytest.mark.parametrize(
    ("card", "paper", "layout", "count"),
    [
        ("poker", "a3", "sheet", 18),
        ("us-poker", "letter", "sheet", 9),
        ("bridge", "a4", "sheet", 9),
        ("tarot", "a4", "sheet", 4),
        ("poker", "a4", "fold", 4),
        ("poker", "letter", "fold", 4),
        ("poker", "a3", "fold", 9),
    ],
)
def test_cards_on_a_sheet(card, paper, layout, count):
    assert len(impose(CARD_SIZES[card], paper, layout, "long").fronts) == count


@pytest.mark.parametrize("layout", ["sheet", "fold"])
@pytest.mark.parametrize(("card", "paper"), EVERY_FIT)
def test_slots_are_within_a_printers_reach_and_never_overlap(card, paper, layout):
    plan = impose(card, paper, layout, "long")
    boxes = [slot.box for slot in plan.fronts + (plan.backs if layout == "fold" else ())]
    for box in boxes:
        assert (box.width, box.height) == card
        assert min(box.x, box.y, plan.page.width - box.right, plan.page.height - box.bottom) >= 6 - 1e-9
    for a, b in itertools.combinations(boxes, 2):
        assert abs(a.x - b.x) >= card.width - 1e-9 or abs(a.y - b.y) >= card.height - 1e-9


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize(("card", "paper"), EVERY_FIT)
def test_a_flipped_sheet_puts_each_back_behind_its_front(card, paper, flip):
    plan = impose(card, paper, "sheet", flip)
    hinge = max(plan.page) if flip == "long" else min(plan.page)
    hinge_is_upright = hinge == plan.page.height
    for front, back in zip(plan.fronts, plan.backs, strict=True):
        x, y = back.box.centre
        through_the_paper = (plan.page.width - x, y) if hinge_is_upright else (x, plan.page.height - y)
        assert through_the_paper == pytest.approx(front.box.centre)
        assert back.turned != hinge_is_upright


@pytest.mark.parametrize(("card", "paper"), EVERY_FIT)
def test_folding_puts_each_back_behind_its_front(card, paper):
    plan = impose(card, paper, "fold", "long")
    (x1, y1), (x2, _) = plan.fold
    for front, back in zip(plan.fronts, plan.backs, strict=True):
        x, y = back.box.centre
        assert ((2 * x1 - x, y) if x1 == x2 else (x, 2 * y1 - y)) == pytest.approx(front.box.centre)
        assert back.turned == (x1 != x2)


def test_a_card_too_large_for_the_paper_says_what_would_do():
    with pytest.raises(DeckbuilderError, match=r"200 x 280 mm does not fit on A4 .* --paper a3"):
        impose(Size(200, 280), "a4", "sheet", "long")


def test_folding_needs_backs():
    with pytest.raises(DeckbuilderError, match="--layout sheet"):
        impose(POKER, "a4", "fold", "none")


@pytest.mark.parametrize("text", ["62x100", "62 X 100 mm", "62,0×100", " 62mm x 100.0mm"])
def test_custom_sizes_as_people_write_them(text):
    assert card_size(text) == (62, 100)


@pytest.mark.parametrize("text", ["", "huge", "63", "2.5x3.5", "0x0", "88x63", "9999x9999", "nanxnan"])
def test_sizes_that_cannot_be_used(text):
    with pytest.raises(DeckbuilderError, match="size"):
        card_size(text)


@pytest.mark.parametrize(
    ("environment", "system", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, "C", "letter"),
        ({"LANG": "fr_CA"}, "C", "letter"),
        ({"LANG": "ca_ES@euro"}, "C", "a4"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, "C", "a4"),
        ({"LC_ALL": "es_MX", "LC_PAPER": "es_ES"}, "C", "letter"),
        ({}, "C", "a4"),
        ({}, "en-US", "letter"),
        ({}, "iu-Latn-CA", "letter"),
        ({}, "en-GB", "a4"),
    ],
)
def test_paper_follows_the_region(monkeypatch, environment, system, paper):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    monkeypatch.setattr(country, "_system_locale", lambda: system)
    assert local_paper() == paper
