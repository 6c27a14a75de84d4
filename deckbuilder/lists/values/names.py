"""This module tidies species names as people type them, and gives the forms in which to look them up."""

import html
import re
import unicodedata
from functools import lru_cache

from deckbuilder.core.text import folded
from deckbuilder.lists.values.cells import without_footnotes

_ACCESSION = re.compile(r"(GC[AF])[ _]?([0-9]{9}(?:\.[0-9]+)?)", re.IGNORECASE)
_SEQUENCE_ACCESSION = re.compile(r"[A-Z]{2}_[A-Z]{0,6}[0-9]{6,}(\.[0-9]+)?", re.IGNORECASE)
_TAX_ID = re.compile(
    r"(?:(?:ncbi)?[ :]*(?:txid|tax(?:on|onomy)? ?(?:id)?)[ :=]*)?([0-9]{1,10})(?:\.0+)?", re.I
)
# "E. coli", "7-spot ladybird" and the tax id 9606 must not lose their start.
_BULLET = re.compile(
    r"^\s*(?:[-–—+*•·◦▪‣●○■□☐✓>➢\uf000-\uf0ff]\s*(?:\[[ xX]]\s*)?(?=[^\W\d]|[*_])|[-–—*•]\s+"
    r"|\(?(?:[a-zA-Z]|[ivx]{2,5})\)\s+|(?:[ivx]{2,5}|[IVX]{2,5})\.\s+|[0-9]{1,2}(?:\.[0-9]{1,2})+\.?\s+(?=[^\W\d])"
    r"|\(?[0-9]{1,4}(?:\.-|\s[-–]|[.):])(?:\s+|(?=[^\W\d]))|[0-9]{1,3}[-\s]+(?=[A-Z][a-z]))"
)
_INFRASPECIFIC_RANKS = {"subsp.", "ssp.", "var.", "f.", "subsp", "ssp", "var"}
_AUTHOR_PARTICLES = {
    *("de", "del", "van", "von", "der", "den", "du", "la", "le"),
    *("ex", "et", "auct.", "auct", "al", "and", "f", "in", "emend"),
}
# A surname alone could be a strain or a people, as in Nissle 1917 or Neanderthal. These named many species.
_AUTHORS = {
    *("l", "linnaeus", "linne", "linneo", "fabricius", "retzius", "berzelius", "migula", "lamarck", "cuvier"),
    *("pallas", "gmelin", "meigen", "hamilton", "gray", "blumenbach", "erxleben", "duchesne", "miller"),
}
_EPITHET = re.compile(r"[a-zë][a-zë-]+")
_YEAR = r"(?:1[789]|20)[0-9]{2}"
# An author differs from a strain by an initial, "&", or a year after a comma, in brackets or before 1900.
_CITATION_MARK = re.compile(rf"[^\W\d_]\.|, ?{_YEAR}\b| {_YEAR}\)|&| 1[78][0-9]{{2}}$")
_STRAIN_WORD = re.compile(
    r"\b(str|strain|substr|serovar|sv|pv|bv|cv|sp|isolate|phage|virus|[Gg]roup|cultivar|breed|hybrid|cross)\b"
    r"|×|\b[xX] |['‘\"“]\w+( \w+)?['’\"”]"
)


def tidy_name(text: str) -> str:
    """Return the name without underscores, odd spaces or emphasis marks, or an id in its standard form."""
    if re.search(r"&#?\w+;", text):
        text = html.unescape(text)  # The name was copied from a web page.
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
    name = " ".join(text.split())
    if accession := _ACCESSION.fullmatch(name):
        return f"{accession[1].upper()}_{accession[2]}"
    if _SEQUENCE_ACCESSION.fullmatch(name):
        return name.upper()
    name = " ".join(re.sub(r"</?(i|em|b)>|[_*]", " ", name).split()).strip(",; ")
    if len(name) > 2 and name[0] + name[-1] in ('""', "“”", "«»", "„“", "''", "‘’"):
        name = name[1:-1].strip()
    if re.fullmatch(r"[1-9][0-9]{0,2}([.,' ][0-9]{3})+", name):
        return re.sub("[^0-9]", "", name)  # A spreadsheet has formatted a tax id as a number.
    return tax_id[1] if (tax_id := _TAX_ID.fullmatch(name)) else name


@lru_cache(maxsize=8192)
def listed_name(text: str) -> str:
    """Return the tidied name in a cell or line, without a bullet before it or a comment after it."""
    return tidy_name(without_footnotes(_BULLET.sub("", split_comment(text)[0])))


def is_bullet(text: str) -> bool:
    """Return whether the text is only what Word puts before an item: a sign, b) or iv."""
    return bool(re.fullmatch(r"\(?(?:[a-z]|[ivx]{2,5}|[0-9.]{1,8})[.)]|[^\w?#]|o", text, re.IGNORECASE))


def split_comment(text: str) -> tuple[str, str]:
    comment = re.search(r"\s#(?![0-9])", text)
    return (text[: comment.start()].strip(), text[comment.start() :].strip()) if comment else (text, "")


def is_identifier(name: str) -> bool:
    """Return whether a tidied name is a tax id or an accession."""
    return any(pattern.fullmatch(name) for pattern in (_TAX_ID, _ACCESSION, _SEQUENCE_ACCESSION))


@lru_cache(maxsize=8192)
def name_forms(text: str) -> tuple[str, ...]:
    """Return the forms to look up in turn, without regard to case: as typed first, then barer ones.

    A strain, a subspecies or a second parent is never dropped, as that would name another genome.
    """
    name = tidy_name(text)
    forms = [name]
    if not is_identifier(name):
        forms.append(re.sub(r"^([^\W\d_])\.(?=[^\W\d_])", r"\1. ", name).replace("×", "x "))
        forms.append(_without_authors(forms[-1]))
        forms += _around_brackets(name)
        forms += [re.sub(r" (subsp|ssp|var)\.? ", " ", form) for form in forms]
        forms.append(re.sub("^[Tt]he ", "", name).rstrip("."))
    return tuple(dict.fromkeys(filter(None, (" ".join(form.split()) for form in forms))))


def _without_authors(name: str) -> str:
    """Return a scientific name without the authors and year that follow it."""
    # A subgenus goes too, as in Drosophila (Sophophora) melanogaster.
    words = re.sub(r"^(\w+) \([A-Z][a-z]+\)(?= [a-z]{3})", r"\1", name).split()
    start = 3 if words[1:2] == ["x"] else 2
    if len(words) <= start or not _EPITHET.fullmatch(words[start - 1].lower().rstrip(",")):
        return " ".join(words)
    kept, rest = words[:start], words[start:]
    while rest and _is_epithet(rest[0]):
        kept.append(rest.pop(0))
    citation = []
    while rest:
        if rest[0] in _INFRASPECIFIC_RANKS and rest[1:] and _is_epithet(rest[1]):
            kept += [rest.pop(0), rest.pop(0)]
        else:
            citation.append(rest.pop(0))
    return " ".join(kept).rstrip(",") if _is_citation(" ".join(citation)) else " ".join(words)


def _is_citation(text: str) -> bool:
    """Return whether the text is nothing but authors and years."""
    words = re.findall(r"[^\s(),&.]+", re.sub(_YEAR, "", text))
    are_names = all(
        word in _AUTHOR_PARTICLES or (word[0].isupper() and not re.search("[0-9]|[A-Z]{2}", word))
        for word in words
    )
    is_known = all(folded(word) in _AUTHORS for word in words)
    # Whatever follows the last year or abbreviation may be a variety, as in "Zea mays L. Dent".
    is_marked = _CITATION_MARK.search(text) and not re.search(rf"(^L\.|, {_YEAR}) [^(]", text)
    return is_known or bool(are_names and is_marked and not _STRAIN_WORD.search(text))


def _is_epithet(word: str) -> bool:
    bare = word.lower().rstrip(",")
    if not _EPITHET.fullmatch(bare) or bare in _AUTHOR_PARTICLES | _INFRASPECIFIC_RANKS | _AUTHORS:
        return False
    # With a capital, "Indica" is still a subspecies and "Hansen" an author.
    return word.islower() or (word[-1] != "," and bare.endswith(("a", "us", "um", "is", "ae", "ii")))


def name_pair(name: str) -> tuple[str, str] | None:
    """Return the two names in "Chicken (Gallus gallus)" or "Gallus gallus - chicken"."""
    pair = re.fullmatch(r"([^()]+) \(([^()0-9]+)\)", name) or re.fullmatch(r"(.+?)(?: [-–—=]|:) (.+)", name)
    if not pair or _is_citation(pair[2]) or _STRAIN_WORD.search(name.replace("virus", "")):
        return None
    is_strain = looks_scientific(pair[1]) and re.search("[0-9]|[A-Z]{2}", pair[2])
    return None if is_strain else (pair[1], pair[2])


def _around_brackets(name: str) -> list[str]:
    """Return the names in a pair such as "Chicken (Gallus gallus)", with the scientific one first."""
    if not (pair := name_pair(name)):
        return []
    # A lone capitalised word in brackets may be an author, and some authors are also animals (Fox, Swift).
    if re.fullmatch(r"[A-Z][a-z]+ [a-z]+", pair[0]) and re.fullmatch(r"[A-Z]\S*", pair[1]):
        return [pair[0]]
    return sorted(map(_without_authors, pair), key=lambda each: not looks_scientific(each))


def looks_scientific(name: str) -> bool:
    """Return whether the text has the shape of a Latin binomial. Many common names have it too."""
    return bool(re.match(r"[A-Z][a-z]+ [a-z]{2,}([aeiox]|[aeiouynp]s|um|er|or|on)\b", name))
