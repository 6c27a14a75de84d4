"""A language's words for lists are data, whether the language is bundled or a teacher's own."""

from dataclasses import replace

import pytest

from deckbuilder.authoring.list_choice import list_shape
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.settings import Settings
from deckbuilder.languages.language import bundled_languages, bundled_table
from deckbuilder.lists.forms.questions import form_questions
from deckbuilder.lists.reading import read_list
from tests.lists.samples import saved

ITALIAN = """format = 1
code = "it"
name = "Italiano"
[lists]
decimal_mark = ","
[lists.headings]
species = "specie"
genome_size = "dimensione/dimensioni genoma"
first_publication = "prima pubblicazione"
[lists.words]
filler = "il, la, del"
unknown = "non lo so"
[lists.months]
6 = "giugno"
[lists.questions]
species = "Che cosa hai scelto?"
"""


def shape_with(folder, language):
    saved(folder, language, "it.toml")
    return list_shape(Settings(folder=folder, language="it.toml"))


def test_a_teachers_own_language_reads_lists(tmp_path):
    shape = shape_with(tmp_path, ITALIAN)
    text = "Specie;Dimensione del genoma (Gb);Prima pubblicazione;Genes\nZea mays;2,2;giugno 2009;non lo so\n"
    found = read_list(saved(tmp_path, text), shape)
    (row,) = found.rows
    assert (row.genome_size_bp, row.first_publication, row.coding_genes) == (2_200_000_000, "2009-06", None)
    assert found.warnings == ()
    questions = form_questions(shape)
    assert (questions["species"], questions["genome_size"][:4]) == ("Che cosa hai scelto?", "Qual")


def test_a_month_is_read_as_the_languages_cards_print_it(tmp_path):
    months = ["gen", "feb", "mar", "apr", "mag", "giu", "lug", "ago", "set", "ott", "nov", "dic"]
    shape = shape_with(tmp_path, f"{ITALIAN}[notation]\nmonths = {months}\n")
    (row,) = read_list(saved(tmp_path, "Specie;Prima pubblicazione\nZea mays;lug 2009\n"), shape).rows
    assert row.first_publication == "2009-07"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("filler =", "filer =", 'Did you mean "filler"'),
        ('"non lo so"', '["non lo so"]', "should be text"),
        ("[lists.months]", "[lists.month]", 'Did you mean "months"'),
    ],
)
def test_a_slip_in_a_teachers_words_is_named(tmp_path, old, new, message):
    with pytest.raises(DeckbuilderError) as refusal:
        shape_with(tmp_path, ITALIAN.replace(old, new))
    assert message in str(refusal.value)


@pytest.mark.parametrize("code", bundled_languages())
def test_a_bundled_language_has_only_entries_that_the_english_one_explains(code):
    english = bundled_table("en", "lists")
    for name, part in bundled_table(code, "lists").items():
        assert isinstance(part, str | bool) or part.keys() <= english[name].keys()


def test_a_whole_row_is_never_looked_up_as_a_name(tmp_path):
    # Such a miss loads the index and every language's names, which is slow.
    shape, asked = list_shape(Settings(folder=tmp_path)), []
    watched = replace(shape, species_named=lambda text: asked.append(text) or shape.species_named(text))
    found = read_list(saved(tmp_path, "species,fact\nZea mays,\nHomo sapiens,Talks\n"), watched)
    assert len(found.rows) == 2
    assert not [text for text in asked if "," in text]
