"""A reply that nobody reads."""

import asyncio
import socket

import psutil
from aiohttp import ClientSession
from yarl import URL

from earpiece.web import door
from earpiece.web.server import serving


def lines_open(port):
    """The bridge's ends of them, by the caller's port."""
    return {line.raddr.port for line in psutil.Process().net_connections() if line.laddr.port == port and line.raddr}


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_caller_who_never_reads_is_hung_up_on_and_one_who_does_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(door, "READING_SECONDS", 0.3)
    async with serving(tmp_path, 0) as link, ClientSession(URL(link).origin()) as reader:
        port = URL(link).port
        await (await reader.get("/api/health")).read()
        readers = lines_open(port)
        with socket.socket() as asleep:
            asleep.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            asleep.connect(("127.0.0.1", port))
            asleep.sendall(b"GET /api/openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n" * 200)  # more than buffers hold
            own = asleep.getsockname()[1]
            await until(lambda: own in lines_open(port))
            await until(lambda: own not in lines_open(port))
        assert lines_open(port) == readers != set()
