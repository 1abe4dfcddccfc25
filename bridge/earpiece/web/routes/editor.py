"""What the editor asks about a mission that is still being written. Nothing here changes the shelf."""

import asyncio
import secrets
from base64 import b64encode
from typing import TYPE_CHECKING

from earpiece import schemas
from earpiece.banter.personas import narrator, persona_of, ready_personas
from earpiece.banter.voice_picker import voice_of
from earpiece.missions.danger import Trial
from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json
from earpiece.web.routing import Context, route

if TYPE_CHECKING:
    from earpiece.missions.rehearsal import Rehearsal

_REHEARSAL = "mission.json#/$defs/rehearsal"


@route("GET", "/api/mission-forms", who="gm")
async def mission_forms(context: Context) -> Json:
    """Each game's mission `schema` and ready `personas`, and whether there is a `model` to make suggestions."""
    own = context.bridge.folder / "prompts"
    games = {
        name: {
            "title": game.title,
            "schema": {key: part for key, part in _schema(name).items() if key != "$defs"},
            "personas": {key: persona.title for key, persona in ready_personas(own, name).items()},
            "bots": hasattr(game.playbook, "bot"),
        }
        for name, game in GAMES.items()
    }
    return {"games": games, "model": context.bridge.model.chosen}


@route("POST", "/api/mission-lab/danger", who="gm", body=_REHEARSAL)
async def danger(context: Context) -> Json:
    """How a scene would go for a rested team. Until the figure is `settled`, asking again sharpens it."""
    staged = await _rehearsal(context, context.body["mission"])
    team = [spy.name for spy in staged.state.active_spies().values()]
    return {**await context.bridge.danger.so_far(*staged), "team": team}


@route("POST", "/api/mission-lab/easier", who="gm", body=_REHEARSAL)
async def easier(context: Context) -> Json:
    """Changes that bots have found to cost the team less, each with the changed `scene` and its `danger`."""
    return await _proposals(context, harder=False)


@route("POST", "/api/mission-lab/harder", who="gm", body=_REHEARSAL)
async def harder(context: Context) -> Json:
    """Changes that bots have found to cost the team more, each with the changed `scene` and its `danger`."""
    return await _proposals(context, harder=True)


@route("POST", "/api/mission-lab/tables", who="gm", body=_REHEARSAL, status=201)
async def try_scene(context: Context) -> Json:
    """A scratch table at that scene. It is not listed, and is deleted like any other."""
    game, state, scene = await _rehearsal(context, context.body["mission"])
    table = context.bridge.lobby.scratch(game.name, "A trial: nothing is kept", state)
    table.run(secrets.token_hex(8), {"type": "enter_scene", "scene": scene})
    return {"id": table.id}


@route("POST", "/api/mission-voices", who="gm", body="mission.json#/$defs/sample")
async def hear(context: Context) -> Json:
    """A line's `text` and `speech`, and the `audio` of one of its clips. With no clips, the browser speaks it."""
    from earpiece.missions.files import game_of

    body, speech, game = context.body, context.bridge.speech, game_of(context.body).name
    persona = narrator(game)
    if (who := body.get("speaker")) is not None:
        own = context.bridge.folder / "prompts"
        persona = persona_of(who.get("persona", ""), name=who.get("name", ""), own=own, game=game)
    voice = voice_of(persona, None if who is None else 0)
    text = " ".join(body.get("text", "").split()) or next(iter(persona.examples), "So. You have come at last.")
    pieces = speech.engine.pieces(text) if speech.engine else []
    asked = pieces[body.get("clip", 0) :]
    clip = await speech.clip(voice, asked[0]) if asked else None
    said = {"voice": voice, "clips": len(pieces), "playback": voice.playback}
    return {"text": text, "speech": said, "audio": clip and b64encode(clip).decode()}


@route("POST", "/api/mission-suggestions", who="gm", body="mission.json#/$defs/wish")
async def suggest(context: Context) -> Json:
    """Have the model draft or rewrite one scene or one person. Nothing is kept."""
    from earpiece.missions.suggesting import suggestion

    body, bridge = context.body, context.bridge
    asked = body["mission"], body["scene"], body.get("person"), body.get("wish", "")
    return {"suggestion": await suggestion(bridge.model, *asked, bridge.folder / "prompts")}


def _schema(game: str) -> Json:
    return schemas.schema(f"missions/{game}.json")


async def _rehearsal(context: Context, mission: Json) -> "Rehearsal":
    from earpiece.missions.rehearsal import rehearsal

    party = context.bridge.lobby.table(context.body["party"]) if "party" in context.body else None
    if party and party.game.name != mission.get("game"):
        raise Malformed(f"That table plays another game: {party.game.title}.")
    return await asyncio.to_thread(rehearsal, mission, context.body["scene"], party.state if party else None)


async def _proposals(context: Context, *, harder: bool) -> Json:
    from earpiece.missions.balancing import proposals
    from earpiece.missions.rehearsal import scene_in

    mission, number = context.body["mission"], context.body["scene"]
    scene = scene_in(mission, number)

    async def attempt(changed: Json, runs: int) -> Trial:
        staged = await _rehearsal(context, mission | {"scenes": [*mission["scenes"][: number - 1], changed]})
        return await context.bridge.danger.tried(*staged, runs)

    schema = _schema(mission["game"]).get("properties", {}).get("scenes", {}).get("items", {})
    return {"proposals": await proposals(scene, schema, attempt, harder=harder)}
