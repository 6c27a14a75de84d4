"""This module remembers what was worked out from a row or a card, so that an edit redoes only its own."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Value = TypeVar("_Value")


def per_object(function: _Function) -> _Function:
    """Keep the function's latest result for as long as its first argument lives and the others stay equal.

    That argument must be immutable. It is known by its identity, as comparing it would cost what is saved.
    A result that refers to it would keep it alive.
    """
    results: dict[int, tuple[tuple[object, ...], object]] = {}

    @wraps(function)
    def remembering(value: object, *others: object) -> object:
        known_others, result = results.get(id(value), (None, None))
        if known_others is None:
            # Python gives the id to another object once this one has gone.
            weakref.finalize(value, results.pop, id(value), None)
        if known_others != others:
            result = function(value, *others)
            results[id(value)] = others, result
        return result

    return cast(_Function, remembering)


def copy_with(value: _Value, **fields: object) -> _Value:
    """Return what `dataclasses.replace` would, ten times sooner. Cached properties carry over unchanged."""
    copy = object.__new__(type(value))
    vars(copy).update(vars(value), **fields)
    return copy
