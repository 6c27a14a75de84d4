"""Whatever is said about a list stays a message, so that the page can say it in any language."""

import re
import tomllib
from pathlib import Path

import pytest

import deckbuilder.lists
from deckbuilder.core import bundled, messages
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, page_phrases, translated
from deckbuilder.pictures.importing import import_picture
from tests.lists.samples import read, saved, set_cells, xlsx
from tests.web.site import Site


@pytest.fixture
def wordless(monkeypatch):
    """Cut the Italian phrases to their placeholders, and return a function that gives a message's words."""
    phrases = messages._phrases

    def placeholders_only(language, part):
        if language != "it":
            return phrases(language, part)
        return {
            name: " ".join(re.findall(r"\{.*?}", phrase)) or "§"
            for name, phrase in phrases("en", part).items()
        }

    monkeypatch.setattr(messages, "_phrases", placeholders_only)
    return lambda said: set(re.findall(r"[^\W\d_]{2,}", translated(joined([said]), "it")))


def words_of(*texts):
    return {"list", "csv", "xlsx", *re.findall(r"[^\W\d_]{2,}", " ".join(map(str, texts)))}


@pytest.mark.parametrize(
    "text",
    [
        "species,genome_size,first_publication,generation,Peso\ncat,molto,03/04/2005,9,3\n,12,,,\n",
        "species,author,chromosomes\ncat,Ada,2n=38\ndog,Bo,tanti,in più\n",
        "species,type,title,genome_size\n,event,Piena,12\n,event,,\ncat,boh,Titolo,\n",
        "Elenco list di ada@example.org\ncat\ndog (Ada)\nMammals\n",
        "email,author,species\na@example.org,Ada,cat\na@example.org,Ada,dog\n",
        "species,Chromosomes (2n),\ncat,38,x\n",
    ],
)
def test_warnings_and_problems_have_no_words_but_the_lists_own(tmp_path, wordless, text):
    found = read(tmp_path, text)
    assert found.warnings or found.problems
    for said in (*found.warnings, *map(str, found.problems)):
        assert wordless(said) <= words_of(text), said
        assert "@" not in translated(said, "en")


def test_so_have_the_notes_on_sheets_and_photographs(tmp_path, wordless):
    grid = [["author", "species"], ["Ada", "cat"], ["Ada", "dog"], ["Bo", "lion"]]
    (tmp_path / "foto").mkdir()
    for name in ("Ada.jpg", "altro.jpg"):
        saved(tmp_path / "foto", "", name)
    found = read(tmp_path, xlsx(grid, grid), "list.xlsx", photos=tmp_path / "foto")
    assert len(found.warnings) == 4
    for said in found.warnings:
        assert wordless(said) <= words_of(grid, "altro.jpg"), said


@pytest.mark.parametrize(
    "refused",
    [
        lambda folder: read(folder, "Uno,Due\ncat,dog\nlion,hen\n"),
        lambda folder: set_cells(saved(folder, "cat\n"), 1, {"chromosomes": "tanti"}),
        lambda folder: import_picture(b"<svg/>", folder, "cat"),
        lambda folder: import_picture(b"tanti", folder, "cat"),
    ],
)
def test_so_have_refusals(tmp_path, wordless, refused):
    with pytest.raises(DeckbuilderError) as caught:
        refused(tmp_path)
    assert wordless(caught.value) <= words_of(tmp_path, "Uno Due cat dog tanti")


def test_the_pages_replies_have_them_in_its_language(tmp_path, wordless):
    text = "species,chromosomes,Peso,picture\nZea mays,10,3,finta.jpg\nGallus gallus,tanti,2,\n"
    site = Site.fetched(tmp_path, {"sources/species.csv": text, "sources/finta.jpg": "finta"})
    site.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "it"
    deck = site.deck()
    change = {"seen": deck["list"]["fingerprint"], "name": "Zea mays"}
    said = [*deck["notices"], *(row["message"] for row in deck["bad_rows"])]
    said.append(site.post("/api/list/add", 422, **change)["error"])
    assert {"Peso", "tanti", "mays"} <= words_of(*said) <= words_of(text, site.list)


def test_the_phrases_about_cells_are_those_that_the_source_names():
    source = "".join(
        path.read_text("utf-8") for path in Path(deckbuilder.lists.__file__).parent.rglob("*.py")
    )
    phrases = {key.removesuffix("_terminal") for key in page_phrases("en") if key.startswith("list_cells.")}
    assert set(re.findall(r'"(list_cells\.\w+)"', source)) == phrases


def test_each_kind_of_other_figure_has_its_phrase():
    words = tomllib.loads((bundled.LANGUAGES / "en" / "lists.toml").read_text("utf-8"))
    assert {f"list_columns.other_{key}" for key in words["lists"]["other_figures"]} <= page_phrases(
        "en"
    ).keys()
