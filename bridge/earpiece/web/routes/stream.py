"""The WebSocket that pushes views, entries and lines."""

import asyncio

from aiohttp import WSMsgType, web
from msgspec.json import encode

from earpiece import __version__
from earpiece.rules.refusals import Malformed
from earpiece.tables.audience import Inbox
from earpiece.web.principal import PROTOCOL
from earpiece.web.routing import Context, route
from earpiece.web.seating.guests import GUESTS
from earpiece.web.seating.sharing import SHARED

PATIENCE = 10  # seconds that a listener may leave a message unread


@route("GET", "/api/tables/{table}/stream", who="players", status=101)
async def stream(context: Context) -> web.WebSocketResponse:
    """A WebSocket: `hello` with the view and recent entries, then a message for everything that happens."""
    table, player = context.table, context.player
    socket = web.WebSocketResponse(protocols=[PROTOCOL], heartbeat=30, compress=False, max_msg_size=1024, timeout=1)
    if not socket.can_prepare(context.request):
        raise Malformed("This address takes only a WebSocket.")
    guests = context.request.app[GUESTS]
    with guests.attending(table, context.principal, shared=context.request.app[SHARED]) as inbox:
        roll = {"roll": guests.roll(table)} if context.by_gm else {}
        greeting = context.bridge.greeting(table, player)
        inbox.put_nowait(encode({"type": "hello", "version": __version__, **greeting, **roll}))
        await socket.prepare(context.request)
        listening = asyncio.create_task(_until_closed(socket, inbox))
        try:
            await _forward(inbox, socket)
        except (TimeoutError, ConnectionError):
            if context.request.transport:
                context.request.transport.abort()
        finally:
            listening.cancel()
    return socket


async def _forward(inbox: Inbox, socket: web.WebSocketResponse) -> None:
    while (message := await inbox.get()) is not None:
        async with asyncio.timeout(PATIENCE):
            await socket.send_frame(message, WSMsgType.TEXT)
    async with asyncio.timeout(PATIENCE):
        await socket.close()


async def _until_closed(socket: web.WebSocketResponse, inbox: Inbox) -> None:
    async for _ in socket:  # a page cannot see the protocol's own pings, so it asks whether the line is alive
        if inbox.empty():
            inbox.put_nowait(b'{"type":"pong"}')
    inbox.put_nowait(None)
