import asyncio
import socket

import pytest
from aiohttp import ClientSession, WSMsgType

from earpiece.tables.audience import BACKLOG, Audience


@pytest.fixture
async def listen(bridge):
    async with ClientSession(bridge.url, headers={"Authorization": f"Bearer {bridge.token}"}) as session:
        yield lambda table, query="": session.ws_connect(f"{table.path}/stream{query}")


async def next_of(stream, kind):
    while (message := await stream.receive_json(timeout=30))["type"] != kind:
        pass
    return message


async def test_each_listener_gets_their_own_view(bridge, listen):
    table = bridge.table()
    table.do("add_spy", name="Linda")
    async with listen(table) as gm, listen(table, "?as=ana") as ana:
        hello = await next_of(ana, "hello")
        assert (hello["view"]["seq"], len(hello["entries"])) == (1, 1)
        await next_of(gm, "hello")
        table.do("add_enemy", name="Sniper", hidden=True)
        assert "Sniper" in str(await next_of(gm, "entry"))
        seen = await next_of(ana, "entry")
        assert seen["view"]["seq"] == 2
        assert "sniper" not in str(seen).lower()


async def test_deleting_a_table_ends_its_streams(bridge, listen):
    table = bridge.table()
    async with listen(table) as stream:
        await next_of(stream, "hello")
        table.ask("DELETE")
        assert (await stream.receive(timeout=30)).type == WSMsgType.CLOSE


async def test_a_listener_that_stops_reading_is_dropped_and_holds_nobody_up(bridge, listen):
    table = bridge.table()
    for _ in range(40):
        table.do("add_enemy", name="Guard", appearance="tall " * 200)
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.connect(("127.0.0.1", bridge.port))
        deaf.sendall(
            f"GET {table.path}/stream HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {bridge.token}\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )
        async with listen(table) as stream:
            await next_of(stream, "hello")
            for _ in range(sent := 6 * BACKLOG // 50_000):  # a view here is about that many bytes
                seq = table.do("shuffle")["seq"]
                assert (await next_of(stream, "entry"))["entry"]["seq"] == seq
        heard = await asyncio.to_thread(read_to_the_end, deaf)
    assert 0 < heard.count(b'"type":"entry"') < sent


def read_to_the_end(connection):
    heard = bytearray()
    connection.settimeout(60)
    try:
        while chunk := connection.recv(2**16):
            heard += chunk
    except ConnectionResetError:
        pass
    return heard


def test_a_backlog_is_bounded():
    audience = Audience()
    with audience.seat(None) as inbox:
        for _ in range(BACKLOG // 1000 + 1):
            audience.tell({"type": "x" * 1000})
        assert (len(audience), inbox.qsize(), inbox.get_nowait()) == (0, 1, None)
