"""This module loads a language: its printed phrases, and its vocabularies for reading lists and names.

A bundled language is one folder of TOML files in templates/languages. A teacher's is such a folder, or one
file with the same tables. English stands in for a phrase that a language leaves out.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from pathlib import Path
from typing import Any

from deckbuilder.core import bundled, documents
from deckbuilder.core.cache import Cache
from deckbuilder.core.csv_files import read_table
from deckbuilder.core.data_files import find_own_file, merged, require_format
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import did_you_mean, slug
from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.deck.items import Item, Notation
from deckbuilder.deck.priority import GENERATION, Priority
from deckbuilder.languages import migration

FORMAT = 1
FOLDER = bundled.LANGUAGES
# This file holds a language's code, name and notation, and the phrases on its cards.
MAIN_FILE = "cards.toml"
# These tables hold words that people type, and not phrases that print.
VOCABULARIES = ("lists", "names")

Table = dict[str, Any]
# A table's phrases by key. Those of a table within it have dotted keys, such as "homo-sapiens.fact".
Phrases = Mapping[str, str]

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Language:
    """A language rests on the bundled language `base`, and `own` holds a teacher's phrases by table."""

    code: str
    name: str
    notation: Notation
    base: str = "en"
    own: Mapping[str, Phrases] = field(default_factory=dict, hash=False)
    own_vocabularies: Mapping[str, Table] = field(default_factory=dict, hash=False)
    _loaded: dict[str, Phrases] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def is_english(self) -> bool:
        return _without_country(self.code) == "en"

    @property
    def is_bundled(self) -> bool:
        """Return whether this is a bundled language, or a teacher's rewording of one."""
        return _without_country(self.code) == _without_country(self.base)

    def phrases(self, table: str) -> Phrases:
        if table not in self._loaded:
            layers = bundled_phrases("en", table), bundled_phrases(self.base, table), self.own.get(table, {})
            if table == "taxa" and not self.is_bundled:
                # In a language that is not bundled, a group's Latin name serves better than an English one.
                layers = {name: name for name in layers[0]}, {}, layers[2]
            self._loaded[table] = {key: phrase for layer in layers for key, phrase in layer.items()}
        return self._loaded[table]

    def vocabulary(self, table: str) -> Table:
        """Return one of the VOCABULARIES in this language alone."""
        bundled = bundled_table(self.base, table) if self.is_bundled else {}
        return merged(bundled, self.own_vocabularies.get(table, {}))

    def vocabularies(self, table: str) -> dict[str, Table]:
        """Return one of the VOCABULARIES in every language, by code, with this language first."""
        others = (code for code in bundled_languages() if code != self.code)
        return {self.code: self.vocabulary(table)} | {code: bundled_table(code, table) for code in others}

    def text(self, table: str, key: str, /, **values: object) -> str:
        """Return a phrase of the table, with each {placeholder} filled."""
        phrase = self.phrases(table)[key]
        if not values:
            return phrase
        return _PLACEHOLDER.sub(lambda match: str(values.get(match[1], match[0])), phrase)

    def item_label(self, item: Item, cards: Iterable[SpeciesCard] = ()) -> str:
        """Return the item's label. That of the date says whether the cards give papers, releases or both."""
        return self.phrases("items")[item.label_key(cards)] if item.is_built_in else item.label

    def priority_label(self, priority: Priority) -> str:
        return self.text("card", "generation_name") if priority == GENERATION else priority.label

    def deck_title(self, title: str) -> str:
        """Return the deck's title, translated only if it is still the default one."""
        return self.text("card", "title") if title == bundled_phrases("en", "card")["title"] else title

    def taxon(self, name: str) -> str:
        """Return a familiar word for one of NCBI's group names, or else the name itself."""
        return self.phrases("taxa").get(name, name)

    def translated(self, card: SpeciesCard) -> SpeciesCard:
        """Return the card with the catalogue's English name and fact in this language.

        An English name with no translation gives way to the scientific name. Typed words stay as they are.
        """
        if self.code == "en" and "species" not in self.own:
            return card
        phrases, id = self.phrases("species"), slug(card.scientific_name)
        title, fact, source = card.common_name, card.fact, card.sources.get("common_name")
        is_fetched = source is not None and source.origin in ("ncbi", "snapshot")
        is_english = is_fetched or title in (None, catalogue_words().get(f"{id}.common_name"))
        if is_english and not card.is_typed("common_name"):
            title = phrases.get(f"{id}.common_name", title if self.is_english else None)
        if fact and fact == catalogue_words().get(f"{id}.fact") and not card.is_typed("fact"):
            fact = phrases.get(f"{id}.fact", fact)
        return replace(card, common_name=title, fact=fact)


def bundled_languages() -> list[str]:
    return list(_language_codes(FOLDER))


@cache
def _language_codes(folder: Path) -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in folder.glob(f"*/{MAIN_FILE}")))


def find_language(code_or_path: str, project: Path | None) -> Path:
    """Return the teacher's own file or folder of that name, or else a bundled language's folder.

    Hers comes first, since she may have made a language that was bundled later.
    """
    codes = bundled_languages()
    name = code_or_path.lower() if code_or_path.lower() in codes else code_or_path
    own = (project, project / "templates" / "languages", project / "templates") if project else ()
    path = find_own_file(name, (*own, FOLDER), "language", codes, MAIN_FILE)
    return FOLDER / path.name if path.resolve().parent == FOLDER else path


def load_language(code_or_path: str = "en", folder: Path | None = None) -> Language:
    """Load a bundled language by its code, or a teacher's, which is one file or a folder of files."""
    path = find_language(code_or_path, folder)
    if path.parent == FOLDER:
        document, base, own = _main_file(path.name), path.name, {}
    else:
        document = _own_document(path)
        # A rewording of a bundled language rests on that one.
        codes = document["code"].lower(), _without_country(document["code"]), "en"
        base = next(code for code in codes if code in bundled_languages())
        own = {
            name: _own_phrases(name, part) for name, part in document.items() if _holds_phrases(name, part)
        }
        if problems := list(_problems(own)):
            raise DeckbuilderError(message("common.needs_mending", place=path), problems)
    notation = (
        _main_file("en")["notation"] | _main_file(base).get("notation", {}) | document.get("notation", {})
    )
    notation["months"] = tuple(notation["months"])
    vocabularies = {name: document[name] for name in VOCABULARIES if name in document}
    return Language(document["code"], document["name"], Notation(**notation), base, own, vocabularies)


def language_files(path: Path) -> list[Path]:
    """Return the files that make up the language at this path."""
    return sorted(path.glob("*.toml")) if path.is_dir() else [path]


def table_names() -> list[str]:
    """Return the names of the tables of phrases: those of the main file, then those with a file each."""
    files = (path.stem for path in language_files(FOLDER / "en") if path.name != MAIN_FILE)
    return [*card_tables(), *sorted({*files, "species"} - set(VOCABULARIES))]


def card_tables() -> list[str]:
    return [name for name, part in _main_file("en").items() if _holds_phrases(name, part)]


@cache
def bundled_table(code: str, table: str) -> Table:
    """Return one table of a bundled language. A table's own file is read only when it is asked for."""
    path = FOLDER / code / f"{table}.toml"
    own_file = path.exists() and Cache().parsed([path], lambda: documents.read_toml(path), dict)
    found: Table = (own_file or _main_file(code)).get(table, {})
    return found


@cache
def bundled_phrases(code: str, table: str) -> Phrases:
    return _flattened(bundled_table(code, table))


@cache
def _main_file(code: str) -> Table:
    return documents.read_toml(FOLDER / code / MAIN_FILE)


def _own_document(path: Path) -> Table:
    document: Table = reduce(merged, map(documents.read_toml, language_files(path)), {})
    require_format(document, "language", FORMAT, path)
    return document


@cache
def catalogue_words() -> Phrases:
    """Return the English names and facts, under the keys of their translations."""
    parts = ("common_name", "fact")
    rows = read_table(bundled.SOURCES / "catalogue" / "species.csv", ("scientific_name", *parts))
    return {f"{slug(row.cell('scientific_name'))}.{part}": row.cell(part) for row in rows for part in parts}


def _without_country(code: str) -> str:
    return code.partition("-")[0]


def _holds_phrases(name: str, part: object) -> bool:
    return isinstance(part, dict) and name not in ("notation", *VOCABULARIES, *migration.RETIRED_TABLES)


def _flattened(table: Mapping[str, Any]) -> dict[str, str]:
    phrases: dict[str, str] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            phrases |= {f"{key}.{inner}": phrase for inner, phrase in _flattened(value).items()}
        else:
            phrases[key] = value
    return phrases


def _own_phrases(table: str, part: Mapping[str, Any]) -> Phrases:
    phrases = migration.brought_up_to_date(table, _flattened(part))
    if table != "handouts":
        return phrases
    lost = {key: _unknown_placeholders(phrase, table, key) for key, phrase in phrases.items()}
    return {key: phrase for key, phrase in phrases.items() if not lost[key] & migration.HANDOUT_PLACEHOLDERS}


def _unknown_placeholders(phrase: str, table: str, key: str) -> set[str]:
    english = bundled_phrases("en", table).get(key, phrase)
    return {*_PLACEHOLDER.findall(phrase)} - {*_PLACEHOLDER.findall(english)}


def _problems(own: Mapping[str, Phrases]) -> Iterator[str]:
    known = table_names()
    for table, phrases in own.items():
        if table not in known:
            mend = did_you_mean(table, known) or message("languages.known_tables", known=known)
            yield joined([message("languages.unknown_key", key=table), mend])
            continue
        english = bundled_phrases("en", table)
        is_open = table not in _main_file("en")
        for key, phrase in phrases.items():
            if key in english:
                yield from (
                    message(
                        "languages.unknown_placeholder",
                        key=f"{table}.{key}",
                        placeholder=f"{{{name}}}",
                        english=english[key],
                    )
                    for name in sorted(_unknown_placeholders(phrase, table, key))
                )
            elif not is_open:
                yield joined(
                    [message("languages.unknown_key", key=f"{table}.{key}"), did_you_mean(key, english)]
                )
