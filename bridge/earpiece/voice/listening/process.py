"""The bridge's end of the listening process, which has a low priority and its own memory."""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import DecodeError, json

from earpiece.rules.refusals import Malformed, TooLarge
from earpiece.voice.listening.clips import Clip
from earpiece.voice.listening.messages import Answer, Job, Orders, Status

if sys.platform == "win32":
    _LOW_PRIORITY = subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 0  # the worker lowers its own

PATIENCE = 45  # seconds for one clip

_STOPPED = "The speech model stopped or ran out of time. Try again, or choose a smaller model."


class ListeningProcess:
    """Starts at once and lives until closed, or until it fails."""

    def __init__(self, orders: Orders, on_status: Callable[[Status], None]) -> None:
        self._on_status = on_status
        self._jobs: asyncio.Queue[tuple[Job, asyncio.Future[Answer]]] = asyncio.Queue()
        self._life = asyncio.create_task(self._live(orders))

    @property
    def alive(self) -> bool:
        return not self._life.done()

    async def hear(self, clip: Clip, hotwords: str) -> Answer | None:
        """None if the process ended first."""
        answered: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._jobs.put_nowait((Job(clip.sound, clip.container, hotwords), answered))
        either: list[asyncio.Future[Any]] = [answered, self._life]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not answered.done():
            return None
        answer = answered.result()
        if answer.refused:
            code, message = answer.refused
            raise (TooLarge if code == TooLarge.code else Malformed)(message)
        return answer

    async def close(self) -> None:
        self._life.cancel()
        await asyncio.wait([self._life])

    async def _live(self, orders: Orders) -> None:
        command = [sys.executable, "-P", "-m", f"{__package__}.worker", json.encode(orders).decode()]
        process = await asyncio.create_subprocess_exec(
            *command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=_LOW_PRIORITY
        )
        assert process.stdin
        assert process.stdout
        try:
            if await self._loaded(process.stdout):
                await self._serve(process.stdin, process.stdout)
        except (DecodeError, OSError):  # a timeout is an OSError
            self._on_status(Status("failed", _STOPPED))
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _loaded(self, lines: asyncio.StreamReader) -> bool:
        while True:
            status = json.decode(await lines.readline(), type=Status)
            self._on_status(status)
            if status.state not in ("downloading", "loading"):
                return status.state == "ready"

    async def _serve(self, pipe: asyncio.StreamWriter, lines: asyncio.StreamReader) -> None:
        while True:
            job, answered = await self._jobs.get()
            async with asyncio.timeout(PATIENCE):
                pipe.write(json.encode(job) + b"\n")
                await pipe.drain()
                answered.set_result(json.decode(await lines.readline(), type=Answer))
            del job  # or the last clip would stay in memory until the next
