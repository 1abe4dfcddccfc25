"""Letting a cold model load. Ollama drops a load when the request that began it hangs up, so that one stays on."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import TYPE_CHECKING

from earpiece.llm import faults

if TYPE_CHECKING:
    from openai import AsyncStream

_PATIENCE = 180  # seconds
_NOTICEABLE = 1.5  # seconds
_STAYS_WARM = 240  # seconds: Ollama unloads a model after five idle minutes
_UNLOADED_AFTER = 2  # deadlines missed in a row: another program may have taken the memory


class Loading:
    def __init__(self, *, possible: bool) -> None:
        self._possible = possible
        self._warm_until = 0.0
        self._missed = 0
        self._began = 0.0
        self._holding: asyncio.Task[None] | None = None

    @property
    def under_way(self) -> bool:
        return bool(self._holding and not self._holding.done())

    @property
    def noticeable(self) -> bool:
        return self.under_way and time.monotonic() - self._began > _NOTICEABLE

    @property
    def warm(self) -> bool:
        return time.monotonic() < self._warm_until and self._missed != _UNLOADED_AFTER

    def turned_away(self) -> None:
        """llama.cpp refuses requests while it loads."""
        self._warm_until = 0

    def missed_a_deadline(self) -> None:
        self._missed += 1

    async def through(self, request: Awaitable["AsyncStream[object]"]) -> "AsyncStream[object]":
        """The reply to a request, which outlives its caller if the model may be cold."""
        if self.under_way or self.warm or not self._possible:
            return self._answered(await request)
        reply: asyncio.Future[AsyncStream[object]] = asyncio.get_running_loop().create_future()
        self._began, self._holding = time.monotonic(), asyncio.create_task(self._hold(request, reply))
        return await reply

    async def close(self) -> None:
        if self._holding:
            self._holding.cancel()
            await asyncio.wait([self._holding])

    async def _hold(
        self, request: Awaitable["AsyncStream[object]"], reply: "asyncio.Future[AsyncStream[object]]"
    ) -> None:
        failure: Exception = faults.changed()
        try:
            stream = self._answered(await asyncio.wait_for(request, _PATIENCE))
            if reply.cancelled():
                await stream.close()
            else:
                reply.set_result(stream)
        except TimeoutError as error:  # hung rather than loading, so what follows is reported as slow
            failure, self._warm_until, self._missed = error, float("inf"), _UNLOADED_AFTER + 1
        except Exception as error:
            failure = error
        finally:
            with suppress(asyncio.InvalidStateError):
                reply.set_exception(failure)

    def _answered(self, stream: "AsyncStream[object]") -> "AsyncStream[object]":
        self._warm_until, self._missed = time.monotonic() + _STAYS_WARM, 0
        return stream
