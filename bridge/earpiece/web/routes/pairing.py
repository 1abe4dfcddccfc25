"""Finding the bridge, and admitting a Foundry server's pages to it."""

import re

from aiohttp import hdrs

from earpiece import __version__
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json
from earpiece.web.routing import Context, route

_SITE = re.compile(r"https?://[!-~]{1,260}")


@route("GET", "/api/health", who="anyone")
async def health(_: Context) -> Json:
    """Whether the bridge is ready."""
    return {"name": "earpiece", "version": __version__}


@route("GET", "/api/checkup", who="gm")
async def checkup(context: Context) -> Json:
    """Whether the model and the voices work, with the cause and the cure of each fault."""
    return {"checks": await context.bridge.checkups()}


@route("POST", "/api/pair", who="gm")
async def pair(context: Context) -> Json:
    """Admit the site that sends this request. The only route that a stranger's page may call, with the token."""
    origin = context.request.headers.get(hdrs.ORIGIN, "")
    if not _SITE.fullmatch(origin):
        raise Malformed("Pairing must come from a web page: the request needs an Origin.")
    if origin not in context.bridge.origins:
        _admit(context, context.bridge.origins | {origin})
    return {"origin": origin, "version": __version__}


@route("GET", "/api/pairings", who="gm")
async def pairings(context: Context) -> Json:
    """The sites that are admitted."""
    return {"origins": sorted(context.bridge.origins)}


@route("DELETE", "/api/pairings", who="gm")
async def unpair(context: Context) -> Json:
    """Forget every paired site."""
    _admit(context, set())
    return {"origins": []}


def _admit(context: Context, origins: set[str]) -> None:
    store = context.bridge.lobby.store
    with store.saving():
        store.set_setting("origins", sorted(origins))
    context.bridge.origins = origins
