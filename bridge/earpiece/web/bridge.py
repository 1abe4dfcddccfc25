"""The bridge's features, and how they are joined. This is the one place that makes, starts and closes them."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from aiohttp import web

from earpiece.banter.service import BanterService
from earpiece.banter.transcript import lines_of
from earpiece.llm import Model
from earpiece.llm.checkup import checkup
from earpiece.missions.aloud import read_out
from earpiece.missions.campaign.storyteller import Storyteller
from earpiece.missions.danger import Danger
from earpiece.missions.tellers import Tellers
from earpiece.people.service import PeopleService
from earpiece.rules.state import Json, Player
from earpiece.tables.lobby import Lobby
from earpiece.tables.table import Table
from earpiece.voice.listening.clips import MOST_SECONDS
from earpiece.voice.listening.listening import Listening
from earpiece.voice.speaking.speech import Speech
from earpiece.web.resends import Resends
from earpiece.web.throttle import Throttle
from earpiece.whispers.service import Whispers

_RECENT_ENTRIES = 60
_RECENT_LINES = 100


class Bridge:
    def __init__(self, folder: Path, lobby: Lobby, token: str) -> None:
        self.folder = folder
        self.lobby = lobby
        self.token = token
        self.origins: set[str] = set(lobby.store.setting("origins", []))  # the Foundry servers that have been paired
        self.throttle = Throttle()
        self.resends = Resends()
        self.model = Model(lobby.store)
        self.speech = Speech(lobby.store, folder)
        self.listening = Listening(lobby.store, folder, self._announce_listening)
        self.banter = BanterService(lobby, self.model, self.speech, folder)
        self.people = PeopleService(lobby, self.banter)
        self.storyteller = Storyteller(lobby, self.banter)
        self.tellers = Tellers(lobby, self.model, folder / "prompts")
        self.danger = Danger()
        self.whispers = Whispers(lobby, self.model, self.banter)
        lobby.on_played.append(partial(read_out, self.banter, self.storyteller))

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        self.speech.open()
        warming = asyncio.get_running_loop().call_later(0.02, self._warm_up)  # once the bridge has said it is ready
        yield
        warming.cancel()
        self.storyteller.close()
        self.tellers.close()
        self.whispers.close()
        self.people.close()
        self.banter.close()
        await self.listening.close()
        await self.speech.close()
        await self.model.close()

    async def checkups(self) -> list[Json]:
        """A report on each feature, as {name, ok, message}."""
        return list(await asyncio.gather(self.listening.checkup(), checkup(self.model), self.speech.checkup()))

    def greeting(self, table: Table, player: Player) -> Json:
        """What a new listener needs to catch up."""
        greeting: Json = {
            "view": table.view(player),
            "entries": table.timeline(player, _RECENT_ENTRIES),
            "lines": lines_of(table, _RECENT_LINES),
            **self._listening_news(player),
        }
        if player is None:
            self.banter[table].delivery.forget_cued()
            greeting["held"] = self.banter[table].held.shown()
            greeting["whispers"] = self.whispers.waiting(table)
        return greeting

    def _warm_up(self) -> None:
        asyncio.get_running_loop().run_in_executor(None, self.banter.writer.warm_up)
        self.model.warm_up()

    def _listening_news(self, player: Player) -> Json:
        return {"listening": {**self.listening.shown(to_gm=player is None), "most_seconds": MOST_SECONDS}}

    def _announce_listening(self) -> None:
        for table in self.lobby.open_tables:
            table.audience.tell_each(lambda player: {"type": "listening", **self._listening_news(player)})


BRIDGE = web.AppKey("bridge", Bridge)
