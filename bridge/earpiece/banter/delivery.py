"""Where lines are shown and heard."""

import asyncio
import secrets
import time
from base64 import b64encode
from collections import deque
from dataclasses import dataclass, field

from msgspec import structs

from earpiece.banter.briefs import Brief
from earpiece.banter.cleanup import LONGEST, spoken_part
from earpiece.banter.settings import Settings
from earpiece.banter.transcript import record
from earpiece.banter.voice_picker import VoicePicker
from earpiece.rules.state import Json
from earpiece.tables.audience import IN_THE_ROOM
from earpiece.tables.table import Table
from earpiece.voice.speaking.speech import Speech
from earpiece.voice.speaking.voices import Voice

_ALWAYS_SHOWN = ("id", "seq", "action", "cue", "speaker", "enemy", "spy", "text", "source", "highlight")
_SHOWN_IF_SET = ("event", "recalls", "answers", "replaces")
_GAP = 3  # seconds of quiet before an ordinary line is spoken
_LETTERS_A_SECOND = 15
_MOST_SPOKEN = 2  # lines for one command
_MOST_CUED = 80  # as many as a browser keeps
_HEAD_START = 0.06  # seconds in which listeners start a line, before voicing the rest takes the processor


def new_id() -> str:
    return secrets.token_hex(6)


def seconds_to_say(text: str) -> float:
    return len(text) / _LETTERS_A_SECOND


@dataclass(slots=True, kw_only=True, eq=False)
class Line:
    seq: int
    cue: str
    speaker: str
    voice: Voice
    id: str = field(default_factory=new_id)
    action: str = ""
    event: str = ""
    recalls: list[str] = field(default_factory=list)  # earlier events that it speaks of
    enemy: str | None = None
    spy: str | None = None
    text: str = ""
    source: str = "gm"
    highlight: bool = True
    answers: Json | None = None
    replaces: str | None = None
    brief: Brief | None = None
    asked_for: bool = True  # by a person, so it is spoken however much else is
    hushed: bool = False
    follows: bool = False  # the second half of a moment, after a gasp
    gasp: bool = False  # heard, and not written down

    def shown(self) -> Json:
        shown = {name: getattr(self, name) for name in (*_ALWAYS_SHOWN, *_SHOWN_IF_SET)}
        return {name: value for name, value in shown.items() if value or name in _ALWAYS_SHOWN}


class Delivery:
    def __init__(self, table: Table, speech: Speech) -> None:
        self.recent: deque[Line] = deque(maxlen=64)
        self._table, self.speech, self.voices = table, speech, VoicePicker(table)
        self._quiet_at = 0.0
        self._spoken: deque[int] = deque(maxlen=_MOST_SPOKEN)  # the seq of each
        self._cued: dict[tuple[object, Voice, str], str] = {}  # by engine too, since the GM may change it
        self._turn = asyncio.Lock()
        self._voicing: set[asyncio.Task[None]] = set()

    def say(self, line: Line, settings: Settings) -> None:
        if not line.gasp:
            record(self._table, line.shown())
        self.recent.append(line)
        if not self._table.audience:
            return
        shown = {"type": "gasp" if line.gasp else "line", "line": line.shown()}
        if not self._is_spoken(line, settings):
            self._table.audience.tell(shown)
            return
        engine, gm_only = self.speech.engine, settings.audio == "gm"
        pieces = engine.pieces(line.text) if engine else []
        voice = line.voice if settings.radio or line.voice.effect != "radio" else structs.replace(line.voice, effect="")
        speech = {"voice": voice, "clips": len(pieces), "playback": line.voice.playback, "keep": line.asked_for}
        speech["cued"] = self._cued.get((engine, line.voice, pieces[0])) if pieces else None
        spoken = {**shown, "speech": speech}
        self._table.audience.tell_each(lambda player: shown if gm_only and player not in IN_THE_ROOM else spoken)
        if pieces:
            task = asyncio.create_task(self._voice(line, pieces, gm_only))
            self._voicing.add(task)
            task.add_done_callback(self._voicing.discard)

    def voice_early(self, line: Line, so_far: str) -> None:
        """The first words are voiced while the rest are written, though nothing is heard until the line is whole."""
        if (engine := self.speech.engine) and self._table.audience and len(so_far) < LONGEST:
            pieces = engine.pieces(spoken_part(so_far, [line.speaker]))
            if len(pieces) > 1:
                self.speech.clip(line.voice, pieces[0])

    def is_cued(self, voice: Voice, piece: str) -> bool:
        return (self.speech.engine, voice, piece) in self._cued

    async def cue_up(self, voice: Voice, piece: str) -> None:
        """Voice the start of a likely line, and have the GM's browser decode it now: later it is busy drawing."""
        if clip := await self.speech.clip(voice, piece):
            self._cued[self.speech.engine, voice, piece] = key = new_id()
            if len(self._cued) > _MOST_CUED:
                del self._cued[next(iter(self._cued))]
            self._table.audience.tell({"type": "cued", "key": key, "audio": b64encode(clip).decode()}, gm_only=True)

    def forget_cued(self) -> None:
        """For a browser that has just joined, and has none."""
        self._cued.clear()

    def hush(self, lines: list[Line]) -> None:
        """By id, since a listener may still be holding a line back until its dice land."""
        for line in lines:
            line.hushed = True
        if lines:
            self._table.audience.tell({"type": "hush", "lines": [line.id for line in lines]})

    async def until_voiced(self) -> None:
        while self._voicing:
            await asyncio.wait(self._voicing)

    def close(self) -> None:
        for task in self._voicing:
            task.cancel()

    def _is_spoken(self, line: Line, settings: Settings) -> bool:
        now = time.monotonic()
        if line.hushed or settings.audio == "nobody":
            return False
        if not (line.asked_for or line.follows):
            crowded = self._spoken.count(line.seq) == _MOST_SPOKEN
            if crowded or not (line.highlight or settings.chattiness == "chatty" or now >= self._quiet_at + _GAP):
                return False
            self._spoken.append(line.seq)
        self._quiet_at = max(self._quiet_at, now + seconds_to_say(line.text))
        return True

    async def _voice(self, line: Line, pieces: list[str], gm_only: bool) -> None:
        async with self._turn:
            if not line.asked_for and line.seq not in self._spoken:  # play has moved on while it waited
                self.hush([line])
            for number, piece in enumerate(pieces):
                if line.hushed:
                    return
                clip = await self.speech.clip(line.voice, piece)
                audio = clip and b64encode(clip).decode()
                self._table.audience.tell({"type": "clip", "line": line.id, "audio": audio}, room_only=gm_only)
                if not clip:
                    return
                if number == 0:
                    await asyncio.sleep(_HEAD_START)
