"""The OpenAPI description, built from the routes and schemas/."""

import re
from collections.abc import Iterable

from earpiece import __version__
from earpiece.rules.games import GAMES
from earpiece.rules.state import Json
from earpiece.schemas import schema
from earpiece.tables.commands import command_schemas
from earpiece.web.routing import Route

_ENVELOPE = "requests.json#/$defs/command"
_TAGS = {"gm": "GM only", "invited": "Guests only", "guests": "Guests only"}


def describe(routes: Iterable[Route]) -> Json:
    paths: dict[str, Json] = {}
    for each in routes:
        paths.setdefault(each.path, {})[each.method.lower()] = _operation(each)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Earpiece", "version": __version__, "license": {"name": "MIT", "identifier": "MIT"}},
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
        "security": [{"token": []}],
        "paths": paths,
    }


def _operation(of: Route) -> Json:
    query = {**of.query, "as": "The player for whom this is asked."} if of.who == "players" else of.query
    text = {"type": "string"}
    operation: Json = {
        "operationId": f"{of.handler.__module__.rpartition('.')[2]}.{of.handler.__name__}",
        "summary": " ".join((of.handler.__doc__ or "").split()),
        "tags": [_TAGS.get(of.who, "Players too")],
        "parameters": [
            *(
                {"name": name, "in": "path", "required": True, "schema": text}
                for name in re.findall("{(.+?)}", of.path)
            ),
            *({"name": name, "in": "query", "description": about, "schema": text} for name, about in query.items()),
        ],
        "responses": {
            str(of.status): {"description": "Done.", **_json(schema(of.reply) if of.reply else {"type": "object"})},
            "default": {"description": "Refused; nothing changed.", **_json(schema("views.json#/$defs/refusal"))},
        },
    }
    if of.body:
        operation["requestBody"] = {"required": True, **_json(_commands() if of.body == _ENVELOPE else schema(of.body))}
    return {**operation, "security": []} if of.who == "anyone" else operation


def _commands() -> Json:
    envelope = schema(_ENVELOPE)
    kinds = {reference: kind for game in GAMES for kind, reference in command_schemas(game).items()}
    return {
        "anyOf": [
            {
                **schema(reference),
                "title": f"{kind} ({reference.partition('.json')[0]})",
                "required": [*envelope["required"], *schema(reference).get("required", [])],
                "properties": {**envelope["properties"], "type": {"const": kind}}
                | schema(reference).get("properties", {}),
            }
            for reference, kind in kinds.items()
        ]
    }


def _json(shape: Json) -> Json:
    return {"content": {"application/json": {"schema": shape}}}
