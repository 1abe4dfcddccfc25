"""From the command to ready, then the first page and the first click, and memory. With no model."""

import argparse
import subprocess
import sys
import time
import uuid
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.timing import Stopwatch, milliseconds, print_table
from tests.harness import Bridge, clean_environment

HERE = Path(__file__).parents[1]
_AS_A_GM = [sys.executable, "-c", "import sys, earpiece.cli; sys.argv.append('--browser'); earpiece.cli.main()"]
_FIRST_CLICKS: list[dict[str, object]] = [
    {"type": "add_spy", "spy": "vera", "name": "Vera"},
    {"type": "add_enemy", "enemy": "guard", "name": "Guard", "hp": 50},
    {"type": "start_combat"},
    {"type": "attack", "spy": "vera", "enemy": "guard"},
]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--against", type=Path, help="another checkout, to start in turn with this one")
    options.add_argument("--starts", type=int, default=9)
    options.add_argument("--wait", type=float, default=0.5, help="seconds that the browser takes to open")
    given = options.parse_args()
    samples: dict[Path, list[list[float]]] = {tree: [] for tree in (HERE, given.against) if tree}
    with TemporaryDirectory() as scratch:
        # An installed Earpiece has its bytecode. Here each checkout's first start writes it, and is not counted.
        compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch}
        for _ in range(given.starts + 1):
            for number, (tree, found) in enumerate(samples.items()):
                settings = {"PYTHONPATH": str(tree / "bridge"), "BROWSER": "true", **compiled}
                found.append(_start(Bridge(Path(scratch, f"data{number}"), program=_AS_A_GM, **settings), given.wait))
        bare = [sys.executable, "-c", "import aiohttp.web, sqlite3"]
        floor = median(milliseconds(partial(subprocess.run, bare, env=clean_environment(**compiled))) for _ in range(5))
    head = ["Checkout", "Ready (ms)", "Its CPU (ms)", "At rest (MB)", "First page (ms)", "First 4 clicks (ms)"]
    rows = [(tree, *map(median, zip(*found[1:], strict=True))) for tree, found in samples.items()]
    print_table([*head, "CPU in all (ms)", "After them (MB)", "Every feature used (MB)"], rows)
    print(f"Python with aiohttp and sqlite3 alone is ready in {floor:.0f} ms.")


def _start(bridge: Bridge, browser_seconds: float) -> list[float]:
    began = time.perf_counter()
    with bridge:
        ready, process = (time.perf_counter() - began) * 1000, psutil.Process(bridge.process.pid)
        cpu, _ = _used(process)
        time.sleep(browser_seconds)
        _, at_rest = _used(process)
        ask = Stopwatch(bridge.port)
        page = milliseconds(lambda: [ask("GET", f"/api/{what}") for what in ("games", "tables", "missions")])
        commands = f"/api/tables/{ask('POST', '/api/tables', {'game': 'mega-spies', 'seed': 1})['id']}/commands"
        clicks = milliseconds(lambda: [ask("POST", commands, {"id": uuid.uuid4().hex, **c}) for c in _FIRST_CLICKS])
        time.sleep(0.2)
        after = _used(process)
        _use_every_feature(bridge)
        return [ready, cpu, at_rest, page, clicks, *after, _used(process)[1]]


def _use_every_feature(bridge: Bridge) -> None:
    """Each loads its words when first used. An older checkout refuses those that it lacks."""
    table = bridge.table("spy-or-die")
    table.do("open_mission", mission=bridge.ask("GET", "/api/missions/night-train")["mission"])
    table.do("enter_scene")
    table.ask("POST", "/phrases", {"id": "phrase", "text": "attack the guard"})
    bridge.call("POST", f"{table.path}/questions", {"text": "How does Heat work?"})
    bridge.call("POST", f"{table.path}/people/talk", {"person": "Pavel the Sorter", "text": "Who is in charge here?"})
    bridge.call("POST", f"{table.path}/whispers", {"kind": "complications"})


def _used(process: psutil.Process) -> tuple[float, float]:
    """Milliseconds of CPU, and megabytes."""
    times = process.cpu_times()
    return (times.user + times.system) * 1000, process.memory_info().rss / 1e6
