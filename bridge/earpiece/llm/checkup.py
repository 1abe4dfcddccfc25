"""Trying the provider out."""

import asyncio
import time

from earpiece.llm.chat import HELLO
from earpiece.llm.faults import Fault
from earpiece.llm.model import Model
from earpiece.rules.state import Json

_MOST_PASSED_OVER = 2  # models that the server lists but will not run


async def checkup(model: Model, seconds: float = 20) -> Json:
    """Also ends any rest, so that a provider which has been put right is used at once."""
    report = {"name": "Language model", "ok": True}
    if not model.chosen:
        return {**report, "message": "None is chosen, so enemies use stock lines and nothing leaves this computer."}
    model.health.reset()
    model.chat.forget()
    started, passed_over = time.monotonic(), 0
    while True:
        try:
            await model.answer(HELLO, started + seconds - time.monotonic())
            name = await model.chat.connection.model()
        except Fault as fault:
            if fault.kind == "model" and not model.provider.model and passed_over < _MOST_PASSED_OVER:
                passed_over += 1
            elif fault.kind == "warming" and time.monotonic() + 2 < started + seconds:
                await asyncio.sleep(0.5)  # llama.cpp turns requests away while it loads
            else:
                return {**report, "ok": False, "message": str(fault), "warming": fault.kind == "warming"}
        else:
            took = time.monotonic() - started
            return {**report, "message": f"{name} at {model.provider.url} answered in {took:.1f} s."}
