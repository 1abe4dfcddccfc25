"""Mission files, drafts, and a table's mission with its danger."""

import asyncio
import base64

from earpiece.rules.games import GAMES
from earpiece.rules.mission import shown
from earpiece.rules.mission.progress import under_way
from earpiece.rules.refusals import Malformed, NotFound
from earpiece.rules.state import Json
from earpiece.web.routing import Context, route


@route("GET", "/api/missions", who="gm")
async def list_starters(_: Context) -> Json:
    """The starter missions, without their secrets."""
    from earpiece.missions import files

    found = await asyncio.to_thread(files.starters)
    return {"missions": [_cover(name, file.mission) for name, file in found.items()]}


@route("GET", "/api/missions/{name}", who="gm")
async def get_starter(context: Context) -> Json:
    """A starter's `text`, and the `mission` to send in an `open_mission` command."""
    from earpiece.missions import files

    return (await asyncio.to_thread(files.starter, context.request.match_info["name"]))._asdict()


@route("POST", "/api/mission-files", who="gm", body="mission.json#/$defs/upload")
async def read_file(context: Context) -> Json:
    """Read a mission file: its `text` and its `mission`, or a refusal with the line of each mistake."""
    from earpiece.missions import files

    try:
        data = base64.b64decode(context.body["file"], validate=True)
    except ValueError:
        raise Malformed("file must be base64.") from None
    return (await asyncio.to_thread(files.read, data))._asdict()


@route("POST", "/api/mission-drafts", who="gm", body="mission.json#/$defs/idea")
async def draft_mission(context: Context) -> Json:
    """Have the model draft a mission: the `text` of a valid file, and the `repairs` that it took. Nothing is kept."""
    from earpiece.missions.drafting import draft

    if context.body["game"] not in GAMES:
        raise Malformed(f"game must be {' or '.join(GAMES)}.")
    model, own = context.bridge.model, context.bridge.folder / "prompts"
    return (await draft(model, GAMES[context.body["game"]], context.body["idea"], own))._asdict()


@route("GET", "/api/tables/{table}/mission", who="players")
async def table_mission(context: Context) -> Json:
    """What the spies have been told. The GM also gets the whole `script`."""
    table = context.table
    progress = table.state.mission
    if progress is None:
        raise NotFound("This table has no mission.")
    secrets = shown.behind_the_screen(table.game.playbook, table.state, progress) if context.by_gm else {}
    return {**shown.known(progress), **secrets}


@route("GET", "/api/tables/{table}/mission/danger", who="gm", query={"scene": "Counted from 1. By default, the next."})
async def scene_danger(context: Context) -> Json:
    """How a scene would go for the team as it stands, played by bots."""
    table = context.table
    scene = context.number("scene", 0, most=999) or under_way(table.state).scene + 1
    return await context.bridge.danger.of(table.game, table.state, scene)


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
