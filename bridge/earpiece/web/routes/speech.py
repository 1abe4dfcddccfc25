"""Choosing and testing the engine that speaks."""

from earpiece.rules.state import Json
from earpiece.web.routing import Context, route


@route("GET", "/api/speech", who="gm")
async def speech(context: Context) -> Json:
    """The speech engine, how much of its voices has been fetched, and the latest fault. The key is never sent."""
    return context.bridge.speech.shown()


@route("PATCH", "/api/speech", who="gm", body="banter.json#/$defs/speech")
async def choose_speech(context: Context) -> Json:
    """Choose the speech engine. One that runs on this computer fetches its voices if it lacks them."""
    chosen = context.bridge.speech
    await chosen.choose(context.body)
    return chosen.shown()


@route("POST", "/api/speech/test", who="gm")
async def test_speech(context: Context) -> Json:
    """Have the chosen engine make a clip."""
    return await context.bridge.speech.checkup()
