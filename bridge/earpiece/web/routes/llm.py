"""Choosing and testing the language model."""

from msgspec import structs, to_builtins

from earpiece.llm import Model
from earpiece.llm.checkup import checkup
from earpiece.llm.nearby import nearby
from earpiece.llm.presets import PRESETS
from earpiece.rules.state import Json
from earpiece.web.routing import Context, route


@route("GET", "/api/llm", who="gm")
async def llm(context: Context) -> Json:
    """The provider, the presets, the tokens used and the latest fault. The key is never sent."""
    return _shown(context.bridge.model)


@route("PATCH", "/api/llm", who="gm", body="llm.json#/$defs/provider")
async def choose_llm(context: Context) -> Json:
    """Choose a provider. An empty address means none, an empty model the best listed. A new server forgets the key."""
    model = context.bridge.model
    await model.choose(context.body)
    return _shown(model)


@route("PATCH", "/api/llm/tokens", who="gm", body="llm.json#/$defs/tokens")
async def set_tokens(context: Context) -> Json:
    """Set the cap on tokens, or start the count again."""
    tokens = context.bridge.model.tokens
    if "cap" in context.body:
        tokens.cap(context.body["cap"])
    if context.body.get("reset"):
        tokens.reset()
    return tokens.shown()


@route("POST", "/api/llm/test", who="gm")
async def test_llm(context: Context) -> Json:
    """Ask the chosen provider for a few words, and for the names of its models."""
    model = context.bridge.model
    report = await checkup(model)
    return {**report, **await _offer(model)}


@route("GET", "/api/llm/models", who="gm")
async def llm_models(context: Context) -> Json:
    """The chosen provider's chat models, best first, and a notice if the one in use is retired or soon will be."""
    return await _offer(context.bridge.model)


@route("GET", "/api/llm/nearby", who="gm")
async def nearby_llms(_: Context) -> Json:
    """The model servers that answer on the bridge's computer."""
    return {"servers": to_builtins(await nearby())}


async def _offer(model: Model) -> Json:
    return structs.asdict(await model.chat.connection.offer())


def _shown(model: Model) -> Json:
    fault = model.fault
    return {
        **model.provider.shown(),
        "presets": [{**structs.asdict(preset), "model": ""} for preset in PRESETS],
        "tokens": model.tokens.shown(),
        "per_minute": model.per_minute,
        "fault": fault and {"kind": fault.kind, "message": str(fault)},
    }
