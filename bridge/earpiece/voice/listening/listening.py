"""The transcriber that the GM has chosen, and the queue for it. Nothing is loaded until somebody wants to talk."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import convert, to_builtins

from earpiece.llm import Fault
from earpiece.rules.refusals import Refusal, TooFast
from earpiece.rules.state import Json
from earpiece.tables.store import Store
from earpiece.voice.choosing import save_choice
from earpiece.voice.engines import TRANSCRIBERS
from earpiece.voice.listening.clips import CannotListen, Clip
from earpiece.voice.listening.messages import Guess
from earpiece.voice.listening.transcriber import ListeningSettings, Transcriber
from earpiece.voice.status import Status

PATIENCE = 25  # seconds for one clip, queue and all: less than Foundry's relay waits
MOST_WAITING = 12

_SECOND_PATIENCE = 3  # seconds, for a second hearing

_OFF = Status("off", "The GM has turned listening off. Typed phrases still work.")
_BROKEN = "Listening is not working. The GM can see why in the GM panel, under Listening."


class Listening:
    status: Status

    def __init__(self, store: Store, folder: Path, on_status: Callable[[], None]) -> None:
        self.settings = convert(store.setting("listening", {}), ListeningSettings)
        self.engines = {name: engine.title for name, engine in TRANSCRIBERS.items()} | {"off": "Not at all"}
        self._store, self._folder, self._on_status = store, folder, on_status
        self._waiting = self._arrivals = 0
        self._ahead = asyncio.Lock()
        self._engine = self._chosen()

    def shown(self, *, to_gm: bool) -> Json:
        """A failure's cause may hold a path or an address, which are the GM's business."""
        status: Json = to_builtins(self.status)
        return status if to_gm or self.status.state != "failed" else {**status, "message": _BROKEN}

    async def choose(self, changes: Json) -> None:
        settings = self.settings.changed(changes)
        save_choice(self._store, "listening", settings, self.engines)
        if settings != self.settings:
            self.settings, last = settings, self._engine
            self._engine = self._chosen()
            self._on_status()
            if last:
                await last.close()

    def wake(self, *, by_gm: bool) -> None:
        """Get ready, in the background. Only the GM's word starts a download."""
        if self._engine and self.status.state != "off" and (by_gm or self.status.state != "absent"):
            self._engine.wake(may_download=by_gm)

    async def hear(self, clip: Clip, hotwords: str, *, by_gm: bool) -> list[Guess]:
        """What may have been said, the likeliest first. Empty if nobody spoke."""
        self._arrivals += 1
        self.wake(by_gm=by_gm)
        if not self._engine or self.status.state in ("off", "absent", "downloading"):
            raise CannotListen(self.status.message)
        if self._waiting >= MOST_WAITING:
            raise TooFast("Too many people are talking at once. Try again in a moment.")
        try:
            with self._in_the_queue():
                async with asyncio.timeout(PATIENCE):
                    return await self._engine.transcribe(clip, hotwords)
        except TimeoutError:
            slow = "Transcribing took too long. Try again, or type it."
            raise CannotListen(slow if self.status.state == "ready" else self.shown(to_gm=by_gm)["message"]) from None
        except Fault as fault:
            raise CannotListen(str(fault) if by_gm else self.shown(to_gm=False)["message"]) from None

    async def listen_again(self, clip: Clip, hint: str) -> list[Guess]:
        """Empty if others are waiting, or if anything goes wrong: the first hearing then stands."""
        if engine := self._free_engine():
            with self._in_the_queue(), suppress(Fault, TimeoutError):
                async with asyncio.timeout(_SECOND_PATIENCE):
                    return await engine.listen_again(clip, hint)
        return []

    async def get_ahead(self, clip: Clip, hotwords: str) -> None:
        """One at a time, and only the latest, so that a slow computer does not fall behind a speaker's pauses."""
        self._arrivals = arrival = self._arrivals + 1
        async with self._ahead:
            if arrival == self._arrivals and (engine := self._free_engine()):
                with self._in_the_queue(), suppress(Fault, Refusal):  # the whole recording will say what is wrong
                    await engine.get_ahead(clip, hotwords)

    async def checkup(self) -> Json:
        """Loads and downloads nothing."""
        try:
            found = self._engine and await self._engine.test()
        except Fault as fault:
            return {"name": "Listening", "ok": False, "message": str(fault)}
        return {"name": "Listening", "ok": self.status.state != "failed", "message": found or self.status.message}

    async def close(self) -> None:
        if self._engine:
            await self._engine.close()

    def _free_engine(self) -> Transcriber | None:
        """For work that can be done without."""
        return self._engine if self.status.state == "ready" and self._waiting <= 1 else None

    @contextmanager
    def _in_the_queue(self) -> Iterator[None]:
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1

    def _chosen(self) -> Transcriber | None:
        settings = self.settings

        def report(status: Status) -> None:
            if settings is self.settings and status != self.status:  # an engine that was replaced has no say
                self.status = status
                self._on_status()

        kind = TRANSCRIBERS.get(settings.engine)
        engine = kind(settings, self._folder, report) if kind else None
        self.status = engine.at_rest() if engine else _OFF
        return engine
