"""Choosing and testing the language model."""

import asyncio

from earpiece.llm import Model
from earpiece.llm.checkup import checkup
from earpiece.llm.providers import PRESETS
from earpiece.rules.state import Json
from earpiece.web.routing import Context, route


@route("GET", "/api/llm", who="gm")
async def llm(context: Context) -> Json:
    """The provider, the presets, the tokens used and the latest fault. The key is never sent."""
    return _shown(context.bridge.model)


@route("PATCH", "/api/llm", who="gm", body="llm.json#/$defs/provider")
async def choose_llm(context: Context) -> Json:
    """Choose a provider. An empty address means none, and a new address forgets the key."""
    model = context.bridge.model
    await model.choose(context.body)
    return _shown(model)


@route("PATCH", "/api/llm/tokens", who="gm", body="llm.json#/$defs/tokens")
async def set_tokens(context: Context) -> Json:
    """Set the cap on tokens, or start the count again."""
    tokens = context.bridge.model.tokens
    if "cap" in context.body:
        tokens.set(cap=context.body["cap"])
    if context.body.get("reset"):
        tokens.set(read=0, written=0)
    return tokens.shown()


@route("POST", "/api/llm/test", who="gm")
async def test_llm(context: Context) -> Json:
    """Ask the chosen provider for a few words, and for the names of its models."""
    model = context.bridge.model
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
