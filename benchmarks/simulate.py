"""The balance lab: 1,000 runs of each starter, and what a mission adds to a command."""

import json
import os
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from msgspec.json import encode

from benchmarks.timing import milliseconds, print_table
from earpiece.missions import files
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from earpiece.tables.table import Table
from tests.harness import earpiece
from tests.sitting import do

RUNS = 1000
TARGET = 10  # seconds
COMMANDS = 1000


def main() -> None:
    rows, balance = [], []
    for name in files.starters():
        alone, _ = _simulate(name, "--workers", "1")
        together, printed = _simulate(name)
        rows.append([name, alone, together, alone / together, TARGET])
        whole = json.loads(printed)["mission"]
        won = "{value:.1%} ({low:.1%} to {high:.1%})".format(**whole["won"])
        balance.append([name, won, whole["deaths"]["value"]])
    cores = f"{os.cpu_count()} cores (s)"
    print_table([f"earpiece simulate, {RUNS:,} runs", "1 core (s)", cores, "Speed-up", "Target (s)"], rows)
    print_table(["Starter", "Won by bots", "Spies lost a mission"], balance)
    print_table(["Median command", "No mission (ms)", "In a starter (ms)", "Ratio"], [_overhead()])


def _simulate(name: str, *options: str) -> tuple[float, str]:
    """The whole command, from starting Python to its last line."""
    said = []
    taken = milliseconds(lambda: said.append(earpiece("simulate", name, "--runs", RUNS, "--json", *options)))
    said[0].check_returncode()
    return taken / 1000, said[0].stdout


def _overhead() -> list[object]:
    mission = files.starter("last-puddle").mission
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder) / "data") as store:
        plain, starter = (Lobby(store).create(mission["game"]) for _ in range(2))
        do(starter, "open_mission", mission=mission)
        do(starter, "enter_scene")
        for spy in mission["spies"]:
            do(plain, "add_spy", **spy)
        for enemy in starter.state.enemies.values():
            do(plain, "add_enemy", name=enemy.name)
        do(plain, "start_combat")

        def command(table: Table, number: int) -> None:
            do(table, "override", target="gloop", set={"hp": 1 + number % 5})
            encode(table.view(None))

        pairs = [[milliseconds(partial(command, table, n)) for table in (plain, starter)] for n in range(COMMANDS)]
    without, within = (median(times) for times in zip(*pairs, strict=True))
    return ["Play, save and encode the GM's view", without, within, within / without]
