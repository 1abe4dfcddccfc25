"""Writing and voicing lines while the players think."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from random import Random

from earpiece.banter.briefing import Briefing
from earpiece.banter.briefs import Brief
from earpiece.banter.checks import objection
from earpiece.banter.cleanup import LONGEST
from earpiece.banter.delivery import Delivery
from earpiece.banter.forecast import Cues, Odds, forecast
from earpiece.banter.requests import Requests
from earpiece.banter.shelf import Shelf
from earpiece.banter.spares import Spares
from earpiece.banter.transcript import Said
from earpiece.banter.writer import Writer
from earpiece.tables.table import Table
from earpiece.voice.speaking.voices import Voice

_PAUSE = 0.15  # seconds after a command, so that its own line goes first and a burst of commands plans once
_MOST_WRITTEN = 16  # lines after one command, so an idle table soon spends nothing
_MOST_MOMENTS = 300
_DUE = 0.5  # the chance of being said next at which a line is written, affordable or not
_LIKELIEST = 3
_TRIES = 2


class Ahead:
    def __init__(self, table: Table, writer: Writer, delivery: Delivery) -> None:
        self.writer, self.delivery, self.said = writer, delivery, Said(table)
        self._table, self._speech = table, delivery.speech
        self._shelf = Shelf()
        self.spares = Spares(writer, self.said)
        self._foreseen: Cues = {}
        self.requests = Requests(writer, self._shelve)
        self._aloud = False
        self._planning: asyncio.Task[None] | None = None

    def plan(
        self,
        briefing: Callable[[], Briefing],
        wanted: Callable[[Brief], bool],
        *,
        aloud: bool,
        typed: Cues | None = None,
    ) -> None:
        """Start again from the table as it is now. Lines that are being written are finished, and kept."""
        self.rest()
        self._aloud, self._foreseen = aloud, self._foreseen if typed else {}
        if self.writer.model.chosen or self._is_voiced:
            self._planning = asyncio.create_task(self._prepare(briefing, wanted, typed or {}))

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

    def has_in_hand(self, brief: Brief) -> bool:
        """Whether a line that would do is written, or on its way."""
        return bool(self._shelf.peek(brief)) or any(map(brief.is_met_by, self.requests.coming))

    def take(self, brief: Brief) -> str | None:
        """One of the model's lines, if any is ready and still fits."""
        while self.writer.model.chosen and (text := self._shelf.take(brief)):
            if self.fits(text, brief):
                return text
        return None

    def earn(self, *, asked_for: bool) -> None:
        """Each line that is said pays for more guesses."""
        self.requests.earn(asked_for=asked_for)
        self._shelf.earn(asked_for=asked_for)

    @property
    def _is_voiced(self) -> bool:
        return bool(self._aloud and self._speech.engine and self._table.audience)

    async def _prepare(self, briefing: Callable[[], Briefing], wanted: Callable[[Brief], bool], typed: Cues) -> None:
        await asyncio.sleep(0 if typed else _PAUSE)
        briefs = briefing()
        self._foreseen = self._foreseen or await forecast(briefs.game, briefs.state, Random(), briefs.memory.worded)
        cues = self._foreseen | typed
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
        finally:
            writing.cancel()

    async def _write_all(self, likely: dict[Brief, Odds], written: asyncio.Event) -> None:
        model, requests = self.writer.model, self.requests
        tries: Counter[Brief] = Counter()
        try:
            while not model.obstacle:
                await (model.idle.wait() if requests.under_way else model.turn())
                asked = requests.coming | {rung for rung in tries if tries[rung] == _TRIES}
                most = min(self.writer.lines_at_once, _MOST_WRITTEN - tries.total())
                batch = self._shelf.wanted(likely, asked, most) if len(requests.under_way) < model.most_at_once else []
                if batch and (requests.affordable or any(_is_due(rung, likely) for rung in batch)):
                    tries.update(batch)
                    requests.start(batch)
                elif requests.under_way:
                    await requests.next_step()
                    written.set()
                else:
                    break
        finally:
            written.set()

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
            firsts = ((voice, piece) for voice, text in self._lines(moments) for piece in engine.pieces(text)[:1])
            starts = ((voice, piece) for voice, piece in firsts if "{" not in piece)
            untried = (start for start in starts if start not in tried and not self.delivery.is_cued(*start))
            if start := next(untried, None):
                tried.add(start)
                await self.delivery.cue_up(*start)
            elif writing.done():
                return
            else:
                await written.wait()

    def _lines(self, moments: list[tuple[Brief, Voice]]) -> Iterator[tuple[Voice, str]]:
        """What would be said at each moment. Gasps come after the likeliest few: any voice may need one."""
        for place, (brief, voice) in enumerate(moments, 1):
            if text := self._shelf.peek(brief) or self.spares.peek(brief):
                yield voice, text
            if place == min(_LIKELIEST, len(moments)) and not self.writer.model.obstacle:
                for speaker, one in {voice: brief for brief, voice in moments}.items():
                    gasps = self.writer.library.stock.all_for(one.gasp(), one.content_filter.tone)
                    yield from ((speaker, gasp) for gasp in gasps if "{" in gasp)


def _is_due(rung: Brief, likely: dict[Brief, Odds]) -> bool:
    """A line on a player's words always is: it would take a request after the click."""
    return rung.fresh or sum(odds.next for brief, odds in likely.items() if rung in brief.ladder()) >= _DUE
