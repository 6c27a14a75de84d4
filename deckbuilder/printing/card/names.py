"""This module writes a species' common and scientific names."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from deckbuilder.deck.cards import SpeciesCard
from deckbuilder.printing.card.design import Design
from deckbuilder.printing.card.fitting import fit, text_height, tidied, write
from deckbuilder.printing.card.look import LABEL_SIZE, Field, Look
from deckbuilder.printing.pdf.fonts import Font
from deckbuilder.printing.shapes import Face

_RANK_MARKERS = {"subsp.", "ssp.", "var.", "f.", "x", "×"}
_STRAIN_MARKERS = {"strain", "serovar", "phage"}
_EPITHET = re.compile("[a-zë-]+…?")
_ABBREVIATED_NAME = re.compile(r"[A-Z]\.\s[a-z]+")


def add_names(face: Face, card: SpeciesCard, design: Design, look: Look) -> None:
    fonts = design.template.fonts
    common, scientific = tidied(card.common_name or ""), tidied(card.scientific_name)
    above, below = look.fields.get("name"), look.fields.get("scientific_name")
    if above and common.casefold() in ("", scientific.casefold()):
        field = look.grown("name", "scientific_name")
        if common and not card.tax_id:
            # A card of one's own, such as "Dodo", has an everyday name and no scientific one.
            write(face, "name", capitalised(common), field.style, field.box)
            return
        _write_scientific(face, scientific, _in_font(field, fonts["bold_italic"]), field.style.font)
        return
    usual_box = above and above.box
    if above and below:
        above, below = _with_room_for(scientific, above, below)
    if above:
        if _ABBREVIATED_NAME.fullmatch(common):
            above = _in_font(above, fonts["bold_italic"])
        name, style = capitalised(common), above.style
        if not fit(name, style, above.box.width, above.box.height).complete:
            # A small name is better than half of one.
            style = style._replace(least=LABEL_SIZE)
        # Centred in a box that gave up height, its descenders would touch the scientific name.
        write(face, "name", name, style, above.box, top=above.box != usual_box)
    if below:
        _write_scientific(face, scientific, below, fonts["regular"])


def capitalised(name: str) -> str:
    """Return the name with a capital, unless its first word mixes cases on purpose, as phiX174 does."""
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _in_font(field: Field, font: Font) -> Field:
    return field._replace(style=field.style._replace(font=font))


def _with_room_for(scientific: str, above: Field, below: Field) -> tuple[Field, Field]:
    """Return both fields, with the name giving up height if the scientific name needs a second line."""
    adjoining = above.spec.grows and abs(below.box.y - above.box.bottom) < 1
    if not adjoining or fit(scientific, below.style, below.box.width, below.box.height).complete:
        return above, below
    more = text_height(2, below.style.least) + 0.1 - below.box.height
    if not 0 < more < above.box.height:
        return above, below
    return (
        above._replace(box=above.box._replace(height=above.box.height - more)),
        below._replace(box=below.box.trimmed(top=-more)),
    )


def _write_scientific(face: Face, name: str, field: Field, upright: Font) -> None:
    lines = write(face, "scientific name", name, field.style, field.box)
    latin = list(_latin_words(" ".join(line.text for line in lines).split(" ")))
    if all(latin):
        return
    is_italic = iter(latin)
    del face.shapes[len(face.shapes) - len(lines) :]
    for line in lines:
        runs, x = [], line.x
        for italic, words in groupby(line.text.split(" "), lambda _: next(is_italic)):
            run = line._replace(x=x, text=" ".join(words), font=line.font if italic else upright)
            runs.append(run)
            x += run.width + line.font.width(" ", line.size)
        # Upright letters are a little wider, so a full line shrinks to hold them.
        scale = min(1, (field.box.right - line.x) / (runs[-1].x + runs[-1].width - line.x))
        face.add(*(run._replace(x=line.x + (run.x - line.x) * scale, size=run.size * scale) for run in runs))


def _latin_words(words: list[str]) -> Iterator[bool]:
    """Yield whether each word is italic. Rank markers are not, nor is a strain or anything after it."""
    # Most viruses go by an English name, such as "Hepatitis B virus".
    if any(word.endswith("virus") for word in words[1:]):
        yield from [False] * len(words)
        return
    # In "Rickettsia endosymbiont of Nabis limbatus", English joins two Latin names.
    if "of" in words[2:-1]:
        joint = words.index("of", 2)
        yield from (*_latin_words(words[: joint - 1]), False, False, *_latin_words(words[joint + 1 :]))
        return
    yield True
    in_strain = False
    for before, word in pairwise(words):
        is_genus = before in ("Candidatus", "×") and word.istitle()
        in_strain |= word in _STRAIN_MARKERS or not (
            word in _RANK_MARKERS or is_genus or _EPITHET.fullmatch(word)
        )
        yield not in_strain and word not in _RANK_MARKERS
