"""One table's banter, from a played command to a line on the stage."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import filterfalse

import structlog
from msgspec import structs

from earpiece.banter.ahead import Ahead
from earpiece.banter.briefs import Brief, Briefing
from earpiece.banter.casting import Casting
from earpiece.banter.cleanup import LONGEST, spoken_part
from earpiece.banter.cues import Beat, beats_in, worth_a_line
from earpiece.banter.memory import Memory
from earpiece.banter.personas import narrator
from earpiece.banter.settings import change_settings, settings_of
from earpiece.banter.stage import Line, Stage, new_id
from earpiece.banter.transcript import Said, announce_retired
from earpiece.banter.writer import Writer
from earpiece.rules.events import Event
from earpiece.rules.refusals import AgainstTheRules, NotFound, NotYours, TooFast
from earpiece.rules.state import AnyState, Json, Player
from earpiece.tables.entries import Entry
from earpiece.tables.table import Played, Table
from earpiece.voice.speaking.pieces import passages
from earpiece.voice.speaking.speech import Speech

DEADLINE = 2.1  # seconds for the model, which leaves time for a stock line to arrive within 2.5
NARRATOR = "Narrator"
_MOST_AT_ONCE = 64  # lines that are waiting for the model
_TRIES = 2
_TOO_LATE = 0.3  # seconds
_MOST_HELD = 20
_RETORT_EVERY = 2  # seconds, for each player

log = structlog.get_logger()


class Booth:
    def __init__(self, table: Table, writer: Writer, speech: Speech) -> None:
        self.settings = settings_of(table)
        self.stage = Stage(table, speech)
        self.held: deque[Line] = deque(maxlen=_MOST_HELD)
        self._table, self._writer, self._speech = table, writer, speech
        self._said, self._casting = Said(table), Casting(table)
        self._memory: Memory | None = None
        self._coming: deque[tuple[Line, asyncio.Task[None] | None]] = deque()
        self._cut_off: deque[Line] = deque(maxlen=_MOST_AT_ONCE)  # undone before they were said; a redo wants them
        self._retorted: dict[Player, float] = {}
        self.ahead = Ahead(table, writer, speech, self.stage, self._said, self._casting)

    def hear(self, played: Played, at: float) -> None:
        entry, game = played.entry, self._table.game
        if entry.strikes or entry.restores or entry.retells:
            self._go_back(entry, at)
        if self.settings.chattiness == "off":
            self._memory = None
            return
        memory = self._recall(before=entry.seq)
        briefing, chosen = self._briefing(played.after, played.before), worth_a_line(beats_in(game, played.news))
        for beat in beats_in(game, entry.events):
            if beat in chosen and (brief := briefing.brief(beat)) and self._wants(brief):
                self._write(self._line(beat, brief, entry.seq, asked_for=False), at)
            memory.add(beat)
        self.ahead.plan(self._briefing, self._wants, aloud=self.settings.audio != "nobody")

    def change(self, changes: Json) -> None:
        self.settings = change_settings(self._table, changes)
        self.ahead.rest()

    async def retort(self, player: Player, enemy: str, text: str, spy: str | None = None) -> Line:
        state, now = self._table.state, time.monotonic()
        state.active_enemy(enemy)
        theirs = list(state.active_spies(player))
        spy = spy or (theirs[0] if len(theirs) == 1 else None)
        if spy and not state.spy(spy).answers_to(player):
            raise NotYours(f"{state.spy(spy).name} is not your spy.")
        beat = Beat("retort", self._table.game.cues["retort"], enemy, spy, " ".join(text.split()))
        brief = self._briefing().brief(beat)
        assert brief
        if objection := brief.manners.objection(beat.words, brief.names):
            raise AgainstTheRules(f"That is not for this table. {objection.partition(':')[0].rstrip('.')}.")
        if player is not None and now < self._retorted.get(player, 0):
            raise TooFast(f"Give {brief.enemy} a moment to answer.")
        self._retorted[player] = now + _RETORT_EVERY
        line = self._line(beat, brief, self._table.log.seq)
        line.answers = {"speaker": brief.spy or "The spies", "text": beat.words}
        return await self._written(line)

    def type_line(self, text: str, enemy: str | None = None, cue: str = "typed") -> Line:
        """The GM's own words, which are neither filtered nor held."""
        sheet = self._table.state.enemies.get(enemy or "")
        if enemy is not None and not (sheet and not sheet.hidden):
            raise AgainstTheRules(f"There is no enemy called {enemy} in sight.")
        voice = self._casting.voice(enemy, self._briefing().persona(enemy) if sheet else narrator())
        speaker = sheet.name if sheet else NARRATOR
        line = Line(
            seq=self._table.log.seq, cue=cue, speaker=speaker, voice=voice, enemy=enemy, text=" ".join(text.split())
        )
        self.stage.say(line, self.settings)
        return line

    def read_aloud(self, text: str) -> list[Line]:
        return [self.type_line(passage, cue="reading") for passage in passages(text, LONGEST)]

    def shown_held(self) -> list[Json]:
        return [line.shown() for line in self.held]

    def approve(self, line_id: str, text: str | None = None) -> Line:
        line = self._find(line_id)
        if line not in self.held:
            raise AgainstTheRules("That line has already been said.")
        if text is not None and (edited := " ".join(text.split())) != line.text:
            line.text, line.source = edited, "gm"
        line.asked_for, line.hushed = True, False
        self._withdraw_held(lambda other: other is line)
        self.stage.say(line, self.settings)
        return line

    def skip(self, line_id: str) -> None:
        line = self._find(line_id)
        self._withdraw_held(lambda other: other is line)
        self.stage.hush([line])

    async def another(self, line_id: str) -> Line:
        old = self._find(line_id)
        if old.brief is None:
            raise AgainstTheRules("You wrote that line. Type another.")
        replaces = old.replaces if old in self.held else old.id
        self.skip(line_id)
        brief = structs.replace(old.brief, manners=self.settings.manners)
        return await self._written(
            replace(old, id=new_id(), text="", brief=brief, replaces=replaces, asked_for=True, hushed=False)
        )

    def hush(self) -> None:
        self.stage.hush([*self.stage.recent, *(line for line, _ in self._coming)])

    def close(self) -> None:
        self.ahead.close()
        self.stage.close()
        self._withdraw(lambda _: True)

    def _go_back(self, entry: Entry[Event], at: float) -> None:
        """A line goes with the events that it speaks of, and comes back with them."""
        self._memory = None
        gone = set(entry.gone)

        def went(line: Line) -> bool:
            return not gone.isdisjoint([line.event, *line.recalls]) if line.event else line.seq in entry.strikes

        self._cut_off.extend(line for line, _ in self._coming if went(line))
        self._withdraw(went)
        for line in [line for line in self._cut_off if line.event in entry.back or line.seq in entry.restores]:
            self._cut_off.remove(line)
            self._write(line, at)
        if entry.gone or entry.back:
            announce_retired(self._table, {*entry.gone, *entry.back})

    def _recall(self, before: int | None = None) -> Memory:
        self._memory = self._memory or Memory(self._table.game, self._table.log, before)
        return self._memory

    def _briefing(self, state: AnyState | None = None, earlier: AnyState | None = None) -> Briefing:
        table, own = self._table, self._writer.library.own
        return Briefing(table.game, state or table.state, self._recall(), self.settings.manners, own, earlier)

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
            voice=self._casting.voice(enemy, brief.persona or narrator()),
            highlight=brief.highlight,
            brief=brief,
            asked_for=asked_for,
        )

    def _write(self, line: Line, at: float) -> None:
        """Lines are written side by side, each to its own deadline, and said in the order of their beats."""
        assert line.brief
        task = None
        if text := self.ahead.take(line.brief):
            self._settle(line, text)
        elif self._writer.model.chosen and len(self._coming) < _MOST_AT_ONCE:
            task = asyncio.create_task(self._ask(line, line.brief, at + DEADLINE))
            task.add_done_callback(lambda _: self._flush())
        else:
            self._settle(line, None)
        self._coming.append((line, task))
        self._flush()

    async def _written(self, line: Line) -> Line:
        self._write(line, time.monotonic())
        if tasks := [task for _, task in self._coming if task]:
            await asyncio.wait(tasks)
        if not line.text:
            raise AgainstTheRules(f"{line.speaker} has nothing to say to that.")
        return line

    async def _ask(self, line: Line, brief: Brief, deadline: float) -> None:
        text = None
        try:
            text = await self._from_model(line, brief, deadline)
        except Exception:
            log.exception("the model's reply could not be handled")
        self._settle(line, text)

    async def _from_model(self, line: Line, brief: Brief, deadline: float) -> str | None:
        text = await self.ahead.await_line(brief, deadline - time.monotonic())
        for _ in range(_TRIES):
            if text or (seconds := deadline - time.monotonic()) < _TOO_LATE:
                break
            text = await self._writer.write(brief, seconds, urgent=True, on_words=partial(self._voice_early, line))
            if text is None:
                break
            text = text if self.ahead.fits(text, brief) else None
        return text

    def _voice_early(self, line: Line, so_far: str) -> None:
        """The first words are voiced while the rest are written, though nothing is heard until the line is whole."""
        if (engine := self._speech.engine) and self._table.audience and len(so_far) < LONGEST:
            pieces = engine.pieces(spoken_part(so_far, [line.speaker]))
            if len(pieces) > 1:
                self._speech.clip(line.voice, pieces[0])

    def _settle(self, line: Line, from_model: str | None) -> None:
        assert line.brief
        line.text = from_model or self.ahead.take_from_stock(line.brief) or ""
        line.source = "llm" if from_model else "stock"
        self._said.add(line.text)
        state = self._table.state
        names = {
            key: one.name for key, one in (state.spies | state.enemies).items() if key not in (line.spy, line.enemy)
        }
        line.recalls = [event for event in self._recall().recalled_by(line.text, names) if event != line.event]

    def _flush(self) -> None:
        while self._coming and ((task := self._coming[0][1]) is None or task.done()):
            line, _ = self._coming.popleft()
            speaker = self._table.state.enemies.get(line.enemy or "")
            if not line.text or (speaker and speaker.hidden):
                continue
            if self.settings.approve:
                self.held.append(line)
                self._show_held()
            else:
                self.stage.say(line, self.settings)

    def _find(self, line_id: str) -> Line:
        line = next((line for line in (*self.held, *self.stage.recent) if line.id == line_id), None)
        if line is None:
            raise NotFound("That line is no longer to hand.")
        return line

    def _withdraw(self, unwanted: Callable[[Line], bool]) -> None:
        for line, task in list(self._coming):
            if unwanted(line):
                self._coming.remove((line, task))
                if task:
                    task.cancel()
        self._withdraw_held(unwanted)
        self.stage.hush([line for line in self.stage.recent if unwanted(line) and not line.hushed])

    def _withdraw_held(self, unwanted: Callable[[Line], bool]) -> None:
        if any(map(unwanted, self.held)):
            self.held = deque(filterfalse(unwanted, self.held), _MOST_HELD)
            self._show_held()

    def _show_held(self) -> None:
        self._table.audience.tell({"type": "held", "held": self.shown_held()}, gm_only=True)
