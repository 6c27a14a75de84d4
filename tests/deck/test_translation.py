"""The page's language here is German, with each phrase in capitals, so that any English left over shows."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from deckbuilder.catalogue import load_catalogue
from deckbuilder.core import messages
from deckbuilder.core.messages import terminal_phrases, translated
from deckbuilder.deck.cards import Check, Publication, Source, SpeciesCard
from deckbuilder.deck.changes import compare_decks
from deckbuilder.deck.decks import Deck
from deckbuilder.deck.provenance import candidate_view, figures_of, source_view, things_to_check
from deckbuilder.deck.storage import read_deck, write_deck
from deckbuilder.deck.translation import translatable

RELEASED = Path(__file__).parents[1] / "released"
HEN = SpeciesCard("hen", "Gallus gallus", "hen", 2, Publication("2009-12"), 1_053_000_000, 18_023, 41)


@pytest.fixture(autouse=True)
def capitals(monkeypatch):
    real = messages._phrases

    def phrases(language, part):
        if language != "de":
            return real(language, part)
        upper = re.compile(r"(\{.*?\})|[^{]+")
        return {
            name: upper.sub(lambda found: found[1] or found[0].upper(), phrase)
            for name, phrase in real("en", part).items()
        } | {"thousands": ".", "decimal": ","}

    monkeypatch.setattr(messages, "_phrases", phrases)


def read_back(card, folder):
    write_deck(Deck("Birds", (card,)), folder / "deck.json")
    deck = read_deck(folder / "deck.json")
    return deck.species[0], deck


def test_a_stored_check_is_shown_in_the_pages_words_and_notation(tmp_path):
    far = Check.of("wrong_unit", "genome_size", given="1.05 Mb", reference="1,053 Mb")
    gap = Check.of("not_fetched", "coding_genes", label="Coding genes", reason="it is too busy, HTTP 429")
    card, deck = read_back(replace(HEN, coding_genes=None, checks=(far, gap)), tmp_path)
    checks = things_to_check(card, deck)
    assert checks[0] == "1.05 Mb is far from the published 1,053 Mb. Check the unit in the genome_size cell."
    assert translated(checks[0], "en") == "1.05 Mb is far from the published 1,053 Mb. Check the unit."
    assert translated(checks[0], "de") == "1,05 Mb IS FAR FROM THE PUBLISHED 1.053 Mb. CHECK THE UNIT."
    date, _, genes, _, generation = figures_of(card, deck)
    label = translated(genes.label, "de")
    assert label != "Coding genes"
    assert translated(checks[1], "de").startswith(
        f"{label} IS UNKNOWN, AS IT COULD NOT BE FETCHED (IT IS TOO BUSY, HTTP 429)."
    )
    shown = translated([date.printed, genes.printed, generation.printed], "de")
    assert shown == ["Dez. 2009", "unbekannt", "2 (SHORT READS)"]


@pytest.mark.parametrize("part", ["checks", "sources"])
def test_every_stored_phrase_is_recognised_as_itself(part):
    for name, phrase in terminal_phrases(part).items():
        if name != "doubted":
            values = dict.fromkeys(re.findall(r"\{(\w+)\}", phrase), "E. coli str. K-12")
            made = messages.message(f"{part}.{name}", **values)
            assert translated(translatable(made), "de") == translated(made, "de")


def test_the_catalogues_own_words_are_one_step_away_in_another_language():
    cards = [entry.card for entry in load_catalogue().entries]
    for candidate in (each for card in cards for each in card.candidates):
        view = candidate_view(candidate)
        assert translated(view, "en")["reason"] == candidate.reason and not translated(view, "en")["detail"]
        german = translated(view, "de")
        assert not re.search(r"\b(the|is|of|a)\b", german["reason"])
        assert german["detail"] == (candidate.reason if re.search("DOUBT", german["reason"]) else "")
    for source in {source for card in cards for source in card.sources.values() if source.note}:
        assert not re.search(r"\b(the|is|of|a)\b", translated(source_view(source), "de")["note"])


def test_a_typed_figures_place_in_the_list_is_translated():
    source = Source("teacher", 'file 2, sheet "Birds", row 7', "2026-03-01")
    shown = translated(source_view(source), "de")["text"]
    assert shown == 'FILE 2, SHEET "Birds", ROW 7 (YOUR OWN LIST, 2026-03-01)'


def test_a_check_that_no_phrase_accounts_for_stays_in_english(tmp_path):
    card, deck = read_back(replace(HEN, checks=(Check("Ask Dr. Lee about this. It looks odd."),)), tmp_path)
    assert translated(things_to_check(card, deck), "de") == ["Ask Dr. Lee about this. It looks odd."]


@pytest.mark.parametrize("release", ["first-release", "format-1"])
def test_a_released_deck_shows_every_check(release):
    decks = [read_deck(path) for path in (RELEASED / release).rglob("deck.json")]
    checks = [each for deck in decks for card in deck.species for each in things_to_check(card, deck)]
    assert checks and all(translated(checks, "de")) and translated(checks, "de") != checks


def test_changes_between_decks_are_translated():
    changed = replace(HEN, genome_size_bp=2_000_000_000, fact="It clucks.")
    lines = compare_decks(Deck("Birds", (HEN,)), Deck("Birds", (changed,))).lines()
    assert lines == ['Hen: Genome size 1,053 Mb -> 2,000 Mb; fact none -> "It clucks."']
    assert translated(lines, "de") == ['Hen: Genomgröße 1.053 Mb -> 2.000 Mb; FACT NONE -> "It clucks."']
