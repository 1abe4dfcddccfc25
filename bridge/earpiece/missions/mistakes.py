"""What is wrong with a mission, and where."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from earpiece import schemas
from earpiece.rules.game import AnyGame
from earpiece.rules.mission.steps import MOST_IN_A_SCENE
from earpiece.rules.play import Play
from earpiece.rules.refusals import Malformed, Refusal
from earpiece.rules.state import Json

if TYPE_CHECKING:
    from jsonschema import ValidationError

Place = tuple[str | int, ...]  # the keys and indexes that lead to a value

_ONE_OF = {"scenes": "scene", "spies": "spy", "enemies": "enemy", "checks": "check", "clues": "clue"} | {
    "people": "person",
    "tells": "thing told",
    "hides": "thing hidden",
}


class Mistake(NamedTuple):
    place: Place
    message: str


def on_line(line: int, message: str) -> Malformed:
    return Malformed(f"Line {line}: {message}")


def schema_reference(game: AnyGame) -> str:
    return f"missions/{game.name}.json"


def mistakes_in(mission: Any, game: AnyGame) -> list[Mistake]:
    return list(_against_the_schema(mission, game)) or list(_against_the_rules(mission, game))


def misfits(mission: Any, game: AnyGame) -> Iterator["ValidationError"]:
    """With the schema. Finding them all is slow, so it is done only where there are any."""
    try:
        schemas.check(mission, schema_reference(game), "The mission")
    except Malformed:
        yield from schemas.validator(schema_reference(game)).iter_errors(mission)


def described(place: Place) -> str:
    """As a GM would point at it: "Scene 2, enemy 1, hp"."""
    parts: list[str] = []
    for step in place:
        if isinstance(step, int):
            parts[-1] = f"{_ONE_OF.get(parts[-1], parts[-1])} {step + 1}"
        else:
            parts.append(step[:40])
    return ", ".join(parts).capitalize() or "The mission"


def _against_the_schema(mission: Any, game: AnyGame) -> Iterator[Mistake]:
    for error in misfits(mission, game):
        place: Place = tuple(error.absolute_path)
        error.path.clear()  # `described` names it better
        message = schemas.explain(error, described(place))
        given: Any = error.instance
        rule: Any = error.schema
        if error.validator == "type":
            message += _cure(given, rule)
        if error.validator == "additionalProperties":
            place += (next(name for name in given if name not in rule["properties"]),)
        yield Mistake(place, message)


def _cure(given: Any, rule: Json) -> str:
    """For a value of the wrong shape."""
    if rule["type"] == "array" and isinstance(given, dict):
        return ' Start each item with "- ".'
    if rule["type"] == "object" and isinstance(given, str) and rule.get("required"):
        return " Write " + " and, below it, ".join(f'"{name}: ..."' for name in rule["required"]) + "."
    if rule["type"] == "string" and isinstance(given, list | dict):
        return " If it has a colon, or starts with a bracket or a dash, put it in quotes."
    return ""


def _against_the_rules(mission: Json, game: AnyGame) -> Iterator[Mistake]:
    """Each spy is tried on the real engine, so that nothing is refused once the players have arrived."""
    place: Place
    for number, spy in enumerate(mission.get("spies", ())):
        try:
            Play(game, game.state(), Random).command({"type": "add_spy", **spy})
        except Refusal as refusal:
            place = ("spies", number)
            yield Mistake(place, f"{described(place)}: {refusal}")
    for number, scene in enumerate(mission["scenes"]):
        if sum(enemy.get("count", 1) for enemy in scene.get("enemies", ())) > MOST_IN_A_SCENE:
            place = ("scenes", number, "enemies")
            yield Mistake(place, f"{described(place)} must come to at most {MOST_IN_A_SCENE}.")
