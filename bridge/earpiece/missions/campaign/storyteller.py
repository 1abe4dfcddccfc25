"""Bringing the past to the table aloud: "Previously" as a game session opens, and enemies who remember."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from earpiece.banter.cleanup import LONGEST
from earpiece.banter.cues import Beat
from earpiece.banter.service import BanterService
from earpiece.banter.settings import settings_of
from earpiece.missions.campaign.entrances import entrances
from earpiece.missions.campaign.fugitives import Career, careers
from earpiece.missions.campaign.previously import previously
from earpiece.missions.chronicle import recaps_of
from earpiece.missions.recap import Recap
from earpiece.rules.events import Event, public
from earpiece.tables.lobby import Lobby
from earpiece.tables.table import Played, Table
from earpiece.voice.speaking.pieces import passages

_AN_EVENING = 6 * 3600  # seconds
_MOST_ENTRANCES = 2  # for one command


@dataclass
class _Evening:
    """What has gone on at one table since the bridge started."""

    tasks: set[asyncio.Task[None]] = field(default_factory=set)
    opening: asyncio.Task[None] | None = None
    recalled: bool = False
    told: str = ""  # the latest "Previously"
    told_at: float = 0
    entrances: set[str] = field(default_factory=set)


def story_so_far(table: Table, recaps: Sequence[Recap]) -> str:
    names = [sheet["name"] for recap in recaps[-3:] for sheet in recap.spies.values()]
    allows = settings_of(table).content_filter.allows
    return previously(recaps, table.label.name, lambda text: not text or allows(text, set(names)))


class Storyteller:
    def __init__(self, lobby: Lobby, banter: BanterService) -> None:
        self._banter = banter
        self._evenings: dict[Table, _Evening] = {}
        lobby.on_played.append(self._watch)
        lobby.on_deleted.append(self._stop)

    def afterwards(self, table: Table, speak: Callable[[], object]) -> None:
        """For words that belong after the "Previously" that a command has just called for, if it has."""
        opening = self._evenings.get(table, _Evening()).opening
        if opening and not opening.done():
            opening.add_done_callback(lambda task: task.cancelled() or speak())
        else:
            speak()

    def close(self) -> None:
        for table in list(self._evenings):
            self._stop(table)

    def _watch(self, played: Played) -> None:
        table, entry, news = played.table, played.entry, public(played.news)
        evening = self._evenings.setdefault(table, _Evening())
        if opening := next((event for event in news if event.kind in ("new_session", "mission_opens")), None):
            asked = entry.command["type"] == "new_session"
            evening.opening = self._start(evening, self._open(table, opening, asked=asked))
        if played.after.mission or entry.command["type"] == "announce":
            arrivals = [event for event in news if event.kind == "enemy_appears"]
            changed = entry.restores or (entry.strikes and self._banter[table].old_scores)
            if arrivals or changed or not evening.recalled:
                evening.recalled = True
                self._start(evening, self._recall(table, arrivals))

    async def _open(self, table: Table, opening: Event, *, asked: bool) -> None:
        """A mission opens a game session twice, at its briefing and at its first scene. One telling does for both."""
        recaps, evening = await recaps_of(table), self._evenings[table]
        if not any(opening.id in recap.told for recap in recaps[-2:]):  # undone already
            return
        text = story_so_far(table, recaps if asked else [*recaps[:-1], Recap(0, 0, 0)])
        if text and (asked or text != evening.told or time.time() > evening.told_at + _AN_EVENING):
            evening.told, evening.told_at = text, time.time()
            for passage in passages(text, LONGEST):
                self._banter[table].volunteer(passage, "reading")

    async def _recall(self, table: Table, arrivals: Sequence[Event]) -> None:
        recaps, banter = await recaps_of(table), self._banter[table]
        present = table.state.active_enemies()
        back = {career.foe.key: career for career in careers(recaps) if career.earlier and career.foe.key in present}
        banter.old_scores.clear()
        for key, career in back.items():
            banter.old_scores[key] = _scores(career)
        entering = [event for event in arrivals if event.enemy in back and back[event.enemy].is_return]
        for event in entering[:_MOST_ENTRANCES]:
            self._enter(table, back[event.enemy or ""], event.action)

    def _enter(self, table: Table, career: Career, action: str) -> None:
        assert career.earlier
        banter, said, spies = self._banter[table], self._evenings[table].entrances, table.state.active_spies()
        names = [one.name for one in (*table.state.spies.values(), career.foe)]
        lines = entrances(career.earlier, spies, table.game.tone, Random())
        fit = (text for text in lines if text not in said and banter.settings.content_filter.allows(text, names))
        if text := next(fit, None):
            said.add(text)
            banter.volunteer(text, "returns", career.foe.key, action)

    def _start(self, evening: _Evening, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        evening.tasks.add(task)
        task.add_done_callback(evening.tasks.discard)
        return task

    def _stop(self, table: Table) -> None:
        for task in self._evenings.pop(table, _Evening()).tasks:
            task.cancel()


def _scores(career: Career) -> list[Beat]:
    memories = career.earlier.memories() if career.earlier else []
    return [
        Beat(one.kind, one.cue, career.foe.key, one.spy, one.words, one.invoked, action="long ago") for one in memories
    ]
