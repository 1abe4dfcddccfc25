"""Making tables and playing at them."""

from earpiece.rulebooks import chapters
from earpiece.rules.games import GAMES
from earpiece.rules.pictures import image_of
from earpiece.rules.state import Json, secrets_of
from earpiece.rules.view import View
from earpiece.rules.views import events_for
from earpiece.tables.commands import joining, sheets
from earpiece.tables.corrections import forms
from earpiece.tables.previews import Preview, preview
from earpiece.web.routing import Context, route
from earpiece.web.throttle import Throttle

_PICTURES = Throttle(5, 1 / 60, "A player may send a new picture once a minute.")


@route("GET", "/api/games", who="players")
async def games(_: Context) -> Json:
    """The games, each with the fields that the GM can set."""
    return {
        "games": {
            name: {
                "title": game.title,
                "blurb": game.blurb,
                "sheets": sheets(game),
                "secrets": secrets_of(game.enemy),
                "joining": joining(game),
            }
            for name, game in GAMES.items()
        }
    }


@route("GET", "/api/tables/{table}/rules", who="players")
async def rules(context: Context) -> Json:
    """The rules of the table's game, as `chapters` with a `title` and `html`."""
    return {"chapters": [chapter._asdict() for chapter in chapters(context.table.game.name)]}


@route("GET", "/api/tables", who="gm")
async def list_tables(context: Context) -> Json:
    """Every table, the one played last first."""
    return {"tables": context.bridge.lobby.listing()}


@route("POST", "/api/tables", who="gm", body="requests.json#/$defs/new_table", status=201)
async def create_table(context: Context) -> Json:
    """A new, empty table."""
    return {"id": context.bridge.lobby.create(**context.body).id}


@route("GET", "/api/tables/{table}", who="players", reply="views.json#/$defs/view")
async def view(context: Context) -> View:
    """The table as the GM, or a player, sees it."""
    return context.table.view(context.player)


@route("PATCH", "/api/tables/{table}", who="gm", body="requests.json#/$defs/rename")
async def rename_table(context: Context) -> Json:
    """Rename a table."""
    context.table.rename(context.body["name"].strip())
    return {"name": context.table.label.name}


@route("DELETE", "/api/tables/{table}", who="gm")
async def delete_table(context: Context) -> Json:
    """Delete a table and its whole log, for good."""
    context.bridge.lobby.delete(context.table)
    return {}


@route(
    "POST",
    "/api/tables/{table}/commands",
    who="players",
    body="requests.json#/$defs/command",
    reply="views.json#/$defs/result",
)
async def run_command(context: Context) -> Json:
    """Play a command. The reply comes once it is on disk."""
    table = context.table
    if "image" in context.body:  # it stays in the log for good
        context.pace(_PICTURES)
    entry = table.run(context.body.pop("id"), context.body, context.player)
    return {"seq": entry.seq, "events": events_for(entry.events, context.player), "view": table.view(context.player)}


@route(
    "GET",
    "/api/tables/{table}/log",
    who="players",
    query={
        "before": "Only entries before this seq.",
        "limit": "How many of the newest: 100, at most 1000, or 100 for a seat.",
    },
)
async def timeline(context: Context) -> Json:
    """Who did what, oldest first."""
    limit, before = context.number("limit", 100, most=1000), context.number("before", context.table.log.seq + 1)
    return {"entries": context.table.timeline(context.player, context.at_most(limit, 100), before)}


@route("GET", "/api/tables/{table}/corrections/{action}", who="gm")
async def corrections(context: Context) -> Json:
    """The ways to change an action's result, as `amend` actions."""
    table = context.table
    return {"actions": forms(table.game, table.log, context.request.match_info["action"])}


@route("POST", "/api/tables/{table}/preview", who="gm", body="commands/table.json#/$defs/amend")
async def preview_correction(context: Context) -> Preview:
    """What an `amend` with these fields would change, drop and ask. Nothing is played."""
    return preview(context.table, {**context.body, "type": "amend"})


@route("GET", "/api/tables/{table}/pictures/{digest}", who="players")
async def picture(context: Context) -> Json:
    """The `image` behind a character's `upload:DIGEST` picture, as a data URL."""
    return {"image": image_of(context.table.state, context.request.match_info["digest"], context.player)}
