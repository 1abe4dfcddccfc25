"""Whispers: how soon one is ready, how long the tables last, and how Surprise me plays."""

import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.timing import milliseconds, print_table
from earpiece.missions import files, lab
from earpiece.rules.games import GAMES
from earpiece.rules.state import Json
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from earpiece.tables.table import Table
from earpiece.whispers.answering import Answering
from earpiece.whispers.notebook import Notebook
from earpiece.whispers.surprise import surprise
from earpiece.whispers.wishes import Kind, Wish
from tests.sitting import do

KINDS: tuple[Kind, ...] = ("complications", "person", "enemy", "scene", "oracle")
MISSIONS = 40
RUNS = 10


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder, open_store(Path(folder)) as store:
        for name, file in files.starters().items():
            table = Lobby(store).create(file.mission["game"], seed=0)
            do(table, "open_mission", mission=file.mission)
            do(table, "enter_scene")
            slowest = max(
                median(milliseconds(partial(_draw, table, Notebook(), kind)) for _ in range(20)) for kind in KINDS
            )
            rows.append([name, *(_until_a_repeat(table, kind) for kind in KINDS), slowest])
    print_table(["Asks before a repeat, in the first scene of", *KINDS, "Slowest kind (ms)"], rows)
    print_table([f"{MISSIONS} surprises, {RUNS} runs each", "Won by bots", "Spies lost"], list(map(_balance, GAMES)))


def _draw(table: Table, notebook: Notebook, kind: Kind) -> list[str]:
    wish = Wish(kind, f"is it {notebook.count}" if kind == "oracle" else "")
    options = Answering(table, notebook).options(wish, None, ())
    return [option.text for option in options]


def _until_a_repeat(table: Table, kind: Kind) -> int:
    """By the entries dealt, since another spy's name in an old line is still a repeat."""
    notebook = Notebook()
    while True:
        before = list(notebook.dealt)
        _draw(table, notebook, kind)
        if notebook.dealt[: len(before)] != before:
            return notebook.count - 1


def _balance(game: str) -> list[object]:
    missions: list[Json] = [surprise(game, seed) for seed in range(MISSIONS)]
    habits = GAMES[game].playbook.bot.habits
    runs = [
        run
        for seed, each in enumerate(missions)
        for batch in lab.simulate(each, RUNS, seed, habits, 1)
        for run in batch
    ]
    found = lab.overall(missions[0], runs)
    return [game, "{:.1%} ({:.1%} to {:.1%})".format(*found.won), found.deaths.value]
