"""Choosing how clips are transcribed, and getting ready to."""

from collections.abc import AsyncIterator
from weakref import WeakSet

from aiohttp import web

from earpiece.rules.state import Json, Player
from earpiece.tables.table import Table
from earpiece.voice.listening.choice import has_voice_extra
from earpiece.voice.listening.clips import MOST_SECONDS
from earpiece.voice.listening.ears import Ears
from earpiece.web.bridge import BRIDGE
from earpiece.web.routing import Call, route

EARS = web.AppKey("ears", Ears)


async def lifespan(app: web.Application) -> AsyncIterator[None]:
    bridge = app[BRIDGE]
    watched: WeakSet[Table] = WeakSet()

    def news(player: Player) -> Json:
        return {"listening": {**ears.shown(to_gm=player is None), "most_seconds": MOST_SECONDS}}

    def greet(table: Table, player: Player) -> Json:
        watched.add(table)
        return news(player)

    def announce() -> None:
        for table in watched:
            table.audience.tell_each(lambda player: {"type": "listening", **news(player)})

    ears = app[EARS] = Ears(bridge.hall.store, bridge.folder, announce)
    bridge.greeters.append(greet)
    bridge.checkups.append(ears.checkup)
    yield
    await ears.close()


@route("GET", "/api/listening")
async def listening(call: Call) -> Json:
    """How clips are transcribed, and whether that is ready. The key is never sent."""
    return _shown(call.request.app[EARS])


@route("PATCH", "/api/listening", body="listening.json#/$defs/choice")
async def choose_listening(call: Call) -> Json:
    """Choose a local model, a server, or neither. Nothing is downloaded until the GM wakes it."""
    await call.request.app[EARS].choose(call.body)
    return _shown(call.request.app[EARS])


@route("POST", "/api/listening/test")
async def test_listening(call: Call) -> Json:
    """Report on listening. A server is sent half a second of silence."""
    return await call.request.app[EARS].checkup()


@route("POST", "/api/tables/{table}/listening/wake", who="players")
async def wake(call: Call) -> Json:
    """Start loading the speech model. From the GM, this also downloads it if need be."""
    _ = call.table
    ears, by_gm = call.request.app[EARS], call.player is None
    ears.wake(by_gm=by_gm)
    return ears.shown(to_gm=by_gm)


def _shown(ears: Ears) -> Json:
    return {**ears.choice.shown(), "voice_extra": has_voice_extra(), "status": ears.shown(to_gm=True)}
