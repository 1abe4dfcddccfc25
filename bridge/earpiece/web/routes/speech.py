"""Choosing and testing the engine that speaks."""

from collections.abc import AsyncIterator

from aiohttp import web

from earpiece.rules.state import Json
from earpiece.voice.speaking.speech import Speech
from earpiece.web.bridge import BRIDGE
from earpiece.web.routing import Call, route

_SPEECH = web.AppKey("speech", Speech)


def speech_of(app: web.Application) -> Speech:
    if _SPEECH not in app:
        app[_SPEECH] = Speech(app[BRIDGE].hall.store, app[BRIDGE].folder)
    return app[_SPEECH]


async def lifespan(app: web.Application) -> AsyncIterator[None]:
    speech = speech_of(app)
    app[BRIDGE].checkups.append(speech.checkup)
    speech.open()
    yield
    await speech.close()


@route("GET", "/api/speech")
async def speech(call: Call) -> Json:
    """The speech engine, how much of its voices has been fetched, and the latest fault. The key is never sent."""
    return speech_of(call.request.app).shown()


@route("PATCH", "/api/speech", body="banter.json#/$defs/speech")
async def choose_speech(call: Call) -> Json:
    """Choose the speech engine. Piper fetches its voices if it lacks them."""
    chosen = speech_of(call.request.app)
    await chosen.choose(call.body)
    return chosen.shown()


@route("POST", "/api/speech/test")
async def test_speech(call: Call) -> Json:
    """Have the chosen engine make a clip."""
    return await speech_of(call.request.app).checkup()
