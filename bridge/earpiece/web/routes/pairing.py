"""Finding the bridge, and admitting a Foundry server's pages to it."""

import asyncio
import re

from aiohttp import hdrs

from earpiece import __version__
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json
from earpiece.web.routing import Call, route

_SITE = re.compile(r"https?://[!-~]{1,260}")


@route("GET", "/api/health", who="anyone")
async def health(_: Call) -> Json:
    """Whether the bridge is ready."""
    return {"name": "earpiece", "version": __version__}


@route("GET", "/api/checkup")
async def checkup(call: Call) -> Json:
    """Whether the model and the voices work, with the cause and the cure of each fault."""
    return {"checks": await asyncio.gather(*(check() for check in call.bridge.checkups))}


@route("POST", "/api/pair")
async def pair(call: Call) -> Json:
    """Admit the site that sends this request. The only route that a stranger's page may call, with the token."""
    origin = call.request.headers.get(hdrs.ORIGIN, "")
    if not _SITE.fullmatch(origin):
        raise Malformed("Pairing must come from a web page: the request needs an Origin.")
    if origin not in call.bridge.origins:
        _admit(call, call.bridge.origins | {origin})
    return {"origin": origin, "version": __version__}


@route("GET", "/api/pairings")
async def pairings(call: Call) -> Json:
    """The sites that are admitted."""
    return {"origins": sorted(call.bridge.origins)}


@route("DELETE", "/api/pairings")
async def unpair(call: Call) -> Json:
    """Forget every paired site."""
    _admit(call, set())
    return {"origins": []}


def _admit(call: Call, origins: set[str]) -> None:
    store = call.bridge.hall.store
    with store.saving():
        store.set_setting("origins", sorted(origins))
    call.bridge.origins = origins
