"""Seats, invitations, the shared screen, and sharing them beyond this computer."""

from msgspec import Struct

from earpiece.rules.refusals import NotFound
from earpiece.rules.state import Json
from earpiece.web.principal import Principal, Role
from earpiece.web.routing import Context, route
from earpiece.web.seating.guests import GUESTS, Guests, Roll
from earpiece.web.seating.sharing import SHARING, Status


class Way(Struct):
    """A way in. The token is after the link's `#`, which browsers do not send and proxies cannot log."""

    token: str
    link: str
    qr: str


@route("GET", "/api/tables/{table}/seats", who="gm")
async def seats(context: Context) -> Roll:
    """Who has a seat and is connected, who is knocking, and how many shared screens are open."""
    return _guests(context).roll(context.table)


@route("POST", "/api/tables/{table}/seats", who="gm", body="seats.json#/$defs/seat", status=201)
async def give_seat(context: Context) -> Way:
    """A `token` that is this player at this table, and its `link`. Any that they had stops working."""
    return _way(context, "join", "seat", _guests(context).seat(context.table, context.body["player"]))


@route("DELETE", "/api/tables/{table}/seats/{player}", who="gm")
async def take_seat_away(context: Context) -> Json:
    """The player's token stops working, and their streams close. Their spy stays."""
    table, player = context.table, context.request.match_info["player"]
    if player not in _guests(context).passes.players(table.id):
        raise NotFound("Nobody of that name has a seat at this table.")
    return _withdraw(context, "player", player)


@route("PUT", "/api/tables/{table}/invitation", who="gm")
async def invitation(context: Context) -> Way:
    """The table's invitation, made if there is none. Its token can only knock."""
    return _way(context, "join", "invite", _standing(context, "invited"))


@route("DELETE", "/api/tables/{table}/invitation", who="gm")
async def withdraw_invitation(context: Context) -> Json:
    """The invitation stops working, and whoever is knocking is turned away. Seats stay."""
    return _withdraw(context, "invited")


@route("PUT", "/api/tables/{table}/screen", who="gm")
async def screen(context: Context) -> Way:
    """The shared screen's link, made if there is none. Its token can only read what every player knows."""
    return _way(context, "screen", "seat", _standing(context, "screen"))


@route("DELETE", "/api/tables/{table}/screen", who="gm")
async def withdraw_screen(context: Context) -> Json:
    """The shared screen's link stops working."""
    return _withdraw(context, "screen")


@route("POST", "/api/tables/{table}/knocks", who="invited", body="seats.json#/$defs/knock", status=201)
async def knock(context: Context) -> Json:
    """Ask for a seat. The `token` opens the table once the GM has let its holder in."""
    return {"token": _guests(context).knock(context.table, context.body["name"])}


@route("POST", "/api/tables/{table}/knocks/{knock}", who="gm")
async def let_in(context: Context) -> Json:
    """Give a seat to someone who is knocking."""
    _guests(context).answer(context.table, context.request.match_info["knock"], let_in=True)
    return {}


@route("DELETE", "/api/tables/{table}/knocks/{knock}", who="gm")
async def turn_away(context: Context) -> Json:
    """Turn away someone who is knocking."""
    _guests(context).answer(context.table, context.request.match_info["knock"], let_in=False)
    return {}


@route("GET", "/api/tables/{table}/seat", who="guests")
async def own_seat(context: Context) -> Json:
    """The caller's `role`: waiting, player or screen."""
    return {"role": context.principal.role}


@route("GET", "/api/sharing", who="gm")
async def sharing(context: Context) -> Status:
    """Whether and where players' devices can connect, and the likely `causes` if one cannot."""
    return context.request.app[SHARING].status()


@route("PUT", "/api/sharing", who="gm", body="seats.json#/$defs/sharing")
async def share(context: Context) -> Status:
    """Start the shared listener, or move it. It takes guests' tokens only."""
    await context.request.app[SHARING].start(**context.body)
    return context.request.app[SHARING].status()


@route("DELETE", "/api/sharing", who="gm")
async def stop_sharing(context: Context) -> Status:
    """Close the shared listener and every connection to it. Seats are kept."""
    await context.request.app[SHARING].stop()
    return context.request.app[SHARING].status()


def _guests(context: Context) -> Guests:
    return context.request.app[GUESTS]


def _standing(context: Context, role: Role) -> str:
    return _guests(context).passes.standing(Principal(role, table=context.table.id))


def _withdraw(context: Context, role: Role, name: str = "") -> Json:
    _guests(context).withdraw(context.table, Principal(role, name, context.table.id))
    return {}


def _way(context: Context, page: str, kind: str, token: str) -> Way:
    import segno

    origin = context.request.app[SHARING].url or f"http://{context.request.host}"
    link = f"{origin}/{page}#table={context.table.id}&{kind}={token}"
    return Way(token, link, segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True))
