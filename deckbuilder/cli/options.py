"""This module makes the commands' options from the settings' declarations, so each is described once."""

import math
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from deckbuilder.core.settings import Settings, description, load_settings

Command = Callable[..., None]

_DECLARED = {each.name: each for each in fields(Settings)}


def refuse_nan(number: Any) -> Any:
    """Refuse "nan", which passes every check of a range."""
    if isinstance(number, float) and math.isnan(number):
        raise typer.BadParameter("nan is not a number.")
    return number


def setting_option(key: str, flag: str = "") -> Any:
    """Return the option that overrides a setting, with that setting's description, range and default."""
    default, declared = _DECLARED[key].default, _DECLARED[key].metadata
    return typer.Option(
        flag or "--" + key.removesuffix("_mm").replace("_", "-"),
        help=description(key),
        # A choice or a switch has no constraints, and typer shows it by its type.
        metavar="MM" if key.endswith("_mm") else key.upper() if declared["constraints"] else None,
        min=declared["constraints"].get("minimum"),
        max=declared["constraints"].get("maximum"),
        show_default=str(default) if default else False,
        case_sensitive=False,
        callback=refuse_nan,
    )


def with_settings(*keys: str) -> Callable[[Command], Command]:
    """Add an option for each of these settings. The command's first argument receives the result."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**arguments: Any) -> None:
            flags = {key: arguments.pop(key) for key in keys}
            command(load_settings().with_flags(**flags), **arguments)

        # typer reads a command's options from its signature.
        _, *own = signature(command).parameters.values()
        vars(run)["__signature__"] = Signature([*own, *map(_parameter, keys)])
        return run

    return decorate


def _parameter(key: str) -> Parameter:
    annotation: object = Annotated[_DECLARED[key].type, setting_option(key)]
    return Parameter(key, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
