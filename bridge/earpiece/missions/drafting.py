"""From one sentence to a mission file. The GM gets text to read and edit: nothing here touches a table."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec import json

from earpiece import schemas
from earpiece.banter.personas import ready_personas
from earpiece.llm import Message, Model
from earpiece.missions import files
from earpiece.missions.mending import MOST_HP, MOST_OF_A_KIND, mended
from earpiece.missions.mistakes import schema_reference
from earpiece.missions.outline import outline
from earpiece.missions.prompts import prompt
from earpiece.missions.reading import Reader
from earpiece.rules.game import AnyGame
from earpiece.rules.refusals import Malformed, Refusal
from earpiece.rules.state import Json

TRIES = 2
SECONDS = 900  # a small model on a laptop writes a few words a second
MOST_TOKENS = 4000

# Left to itself, a small model writes one scene, or never stops.
_LENGTHS = {"scenes": (3, 5), "spies": (1, 6), "enemies": (0, 2)}
_MOST = {"count": MOST_OF_A_KIND, "hp": MOST_HP}
_FENCED = re.compile(r"```\w*\n(.*?)(?:```|\Z)", re.DOTALL)
_T = TypeVar("_T")


class Unusable(Refusal):
    code = "unusable_draft"
    status = 424


class Draft(NamedTuple):
    text: str
    mission: Json
    repairs: list[str]


async def draft(model: Model, game: AnyGame, idea: str, own: Path) -> Draft:
    form = form_for(schemas.schema(schema_reference(game)))
    rules = prompt(game.name, own, personas=", ".join(ready_personas(own)))
    system = prompt("draft", own, rules=rules, schema=json.encode(form).decode())
    return await asked_twice(model, system, idea, form, lambda reply: file_from(reply, game, idea), own)


async def asked_twice(model: Model, system: str, idea: str, form: Json, usable: Callable[[str], _T], own: Path) -> _T:
    trouble, request = "", idea
    for _ in range(TRIES):
        messages: list[Message] = [{"role": "system", "content": system}, {"role": "user", "content": request}]
        reply = await model.complete(messages, max_tokens=MOST_TOKENS, seconds=SECONDS, json_schema=form)
        try:
            return await asyncio.to_thread(usable, reply)
        except Refusal as refusal:
            trouble = str(refusal)
        # Its failed reply is not sent back: a local model's context has no room for two missions.
        request = prompt("again", own, idea=idea, trouble=trouble)
    raise Unusable(f"The model wrote nothing usable in {TRIES} tries. Try again, or a larger model. ({trouble})")


def fields_in(reply: str, schema: Json) -> Json:
    text = _without_chat(reply)
    found = Reader(text).value(outline(text), schema)
    if not isinstance(found, dict):
        raise Malformed("The reply is not a mission.")
    return found


def file_from(reply: str, game: AnyGame, idea: str) -> Draft:
    found = fields_in(reply, schemas.schema(schema_reference(game)))
    found.pop("house_rules", None)  # those are the table's to choose
    mission, repairs = mended({"pitch": " ".join(idea.split())[:300], **found, "game": game.name}, game)
    file = files.read(files.written(mission).encode())
    return Draft(file.text, file.mission, repairs)


def form_for(schema: Json, name: str = "") -> Json:
    """The part of a schema that a model fills in, in the keywords that servers can hold it to."""
    form: Json = {word: schema[word] for word in ("type", "enum", "minimum", "maximum") if word in schema}
    if name in _MOST:
        form["maximum"] = _MOST[name]
    if "properties" in schema:
        fields = schema.get("x-draft", list(schema["properties"]))
        properties = {field: form_for(schema["properties"][field], field) for field in fields}
        form |= {"properties": properties, "required": fields, "additionalProperties": False}
    if "items" in schema:
        fewest, most = _LENGTHS.get(name, (0, 2))
        form |= {"type": "array", "items": form_for(schema["items"]), "minItems": fewest, "maxItems": most}
    return form


def _without_chat(reply: str) -> str:
    text = fenced[1] if (fenced := _FENCED.search(reply)) else reply
    start = re.search(r'\{\s*"', text)
    return text[start.start() : text.rfind("}") + 1 or None] if start else text
