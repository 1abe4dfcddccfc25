"""The bridge's end of a worker process."""

import asyncio
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from earpiece.llm import Fault
from earpiece.rules.refusals import Refusal
from earpiece.voice.status import Report, Status
from earpiece.voice.workers.messages import LENGTH, packed

Job = TypeVar("Job")
Answer = TypeVar("Answer")

_LOW_PRIORITY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # outside Windows, the worker lowers its own


class Worker(Generic[Job, Answer]):
    """Runs `load` in a process of its own, then gives each job to the function that it returns.

    A process that ends takes only its unanswered jobs with it: the next job starts another.
    """

    def __init__(
        self, name: str, load: Callable[[Report], Callable[[Job], Answer]], report: Report, *, yields: bool = False
    ) -> None:
        self._name, self.load, self._report, self._yields = name, load, report, yields
        self._status = Status("asleep", "")
        self._settled = asyncio.Event()  # it is ready, or has ended
        self._lives: list[asyncio.Task[None]] = []
        self._waiting: deque[asyncio.Future[Answer | Refusal]] = deque()

    @property
    def alive(self) -> bool:
        return self._status.state in ("loading", "downloading", "ready")

    def start(self) -> None:
        if self._status.state in ("asleep", "absent", "failed"):
            self._tell(Status("loading", f"Loading {self._name}."))
            life = asyncio.create_task(self._live())
            self._lives.append(life)
            life.add_done_callback(self._lives.remove)

    async def ask(self, job: Job) -> Answer:
        """Raises Fault if the process cannot load or ends first, and any Refusal that the job raises."""
        self.start()
        await self._settled.wait()
        if self._status.state != "ready":
            raise Fault("down", self._status.message)
        answered = asyncio.get_running_loop().create_future()
        self._waiting.append(answered)
        self._pipe.write(packed(job))
        answer: Answer | Refusal = await answered
        if isinstance(answer, Refusal):
            raise answer
        return answer

    async def close(self) -> None:
        if self.alive:  # earlier lives are ending by themselves
            self._lives[-1].cancel()
        self._report = lambda _: None
        self._tell(Status("off", "The engine was changed meanwhile. Try again."))
        await asyncio.gather(*self._lives, return_exceptions=True)

    async def _live(self) -> None:
        process = None
        try:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __package__),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=_LOW_PRIORITY if self._yields else 0,
            )
            assert process.stdin
            assert process.stdout
            self._pipe = process.stdin
            self._pipe.write(packed((self._name, self.load, self._yields)))
            await self._follow(process.stdout)
        except (asyncio.IncompleteReadError, OSError):
            cure = "If it happens again, choose another engine or model. The bridge's own window may say why."
            self._tell(Status("failed", f"The process that runs {self._name} stopped. {cure}"))
        finally:
            if process:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.communicate()  # unlike a wait, this closes its pipes

    async def _follow(self, pipe: asyncio.StreamReader) -> None:
        while self.alive:
            [length] = LENGTH.unpack(await pipe.readexactly(LENGTH.size))
            message = pickle.loads(await pipe.readexactly(length))
            if isinstance(message, Status):
                self._tell(message)
            else:
                self._answer(message)

    def _answer(self, answer: Answer | Refusal) -> None:
        if not (answered := self._waiting.popleft()).cancelled():
            answered.set_result(answer)

    def _tell(self, status: Status) -> None:
        self._status = status
        if status.state in ("loading", "downloading"):
            self._settled.clear()
        else:
            self._settled.set()
        while self._waiting and not self.alive:
            self._answer(Fault("down", status.message))
        self._report(status)
