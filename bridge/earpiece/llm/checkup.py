"""Trying the provider out."""

import time

from earpiece.llm.faults import Fault
from earpiece.llm.model import Model
from earpiece.rules.state import Json

_PATIENCE = 20  # seconds: a local server may have to load the model first


async def checkup(model: Model) -> Json:
    """Also ends any rest, so that a provider which has been put right is used at once."""
    report = {"name": "Language model", "ok": True}
    if not model.chosen:
        return {**report, "message": "None is chosen, so enemies use stock lines and nothing leaves this computer."}
    model.health.reset()
    started = time.monotonic()
    try:
        await model.complete([{"role": "user", "content": "Say hello."}], max_tokens=16, seconds=_PATIENCE)
    except Fault as fault:
        return {**report, "ok": False, "message": str(fault)}
    return {**report, "message": f"{model.provider.url} answered in {time.monotonic() - started:.1f} s."}
