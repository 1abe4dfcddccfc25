"""What an engine that speaks must do, and what the GM can set."""

from pathlib import Path
from typing import ClassVar, Protocol

from msgspec import Struct, field

from earpiece.llm.providers import Provider
from earpiece.rules.state import Json
from earpiece.voice.speaking.voices import Voice
from earpiece.voice.status import Report

_ENDPOINT_VOICES = {"narrator": ["fable"], "male": ["onyx", "echo", "ash"], "female": ["nova", "shimmer", "coral"]}


class SpeechSettings(Struct, frozen=True):
    engine: str = "browser"  # which needs no Speaker
    endpoint: Provider = Provider()
    voices: dict[str, list[str]] = field(default_factory=_ENDPOINT_VOICES.copy)  # the endpoint's, by kind

    def changed(self, changes: Json) -> "SpeechSettings":
        voices = self.voices | changes.get("voices", {})
        return SpeechSettings(changes.get("engine", self.engine), self.endpoint.changed(changes), voices)


class Speaker(Protocol):
    title: ClassVar[str]  # in the GM's list
    most_ahead: ClassVar[int]  # clips worth making on a guess, after each command

    def __init__(self, settings: SpeechSettings, folder: Path, report: Report) -> None:
        """`folder` is for its downloads."""

    async def open(self) -> None:
        """Raises Fault."""

    def pieces(self, text: str) -> list[str]:
        """The parts of a line that become one clip each."""
        return [text]

    async def clip(self, voice: Voice, text: str) -> bytes:
        """MP3, which every browser plays. Raises Fault."""
        ...

    async def notice(self) -> str:
        """Whatever the GM should know after a test, besides that it works."""
        return ""

    async def close(self) -> None: ...
