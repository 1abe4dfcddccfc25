"""The engine that the GM has chosen, and the clips that it has made."""

import asyncio
import os
from collections import OrderedDict
from pathlib import Path

from msgspec import convert

from earpiece.llm import Fault
from earpiece.llm.health import Health
from earpiece.rules.state import Json
from earpiece.tables.store import Store
from earpiece.voice.choosing import save_choice
from earpiece.voice.engines import SPEAKERS
from earpiece.voice.speaking.speaker import Speaker, SpeechSettings
from earpiece.voice.speaking.voices import Voice
from earpiece.voice.status import Status

_KEPT = 400  # clips, of about 15 kB each


class Speech:
    def __init__(self, store: Store, folder: Path) -> None:
        self.health = Health()
        self.settings = convert(store.setting("speech", {}), SpeechSettings)
        self.engines = {"browser": "Each listener's browser"} | {name: kind.title for name, kind in SPEAKERS.items()}
        self._store = store
        self._folder = Path(os.environ.get("EARPIECE_VOICES") or folder / "voices")
        self._engine: Speaker | None = None
        self._opening: asyncio.Task[None] | None = None
        self._fetched: float | None = None
        self._clips: OrderedDict[tuple[Voice, str], asyncio.Task[bytes | None]] = OrderedDict()

    @property
    def engine(self) -> Speaker | None:
        """None while listeners should use their browser's speech, by choice or because the engine cannot speak."""
        return None if self.health.resting else self._engine

    def shown(self) -> Json:
        opening = bool(self._opening and not self._opening.done())
        return {
            "engine": self.settings.engine,
            "engines": self.engines,
            **self.settings.endpoint.shown(),
            "voices": self.settings.voices,
            "opening": opening,
            "fetched": self._fetched if opening else None,
            "fault": self.health.fault and str(self.health.fault),
        }

    def open(self) -> None:
        self._opening = asyncio.create_task(self._open())

    async def choose(self, changes: Json) -> None:
        settings = self.settings.changed(changes)
        save_choice(self._store, "speech", settings, self.engines)
        self.settings, last = settings, self._stop()
        self.open()
        if last:
            await last.close()

    async def close(self) -> None:
        if last := self._stop():
            await last.close()
        if self._opening:
            await asyncio.wait([self._opening])

    def clip(self, voice: Voice, piece: str) -> "asyncio.Future[bytes | None]":
        """Starts at once, and is made once however often it is asked for. None if it cannot be made."""
        if (voice, piece) not in self._clips:
            self._clips[voice, piece] = asyncio.create_task(self._make(voice, piece))
            if len(self._clips) > _KEPT:
                self._clips.popitem(last=False)
        self._clips.move_to_end((voice, piece))
        return asyncio.shield(self._clips[voice, piece])

    async def checkup(self) -> Json:
        """Also tries again to open an engine that would not."""
        report = {"name": "Voice", "ok": True}
        if self.settings.engine not in SPEAKERS:
            return {**report, "message": "Each listener's browser speaks the lines with its own voices."}
        if not (self._engine or self.shown()["opening"]):
            self.open()
        if self._opening and (await asyncio.wait([self._opening], timeout=10))[1]:
            return {**report, "message": "The voices are being fetched and loaded. Browsers speak until then."}
        if self._engine:
            self.health.reset()
            await self._make(Voice("narrator"), "Testing.")
        if self.health.fault:
            return {**report, "ok": False, "message": f"{self.health.fault} Browsers speak until then."}
        notice = await self._engine.notice() if self._engine else ""
        return {**report, "message": f"The bridge makes the speech, and sends it to every listener. {notice}".strip()}

    def _stop(self) -> Speaker | None:
        for task in filter(None, [self._opening, *self._clips.values()]):
            task.cancel()
        self._clips.clear()
        last, self._engine = self._engine, None
        return last

    async def _open(self) -> None:
        self.health.reset()
        self._fetched = None
        if self.settings.engine not in SPEAKERS:
            return
        engine = SPEAKERS[self.settings.engine](self.settings, self._folder, self._note_progress)
        try:
            await engine.open()
            self._engine = engine
        except Fault as fault:
            self.health.failed(fault)
        finally:
            if self._engine is not engine:
                await engine.close()

    def _note_progress(self, status: Status) -> None:
        self._fetched = status.progress

    async def _make(self, voice: Voice, piece: str) -> bytes | None:
        if engine := self.engine:
            try:
                clip = await engine.clip(voice, piece)
            except Fault as fault:
                self.health.failed(fault)
            else:
                self.health.succeeded()
                return clip
        self._clips.pop((voice, piece), None)
        return None
