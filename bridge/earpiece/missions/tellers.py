"""Having the model tell each table's debrief. It starts as the mission ends, and the plain one is there meanwhile."""

import asyncio
from contextlib import suppress
from pathlib import Path

from earpiece.llm import Model
from earpiece.missions import telling
from earpiece.rules.refusals import Refusal
from earpiece.tables.lobby import Lobby
from earpiece.tables.table import Played, Table


class Tellers:
    def __init__(self, lobby: Lobby, model: Model, own_prompts: Path) -> None:
        self._lobby = lobby
        self._model = model
        self._own_prompts = own_prompts
        self.at_work: dict[str, asyncio.Task[None]] = {}  # by table id
        lobby.on_played.append(self._watch)
        lobby.on_deleted.append(self._stop)

    async def tell(self, table: Table, number: int = 0) -> None:
        told = await telling.tell(self._model, table, self._own_prompts, number)
        telling.keep(self._lobby.table(table.id), told)  # refuses if the table was deleted meanwhile

    def close(self) -> None:
        for task in self.at_work.values():
            task.cancel()

    def _watch(self, played: Played) -> None:
        was, now = (bool(state.mission and state.mission.over) for state in (played.before, played.after))
        if was != now and (now or played.entry.strikes):  # opening the next mission lets the telling finish
            self._stop(played.table)
            if now and played.entry.role == "play" and self._model.chosen:
                self.at_work[played.table.id] = asyncio.create_task(self._tell_if_able(played.table))

    def _stop(self, table: Table) -> None:
        if task := self.at_work.pop(table.id, None):
            task.cancel()

    async def _tell_if_able(self, table: Table) -> None:
        with suppress(Refusal):  # the model's faults reach the GM as notices
            await self.tell(table)
        del self.at_work[table.id]
        table.audience.tell({"type": "debrief"})
