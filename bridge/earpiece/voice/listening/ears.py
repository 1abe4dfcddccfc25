"""The bridge's one listener. It loads nothing until somebody wants to talk."""

import asyncio
import io
import wave
from collections.abc import Callable
from pathlib import Path

from msgspec import to_builtins

from earpiece.llm import Fault
from earpiece.llm.connection import Connection
from earpiece.rules.refusals import TooFast
from earpiece.rules.state import Json
from earpiece.tables.store import Store
from earpiece.voice.listening import endpoint
from earpiece.voice.listening.choice import chosen, has_voice_extra, keep
from earpiece.voice.listening.clips import CannotListen, Clip
from earpiece.voice.listening.messages import Guess, Orders, Status
from earpiece.voice.listening.process import ListeningProcess

PATIENCE = 25  # seconds for one clip, queue and all: less than Foundry's relay waits
MOST_WAITING = 12

_OFF = Status("off", "The GM has turned listening off. Typed phrases still work.")
_NO_EXTRA = Status(
    "off", "To listen, the bridge needs its voice extra or a transcription server. Typed phrases work without."
)
_ASLEEP = Status("asleep", "The speech model loads when someone first talks.")
_LOADING = Status("loading", "Loading the speech model.")
_READY = Status("ready", "Ready to listen.")
_BROKEN = "Listening is not working. The GM can see why in the GM panel, under Listening."


class Ears:
    def __init__(self, store: Store, folder: Path, on_status: Callable[[], None]) -> None:
        self.choice = chosen(store)
        self._store, self._downloads, self._on_status = store, folder / "whisper", on_status
        self._connection = Connection(self.choice.endpoint)
        self._process: ListeningProcess | None = None
        self._waiting = 0
        self.status = self._at_rest()

    def shown(self, *, to_gm: bool) -> Json:
        """A failure's cause may hold a path or an address, which are the GM's business."""
        status: Json = to_builtins(self.status)
        return status if to_gm or self.status.state != "failed" else {**status, "message": _BROKEN}

    async def choose(self, changes: Json) -> None:
        choice = self.choice.changed(changes)
        keep(self._store, choice)
        if choice != self.choice:
            self.choice = choice
            await self._start_afresh()

    def wake(self, *, by_gm: bool) -> None:
        """Get ready, in the background. Only the GM's word starts a download."""
        local = self.choice.engine == "local"
        if self.status.state == "off" or (self._process and self._process.alive):
            return
        if not local:
            self._connection.warm_up()
        if has_voice_extra() and (by_gm or self.status.state != "absent"):
            orders = Orders(self.choice.model if local else "", str(self._downloads), by_gm, self.choice.full_window)
            self._process = ListeningProcess(orders, self._report)
            self._report(_LOADING)

    async def hear(self, clip: Clip, hotwords: str, *, by_gm: bool) -> list[Guess]:
        """What may have been said, the likeliest first. None, if nobody spoke."""
        self.wake(by_gm=by_gm)
        if self.status.state in ("off", "absent", "downloading"):
            raise CannotListen(self.status.message)
        if self._waiting >= MOST_WAITING:
            raise TooFast("Too many people are talking at once. Try again in a moment.")
        self._waiting += 1
        try:
            async with asyncio.timeout(PATIENCE):
                return await self._transcribe(clip, hotwords)
        except TimeoutError:
            slow = "Transcribing took too long. Try again, or type it."
            raise CannotListen(slow if self.status.state == "ready" else self.status.message) from None
        except (Fault, CannotListen):
            raise CannotListen(self.shown(to_gm=by_gm)["message"]) from None
        finally:
            self._waiting -= 1

    async def checkup(self) -> Json:
        """Loads and downloads nothing. A server is tried with a moment of silence."""
        report = {"name": "Listening", "ok": self.status.state != "failed", "message": self.status.message}
        if self.choice.engine != "endpoint":
            return report
        url = self.choice.endpoint.url
        try:
            async with asyncio.timeout(PATIENCE / 2):
                await self._ask_server(_silence(), "")
        except (Fault, TimeoutError) as fault:
            return {**report, "ok": False, "message": str(fault) or f"{url} did not answer in time."}
        return {**report, "ok": True, "message": f"{url} transcribes."}

    async def close(self) -> None:
        await _close(self._process, self._connection)

    async def _transcribe(self, clip: Clip, hotwords: str) -> list[Guess]:
        if self._process:
            answer = await self._process.hear(clip, hotwords)
            if answer is None:
                raise CannotListen
            if not answer.speech or self.choice.engine == "local":
                return answer.guesses
        return [Guess((await self._ask_server(clip, hotwords)).strip())]

    async def _ask_server(self, clip: Clip, hotwords: str) -> str:
        try:
            text = await endpoint.transcribe(self._connection, clip, hotwords)
        except Fault as fault:
            self._report(Status("failed", str(fault)))
            raise
        self._report(_READY)
        return text

    async def _start_afresh(self) -> None:
        last = self._process, self._connection
        self._process, self._connection = None, Connection(self.choice.endpoint)
        self._report(self._at_rest())
        await _close(*last)

    def _at_rest(self) -> Status:
        if self.choice.engine == "local":
            return _ASLEEP if has_voice_extra() else _NO_EXTRA
        return _OFF if self.choice.engine == "off" else _READY

    def _report(self, status: Status) -> None:
        if status != self.status:
            self.status = status
            self._on_status()


async def _close(process: ListeningProcess | None, connection: Connection) -> None:
    if process:
        await process.close()
    await connection.close()


def _silence() -> Clip:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, 16_000, 0, "NONE", ""))
        wav.writeframes(bytes(16_000))
    return Clip(file.getvalue(), "wav")
