"""Missions, people, whispers and questions, by the bridge's CPU time: at a starter's table, and at the limits.

The large mission is as long as a file may be. Its scene has 8 people with 18 topics each and 60 enemies, for 8 spies,
and the table has a long log and a long conversation behind it. The lab's worker process counts too. It stops
by the clock, so a busy machine gives a first danger figure for less. `shelf` times easier and harder.
"""

import tempfile
import uuid
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import count, cycle
from pathlib import Path
from random import Random
from typing import Any

import psutil

from benchmarks.people import asked_of_starters
from benchmarks.tables import Fight
from benchmarks.timing import Stopwatch, print_table
from earpiece.missions import files
from earpiece.rules.state import Json
from earpiece.tables import archive
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from tests.harness import Bridge, earpiece
from tests.sitting import do, seen

STARTER, SCENE = "own-funeral", 2
COMMANDS, LINES = 2000, 5000
_RULES = ("what does heat do?", "why did I lose Adrenaline?", "how much hp does Guard 7 have?", "can I reroll a 1?")
_WISHES = ("complications", "I need a customs officer", "I need some guards", "they went to the docks instead")

Job = tuple[str, int, Callable[[], object]]  # what is timed, and how many times


def main() -> None:
    small = files.starter(STARTER).mission
    figures = [_measured(small, 0, 0), _measured(largest(small), COMMANDS, LINES)]
    print_table(["CPU, ms", "Starter", "Largest"], ([name, *(each[name] for each in figures)] for name in figures[0]))


def largest(starter: Json) -> Json:
    """A starter's own scenes over and over, with every person's topics dealt out in one of them."""
    random, mission = Random(0), deepcopy(starter)
    scripts = [file.mission for file in files.starters().values()]
    people = [person for script in scripts for scene in script["scenes"] for person in scene["people"]]
    tells, hides = ([topic for person in people for topic in person.get(kind, ())] for kind in ("tells", "hides"))
    crowded = mission["scenes"][SCENE - 1]
    crowded["people"] = [
        person | deepcopy({"tells": random.sample(tells, 12), "hides": random.sample(hides, 6)})
        for person in (*crowded["people"], *deepcopy(people[:8]))
    ][:8]
    crowded["enemies"] = [{"name": "Guard", "count": 60}]
    mission["spies"] = [deepcopy(starter["spies"][0]) | {"name": f"Spy {letter}"} for letter in "ABCDEFGH"]
    scenes = cycle(starter["scenes"])
    mission["scenes"] += [deepcopy(next(scenes)) for _ in range(40 - len(mission["scenes"]))]
    return mission


def _measured(mission: Json, commands: int, lines: int) -> dict[str, float]:
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder, file = Path(scratch) / "data", Path(scratch) / "mission.yaml"
        table = _prepared(folder, mission, commands, lines)
        file.write_text(text := files.written(mission), encoding="utf-8")
        with Bridge(folder) as bridge:
            ask, process = Stopwatch(bridge.port), psutil.Process(bridge.process.pid)
            for name, times, work in (*_at_table(ask, table, mission), *_in_the_editor(ask, mission, text)):
                work()  # to warm up
                before = _cpu(process)
                for _ in range(times):
                    work()
                figures[name] = (_cpu(process) - before) * 1000 / times
        for command in (["check-mission", file], ["simulate", file, "--runs", 4, "--workers", 1]):
            before = _cpu(psutil.Process())
            earpiece(*command).check_returncode()
            figures[f"`earpiece {command[0]}`"] = (_cpu(psutil.Process()) - before) * 1000
    return figures


def _prepared(folder: Path, mission: Json, commands: int, lines: int) -> str:
    table = Lobby(Store(None)).create(mission["game"], seed=0)
    do(table, "open_mission", mission=mission)
    do(table, "enter_scene", scene=SCENE)
    for number, spy in enumerate(table.state.spies):
        do(table, "override", target=spy, set={"owner": f"p{number}"})
    fight = Fight(view := seen(table))
    while table.log.seq < commands or table.state.pending:
        table.run(uuid.uuid4().hex, fight.next(view))
        view = seen(table)
    speaker = mission["scenes"][SCENE - 1]["people"][0]["name"]
    for number in range(lines):
        said = {"speaker": speaker, "text": f"Answer {number}.", "answers": {"speaker": "Spy A", "text": "Well?"}}
        line = {"id": str(number), "seq": 1 + number * commands // lines, "cue": "talk", "action": f"talk:{number}"}
        table.store.add_line(table.label.key, line | said)
    with open_store(folder) as store:
        return f"/api/tables/{archive.restore(store, archive.archive_of(table.store, table.label)).id}"


def _at_table(ask: Stopwatch, table: str, mission: Json) -> Iterator[Job]:
    name = mission["scenes"][SCENE - 1]["people"][0]["name"]
    questions, rules, wishes, number = cycle(asked_of_starters()), cycle(_RULES), cycle(_WISHES), count()

    def post(path: str, **body: object) -> Any:
        return ask("POST", table + path, body)

    def typed(text: str, by: str = "") -> None:
        assert post(f"/phrases{by}", id=uuid.uuid4().hex, text=text)["outcome"] == "answered", text

    yield "Question a person", 25, lambda: post("/people/talk", person=name, text=next(questions))
    yield "Question a person, in the box", 25, lambda: typed(f"{name}, {next(questions)}?", "?as=p0")
    yield "Ask about the rules", 40, lambda: post("/questions?as=p0", text=next(rules))
    yield "Ask about the rules, in the box", 40, lambda: typed(next(rules), "?as=p0")
    yield "Primer", 20, lambda: ask("GET", f"{table}/primer")
    yield "Ask for a whisper", 19, lambda: post("/whispers", words=next(wishes))
    yield "The oracle, in the box", 19, lambda: typed(f"oracle: is door {next(number)} locked?")
    for read in ("whispers", "mission", "played-missions", "debrief", "campaign", "campaign/previously"):
        yield f"Read `{read}`", 10, lambda read=read: ask("GET", f"{table}/{read}")  # type: ignore[misc]


def _in_the_editor(ask: Stopwatch, mission: Json, text: str) -> Iterator[Job]:
    mission, number = deepcopy(mission), count()
    shelved: Json = {}

    def add() -> None:
        shelved.update(ask("POST", "/api/missions", {"text": f"{text}# {next(number)}\n"}))

    def save() -> None:
        mission["scenes"][0]["notes"] = f"Edit {next(number)}."
        body = {"version": shelved["version"], "text": text, "mission": mission}
        shelved.update(ask("PUT", f"/api/missions/{shelved['name']}", body))

    def danger() -> None:
        mission["scenes"][SCENE - 1]["enemies"][0]["hp"] = 2 + next(number)
        ask("POST", "/api/mission-lab/danger", {"mission": mission, "scene": SCENE})

    yield "Import a mission", 2, add
    yield "Save an edit", 3, save
    yield "Open it again", 3, lambda: ask("GET", f"/api/missions/{shelved['name']}")
    yield "A first danger figure", 2, danger
    yield "Surprise me", 5, lambda: ask("POST", "/api/missions/surprise", {"game": mission["game"]})


def _cpu(process: psutil.Process) -> float:
    """Seconds, with those of its children, living or not."""
    return sum(sum(each.cpu_times()[:4]) for each in (process, *process.children()))
