"""The preview of a correction 50 commands back, over HTTP."""

import tempfile
import uuid
from pathlib import Path

from benchmarks.tables import LARGE, SMALL, Fight, cast
from benchmarks.timing import Stopwatch, percentile, print_table
from earpiece.rules.games import GAMES
from earpiece.tables.corrections import REACH
from tests.harness import Bridge

PREVIEWS = 30


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder, Bridge(Path(folder) / "data") as bridge:
        ask = Stopwatch(bridge.port)
        for game in GAMES:
            for name, size in (("small", SMALL), ("large", LARGE)):
                table = bridge.table(game)
                for command in cast(game, *size):
                    view = table.do(**command)["view"]
                fight, rolled, times = Fight(view), [], list[float]()
                while len(times) < PREVIEWS:
                    reply = ask("POST", f"{table.path}/commands", {"id": uuid.uuid4().hex, **fight.next(view)})
                    view = reply["view"]
                    rolled += [view["seq"]] * any("rolls" in event for event in reply["events"])
                    if (step := view["seq"] - REACH + 1) in rolled:
                        ask("POST", f"{table.path}/preview", {"step": str(step), "reroll": True})
                        times.append(ask.last)
                rows.append([game, name, percentile(times, 0.5), percentile(times, 0.95)])
    print_table(["Game", "Table", "Median, ms", "p95, ms"], rows)
