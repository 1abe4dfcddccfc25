"""The shelf with 500 missions, and how soon the editor has a save, a scene's danger and the lab's proposals."""

import tempfile
from copy import deepcopy
from pathlib import Path
from statistics import median

from benchmarks.timing import Stopwatch, milliseconds, print_table
from earpiece.missions import files
from earpiece.missions.covers import Covers
from tests.harness import Bridge

MISSIONS = 500
TIMES = 10


def main() -> None:
    starters = list(files.starters().values())
    with tempfile.TemporaryDirectory() as folder:
        shelf = Path(folder) / "data" / "missions"
        shelf.mkdir(parents=True)
        for number in range(MISSIONS):
            (shelf / f"{number}.yaml").write_text(starters[number % len(starters)].text, encoding="utf-8")
        with Bridge(shelf.parent) as bridge:
            ask = Stopwatch(bridge.port)
            listed = ask("GET", "/api/missions")["missions"]
            rows = [["First list of files that it has never seen", ask.last, ask.last]]
            assert len(listed) == MISSIONS + len(starters)
        _as_if_read(shelf)
        with Bridge(shelf.parent) as bridge:
            ask = Stopwatch(bridge.port)
            assert not any(cover["unread"] for cover in ask("GET", "/api/missions")["missions"])
            rows.append(["First list after a restart", ask.last, ask.last])
            rows.append(_row("List", [milliseconds(lambda: ask("GET", "/api/missions")) for _ in range(TIMES)]))
            rows += _editing(ask, len(starters))
    print_table([f"With {MISSIONS} missions, each a starter's size", "Median (ms)", "Slowest (ms)"], rows)


def _as_if_read(shelf: Path) -> None:
    """Reading them all would take a minute, and what a cover says makes no difference to the time."""
    covers = Covers(shelf / ".covers")
    for _, cover in covers.known.values():
        cover.unread = False
    covers.keep()


def _editing(ask: Stopwatch, starters: int) -> list[list[object]]:
    times: dict[str, list[float]] = {"Open": [], "Save": [], "A scene's danger, after an edit": [], "Proposals": []}
    opened, saved, danger, proposed = times.values()
    for number in range(starters):
        file = ask("GET", f"/api/missions/{number}")
        opened.append(ask.last)
        version, mission = file["version"], deepcopy(file["mission"])
        ask("POST", "/api/mission-lab/danger", {"mission": mission, "scene": 1})  # as opening the editor does
        for place, scene in enumerate(mission["scenes"], 1):
            scene["enemies"] = [*scene.get("enemies", ()), {"name": "Extra"}]
            ask("POST", "/api/mission-lab/danger", {"mission": mission, "scene": place})
            danger.append(ask.last)
            body = {"version": version, "text": file["text"], "mission": mission}
            version = ask("PUT", f"/api/missions/{number}", body)["version"]
            saved.append(ask.last)
        ask("POST", f"/api/mission-lab/{('easier', 'harder')[number % 2]}", {"mission": mission, "scene": place})
        proposed.append(ask.last)
    return [_row(name, each) for name, each in times.items()]


def _row(name: str, times: list[float]) -> list[object]:
    return [name, median(times), max(times)]
