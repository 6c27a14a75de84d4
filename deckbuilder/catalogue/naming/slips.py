"""This module tells a mistyped name from another word."""

from collections.abc import Iterable

from deckbuilder.core.text import folded

_SHORTEST_WITH_A_SLIP = 4
_SHORTEST_WITH_TWO = 8
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, place + row / 2) for row, keys in enumerate(_KEYBOARD) for place, key in enumerate(keys)}
_SOUND_ALIKE = ("aeiouy", "ckq", "csz", "bv", "gj")


def slips_for(text: str, names: Iterable[str]) -> list[str]:
    """Return the names that the text may be a mistyping of, likeliest first."""
    from rapidfuzz.distance import OSA

    typed = folded(text).split()
    initial, slips = "".join(typed)[:1], {}
    for name in names:
        # Hardly anybody gets the first letter wrong, and this spares folding most names.
        if name[:1].lower() != initial and name[:1].isascii():
            continue
        if len(meant := folded(name).split()) == len(typed):
            pairs = list(zip(typed, meant, strict=True))
            counts = [OSA.distance(*pair) for pair in pairs]
            if any(counts) and all(
                count <= _most_slips(*pair) for count, pair in zip(counts, pairs, strict=True)
            ):
                slips[name] = sum(counts)
    return sorted(slips, key=slips.__getitem__)


def _most_slips(typed: str, meant: str) -> int:
    if typed[0] != meant[0] or len(meant) < _SHORTEST_WITH_A_SLIP:
        return 0
    # In so short a word, another letter in one place mostly makes another word: coot, colt.
    if len(typed) == len(meant) == _SHORTEST_WITH_A_SLIP and sorted(typed) != sorted(meant):
        return 0
    if min(len(typed), len(meant)) >= _SHORTEST_WITH_TWO:
        return 2
    changed = [pair for pair in zip(typed, meant, strict=False) if pair[0] != pair[1]]
    is_one_change = len(typed) == len(meant) and len(changed) == 1
    return 0 if is_one_change and not _are_confused(*changed[0]) else 1


def _are_confused(typed: str, meant: str) -> bool:
    """Return whether two letters sound alike or are neighbours on the keyboard."""
    if any(typed in letters and meant in letters for letters in _SOUND_ALIKE):
        return True
    keys = [_KEYS.get(letter) for letter in (typed, meant)]
    return not (keys[0] and keys[1]) or all(abs(a - b) <= 1 for a, b in zip(*keys, strict=True))
