"""A four-hour evening at speed, in both games at once. It fails if anything grows, is lost or logs an error.

An hour at each table is 360 turns, one for every 10 seconds, with a phrase, question or the like on every third.
The model is away for a fifth of each hour, in a different way each time. After the last hour, the bridge is killed in
mid-play. Speech needs EARPIECE_VOICES and EARPIECE_WHISPER (docs/architecture.md).
"""

import argparse
import asyncio
import re
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from aiohttp import ClientSession

from benchmarks.evening_devices import Device, until
from benchmarks.evening_party import Party
from benchmarks.timing import print_table
from earpiece.rules.games import GAMES
from earpiece.rules.state import Json
from tests.harness import Bridge
from tests.mock_llm import MockLLM, chunk, failure
from tests.real_models import needed

TURNS = 360  # in an hour
_PACE = (0.01, 0.01, 0.01, 0.01, 0.01, 0.4)  # seconds after each turn: lines are written ahead only in a lull
_MODEL_PATIENCE = 60  # seconds
_PLAYERS = ("Ana", "Bo", "Cy", "Di")
_RECORDED = ("I attack the guard.", "What can I do?", "Who is winning?")
_MOST_GROWTH = 1.1  # from the second hour to the last. In the first, features are still being loaded.
_COMING_AND_GOING = 6  # tasks, threads or files that may be at work when they are counted


class Gauges(NamedTuple):
    bridge_mb: float
    workers_mb: float
    thousand_blocks: float
    tasks: int
    threads: int
    open_files: int


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--hours", type=int, default=4)
    options.add_argument("--silent", action="store_true", help="with no speech, out or in")
    given = options.parse_args()
    voices = {} if given.silent else {name: needed(name) for name in ("EARPIECE_VOICES", "EARPIECE_WHISPER")}
    with (
        TemporaryDirectory() as scratch,
        MockLLM(first_token=0.02) as mock,
        Bridge(Path(scratch, "data"), "benchmarks.evening_gauges", **mock.environment, **voices) as bridge,
    ):
        try:
            faults = asyncio.run(_evening(bridge, mock, given.hours, _recordings(voices)))
        finally:
            logged = [re.sub(r"^[\d:]{8} ", "", line) for line in bridge.log.read_text(encoding="utf-8").splitlines()]
            print("The bridge's log:", *(f"{count} x {line}" for line, count in Counter(logged).items()), sep="\n  ")
    if not all(line.startswith(("[info", "[warning")) for line in logged):
        faults.append("The bridge logged an error.")
    if faults:
        sys.exit("\n".join(faults))
    print("\nNothing grew by a tenth after the second hour.")
    print("Every acknowledged command and every line is in the log, and reached every seat.")


async def _evening(bridge: Bridge, mock: MockLLM, hours: int, recordings: list[bytes]) -> list[str]:
    faults, samples, rows = [], [], []
    async with ClientSession() as session:
        shared = bridge.ask("PUT", "/api/sharing", {"address": "127.0.0.1", "port": 0})["url"]
        parties = [await _gather(session, bridge, shared, game) for game in GAMES]
        if recordings:
            await _start_speech(bridge, parties[0])
        for hour in range(1, hours + 1):
            await _play(parties, 0.2)
            with _outage(mock, hour):
                await _play(parties, 0.2)
            back, before = await _play_until_the_model_is_back(bridge, parties), _model_lines(parties)
            await _play(parties, 0.55)
            await _play_aloud(parties, 0.05, recordings)
            if not (written := _model_lines(parties) - before):
                faults.append(f"The model came back in hour {hour}, and no line of its own was heard.")
            samples.append(await _gauges(bridge))
            rows.append((hour, sum(len(party.acknowledged) for party in parties), back, written, *samples[-1]))
        faults += await _kill_in_mid_play(bridge, parties)
        for party in parties:
            faults += await _losses(party, aloud=bool(recordings))
    head = ["Hour", "Commands so far", "Model back in (s)", "Its lines since", "Bridge (MB)", "Workers (MB)"]
    print_table([*head, "Python blocks (k)", "Tasks", "Threads", "Open files"], rows)
    return [*faults, *_growth(samples)]


async def _gather(session: ClientSession, bridge: Bridge, shared: str, game: str) -> Party:
    """Each player follows the invitation to the shared listener, knocks, and is let in."""
    path = bridge.table(game, seed=1).path
    gm = Device(session, bridge.url + path, bridge.token, f"The GM of {game}")
    invited = Device(session, shared + path, (await gm.ask("PUT", "/invitation"))["token"], "")
    tokens = {name: (await invited.ask("POST", "/knocks", {"name": name}))["token"] for name in _PLAYERS}
    for knock in (await gm.ask("GET", "/seats"))["knocks"]:
        await gm.ask("POST", f"/knocks/{knock['id']}")
    await gm.ask("PATCH", "/banter", {"audio": "nobody"})
    gm.connect()
    seats = [Device(session, shared + path, token, f"{name} in {game}") for name, token in tokens.items()]
    names = [cover["name"] for cover in bridge.ask("GET", "/api/missions")["missions"] if cover["game"] == game]
    return Party(gm, seats, [bridge.ask("GET", f"/api/missions/{name}")["mission"] for name in names], Random(game))


def _recordings(voices: dict[str, str]) -> list[bytes]:
    if not voices:
        return []
    from benchmarks.listening_clips import clip_of

    return [clip_of(words, Path(voices["EARPIECE_VOICES"], "en_US-john-medium.onnx")) for words in _RECORDED]


async def _start_speech(bridge: Bridge, party: Party) -> None:
    bridge.ask("PATCH", "/api/speech", {"engine": "piper"})
    await party.gm.ask("POST", "/listening/wake")
    shown = partial(bridge.ask, "GET")
    while shown("/api/speech")["opening"] or shown("/api/listening")["status"]["state"] == "loading":  # noqa: ASYNC110
        await asyncio.sleep(0.5)


async def _play(parties: list[Party], hours: float, pace: Sequence[float] = _PACE) -> None:
    async def play(party: Party) -> None:
        for seconds in islice(cycle(pace), round(hours * TURNS)):
            await party.turn()
            await asyncio.sleep(seconds)

    await asyncio.gather(*map(play, parties))


async def _play_until_the_model_is_back(bridge: Bridge, parties: list[Party]) -> float:
    """Unhurried, since the bridge rests a failing model by the clock. Gives the seconds that it took."""
    began = time.perf_counter()
    while bridge.ask("GET", "/api/llm")["fault"] and time.perf_counter() < began + _MODEL_PATIENCE:
        await _play(parties, 1 / TURNS, pace=[2])
    return time.perf_counter() - began


async def _play_aloud(parties: list[Party], hours: float, recordings: list[bytes]) -> None:
    """Only for a part of each hour, since real speech cannot be hurried."""
    for party in parties:
        await party.gm.ask("PATCH", "/banter", {"audio": "everyone"})
    await _play(parties, hours, pace=[0.3])
    for party in parties:
        await party.gm.ask("PATCH", "/banter", {"audio": "nobody"})
    for party in parties:
        for recording in recordings:
            await party.say_aloud(recording)


def _outage(mock: MockLLM, hour: int) -> AbstractContextManager[None]:
    async def cut_off(_: Json) -> AsyncIterator[str]:
        yield chunk("You will never")

    async def silent(_: Json) -> AsyncIterator[str]:
        while mock.reply is silent:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        yield ""

    @contextmanager
    def stopped() -> Iterator[None]:
        mock.stop()
        try:
            yield
        finally:
            mock.start()

    @contextmanager
    def replying(reply: object) -> Iterator[None]:
        mock.reply = reply
        yield
        mock.reply = mock.taunts

    return [stopped(), replying(failure(500, "Out of memory.")), replying(silent), replying(cut_off)][(hour - 1) % 4]


def _model_lines(parties: list[Party]) -> int:
    return sum(line["source"] == "llm" for party in parties for line in party.gm.lines.values())


async def _gauges(bridge: Bridge) -> Gauges:
    await asyncio.sleep(1)  # for the last lines
    process, inside = psutil.Process(bridge.process.pid), bridge.ask("GET", "/api/gauges")
    everyone = [process, *process.children()]
    own, *workers = (each.memory_info().rss / 1e6 for each in everyone)
    threads = sum(each.num_threads() for each in everyone)
    files = sum(len(each.open_files()) + len(each.net_connections()) for each in everyone)
    return Gauges(own, sum(workers), inside["blocks"] / 1000, inside["tasks"], threads, files)


def _growth(samples: list[Gauges]) -> Iterator[str]:
    for name, early, late in zip(Gauges._fields, samples[:2][-1], samples[-1], strict=True):
        if late > (early + _COMING_AND_GOING if isinstance(early, int) else early * _MOST_GROWTH):
            yield f"{name} grew from {early:.0f} to {late:.0f}."


async def _kill_in_mid_play(bridge: Bridge, parties: list[Party]) -> list[str]:
    workers, before = psutil.Process(bridge.process.pid).children(), len(parties[0].acknowledged)
    playing = asyncio.create_task(_play(parties, 0.1, pace=[0]))
    await until(lambda: len(parties[0].acknowledged) > before + 10 or playing.done())
    killed = time.perf_counter()
    await asyncio.to_thread(bridge.stop, kill=True)
    await asyncio.to_thread(bridge.start)
    print(f"Killed in mid-play, and ready again in {time.perf_counter() - killed:.1f} s.\n")
    await playing
    _, left = await asyncio.to_thread(psutil.wait_procs, workers, 10)
    return [f"Worker {each.pid} outlived its bridge." for each in left if each.status() != psutil.STATUS_ZOMBIE]


async def _losses(party: Party, *, aloud: bool) -> list[str]:
    gm, devices = party.gm, [party.gm, *party.seats]
    await gm.ask("PATCH", "/banter", {"chattiness": "off"})
    for seat in party.seats:
        seat.connect()
    last = (await gm.ask("GET", ""))["seq"]
    pages = [await gm.ask("GET", f"/log?limit=1000&before={end}") for end in range(last + 1, 1, -1000)]
    log = {entry["id"]: entry["seq"] for page in pages for entry in page["entries"]}
    await asyncio.sleep(5)  # for lines that are still being written
    said = {line["id"] for line in (await gm.ask("GET", "/lines?limit=20000"))["lines"]}
    await asyncio.sleep(1)
    lost = {
        "acknowledged commands are not in the log": len(party.acknowledged.items() - log.items()),
        "entries are missing from the log": last - len(log),
    }
    for device in devices:
        lost[f"entries did not reach {device.name}"] = len(set(log.values()) - device.entries)
        lost[f"lines did not reach {device.name}"] = len(said - device.lines.keys())
        lost[f"lines that {device.name} heard are not in the log"] = len(device.lines.keys() - said)
        lost[f"clips came to {device.name} without sound"] = device.clips[False]
        device.drop()
    print(f"{gm.view['game']}: {last} entries, {len(said)} lines, {gm.clips[True]} clips.")
    print(f"  Done: {dict(party.done)}\n  Refused: {dict(party.refused)}\n")
    untried = [deed for deed, count in party.done.items() if not count] + ["speech"] * (aloud and not gm.clips[True])
    return [f"{count} {what}." for what, count in lost.items() if count] + [f"No {deed} happened." for deed in untried]
