"""Mission files, drafts, and a table's mission with its danger."""

import asyncio
import base64
from collections.abc import AsyncIterator

from aiohttp import web

from earpiece.missions.danger import Danger
from earpiece.rules.games import GAMES
from earpiece.rules.mission import shown
from earpiece.rules.mission.progress import under_way
from earpiece.rules.refusals import Malformed, NotFound
from earpiece.rules.state import Json
from earpiece.web.routes.llm import model_of
from earpiece.web.routing import Call, route

_DANGER = web.AppKey("danger", Danger)


async def lifespan(app: web.Application) -> AsyncIterator[None]:
    app[_DANGER] = Danger()
    yield


@route("GET", "/api/missions")
async def list_starters(_: Call) -> Json:
    """The starter missions, without their secrets."""
    from earpiece.missions import files

    found = await asyncio.to_thread(files.starters)
    return {"missions": [_cover(name, file.mission) for name, file in found.items()]}


@route("GET", "/api/missions/{name}")
async def get_starter(call: Call) -> Json:
    """A starter's `text`, and the `mission` to send in an `open_mission` command."""
    from earpiece.missions import files

    return (await asyncio.to_thread(files.starter, call.request.match_info["name"]))._asdict()


@route("POST", "/api/mission-files", body="mission.json#/$defs/upload")
async def read_file(call: Call) -> Json:
    """Read a mission file: its `text` and its `mission`, or a refusal with the line of each mistake."""
    from earpiece.missions import files

    try:
        data = base64.b64decode(call.body["file"], validate=True)
    except ValueError:
        raise Malformed("file must be base64.") from None
    return (await asyncio.to_thread(files.read, data))._asdict()


@route("POST", "/api/mission-drafts", body="mission.json#/$defs/idea")
async def draft_mission(call: Call) -> Json:
    """Have the model draft a mission: the `text` of a valid file, and the `repairs` that it took. Nothing is kept."""
    from earpiece.missions.drafting import draft

    if call.body["game"] not in GAMES:
        raise Malformed(f"game must be {' or '.join(GAMES)}.")
    model, own = model_of(call.request.app), call.bridge.folder / "prompts"
    return (await draft(model, GAMES[call.body["game"]], call.body["idea"], own))._asdict()


@route("GET", "/api/tables/{table}/mission", who="players")
async def table_mission(call: Call) -> Json:
    """What the spies have been told. The GM also gets the whole `script`."""
    table = call.table
    progress = table.state.mission
    if progress is None:
        raise NotFound("This table has no mission.")
    secrets = shown.behind_the_screen(table.game.playbook, table.state, progress) if call.player is None else {}
    return {**shown.known(progress), **secrets}


@route("GET", "/api/tables/{table}/mission/danger", query={"scene": "Counted from 1. By default, the next."})
async def scene_danger(call: Call) -> Json:
    """How a scene would go for the team as it stands, played by bots."""
    table = call.table
    scene = call.number("scene", 0, most=999) or under_way(table.state).scene + 1
    return await call.request.app[_DANGER].of(table.game, table.state, scene)


def _cover(name: str, mission: Json) -> Json:
    return {
        "name": name,
        "title": mission["title"],
        "pitch": mission.get("pitch", ""),
        "game": mission["game"],
        "game_title": GAMES[mission["game"]].title,
        "spies": [spy["name"] for spy in mission.get("spies", ())],
        "scenes": len(mission["scenes"]),
    }
