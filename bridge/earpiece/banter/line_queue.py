"""Lines on their way to a table. They are written side by side, each to its own deadline, and said in order."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import structlog
from msgspec import structs

from earpiece.banter.ahead import Ahead
from earpiece.banter.briefs import Brief
from earpiece.banter.delivery import Line, new_id, seconds_to_say

DEADLINE = 2.1  # seconds for the model, which leaves time for a stock line to arrive within 2.5
MOST_AT_ONCE = 64  # lines that are waiting for the model
_TRIES = 2
_TOO_LATE = 0.3  # seconds

log = structlog.get_logger()


class LineQueue:
    def __init__(self, ahead: Ahead, on_ready: Callable[[Line], None]) -> None:
        self.coming: dict[Line, asyncio.Task[None] | None] = {}
        self._ahead, self._on_ready = ahead, on_ready

    def add(self, line: Line, at: float, *, may_stall: bool = False) -> None:
        """With `may_stall`, a line that must wait for the model comes after a reaction that was written ahead."""
        brief, ahead = line.brief, self._ahead
        assert brief
        task, text, deadline = None, ahead.take(brief), at + DEADLINE
        if text or not ahead.writer.model.chosen or len(self.coming) >= MOST_AT_ONCE:
            self._settle(line, brief, text)
        else:
            if may_stall and brief.fresh and not self.coming and (reaction := self._react(line, brief)):
                line.follows, deadline = True, max(deadline, at + seconds_to_say(reaction) - _TOO_LATE)
            task = asyncio.create_task(self._ask(line, brief, deadline))
            task.add_done_callback(lambda _: self._flush())
        ahead.requests.earn(asked_for=bool(task))
        self.coming[line] = task
        self._flush()

    def withdraw(self, unwanted: Callable[[Line], bool]) -> None:
        for line in list(filter(unwanted, self.coming)):
            if task := self.coming.pop(line):
                task.cancel()

    def _react(self, line: Line, brief: Brief) -> str | None:
        wordless = structs.replace(brief, words="", simon="")
        if text := self._ahead.take(wordless):
            reaction = replace(line, id=new_id(), brief=wordless)
            self._settle(reaction, wordless, text)
            self._ahead.requests.earn(asked_for=False)
            self.coming[reaction] = None
        return text

    async def _ask(self, line: Line, brief: Brief, deadline: float) -> None:
        text = None
        try:
            text = await self._from_model(line, brief, deadline)
        except Exception:
            log.exception("the model's reply could not be handled")
        self._settle(line, brief, text)

    async def _from_model(self, line: Line, brief: Brief, deadline: float) -> str | None:
        await self._ahead.requests.wait_for(brief.ladder(), deadline - time.monotonic())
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
        line.text = from_model or self._ahead.take_from_stock(brief) or ""
        line.source = "llm" if from_model else "stock"
        self._ahead.said.add(line.text)

    def _flush(self) -> None:
        for line, task in list(self.coming.items()):
            if task and not task.done():
                break
            del self.coming[line]
            self._on_ready(line)
