"""The second listener, which players' devices and the GM's tunnel reach. It is off until the GM shares."""

import asyncio
import errno
import socket
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Literal

import structlog
from aiohttp import web
from msgspec import Struct, convert, structs
from yarl import URL

from earpiece import DEFAULT_PORT
from earpiece.rules.refusals import AgainstTheRules, Malformed, Refusal
from earpiece.tables.lobby import Lobby
from earpiece.web.seating.adapters import LOOPBACK, Adapter, adapters

_SETTING = "sharing"
_SAME_EVENING = 12 * 3600  # a later start may be on a café's network, so it waits to be told

Cause = Literal["loopback", "adapter", "firewall", "guest_network", "other_adapter", "tunnel", "host"]
log = structlog.get_logger()


class Choice(Struct):
    address: str = LOOPBACK
    port: int = DEFAULT_PORT + 1
    public_url: str = ""
    since: float = 0  # 0 when it is off


class Status(Struct):
    on: bool
    url: str | None
    address: str
    port: int
    public_url: str
    adapters: list[Adapter]
    reached: bool  # by any device, since sharing began
    causes: list[Cause]  # why one might not connect, the likeliest first
    system: str


class Sharing:
    def __init__(self, lobby: Lobby, make_app: Callable[[], web.Application]) -> None:
        self._lobby, self._make_app = lobby, make_app
        self.choice = convert(lobby.store.setting(_SETTING, {}), Choice)
        self._runner: web.AppRunner | None = None
        self._changing = asyncio.Lock()
        self._reached = self._misnamed = False

    @property
    def url(self) -> str | None:
        """Where players' links lead."""
        choice = self.choice
        return (choice.public_url or f"http://{choice.address}:{choice.port}") if self._runner else None

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        """A restart in mid-game brings the phones back."""
        if (choice := self.choice).since:
            latest = max([choice.since, *(table["played"] for table in self._lobby.listing())])
            try:
                if time.time() - latest < _SAME_EVENING:
                    await self.start(choice.address, choice.port, choice.public_url)
                else:
                    await self.stop()
            except Refusal as refusal:
                log.warning("sharing is off", cause=str(refusal))
                with suppress(Refusal):
                    await self.stop()  # the GM now sees it off, so a later start must not turn it on
        yield
        await self._close()

    async def start(self, address: str, port: int | None = None, public_url: str = "") -> None:
        """Without a port, the last one if it is free."""
        origin = _origin(public_url) if public_url.strip() else ""
        if address not in [adapter.address for adapter in adapters()]:
            raise Malformed(f"This computer has no address {address}. Its network may have changed: pick another.")
        async with self._changing:
            if self._runner and address == self.choice.address and port in (None, self.choice.port):
                self._keep(structs.replace(self.choice, public_url=origin))
            else:
                await self._open(_listen(address, port, self.choice.port), address, origin)
            self._reached = self._misnamed = False
        log.info("sharing with players", url=self.url)

    async def stop(self) -> None:
        async with self._changing:
            await self._close()
            self._keep(structs.replace(self.choice, since=0))

    def answers_to(self, name: str) -> bool:
        """Whether a request's Host is this computer's address or the tunnel's."""
        return name in (self.choice.address, URL(self.choice.public_url).host_subcomponent)

    def note(self, request: web.Request, *, welcome: bool) -> None:
        """What has got through says what may be stopping the rest."""
        own = request.remote == self.choice.address != LOOPBACK  # the GM trying the link proves nothing
        self._reached |= welcome and not own
        self._misnamed |= not welcome

    def status(self) -> Status:
        choice, found = self.choice, adapters()
        causes = likely_causes(choice, found, reached=self._reached, misnamed=self._misnamed)
        place = choice.address, choice.port, choice.public_url
        return Status(bool(self._runner), self.url, *place, found, self._reached, causes, sys.platform)

    async def _open(self, listener: socket.socket, address: str, origin: str) -> None:
        try:
            self._keep(Choice(address, listener.getsockname()[1], origin, time.time()))
        except Refusal:
            listener.close()
            raise
        await self._close()
        self._runner = web.AppRunner(self._make_app(), access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()

    async def _close(self) -> None:
        runner, self._runner = self._runner, None
        if runner:
            await runner.cleanup()

    def _keep(self, choice: Choice) -> None:
        with self._lobby.store.saving():
            self._lobby.store.set_setting(_SETTING, choice)
        self.choice = choice


def likely_causes(choice: Choice, found: list[Adapter], *, reached: bool, misnamed: bool) -> list[Cause]:
    if choice.public_url:
        return ["host", "tunnel"] if misnamed and not reached else ["tunnel"]
    kind = next((each.kind for each in found if each.address == choice.address), None)
    if kind == "loopback":
        return ["loopback"]
    if reached and kind:
        return ["guest_network"]  # one device got through, so the address and the firewall are right
    causes: list[Cause] = ["firewall", "guest_network"]
    if kind != "home":
        return ["adapter", *causes]
    return [*causes, "other_adapter"] if sum(each.kind == "home" for each in found) > 1 else causes


def _listen(address: str, port: int | None, last: int) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((address, last))
    try:
        return socket.create_server((address, port or 0))
    except OSError as error:
        cause = "is in use by another program" if error.errno == errno.EADDRINUSE else f"cannot be used ({error})"
        raise AgainstTheRules(f"Port {port or last} at {address} {cause}.") from error


def _origin(public_url: str) -> str:
    text = public_url.strip()
    with suppress(ValueError):
        url = URL(text if "://" in text else f"https://{text}")
        plain = url.path == "/" and not (url.user or url.query_string or url.fragment) and " " not in text
        if url.scheme in ("http", "https") and url.host and plain:
            return str(url.origin())
    raise Malformed("Give only your tunnel's address, such as https://spies.example.com, with nothing after it.")


SHARING = web.AppKey("sharing", Sharing)
SHARED = web.AppKey("shared", bool)  # whether an application is the shared listener's
