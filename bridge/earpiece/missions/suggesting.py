"""A model's draft of one scene or one person. It is only shown: the GM takes it or leaves it."""

from pathlib import Path
from typing import Any

from msgspec import json

from earpiece import schemas
from earpiece.banter.personas import ready_personas
from earpiece.llm import Model
from earpiece.missions import files
from earpiece.missions.drafting import asked_twice, fields_in, form_for
from earpiece.missions.mending import mended
from earpiece.missions.mistakes import schema_reference
from earpiece.missions.prompts import prompt
from earpiece.missions.rehearsal import scene_in
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json

_TOLD = 600  # letters of each text, since a local model has little room


async def suggestion(model: Model, mission: Json, number: int, person: int | None, wish: str, own: Path) -> Json:
    """The fields to change. Enemies who are already there are left alone, since the GM has weighed them."""
    scene, game = scene_in(mission, number), files.game_of(mission)
    schema = schemas.schema(schema_reference(game)).get("properties", {}).get("scenes", {}).get("items", {})
    part = scene
    if person:
        if "people" not in schema.get("properties", {}):
            raise Malformed(f"A scene of {game.title} has no people.")
        schema, part = schema["properties"]["people"]["items"], next(iter(scene.get("people", [])[person - 1 :]), {})
    wanted = schema.get("x-draft", schema.get("properties", {}))
    form = form_for(schema | {"x-draft": [name for name in wanted if name != "enemies" or not part.get(name)]})

    def usable(reply: str) -> Json:
        found = {name: value for name, value in fields_in(reply, schema).items() if name in form["properties"]}
        lone = {"title": "?", "people": [found]} if person else found
        [kept] = mended({"title": "?", "game": game.name, "briefing": "?", "scenes": [lone]}, game)[0]["scenes"]
        if not (fields := next(iter(kept.get("people", ())), None) if person else kept):
            raise Malformed("The person needs a name.")
        return dict(fields)

    rules = prompt(game.name, own, personas=", ".join(ready_personas(own)))
    system = prompt("person" if person else "scene", own, rules=rules, schema=json.encode(form).decode())
    story: Json = {
        **{name: mission[name] for name in ("title", "briefing", "notes") if name in mission},
        "scenes": [each.get("title", "") for each in mission["scenes"]],
        "the scene before": mission["scenes"][number - 2].get("read_aloud", "") if number > 1 else "",
        f"this scene, number {number}": scene,
        "this person": part if person else None,
    }
    request = prompt("suggest", own, story=json.encode(_brief(story)).decode(), wish=wish.strip() or "Make it vivid.")
    return await asked_twice(model, system, request, form, usable, own)


def _brief(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _brief(field) for name, field in value.items() if field}
    if isinstance(value, list):
        return list(map(_brief, value))
    return value[:_TOLD] if isinstance(value, str) else value
