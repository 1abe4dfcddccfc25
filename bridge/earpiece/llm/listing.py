"""Choosing from the models that a server lists. A list says little about each, so this goes by their names."""

import re
from collections.abc import Iterable
from datetime import date

from msgspec import Struct

from earpiece.llm.providers import Job

_TRANSCRIBES = re.compile(r"whisper|transcribe|parakeet|moonshine")
_SPEAKS = re.compile(r"tts|speech|kokoro|piper|orpheus")
_CANNOT_CHAT = re.compile(
    r"embed|minilm|bge-|rerank|moderation|guard|audio|realtime|\blive\b|image|dall-e|sora|\bveo\b|lyria|\baqa\b"
    r"|search|codex|davinci|babbage|computer-use|robotics|vad\b"
)
# Slow, specialised or short-lived. Ollama's cloud models are listed beside those that stay on the computer.
_LAST_RESORT = re.compile(
    r"\b(pro|preview|exp|r1|qwq|thinking|reasoner|vision|cloud|free|batch|compound|hd|diarize)\b|code"
)
# The makers' words for their cheap and quick models, the best suited last.
_QUICK = ("nano", "flash", "turbo", "instant", "mini", "lite", "haiku", "luna")
_BILLIONS = re.compile(r"(\d+(?:\.\d+)?)b\b")
_FEWEST_BILLIONS, _MOST_BILLIONS = 3, 14  # witty enough, and quick enough


class Listed(Struct):
    id: str
    created: float | None = None
    shutdown_date: str | None = None  # OpenAI's name for it
    expiration_date: str | None = None  # OpenRouter's

    @property
    def name(self) -> str:
        return self.id.removeprefix("models/")  # Gemini's

    @property
    def title(self) -> str:
        """Without the maker, or the folder that llama.cpp puts first."""
        return re.split(r"[/\\]", self.id.lower())[-1]

    @property
    def last_day(self) -> str:
        return (self.shutdown_date or self.expiration_date or "")[:10]

    @property
    def retired(self) -> bool:
        return "" < self.last_day <= date.today().isoformat()

    @property
    def job(self) -> Job | None:
        name = self.title
        if _TRANSCRIBES.search(name):
            return None if "realtime" in name else "transcription"
        if _SPEAKS.search(name):
            return "speech"
        return None if _CANNOT_CHAT.search(name) else "chat"


class Listing(Struct):
    data: list[Listed] | None  # null from an Ollama with no models


def ranked(listing: Iterable[Listed], job: Job) -> list[Listed]:
    """The models that can do a job, the best for a table first. Any with a shutdown date come last."""
    return sorted((model for model in listing if model.job == job and not model.retired), key=_merit, reverse=True)


def _merit(model: Listed) -> tuple[object, ...]:
    name = model.title
    words = re.findall("[a-z]+", name)
    billions = float(size[1]) if (size := _BILLIONS.search(name)) else _FEWEST_BILLIONS
    return (
        model.last_day or "never",
        not _LAST_RESORT.search(name),
        min(billions / _FEWEST_BILLIONS, _MOST_BILLIONS / (billions or 1), 1),
        max((place for place, word in enumerate(_QUICK) if word in words), default=-1),
        model.created or 0,
        [int(number) for number in re.findall(r"(?<!\d)\d\d?(?!\d)", name)],
    )
