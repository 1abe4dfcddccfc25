"""The WebSocket that pushes views, entries and lines."""

import asyncio

from aiohttp import WSMsgType, web
from msgspec.json import encode

from earpiece import __version__
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json
from earpiece.tables.audience import Inbox
from earpiece.web.door import PROTOCOL
from earpiece.web.routing import Call, route

RECENT = 60  # entries in the first message
PATIENCE = 10  # seconds that a listener may leave a message unread


@route("GET", "/api/tables/{table}/stream", who="players", status=101)
async def stream(call: Call) -> web.WebSocketResponse:
    """A WebSocket: `hello` with the view and recent entries, then a message for everything that happens."""
    table, player = call.table, call.player
    socket = web.WebSocketResponse(protocols=[PROTOCOL], heartbeat=30, compress=False, max_msg_size=1024, timeout=1)
    if not socket.can_prepare(call.request):
        raise Malformed("This address takes only a WebSocket.")
    await socket.prepare(call.request)
    with table.audience.seat(player) as inbox:
        hello: Json = {"type": "hello", "version": __version__, "view": table.view(player)}
        hello["entries"] = table.timeline(player, RECENT)
        for greeter in call.bridge.greeters:
            hello |= greeter(table, player)
        inbox.put_nowait(encode(hello))
        listening = asyncio.create_task(_until_closed(socket, inbox))
        try:
            await _forward(inbox, socket)
        except (TimeoutError, ConnectionError):
            if call.request.transport:
                call.request.transport.abort()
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
    async for _ in socket:  # clients send nothing, but reading answers their pings
        pass
    inbox.put_nowait(None)
