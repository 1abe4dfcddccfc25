"""Input is let through by one validator, and its mistakes are worded by another. The two must agree."""

from copy import deepcopy

import pytest

from earpiece import schemas
from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Malformed
from earpiece.tables.commands import command_schemas
from tests.sitting import new_spy

NOTES = {"$schema", "title", "description", "default", "examples"}
SAME_IN_DRAFT_4 = {"type", "enum", "required", "pattern", "uniqueItems", "minimum", "maximum"} | {
    bound + what for bound in ("min", "max") for what in ("Length", "Items", "Properties")
}
ODD_VALUES = [None, True, 0, -1, 2, 2.0, 2.5, 10**9, "", " ", "2", "x" * 1001, [], ["a", "a"], [2.0], {}, {"a": 1}]


def keywords(schema):
    for keyword, value in schema.items() if isinstance(schema, dict) else ():
        if keyword in ("properties", "$defs", "oneOf"):
            for part in value if keyword == "oneOf" else value.values():
                yield from keywords(part)
        elif keyword in ("items", "additionalProperties"):
            yield from keywords(value)
        elif not keyword.startswith("x-"):
            yield keyword


def spoilt(value):
    """With each of its parts in turn left out, or swapped for something odd."""
    yield from ODD_VALUES
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        for part in spoilt(value[key]):
            changed = deepcopy(value)
            changed[key] = part
            yield changed
        del changed[key]
        yield changed


def test_the_schemas_use_only_keywords_that_both_validators_know():
    files = [path.relative_to(schemas.FOLDER).as_posix() for path in schemas.FOLDER.rglob("*.json")]
    assert {keyword for file in files for keyword in keywords(schemas.schema(file))} - NOTES <= SAME_IN_DRAFT_4


@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_let_through_that_has_a_mistake(game):
    commands = {"add_spy": {**new_spy(game), "name": "Ann"}, "add_enemy": {"name": "Guard", "hp": 2, "count": 2}}
    verdicts = set()
    for kind, fields in commands.items():
        reference = command_schemas(game)[kind]
        for value in (fields, *spoilt(fields)):
            before, fits = deepcopy(value), schemas.validator(reference).is_valid(value)
            verdicts.add(fits)
            if fits:
                schemas.check(value, reference, "That")
            else:
                with pytest.raises(Malformed):
                    schemas.check(value, reference, "That")
            assert value == before
    assert verdicts == {True, False}


def test_a_whole_number_has_no_point():
    with pytest.raises(Malformed, match="HP must be a whole number"):
        schemas.check({"name": "Guard", "hp": 2.0}, command_schemas("mega-spies")["add_enemy"], "That")
