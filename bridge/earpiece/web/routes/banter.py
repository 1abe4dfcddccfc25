"""Lines, talking back, and the GM's say over both."""

import asyncio
from collections.abc import AsyncIterator

from aiohttp import web
from msgspec import structs

from earpiece.banter.booth import Booth
from earpiece.banter.booths import Booths
from earpiece.banter.personas import ready_personas
from earpiece.banter.transcript import lines_of
from earpiece.rules.state import Json, Player
from earpiece.tables.table import Table
from earpiece.web.bridge import BRIDGE
from earpiece.web.routes.llm import model_of
from earpiece.web.routes.speech import speech_of
from earpiece.web.routing import Call, route

BOOTHS = web.AppKey("booths", Booths)
_RECENT = 100  # lines in a stream's first message


async def lifespan(app: web.Application) -> AsyncIterator[None]:
    bridge = app[BRIDGE]
    booths = app[BOOTHS] = Booths(bridge.hall, model_of(app), speech_of(app), bridge.folder)

    def greet(table: Table, player: Player) -> Json:
        hello = {"lines": lines_of(table, _RECENT)}
        if player is None:
            booths[table].stage.forget_cued()
            hello["held"] = booths[table].shown_held()
        return hello

    bridge.greeters.append(greet)
    loop = asyncio.get_running_loop()
    warming = loop.call_later(0.02, loop.run_in_executor, None, booths.writer.warm_up)  # once the bridge is ready
    yield
    warming.cancel()
    booths.close()


@route(
    "GET",
    "/api/tables/{table}/lines",
    who="players",
    reply="banter.json#/$defs/lines",
    query={"limit": "How many of the newest: 5000, at most 20000."},
)
async def lines(call: Call) -> Json:
    """What has been said, oldest first."""
    return {"lines": lines_of(call.table, call.number("limit", 5000, most=20_000))}


@route("POST", "/api/tables/{table}/lines", body="banter.json#/$defs/typed", reply="banter.json#/$defs/line")
async def type_line(call: Call) -> Json:
    """Have an enemy, or the narrator, say the GM's own words."""
    return _booth(call).type_line(**call.body).shown()


@route("POST", "/api/tables/{table}/read-aloud", body="banter.json#/$defs/reading", reply="banter.json#/$defs/lines")
async def read_aloud(call: Call) -> Json:
    """Have the narrator read a longer text, as a run of lines."""
    return {"lines": [line.shown() for line in _booth(call).read_aloud(call.body["text"])]}


@route("POST", "/api/tables/{table}/retort", who="players", body="banter.json#/$defs/retort")
async def retort(call: Call) -> Json:
    """Talk back to an enemy. `line` is its answer, or null while that waits for the GM's approval."""
    booth = _booth(call)
    line = await booth.retort(call.player, **call.body)
    return {"line": line.shown() if line in booth.stage.recent else None}


@route(
    "POST",
    "/api/tables/{table}/lines/{line}/approve",
    body="banter.json#/$defs/approval",
    reply="banter.json#/$defs/line",
)
async def approve_line(call: Call) -> Json:
    """Let a held line be said, as it is or edited."""
    return _booth(call).approve(call.request.match_info["line"], **call.body).shown()


@route("POST", "/api/tables/{table}/lines/{line}/skip")
async def skip_line(call: Call) -> Json:
    """Drop a held line, or cut short one that is being spoken."""
    _booth(call).skip(call.request.match_info["line"])
    return {}


@route("POST", "/api/tables/{table}/lines/{line}/another", reply="banter.json#/$defs/line")
async def another_line(call: Call) -> Json:
    """A different line in place of a held or recent one."""
    return (await _booth(call).another(call.request.match_info["line"])).shown()


@route("POST", "/api/tables/{table}/hush", who="players")
async def hush(call: Call) -> Json:
    """Stop all speech now, for everyone."""
    _booth(call).hush()
    return {}


@route("POST", "/api/tables/{table}/loudspeaker", who="players", body="banter.json#/$defs/loudspeaker")
async def loudspeaker(call: Call) -> Json:
    """Tell the caller's other windows which of them speaks, so that there is one voice."""
    message = {"type": "loudspeaker", **call.body}
    call.table.audience.tell_each(lambda player: message if player == call.player else None)
    return {}


@route("GET", "/api/tables/{table}/banter")
async def banter(call: Call) -> Json:
    """This table's banter settings, the lines that wait for approval, and the ready personas."""
    own = call.request.app[BOOTHS].writer.library.own
    personas = [
        {"title": persona.title, "description": persona.description} for persona in ready_personas(own).values()
    ]
    booth = _booth(call)
    return {"settings": structs.asdict(booth.settings), "held": booth.shown_held(), "personas": personas}


@route("PATCH", "/api/tables/{table}/banter", body="banter.json#/$defs/settings")
async def change_banter(call: Call) -> Json:
    """Change this table's banter settings."""
    booth = _booth(call)
    booth.change(call.body)
    return {"settings": structs.asdict(booth.settings)}


@route("POST", "/api/banter/reread")
async def reread(call: Call) -> Json:
    """Read the GM's own lines, personas and prompts again, and list the mistakes in them."""
    writer = call.request.app[BOOTHS].writer
    return {"folder": str(writer.library.own), "problems": await writer.reread()}


def _booth(call: Call) -> Booth:
    return call.request.app[BOOTHS][call.table]
