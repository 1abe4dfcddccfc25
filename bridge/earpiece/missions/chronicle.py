"""A table's whole log as recaps. It is read once, and after that only what is new or has been taken back."""

import asyncio
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from earpiece.missions.noting import Noting
from earpiece.missions.recap import Recap
from earpiece.rules.refusals import NotFound
from earpiece.rules.state import Json
from earpiece.tables.patches import patched
from earpiece.tables.table import Table

_PAGE = 50  # entries read between two turns of the event loop
_SIDES = ("spies", "enemies")


class _Chronicle:
    def __init__(self, table: Table) -> None:
        self.recaps: list[Recap] = []
        self._sheets: dict[str, Json] = {}
        self._read = 0
        self._state: Json = {}  # after that entry
        self._checked = table.log.seq  # for what they strike out or bring back
        self._go_back(table, 1)

    def read_on(self, table: Table) -> bool:
        """One page. Gives whether there is more."""
        log = table.log
        newer = log.between(self._checked + 1, log.seq)
        changed = min((seq for entry, _ in newer for seq in (*entry.strikes, *entry.restores)), default=log.seq + 1)
        self._checked = log.seq
        if changed <= self._read:
            self._go_back(table, changed)
        for entry, struck in log.between(self._read + 1, self._read + _PAGE):
            before = self._state
            self._read, self._state = entry.seq, patched(before, entry.patch)
            self._see(before)  # struck entries too: a correction replays them, with enemies who come and go within it
            if entry.role == "play" and not struck:
                Noting(table.game, self.recaps, entry, self._sheets, before, self._state).note()
        return self._read < self._checked

    def _go_back(self, table: Table, seq: int) -> None:
        while self.recaps and self.recaps[-1].last >= seq:
            seq = min(seq, self.recaps.pop().first)
        self._read, self._state = seq - 1, table.log.state_at(seq - 1)
        self._see({})

    def _see(self, before: Json) -> None:
        for side in _SIDES:
            if self._state[side] is not before.get(side):
                self._sheets |= {key: sheet for key, sheet in self._state[side].items() if not sheet.get("hidden")}


_chronicles: WeakKeyDictionary[Table, _Chronicle] = WeakKeyDictionary()


async def recaps_of(table: Table) -> list[Recap]:
    """Oldest first. Shared between callers, and true only until the next `await`."""
    if table not in _chronicles:
        _chronicles[table] = _Chronicle(table)
    while _chronicles[table].read_on(table):  # noqa: ASYNC110
        await asyncio.sleep(0)
    return _chronicles[table].recaps


def missions_in(recaps: Sequence[Recap]) -> list[Recap]:
    """Without those that were left at the briefing for another."""
    missions = [recap for recap in recaps if recap.opened]
    return [recap for recap in missions if recap.over or recap.scenes or recap is missions[-1]]


async def mission_of(table: Table, number: int = 0) -> Recap:
    """They count from 1. By default, the latest."""
    missions = missions_in(await recaps_of(table))
    if not missions:
        raise NotFound("This table has played no mission yet.")
    if number > len(missions):
        raise NotFound(f"This table has no mission {number}: it has played {len(missions)}.")
    return missions[number - 1]
