"""This module checks a document against a bundled JSON Schema, in words that a teacher can act on."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, reduce
from itertools import islice
from typing import TYPE_CHECKING, Any

from deckbuilder.core import bundled
from deckbuilder.core.errors import DeckbuilderError
from deckbuilder.core.messages import english_detail, joined, message
from deckbuilder.core.text import did_you_mean, shortened

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

# Nobody reads further, and a file of nothing but faults should still be refused quickly.
MOST_PROBLEMS = 500

_WORDED_KEYWORDS = (
    "uniqueItems",
    "minimum",
    "exclusiveMinimum",
    "maximum",
    "minLength",
    "maxLength",
    "minItems",
    "maxItems",
)


@dataclass(frozen=True)
class Problem:
    path: tuple[str | int, ...]
    message: str

    def __str__(self) -> str:
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return joined([place.removeprefix("."), self.message], ": ")


@cache
def load(schema_name: str) -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((bundled.SCHEMAS / f"{schema_name}.schema.json").read_bytes())
    return schema


def problems(document: Any, schema_name: str) -> list[Problem]:
    # The compiled validator passes a sound document hundreds of times sooner; jsonschema explains the rest.
    # The compiled one raises on values that JSON lacks, such as a TOML date.
    with suppress(ValueError):
        if _quick_check(schema_name)(document):
            return []
    errors = _validator(schema_name).iter_errors(document)
    found = (problem for error in errors for problem in _explain(error))
    return list(dict.fromkeys(islice(found, MOST_PROBLEMS)))


def require_valid(document: Any, schema_name: str, where: str) -> None:
    if found := problems(document, schema_name):
        raise DeckbuilderError(message("common.needs_mending", place=where), map(str, found))


@cache
def _quick_check(schema_name: str) -> Callable[[Any], bool]:
    from jsonschema_rs import Draft202012Validator

    return Draft202012Validator(load(schema_name), validate_formats=False).is_valid


@cache
def _validator(schema_name: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator

    return Draft202012Validator(load(schema_name))


def _explain(error: "ValidationError") -> Iterator[Problem]:
    path = tuple(error.absolute_path)
    schema: Any = error.schema
    instance: Any = error.instance
    fields = schema.get("properties", {})
    if error.validator == "required":
        for field in schema["required"]:
            if field not in instance:
                advice = english_detail(fields.get(field, {}).get("description", ""))
                yield Problem((*path, field), joined([message("schema.missing"), advice]))
    elif error.validator == "additionalProperties" and "patternProperties" not in schema:
        for field in instance:
            if field not in fields:
                hint = did_you_mean(field, fields) or message("schema.use_one_of", choices=list(fields))
                yield Problem((*path, shortened(field)), joined([message("schema.unknown"), hint]))
    else:
        shown = shortened(json.dumps(instance, ensure_ascii=False, default=str), 40)
        fault = _fault(shown, str(error.validator), error.validator_value)
        yield Problem(path, joined([fault, english_detail(schema.get("description", ""))]))


def _fault(value: str, keyword: str, bound: Any) -> str:
    if keyword == "type":
        kinds = [message(f"schema.type_{kind}") for kind in ([bound] if isinstance(bound, str) else bound)]
        either = reduce(lambda first, second: message("schema.either", first=first, second=second), kinds)
        return message("schema.should_be", value=value, expected=either)
    if keyword == "const":
        return message("schema.should_be", value=value, expected=json.dumps(bound))
    if keyword == "enum":
        return message("schema.enum", value=value, choices=[json.dumps(choice) for choice in bound])
    return message(
        f"schema.{keyword if keyword in _WORDED_KEYWORDS else 'wrong_form'}", value=value, bound=bound
    )
