"""Writing and voicing lines while the players think."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random

from earpiece.banter.briefs import Brief, Briefing
from earpiece.banter.checks import objection
from earpiece.banter.cleanup import LONGEST
from earpiece.banter.delivery import Delivery
from earpiece.banter.forecast import Odds, forecast
from earpiece.banter.shelf import Shelf
from earpiece.banter.transcript import Said
from earpiece.banter.writer import Writer
from earpiece.tables.table import Table
from earpiece.voice.speaking.voices import Voice

_PAUSE = 0.15  # seconds after a command, so that its own line goes first and a burst of commands plans once
_MOST_WRITTEN = 12  # after one command, so an idle table soon spends nothing
_MOST_MOMENTS = 300
_MOST_FROM_STOCK = 12
_POLISH = 3  # seconds; after that a slow model writes only what is missing, and is free when someone needs it
_TRIES = 2
_PATIENCE = 30  # seconds for one line: a local model may have to load first


class Ahead:
    def __init__(self, table: Table, writer: Writer, delivery: Delivery) -> None:
        self.writer, self.delivery, self.said = writer, delivery, Said(table)
        self._table, self._speech = table, delivery.speech
        self._shelf = Shelf()
        self._from_stock: dict[Brief, str] = {}
        self._writing: dict[Brief, asyncio.Task[None]] = {}
        self._awaited: list[Brief] = []
        self._aloud = False
        self._planning: asyncio.Task[None] | None = None

    def plan(self, briefing: Callable[[], Briefing], wanted: Callable[[Brief], bool], *, aloud: bool) -> None:
        """Start again from the table as it is now. Lines that are being written are finished, and kept."""
        self.rest()
        self._aloud = aloud
        if self.writer.model.chosen or self._is_voiced:
            self._planning = asyncio.create_task(self._prepare(briefing, wanted))

    def rest(self) -> None:
        if self._planning:
            self._planning.cancel()

    def give_way(self) -> None:
        """A local server writes one line at a time, and someone is waiting for theirs."""
        for rung, task in self._writing.items():
            if self.writer.model.provider.local and rung not in self._awaited:
                task.cancel()

    def close(self) -> None:
        self.rest()
        for task in self._writing.values():
            task.cancel()

    def fits(self, text: str, brief: Brief) -> bool:
        return len(text) <= LONGEST and text not in self.said and not objection(text, brief, self._table.state)

    def take(self, brief: Brief) -> str | None:
        """One of the model's lines, if any is ready and still fits."""
        while self.writer.model.chosen and (text := self._shelf.take(brief)):
            if self.fits(text, brief):
                return text
        return None

    def take_from_stock(self, brief: Brief) -> str | None:
        text = self._from_stock.pop(brief, None)
        self._from_stock.clear()  # they were picked before this one was said
        return text if text and text not in self.said else self.writer.from_stock(brief, self.said.texts)

    async def await_line(self, brief: Brief, seconds: float) -> str | None:
        """The line for a brief, if one is being written already and nobody else is waiting for it."""
        rung = next((rung for rung in brief.ladder() if rung in self._writing and rung not in self._awaited), None)
        if rung is None:
            return None
        self._awaited.append(rung)
        try:
            await asyncio.wait([self._writing[rung]], timeout=seconds)
        finally:
            self._awaited.remove(rung)
        return self.take(brief)

    @property
    def _is_voiced(self) -> bool:
        return bool(self._aloud and self._speech.engine and self._table.audience)

    async def _prepare(self, briefing: Callable[[], Briefing], wanted: Callable[[Brief], bool]) -> None:
        await asyncio.sleep(_PAUSE)
        await self.writer.model.idle.wait()
        cues = await forecast(self._table.game, self._table.state, Random())
        briefs = briefing()
        likely: dict[Brief, Odds] = defaultdict(Odds)
        moments: list[tuple[Brief, Voice]] = []
        for cue in sorted(cues, key=lambda cue: -cues[cue].urgency)[:_MOST_MOMENTS]:
            if (brief := briefs.brief(cue)) and brief.persona and wanted(brief):
                likely[brief].add(cues[cue])
                if cues[cue].next and self._is_voiced:
                    speaker = None if cue.narrated else cue.enemy
                    moments.append((brief, self.delivery.voices.voice(speaker, brief.persona)))
            await asyncio.sleep(0)
        written = asyncio.Event()
        writing = asyncio.create_task(self._write_all(likely, written))
        try:
            await self._voice_all(moments, written, writing)
            await writing
            await self._prime(likely)
        finally:
            writing.cancel()

    async def _write_all(self, likely: dict[Brief, Odds], written: asyncio.Event) -> None:
        model = self.writer.model
        ladders = {brief: brief.ladder() for brief in likely}
        tries: Counter[Brief] = Counter()
        last, polish_until = None, time.monotonic() + _POLISH
        try:
            while not model.obstacle:
                await (model.idle.wait() if self._writing else model.turn())
                wanted = self._shelf.wanted(ladders, likely, polish=time.monotonic() < polish_until)
                wanted = {key: wanted[key] for key in wanted if tries[key] < _TRIES and key not in self._writing}
                if wanted and tries.total() < _MOST_WRITTEN and len(self._writing) < model.most_at_once:
                    # A server that has just read a persona writes that speaker's next line sooner.
                    last = max(wanted, key=lambda one: wanted[one] * (2 if last and one.persona == last.persona else 1))
                    tries[last] += 1
                    self._start_writing(last)
                elif self._writing:
                    await asyncio.wait(self._writing.values(), return_when=asyncio.FIRST_COMPLETED)
                    written.set()
                else:
                    break
        finally:
            written.set()

    async def _prime(self, likely: dict[Brief, Odds]) -> None:
        """A line on a player's words cannot be written yet, but most of its prompt is known."""
        model = self.writer.model
        open_to_words = [one for one in likely if likely[one].next and (one.narrated or one.declared.takes_words)]
        if open_to_words and model.provider.local and not model.obstacle:
            await model.idle.wait()
            await self.writer.prime(max(open_to_words, key=lambda brief: likely[brief].next), _PATIENCE)

    def _start_writing(self, rung: Brief) -> None:
        self._writing[rung] = asyncio.create_task(self._write(rung))
        self._writing[rung].add_done_callback(lambda _: self._writing.pop(rung))

    async def _write(self, rung: Brief) -> None:
        text = await self.writer.write(rung, _PATIENCE, urgent=False)
        if text and self.fits(text, rung) and not self._shelf.holds(text):
            self._shelf.put(rung, text)

    async def _voice_all(
        self, moments: list[tuple[Brief, Voice]], written: asyncio.Event, writing: asyncio.Task[None]
    ) -> None:
        """Only the first piece of each line: the rest is voiced while that plays."""
        tried: set[tuple[Voice, str]] = set()
        while (engine := self._speech.engine) and len(tried) < engine.most_ahead:
            await self.delivery.until_voiced()
            await self.writer.model.idle.wait()
            written.clear()
            lines = ((voice, self._peek(brief)) for brief, voice in moments)
            starts = ((voice, piece) for voice, text in lines if text for piece in engine.pieces(text)[:1])
            untried = (start for start in starts if start not in tried and not self.delivery.is_cued(*start))
            if start := next(untried, None):
                tried.add(start)
                await self.delivery.cue_up(*start)
            elif writing.done():
                return
            else:
                await written.wait()

    def _peek(self, brief: Brief) -> str | None:
        if not self.writer.model.obstacle:
            return self._shelf.peek(brief)
        if brief not in self._from_stock and len(self._from_stock) < _MOST_FROM_STOCK:
            self._from_stock[brief] = self.writer.from_stock(brief, self.said.texts) or ""
        return self._from_stock.get(brief)
