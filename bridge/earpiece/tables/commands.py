"""The shape of commands: which schema each must fit, and the forms that the GM panel builds from them."""

from functools import cache

from earpiece import schemas
from earpiece.rules.actions import Input, InputKind
from earpiece.rules.game import AnyGame
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import TABLE, AnyState, Command, Json, secrets_of


@cache
def command_schemas(game: str) -> dict[str, str]:
    """The schema reference of each of a game's commands, by type."""
    files = [*sorted(f"commands/{path.name}" for path in (schemas.FOLDER / "commands").iterdir()), f"games/{game}.json"]
    return {name: reference for file in files for name, reference in schemas.definitions(file).items()}


def check_command(game: AnyGame, state: AnyState, command: Command) -> None:
    fields = dict(command)
    kind = fields.pop("type")
    reference = command_schemas(game.name).get(kind)
    if reference is None:
        raise Malformed(f"{game.title} has no command called {kind}.")
    if "question" in fields and game.is_answer(command):
        schemas.check(fields.pop("question"), "types.json#/$defs/text", "The question")
    schemas.check(fields, reference, "That")
    if sheet := _sheet_changed(state, command):
        schemas.check(fields["set"], _sheet_reference(game, sheet), "That")
    if kind == "open_mission":
        schemas.check(fields["mission"], f"missions/{game.name}.json", "The mission")
    if kind == "add_scene":
        schemas.check(fields["scene"], f"missions/{game.name}.json#/$defs/scene", "The scene")
    if kind == "announce":
        for enemy in fields.get("enemies", ()):
            schemas.check(enemy, f"missions/{game.name}.json#/$defs/enemy", "An enemy")
    if kind == "dossier" and not fields["set"].keys() <= set(secrets_of(game.enemy)):
        raise Malformed(f"A dossier holds only {', '.join(secrets_of(game.enemy))}.")


def sheets(game: AnyGame, *, echoes: bool = True) -> dict[str, list[Input]]:
    """What the GM can set on a spy, an enemy, the table and the house rules, as inputs of a form.

    An echo is a field that only repeats one of the table's.
    """
    return {
        sheet: [
            _input(name, field)
            for name, field in _fields(game, sheet).items()
            if "title" in field and (echoes or "x-echo" not in field)
        ]
        for sheet in ("spy", "enemy", "table", "house_rules")
    }


@cache
def titled(game: AnyGame) -> dict[str, Input]:
    """Every field of the sheets, by name."""
    return {field.name: field for fields in sheets(game).values() for field in fields}


def joining(game: AnyGame) -> dict[str, Json]:
    """The fields with which a spy or an enemy joins a table, and which of them are required."""
    found = {side: schemas.schema(command_schemas(game.name)[f"add_{side}"]) for side in ("spy", "enemy")}
    return {side: {"fields": list(add["properties"]), "required": add["required"]} for side, add in found.items()}


def _sheet_changed(state: AnyState, command: Command) -> str | None:
    match command:
        case {"type": "house_rules"}:
            return "house_rules"
        case {"type": "dossier"}:
            return "enemy"
        case {"type": "override", "target": target}:
            found = {"table": target == TABLE, "spy": target in state.spies, "enemy": target in state.enemies}
            return next(filter(found.get, found), None)
    return None


def _sheet_reference(game: AnyGame, sheet: str) -> str:
    return f"sheets/{game.name}.json#/$defs/{sheet}"


def _fields(game: AnyGame, sheet: str) -> dict[str, Json]:
    fields: dict[str, Json] = schemas.schema(_sheet_reference(game, sheet))["properties"]
    return fields


def _input(name: str, field: Json) -> Input:
    types = field.get("type", [])
    listed = field.get("enum") or field.get("items", {}).get("enum", ())
    kind: InputKind
    if "array" in types:
        kind = "choices" if listed else "words"
    elif listed:
        kind = "choice"
    else:
        kind = "flag" if "boolean" in types else "number" if "integer" in types else "text"
    return Input(
        name,
        kind,
        field["title"],
        options=[option for option in listed if option is not None],
        labels=field.get("x-labels", ()),
        min=field.get("minimum"),
        max=field.get("maximum", field.get("maxLength")),
        nullable="null" in types or None in listed,
    )
