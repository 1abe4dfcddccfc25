"""Commands over HTTP beside the floor, then other requests and the CLI, on small and large tables."""

import argparse
import time
import uuid
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.floor import floor
from benchmarks.tables import LARGE, LONG, SMALL, Fight, prepare
from benchmarks.timing import Stopwatch, milliseconds, percentile, print_table
from earpiece.rules.games import GAMES
from tests.harness import Bridge, earpiece


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--long", type=int, default=LONG, help="commands already played at the long table")
    long = options.parse_args().long
    with TemporaryDirectory() as scratch:
        folder = Path(scratch) / "data"
        sizes = {"small": (SMALL, 0), "large, new": (LARGE, 0), f"large, {long:,} commands": (LARGE, long)}
        tables = {(game, name): prepare(folder, game, *size) for game in GAMES for name, size in sizes.items()}
        with Bridge(folder) as bridge, floor(folder) as floor_port:
            ask, bare = Stopwatch(bridge.port), Stopwatch(floor_port)
            rows = [(*name, *_play(ask, bare, f"/api/tables/{table}")) for name, table in tables.items()]
            head = ["Game", "Table", "Open", "Command p50", "Floor p50", "Ratio", "Command p99", "Floor p99"]
            head += ["Back to back", "Its floor", "Ratio"]
            print_table(head, rows)
            rows = [(*name, *_requests(ask, f"/api/tables/{table}")) for name, table in tables.items()]
            print_table(["Game", "Table", "Undo", "Redo", "Reroll", "View", "Log page", "Lines", "Health"], rows)
            print(f"Memory after play: {psutil.Process(bridge.process.pid).memory_info().rss / 1e6:.0f} MB\n")
        rows = [(*name, *_cli(folder, table, replay=not sizes[name[1]][1])) for name, table in tables.items()]
        print_table(["Game", "Table", "tables (s)", "export (s)", "import (s)", "replay (s)"], rows)


def _play(ask: Stopwatch, bare: Stopwatch, path: str) -> list[float]:
    view = ask("GET", path)
    opened, fight, ours, floors = ask.last, Fight(view), [], []
    for _ in range(500):
        command = {"id": uuid.uuid4().hex, **fight.next(view)}
        view = ask("POST", f"{path}/commands", command)["view"]
        ours.append(ask.last)
        time.sleep(0.003)  # lets the bridge finish its banter, which would otherwise slow the floor's turn
        bare("POST", "/", command)
        floors.append(bare.last)
        time.sleep(0.003)
    p50, floor_p50 = median(ours), median(floors)
    paced = [opened, p50, floor_p50, p50 / floor_p50, percentile(ours, 0.99), percentile(floors, 0.99)]

    ours, floors = [], []
    for _ in range(10):
        for _ in range(50):
            view = ask("POST", f"{path}/commands", {"id": uuid.uuid4().hex, **fight.next(view)})["view"]
            ours.append(ask.last)
        for _ in range(50):
            bare("POST", "/", command)
            floors.append(bare.last)
    return [*paced, median(ours), median(floors), median(ours) / median(floors)]


def _requests(ask: Stopwatch, path: str) -> list[float]:
    def timed(method: str, where: str, command: dict[str, object] | None = None) -> float:
        ask(method, where, command and {"id": uuid.uuid4().hex, **command})
        return ask.last

    events = [event for entry in ask("GET", f"{path}/log?limit=9")["entries"] for event in entry["events"]]
    rolled = [event["action"] for event in events if "rolls" in event or "card" in event][-1]
    history = [{"type": "undo"}, {"type": "redo"}, {"type": "amend", "step": rolled, "reroll": True}]
    reads = [path, f"{path}/log", f"{path}/lines", "/api/health"]
    samples = []
    for _ in range(30):
        samples.append([timed("POST", f"{path}/commands", command) for command in history])
        samples[-1] += [timed("GET", where) for where in reads]
        timed("POST", f"{path}/commands", {"type": "undo"})
    return [median(column) for column in zip(*samples, strict=True)]


def _cli(folder: Path, table: str, *, replay: bool) -> list[float | str]:
    def seconds(*arguments: object) -> float:
        return milliseconds(lambda: earpiece(*arguments).check_returncode()) / 1000

    file = folder.with_name(f"{table}.json")
    return [
        seconds("tables", "--data", folder),
        seconds("export", table, file, "--data", folder),
        seconds("import", file, "--data", folder.with_name(table)),
        seconds("replay", file) if replay else "",
    ]
