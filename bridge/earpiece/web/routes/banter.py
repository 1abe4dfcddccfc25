"""Lines, talking back, and the GM's say over both."""

from contextlib import suppress

from msgspec import structs

from earpiece.banter.personas import ready_personas
from earpiece.banter.table_banter import TableBanter
from earpiece.banter.transcript import lines_of
from earpiece.rules.refusals import Refusal
from earpiece.rules.state import Json
from earpiece.tables.commands import check_command
from earpiece.web.routing import Context, route


@route(
    "GET",
    "/api/tables/{table}/lines",
    who="players",
    reply="banter.json#/$defs/lines",
    query={"limit": "How many of the newest: 5000, at most 20000, or 1000 for a seat."},
)
async def lines(context: Context) -> Json:
    """What has been said, oldest first."""
    limit = context.number("limit", 5000, most=20_000)
    return {"lines": lines_of(context.table, context.at_most(limit, 1000))}


@route("POST", "/api/tables/{table}/lines", who="gm", body="banter.json#/$defs/typed", reply="banter.json#/$defs/line")
async def type_line(context: Context) -> Json:
    """Have an enemy, or the narrator, say the GM's own words."""
    return _banter(context).type_line(**context.body).shown()


@route(
    "POST",
    "/api/tables/{table}/read-aloud",
    who="gm",
    body="banter.json#/$defs/reading",
    reply="banter.json#/$defs/lines",
)
async def read_aloud(context: Context) -> Json:
    """Have the narrator read a longer text, as a run of lines."""
    return {"lines": [line.shown() for line in _banter(context).read_aloud(context.body["text"])]}


@route("POST", "/api/tables/{table}/typing", who="players", body="banter.json#/$defs/typing")
async def typing(context: Context) -> Json:
    """Have lines written for a `command` or a `retort` whose words are still being typed. Nothing is played."""
    table, command = context.table, context.body.get("command")
    with suppress(Refusal):  # a half-filled form is no fault
        if command:
            check_command(table.game, table.state, command)
            await _banter(context).expect(command, context.player)
        else:
            _banter(context).expect_retort(context.player, **context.body["retort"])
    return {}


@route("POST", "/api/tables/{table}/retort", who="players", body="banter.json#/$defs/retort")
async def retort(context: Context) -> Json:
    """Talk back to an enemy. `line` is its answer, or null while that waits for the GM's approval."""
    banter = _banter(context)
    line = await banter.retort(context.player, **context.body)
    return {"line": line.shown() if line in banter.delivery.recent else None}


@route(
    "POST",
    "/api/tables/{table}/lines/{line}/approve",
    who="gm",
    body="banter.json#/$defs/approval",
    reply="banter.json#/$defs/line",
)
async def approve_line(context: Context) -> Json:
    """Let a held line be said, as it is or edited."""
    return _banter(context).approve(context.request.match_info["line"], **context.body).shown()


@route("POST", "/api/tables/{table}/lines/{line}/skip", who="gm")
async def skip_line(context: Context) -> Json:
    """Drop a held line, or cut short one that is being spoken."""
    _banter(context).skip(context.request.match_info["line"])
    return {}


@route("POST", "/api/tables/{table}/lines/{line}/another", who="gm", reply="banter.json#/$defs/line")
async def another_line(context: Context) -> Json:
    """A different line in place of a held or recent one."""
    return (await _banter(context).another(context.request.match_info["line"])).shown()


@route("POST", "/api/tables/{table}/hush", who="players")
async def hush(context: Context) -> Json:
    """Stop all speech now, for everyone."""
    _banter(context).hush()
    return {}


@route("POST", "/api/tables/{table}/loudspeaker", who="players", body="banter.json#/$defs/loudspeaker")
async def loudspeaker(context: Context) -> Json:
    """Tell the caller's other windows which of them speaks, so that there is one voice."""
    message = {"type": "loudspeaker", **context.body}
    context.table.audience.tell_each(lambda player: message if player == context.player else None)
    return {}


@route("GET", "/api/tables/{table}/banter", who="gm")
async def banter(context: Context) -> Json:
    """This table's banter settings, the lines that wait for approval, and the ready personas."""
    ready = ready_personas(context.bridge.banter.writer.library.own, context.table.game.name)
    personas = [{"title": persona.title, "description": persona.description} for persona in ready.values()]
    banter = _banter(context)
    return {"settings": structs.asdict(banter.settings), "held": banter.held.shown(), "personas": personas}


@route("PATCH", "/api/tables/{table}/banter", who="gm", body="banter.json#/$defs/settings")
async def change_banter(context: Context) -> Json:
    """Change this table's banter settings."""
    banter = _banter(context)
    banter.change(context.body)
    return {"settings": structs.asdict(banter.settings)}


@route("POST", "/api/banter/reread", who="gm")
async def reread(context: Context) -> Json:
    """Read the GM's own lines, personas and prompts again, and list the mistakes in them."""
    writer = context.bridge.banter.writer
    return {"folder": str(writer.library.own), "problems": await writer.reread()}


def _banter(context: Context) -> TableBanter:
    return context.bridge.banter[context.table]
