"""This module says which encodings a list may be in, and which of its words may have been misread."""

import re
from pathlib import Path

from deckbuilder.core.decoding import NOTEPAD_ENCODINGS, Decoded, decode
from deckbuilder.lists.vocabulary import Vocabulary

# Spreadsheets save CSV in the computer's own code page. Allowing all of chardet's misreads many more lists.
_ENCODINGS = (*NOTEPAD_ENCODINGS, "mac-roman", "cp1251", "cp1253", "koi8-r", "cp866", "mac-cyrillic")
# A short Western European list is easily taken for one of these: "caffè" becomes "caffč".
_OTHER_LATIN_ENCODINGS = ("cp1250", "cp1254")
# Windows-1252 shows these for the letters of those two encodings, and for Mac Roman's á, ä, é and ü.
_AMBIGUOUS = set("àãåæèêìïðñòõøùûýþœÿšž£¥ª¯³¹º¼¾¿‡\ufffd")
# Western European pupils' names have these, as in Nuñez, Mercè and João, whatever the deck's language is.
_IN_WESTERN_NAMES = set("àãåæèêìïñòõøù")


def decode_list(content: bytes, vocabulary: Vocabulary, path: Path | None = None) -> Decoded | None:
    """Return a list's text. In a Western European deck, one with only Western letters is Western."""
    foreign = {each.lower() for each in _foreign_letters(content, vocabulary)}
    is_western = vocabulary.is_western_european and foreign <= _IN_WESTERN_NAMES
    return decode(content, _ENCODINGS if is_western else (*_ENCODINGS, *_OTHER_LATIN_ENCODINGS), path)


def doubtful_words(decoded: Decoded, vocabulary: Vocabulary) -> list[str]:
    """Return the words whose letters rest on a guess at the encoding."""
    if decoded.encoding == "cp1252":
        letters = _foreign_letters(decoded.text.encode("cp1252"), vocabulary)
    elif decoded.encoding not in NOTEPAD_ENCODINGS:
        letters = {each for each in set(decoded.text) if not each.isascii()}
    else:
        return []
    words = (found[0] for found in re.finditer(r'[^\s,;|"]{1,40}', decoded.text if letters else ""))
    return [word for word in dict.fromkeys(words) if not letters.isdisjoint(word)]


def _foreign_letters(content: bytes, vocabulary: Vocabulary) -> set[str]:
    """Return the ambiguous characters that Windows-1252 would show, and that the deck's language lacks."""
    foreign = _AMBIGUOUS.difference(vocabulary.letters)
    return {each for each in bytes(set(content)).decode("cp1252", "replace") if each.lower() in foreign}
