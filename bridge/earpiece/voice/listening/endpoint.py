"""Transcription by an OpenAI-compatible server."""

from msgspec import Struct, json

from earpiece.llm.connection import Connection
from earpiece.voice.listening.clips import Clip


class _Transcription(Struct):
    text: str


async def transcribe(connection: Connection, clip: Clip, hotwords: str) -> str:
    """Raises Fault."""
    client = await connection.client()
    with connection.naming_faults():
        reply = await client.post(
            "/audio/transcriptions",
            body={"model": connection.provider.model or "whisper-1", "prompt": hotwords, "language": "en"},
            files=[("file", (f"clip.{clip.container}", clip.sound, f"audio/{clip.container}"))],
            options={"headers": {"Content-Type": "multipart/form-data"}},
            cast_to=bytes,
        )
        return json.decode(reply, type=_Transcription).text
