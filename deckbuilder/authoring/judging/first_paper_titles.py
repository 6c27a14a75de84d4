"""This module tells which organism a paper's title is about."""

import re
from collections.abc import Collection, Iterable

from deckbuilder.authoring.judging.first_paper_rules import paper_rules
from deckbuilder.core.text import folded

WHOLE_NAME, PART_OF_NAME = "@", "~"

# A binomial has a capital in mid-sentence and a Latin ending, unlike "African malaria" or "Illumina data".
_EPITHET = (
    r"(?!data|analysis|genus|via|versus|this|virus)[a-z]{2,}(?:us|um|a|ae|is|i|ens|ans|ex|ix|des|pes)\b"
)
_BINOMIAL = re.compile(rf"(?:(?<=[a-z,] )|(?<=\())([A-Z][a-z]{{2,}})(?<!an|ic)(?<!ese|ish|ern) ({_EPITHET})")
_SHORTEST_PART = 3
_DOMESTIC_PREFIX = re.compile(r"^(domestic|domesticated|cultivated) ")


def name_forms(scientific_name: str, other_names: Iterable[str]) -> list[str]:
    """Return the folded names that a title may use, with the binomial and its short form ("e coli")."""
    words = folded(scientific_name).split()
    forms = [" ".join(words), *map(folded, other_names)]
    # NCBI's "domestic cat" is a title's "cat".
    forms += [_DOMESTIC_PREFIX.sub("", form) for form in forms]
    if len(words) > 1 and not any(word.endswith(("virus", "phage")) for word in words):
        forms[1:1] = [" ".join(words[:2]), f"{words[0][0]} {words[1]}"]
    elif "phage" in words:
        forms.append(" ".join(words[words.index("phage") :]))
    forms += [f"bacterio{form}" for form in forms if form.startswith("phage ")]
    return [form for form in dict.fromkeys(forms) if form]


def _name_parts(scientific_name: str, other_names: Collection[str]) -> list[str]:
    """Return what a title may call the species for short: its genus, or the "bee" of "honey bee"."""
    genera = (form.split()[0] for form in _latin_forms(scientific_name, other_names))
    forms = [form.split() for form in name_forms(scientific_name, other_names)]
    endings = [words[-1] for words in forms] + [" ".join(words[-2:]) for words in forms if len(words) > 2]
    parts = dict.fromkeys((*genera, *endings))
    too_generic = paper_rules()["search"]["too_wide"]
    return [part for part in parts if len(part) >= _SHORTEST_PART and part not in too_generic]


def _latin_forms(scientific_name: str, other_names: Iterable[str]) -> list[str]:
    return name_forms(scientific_name, [name for name in other_names if _BINOMIAL.match(f"({name}", 1)])


class Names:
    """This class finds one species' names in the titles of papers."""

    def __init__(self, scientific_name: str, other_names: Iterable[str]) -> None:
        other_names = list(other_names)
        forms = name_forms(scientific_name, other_names)
        self._words = {word for form in forms for word in form.split()}
        self._whole = _any_of(forms)
        self._part = _any_of(_name_parts(scientific_name, other_names))
        genus = re.escape(scientific_name.partition(" ")[0])
        self._same_genus = re.compile(
            rf"\b({genus}) (?!genom|genus|species|spp)([a-z]{{3,}})(?= ?[),:.]| [A-Z(]|$)"
        )
        self._latin = _any_of(_latin_forms(scientific_name, other_names))

    def marked(self, text: str) -> str:
        """Return the folded text, with WHOLE_NAME in place of each name and PART_OF_NAME of each part."""
        return self._part.sub(PART_OF_NAME, self._whole.sub(WHOLE_NAME, folded(text)))

    def other_species(self, title: str) -> str | None:
        """Return the Latin name of another species, if the title has one and lacks this species' own."""
        if self._latin.search(folded(title)):
            return None
        # With the same epithet, it is likely this species under an earlier genus.
        binomials = (*_BINOMIAL.finditer(title), *self._same_genus.finditer(title))
        return next((found[0] for found in binomials if found[2] not in self._words), None)


def _any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern for any of the names or its plural, which takes "honeybee" for "honey bee"."""
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    spellings = [" ?".join(map(re.escape, name.replace(" ", ""))) for name in longest_first]
    return re.compile(rf"\b(?:{'|'.join(spellings) or '(?!)'})(?:e?s)?\b")
