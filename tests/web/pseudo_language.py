"""A language that is English in Greek letters, so that any word in Latin letters was never translated."""

import re
import shutil
import string
import tomllib
from functools import reduce

import tomlkit

from deckbuilder.core import bundled
from deckbuilder.core.messages import page_phrases
from deckbuilder.exports.formats import FORMATS
from deckbuilder.languages import language

CODE = "el"
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωςχυζ"
_LETTERS = str.maketrans(string.ascii_lowercase + string.ascii_uppercase, _GREEK + _GREEK.upper())
# These are the same in every language.
_PROPER_NAMES = """deckbuilder OpenMoji NCBI PMID doi RefSeq GenBank GCF GCA PubMed Wikimedia
    Sanger Illumina PacBio Nanopore MakePlayingCards pdf docx zip xml"""
# A file, an address, a line of deck.toml, a name of several words or a digest.
_VERBATIM = re.compile(r"\S*(/\S+|\.[a-z]{2,4}\b)\S*|\w+ = .*|The Game Crafter|\b[0-9a-f]{8}\b")
# An element that declares its own language, such as a paper's title, is left out.
_VISIBLE_TEXT = """() => {
  const texts = [document.title, document.body.dataset.drop, document.body.dataset.noAnswer];
  for (const each of document.body.querySelectorAll("*")) {
    if (each.closest("body [lang]") || !(each.closest("select") ?? each).checkVisibility()) continue;
    for (const node of each.childNodes) if (node.nodeType === Node.TEXT_NODE) texts.push(node.data);
    for (const name of ["aria-label", "alt", "title", "placeholder"]) texts.push(each.getAttribute(name));
  }
  return texts.filter(Boolean);
}"""


def marked(value):
    """Return the text, or each text of a table, in Greek letters. Placeholders stay."""
    if isinstance(value, dict):
        return {key: marked(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(marked, value))
    if not isinstance(value, str):
        return value
    return re.sub(r"(\{.*?\})|[A-Za-z]+", lambda found: found[1] or found[0].translate(_LETTERS), value)


def install(folder, monkeypatch):
    """Make the program use a copy of its languages that also has this one."""
    shutil.copytree(bundled.LANGUAGES, folder)
    for path in (folder / "en").rglob("*.toml"):
        if path.parent.name == "page" or path.stem not in language.VOCABULARIES:
            table = marked(tomllib.loads(path.read_text("utf-8")))
            table |= {"code": CODE} if path == folder / "en" / language.MAIN_FILE else {}
            copy = folder / CODE / path.relative_to(folder / "en")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(tomlkit.dumps(table), "utf-8")
    species = {"species": marked(dict(language.catalogue_words()))}
    (folder / CODE / "species.toml").write_text(tomlkit.dumps(species), "utf-8")
    monkeypatch.setattr(bundled, "LANGUAGES", folder)
    monkeypatch.setattr(language, "FOLDER", folder)


class Reader:
    """A reader collects the English of each screen.

    `own` is the teacher's data, and `sources` are the names of papers and databases. Both may be English.
    """

    def __init__(self, page, own, sources):
        self.page, self.english = page, {}
        names = (language.load_language(code).name for code in language.bundled_languages())
        self._verbatim = sorted({*sources, *names}, key=len, reverse=True)
        self._allowed = set(_words(" ".join([own, _PROPER_NAMES, *FORMATS])))

    def button(self, key, **values):
        """Return the first button that has this phrase's words."""
        name = page_phrases(CODE)[key].format(**values)
        return self.page.get_by_role("button", name=name).first

    def read(self, screen):
        """Open whatever is folded, and note each text with an English word until the screen is still."""
        self.page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        earlier = None
        while (texts := self.page.evaluate(_VISIBLE_TEXT)) != earlier or self.page.is_visible("#activity"):
            earlier = texts
            self._note(screen, texts)
            self.page.wait_for_timeout(700)

    def _note(self, screen, texts):
        for text in texts:
            rest = reduce(lambda rest, name: rest.replace(name, ""), self._verbatim, text)
            if not self._allowed.issuperset(_words(_VERBATIM.sub("", rest))):
                self.english.setdefault(text.strip(), screen)


def _words(text):
    return re.findall(r"[a-z]{3,}", text.lower())
