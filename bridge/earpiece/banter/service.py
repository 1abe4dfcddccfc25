"""Banter for every table."""

import asyncio
import time
from pathlib import Path

from earpiece.banter.table_banter import TableBanter
from earpiece.banter.writer import Writer
from earpiece.llm import Fault, Model
from earpiece.tables.lobby import Lobby
from earpiece.tables.table import Played, Table
from earpiece.voice.speaking.speech import Speech


class BanterService:
    def __init__(self, lobby: Lobby, model: Model, speech: Speech, folder: Path) -> None:
        self.writer = Writer(model, folder / "prompts")
        self._speech = speech
        self._open: dict[Table, TableBanter] = {}
        lobby.on_played.append(self._schedule)
        lobby.on_deleted.append(self._close)
        model.on_urgent.append(self._give_way)
        model.health.on_notice.append(self._tell_the_gm)
        speech.health.on_notice.append(self._tell_the_gm)

    def __getitem__(self, table: Table) -> TableBanter:
        if table not in self._open:
            self._open[table] = TableBanter(table, self.writer, self._speech)
        return self._open[table]

    def close(self) -> None:
        for table in list(self._open):
            self._close(table)

    def _schedule(self, played: Played) -> None:
        """The command's reply goes out first."""
        asyncio.get_running_loop().call_soon(lambda at: self[played.table].hear(played, at), time.monotonic())

    def _close(self, table: Table) -> None:
        if banter := self._open.pop(table, None):
            banter.close()

    def _give_way(self) -> None:
        for banter in self._open.values():
            banter.ahead.give_way()

    def _tell_the_gm(self, fault: Fault) -> None:
        for table in self._open:
            table.audience.tell({"type": "notice", "message": str(fault)}, gm_only=True)
