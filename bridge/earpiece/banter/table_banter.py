"""One table's banter: which moments get a line, and what people can ask of it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from earpiece.banter.ahead import Ahead
from earpiece.banter.briefing import Briefing, Heard
from earpiece.banter.briefs import Brief
from earpiece.banter.cleanup import LONGEST
from earpiece.banter.cues import Beat
from earpiece.banter.delivery import Delivery, Line, new_id
from earpiece.banter.forecast import Cues, Odds, outcomes
from earpiece.banter.held import HeldLines
from earpiece.banter.line_queue import MOST_AT_ONCE, LineQueue
from earpiece.banter.memory import Memory, OldScores
from earpiece.banter.personas import narrator
from earpiece.banter.settings import change_settings, settings_of
from earpiece.banter.transcript import announce_retired, retire
from earpiece.banter.writer import Writer
from earpiece.rules.events import Event
from earpiece.rules.refusals import AgainstTheRules, NotFound, NotYours, TooFast
from earpiece.rules.state import AnyState, Command, Json, Player
from earpiece.tables.entries import Entry
from earpiece.tables.table import Played, Table
from earpiece.voice.speaking.pieces import passages
from earpiece.voice.speaking.speech import Speech

NARRATOR = "Narrator"
_RETORT_EVERY = 2  # seconds, for each player
_MOST_DRAFTS = 3  # of a description, between two commands


class TableBanter:
    def __init__(self, table: Table, writer: Writer, speech: Speech) -> None:
        self.settings = settings_of(table)
        self.delivery = Delivery(table, speech)
        self.held = HeldLines(table)
        self.old_scores: OldScores = {}
        self.ahead = Ahead(table, writer, self.delivery)
        self._queue = LineQueue(self.ahead, self._on_ready)
        self._table, self._writer = table, writer
        self._memory: Memory | None = None
        self._cut_off: deque[Line] = deque(maxlen=MOST_AT_ONCE)  # undone before they were said; a redo wants them
        self._drafts = 0  # written for since the last command
        self._retorted: dict[Player, float] = {}

    def hear(self, played: Played, at: float) -> None:
        entry, self._drafts = played.entry, 0
        if entry.strikes or entry.restores or entry.retells:
            self._go_back(entry, at)
        if self.settings.chattiness == "off":
            self._memory = None
            return
        memory = self._recall(before=entry.seq)
        briefing = self._briefing(played.after, played.before)
        hurried = self._is_listening
        for beat in memory.hear(entry.events, played.news):
            if (brief := briefing.brief(beat)) and self._wants(brief):
                line = self._line(beat, brief, entry.seq, asked_for=False)
                self._queue.add(line, at, hurried=hurried)
                hurried = False  # a later line is written while this one is heard
        self._plan()

    async def expect(self, command: Command, player: Player) -> None:
        """Write lines on a description or a Simon that is still being typed."""
        seq = self._table.log.seq
        if self.settings.chattiness != "off" and self._may_draft:
            cues = await outcomes(self._table.game, self._table.state, command, player)
            if seq == self._table.log.seq:
                self._draft(cues)

    def expect_retort(self, player: Player, enemy: str, text: str, spy: str | None = None) -> None:
        self._draft({self._backchat(player, enemy, text, spy)[0]: Odds(1, 1)})

    def change(self, changes: Json) -> None:
        self.settings = change_settings(self._table, changes)
        self.ahead.rest()

    async def retort(self, player: Player, enemy: str, text: str, spy: str | None = None) -> Line:
        (beat, brief), now = self._backchat(player, enemy, text, spy), time.monotonic()
        if player is not None and now < self._retorted.get(player, 0):
            raise TooFast(f"Give {brief.enemy} a moment to answer.")
        self._retorted[player], self._drafts = now + _RETORT_EVERY, 0
        line = self._line(beat, brief, self._table.log.seq)
        line.answers = {"speaker": brief.spy or "The spies", "text": beat.words}
        return await self._written(line, hurried=self._is_listening)

    def type_line(self, text: str, enemy: str | None = None, cue: str = "typed", about: str = "") -> Line:
        """The GM's own words, which are neither filtered nor held. They retire with any event that they are `about`."""
        line = replace(self._ready_made(text, enemy, cue), recalls=[about] if about else [])
        self.delivery.say(line, self.settings)
        return line

    def volunteer(self, text: str, cue: str, enemy: str | None = None, action: str = "") -> None:
        """Another feature's words, which it has filtered. They are held, or left unsaid, as any stock line is."""
        if self.settings.chattiness != "off":
            self._on_ready(replace(self._ready_made(text, enemy, cue), source="stock", action=action))

    def _ready_made(self, text: str, enemy: str | None, cue: str) -> Line:
        sheet = self._table.state.enemies.get(enemy or "")
        if enemy is not None and not (sheet and not sheet.hidden):
            raise AgainstTheRules(f"There is no enemy called {enemy} in sight.")
        voice = self.delivery.voices.voice(
            enemy, self._briefing().persona(enemy) if sheet else narrator(self._table.game.name)
        )
        speaker = sheet.name if sheet else NARRATOR
        text = " ".join(text.split())
        return Line(seq=self._table.log.seq, cue=cue, speaker=speaker, voice=voice, enemy=enemy, text=text)

    def read_aloud(self, text: str) -> list[Line]:
        return [self.type_line(passage, cue="reading") for passage in passages(text, LONGEST)]

    def approve(self, line_id: str, text: str | None = None) -> Line:
        line = self._find(line_id)
        if line not in self.held.lines:
            raise AgainstTheRules("That line has already been said.")
        if text is not None and (edited := " ".join(text.split())) != line.text:
            line.text, line.source = edited, "gm"
        line.asked_for, line.hushed = True, False
        self.held.withdraw(lambda other: other is line)
        self.delivery.say(line, self.settings)
        return line

    def skip(self, line_id: str) -> None:
        line = self._find(line_id)
        if line not in self.held.lines:
            retire(self._table, line.id)
        self._drop(line)

    async def another(self, line_id: str) -> Line:
        old = self._find(line_id)
        if old.brief is None:
            whose = "You wrote that line." if old.source == "gm" else "That line is part of the story."
            raise AgainstTheRules(f"{whose} Type another.")
        replaces = old.replaces if old in self.held.lines else old.id
        self._drop(old)
        brief = structs.replace(old.brief, content_filter=self.settings.content_filter)
        return await self._written(
            replace(old, id=new_id(), text="", brief=brief, replaces=replaces, asked_for=True, hushed=False)
        )

    def hush(self) -> None:
        self.delivery.hush([*self.delivery.recent, *self._queue.coming])

    def close(self) -> None:
        self.ahead.close()
        self.delivery.close()
        self._queue.withdraw(lambda _: True)

    @property
    def _is_listening(self) -> bool:
        return bool(self._table.audience) and self.settings.audio != "nobody" and not self.settings.approve

    @property
    def _may_draft(self) -> bool:
        return self._drafts < _MOST_DRAFTS and not (self._writer.model.obstacle or self._writer.is_slow)

    def _draft(self, cues: Cues) -> None:
        briefs = filter(None, map(self._briefing().brief, cues))
        if self._may_draft and not all(map(self.ahead.has_in_hand, briefs)):
            self._drafts += 1
            self.ahead.give_way()
            self._plan(typed=cues)

    def _plan(self, typed: Cues | None = None) -> None:
        self.ahead.plan(self._briefing, self._wants, aloud=self.settings.audio != "nobody", typed=typed)

    def _backchat(self, player: Player, enemy: str, text: str, spy: str | None) -> tuple[Beat, Brief]:
        state = self._table.state
        state.active_enemy(enemy)
        theirs = list(state.active_spies(player))
        spy = spy or (theirs[0] if len(theirs) == 1 else None)
        if spy and not state.spy(spy).answers_to(player):
            raise NotYours(f"{state.spy(spy).name} is not your spy.")
        beat = Beat("retort", self._table.game.cues["retort"], enemy, spy, " ".join(text.split()))
        brief = self._briefing().brief(beat)
        assert brief
        if objection := brief.content_filter.objection(beat.words, brief.names):
            raise AgainstTheRules(f"That is not for this table. {objection.partition(':')[0].rstrip('.')}.")
        return beat, brief

    def _go_back(self, entry: Entry[Event], at: float) -> None:
        """A line goes with the events that it speaks of, and comes back with them."""
        self._memory = None
        gone = set(entry.gone)

        def went(line: Line) -> bool:
            return not gone.isdisjoint([line.event, *line.recalls]) if line.event else line.seq in entry.strikes

        self._cut_off.extend(line for line in self._queue.coming if went(line) and not line.gasp)
        self._withdraw(went)
        for line in [line for line in self._cut_off if line.event in entry.back or line.seq in entry.restores]:
            self._cut_off.remove(line)
            self._queue.add(line, at)
        if entry.gone or entry.back:
            announce_retired(self._table, {*entry.gone, *entry.back})

    def _recall(self, before: int | None = None) -> Memory:
        self._memory = self._memory or Memory(self._table.game, self._table.log, before, self.old_scores)
        return self._memory

    def _briefing(self, state: AnyState | None = None, earlier: AnyState | None = None) -> Briefing:
        state, own = state or self._table.state, self._writer.library.own
        lately = (line for line in self.delivery.recent if not (line.hushed or line.gasp))
        heard = [Heard(line.action, line.enemy, line.text) for line in lately]
        return Briefing(
            self._table.game, state, self._recall(), self.settings.content_filter, own, earlier or state, heard
        )

    def _wants(self, brief: Brief) -> bool:
        return brief.highlight or self.settings.chattiness != "quiet"

    def _line(self, beat: Beat, brief: Brief, seq: int, *, asked_for: bool = True) -> Line:
        enemy = None if beat.narrated else beat.enemy
        return Line(
            seq=seq,
            action=beat.action,
            event=beat.event,
            cue=beat.kind,
            speaker=NARRATOR if beat.narrated else brief.enemy,
            enemy=enemy,
            spy=beat.spy,
            voice=self.delivery.voices.voice(enemy, brief.persona or narrator()),
            highlight=brief.highlight,
            brief=brief,
            asked_for=asked_for,
        )

    async def _written(self, line: Line, *, hurried: bool = False) -> Line:
        self._queue.add(line, time.monotonic(), hurried=hurried)
        if tasks := [task for task in self._queue.coming.values() if task]:
            await asyncio.wait(tasks)
        if not line.text:
            raise AgainstTheRules(f"{line.speaker} has nothing to say to that.")
        return line

    def _on_ready(self, line: Line) -> None:
        state = self._table.state
        speaker = state.enemies.get(line.enemy or "")
        if not line.text or (speaker and speaker.hidden):
            return
        cast = state.spies | state.enemies
        others = {key: one.name for key, one in cast.items() if key not in (line.spy, line.enemy)}
        recalled = self._recall().recalled_by(line.text, others, line.brief.earlier if line.brief else "")
        line.recalls = [event for event in recalled if event != line.event]
        if self.settings.approve:
            self.held.add(line)
        else:
            self.delivery.say(line, self.settings)

    def _drop(self, line: Line) -> None:
        self.held.withdraw(lambda other: other is line)
        self.delivery.hush([line])

    def _find(self, line_id: str) -> Line:
        line = next((line for line in (*self.held.lines, *self.delivery.recent) if line.id == line_id), None)
        if line is None:
            raise NotFound("That line is no longer to hand.")
        return line

    def _withdraw(self, unwanted: Callable[[Line], bool]) -> None:
        self._queue.withdraw(unwanted)
        self.held.withdraw(unwanted)
        self.delivery.hush([line for line in self.delivery.recent if unwanted(line) and not line.hushed])
