"""The GM's laptop or a player's phone: it sends requests, follows the stream, and remembers all that reached it."""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from aiohttp import ClientConnectionError, ClientPayloadError, ClientSession
from msgspec import json

from earpiece.rules.state import Json
from tests.harness import Refused

_PATIENCE = 90  # seconds, for a restart on a busy machine


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(_PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Device:
    def __init__(self, session: ClientSession, table_url: str, token: str, name: str) -> None:
        self.name = name
        self.view: Json = {"seq": -1}
        self.entries: set[int] = set()
        self.lines: dict[str, Json] = {}
        self.clips = Counter[bool]()  # by whether there was sound in them
        self.following: asyncio.Task[None] | None = None
        self._session, self._url, self._headers = session, table_url, {"Authorization": f"Bearer {token}"}

    async def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        """Sent again until it is answered, as the pages do. Raises Refused."""
        async with asyncio.timeout(_PATIENCE):
            while True:
                with suppress(ClientConnectionError, ClientPayloadError):
                    async with self._session.request(
                        method, self._url + path, json=body, headers=self._headers
                    ) as sent:
                        reply: Json = json.decode(await sent.read())
                    if not sent.ok:
                        raise Refused(sent.status, reply)
                    return reply
                await asyncio.sleep(0.2)

    def connect(self) -> None:
        self.following = self.following or asyncio.create_task(self._follow())

    def drop(self) -> None:
        """With no goodbye, as a phone that has gone out of range."""
        if self.following:
            self.following.cancel()
        self.following = None

    async def reach(self, seq: int) -> None:
        await until(lambda: self.view["seq"] >= seq)

    async def _follow(self) -> None:
        while True:
            with suppress(ClientConnectionError):
                stream = await self._session.ws_connect(f"{self._url}/stream", headers=self._headers)
                try:
                    async for message in stream:
                        self._hear(json.decode(message.data))
                finally:
                    if line := stream.get_extra_info("socket"):
                        with suppress(OSError):
                            line.shutdown(socket.SHUT_RDWR)
                    await stream.close()
            await asyncio.sleep(0.2)

    def _hear(self, message: Json) -> None:
        self.view = message.get("view", self.view)
        match message["type"]:
            case "hello":
                self.entries.update(entry["seq"] for entry in message["entries"])
                self.lines.update((line["id"], line) for line in message["lines"])
            case "entry":
                self.entries.add(message["entry"]["seq"])
            case "line":
                self.lines[message["line"]["id"]] = message["line"]
            case "clip":
                self.clips[bool(message["audio"])] += 1
