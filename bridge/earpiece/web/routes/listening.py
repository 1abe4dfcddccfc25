"""Choosing how clips are transcribed, and getting ready to."""

from earpiece.rules.state import Json
from earpiece.voice.listening.listening import Listening
from earpiece.voice.workers import has_voice_extra
from earpiece.web.routing import Context, route


@route("GET", "/api/listening", who="gm")
async def listening(context: Context) -> Json:
    """How clips are transcribed, and whether that is ready. The key is never sent."""
    return _shown(context.bridge.listening)


@route("PATCH", "/api/listening", who="gm", body="listening.json#/$defs/settings")
async def choose_listening(context: Context) -> Json:
    """Choose a local model, a server, or neither. Nothing is downloaded until the GM wakes it."""
    await context.bridge.listening.choose(context.body)
    return _shown(context.bridge.listening)


@route("POST", "/api/listening/test", who="gm")
async def test_listening(context: Context) -> Json:
    """Report on listening. A server is sent half a second of silence."""
    return await context.bridge.listening.checkup()


@route("POST", "/api/tables/{table}/listening/wake", who="players")
async def wake(context: Context) -> Json:
    """Start loading the speech model. From the GM, this also downloads it if need be."""
    _ = context.table
    chosen, by_gm = context.bridge.listening, context.by_gm
    chosen.wake(by_gm=by_gm)
    return chosen.shown(to_gm=by_gm)


def _shown(chosen: Listening) -> Json:
    about = {"engines": chosen.engines, "voice_extra": has_voice_extra(), "status": chosen.shown(to_gm=True)}
    return chosen.settings.shown() | about
