"""50 tables, each with a command a second and 5 listeners: reply and push times beside the floor, and memory."""

import argparse
import asyncio
import time
import uuid
from collections import defaultdict
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
from aiohttp import ClientSession, ClientWebSocketResponse, TCPConnector
from msgspec import json

from benchmarks.floor import floor
from benchmarks.tables import SMALL, Fight, prepare
from benchmarks.timing import percentile, print_table
from earpiece.rules.games import GAMES
from tests.harness import TOKEN, Bridge

TABLES = 50
VIEWERS = ("", "", "?as=p0", "?as=p1", "?as=p2")
Times = defaultdict[str, list[float]]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--seconds", type=int, default=90)
    seconds = options.parse_args().seconds
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / "data"
        tables = [prepare(folder, list(GAMES)[n % len(GAMES)], SMALL) for n in range(TABLES)]
        with Bridge(folder) as bridge, floor(folder) as floor_port:
            asyncio.run(_crowd(bridge, f"http://127.0.0.1:{floor_port}/", tables, seconds))


async def _crowd(bridge: Bridge, floor_url: str, tables: list[str], seconds: int) -> None:
    times: Times = defaultdict(list)
    memory = []
    headers = {"Authorization": f"Bearer {TOKEN}"}
    async with ClientSession(headers=headers, connector=TCPConnector(limit=0)) as session:
        urls = [f"{bridge.url}/api/tables/{table}" for table in tables]
        playing = asyncio.gather(*(_play(session, url, floor_url, seconds, times) for url in urls))
        for _ in range(6):
            await asyncio.sleep(seconds / 6)
            memory.append(f"{psutil.Process(bridge.process.pid).memory_info().rss / 1e6:.0f}")
        await playing
    rows = [(name, len(ms), percentile(ms, 0.5), percentile(ms, 0.99)) for name, ms in times.items()]
    print_table(["Measure", "Samples", "p50 (ms)", "p99 (ms)"], rows)
    print(f"Memory every {seconds / 6:.0f} s: {', '.join(memory)} MB")


async def _play(session: ClientSession, url: str, floor_url: str, seconds: int, times: Times) -> None:
    async def post(name: str, to: str, command: object) -> bytes:
        start = time.perf_counter()
        async with session.post(to, json=command, raise_for_status=True) as response:
            reply = await response.read()
        times[name].append((time.perf_counter() - start) * 1000)
        return reply

    async def listen(stream: ClientWebSocketResponse) -> None:
        async for message in stream:
            if message.data.startswith('{"type":"entry"'):
                times["Push to a listener"].append((time.perf_counter() - sent) * 1000)

    streams = [await session.ws_connect(f"{url}/stream{viewer}") for viewer in VIEWERS]
    listeners = asyncio.gather(*map(listen, streams))
    view = await (await session.get(url)).json()
    fight, random, begun = Fight(view), Random(url), time.perf_counter() + 1
    for second in range(seconds):
        await asyncio.sleep(begun + second + random.random() * 0.9 - time.perf_counter())
        command, sent = {"id": uuid.uuid4().hex, **fight.next(view)}, time.perf_counter()
        view = json.decode(await post("Command", f"{url}/commands", command))["view"]
        await asyncio.sleep(0.05)
        await post("Floor", floor_url, command)
    await asyncio.gather(*(stream.close() for stream in streams), listeners)
