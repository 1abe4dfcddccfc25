"""Exact odds: what they cost beside an estimate from play, and what they add to a command's reply."""

import tempfile
import threading
import time
import uuid
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.tables import LARGE, Fight, prepare
from benchmarks.timing import Stopwatch, milliseconds, percentile, print_table
from earpiece.rules.play import Play, copy_of
from earpiece.rules.spy_or_die import GAME
from earpiece.rules.spy_or_die.rulebook import DIE_SIZES, SKILLS, TALENTS
from earpiece.rules.spy_or_die.state import State
from earpiece.rules.state import Command
from tests.harness import Bridge
from tests.rules.spy_or_die.cast import change, mission

ROLLS = 10_000  # enough to be within a point, 19 times in 20
COMMANDS = 600
PAUSE = 0.02  # seconds from asking for odds to the next command: far quicker than any player


def main() -> None:
    print("Odds of one check (ms)\n")
    print_table(["Check", f"Baseline: {ROLLS:,} plays", "Exact", "Exact, asked again", "Baseline / exact"], _costs())
    print(f"Replies to {COMMANDS} commands at the large table (ms)\n")
    print_table(["Odds asked", "Median", "95th percentile", "Median / baseline"], _replies())


def _costs() -> Iterator[list[object]]:
    import icepool  # noqa: F401 (loading it is not part of a check's cost)

    table = mission("ida")
    check = {"type": "check", "spy": "ida", "kind": "task", "skill": "driving"}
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
    baseline = percentile(times[False], 0.5)
    for name, asking in (("Baseline: never", False), ("Five checks, 20 ms before each command", True)):
        median = percentile(times[asking], 0.5)
        yield [name, median, percentile(times[asking], 0.95), median / baseline]


def _play(port: int, path: str) -> dict[bool, list[float]]:
    """With and without odds in alternate stretches, so that a change in the machine's load falls on both."""
    player, onlooker, random = Stopwatch(port), Stopwatch(port), Random(0)
    view = player("GET", path)
    fight = Fight(view)
    times: dict[bool, list[float]] = {False: [], True: []}
    for number in range(2 * COMMANDS):
        asking = bool(number // 30 % 2)
        question = {"commands": [_any_check(random) for _ in range(5 * asking)]}
        asker = threading.Thread(target=onlooker, args=("POST", f"{path}/odds", question))
        if asking:
            asker.start()
        time.sleep(PAUSE)
        view = player("POST", f"{path}/commands", {"id": uuid.uuid4().hex, **fight.next(view)})["view"]
        times[asking].append(player.last)
        if asking:
            asker.join()
    return times


def _any_check(random: Random) -> Command:
    picks = {"talent": random.choice(list(TALENTS)), "skill": random.choice(list(SKILLS))}
    bonus = {"bonus": random.randint(-3, 3), "bonus_die": random.choice(DIE_SIZES)}
    return {"type": "check", "spy": f"s{random.randrange(LARGE[0])}", "kind": "task", **picks, **bonus}
