"""Conversations for every table."""

import asyncio

from earpiece.banter.service import BanterService
from earpiece.people.conversations import Conversations
from earpiece.tables.lobby import Lobby
from earpiece.tables.table import Played, Table


class PeopleService:
    def __init__(self, lobby: Lobby, banter: BanterService) -> None:
        self._banter = banter
        self._open: dict[Table, Conversations] = {}
        lobby.on_played.append(self._schedule)
        lobby.on_deleted.append(self._close)

    def __getitem__(self, table: Table) -> Conversations:
        if table not in self._open:
            self._open[table] = Conversations(table, self._banter[table], self._banter.writer)
        return self._open[table]

    def close(self) -> None:
        for table in list(self._open):
            self._close(table)

    def _schedule(self, played: Played) -> None:
        """The command's reply goes out first."""
        asyncio.get_running_loop().call_soon(self[played.table].hear, played)

    def _close(self, table: Table) -> None:
        if conversations := self._open.pop(table, None):
            conversations.close()
