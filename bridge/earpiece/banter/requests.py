"""The requests that write a table's lines ahead, and how many it can afford."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from earpiece.banter.briefs import Brief
from earpiece.banter.writer import Writer

_PATIENCE = 30  # seconds for one request: a local model may have to load first
# Each line that is said earns most of a request, so that an evening makes fewer requests than it has lines.
_EARNED = 0.9
_MOST_SAVED, _MOST_OWED = 3, 1


class Requests:
    def __init__(self, writer: Writer, on_line: Callable[[Brief, str], None]) -> None:
        self.under_way: dict[asyncio.Task[None], list[Brief]] = {}  # with what each has yet to write, in order
        self._progress = asyncio.Event()  # set when a line is written or a request ends
        self._writer, self._on_line = writer, on_line
        self._awaited: list[Brief] = []
        self._saved: float = _MOST_SAVED

    @property
    def coming(self) -> set[Brief]:
        return {rung for left in self.under_way.values() for rung in left}

    @property
    def affordable(self) -> bool:
        """A model that writes one line at a time cannot keep to the budget, and is held only to its provider's pace."""
        return self._saved >= 1 or self._writer.lines_at_once == 1

    def earn(self, *, asked_for: bool) -> None:
        self._saved = min(max(self._saved + _EARNED - asked_for, -_MOST_OWED), _MOST_SAVED)

    def start(self, rungs: list[Brief]) -> None:
        self._saved = max(self._saved - 1, -_MOST_OWED)
        left = list(rungs)
        task = asyncio.create_task(self._write(rungs, left))
        self.under_way[task] = left
        task.add_done_callback(self._ended)

    async def wait_for(self, brief: Brief, seconds: float) -> None:
        """Until a line for it is written, if one is on its way and nobody else is waiting for it."""
        most = 1 if self._writer.model.provider.local else None  # a slow server is not worth queueing behind
        coming = (rung for left in self.under_way.values() for rung in left[:most] if brief.is_met_by(rung))
        if (rung := next((rung for rung in coming if rung not in self._awaited), None)) is None:
            return
        self._awaited.append(rung)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while rung in self.coming:
                        await self.next_step()
        finally:
            self._awaited.remove(rung)

    async def next_step(self) -> None:
        self._progress.clear()
        await self._progress.wait()

    def cancel(self, *, awaited_too: bool) -> None:
        for task, left in self.under_way.items():
            if awaited_too or not any(rung in self._awaited for rung in left):
                task.cancel()

    def _ended(self, task: asyncio.Task[None]) -> None:
        del self.under_way[task]
        self._progress.set()

    async def _write(self, rungs: list[Brief], left: list[Brief]) -> None:
        def written(rung: Brief, text: str | None) -> None:
            left.remove(rung)
            if text:
                self._on_line(rung, text)
            self._progress.set()

        await self._writer.write_several(rungs, _PATIENCE, written)
