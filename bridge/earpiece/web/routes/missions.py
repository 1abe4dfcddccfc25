"""The shelf of missions, drafts, and a table's mission with its danger. The slow imports wait until needed."""

import asyncio
import base64
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from earpiece.missions.played import missions_played
from earpiece.rules.mission import shown
from earpiece.rules.mission.progress import under_way
from earpiece.rules.refusals import Malformed, NotFound, TooLarge
from earpiece.rules.state import Json
from earpiece.web.routing import Context, route

if TYPE_CHECKING:
    from earpiece.missions.files import Manuscript
    from earpiece.missions.shelf import Shelf


@route("GET", "/api/missions", who="gm")
async def list_missions(context: Context) -> Json:
    """The starters, then the GM's own, without their secrets. While some are `unread`, asking again reads more."""
    from earpiece.missions import files
    from earpiece.missions.covers import cover_of

    shelf, found = _shelf(context.bridge.folder), await asyncio.to_thread(files.starters)
    starters = [structs.replace(cover_of(name, file.mission), starter=True) for name, file in found.items()]
    return {"missions": [*starters, *await asyncio.to_thread(shelf.covers)], "folder": str(shelf.folder)}


@route("POST", "/api/missions", who="gm", body="mission.json#/$defs/shelving", status=201)
async def add_mission(context: Context) -> Struct:
    """Put a mission on the shelf, finished or not. The reply, with its `name`, comes once it is on disk."""
    shelf = _shelf(context.bridge.folder)
    return await asyncio.to_thread(lambda: shelf.add(*_written(context.body)))


@route("GET", "/api/missions/{name}", who="gm")
async def get_mission(context: Context) -> Struct:
    """Its `text`, `version`, `mistakes` and `notices`, and the `mission` to send in an `open_mission` command."""
    return await asyncio.to_thread(_shelf(context.bridge.folder).open, context.request.match_info["name"])


@route("PUT", "/api/missions/{name}", who="gm", body="mission.json#/$defs/saving")
async def save_mission(context: Context) -> Struct:
    """Change a mission. If its file is no longer that `version`, the refusal is `changed_elsewhere`."""
    shelf, name, body = _shelf(context.bridge.folder), context.request.match_info["name"], context.body
    overrule = body.get("overrule", False)
    return await asyncio.to_thread(lambda: shelf.save(name, body["version"], *_written(body), overrule=overrule))


@route("DELETE", "/api/missions/{name}", who="gm")
async def delete_mission(context: Context) -> Json:
    """Move a mission to the deleted folder. The `ticket` brings it back."""
    return {"ticket": await asyncio.to_thread(_shelf(context.bridge.folder).delete, context.request.match_info["name"])}


@route("POST", "/api/deleted-missions/{ticket}/restore", who="gm")
async def restore_mission(context: Context) -> Json:
    """Put a deleted mission back on the shelf."""
    ticket = context.request.match_info["ticket"]
    return {"name": await asyncio.to_thread(_shelf(context.bridge.folder).restore, ticket)}


@route("POST", "/api/mission-files", who="gm", body="mission.json#/$defs/upload")
async def read_file(context: Context) -> Json:
    """Read a mission file: its `text`, `mission` and `notices`, or a refusal with the line of each mistake."""
    from earpiece.missions import files

    return (await asyncio.to_thread(files.read, _upload(context.body)))._asdict()


@route("POST", "/api/mission-drafts", who="gm", body="mission.json#/$defs/idea")
async def draft_mission(context: Context) -> Json:
    """Have the model draft a mission: the `text` of a valid file, and the `repairs` that it took. Nothing is kept."""
    from earpiece.missions.drafting import draft
    from earpiece.missions.files import game_of

    model, own = context.bridge.model, context.bridge.folder / "prompts"
    return (await draft(model, game_of(context.body), context.body["idea"], own))._asdict()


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


@route("GET", "/api/tables/{table}/played-missions", who="gm")
async def played_missions(context: Context) -> Json:
    """Every mission that this table has opened, the newest first, to put on the shelf."""
    return {"missions": await missions_played(context.table)}


@cache
def _shelf(data: Path) -> "Shelf":
    from earpiece.missions.shelf import Shelf

    return Shelf(data / "missions")


def _upload(body: Json) -> bytes:
    try:
        return base64.b64decode(body["file"], validate=True)
    except ValueError:
        raise Malformed("file must be base64.") from None


def _written(body: Json) -> tuple[str, "Manuscript"]:
    """The text to keep, and how it reads. Any text is kept, mistakes and all."""
    from earpiece.missions import files
    from earpiece.missions.rewriting import rewritten

    if "mission" in body:
        return rewritten(body.get("text", ""), body["mission"])
    if not {"file", "text"} & body.keys():
        raise Malformed("Mission or text must be given.")
    data = _upload(body) if "file" in body else body["text"].encode()
    found = files.examine(data)
    if found.text is None:
        raise (TooLarge if len(data) > files.MOST_BYTES else Malformed)(str(found.mistakes[0]))
    return body.get("text", found.text), found
