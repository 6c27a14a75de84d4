"""This module matches the photographs in a deck's folder to its rows, and never guesses between two.

Google names an upload "IMG_1 - Student One.jpg", and Microsoft "IMG_1_Student One.jpg".
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from deckbuilder.core import files, limits
from deckbuilder.core.digests import digest
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.limits import PICTURE_ENDINGS
from deckbuilder.core.memo import per_object
from deckbuilder.core.messages import joined, message
from deckbuilder.core.text import first_few, folded
from deckbuilder.lists.forms.answers import Answer
from deckbuilder.lists.rows import Row
from deckbuilder.lists.shape import ListShape

# The page keeps dropped photographs here, beside the lists that were dropped with them.
DROPPED_PHOTOS = "sources/photos"
# A picture given to one card is kept apart, so that it is never matched to another by its name.
CARD_PICTURES = "_pictures"
# Google's download has a folder for the form, and one in it for each question. A zip adds a third.
_DEEPEST = 3
_MOST_FOLDERS = 200
_LONGEST_NAME = 8
_MOST_NAMED = 80


def with_photos(
    answers: Sequence[Answer], everyone: Sequence[Answer], shape: ListShape
) -> tuple[list[Answer], list[str], frozenset[str]]:
    """Return the answers with their photographs, notes, and `SpeciesList.passed_over`.

    `everyone` includes the replaced answers.
    """
    if shape.photos and not shape.photos.is_dir():
        raise DeckbuilderError(message("list_answers.no_photo_folder", path=shape.photos))
    if not (folder := shape.photos or _dropped_photos(answers)):
        has_uploads = any(each.upload is not None for each in answers)
        return list(answers), [message("list_answers.photos_are_links")] if has_uploads else [], frozenset()
    notes: list[str] = []
    rows = {each.result: each for each in answers if isinstance(each.result, Row) and each.result.species}
    named = {_identity(row.picture): rows[row] for row in rows if row.picture and row.picture.name}
    owners, found, unused = _Owners(answers, everyone, shape), defaultdict(list), []
    earlier, passed_over = _passed_over_earlier(shape), set[str]()
    for path in pictures_in(folder):
        namer, likeliest = named.get(_identity(path)) if named else None, owners.of(path)
        fitting = [namer] if namer else likeliest
        passed_over.update(_passed_over(path, [*likeliest, *owners.namesakes(path)], fitting))
        if namer:
            continue
        if len(fitting) > 1:
            choices = first_few(map(_described, fitting), 5)
            notes.append(message("list_answers.photo_fits_several", file=path.name, rows=choices))
        elif fitting and earlier and not earlier.isdisjoint(_digests(path, fitting[0])):
            notes.append(message("list_answers.photo_was_shared", file=path.name, row=_described(fitting[0])))
        elif fitting and fitting[0].result in rows and fitting[0].takes_photograph:
            found[fitting[0].result].append(path)
        else:
            unused.append(path.name)
    for row, paths in found.items():
        if len(paths) > 1:
            names = first_few(path.name for path in paths)
            notes.append(message("list_answers.several_photos", row=_described(rows[row]), files=names))
    matched = [
        Answer(_with_picture(each.result, found[each.result][0]), each.table, each.line)
        if isinstance(each.result, Row) and len(found.get(each.result, ())) == 1
        else each
        for each in answers
    ]
    lacking = [
        each
        for row, each in rows.items()
        if row not in found and each.takes_photograph and (each.author or each.upload is not None)
    ]
    if lacking:
        notes.append(message("list_answers.no_photo", rows=first_few(map(_described, lacking), _MOST_NAMED)))
    if unused:
        notes.append(message("list_answers.photos_unused", files=first_few(unused, _MOST_NAMED)))
    if notes:
        notes[-1] = joined([notes[-1], message("list_answers.how_to_choose_photo")])
    return matched, notes, frozenset(passed_over)


def _identity(path: Path) -> object:
    """Return what all names of one file share. Resolving is slow, so it is left for disks with no inodes."""
    return stamp if (stamp := files.stamp(path)) and stamp[2] else path.resolve()


@per_object
def _with_picture(row: Row, picture: Path) -> Row:
    return replace(row, picture=picture)


def remember_passed_over(digests: frozenset[str], shape: ListShape) -> None:
    """Store the digests, so that removing a pupil's row never hands their photograph to a namesake."""
    if shape.passed_over_file and not digests <= (earlier := _passed_over_earlier(shape)):
        files.write_text(shape.passed_over_file, "\n".join(sorted(earlier | digests)))


def _passed_over_earlier(shape: ListShape) -> frozenset[str]:
    path = shape.passed_over_file
    return frozenset(files.read_text(path, limits.DECK_BYTES).split() if path and path.is_file() else ())


def _passed_over(path: Path, candidates: Sequence[Answer], fitting: Sequence[Answer]) -> Iterator[str]:
    """Yield a digest for each candidate but the file's one owner. It outlasts a mended species if it can."""
    owner = fitting[0] if len(fitting) == 1 else None
    for answer in (each for each in candidates if each is not owner):
        by_author, by_both = _digests(path, answer)
        if not owner or by_author != _digests(path, owner)[0]:
            yield by_author
        elif by_both != _digests(path, owner)[1]:
            yield by_both


def _digests(path: Path, answer: Answer) -> tuple[str, str]:
    """Return a digest of the file's name with the row's author, and one that has its species too."""
    species = folded(answer.result.species or "")
    by_author, by_both = (path.name, answer.author or species), (path.name, answer.author, species)
    return digest(by_author, 12), digest(by_both, 12)


def pictures_in(folder: Path) -> Iterator[Path]:
    """Yield the pictures in the folder and in those below it, in the order of their names."""
    for visited, (place, subfolders, names) in enumerate(os.walk(folder)):
        # A deck's own folder holds the pictures of earlier cards, and drawings of whole cards.
        is_output = visited and "deck.json" in names
        depth = len(Path(place).relative_to(folder).parts)
        is_last = is_output or depth == _DEEPEST or visited > _MOST_FOLDERS
        subfolders[:] = [] if is_last else sorted(each for each in subfolders if each[0] not in "._")
        paths = (files.path_in(place, name) for name in sorted(names) if name[0] != "." and not is_output)
        yield from (path for path in paths if path.suffix.lower() in PICTURE_ENDINGS and path.is_file())


def _dropped_photos(answers: Sequence[Answer]) -> Path | None:
    """Return the page's folder of dropped photographs, where it lies beside a class's list."""
    beside = {each.table.path.parent for each in answers if each.table.layout.is_class_list}
    folders = (folder / Path(DROPPED_PHOTOS).name for folder in beside)
    return next((each for each in folders if each.match(DROPPED_PHOTOS) and each.is_dir()), None)


def _described(answer: Answer) -> str:
    row = answer.result
    return message("list_answers.row", name=row.author or row.species, row=answer.line.number)


class _Owners:
    """This class indexes the answers by what a file's name may say: an upload, an author or a species."""

    def __init__(self, answers: Sequence[Answer], everyone: Sequence[Answer], shape: ListShape) -> None:
        self._answers, self._shape = answers, shape
        self._by_upload: dict[str, list[Answer]] = defaultdict(list)
        self._by_name_word: dict[str, set[int]] = defaultdict(set)
        self._by_last_word: dict[str, set[int]] = defaultdict(set)
        self._by_species: dict[str, set[int]] = defaultdict(set)
        for answer in (each for each in everyone if each.upload):
            self._by_upload[folded(Path(answer.upload or "").stem)].append(answer)
        self._authors = [_name_words(answer.result.author or "") for answer in answers]
        for place, (answer, author) in enumerate(zip(answers, self._authors, strict=True)):
            for word in author:
                self._by_name_word[word].add(place)
            if author:
                self._by_last_word[author[-1]].add(place)
            for name in filter(None, (answer.result.species, getattr(answer.result, "common_name", None))):
                self._by_species[folded(name)].add(place)
            if species := shape.species_named(answer.result.species or ""):
                self._by_species[species].add(place)

    def of(self, path: Path) -> list[Answer]:
        """Return every answer that the file could belong to."""
        if uploaders := self._by_upload.get(folded(path.stem)):
            return uploaders
        stem = _unnumbered(path)
        title, dash, sender = stem.rpartition(" - ")
        places = self._people(_name_words(sender))
        if not (dash and places):
            places |= self._species(re.sub(r"( [0-9]+)+$", "", folded(stem)))
        # "tiger - Sam" tells two Sams apart.
        if len(places) > 1 and title:
            places = places & self._species(folded(title)) or places
        return [self._answers[place] for place in sorted(places)]

    def namesakes(self, path: Path) -> list[Answer]:
        """Return the authors whom the file fits, or would fit if those that it fits better were removed."""
        fits = self._fits(_name_words(_unnumbered(path).rpartition(" - ")[2]))
        return [self._answers[place] for place in fits]

    def _species(self, name: str) -> set[int]:
        keys = (name, self._shape.species_named(name) or "")
        return {place for key in keys for place in self._by_species.get(key, ())}

    def _people(self, words: tuple[str, ...]) -> set[int]:
        """Return the authors whom the words name. "Jo Martin" is not Jo's where there is a Jo Martin."""
        fits = self._fits(words)
        return {place for place, fit in fits.items() if not any(fit < other for other in fits.values())}

    def _fits(self, words: tuple[str, ...]) -> dict[int, set[str]]:
        """Return the words that name each author, by the author's place, for those whom any do."""
        # A whole name's last word is among the words, and a shorter form ends with one of the name's.
        candidates = {place for word in words for place in self._by_last_word.get(word, ())}
        candidates.update(self._by_name_word.get(words[-1], ()) if words else ())
        fits = ((place, _fit(self._authors[place], words)) for place in candidates)
        return {place: fit for place, fit in fits if fit}


@lru_cache(maxsize=4096)
def _unnumbered(path: Path) -> str:
    """Return the file's stem without the number that browsers and the page add to a second of one name."""
    return re.sub(r"( ?\([0-9]+\)|-[0-9]{1,2})$", "", path.stem)


@lru_cache(maxsize=4096)
def _fit(name: tuple[str, ...], words: tuple[str, ...]) -> set[str]:
    """Return the words that name this person: the whole name, or a shorter form that ends the words."""
    own = set(name)
    if any(set(words[start : start + len(name)]) == own for start in range(len(words))):
        return own
    if own.issuperset(words):
        return set(words)
    endings = (set(words[start:]) for start in range(len(words) - 1))
    return next((each for each in endings if name[0] in each and each <= own), set())


@lru_cache(maxsize=4096)
def _name_words(text: str) -> tuple[str, ...]:
    """Return the last folded words of a name. A form writes O'Brien as O_Brien, and both give "obrien"."""
    rejoined = re.sub(r"(?i)(?<![^\W_])([odl])[_ ](?=[^\W\d_]{2})", r"\1", text)
    return tuple(folded(rejoined).split()[-_LONGEST_NAME:])
