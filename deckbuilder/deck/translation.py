"""This module translates the English text that a deck stores, for the teacher's page.

A deck and the catalogue keep checks, reasons and notes as English sentences. Each sentence is recognised by
the phrase that it was made from, so a deck of any release is translated without a change to its file.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from typing import Any

from deckbuilder.core import bundled, documents
from deckbuilder.core.messages import (
    TERMINAL,
    Message,
    computed,
    is_english,
    message,
    terminal_phrases,
    translated,
)
from deckbuilder.deck.items import ENGLISH, Notation

# These files of templates/languages/en/page/ hold the phrases that a deck can store.
_STORED_PARTS = ("checks", "sources", "services")
# A typed figure's source is its place in the list, which these phrases of lists.toml name.
_LIST_PLACES = ("row", "sheet", "file")
# The abbreviations in a name such as "Escherichia coli str. K-12" end no sentence.
_SENTENCE_BREAK = r"(?<=[.?])(?<!str\.)(?<![ b]sp\.)(?<! var\.)(?<! cv\.) (?![a-z])"
_PLACEHOLDER_VALUE = rf"((?:(?!{_SENTENCE_BREAK}).)+?)"
_MONTH_AND_YEAR = re.compile(rf"({'|'.join(ENGLISH.months)}) ([0-9]{{4}})")
_FIGURE = re.compile(r"(-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?)( [^.?]+)?")


@lru_cache(maxsize=10_000)
def translatable(text: str, stand_in: str = "") -> Message:
    """Return a stored sentence, label or printed figure as a message.

    Text that no phrase accounts for stays in English, unless there is a `stand_in` message to show for it.
    """
    return computed(partial(_in_language, str(text), stand_in))


def untranslated_detail(text: str) -> Message:
    """Return a message that is the English text where a stand-in replaces part of it, and else is empty."""
    return computed(lambda language: text if not is_english(language) and _has_free_text(text) else "")


def _in_language(text: str, stand_in: str, language: str) -> str:
    if language == TERMINAL:
        return text
    if value := _label_or_figure(text, language):
        return value
    stand_in = "" if is_english(language) else stand_in
    parts = [each if isinstance(each, Message) else stand_in or each for each in _sentences(text)]
    return " ".join(dict.fromkeys(translated(parts, language)))


def _has_free_text(text: str) -> bool:
    return not all(isinstance(each, Message) for each in _sentences(text))


@lru_cache(maxsize=10_000)
def _sentences(text: str) -> tuple[str, ...]:
    """Split the text into a message for each known phrase, and a string for any other sentence."""
    sentences = []
    while text:
        sentence = next(_leading_phrases(text), None) or re.split(_SENTENCE_BREAK, text)[0]
        sentences.append(sentence)
        text = text[len(sentence) :].lstrip()
    return tuple(sentences)


def _leading_phrases(text: str) -> Iterator[Message]:
    """Yield a message for each phrase that the text starts with. The most specific comes first."""
    for key, literals, placeholders in _stored_phrases():
        if max(literals, key=len) in text:
            # A name or a clause has no full stop to end it, so it must be the whole text.
            end = f"(?={_SENTENCE_BREAK}|$)" if literals[-1].endswith((".", "?")) else r"(?<!\.)$"
            if found := re.match(_PLACEHOLDER_VALUE.join(map(re.escape, literals)) + end, text):
                yield message(key, **dict(zip(placeholders, map(translatable, found.groups()), strict=True)))


@cache
def _stored_phrases() -> list[tuple[str, list[str], list[str]]]:
    """Return each phrase's key, the texts around its placeholders, and their names. The longest is first."""
    texts = {
        f"{part}.{name}": text for part in _STORED_PARTS for name, text in terminal_phrases(part).items()
    }
    texts |= {f"lists.{name}": terminal_phrases("lists")[name] for name in _LIST_PLACES}
    pieces = {key: re.split(r"\{(\w+)\}", text) for key, text in texts.items()}
    phrases = [(key, each[::2], each[1::2]) for key, each in pieces.items() if any(each[::2])]
    return sorted(phrases, key=lambda phrase: -sum(map(len, phrase[1])))


def _label_or_figure(text: str, language: str) -> str | None:
    """Return an item's label, a date or a number with its unit as the language's cards print it."""
    notation = Notation(**_card_words(language).get("notation", {}))
    if text == ENGLISH.unknown:
        return notation.unknown
    if date := _MONTH_AND_YEAR.fullmatch(text):
        return f"{notation.months[ENGLISH.months.index(date[1])]} {date[2]}"
    if figure := _FIGURE.fullmatch(text):
        number = figure[1].translate({ord(","): notation.thousands, ord("."): notation.decimal})
        units = (
            re.findall(r"[^/, ]+", f"{each.megabases}, {each.time_units}") for each in (ENGLISH, notation)
        )
        unit = (figure[2] or "").strip()
        return f"{number} {dict(zip(*units, strict=False)).get(unit, unit)}".rstrip()
    keys = {label.casefold(): key for key, label in _labels("en").items()}
    return None if is_english(language) else _labels(language).get(keys.get(text.casefold(), ""))


def _labels(language: str) -> dict[str, str]:
    words = _card_words(language)
    return {**words.get("items", {}), "generation": words.get("card", {}).get("generation_name")}


@cache
def _card_words(language: str) -> dict[str, Any]:
    return documents.read_toml(bundled.LANGUAGES / language / "cards.toml")
