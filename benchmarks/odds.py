"""Exact odds: what they cost beside an estimate from play, and what they add to a command's reply."""

import tempfile
import threading
import time
import uuid
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.tables import LARGE, prepare
from benchmarks.timing import Stopwatch, milliseconds, percentile, print_table
from earpiece.rules.play import Play, copy_of
from earpiece.rules.spy_or_die import GAME
from earpiece.rules.spy_or_die.rulebook import DIE_SIZES, SKILLS, TALENTS
from earpiece.rules.spy_or_die.state import State
from earpiece.rules.state import Command
from tests.harness import Bridge
from tests.rules.spy_or_die.cast import change, mission

ROLLS = 10_000  # enough to be within a point, 19 times in 20
COMMANDS = 400
PAUSE = 0.02  # seconds between commands
NEVER = "Baseline: never"
LEADS = {
    NEVER: 0.0,
    "Five checks, 20 ms before each command": PAUSE,
    "Five checks, 1 ms before (the worst case)": 0.001,
}


def main() -> None:
    print("Odds of one check (ms)\n")
    print_table(["Check", f"Baseline: {ROLLS:,} plays", "Exact", "Exact, asked again", "Baseline / exact"], _costs())
    print(f"Replies to {COMMANDS} commands at the large table (ms)\n")
    print_table(["Odds asked", "Median", "95th percentile", "Median / baseline"], _replies())


def _costs() -> Iterator[list[object]]:
    import icepool  # noqa: F401 (loading it is not part of a check's cost)

    table = mission("ida")
    check: Command = {"type": "check", "spy": "ida", "kind": "task", "skill": "driving"}
    states = {"2d8 against d12 + d10": (table.state, check)}
    change(table, "table", mission_difficulty="impossible", scene_difficulty="impossible")
    change(table, "ida", lent_die=12)
    worst = {**check, "skill": "cqc", "gear": "Dart gun", "bonus_die": 20}
    states["2d4 + d6 + d12 + d20 against 2d20"] = (table.state, worst)
    for name, (state, command) in states.items():
        played = milliseconds(partial(_estimate, state, command))
        exact, again = (milliseconds(partial(GAME.odds, state, command)) for _ in range(2))
        yield [name, played, exact, again, round(played / exact)]


def _estimate(state: State, command: Command) -> None:
    random = Random(0)
    for _ in range(ROLLS):
        Play(GAME, copy_of(state), lambda: random).command(command)


def _replies() -> Iterator[list[object]]:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data"
        path = f"/api/tables/{prepare(data, GAME.name, LARGE)}"
        with Bridge(data) as bridge:
            times = _play(bridge.port, path)
    baseline = percentile(times[NEVER], 0.5)
    for name, samples in times.items():
        median = percentile(samples, 0.5)
        yield [name, median, percentile(samples, 0.95), median / baseline]


def _play(port: int, path: str) -> dict[str, list[float]]:
    """The cases take turns, so that a change in the machine's load falls on all of them."""
    player, onlooker, random = Stopwatch(port), Stopwatch(port), Random(0)
    view = player("GET", path)
    times: dict[str, list[float]] = {name: [] for name in LEADS}
    for number in range(len(LEADS) * COMMANDS):
        name = list(LEADS)[number // 10 % len(LEADS)]
        command = {"type": "commit"} if view["pending"] else _any_check(random)
        question = {"commands": [_any_check(random) for _ in range(5)]}
        asker = threading.Timer(PAUSE - LEADS[name], onlooker, ("POST", f"{path}/odds", question))
        if name != NEVER:
            asker.start()
        time.sleep(PAUSE)
        view = player("POST", f"{path}/commands", {"id": uuid.uuid4().hex, **command})["view"]
        times[name].append(player.last)
        if name != NEVER:
            asker.join()
    return times


def _any_check(random: Random) -> Command:
    picks = {"talent": random.choice(list(TALENTS)), "skill": random.choice(list(SKILLS))}
    bonus = {"bonus": random.randint(-3, 3), "bonus_die": random.choice(DIE_SIZES)}
    return {"type": "check", "spy": f"s{random.randrange(LARGE[0])}", "kind": "task", **picks, **bonus}
