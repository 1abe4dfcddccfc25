"""What an engine that listens must do, and what the GM can set."""

import os
from pathlib import Path
from typing import ClassVar, Protocol

from msgspec import Struct

from earpiece.llm.providers import Provider
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json
from earpiece.voice.listening.clips import Clip
from earpiece.voice.listening.messages import Guess
from earpiece.voice.status import READY, Report, Status

DEFAULT_MODEL = "base"


class ListeningSettings(Struct, frozen=True):
    engine: str = "local"
    whisper: str = ""  # a model's name or folder; empty for the default
    full_window: bool = False
    endpoint: Provider = Provider()

    @property
    def model(self) -> str:
        return self.whisper or os.environ.get("EARPIECE_WHISPER", "").strip() or DEFAULT_MODEL

    def shown(self) -> Json:
        return {"engine": self.engine, "whisper": self.model, "full_window": self.full_window, **self.endpoint.shown()}

    def changed(self, changes: Json) -> "ListeningSettings":
        whisper = changes.get("whisper", self.model).strip().strip('"')  # Windows copies paths in quotes
        settings = ListeningSettings(
            engine=changes.get("engine", self.engine),
            whisper=self.whisper if whisper == self.model else whisper,
            full_window=changes.get("full_window", self.full_window),
            endpoint=self.endpoint.changed(changes),
        )
        if settings.engine == "endpoint" and not settings.endpoint.url:
            raise Malformed("A transcription server needs an address, such as https://api.openai.com/v1.")
        return settings


class Transcriber(Protocol):
    title: ClassVar[str]  # in the GM's list

    def __init__(self, settings: ListeningSettings, folder: Path, report: Report) -> None:
        """Loads nothing. `folder` is the data folder."""

    def at_rest(self) -> Status:
        """How it stands until its first report."""
        return READY

    def wake(self, *, may_download: bool) -> None:
        """Get ready, in the background: someone is about to talk."""
        return

    async def transcribe(self, clip: Clip, hotwords: str) -> list[Guess]:
        """What may have been said, the likeliest first. Empty if nobody spoke. Raises Fault."""
        ...

    async def listen_again(self, clip: Clip, hint: str) -> list[Guess]:
        """With more care, where that costs nobody money. Otherwise empty."""
        return []

    async def get_ahead(self, clip: Clip, hotwords: str) -> None:
        """Begin on a recording that is still being made, where that costs nobody money or privacy."""
        return

    async def test(self) -> str | None:
        """What trying it showed, where a try is cheap. Raises Fault."""
        return None

    async def close(self) -> None: ...
