import io
import re
from dataclasses import replace

import pypdf
import pypdfium2
import pytest
from PIL import ImageStat

from deckbuilder.deck.cards import Picture, Publication, Source, TextCard
from deckbuilder.deck.storage import write_deck
from deckbuilder.handouts.example import example_round
from deckbuilder.handouts.job import HANDOUTS
from deckbuilder.handouts.rules_sheet import rules_sheet
from deckbuilder.handouts.sources_sheet import sources_sheet
from deckbuilder.languages.language import bundled_languages, bundled_phrases
from deckbuilder.printing.card.template import bundled_templates
from deckbuilder.printing.shapes import POINT
from deckbuilder.printing.sizes import PAPERS
from tests.handouts.reading import assert_legible, made, text_of
from tests.printing.reading import design
from tests.support import deck_of, species


@pytest.mark.parametrize("template", bundled_templates())
@pytest.mark.parametrize("language", bundled_languages())
def test_the_starter_handouts_fit_in_every_language_and_template(starter, language, template):
    look = design(language=language, template=template)
    # Letter is the shorter paper and A4 the narrower.
    paper = "letter" if language in ("en", "es", "fr") else "a4"
    rules = rules_sheet(starter, look, paper)
    assert len(rules.pages) == 1
    for handout in (rules, sources_sheet(starter, look, paper)):
        assert handout.problems == []
        assert_legible(handout)


@pytest.mark.parametrize("table", ["handouts", "lesson", "brief", "quiz"])
def test_every_language_has_every_phrase_with_its_placeholders(table):
    def placeholders(code):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in bundled_phrases(code, table).items()}

    # American English holds only its differences from English.
    for code in set(bundled_languages()) - {"en-us"}:
        assert placeholders(code) == placeholders("en"), code


def test_the_example_is_the_rulebooks(starter):
    played = example_round(starter.species, starter)
    assert [(said.item, said.rank) for said in played.said] == [
        ("coding_genes", 1),
        ("first_publication", 2),
        ("coding_genes", 3),
    ]
    leader, second, third = (card.coding_genes for card in played.cards)
    assert second < leader < third and played.winner == 2
    text = text_of(made("rules", starter)[0])
    assert f"{third:,} beats {leader:,} and {second:,}. Player 3 wins" in text
    assert "starter deck" not in text and "PhyloGenome" in text


def test_the_example_uses_the_decks_cards_or_says_that_it_borrows():
    cards = [species("a", 1, genes=200), species("b", 2, genes=100), species("c", 3, "2019", genes=300)]
    assert "300 beats 200 and 100" in text_of(made("rules", deck_of(*cards))[0])
    assert "cards from the starter deck" in text_of(made("rules", deck_of(*cards[:2]))[0])


def test_sources_has_every_paper_and_assembly(everything):
    text = text_of(made("sources", everything)[0]).replace(" ", "")
    for card in everything.species:
        paper = card.first_publication or Publication(None)
        assert all(identifier in text for identifier in (paper.doi, paper.pmid) if identifier), card.id
        for field in filter(card.knows, ("genome_size_bp", "coding_genes", "chromosomes")):
            assert card.sources[field].name.replace(" ", "") in text, card.id


def test_sources_credits_pictures_and_admits_what_is_not_known():
    picture = Picture("a.jpg", author="A. Author", licence="CC BY 4.0", url="https://example.org/a")
    card = species(
        "a",
        first_publication=Publication("2005", pmid="123", confirmed=False),
        sources={"genome_size_bp": Source("other", "A textbook", url="https://example.org/book")},
    )
    text = text_of(made("sources", deck_of(card, TextCard("e", "event", "Flood", picture=picture)))[0])
    assert "A*: 2005. PMID 123" in text and "nobody has confirmed it" in text
    assert "B: A textbook, https://example.org/book" in text and "C, D, GEN: source not recorded" in text
    assert "A. Author, CC BY 4.0, https://creativecommons.org/licenses/by/4.0/, https://example.org/a" in text
    assert "NCBI" not in text


def test_rules_box_and_sources_follow_a_decks_own_items(dinosaurs):
    rules, box, sources = (text_of(made(name, dinosaurs)[0]) for name in ("rules", "box", "sources"))
    assert "Length: the higher figure wins" in rules and "Triassic < Jurassic < Cretaceous" in rules
    assert re.search("would lose, but (Jurassic|Cretaceous) is higher, so overrules with [AB]", rules)
    assert "A = Length, B = Mass." in sources and "A, B, Period: source not recorded" in sources
    assert not re.search(r"\bgenome|\bGEN\b|impose", " ".join((rules, box, sources)))


def test_a_round_has_as_much_overruling_as_the_cards_allow(dinosaurs):
    level = [replace(card, priority="Jurassic") for card in dinosaurs.species]
    assert [said.rank for said in example_round(level, dinosaurs).said] == [2, None, None]
    pair = replace(dinosaurs, cards=dinosaurs.cards[:2])
    assert "One round" not in text_of(made("rules", pair)[0])


def test_a_language_file_of_the_first_release_keeps_its_words(starter, dinosaurs, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'format = 1\ncode = "en-GB"\nname = "Mine"\n[handouts]\n'
        'example_second = "Just {genes}, so A: {value}"\n'
        'answer_range = "Top: {largest}"\nanswer_closest = "{relatives} of {group}: {sizes}"\n'
    )
    mine = {"folder": tmp_path, "language": "mine.toml"}
    assert re.search(r"Just [\d,]+, so A", text_of(made("rules", starter, **mine)[0]))
    assert "Just" not in text_of(made("rules", dinosaurs, **mine)[0])
    key = text_of(made("worksheet", starter, **mine)[1])
    assert "Top: " in key and "Chimpanzee of " in key


def test_missing_glyphs_and_overflow_are_reported(starter):
    deck = replace(starter, title="猫 " + "very long " * 150)
    for name in set(HANDOUTS) - {"quiz"}:
        problems = " ".join(made(name, deck)[0].problems)
        assert "U+732B" in problems and "cut short" in problems, name


@pytest.mark.parametrize("paper", PAPERS)
def test_pages_are_the_papers_size_with_embedded_fonts(starter, paper):
    for page in pypdf.PdfReader(io.BytesIO(made("rules", starter, paper=paper)[0].content)).pages:
        assert [float(side) * POINT for side in page.mediabox[2:]] == pytest.approx(PAPERS[paper], abs=0.1)
        assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())


def test_the_low_ink_rules_are_grey_and_mostly_paper(starter):
    def picture(template):
        return (
            pypdfium2.PdfDocument(made("rules", starter, template=template)[0].content)[0].render().to_pil()
        )

    def coverage(image):
        return 1 - ImageStat.Stat(image.convert("L")).mean[0] / 255

    low = picture("low-ink")
    assert low.getchannel("R").tobytes() == low.getchannel("B").tobytes()
    assert coverage(low) < 0.1 < coverage(picture("default"))


def test_the_command_gives_the_same_bytes_each_time(run, tmp_path, starter):
    write_deck(starter, tmp_path / "output" / "deck.json")
    folders = tmp_path / "output", tmp_path / "classe de 3è"
    assert run("handouts", "--paper", "a4", env={"PYTHONHASHSEED": "1"}).returncode == 0
    assert run("handouts", "--paper", "a4", "--out", folders[1], env={"PYTHONHASHSEED": "2"}).returncode == 0
    first, second = ({path.name: path.read_bytes() for path in (f / "handouts").iterdir()} for f in folders)
    assert first == second
    assert sorted(first) == [
        ".handouts.sha256",
        "answer-key.docx",
        "answer-key.pdf",
        "box.pdf",
        "lesson.pdf",
        "plot.pdf",
        "plot.png",
        "quiz-moodle.xml",
        "quiz-qti.zip",
        "rules.pdf",
        "sources.pdf",
        "tree.pdf",
        "tree.png",
        "worksheet.docx",
        "worksheet.pdf",
    ]


def test_a_box_that_does_not_fit_stops_nothing_else(run, tmp_path, starter):
    write_deck(starter, tmp_path / "output" / "deck.json")
    done = run("handouts", "--only", "box, Rules", "--thickness", "3", "--paper", "letter")
    assert done.returncode == 1 and "does not fit on Letter" in done.stderr
    assert [path.name for path in (tmp_path / "output" / "handouts").iterdir()] == ["rules.pdf"]
    assert run("handouts", "--only", "poster").returncode == 2
