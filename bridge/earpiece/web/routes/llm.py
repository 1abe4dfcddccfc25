"""Choosing and testing the language model."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from aiohttp import web

from earpiece.llm import Model
from earpiece.llm.checkup import checkup
from earpiece.llm.providers import PRESETS
from earpiece.rules.state import Json
from earpiece.web.bridge import BRIDGE
from earpiece.web.routing import Call, route

_MODEL = web.AppKey("model", Model)


def model_of(app: web.Application) -> Model:
    """The bridge's one model. Other features may ask for it while they start, in any order."""
    if _MODEL not in app:
        app[_MODEL] = Model(app[BRIDGE].hall.store)
    return app[_MODEL]


async def lifespan(app: web.Application) -> AsyncIterator[None]:
    model = model_of(app)
    app[BRIDGE].checkups.append(partial(checkup, model))
    warming = asyncio.get_running_loop().call_later(0.02, model.warm_up)  # once the bridge has said that it is ready
    yield
    warming.cancel()
    await model.close()


@route("GET", "/api/llm")
async def llm(call: Call) -> Json:
    """The provider, the presets, the tokens used and the latest fault. The key is never sent."""
    return _shown(model_of(call.request.app))


@route("PATCH", "/api/llm", body="llm.json#/$defs/provider")
async def choose_llm(call: Call) -> Json:
    """Choose a provider. An empty address means none, and a new address forgets the key."""
    model = model_of(call.request.app)
    await model.choose(call.body)
    return _shown(model)


@route("PATCH", "/api/llm/tokens", body="llm.json#/$defs/tokens")
async def set_tokens(call: Call) -> Json:
    """Set the cap on tokens, or start the count again."""
    tokens = model_of(call.request.app).tokens
    if "cap" in call.body:
        tokens.set(cap=call.body["cap"])
    if call.body.get("reset"):
        tokens.set(read=0, written=0)
    return tokens.shown()


@route("POST", "/api/llm/test")
async def test_llm(call: Call) -> Json:
    """Ask the chosen provider for a few words, and for the names of its models."""
    model = model_of(call.request.app)
    report, names = await asyncio.gather(checkup(model), model.names())
    return {**report, "models": names}


def _shown(model: Model) -> Json:
    fault = (model.obstacle if model.chosen else None) or model.health.fault
    return {
        **model.provider.shown(),
        "presets": [preset._asdict() for preset in PRESETS],
        "tokens": model.tokens.shown(),
        "fault": fault and {"kind": fault.kind, "message": str(fault)},
    }
