"""What the rules cards and the rules sheet say about a deck's own rules and items."""

from dataclasses import replace

import pytest

from deckbuilder.languages.language import bundled_languages
from deckbuilder.printing.card.extra_faces import rules_faces
from tests.game.tables import own_deck
from tests.handouts.reading import made, text_of
from tests.printing.reading import bundled_deck, design, words

HOUSE_RULES = {"impose": "above-leader", "lead": "clockwise", "minutes": 7.5}
LANGUAGES = pytest.mark.parametrize("language", bundled_languages())


def printed_rules(deck, **settings):
    """The words of the first rules card, and those of the sheet."""
    (sheet,) = made("rules", deck, **settings)
    assert (sheet.pages, sheet.problems) == (1, ())
    return " ".join(words(rules_faces(design(**settings), deck)[0]).split()), text_of(sheet)


def test_the_house_rules_replace_the_standard_ones():
    card, sheet = printed_rules(bundled_deck("starter"), **HOUSE_RULES)
    for text in (card, sheet):
        for wanted in ("on the leader’s card", "The lead passes clockwise", "after 7.5 minutes"):
            assert wanted in text
        for standard in ("set the item", "and leads next", "leads again", "15 minutes", "hold it against"):
            assert standard not in text
    assert "Player 2 leads next" in sheet


@pytest.mark.parametrize(("minutes", "ending"), [(0, "player in wins."), (1, "after 1 minute.")])
def test_the_time_limit_is_the_decks(minutes, ending):
    assert all(ending in text for text in printed_rules(own_deck(size=6), minutes=minutes))


@LANGUAGES
def test_every_language_words_them(language):
    phrases = design(language=language).language.phrases("rules")
    for text in printed_rules(bundled_deck("starter"), language=language, **HOUSE_RULES):
        for key in ("answer_above-leader", "compare_clockwise", "tie_clockwise"):
            assert " ".join(phrases[key].split()) in text
        assert ("7.5" if language.startswith("en") else "7,5") in text


@LANGUAGES
@pytest.mark.parametrize("items", [4, 5, 6])
def test_the_longest_labels_and_house_rules_need_no_further_card(language, items):
    deck = own_deck(items, size=6)
    labels = (
        replace(item, label=f"Longest recorded life in captivity no. {item.letter}") for item in deck.items
    )
    faces = rules_faces(design(language=language, **HOUSE_RULES), replace(deck, items=tuple(labels)))
    assert [face.id for face in faces] == ["rules", "rules-items"]
