"""Checking input against schemas/, and saying what is wrong in plain words."""

from __future__ import annotations

import posixpath
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import fastjsonschema
from msgspec import json

from earpiece.assets import ASSETS
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

FOLDER = ASSETS / "schemas"

_TYPES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a set of named fields",
    "null": "empty",
}
_LIMITS = {
    "minimum": "must be at least {}",
    "maximum": "must be at most {}",
    "minLength": "must not be empty",
    "maxLength": "must be at most {} characters long",
    "minItems": "must list at least {}",
    "maxItems": "must list at most {}",
    "minProperties": "must not be empty",
    "maxProperties": "must have at most {} fields",
    "uniqueItems": "lists something twice",
    "const": "must be {}",
}


@cache
def schema(reference: str) -> Json:
    """The schema at `file.json#/pointer`, with references written out: following them costs more than checking."""
    file, _, pointer = reference.partition("#")
    node = _document(file)
    for part in pointer.split("/")[1:]:
        node = node[part]
    written_out: Json = _write_out(node, file)
    return written_out


def definitions(file: str) -> dict[str, str]:
    """The reference of each definition in a file, by name."""
    return {name: f"{file}#/$defs/{name}" for name in _document(file)["$defs"]}


@cache
def validator(reference: str) -> Validator:
    """For finding each mistake. It is slow to import and to run, so `check` calls on it only for a refusal."""
    from jsonschema import Draft202012Validator, validators

    # JSON Schema counts 2.0 as an integer. The rules count dice, so here it is not.
    whole = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
    built: Validator = validators.extend(Draft202012Validator, type_checker=whole)(schema(reference))  # type: ignore[no-untyped-call]
    return built


def check(value: object, reference: str, subject: str) -> None:
    """Refuse `value` unless it fits. `subject` is what the message calls it."""
    try:
        _compiled(reference)(value)
    except fastjsonschema.JsonSchemaValueException:
        if mistake := next(validator(reference).iter_errors(value), None):  # type: ignore[arg-type]
            raise Malformed(_in_plain_words(mistake, subject)) from None


@cache
def _compiled(reference: str) -> Callable[[Any], object]:
    """As draft 4, in which 2.0 is no integer. A test holds the schemas to keywords that mean the same in both."""
    draft_4 = {**schema(reference), "$schema": "http://json-schema.org/draft-04/schema#"}
    return fastjsonschema.compile(draft_4, use_default=False, detailed_exceptions=False)


def _in_plain_words(mistake: ValidationError, subject: str) -> str:
    """For someone at a form, who has seen its labels and not its fields' names."""
    parts = [f"item {part + 1}" if isinstance(part, int) else _spoken(part) for part in mistake.absolute_path]
    if mistake.validator == "required":
        missing = [name for name in mistake.validator_value if name not in mistake.instance]  # type: ignore[operator, union-attr]
        text = f"{', '.join([*parts, ' and '.join(map(_spoken, missing))])} must be given."
    else:
        text = f"{', '.join(parts) or subject} {_fault(mistake)}."
    return text[0].upper() + text[1:]


def _spoken(name: str) -> str:
    return " ".join(word if set(word) & set("aeiou") else word.upper() for word in name[:40].split("_"))


def explain(mistake: ValidationError, subject: str) -> str:
    field = ".".join(str(part)[:40] for part in mistake.absolute_path)
    return f"{subject}: {field} {_fault(mistake)}." if field else f"{subject} {_fault(mistake)}."


def _fault(mistake: ValidationError) -> str:
    keyword = str(mistake.validator)
    wanted: Any = mistake.validator_value
    rule: Any = mistake.schema
    given: Any = mistake.instance
    match keyword:
        case "required":
            return "needs " + " and ".join(name for name in wanted if name not in given)
        case "additionalProperties":
            known = rule.get("properties", {})
            stray = next(name for name in given if name not in known)
            return f"has no field called {str(stray)[:40]}" + (f" (it has {', '.join(known)})" if known else "")
        case "type":
            return "must be " + " or ".join(_TYPES[kind] for kind in ([wanted] if isinstance(wanted, str) else wanted))
        case "enum":
            return "must be one of " + ", ".join(str(option) for option in wanted if option is not None)
        case "pattern" if wanted == r"\S":
            return "must not be blank"
        case _ if keyword in _LIMITS:
            return _LIMITS[keyword].format(wanted)
    return f"needs {rule['x-expected']}" if "x-expected" in rule else "is not in the expected form"


@cache
def _document(file: str) -> Any:
    return json.decode((FOLDER / file).read_bytes())


def _write_out(node: Any, file: str) -> Any:
    if isinstance(node, list):
        return [_write_out(item, file) for item in node]
    if not isinstance(node, dict):
        return node
    own = {key: _write_out(value, file) for key, value in node.items() if key != "$ref"}
    if "$ref" not in node:
        return own
    path, _, pointer = node["$ref"].partition("#")
    target = posixpath.normpath(posixpath.join(posixpath.dirname(file), path)) if path else file
    return {**schema(f"{target}#{pointer}"), **own}
