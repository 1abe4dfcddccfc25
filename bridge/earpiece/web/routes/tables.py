"""Making tables and playing at them."""

from earpiece.rules.games import GAMES
from earpiece.rules.state import Json
from earpiece.rules.views import events_for
from earpiece.tables import amendments
from earpiece.tables.commands import joining, secret_fields, sheets
from earpiece.web.routing import Call, route


@route("GET", "/api/games", who="players")
async def games(_: Call) -> Json:
    """The games, each with the fields that the GM can set."""
    return {
        "games": {
            name: {
                "title": game.title,
                "blurb": game.blurb,
                "sheets": sheets(game),
                "secrets": secret_fields(game),
                "joining": joining(game),
            }
            for name, game in GAMES.items()
        }
    }


@route("GET", "/api/tables")
async def list_tables(call: Call) -> Json:
    """Every table, the one played last first."""
    return {"tables": call.bridge.hall.listing()}


@route("POST", "/api/tables", body="requests.json#/$defs/new_table", status=201)
async def create_table(call: Call) -> Json:
    """A new, empty table."""
    return {"id": call.bridge.hall.create(**call.body).id}


@route("GET", "/api/tables/{table}", who="players", reply="views.json#/$defs/view")
async def view(call: Call) -> Json:
    """The table as the GM, or a player, sees it."""
    return call.table.view(call.player)


@route("PATCH", "/api/tables/{table}", body="requests.json#/$defs/rename")
async def rename_table(call: Call) -> Json:
    """Rename a table."""
    call.table.rename(call.body["name"].strip())
    return {"name": call.table.label.name}


@route("DELETE", "/api/tables/{table}")
async def delete_table(call: Call) -> Json:
    """Delete a table and its whole log, for good."""
    call.bridge.hall.delete(call.table)
    return {}


@route(
    "POST",
    "/api/tables/{table}/commands",
    who="players",
    body="requests.json#/$defs/command",
    reply="views.json#/$defs/result",
)
async def run_command(call: Call) -> Json:
    """Play a command. The reply comes once it is on disk."""
    table = call.table
    entry = table.run(call.body.pop("id"), call.body, call.player)
    return {"seq": entry.seq, "events": events_for(entry.events, call.player), "view": table.view(call.player)}


@route(
    "GET",
    "/api/tables/{table}/log",
    who="players",
    query={"before": "Only entries before this seq.", "limit": "How many of the newest: 100, at most 1000."},
)
async def timeline(call: Call) -> Json:
    """Who did what, oldest first."""
    limit, before = call.number("limit", 100, most=1000), call.number("before", call.table.log.seq + 1)
    return {"entries": call.table.timeline(call.player, limit, before)}


@route("GET", "/api/tables/{table}/corrections/{action}")
async def corrections(call: Call) -> Json:
    """The ways to change an action's result, as `amend` actions."""
    table = call.table
    return {"actions": amendments.corrections(table.game, table.log, call.request.match_info["action"])}
