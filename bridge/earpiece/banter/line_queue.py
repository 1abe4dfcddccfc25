"""Lines on their way to a table. They are written side by side, each to its own deadline, and said in order."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import structlog

from earpiece.banter.ahead import Ahead
from earpiece.banter.briefs import Brief
from earpiece.banter.delivery import Line, new_id, seconds_to_say
from earpiece.banter.writer import DEADLINE

MOST_AT_ONCE = 64  # lines that are waiting for the model
_TRIES = 2
_TOO_LATE = 0.3  # seconds

log = structlog.get_logger()


class LineQueue:
    def __init__(self, ahead: Ahead, on_ready: Callable[[Line], None]) -> None:
        self.coming: dict[Line, asyncio.Task[None] | None] = {}
        self._ahead, self._on_ready = ahead, on_ready

    def add(self, line: Line, at: float, *, hurried: bool = False) -> None:
        """When `hurried`, something is heard at once: a stock line, or a gasp if the line needs a player's words."""
        brief, ahead, model = line.brief, self._ahead, self._ahead.writer.model
        assert brief
        task, text, deadline = None, ahead.take(brief), at + DEADLINE
        if text or not model.chosen or len(self.coming) >= MOST_AT_ONCE or (hurried and not brief.fresh):
            self._settle(line, brief, text)
        else:
            if hurried and not model.obstacle and (gasp := ahead.writer.gasp(brief)):
                self.coming[replace(line, id=new_id(), text=gasp, source="stock", answers=None, gasp=True)] = None
                line.follows, deadline = True, deadline + seconds_to_say(gasp)
            if ahead.writer.seconds_a_line < deadline - at:
                task = asyncio.create_task(self._ask(line, brief, deadline))
                task.add_done_callback(lambda _: self._flush())
            else:  # asking would only keep the table waiting, and interrupt the lines being written ahead
                self._settle(line, brief, None)
        ahead.earn(asked_for=bool(task))
        self.coming[line] = task
        self._flush()

    def withdraw(self, unwanted: Callable[[Line], bool]) -> None:
        for line in list(filter(unwanted, self.coming)):
            if task := self.coming.pop(line):
                task.cancel()

    async def _ask(self, line: Line, brief: Brief, deadline: float) -> None:
        text = None
        try:
            text = await self._from_model(line, brief, deadline)
        except Exception:
            log.exception("the model's reply could not be handled")
        self._settle(line, brief, text)

    async def _from_model(self, line: Line, brief: Brief, deadline: float) -> str | None:
        await self._ahead.requests.wait_for(brief, deadline - time.monotonic())
        text = self._ahead.take(brief)
        voice_early = partial(self._ahead.delivery.voice_early, line)
        for _ in range(_TRIES):
            if text or (seconds := deadline - time.monotonic()) < _TOO_LATE:
                break
            if (text := await self._ahead.writer.write(brief, seconds, urgent=True, on_words=voice_early)) is None:
                break
            text = text if self._ahead.fits(text, brief) else None
        return text

    def _settle(self, line: Line, brief: Brief, from_model: str | None) -> None:
        line.text = from_model or self._ahead.spares.take(brief)
        line.source = "llm" if from_model else "stock"
        self._ahead.said.add(line.text)

    def _flush(self) -> None:
        for line, task in list(self.coming.items()):
            if task and not task.done():
                break
            del self.coming[line]
            self._on_ready(line)
