"""A bridge that asks the model after the event, as other tools do. Prompts, model, voices and page are Earpiece's.

`EARPIECE_BASELINE` is "whole" (ask, then speak) or "sentences" (speak each sentence as it streams in).
"""

import asyncio
import os
import re
from base64 import b64encode
from typing import Any

from earpiece import cli
from earpiece.banter import service
from earpiece.banter.ahead import Ahead
from earpiece.banter.delivery import Line
from earpiece.banter.table_banter import TableBanter
from earpiece.banter.transcript import record
from earpiece.banter.writer import OPTIONS
from earpiece.voice.speaking.pieces import sentences

_MOST_CLIPS = 20


class NothingAhead(Ahead):
    def plan(self, *_: Any, **__: Any) -> None:
        pass


class BaselineBanter(TableBanter):
    def __init__(self, *parts: Any) -> None:
        super().__init__(*parts)
        self.ahead.__class__ = NothingAhead
        vars(self._queue)["add"] = self._ask_now
        self._in_turn = asyncio.Lock()
        self._speaking: list[asyncio.Task[None]] = []

    def _ask_now(self, line: Line, at: float, **_: bool) -> None:
        self._speaking.append(asyncio.create_task(self._speak(line)))

    async def _speak(self, line: Line) -> None:
        assert line.brief
        ready: asyncio.Queue[str | None] = asyncio.Queue()
        taken = 0

        def take_sentence(so_far: str) -> bool:
            """At the full stop itself, without waiting to see what follows."""
            nonlocal taken
            whole = re.search(r"\w.*[.!?]$", so_far[taken:], re.DOTALL) and sentences(f"{so_far} Next")[-1] == "Next"
            if whole and os.environ["EARPIECE_BASELINE"] == "sentences":
                ready.put_nowait(so_far[taken:])
                taken = len(so_far)
            return False

        async with self._in_turn:
            speech = {"voice": line.voice, "clips": _MOST_CLIPS, "playback": line.voice.playback, "keep": False}
            self._table.audience.tell({"type": "line", "line": line.shown(), "speech": speech})
            voicing = asyncio.create_task(self._voice(line, ready))
            messages = self._writer.library.prompts.messages(line.brief)
            reply = await self._writer.model.ask(messages, OPTIONS, 60, enough=take_sentence)
            for rest in (reply.text[taken:], None):
                ready.put_nowait(rest)
            await voicing
            line.text, line.source = reply.text, "llm"
            record(self._table, line.shown())

    async def _voice(self, line: Line, ready: "asyncio.Queue[str | None]") -> None:
        while (text := await ready.get()) is not None:
            if re.search(r"\w", text) and (clip := await self.delivery.speech.clip(line.voice, text.strip())):
                self._table.audience.tell({"type": "clip", "line": line.id, "audio": b64encode(clip).decode()})
        self._table.audience.tell({"type": "clip", "line": line.id, "audio": None})


if __name__ == "__main__":
    vars(service)["TableBanter"] = BaselineBanter
    cli.main()
