"""Writing and voicing lines while the players think."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from random import Random

from earpiece.banter.briefing import Briefing
from earpiece.banter.briefs import Brief
from earpiece.banter.checks import objection
from earpiece.banter.cleanup import LONGEST
from earpiece.banter.delivery import Delivery
from earpiece.banter.forecast import Cues, Odds, forecast
from earpiece.banter.requests import PATIENCE, Requests
from earpiece.banter.shelf import Shelf
from earpiece.banter.transcript import Said
from earpiece.banter.writer import Writer
from earpiece.tables.table import Table
from earpiece.voice.speaking.voices import Voice

_PAUSE = 0.15  # seconds after a command, so that its own line goes first and a burst of commands plans once
_MOST_WRITTEN = 16  # lines after one command, so an idle table soon spends nothing
_MOST_MOMENTS = 300
_MOST_FROM_STOCK = 12
_POLISH = 3  # seconds; after that a slow model writes only what is missing, and is free when someone needs it
_TRIES = 2


class Ahead:
    def __init__(self, table: Table, writer: Writer, delivery: Delivery) -> None:
        self.writer, self.delivery, self.said = writer, delivery, Said(table)
        self._table, self._speech = table, delivery.speech
        self._shelf = Shelf()
        self._from_stock: dict[Brief, str] = {}
        self.requests = Requests(writer, self._shelve)
        self._aloud = False
        self._planning: asyncio.Task[None] | None = None

    def plan(
        self,
        briefing: Callable[[], Briefing],
        wanted: Callable[[Brief], bool],
        *,
        aloud: bool,
        only: Cues | None = None,
    ) -> None:
        """Start again from the table as it is now. Lines that are being written are finished, and kept."""
        self.rest()
        self._aloud = aloud
        if self.writer.model.chosen or self._is_voiced:
            self._planning = asyncio.create_task(self._prepare(briefing, wanted, only))

    def rest(self) -> None:
        if self._planning:
            self._planning.cancel()

    def give_way(self) -> None:
        """A local server writes one line at a time, and someone is waiting for theirs."""
        if self.writer.model.provider.local:
            self.requests.cancel(awaited_too=False)

    def close(self) -> None:
        self.rest()
        self.requests.cancel(awaited_too=True)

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

    @property
    def _is_voiced(self) -> bool:
        return bool(self._aloud and self._speech.engine and self._table.audience)

    async def _prepare(
        self, briefing: Callable[[], Briefing], wanted: Callable[[Brief], bool], only: Cues | None
    ) -> None:
        await asyncio.sleep(0 if only else _PAUSE)
        await self.writer.model.idle.wait()
        cues = only or await forecast(self._table.game, self._table.state, Random())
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
            if not only:
                await self._prime(likely)
        finally:
            writing.cancel()

    async def _write_all(self, likely: dict[Brief, Odds], written: asyncio.Event) -> None:
        model = self.writer.model
        ladders = {brief: brief.ladder() for brief in likely}
        tries: Counter[Brief] = Counter()
        requests, polish_until = self.requests, time.monotonic() + _POLISH
        try:
            while not model.obstacle:
                await (model.idle.wait() if requests.under_way else model.turn())
                polish = time.monotonic() < polish_until or not model.provider.local
                worth = self._shelf.wanted(ladders, likely, polish=polish)
                wanted = sorted(
                    (one for one in worth if tries[one] < _TRIES and one not in requests), key=worth.__getitem__
                )
                batch = wanted[::-1][: min(self.writer.lines_at_once, _MOST_WRITTEN - tries.total())]
                if batch and requests.affordable and len(requests.under_way) < model.most_at_once:
                    tries.update(batch)
                    requests.start(batch)
                elif requests.under_way:
                    await requests.next_step()
                    written.set()
                else:
                    break
        finally:
            written.set()

    async def _prime(self, likely: dict[Brief, Odds]) -> None:
        """A line on a player's words cannot be written yet, but most of its prompt is known."""
        model = self.writer.model
        open_to_words = [one for one in likely if likely[one].next and (one.narrated or one.declared.takes_words)]
        if open_to_words and model.provider.local and not model.obstacle and self.requests.affordable:
            await model.idle.wait()
            self.requests.spend()
            await self.writer.prime(max(open_to_words, key=lambda brief: likely[brief].next), PATIENCE)

    def _shelve(self, rung: Brief, text: str) -> None:
        if self.fits(text, rung) and not self._shelf.holds(text):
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
