"""A remote player's click, through Foundry's socket and the GM's browser, beside the GM's own direct one.

Foundry is the tests' stand-in, on this computer, so the figures leave out the network and Foundry's own work.
"""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.tables import LARGE, SMALL
from benchmarks.timing import percentile, print_table
from tests.foundry.server import FoundryServer
from tests.foundry.world import Client, World
from tests.harness import Bridge, launch_browser

CLICKS = 40
WARM_UP = 3
PAUSE_MS = 250  # for chat, token bars and odds to finish, as they would between real clicks

# Milliseconds from the click to the new view, and to the action's card in this user's chat.
CLICK = """
const before = api.view.seq;
const button = document.querySelector(".ep-dock earpiece-action-bar .ep-form .ep-primary");
const heard = new AbortController();
const result = new Promise((resolve) => connection.seat.on("view", () => resolve(performance.now()), heard.signal));
const card = new Promise((resolve) => {
    const hook = Hooks.on("renderChatMessageHTML", (message) => {
        if (message.getFlag("earpiece", "card").action !== String(before + 1)) return;
        Hooks.off("renderChatMessageHTML", hook);
        resolve(performance.now());
    });
});
const start = performance.now();
button.click();
const times = await Promise.all([result, card]);
heard.abort();
return times.map((time) => time - start);
"""


def main() -> None:
    rows = []
    with sync_playwright() as playwright, launch_browser(playwright) as browser:
        for name, size in (("small", SMALL), ("large", LARGE)):
            times = _measure(browser, *size)
            direct = percentile((result for result, _ in times["direct"]), 0.5)
            for way, samples in times.items():
                results, cards = zip(*samples, strict=True)
                figures = [percentile(column, share) for column in (results, cards) for share in (0.5, 0.95)]
                rows.append([f"{name} ({size[0]} spies, {size[1]} enemies)", way, *figures, figures[0] / direct])
    print(f"Milliseconds from a click on Attack, {CLICKS} clicks each way, taken in turn\n")
    print_table(["Table", "Way", "Result p50", "Result p95", "Card p50", "Card p95", "Result p50 / direct"], rows)


def _measure(browser: Browser, spies: int, enemies: int) -> dict[str, list[list[float]]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Bridge(Path(folder) / "data") as bridge,
        FoundryServer() as server,
        World(browser, server, bridge, "mega-spies") as world,
    ):
        gm = world.join("gm")
        _drop_tokens(gm, spies, enemies)
        spy = world.key("Spy 0")
        world.key(f"Guard ({enemies})")
        clients = {"direct": gm, "relayed": world.join("ann")}
        gm.token("Spy 0").click()
        times: dict[str, list[list[float]]] = {way: [] for way in clients}
        for _ in range(WARM_UP + CLICKS):
            for way, client in clients.items():
                client.caught_up().page.wait_for_timeout(PAUSE_MS)
                times[way].append(client.run(CLICK))
                if world.table.view()["pending"]:
                    world.table.do("take_default")
                world.table.do("override", target=spy, set={"acted": False})
        return {way: samples[WARM_UP:] for way, samples in times.items()}


def _drop_tokens(gm: Client, spies: int, enemies: int) -> None:
    gm.scene()
    for number in range(spies):
        gm.actor(f"Spy {number}", "spy", "bob" if number else "ann")
        gm.drop(f"Spy {number}")
    gm.actor("Guard", "enemy", hp={"value": 999, "max": 999})
    gm.drop("Guard", enemies)
