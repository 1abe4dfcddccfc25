"""Speech from an OpenAI-compatible server."""

import asyncio
from pathlib import Path

from earpiece.llm import Fault, faults
from earpiece.llm.connection import Connection
from earpiece.voice.servers import model_notice
from earpiece.voice.speaking.speaker import Speaker, SpeechSettings
from earpiece.voice.speaking.voices import Voice
from earpiece.voice.status import Report

_PATIENCE = 6  # seconds
_MOST_BYTES = 2 * 1024 * 1024


class EndpointSpeaker(Speaker):
    title = "An OpenAI-compatible server"
    most_ahead = 4  # each one may cost money

    def __init__(self, settings: SpeechSettings, folder: Path, report: Report) -> None:
        self._connection = Connection(settings.endpoint, "speech")
        self._names = settings.voices

    async def open(self) -> None:
        await self._connection.client()

    async def clip(self, voice: Voice, text: str) -> bytes:
        provider, names = self._connection.provider, self._names[voice.kind]
        model = await self._connection.model()
        body = {
            "model": model,
            "voice": names[voice.number % len(names)],
            "input": text,
            "speed": voice.speed,
            "response_format": "mp3",
        }
        client = await self._connection.client()
        try:
            async with asyncio.timeout(_PATIENCE):
                with self._connection.naming_faults(model):
                    audio = await client.post("/audio/speech", body=body, cast_to=bytes)
        except TimeoutError:
            raise Fault("down", f"The speech server at {provider.url} did not answer in time.") from None
        if not 0 < len(audio) <= _MOST_BYTES or audio.lstrip().startswith((b"<", b"{")):
            raise faults.wrong_address(provider)
        return audio

    async def notice(self) -> str:
        return await model_notice(self._connection)

    async def close(self) -> None:
        await self._connection.close()
