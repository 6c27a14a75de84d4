import re
from dataclasses import replace

import jsonschema
import pytest
import tomlkit
from hypothesis import given

from deckbuilder.core import documents, schema
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.deck.cards import Source
from deckbuilder.deck.items import BUILT_IN_ITEMS, ENGLISH
from deckbuilder.deck.storage import DEFAULT_TITLE
from deckbuilder.game.challenge.rules_text import rules_of
from deckbuilder.languages.copying import copy_language
from deckbuilder.languages.language import (
    FOLDER,
    bundled_phrases,
    load_language,
    table_names,
)
from deckbuilder.printing.card.back import back_face
from deckbuilder.printing.card.extra_faces import credits_faces, rules_faces
from deckbuilder.printing.faces import extra_faces
from tests.mutations import mutated
from tests.printing.reading import LANGUAGES, bundled_deck, design, face_of, printed, words
from tests.support import deck_of, species

FILES = {code: documents.read_toml(FOLDER / code / "cards.toml") for code in LANGUAGES}
ITEMS = list(BUILT_IN_ITEMS.values())
CARDS = {card.id: card for card in bundled_deck("all").cards}


def test_english_agrees_with_the_rest_of_the_program():
    english = load_language()
    assert english.notation == ENGLISH
    assert [english.item_label(item) for item in ITEMS] == [item.label for item in ITEMS]
    assert english.text("card", "title") == DEFAULT_TITLE


@pytest.mark.parametrize("code", LANGUAGES)
def test_bundled_languages_are_valid_and_complete(code):
    jsonschema.Draft202012Validator.check_schema(schema.load("language"))
    assert schema.problems(FILES[code], "language") == []
    for table in table_names():
        translated = bundled_phrases(code, table)
        for key, english in (
            bundled_phrases("en", table).items() if table not in ("handouts", "species") else ()
        ):
            placeholders = [set(re.findall(r"\{\w+\}", text)) for text in (english, translated[key])]
            assert placeholders[0] == placeholders[1], (table, key)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("es", ["Ser humano", "feb 2001", "3.099 Mb", "Tamaño del genoma"]),
        ("ca", ["Ésser humà", "febr. 2001", "3.099 Mb", "Mida del genoma"]),
        ("fr", ["Être humain", "févr. 2001", "3\xa0099 Mb", "Taille du génome"]),
        ("de", ["Mensch", "Feb. 2001", "3.099 Mb", "Genomgröße"]),
    ],
)
def test_a_card_in_translation(code, expected):
    text = words(face_of(CARDS["homo-sapiens"], language=code))
    assert [phrase for phrase in expected if phrase not in text] == []
    assert "12,1 Mb" in words(face_of(species("a", size=12_100_000), language=code))
    credits = credits_faces(bundled_deck("starter"), design(language=code))
    assert re.search("d’IA|de IA|KI-Modell", words(credits[0]))


def test_a_teachers_own_words_are_never_replaced():
    spanish, human = load_language("es"), CARDS["homo-sapiens"]
    reworded = spanish.translated(replace(human, fact="My own fact."))
    assert (reworded.common_name, reworded.fact) == ("ser humano", "My own fact.")
    typed = replace(human, sources={"common_name": Source("teacher", "species.csv, row 2")})
    assert spanish.translated(typed).common_name == "human"


def test_cards_left_in_english_are_mentioned():
    assert "English" not in " ".join(printed(bundled_deck("starter"), language="fr")[1].advice)
    older = replace(CARDS["durio-zibethinus"], fact="An earlier catalogue's fact.")
    assert "The fact of Durian" in printed(deck_of(older), language="fr")[1].advice[0]


def test_a_new_language_is_one_file_with_english_behind_it(tmp_path):
    (tmp_path / "templates" / "languages").mkdir(parents=True)
    (tmp_path / "templates" / "languages" / "el.toml").write_text(
        'code = "el"\nname = "Ελληνικά"\n[items]\ngenome_size = "Μέγεθος"\n[handouts]\nmine = "{a} {b}"',
        "utf-8",
    )
    greek = load_language("el", tmp_path)
    assert [greek.item_label(item) for item in ITEMS[1:3]] == ["Μέγεθος", "Coding genes"]
    assert greek.taxon("Aves") == "Aves"
    assert greek.text("handouts", "mine", a="{b}", b=2) == "{b} 2"


@pytest.mark.parametrize("code", ["en", "fr"])
def test_a_copy_holds_every_phrase_and_opens_as_a_language(tmp_path, code):
    copy_language(code, tmp_path / "mine.toml")
    copy, original = load_language("mine", tmp_path), load_language(code)
    assert copy.notation == original.notation
    assert all(original.phrases(table).items() <= copy.own[table].items() for table in table_names())
    assert copy.own["species"]["homo-sapiens.fact"] == original.translated(CARDS["homo-sapiens"]).fact
    with pytest.raises(DeckbuilderError, match="already exists"):
        copy_language(code, tmp_path / "mine.toml")


def test_a_file_written_for_the_first_release_still_works(tmp_path):
    (tmp_path / "old.toml").write_text(
        'format = 1\ncode = "es-MX"\nname = "Español"\n[card]\nchromosomes_not_drawn = "No se dibujan"\n'
        '[rules]\ncall = "Escoge (A, B, C o D)."\nwinning_heading = "Los cuatro"\n[taxa]\nAves = "Pájaros"\n'
        '[handouts]\nbox_title = "Caja de {metres}"',
        "utf-8",
    )
    language = load_language("old", tmp_path)
    rules = rules_of(replace(deck_of(), items=tuple(ITEMS[:5])), language)
    assert (rules.steps[1], language.taxon("Aves")) == ("Escoge (A–E).", "Pájaros")
    # What it lacks comes from the bundled language of the same code.
    assert rules.items[4][1].startswith("Gana el mayor contenido de GC")
    assert "{" not in language.text("handouts", "box_title")


def test_a_subject_is_read_only_when_it_is_used():
    bundled_phrases.cache_clear()
    load_language("de").text("card", "back")
    assert bundled_phrases.cache_info().currsize == 2


def test_only_the_default_title_is_translated():
    assert "Genomas" in words(back_face(DEFAULT_TITLE, design(language="es")))
    assert "Our birds" in words(back_face("Our birds", design(language="es")))


@pytest.mark.parametrize("code", ["es", "ca", "de"])
def test_the_generation_is_never_shortened_to_the_word_for_gene(code):
    faces = [face_of(CARDS["homo-sapiens"], language=code), *rules_faces(design(language=code), deck_of())]
    assert not any(re.search(r"\bGEN\b", words(face)) for face in faces)


@pytest.mark.parametrize("template", ["default", "low-ink", "photo"])
@pytest.mark.parametrize("code", LANGUAGES)
def test_the_standard_rules_and_credits_take_three_cards(code, template):
    """With the starter deck, that fills three sheets exactly."""
    assert len(extra_faces(bundled_deck("starter"), design(language=code, template=template))) == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[items]\ngenome_sise = "x"', 'items.genome_sise: is not known. Did you mean "genome_size"'),
        ('[sheet]\nnumber = "{numero}"', r"sheet.number: \{numero\} is not known"),
        ('[notation]\nmonths = ["gen"]', "should list at least 12"),
        ('[handout]\nx = "y"', 'handout: is not known. Did you mean "handouts"'),
        ("format = 2", "newer deckbuilder"),
    ],
)
def test_a_faulty_language_names_the_place_and_the_mend(tmp_path, text, message):
    (tmp_path / "it.toml").write_text(f'code = "it"\nname = "Italiano"\n{text}', "utf-8")
    with pytest.raises(DeckbuilderError, match=message):
        load_language("it.toml", tmp_path)


@given(table=mutated(FILES["es"] | {"pictures": {"fish": "pez"}}))
def test_any_language_prints_or_is_refused_in_our_own_words(tmp_path_factory, table):
    path = tmp_path_factory.getbasetemp() / "mutated-language.toml"
    try:
        path.write_text(tomlkit.dumps(table), encoding="utf-8")
    except (TypeError, ValueError):
        return
    try:
        content, _ = printed(deck_of(CARDS["homo-sapiens"]), language=str(path), backs="none")
    except DeckbuilderError as error:
        assert "mutated-language.toml" in str(error)
    else:
        assert content.startswith(b"%PDF")


def test_a_language_that_translates_the_former_picture_captions_still_loads(tmp_path):
    phrases = '[card]\ngeneric_picture = "algemene {group}"\ntitle = "Genomen"\n[pictures]\nfish = "vis"\n'
    (tmp_path / "nl.toml").write_text(f'format = 1\ncode = "nl"\nname = "Nederlands"\n{phrases}')
    assert load_language("nl.toml", tmp_path).text("card", "title") == "Genomen"


def test_american_english_is_its_differences_alone():
    american = load_language("en-US")
    assert american.translated(CARDS["zea-mays"]).common_name == "corn"
    assert "two meters" in american.translated(CARDS["homo-sapiens"]).fact
    assert american.translated(CARDS["equus-caballus"]) == CARDS["equus-caballus"]
    assert (american.taxon("Mollusca"), american.taxon("Aves"), american.notation) == (
        "Mollusks",
        "Birds",
        ENGLISH,
    )
    for table in table_names():
        assert not bundled_phrases("en-us", table).items() & bundled_phrases("en", table).items()


def test_her_own_language_comes_before_one_that_was_bundled_later(tmp_path):
    (tmp_path / "templates" / "languages").mkdir(parents=True)
    own = 'code = "de"\nname = "Meins"\n[items]\ngenome_size = "Erbgut"'
    (tmp_path / "templates" / "languages" / "de.toml").write_text(own, "utf-8")
    assert [load_language("de", tmp_path).item_label(item) for item in ITEMS[:2]] == [
        load_language("de").item_label(ITEMS[0]),
        "Erbgut",
    ]


def test_a_partial_language_says_how_much_prints_in_english(tmp_path):
    own = tmp_path / "polish.toml"
    own.write_text('code = "pl"\nname = "Polski"\n[items]\ngenome_size = "Wielkość genomu"', "utf-8")
    advice = printed(bundled_deck("starter"), language=str(own))[1].advice
    missing, total = map(
        int, re.match(r"Polski has no translation of (\d+) of the (\d+) ", advice[0]).groups()
    )
    assert missing == total - 1 and "The facts of 24 cards" in advice[1]
