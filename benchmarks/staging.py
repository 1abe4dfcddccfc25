"""Set the stage with 20 tokens, on the stand-in for Foundry."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.timing import percentile, print_table
from tests.foundry.server import FoundryServer
from tests.foundry.world import World
from tests.harness import Bridge, launch_browser

SCENES = 12
PRESS = "const start = performance.now(); await api.setStage(); return performance.now() - start"


def main() -> None:
    enemies = [{"name": "Guard", "count": 12}, {"name": "Sniper", "count": 4, "hidden": True}]
    scenes = [{"title": f"Room {number}", "enemies": enemies} for number in range(SCENES)]
    spies = [{"name": f"Spy {number}"} for number in range(4)]
    mission = {"title": "Rooms", "game": "mega-spies", "briefing": "Go.", "spies": spies, "scenes": scenes}
    times, counts = [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        launch_browser(playwright) as browser,
        Bridge(Path(folder) / "data") as bridge,
        FoundryServer() as server,
        World(browser, server, bridge, "mega-spies") as world,
    ):
        gm = world.join("gm")
        world.table.do("open_mission", mission=mission)
        for _ in scenes:
            world.table.do("enter_scene")
            gm.settled()
            server.database.writes.clear()
            times.append(gm.run(PRESS))
            gm.settled()
            counts.append(len(server.database.writes))
    print_table(["Median, ms", "Slowest, ms", "Most writes"], [[percentile(times, 0.5), max(times), max(counts)]])
