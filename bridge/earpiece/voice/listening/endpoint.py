"""Transcription by an OpenAI-compatible server."""

import asyncio
import io
import wave
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct, json

from earpiece.llm import Fault
from earpiece.llm.connection import Connection
from earpiece.voice.listening.clips import Clip
from earpiece.voice.listening.messages import Guess
from earpiece.voice.listening.transcriber import ListeningSettings, Transcriber
from earpiece.voice.servers import model_notice
from earpiece.voice.status import READY, Report, Status
from earpiece.voice.workers import has_voice_extra
from earpiece.voice.workers.worker import Worker

_TEST_PATIENCE = 12  # seconds


class _Transcription(Struct):
    text: str


class EndpointTranscriber(Transcriber):
    title = "By an OpenAI-compatible server"

    def __init__(self, settings: ListeningSettings, folder: Path, report: Report) -> None:
        self._connection = Connection(settings.endpoint, "transcription")
        self._report = report
        self._gate = Worker("the speech detector", _load_gate, report, yields=True) if has_voice_extra() else None

    def wake(self, *, may_download: bool) -> None:
        self._connection.warm_up()
        if self._gate:
            self._gate.start()

    async def transcribe(self, clip: Clip, hotwords: str) -> list[Guess]:
        if self._gate and not await self._gate.ask(clip):
            return []
        return [Guess((await self._ask(clip, hotwords)).strip())]

    async def test(self) -> str:
        self._connection.forget()  # the server may have other models by now
        url = self._connection.provider.url
        try:
            async with asyncio.timeout(_TEST_PATIENCE):
                await self._ask(_silence(), "")
        except TimeoutError:
            raise Fault("slow", f"{url} did not answer in time.") from None
        return f"{url} transcribes. {await model_notice(self._connection)}".strip()

    async def close(self) -> None:
        if self._gate:
            await self._gate.close()
        await self._connection.close()

    async def _ask(self, clip: Clip, hotwords: str) -> str:
        try:
            client, model = await self._connection.client(), await self._connection.model()
            english = {"languages": ["en"]} if model.startswith("gpt-transcribe") else {"language": "en"}
            with self._connection.naming_faults(model):
                reply = await client.post(
                    "/audio/transcriptions",
                    body={"model": model, "prompt": hotwords, **english},
                    files=[("file", (f"clip.{clip.container}", clip.sound, f"audio/{clip.container}"))],
                    options={"headers": {"Content-Type": "multipart/form-data"}},
                    cast_to=bytes,
                )
                text = json.decode(reply, type=_Transcription).text
        except Fault as fault:
            self._report(Status("failed", str(fault)))
            raise
        self._report(READY)
        return text


def _load_gate(_: Report) -> Callable[[Clip], bool]:
    """Runs in the worker. A clip in which nobody speaks is not worth sending."""
    from earpiece.voice.listening.samples import decode, speech_in

    return lambda clip: bool(speech_in(decode(clip)).size)


def _silence() -> Clip:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, 16_000, 0, "NONE", ""))
        wav.writeframes(bytes(16_000))
    return Clip(file.getvalue(), "wav")
